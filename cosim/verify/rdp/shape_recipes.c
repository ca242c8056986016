/* Which pixels a primitive covers, and where they are in memory. */
#include "verify/rdp/recipes.h"

static rdp_box in_quarters(rdp_box box) {
    return (rdp_box){4 * box.left, 4 * box.top, 4 * box.right, 4 * box.bottom};
}

static rdp_point point_in(rdp_painter *p, rdp_box box) {
    int32_t x = between(p->dice, box.left, box.right);
    return (rdp_point){x, between(p->dice, box.top, box.bottom)};
}

/* Takes up to a quarter off each side. */
static rdp_box shrunk(rdp_painter *p, rdp_box box) {
    int32_t dx = (box.right - box.left) / 4, dy = (box.bottom - box.top) / 4;
    rdp_point first = point_in(p, (rdp_box){box.left, box.top, box.left + dx, box.top + dy});
    rdp_point last = point_in(p, (rdp_box){box.right - dx, box.bottom - dy, box.right, box.bottom});
    return (rdp_box){first.x, first.y, last.x, last.y};
}

static void set_corners(rdp_draw *d, rdp_box box) {
    d->shape.corners[0] = (rdp_point){box.left, box.top};
    d->shape.corners[1] = (rdp_point){box.right, box.bottom};
}

static void set_scissor(rdp_draw *d, rdp_box box) {
    d->set.scissor.left = (uint16_t)box.left;
    d->set.scissor.top = (uint16_t)box.top;
    d->set.scissor.right = (uint16_t)box.right;
    d->set.scissor.bottom = (uint16_t)box.bottom;
}

static void any_prim_color(rdp_painter *p, rdp_draw *d) {
    for (uint32_t i = 0; i < GP_RDP_CHANNELS; i++)
        d->set.prim_color[i] = (uint8_t)edgy(p->dice, 8);
}

static void fill(rdp_painter *p, rdp_draw *d) {
    d->set.modes = (gp_rdp_modes){.cycle_type = GP_RDP_FILL};
    d->set.fill_color = g_rand_int(p->dice);
    rdp_box box = in_quarters(d->area);
    box = shrunk(p, (rdp_box){box.left, box.top, box.right - 1, box.bottom - 1});
    if (one_in(p->dice, 4))
        box.right = box.left + below(p->dice, 20);
    set_corners(d, box);
}

static void rectangle(rdp_painter *p, rdp_draw *d) {
    any_prim_color(p, d);
    rdp_box box = shrunk(p, in_quarters(d->area));
    if (one_in(p->dice, 8))
        box.right = box.left + below(p->dice, 6);
    if (one_in(p->dice, 8))
        box.bottom = box.top + below(p->dice, 6);
    set_corners(d, box);
}

static void scissor(rdp_painter *p, rdp_draw *d) {
    any_prim_color(p, d);
    set_scissor(d, shrunk(p, in_quarters(d->area)));
}

static void fill_scissor(rdp_painter *p, rdp_draw *d) {
    fill(p, d);
    set_corners(d, in_quarters(d->area));
    set_scissor(d, shrunk(p, in_quarters(d->area)));
}

/* One side of the rectangle is within a quarter pixel of the scissor's opposite side. */
static void touching(rdp_painter *p, rdp_draw *d) {
    rdp_box area = in_quarters(d->area), box = area;
    bool fills = p->variant == GP_RDP_FILL;
    rdp_box inner =
        fills ? (rdp_box){area.left + 16, area.top + 9, area.right - 16, area.bottom - 9}
              : shrunk(p, (rdp_box){area.left + 4, area.top + 4, area.right, area.bottom});
    int32_t gap = (int32_t)(p->turn / 4 % 3) - 1;
    if (fills)
        fill(p, d);
    any_prim_color(p, d);
    d->set.modes.antialias = !fills;
    switch (p->turn % 4) {
    case 0: box.right = inner.left + gap; break;
    case 1: box.left = inner.right - (fills ? 4 : 0) + gap; break;
    case 2: box.bottom = inner.top + gap; break;
    default: box.top = inner.bottom + gap;
    }
    set_scissor(d, inner);
    if (!gp_rdp_is_triangle(d->shape.op))
        set_corners(d, box);
}

static void interlace(rdp_painter *p, rdp_draw *d) {
    any_prim_color(p, d);
    d->set.scissor.interlaced = !one_in(p->dice, 6);
    d->set.scissor.keeps_odd = p->turn % 2;
}

static void fill_interlace(rdp_painter *p, rdp_draw *d) {
    fill(p, d);
    interlace(p, d);
}

static void make_triangle(rdp_draw *d) {
    if (!gp_rdp_is_triangle(d->shape.op))
        d->shape.op = GP_RDP_TRIANGLE;
}

/* A corner near each of two corners of the area, and one on the side that faces them. */
static void triangle(rdp_painter *p, rdp_draw *d) {
    any_prim_color(p, d);
    make_triangle(d);
    rdp_box area = in_quarters(d->area);
    area.right--;
    area.bottom--;
    rdp_box a = shrunk(p, area), b = shrunk(p, area);
    rdp_point any = point_in(p, area);
    const rdp_point ways[][3] = {{{a.left, a.top}, {b.right, b.top}, {any.x, a.bottom}},
                                 {{a.left, a.bottom}, {b.right, b.bottom}, {any.x, a.top}},
                                 {{a.left, a.top}, {b.left, b.bottom}, {a.right, any.y}},
                                 {{a.right, a.top}, {b.right, b.bottom}, {a.left, any.y}}};
    memcpy(d->shape.corners, ways[below(p->dice, G_N_ELEMENTS(ways))], sizeof *ways);
}

static void fill_triangle(rdp_painter *p, rdp_draw *d) {
    fill(p, d);
    triangle(p, d);
}

/* With no image read, this blends nothing: it only writes each pixel's coverage. */
static void show_coverage(rdp_draw *d) {
    d->set.modes.antialias = true;
    d->set.modes.coverage_mode = GP_RDP_COVERAGE_CLAMP;
}

static void coverage(rdp_painter *p, rdp_draw *d) {
    show_coverage(d);
    if (p->turn % 4)
        triangle(p, d);
    else if (!gp_rdp_is_triangle(d->shape.op))
        rectangle(p, d);
}

void rdp_add_triangle(rdp_painter *p, rdp_draw *d) {
    if (gp_rdp_is_triangle(d->shape.op))
        return;
    triangle(p, d);
    if (d->set.modes.coverage_mode == GP_RDP_COVERAGE_FULL && !one_in(p->dice, 4))
        show_coverage(d);
}

static void edges(rdp_painter *p, rdp_draw *d) {
    enum { FLAT, UPRIGHT, SLIVER, SPECK, ON_THE_GRID, ANYWHERE, KINDS };
    triangle(p, d);
    show_coverage(d);
    rdp_point *corners = d->shape.corners;
    rdp_box near = {corners[0].x - 5, corners[0].y - 3, corners[0].x + 5, corners[0].y + 3};
    rdp_box area = in_quarters(d->area);
    for (uint32_t i = 0; i < 3; i++) {
        rdp_point *corner = &corners[i];
        switch (p->turn % KINDS) {
        case FLAT: corner->y = corners[i & 2].y; break;
        case UPRIGHT: corner->x = corners[i & 2].x; break;
        case SLIVER: *corner = i == 1 ? point_in(p, near) : *corner; break;
        case SPECK: *corner = point_in(p, near); break;
        case ON_THE_GRID: *corner = (rdp_point){corner->x & ~3, corner->y & ~3}; break;
        default: *corner = point_in(p, area);
        }
        *corner = (rdp_point){CLAMP(corner->x, area.left, area.right - 1),
                              CLAMP(corner->y, area.top, area.bottom - 1)};
    }
}

/* One edge crosses the area. Corners above it are kept near, as each line there takes time. */
static void clipped(rdp_painter *p, rdp_draw *d) {
    scissor(p, d);
    make_triangle(d);
    show_coverage(d);
    rdp_point through = point_in(p, in_quarters(d->area));
    int32_t dx = (int32_t)any_scale(p->dice, 6, 12);
    int32_t dy = 2 + abs((int32_t)any_scale(p->dice, 3, one_in(p->dice, 12) ? 12 : 7));
    int32_t reach = dy < 256 && abs(dx) < 256 ? between(p->dice, 1, 15) : 1;
    d->shape.corners[0] = (rdp_point){through.x - dx, through.y - dy};
    d->shape.corners[1] = (rdp_point){through.x + dx * reach, through.y + dy * reach};
    d->shape.corners[2].x = through.x + (int32_t)any_scale(p->dice, 8, 12);
    d->shape.corners[2].y = through.y + between(p->dice, -24, 40);
}

/* The top and the middle are above the image, and sometimes the bottom too. */
static void from_above(rdp_painter *p, rdp_draw *d) {
    triangle(p, d);
    show_coverage(d);
    rdp_box area = in_quarters(d->area);
    set_scissor(d, area);
    rdp_point *corners = d->shape.corners;
    corners[0] = point_in(p, (rdp_box){area.left, -40, area.left + 40, -1});
    corners[1] = point_in(p, (rdp_box){area.right - 40, -40, area.right, -1});
    corners[2].y = one_in(p->dice, 4) ? between(p->dice, -40, 0) : area.bottom + edgy(p->dice, 12);
}

static void crossed(rdp_painter *p, rdp_draw *d) {
    triangle(p, d);
    show_coverage(d);
    set_scissor(d, in_quarters(d->area));
    d->edge_flips[0] = (uint64_t)one_in(p->dice, 8) << 55;
    for (uint32_t i = 1; i < G_N_ELEMENTS(d->edge_flips); i++)
        d->edge_flips[i] = any_word(p->dice) & 0x0007FFFF0003FFFF;
}

void rdp_cover_area(rdp_painter *p, rdp_draw *d) {
    rdp_box box = in_quarters(d->area);
    set_scissor(d, box);
    set_corners(d, box);
    if (!gp_rdp_is_triangle(d->shape.op))
        return;
    bool leftward = one_in(p->dice, 2);
    int32_t x = leftward ? box.right + 4 : box.left - 4, width = box.right - box.left;
    d->shape.corners[0] = (rdp_point){x, box.top};
    d->shape.corners[1] = (rdp_point){x + (leftward ? -width : width) * 3 / 2, box.top};
    d->shape.corners[2] = (rdp_point){x, box.top + 8 * (box.bottom - box.top)};
    memset(d->edge_flips, 0, sizeof d->edge_flips);
}

/* Two rows, as wide as the image. */
static void long_spans(rdp_painter *p, rdp_draw *d) {
    int32_t top = p->canvas.corner.y + (int32_t)p->cell * 2;
    int32_t right = p->canvas.corner.x + CANVAS_WIDTH;
    d->area = (rdp_box){p->turn % 4 ? MAX(right - 2 * CANVAS_WIDTH, 0) : 0, top, right, top + 2};
    d->shape.origin = (rdp_point){right - CANVAS_WIDTH / 2, top + 1};
    any_prim_color(p, d);
    if (one_in(p->dice, 2))
        make_triangle(d);
    rdp_cover_area(p, d);
}

static void anywhere(rdp_painter *p, rdp_draw *d) {
    if (p->turn % 2)
        clipped(p, d);
    else
        coverage(p, d);
}

static void two_cycles(rdp_painter *p, rdp_draw *d) {
    rdp_add_triangle(p, d);
    d->set.modes.cycle_type = GP_RDP_TWO_CYCLE;
}

static void no_ops(rdp_painter *p, rdp_draw *d) {
    static const uint8_t ops[] = {GP_RDP_NOP, GP_RDP_SYNC_LOAD, GP_RDP_SYNC_TILE, GP_RDP_NOP};
    rdp_add_triangle(p, d);
    rdp_send(p, rdp_encode_op(ops[p->turn % G_N_ELEMENTS(ops)]));
}

static void unsynced(rdp_painter *p, rdp_draw *d) {
    scissor(p, d);
    d->hurries = true;
}

static const rdp_recipe recipes[] = {
    {{"fill16", "fill mode on a 16-bit image", 2}, fill, 0, ON_16_BIT, true},
    {{"fill32", "fill mode on a 32-bit image", 2}, fill, 0, ON_32_BIT, true},
    {{"fill8", "fill mode on an 8-bit image", 2}, fill, 0, ON_8_BIT, true},
    {{"fill-scissor", "the scissor in fill mode", 3}, fill_scissor, 0, ON_EITHER, true},
    {{"rectangle16", "rectangles in 1-cycle mode", 2}, rectangle, .canvas = ON_16_BIT},
    {{"rectangle32", "1-cycle mode on a 32-bit image", 2}, rectangle, .canvas = ON_32_BIT},
    {{"scissor", "the scissor in 1-cycle mode", 2}, scissor, .canvas = ON_16_BIT},
    {{"touching", "rectangles that only touch the scissor", 2}, touching, .canvas = ON_16_BIT},
    {{"fill-touching", "fill mode that only touches the scissor", 1},
     touching,
     GP_RDP_FILL,
     ON_16_BIT,
     true},
    {{"interlace", "an interlaced scissor", 2}, interlace, .canvas = ON_16_BIT},
    {{"fill-interlace", "interlace in fill mode", 1}, fill_interlace, 0, ON_16_BIT, true},
    {{"triangle", "flat triangles", 3}, triangle, .canvas = ON_EITHER},
    {{"fill-triangle", "triangles in fill mode", 3}, fill_triangle, 0, ON_EITHER, true},
    {{"coverage", "the coverage of edge pixels", 3}, coverage, .canvas = ON_EITHER},
    {{"edges", "flat, upright, thin and tiny triangles", 6}, edges, .canvas = ON_EITHER},
    {{"clipped", "triangles that reach far past the scissor", 6}, clipped, .canvas = ON_EITHER},
    {{"from-above", "triangles with negative Y", 2}, from_above, .canvas = ON_EITHER},
    {{"crossed", "triangles whose edges cross or do not meet", 3}, crossed, .canvas = ON_EITHER},
    {{"rectangle8", "1-cycle mode on an 8-bit image", 2}, rectangle, .canvas = ON_8_BIT},
    {{"fill-anywhere", "fill mode at any address, width and position", 4}, fill, 0, ON_ANY, true},
    {{"anywhere", "images of any address and width, to 1024 by 1024", 8},
     anywhere,
     .canvas = ON_ANY},
    {{"long-spans", "spans as wide as the image", 3}, long_spans, .canvas = ON_ANY},
    {{"two-cycle", "2-cycle mode", 2}, two_cycles, .canvas = ON_EITHER},
    {{"no-op", "No Op, and syncs that nothing needs", 1}, no_ops, .canvas = ON_EITHER},
    {{"unsynced", "primitive colour and scissor, which need no sync", 2},
     unsynced,
     .canvas = ON_EITHER},
};

const rdp_chapter rdp_shape_recipes = {recipes, G_N_ELEMENTS(recipes)};
