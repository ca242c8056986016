/* A dump in mid-run. Its midpoint is a model's side that has stopped there. */
#ifndef SOCKETS_RDP_MIDPOINT_H
#define SOCKETS_RDP_MIDPOINT_H

#include "sockets/rdp/sides.h"

/* Runs the model alone to the frame, which begins after a Sync Full. It stops at `limit` if that
 * comes first. */
side *rdp_midpoint_find(const bench *b, uint32_t frame, const run_limit *limit);

/* Gives a side that has just powered on the host and the memory of its bench's midpoint. Returns
 * the RDP there, or NULL if the bench has none. */
const gp_rdp *rdp_midpoint_enter(rdp_side *self);

#endif
