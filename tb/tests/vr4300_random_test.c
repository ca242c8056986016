/* The N64's CPU on arbitrary words. */
#include "shim/test.h"
#include "support/vr4300_rig.h"

#include <string.h>

enum { PROGRAMS = 300, CYCLES = 30000, PROGRAM_WORDS = 512 };

static uint64_t any_value(GRand *dice) {
    uint64_t bits = (uint64_t)g_rand_int(dice) << 32 | g_rand_int(dice);
    switch (g_rand_int_range(dice, 0, 6)) {
    case 0: return bits;
    case 1: return (uint64_t)((int64_t)bits >> bits % 64);
    case 2: return bits << (bits >> 58);
    case 3: return KSEG1 + bits % RIG_RDRAM_SIZE * 8;
    default: return KSEG0 + bits % RIG_RDRAM_SIZE / 8 * 8;
    }
}

/* Leans to the opcodes that hide many instructions, and to short loops. */
static uint32_t any_word(GRand *dice) {
    uint32_t word = g_rand_int(dice), fields = word >> 6;
    switch (g_rand_int_range(dice, 0, 12)) {
    case 0:
    case 1:
    case 2: return fields;
    case 3:
    case 4: return COP1 << 26 | (fields & ~(10u << 21));
    case 5: return COP0 << 26 | (fields & ~(10u << 21));
    case 6: return 0;
    case 7: return with_immediate(BEQ + word % 4, rt_of(word), rs_of(word), (int8_t)fields % 4);
    default: return word >> 26 < ADDI ? fields : word & ~7u;
    }
}

/* Each handler returns past the faulting word. */
static vr4300_rig *any_rig(GRand *dice) {
    enum { K0 = 26, ERET = 0x42000018 };
    const uint32_t handler[] = {with_coprocessor(COP0, DMFC, K0, EPC),
                                with_immediate(DADDIU, K0, K0, 4),
                                with_coprocessor(COP0, DMTC, K0, EPC), ERET};
    vr4300_rig *rig = cpu_rig_new();
    for (uint32_t vector = 0; vector <= 0x180; vector += 0x80)
        rig_put(rig, vector, handler, G_N_ELEMENTS(handler));
    for (uint32_t i = 0; i < PROGRAM_WORDS; i++) {
        rig->bus_words[i] = any_word(dice);
        rig_put(rig, RIG_CODE + 4 * i, &rig->bus_words[i], 1);
    }
    for (uint32_t i = 1; i < 32; i++) {
        rig->cpu.r[i] = any_value(dice);
        rig->cpu.f[i] = any_value(dice);
    }
    if (g_rand_int_range(dice, 0, 4) == 0)
        rig->cpu.pc = KSEG1 + 0x04000000;
    return rig;
}

static bool same_bytes(const void *one, const void *other, size_t size) {
    return memcmp(one, other, size) == 0;
}

/* One instruction at a time there are no bursts and no idle skips. */
TEST(Vr4300Random, OneRunEqualsSingleStepsOnAHesitantBus) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    uint64_t answers = 0;
    for (uint32_t program = 0; program < PROGRAMS; program++) {
        g_autofree vr4300_rig *whole = any_rig(dice);
        g_autofree vr4300_rig *stepped = g_memdup2(whole, sizeof *whole);
        rig_run_to(whole, CYCLES);
        stepped->hesitates = true;
        while (stepped->cpu.cycle < CYCLES || stepped->cpu.waits)
            rig_step(stepped, 1);
        stepped->hesitates = false;
        stepped->cpu.end_cycle = CYCLES;
        test_context("program %u", program);
        if (!CHECK(same_bytes(whole, stepped, sizeof *whole)) || !CHECK_EQ(whole->cpu.r[0], 0))
            return;
        answers += whole->answers;
    }
    CHECK(answers > PROGRAMS);
}
