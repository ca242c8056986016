/* The colour combiner, the chroma key, and what becomes of alpha and coverage after them. */
#ifndef RDP_COMBINER_H
#define RDP_COMBINER_H

#include "lanes.h"

/* `inputs` is indexed by IN_COMBINED and the rest, and holds values from -128 to 383. */
ALWAYS_INLINE void set_constant_inputs(lanes *inputs, const gp_rdp_settings *settings) {
    EACH_CHANNEL(c, GP_RDP_CHANNELS) {
        inputs[IN_PRIM + c] = EACH(settings->prim_color[c]);
        inputs[IN_ENV + c] = EACH(settings->env_color[c]);
    }
    EACH_CHANNEL(c, 3) {
        inputs[IN_KEY_CENTER + c] = EACH(settings->key_center[c]);
        inputs[IN_KEY_SCALE + c] = EACH(settings->key_scale[c]);
    }
    inputs[IN_ONE] = EACH(0x100);
    inputs[IN_ZERO] = ZERO;
    inputs[IN_K4] = overflowed(EACH(settings->convert[4]), 9);
    inputs[IN_K5] = EACH(settings->convert[5]);
    inputs[IN_PRIM_LOD_FRACTION] = EACH(settings->prim_lod_fraction);
}

ALWAYS_INLINE void set_input(lanes *inputs, uint32_t source, const color *value) {
    EACH_CHANNEL(c, GP_RDP_CHANNELS) inputs[source + c] = value->at[c];
}

/* With 8 bits of fraction. The multiplier alone is an ordinary signed number. */
ALWAYS_INLINE lanes combine_channel(const lanes *inputs, const uint8_t *operands) {
    lanes sum = inputs[operands[GP_RDP_ADD]] * 256 + 0x80;
    if (operands[GP_RDP_MULTIPLY] == IN_ZERO)
        return sum;
    return sum + times_9_bits(inputs[operands[GP_RDP_MULTIPLY]],
                              inputs[operands[GP_RDP_SUB_A]] - inputs[operands[GP_RDP_SUB_B]]);
}

ALWAYS_INLINE lanes whole_part(lanes sum) {
    return overflowed(sum >> 8, 9);
}

typedef struct {
    color first, sums, last; /* each cycle's result, and the last's before it is cut down */
} combined;

ALWAYS_INLINE void combine(const gp_rdp *rdp, lanes *inputs, combined *out) {
    if (rdp->settings.modes.cycle_type == GP_RDP_TWO_CYCLE) {
        EACH_CHANNEL(c, GP_RDP_CHANNELS)
        out->first.at[c] = whole_part(combine_channel(inputs, rdp->plan.operands[0][c]));
        set_input(inputs, IN_COMBINED, &out->first);
    }
    EACH_CHANNEL(c, GP_RDP_CHANNELS) {
        out->sums.at[c] = combine_channel(inputs, rdp->plan.operands[1][c]);
        out->last.at[c] = whole_part(out->sums.at[c]);
    }
}

/* Each pixel takes in the one before, so each round settles at least one more lane. */
static void combine_with_feedback(const gp_rdp *rdp, lanes *inputs, combined *out) {
    color fed = {0};
    for (uint32_t changed = 1; changed;) {
        set_input(inputs, IN_COMBINED, &fed);
        combine(rdp, inputs, out);
        changed = 0;
        EACH_CHANNEL(c, GP_RDP_CHANNELS) {
            lanes before = delayed(out->last.at[c], rdp->carry.combined[c]);
            changed |= where(before != fed.at[c]);
            fed.at[c] = before;
        }
    }
}

/* The combiner has scaled each channel's distance from the key's centre. */
ALWAYS_INLINE lanes key_alpha(const gp_rdp_settings *settings, const color *sums) {
    lanes alpha = EACH(0xFF);
    EACH_CHANNEL(c, 3) {
        lanes distance = signed_bits(sums->at[c], 17);
        lanes negated = (((distance & 15) == 8) & 16) - distance;
        alpha = least(alpha, settings->key_width[c] * 16 + pick(distance > 0, negated, distance));
    }
    return most(alpha, ZERO);
}

/* Returns the alpha that the blender and the alpha compare see. */
ALWAYS_INLINE lanes mix_alpha_and_coverage(const gp_rdp_modes *modes, lanes combined_alpha,
                                           lanes dither, lanes *samples) {
    lanes alpha = clamped(combined_alpha, 0, 0xFF);
    alpha -= alpha == 0xFF;
    lanes covered = *samples * 32;
    if (modes->coverage_times_alpha) {
        covered = (times(alpha, *samples) + 4) >> 3;
        *samples = covered >> 5;
    }
    return least(modes->alpha_from_coverage ? covered : alpha + dither, EACH(0xFF));
}

#endif
