/* The blender, and the coverage that goes back to memory. */
#ifndef RDP_BLENDER_H
#define RDP_BLENDER_H

#include "depth.h"

typedef struct {
    color pixel;  /* its alpha is the combiner's in both cycles */
    color memory; /* its alpha is the coverage */
    lanes memory_dz, shade_alpha;
} blender_inputs;

ALWAYS_INLINE color blend_source(const gp_rdp_settings *settings, const blender_inputs *in,
                                 uint32_t code) {
    if (code <= GP_RDP_BLEND_MEMORY)
        return code == GP_RDP_BLEND_PIXEL ? in->pixel : in->memory;
    const uint8_t *constant =
        code == GP_RDP_BLEND_COLOR ? settings->blend_color : settings->fog_color;
    return (color){{EACH(constant[0]), EACH(constant[1]), EACH(constant[2])}};
}

typedef struct {
    lanes a, b; /* 5 bits */
} blend_weights;

ALWAYS_INLINE blend_weights weigh(const gp_rdp *rdp, gp_rdp_blend codes, const blender_inputs *in) {
    lanes a = codes.a == GP_RDP_A_PIXEL   ? in->pixel.at[GP_RDP_ALPHA]
              : codes.a == GP_RDP_A_SHADE ? in->shade_alpha
              : codes.a == GP_RDP_A_FOG   ? EACH(rdp->settings.fog_color[GP_RDP_ALPHA])
                                          : ZERO;
    a >>= 3;
    if (codes.b != GP_RDP_B_MEMORY)
        return (blend_weights){a, codes.b == GP_RDP_B_INVERSE ? 31 - a
                                  : codes.b == GP_RDP_B_ONE   ? EACH(31)
                                                              : ZERO};
    /* Of two surfaces that share a pixel, the steeper counts for less. */
    lanes steeper = rdp->primitive.dz_exponent - in->memory_dz;
    return (blend_weights){a >> clamped(steeper, 0, 4) & ~3,
                           in->memory.at[GP_RDP_ALPHA] * 4 >> clamped(-steeper, 0, 4) | 3};
}

/* Non-restoring division of 11 bits by 4. The remainder has only 3 bits, so it is not always right.
 * Each channel takes one byte of a lane. */
ALWAYS_INLINE void divide_by_weights(color *sums, blend_weights w) {
    lanes high = ZERO, low = ZERO, each_divisor = ((w.a >> 2) + (w.b >> 2) + 1) * 0x010101;
    EACH_CHANNEL(c, 3) {
        high |= (sums->at[c] >> 10 & 7) << 8 * c;
        low |= (sums->at[c] >> 2 & 0xFF) << 8 * c;
    }
    byte_lanes divisor = (byte_lanes)each_divisor, dividend = (byte_lanes)low, quotient = {0};
    byte_lanes remainder = ((byte_lanes)high - divisor) & 7, addend = divisor;
    _Pragma("GCC unroll 8") for (uint32_t bit = 0; bit < 8; bit++) {
        byte_lanes sum = remainder + remainder + addend - (byte_lanes)(dividend > 0x7F);
        byte_lanes fits = (byte_lanes)((sum & 16) == 16);
        dividend += dividend;
        quotient += quotient - fits;
        remainder = sum & 7;
        addend = (fits & (16 - divisor)) | (~fits & divisor);
    }
    EACH_CHANNEL(c, 3) sums->at[c] = (lanes)quotient >> 8 * c & 0xFF;
}

ALWAYS_INLINE color mix(const color *p, const color *m, blend_weights w, bool divides) {
    color sums = *p;
    EACH_CHANNEL(c, 3) sums.at[c] = times(w.a, p->at[c]) + times(w.b + 1, m->at[c]);
    if (divides) {
        divide_by_weights(&sums, w);
    } else {
        EACH_CHANNEL(c, 3) sums.at[c] = sums.at[c] >> 5 & 0xFF;
    }
    return sums;
}

/* The first of two cycles always blends, and never divides. */
ALWAYS_INLINE void blend_first(const gp_rdp *rdp, const blender_inputs *in, color *pixel) {
    gp_rdp_blend codes = rdp->settings.modes.blend[0];
    color p = blend_source(&rdp->settings, in, codes.p),
          m = blend_source(&rdp->settings, in, codes.m);
    color mixed = mix(&p, &m, weigh(rdp, codes, in), false);
    EACH_CHANNEL(c, 3) pixel->at[c] = mixed.at[c];
}

/* Only the lanes that are `wanted` come out right. */
ALWAYS_INLINE color blend_last(const gp_rdp *rdp, const blender_inputs *in,
                               const depth_result *depth, lanes wanted) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    gp_rdp_blend codes = modes->blend[modes->cycle_type == GP_RDP_TWO_CYCLE];
    color result = blend_source(&rdp->settings, in, codes.p);
    lanes blends = depth->blends & wanted;
    if (codes.a == GP_RDP_A_PIXEL && codes.b == GP_RDP_B_INVERSE)
        blends &= in->pixel.at[GP_RDP_ALPHA] != 0xFF;
    if (where(blends)) {
        color m = blend_source(&rdp->settings, in, codes.m);
        result = pick_color(blends, mix(&result, &m, weigh(rdp, codes, in), !modes->force_blend),
                            result);
    }
    if (modes->color_on_coverage)
        result = pick_color(depth->overflows, result, blend_source(&rdp->settings, in, codes.m));
    return result;
}

/* Memory holds one less than the count of samples. */
ALWAYS_INLINE lanes new_coverage(const gp_rdp_modes *modes, lanes samples, lanes in_memory,
                                 lanes blends) {
    switch (modes->coverage_mode) {
    case GP_RDP_COVERAGE_CLAMP:
        return least(pick(blends, samples + in_memory, samples - 1) & 15, EACH(7));
    case GP_RDP_COVERAGE_WRAP: return (samples + in_memory) & 7;
    case GP_RDP_COVERAGE_FULL: return EACH(7);
    default: return in_memory;
    }
}

#endif
