/* The datapath's entry. portable.c and avx2.c each compile all of this folder. */
#ifndef RDP_DRAW_H
#define RDP_DRAW_H

#include "copy.h"
#include "history.h"
#include "margins.h"
#include "shortcuts.h"

ALWAYS_INLINE span_pair with_next(const gp_rdp *rdp, const gp_rdp_span *span, gp_rdp_span *next) {
    const gp_rdp_plan *plan = &rdp->plan;
    bool looks_ahead = plan->needs_next_texel || (plan->needs_next_pixel && is_textured(plan)) ||
                       (plan->needs_lod && rdp->settings.modes.cycle_type == GP_RDP_ONE_CYCLE);
    return (span_pair){span, looks_ahead && walk(rdp, rdp->line + 1, next) ? next : NULL};
}

static uint64_t move_segment(gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, window image) {
    return rdp->settings.modes.cycle_type == GP_RDP_FILL ? fill_segment(rdp, span, segment, image)
                                                         : copy_segment(rdp, span, segment, image);
}

static void move_span(gp_rdp *rdp, const gp_rdp_span *span, window image, span_trace *trace) {
    for (uint32_t segment = 0; segment < segments_of(span); segment++)
        if (move_segment(rdp, span, segment, image))
            note_written(trace, segment);
}

static uint64_t draw(gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, const window *images,
                     gp_rdp_pixel *pixels) {
    if (!draws_pixels(rdp))
        return move_segment(rdp, span, segment, images[COLOR]);
    gp_rdp_span next;
    workspace w;
    stages s;
    prepare_workspace(&w, rdp, false);
    uint32_t written =
        draw_segment(rdp, with_next(rdp, span, &next), segment, images, &w, &s, pixels != NULL);
    for (uint32_t i = 0; pixels && i < steps_in(span, segment); i++)
        record_pixel(rdp, &w, &s, i, &pixels[i]);
    return written;
}

static void draw_span(gp_rdp *rdp, const gp_rdp_span *span, gp_rdram memory, span_trace *trace) {
    const window all = {memory.bytes, memory.hidden, 0}, images[IMAGES] = {all, all};
    if (!draws_pixels(rdp)) {
        move_span(rdp, span, all, trace);
        return;
    }
    gp_rdp_span next;
    span_pair spans = with_next(rdp, span, &next);
    workspace w;
    stages s;
    /* The last segment leaves the carry. */
    uint32_t segments = segments_of(span), segment = rdp->plan.hazards ? 0 : segments - 1;
    bool backwards = segment && rdp->primitive.leftward;
    prepare_workspace(&w, rdp, backwards);
    if (segment)
        draw_by_shortcuts(rdp, &spans, segment, images, &w, trace);
    if (backwards)
        make_ramps(&w.ramps, &rdp->primitive, false);
    for (; segment < segments; segment++)
        if (draw_segment(rdp, spans, segment, images, &w, &s, false))
            note_written(trace, segment);
}

static void draw_in_row(const gp_rdp *rdp, const gp_rdp_span *span, gp_rdram memory, workspace *w,
                        span_trace *trace) {
    const window all = {memory.bytes, memory.hidden, 0};
    window images[IMAGES] = {all, all};
    row_copy copies[IMAGES];
    uint32_t copied = !leaves_row(rdp, span) ? 0 : uses_z(&rdp->plan) ? IMAGES : 1;
    for (uint32_t image = COLOR; image < copied; image++)
        images[image] = copy_row(&copies[image], rdp, span, image, memory);
    gp_rdp_span next;
    const span_pair spans = with_next(rdp, span, &next);
    draw_by_shortcuts(rdp, &spans, segments_of(span), images, w, trace);
    for (uint32_t image = COLOR; image < copied && wrote_any(trace); image++)
        put_row_back(&copies[image], images[image], memory);
}

static span_trace *draw_lines(gp_rdp *rdp, line_set lines, gp_rdram memory, span_trace *trace) {
    workspace w;
    prepare_workspace(&w, rdp, rdp->primitive.leftward);
    for (int32_t top = lines.first - lines.first % lines.period + lines.offset; top < lines.end;
         top += lines.period) {
        int32_t end = top + lines.height < lines.end ? top + lines.height : lines.end;
        for (rdp->line = top > lines.first ? top : lines.first; rdp->line < end; rdp->line++) {
            gp_rdp_span span;
            if (!walk(rdp, rdp->line, &span)) {
                *trace++ = (span_trace){0};
                continue;
            }
            begin_trace(trace, &span);
            if (draws_pixels(rdp))
                draw_in_row(rdp, &span, memory, &w, trace++);
            else
                move_span(rdp, &span, (window){memory.bytes, memory.hidden, 0}, trace++);
        }
    }
    return trace;
}

#endif
