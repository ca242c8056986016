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
ALWAYS_INLINE bool draw_inside(const gp_rdp *rdp, const segment_place *at) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    stages s;
    s.noise = (noise){0};
    place_pixels(rdp, at, &s);
    shorts z = compress_z(s.z), writes = ~NONE;
    stored_depth stored = {NONE, ALL(WIDEST_DZ)};
    if (modes->z_compare) {
        stored = read_depth(depths_of(at));
        writes = (z < stored.z) | (stored.z == STORED_FARTHEST);
        if (!which(writes))
            return false;
    }
    color_pixels(rdp, at, &s, 0);
    writes &= s.passes_alpha;
    if (modes->alpha_compare && !which(writes))
        return false;
    s.memory = inside_needs_memory(modes) ? read_color(rdp, colors_of(rdp, at)) : (color){0};
    s.depth = (depth_result){.blends = modes->force_blend ? ~NONE : NONE,
                             .overflows = ~NONE,
                             .samples = s.covered.count,
                             .memory_dz = stored.dz};
    blend(rdp, &s, writes, 0);
    write_pixels(rdp, at, writes, &s.result, z);
    return true;
}

/* Likewise. Depth must wait for the combiner only if alpha scales the coverage. */
ALWAYS_INLINE bool draw_edge(const gp_rdp *rdp, const segment_place *at) {
    stages s;
    s.noise = (noise){0};
    place_pixels(rdp, at, &s);
    shorts writes;
    if (rdp->settings.modes.coverage_times_alpha) {
        color_pixels(rdp, at, &s, 0);
        writes = test_pixels(rdp, at, &s);
    } else {
        s.samples = s.covered.count;
        writes = test_pixels(rdp, at, &s);
        if (!which(writes))
            return false;
        color_pixels(rdp, at, &s, 0);
    }
    writes &= s.passes_alpha;
    if (!which(writes))
        return false;
    blend(rdp, &s, writes, 0);
    write_pixels(rdp, at, writes, &s.result, compress_z(s.z));
    return true;
}

/* A span's first `count` segments, for a plan with no hazards. It leaves the carry as it was. The
 * lanes are in memory's order, so `w` must be prepared backwards for a leftward primitive. */
static void draw_by_shortcuts(const gp_rdp *restrict rdp, const span_pair *restrict spans,
                              uint32_t count, const window *restrict images, workspace *restrict w,
                              span_trace *restrict trace) {
    segment_range inside = {0, 0};
    if (has_plain_inside(&rdp->settings.modes))
        inside = inside_of(spans->span, rdp->primitive.leftward);
    for (uint32_t segment = 0; segment < count; segment++) {
        int32_t lowest = lowest_pixel_of(&rdp->primitive, segment * STEPS);
        const segment_place at = {*spans,
                                  images,
                                  w,
                                  segment * STEPS,
                                  lowest,
                                  false,
                                  segment - inside.first < inside.count};
        if (at.is_inside ? draw_inside(rdp, &at) : draw_edge(rdp, &at))
            note_written(trace, segment);
    }
}

#endif
