/* The blender, and the coverage that goes back to memory. */
#ifndef RDP_BLENDER_H
#define RDP_BLENDER_H

#include "depth.h"

typedef struct {
    color pixel;  /* its alpha is the combiner's in both cycles */
    color memory; /* its alpha is the coverage */
    shorts memory_dz, shade_alpha;
} blender_inputs;

ALWAYS_INLINE color blend_source(const gp_rdp_settings *settings, const blender_inputs *in,
                                 uint32_t code) {
    if (code <= GP_RDP_BLEND_MEMORY)
        return code == GP_RDP_BLEND_PIXEL ? in->pixel : in->memory;
    const uint8_t *constant =
        code == GP_RDP_BLEND_COLOR ? settings->blend_color : settings->fog_color;
    return (color){{ALL(constant[0]), ALL(constant[1]), ALL(constant[2])}};
}

typedef struct {
    shorts a, b; /* 5 bits */
} blend_weights;

ALWAYS_INLINE blend_weights weigh(const gp_rdp *rdp, gp_rdp_blend codes, const blender_inputs *in) {
    shorts a = codes.a == GP_RDP_A_PIXEL   ? in->pixel.at[GP_RDP_ALPHA]
               : codes.a == GP_RDP_A_SHADE ? in->shade_alpha
               : codes.a == GP_RDP_A_FOG   ? ALL(rdp->settings.fog_color[GP_RDP_ALPHA])
                                           : NONE;
    a >>= 3;
    if (codes.b != GP_RDP_B_MEMORY)
        return (blend_weights){a, codes.b == GP_RDP_B_INVERSE ? 31 - a
                                  : codes.b == GP_RDP_B_ONE   ? ALL(31)
                                                              : NONE};
    /* Of two surfaces that share a pixel, the steeper counts for less. */
    static const byte_table sixteenths = {16, 8, 4, 2, 1};
    shorts steeper = ALL(rdp->primitive.dz_exponent) - in->memory_dz;
    return (blend_weights){
        a * look_up_byte(sixteenths, limited(steeper, 4)) >> 4 & ~3,
        in->memory.at[GP_RDP_ALPHA] * look_up_byte(sixteenths, limited(-steeper, 4)) >> 2 | 3};
}

/* Non-restoring division of 11 bits by 4. The remainder has only 3 bits, so it is not always right.
 */
static shorts divide_as_the_chip(shorts dividend, shorts divisor) {
    shorts remainder = ((dividend >> 8) - divisor) & 7, addend = divisor, quotient = NONE;
    _Pragma("GCC unroll 8") for (int32_t bit = 7; bit >= 0; bit--) {
        shorts sum = remainder + remainder + addend + (dividend >> bit & 1);
        shorts fits = (sum & 16) == 16;
        quotient += quotient - fits;
        remainder = sum & 7;
        addend = choose(fits, 16 - divisor, divisor);
    }
    return quotient;
}

/* It is right if the weights add up to at most one, and the quotient fits a byte. */
ALWAYS_INLINE void divide_by_weights(color *sums, blend_weights w, shorts wanted) {
    static const byte_table low = {0, 0, 0, 0xAB, 0, 0x9A, 0x56, 0x4A, 0};
    static const byte_table high = {0, 0x80, 0x40, 0x2A, 0x20, 0x19, 0x15, 0x12, 0x10};
    shorts divisor = (w.a >> 2) + (w.b >> 2) + 1, may_be_wrong = divisor > 8;
    EACH_CHANNEL(c, 3) {
        sums->at[c] = sums->at[c] >> 2 & 0x7FF;
        may_be_wrong |= sums->at[c] >> 8 >= divisor;
    }
    if (which(may_be_wrong & wanted)) {
        EACH_CHANNEL(c, 3) sums->at[c] = divide_as_the_chip(sums->at[c], divisor);
        return;
    }
    /* 2^15 over the divisor, rounded up */
    shorts reciprocal = shifted_up(look_up_byte(high, divisor), 8) | look_up_byte(low, divisor);
    EACH_CHANNEL(c, 3) sums->at[c] = high_product(sums->at[c] * 2, reciprocal);
}

/* `divided` is NULL for no division, or else the lanes that must come out right. */
ALWAYS_INLINE color mix(const color *p, const color *m, blend_weights w, const shorts *divided) {
    color sums = *p;
    EACH_CHANNEL(c, 3) sums.at[c] = w.a * p->at[c] + (w.b + 1) * m->at[c];
    if (divided) {
        divide_by_weights(&sums, w, *divided);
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
    color mixed = mix(&p, &m, weigh(rdp, codes, in), NULL);
    EACH_CHANNEL(c, 3) pixel->at[c] = mixed.at[c];
}

/* Only the lanes that are `wanted` come out right. */
ALWAYS_INLINE color blend_last(const gp_rdp *rdp, const blender_inputs *in,
                               const depth_result *depth, shorts wanted) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    gp_rdp_blend codes = modes->blend[modes->cycle_type == GP_RDP_TWO_CYCLE];
    color result = blend_source(&rdp->settings, in, codes.p);
    shorts blends = depth->blends & wanted;
    if (codes.a == GP_RDP_A_PIXEL && codes.b == GP_RDP_B_INVERSE)
        blends &= in->pixel.at[GP_RDP_ALPHA] != 0xFF;
    if (which(blends)) {
        color m = blend_source(&rdp->settings, in, codes.m);
        result = choose_color(
            blends, mix(&result, &m, weigh(rdp, codes, in), modes->force_blend ? NULL : &blends),
            result);
    }
    if (modes->color_on_coverage)
        result = choose_color(depth->overflows, result, blend_source(&rdp->settings, in, codes.m));
    return result;
}

/* Memory holds one less than the count of samples. */
ALWAYS_INLINE shorts new_coverage(const gp_rdp_modes *modes, shorts samples, shorts in_memory,
                                  shorts blends) {
    switch (modes->coverage_mode) {
    case GP_RDP_COVERAGE_CLAMP:
        return lower(choose(blends, samples + in_memory, samples - 1) & 15, ALL(7));
    case GP_RDP_COVERAGE_WRAP: return (samples + in_memory) & 7;
    case GP_RDP_COVERAGE_FULL: return ALL(7);
    default: return in_memory;
    }
}

#endif
