#include "lines.h"

/* The scissor lets through the pixel that its right edge touches. Fill and copy modes write that
 * one, and a leftward copy also begins a byte early. */
static bool keeps_to_rows(const gp_rdp *rdp) {
    const gp_rdp_settings *settings = &rdp->settings;
    const gp_rdp_primitive *p = &rdp->primitive;
    uint32_t width = settings->color_image.width;
    if (draws_pixels(rdp))
        return settings->scissor.right <= 4 * width;
    if (settings->modes.cycle_type == GP_RDP_COPY && p->leftward)
        return false;
    bool is_rectangle = !gp_rdp_is_triangle(gp_rdp_op_of(rdp->command[0]));
    return settings->scissor.right < 4 * width || (is_rectangle && p->x_low >> 16 < width);
}

bool gp_rdp_lines_are_independent(const gp_rdp *rdp, gp_rdram memory) {
    const gp_rdp_plan *plan = &rdp->plan;
    extent color = image_extent(rdp, COLOR), z = image_extent(rdp, DEPTH);
    return !plan->hazards && !gp_rdp_span_hang(&rdp->settings) && keeps_to_rows(rdp) &&
           color.address % plan->pixel_bytes == 0 && is_inside(color, memory) &&
           (!uses_z(plan) || (is_inside(z, memory) && !overlap(color, z)));
}

int32_t gp_rdp_first_open_line(const gp_rdp *rdp) {
    const gp_rdp_primitive *p = &rdp->primitive;
    int32_t first = p->top / GP_RDP_SUBLINES > rdp->line ? p->top / GP_RDP_SUBLINES : rdp->line;
    return first < p->end_line ? first : p->end_line;
}

uint64_t gp_rdp_longest_lines(const gp_rdp *rdp, const gp_rdram_port *port) {
    int32_t first = gp_rdp_first_open_line(rdp);
    uint64_t beats = rdp->settings.scissor.right / 4U / STEPS + 1 + WRITE_LAG;
    return (uint64_t)(first - rdp->line) * EMPTY_LINE +
           (uint64_t)(rdp->primitive.end_line - first) * beats * gp_rdp_longest_beat(rdp, port);
}

int32_t gp_rdp_carrying_line(const gp_rdp *rdp) {
    int32_t first = gp_rdp_first_open_line(rdp), end = rdp->primitive.end_line;
    gp_rdp_span span;
    for (int32_t line = end - 1; line >= first && draws_pixels(rdp); line--)
        if (datapath_of(rdp)->walk(rdp, line, &span))
            return line;
    return end;
}

void gp_rdp_run_lines(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t cycles_left) {
    if (gp_rdp_longest_lines(rdp, port) > cycles_left || !gp_rdp_lines_are_independent(rdp, memory))
        return;
    int32_t line = rdp->line, first = gp_rdp_first_open_line(rdp), end = gp_rdp_carrying_line(rdp);
    span_trace traces[MOST_LINES];
    datapath_of(rdp)->draw_lines(rdp, (line_set){first, end, MOST_LINES, 0, MOST_LINES}, memory,
                                 traces);
    rdp->line = line;
    pass_lines(rdp, first, end, gp_rdp_trace_cycles(rdp, port, traces, (uint32_t)(end - first)));
}
