/* A segment's pixels in the colour and Z images. */
#ifndef RDP_IMAGE_H
#define RDP_IMAGE_H

#include "depth.h"

/* From the lowest address, which is the last step's in a leftward span. */
typedef struct {
    uint8_t *bytes, *hidden;
    bool flips, starts_odd; /* it flips if the first lane has the highest address */
} image_run;

ALWAYS_INLINE image_run run_of(window w, uint32_t first_address, uint32_t pixel_bytes,
                               int32_t lowest_pixel, bool flips) {
    uint32_t offset = first_address + (uint32_t)lowest_pixel * pixel_bytes - w.base;
    return (image_run){w.bytes + offset, w.hidden + offset / 2, flips, offset & 1};
}

ALWAYS_INLINE shorts flipped(shorts values, bool flips) {
    return flips ? reversed(values) : values;
}

typedef uint8_t eight_bytes __attribute__((vector_size(8)));

ALWAYS_INLINE shorts load_bytes(const uint8_t *bytes) {
#ifdef __AVX2__
    return (shorts)_mm_cvtepu8_epi16(_mm_loadu_si64(bytes));
#else
    eight_bytes values;
    memcpy(&values, bytes, sizeof values);
    return __builtin_convertvector(values, shorts);
#endif
}

/* The values must fit. */
ALWAYS_INLINE void store_bytes(uint8_t *bytes, shorts values) {
#ifdef __AVX2__
    _mm_storeu_si64(bytes, (__m128i)SSE(packus_epi16, values, values));
#else
    eight_bytes narrow = __builtin_convertvector(values, eight_bytes);
    memcpy(bytes, &narrow, sizeof narrow);
#endif
}

/* Between the host's order and the console's, either way. */
ALWAYS_INLINE shorts big_endian(shorts values) {
#ifdef __AVX2__
    return SSE(shuffle_epi8, values, SHORT_NUMBERS * 0x202 + 1);
#elif __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return values;
#else
    return shifted_up(values, 8) | shifted_down(values, 8);
#endif
}

ALWAYS_INLINE shorts load_halfwords(const uint8_t *bytes) {
    shorts values;
    memcpy(&values, bytes, sizeof values);
    return big_endian(values);
}

ALWAYS_INLINE void merge_halfwords(uint8_t *bytes, shorts writes, shorts values) {
    shorts old;
    memcpy(&old, bytes, sizeof old);
    values = choose(writes, big_endian(values), old);
    memcpy(bytes, &values, sizeof values);
}

typedef struct {
    shorts bits, hidden;
} stored_halfwords;

ALWAYS_INLINE stored_halfwords read_halfwords(image_run run) {
    return (stored_halfwords){flipped(load_halfwords(run.bytes), run.flips),
                              flipped(load_bytes(run.hidden), run.flips) & 3};
}

ALWAYS_INLINE void write_halfwords(image_run run, shorts writes, shorts bits, shorts hidden) {
    writes = flipped(writes, run.flips);
    merge_halfwords(run.bytes, writes, flipped(bits, run.flips));
    store_bytes(run.hidden, choose(writes, flipped(hidden, run.flips), load_bytes(run.hidden)));
}

ALWAYS_INLINE stored_depth read_depth(image_run run) {
    stored_halfwords in = read_halfwords(run);
    return (stored_depth){shifted_down(in.bits, 2), (in.bits & 3) * 4 + in.hidden};
}

ALWAYS_INLINE void write_depth(image_run run, shorts writes, stored_depth depth) {
    write_halfwords(run, writes, shifted_up(depth.z, 2) | depth.dz >> 2, depth.dz & 3);
}

ALWAYS_INLINE color read_32_bits(image_run run) {
    shorts first = load_halfwords(run.bytes), last = load_halfwords(run.bytes + sizeof first);
    shorts high = __builtin_shufflevector(first, last, 0, 2, 4, 6, 8, 10, 12, 14);
    shorts low = __builtin_shufflevector(first, last, 1, 3, 5, 7, 9, 11, 13, 15);
    high = flipped(high, run.flips);
    low = flipped(low, run.flips);
    return (color){{shifted_down(high, 8), high & 0xFF, shifted_down(low, 8), low >> 5 & 7}};
}

ALWAYS_INLINE void write_32_bits(image_run run, shorts writes, shorts high, shorts low) {
    writes = flipped(writes, run.flips);
    high = flipped(high, run.flips);
    low = flipped(low, run.flips);
    merge_halfwords(run.bytes, __builtin_shufflevector(writes, writes, 0, 0, 1, 1, 2, 2, 3, 3),
                    __builtin_shufflevector(high, low, 0, 8, 1, 9, 2, 10, 3, 11));
    merge_halfwords(run.bytes + sizeof high,
                    __builtin_shufflevector(writes, writes, 4, 4, 5, 5, 6, 6, 7, 7),
                    __builtin_shufflevector(high, low, 4, 12, 5, 13, 6, 14, 7, 15));
    merge_halfwords(run.hidden, writes, (high & 1) * 0x300);
}

/* Alpha is the coverage. */
ALWAYS_INLINE color read_color(const gp_rdp *rdp, image_run run) {
    const gp_rdp_image *image = &rdp->settings.color_image;
    color c = {{NONE, NONE, NONE, ALL(7)}};
    if (!rdp->plan.reads_color || image->size == GP_RDP_4_BIT)
        return c;
    if (image->size == GP_RDP_16_BIT) {
        stored_halfwords in = read_halfwords(run);
        shorts high = shifted_down(in.bits, 8);
        c = image->format == GP_RDP_RGBA
                ? (color){{high & 0xF8, in.bits >> 3 & 0xF8, (in.bits & 0x3E) * 4,
                           (in.bits & 1) * 4 + in.hidden}}
                : (color){{high, high, high, in.bits >> 5 & 7}};
    } else if (image->size == GP_RDP_32_BIT) {
        c = read_32_bits(run);
    } else {
        c.at[0] = c.at[1] = c.at[2] = flipped(load_bytes(run.bytes), run.flips);
    }
    if (!rdp->settings.modes.image_read)
        c.at[GP_RDP_ALPHA] = ALL(7);
    return c;
}

/* Where no coverage is stored, the hidden bits repeat their halfword's lowest. */
static inline void write_byte(uint8_t *bytes, uint8_t *hidden, uint32_t offset, uint8_t value) {
    bytes[offset] = value;
    if (offset & 1)
        hidden[offset / 2] = value & 1 ? 3 : 0;
}

/* The byte lanes are wired as for a halfword of red and green. */
static void write_8_bits(image_run run, shorts writes, shorts red, shorts green) {
    EACH_LANE(i) {
        uint32_t offset = run.starts_odd + (run.flips ? STEPS - 1 - i : i);
        if (writes[i])
            write_byte(run.bytes - run.starts_odd, run.hidden, offset,
                       (uint8_t)(offset & 1 ? green : red)[i]);
    }
}

ALWAYS_INLINE void write_color(const gp_rdp_image *image, image_run run, shorts writes,
                               const color *c) {
    shorts r = c->at[GP_RDP_RED], g = c->at[GP_RDP_GREEN], b = c->at[GP_RDP_BLUE];
    shorts covered = c->at[GP_RDP_ALPHA];
    if (image->size == GP_RDP_16_BIT && image->format == GP_RDP_RGBA)
        write_halfwords(run, writes,
                        shifted_up(r & 0xF8, 8) | (g & 0xF8) << 3 | ((b & 0xF8) | covered) >> 2,
                        covered & 3);
    else if (image->size == GP_RDP_16_BIT)
        write_halfwords(run, writes, shifted_up(r, 8) | covered << 5, NONE);
    else if (image->size == GP_RDP_32_BIT)
        write_32_bits(run, writes, shifted_up(r, 8) | g, shifted_up(b, 8) | covered << 5);
    else if (image->size == GP_RDP_8_BIT)
        write_8_bits(run, writes, r, g);
    else
        write_8_bits(run, writes, NONE, NONE);
}

#endif
