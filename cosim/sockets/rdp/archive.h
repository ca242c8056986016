/* What surrounds an RDP, in a checkpoint. */
#ifndef SOCKETS_RDP_ARCHIVE_H
#define SOCKETS_RDP_ARCHIVE_H

#include "engine/archive.h"
#include "sockets/rdp/doubt.h"

const gp_state_table *rdp_wires_table(void), *television_table(void);

void rdp_memory_archive(rdp_memory *m, archive *a, const char *name);
/* For one that is not an input. */
void rdp_program_archive(rdp_program *program, archive *a);
/* doubt.c */
void rdp_doubt_archive(rdp_doubt *d, archive *a);

/* These fit side_ops. */
void rdp_side_archive(side *s, archive *a);
void rdp_model_archive(side *s, archive *a);

#endif
