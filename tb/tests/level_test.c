/* Levels, waivers and surveys, on CPUs with faults from tb/faults. */
#include "support/support.h"

#define TWO_HABITS FAULT("two-habits", "cpu6502")
#define SLOW_LOAD FAULT("slow-load", "cpu6502")
#define LATE_NMI FAULT("nmi-late", "cpu6502")

#define COSIM(rom, core, ...) GOLDPIN("cosim", rom, "--core", core, "--json", __VA_ARGS__)

/* Ten taken branches, then three increments. */
static const char *loop_rom(void) {
    g_autofree assembler *as = assembler_new();
    OP(as, LDX, IMM, 11);
    OP(as, DEX, IMP, 0);
    OP(as, BNE, REL, as->pc - 1U);
    OP(as, INC, ZPG, 0x10);
    OP(as, INC, ZPG, 0x11);
    OP(as, DEC, ZPG, 0x12);
    emit_halt(as);
    return save_rom("loop.nes", as);
}

TEST(Levels, EachIgnoresOnlyWhatItShould) {
    const outcome *o = COSIM(loop_rom(), TWO_HABITS, "--cycles", "200");
    CHECK_EQ(json_number_at(o, "first.cycle"), 6);
    CHECK_HAS(json_text_at(o, "first.kind"), "branch-dummy-addr");
    o = COSIM(loop_rom(), TWO_HABITS, "--cycles", "200", "--level", "effects");
    CHECK_EQ(json_number_at(o, "first.cycle"), 2 + 11 * 5 - 1 + 3);
    CHECK_HAS(json_text_at(o, "first.kind"), "rmw-no-dummy-write");
    CHECK_EQ(COSIM(DEMO_ROM, TWO_HABITS, "--frames", "8", "--level", "instr")->code, EXIT_AGREED);
    o = COSIM(DEMO_ROM, TWO_HABITS, "--frames", "8", "--level", "result");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "compared"), 5); /* the frames with a palette */
    check_refused(GOLDPIN("cosim", loop_rom(), "--core", TWO_HABITS, "--level", "result"),
                  "nothing was compared");
}

TEST(Levels, StopsAtTheFrameLimitAmidWaivedDifferences) {
    g_autofree assembler *as = assembler_new();
    OP(as, BNE, REL, as->pc);
    const char *rom = save_rom("spin.nes", as);
    int64_t cycles = json_number_at(GOLDPIN("run", rom, "--frames", "2", "--json"), "cycles");
    const outcome *o = COSIM(rom, TWO_HABITS, "--frames", "2", "--allow", "branch-dummy-addr");
    CHECK(json_number_at(o, "waived.branch-dummy-addr") > 10000);
    CHECK(llabs(json_number_at(o, "compared") - cycles) < 8);
}

/* Reports through the status protocol whether $40 + $40 overflowed. */
static const char *overflow_rom(void) {
    g_autofree assembler *as = assembler_new();
    OP(as, LDA, ABX, 0x9000);
    OP(as, LDA, IMM, 0x40);
    OP(as, ADC, IMM, 0x40);
    OP(as, BVS, REL, as->pc + 3U);
    OP(as, INY, IMP, 0);
    OP(as, STY, ABS, 0x6000);
    emit_store(as, 0x6001, 0xDE);
    emit_store(as, 0x6002, 0xB0);
    emit_store(as, 0x6003, 0x61);
    emit_halt(as);
    return save_rom("overflow.nes", as);
}

TEST(Levels, InstrAllowsOtherCycleCountsButNoWrongResult) {
    CHECK_HAS(json_text_at(COSIM(overflow_rom(), SLOW_LOAD, "--level", "bus"), "first.kind"),
              "cycle-count");
    CHECK_EQ(COSIM(DEMO_ROM, SLOW_LOAD, "--frames", "12", "--level", "effects")->code,
             EXIT_DIFFERED);
    CHECK_EQ(
        COSIM(DEMO_ROM, SLOW_LOAD, "--frames", "12", "--level", "instr", "--interrupts", "follow")
            ->code,
        EXIT_AGREED);
    CHECK_HAS(json_text_at(COSIM(overflow_rom(), SLOW_LOAD, "--level", "instr"), "first.kind"),
              "wrong-result");
    CHECK_HAS(json_text_at(COSIM(overflow_rom(), SLOW_LOAD, "--level", "result"), "first.kind"),
              "verdict");
}

TEST(Levels, ARightCoreAgreesAtEveryLevelAndWhenFollowed) {
    for (uint32_t seed = 0; seed < 24; seed++) {
        g_autofree random_cart *cart = random_cart_new(seed);
        bench b = BENCH_DEFAULTS;
        b.rom = &cart->rom;
        const socket_type *socket = seed < 18 ? &cpu6502_socket : &nes_socket;
        comparison how = {
            .level = seed % LEVEL_RESULT, .follow_interrupts = seed % 2, .goes_on = true};
        test_context("seed %" PRIu32, seed);
        check_lockstep_as(how, socket, &b, 4);
    }
}

TEST(Waivers, PassOneKindAndCountIt) {
    const outcome *o =
        COSIM(loop_rom(), TWO_HABITS, "--cycles", "200", "--allow", "branch-dummy-addr");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_HAS(json_text_at(o, "first.kind"), "rmw-no-dummy-write");
    o = COSIM(loop_rom(), TWO_HABITS, "--cycles", "200", "--allow", "branch-dummy-addr", "--allow",
              "rmw-no-dummy-write");
    CHECK_EQ(o->code, EXIT_AGREED);
    CHECK_EQ(json_number_at(o, "waived.branch-dummy-addr"), 10);
    CHECK_EQ(json_number_at(o, "waived.rmw-no-dummy-write"), 3);
    CHECK_EQ(json_number_at(o, "compared"), 200);
    check_refused(GOLDPIN("cosim", loop_rom(), "--allow", "everything"),
                  "no waiver is named 'everything'");
}

TEST(Waivers, ADummyReadsWaiverHidesNoOtherFault) {
    CHECK_EQ(COSIM(overflow_rom(), SLOW_LOAD, "--allow", "dummy-read-addr", "--allow",
                   "branch-dummy-addr")
                 ->code,
             EXIT_DIFFERED);
    CHECK_EQ(COSIM(DEMO_ROM, LATE_NMI, "--allow", "dummy-read-addr", "--allow", "sync")->code,
             EXIT_DIFFERED);
}

TEST(Waivers, UsersOwnGoByOpcodeCycleAndAddress) {
    static const struct {
        const char *rule;
        int64_t count;
    } cases[] = {{"opcode: [0xE6, 0xC6]", 3},
                 {"opcode: 0xE6", 2},
                 {"cycle: 4, address: 0x10-0x12", 3},
                 {"address: 0x10", 1},
                 {"cycle: 5", -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *extra =
            g_strdup_printf("waivers: [branch-dummy-addr, {name: mine, %s}]\n", cases[i].rule);
        const outcome *o = COSIM(loop_rom(), manifest_plus(TWO_HABITS, extra), "--cycles", "200");
        test_context("%s", cases[i].rule);
        CHECK_EQ(json_number_at(o, "waived.mine"), cases[i].count);
        CHECK_EQ(o->code, cases[i].count == 3 ? EXIT_AGREED : EXIT_DIFFERED);
    }
}

TEST(Survey, OneCauseIsOneRow) {
    const outcome *o = COSIM(loop_rom(), TWO_HABITS, "--cycles", "200", "--survey");
    CHECK_EQ(o->code, EXIT_DIFFERED);
    CHECK_EQ(json_array_size(json_at(o->json, "causes")), 2);
    CHECK_EQ(json_number_at(o, "causes.0.count"), 10);
    CHECK_EQ(json_number_at(o, "causes.1.count"), 3);
}

TEST(Survey, RestartsACoreThatLeftTheTrack) {
    const outcome *o = COSIM(DEMO_ROM, LATE_NMI, "--frames", "60", "--survey");
    CHECK_EQ(json_array_size(json_at(o->json, "causes")), 1);
    CHECK_HAS(json_text_at(o, "causes.0.kind"), "nmi-late");
    CHECK(json_number_at(o, "causes.0.count") > 5);
    CHECK(json_number_at(o, "compared") > 1780000);
}

TEST(Follow, TakesALateNmiWhereTheCoreDid) {
    CHECK_EQ(COSIM(DEMO_ROM, LATE_NMI, "--level", "instr")->code, EXIT_DIFFERED);
    CHECK_EQ(COSIM(DEMO_ROM, LATE_NMI, "--interrupts", "follow")->code, EXIT_AGREED);
}

TEST(Follow, DoesNotFollowACoreThatIgnoresNmi) {
    const outcome *o = COSIM(DEMO_ROM, FAULT("nmi-deaf", "cpu6502"), "--interrupts", "follow");
    CHECK_HAS(json_text_at(o, "first.kind"), "nmi-lost");
}

TEST(Decimal, AStock6502AddsAndSubtractsInBcd) {
    g_autofree assembler *as = assembler_new();
    OP(as, SED, IMP, 0);
    OP(as, LDA, IMM, 0x58);
    OP(as, ADC, IMM, 0x46);
    OP(as, STA, ZPG, 0);
    OP(as, SBC, IMM, 0x15);
    OP(as, STA, ZPG, 1);
    emit_halt(as);
    const char *image = save_bytes("decimal.bin", as->memory, ADDRESS_SPACE);
    CHECK_HAS(
        GOLDPIN("run", image, "--flat", "0x8000", "--decimal", "--dump", "cpu:0:2=sums.bin")->out,
        "parked: at $800B");
    CHECK(same_content(scratch("sums.bin"), save_text("expected.bin", "\x04\x89")));
    CHECK_EQ(GOLDPIN("cosim", image, "--flat", "0x8000")->code, EXIT_AGREED);
    CHECK_HAS(GOLDPIN("cosim", image, "--flat", "0x8000", "--decimal")->out,
              "kind:    decimal-mode");
}
