/* The colour combiner, the chroma key, and what becomes of alpha and coverage after them. */
#ifndef RDP_COMBINER_H
#define RDP_COMBINER_H

#include "shorts.h"

/* `inputs` is indexed by IN_COMBINED and the rest, and holds values from -128 to 383. */
ALWAYS_INLINE void set_constant_inputs(shorts *inputs, const gp_rdp_settings *settings) {
    EACH_CHANNEL(c, GP_RDP_CHANNELS) {
        inputs[IN_PRIM + c] = ALL(settings->prim_color[c]);
        inputs[IN_ENV + c] = ALL(settings->env_color[c]);
    }
    EACH_CHANNEL(c, 3) {
        inputs[IN_KEY_CENTER + c] = ALL(settings->key_center[c]);
        inputs[IN_KEY_SCALE + c] = ALL(settings->key_scale[c]);
    }
    inputs[IN_ONE] = ALL(0x100);
    inputs[IN_ZERO] = NONE;
    inputs[IN_K4] = overflowed(ALL(settings->convert[4]));
    inputs[IN_K5] = ALL(settings->convert[5]);
    inputs[IN_PRIM_LOD_FRACTION] = ALL(settings->prim_lod_fraction);
}

ALWAYS_INLINE void set_input(shorts *inputs, uint32_t source, const color *value) {
    EACH_CHANNEL(c, GP_RDP_CHANNELS) inputs[source + c] = value->at[c];
}

/* The multiplier alone is an ordinary signed number of 9 bits, here with 7 more below. */
ALWAYS_INLINE shorts multiplier_of(const shorts *inputs, const uint8_t *operands) {
    return shifted_up(inputs[operands[GP_RDP_MULTIPLY]], 7);
}

ALWAYS_INLINE shorts difference_of(const shorts *inputs, const uint8_t *operands) {
    return inputs[operands[GP_RDP_SUB_A]] - inputs[operands[GP_RDP_SUB_B]];
}

ALWAYS_INLINE shorts combine_channel(const shorts *inputs, const uint8_t *operands) {
    shorts addend = inputs[operands[GP_RDP_ADD]];
    if (operands[GP_RDP_MULTIPLY] == IN_ZERO)
        return addend;
    return overflowed(
        addend + rounded_product(difference_of(inputs, operands), multiplier_of(inputs, operands)));
}

typedef struct {
    color first, last; /* each cycle's result */
} combined;

ALWAYS_INLINE void combine(const gp_rdp *rdp, shorts *inputs, combined *out) {
    if (rdp->settings.modes.cycle_type == GP_RDP_TWO_CYCLE) {
        EACH_CHANNEL(c, GP_RDP_CHANNELS)
        out->first.at[c] = combine_channel(inputs, rdp->plan.operands[0][c]);
        set_input(inputs, IN_COMBINED, &out->first);
    }
    EACH_CHANNEL(c, GP_RDP_CHANNELS)
    out->last.at[c] = combine_channel(inputs, rdp->plan.operands[1][c]);
}

/* Each pixel takes in the one before, so each round settles at least one more lane. */
static void combine_with_feedback(const gp_rdp *rdp, shorts *inputs, combined *out) {
    color fed = {0};
    for (uint32_t changed = 1; changed;) {
        set_input(inputs, IN_COMBINED, &fed);
        combine(rdp, inputs, out);
        changed = 0;
        EACH_CHANNEL(c, GP_RDP_CHANNELS) {
            shorts before = delayed(out->last.at[c], rdp->carry.combined[c]);
            changed |= which(before != fed.at[c]);
            fed.at[c] = before;
        }
    }
}

/* The last cycle's sum, with its 8 bits of fraction, is each channel's scaled distance from the
 * key's centre. */
static shorts key_alpha(const gp_rdp *rdp, const shorts *inputs) {
    lanes alpha = EACH(0xFF);
    EACH_CHANNEL(c, 3) {
        const uint8_t *operands = rdp->plan.operands[1][c];
        lanes product = widened(difference_of(inputs, operands)) *
                        widened(multiplier_of(inputs, operands) >> 7);
        lanes distance =
            signed_bits(widened(inputs[operands[GP_RDP_ADD]]) * 256 + product + 0x80, 17);
        lanes negated = (((distance & 15) == 8) & 16) - distance;
        alpha =
            least(alpha, rdp->settings.key_width[c] * 16 + pick(distance > 0, negated, distance));
    }
    return narrowed(most(alpha, ZERO));
}

/* Returns the alpha that the blender and the alpha compare see. */
ALWAYS_INLINE shorts mix_alpha_and_coverage(const gp_rdp_modes *modes, shorts combined_alpha,
                                            shorts dither, shorts *samples) {
    shorts alpha = limited(combined_alpha, 0xFF);
    alpha -= alpha == 0xFF;
    shorts covered = *samples * 32;
    if (modes->coverage_times_alpha) {
        covered = (alpha * *samples + 4) >> 3;
        *samples = covered >> 5;
    }
    return lower(modes->alpha_from_coverage ? covered : alpha + dither, ALL(0xFF));
}

#endif
