/* The Z image. Depths here have 18 bits, and dz counts in eights of them. */
#include "verify/rdp/recipes.h"

enum { FARTHEST = 0x3FFFF, Z_FRACTION_BITS = 13, EXPONENTS = 8, LARGEST_DZ_EXPONENT = 15 };

void rdp_add_depth(rdp_painter *p, rdp_draw *d) {
    rdp_add_triangle(p, d);
    int32_t exponent = (int32_t)(p->turn % EXPONENTS);
    int32_t nearest = FARTHEST + 1 - ((FARTHEST + 1) >> exponent);
    int32_t range = (FARTHEST + 1) >> MIN(exponent + 1, EXPONENTS - 1);
    int32_t z = nearest + below(p->dice, range);
    d->shape.planes[GP_RDP_Z].at_origin = (int64_t)z << Z_FRACTION_BITS;
    rdp_tilt(p, d, GP_RDP_Z, between(p->dice, 12, 27 - exponent));
    d->set.modes.z_update = true;
}

static void steep_depth(rdp_painter *p, rdp_draw *d) {
    rdp_add_depth(p, d);
    rdp_plane *z = &d->shape.planes[GP_RDP_Z];
    z->at_origin = (int64_t)edgy(p->dice, 16) * RDP_UNIT;
    rdp_tilt(p, d, GP_RDP_Z, between(p->dice, 24, 31));
    if (one_in(p->dice, 3))
        z->per_x = 0;
    else if (one_in(p->dice, 2))
        z->per_y = 0;
}

static int32_t dz_exponent_of(const rdp_draw *d) {
    const rdp_plane *z = &d->shape.planes[GP_RDP_Z];
    if (d->set.modes.prim_depth)
        return (int32_t)g_bit_storage(d->set.prim_dz / 2);
    return (int32_t)g_bit_storage((gulong)((llabs(z->per_x) + llabs(z->per_y)) / RDP_UNIT));
}

/* Puts most of the stored depths at or beside a limit of some mode's test. */
static void stage_near_limits(rdp_painter *p, const rdp_draw *d, rdp_point pixel) {
    int32_t own = dz_exponent_of(d);
    int32_t stored = one_in(p->dice, 4) ? below(p->dice, 16) : own + between(p->dice, -3, 2);
    stored = CLAMP(stored, 0, LARGEST_DZ_EXPONENT);
    int64_t z = d->set.modes.prim_depth
                    ? d->set.prim_z * 8LL
                    : rdp_plane_at(&d->shape, GP_RDP_Z, pixel) >> Z_FRACTION_BITS;
    int32_t dz = 8 << MAX(own, stored);
    z += one_in(p->dice, 3) ? between(p->dice, -2 * dz, 2 * dz) : dz * between(p->dice, -2, 2);
    z += one_in(p->dice, 2) ? any_scale(p->dice, 1, 7) : 0;
    z = one_in(p->dice, 12) ? FARTHEST : z;
    rdp_stage_depth(p, pixel, (uint32_t)CLAMP(z, 0, FARTHEST), (uint32_t)stored);
}

static void compare_as(rdp_painter *p, rdp_draw *d, uint32_t mode) {
    gp_rdp_modes *m = &d->set.modes;
    m->z_compare = true;
    m->z_mode = (uint8_t)mode;
    m->z_update = !one_in(p->dice, 4);
    /* Without the old coverage, every pixel overflows it, and only the plainest test is made. */
    m->image_read |= !one_in(p->dice, 4);
    m->coverage_times_alpha |= one_in(p->dice, 2);
    for (int32_t y = d->area.top; y < d->area.bottom; y++)
        for (int32_t x = d->area.left; x < d->area.right; x++)
            stage_near_limits(p, d, (rdp_point){x, y});
}

static void compare(rdp_painter *p, rdp_draw *d) {
    if (one_in(p->dice, 8))
        steep_depth(p, d);
    else
        rdp_add_depth(p, d);
    compare_as(p, d, p->variant);
}

static void prim_depth(rdp_painter *p, rdp_draw *d) {
    bool is_rectangle = !gp_rdp_is_triangle(d->shape.op) && one_in(p->dice, 2);
    rdp_shape before = d->shape;
    rdp_add_depth(p, d);
    d->set.modes.prim_depth = true;
    d->set.prim_z = (uint16_t)(d->shape.planes[GP_RDP_Z].at_origin / RDP_UNIT);
    /* Only a power of two is safe, and $FFFF. */
    int32_t power = below(p->dice, 18);
    d->set.prim_dz = (uint16_t)(power == 17 ? 0xFFFF : 1 << power);
    d->shape.op |= GP_RDP_WITH_Z;
    if (is_rectangle)
        d->shape = before;
    if (!one_in(p->dice, 6))
        compare_as(p, d, (uint32_t)below(p->dice, 4));
}

/* The two surfaces' dz weigh their colours. */
static void blend_by_depth(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    m->cycle_type = one_in(p->dice, 3) ? GP_RDP_TWO_CYCLE : m->cycle_type;
    rdp_add_blender(p, d);
    m->blend[1] = (gp_rdp_blend){.m = GP_RDP_BLEND_MEMORY, .b = GP_RDP_B_MEMORY};
    m->antialias = true;
    m->alpha_from_coverage = one_in(p->dice, 2);
    m->force_blend = one_in(p->dice, 4);
    if (p->turn % 6 == 0) {
        steep_depth(p, d);
    } else {
        rdp_add_depth(p, d);
        compare_as(p, d, (uint32_t)below(p->dice, 4));
    }
}

/* A second surface is tested against what the first one wrote. */
static void layers(rdp_painter *p, rdp_draw *d) {
    rdp_add_depth(p, d);
    rdp_paint(p, d);
    rdp_plane *z = &d->shape.planes[GP_RDP_Z];
    z->per_x += z->per_y / between(p->dice, 1, 8);
    rdp_add_constants(p, d);
    d->hurries = false;
    d->set.modes.z_compare = d->set.modes.image_read = true;
    d->set.modes.z_mode = p->turn / 3 % 4;
}

/* As games clear it: by making it the colour image. */
static void cleared(rdp_painter *p, rdp_draw *d) {
    rdp_add_depth(p, d);
    d->set.modes.z_compare = true;
    rdp_draw clear = rdp_plain_draw(p);
    clear.set.modes = (gp_rdp_modes){.cycle_type = GP_RDP_FILL};
    clear.set.color_image.address = p->canvas.z_address;
    clear.set.color_image.format = GP_RDP_RGBA;
    clear.set.color_image.size = GP_RDP_16_BIT;
    clear.set.fill_color = p->turn % 2 ? 0xFFFCFFFC : g_rand_int(p->dice);
    clear.shape.corners[1].x -= 4;
    clear.shape.corners[1].y -= 4;
    rdp_paint(p, &clear);
}

static const rdp_recipe recipes[] = {
    {{"z-update", "writing Z, with each exponent", 4}, rdp_add_depth, .canvas = ON_16_BIT},
    {{"z-overflow", "Z that is steep or out of range", 4}, steep_depth, .canvas = ON_16_BIT},
    {{"z-opaque", "Z compare in opaque mode", 6}, compare, GP_RDP_Z_OPAQUE, .canvas = ON_EITHER},
    {{"z-interpenetrating", "Z compare in interpenetrating mode", 6},
     compare,
     GP_RDP_Z_INTERPENETRATING,
     .canvas = ON_EITHER},
    {{"z-transparent", "Z compare in transparent mode", 2},
     compare,
     GP_RDP_Z_TRANSPARENT,
     .canvas = ON_EITHER},
    {{"z-decal", "Z compare in decal mode", 5}, compare, GP_RDP_Z_DECAL, .canvas = ON_EITHER},
    {{"z-primitive", "primitive depth", 8}, prim_depth, .canvas = ON_EITHER},
    {{"z-blend", "antialiasing weighted by dz", 7}, blend_by_depth, .canvas = ON_EITHER},
    {{"z-layers", "testing Z that was just written", 2}, layers, .canvas = ON_EITHER},
    {{"z-cleared", "a Z image cleared in fill mode", 3}, cleared, .canvas = ON_ANY},
};

const rdp_chapter rdp_depth_recipes = {recipes, G_N_ELEMENTS(recipes)};
