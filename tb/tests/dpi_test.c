/* The DPI-C checkers, in the benches of tb/dpi. */
#include "files/rsp_file.h"
#include "support/support.h"
#include "verify/rsp_programs.h"

#define RIGHT project("build/dpi/right/Vboth")
#define FAULTY project("build/dpi/faulty/Vboth")
#define BENCH(program, ...) RUN(program, __VA_ARGS__, "+memory=dpi.hex", "+script=dpi.script")

#define ALL_PINS "both.cpu.all_pins"
#define BUS_ALONE "both.cpu.bus_alone"
#define RSP "both.rsp.watch"

enum {
    STATUS = GP_RSP_REGISTER(GP_SP_STATUS),
    START = GP_SP_CLEAR_HALT | GP_SP_CLEAR_BROKE,
    BREAK = 0xD,
    ENDLESS_LOOP = 0x1000FFFF
};

static const char *const rsp_levels[] = {"+goldpin-rsp=--level bus", "+goldpin-rsp=--level instr"};

/* What one checker printed, or "". */
static const char *report_of(const outcome *o, const char *checker) {
    g_autofree char *heading = g_strconcat(checker, "\n", NULL);
    const char *start = strstr(o->out, heading);
    start = start ? start + strlen(heading) : "";
    const char *end = strstr(start, "goldpin: ");
    g_autofree char *report = g_strndup(start, end ? (gsize)(end - start) : strlen(start));
    return g_intern_string(report);
}

static const char *lines_before(const char *text, const char *label) {
    g_autofree char *lines =
        g_strndup(text, CHECK_HAS(text, label) ? strstr(text, label) - text : 0);
    return g_intern_string(lines);
}

static void check_agreed(const outcome *o) {
    CHECK_EQ(o->code, 0);
    CHECK_HAS(report_of(o, ALL_PINS), "AGREED on ");
    CHECK_HAS(report_of(o, BUS_ALONE), "AGREED on ");
    CHECK_HAS(report_of(o, RSP), "AGREED on ");
}

static void check_failed(const outcome *o, const char *cause) {
    CHECK(o->code != 0);
    CHECK_HAS(o->out, cause);
}

static void save_cpu_program(const char *name) {
    g_autofree assembler *as = assembler_new();
    OP(as, CLI, IMP, 0);
    OP(as, LDX, IMM, 0);
    uint16_t loop = as->pc;
    OP(as, INC, ZPG, 0x10);
    OP(as, LDA, ZPG, 0x10);
    OP(as, STA, ABX, 0x200);
    OP(as, INX, IMP, 0);
    OP(as, JMP, ABS, loop);
    g_autoptr(GString) hex = g_string_new(NULL);
    for (uint32_t addr = 0; addr < ADDRESS_SPACE; addr++)
        g_string_append_printf(hex, "%x\n", as->memory[addr]);
    save_text(name, hex->str);
    save_rom("dpi.nes", as);
}

static void add_step(GString *script, char letter, uint32_t where, uint64_t what) {
    g_string_append_printf(script, "%c %" PRIx32 " %" PRIx64 "\n", letter, where, what);
}

static void add_code(GString *script, const uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        add_step(script, 'w', GP_RSP_IMEM + 4 * i, words[i]);
}

static void add_start(GString *script, uint32_t pc) {
    add_step(script, 'w', GP_RSP_PC, pc);
    add_step(script, 'w', STATUS, START);
}

static void add_run(GString *script, uint32_t pc) {
    add_start(script, pc);
    add_step(script, 'h', 0, 0);
    add_step(script, 'u', STATUS, GP_SP_BUSY);
}

static void add_load(GString *script, const rsp_program *program) {
    for (uint32_t addr = 0; addr < RSP_MEMORIES; addr += 4) {
        uint32_t word;
        memcpy(&word, program->memory + addr, sizeof word);
        add_step(script, 'w', addr, GUINT32_FROM_BE(word));
    }
}

/* For both chips. It frees the script. */
static void save_inputs(GString *script) {
    add_step(script, 'd', 0, 4);
    save_text("dpi.script", script->str);
    save_cpu_program("dpi.hex");
    g_string_free(script, true);
}

/* addiu $1, $1, 1; break */
static GString *counting_script(void) {
    GString *script = g_string_new(NULL);
    add_code(script, (const uint32_t[]){0x24210001, BREAK}, 2);
    add_run(script, 0);
    return script;
}

TEST(Dpi, TheExampleIsThatOfTheDocsAndAgrees) {
    g_autoptr(GBytes) page_file = load(project("docs/dpi.md"));
    g_autoptr(GBytes) example_file = load(project("tb/dpi/example.sv"));
    const char *page = g_bytes_get_data(page_file, NULL),
               *example = g_bytes_get_data(example_file, NULL);
    CHECK_HAS(page, example);
    save_cpu_program("program.hex");
    const outcome *o = RUN(project("build/dpi/example/Vexample"));
    CHECK_EQ(o->code, 0);
    CHECK_HAS(report_of(o, "example.watch"), "AGREED on ");
    CHECK_HAS(page, report_of(o, "example.watch"));
    remove(scratch("program.hex"));
    check_failed(RUN(project("build/dpi/example/Vexample")), "the CPU has read only blank memory");
}

TEST(Dpi, RightCoresAgreeThroughInterruptsStallsAndAReset) {
    save_inputs(counting_script());
    const outcome *o = BENCH(RIGHT, "+nmi=100", "+irq=200", "+stall=300", "+reset=700");
    check_agreed(o);
    CHECK_HAS(report_of(o, ALL_PINS), "in a later reset");
    CHECK_HAS(report_of(o, ALL_PINS), "signals: addr we dout sync din nmi irq rdy a x y s p pc\n");
    CHECK_HAS(report_of(o, BUS_ALONE), "2 interrupts were taken where the trace has them");
    check_agreed(BENCH(RIGHT, "+goldpin-cpu6502=--rom 'dpi.nes'"));
}

TEST(Dpi, ALateNmiIsToldAsCosimTellsIt) {
    const char *late = project("build/faults/nmi-late/cores/cpu6502.yaml");
    save_inputs(counting_script());
    const outcome *o = GOLDPIN("cosim", "dpi.nes", "--core", late, "--pins", "nmi:97:6", "--cycles",
                               "500", "--json");
    g_autofree char *cycle =
        g_strdup_printf("DIVERGED at cycle %" PRId64 ":", json_number_at(o, "first.cycle"));
    g_autofree char *kind_line = g_strconcat("kind:    ", json_text_at(o, "first.kind"), ";", NULL);
    /* The bench would run for hours if nothing stopped it. */
    o = BENCH(FAULTY, "+nmi=97", "+clocks=200000000");
    check_failed(o, cycle);
    CHECK_HAS(report_of(o, ALL_PINS), kind_line);
    CHECK_HAS(report_of(o, ALL_PINS), "waves:   gtkwave goldpin-out/diverge");
    /* Here only the final block can see it. */
    check_failed(BENCH(FAULTY, "+nmi=97", "+clocks=140"), cycle);
    o = BENCH(FAULTY, "+nmi=97", "+goldpin-cpu6502=--allow nmi-late");
    check_agreed(o);
    CHECK_HAS(report_of(o, ALL_PINS), "waived:  nmi-late, 1 times");
    check_agreed(BENCH(RIGHT, "+nmi=97"));
}

TEST(Dpi, ALongStallIsToldAsCosimTellsIt) {
    g_autofree rsp_program *program = g_new0(rsp_program, 1);
    rsp_random_program(program, 1, false);
    CHECK(rsp_file_save(program, scratch("dpi"), NULL));
    GString *script = g_string_new(NULL);
    add_load(script, program);
    add_run(script, program->entry);
    save_inputs(script);
    const outcome *o = GOLDPIN("cosim", "dpi.rsp", "--dmem", "dpi.dmem", "--core",
                               project("build/faults/rsp-long-stall/cores/rsp.yaml"));
    const char *finding = lines_before(o->out, "cause:");
    const char *cause = lines_before(o->out + strlen(finding), "waves:");
    o = BENCH(FAULTY, rsp_levels[0]);
    check_failed(o, finding);
    CHECK_HAS(report_of(o, RSP), cause);
    check_agreed(BENCH(FAULTY, rsp_levels[1]));
}

TEST(Dpi, TheRspIsFollowedThroughRunsAndResets) {
    g_autofree rsp_program *program = g_new0(rsp_program, 1);
    GString *script = g_string_new(NULL);
    for (uint32_t addr = 0; addr < 0x4000; addr += 8)
        add_step(script, 'm', addr, addr * UINT64_C(0x9E3779B97F4A7C15));
    rsp_operation_program(program, 1, GP_RSP_MTC0);
    add_load(script, program);
    add_run(script, program->entry);
    add_start(script, program->entry);
    add_step(script, 'd', 0, 150);
    add_step(script, 'r', 0, 0);
    rsp_random_program(program, 2, false);
    add_load(script, program);
    add_run(script, program->entry);
    save_inputs(script);
    for (size_t i = 0; i < G_N_ELEMENTS(rsp_levels); i++)
        check_agreed(BENCH(RIGHT, rsp_levels[i]));
}

/* The host fetches the code by DMA. That fetches a word, which the bench changes between runs. */
static GString *fetching_script(uint32_t flipped) {
    /* mtc0 $0, MEM_ADDR; li $1, 0x100; mtc0 $1, DRAM_ADDR; mtc0 $0, READ_LENGTH;
     * 1: mfc0 $2, DMA_BUSY; bnez $2, 1b; nop; lw $3, 0($0); break */
    static const uint64_t code[] = {0x4080000024010100, 0x4081080040801000, 0x400230001440FFFE,
                                    0x000000008C030000, (uint64_t)BREAK << 32};
    GString *script = g_string_new(NULL);
    for (uint32_t i = 0; i < G_N_ELEMENTS(code); i++)
        add_step(script, 'm', 8 * i, code[i]);
    add_step(script, 'w', GP_RSP_REGISTER(GP_SP_MEM_ADDR), GP_RSP_IMEM);
    add_step(script, 'w', GP_RSP_REGISTER(GP_SP_READ_LENGTH), sizeof code - 1);
    add_step(script, 'u', STATUS, GP_SP_BUSY);
    add_step(script, 'm', 0x100, 0x1111111100000000);
    add_start(script, 0);
    add_step(script, 'h', 0, 0);
    add_step(script, 'm', 0x100, 0x2222222200000000);
    add_run(script, 0);
    add_step(script, 'd', 0, 5000);
    add_step(script, 'f', 0, flipped);
    add_run(script, 0x1C);
    return script;
}

TEST(Dpi, TheRspLearnsMemoryFromDma) {
    for (size_t i = 0; i < G_N_ELEMENTS(rsp_levels); i++) {
        save_inputs(fetching_script(0));
        check_agreed(BENCH(RIGHT, rsp_levels[i]));
        save_inputs(fetching_script(1));
        check_failed(BENCH(RIGHT, rsp_levels[i]), "$3\n  model  22222222\n  core   22222223\n");
    }
}

TEST(Dpi, TheRspTakesMemoryThatTheBenchFillsFromRom) {
    GString *script = g_string_new(NULL);
    add_step(script, 'b', GP_RSP_IMEM, 0x8C010000); /* lw $1, 0($0) */
    add_step(script, 'b', GP_RSP_IMEM + 4, BREAK);
    add_step(script, 'b', GP_RSP_DMEM, 0x29);
    add_run(script, 0);
    save_inputs(script);
    save_bytes("dpi-load.rsp", "\x8C\x01\0\0\0\0\0\x0D", 8);
    save_bytes("dpi-load.dmem", "\0\0\0\x29", 4);
    check_agreed(BENCH(RIGHT, "+goldpin-rsp=--rom dpi-load.rsp --dmem dpi-load.dmem"));
    check_failed(BENCH(RIGHT, "+goldpin-rsp=--rom dpi-load.rsp"),
                 "model  00000000\n  core   00000029");
}

TEST(Dpi, XCountsOnlyAfterResetAndZIsAnOpenPin) {
    const char *simulator = project("build/dpi/four_state");
    const outcome *o = RUN(simulator, "999", "0xE6");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(o->out, "signals: addr we dout din\n");
    CHECK_HAS(RUN(simulator, "190", "0xE6")->out, "`addr` is X or Z\ntrace:   clock 391\n");
    CHECK_EQ(RUN(simulator, "190", "0xE6", "unclosed")->code, EXIT_DIFFERED);
    CHECK_EQ(RUN(simulator, "999", "0")->code, EXIT_BAD_INPUT);
}

TEST(Dpi, ALaterRunThatRetiresNothingHasHung) {
    GString *script = counting_script();
    add_step(script, 'd', 0, 4);
    add_step(script, 'q', 0, 0);
    add_run(script, 0);
    save_inputs(script);
    check_failed(BENCH(RIGHT, rsp_levels[0]), "core:    it has halted again, and retired nothing");
    script = counting_script();
    add_step(script, 'd', 0, 4);
    add_step(script, 'q', 0, 0);
    add_code(script, (const uint32_t[]){ENDLESS_LOOP, 0}, 2);
    add_run(script, 0);
    save_inputs(script);
    check_failed(BENCH(RIGHT, rsp_levels[1]), "core:    nothing retires, and `halted` is low");
}

TEST(Dpi, WhatCannotBeFollowedIsRefused) {
    GString *script = g_string_new(NULL);
    add_start(script, 0);
    save_inputs(script);
    check_failed(BENCH(RIGHT, rsp_levels[0]), "the host port has loaded no program; give --rom");
    script = g_string_new(NULL);
    add_code(script, (const uint32_t[]){ENDLESS_LOOP, 0}, 2);
    add_start(script, 0);
    add_step(script, 'd', 0, 50);
    add_step(script, 'w', 0, 1);
    save_inputs(script);
    check_failed(BENCH(RIGHT, rsp_levels[0]), "the host has disturbed a running RSP");
}

TEST(Dpi, NothingComparedIsAFailure) {
    save_inputs(counting_script());
    check_failed(BENCH(RIGHT, "+no-clock"), "nothing was compared: `clk` never rose");
    check_failed(BENCH(RIGHT, "+held-in-reset"), "nothing was compared: the core never left reset");
    check_failed(BENCH(RIGHT, "+goldpin-cpu6502=--rom absent.nes"), "absent.nes");
    check_failed(BENCH(RIGHT, "+goldpin-rsp=--rom absent.rsp"), "absent.rsp");
    check_failed(BENCH(RIGHT, "+goldpin-rsp=--allow everything"), "no waiver is named");
    save_inputs(g_string_new(NULL));
    check_failed(BENCH(RIGHT, rsp_levels[0]), "nothing was compared: the RSP has retired nothing");
}

TEST(Dpi, TheLibraryExportsOnlyItsThreeFunctions) {
    const outcome *o = RUN("nm", "-D", "--defined-only", "-j", project("build/libgoldpin-dpi.so"));
    CHECK(g_str_equal(o->out, "goldpin_clock\ngoldpin_close\ngoldpin_open\n"));
}
