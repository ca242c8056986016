#include "lint/n64/rules.h"
#include "support/rdp_lists.h"
#include "tests/n64_lint_cases.h"

/* Checks for one finding of that rule, or for none if it is "". */
static void check_finding(json_t *report, const char *rule, const char *says) {
    json_t *found = json_at(report, "findings");
    CHECK(json_is_array(found));
    if (!CHECK_EQ(json_array_size(found), *rule != '\0') || !*rule)
        return;
    CHECK_HAS(json_string_value(json_at(found, "0.rule")), rule);
    CHECK_HAS(json_string_value(json_at(found, "0.message")), says);
}

static void check_found(const findings *found, const char *rule, const char *says) {
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *report = json_object();
    findings_report(found, text, report);
    check_finding(report, rule, says);
    json_decref(report);
}

static void add_commands(rdp_program *p, const uint64_t *words) {
    for (; *words; words += gp_rdp_command_length(gp_rdp_op_of(*words)))
        rdp_program_add_command(p, words);
}

static rdp_program *program_of(const uint64_t *words) {
    rdp_program *p = rdp_program_new(RDP_RDRAM_LIMIT);
    add_commands(p, preamble);
    add_commands(p, words);
    return p;
}

static void check_lists(const list_case *cases) {
    for (const list_case *c = cases; c->name; c++) {
        test_context("%s", c->name);
        g_autoptr(rdp_program) p = program_of(c->words);
        g_autoptr(findings) found = findings_new();
        n64_lint_dump(p, UINT32_MAX, found);
        check_found(found, c->rule, c->says);
    }
}

TEST(N64Lint, CopyModeScaling) {
    check_lists(scaling_cases);
}

TEST(N64Lint, MajorFlag) {
    check_lists(flag_cases);
}

/* Three points in a line, each then moved by up to a quarter of a pixel, may have either flag. */
TEST(N64Lint, RoundingNeverMakesAFlagWrong) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(rdp_program) p = program_of((const uint64_t[]){0});
    for (uint32_t i = 0; i < 2000; i++) {
        rdp_shape shape = {.op = GP_RDP_TRIANGLE};
        rdp_point *v = shape.corners;
        int32_t reach = 4 << i % 7;
        v[0] = (rdp_point){g_rand_int_range(random, 600, 700), g_rand_int_range(random, 0, 400)};
        v[1] = (rdp_point){v[0].x + g_rand_int_range(random, -reach, reach),
                           v[0].y + g_rand_int_range(random, 0, reach)};
        v[2] = (rdp_point){2 * v[1].x - v[0].x + g_rand_int_range(random, -2, 3),
                           2 * v[1].y - v[0].y + g_rand_int_range(random, 0, 3)};
        uint64_t words[GP_RDP_LONGEST_COMMAND];
        rdp_encode_shape(&shape, words);
        words[0] ^= U(g_rand_boolean(random), 55);
        rdp_program_add_command(p, words);
    }
    g_autoptr(findings) found = findings_new();
    n64_lint_dump(p, UINT32_MAX, found);
    check_found(found, "", "");
}

TEST(N64Lint, MissingSync) {
    check_lists(sync_cases);
}

TEST(N64Lint, MisalignedImages) {
    check_lists(image_cases);
}

TEST(N64Lint, Hangs) {
    check_lists(hang_cases);
}

TEST(N64Lint, Stores) {
    for (const store_case *c = store_cases; c->name; c++) {
        test_context("%s", c->name);
        g_autoptr(findings) found = findings_new();
        g_autofree n64_rules *r = n64_rules_new(found);
        for (uint32_t i = 0; c->stores[i].addr; i++)
            n64_check_store(r, &(n64_place){.address = 4 * i}, c->stores[i].addr,
                            c->stores[i].size ? c->stores[i].size : 4, c->stores[i].word);
        check_found(found, c->rule, c->says);
    }
}

TEST(N64Lint, ADumpsRepeatsAreFolded) {
    rdp_program *p = program_of((const uint64_t[]){COPYING, SPRITE(16, 4, 1), 0});
    for (uint32_t frame = 1; frame <= 3; frame++) {
        rdp_program_add(p, RDP_END_FRAME, 0, 0, NULL);
        add_commands(p, (const uint64_t[]){SPRITE(16, 2, 1), 0});
    }
    const char *dump = list_save("stretched.rdp", p);
    const outcome *o = GOLDPIN("lint", dump);
    CHECK_EQ(o->code, 1);
    CHECK_HAS(o->out, SCALING " at frame 1: command 9, Texture Rectangle; 3 times\n");
    CHECK_HAS(o->out, "1 finding in 12 RDP commands");
    CHECK_EQ(GOLDPIN("lint", dump, "--frames", "1")->code, 0);
    check_refused(GOLDPIN("lint", dump, "--frames", "0"), "nothing was checked");
    check_refused(GOLDPIN("lint", dump, "--cycles", "9"), "use --frames");
    check_refused(GOLDPIN("lint", dump, "--png", "x.png"), "only for a NES ROM");
}

static const outcome *lint_rsp_dma(uint32_t address, uint32_t last_instruction) {
    enum { LI_T0 = 0x34080000, MTC0_T0 = 0x40880000, BREAK = 0x0D };
    uint32_t code[] = {LI_T0 | address, MTC0_T0 | GP_SP_DRAM_ADDR << 11,
                       MTC0_T0 | GP_SP_READ_LENGTH << 11, last_instruction, BREAK};
    for (size_t i = 0; i < G_N_ELEMENTS(code); i++)
        code[i] = GUINT32_TO_BE(code[i]);
    return GOLDPIN("lint", save_bytes("dma.rsp", code, sizeof code), "--json");
}

TEST(N64Lint, AnRspProgramsDma) {
    enum { ANDI_T1_T0_7 = 0x31090007, ANDI_T1_T2_7 = 0x31490007 };
    CHECK_EQ(lint_rsp_dma(0x108, 0)->code, 0);
    CHECK_EQ(lint_rsp_dma(0x104, ANDI_T1_T0_7)->code, 0);
    const outcome *o = lint_rsp_dma(0x104, ANDI_T1_T2_7);
    CHECK_EQ(o->code, 1);
    check_finding(o->json, DMA, "SP_DRAM_ADDR is set to $00000104");
    CHECK_EQ(json_number_at(o, "findings.0.pc"), 4);
    check_refused(GOLDPIN("lint", save_bytes("none.rsp", "\0\0\0\15", 4)), "began no DMA");
}

static const char *n64_program(const char *folder, const char *name) {
    g_autofree char *path = g_strdup_printf("build/sw/n64/%s/%s.z64", folder, name);
    return project(path);
}

TEST(N64Lint, EachBrokenProgramTripsItsRuleAlone) {
    static const char *const rules[] = {SCALING, FLAG, SYNC, SUBWORD, IMAGE, DMA, HANG};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        test_context("%s", rules[i]);
        const outcome *o =
            GOLDPIN("lint", n64_program("broken", rules[i]), "--frames", "3", "--json");
        CHECK_EQ(o->code, 1);
        check_finding(o->json, rules[i], "");
    }
}

TEST(N64Lint, TheSamplesTripNone) {
    g_autoptr(GDir) folder = g_dir_open(project("sw/n64/samples"), 0, NULL);
    uint32_t count = 0;
    for (const char *file; (file = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(file, ".s"))
            continue;
        g_autofree char *name = g_strndup(file, strlen(file) - 2);
        test_context("%s", name);
        const outcome *o = GOLDPIN("lint", n64_program("samples", name), "--frames", "8", "--json");
        CHECK_EQ(o->code, 0);
        check_finding(o->json, "", "");
        count++;
    }
    CHECK(count > 0);
}

/* The ROM's word for an address in RDRAM, where boot code has put it. */
static uint32_t word_at(const char *rom, int64_t address) {
    enum { ENTRY = 8, BOOT_CODE_END = 0x1000 };
    g_autoptr(GBytes) bytes = load(rom);
    const uint32_t *words = g_bytes_get_data(bytes, NULL);
    uint32_t offset = ((uint32_t)address - g_ntohl(words[ENTRY / 4])) % 0x100000;
    return g_ntohl(words[(BOOT_CODE_END + offset) / 4]);
}

TEST(N64Lint, AFindingSaysWhere) {
    enum { SH_T0_8_T1 = 0xA5280008 };
    const char *rom = n64_program("broken", SUBWORD);
    const outcome *o = GOLDPIN("lint", rom, "--frames", "1", "--json");
    CHECK_EQ(word_at(rom, json_number_at(o, "findings.0.pc")), SH_T0_8_T1);
    CHECK_HAS(json_text_at(o, "notes.0"), "never used the RDP");

    rom = n64_program("broken", SCALING);
    o = GOLDPIN("lint", rom, "--frames", "1", "--json");
    CHECK_EQ(json_number_at(o, "findings.0.command"), 10);
    CHECK_HAS(json_text_at(o, "findings.0.memory"), "rdram");
    CHECK_EQ(word_at(rom, json_number_at(o, "findings.0.address")) >> 24, GP_RDP_TEXTURE_RECTANGLE);
    check_refused(GOLDPIN("lint", rom, "--frames", "0"), "never used the RDP");
}

/* Lines end in semicolons, which GNU as takes as they are. */
static const char *assemble_rom(const char *main) {
    g_autofree char *source =
        g_strdup_printf(".include \"rom.inc\"; rom \"CASE\"; main: %s\n", main);
    CHECK_EQ(RUN("mips-linux-gnu-as", "-march=vr4300", "-mabi=32", "-EB", "-G0", "-I",
                 project("sw/n64"), save_text("case.s", source), "-o", "case.o")
                 ->code,
             0);
    CHECK_EQ(
        RUN("mips-linux-gnu-ld", "-n", "-T", project("sw/n64/rom.ld"), "case.o", "-o", "case.elf")
            ->code,
        0);
    CHECK_EQ(RUN("mips-linux-gnu-objcopy", "-O", "binary", "case.elf", "case.z64")->code, 0);
    return "case.z64";
}

TEST(N64Lint, TheRspsDmaIsSeenInARom) {
    const char *rom = assemble_rom(
        "la $t1, code; li $t2, IMEM; .irp at, 0, 4, 8, 12, 16, 20; lw $t0, \\at($t1);"
        "sw $t0, \\at($t2); .endr; write SP_STATUS, SP_CLEAR_HALT; b idle; .data; .set noreorder;"
        "code: li $t0, 0x10C; mtc0 $t0, $0; mtc0 $zero, $2; 1: b 1b; nop; nop");
    const outcome *o = GOLDPIN("lint", rom, "--frames", "2", "--json");
    check_finding(o->json, DMA, "SP_MEM_ADDR is set to $0000010C");
    CHECK_HAS(json_text_at(o, "findings.0.processor"), "rsp");
    CHECK_EQ(json_number_at(o, "findings.0.pc"), 4);
}

/* The second part changes the fill colour with no sync, a while after the first was handed over. */
static const char *list_in_two_parts(uint32_t delay) {
    g_autofree char *main = g_strdup_printf(
        "write DP_START, first-UNCACHED; write DP_END, second-UNCACHED; li $t1, %" PRIu32 ";"
        "1: addiu $t1, -1; bnez $t1, 1b; write DP_END, end-UNCACHED; b idle; .data;"
        "first: rdp_color_image FRAME_0; rdp_scissor; rdp_modes FILL; rdp_rectangle 0, 0, 320, 40;"
        "second: rdp_fill_word 1; rdp_sync_full; end:",
        delay);
    return assemble_rom(main);
}

TEST(N64Lint, AnIdleRdpNeedsNoSyncInARomOrItsDump) {
    static const struct {
        uint32_t delay;
        const char *rule;
    } cases[] = {{1, SYNC}, {50000, ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *inputs[] = {list_in_two_parts(cases[i].delay), "case.rdp"};
        CHECK_EQ(GOLDPIN("run", inputs[0], "--frames", "2", "--record", inputs[1])->code, 0);
        for (size_t j = 0; j < G_N_ELEMENTS(inputs); j++) {
            test_context("%s with a delay of %" PRIu32, inputs[j], cases[i].delay);
            const outcome *o = GOLDPIN("lint", inputs[j], "--frames", "2", "--json");
            check_finding(o->json, cases[i].rule, "while command 3");
            CHECK_EQ(json_number_at(o, "commands"), 6);
        }
    }
}

TEST(N64Lint, ARomThatStopsIsReportedAsByRun) {
    const char *rom = assemble_rom("sw $zero, DMEM; syscall; b idle");
    g_autofree char *told =
        g_strdup(json_text_at(GOLDPIN("run", rom, "--frames", "2", "--json"), "error"));
    CHECK(*told);
    const outcome *o = GOLDPIN("lint", rom, "--frames", "2");
    CHECK_EQ(o->code, 2);
    CHECK_HAS(o->err, told);

    o = GOLDPIN("lint", assemble_rom("sb $zero, DMEM; syscall; b idle"), "--frames", "2", "--json");
    CHECK_EQ(o->code, 1);
    check_finding(o->json, SUBWORD, "");
    CHECK_HAS(json_text_at(o, "notes.1"), told);
}
