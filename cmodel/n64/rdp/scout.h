/* A copy of the RDP that reads ahead of it, untimed, for primitives that can be drawn early. */
#ifndef RDP_SCOUT_H
#define RDP_SCOUT_H

#include "lines.h"

typedef struct {
    gp_rdp rdp;
    const gp_rdram_port *port;
    gp_rdram memory;
    uint64_t cycles_left; /* at least, when the RDP has got this far */
    gp_rdp_image color_image;
    extent images[IMAGES];
    bool uses_z, bars_z, has_loaded;
} scout;

/* From a primitive that is at a line. Each returns whether `s->rdp` now holds a primitive that the
 * RDP is sure to finish in this run, whose lines are independent and lie in the same rows as those
 * found before it, and which writes nothing that the RDP has to read on its way. */
bool gp_rdp_scout_first(scout *s, const gp_rdp *rdp, const gp_rdram_port *port, gp_rdram memory,
                        uint64_t cycles_left);
bool gp_rdp_scout_next(scout *s);

#endif
