/* Starting in mid-run: where the model stops for it, and how a core is loaded there. */
#ifndef SOCKETS_NES_MIDPOINT_H
#define SOCKETS_NES_MIDPOINT_H

#include "sockets/nes/board.h"
#include "sockets/socket.h"

/* The model alone, at the first point in or after `frame` where a core can be loaded; or else at
 * the limit. It is what a bench's `midpoint` holds. */
side *midpoint_find(const bench *b, uint32_t frame, const run_limit *limit);

/* Whether the core has the loaders of all that it replaces in that socket. */
bool midpoint_can_load(const socket_type *socket, const core_abi *abi);

/* For a core just made, on a board at its midpoint: resets it, and gives it the board's state. */
bool midpoint_load(board *self, GError **error);

#endif
