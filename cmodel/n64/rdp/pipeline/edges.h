/* The edge walker. */
#ifndef RDP_EDGES_H
#define RDP_EDGES_H

#include "lanes.h"

enum { SUBLINES = GP_RDP_SUBLINES };

/* The left edge on a line's four sublines, and then the right. */
ALWAYS_INLINE lanes edge_positions(const gp_rdp_primitive *p, lanes subline) {
    wrapping walked = (wrapping)(subline - p->first_line * SUBLINES);
    lanes major = (lanes)(p->x_high + walked * p->slope_high);
    lanes minor = pick(subline < p->middle, (lanes)(p->x_middle + walked * p->slope_middle),
                       (lanes)(p->x_low + (wrapping)(subline - p->middle) * p->slope_low));
    return signed_bits(pick((LANE_NUMBERS < SUBLINES) ^ EACH(-p->leftward), major, minor), 28);
}

/* The attributes are walked along the major edge, and moved to the corner of its pixel. */
ALWAYS_INLINE void latch_attributes(const gp_rdp_primitive *p, int32_t line, int32_t major_x,
                                    gp_rdp_span *span) {
    wrapping on_edge =
        each_attribute(p->start) + each_attribute(p->along_edge) * (uint32_t)(line - p->first_line);
    wrapping at_corner = (on_edge & ~0x1FFU) + each_attribute(p->to_line_top) -
                         each_attribute(p->per_x_fraction) * field((uint32_t)major_x, 8, 8);
    at_corner &= ~0x3FFU;
    memcpy(span->attributes, &at_corner, sizeof at_corner);
    int32_t clipped = span->x - (major_x >> 16);
    span->clipped = (uint32_t)(p->leftward ? -clipped : clipped) & 0xFFF;
}

ALWAYS_INLINE void place_span(const gp_rdp *rdp, int32_t line, gp_rdp_span *span) {
    const gp_rdp_settings *settings = &rdp->settings;
    uint32_t bytes = rdp->plan.pixel_bytes, mode = settings->modes.cycle_type;
    uint32_t index = (uint32_t)(line * settings->color_image.width + span->x);
    span->steps = mode <= GP_RDP_TWO_CYCLE ? span->pixels : (span->pixels * bytes + 7) / 8;
    span->z_address = (settings->z_address & ~1U) + index * 2;
    span->address = settings->color_image.address + index * bytes;
    if (mode != GP_RDP_COPY)
        span->address &= -bytes;
    if (mode == GP_RDP_FILL && rdp->primitive.leftward)
        span->address += bytes - 1;
}

static bool walk(const gp_rdp *rdp, int32_t line, gp_rdp_span *span) {
    const gp_rdp_primitive *p = &rdp->primitive;
    const gp_rdp_settings *settings = &rdp->settings;
    if (settings->scissor.interlaced && (line & 1) != settings->scissor.keeps_odd)
        return false;
    lanes subline = line * SUBLINES + LANE_NUMBERS % SUBLINES;
    lanes x = edge_positions(p, subline);
    lanes quarters = x >> 14;
    lanes crossed = __builtin_shufflevector(quarters, quarters, 4, 5, 6, 7, 4, 5, 6, 7) <
                    __builtin_shufflevector(quarters, quarters, 0, 1, 2, 3, 0, 1, 2, 3);
    lanes valid = (subline >= p->top) & (subline < p->bottom) & ~crossed;

    /* In eighths, of which the last is set by any finer fraction. */
    lanes eighths = quarters * 2 - ((x & 0x3FFF) != 0);
    lanes left_limit = EACH(settings->scissor.left * 2);
    lanes right_limit = EACH(settings->scissor.right * 2);
    lanes inside_left = most(eighths, left_limit);
    if (!where(valid) || !where(eighths >= left_limit) || !where(inside_left < right_limit))
        return false;
    eighths = least(inside_left, right_limit);

    lanes outermost = pick(valid, eighths >> 3, pick(LANE_NUMBERS < SUBLINES, EACH(0xFFF), ZERO));
    lanes bounds = (eighths + 1) >> 1 & valid;
    int32_t left = outermost[0], right = outermost[SUBLINES];
    for (uint32_t i = 0; i < SUBLINES; i++) {
        left = outermost[i] < left ? outermost[i] : left;
        right = outermost[SUBLINES + i] > right ? outermost[SUBLINES + i] : right;
        span->left[i] = bounds[i];
        span->right[i] = bounds[SUBLINES + i];
    }
    span->x = p->leftward ? right : left;
    span->pixels = (uint32_t)(right - left + 1);
    latch_attributes(p, line, x[p->leftward * SUBLINES + p->latch_subline], span);
    place_span(rdp, line, span);
    return true;
}

#endif
