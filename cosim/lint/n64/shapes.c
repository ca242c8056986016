/* copy-mode-scaling and triangle-major-flag. */
#include "lint/n64/rules.h"

#include <string.h>

#define SCALING "copy-mode-scaling"
#define USE_ONE_CYCLE "1-cycle mode, with a combiner that shows TEX0"

enum { TEXEL_BITS = 21, TEXEL = 1 << TEXEL_BITS, LARGEST_MASK = 10 };

/* Shifts from 11 on go left. */
static int64_t shifted(const gp_rdp_tile_axis *axis, int64_t coordinate) {
    return axis->shift <= 10 ? coordinate >> axis->shift : coordinate * (1 << (16 - axis->shift));
}

static bool is_textured(uint32_t op, const gp_rdp_modes *modes) {
    if (gp_rdp_is_triangle(op))
        return op & GP_RDP_WITH_TEXTURE && !modes->perspective;
    return op != GP_RDP_FILL_RECTANGLE;
}

/* Whether each step of a span starts at the texel after the last step's. */
static bool steps_join(const gp_rdp_tile_axis *s, int64_t start, int64_t step, uint32_t pixels,
                       uint32_t steps) {
    int64_t period = s->mask ? (int64_t)1 << (MIN(s->mask, LARGEST_MASK) + s->mirror) : 0;
    for (int64_t i = 1; i < steps; i++) {
        int64_t slip = ((start + i * step) >> TEXEL_BITS) - (start >> TEXEL_BITS) - i * pixels;
        if (period ? slip % period : slip)
            return false;
    }
    return true;
}

void n64_check_copy_step(n64_rules *r, const rdp_command *c) {
    const gp_rdp_settings *settings = &r->rdp.settings;
    const gp_rdp_primitive *p = &r->rdp.primitive;
    if (settings->modes.cycle_type != GP_RDP_COPY || !is_textured(c->at.op, &settings->modes) ||
        settings->color_image.size == GP_RDP_4_BIT)
        return;
    const gp_rdp_tile_axis *s = &settings->tiles[p->tile].s;
    uint32_t pixels = 8 / r->rdp.plan.pixel_bytes;
    int32_t dsdx = (int32_t)(p->leftward ? -p->per_step[GP_RDP_S] : p->per_step[GP_RDP_S]);
    int64_t start = shifted(s, (int32_t)p->start[GP_RDP_S]) - (int64_t)s->low * TEXEL / 4;
    int64_t step = shifted(s, dsdx);
    if (c->at.op == GP_RDP_TEXTURE_RECTANGLE_FLIP && c->preview.widest_span > 1) {
        n64_report(r, SCALING, 1, &c->at,
                   "Copy mode moves %" PRIu32 " texels that lie side by side along S at each step, "
                   "so it cannot exchange S and T. Use " USE_ONE_CYCLE ".",
                   pixels);
    } else if (!steps_join(s, start, step, pixels, (c->preview.widest_span - 1) / pixels + 1)) {
        double given = (double)dsdx / TEXEL,
               needed = (double)pixels * TEXEL / (double)shifted(s, TEXEL);
        n64_report(r, SCALING, pixels << 1 | (given < needed), &c->at,
                   "DsDx is %g, and copy mode needs %g. It moves %" PRIu32
                   " adjacent texels at each "
                   "step, and adds DsDx once a step, not once a pixel. So the texture comes out in "
                   "unscaled strips "
                   "%" PRIu32 " pixels wide, with S moving by %g from one to the next, though some "
                   "emulators hide that. "
                   "To copy one to one, make DsDx %g. To scale or mirror from side to side, "
                   "use " USE_ONE_CYCLE ", where DsDx is "
                   "texels per pixel. DtDy may be anything in both.",
                   given, needed, pixels, pixels, (double)step / TEXEL, needed);
    }
}

/* An edge's X, some sublines below its start. */
static double edge_at(uint32_t x, uint32_t slope, int32_t sublines) {
    return (double)((int32_t)((x + slope * (uint32_t)sublines) << 4) >> 4) / (1 << 16);
}

/* Rounding a sliver's vertices to quarters of a pixel can turn it over, and rounding its edges to
 * samples can thicken it. */
static bool is_sliver(const gp_rdp_preview *shape) {
    enum { PIXEL = 16 };
    uint32_t thickness = 2 * shape->area / MAX(shape->extent, 1);
    return shape->area < PIXEL || thickness < PIXEL;
}

void n64_check_major_flag(n64_rules *r, const rdp_command *c) {
    enum { MAJOR_FLAG = 55, NEXT_TO_NOTHING = 8 };
    const gp_rdp_primitive p = r->rdp.primitive;
    uint64_t words[GP_RDP_LONGEST_COMMAND];
    memcpy(words, c->words, sizeof *words * gp_rdp_command_length(c->at.op));
    words[0] ^= UINT64_C(1) << MAJOR_FLAG;
    gp_rdp_preview turned = gp_rdp_preview_command(&r->rdp, words);
    if (is_sliver(&turned) || c->preview.area > turned.area / NEXT_TO_NOTHING)
        return;
    int32_t subline = (p.top + p.bottom) / 2, walked = subline - p.first_line * GP_RDP_SUBLINES;
    double minor = subline < p.middle ? edge_at(p.x_middle, p.slope_middle, walked)
                                      : edge_at(p.x_low, p.slope_low, subline - p.middle);
    n64_report(r, "triangle-major-flag", p.leftward, &c->at,
               "Bit 55 is %s, which says that the long edge, XH, is on the %s. It is on the %s: at "
               "Y %g it is at X %.2f, and the other edge at %.2f. The RDP skips lines whose edges "
               "are crossed, so it draws %" PRIu32 " of this triangle's %" PRIu32 " pixels. With "
               "the vertices sorted from the top, set the bit if (x1 - x0) * (y2 - y0) > (x2 - x0) "
               "* (y1 - y0); comparing x1 with x0 is not enough.",
               p.leftward ? "clear" : "set", p.leftward ? "right" : "left",
               p.leftward ? "left" : "right", subline / 4.0,
               edge_at(p.x_high, p.slope_high, walked), minor, c->preview.area / 16,
               turned.area / 16);
}
