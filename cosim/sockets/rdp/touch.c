#include "sockets/rdp/touch.h"

void rdp_touch_begin(rdp_touch *touch, const rdp_model *m, uint32_t place) {
    const gp_rdp_segment *segment = &m->segment;
    uint32_t bytes = rdp_color_image(&m->chip.settings).pixel_bytes;
    uint32_t order = segment->leftward ? segment->pixels - 1 - place : place;
    *touch = (rdp_touch){.command = rdp_model_commands(m) - 1,
                         .chip = m->chip,
                         .reached = true,
                         .written = segment->written >> place * bytes & ((1U << bytes) - 1),
                         .x = rdp_segment_left(segment) + place,
                         .y = segment->y,
                         .address = segment->address + place * bytes,
                         .z_address = segment->z_address + 2 * place,
                         .stages = m->pixels[order % GP_RDP_SEGMENT_STEPS]};
}

bool rdp_touch_finish(rdp_touch *touch, const rdp_model *m, bool at_once) {
    if (touch->finished || (!at_once && m->chip.commands == touch->chip.commands))
        return false;
    touch->color = rdp_memory_cell(&m->base.memory, touch->address);
    touch->z = rdp_memory_cell(&m->base.memory, touch->z_address);
    return touch->finished = true;
}

const char *rdp_touch_rejection(const rdp_touch *touch) {
    if (!touch->reached)
        return "as no span of this command reaches it";
    if (touch->chip.settings.modes.cycle_type == GP_RDP_COPY)
        return "by the alpha compare";
    if (!touch->stages.passes_coverage)
        return "as it is not covered";
    return touch->stages.passes_z ? "by the alpha compare" : "by the depth test";
}

void rdp_follow_pixel(const bench *b, const run_limit *limit, uint32_t x, uint32_t y,
                      void show(void *context, const rdp_touch *touch), void *context) {
    g_autoptr(side) s = rdp_model_side(b);
    rdp_model *m = (rdp_model *)s;
    g_autofree rdp_touch *touch = g_new0(rdp_touch, 1);
    touch->finished = true;
    s->ops->power_on(s, NULL);
    while (!limit_reached(limit, s->progress)) {
        m->shows_pixels = m->chip.phase != GP_RDP_IN_SPAN || m->chip.line == (int32_t)y;
        m->base.clock(&m->base, NULL);
        if (rdp_touch_finish(touch, m, false))
            show(context, touch);
        if (rdp_model_drew(m) && m->segment.y == y &&
            x - rdp_segment_left(&m->segment) < m->segment.pixels)
            rdp_touch_begin(touch, m, x - rdp_segment_left(&m->segment));
    }
    if (rdp_touch_finish(touch, m, true))
        show(context, touch);
}
