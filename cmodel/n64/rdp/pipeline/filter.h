/* The texture filter: three-point interpolation, and conversion from YUV. */
#ifndef RDP_FILTER_H
#define RDP_FILTER_H

#include "texels.h"

/* A point lies in one of the two triangles of a square of texels. */
typedef struct {
    color corner, beside, below, opposite; /* as seen from the triangle's right angle */
} texel_square;

typedef struct {
    lanes s, t; /* fractions */
    lanes upper;
} filter_weights;

ALWAYS_INLINE filter_weights weights_of(lanes s, lanes t) {
    return (filter_weights){s, t, s + t > 31};
}

ALWAYS_INLINE texel_square fetch_square(const gp_rdp *rdp, const gp_rdp_tile *tile, tile_position s,
                                        tile_position t, lanes upper, bool needs_opposite) {
    /* The row below the last of a mask is found with only 8 bits. */
    lanes top = t.whole & 0xFF, down = pick(t.to_next < -1, -top, t.to_next), across = s.to_next;
    if (!rdp->settings.modes.four_texels)
        down = across = ZERO;
    tile_row near = row_of(tile, top + (down & upper)), far = row_of(tile, top + (down & ~upper));
    texel_square square;
    square.corner = fetch_texel(rdp, tile, near, s.whole, across & upper, 0);
    square.beside = fetch_texel(rdp, tile, near, s.whole, across & ~upper, 1);
    square.below = fetch_texel(rdp, tile, far, s.whole, across & upper, 2);
    square.opposite =
        needs_opposite ? fetch_texel(rdp, tile, far, s.whole, across & ~upper, 3) : square.corner;
    return square;
}

/* Chroma has half the resolution, so luma may lie in the other triangle. Where the two come from
 * the same bits of TMEM, though, luma keeps chroma's texels. */
ALWAYS_INLINE void turn_luma(texel_square *q, lanes other_triangle) {
    for (uint32_t c = GP_RDP_BLUE; c <= GP_RDP_ALPHA; c++) {
        lanes diagonal = (q->corner.at[c] ^ q->opposite.at[c]) & other_triangle;
        lanes sides = (q->beside.at[c] ^ q->below.at[c]) & other_triangle;
        q->corner.at[c] ^= diagonal;
        q->opposite.at[c] ^= diagonal;
        q->beside.at[c] ^= sides;
        q->below.at[c] ^= sides;
    }
}

/* With `factors`, which is the first cycle's texel, its red and green take the fractions' place. */
ALWAYS_INLINE lanes interpolate(const texel_square *q, uint32_t c, filter_weights w, bool mid_texel,
                                const color *factors) {
    lanes corner = q->corner.at[c];
    lanes across = q->beside.at[c] - corner, down = q->below.at[c] - corner, base = corner, sum;
    if (factors) {
        base = factors->at[GP_RDP_BLUE];
        sum = factors->at[GP_RDP_RED] * across + factors->at[GP_RDP_GREEN] * down;
    } else {
        sum = times(pick(w.upper, 32 - w.s, w.s) * 8, across) +
              times(pick(w.upper, 32 - w.t, w.t) * 8, down);
    }
    if (mid_texel) {
        lanes centered = (w.s == 16) & (w.t == 16);
        lanes fourth = q->opposite.at[c] - corner - (factors ? ZERO : across + down);
        sum += fourth * 64 & centered;
    }
    return base + ((sum + 0x80) >> 8);
}

ALWAYS_INLINE color convert_yuv(const gp_rdp_settings *settings, color yuv) {
    int32_t k[4];
    for (uint32_t i = 0; i < 4; i++)
        k[i] = sign_extend(settings->convert[i], 9) * 2 + 1;
    lanes u = yuv.at[GP_RDP_RED], v = yuv.at[GP_RDP_GREEN], y = yuv.at[GP_RDP_BLUE];
    return (color){{y + ((k[0] * v + 0x80) >> 8), y + ((k[1] * u + k[2] * v + 0x80) >> 8),
                    y + ((k[3] * u + 0x80) >> 8), y}};
}

/* `first` is the first cycle's texel, if this is a second cycle that converts it. */
static void sample_tile(const gp_rdp *rdp, const gp_rdp_tile *tile, const lanes *st, bool filters,
                        const color *first, color *out) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    tile_position s = position_in_tile(&tile->s, st[0]), t = position_in_tile(&tile->t, st[1]);
    color texel;
    if (modes->four_texels || modes->tlut) {
        bool yuv = tile->format == GP_RDP_YUV;
        filter_weights luma = weights_of(s.fraction, t.fraction);
        filter_weights chroma =
            yuv ? weights_of(s.fraction >> 1 | (s.whole & 1) << 4, t.fraction) : luma;
        texel_square square = fetch_square(rdp, tile, s, t, chroma.upper, yuv || modes->mid_texel);
        if (yuv && !modes->tlut && tile->size >= GP_RDP_16_BIT)
            turn_luma(&square, luma.upper ^ chroma.upper);
        texel = square.corner;
        if (filters) {
            EACH_CHANNEL(c, GP_RDP_CHANNELS)
            texel.at[c] =
                interpolate(&square, c, c < GP_RDP_BLUE ? chroma : luma, modes->mid_texel, first);
        }
    } else {
        texel = first ? gray(first->at[GP_RDP_BLUE], first->at[GP_RDP_BLUE])
                      : fetch_texel(rdp, tile, row_of(tile, t.whole & 0xFF), s.whole, ZERO, 0);
    }
    if (!filters)
        texel = convert_yuv(&rdp->settings, first ? *first : texel);
    EACH_CHANNEL(c, GP_RDP_CHANNELS) out->at[c] = overflowed(texel.at[c], 9);
}

/* Each lane has its own tile. `first` is NULL in the first cycle. */
ALWAYS_INLINE color sample(const gp_rdp *rdp, lanes tiles, const lanes *st, const color *first) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    bool filters = modes->filters[first != NULL], converts = first && modes->convert_one;
    color factors, result, more;
    if (converts) {
        EACH_CHANNEL(c, GP_RDP_CHANNELS) factors.at[c] = signed_bits(first->at[c], 9);
    }
    sample_tile(rdp, &rdp->settings.tiles[tiles[0]], st, filters, converts ? &factors : NULL,
                &result);
    for (uint32_t left = where(tiles != tiles[0]); left;) {
        int32_t tile = tiles[__builtin_ctz(left)];
        sample_tile(rdp, &rdp->settings.tiles[tile], st, filters, converts ? &factors : NULL,
                    &more);
        result = pick_color(tiles == tile, more, result);
        left &= ~where(tiles == tile);
    }
    return result;
}

#endif
