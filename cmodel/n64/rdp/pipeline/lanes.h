/* A segment's eight steps, side by side. A condition is a lane of all ones or all zeros. */
#ifndef RDP_LANES_H
#define RDP_LANES_H

#include "../internal.h"

#ifdef __AVX2__
#include <immintrin.h>
#define AVX(name, a, b) ((lanes)_mm256_##name((__m256i)(a), (__m256i)(b)))
#endif

typedef int32_t lanes __attribute__((vector_size(32)));
typedef uint32_t wrapping __attribute__((vector_size(32)));
typedef uint8_t byte_lanes __attribute__((vector_size(32)));
typedef float float_lanes __attribute__((vector_size(32)));

typedef struct {
    lanes at[GP_RDP_CHANNELS];
} color;

#define ZERO ((lanes){0})
#define LANE_NUMBERS ((lanes){0, 1, 2, 3, 4, 5, 6, 7})
#define EACH(value) (ZERO + (int32_t)(value))
#define EACH_LANE(i) for (uint32_t i = 0; (i) < STEPS; (i)++)
#define EACH_CHANNEL(c, count) _Pragma("GCC unroll 4") for (uint32_t c = 0; (c) < (count); (c)++)

ALWAYS_INLINE lanes pick(lanes condition, lanes set, lanes clear) {
#ifdef __AVX2__
    return (lanes)_mm256_blendv_epi8((__m256i)clear, (__m256i)set, (__m256i)condition);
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

/* `factor` is a signed number in its low 9 bits, and `other` must fit 16. */
ALWAYS_INLINE lanes times_9_bits(lanes factor, lanes other) {
    lanes biased = (factor & 0x1FF) ^ 0x100;
#ifdef __AVX2__
    return AVX(madd_epi16, AVX(sub_epi16, biased, EACH(0x100)), other);
#else
    return (biased - 0x100) * other;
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

/* The table needs one entry to spare. */
ALWAYS_INLINE lanes look_up(const uint16_t *table, lanes index) {
#ifdef __AVX2__
    return (lanes)_mm256_i32gather_epi32((const int32_t *)(const void *)table, (__m256i)index, 2) &
           0xFFFF;
#else
    lanes values = ZERO;
    EACH_LANE(i) values[i] = table[index[i]];
    return values;
#endif
}

/* Eight big-endian numbers of 1, 2 or 4 bytes. */
ALWAYS_INLINE lanes load_lanes(const uint8_t *bytes, uint32_t size) {
#ifdef __AVX2__
    if (size == 1)
        return (lanes)_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes));
    if (size == 2) {
        __m128i halves = _mm_loadu_si128((const __m128i *)(const void *)bytes);
        return (lanes)_mm256_cvtepu16_epi32(
            _mm_shuffle_epi8(halves, _mm_set_epi64x(0x0E0F0C0D0A0B0809, 0x0607040502030001)));
    }
    return AVX(shuffle_epi8, _mm256_loadu_si256((const __m256i *)(const void *)bytes),
               LANE_NUMBERS % 4 * 0x04040404 + 0x00010203);
#else
    wrapping values = {0};
    for (uint32_t i = 0; i < STEPS * size; i++)
        values[i / size] = values[i / size] << 8 | bytes[i];
    return (lanes)values;
#endif
}

/* The values must fit. */
ALWAYS_INLINE void store_lanes(uint8_t *bytes, uint32_t size, lanes values) {
#ifdef __AVX2__
    __m128i halves = _mm_packus_epi32(_mm256_castsi256_si128((__m256i)values),
                                      _mm256_extracti128_si256((__m256i)values, 1));
    if (size == 1)
        _mm_storeu_si64(bytes, _mm_packus_epi16(halves, halves));
    else if (size == 2)
        _mm_storeu_si128(
            (__m128i *)(void *)bytes,
            _mm_shuffle_epi8(halves, _mm_set_epi64x(0x0E0F0C0D0A0B0809, 0x0607040502030001)));
    else
        _mm256_storeu_si256(
            (__m256i *)(void *)bytes,
            (__m256i)AVX(shuffle_epi8, values, LANE_NUMBERS % 4 * 0x04040404 + 0x00010203));
#else
    for (uint32_t i = 0; i < STEPS * size; i++)
        bytes[i] = (uint8_t)(values[i / size] >> 8 * (size - 1 - i % size));
#endif
}

ALWAYS_INLINE lanes clamped(lanes value, int32_t low, int32_t high) {
    return least(most(value, EACH(low)), EACH(high));
}

ALWAYS_INLINE lanes shifted_up(lanes value, uint32_t bits) {
    return (lanes)((wrapping)value << bits);
}

ALWAYS_INLINE lanes signed_bits(lanes value, uint32_t bits) {
    return shifted_up(value, 32 - bits) >> (32 - bits);
}

/* Of a number from 1 to 2^24. */
ALWAYS_INLINE lanes top_bit(lanes value) {
    return ((lanes) __builtin_convertvector(value, float_lanes) >> 23) - 127;
}

/* The chip's sums have one bit to spare. It splits them so that the top quarter is negative. */
ALWAYS_INLINE lanes overflowed(lanes value, uint32_t bits) {
    int32_t quarter = 1 << (bits - 2);
    return ((value + quarter) & (4 * quarter - 1)) - quarter;
}

ALWAYS_INLINE lanes reversed(lanes value) {
    return __builtin_shufflevector(value, value, 7, 6, 5, 4, 3, 2, 1, 0);
}

/* Each step's predecessor's value. */
ALWAYS_INLINE lanes delayed(lanes value, int32_t before_first) {
    return __builtin_shufflevector(value, EACH(before_first), 8, 0, 1, 2, 3, 4, 5, 6);
}

ALWAYS_INLINE color pick_color(lanes condition, color set, color clear) {
    EACH_CHANNEL(c, GP_RDP_CHANNELS) set.at[c] = pick(condition, set.at[c], clear.at[c]);
    return set;
}

ALWAYS_INLINE wrapping each_attribute(const uint32_t *attributes) {
    wrapping values;
    memcpy(&values, attributes, sizeof values);
    return values;
}

#endif
