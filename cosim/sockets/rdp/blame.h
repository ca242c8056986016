/* Which command first spoiled memory, from the changes that each side made to the bytes that
 * differ. A core may merge its writes, so its changes to a byte need only be some of the model's,
 * in order. */
#ifndef SOCKETS_RDP_BLAME_H
#define SOCKETS_RDP_BLAME_H

#include "sockets/rdp/doubt.h"

/* Commands are counted here as gp_rdp.commands does, with the host's own syncs. */
typedef struct {
    uint32_t address;
    uint64_t first_command, last_command; /* it is one of these; the last may be UINT64_MAX */
    uint64_t cycle;                       /* of the core's write, or 0 if it left one out */
    rdp_cell in_core;                     /* just after that */
} rdp_suspect;

typedef struct rdp_blame rdp_blame;

/* `addresses` is of uint32_t, and `ends` differ there. `doubt` must see the model's cycles before
 * this does. */
rdp_blame *rdp_blame_new(const GArray *addresses, const rdp_memory *const ends[SIDES],
                         const rdp_doubt *doubt, uint64_t commands_before);
void rdp_blame_free(rdp_blame *b);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rdp_blame, rdp_blame_free)

/* Watchers for one stretch: all of the model's first, and then the core's. */
void rdp_blame_watch_model(void *blame, const rdp_side *model);
void rdp_blame_watch_core(void *blame, const rdp_side *core_side);

rdp_suspect rdp_blame_earliest(rdp_blame *b, const rdp_side *core_side);

#endif
