/* The edge walker, and which of a pixel's eight samples a span covers. */
#ifndef RDP_EDGES_H
#define RDP_EDGES_H

#include "lanes.h"

enum { SUBLINES = GP_RDP_SUBLINES, ALL_SAMPLES = 8 };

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

typedef struct {
    lanes samples, count;
    lanes first_x, first_y; /* in quarters: the first sample covered */
} coverage;

#ifdef __AVX2__
/* Each subline makes a mask of the segment's 32 quarters. Two sublines' samples interleave into
 * four bits a pixel, and tables tell the rest. */
ALWAYS_INLINE coverage cover(const gp_rdp_span *span, lanes x, bool leftward) {
    lanes place = leftward ? reversed(LANE_NUMBERS) * 4 : LANE_NUMBERS * 4;
    lanes bounds = (lanes)_mm256_loadu2_m128i((const __m128i *)(const void *)span->right,
                                              (const __m128i *)(const void *)span->left);
    lanes from = AVX(sllv_epi32, ~ZERO, most(bounds - (x * 4 - place), ZERO));
    lanes masks = __builtin_shufflevector(from, from, 0, 1, 2, 3, 0, 1, 2, 3) &
                  ~__builtin_shufflevector(from, from, 4, 5, 6, 7, 4, 5, 6, 7) &
                  (lanes)(0x55555555U << (wrapping)(LANE_NUMBERS % 2));
    masks |= __builtin_shufflevector(masks, masks, 1, 0, 3, 2, 5, 4, 7, 6);
    lanes upper = __builtin_shufflevector(masks, masks, 0, 0, 0, 0, 4, 4, 4, 4) >> place & 15;
    lanes lower = __builtin_shufflevector(masks, masks, 2, 2, 2, 2, 6, 6, 6, 6) >> place & 15;
#define TABLE(index, ...) AVX(shuffle_epi8, ((byte_lanes){__VA_ARGS__, __VA_ARGS__}), index)
#define IN_ORDER(n) TABLE(n, 0, 8, 2, 10, 4, 12, 6, 14, 1, 9, 3, 11, 5, 13, 7, 15)
#define COUNT(n) TABLE(n, 0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)
    lanes is_late = upper == 0, first = upper | (lower & is_late);
    return (coverage){IN_ORDER(upper) * 16 + IN_ORDER(lower), COUNT(upper) + COUNT(lower),
                      TABLE(first, 0, 0, 1, 0, 2, 0, 2, 0, 3, 0, 1, 0, 2, 0, 2, 0),
                      TABLE(first, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0) +
                          (is_late & (lower > 0) & 2)};
#undef COUNT
#undef IN_ORDER
#undef TABLE
}
#else
/* Each subline has two samples, staggered like a chessboard. */
ALWAYS_INLINE coverage cover(const gp_rdp_span *span, lanes x, bool leftward) {
    (void)leftward;
    lanes samples = ZERO, count = ZERO;
    _Pragma("GCC unroll 8") for (int32_t i = 0; i < ALL_SAMPLES; i++) {
        lanes at = x * 4 + (i / 2 % 2 + i % 2 * 2);
        lanes inside = ~(span->left[i / 2] > at) & (span->right[i / 2] > at);
        samples = samples + samples - inside;
        count -= inside;
    }
    lanes first = (7 - top_bit(samples | 1)) & (samples != 0);
    return (coverage){samples, count, (first >> 1 & 1) + (first & 1) * 2, first >> 1};
}
#endif

/* An attribute before it is moved to a covered sample. */
ALWAYS_INLINE lanes attribute_at(const gp_rdp_primitive *p, const gp_rdp_span *span, uint32_t which,
                                 lanes step) {
    return (lanes)(span->attributes[which] + ((wrapping)step + span->clipped) * p->per_step[which]);
}

ALWAYS_INLINE lanes shade_at(const gp_rdp_primitive *p, const gp_rdp_span *span, uint32_t channel,
                             lanes step, const coverage *c) {
    lanes sum = (attribute_at(p, span, channel, step) >> 14) * 4 +
                times(c->first_x, EACH(p->per_quarter_x[channel])) +
                times(c->first_y, EACH(p->per_quarter_y[channel]));
    return clamped(overflowed(sum >> 4, 9), 0, 0xFF);
}

ALWAYS_INLINE lanes depth_at(const gp_rdp_primitive *p, const gp_rdp_span *span, lanes step,
                             const coverage *c) {
    lanes sum = (attribute_at(p, span, GP_RDP_Z, step) >> 10) * 4 +
                c->first_x * p->per_quarter_x[GP_RDP_Z] + c->first_y * p->per_quarter_y[GP_RDP_Z];
    return clamped(overflowed(sum >> 5, 19), 0, 0x3FFFF);
}

#endif
