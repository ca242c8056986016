/* --from-frame on the NES sockets. */
#include "sockets/nes/midpoint.h"
#include "support/support.h"
#include "support/wave_text.h"

enum { FRAME_CYCLES = 29781 };

static const socket_type *const sockets[] = {&nes_socket, &cpu6502_socket, &ppu2c02_socket};

static bench random_bench(const random_cart *cart, uint32_t seed) {
    static const frame_input inputs[] = {
        {{0x5A, 0x81}, false}, {{0x01, 0xFE}, false}, {{0xC3, 0x18}, false}, {{0x77, 0x00}, false},
        {{0x12, 0x34}, true},  {{0xA5, 0x0F}, false}, {{0x66, 0x99}, false}, {{0xF0, 0x3C}, true}};
    bench b = BENCH_DEFAULTS;
    b.rom = &cart->rom;
    b.config.alignment = seed / 3 % 4;
    b.config.region = seed / 2 % 4 % GP_REGIONS;
    b.inputs = inputs;
    b.input_count = G_N_ELEMENTS(inputs);
    return b;
}

static side *midpoint_at(const bench *b, uint32_t frame) {
    return midpoint_find(b, frame, &(run_limit){UINT64_MAX, frame + 1, false});
}

static void check_after_load(const socket_type *socket, bench b, uint32_t frame, comparison how,
                             uint64_t cycles) {
    g_autoptr(side) midpoint = midpoint_at(&b, frame);
    b.midpoint = midpoint;
    g_autoptr(side) model = socket->model_side(&b);
    g_autoptr(side) rtl = socket_attach(socket, &b, bundled_core(socket), NULL);
    g_autoptr(lockstep) run = lockstep_new(socket->judge, model, rtl);
    run_limit limit = {midpoint->progress->cycle + cycles, UINT32_MAX, false};
    difference found;
    lockstep_start(run, how);
    run_outcome result = lockstep_next(run, &limit, &found);
    g_autoptr(GString) report = g_string_new(NULL);
    if (result == RUN_DIFFERED)
        socket->judge->explain(run, &found, report);
    test_check(result == RUN_AGREED, __FILE__, __LINE__, report->str);
    CHECK_EQ(run->began.frame, frame);
    CHECK_EQ(run->compared, cycles);
}

TEST(FromFrame, RandomProgramsAgreeAfterALoad) {
    for (uint32_t seed = 0; seed < 38; seed++) {
        const socket_type *socket = sockets[seed % 4 % G_N_ELEMENTS(sockets)];
        test_context("%s, seed %" PRIu32, socket->name, seed);
        g_autofree random_cart *cart = random_cart_new(seed);
        comparison how = {.level = seed % 7 % LEVEL_RESULT, .goes_on = seed % 3 == 0};
        check_after_load(socket, random_bench(cart, seed), 1 + seed % 13, how, 3000);
    }
}

/* On PAL, DMA waits for an opcode fetch that never comes. */
TEST(FromFrame, AJammedCpuIsLoaded) {
    enum { OPCODE_JAM = 0x02, LOOP_FASTEST = 0x4F };
    g_autofree assembler *as = assembler_new();
    emit_store(as, GP_IO_BASE + GP_APU_DMC_CONTROL, LOOP_FASTEST);
    emit_store(as, GP_APU_STATUS, GP_APU_DMC_ON);
    as->memory[as->pc] = OPCODE_JAM;
    gp_rom rom = assembler_rom(as);
    bench b = BENCH_DEFAULTS;
    b.rom = &rom;
    for (b.config.region = GP_NTSC; b.config.region <= GP_PAL; b.config.region++) {
        check_after_load(&nes_socket, b, 2, (comparison){0}, 1000);
        check_after_load(&cpu6502_socket, b, 2, (comparison){0}, 1000);
    }
}

/* Every signal inside the core at the end of a cycle: a line of names, and one of values. */
static GStrv signals_after(const bench *b, uint64_t cycle) {
    g_autoptr(side) rtl = socket_attach(&nes_socket, b, bundled_core(&nes_socket), NULL);
    const char *path = scratch("registers.vcd");
    CHECK(rtl->ops->power_on(rtl, NULL));
    CHECK(side_run(rtl, &(run_limit){cycle + 1, UINT32_MAX, false}, NULL, NULL, NULL));
    rtl->core->abi->trace(rtl->core->instance, path);
    rtl->core->abi->trace(rtl->core->instance, NULL);
    return g_strsplit(wave_text(path), "\n", -1);
}

/* Signals that are loaded at rest: each is written again before anything depends on it. So are the
 * mappers that the board does not have, which hear every write, and a latch's unwired bits. */
static GRegex *unloaded_signals(const gp_rom *rom) {
    g_autoptr(GString) pattern =
        g_string_new("unnamedblk|\\.(carried(_[ioq])?|u_dmc\\.shift_q|u_pad.\\.data_q|loads_v_q|"
                     "u_open_bus\\.value_q|vblank_read_q|u_ppu\\.flags|u_status\\.flags_o)/");
    g_string_append(pattern, rom->mapper == GP_MAPPER_MMC1 ? "" : "|mmc1");
    g_string_append(pattern, rom->mapper == GP_MAPPER_MMC2 ? "" : "|mmc2");
    g_string_append(pattern, rom->mapper == GP_MAPPER_MMC3 ? "" : "|mmc3");
    g_string_append(pattern, rom->mapper == GP_MAPPER_UXROM ? "|nina" : "|discrete");
    return g_regex_new(pattern->str, 0, 0, NULL);
}

/* A register that has no line in rtl/cores/load is named here. */
TEST(FromFrame, EveryRegisterIsAsIfItHadRun) {
    for (uint32_t seed = 0; seed < 7; seed++) {
        g_autofree random_cart *cart = random_cart_new(seed);
        cart->rom.mirroring = GP_MIRROR_VERTICAL;
        bench b = random_bench(cart, seed);
        g_autoptr(side) midpoint = midpoint_at(&b, 2);
        g_auto(GStrv) ran = signals_after(&b, midpoint->progress->cycle + 1);
        b.midpoint = midpoint;
        g_auto(GStrv) loaded = signals_after(&b, midpoint->progress->cycle + 1);
        g_auto(GStrv) names = g_strsplit(ran[0], " ", -1);
        g_auto(GStrv) wanted = g_strsplit(strchr(ran[1], ' ') + 1, " ", -1);
        g_auto(GStrv) got = g_strsplit(strchr(loaded[1], ' ') + 1, " ", -1);
        g_autoptr(GRegex) unloaded = unloaded_signals(b.rom);
        test_context("seed %" PRIu32, seed);
        CHECK_HAS(ran[0], "u_oam.oam[31]");
        for (guint i = 0; names[i]; i++)
            test_check(g_str_equal(wanted[i], got[i]) || g_regex_match(unloaded, names[i], 0, NULL),
                       __FILE__, __LINE__, names[i]);
    }
}

/* Quiet until frame 4, and then it takes NMIs, increments and reads $2002 for ever. */
static const char *late_rom(void) {
    g_autofree assembler *as = assembler_new();
    emit_delay(as, 4 * FRAME_CYCLES);
    emit_store(as, PPU_REGISTER(PPUCTRL), GP_CTRL_NMI);
    uint16_t loop = as->pc;
    OP(as, INC, ZPG, 0x10);
    OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
    OP(as, NOP, IMP, 0);
    OP(as, JMP, ABS, loop);
    return save_rom("from-late.nes", as);
}

TEST(FromFrame, ALateFaultIsFoundOnTheSameCycle) {
    const char *faults[] = {FAULT("vblank-early", "nes"), FAULT("no-dummy-write", "cpu6502"),
                            FAULT("no-suppression", "ppu2c02")};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        test_context("%s", faults[i]);
        const outcome *o = GOLDPIN("cosim", late_rom(), "--core", faults[i], "--json");
        CHECK_EQ(o->code, EXIT_DIFFERED);
        json_t *first = json_incref(json_at(o->json, "first"));
        o = GOLDPIN("cosim", late_rom(), "--core", faults[i], "--json", "--from-frame", "4");
        CHECK_EQ(o->code, EXIT_DIFFERED);
        CHECK(json_equal(json_at(o->json, "first"), first));
        CHECK_EQ(json_number_at(o, "began.frame"), 4);
        CHECK_EQ(json_number_at(o, "compared"),
                 json_number_at(o, "first.cycle") + 1 - json_number_at(o, "began.cycle"));
        CHECK_HAS(json_text_at(o, "replay"), " --from-frame 4 ");
        json_decref(first);
    }
}

TEST(FromFrame, ADifferenceInTheFirstCyclesHasWaves) {
    const outcome *o = GOLDPIN("cosim", late_rom(), "--core", FAULT("no-dummy-write", "cpu6502"),
                               "--from-frame", "9", "--out", "from-first", "--json");
    int64_t began = json_number_at(o, "began.cycle");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK(began > INT64_C(8) * FRAME_CYCLES && json_number_at(o, "first.cycle") < began + 14);
    g_autofree char *shown =
        g_strdup_printf("shown cycle[63:0] = %" PRId64 "\n", json_number_at(o, "first.cycle"));
    o = RUN("xvfb-run", "-a", "gtkwave", "-S", project("tb/tests/at_marker.tcl"),
            "from-first/diverge.gtkw");
    CHECK_HAS(o->out, shown);
    CHECK_HAS(o->out, "inner opcode = E6\n");
}

TEST(FromFrame, EndsAsAWholeRunDoes) {
    const char *movie = save_text("from.fm2", "version 3\n|0|........|||\n|1|........|||\n");
    CHECK_EQ(GOLDPIN("run", DEMO_ROM, "--input", movie, "--frames", "31", "--png", "whole.png",
                     "--dump", "cpu:0:2048=whole.ram")
                 ->code,
             0);
    const outcome *o =
        GOLDPIN("cosim", DEMO_ROM, "--input", movie, "--frames", "31", "--from-frame", "30",
                "--png", "from.png", "--dump", "cpu:0:2048=from.ram", "--wav", "from.wav");
    CHECK_HAS(o->out, " cycles (from frame 30 to 31) at level bus\nbegan:   at cycle 8");
    CHECK(same_content(scratch("whole.png"), scratch("from.png")));
    CHECK(same_content(scratch("whole.ram"), scratch("from.ram")));
    g_autoptr(GBytes) sound = load(scratch("from.wav"));
    CHECK_EQ(g_bytes_get_size(sound) / (2 * GP_SOUND_RATE / 60), 1);
}

TEST(FromFrame, ACheckpointKeepsWhereItBegan) {
    const outcome *o = GOLDPIN("cosim", DEMO_ROM, "--from-frame", "30", "--frames", "32", "--json");
    int64_t began = json_number_at(o, "began.cycle"), compared = json_number_at(o, "compared");
    GOLDPIN("cosim", DEMO_ROM, "--from-frame", "30", "--frames", "31", "--save", "from.save");
    o = GOLDPIN("cosim", DEMO_ROM, "--from-frame", "30", "--frames", "32", "--resume", "from.save",
                "--json");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "began.cycle"), began);
    CHECK_EQ(json_number_at(o, "compared"), compared);
}

TEST(FromFrame, PulsesBeforeTheFrameReachTheModel) {
    g_autofree assembler *as = assembler_new();
    emit_halt(as);
    set_vector(as, GP_VECTOR_NMI, as->pc);
    OP(as, INC, ZPG, 0);
    OP(as, RTI, IMP, 0);
    CHECK_EQ(GOLDPIN("cosim", save_rom("from-pins.nes", as), "--socket", "cpu6502", "--pins",
                     "nmi:100:5,nmi:40000:5,nmi:70000:5", "--from-frame", "2", "--frames", "3",
                     "--dump", "cpu:0:1=count")
                 ->code,
             0);
    CHECK(same_content(scratch("count"), save_text("three", "\3")));
}

TEST(FromFrame, NothingComparedIsNoPass) {
    check_refused(GOLDPIN("cosim", DEMO_ROM, "--from-frame", "50", "--frames", "10"),
                  "--frames 60");
    check_refused(GOLDPIN("cosim", DEMO_ROM, "--from-frame", "10", "--frames", "10"),
                  "nothing was");
    check_refused(GOLDPIN("cosim", DEMO_ROM, "--from-frame", "2", "--cycles", "999"), "cycle 999");

    static const uint8_t passed[] = {0, 0xDE, 0xB0, 0x61};
    g_autofree assembler *as = assembler_new();
    for (uint32_t i = 0; i < sizeof passed; i++)
        emit_store(as, GP_PRG_RAM_BASE + i, passed[i]);
    emit_halt(as);
    const char *rom = save_rom("from-passed.nes", as);
    check_refused(GOLDPIN("cosim", rom, "--from-frame", "5"), "verdict by frame 2");
    check_refused(GOLDPIN("cosim", rom, "--from-frame", "5", "--frames", "7", "--level", "result"),
                  "verdict");
    const outcome *o = GOLDPIN("cosim", rom, "--from-frame", "5", "--frames", "6");
    CHECK(o->code == EXIT_AGREED && !strstr(o->out, "passed"));
    CHECK_HAS(GOLDPIN("cosim", rom, "--from-frame", "1")->out, "program: passed");
}

TEST(FromFrame, AnotherCoreIsPointedToCheckpoints) {
    const outcome *o = GOLDPIN("cosim", DEMO_ROM, "--from-frame", "5", "--core",
                               project("tb/cores/early-address/core.yaml"));
    CHECK_EQ(o->code, EXIT_BAD_INPUT);
    CHECK_HAS(o->err, "--save FILE, and go on from it with --resume FILE");
}
