/* A segment's pixels in the colour and Z images. */
#ifndef RDP_IMAGE_H
#define RDP_IMAGE_H

#include "lanes.h"

/* From the lowest address, which is the last step's in a leftward span. */
typedef struct {
    uint8_t *bytes, *hidden;
    bool leftward, starts_odd;
} image_run;

ALWAYS_INLINE image_run run_of(window w, uint32_t first_address, uint32_t pixel_bytes,
                               uint32_t segment, bool leftward) {
    uint32_t offset = leftward
                          ? first_address - (segment * STEPS + STEPS - 1) * pixel_bytes - w.base
                          : first_address + segment * STEPS * pixel_bytes - w.base;
    return (image_run){w.bytes + offset, w.hidden + offset / 2, leftward, offset & 1};
}

ALWAYS_INLINE lanes read_steps(const uint8_t *bytes, uint32_t size, bool leftward) {
    lanes values = load_lanes(bytes, size);
    return leftward ? reversed(values) : values;
}

ALWAYS_INLINE void write_steps(uint8_t *bytes, uint32_t size, bool leftward, lanes writes,
                               lanes values) {
    lanes merged = pick(writes, values, read_steps(bytes, size, leftward));
    store_lanes(bytes, size, leftward ? reversed(merged) : merged);
}

/* A halfword and its hidden bits make 18. */
ALWAYS_INLINE lanes read_18_bits(image_run run) {
    return read_steps(run.bytes, 2, run.leftward) * 4 +
           (read_steps(run.hidden, 1, run.leftward) & 3);
}

ALWAYS_INLINE void write_18_bits(image_run run, lanes writes, lanes values) {
    write_steps(run.bytes, 2, run.leftward, writes, values >> 2);
    write_steps(run.hidden, 1, run.leftward, writes, values & 3);
}

/* Alpha is the coverage. */
ALWAYS_INLINE color read_color(const gp_rdp *rdp, image_run run) {
    const gp_rdp_image *image = &rdp->settings.color_image;
    color c = {{ZERO, ZERO, ZERO, EACH(7)}};
    if (!rdp->plan.reads_color || image->size == GP_RDP_4_BIT)
        return c;
    if (image->size == GP_RDP_8_BIT) {
        c.at[0] = c.at[1] = c.at[2] = read_steps(run.bytes, 1, run.leftward);
    } else if (image->size == GP_RDP_32_BIT) {
        lanes bits = read_steps(run.bytes, 4, run.leftward);
        c = (color){{bits >> 24 & 0xFF, bits >> 16 & 0xFF, bits >> 8 & 0xFF, bits >> 5 & 7}};
    } else {
        lanes bits = read_18_bits(run);
        c = image->format == GP_RDP_RGBA
                ? (color){{bits >> 10 & 0xF8, bits >> 5 & 0xF8, bits & 0xF8, bits & 7}}
                : (color){{bits >> 10, bits >> 10, bits >> 10, bits >> 7 & 7}};
    }
    if (!rdp->settings.modes.image_read)
        c.at[GP_RDP_ALPHA] = EACH(7);
    return c;
}

/* Where no coverage is stored, the hidden bits repeat their halfword's lowest. */
static inline void write_byte(uint8_t *bytes, uint8_t *hidden, uint32_t offset, uint8_t value) {
    bytes[offset] = value;
    if (offset & 1)
        hidden[offset / 2] = value & 1 ? 3 : 0;
}

ALWAYS_INLINE void write_color(const gp_rdp_image *image, image_run run, lanes writes,
                               const color *c) {
    lanes r = c->at[GP_RDP_RED], g = c->at[GP_RDP_GREEN], b = c->at[GP_RDP_BLUE];
    lanes covered = c->at[GP_RDP_ALPHA];
    if (image->size == GP_RDP_16_BIT) {
        write_18_bits(run, writes,
                      image->format == GP_RDP_RGBA
                          ? (r & 0xF8) << 10 | (g & 0xF8) << 5 | (b & 0xF8) | covered
                          : r << 10 | covered << 7);
    } else if (image->size == GP_RDP_32_BIT) {
        write_steps(run.bytes, 4, run.leftward, writes,
                    shifted_up(r, 24) | g << 16 | b << 8 | covered << 5);
        write_steps(run.hidden, 2, run.leftward, writes, (g & 1) * 0x300);
    } else {
        /* The byte lanes are wired as for a halfword of red and green. */
        EACH_LANE(i) {
            uint32_t offset = run.starts_odd + (run.leftward ? STEPS - 1 - i : i);
            uint8_t value = image->size == GP_RDP_4_BIT ? 0 : (uint8_t)(offset & 1 ? g : r)[i];
            if (writes[i])
                write_byte(run.bytes - run.starts_odd, run.hidden, offset, value);
        }
    }
}

#endif
