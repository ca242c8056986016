/* Runs a side up to the end of its next full sync. The model's effort sets a core's watchdog. */
#ifndef SOCKETS_RDP_STRETCH_H
#define SOCKETS_RDP_STRETCH_H

#include "sockets/rdp/sides.h"

typedef struct {
    uint64_t cycles;
    uint64_t silence; /* the most cycles in a row with no pixel or texel on the memory port */
} rdp_effort;

typedef struct {
    rdp_effort needed; /* by the model */
    uint64_t cycles, silence;
} rdp_patience;

/* Call it after each of a core's cycles. It fails once the core has hung. */
bool rdp_patience_spend(rdp_patience *p, const rdp_side *core_side, GError **error);

/* Is shown the side after each cycle of a stretch. */
typedef void rdp_watcher(void *context, const rdp_side *s);

/* Both also stop at a verdict. `watch` may be NULL. */
rdp_effort rdp_model_run_stretch(rdp_model *m, rdp_watcher *watch, void *context);
bool rdp_core_run_stretch(rdp_side *s, rdp_effort needed, rdp_watcher *watch, void *context,
                          GError **error);

#endif
