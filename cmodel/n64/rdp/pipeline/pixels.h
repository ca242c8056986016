/* The 1-cycle and 2-cycle pipeline, stage by stage, on one segment at a time. */
#ifndef RDP_PIXELS_H
#define RDP_PIXELS_H

#include "blender.h"
#include "combiner.h"
#include "dither.h"
#include "image.h"
#include "texture.h"

/* What each stage hands on. */
typedef struct {
    lanes inputs[INPUTS];
    lanes step, x, z;
    coverage covered;
    noise noise;
    lanes pattern, alpha_dither;
    texturing texturing, next_texturing;
    combined combined;
    color pixel, memory;
    lanes samples, compared_alpha, shade_alpha[2];
    depth_result depth;
    lanes passes_alpha, passes_coverage;
    color blended, result;
} stages;

ALWAYS_INLINE bool is_textured(const gp_rdp_plan *plan) {
    return plan->needs_texel[0] || plan->needs_texel[1] || plan->needs_lod;
}

ALWAYS_INLINE void set_texture_inputs(const gp_rdp_plan *plan, lanes *inputs, const texturing *t) {
    if (plan->needs_texel[0])
        set_input(inputs, IN_TEXEL0, &t->texel[0]);
    if (plan->needs_texel[1])
        set_input(inputs, IN_TEXEL1, &t->texel[1]);
    inputs[IN_LOD_FRACTION] = t->level.fraction;
}

ALWAYS_INLINE void gather_inputs(const gp_rdp *rdp, span_pair spans, stages *s) {
    const gp_rdp_plan *plan = &rdp->plan;
    if (plan->needs_shade) {
        EACH_CHANNEL(c, GP_RDP_CHANNELS)
        s->inputs[IN_SHADE + c] = shade_at(&rdp->primitive, spans.span, c, s->step, &s->covered);
    }
    if (is_textured(plan)) {
        texture(rdp, spans, s->step, plan->needs_texel[0], &s->texturing);
        set_texture_inputs(plan, s->inputs, &s->texturing);
    }
    if (plan->needs_next_texel || (plan->needs_next_pixel && is_textured(plan))) {
        texture(rdp, spans, s->step + 1, true, &s->next_texturing);
        set_input(s->inputs, IN_NEXT_TEXEL, &s->next_texturing.texel[0]);
    }
}

ALWAYS_INLINE lanes dithered_shade_alpha(const gp_rdp *rdp, const stages *s) {
    return rdp->plan.needs_shade
               ? least(s->inputs[IN_SHADE + GP_RDP_ALPHA] + s->alpha_dither, EACH(0xFF))
               : ZERO;
}

/* By a pixel's second blender cycle, the combiner is on the next pixel's first. */
static void look_at_next_pixel(const gp_rdp *rdp, const gp_rdp_span *span, stages *s) {
    lanes inputs[INPUTS];
    memcpy(inputs, s->inputs, sizeof inputs);
    coverage covered =
        cover(span, s->x + (rdp->primitive.leftward ? -1 : 1), rdp->primitive.leftward);
    lanes shade_alpha = shade_at(&rdp->primitive, span, GP_RDP_ALPHA, s->step + 1, &covered);
    inputs[IN_SHADE + GP_RDP_ALPHA] = shade_alpha;
    set_input(inputs, IN_COMBINED, &s->combined.last);
    if (is_textured(&rdp->plan))
        set_texture_inputs(&rdp->plan, inputs, &s->next_texturing);
    lanes alpha = whole_part(combine_channel(inputs, rdp->plan.operands[0][GP_RDP_ALPHA]));
    s->compared_alpha =
        mix_alpha_and_coverage(&rdp->settings.modes, alpha, s->alpha_dither, &covered.count);
    s->shade_alpha[1] = least(shade_alpha + s->alpha_dither, EACH(0xFF));
}

ALWAYS_INLINE void make_pixel(const gp_rdp *rdp, const gp_rdp_span *span, stages *s,
                              uint32_t hazards) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    if (hazards & GP_RDP_USES_STALE_COMBINED)
        combine_with_feedback(rdp, s->inputs, &s->combined);
    else
        combine(rdp, s->inputs, &s->combined);
    EACH_CHANNEL(c, 3) {
        lanes unclamped =
            modes->key ? s->inputs[rdp->plan.operands[1][c][GP_RDP_SUB_A]] : s->combined.last.at[c];
        s->pixel.at[c] = clamped(unclamped, 0, 0xFF);
    }
    s->samples = s->covered.count;
    lanes alpha = mix_alpha_and_coverage(modes, s->combined.last.at[GP_RDP_ALPHA], s->alpha_dither,
                                         &s->samples);
    if (modes->key && !modes->alpha_from_coverage)
        alpha = key_alpha(&rdp->settings, &s->combined.sums);
    s->compared_alpha = s->pixel.at[GP_RDP_ALPHA] = alpha;
    s->shade_alpha[0] = s->shade_alpha[1] = dithered_shade_alpha(rdp, s);
    if (rdp->plan.needs_next_pixel)
        look_at_next_pixel(rdp, span, s);
}

ALWAYS_INLINE void blend(const gp_rdp *rdp, stages *s, lanes wanted) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    blender_inputs in = {s->pixel, s->memory, s->depth.memory_dz, s->shade_alpha[1]};
    if (modes->cycle_type == GP_RDP_TWO_CYCLE) {
        blender_inputs early = {s->pixel, s->memory, s->depth.memory_dz, s->shade_alpha[0]};
        /* This pixel has not yet come from memory. */
        if (rdp->plan.hazards & GP_RDP_USES_STALE_MEMORY) {
            EACH_CHANNEL(c, GP_RDP_CHANNELS)
            early.memory.at[c] = delayed(s->memory.at[c], rdp->carry.memory[c]);
            if (modes->z_compare)
                early.memory_dz = delayed(s->depth.memory_dz, rdp->carry.memory_dz);
        }
        blend_first(rdp, &early, &in.pixel);
    }
    s->result = s->blended = blend_last(rdp, &in, &s->depth, wanted);
    dither_color(modes, s->pattern, &s->noise, &s->result);
    s->result.at[GP_RDP_ALPHA] =
        new_coverage(modes, s->samples, s->memory.at[GP_RDP_ALPHA], s->depth.blends);
}

ALWAYS_INLINE void leave_for_next_pixel(gp_rdp_carry *carry, const stages *s, uint32_t lane) {
    EACH_CHANNEL(c, GP_RDP_CHANNELS) {
        carry->combined[c] = s->combined.last.at[c][lane];
        carry->memory[c] = s->memory.at[c][lane];
    }
    carry->memory_dz = s->depth.memory_dz[lane];
}

ALWAYS_INLINE lanes x_at(const gp_rdp_primitive *p, const gp_rdp_span *span, lanes step) {
    return p->leftward ? span->x - step : span->x + step;
}

ALWAYS_INLINE image_run colors_of(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment,
                                  const window *images) {
    return run_of(images[COLOR], span->address, rdp->plan.pixel_bytes, segment,
                  rdp->primitive.leftward);
}

ALWAYS_INLINE image_run depths_of(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment,
                                  const window *images) {
    return run_of(images[DEPTH], span->z_address, 2, segment, rdp->primitive.leftward);
}

ALWAYS_INLINE void place_pixels(const gp_rdp_primitive *p, const gp_rdp_span *span,
                                uint32_t segment, stages *s) {
    s->step = LANE_NUMBERS + (int32_t)segment * STEPS;
    s->x = x_at(p, span, s->step);
    s->covered = cover(span, s->x, p->leftward);
    s->z = depth_at(p, span, s->step, &s->covered);
}

ALWAYS_INLINE void color_pixels(const gp_rdp *rdp, span_pair spans, stages *s, uint32_t hazards) {
    s->pattern = dither_pattern(rdp, s->x);
    s->alpha_dither = alpha_dither(&rdp->settings.modes, s->pattern, &s->noise);
    gather_inputs(rdp, spans, s);
    if (hazards & GP_RDP_USES_NOISE)
        s->inputs[IN_NOISE] = overflowed(noise_bits(&s->noise, 0) * 64 + 32, 9);
    make_pixel(rdp, spans.span, s, hazards);
}

/* Returns the pixels that are to be written. */
ALWAYS_INLINE lanes test_pixels(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment,
                                const window *images, stages *s) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    s->memory = read_color(rdp, colors_of(rdp, span, segment, images));
    lanes stored = modes->z_compare ? read_18_bits(depths_of(rdp, span, segment, images)) : ZERO;
    s->depth = test_depth(rdp, s->z, stored, s->memory.at[GP_RDP_ALPHA], &s->samples);
    s->passes_alpha = modes->alpha_compare
                          ? s->compared_alpha >= alpha_threshold(&rdp->settings, &s->noise)
                          : ~ZERO;
    /* Without antialiasing, the first sample stands for the pixel. */
    s->passes_coverage = modes->antialias ? s->samples != 0 : s->covered.samples > 0x7F;
    return s->depth.passes & s->passes_alpha & s->passes_coverage &
           (s->step < (int32_t)span->steps);
}

ALWAYS_INLINE void write_pixels(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment,
                                const window *images, const stages *s, lanes writes) {
    write_color(&rdp->settings.color_image, colors_of(rdp, span, segment, images), writes,
                &s->result);
    if (rdp->settings.modes.z_update)
        write_18_bits(depths_of(rdp, span, segment, images), writes,
                      compress_z(s->z) * 16 + rdp->primitive.dz_exponent);
}

/* Returns a bit for each pixel written. With `all_stages`, even those rejected are blended. */
static uint32_t draw_segment(gp_rdp *rdp, span_pair spans, uint32_t segment, const window *images,
                             stages *restrict s, bool all_stages) {
    uint32_t steps = steps_in(spans.span, segment);
    place_pixels(&rdp->primitive, spans.span, segment, s);
    s->noise = take_noise(rdp, steps);
    color_pixels(rdp, spans, s, rdp->plan.hazards);
    lanes writes = test_pixels(rdp, spans.span, segment, images, s);
    if (where(writes) || all_stages) {
        blend(rdp, s, all_stages ? ~ZERO : writes);
        write_pixels(rdp, spans.span, segment, images, s, writes);
    }
    leave_for_next_pixel(&rdp->carry, s, steps - 1);
    return where(writes);
}

#endif
