/* A console in mid-run, at a cycle where its chips can be loaded into the bundled RTL. */
#ifndef SOCKETS_RCP_MIDPOINT_H
#define SOCKETS_RCP_MIDPOINT_H

#include "sockets/rcp/sides.h"

typedef struct {
    rcp_model *model;
    gp_rdp rdp_before; /* a cycle earlier, as a core with an RSP takes a clock to get going */
} rcp_midpoint;

/* Runs the model alone to `from`, and on to the first quiet point for those chips. It stops at a
 * verdict, or at a `limit` before `from`; it fails if `limit` ends the search. */
rcp_midpoint *rcp_midpoint_find(const bench *b, rcp_chips chips, const run_limit *from,
                                const run_limit *limit, GError **error);
void rcp_midpoint_free(rcp_midpoint *point);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rcp_midpoint, rcp_midpoint_free)

/* For a side that has just powered on. */
void rcp_midpoint_load(const rcp_midpoint *point, rcp_core *self);

#endif
