/* The SystemC bridge, through the benches in tb/systemc. */
#include "files/rsp_file.h"
#include "support/rdp_machine.h"
#include "support/support.h"
#include "verify/rdp_programs.h"
#include "verify/rsp_programs.h"

#define BENCH(core) project("build/systemc/" core "/bench")
#define NEVER "999999999"

static const char *text_of(uint64_t number) {
    g_autofree char *text = g_strdup_printf("%" PRIu64, number);
    return g_intern_string(text);
}

static void check_agreed(const outcome *o) {
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_HAS(o->out, "\"first\": null");
}

/* A bench counts what a run has exercised. */
static void add_counts(int64_t *counts, const char *const *uses, const outcome *o) {
    for (size_t i = 0; uses[i]; i++)
        counts[i] += json_number_at(o, uses[i]);
}

static void check_all_used(const int64_t *counts, const char *const *uses) {
    for (size_t i = 0; uses[i]; i++) {
        test_context("%s", uses[i]);
        CHECK(counts[i] > 0);
    }
}

typedef struct {
    int64_t cycle;
    const char *signal;
} first_difference;

static first_difference first_of(const outcome *o) {
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK(json_number_at(o, "first.cycle") > 0);
    return (first_difference){json_number_at(o, "first.cycle"),
                              g_intern_string(json_text_at(o, "first.signal"))};
}

static void check_same_difference(first_difference by_cosim, const outcome *o) {
    first_difference by_bench = first_of(o);
    CHECK_EQ(by_bench.cycle, by_cosim.cycle);
    CHECK_HAS(by_cosim.signal, by_bench.signal);
}

/* It reads $2002 just before the first vblank, just after, and in the NMI of the second. */
static const char *vblank_rom(void) {
    g_autofree assembler *as = assembler_new();
    emit_delay(as, GP_VBLANK_LINE * GP_DOTS_PER_LINE / GP_DOTS_PER_CYCLE - GP_CPU_RESET_CYCLES - 3);
    OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
    OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
    emit_delay(as, 3000);
    emit_store(as, PPU_REGISTER(PPUCTRL), GP_CTRL_NMI);
    emit_halt(as);
    set_vector(as, GP_VECTOR_NMI, as->pc);
    OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
    emit_halt(as);
    return save_rom("systemc-vblank.nes", as);
}

TEST(SystemC, CatchesAnNesFaultOnCosimsCycle) {
    enum { CYCLES = 2 * FRAME_DOTS / GP_DOTS_PER_CYCLE };
    const char *rom = vblank_rom(), *cycles = text_of(CYCLES);
    first_difference want = first_of(GOLDPIN("cosim", rom, "--cycles", cycles, "--json", "--core",
                                             project("build/faults/vblank-early/cores/nes.yaml")));
    check_same_difference(want, RUN(BENCH("nes/vblank-early"), rom, cycles, "0", "0", NEVER));
    const outcome *o = RUN(BENCH("nes/right"), rom, cycles, "0", "0", NEVER);
    check_agreed(o);
    CHECK_EQ(json_number_at(o, "compared"), CYCLES);
}

/* The PPU takes every write only from the end of its first frame. */
TEST(SystemC, NesAgreesInEachAlignmentAndRegion) {
    static const uint32_t regions[] = {GP_NTSC, GP_NTSC, GP_NTSC, GP_NTSC, GP_PAL, GP_DENDY};
    for (uint32_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        test_context("case %" PRIu32, i);
        g_autofree random_cart *cart = random_cart_new(i);
        g_autoptr(GBytes) file = rom_as_ines(&cart->rom);
        const char *rom =
            save_bytes("systemc.nes", g_bytes_get_data(file, NULL), g_bytes_get_size(file));
        const gp_timing *t = &gp_timings[regions[i]];
        uint32_t cycles =
            t->prerender_line * GP_DOTS_PER_LINE * t->clocks_per_dot / t->clocks_per_cycle + 6000;
        const outcome *o = RUN(BENCH("nes/right"), rom, text_of(cycles), text_of(regions[i]),
                               text_of(i % 4), text_of(cycles - 1000));
        check_agreed(o);
        CHECK_EQ(json_number_at(o, "compared"), cycles);
        CHECK_EQ(json_number_at(o, "resets"), 1);
    }
}

#define IMEM scratch("systemc.rsp")
#define DMEM scratch("systemc.dmem")

static void save_program(const rsp_program *program) {
    CHECK(program->entry == 0 && rsp_file_save(program, scratch("systemc"), NULL));
}

TEST(SystemC, CatchesAnRspFaultOnCosimsCycle) {
    rsp_program program;
    rsp_operation_program(&program, 1, GP_RSP_VRNDN);
    save_program(&program);
    first_difference want =
        first_of(GOLDPIN("cosim", IMEM, "--dmem", DMEM, "--json", "--core",
                         project("build/faults/rsp-round-clamp/cores/rsp.yaml")));
    check_same_difference(want, RUN(BENCH("rsp/rsp-round-clamp"), IMEM, DMEM, "0"));
    const outcome *o = RUN(BENCH("rsp/right"), IMEM, DMEM, "0");
    check_agreed(o);
    CHECK(json_number_at(o, "compared") > want.cycle);
    CHECK_EQ(json_number_at(o, "halted"), true);
}

TEST(SystemC, RspAgreesOnEveryPort) {
    static const char *const uses[] = {"rdram_rd", "rdram_wr",   "dp_rd",
                                       "dp_we",    "host_waits", NULL};
    /* mfc0 $2, $12; addu $3, $2, $2; mtc0 $3, $9; mfc0 $2, $13. Then a read that is overwritten. */
    static const uint32_t snippets[] = {0x40026000, 0x00421821, 0x40834800, 0x40026800,
                                        0x40027000, 0x24020005, 0x00421821, 0x40834000};
    int64_t counts[G_N_ELEMENTS(uses)] = {0};
    for (uint32_t seed = 1; seed <= 3; seed++) {
        test_context("seed %" PRIu32, seed);
        rsp_program program;
        if (seed == 1)
            rsp_operation_program(&program, seed, GP_RSP_MTC0);
        else
            rsp_program_around(&program, seed, true, snippets, 2);
        save_program(&program);
        const outcome *o = RUN(BENCH("rsp/right"), IMEM, DMEM, text_of(seed));
        check_agreed(o);
        CHECK_EQ(json_number_at(o, "halted"), true);
        add_counts(counts, uses, o);
    }
    check_all_used(counts, uses);
}

/* Saves memory with a list in it, which the machine is about to run. */
static rdp_machine *machine_with_list(uint64_t seed) {
    g_autoptr(rdp_program) program = rdp_random_program(seed, RDP_LEGAL);
    rdp_machine *m = machine_new();
    machine_begin_program(m, program);
    memset(m->memory.hidden, 0, MACHINE_RDRAM / 2);
    save_bytes("systemc.rdram", m->memory.bytes, MACHINE_RDRAM);
    return m;
}

TEST(SystemC, RdpAgreesWithTheRtlAndDrawsAsTheModel) {
    g_autoptr(rdp_machine) m = machine_with_list(1);
    g_autoptr(GBytes) before = g_bytes_new(m->memory.bytes, MACHINE_RDRAM);
    const outcome *o =
        RUN(BENCH("rdp/right"), "systemc.rdram", text_of(m->rdp.start), text_of(m->rdp.end), "5");
    check_agreed(o);
    CHECK(json_number_at(o, "irq") >= 2 && json_number_at(o, "dmem") > 0);
    machine_run_to(m, UINT64_MAX);
    g_autoptr(GBytes) want = g_bytes_new_static(m->memory.bytes, MACHINE_RDRAM);
    g_autoptr(GBytes) drawn = load(scratch("systemc.rdram"));
    CHECK(g_bytes_equal(drawn, want) && !g_bytes_equal(drawn, before));
}

TEST(SystemC, TlmKeepsTheBaseProtocol) {
    const outcome *o = RUN(BENCH("tlm"));
    check_agreed(o);
    CHECK(json_number_at(o, "checks") > 50);
}

TEST(SystemC, TlmHasTheModelsCyclesAndMemory) {
    static const char *const uses[] = {"reads",  "writes", "masked_writes",
                                       "sp_irq", "dp_irq", NULL};
    rsp_program program;
    rsp_operation_program(&program, 1, GP_RSP_MTC0);
    save_program(&program);
    int64_t counts[G_N_ELEMENTS(uses)] = {0};
    for (uint32_t seed = 1; seed <= 4; seed++) {
        test_context("seed %" PRIu32, seed);
        g_autoptr(rdp_machine) m = machine_with_list(seed);
        const outcome *o = RUN(BENCH("tlm"), "systemc.rdram", text_of(m->rdp.start),
                               text_of(m->rdp.end), IMEM, DMEM);
        check_agreed(o);
        add_counts(counts, uses, o);
    }
    check_all_used(counts, uses);
}

TEST(SystemC, TheExamplePrintsWhatItsPageSays) {
    const outcome *o = RUN(project("build/systemc/example"));
    CHECK_EQ(o->code, 0);
    g_autofree char *line = g_strndup(o->out, strcspn(o->out, "\n"));
    g_autofree char *claim = g_strdup_printf("It prints `%s`.", line);
    g_autofree char *page = NULL;
    CHECK(g_file_get_contents(project("docs/systemc.md"), &page, NULL, NULL));
    CHECK_HAS(page, claim);
}
