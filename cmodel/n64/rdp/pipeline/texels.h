/* From a coordinate to a place in a tile, and from there to a texel's colour. */
#ifndef RDP_TEXELS_H
#define RDP_TEXELS_H

#include "shorts.h"

enum { HIGH_HALF = GP_RDP_TMEM_HALFWORDS / 2, WIDEST_MASK = 10 };

typedef struct {
    shorts low, high, last; /* in 32nds of a texel */
    shorts mask, mirror;
    uint8_t shift;
    bool clamps;
} axis_plan;

typedef struct {
    uint8_t format, size, palette;
    bool tlut, tlut_is_ia;
} texel_format;

/* A tile's settings, in every lane. */
typedef struct {
    axis_plan s, t;
    halfwords line, start; /* in halfwords */
    texel_format texels;
} tile_plan;

ALWAYS_INLINE axis_plan plan_axis(const gp_rdp_tile_axis *axis) {
    int32_t period = axis->mask ? 1 << smaller(axis->mask, WIDEST_MASK) : 0;
    return (axis_plan){.low = ALL(axis->low * 8),
                       .high = ALL(axis->high * 8),
                       .last = ALL(((axis->high / 4 - axis->low / 4) & 0x3FF) * 32),
                       .mask = ALL(period - 1),
                       .mirror = ALL(axis->mirror ? period : 0),
                       .shift = axis->shift,
                       .clamps = axis->clamp || !axis->mask};
}

static void plan_tile(tile_plan *plan, const gp_rdp_settings *settings, uint32_t number) {
    const gp_rdp_tile *tile = &settings->tiles[number];
    plan->s = plan_axis(&tile->s);
    plan->t = plan_axis(&tile->t);
    plan->line = (halfwords)ALL(tile->line * 4);
    plan->start = (halfwords)ALL(tile->tmem * 4);
    plan->texels = (texel_format){tile->format, tile->size, tile->palette, settings->modes.tlut,
                                  settings->modes.tlut_is_ia};
}

ALWAYS_INLINE shorts shift_coordinate(const axis_plan *axis, shorts coordinate) {
    if (!axis->shift)
        return coordinate;
    return axis->shift <= 10 ? coordinate >> axis->shift
                             : shifted_up(coordinate, 16U - axis->shift);
}

ALWAYS_INLINE shorts wrap(const axis_plan *axis, shorts whole) {
    return (whole ^ ((whole & axis->mirror) > 0)) & axis->mask;
}

typedef struct {
    shorts whole, fraction;
    shorts to_next; /* the neighbour that the filter takes */
} tile_position;

/* What is not clamped is masked, and so needs no 17th bit. */
ALWAYS_INLINE tile_position position_in_tile(const axis_plan *axis, shorts coordinate) {
    shorts shifted = shift_coordinate(axis, coordinate);
    shorts relative = axis->clamps ? choose(axis->high > shifted,
                                            higher(shifted, axis->low) - axis->low, axis->last)
                                   : (shorts)((halfwords)shifted - (halfwords)axis->low);
    shorts whole = wrap(axis, relative >> 5);
    return (tile_position){whole, relative & 31, wrap(axis, (relative >> 5) + 1) - whole};
}

typedef struct {
    halfwords start;
    shorts swap; /* odd rows swap their pairs of banks */
} tile_row;

ALWAYS_INLINE tile_row row_of(const tile_plan *tile, shorts t) {
    return (tile_row){tile->line * (halfwords)t + tile->start, (t + t) & 2};
}

ALWAYS_INLINE shorts byte_of(shorts halfword, shorts number) {
    return choose((number & 1) == 0, shifted_down(halfword, 8), halfword & 0xFF);
}

ALWAYS_INLINE shorts nibble_of(shorts halfword, shorts number) {
    shorts byte = byte_of(halfword, number >> 1);
    return choose((number & 1) == 0, byte >> 4, byte & 0xF);
}

/* A texel's bits, from the first `limit` halfwords of `half`. */
ALWAYS_INLINE shorts read_texel(const uint16_t *half, int32_t limit, tile_row row, shorts s,
                                uint32_t size) {
    shorts column = size == GP_RDP_4_BIT ? s >> 2 : size == GP_RDP_8_BIT ? s >> 1 : s;
    shorts bits =
        look_up(half, ((shorts)(row.start + (halfwords)column) ^ row.swap) & ALL(limit - 1));
    return size == GP_RDP_4_BIT   ? nibble_of(bits, s)
           : size == GP_RDP_8_BIT ? byte_of(bits, s)
                                  : bits;
}

ALWAYS_INLINE color gray(shorts intensity, shorts alpha) {
    return (color){{intensity, intensity, intensity, alpha}};
}

/* Each 5 bits are repeated to make 8, which is to multiply them by 33 / 4. */
ALWAYS_INLINE color from_rgba16(shorts bits) {
    return (color){{high_product(bits & ALL(0xF800), ALL(33 << 3)),
                    high_product(bits & 0x7C0, ALL(33 << 8)),
                    high_product((bits & 0x3E) * 16, ALL(33 << 9)), -(bits & 1) & 0xFF}};
}

ALWAYS_INLINE color from_ia16(shorts bits) {
    return gray(shifted_down(bits, 8), bits & 0xFF);
}

ALWAYS_INLINE color from_bytes(shorts first, shorts second) {
    return (color){{shifted_down(first, 8), first & 0xFF, shifted_down(second, 8), second & 0xFF}};
}

ALWAYS_INLINE color decode_texel(texel_format f, shorts bits) {
    bool ia = f.format == GP_RDP_IA;
    if (f.size == GP_RDP_4_BIT) {
        if (ia)
            return gray((bits >> 1) * 0x49 >> 1, -(bits & 1) & 0xFF);
        bits |= f.format == GP_RDP_CI ? ALL(f.palette << 4) : bits << 4;
        return gray(bits, bits);
    }
    if (f.size == GP_RDP_8_BIT)
        return ia ? gray((bits >> 4) * 0x11, (bits & 0xF) * 0x11) : gray(bits, bits);
    if (f.format == GP_RDP_RGBA)
        return from_rgba16(bits);
    if (ia && f.size == GP_RDP_16_BIT)
        return from_ia16(bits);
    return from_bytes(bits, bits);
}

/* Chroma is in the low half of TMEM, once for two texels, and luma in the high half. */
ALWAYS_INLINE color fetch_yuv(const uint16_t *tmem, texel_format f, tile_row row, shorts s,
                              shorts chroma_s) {
    if (f.size <= GP_RDP_8_BIT) {
        shorts y = read_texel(tmem, HIGH_HALF, row, chroma_s, GP_RDP_8_BIT);
        if (f.size == GP_RDP_4_BIT)
            y = (y >> 4) * 0x11;
        return (color){{y - 0x80, y - 0x80, y, y}};
    }
    shorts uv = read_texel(tmem, HIGH_HALF, row, chroma_s >> 1, GP_RDP_16_BIT);
    shorts lumas = read_texel(tmem + HIGH_HALF, HIGH_HALF, row, s >> 1, GP_RDP_16_BIT);
    shorts even = (s & 1) == 0, y = byte_of(lumas, s);
    shorts alpha = f.size == GP_RDP_32_BIT ? choose(even, (lumas & 0xF0) | (y & 0xF), y) : y;
    return (color){{shifted_down(uv, 8) - 0x80, (uv & 0xFF) - 0x80, y, alpha}};
}

ALWAYS_INLINE color fetch_from_palette(const uint16_t *tmem, texel_format f, tile_row row, shorts s,
                                       shorts chroma_s, shorts bank) {
    bool yuv = f.format == GP_RDP_YUV;
    shorts index =
        read_texel(tmem, HIGH_HALF, row, yuv ? chroma_s : s, yuv ? GP_RDP_8_BIT : f.size);
    if (f.size == GP_RDP_4_BIT)
        index = (yuv ? index >> 4 : index) | ALL(f.palette << 4);
    else if (f.size != GP_RDP_8_BIT && !yuv)
        index = shifted_down(index, 8);
    shorts entry = look_up(tmem + HIGH_HALF, index * 4 + bank);
    return f.tlut_is_ia ? from_ia16(entry) : from_rgba16(entry);
}

/* The texel at `s + offset`. Each of a filter's four has its own copy of the palette, in `bank`. */
ALWAYS_INLINE color fetch_texel(const uint16_t *tmem, texel_format f, tile_row row, shorts s,
                                shorts offset, int32_t bank) {
    s += offset;
    if (f.tlut)
        return fetch_from_palette(tmem, f, row, s, s + offset, ALL(bank));
    if (f.format == GP_RDP_YUV)
        return fetch_yuv(tmem, f, row, s, s + offset);
    if (f.format != GP_RDP_RGBA || f.size != GP_RDP_32_BIT)
        return decode_texel(f, read_texel(tmem, GP_RDP_TMEM_HALFWORDS, row, s, f.size));
    shorts red_green = read_texel(tmem, HIGH_HALF, row, s, GP_RDP_16_BIT);
    shorts blue_alpha = read_texel(tmem + HIGH_HALF, HIGH_HALF, row, s, GP_RDP_16_BIT);
    return from_bytes(red_green, blue_alpha);
}

#endif
