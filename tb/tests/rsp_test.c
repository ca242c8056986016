/* The RSP's model: its schedule, DMA and COP0, and the fast path against the plain tick. */
#include "support/support.h"
#include "verify/rsp_programs.h"

static gp_rsp rsp;
static uint8_t rdram_bytes[RDRAM_SIZE];
#define RDRAM ((gp_rdram){.bytes = rdram_bytes, .size = sizeof rdram_bytes})

#define I(op, rs, rt, low) gp_rsp_encode(GP_RSP_##op, rs, rt, (uint32_t)(low))
#define V(op, vd, vs, vt) I(op, 0, vt, (vs) << 11 | (vd) << 6)
#define NOP 0
#define BREAK I(BREAK, 0, 0, 0)
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4

static void write_register(gp_sp_register name, uint32_t value) {
    gp_rsp_write(&rsp, GP_RSP_REGISTER(name), value);
}

static uint32_t read_register(gp_sp_register name) {
    return gp_rsp_read(&rsp, GP_RSP_REGISTER(name));
}

static void start(const uint32_t *code, size_t count) {
    gp_rsp_power(&rsp);
    for (uint32_t i = 0; i < count; i++)
        gp_rsp_write(&rsp, GP_RSP_IMEM + 4 * i, code[i]);
    write_register(GP_SP_STATUS, GP_SP_CLEAR_HALT);
}

/* The cycle in which the last of the words executes. */
static int64_t last_cycle(const uint32_t *code, size_t count) {
    start(code, count);
    for (gp_rsp_pins pins; rsp.cycle < 100;) {
        gp_rsp_tick(&rsp, RDRAM, &pins);
        if ((pins.su.valid && pins.su.pc == 4 * (count - 1)) ||
            (pins.vu.valid && pins.vu.pc == 4 * (count - 1)))
            return (int64_t)rsp.cycle - 1;
    }
    return -1;
}

#define LAST_CYCLE(...) last_cycle(WORDS(__VA_ARGS__))

TEST(RspTiming, VectorResultsTakeFourCycles) {
    CHECK_EQ(LAST_CYCLE(V(VADD, 1, 2, 3), V(VADD, 4, 1, 3)), 4);
    CHECK_EQ(LAST_CYCLE(V(VADD, 1, 2, 3), V(VADD, 1, 2, 3)), 1);
    CHECK_EQ(LAST_CYCLE(I(LQV, 0, 1, 0), V(VADD, 4, 2, 1)), 4);
    CHECK_EQ(LAST_CYCLE(V(VADD, 1, 2, 3), I(SQV, 0, 1, 0)), 4);
    CHECK_EQ(LAST_CYCLE(I(LTV, 0, 8, 0), V(VADD, 4, 2, 15)), 4);
}

TEST(RspTiming, ScalarLoadsAndMovesTakeThree) {
    CHECK_EQ(LAST_CYCLE(I(LW, 0, 1, 0), I(ADDI, 1, 2, 0)), 3);
    CHECK_EQ(LAST_CYCLE(I(MFC2, 0, 1, 0), I(ADDI, 1, 2, 0)), 3);
    CHECK_EQ(LAST_CYCLE(I(ADDI, 0, 1, 0), I(ADDI, 1, 2, 0)), 1);
    CHECK_EQ(LAST_CYCLE(I(LW, 0, 0, 0), I(ADDI, 0, 2, 0)), 1);
}

TEST(RspTiming, AStoreStallsTwoCyclesAfterALoad) {
    CHECK_EQ(LAST_CYCLE(I(LW, 0, 1, 0), I(SW, 0, 2, 0)), 1);
    CHECK_EQ(LAST_CYCLE(I(LW, 0, 1, 0), NOP, I(SW, 0, 2, 0)), 3);
    CHECK_EQ(LAST_CYCLE(I(LW, 0, 1, 0), I(LW, 0, 1, 0), I(SW, 0, 2, 0)), 4);
}

TEST(RspTiming, ATakenBranchAddsABubble) {
    CHECK_EQ(LAST_CYCLE(I(BEQ, 0, 0, 1), NOP, NOP), 3);
    CHECK_EQ(LAST_CYCLE(I(BNE, 0, 0, 1), NOP, NOP), 2);
}

TEST(RspTiming, DualIssueAndItsExceptions) {
    CHECK_EQ(LAST_CYCLE(NOP, V(VADD, 1, 2, 3)), 0);
    CHECK_EQ(LAST_CYCLE(V(VADD, 1, 2, 3), I(SQV, 0, 2, 0)), 0);
    CHECK_EQ(LAST_CYCLE(V(VADD, 1, 2, 3), I(LQV, 0, 1, 0)), 1);
    CHECK_EQ(LAST_CYCLE(V(VADD, 1, 2, 3), I(CFC2, 0, 1, GP_VCO << 11)), 1);
    CHECK_EQ(LAST_CYCLE(I(BNE, 0, 0, 1), V(VADD, 1, 2, 3), NOP), 2);
    CHECK_EQ(LAST_CYCLE(I(J, 0, 0, 2), NOP, NOP, V(VADD, 1, 2, 3)), 3);
    CHECK_EQ(LAST_CYCLE(I(J, 0, 0, 3), NOP, NOP, NOP, V(VADD, 1, 2, 3)), 4);
}

/* Measured on a console, in ares's issue 605. */
TEST(RspTiming, TheSemaphoreLoopTakesSevenCycles) {
    start(WORDS(I(BLTZ, 1, 0, 10), I(MFC0, 0, 2, GP_SP_SEMAPHORE << 11), I(BNE, 2, 0, -3),
                I(ADDI, 1, 1, 1)));
    read_register(GP_SP_SEMAPHORE);
    gp_rsp_run(&rsp, RDRAM, 7000);
    CHECK_EQ(rsp.r[1], 1000);
}

static void request_dma(uint32_t mem_addr, uint32_t dram_addr, gp_sp_register direction,
                        uint32_t length) {
    write_register(GP_SP_MEM_ADDR, mem_addr);
    write_register(GP_SP_DRAM_ADDR, dram_addr);
    write_register(direction, length);
}

TEST(RspDma, MovesAbout3Point7BytesPerCpuCycle) {
    gp_rsp_power(&rsp);
    request_dma(0, 0, GP_SP_READ_LENGTH, 0xFFF);
    gp_rsp_run(&rsp, RDRAM, UINT64_MAX);
    uint64_t cpu_cycles = rsp.cycle * 3 / 2;
    CHECK(cpu_cycles > GP_RSP_MEMORY_SIZE / 3.75 && cpu_cycles < GP_RSP_MEMORY_SIZE / 3.65);
}

TEST(RspDma, SkipsAndWrapsWithinItsBankWhileAnotherWaits) {
    gp_rsp_power(&rsp);
    for (uint32_t i = 0; i < 0x100; i++)
        rdram_bytes[i] = (uint8_t)i;
    request_dma(0x1FFB, 0x13, GP_SP_READ_LENGTH, 0x020 << 20 | 1 << 12 | 3);
    request_dma(0x1000, 0x80, GP_SP_WRITE_LENGTH, 0);
    CHECK_EQ(read_register(GP_SP_STATUS), GP_SP_HALT | GP_SP_BUSY | GP_SP_FULL);
    CHECK_EQ(read_register(GP_SP_MEM_ADDR), 0x1FF8);
    gp_rsp_run(&rsp, RDRAM, UINT64_MAX);
    CHECK_EQ(gp_rsp_read(&rsp, 0x1FFC), 0x14151617);
    CHECK_EQ(gp_rsp_read(&rsp, 0x1000), 0x38393A3B);
    CHECK_EQ(gp_rsp_read(&rsp, 0x0000), 0);
    CHECK_EQ(rdram_bytes[0x87], 0x3F);
    CHECK_EQ(read_register(GP_SP_DRAM_ADDR), 0x88);
    CHECK_EQ(read_register(GP_SP_READ_LENGTH), 0xFF8);
}

TEST(RspStatus, SingleStepKeepsAPendingBranch) {
    start(WORDS(I(J, 0, 0, 3), I(ADDI, 0, 1, 5), I(ADDI, 0, 1, 6), BREAK));
    static const uint32_t pcs[] = {4, 12, 16};
    for (size_t i = 0; i < G_N_ELEMENTS(pcs); i++) {
        write_register(GP_SP_STATUS, GP_SP_CLEAR_HALT | GP_SP_CLEAR_SSTEP << 1);
        gp_rsp_run(&rsp, RDRAM, 100);
        CHECK_EQ(gp_rsp_read(&rsp, GP_RSP_PC), pcs[i]);
    }
    CHECK_EQ(rsp.r[1], 5);
    CHECK_EQ(read_register(GP_SP_STATUS), GP_SP_HALT | GP_SP_BROKE | GP_SP_SSTEP);
}

TEST(RspStatus, SignalsSemaphoreAndInterrupt) {
    enum { SET_BREAK_IRQ = 1 << 8, SET_SIGNAL_0 = 1 << 10, BOTH_SIGNAL_1 = 3 << 11 };
    start(WORDS(I(ORI, 0, 1, SET_BREAK_IRQ | SET_SIGNAL_0 | BOTH_SIGNAL_1),
                I(MTC0, 0, 1, GP_SP_STATUS << 11), I(MFC0, 0, 2, GP_SP_SEMAPHORE << 11), BREAK));
    gp_rsp_run(&rsp, RDRAM, 100);
    CHECK_EQ(read_register(GP_SP_STATUS),
             GP_SP_HALT | GP_SP_BROKE | GP_SP_BREAK_IRQ | GP_SP_SIGNAL_0);
    CHECK(rsp.irq);
    CHECK_EQ(rsp.r[2], 0);
    CHECK_EQ(read_register(GP_SP_SEMAPHORE), 1);
    write_register(GP_SP_SEMAPHORE, 1);
    CHECK_EQ(read_register(GP_SP_SEMAPHORE), 0);
}

static void scramble(gp_vector *v, GRand *random, bool is_flag) {
    static const uint16_t edges[] = {0, 0xFFFF, 1, 0x7FFF, 0x8000, 0x8001, 0x001F, 0x0020};
    for (uint32_t i = 0; i < GP_RSP_LANES; i++) {
        uint32_t bits = g_rand_int(random);
        v->lane[i] = is_flag    ? edges[bits & 1]
                     : bits & 1 ? edges[bits >> 1 & 7]
                                : (uint16_t)(bits >> 8);
    }
}

TEST(RspFastPath, EachSimdOperationEqualsThePlainOne) {
    static gp_rsp plain;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t form = 0; form < 64 * 16; form++) {
        uint32_t sources = form % 7 ? 1 << 11 : (form & 1) << 12;
        start(WORDS(gp_rsp_encode(GP_RSP_VECTOR + form / 16, form % 16, 2, sources | form % 3 << 6),
                    NOP, BREAK));
        plain = rsp;
        for (uint32_t trial = 0; trial < 500; trial++) {
            gp_rsp_vu *vu = &rsp.vu;
            gp_vector *const flags[] = {&vu->carry, &vu->not_equal, &vu->compare, &vu->clip,
                                        &vu->extension};
            for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
                scramble(flags[i], random, true);
                scramble(i < GP_ACC_SLICES ? &vu->acc[i] : &vu->v[i - 2], random, false);
            }
            vu->divide_in_loaded = trial & 1;
            rsp.cache.avoids_simd = trial & 2;
            plain.vu = *vu;
            plain.pc = rsp.pc = 0;
            write_register(GP_SP_STATUS, GP_SP_CLEAR_HALT);
            gp_rsp_run(&rsp, RDRAM, UINT64_MAX);
            gp_rsp_step_untimed(&plain, RDRAM, &(gp_rsp_pins){0});
            test_context("%s, element %" PRIu32, gp_rsp_operations[GP_RSP_VECTOR + form / 16].name,
                         form % 16);
            if (!CHECK(memcmp((void *)vu, (void *)&plain.vu,
                              offsetof(gp_rsp_vu, divide_in_loaded) + 1) == 0))
                return;
        }
    }
}

TEST(RspFastPath, EqualsTheTickAtAnyCycle) {
    static gp_rsp plain;
    static rsp_program program;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (uint32_t seed = 0; seed < 100; seed++) {
        g_autofree uint8_t *ours = g_malloc0(RDRAM_SIZE);
        g_autofree uint8_t *theirs = g_malloc0(RDRAM_SIZE);
        rsp_random_program(&program, seed, true);
        start(NULL, 0);
        gp_rsp_load(&rsp, GP_RSP_DMEM, program.memory, RSP_MEMORIES);
        memcpy(&plain, &rsp, sizeof plain);
        rsp.cache.avoids_simd = seed & 1;
        while (!gp_rsp_at_rest(&rsp) && CHECK(rsp.cycle < RSP_PROGRAM_CYCLES)) {
            gp_rsp_run(&rsp, (gp_rdram){.bytes = ours, .size = RDRAM_SIZE},
                       rsp.cycle + 1 + g_rand_int(random) % 200);
            for (gp_rsp_pins pins; plain.cycle < rsp.cycle;)
                gp_rsp_tick(&plain, (gp_rdram){.bytes = theirs, .size = RDRAM_SIZE}, &pins);
            test_context("seed %" PRIu32 ", cycle %" PRIu64, seed, rsp.cycle);
            if (!CHECK(memcmp((void *)&rsp, (void *)&plain, offsetof(gp_rsp, imem)) == 0))
                return;
        }
    }
}
