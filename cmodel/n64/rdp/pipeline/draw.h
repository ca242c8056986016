/* The datapath's entry. portable.c and avx2.c each compile all of this folder. */
#ifndef RDP_DRAW_H
#define RDP_DRAW_H

#include "copy.h"
#include "history.h"

static void draw_pixels(gp_rdp *rdp, const gp_rdp_span *span, uint32_t first, uint32_t end,
                        const window *images, uint64_t *written, gp_rdp_pixel *pixels) {
    const gp_rdp_plan *plan = &rdp->plan;
    bool looks_ahead = plan->needs_next_texel || (plan->needs_next_pixel && is_textured(plan)) ||
                       (plan->needs_lod && rdp->settings.modes.cycle_type == GP_RDP_ONE_CYCLE);
    gp_rdp_span next;
    span_pair spans = {span, looks_ahead && walk(rdp, rdp->line + 1, &next) ? &next : NULL};
    stages s;
    set_constant_inputs(s.inputs, &rdp->settings);
    for (uint32_t segment = first; segment < end; segment++) {
        *written++ = draw_segment(rdp, spans, segment, images, &s, pixels != NULL);
        for (uint32_t i = 0; pixels && i < steps_in(span, segment); i++)
            record_pixel(rdp, &s, i, pixels++);
    }
}

static void draw(gp_rdp *rdp, const gp_rdp_span *span, uint32_t first, uint32_t end,
                 const window *images, uint64_t *written, gp_rdp_pixel *pixels) {
    if (draws_pixels(rdp)) {
        draw_pixels(rdp, span, first, end, images, written, pixels);
        return;
    }
    for (uint32_t segment = first; segment < end; segment++)
        *written++ = rdp->settings.modes.cycle_type == GP_RDP_FILL
                         ? fill_segment(rdp, span, segment, images[COLOR])
                         : copy_segment(rdp, span, segment, images[COLOR]);
}

#endif
