/* The rules that keep a draw clear of what n64brew's pages on the RDP list as hazards. */
#include "verify/rdp/recipes.h"

uint32_t rdp_operand_reads(bool is_alpha, uint32_t place, uint32_t code) {
    enum { A_NOISE = 7, VARYING = READS_COMBINED | READS_TEXEL0 | READS_TEXEL1 | READS_SHADE };
    if (place == GP_RDP_MULTIPLY && code == (is_alpha ? 0 : C_LOD_FRACTION))
        return READS_LOD;
    if (!is_alpha && place == GP_RDP_SUB_A && code == A_NOISE)
        return READS_NOISE;
    if (!is_alpha && place == GP_RDP_MULTIPLY && code >= C_ALPHA_OF)
        code -= C_ALPHA_OF;
    return 1U << code & VARYING;
}

static uint32_t cycle_reads(const gp_rdp_combine *cycle) {
    uint32_t reads = 0;
    for (uint32_t place = 0; place < GP_RDP_OPERANDS; place++)
        reads |= rdp_operand_reads(false, place, cycle->color[place]) |
                 rdp_operand_reads(true, place, cycle->alpha[place]);
    return reads;
}

/* Fill and copy modes write whole words at the scissor's sides, and copy hangs on a left one. */
static void round_scissor(rdp_draw *d) {
    enum { FOUR_PIXELS = 16 };
    d->set.scissor.left &= d->set.modes.cycle_type == GP_RDP_COPY ? 0 : -FOUR_PIXELS;
    d->set.scissor.right = (d->set.scissor.right & -FOUR_PIXELS) - 4;
}

static void settle_one_cycle(rdp_draw *d) {
    gp_rdp_combine idle_combine = d->set.combine[1];
    gp_rdp_blend idle_blend = d->set.modes.blend[0];
    d->set.combine[1] = d->set.combine[0];
    d->set.modes.blend[0] = d->set.modes.blend[1];
    if (d->varies_idle_cycle) {
        d->set.combine[0] = idle_combine;
        d->set.modes.blend[1] = idle_blend;
    }
}

/* An attribute that a primitive lacks is garbage. */
static void add_attributes(rdp_painter *p, rdp_draw *d, uint32_t reads) {
    const gp_rdp_modes *m = &d->set.modes;
    bool needs_z = (m->z_compare || m->z_update) && !m->prim_depth;
    if (reads & READS_SHADE || needs_z || m->perspective)
        rdp_add_triangle(p, d);
    if (gp_rdp_is_triangle(d->shape.op))
        d->shape.op |= (reads & READS_SHADE ? GP_RDP_WITH_SHADE : 0) |
                       (d->textured ? GP_RDP_WITH_TEXTURE : 0) | (needs_z ? GP_RDP_WITH_Z : 0);
    else if (d->textured && d->shape.op == GP_RDP_FILL_RECTANGLE)
        d->shape.op = GP_RDP_TEXTURE_RECTANGLE;
}

bool rdp_make_legal(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    bool obeys = p->strength != RDP_UNRULY;
    if (m->cycle_type >= GP_RDP_COPY) {
        if (obeys)
            round_scissor(d);
        return false;
    }
    /* In one cycle, LOD comes out wrong near a span's ends. */
    if (obeys && (m->lod || cycle_reads(&d->set.combine[0]) & READS_LOD))
        m->cycle_type = GP_RDP_TWO_CYCLE;
    bool two_cycles = m->cycle_type == GP_RDP_TWO_CYCLE;
    gp_rdp_blend last_blend = m->blend[1];
    uint32_t last_reads = cycle_reads(&d->set.combine[two_cycles]);
    uint32_t reads = cycle_reads(&d->set.combine[0]) | last_reads;
    if (last_blend.a == GP_RDP_A_SHADE || (two_cycles && m->blend[0].a == GP_RDP_A_SHADE))
        reads |= READS_SHADE;
    m->image_read |=
        obeys && (last_blend.p == GP_RDP_BLEND_MEMORY || last_blend.m == GP_RDP_BLEND_MEMORY);
    if (!two_cycles)
        settle_one_cycle(d);

    bool looks_ahead = last_reads & READS_TEXEL1 ||
                       (two_cycles && (m->alpha_compare || last_blend.a == GP_RDP_A_SHADE));
    if (!d->keeps_op)
        add_attributes(p, d, reads);
    if (obeys && looks_ahead) {
        rdp_cover_area(p, d);
        m->z_update = false;
    }
    return looks_ahead;
}
