/* Register traffic that no list calls for. It depends only on the seed and on the host's own
 * phases, so it suits a core with our schedule alone. */
#ifndef SOCKETS_RDP_MEDDLER_H
#define SOCKETS_RDP_MEDDLER_H

#include "sockets/rdp/program.h"

typedef struct {
    uint64_t dice;
    uint32_t start; /* as last written */
} rdp_meddler;

typedef struct {
    bool writes; /* or else it reads */
    gp_dpc_register which;
    uint32_t value;
} rdp_access;

enum { RDP_PRELUDE_CYCLES = 8192 };

/* Puts some Sync Fulls in DMEM. All other memory must stay No Ops through the prelude. */
rdp_meddler rdp_meddler_new(uint32_t seed, uint8_t dmem[RDP_PIECE_SIZE]);

/* Before the list: any write to any register. The last cycles leave the RDP idle. */
rdp_access rdp_meddle_in_prelude(rdp_meddler *m, uint64_t cycle);

/* While the list runs: now and then a write that changes no pixel, in place of that read. */
rdp_access rdp_meddle_in_list(rdp_meddler *m, rdp_access read);

#endif
