/* From a coordinate to a place in a tile, and from there to a texel's colour. */
#ifndef RDP_TEXELS_H
#define RDP_TEXELS_H

#include "lanes.h"

enum { HIGH_HALF = GP_RDP_TMEM_HALFWORDS / 2, WIDEST_MASK = 10 };

ALWAYS_INLINE lanes shift_coordinate(const gp_rdp_tile_axis *axis, lanes coordinate) {
    return axis->shift <= 10 ? coordinate >> axis->shift
                             : signed_bits(shifted_up(coordinate, 16U - axis->shift), 16);
}

ALWAYS_INLINE lanes wrap(const gp_rdp_tile_axis *axis, lanes whole) {
    if (!axis->mask)
        return whole;
    uint32_t bits = smaller(axis->mask, WIDEST_MASK);
    if (axis->mirror)
        whole ^= shifted_up(whole, 31 - bits) >> 31;
    return whole & ((1 << bits) - 1);
}

typedef struct {
    lanes whole, fraction;
    lanes to_next; /* the neighbour that the filter takes */
} tile_position;

ALWAYS_INLINE tile_position position_in_tile(const gp_rdp_tile_axis *axis, lanes coordinate) {
    lanes shifted = shift_coordinate(axis, coordinate);
    lanes relative = shifted - axis->low * 8;
    if (axis->clamp || !axis->mask) {
        int32_t last = (axis->high / 4 - axis->low / 4) & 0x3FF;
        relative = pick(shifted >= axis->high * 8, EACH(last * 32), most(relative, ZERO));
    }
    lanes whole = wrap(axis, relative >> 5);
    return (tile_position){whole, relative & 31, wrap(axis, (relative >> 5) + 1) - whole};
}

typedef struct {
    lanes start; /* in halfwords */
    lanes swap;  /* odd rows swap their pairs of banks */
} tile_row;

ALWAYS_INLINE tile_row row_of(const gp_rdp_tile *tile, lanes t) {
    return (tile_row){(times(EACH(tile->line), t) + tile->tmem) * 4, (t & 1) * 2};
}

ALWAYS_INLINE lanes halfword_index(tile_row row, lanes column, int32_t limit) {
    return ((row.start + column) ^ row.swap) & (limit - 1);
}

/* A texel's bits, from the first `limit` halfwords of `half`. */
ALWAYS_INLINE lanes read_texel(const uint16_t *half, int32_t limit, tile_row row, lanes s,
                               uint32_t size) {
    if (size == GP_RDP_4_BIT)
        return look_up(half, halfword_index(row, s >> 2, limit)) >> (~s & 3) * 4 & 0xF;
    if (size == GP_RDP_8_BIT)
        return look_up(half, halfword_index(row, s >> 1, limit)) >> (~s & 1) * 8 & 0xFF;
    return look_up(half, halfword_index(row, s, limit));
}

ALWAYS_INLINE color gray(lanes intensity, lanes alpha) {
    return (color){{intensity, intensity, intensity, alpha}};
}

ALWAYS_INLINE color from_rgba16(lanes bits) {
    color c;
    EACH_CHANNEL(i, 3) c.at[i] = times(bits >> (11 - 5 * i) & 31, EACH(33)) >> 2;
    c.at[GP_RDP_ALPHA] = -(bits & 1) & 0xFF;
    return c;
}

ALWAYS_INLINE color decode_texel(const gp_rdp_tile *tile, lanes bits) {
    bool ia = tile->format == GP_RDP_IA;
    if (tile->size == GP_RDP_4_BIT) {
        if (ia)
            return gray((bits >> 1) * 0x49 >> 1, -(bits & 1) & 0xFF);
        bits |= tile->format == GP_RDP_CI ? EACH(tile->palette << 4) : bits << 4;
        return gray(bits, bits);
    }
    if (tile->size == GP_RDP_8_BIT)
        return ia ? gray((bits >> 4) * 0x11, (bits & 0xF) * 0x11) : gray(bits, bits);
    if (tile->format == GP_RDP_RGBA)
        return from_rgba16(bits);
    if (ia && tile->size == GP_RDP_16_BIT)
        return gray(bits >> 8, bits & 0xFF);
    return (color){{bits >> 8, bits & 0xFF, bits >> 8, bits & 0xFF}};
}

/* Chroma is in the low half of TMEM, once for two texels, and luma in the high half. */
ALWAYS_INLINE color fetch_yuv(const uint16_t *tmem, const gp_rdp_tile *tile, tile_row row, lanes s,
                              lanes chroma_s) {
    if (tile->size <= GP_RDP_8_BIT) {
        lanes y = read_texel(tmem, HIGH_HALF, row, chroma_s, GP_RDP_8_BIT);
        if (tile->size == GP_RDP_4_BIT)
            y = (y >> 4) * 0x11;
        return (color){{y - 0x80, y - 0x80, y, y}};
    }
    lanes uv = read_texel(tmem, HIGH_HALF, row, chroma_s >> 1, GP_RDP_16_BIT);
    lanes lumas = read_texel(tmem + HIGH_HALF, HIGH_HALF, row, s >> 1, GP_RDP_16_BIT);
    lanes even = (s & 1) == 0, y = pick(even, lumas >> 8, lumas & 0xFF);
    lanes alpha = tile->size == GP_RDP_32_BIT ? pick(even, (lumas & 0xF0) | (y & 0xF), y) : y;
    return (color){{(uv >> 8) - 0x80, (uv & 0xFF) - 0x80, y, alpha}};
}

ALWAYS_INLINE color fetch_from_palette(const gp_rdp *rdp, const gp_rdp_tile *tile, tile_row row,
                                       lanes s, lanes chroma_s, lanes bank) {
    bool yuv = tile->format == GP_RDP_YUV;
    lanes index =
        read_texel(rdp->tmem, HIGH_HALF, row, yuv ? chroma_s : s, yuv ? GP_RDP_8_BIT : tile->size);
    if (tile->size == GP_RDP_4_BIT)
        index = (yuv ? index >> 4 : index) | tile->palette << 4;
    else if (tile->size != GP_RDP_8_BIT && !yuv)
        index >>= 8;
    lanes entry = look_up(rdp->tmem + HIGH_HALF, index * 4 + bank);
    return rdp->settings.modes.tlut_is_ia ? gray(entry >> 8, entry & 0xFF) : from_rgba16(entry);
}

/* The texel at `s + offset`. Each of a filter's four has its own copy of the palette, in `bank`. */
ALWAYS_INLINE color fetch_texel(const gp_rdp *rdp, const gp_rdp_tile *tile, tile_row row, lanes s,
                                lanes offset, int32_t bank) {
    s += offset;
    if (rdp->settings.modes.tlut)
        return fetch_from_palette(rdp, tile, row, s, s + offset, EACH(bank));
    if (tile->format == GP_RDP_YUV)
        return fetch_yuv(rdp->tmem, tile, row, s, s + offset);
    if (tile->format != GP_RDP_RGBA || tile->size != GP_RDP_32_BIT)
        return decode_texel(tile, read_texel(rdp->tmem, GP_RDP_TMEM_HALFWORDS, row, s, tile->size));
    lanes red_green = read_texel(rdp->tmem, HIGH_HALF, row, s, GP_RDP_16_BIT);
    lanes blue_alpha = read_texel(rdp->tmem + HIGH_HALF, HIGH_HALF, row, s, GP_RDP_16_BIT);
    return (color){{red_green >> 8, red_green & 0xFF, blue_alpha >> 8, blue_alpha & 0xFF}};
}

#endif
