/* A segment's eight steps, side by side, in 32 bits each. A condition is a lane of all ones or all
 * zeros. */
#ifndef RDP_LANES_H
#define RDP_LANES_H

#include "../internal.h"

#ifdef __AVX2__
#include <immintrin.h>
#define AVX(name, a, b) ((lanes)_mm256_##name((__m256i)(a), (__m256i)(b)))
#endif

typedef int32_t lanes __attribute__((vector_size(32)));
typedef uint32_t wrapping __attribute__((vector_size(32)));
typedef float float_lanes __attribute__((vector_size(32)));

#define ZERO ((lanes){0})
#define LANE_NUMBERS ((lanes){0, 1, 2, 3, 4, 5, 6, 7})
#define EACH(value) (ZERO + (int32_t)(value))
#define EACH_LANE(i) for (uint32_t i = 0; (i) < STEPS; (i)++)
#define EACH_CHANNEL(c, count) _Pragma("GCC unroll 4") for (uint32_t c = 0; (c) < (count); (c)++)

ALWAYS_INLINE lanes pick(lanes condition, lanes set, lanes clear) {
#ifdef __AVX2__
    return (lanes)_mm256_blendv_ps((__m256)clear, (__m256)set, (__m256)condition);
#else
    return clear ^ (condition & (set ^ clear));
#endif
}

ALWAYS_INLINE lanes least(lanes a, lanes b) {
#ifdef __AVX2__
    return AVX(min_epi32, a, b);
#else
    return pick(a < b, a, b);
#endif
}

ALWAYS_INLINE lanes most(lanes a, lanes b) {
#ifdef __AVX2__
    return AVX(max_epi32, a, b);
#else
    return pick(a > b, a, b);
#endif
}

/* Both must fit 16 bits, and `small` must not be negative. */
ALWAYS_INLINE lanes times(lanes small, lanes other) {
#ifdef __AVX2__
    return AVX(madd_epi16, small, other);
#else
    return small * other;
#endif
}

/* A bit for each lane in which the condition holds. */
ALWAYS_INLINE uint32_t where(lanes condition) {
#ifdef __AVX2__
    return (uint32_t)_mm256_movemask_ps((__m256)condition);
#else
    uint32_t bits = 0;
    EACH_LANE(i) bits |= (uint32_t)(condition[i] & 1) << i;
    return bits;
#endif
}

ALWAYS_INLINE lanes chosen(lanes table, lanes index) {
#ifdef __AVX2__
    return AVX(permutevar8x32_epi32, table, index);
#else
    EACH_LANE(i) index[i] = table[index[i]];
    return index;
#endif
}

ALWAYS_INLINE lanes clamped(lanes value, int32_t low, int32_t high) {
    return least(most(value, EACH(low)), EACH(high));
}

ALWAYS_INLINE lanes signed_bits(lanes value, uint32_t bits) {
    return (lanes)((wrapping)value << (32 - bits)) >> (32 - bits);
}

/* A float's bits are a number's top bit, plus 127, and then the 23 bits below that. */
enum { FLOAT_FRACTION = 23, FLOAT_BIAS = 127 };

ALWAYS_INLINE lanes float_bits(lanes value) {
    return (lanes) __builtin_convertvector(value, float_lanes);
}

ALWAYS_INLINE lanes from_float_bits(lanes bits) {
    return __builtin_convertvector((float_lanes)bits, lanes);
}

/* Of a number from 1 to 2^24. */
ALWAYS_INLINE lanes top_bit(lanes value) {
    return (float_bits(value) >> FLOAT_FRACTION) - FLOAT_BIAS;
}

ALWAYS_INLINE wrapping each_attribute(const uint32_t *attributes) {
    wrapping values;
    memcpy(&values, attributes, sizeof values);
    return values;
}

#endif
