/* The N64's FPU against the host's, and where it departs from IEEE 754. */
#include "shim/test.h"
#include "support/vr4300_rig.h"

#include <fenv.h>
#include <math.h>

enum { SINGLE = 16, DOUBLE };
enum { F_ADD, F_SUB, F_MUL, F_DIV, F_SQRT, CVT_W = 0x24, C_EQ = 0x32, C_LT = 0x3C };
enum { I = 1, U = 2, O = 4, Z = 8, V = 16, E = 32 };
enum { FLAGS = 2, ENABLES = 7, CAUSES = 12, FLUSH = 1 << 24, UNTOUCHED = 77 };

typedef union {
    uint64_t bits;
    double as_double;
    uint32_t word;
    float as_float;
} pun;

static int32_t try_operation(vr4300_rig *rig, uint32_t format, uint32_t function, uint64_t s,
                             uint64_t t) {
    rig->cpu.f[0] = UNTOUCHED;
    rig->cpu.f[2] = s;
    rig->cpu.f[4] = t;
    return cpu_rig_try(rig, with_coprocessor(COP1, format, 4, 2) | function);
}

#define CALCULATE(function, a, b, root)                                                            \
    ((function) == F_ADD   ? (a) + (b)                                                             \
     : (function) == F_SUB ? (a) - (b)                                                             \
     : (function) == F_MUL ? (a) * (b)                                                             \
     : (function) == F_DIV ? (a) / (b)                                                             \
                           : root(a))

/* Volatile keeps the arithmetic between the calls that set its mode and read its flags. */
static uint64_t on_host(uint32_t format, uint32_t function, uint32_t mode, pun s, pun t,
                        uint32_t *causes) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    volatile pun a = s, b = t, result = {0};
    fesetround(modes[mode]);
    feclearexcept(FE_ALL_EXCEPT);
    if (format == DOUBLE)
        result.as_double = CALCULATE(function, a.as_double, b.as_double, sqrt);
    else
        result.as_float = CALCULATE(function, a.as_float, b.as_float, sqrtf);
    *causes = (fetestexcept(FE_INEXACT) ? I : 0) | (fetestexcept(FE_OVERFLOW) ? O : 0) |
              (fetestexcept(FE_DIVBYZERO) ? Z : 0) | (fetestexcept(FE_INVALID) ? V : 0);
    fesetround(FE_TONEAREST);
    if (*causes & V)
        return format == DOUBLE ? 0x7FF7FFFFFFFFFFFF : 0x7FBFFFFF;
    return result.bits;
}

/* Short fractions make ties and exact results common. None is so small or large as to underflow. */
static pun any_number(GRand *dice, uint32_t format) {
    int32_t bits = g_rand_int_range(dice, 1, format == DOUBLE ? 54 : 25);
    double value = ldexp(floor(ldexp(g_rand_double_range(dice, -1, 1), bits)),
                         g_rand_int_range(dice, -30, 30) - bits);
    if (g_rand_int_range(dice, 0, 30) == 0)
        value = copysign(g_rand_boolean(dice) ? INFINITY : 0, value);
    pun number = {0};
    if (format == DOUBLE)
        number.as_double = value;
    else
        number.as_float = (float)value;
    return number;
}

TEST(Vr4300Float, RoundsAsTheHostDoes) {
    g_autofree vr4300_rig *rig = cpu_rig_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < 200000; i++) {
        uint32_t format = SINGLE + i % 2, mode = i / 2 % 4, function = i / 8 % 5, causes;
        pun s = any_number(dice, format), t = any_number(dice, format);
        uint64_t want = on_host(format, function, mode, s, t, &causes);
        rig->cpu.fcsr = mode;
        try_operation(rig, format, function, s.bits, t.bits);
        if (!CHECK_EQ(rig->cpu.f[0], want) ||
            !CHECK_EQ(rig->cpu.fcsr, causes << CAUSES | causes << FLAGS | mode))
            return;
    }
}

TEST(Vr4300Float, TrapsAndFlushesAsAVr4300) {
    enum { ONE = 0x3F800000, HALF = 0x3F000000, LEAST = 0x00800000, MOST = 0x7F7FFFFF };
    static const struct {
        uint32_t function, fcsr, s, t, result, causes;
        bool traps;
    } cases[] = {
        {F_ADD, 0, 1, ONE, UNTOUCHED, E, true},
        {F_ADD, 0, 0x7F800001, ONE, UNTOUCHED, E, true},
        {F_ADD, 0, 0x7FC00000, ONE, 0x7FBFFFFF, V, false},
        {F_MUL, 0, LEAST, HALF, UNTOUCHED, E, true},
        {F_MUL, FLUSH, LEAST, HALF, 0, U | I, false},
        {F_MUL, FLUSH | 2, LEAST, HALF, LEAST, U | I, false},
        {F_MUL, FLUSH | I << ENABLES, LEAST, HALF, UNTOUCHED, E, true},
        {F_MUL, 0, MOST, MOST, 0x7F800000, O | I, false},
        {F_MUL, 1, MOST, MOST, MOST, O | I, false},
        {F_DIV, Z << ENABLES, ONE, 0, UNTOUCHED, Z, true},
        {CVT_W, 0, 0x40200000, 0, 2, I, false},
        {CVT_W, 0, 0x4F000000, 0, UNTOUCHED, E, true},
        {C_EQ, 0, 0x7F800001, ONE, UNTOUCHED, 0, false},
        {C_LT, 0, 0x7F800001, ONE, UNTOUCHED, V, false},
    };
    g_autofree vr4300_rig *rig = cpu_rig_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_context("case %zu", i);
        rig->cpu.fcsr = cases[i].fcsr;
        CHECK_EQ(try_operation(rig, SINGLE, cases[i].function, cases[i].s, cases[i].t),
                 cases[i].traps ? FLOATING_POINT : -1);
        CHECK_EQ(rig->cpu.f[0], cases[i].result);
        CHECK_EQ(rig->cpu.fcsr, cases[i].fcsr | cases[i].causes << CAUSES |
                                    (cases[i].traps ? 0 : cases[i].causes << FLAGS));
    }
}

TEST(Vr4300Float, WithFrClearAnOddRegisterIsAnUpperHalf) {
    g_autofree vr4300_rig *rig = cpu_rig_new();
    rig->cpu.r[1] = 5;
    cpu_rig_try(rig, with_coprocessor(COP1, MTC, 1, 3));
    rig->cpu.cop0[STATUS] &= ~(uint64_t)STATUS_FR;
    cpu_rig_try(rig, with_coprocessor(COP1, MTC, 1, 3));
    CHECK_EQ(rig->cpu.f[3], 5);
    CHECK_EQ(rig->cpu.f[2], UINT64_C(5) << 32);
}
