/* Finds the pixel and the command behind a difference, by running both sides again. */
#ifndef SOCKETS_RDP_INQUEST_H
#define SOCKETS_RDP_INQUEST_H

#include "sockets/rdp/blame.h"
#include "sockets/rdp/touch.h"

enum { RDP_DIFFERENCE_PICTURE = SIDES, RDP_PICTURES };

struct rdp_inquest {
    /* Memory at the end of the stretch. The core may have hung, or the list, before that. */
    uint64_t sync; /* from 1 */
    GError *core_failure;
    bool list_hangs;
    uint32_t wrong_bytes, wrong_pixels;
    picture *pictures[RDP_PICTURES]; /* NULL without an image */

    bool only_hidden; /* no byte's data is wrong */
    bool has_suspect, has_touch, in_image;
    rdp_suspect suspect;
    rdp_cell in_model; /* after the command, like the suspect's `in_core` */
    rdp_touch touch;
    rdp_image image; /* that holds the byte; else the touch's colour image */
    uint32_t x, y;
};

/* `known` is the wrong write, without its `in_core`, if the bus has shown one. */
rdp_inquest *rdp_inquest_hold(const lockstep *run, const rdp_suspect *known);
void rdp_inquest_free(rdp_inquest *q);

/* explain.c */
void rdp_explain(lockstep *run, const difference *found, GString *text);
void rdp_locate(lockstep *run, uint64_t cycle, GString *text);

#endif
