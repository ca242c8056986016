/* Threads that help a model's RDP to draw. */
#ifndef SOCKETS_RDP_HELPERS_H
#define SOCKETS_RDP_HELPERS_H

#include "goldpin/rdp_team.h"

#include <glib.h>

typedef struct rdp_helpers rdp_helpers;

/* `threads` counts the caller's. With fewer than two there are none, and this returns NULL. */
rdp_helpers *rdp_helpers_new(uint32_t threads);
void rdp_helpers_free(rdp_helpers *h);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rdp_helpers, rdp_helpers_free)

/* NULL for NULL. */
gp_rdp_team *rdp_helpers_team(const rdp_helpers *h);

#endif
