/* Filtering, perspective, and what takes two texels. */
#include "verify/rdp/recipes.h"

enum { TEXEL_BITS = 21, W_BITS = 15 };

static void filter(rdp_painter *p, rdp_draw *d) {
    rdp_add_texture_triangle(p, d);
    rdp_add_formats(p, d);
    rdp_show(p, d, IN_TEXEL0);
    d->set.modes.four_texels = true;
}

static void filter_wrapped(rdp_painter *p, rdp_draw *d) {
    filter(p, d);
    rdp_add_wrapping(p, d);
}

/* Steps of a quarter or a half texel often land on the middle. */
static void mid_texel(rdp_painter *p, rdp_draw *d) {
    filter(p, d);
    d->set.modes.mid_texel = !one_in(p->dice, 6);
    rdp_cover_area(p, d);
    for (uint32_t i = GP_RDP_S; i <= GP_RDP_T; i++) {
        rdp_plane *plane = &d->shape.planes[i];
        plane->at_origin =
            33LL * RDP_TEXEL / 2 + (one_in(p->dice, 4) ? RDP_UNIT << below(p->dice, 4) : 0);
        plane->per_x = (int64_t)between(p->dice, -2, 2) * RDP_TEXEL / 2;
        plane->per_y = (int64_t)between(p->dice, -4, 4) * RDP_TEXEL / 4;
    }
}

/* Keeps the coordinates at the origin as they are. W changes by up to a half across a cell. */
static void divide_by_w(rdp_painter *p, rdp_draw *d, int32_t w_bits) {
    if (d->set.modes.perspective)
        return;
    d->set.modes.perspective = true;
    int64_t w = between(p->dice, 1 << w_bits >> 1, (1 << w_bits) * 7 / 8);
    d->shape.planes[GP_RDP_W].at_origin = w * RDP_UNIT;
    rdp_tilt(p, d, GP_RDP_W, w_bits + 10);
    for (uint32_t i = GP_RDP_S; i <= GP_RDP_T; i++) {
        rdp_plane *plane = &d->shape.planes[i];
        *plane = (rdp_plane){plane->at_origin * w >> W_BITS, plane->per_x * w >> W_BITS,
                             plane->per_y * w >> W_BITS};
    }
}

/* Far from 0 and filtered, a coordinate shows every bit of the reciprocal. */
static void far_coordinates(rdp_painter *p, rdp_draw *d) {
    filter(p, d);
    FOR_EACH_TILE (tile, d) {
        tile->s.mask = (uint8_t)between(p->dice, 5, 10);
        tile->t.mask = (uint8_t)between(p->dice, 5, 10);
    }
    d->shape.planes[GP_RDP_S].at_origin = within_bits(p->dice, 30);
    d->shape.planes[GP_RDP_T].at_origin = within_bits(p->dice, 30);
}

static void perspective(rdp_painter *p, rdp_draw *d) {
    far_coordinates(p, d);
    divide_by_w(p, d, p->turn % 2 ? W_BITS : 1 + (int32_t)(p->turn / 2 % W_BITS));
}

static void perspective_limits(rdp_painter *p, rdp_draw *d) {
    far_coordinates(p, d);
    if (one_in(p->dice, 2))
        rdp_add_wrapping(p, d);
    int32_t w_bits = between(p->dice, 2, W_BITS);
    divide_by_w(p, d, w_bits);
    rdp_tilt(p, d, GP_RDP_W, w_bits + 14);
    d->shape.planes[GP_RDP_S + p->turn % 2].at_origin = any_scale(p->dice, w_bits + 15, 31);
}

void rdp_add_two_textures(rdp_painter *p, rdp_draw *d) {
    filter(p, d);
    d->set.modes.four_texels = !one_in(p->dice, 4);
    d->set.modes.cycle_type = GP_RDP_TWO_CYCLE;
    rdp_add_constants(p, d);
    const gp_rdp_combine mixed = {{IN_TEXEL1, IN_TEXEL0, IN_ENV, IN_TEXEL0},
                                  {IN_TEXEL1, IN_TEXEL0, IN_ENV, IN_TEXEL0}};
    d->set.combine[0] = mixed;
    d->set.combine[1] = rdp_showing(IN_COMBINED);
}

static void two_textures(rdp_painter *p, rdp_draw *d) {
    rdp_add_two_textures(p, d);
    if (one_in(p->dice, 2))
        rdp_add_wrapping(p, d);
    if (one_in(p->dice, 2)) {
        rdp_add_combiner(p, d, READS_TEXEL0 | READS_TEXEL1);
        d->set.combine[1] = rdp_showing(IN_COMBINED);
        rdp_mix_color(&d->set.combine[1], IN_ENV, IN_COMBINED, C_ALPHA_OF + IN_COMBINED,
                      IN_COMBINED);
    }
}

enum { DETAIL = 1, SHARPEN = 2, FRACTION_ONLY = 4 };

/* From a 16th of a texel for each pixel to beyond the last level, along one of four gradients. */
static void level_of_detail(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    rdp_add_two_textures(p, d);
    m->lod = p->variant != FRACTION_ONLY;
    m->detail = p->variant & DETAIL;
    m->sharpen = p->variant & SHARPEN;
    d->shape.max_level = (uint8_t)(one_in(p->dice, 2) ? 7 : below(p->dice, 8));
    d->set.min_lod = (uint8_t)(one_in(p->dice, 2) ? edgy(p->dice, 5) : 0);
    FOR_EACH_TILE (tile, d) {
        tile->s = tile->t = (gp_rdp_tile_axis){.mask = 5};
        tile->s.shift = tile->t.shift = (uint8_t)((tile - d->set.tiles - d->shape.tile) & 7);
    }
    bool is_magnified = (m->detail || m->sharpen) && one_in(p->dice, 2);
    int32_t bits =
        TEXEL_BITS + (is_magnified ? between(p->dice, -2, 0) : (int32_t)(p->turn % 13) - 2);
    rdp_tilt(p, d, GP_RDP_S, bits - 1);
    rdp_tilt(p, d, GP_RDP_T, bits - 1);
    rdp_tilt(p, d, (uint32_t)between(p->dice, GP_RDP_S, GP_RDP_T), bits);
    if (!one_in(p->dice, 4))
        divide_by_w(p, d, between(p->dice, 13, W_BITS));
    d->set.combine[0].color[GP_RDP_MULTIPLY] = C_LOD_FRACTION;
    if (one_in(p->dice, 4))
        rdp_add_combiner(p, d, READS_TEXEL0 | READS_TEXEL1 | READS_LOD);
}

void rdp_add_level_of_detail(rdp_painter *p, rdp_draw *d) {
    p->variant = p->turn % 3;
    level_of_detail(p, d);
}

static void lod_limits(rdp_painter *p, rdp_draw *d) {
    rdp_add_level_of_detail(p, d);
    divide_by_w(p, d, W_BITS);
    rdp_tilt(p, d, GP_RDP_W, between(p->dice, 27, 29));
}

/* The first cycle filters or converts; a second converts what the first filtered. */
static void yuv(rdp_painter *p, rdp_draw *d) {
    static const uint16_t for_video[] = {175, 512 - 43, 512 - 89, 222, 114, 42};
    gp_rdp_modes *m = &d->set.modes;
    rdp_add_texture_triangle(p, d);
    rdp_add_constants(p, d);
    if (one_in(p->dice, 3))
        memcpy(d->set.convert, for_video, sizeof for_video);
    FOR_EACH_TILE (tile, d)
        rdp_set_format(tile, FORMAT(YUV, 16));
    m->cycle_type = (uint8_t)p->variant;
    m->tlut = m->lod = m->filters[1] = false;
    m->filters[0] = m->four_texels = m->convert_one = m->cycle_type == GP_RDP_TWO_CYCLE;
    uint8_t texel = m->convert_one ? IN_TEXEL1 : IN_TEXEL0;
    rdp_show(p, d, texel);
    if (one_in(p->dice, 2))
        rdp_mix_color(&d->set.combine[0], texel, B_K4, C_K5, texel);
}

static const rdp_recipe recipes[] = {
    {{"yuv", "converting YUV, with K0 to K5", 3}, yuv, GP_RDP_ONE_CYCLE, .canvas = ON_EITHER},
    {{"filter", "the three-point filter, on each format", 5}, filter, .canvas = ON_EITHER},
    {{"filter-wrap", "filtering across a tile's edges", 8}, filter_wrapped, .canvas = ON_EITHER},
    {{"mid-texel", "averaging four texels at their middle", 2}, mid_texel, .canvas = ON_32_BIT},
    {{"perspective", "perspective, with W of each size", 8}, perspective, .canvas = ON_EITHER},
    {{"perspective-limits", "quotients that overflow, and W below 0", 5},
     perspective_limits,
     .canvas = ON_EITHER},
    {{"two-textures", "two tiles in 2-cycle mode", 6}, two_textures, .canvas = ON_EITHER},
    {{"yuv-filter", "filtering YUV, and then converting it", 3},
     yuv,
     GP_RDP_TWO_CYCLE,
     .canvas = ON_EITHER},
    {{"lod-fraction", "the LOD fraction", 3}, level_of_detail, FRACTION_ONLY, .canvas = ON_EITHER},
    {{"lod", "choosing tiles by LOD", 7}, level_of_detail, .canvas = ON_EITHER},
    {{"sharpen", "sharpened textures", 4}, level_of_detail, SHARPEN, .canvas = ON_EITHER},
    {{"detail", "detail textures", 5}, level_of_detail, DETAIL, .canvas = ON_EITHER},
    {{"lod-limits", "LOD where a coordinate overflows", 5}, lod_limits, .canvas = ON_EITHER},
};

const rdp_chapter rdp_sampling_recipes = {recipes, G_N_ELEMENTS(recipes)};
