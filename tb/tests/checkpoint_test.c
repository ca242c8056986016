/* `goldpin cosim --save` and `--resume`. */
#include "files/checkpoint_file.h"
#include "goldpin/state_table.h"
#include "support/rdp_lists.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CPU DEMO_ROM, "--socket", "cpu6502"

static const outcome *cosim(const char *const *common, const char *const *own) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, project("build/goldpin"), "cosim", "--out", "cut", NULL);
    g_strv_builder_addv(builder, (const char **)common);
    g_strv_builder_addv(builder, (const char **)own);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    remove_folder(scratch("cut"));
    return run_program((const char *const *)words);
}

/* With the waves of its difference, unless it is a survey, whose first half has written those. */
static char *all_of(const outcome *o) {
    g_autofree char *report = g_strdup_printf("exit %d\n%s", o->code, o->out);
    const char *waves = strstr(o->out, "diverge.gtkw") && !strstr(o->out, "causes")
                            ? strstr(RUN("fst2vcd", "cut/diverge.fst")->out, "$scope")
                            : "";
    return g_strconcat(report, waves, NULL);
}

static GBytes *image_of(const char *name) {
    g_autoptr(GBytes) records = checkpoint_file_read(scratch(name), NULL);
    gp_state_stream s = {0};
    size_t size = SIZE_MAX;
    s.source = records ? g_bytes_get_data(records, &s.size) : (const uint8_t *)"";
    const uint8_t *image = gp_state_find_bytes(&s, "image", &size);
    return g_bytes_new(image, image ? size : 0);
}

/* Every record must be one that the format's version has. Lengths that vary are written as `*`. */
static void check_layout(const uint8_t *bytes, size_t size) {
    g_autofree char *pinned = NULL;
    g_file_get_contents(project("tb/state/version-1.txt"), &pinned, NULL, NULL);
    g_autoptr(GRegex) owner =
        g_regex_new("^(model|core)\\.(console\\.)?|(?<=cause|reader)\\d+", 0, 0, NULL);
    g_autoptr(GRegex) varies =
        g_regex_new("\\.items\\.|\\.pages$|^(cause\\.|report\\.[tj]|printed|verilator)"
                    "|^follower\\.(doubt|reader|rdp\\.data)$",
                    0, 0, NULL);
    g_autoptr(GString) unknown = g_string_new(NULL);
    gp_state_stream s = {.source = bytes, .size = size};
    for (gp_state_record r; gp_state_next_record(&s, &r);) {
        g_autofree char *whole = g_strndup(r.name, r.name_length);
        g_autofree char *name = g_regex_replace_literal(owner, whole, -1, 0, "", 0, NULL);
        g_autofree char *line = g_regex_match(varies, name, 0, NULL)
                                    ? g_strdup_printf("\n%s *\n", name)
                                    : g_strdup_printf("\n%s %zu\n", name, r.count);
        if (!pinned || !strstr(pinned, line))
            g_string_append_printf(unknown, "not in version 1: %s", line + 1);
    }
    test_context("\n%s", unknown->str);
    CHECK(size > 0 && s.at == size && unknown->len == 0);
    test_context("%s", "");
}

/* Returns the exit code of the whole run. */
static int check_cut(const char *const *common, const char *unit, const char *cut,
                     const char *end) {
    g_autofree char *whole = all_of(cosim(common, WORDS(unit, end)));
    g_remove(scratch("cut.ckpt"));
    CHECK_HAS(cosim(common, WORDS(unit, cut, "--save", "cut.ckpt"))->err, "saved cut.ckpt");
    g_autoptr(GBytes) image = image_of("cut.ckpt");
    check_layout(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    const outcome *o = cosim(common, WORDS(unit, end, "--resume", "cut.ckpt"));
    int code = o->code;
    g_autofree char *err = g_strdup(o->err);
    g_autofree char *resumed = all_of(o);
    test_context("%s %s\n%s\n%.600s\n%.600s", common[0], common[1], err, whole, resumed);
    CHECK(g_str_equal(whole, resumed));
    return code;
}

TEST(Checkpoint, TablesNameEveryField) {
    const outcome *o = RUN("python3", project("tb/state/check_tables.py"), project("."));
    CHECK_HAS(o->out, "tables are whole");
}

TEST(Checkpoint, AnNesRunGoesOnAsIfUnbroken) {
    static const char *const sockets[] = {"cpu6502", "ppu2c02", "nes"};
    const char *rom = project("build/sw/nes/game-mmc3.nes");
    for (size_t i = 0; i < G_N_ELEMENTS(sockets); i++) {
        const char *const *common = WORDS(rom, "--socket", sockets[i]);
        CHECK_EQ(check_cut(common, "--cycles", "100000", "125000"), EXIT_AGREED);
    }
    cosim(WORDS(DEMO_ROM, "--socket", "cpu6502", "--frames", "6"), WORDS("--png", "whole.png"));
    cosim(WORDS(CPU, "--cycles", "170000"), WORDS("--save", "picture.ckpt"));
    cosim(WORDS(CPU, "--frames", "6"), WORDS("--resume", "picture.ckpt", "--png", "cut.png"));
    CHECK(same_content(scratch("whole.png"), scratch("cut.png")));
    static const uint8_t counter[ADDRESS_SPACE] = {0xE6, 0x10, 0xFE, 0x00, 0x03, 0xE8, 0x4C};
    const char *flat = save_bytes("counter.bin", counter, sizeof counter);
    CHECK_EQ(check_cut(WORDS(flat, "--flat", "0"), "--cycles", "20000", "30000"), EXIT_AGREED);
}

TEST(Checkpoint, ADifferenceInTheFirstCycleHasItsReportAndWaves) {
    const char *const *late = WORDS(DEMO_ROM, "--core", FAULT("nmi-late", "cpu6502"));
    const outcome *o = cosim(late, WORDS("--json", "--save", "before.ckpt"));
    int64_t cycle = json_number_at(o, "first.cycle");
    g_autofree char *at = g_strdup_printf("%" PRId64, cycle);
    CHECK_EQ(check_cut(late, "--cycles", at, "999999"), EXIT_DIFFERED);
    o = cosim(late, WORDS("--json", "--resume", "before.ckpt"));
    CHECK_EQ(json_number_at(o, "first.cycle"), cycle);
    CHECK(!strstr(o->err, "at cycle 0,"));
}

TEST(Checkpoint, WaiversAndSurveysKeepTheirCounts) {
    const char *habits = FAULT("two-habits", "cpu6502"), *late = FAULT("nmi-late", "cpu6502");
    CHECK_EQ(
        check_cut(WORDS(DEMO_ROM, "--core", habits, "--survey", "--json"), "--frames", "3", "5"),
        EXIT_DIFFERED);
    CHECK_EQ(
        check_cut(WORDS(DEMO_ROM, "--core", late, "--allow", "nmi-late"), "--frames", "9", "10"),
        EXIT_AGREED);
    CHECK_EQ(check_cut(WORDS(DEMO_ROM, "--core", FAULT("slow-load", "cpu6502"), "--level", "instr",
                             "--interrupts", "follow"),
                       "--frames", "4", "6"),
             EXIT_AGREED);
    CHECK_EQ(check_cut(WORDS(CPU, "--level", "result"), "--frames", "4", "6"), EXIT_AGREED);
}

TEST(Checkpoint, AnRspProgramGoesOnAsIfUnbroken) {
    /* 1: addiu $1, 1; vmudh; sw $1, 0($0); j 1b; nop */
    static const uint8_t loop[] = {0x24, 0x21, 0, 1, 0x4A, 3, 8, 0x87, 0xAC, 1, 0, 0, 8, 0, 0, 0};
    const char *program = save_bytes("loop.rsp", loop, sizeof loop);
    CHECK_EQ(check_cut(WORDS(program, "--json"), "--cycles", "10000", "15000"), EXIT_AGREED);
    CHECK_EQ(check_cut(WORDS(program, "--level", "instr"), "--cycles", "10000", "15000"),
             EXIT_AGREED);
}

TEST(Checkpoint, AnRdpDumpGoesOnAsIfUnbroken) {
    rdp_program *p = list_new();
    for (uint32_t i = 0; i < 60; i++) {
        list_draw(p, (gp_rdp_modes){.image_read = true, .color_dither = i % 4}, i * 0x01030500U,
                  WHOLE_IMAGE);
        if (i % 8 == 7)
            list_add(p, rdp_encode_op(GP_RDP_SYNC_FULL));
    }
    const char *dump = list_save("long.rdp", p);
    CHECK_EQ(check_cut(WORDS(dump, "--json"), "--cycles", "9000", "999999"), EXIT_AGREED);
    CHECK_EQ(
        check_cut(WORDS(dump, "--level", "bus", "--stalls", "5"), "--cycles", "9000", "999999"),
        EXIT_AGREED);
}

/* The RSP counts and sends its count out by DMA for ever, while the RDP draws now and then. */
static const char *busy_rom(void) {
    return save_n64_rom(
        "busy.z64",
        "la $t1, code; la $t2, list; li $t3, IMEM\n"
        "1: lw $t0, ($t1); sw $t0, ($t3); addiu $t1, 4; addiu $t3, 4; bne $t1, $t2, 1b\n"
        "write SP_STATUS, SP_CLEAR_HALT\n"
        "2: run_list list, list_end; li $t1, 4000; 3: addiu $t1, -1; bnez $t1, 3b; b 2b\n"
        ".data; .set noreorder; code: lui $3, 0x20\n"
        "1: addiu $2, 1; sw $2, 4($0); mtc0 $0, $0; mtc0 $3, $1; mtc0 $0, $3\n"
        "2: mfc0 $4, $6; bnez $4, 2b; nop; b 1b; nop; .balign 8\n"
        "list: .quad 0x3F10000700100040, 0x2D00000000020020, 0x2F00003000000000\n"
        ".quad 0x3CFFFFFFFFFDF6FB, 0x3A000000141414FF, 0x3602002000000000, 0x2900000000000000\n"
        "list_end:\n");
}

TEST(Checkpoint, AnN64RomGoesOnAsIfUnbroken) {
    const char *rom = busy_rom();
    CHECK_EQ(check_cut(WORDS(rom, "--level", "bus"), "--cycles", "20000", "35000"), EXIT_AGREED);
    CHECK_EQ(check_cut(WORDS(rom, "--level", "instr"), "--cycles", "20000", "35000"), EXIT_AGREED);
    const char *const *idling = WORDS(rom, "--socket", "rdp", "--level", "bus");
    CHECK_EQ(check_cut(idling, "--cycles", "100000", "200000"), EXIT_AGREED);
    const char *const *recorded = WORDS(rom, "--socket", "rdp", "--level", "instr");
    CHECK_EQ(check_cut(recorded, "--frames", "2", "3"), EXIT_AGREED);
}

TEST(Checkpoint, AResumedRunMustHaveSomethingToCompare) {
    cosim(WORDS(CPU, "--frames", "2"), WORDS("--save", "done.ckpt"));
    g_autoptr(GBytes) before = load(scratch("done.ckpt"));
    for (const char *const *frames = WORDS("0", "1", "2"); *frames; frames++) {
        const outcome *o = cosim(WORDS(CPU, "--frames", *frames),
                                 WORDS("--resume", "done.ckpt", "--save", "done.ckpt"));
        CHECK_EQ(o->code, EXIT_BAD_INPUT);
        CHECK_HAS(o->err, "nothing was compared");
    }
    g_autoptr(GBytes) after = load(scratch("done.ckpt"));
    CHECK(g_bytes_equal(before, after));
    const outcome *o = cosim(WORDS(CPU, "--frames", "3", "--wave", "rest.vcd"),
                             WORDS("--resume", "done.ckpt", "--save", "done.ckpt"));
    CHECK_HAS(o->out, "AGREED");
    CHECK_HAS(o->err, "compared up to 89");
}

TEST(Checkpoint, RefusesAnotherRunAndNamesWhatDiffers) {
    const char *const *resume = WORDS("--resume", "own.ckpt", "--frames", "2");
    /* That fault is in the RSP, so this is the same CPU in another folder. */
    const char *moved = FAULT("rsp-long-stall", "cpu6502");
    cosim(WORDS(CPU, "--frames", "1"), WORDS("--save", "own.ckpt"));
    check_refused(cosim(WORDS(project("build/sw/nes/wake.nes"), "--socket", "cpu6502"), resume),
                  "the ROM differs");
    check_refused(cosim(WORDS(DEMO_ROM), resume), "the socket was cpu6502, and is now nes");
    check_refused(cosim(WORDS(CPU, "--alignment", "1"), resume), "--alignment is new");
    check_refused(cosim(WORDS(CPU, "--level", "instr"), resume), "the level was bus");
    check_refused(cosim(WORDS(CPU, "--allow", "nmi-late"), resume), "the waiver nmi-late is new");
    const char *movie = save_text("own.fm2", "version 3\n|0|R.......|........||\n");
    check_refused(cosim(WORDS(CPU, "--input", movie), resume), "the movie is new");
    CHECK_HAS(cosim(WORDS(DEMO_ROM, "--core", FAULT("nmi-late", "cpu6502")), resume)->err,
              ".sv differs");
    CHECK_HAS(
        cosim(WORDS(DEMO_ROM, "--core", manifest_plus(moved, "reset_clocks: 50\n")), resume)->err,
        "the manifest's reset_clocks is new");
    CHECK_EQ(cosim(WORDS(DEMO_ROM, "--core", manifest_plus(moved, "")), resume)->code, EXIT_AGREED);
}

static void check_spoiled(const GByteArray *file, size_t size, size_t at, const char *cause) {
    g_autofree uint8_t *copy = g_memdup2(file->data, file->len);
    copy[at] ^= 2;
    check_refused(cosim(WORDS(CPU), WORDS("--resume", save_bytes("spoiled.ckpt", copy, size))),
                  cause);
}

TEST(Checkpoint, RefusesAFileThatIsNotWhole) {
    cosim(WORDS(CPU, "--frames", "1"), WORDS("--save", "whole.ckpt"));
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(load(scratch("whole.ckpt")));
    size_t last = file->len - 1;
    check_spoiled(file, 0, last, "is empty");
    check_spoiled(file, 20, last, "is cut short");
    check_spoiled(file, last, last, "is cut short");
    check_spoiled(file, file->len, 0, "is not a checkpoint");
    check_spoiled(file, file->len, 16, "newer format");
    check_spoiled(file, file->len, last / 2, "checksum");

    /* Whole, but with the snapshot of another design. */
    g_autoptr(GByteArray) records =
        g_bytes_unref_to_array(checkpoint_file_read(scratch("whole.ckpt"), NULL));
    gp_state_stream s = {.source = records->data, .size = records->len};
    size_t size = SIZE_MAX;
    const uint8_t *image = gp_state_find_bytes(&s, "image", &size);
    s = (gp_state_stream){.source = image, .size = size};
    size = SIZE_MAX;
    uint8_t *design = (uint8_t *)gp_state_find_bytes(&s, "core.verilator", &size);
    memset(design, 0x55, size);
    CHECK(checkpoint_file_write(scratch("other.ckpt"), records, NULL));
    check_refused(cosim(WORDS(CPU), WORDS("--resume", "other.ckpt")),
                  "does not fit what Verilator has built");
}

/* Sets one byte of a record in the image, and gives the file a right checksum. */
static void check_crafted(const char *const *common, const char *name, size_t at, uint8_t value,
                          const char *cause) {
    g_autoptr(GByteArray) records =
        g_bytes_unref_to_array(checkpoint_file_read(scratch("honest.ckpt"), NULL));
    gp_state_stream s = {.source = records->data, .size = records->len};
    size_t size = SIZE_MAX;
    const uint8_t *image = gp_state_find_bytes(&s, "image", &size);
    s = (gp_state_stream){.source = image, .size = size};
    size = SIZE_MAX;
    uint8_t *values = (uint8_t *)gp_state_find_bytes(&s, name, &size);
    test_context("%s %s", name, s.error);
    if (!CHECK(values && size))
        return;
    values[at] = value;
    CHECK(checkpoint_file_write(scratch("crafted.ckpt"), records, NULL));
    check_refused(cosim(common, WORDS("--cycles", "20000", "--resume", "crafted.ckpt")), cause);
}

TEST(Checkpoint, RefusesValuesThatWouldLeadOutsideMemory) {
    const char *const *common = WORDS(busy_rom(), "--level", "instr");
    cosim(common, WORDS("--cycles", "10000", "--save", "honest.ckpt"));
    check_crafted(common, "core.console.n64.rcp.port.latency", 0, 1, "latency is out of range");
    check_crafted(common, "core.console.n64.board.cpu.cycle", 6, 1, "do not fit together");
    check_crafted(common, "core.console.wires.request.addr", 0, 7, "addr is out of range");
    check_crafted(common, "model.follower.rdp.current", 0, 7, "current is out of range");
    check_crafted(common, "model.follower.rdp.host.survey.drawn.width", 3, 1, "width is out of");
}

TEST(Checkpoint, NeverReplacesWhatIsNotOne) {
    const char *notes = save_text("notes.txt", "mine");
    check_refused(cosim(WORDS(CPU), WORDS("--save", notes)), "is not a checkpoint");
    check_refused(cosim(WORDS(CPU), WORDS("--save", DEMO_ROM)), "is an input");
    check_refused(cosim(WORDS(CPU), WORDS("--save", "both", "--png", "both")), "is the checkpoint");
    cosim(WORDS(CPU, "--frames", "1"), WORDS("--save", "kept.ckpt"));
    g_autoptr(GBytes) before = load(scratch("kept.ckpt"));
    const outcome *o = RUN("prlimit", "--fsize=2000", project("build/goldpin"), "cosim", CPU,
                           "--frames", "2", "--save", "kept.ckpt");
    CHECK_EQ(o->code, EXIT_BAD_INPUT);
    CHECK_HAS(o->err, "kept.ckpt");
    g_autoptr(GBytes) after = load(scratch("kept.ckpt"));
    CHECK(g_bytes_equal(before, after));
}

TEST(Checkpoint, KeepsBatteryRamAndRefusesOneThatHasMovedOn) {
    const char *const *game =
        WORDS(project("build/sw/nes/game-mmc3.nes"), "--socket", "cpu6502", "--battery", "cut.sav");
    static uint8_t ram[0x2000] = {1, 2, 3};
    save_bytes("cut.sav", ram, sizeof ram);
    cosim(game, WORDS("--frames", "1", "--save", "battery.ckpt"));
    CHECK_EQ(cosim(game, WORDS("--frames", "2", "--resume", "battery.ckpt"))->code, EXIT_AGREED);
    ram[0] = 9;
    save_bytes("cut.sav", ram, sizeof ram);
    check_refused(cosim(game, WORDS("--frames", "2", "--resume", "battery.ckpt")),
                  "battery RAM in cut.sav has changed");
}

/* The line that says that it has resumed comes when it is ready for the signal. */
TEST(Checkpoint, ASignalSavesAndIsNoPass) {
    const char *path = scratch("signal.ckpt");
    cosim(WORDS(CPU, "--frames", "1"), WORDS("--save", path));
    GPid child;
    gint err, status;
    const char *const *words = WORDS(project("build/goldpin"), "cosim", CPU, "--frames", "999999",
                                     "--resume", path, "--save", path);
    if (!CHECK(g_spawn_async_with_pipes(NULL, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                        NULL, &child, NULL, NULL, &err, NULL)))
        return;
    FILE *said = fdopen(err, "r");
    char text[1000] = "";
    CHECK(fgets(text, sizeof text, said));
    kill(child, SIGTERM);
    text[fread(text, 1, sizeof text - 1, said)] = '\0';
    fclose(said);
    waitpid(child, &status, 0);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    CHECK_HAS(text, "goldpin: saved");
    g_autoptr(GBytes) image = image_of("signal.ckpt");
    CHECK(g_bytes_get_size(image) > 0);
}
