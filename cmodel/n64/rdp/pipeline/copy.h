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
ALWAYS_INLINE void place_texels(const gp_rdp_tile *tile, lanes s, lanes t, lanes *nibbles) {
    bool yuv = tile->format == GP_RDP_YUV;
    int32_t width = yuv ? 2 : 1 << smaller(tile->size, GP_RDP_16_BIT);
    s = (shift_coordinate(&tile->s, s) - tile->s.low * 8) >> 5;
    t = wrap(&tile->t, (shift_coordinate(&tile->t, t) - tile->t.low * 8) >> 5);
    for (int32_t i = 0; i < COPIED_TEXELS; i++)
        nibbles[i] = wrap(&tile->s, s + i) * width;
    /* The odd ones are taken for chroma, which lies twice as far on. */
    lanes extra = yuv ? nibbles[1] - nibbles[0] : ZERO;
    nibbles[3] += extra * 2;
    nibbles[1] += extra;
    for (int32_t i = 0; i < COPIED_TEXELS; i++)
        nibbles[i] = (((t * tile->line + tile->tmem) * 16 + nibbles[i]) ^ (t & 1) * 8) & 0x1FFF;
}

/* A byte for each texel, as intensity. */
ALWAYS_INLINE lanes texel_byte(const gp_rdp_tile *tile, lanes halfword, lanes nibble,
                               bool is_index) {
    lanes byte = halfword >> (~nibble & 2) * 4 & 0xFF;
    if (tile->size == GP_RDP_4_BIT) {
        lanes bits = halfword >> (~nibble & 3) * 4 & 0xF;
        return is_index ? bits | tile->palette << 4 : decode_texel(tile, bits).at[GP_RDP_RED];
    }
    if (is_index)
        return byte;
    return tile->size == GP_RDP_8_BIT ? decode_texel(tile, byte).at[GP_RDP_RED] : halfword >> 8;
}

/* Each step's 64 bits, as four halfwords. */
static void copy_from_tile(const gp_rdp *rdp, const gp_rdp_tile *tile, const lanes *st,
                           color *out) {
    bool tlut = rdp->settings.modes.tlut;
    bool low_half_only = tlut || tile->format == GP_RDP_YUV ||
                         (tile->format == GP_RDP_RGBA && tile->size == GP_RDP_32_BIT);
    lanes nibbles[COPIED_TEXELS], bytes[COPIED_TEXELS];
    place_texels(tile, st[0], st[1], nibbles);
    for (int32_t i = 0; i < COPIED_TEXELS; i++) {
        /* A bank has one address: that of the first texel to want it. */
        lanes index = nibbles[i] >> 2, half = low_half_only ? ZERO : index & HIGH_HALF;
        for (int32_t earlier = i - 1; earlier >= 0; earlier--)
            index =
                pick(((nibbles[earlier] ^ nibbles[i]) & 0xC) == 0, nibbles[earlier] >> 2, index);
        out->at[i] = look_up(rdp->tmem, (index & (HIGH_HALF - 1)) | half);
        bytes[i] = texel_byte(tile, out->at[i], nibbles[i], tlut);
        if (tlut)
            out->at[i] = look_up(rdp->tmem + HIGH_HALF, bytes[i] * 4 + i);
    }
    if (!tlut && tile->size != GP_RDP_16_BIT) {
        out->at[0] = bytes[0] << 8 | bytes[1];
        out->at[1] = bytes[2] << 8 | bytes[3];
    }
}

static void copy_texels(const gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, color *out) {
    const gp_rdp_primitive *p = &rdp->primitive;
    const gp_rdp_modes *modes = &rdp->settings.modes;
    /* The scissor does not move the texture along. */
    point here = point_at(p, span, LANE_NUMBERS + (int32_t)(segment * STEPS - span->clipped));
    projected at = project(modes, here);
    lanes st[2] = {clamp_coordinate(at.s, at.behind), clamp_coordinate(at.t, at.behind)};
    lanes tiles = EACH(p->tile);
    if (modes->lod) {
        point near = moved(here, p->per_step), far = moved(near, p->per_step);
        tiles =
            choose_level(rdp, texels_between(project(modes, near), project(modes, far))).tile[0];
    }
    for (uint32_t left = where(~ZERO); left;) {
        int32_t tile = tiles[__builtin_ctz(left)];
        color more;
        copy_from_tile(rdp, &rdp->settings.tiles[tile], st, &more);
        *out = pick_color(tiles == tile, more, *out);
        left &= ~where(tiles == tile);
    }
}

/* Whether one of a step's four halfwords is written. */
ALWAYS_INLINE lanes copy_passes(const gp_rdp *rdp, const color *halfwords, uint32_t i,
                                const noise *n) {
    const gp_rdp_settings *settings = &rdp->settings;
    if (!settings->modes.alpha_compare)
        return ~ZERO;
    if (settings->color_image.size != GP_RDP_8_BIT)
        return (halfwords->at[i] & 1) != 0;
    lanes threshold = alpha_threshold(settings, n);
    if (settings->modes.noise_threshold)
        threshold = threshold * 0x101 >> 2 * i & 0xFF;
    return (halfwords->at[2 + i / 2] >> (i % 2 ? 0 : 8) & 0xFF) >= threshold;
}

static uint64_t copy_segment(gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, window image) {
    color halfwords = {0}, passes;
    if (rdp->settings.color_image.size != GP_RDP_4_BIT)
        copy_texels(rdp, span, segment, &halfwords);
    noise n = take_noise(rdp, steps_in(span, segment));
    for (uint32_t i = 0; i < COPIED_TEXELS; i++)
        passes.at[i] = copy_passes(rdp, &halfwords, i, &n);
    uint64_t written = 0;
    for (uint32_t i = 0, count = bytes_in(rdp, span, segment); i < count; i++) {
        uint32_t done = segment * SEGMENT_BYTES + i;
        if (!passes.at[i / 2 % 4][i / 8])
            continue;
        write_byte(image.bytes, image.hidden,
                   span->address - image.base + (rdp->primitive.leftward ? -done : done),
                   (uint8_t)(halfwords.at[i / 2 % 4][i / 8] >> (i % 2 ? 0 : 8)));
        written |= UINT64_C(1) << i;
    }
    return written;
}

#endif
