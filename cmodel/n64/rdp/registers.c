/* The DPC registers: transfers, status and counters. */
#include "internal.h"

enum { ADDRESS_MASK = 0xFFFFF8, COUNTER_MASK = 0xFFFFFF };
enum { PENDING = GP_DP_START_PENDING | GP_DP_END_PENDING };

static uint32_t *counter(gp_rdp *rdp, gp_dpc_register which) {
    return &rdp->counters[which - GP_DPC_CLOCK];
}

static uint32_t read_status(const gp_rdp *rdp) {
    bool fetching = rdp->phase == GP_RDP_FETCHING;
    bool runs_command = !fetching && rdp->phase != GP_RDP_BETWEEN_COMMANDS;
    return rdp->flags | (rdp->flags & GP_DP_PIPE_BUSY ? GP_DP_GCLK : 0) |
           (runs_command && rdp->primitive.is_load ? GP_DP_TMEM_BUSY : 0) |
           (runs_command || rdp->fifo_taken < rdp->fifo_filled ? GP_DP_CMD_BUSY : 0) |
           (fetching ? 0 : GP_DP_CBUF_READY) | (transfer_is_running(rdp) ? GP_DP_DMA_BUSY : 0);
}

static void begin_transfer(gp_rdp *rdp) {
    rdp->current = rdp->start;
    rdp->limit = rdp->end;
    rdp->flags &= ~PENDING;
}

void gp_rdp_pass_cycles(gp_rdp *rdp, uint32_t cycles) {
    static const uint32_t counted[] = {UINT32_MAX, GP_DP_CMD_BUSY, GP_DP_PIPE_BUSY,
                                       GP_DP_TMEM_BUSY};
    /* One or the other of CBUF_READY and DMA_BUSY is always set, which makes CLOCK count. */
    uint32_t status = read_status(rdp);
    for (uint32_t i = 0; i < 4; i++)
        rdp->counters[i] = (rdp->counters[i] + (status & counted[i] ? cycles : 0)) & COUNTER_MASK;
    rdp->cycle += cycles;
    if ((status & GP_DP_FLUSH) && rdp->phase != GP_RDP_FETCHING) {
        rdp->limit = rdp->current;
        rdp->flags &= ~PENDING;
    } else if ((status & GP_DP_END_PENDING) && !transfer_is_running(rdp)) {
        begin_transfer(rdp);
    }
}

uint32_t gp_rdp_read(const gp_rdp *rdp, gp_dpc_register which) {
    switch (which) {
    case GP_DPC_START: return rdp->start;
    case GP_DPC_END: return rdp->end;
    case GP_DPC_CURRENT: return rdp->current;
    case GP_DPC_STATUS: return read_status(rdp);
    default: return rdp->counters[which % 4];
    }
}

static void write_status(gp_rdp *rdp, uint32_t value) {
    for (uint32_t flag = 0; flag < 3; flag++) {
        rdp->flags &= ~(field(value, 2 * flag, 1) << flag);
        rdp->flags |= field(value, 2 * flag + 1, 1) << flag;
    }
    for (gp_dpc_register which = GP_DPC_CLOCK; which <= GP_DPC_TMEM_BUSY; which++) {
        if (value & GP_DP_CLEAR_CLOCK >> (which - GP_DPC_CLOCK))
            *counter(rdp, which) = 0;
    }
}

void gp_rdp_write(gp_rdp *rdp, gp_dpc_register which, uint32_t value) {
    bool start_pending = rdp->flags & GP_DP_START_PENDING;
    if (which == GP_DPC_STATUS) {
        write_status(rdp, value);
    } else if (which == GP_DPC_START && !start_pending) {
        rdp->start = value & ADDRESS_MASK;
        rdp->flags |= GP_DP_START_PENDING;
    } else if (which == GP_DPC_END) {
        rdp->end = value & ADDRESS_MASK;
        rdp->flags |= GP_DP_PIPE_BUSY;
        if (!start_pending)
            rdp->limit = rdp->end;
        else if (transfer_is_running(rdp))
            rdp->flags |= GP_DP_END_PENDING;
        else
            begin_transfer(rdp);
    }
}
