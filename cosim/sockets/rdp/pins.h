/* A core's RDP pins, which the rdp and rcp sockets have at different places. */
#ifndef SOCKETS_RDP_PINS_H
#define SOCKETS_RDP_PINS_H

#include "sockets/rdp/host.h"

/* clang-format off */
/* The rdp socket's own, before the shared ones. */
enum { RDP_PIN_HOST_ADDR = PIN_RST + 1, RDP_PIN_HOST_WE, RDP_PIN_HOST_RD, RDP_PIN_HOST_WDATA, RDP_PIN_HOST_RDATA, RDP_FIRST_SHARED_PIN };

/* From the first shared pin. `mem_dmem` is `xbus_valid` in the rcp socket. */
enum {
    Q_IRQ, Q_MEM_DMEM, Q_MEM_READY, Q_MEM_RVALID, Q_MEM_RDATA, Q_MEM_RHIDDEN, Q_MEM_VALID, Q_MEM_WE,
    Q_MEM_ADDR, Q_MEM_WDATA, Q_MEM_WHIDDEN, Q_MEM_WMASK, Q_MEM_LAST, Q_CMD_VALID, Q_CMD_WORD, Q_STATUS,
    Q_SKIPPED,
};

/* From Q_MEM_READY on. */
#define RDP_SHARED_PORTS \
    PORT_INPUT("mem_ready", 1), PORT_INPUT("mem_rvalid", 1), PORT_INPUT("mem_rdata", 64), PORT_INPUT("mem_rhidden", 8), \
    PORT_OUTPUT("mem_valid", 1), PORT_OUTPUT("mem_we", 1), PORT_OUTPUT("mem_addr", 24), \
    PORT_OUTPUT("mem_wdata", 64), PORT_OUTPUT("mem_whidden", 8), PORT_OUTPUT("mem_wmask", 8), \
    PORT_OPTIONAL("mem_last", 1), PORT_OPTIONAL("cmd_valid", 1), PORT_OPTIONAL("cmd_word", 64), PORT_OPTIONAL("status", 11), \
    PORT_OPTIONAL_INPUT("skipped", 24)
/* clang-format on */

extern const port_spec rdp_ports[];

void rdp_pins_drive_reply(core *c, uint32_t first, gp_rdram_reply reply);
void rdp_pins_read(const core *c, uint32_t first, rdp_wires *wires);

/* A whole clock of a core in the rdp socket. */
void rdp_pins_clock(core *c, rdp_wires *wires);
void rdp_pins_reset(core *c, uint32_t clocks);

/* The words of a sample that the core has. */
uint64_t rdp_pins_words(const core *c, uint32_t first);

#endif
