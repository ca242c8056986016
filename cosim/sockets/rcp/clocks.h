/* One cycle of a console in which a core stands for the RSP, the RDP or both. */
#ifndef SOCKETS_RCP_CLOCKS_H
#define SOCKETS_RCP_CLOCKS_H

#include "sockets/rcp/sides.h"

void rcp_core_cycle(rcp_core *self, gp_host_access *access, sample *out);

/* A clock of an idle core alone, in no time. It must have an RSP. */
void rcp_core_clock_aside(rcp_core *self);

static inline rsp_host rcp_core_host(const rcp_core *self, bool *written) {
    return (rsp_host){self->machine.side.core, self->machine.media.rdram, written};
}

static inline uint32_t rcp_first_rdp_pin(rcp_chips chips) {
    return chips == RCP_RDP ? RDP_FIRST_SHARED_PIN : RSP_SHARED_PINS_END;
}

#endif
