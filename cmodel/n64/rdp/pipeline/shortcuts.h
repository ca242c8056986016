/* The fast path's segments. Where no pixel takes anything from the one before, depth is tested
 * first, and a segment that is hidden goes no further. */
#ifndef RDP_SHORTCUTS_H
#define RDP_SHORTCUTS_H

#include "pixels.h"

/* A pixel with all its samples then overflows the coverage, and so passes only if it is in front.
 */
ALWAYS_INLINE bool has_plain_inside(const gp_rdp_modes *modes) {
    return !modes->coverage_times_alpha && (!modes->z_compare || modes->z_mode == GP_RDP_Z_OPAQUE ||
                                            modes->z_mode == GP_RDP_Z_TRANSPARENT);
}

typedef struct {
    uint32_t first, count;
} segment_range;

/* The segments of which every sample is covered. */
ALWAYS_INLINE segment_range inside_of(const gp_rdp_span *span, bool leftward) {
    int32_t left = span->left[0], right = span->right[0];
    for (uint32_t i = 1; i < SUBLINES; i++) {
        left = span->left[i] > left ? span->left[i] : left;
        right = span->right[i] < right ? span->right[i] : right;
    }
    left = (left + 3) >> 2;
    right >>= 2;
    if (right - left < STEPS)
        return (segment_range){0, 0};
    uint32_t before = (uint32_t)(leftward ? span->x + 1 - right : left - span->x);
    uint32_t first = (before + STEPS - 1) / STEPS;
    return (segment_range){first, (before + (uint32_t)(right - left)) / STEPS - first};
}

ALWAYS_INLINE bool inside_needs_memory(const gp_rdp_modes *modes) {
    return modes->force_blend || modes->coverage_mode == GP_RDP_COVERAGE_WRAP ||
           modes->coverage_mode == GP_RDP_COVERAGE_SAVE ||
           modes->blend[modes->cycle_type == GP_RDP_TWO_CYCLE].p == GP_RDP_BLEND_MEMORY;
}

/* Returns whether it wrote any pixel. */
ALWAYS_INLINE bool draw_inside(const gp_rdp *rdp, span_pair spans, uint32_t segment,
                               const window *images, stages *s) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    const gp_rdp_primitive *p = &rdp->primitive;
    const coverage whole = {EACH(0xFF), EACH(ALL_SAMPLES), ZERO, ZERO};
    lanes step = LANE_NUMBERS + (int32_t)segment * STEPS;
    lanes z = depth_at(p, spans.span, step, &whole), writes = ~ZERO, stored = EACH(WIDEST_DZ);
    if (modes->z_compare) {
        stored = read_18_bits(depths_of(rdp, spans.span, segment, images));
        lanes old = expand_z(stored >> 4);
        writes = (z < old) | (old == FARTHEST);
        if (!where(writes))
            return false;
    }
    s->step = step;
    s->x = x_at(p, spans.span, step);
    s->z = z;
    s->covered = whole;
    color_pixels(rdp, spans, s, 0);
    if (modes->alpha_compare) {
        writes &= s->compared_alpha >= alpha_threshold(&rdp->settings, &s->noise);
        if (!where(writes))
            return false;
    }
    s->memory = inside_needs_memory(modes)
                    ? read_color(rdp, colors_of(rdp, spans.span, segment, images))
                    : (color){0};
    s->samples = whole.count;
    s->depth.blends = modes->force_blend ? ~ZERO : ZERO;
    s->depth.overflows = ~ZERO;
    s->depth.memory_dz = stored & 15;
    blend(rdp, s, writes);
    write_pixels(rdp, spans.span, segment, images, s, writes);
    return true;
}

/* Likewise. A pixel that fails with none of its samples counted would fail with any. */
ALWAYS_INLINE bool draw_edge(const gp_rdp *rdp, span_pair spans, uint32_t segment,
                             const window *images, stages *s) {
    place_pixels(&rdp->primitive, spans.span, segment, s);
    lanes may_pass = s->covered.count != 0;
    if (rdp->settings.modes.z_compare) {
        lanes stored = read_18_bits(depths_of(rdp, spans.span, segment, images)), none = ZERO;
        may_pass &= test_depth(rdp, s->z, stored, ZERO, &none).passes;
    }
    if (!where(may_pass))
        return false;
    color_pixels(rdp, spans, s, 0);
    lanes writes = test_pixels(rdp, spans.span, segment, images, s);
    if (!where(writes))
        return false;
    blend(rdp, s, writes);
    write_pixels(rdp, spans.span, segment, images, s, writes);
    return true;
}

/* A span's first `count` segments, for a plan with no hazards. It leaves the carry as it was. */
static void draw_by_shortcuts(const gp_rdp *restrict rdp, span_pair spans, uint32_t count,
                              const window *restrict images, stages *restrict s,
                              span_trace *restrict trace) {
    segment_range inside = {0, 0};
    if (has_plain_inside(&rdp->settings.modes))
        inside = inside_of(spans.span, rdp->primitive.leftward);
    for (uint32_t segment = 0; segment < count; segment++) {
        if (segment - inside.first < inside.count ? draw_inside(rdp, spans, segment, images, s)
                                                  : draw_edge(rdp, spans, segment, images, s))
            note_written(trace, segment);
    }
}

#endif
