/* The fast path's innermost loops, for any host and for AVX2. Tests hold the two equal. */
#ifndef NES_KERNELS_H
#define NES_KERNELS_H

#include "goldpin/sound.h"
#include "ppu_internal.h"

#include <stddef.h>

typedef struct {
    /* Colours x from `from` up to `to`. Each byte of `line` has a palette address in its low five
     * bits, which counts as 0 if its pattern bits are. `line` and `pixels` are a whole line long.
     */
    void (*paint)(const uint8_t palette[32], pixel_tint tint, const uint8_t *line, uint16_t *pixels,
                  uint32_t from, uint32_t to);
    /* Bit n says that sprite n is on this line. */
    uint64_t (*sprites_on)(const uint8_t oam[256], uint8_t line, uint8_t height);
    void (*add_step)(uint32_t changes[GP_SOUND_TAPS], const int16_t rises[GP_SOUND_TAPS],
                     int16_t height);
} nes_kernels;

extern const nes_kernels gp_nes_portable_kernels, gp_nes_avx2_kernels;

static inline const nes_kernels *host_kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return &gp_nes_avx2_kernels;
#endif
    return &gp_nes_portable_kernels;
}

#endif
