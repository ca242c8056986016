/* Which texel a coordinate finds, and what its bits mean. TMEM is random all through. */
#include "verify/rdp/recipes.h"

enum { TEXEL_BITS = 21, LAST_TEXEL = 4 * 1023, WIDEST_MASK = 10 };

/* One texel to a pixel, inside the lower half of TMEM. */
void rdp_add_texture(rdp_painter *p, rdp_draw *d) {
    if (d->textured)
        return;
    d->textured = true;
    d->shape.tile = (uint8_t)below(p->dice, GP_RDP_TILES);
    FOR_EACH_TILE (tile, d) {
        *tile = (gp_rdp_tile){.s.high = LAST_TEXEL, .t.high = LAST_TEXEL, .size = GP_RDP_16_BIT};
        tile->line = (uint16_t)between(p->dice, 6, 9);
        tile->tmem = (uint16_t)below(p->dice, 128);
    }
    d->shape.planes[GP_RDP_S] = (rdp_plane){(int64_t)RDP_TEXEL * CELL_WIDTH / 2, RDP_TEXEL, 0};
    d->shape.planes[GP_RDP_T] = (rdp_plane){(int64_t)RDP_TEXEL * CELL_HEIGHT / 2, 0, RDP_TEXEL};
    d->set.combine[0] = rdp_showing(IN_TEXEL0);
}

static void scaled_rectangle(rdp_painter *p, rdp_draw *d) {
    rdp_add_texture(p, d);
    d->shape.planes[GP_RDP_S].at_origin = between(p->dice, 52 * RDP_TEXEL, 60 * RDP_TEXEL);
    d->shape.planes[GP_RDP_T].at_origin = between(p->dice, 16 * RDP_TEXEL, 20 * RDP_TEXEL);
    d->shape.planes[GP_RDP_S].per_x = any_scale(p->dice, TEXEL_BITS - 1, TEXEL_BITS + 2);
    d->shape.planes[GP_RDP_T].per_y = any_scale(p->dice, TEXEL_BITS - 1, TEXEL_BITS + 1);
    if (gp_rdp_is_triangle(d->shape.op))
        return;
    d->shape.op = (uint8_t)p->variant;
    d->shape.corners[0].x += below(p->dice, 4);
    d->shape.corners[0].y += below(p->dice, 4);
}

static void one_format(rdp_painter *p, rdp_draw *d) {
    rdp_add_texture(p, d);
    rdp_show(p, d, IN_TEXEL0);
    FOR_EACH_TILE (tile, d) {
        rdp_set_format(tile, p->variant);
        tile->palette = (uint8_t)below(p->dice, 16);
    }
    d->set.modes.tlut = p->variant >> 2 == GP_RDP_CI;
}

static void ia_palette(rdp_painter *p, rdp_draw *d) {
    p->variant = p->turn % 2 ? FORMAT(CI, 4) : FORMAT(CI, 8);
    one_format(p, d);
    d->set.modes.tlut_is_ia = true;
}

void rdp_add_formats(rdp_painter *p, rdp_draw *d) {
    static const uint8_t direct[] = {FORMAT(RGBA, 16), FORMAT(RGBA, 32), FORMAT(IA, 4),
                                     FORMAT(IA, 8),    FORMAT(IA, 16),   FORMAT(I, 4),
                                     FORMAT(I, 8)};
    static const uint8_t indexed[] = {FORMAT(CI, 4), FORMAT(CI, 8)};
    rdp_add_texture(p, d);
    bool tlut = d->set.modes.tlut = one_in(p->dice, 4);
    d->set.modes.tlut_is_ia = one_in(p->dice, 2);
    d->set.modes.filters[0] = d->set.modes.filters[1] = true;
    d->set.modes.convert_one = false;
    FOR_EACH_TILE (tile, d) {
        rdp_set_format(tile, tlut ? indexed[below(p->dice, G_N_ELEMENTS(indexed))]
                                  : direct[below(p->dice, G_N_ELEMENTS(direct))]);
        tile->palette = (uint8_t)below(p->dice, 16);
    }
}

void rdp_add_texture_triangle(rdp_painter *p, rdp_draw *d) {
    rdp_add_texture(p, d);
    rdp_add_triangle(p, d);
    if (d->shape.op & GP_RDP_WITH_TEXTURE)
        return;
    d->shape.op |= GP_RDP_WITH_TEXTURE;
    for (uint32_t i = GP_RDP_S; i <= GP_RDP_T; i++) {
        d->shape.planes[i].at_origin = between(p->dice, 16 * RDP_TEXEL, 20 * RDP_TEXEL);
        rdp_tilt(p, d, i, TEXEL_BITS);
    }
}

static void all_kinds(rdp_painter *p, rdp_draw *d) {
    uint32_t kind = p->turn % 8;
    rdp_add_triangle(p, d);
    if (kind & GP_RDP_WITH_SHADE)
        rdp_add_shade(p, d);
    if (kind & GP_RDP_WITH_TEXTURE)
        rdp_add_texture_triangle(p, d);
    if (kind & GP_RDP_WITH_Z)
        rdp_add_depth(p, d);
    if (kind & GP_RDP_WITH_SHADE && kind & GP_RDP_WITH_TEXTURE)
        rdp_mix_color(&d->set.combine[0], IN_TEXEL0, IN_ZERO, IN_SHADE, IN_ZERO);
}

static void tmem_wrap(rdp_painter *p, rdp_draw *d) {
    rdp_add_texture_triangle(p, d);
    rdp_add_formats(p, d);
    FOR_EACH_TILE (tile, d) {
        tile->line = (uint16_t)edgy(p->dice, 9);
        tile->tmem = (uint16_t)edgy(p->dice, 9);
    }
}

enum { CLAMPS = 1, MASKS = 2, MIRRORS = 4, SHIFTS = 8 };

/* The coordinate runs past both ends of a tile that is about 2 to that power texels long. */
static void wrap_axis(rdp_painter *p, rdp_draw *d, uint32_t attribute, uint32_t uses) {
    int32_t bits = one_in(p->dice, 2) ? between(p->dice, 1, 4) : between(p->dice, 5, WIDEST_MASK);
    int32_t shift = uses & SHIFTS ? below(p->dice, 16) : 0;
    int32_t rightward = shift > 10 ? shift - 16 : shift;
    int32_t room = MAX(LAST_TEXEL >> MAX(rightward, 0), 8);
    int32_t low = one_in(p->dice, 3) ? below(p->dice, 16) : below(p->dice, room);
    FOR_EACH_TILE (tile, d) {
        gp_rdp_tile_axis *axis = attribute == GP_RDP_S ? &tile->s : &tile->t;
        axis->low = (uint16_t)(low & ~7) + below(p->dice, 4);
        int32_t high = axis->low + between(p->dice, 2 << bits, 8 << bits);
        axis->high = (uint16_t)MIN(high, 0xFFF);
        axis->mask = (uint8_t)(uses & MASKS ? bits : 0);
        axis->mask += axis->mask == WIDEST_MASK ? below(p->dice, 6) : 0;
        axis->clamp = uses & CLAMPS && !one_in(p->dice, 3);
        axis->mirror = uses & MIRRORS && !one_in(p->dice, 4);
        axis->shift = (uint8_t)shift;
    }
    int64_t middle = (low + (2LL << bits)) * (RDP_TEXEL / 4);
    d->shape.planes[attribute].at_origin = (middle << (rightward + 5) >> 5) % (1LL << 31);
    rdp_tilt(p, d, attribute, MIN(TEXEL_BITS + bits + rightward - 1, 28));
}

static void wrap_with(rdp_painter *p, rdp_draw *d, uint32_t s_uses, uint32_t t_uses) {
    rdp_add_texture_triangle(p, d);
    wrap_axis(p, d, GP_RDP_S, s_uses);
    wrap_axis(p, d, GP_RDP_T, t_uses);
}

static void wrap(rdp_painter *p, rdp_draw *d) {
    wrap_with(p, d, p->variant, p->variant);
}

void rdp_add_wrapping(rdp_painter *p, rdp_draw *d) {
    uint32_t uses = g_rand_int(p->dice);
    /* A mask, more often than not. */
    uses |= uses >> 8 & (MASKS << 4 | MASKS);
    wrap_with(p, d, uses % 16, uses / 16 % 16);
}

static void combine_texels(rdp_painter *p, rdp_draw *d) {
    rdp_add_texture_triangle(p, d);
    rdp_add_formats(p, d);
    rdp_add_combiner(p, d, READS_TEXEL0);
    d->set.modes.force_blend = true;
    d->set.modes.blend[1] = (gp_rdp_blend){.m = GP_RDP_BLEND_MEMORY};
}

static const rdp_recipe recipes[] = {
    {{"texture-rectangle", "Load Tile, and a rectangle of RGBA16", 2},
     rdp_add_texture,
     .canvas = ON_EITHER},
    {{"texture-scaled", "scaled texture rectangles", 3},
     scaled_rectangle,
     GP_RDP_TEXTURE_RECTANGLE,
     .canvas = ON_EITHER},
    {{"texture-flipped", "flipped texture rectangles", 2},
     scaled_rectangle,
     GP_RDP_TEXTURE_RECTANGLE_FLIP,
     .canvas = ON_EITHER},
    {{"rgba16", "RGBA16 texels, with their alpha", 1},
     one_format,
     FORMAT(RGBA, 16),
     .canvas = ON_32_BIT},
    {{"rgba32", "RGBA32 texels", 1}, one_format, FORMAT(RGBA, 32), .canvas = ON_32_BIT},
    {{"ia4", "IA4 texels", 1}, one_format, FORMAT(IA, 4), .canvas = ON_32_BIT},
    {{"ia8", "IA8 texels", 1}, one_format, FORMAT(IA, 8), .canvas = ON_32_BIT},
    {{"ia16", "IA16 texels", 1}, one_format, FORMAT(IA, 16), .canvas = ON_32_BIT},
    {{"i4", "I4 texels", 1}, one_format, FORMAT(I, 4), .canvas = ON_32_BIT},
    {{"i8", "I8 texels", 1}, one_format, FORMAT(I, 8), .canvas = ON_32_BIT},
    {{"ci8", "Load TLUT, and CI8 texels", 2}, one_format, FORMAT(CI, 8), .canvas = ON_32_BIT},
    {{"ci4", "CI4 texels, and their palettes", 2}, one_format, FORMAT(CI, 4), .canvas = ON_32_BIT},
    {{"ia-palette", "a TLUT of IA16", 1}, ia_palette, .canvas = ON_32_BIT},
    {{"texture-triangle", "textured triangles", 3}, rdp_add_texture_triangle, .canvas = ON_EITHER},
    {{"triangle-kinds", "all eight triangle commands", 2}, all_kinds, .canvas = ON_EITHER},
    {{"tmem-wrap", "tiles that run past the end of TMEM", 4}, tmem_wrap, .canvas = ON_EITHER},
    {{"clamp", "clamping to the tile's size", 4}, wrap, CLAMPS, .canvas = ON_EITHER},
    {{"mask", "each texture mask", 4}, wrap, MASKS, .canvas = ON_EITHER},
    {{"mirror", "mirroring", 4}, wrap, MASKS | MIRRORS, .canvas = ON_EITHER},
    {{"clamp-mask", "clamping together with a mask", 3},
     wrap,
     CLAMPS | MASKS | MIRRORS,
     .canvas = ON_EITHER},
    {{"shift", "each texture shift", 6}, wrap, CLAMPS | MASKS | SHIFTS, .canvas = ON_EITHER},
    {{"combine-texel", "a texel in each place of the combiner", 4},
     combine_texels,
     .canvas = ON_EITHER},
};

const rdp_chapter rdp_texture_recipes = {recipes, G_N_ELEMENTS(recipes)};
