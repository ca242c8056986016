/* The texture filter: three-point interpolation, and conversion from YUV. */
#ifndef RDP_FILTER_H
#define RDP_FILTER_H

#include "texels.h"

/* A point lies in one of the two triangles of a square of texels. */
typedef struct {
    color corner, beside, below, opposite; /* as seen from the triangle's right angle */
} texel_square;

typedef struct {
    shorts s, t; /* fractions */
    shorts upper;
} filter_weights;

ALWAYS_INLINE filter_weights weights_of(shorts s, shorts t) {
    return (filter_weights){s, t, s + t > 31};
}

ALWAYS_INLINE texel_square fetch_square(const gp_rdp *rdp, const tile_plan *tile, texel_format f,
                                        tile_position s, tile_position t, shorts upper,
                                        bool needs_opposite) {
    /* The row below the last of a mask is found with only 8 bits. */
    shorts top = t.whole & 0xFF, down = choose(t.to_next < -1, -top, t.to_next), across = s.to_next;
    if (!rdp->settings.modes.four_texels)
        down = across = NONE;
    tile_row near = row_of(tile, top + (down & upper)), far = row_of(tile, top + (down & ~upper));
    texel_square square;
    square.corner = fetch_texel(rdp->tmem, f, near, s.whole, across & upper, 0);
    square.beside = fetch_texel(rdp->tmem, f, near, s.whole, across & ~upper, 1);
    square.below = fetch_texel(rdp->tmem, f, far, s.whole, across & upper, 2);
    square.opposite = needs_opposite ? fetch_texel(rdp->tmem, f, far, s.whole, across & ~upper, 3)
                                     : square.corner;
    return square;
}

/* Chroma has half the resolution, so luma may lie in the other triangle. Where the two come from
 * the same bits of TMEM, though, luma keeps chroma's texels. */
ALWAYS_INLINE void turn_luma(texel_square *q, shorts other_triangle) {
    for (uint32_t c = GP_RDP_BLUE; c <= GP_RDP_ALPHA; c++) {
        shorts diagonal = (q->corner.at[c] ^ q->opposite.at[c]) & other_triangle;
        shorts sides = (q->beside.at[c] ^ q->below.at[c]) & other_triangle;
        q->corner.at[c] ^= diagonal;
        q->opposite.at[c] ^= diagonal;
        q->beside.at[c] ^= sides;
        q->below.at[c] ^= sides;
    }
}

ALWAYS_INLINE shorts is_centered(filter_weights w) {
    return (w.s == 16) & (w.t == 16);
}

ALWAYS_INLINE shorts interpolate(const texel_square *q, uint32_t c, filter_weights w,
                                 bool mid_texel) {
    shorts corner = q->corner.at[c];
    shorts across = q->beside.at[c] - corner, down = q->below.at[c] - corner;
    shorts sum = choose(w.upper, 32 - w.s, w.s) * across + choose(w.upper, 32 - w.t, w.t) * down;
    if (mid_texel)
        sum += (q->opposite.at[c] - corner - across - down) * 8 & is_centered(w);
    return corner + ((sum + 16) >> 5);
}

/* The first cycle's red and green take the fractions' place, and its blue the corner's. */
ALWAYS_INLINE shorts interpolate_by(const color *first, const texel_square *q, uint32_t c,
                                    filter_weights w, bool mid_texel) {
    shorts corner = q->corner.at[c];
    lanes sum = widened(first->at[GP_RDP_RED]) * widened(q->beside.at[c] - corner) +
                widened(first->at[GP_RDP_GREEN]) * widened(q->below.at[c] - corner);
    if (mid_texel)
        sum += widened((q->opposite.at[c] - corner) & is_centered(w)) * 64;
    return overflowed(first->at[GP_RDP_BLUE] + narrowed((sum + 0x80) >> 8));
}

static void convert_yuv(const gp_rdp_settings *settings, const color *yuv, color *out) {
    int32_t k[4];
    for (uint32_t i = 0; i < 4; i++)
        k[i] = sign_extend(settings->convert[i], 9) * 2 + 1;
    lanes u = widened(yuv->at[GP_RDP_RED]), v = widened(yuv->at[GP_RDP_GREEN]);
    const lanes sums[GP_RDP_CHANNELS] = {k[0] * v, k[1] * u + k[2] * v, k[3] * u, ZERO};
    shorts y = yuv->at[GP_RDP_BLUE];
    EACH_CHANNEL(c, GP_RDP_CHANNELS) out->at[c] = overflowed(y + narrowed((sums[c] + 0x80) >> 8));
}

/* `first` is the first cycle's texel, if this is a second cycle that converts it. */
ALWAYS_INLINE color sample_as(const gp_rdp *rdp, const tile_plan *tile, texel_format f,
                              const shorts *st, bool filters, const color *first) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    tile_position s = position_in_tile(&tile->s, st[0]), t = position_in_tile(&tile->t, st[1]);
    if (!modes->four_texels && !f.tlut)
        return first ? gray(overflowed(first->at[GP_RDP_BLUE]), overflowed(first->at[GP_RDP_BLUE]))
                     : fetch_texel(rdp->tmem, f, row_of(tile, t.whole & 0xFF), s.whole, NONE, 0);
    bool yuv = f.format == GP_RDP_YUV;
    filter_weights luma = weights_of(s.fraction, t.fraction);
    filter_weights chroma =
        yuv ? weights_of(s.fraction >> 1 | (s.whole & 1) << 4, t.fraction) : luma;
    texel_square square = fetch_square(rdp, tile, f, s, t, chroma.upper, yuv || modes->mid_texel);
    if (yuv && !f.tlut && f.size >= GP_RDP_16_BIT)
        turn_luma(&square, luma.upper ^ chroma.upper);
    color texel = square.corner;
    if (filters) {
        EACH_CHANNEL(c, GP_RDP_CHANNELS) {
            filter_weights w = c < GP_RDP_BLUE ? chroma : luma;
            texel.at[c] = first ? interpolate_by(first, &square, c, w, modes->mid_texel)
                                : interpolate(&square, c, w, modes->mid_texel);
        }
    }
    return texel;
}

static void sample_any_tile(const gp_rdp *rdp, const tile_plan *tile, const shorts *st,
                            bool filters, const color *first, color *out) {
    *out = sample_as(rdp, tile, tile->texels, st, filters, first);
    if (!filters)
        convert_yuv(&rdp->settings, first ? first : out, out);
}

/* The commonest kinds of texel each have the filter compiled for them. */
static void sample_tile(const gp_rdp *rdp, const tile_plan *tile, const shorts *st, bool filters,
                        const color *first, color *out) {
    texel_format f = tile->texels;
    if (!filters || first || f.format == GP_RDP_YUV)
        sample_any_tile(rdp, tile, st, filters, first, out);
    else if (f.tlut)
        *out =
            sample_as(rdp, tile, (texel_format){GP_RDP_CI, f.size, f.palette, true, f.tlut_is_ia},
                      st, true, NULL);
    else if (f.format == GP_RDP_RGBA && f.size == GP_RDP_16_BIT)
        *out = sample_as(rdp, tile, (texel_format){.format = GP_RDP_RGBA, .size = GP_RDP_16_BIT},
                         st, true, NULL);
    else
        *out = sample_as(rdp, tile, f, st, true, NULL);
}

/* Each is planned as it is first wanted. */
typedef struct {
    uint32_t planned; /* a bit for each */
    tile_plan tiles[GP_RDP_TILES];
} tile_plans;

ALWAYS_INLINE const tile_plan *plan_of(const gp_rdp *rdp, tile_plans *plans, uint32_t number) {
    if (!(plans->planned >> number & 1)) {
        plan_tile(&plans->tiles[number], &rdp->settings, number);
        plans->planned |= 1U << number;
    }
    return &plans->tiles[number];
}

/* With LOD, each lane has its own tile. `first` is NULL in the first cycle. */
ALWAYS_INLINE void sample(const gp_rdp *rdp, tile_plans *plans, shorts tiles, const shorts *st,
                          const color *first, color *out) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    bool filters = modes->filters[first != NULL];
    color factors, more;
    if (first && modes->convert_one) {
        EACH_CHANNEL(c, GP_RDP_CHANNELS) factors.at[c] = shifted_up(first->at[c], 7) >> 7;
    }
    const color *converted = first && modes->convert_one ? &factors : NULL;
    sample_tile(rdp, plan_of(rdp, plans, (uint32_t)tiles[0]), st, filters, converted, out);
    for (uint32_t left = modes->lod ? which(tiles != tiles[0]) : 0; left;) {
        int16_t tile = tiles[__builtin_ctz(left)];
        sample_tile(rdp, plan_of(rdp, plans, (uint32_t)tile), st, filters, converted, &more);
        *out = choose_color(tiles == tile, more, *out);
        left &= ~which(tiles == tile);
    }
}

#endif
