/* What an RDP command would do, found without memory or time.
 *
 *   static gp_rdp spare;
 *   gp_rdp_power(&spare);
 *   gp_rdp_preview p = gp_rdp_preview_command(&spare, words);      for each command, in order
 */
#ifndef GOLDPIN_RDP_PREVIEW_H
#define GOLDPIN_RDP_PREVIEW_H

#include "goldpin/rdp.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    gp_rdp_hang hang;
    uint32_t steps;       /* in all its spans; 0 if it draws or loads nothing */
    uint32_t widest_span; /* in pixels or texels */
    /* Of what a triangle or a rectangle covers inside the scissor: the area, in sixteenths of a
     * pixel, and the longer side of the box around it, in pixels. */
    uint32_t area, extent;
    /* The registers that have a part in the combiner's result. */
    bool reads_env_color, reads_env_alpha, reads_key, reads_convert;
} gp_rdp_preview;

/* Updates the settings, the primitive and the plan of an RDP that is kept for this and never run.
 */
gp_rdp_preview gp_rdp_preview_command(gp_rdp *spare, const uint64_t *words);

#ifdef __cplusplus
}
#endif

#endif
