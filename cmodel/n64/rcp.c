/* The link between the RSP and the RDP. */
#include "goldpin/rcp.h"

enum { DPC_REGISTERS = 8, LONGEST_REST = 1 << 30 };

void gp_rcp_power(gp_rcp *rcp) {
    gp_rsp_power(&rcp->rsp);
    gp_rdp_power(&rcp->rdp);
    gp_rdram_port_power(&rcp->port, 0);
}

static bool reads_rdp(const gp_rsp *rsp, uint32_t pc) {
    const gp_rsp_decoded *in = &rsp->imem[pc / 4 % GP_RSP_WORDS];
    return in->op == GP_RSP_MFC0 && (in->d & DPC_REGISTERS);
}

static void tick_rsp(gp_rcp *rcp, gp_rdram memory, gp_host_access *host, gp_rsp_pins *pins) {
    gp_rsp *rsp = &rcp->rsp;
    bool may_read_rdp = rsp->imem[rsp->pc / 4].needs_tick && !(rsp->status & GP_SP_HALT) &&
                        reads_rdp(rsp, rsp->pc + 4 * gp_rsp_is_vector(rsp->imem[rsp->pc / 4].op));
    for (uint32_t which = 0; may_read_rdp && which < DPC_REGISTERS; which++)
        rsp->dp_registers[which] = gp_rdp_read(&rcp->rdp, which);
    gp_rsp_tick_with(rsp, memory, host, pins);
}

void gp_rcp_tick(gp_rcp *rcp, gp_rdram memory, gp_host_access *host, gp_rcp_pins *pins) {
    bool is_for_rdp = host && host->addr >= GP_RCP_DPC;
    tick_rsp(rcp, memory, is_for_rdp ? NULL : host, &pins->rsp);

    bool serves_host = is_for_rdp && !pins->rsp.dp.reads && !pins->rsp.dp.writes;
    gp_dpc_register which = serves_host ? host->addr / 4 % DPC_REGISTERS : pins->rsp.dp.reg;
    if (serves_host) {
        host->served = true;
        if (!host->writes)
            host->data = gp_rdp_read(&rcp->rdp, which);
    }
    memory.dmem = rcp->rsp.dmem;
    gp_rdp_tick_with(&rcp->rdp, &rcp->port, memory, &pins->rdp);
    if (serves_host ? host->writes : pins->rsp.dp.writes)
        gp_rdp_write(&rcp->rdp, which, serves_host ? host->data : pins->rsp.dp.data);
}

/* Returns whether it raised its interrupt. */
static bool run_rdp(gp_rcp *rcp, gp_rdram memory, uint64_t end_cycle) {
    gp_rdp *rdp = &rcp->rdp;
    bool raised = false;
    while (rdp->cycle < end_cycle) {
        uint64_t left = end_cycle - rdp->cycle;
        if (gp_rdp_at_rest(rdp))
            gp_rdp_pass_cycles(rdp, left < LONGEST_REST ? (uint32_t)left : LONGEST_REST);
        else if (rdp->hang)
            gp_rdp_pass_cycles(rdp, 1);
        else
            raised |= gp_rdp_run(rdp, &rcp->port, memory, end_cycle) == GP_RDP_RAISED_IRQ;
    }
    return raised;
}

/* The RSP may run ahead of an RDP that cannot see its stores. */
static bool rdp_may_read_dmem(const gp_rdp *rdp) {
    return gp_rdp_read(rdp, GP_DPC_STATUS) & (GP_DP_DMA_BUSY | GP_DP_END_PENDING) &&
           (rdp->flags & GP_DP_XBUS || rdp->fetches_dmem) && !gp_rdp_at_rest(rdp);
}

bool gp_rcp_run(gp_rcp *rcp, gp_rdram memory, uint64_t end_cycle, bool until_rdp_works) {
    gp_rsp *rsp = &rcp->rsp;
    gp_rcp_pins pins;
    pins.rdp.pixels = NULL;
    memory.dmem = rsp->dmem;
    bool raised = false;
    while (rsp->cycle < end_cycle && !(until_rdp_works && !gp_rdp_at_rest(&rcp->rdp))) {
        /* A halt has forgotten the stalls, so nothing else changes. */
        if (gp_rsp_at_rest(rsp))
            rsp->cycle = end_cycle;
        else if (gp_rdp_at_rest(&rcp->rdp))
            gp_rsp_run_without_rdp(rsp, memory, end_cycle);
        else if (!rdp_may_read_dmem(&rcp->rdp))
            gp_rsp_run_alone(rsp, end_cycle);
        raised |= run_rdp(rcp, memory, rsp->cycle);
        if (rsp->cycle < end_cycle) {
            gp_rcp_tick(rcp, memory, NULL, &pins);
            raised |= pins.rdp.irq;
        }
    }
    return raised;
}
