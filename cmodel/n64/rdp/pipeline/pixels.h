/* The 1-cycle and 2-cycle pipeline, stage by stage, on one segment at a time. */
#ifndef RDP_PIXELS_H
#define RDP_PIXELS_H

#include "blender.h"
#include "combiner.h"
#include "dither.h"
#include "texture.h"

/* What is worked out once for a primitive, and what stages hand on through memory. */
typedef struct {
    ramps ramps;
    shorts inputs[INPUTS];
    tile_plans tiles;
    texturing texturing, next_texturing;
} workspace;

/* With `backwards`, a segment's last step takes the first lane. */
ALWAYS_INLINE void prepare_workspace(workspace *w, const gp_rdp *rdp, bool backwards) {
    set_constant_inputs(w->inputs, &rdp->settings);
    make_ramps(&w->ramps, &rdp->primitive, backwards);
    w->tiles.planned = 0;
}

typedef struct {
    span_pair spans;
    const window *images;
    workspace *work;
    uint32_t first_step;
    int32_t lowest_pixel; /* how far right of the span's first step the leftmost lies */
    bool flips;           /* the lanes run from right to left */
    bool is_inside;       /* every sample is known to be covered */
} segment_place;

ALWAYS_INLINE int32_t lowest_pixel_of(const gp_rdp_primitive *p, uint32_t first_step) {
    return p->leftward ? 1 - STEPS - (int32_t)first_step : (int32_t)first_step;
}

/* What each stage hands on. */
typedef struct {
    lanes z;
    coverage covered;
    noise noise;
    shorts pattern, alpha_dither;
    combined combined;
    color pixel, memory;
    shorts samples, compared_alpha, shade_alpha[2];
    depth_result depth;
    shorts passes_alpha, passes_coverage;
    color blended, result;
} stages;

ALWAYS_INLINE image_run colors_of(const gp_rdp *rdp, const segment_place *at) {
    return run_of(at->images[COLOR], at->spans.span->address, rdp->plan.pixel_bytes,
                  at->lowest_pixel, at->flips);
}

ALWAYS_INLINE image_run depths_of(const segment_place *at) {
    return run_of(at->images[DEPTH], at->spans.span->z_address, 2, at->lowest_pixel, at->flips);
}

ALWAYS_INLINE void place_pixels(const gp_rdp *rdp, const segment_place *at, stages *s) {
    const gp_rdp_span *span = at->spans.span;
    s->covered = at->is_inside ? (coverage){ALL(0xFF), ALL(ALL_SAMPLES), NONE}
                               : cover(span, span->x + at->lowest_pixel, at->flips);
    s->z = depth_at(&rdp->primitive, span, &at->work->ramps, at->first_step,
                    at->is_inside ? NULL : &s->covered);
}

ALWAYS_INLINE bool is_textured(const gp_rdp_plan *plan) {
    return plan->needs_texel[0] || plan->needs_texel[1] || plan->needs_lod;
}

ALWAYS_INLINE void set_texture_inputs(const gp_rdp_plan *plan, shorts *inputs, const texturing *t) {
    if (plan->needs_texel[0])
        set_input(inputs, IN_TEXEL0, &t->texel[0]);
    if (plan->needs_texel[1])
        set_input(inputs, IN_TEXEL1, &t->texel[1]);
    inputs[IN_LOD_FRACTION] = t->level.fraction;
}

ALWAYS_INLINE void gather_inputs(const gp_rdp *rdp, const segment_place *at, const stages *s) {
    const gp_rdp_plan *plan = &rdp->plan;
    workspace *w = at->work;
    if (is_textured(plan)) {
        texture(rdp, (texture_place){&w->ramps, &w->tiles, at->spans, at->first_step},
                plan->needs_texel[0], &w->texturing);
        set_texture_inputs(plan, w->inputs, &w->texturing);
    }
    if (plan->needs_next_texel || (plan->needs_next_pixel && is_textured(plan))) {
        texture(rdp, (texture_place){&w->ramps, &w->tiles, at->spans, at->first_step + 1}, true,
                &w->next_texturing);
        set_input(w->inputs, IN_NEXT_TEXEL, &w->next_texturing.texel[0]);
    }
    if (plan->needs_shade) {
        EACH_CHANNEL(c, GP_RDP_CHANNELS)
        w->inputs[IN_SHADE + c] = shade_at(&rdp->primitive, at->spans.span, &w->ramps, c,
                                           at->first_step, at->is_inside ? NULL : &s->covered);
    }
}

/* By a pixel's second blender cycle, the combiner is on the next pixel's first. */
ALWAYS_INLINE void look_at_next_pixel(const gp_rdp *rdp, const segment_place *at, stages *s) {
    const gp_rdp_span *span = at->spans.span;
    const workspace *w = at->work;
    shorts inputs[INPUTS];
    memcpy(inputs, w->inputs, sizeof inputs);
    coverage covered =
        cover(span, span->x + lowest_pixel_of(&rdp->primitive, at->first_step + 1), at->flips);
    shorts shade_alpha =
        shade_at(&rdp->primitive, span, &w->ramps, GP_RDP_ALPHA, at->first_step + 1, &covered);
    inputs[IN_SHADE + GP_RDP_ALPHA] = shade_alpha;
    set_input(inputs, IN_COMBINED, &s->combined.last);
    if (is_textured(&rdp->plan))
        set_texture_inputs(&rdp->plan, inputs, &w->next_texturing);
    shorts alpha = combine_channel(inputs, rdp->plan.operands[0][GP_RDP_ALPHA]);
    s->compared_alpha =
        mix_alpha_and_coverage(&rdp->settings.modes, alpha, s->alpha_dither, &covered.count);
    s->shade_alpha[1] = lower(shade_alpha + s->alpha_dither, ALL(0xFF));
}

ALWAYS_INLINE void finish_pixel(const gp_rdp *rdp, const shorts *inputs, stages *s) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    EACH_CHANNEL(c, 3) {
        shorts unclamped =
            modes->key ? inputs[rdp->plan.operands[1][c][GP_RDP_SUB_A]] : s->combined.last.at[c];
        s->pixel.at[c] = limited(unclamped, 0xFF);
    }
    s->samples = s->covered.count;
    shorts alpha = mix_alpha_and_coverage(modes, s->combined.last.at[GP_RDP_ALPHA], s->alpha_dither,
                                          &s->samples);
    if (modes->key && !modes->alpha_from_coverage)
        alpha = key_alpha(rdp, inputs);
    s->compared_alpha = s->pixel.at[GP_RDP_ALPHA] = alpha;
    s->shade_alpha[0] = s->shade_alpha[1] =
        rdp->plan.needs_shade ? lower(inputs[IN_SHADE + GP_RDP_ALPHA] + s->alpha_dither, ALL(0xFF))
                              : NONE;
}

ALWAYS_INLINE void color_pixels(const gp_rdp *rdp, const segment_place *at, stages *s,
                                uint32_t hazards) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    shorts *inputs = at->work->inputs;
    gather_inputs(rdp, at, s);
    s->pattern = dither_pattern(rdp, ALL(at->spans.span->x + at->lowest_pixel) +
                                         flipped(SHORT_NUMBERS, at->flips));
    s->alpha_dither = alpha_dither(modes, s->pattern, &s->noise);
    if (hazards & GP_RDP_USES_NOISE)
        inputs[IN_NOISE] = overflowed(noise_bits(&s->noise, 0) * 64 + 32);
    if (hazards & GP_RDP_USES_STALE_COMBINED)
        combine_with_feedback(rdp, inputs, &s->combined);
    else
        combine(rdp, inputs, &s->combined);
    finish_pixel(rdp, inputs, s);
    if (rdp->plan.needs_next_pixel)
        look_at_next_pixel(rdp, at, s);
    s->passes_alpha = modes->alpha_compare
                          ? s->compared_alpha >= alpha_threshold(&rdp->settings, &s->noise)
                          : ~NONE;
}

/* Returns the pixels that pass both depth and coverage. Those past the span's end have no samples.
 */
ALWAYS_INLINE shorts test_pixels(const gp_rdp *rdp, const segment_place *at, stages *s) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    s->memory = read_color(rdp, colors_of(rdp, at));
    stored_depth stored = modes->z_compare ? read_depth(depths_of(at)) : (stored_depth){0};
    s->depth = test_depth(rdp, s->z, stored, s->memory.at[GP_RDP_ALPHA], s->samples);
    /* Without antialiasing, the first sample stands for the pixel. */
    s->passes_coverage = modes->antialias ? s->depth.samples > 0 : s->covered.samples > 0x7F;
    return s->depth.passes & s->passes_coverage;
}

ALWAYS_INLINE void blend(const gp_rdp *rdp, stages *s, shorts wanted, uint32_t hazards) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    blender_inputs in = {s->pixel, s->memory, s->depth.memory_dz, s->shade_alpha[1]};
    if (modes->cycle_type == GP_RDP_TWO_CYCLE) {
        blender_inputs early = {s->pixel, s->memory, s->depth.memory_dz, s->shade_alpha[0]};
        /* This pixel has not yet come from memory. */
        if (hazards & GP_RDP_USES_STALE_MEMORY) {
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
        new_coverage(modes, s->depth.samples, s->memory.at[GP_RDP_ALPHA], s->depth.blends);
}

ALWAYS_INLINE void write_pixels(const gp_rdp *rdp, const segment_place *at, shorts writes,
                                const color *result, shorts compressed_z) {
    write_color(&rdp->settings.color_image, colors_of(rdp, at), writes, result);
    if (rdp->settings.modes.z_update)
        write_depth(depths_of(at), writes,
                    (stored_depth){compressed_z, ALL(rdp->primitive.dz_exponent)});
}

ALWAYS_INLINE void leave_for_next_pixel(gp_rdp_carry *carry, const stages *s, uint32_t lane) {
    EACH_CHANNEL(c, GP_RDP_CHANNELS) {
        carry->combined[c] = s->combined.last.at[c][lane];
        carry->memory[c] = s->memory.at[c][lane];
    }
    carry->memory_dz = s->depth.memory_dz[lane];
}

/* Returns a bit for each pixel written. With `all_stages`, even those rejected are blended. */
static uint32_t draw_segment(gp_rdp *rdp, span_pair spans, uint32_t segment, const window *images,
                             workspace *w, stages *restrict s, bool all_stages) {
    const gp_rdp_primitive *p = &rdp->primitive;
    const segment_place at = {
        spans, images, w, segment * STEPS, lowest_pixel_of(p, segment * STEPS), p->leftward, false};
    uint32_t steps = steps_in(spans.span, segment);
    place_pixels(rdp, &at, s);
    s->noise = take_noise(rdp, steps);
    color_pixels(rdp, &at, s, rdp->plan.hazards);
    shorts writes = test_pixels(rdp, &at, s) & s->passes_alpha;
    if (which(writes) || all_stages) {
        blend(rdp, s, all_stages ? ~NONE : writes, rdp->plan.hazards);
        write_pixels(rdp, &at, writes, &s->result, compress_z(s->z));
    }
    leave_for_next_pixel(&rdp->carry, s, steps - 1);
    return which(writes);
}

#endif
