#ifndef SOCKETS_RCP_ARCHIVE_H
#define SOCKETS_RCP_ARCHIVE_H

#include "engine/archive.h"
#include "sockets/rcp/sides.h"

const gp_state_table *rcp_usage_table(void), *rcp_idle_table(void);

/* These fit side_ops. */
void rcp_model_archive(side *s, archive *a);
void rcp_core_archive(side *s, archive *a);

/* follow/archive.c */
void rcp_follower_archive(rcp_follower *f, archive *a);

#endif
