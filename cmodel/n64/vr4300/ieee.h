/* IEEE 754 arithmetic in integers, so that no host's floating point is involved. Operands are
 * never NaNs or denormals, which the FPU deals with first. */
#ifndef VR4300_IEEE_H
#define VR4300_IEEE_H

#include "../../inline.h"
#include "wide.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { TO_NEAREST, TO_ZERO, UPWARD, DOWNWARD } rounding;

/* In the order of FCSR's fields. */
enum {
    INEXACT = 1,
    UNDERFLOWS = 2,
    OVERFLOWS = 4,
    DIVIDES_BY_ZERO = 8,
    INVALID = 16,
    UNIMPLEMENTED = 32
};

typedef enum { ZERO, NORMAL, INFINITE, DENORMAL, QUIET_NAN, SIGNALLING_NAN } number_class;

/* A normal number is significand * 2^(exponent - 62), with bit 62 set. Bit 0 is sticky. */
typedef struct {
    uint64_t significand;
    int32_t exponent;
    number_class kind;
    bool negative;
    uint32_t causes; /* of the operation that made it */
} number;

enum { POINT = 62 };

static const number invalid = {.kind = QUIET_NAN, .causes = INVALID};

ALWAYS_INLINE uint32_t fraction_bits(bool is_double) {
    return is_double ? 52 : 23;
}
ALWAYS_INLINE int32_t bias_of(bool is_double) {
    return is_double ? 1023 : 127;
}

ALWAYS_INLINE uint64_t shift_sticky(uint64_t value, uint32_t count) {
    if (count > 63)
        return value != 0;
    return value >> count | ((value & ~(UINT64_MAX << count)) != 0);
}

ALWAYS_INLINE number normalise(bool negative, int32_t exponent, uint64_t significand) {
    if (!significand)
        return (number){.kind = ZERO, .negative = negative};
    int32_t shift = __builtin_clzll(significand) - 1;
    return (number){.significand = shift < 0 ? shift_sticky(significand, 1) : significand << shift,
                    .exponent = exponent - shift,
                    .kind = NORMAL,
                    .negative = negative};
}

ALWAYS_INLINE number ieee_unpack(uint64_t bits, bool is_double) {
    uint32_t width = fraction_bits(is_double);
    int32_t bias = bias_of(is_double), field = (int32_t)(bits >> width & (uint32_t)(2 * bias + 1));
    uint64_t fraction = bits & ~(UINT64_MAX << width);
    number x = {.significand = (fraction | UINT64_C(1) << width) << (POINT - width),
                .exponent = field - bias,
                .kind = NORMAL,
                .negative = bits >> (is_double ? 63 : 31) & 1};
    if (field == 0)
        x.kind = fraction ? DENORMAL : ZERO;
    /* MIPS gives the fraction's top bit the opposite of today's meaning. */
    if (field == 2 * bias + 1)
        x.kind = !fraction ? INFINITE : fraction >> (width - 1) ? SIGNALLING_NAN : QUIET_NAN;
    return x;
}

ALWAYS_INLINE bool rounds_outward(rounding mode, bool negative) {
    return mode == (negative ? DOWNWARD : UPWARD);
}

ALWAYS_INLINE uint64_t round_off(uint64_t value, uint32_t count, bool negative, rounding mode,
                                 uint32_t *causes) {
    uint64_t kept = value >> count, rest = value - (kept << count);
    if (!rest)
        return kept;
    *causes |= INEXACT;
    uint64_t half = UINT64_C(1) << (count - 1);
    return kept + (mode == TO_NEAREST ? rest + (kept & 1) > half : rounds_outward(mode, negative));
}

/* A tiny result is flushed, to 0 or to the least normal number. */
ALWAYS_INLINE uint64_t ieee_pack(number x, bool is_double, rounding mode, uint32_t *causes) {
    uint32_t width = fraction_bits(is_double);
    int32_t bias = bias_of(is_double);
    uint64_t sign = (uint64_t)x.negative << (is_double ? 63 : 31), least = UINT64_C(1) << width;
    uint64_t infinity = (uint64_t)(2 * bias + 1) << width;
    *causes |= x.causes;
    if (x.kind != NORMAL)
        return x.kind == ZERO       ? sign
               : x.kind == INFINITE ? sign | infinity
                                    : infinity | (least / 2 - 1);

    uint64_t rounded = round_off(x.significand, POINT - width, x.negative, mode, causes);
    int32_t field = x.exponent + bias + (int32_t)(rounded >> (width + 1));
    if (field < 1) {
        *causes |= UNDERFLOWS | INEXACT;
        return sign | (rounds_outward(mode, x.negative) ? least : 0);
    }
    if (field > 2 * bias) {
        *causes |= OVERFLOWS | INEXACT;
        return sign | (infinity - (mode != TO_NEAREST && !rounds_outward(mode, x.negative)));
    }
    return sign | (uint64_t)field << width | (rounded & (least - 1));
}

ALWAYS_INLINE number ieee_add(number a, number b, rounding mode) {
    bool opposed = a.negative != b.negative;
    if (a.kind == INFINITE)
        return b.kind == INFINITE && opposed ? invalid : a;
    if (a.kind == ZERO && b.kind == ZERO && opposed)
        return normalise(mode == DOWNWARD, 0, 0);
    if (a.kind == ZERO || b.kind != NORMAL)
        return b.kind == ZERO ? a : b;

    bool swap = b.exponent != a.exponent ? b.exponent > a.exponent : b.significand > a.significand;
    number large = swap ? b : a, small = swap ? a : b;
    uint64_t aligned = shift_sticky(small.significand, (uint32_t)(large.exponent - small.exponent));
    uint64_t sum = opposed ? large.significand - aligned : large.significand + aligned;
    return normalise(sum ? large.negative : mode == DOWNWARD, large.exponent, sum);
}

ALWAYS_INLINE number ieee_multiply(number a, number b) {
    bool negative = a.negative != b.negative, has_zero = a.kind == ZERO || b.kind == ZERO;
    if (a.kind == INFINITE || b.kind == INFINITE)
        return has_zero ? invalid : (number){.kind = INFINITE, .negative = negative};
    uint128 product = has_zero ? 0 : (uint128)a.significand * b.significand;
    return normalise(negative, a.exponent + b.exponent + 64 - POINT,
                     (uint64_t)(product >> 64) | ((uint64_t)product != 0));
}

ALWAYS_INLINE number ieee_divide(number a, number b) {
    bool negative = a.negative != b.negative;
    if (a.kind == b.kind && a.kind != NORMAL)
        return invalid;
    if (a.kind == INFINITE || b.kind == ZERO)
        return (number){.kind = INFINITE,
                        .negative = negative,
                        .causes = a.kind == NORMAL ? DIVIDES_BY_ZERO : 0};
    if (a.kind == ZERO || b.kind == INFINITE)
        return normalise(negative, 0, 0);
    uint128 dividend = (uint128)a.significand << POINT;
    uint64_t quotient = (uint64_t)(dividend / b.significand);
    return normalise(negative, a.exponent - b.exponent,
                     quotient | ((uint128)quotient * b.significand != dividend));
}

ALWAYS_INLINE number ieee_square_root(number a) {
    if (a.kind != NORMAL || a.negative)
        return a.negative && a.kind != ZERO ? invalid : a;
    int32_t odd = a.exponent & 1;
    uint128 square = (uint128)a.significand << (POINT + odd);
    /* Newton's steps fall from above until they reach the root, rounded down. */
    uint64_t root = UINT64_C(1) << (POINT + 1);
    while ((uint128)root * root > square)
        root = (uint64_t)((root + square / root) / 2);
    return normalise(false, (a.exponent - odd) / 2, root | ((uint128)root * root != square));
}

ALWAYS_INLINE number ieee_from_integer(int64_t value) {
    return normalise(value < 0, POINT, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

/* `x` must be finite and below 2^62. */
ALWAYS_INLINE int64_t ieee_to_integer(number x, rounding mode, uint32_t *causes) {
    if (x.kind == ZERO)
        return 0;
    int32_t below_one = x.exponent < 0 ? -x.exponent : 0;
    uint64_t aligned = shift_sticky(x.significand, (uint32_t)below_one);
    uint32_t fraction = (uint32_t)(POINT - x.exponent - below_one);
    int64_t magnitude = (int64_t)round_off(aligned, fraction, x.negative, mode, causes);
    return x.negative ? -magnitude : magnitude;
}

#endif
