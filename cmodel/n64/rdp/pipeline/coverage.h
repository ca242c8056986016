/* Which of a pixel's eight samples a span covers, and the attributes at the first of them. */
#ifndef RDP_COVERAGE_H
#define RDP_COVERAGE_H

#include "edges.h"
#include "image.h"

enum { ALL_SAMPLES = 8 };

/* Each subline has two samples, staggered like a chessboard. These are in quarters of a pixel. */
#define SAMPLE_X(number) (((number) >> 1 & 1) + ((number)&1) * 2)
#define SAMPLE_Y(number) ((number) >> 1)

typedef struct {
    shorts samples, count;
    shorts first; /* the number of the first sample covered, or 0 */
} coverage;

#ifdef __AVX2__
/* Each subline makes a mask of the segment's 32 quarters. Two sublines' samples interleave into
 * four bits a pixel, and tables tell the rest. */
ALWAYS_INLINE coverage cover(const gp_rdp_span *span, int32_t lowest_x, bool flips) {
    typedef int32_t sublines __attribute__((vector_size(16)));
    static const byte_table in_order = {0, 8, 2, 10, 4, 12, 6, 14, 1, 9, 3, 11, 5, 13, 7, 15};
    static const byte_table counts = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    static const byte_table firsts = {8, 0, 2, 0, 1, 0, 1, 0, 3, 0, 2, 0, 1, 0, 1, 0};
    sublines left, right;
    memcpy(&left, span->left, sizeof left);
    memcpy(&right, span->right, sizeof right);
    shorts masks = SSE(sllv_epi32, ~NONE, SSE(max_epi32, left - lowest_x * 4, NONE)) &
                   ~SSE(sllv_epi32, ~NONE, SSE(max_epi32, right - lowest_x * 4, NONE)) &
                   (shorts)(sublines){0x55555555, ~0x55555555, 0x55555555, ~0x55555555};
    masks |= (shorts)_mm_srli_epi64((__m128i)masks, 32);
    shorts pairs = SSE(shuffle_epi8, masks, SHORT_NUMBERS / 2 * 0x101 + 0x800);
    shorts nibbles = flipped(
        (shorts)_mm_blend_epi16((__m128i)pairs, (__m128i)(pairs >> 4), 0xAA) & 0xF0F, flips);
    shorts first = SSE(shuffle_epi8, firsts, nibbles);
    return (coverage){SSE(maddubs_epi16, SSE(shuffle_epi8, in_order, nibbles), ALL(0x110)),
                      SSE(maddubs_epi16, SSE(shuffle_epi8, counts, nibbles), ALL(0x101)),
                      lower(first & 0xFF, (first >> 8) + 4) & 7};
}
#else
ALWAYS_INLINE coverage cover(const gp_rdp_span *span, int32_t lowest_x, bool flips) {
    shorts x = ALL(lowest_x) + flipped(SHORT_NUMBERS, flips);
    coverage c = {NONE, NONE, NONE};
    _Pragma("GCC unroll 8") for (int32_t i = ALL_SAMPLES - 1; i >= 0; i--) {
        shorts at = x * 4 + ALL(SAMPLE_X(i));
        shorts inside = (at >= ALL(span->left[SAMPLE_Y(i)])) & (at < ALL(span->right[SAMPLE_Y(i)]));
        c.samples |= inside & ALL(0x80 >> i);
        c.count -= inside;
        c.first = choose(inside, ALL(i), c.first);
    }
    return c;
}
#endif

/* Of a shade's 32 bits, this many above the ninth whole one do not matter. */
enum { SHADE_SPARE = 7 };

/* What each lane adds to the attributes of a segment's first step, and each sample to a pixel's. */
typedef struct {
    lanes steps; /* the lanes' order */
    wrapping by_lane[GP_RDP_ATTRIBUTES];
    lanes z_by_sample;
    halfwords per_quarter_x[GP_RDP_CHANNELS], per_quarter_y[GP_RDP_CHANNELS];
} ramps;

ALWAYS_INLINE void make_ramps(ramps *r, const gp_rdp_primitive *p, bool backwards) {
    r->steps = backwards ? STEPS - 1 - LANE_NUMBERS : LANE_NUMBERS;
    for (uint32_t i = 0; i < GP_RDP_ATTRIBUTES; i++)
        r->by_lane[i] = (wrapping)r->steps * (p->per_step[i] << (i < GP_RDP_S ? SHADE_SPARE : 0));
    r->z_by_sample = SAMPLE_X(LANE_NUMBERS) * p->per_quarter_x[GP_RDP_Z] +
                     SAMPLE_Y(LANE_NUMBERS) * p->per_quarter_y[GP_RDP_Z];
    EACH_CHANNEL(c, GP_RDP_CHANNELS) {
        r->per_quarter_x[c] = (halfwords)ALL(p->per_quarter_x[c] * 8);
        r->per_quarter_y[c] = (halfwords)ALL(p->per_quarter_y[c] * 8);
    }
}

/* An attribute before it is moved to a covered sample. */
ALWAYS_INLINE lanes attribute_at(const gp_rdp_primitive *p, const gp_rdp_span *span, const ramps *r,
                                 uint32_t attribute, uint32_t first_step) {
    uint32_t first =
        span->attributes[attribute] + (first_step + span->clipped) * p->per_step[attribute];
    return (lanes)(r->by_lane[attribute] + (first << (attribute < GP_RDP_S ? SHADE_SPARE : 0)));
}

/* For these two, `c` is NULL if every sample is covered. */
ALWAYS_INLINE shorts shade_at(const gp_rdp_primitive *p, const gp_rdp_span *span, const ramps *r,
                              uint32_t channel, uint32_t first_step, const coverage *c) {
    halfwords sum = (halfwords)high_halves(attribute_at(p, span, r, channel, first_step));
    if (c)
        sum = (sum & 0xFFE0) + (halfwords)SAMPLE_X(c->first) * r->per_quarter_x[channel] +
              (halfwords)SAMPLE_Y(c->first) * r->per_quarter_y[channel];
    return limited((shorts)((sum + 0x4000) >> SHADE_SPARE) - 0x80, 0xFF);
}

/* Like a shade, it is negative in the top quarter of its range. */
ALWAYS_INLINE lanes depth_at(const gp_rdp_primitive *p, const gp_rdp_span *span, const ramps *r,
                             uint32_t first_step, const coverage *c) {
    wrapping sum = (wrapping)attribute_at(p, span, r, GP_RDP_Z, first_step);
    if (c)
        sum = (sum & ~0x3FFU) + ((wrapping)chosen(r->z_by_sample, widened(c->first)) << 8);
    return clamped((lanes)((sum + 0x40000000) >> 13) - 0x20000, 0, FARTHEST);
}

#endif
