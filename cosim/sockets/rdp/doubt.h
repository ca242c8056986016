/* Which bytes a console would not repeat: those that depend on noise or on a stale input, directly
 * or through a blend, a depth test or a texture. When unsure, it doubts too much. */
#ifndef SOCKETS_RDP_DOUBT_H
#define SOCKETS_RDP_DOUBT_H

#include "sockets/rdp/sides.h"

typedef struct rdp_doubt rdp_doubt;

rdp_doubt *rdp_doubt_new(void);
void rdp_doubt_free(rdp_doubt *d);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rdp_doubt, rdp_doubt_free)

/* An rdp_watcher for the model, from its power-on. */
void rdp_doubt_watch(void *doubt, const rdp_side *model);

/* For memory that is only partly known: says which bits of rdp_memory_value() are in doubt in a
 * range of bytes, and that none has been drawn. */
void rdp_doubt_assume(rdp_doubt *d, uint32_t address, uint32_t size, uint32_t mask);

/* Whether the model has drawn a byte since then, or might have but for a doubt. */
bool rdp_doubt_is_drawn(const rdp_doubt *d, uint32_t address);

/* The bits of rdp_memory_value() that are in doubt. `d` may be NULL, for none. */
uint32_t rdp_doubt_mask(const rdp_doubt *d, uint32_t address);

/* Adds up the bytes drawn since the last call, by whether they are in doubt. */
void rdp_doubt_count(rdp_doubt *d, const rdp_memory *m, uint64_t *sure, uint64_t *doubted);

/* The first byte from `from` on that differs beyond doubt, or RDP_RDRAM_LIMIT. It looks only at the
 * pages that either side has drawn on since the last full sync. */
uint32_t rdp_next_difference(const rdp_memory *ours, const rdp_memory *theirs, const rdp_doubt *d,
                             uint32_t from);

#endif
