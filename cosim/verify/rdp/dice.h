/* Seeded choices. Make at most one in an expression: C leaves their order open. */
#ifndef VERIFY_RDP_DICE_H
#define VERIFY_RDP_DICE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Both ends included. */
static inline int32_t between(GRand *dice, int32_t lowest, int32_t highest) {
    return g_rand_int_range(dice, lowest, highest + 1);
}

static inline int32_t below(GRand *dice, int32_t end) {
    return between(dice, 0, end - 1);
}

static inline bool one_in(GRand *dice, int32_t times) {
    return below(dice, times) == 0;
}

static inline uint64_t any_word(GRand *dice) {
    uint64_t high = g_rand_int(dice);
    return high << 32 | g_rand_int(dice);
}

/* A number of that many bits, often at an end or the middle of its range. */
static inline int32_t edgy(GRand *dice, uint32_t bits) {
    int32_t half = 1 << (bits - 1);
    const int32_t edges[] = {0, 1, half - 1, half, 2 * half - 1, 2 * half - 1};
    return one_in(dice, 4) ? edges[below(dice, G_N_ELEMENTS(edges))] : below(dice, 2 * half);
}

/* Of either sign, and smaller than 2 to that power, which is at most 31. */
static inline int64_t within_bits(GRand *dice, int32_t bits) {
    return (int32_t)g_rand_int(dice) >> (31 - bits);
}

/* Likewise, with each power in a range as likely as another. */
static inline int64_t any_scale(GRand *dice, int32_t fewest_bits, int32_t most_bits) {
    return within_bits(dice, between(dice, fewest_bits, most_bits));
}

#endif
