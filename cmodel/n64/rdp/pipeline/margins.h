/* A segment is read and written whole, which near a row's end would reach into the next row.
 * That may be another thread's, so such a span is drawn in a copy that has margins. */
#ifndef RDP_MARGINS_H
#define RDP_MARGINS_H

#include "../internal.h"

enum { MARGIN = 64, ROW_COPY = 4 * WIDEST_SPAN + 3 * MARGIN };

typedef struct {
    uint32_t address, size;
    uint8_t bytes[ROW_COPY], hidden[ROW_COPY / 2];
} row_copy;

ALWAYS_INLINE bool leaves_row(const gp_rdp *rdp, const gp_rdp_span *span) {
    int32_t padded = (int32_t)segments_of(span) * STEPS, width = rdp->settings.color_image.width;
    return rdp->primitive.leftward ? span->x >= width || span->x + 1 < padded
                                   : span->x + padded > width;
}

/* A span may have one pixel past the row's end, which has no samples. */
static window copy_row(row_copy *copy, const gp_rdp *rdp, const gp_rdp_span *span, uint32_t image,
                       gp_rdram memory) {
    uint32_t bytes = image == COLOR ? rdp->plan.pixel_bytes : 2;
    uint32_t back = rdp->primitive.leftward ? span->pixels - 1 : 0;
    uint32_t room = rdp->settings.color_image.width - ((uint32_t)span->x - back);
    uint32_t address = (image == COLOR ? span->address : span->z_address) - back * bytes;
    uint32_t size = smaller(span->pixels, room) * bytes, at = MARGIN + address % 8;
    memset(copy->bytes + at - MARGIN, 0, MARGIN);
    memset(copy->bytes + at + size, 0, MARGIN);
    memset(copy->hidden + (at - MARGIN) / 2, 0, MARGIN / 2);
    memset(copy->hidden + (at + size) / 2, 0, MARGIN / 2);
    memcpy(copy->bytes + at, memory.bytes + address, size);
    memcpy(copy->hidden + at / 2, memory.hidden + address / 2, (address % 2 + size) / 2);
    copy->address = address;
    copy->size = size;
    return (window){copy->bytes, copy->hidden, address - at};
}

static void put_row_back(const row_copy *copy, window w, gp_rdram memory) {
    uint32_t address = copy->address, at = address - w.base;
    memcpy(memory.bytes + address, w.bytes + at, copy->size);
    memcpy(memory.hidden + address / 2, w.hidden + at / 2, (address % 2 + copy->size) / 2);
}

#endif
