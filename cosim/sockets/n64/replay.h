/* A dump in the making, with the memory that a replay of it would have by now. */
#ifndef SOCKETS_N64_REPLAY_H
#define SOCKETS_N64_REPLAY_H

#include "sockets/rdp/memory.h"

typedef struct {
    rdp_program *records; /* the caller may add to these, and take them away */
    gp_rdram console;
    rdp_memory memory;
    gp_rdp rdp;
    gp_rdram_port port;
} n64_replay;

n64_replay *n64_replay_new(gp_rdram console);
void n64_replay_free(n64_replay *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(n64_replay, n64_replay_free)

/* Adds what it takes for this range to be as on the console. Addresses wrap as the RDP's do. */
void n64_replay_need(n64_replay *r, uint32_t address, uint32_t size, bool with_hidden);

/* Adds the command that the console's RDP has just begun, after the memory that it needs. */
void n64_replay_command(n64_replay *r, const gp_rdp *console);

#endif
