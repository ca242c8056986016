#include "sockets/rsp/host.h"

#include <string.h>

/* clang-format off */
const port_spec rsp_ports[] = {
    PORT_INPUT("clk", 1), PORT_INPUT("rst", 1),
    PORT_INPUT("host_addr", 20), PORT_OPTIONAL("irq", 1), PORT_OPTIONAL("host_ready", 1), PORT_OPTIONAL_INPUT("xbus_addr", 12),
    RSP_SHARED_PORTS,
    PORT_OPTIONAL_INPUT("dp_rdata", 32), PORT_OPTIONAL_INPUT("xbus_rd", 1), PORT_OPTIONAL("xbus_rdata", 64),
    {0},
};
/* clang-format on */

bool rsp_fits_console(const core *c) {
    static const uint32_t needed[] = {P_IRQ,       P_HOST_READY, P_DP_RD,    P_DP_WE,
                                      P_DP_REG,    P_DP_WDATA,   P_DP_RDATA, P_XBUS_RD,
                                      P_XBUS_ADDR, P_XBUS_RDATA};
    bool fits = c->specs == rsp_ports;
    for (size_t i = 0; fits && i < G_N_ELEMENTS(needed); i++)
        fits = core_has(c, needed[i]);
    return fits;
}

void rdram_clear(rdram_content *rdram) {
    if (rdram->written)
        memset(rdram, 0, sizeof *rdram);
}

void host_serve_read(const rsp_host *h) {
    uint32_t addr = core_get32(h->core, P_RDRAM_ADDR) & ~7U;
    uint64_t data = 0;
    if (addr < h->rdram.size)
        memcpy(&data, h->rdram.bytes + addr, sizeof data);
    core_set_wide(h->core, P_RDRAM_DIN, GUINT64_FROM_BE(data));
    core_clock(h->core, false);
}

void host_serve_write(const rsp_host *h) {
    uint32_t addr = core_get32(h->core, P_RDRAM_ADDR) & ~7U;
    if (core_get8(h->core, PIN_RST) || addr >= h->rdram.size || !h->written)
        return;
    uint64_t data = GUINT64_TO_BE(core_get_wide(h->core, P_RDRAM_DOUT));
    memcpy(h->rdram.bytes + addr, &data, sizeof data);
    if (h->rdram.hidden)
        gp_rdram_follow_hidden(h->rdram, addr, sizeof data);
    *h->written = true;
}

void host_reset(rsp_host h, uint32_t clocks) {
    core_power_cycle(h.core);
    core_set(h.core, PIN_RST, true);
    for (uint32_t i = 0; i < clocks; i++) {
        host_settle(h);
        host_edge(h);
    }
    core_set(h.core, PIN_RST, false);
    host_settle(h);
    if (!core_get(h.core, P_HALTED) && !h.core->stopped)
        h.core->stopped = "`halted` is low after reset";
}

static void offer(rsp_host h, uint32_t strobe, uint32_t addr) {
    core_set(h.core, P_HOST_ADDR, addr);
    core_set(h.core, strobe, true);
    bool taken = false;
    for (uint32_t waited = 0; !taken && !h.core->stopped; waited++) {
        host_settle(h);
        taken = host_is_ready(h.core);
        host_edge(h);
        if (waited == CORE_CLOCKS_PER_CYCLE_LIMIT)
            h.core->stopped = "`host_ready` does not come";
    }
    core_set(h.core, strobe, false);
}

static uint32_t access_port(rsp_host h, uint32_t strobe, uint32_t addr) {
    offer(h, strobe, addr);
    bool has_ack = core_has(h.core, P_HOST_ACK);
    for (uint32_t waited = 0; (has_ack || strobe == P_HOST_RD) && !h.core->stopped; waited++) {
        host_settle(h);
        uint32_t value = core_get(h.core, P_HOST_RDATA);
        bool answered = !has_ack || core_get(h.core, P_HOST_ACK);
        host_edge(h);
        if (answered)
            return value;
        if (waited == CORE_CLOCKS_PER_CYCLE_LIMIT)
            h.core->stopped = "`host_ack` does not come";
    }
    return 0;
}

void host_write(rsp_host h, uint32_t addr, uint32_t value) {
    core_set(h.core, P_HOST_WDATA, value);
    access_port(h, P_HOST_WE, addr);
}

uint32_t host_read(rsp_host h, uint32_t addr) {
    return access_port(h, P_HOST_RD, addr);
}

void host_load(rsp_host h, uint32_t addr, const uint8_t *bytes, size_t size) {
    for (uint32_t i = 0; i < size; i += 4) {
        uint32_t word;
        memcpy(&word, bytes + i, sizeof word);
        host_write(h, addr + i, GUINT32_FROM_BE(word));
    }
}

void host_fetch(rsp_host h, uint32_t addr, uint8_t *bytes, size_t size) {
    for (uint32_t i = 0; i < size; i += 4) {
        uint32_t word = g_htonl(host_read(h, addr + i));
        memcpy(bytes + i, &word, sizeof word);
    }
}

void host_start(rsp_host h, uint32_t pc) {
    host_write(h, GP_RSP_PC, pc);
    /* Not waiting for `host_ack`, as the first instructions might retire meanwhile. */
    core_set(h.core, P_HOST_WDATA, GP_SP_CLEAR_HALT | GP_SP_CLEAR_BROKE);
    offer(h, P_HOST_WE, GP_RSP_REGISTER(GP_SP_STATUS));
}
