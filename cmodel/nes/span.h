/* What a span's two layers share: pixels eight to a word, and groups of fetches. */
#ifndef SPAN_H
#define SPAN_H

#include "fast.h"
#include "ppu_internal.h"

#include <string.h>

enum { TILE_WIDTH = 8, WHOLE_GROUP = 0xFF, FIRST_PREFETCH_DOT = LAST_SPRITE_DOT + 1 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

#define BITS_1(n)                                                                                  \
    {                                                                                              \
        (n) >> 7 & 1, (n) >> 6 & 1, (n) >> 5 & 1, (n) >> 4 & 1, (n) >> 3 & 1, (n) >> 2 & 1,        \
            (n) >> 1 & 1, (n)&1                                                                    \
    }
#define BITS_4(n) BITS_1(n), BITS_1((n) + 1), BITS_1((n) + 2), BITS_1((n) + 3)
#define BITS_16(n) BITS_4(n), BITS_4((n) + 4), BITS_4((n) + 8), BITS_4((n) + 12)
#define BITS_64(n) BITS_16(n), BITS_16((n) + 16), BITS_16((n) + 32), BITS_16((n) + 48)

ALWAYS_INLINE uint64_t load_pixels(const uint8_t *from) {
    uint64_t pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

ALWAYS_INLINE void store_pixels(uint8_t *to, uint64_t pixels) {
    memcpy(to, &pixels, sizeof pixels);
}

/* One byte for each bit, with bit 7 first in memory. */
ALWAYS_INLINE uint64_t spread(uint8_t bits) {
    static const uint8_t table[256][TILE_WIDTH] = {BITS_64(0), BITS_64(64), BITS_64(128),
                                                   BITS_64(192)};
    return load_pixels(table[bits]);
}

ALWAYS_INLINE uint64_t two_planes(uint32_t low, uint32_t high) {
    return spread((uint8_t)low) + 2 * spread((uint8_t)high);
}

ALWAYS_INLINE uint64_t tile_pixels(uint32_t low, uint32_t high, uint64_t palette) {
    return two_planes(low, high) + palette * (4 * EACH_BYTE);
}

/* Fetches come in groups of eight dots. Bit n is set if the span has dot n of the one at `from`. */
ALWAYS_INLINE uint32_t phases_of(uint32_t from, uint32_t dots) {
    return ((1U << dots) - 1) << (from - 1) % TILE_WIDTH;
}

ALWAYS_INLINE uint32_t dots_in_group(uint32_t from, uint32_t to) {
    return lesser(to - from, TILE_WIDTH - (from - 1) % TILE_WIDTH);
}

/* One fetch, of which bit 0 of `phases` is the address dot and bit 1 the data dot. */
ALWAYS_INLINE void fetch(gp_ppu *ppu, const uint8_t *const vram[16], uint32_t phases, uint16_t addr,
                         uint8_t *data) {
    if (phases & 1)
        ppu->address_latch = (uint8_t)addr;
    if (phases & 2)
        *data = read_vram(vram, phases & 1 ? addr : with_bits(addr, 0xFF, ppu->address_latch));
}

#endif
