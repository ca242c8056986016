/* The N64's CPU: what programs and the board rely on. n64-systemtest has the corners. */
#include "shim/test.h"
#include "support/vr4300_rig.h"

enum { NO_EXCEPTION = -1, NOP = 0 };

#define DMEM (KSEG1 + 0x04000000)

TEST(Vr4300, ComputesIn64Bits) {
    static const struct {
        uint32_t function;
        int64_t s, t, rd, hi, lo;
    } cases[] = {
        {ADDU, INT32_MAX, 1, INT32_MIN, 0, 0},
        {DADDU, INT32_MAX, 1, 0x80000000, 0, 0},
        {SRAV, 4, 0x123456789, 0x12345678, 0, 0},
        {DSRAV, 60, INT64_MIN, -8, 0, 0},
        {SLTU, 1, -1, 1, 0, 0},
        {MULTU, -1, -1, 0, -2, 1},
        {DMULT, INT64_MIN, 3, 0, -2, INT64_MIN},
        {DIV, -7, 2, 0, -1, -3},
        {DIV, -7, 0, 0, -7, 1},
        {DIVU, 7, 0, 0, 7, -1},
        {DDIV, INT64_MIN, -1, 0, 0, INT64_MIN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree vr4300_rig *rig = cpu_rig_new();
        test_context("case %zu", i);
        rig->cpu.r[1] = (uint64_t)cases[i].s;
        rig->cpu.r[2] = (uint64_t)cases[i].t;
        CHECK_EQ(cpu_rig_try(rig, with_registers(cases[i].function, 3, 1, 2)), NO_EXCEPTION);
        CHECK_EQ(rig->cpu.r[3], cases[i].rd);
        CHECK_EQ(rig->cpu.hi, cases[i].hi);
        CHECK_EQ(rig->cpu.lo, cases[i].lo);
    }
}

TEST(Vr4300, AnOverflowInADelaySlotPointsAtTheBranch) {
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig->cpu.r[1] = INT32_MAX;
    RIG_PROGRAM(rig, with_immediate(BNEL, 0, 0, 9), with_immediate(ORI, 2, 0, 1),
                with_immediate(BEQ, 0, 0, 9), with_immediate(ADDI, 2, 1, 1));
    rig_step(rig, 3);
    CHECK_EQ(rig->cpu.r[2], 0);
    CHECK_EQ(rig->cpu.pc, GENERAL_HANDLER);
    CHECK_EQ(rig->cpu.cop0[EPC], KSEG0 + RIG_CODE + 8);
    CHECK_EQ(rig->cpu.cop0[CAUSE], 0x80000000 | INTEGER_OVERFLOW << 2);
}

TEST(Vr4300, JoinsAnUnalignedWord) {
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig_put(rig, RIG_DATA, (uint32_t[]){0x00811223, 0x34455667}, 2);
    rig->cpu.r[1] = KSEG0 + RIG_DATA;
    RIG_PROGRAM(rig, with_immediate(LWL, 2, 1, 1), with_immediate(LWR, 2, 1, 4),
                with_immediate(SWL, 2, 1, 3), with_immediate(SWR, 2, 1, 6),
                with_immediate(LD, 3, 1, 0));
    rig_step(rig, 5);
    CHECK_EQ(rig->cpu.r[2], 0xFFFFFFFF81122334);
    CHECK_EQ(rig->cpu.r[3], 0x0081128112233467);
    CHECK_EQ(cpu_rig_try(rig, with_immediate(LW, 2, 1, 1)), ADDRESS_LOAD);
    CHECK_EQ(rig->cpu.cop0[BAD_VADDR], KSEG0 + RIG_DATA + 1);
}

TEST(Vr4300, TheTlbMissesThenMapsThenProtects) {
    enum { TLBWI = 2, VALID_AND_UNCACHED = 2 | UNCACHED << 3, VADDR = 0x00403004 };
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig_put(rig, RIG_DATA + 4, (uint32_t[]){1234}, 1);
    rig->cpu.r[1] = VADDR;
    CHECK_EQ(cpu_rig_try(rig, with_immediate(LW, 2, 1, 0)), TLB_LOAD);
    CHECK_EQ(rig->cpu.pc, KSEG0);
    CHECK_EQ(rig->cpu.cop0[CONTEXT], 0x2010);
    CHECK_EQ(rig->cpu.cop0[ENTRY_HI], 0x00402000);

    rig->cpu.cop0[ENTRY_LO1] = RIG_DATA >> 6 | VALID_AND_UNCACHED;
    cpu_rig_try(rig, with_coprocessor(COP0, COPROCESSOR_OPERATION, 0, 0) | TLBWI);
    CHECK_EQ(cpu_rig_try(rig, with_immediate(LW, 2, 1, 0)), NO_EXCEPTION);
    CHECK_EQ(rig->cpu.r[2], 1234);
    CHECK_EQ(cpu_rig_try(rig, with_immediate(SW, 2, 1, 0)), TLB_MODIFIED);
    CHECK_EQ(cpu_rig_try(rig, with_immediate(SW, 2, 1, -0x1000)), TLB_STORE);
    CHECK_EQ(rig->cpu.pc, GENERAL_HANDLER);
}

TEST(Vr4300, ACachedStoreReachesRdramAndItsHiddenBitsWhenWrittenBack) {
    enum { HIT_WRITE_BACK_DATA = 0x19 };
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig->cpu.r[1] = KSEG0 + RIG_DATA;
    rig->cpu.r[2] = 0x0201;
    cpu_rig_try(rig, with_immediate(SH, 2, 1, 2));
    CHECK_EQ(rig->bytes[RIG_DATA + 3], 0);
    cpu_rig_try(rig, with_immediate(CACHE, HIT_WRITE_BACK_DATA, 1, 0));
    CHECK_EQ(rig->bytes[RIG_DATA + 3], 1);
    CHECK_EQ(rig->hidden[RIG_DATA / 2], 0);
    CHECK_EQ(rig->hidden[RIG_DATA / 2 + 1], 3);
}

TEST(Vr4300, TheBusGetsTheWholeRegisterShifted) {
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig->cpu.r[1] = DMEM;
    rig->cpu.r[2] = 0x0123456789ABCDEF;
    cpu_rig_try(rig, with_immediate(SB, 2, 1, 6));
    CHECK_EQ(rig->stored.addr, 0x04000006);
    CHECK_EQ(rig->stored.size, 1);
    CHECK_EQ(rig->stored.word, 0xABCDEF00);
    cpu_rig_try(rig, with_immediate(SD, 2, 1, 8));
    CHECK_EQ(rig->stored.word, 0x01234567);
}

TEST(Vr4300, EachBusLoadIsAnsweredOnceAndNotInterrupted) {
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig->hesitates = true;
    rig->bus_words[0] = with_immediate(LBU, 1, 1, 9);
    rig->bus_words[2] = 0x11223344;
    rig->cpu.pc = rig->cpu.r[1] = DMEM;
    rig->cpu.cop0[STATUS] |= GP_VR4300_RCP_INTERRUPT | STATUS_IE;
    rig_step(rig, 1);
    gp_vr4300_set_interrupt(&rig->cpu, GP_VR4300_RCP_INTERRUPT, true);
    rig_step(rig, 1);
    CHECK_EQ(rig->cpu.cycle, 0);
    CHECK_EQ(rig->cpu.pc, DMEM);
    rig_step(rig, 1);
    CHECK_EQ(rig->cpu.r[1], 0x22);
    CHECK_EQ(rig->answers, 2);
    rig_step(rig, 1);
    CHECK_EQ(rig->cpu.cop0[EPC], DMEM + 4);
}

TEST(Vr4300, AnIdleLoopEndsAtTheTimersInterrupt) {
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig->cpu.r[1] = 0xF0000000;
    RIG_PROGRAM(rig, with_coprocessor(COP0, MTC, 1, COMPARE), with_immediate(BEQ, 0, 0, -1), NOP);
    rig->cpu.cop0[STATUS] |= TIMER_INTERRUPT | STATUS_IE;
    rig_run_to(rig, 2 * rig->cpu.r[1]);
    CHECK_EQ(rig->cpu.cop0[CAUSE] & INTERRUPT_LINES, 0);
    CHECK_EQ(rig->cpu.cycle, 2 * rig->cpu.r[1]);
    CHECK_EQ(rig->cpu.instructions, rig->cpu.cycle - 48);
    rig_step(rig, 1);
    CHECK_EQ(rig->cpu.cop0[CAUSE] & 0xFFFF, TIMER_INTERRUPT);
    CHECK_EQ(rig->cpu.cop0[EPC], KSEG0 + RIG_CODE + 4);
}

TEST(Vr4300, TakesTheDocumentedCycles) {
    const uint32_t cycles[] = {1 + 48, 1, 5, 69, 1 + 40, 1, 1 + 31};
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig->cpu.r[1] = KSEG0 + RIG_DATA;
    rig->cpu.r[2] = KSEG1 + RIG_DATA;
    RIG_PROGRAM(rig, NOP, NOP, MULT, DDIV, with_immediate(LW, 3, 1, 0), with_immediate(LW, 3, 1, 4),
                with_immediate(LW, 3, 2, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(cycles); i++) {
        uint64_t before = rig->cpu.cycle;
        rig_step(rig, 1);
        test_context("instruction %zu", i);
        CHECK_EQ(rig->cpu.cycle - before, cycles[i]);
    }
}
