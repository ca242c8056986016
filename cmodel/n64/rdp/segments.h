/* Where a span's segments lie in memory, and how long each keeps the pipeline. */
#ifndef RDP_SEGMENTS_H
#define RDP_SEGMENTS_H

#include "internal.h"

/* A span in one image, as units: its pixels, its bytes in fill and copy modes, or a load's steps.
 */
typedef struct {
    uint32_t first, units, per_segment;
    uint32_t stride, unit_size; /* in bytes; a TLUT's steps overlap */
    bool leftward;
} layout;

typedef struct {
    uint32_t address, size;
} extent;

static inline layout layout_of(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t image) {
    uint32_t bytes = rdp->plan.pixel_bytes;
    bool leftward = rdp->primitive.leftward;
    if (image == DEPTH)
        return (layout){span->z_address, span->steps, STEPS, 2, 2, leftward};
    if (rdp->primitive.is_load)
        return (layout){span->address, span->steps, STEPS, bytes, 8, false};
    if (draws_pixels(rdp))
        return (layout){span->address, span->steps, STEPS, bytes, bytes, leftward};
    return (layout){span->address, span->pixels * bytes, STEPS * 8, 1, 1, leftward};
}

static inline extent extent_of(const layout *l, uint32_t first_unit, uint32_t units) {
    uint32_t reach = (units - 1) * l->stride, skipped = first_unit * l->stride;
    return (extent){l->leftward ? l->first - skipped - reach : l->first + skipped,
                    reach + l->unit_size};
}

static inline extent segment_extent(const layout *l, uint32_t segment) {
    uint32_t first_unit = segment * l->per_segment;
    return extent_of(l, first_unit, smaller(l->units - first_unit, l->per_segment));
}

/* As if the last segment were whole. */
static inline extent padded_extent(const layout *l, uint32_t first_segment, uint32_t segments) {
    return extent_of(l, first_segment * l->per_segment, segments * l->per_segment);
}

static inline uint32_t words_of(extent e) {
    return (e.address % 8 + e.size + 7) / 8;
}

static inline uint32_t beats_of(const gp_rdp *rdp, const gp_rdp_span *span) {
    return segments_of(span) + (rdp->primitive.is_load ? 1 : WRITE_LAG);
}

static inline uint32_t pipeline_cycles(const gp_rdp *rdp, const gp_rdp_span *span,
                                       uint32_t segment) {
    bool drains = !rdp->primitive.is_load && segment + 1 == segments_of(span);
    return (steps_in(span, segment) + rdp->plan.reads_z) * rdp->plan.step_cycles + drains * DRAIN;
}

static inline uint32_t write_delay(const gp_rdp *rdp) {
    return rdp->settings.modes.cycle_type == GP_RDP_ONE_CYCLE;
}

#endif
