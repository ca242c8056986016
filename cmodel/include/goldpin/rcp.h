/* The RSP and the RDP joined, one clock per tick. docs/rcp.md gives the schedule.
 *
 *                 +-------+
 *   host access <-> rsp   | <-> RDRAM, by DMA
 *                 |  | |  |     COP0 8 to 15, and commands from DMEM
 *   two irqs    <-- rdp   | <-> RDRAM, by its port
 *                 +-------+
 */
#ifndef GOLDPIN_RCP_H
#define GOLDPIN_RCP_H

#include "goldpin/rdp.h"
#include "goldpin/rsp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The DPC registers' address as the CPU sees them, from $04000000. The RSP's are below. */
enum { GP_RCP_DPC = 0x100000, GP_RCP_ADDRESSES = 0x200000 };

/* No pointers: a snapshot is a copy. */
typedef struct {
    gp_rsp rsp;
    gp_rdp rdp;
    gp_rdram_port port;
} gp_rcp;

typedef struct {
    gp_rsp_pins rsp;
    gp_rdp_pins rdp; /* of which `pixels` is an input */
} gp_rcp_pins;

void gp_rcp_power(gp_rcp *rcp);

/* `host` is NULL, or an access that is offered in each cycle until it has been served. The RCP
 * knows its own DMEM, so `memory` needs none. */
void gp_rcp_tick(gp_rcp *rcp, gp_rdram memory, gp_host_access *host, gp_rcp_pins *pins);

/* The same as ticking to `end_cycle` with no access, only faster. It may be told to stop as soon as
 * the RDP is not at rest. Returns whether that raised its interrupt meanwhile. */
bool gp_rcp_run(gp_rcp *rcp, gp_rdram memory, uint64_t end_cycle, bool until_rdp_works);

static inline uint64_t gp_rcp_cycle(const gp_rcp *rcp) {
    return rcp->rsp.cycle;
}

/* Nothing but the counters will change until the host writes. */
static inline bool gp_rcp_at_rest(const gp_rcp *rcp) {
    return gp_rsp_at_rest(&rcp->rsp) && gp_rdp_at_rest(&rcp->rdp);
}

#ifdef __cplusplus
}
#endif

#endif
