/* What one command did to one pixel, in the model. */
#ifndef SOCKETS_RDP_TOUCH_H
#define SOCKETS_RDP_TOUCH_H

#include "sockets/rdp/sides.h"

typedef struct {
    uint64_t command;
    gp_rdp chip;  /* as it drew */
    bool reached; /* the pixel was in one of its spans */
    bool written;
    uint32_t x, y, address, z_address;
    gp_rdp_pixel stages;
    bool finished;
    rdp_cell color, z; /* once the command has ended */
} rdp_touch;

/* Of the latest cycle's segment, by the pixel's place in memory. The model must show its pixels. */
void rdp_touch_begin(rdp_touch *touch, const rdp_model *m, uint32_t place);

/* Reads memory back if the command has ended by now, or `at_once`. Returns whether it just did. */
bool rdp_touch_finish(rdp_touch *touch, const rdp_model *m, bool at_once);

const char *rdp_touch_rejection(const rdp_touch *touch);

static inline bool rdp_model_drew(const rdp_model *m) {
    return m->segment.steps && !m->chip.primitive.is_load;
}

static inline uint32_t rdp_segment_left(const gp_rdp_segment *segment) {
    return segment->x - (segment->leftward ? segment->pixels - 1U : 0);
}

/* Runs a model of its own up to the limit, and shows each touch of a pixel as it ends. */
void rdp_follow_pixel(const bench *b, const run_limit *limit, uint32_t x, uint32_t y,
                      void show(void *context, const rdp_touch *touch), void *context);

#endif
