/* COP1's instructions. The VR4300 leaves denormals, quiet NaNs and large conversions to software,
 * by the unimplemented-operation exception. */
#include "ieee.h"
#include "internal.h"
#include "timing.h"

enum { SINGLE = 16, DOUBLE, WORD = 20, LONG };

/* clang-format off */
enum {
    F_ADD, F_SUB, F_MUL, F_DIV, F_SQRT, F_ABS, F_MOV, F_NEG,
    ROUND_L = 0x08, ROUND_W = 0x0C, FLOOR_W = 0x0F, /* the low two bits are a rounding mode */
    CVT_S = 0x20, CVT_D, CVT_W = 0x24, CVT_L,
    F_COMPARE = 0x30,
};
/* clang-format on */

/* Bits of a comparison's function. */
enum { IF_UNORDERED = 1, IF_EQUAL = 2, IF_LESS = 4, SIGNALS_ANY_NAN = 8 };

enum { FLAGS_AT = 2, ENABLES_AT = 7, CAUSES_AT = 12, FCSR_FLUSHES = 1 << 24 };
enum { FCSR_NUMBER = 31, FCSR_WRITABLE = 0x0183FFFF, FPU_REVISION = 0x0A00 };

/* Longer integers than these are not converted. */
enum { MOST_BITS_TO_LONG = 53, MOST_BITS_FROM_LONG = 55 };

static rounding rounding_of(const gp_vr4300 *cpu) {
    return (rounding)(cpu->fcsr & 3);
}

static uint32_t enabled_causes(const gp_vr4300 *cpu) {
    return (cpu->fcsr >> ENABLES_AT & 31) | UNIMPLEMENTED;
}

ALWAYS_INLINE bool report(gp_vr4300 *cpu, uint32_t causes) {
    bool flushes = cpu->fcsr & FCSR_FLUSHES && !(enabled_causes(cpu) & (UNDERFLOWS | INEXACT));
    if (causes & UNIMPLEMENTED || (causes & UNDERFLOWS && !flushes))
        causes = UNIMPLEMENTED;
    cpu->fcsr = (cpu->fcsr & ~(63u << CAUSES_AT)) | causes << CAUSES_AT;
    if (causes & enabled_causes(cpu))
        return gp_vr4300_raise(cpu, FLOATING_POINT);
    cpu->fcsr |= causes << FLAGS_AT;
    return true;
}

/* Whatever FR is, a result fills the register that is named. */
ALWAYS_INLINE bool deliver(gp_vr4300 *cpu, uint32_t word, uint64_t bits, uint32_t causes) {
    if (!report(cpu, causes))
        return false;
    cpu->f[sa_of(word)] = bits;
    return true;
}

ALWAYS_INLINE bool deliver_number(gp_vr4300 *cpu, uint32_t word, number x, bool is_double) {
    uint32_t causes = 0;
    uint64_t bits = ieee_pack(x, is_double, rounding_of(cpu), &causes);
    return deliver(cpu, word, bits, causes);
}

ALWAYS_INLINE uint32_t operand_causes(number x) {
    return x.kind < DENORMAL ? 0 : x.kind == SIGNALLING_NAN ? INVALID : UNIMPLEMENTED;
}

static void spend(gp_vr4300 *cpu, bool trivial, uint32_t latency) {
    cpu->cycle += (trivial ? FLOAT_TRIVIAL_LATENCY : latency) - 1;
}

ALWAYS_INLINE number calculate(gp_vr4300 *cpu, uint32_t function, number a, number b,
                               bool is_double) {
    uint32_t causes = operand_causes(a) | (function <= F_DIV ? operand_causes(b) : 0);
    if (causes)
        return (number){.kind = QUIET_NAN, .causes = causes};
    bool trivial = a.kind != NORMAL || (function <= F_DIV && b.kind != NORMAL);
    switch (function) {
    case F_ADD:
    case F_SUB:
        cpu->cycle += FLOAT_ADD_LATENCY - 1;
        b.negative ^= function == F_SUB;
        return ieee_add(a, b, rounding_of(cpu));
    case F_MUL:
        spend(cpu, trivial, is_double ? DOUBLE_MULTIPLY_LATENCY : MULTIPLY_LATENCY);
        return ieee_multiply(a, b);
    case F_DIV:
    case F_SQRT:
        spend(cpu, trivial, is_double ? DOUBLE_FLOAT_DIVIDE_LATENCY : FLOAT_DIVIDE_LATENCY);
        return function == F_DIV ? ieee_divide(a, b) : ieee_square_root(a);
    case F_ABS:
    case F_NEG: a.negative = function == F_NEG && !a.negative; return a;
    case CVT_S: cpu->cycle += FLOAT_NARROW_LATENCY - 1; return a;
    default: return a;
    }
}

static bool to_integer(gp_vr4300 *cpu, uint32_t word, number x, rounding mode, bool is_long) {
    cpu->cycle += FLOAT_CONVERT_LATENCY - 1;
    if (x.kind > NORMAL || x.exponent >= MOST_BITS_TO_LONG)
        return report(cpu, UNIMPLEMENTED);
    uint32_t causes = 0;
    int64_t value = ieee_to_integer(x, mode, &causes);
    if (!is_long && value != (int32_t)value)
        return report(cpu, UNIMPLEMENTED);
    return deliver(cpu, word, is_long ? (uint64_t)value : (uint32_t)value, causes);
}

static bool from_integer(gp_vr4300 *cpu, uint32_t word, int64_t value) {
    uint32_t function = function_of(word);
    int64_t limit = INT64_C(1) << MOST_BITS_FROM_LONG;
    spend(cpu, value == 0, FLOAT_CONVERT_LATENCY);
    if ((function != CVT_S && function != CVT_D) || value >= limit || value < -limit)
        return report(cpu, UNIMPLEMENTED);
    return deliver_number(cpu, word, ieee_from_integer(value), function == CVT_D);
}

/* Numbers, denormals too, are in the order of these integers. */
static int64_t rank(uint64_t bits, number x, bool is_double) {
    int64_t magnitude = (int64_t)(bits & (is_double ? INT64_MAX : INT32_MAX));
    return x.negative ? -magnitude : magnitude;
}

static bool compare(gp_vr4300 *cpu, uint32_t word, uint64_t s, uint64_t t, bool is_double) {
    number a = ieee_unpack(s, is_double), b = ieee_unpack(t, is_double);
    int64_t left = rank(s, a, is_double), right = rank(t, b, is_double);
    bool unordered = a.kind >= QUIET_NAN || b.kind >= QUIET_NAN;
    bool signals = word & SIGNALS_ANY_NAN || a.kind == SIGNALLING_NAN || b.kind == SIGNALLING_NAN;
    if (!report(cpu, unordered && signals ? INVALID : 0))
        return false;
    uint32_t relation = unordered       ? IF_UNORDERED
                        : left == right ? IF_EQUAL
                        : left < right  ? IF_LESS
                                        : 0;
    cpu->fcsr = (cpu->fcsr & ~FCSR_CONDITION) | (word & relation ? FCSR_CONDITION : 0);
    return true;
}

ALWAYS_INLINE bool operate(gp_vr4300 *cpu, uint32_t word, uint64_t s, bool is_double) {
    uint32_t function = function_of(word);
    uint64_t t = cpu->f[rt_of(word)];
    if (function == F_MOV) {
        cpu->f[sa_of(word)] = s;
        return true;
    }
    if (function >= F_COMPARE)
        return compare(cpu, word, s, t, is_double);

    number a = ieee_unpack(s, is_double);
    bool converts = function == (is_double ? CVT_S : CVT_D);
    if (function <= F_NEG || converts) {
        number x = calculate(cpu, function, a, ieee_unpack(t, is_double), is_double);
        return deliver_number(cpu, word, x, is_double != converts);
    }
    if (function <= FLOOR_W)
        return to_integer(cpu, word, a, (rounding)(function & 3), function < ROUND_W);
    if (function == CVT_W || function == CVT_L)
        return to_integer(cpu, word, a, rounding_of(cpu), function == CVT_L);
    return report(cpu, UNIMPLEMENTED);
}

static bool write_fcsr(gp_vr4300 *cpu, uint64_t value) {
    cpu->fcsr = value & FCSR_WRITABLE;
    return !(cpu->fcsr >> CAUSES_AT & enabled_causes(cpu)) || gp_vr4300_raise(cpu, FLOATING_POINT);
}

bool gp_vr4300_cop1(gp_vr4300 *cpu, uint32_t word) {
    if (!(cpu->cop0[STATUS] & STATUS_CU1))
        return gp_vr4300_raise_for(cpu, COPROCESSOR_UNUSABLE, 1);
    uint32_t rt = rt_of(word), fs = rd_of(word);
    uint64_t s = read_fpr(cpu, fs, 8);
    switch (rs_of(word)) {
    case MFC: return set_register(cpu, rt, extend_word(read_fpr(cpu, fs, 4)));
    case DMFC: return set_register(cpu, rt, s);
    case CFC: return set_register(cpu, rt, fs == FCSR_NUMBER ? cpu->fcsr : fs ? 0 : FPU_REVISION);
    case MTC: return write_fpr(cpu, fs, 4, cpu->r[rt]);
    case DMTC: return write_fpr(cpu, fs, 8, cpu->r[rt]);
    case CTC: return fs != FCSR_NUMBER || write_fcsr(cpu, cpu->r[rt]);
    case SINGLE: return operate(cpu, word, s, false);
    case DOUBLE: return operate(cpu, word, s, true);
    case WORD: return from_integer(cpu, word, (int32_t)s);
    case LONG: return from_integer(cpu, word, (int64_t)s);
    default: return report(cpu, UNIMPLEMENTED);
    }
}
