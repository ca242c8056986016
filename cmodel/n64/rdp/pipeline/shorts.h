/* The same eight steps in 16 bits each, which is enough for all but attributes and depth. */
#ifndef RDP_SHORTS_H
#define RDP_SHORTS_H

#include "lanes.h"

#ifdef __AVX2__
#define SSE(name, a, b) ((shorts)_mm_##name((__m128i)(a), (__m128i)(b)))
#define HALVES(name, v)                                                                            \
    SSE(name, _mm256_castsi256_si128((__m256i)(v)), _mm256_extracti128_si256((__m256i)(v), 1))
#endif

typedef int16_t shorts __attribute__((vector_size(16)));
typedef uint16_t halfwords __attribute__((vector_size(16))); /* these may wrap */
typedef uint8_t byte_table __attribute__((vector_size(16)));

typedef struct {
    shorts at[GP_RDP_CHANNELS];
} color;

#define NONE ((shorts){0})
#define SHORT_NUMBERS ((shorts){0, 1, 2, 3, 4, 5, 6, 7})
#define ALL(value) (NONE + (int16_t)(value))

ALWAYS_INLINE lanes widened(shorts value) {
#ifdef __AVX2__
    return (lanes)_mm256_cvtepi16_epi32((__m128i)value);
#else
    return __builtin_convertvector(value, lanes);
#endif
}

/* What does not fit becomes the nearest that does. */
ALWAYS_INLINE shorts narrowed(lanes value) {
#ifdef __AVX2__
    return HALVES(packs_epi32, value);
#else
    return __builtin_convertvector(clamped(value, INT16_MIN, INT16_MAX), shorts);
#endif
}

ALWAYS_INLINE shorts high_halves(lanes value) {
#ifdef __AVX2__
    lanes gathered = AVX(shuffle_epi8, value, LANE_NUMBERS % 2 * 0x08080808 + 0x07060302);
    return HALVES(unpacklo_epi64, gathered);
#else
    return __builtin_convertvector(value >> 16, shorts);
#endif
}

ALWAYS_INLINE shorts choose(shorts condition, shorts set, shorts clear) {
    return clear ^ (condition & (set ^ clear));
}

ALWAYS_INLINE shorts lower(shorts a, shorts b) {
#ifdef __AVX2__
    return SSE(min_epi16, a, b);
#else
    return choose(a < b, a, b);
#endif
}

ALWAYS_INLINE shorts higher(shorts a, shorts b) {
#ifdef __AVX2__
    return SSE(max_epi16, a, b);
#else
    return choose(a > b, a, b);
#endif
}

ALWAYS_INLINE shorts limited(shorts value, int16_t high) {
    return lower(higher(value, NONE), ALL(high));
}

ALWAYS_INLINE shorts shifted_up(shorts value, uint32_t bits) {
    return (shorts)((halfwords)value << bits);
}

/* With zeros from the top. */
ALWAYS_INLINE shorts shifted_down(shorts value, uint32_t bits) {
    return (shorts)((halfwords)value >> bits);
}

/* The top half of an unsigned product. */
ALWAYS_INLINE shorts high_product(shorts a, shorts b) {
#ifdef __AVX2__
    return SSE(mulhi_epu16, a, b);
#else
    return high_halves((lanes)((wrapping)(widened(a) & 0xFFFF) * (wrapping)(widened(b) & 0xFFFF)));
#endif
}

/* `fraction` is signed, in 32,768ths. */
ALWAYS_INLINE shorts rounded_product(shorts value, shorts fraction) {
#ifdef __AVX2__
    return SSE(mulhrs_epi16, value, fraction);
#else
    return __builtin_convertvector((widened(value) * widened(fraction) + 0x4000) >> 15, shorts);
#endif
}

/* A bit for each lane in which the condition holds. */
ALWAYS_INLINE uint32_t which(shorts condition) {
#ifdef __AVX2__
    return (uint32_t)_mm_movemask_epi8((__m128i)SSE(packs_epi16, condition, NONE));
#else
    return where(widened(condition));
#endif
}

ALWAYS_INLINE shorts look_up(const uint16_t *table, shorts index) {
    shorts values = NONE;
    _Pragma("GCC unroll 8") EACH_LANE(i) values[i] = (int16_t)table[(uint16_t)index[i]];
    return values;
}

ALWAYS_INLINE shorts look_up_byte(byte_table table, shorts index) {
#ifdef __AVX2__
    return SSE(shuffle_epi8, table, index | INT16_MIN);
#else
    EACH_LANE(i) index[i] = table[index[i]];
    return index;
#endif
}

/* The chip's sums have a ninth bit to spare. It splits them so that the top quarter is negative. */
ALWAYS_INLINE shorts overflowed(shorts value) {
    return ((value + 0x80) & 0x1FF) - 0x80;
}

ALWAYS_INLINE shorts reversed(shorts value) {
    return __builtin_shufflevector(value, value, 7, 6, 5, 4, 3, 2, 1, 0);
}

/* Each step's predecessor's value. */
ALWAYS_INLINE shorts delayed(shorts value, int32_t before_first) {
    return __builtin_shufflevector(value, ALL(before_first), 8, 0, 1, 2, 3, 4, 5, 6);
}

ALWAYS_INLINE color choose_color(shorts condition, color set, color clear) {
    EACH_CHANNEL(c, GP_RDP_CHANNELS) set.at[c] = choose(condition, set.at[c], clear.at[c]);
    return set;
}

#endif
