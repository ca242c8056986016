/* Noise, and the dither patterns. */
#ifndef RDP_DITHER_H
#define RDP_DITHER_H

#include "lanes.h"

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

ALWAYS_INLINE lanes noise_bits(const noise *n, uint32_t bit) {
    return (n->a >> bit & 1) * 4 + (n->b >> bit & 1) * 2 + (n->c >> bit & 1);
}

ALWAYS_INLINE lanes alpha_threshold(const gp_rdp_settings *settings, const noise *n) {
    return settings->modes.noise_threshold ? n->a >> 16 & 0xFF
                                           : EACH(settings->blend_color[GP_RDP_ALPHA]);
}

/* Alpha takes the magic square even when colour takes noise, and Bayer's when colour takes none. */
ALWAYS_INLINE lanes dither_pattern(const gp_rdp *rdp, lanes x) {
    static const uint16_t rows[2][4] = {{0x0617, 0x4253, 0x3524, 0x7160},
                                        {0x0415, 0x4051, 0x3726, 0x7362}};
    const gp_rdp_settings *settings = &rdp->settings;
    uint16_t row =
        rows[settings->modes.color_dither & 1][rdp->line >> settings->scissor.interlaced & 3];
    return EACH(row) >> (~x & 3) * 4 & 7;
}

ALWAYS_INLINE lanes alpha_dither(const gp_rdp_modes *modes, lanes pattern, const noise *n) {
    switch (modes->alpha_dither) {
    case GP_RDP_ALPHA_PATTERN: return pattern;
    case GP_RDP_ALPHA_INVERSE: return 7 - pattern;
    case GP_RDP_DITHER_NOISE: return noise_bits(n, 0);
    default: return ZERO;
    }
}

/* Rounds up to 5 bits where the other three exceed the pattern. */
ALWAYS_INLINE void dither_color(const gp_rdp_modes *modes, lanes pattern, const noise *n,
                                color *value) {
    if (modes->color_dither == GP_RDP_DITHER_NONE)
        return;
    EACH_CHANNEL(c, 3) {
        lanes level =
            modes->color_dither == GP_RDP_DITHER_NOISE ? noise_bits(n, 8 + 8 * c) : pattern;
        lanes v = value->at[c];
        value->at[c] = pick((v & 7) > level, least((v | 7) + 1, EACH(0xFF)), v);
    }
}

#endif
