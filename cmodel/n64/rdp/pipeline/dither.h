/* Noise, and the dither patterns. */
#ifndef RDP_DITHER_H
#define RDP_DITHER_H

#include "shorts.h"

typedef struct {
    lanes a, b, c;
} noise;

static inline void shift_noise(uint32_t *registers) {
    static const uint32_t taps[3] = {1U << 28 | 1U << 1, 1U << 27 | 1U << 2, 1U << 26 | 0x13};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t shifted = registers[i] << 1 | (uint32_t)__builtin_parity(registers[i] & taps[i]);
        registers[i] = field(shifted, 0, 29 - i);
    }
}

ALWAYS_INLINE noise take_noise(gp_rdp *rdp, uint32_t steps) {
    noise n = {ZERO, ZERO, ZERO};
    uint32_t *registers = rdp->carry.noise;
    for (uint32_t i = 0; i < steps && (rdp->plan.hazards & GP_RDP_USES_NOISE); i++) {
        n.a[i] = (int32_t)registers[0];
        n.b[i] = (int32_t)registers[1];
        n.c[i] = (int32_t)registers[2];
        shift_noise(registers);
    }
    return n;
}

ALWAYS_INLINE shorts noise_bits(const noise *n, uint32_t bit) {
    return narrowed((n->a >> bit & 1) * 4 + (n->b >> bit & 1) * 2 + (n->c >> bit & 1));
}

ALWAYS_INLINE shorts alpha_threshold(const gp_rdp_settings *settings, const noise *n) {
    return settings->modes.noise_threshold ? narrowed(n->a >> 16 & 0xFF)
                                           : ALL(settings->blend_color[GP_RDP_ALPHA]);
}

/* Alpha takes the magic square even when colour takes noise, and Bayer's when colour takes none. */
ALWAYS_INLINE shorts dither_pattern(const gp_rdp *rdp, shorts x) {
    static const byte_table squares[2] = {{0, 6, 1, 7, 4, 2, 5, 3, 3, 5, 2, 4, 7, 1, 6, 0},
                                          {0, 4, 1, 5, 4, 0, 5, 1, 3, 7, 2, 6, 7, 3, 6, 2}};
    const gp_rdp_settings *settings = &rdp->settings;
    int32_t row = rdp->line >> settings->scissor.interlaced & 3;
    return look_up_byte(squares[settings->modes.color_dither & 1], ALL(4 * row) + (x & 3));
}

ALWAYS_INLINE shorts alpha_dither(const gp_rdp_modes *modes, shorts pattern, const noise *n) {
    switch (modes->alpha_dither) {
    case GP_RDP_ALPHA_PATTERN: return pattern;
    case GP_RDP_ALPHA_INVERSE: return 7 - pattern;
    case GP_RDP_DITHER_NOISE: return noise_bits(n, 0);
    default: return NONE;
    }
}

/* Rounds up to 5 bits where the other three exceed the pattern. */
ALWAYS_INLINE void dither_color(const gp_rdp_modes *modes, shorts pattern, const noise *n,
                                color *value) {
    if (modes->color_dither == GP_RDP_DITHER_NONE)
        return;
    EACH_CHANNEL(c, 3) {
        shorts level =
            modes->color_dither == GP_RDP_DITHER_NOISE ? noise_bits(n, 8 + 8 * c) : pattern;
        shorts v = value->at[c];
        value->at[c] = lower(v + (((v & 7) > level) & (8 - (v & 7))), ALL(0xFF));
    }
}

#endif
