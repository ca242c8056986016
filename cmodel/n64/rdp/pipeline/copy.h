/* Fill and copy modes, which move 64 bits a step and pass by most of the pipeline. */
#ifndef RDP_COPY_H
#define RDP_COPY_H

#include "dither.h"
#include "image.h"
#include "perspective.h"
#include "texels.h"

enum { SEGMENT_BYTES = STEPS * 8, COPIED_TEXELS = 4 };

static inline uint32_t bytes_in(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment) {
    return smaller(span->pixels * rdp->plan.pixel_bytes - segment * SEGMENT_BYTES, SEGMENT_BYTES);
}

static uint64_t fill_segment(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment,
                             window image) {
    uint32_t count = bytes_in(rdp, span, segment), done = segment * SEGMENT_BYTES;
    uint32_t at = span->address - image.base + (rdp->primitive.leftward ? 1 - done - count : done);
    uint8_t pattern[8], hidden[8];
    for (uint32_t i = 0; i < 8; i++) {
        pattern[i] = (uint8_t)(rdp->settings.fill_color >> (3 - i % 4) * 8);
        hidden[i] = rdp->settings.fill_color >> (i % 2 ? 0 : 16) & 1 ? 3 : 0;
    }
    for (uint32_t end = at + count; at < end;) {
        if (at % 8 == 0 && end - at >= 8) {
            memcpy(image.bytes + at, pattern, 8);
            memcpy(image.hidden + at / 2, hidden, 4);
            at += 8;
        } else {
            write_byte(image.bytes, image.hidden, at, pattern[at % 8]);
            at++;
        }
    }
    return UINT64_MAX >> (SEGMENT_BYTES - count);
}

/* Where four texels in a row lie in TMEM, in nibbles. */
ALWAYS_INLINE void place_texels(const tile_plan *tile, shorts s, shorts t, shorts *nibbles) {
    bool yuv = tile->texels.format == GP_RDP_YUV;
    uint32_t size = yuv ? GP_RDP_8_BIT : smaller(tile->texels.size, GP_RDP_16_BIT);
    s = ((shift_coordinate(&tile->s, s) >> 3) - (tile->s.low >> 3)) >> 2;
    t = wrap(&tile->t, ((shift_coordinate(&tile->t, t) >> 3) - (tile->t.low >> 3)) >> 2);
    for (int32_t i = 0; i < COPIED_TEXELS; i++)
        nibbles[i] = shifted_up(wrap(&tile->s, s + ALL(i)), size);
    /* The odd ones are taken for chroma, which lies twice as far on. */
    shorts extra = yuv ? nibbles[1] - nibbles[0] : NONE;
    nibbles[3] += extra * 2;
    nibbles[1] += extra;
    tile_row row = row_of(tile, t);
    for (int32_t i = 0; i < COPIED_TEXELS; i++)
        nibbles[i] = ((shorts)(row.start * 4 + (halfwords)nibbles[i]) ^ row.swap * 4) & 0x1FFF;
}

/* A byte for each texel, as intensity. */
ALWAYS_INLINE shorts texel_byte(texel_format f, shorts halfword, shorts nibble) {
    if (f.size == GP_RDP_4_BIT) {
        shorts bits = nibble_of(halfword, nibble);
        return f.tlut ? bits | ALL(f.palette << 4) : decode_texel(f, bits).at[GP_RDP_RED];
    }
    shorts byte = byte_of(halfword, nibble >> 1);
    if (f.tlut)
        return byte;
    return f.size == GP_RDP_8_BIT ? decode_texel(f, byte).at[GP_RDP_RED]
                                  : shifted_down(halfword, 8);
}

/* Each step's 64 bits, as four halfwords. */
static void copy_from_tile(const gp_rdp *rdp, uint32_t number, const shorts *st, color *out) {
    tile_plan tile;
    plan_tile(&tile, &rdp->settings, number);
    texel_format f = tile.texels;
    bool low_half_only =
        f.tlut || f.format == GP_RDP_YUV || (f.format == GP_RDP_RGBA && f.size == GP_RDP_32_BIT);
    shorts nibbles[COPIED_TEXELS], bytes[COPIED_TEXELS];
    place_texels(&tile, st[0], st[1], nibbles);
    for (int32_t i = 0; i < COPIED_TEXELS; i++) {
        /* A bank has one address: that of the first texel to want it. */
        shorts index = nibbles[i] >> 2, half = low_half_only ? NONE : index & HIGH_HALF;
        for (int32_t earlier = i - 1; earlier >= 0; earlier--)
            index =
                choose(((nibbles[earlier] ^ nibbles[i]) & 0xC) == 0, nibbles[earlier] >> 2, index);
        out->at[i] = look_up(rdp->tmem, (index & (HIGH_HALF - 1)) | half);
        bytes[i] = texel_byte(f, out->at[i], nibbles[i]);
        if (f.tlut)
            out->at[i] = look_up(rdp->tmem + HIGH_HALF, bytes[i] * 4 + ALL(i));
    }
    if (!f.tlut && f.size != GP_RDP_16_BIT) {
        out->at[0] = shifted_up(bytes[0], 8) | bytes[1];
        out->at[1] = shifted_up(bytes[2], 8) | bytes[3];
    }
}

static void copy_texels(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, color *out) {
    const gp_rdp_primitive *p = &rdp->primitive;
    const gp_rdp_modes *modes = &rdp->settings.modes;
    /* The scissor does not move the texture along. */
    point here = point_at(p, span, LANE_NUMBERS + (int32_t)(segment * STEPS - span->clipped));
    shorts st[2], tiles = ALL(p->tile);
    set_coordinates(st, project(modes, here));
    if (modes->lod) {
        point near = moved(here, p->per_step), far = moved(near, p->per_step);
        tiles =
            choose_level(rdp, texels_between(project(modes, near), project(modes, far))).tile[0];
    }
    for (uint32_t left = which(~NONE); left;) {
        int16_t tile = tiles[__builtin_ctz(left)];
        color more;
        copy_from_tile(rdp, (uint32_t)tile, st, &more);
        *out = choose_color(tiles == tile, more, *out);
        left &= ~which(tiles == tile);
    }
}

/* Whether one of a step's four halfwords is written. */
ALWAYS_INLINE shorts copy_passes(const gp_rdp *rdp, const color *words, uint32_t i,
                                 const noise *n) {
    const gp_rdp_settings *settings = &rdp->settings;
    if (!settings->modes.alpha_compare)
        return ~NONE;
    if (settings->color_image.size != GP_RDP_8_BIT)
        return (words->at[i] & 1) != 0;
    shorts threshold = alpha_threshold(settings, n);
    if (settings->modes.noise_threshold)
        threshold = (shifted_up(threshold, 8) | threshold) >> 2 * i & 0xFF;
    return (words->at[2 + i / 2] >> (i % 2 ? 0 : 8) & 0xFF) >= threshold;
}

static uint64_t copy_segment(gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, window image) {
    color words = {0}, passes;
    if (rdp->settings.color_image.size != GP_RDP_4_BIT)
        copy_texels(rdp, span, segment, &words);
    noise n = take_noise(rdp, steps_in(span, segment));
    for (uint32_t i = 0; i < COPIED_TEXELS; i++)
        passes.at[i] = copy_passes(rdp, &words, i, &n);
    uint64_t written = 0;
    for (uint32_t i = 0, count = bytes_in(rdp, span, segment); i < count; i++) {
        uint32_t done = segment * SEGMENT_BYTES + i;
        if (!passes.at[i / 2 % 4][i / 8])
            continue;
        write_byte(image.bytes, image.hidden,
                   span->address - image.base + (rdp->primitive.leftward ? -done : done),
                   (uint8_t)(words.at[i / 2 % 4][i / 8] >> (i % 2 ? 0 : 8)));
        written |= UINT64_C(1) << i;
    }
    return written;
}

#endif
