/* What surrounds an RSP core: the CPU on its host port, and RDRAM. */
#ifndef SOCKETS_RSP_HOST_H
#define SOCKETS_RSP_HOST_H

#include "engine/core.h"
#include "sockets/rsp/program.h"

/* clang-format off */
enum {
    P_HOST_ADDR = PIN_RST + 1, P_IRQ, P_HOST_READY, P_XBUS_ADDR,
    P_HOST_WE, P_HOST_RD, P_HOST_WDATA, P_HOST_RDATA, P_HOST_ACK,
    P_HALTED, P_RDRAM_ADDR, P_RDRAM_RD, P_RDRAM_WR, P_RDRAM_DIN, P_RDRAM_DOUT,
    P_SU_VALID, P_SU_PC, P_SU_REG, P_SU_VALUE, P_SU_ADDR, P_SU_MASK, P_SU_DATA,
    P_VU_VALID, P_VU_PC, P_VU_MASK, P_VU_DATA, P_ACC_HIGH, P_ACC_MID, P_ACC_LOW, P_VCO, P_VCC, P_VCE,
    P_DP_RD, P_DP_WE, P_DP_REG, P_DP_WDATA, RSP_SHARED_PINS_END,
    P_DP_RDATA = RSP_SHARED_PINS_END, P_XBUS_RD, P_XBUS_RDATA,
};

/* From P_HOST_WE on: those that the rcp socket has in the same form. */
#define RSP_SHARED_PORTS \
    PORT_INPUT("host_we", 1), PORT_INPUT("host_rd", 1), PORT_INPUT("host_wdata", 32), \
    PORT_OUTPUT("host_rdata", 32), PORT_OPTIONAL("host_ack", 1), PORT_OUTPUT("halted", 1), \
    PORT_OUTPUT("rdram_addr", 24), PORT_OUTPUT("rdram_rd", 1), PORT_OUTPUT("rdram_wr", 1), PORT_INPUT("rdram_din", 64), \
    PORT_OUTPUT("rdram_dout", 64), \
    PORT_OPTIONAL("su_valid", 1), PORT_OPTIONAL("su_pc", 12), PORT_OPTIONAL("su_reg", 5), PORT_OPTIONAL("su_value", 32), \
    PORT_OPTIONAL("su_addr", 12), PORT_OPTIONAL("su_mask", 16), PORT_OPTIONAL("su_data", 128), \
    PORT_OPTIONAL("vu_valid", 1), PORT_OPTIONAL("vu_pc", 12), PORT_OPTIONAL("vu_mask", 8), PORT_OPTIONAL("vu_data", 128), \
    PORT_OPTIONAL("acc_high", 128), PORT_OPTIONAL("acc_mid", 128), PORT_OPTIONAL("acc_low", 128), \
    PORT_OPTIONAL("vco", 16), PORT_OPTIONAL("vcc", 16), PORT_OPTIONAL("vce", 8), \
    PORT_OPTIONAL("dp_rd", 1), PORT_OPTIONAL("dp_we", 1), PORT_OPTIONAL("dp_reg", 3), PORT_OPTIONAL("dp_wdata", 32)
/* clang-format on */

extern const port_spec rsp_ports[];

/* Whether a core is in the rsp socket, with all the pins that ROMs use. */
bool rsp_fits_console(const core *c);

typedef struct {
    bool written; /* so that 8 MiB of zeros need not be cleared or compared */
    uint8_t bytes[RDRAM_SIZE];
} rdram_content;

void rdram_clear(rdram_content *rdram);

typedef struct {
    core *core;
    gp_rdram rdram;
    bool *written; /* set at each write to RDRAM; with NULL, none lands */
} rsp_host;

void host_serve_read(const rsp_host *h);
void host_serve_write(const rsp_host *h);

/* A clock is these two. Between them, the outputs are as they are sampled. */
static inline void host_settle(rsp_host h) {
    core_clock(h.core, false);
    if (core_get8(h.core, P_RDRAM_RD))
        host_serve_read(&h);
}

static inline void host_edge(rsp_host h) {
    if (core_get8(h.core, P_RDRAM_WR))
        host_serve_write(&h);
    core_clock(h.core, true);
}

/* Between those: whether an access is taken in this clock. */
static inline bool host_is_ready(const core *c) {
    return !core_has(c, P_HOST_READY) || core_get(c, P_HOST_READY);
}

/* If the core does not answer, these stop its simulation, with the reason. */
void host_reset(rsp_host h, uint32_t clocks);
void host_write(rsp_host h, uint32_t addr, uint32_t value);
uint32_t host_read(rsp_host h, uint32_t addr);

/* In whole words. */
void host_load(rsp_host h, uint32_t addr, const uint8_t *bytes, size_t size);
void host_fetch(rsp_host h, uint32_t addr, uint8_t *bytes, size_t size);

void host_start(rsp_host h, uint32_t pc);

#endif
