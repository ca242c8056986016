#include "sockets/rdp/pins.h"

#include "sockets/rdp/sides.h"

/* clang-format off */
const port_spec rdp_ports[] = {
    PORT_INPUT("clk", 1), PORT_INPUT("rst", 1),
    PORT_INPUT("host_addr", 5), PORT_INPUT("host_we", 1), PORT_OPTIONAL_INPUT("host_rd", 1), PORT_INPUT("host_wdata", 32),
    PORT_OUTPUT("host_rdata", 32), PORT_OUTPUT("irq", 1), PORT_OUTPUT("mem_dmem", 1), RDP_SHARED_PORTS,
    {0},
};
/* clang-format on */

void rdp_pins_drive_reply(core *c, uint32_t first, gp_rdram_reply reply) {
    core_set8(c, first + Q_MEM_READY, reply.ready);
    core_set8(c, first + Q_MEM_RVALID, reply.returns);
    core_set_wide(c, first + Q_MEM_RDATA, reply.data);
    core_set8(c, first + Q_MEM_RHIDDEN, reply.hidden);
}

void rdp_pins_read(const core *c, uint32_t first, rdp_wires *restrict wires) {
    wires->request = (gp_rdram_request){
        .valid = core_get8(c, first + Q_MEM_VALID),
        .writes = core_get8(c, first + Q_MEM_WE),
        .last = !core_has(c, first + Q_MEM_LAST) || core_get8(c, first + Q_MEM_LAST),
        .from_dmem = core_get8(c, first + Q_MEM_DMEM),
        .addr = core_get32(c, first + Q_MEM_ADDR) & (GP_RDRAM_ADDRESSES - 8),
        .data = core_get_wide(c, first + Q_MEM_WDATA),
        .hidden = core_get8(c, first + Q_MEM_WHIDDEN),
        .mask = core_get8(c, first + Q_MEM_WMASK)};
    wires->irq = core_get8(c, first + Q_IRQ);
    wires->takes_word = core_get8(c, first + Q_CMD_VALID);
    wires->word = core_get_wide(c, first + Q_CMD_WORD);
    wires->status = core_get16(c, first + Q_STATUS);
}

void rdp_pins_clock(core *c, rdp_wires *wires) {
    core_set8(c, RDP_PIN_HOST_ADDR, 4 * wires->host_register);
    core_set8(c, RDP_PIN_HOST_WE, wires->host_writes);
    core_set8(c, RDP_PIN_HOST_RD, wires->host_reads);
    core_set32(c, RDP_PIN_HOST_WDATA, wires->host_wdata);
    rdp_pins_drive_reply(c, RDP_FIRST_SHARED_PIN, wires->reply);
    core_clock(c, false);
    rdp_pins_read(c, RDP_FIRST_SHARED_PIN, wires);
    wires->host_rdata = core_get32(c, RDP_PIN_HOST_RDATA);
    core_clock(c, true);
}

void rdp_pins_reset(core *c, uint32_t clocks) {
    core_power_cycle(c);
    core_set(c, PIN_RST, true);
    for (uint32_t i = 0; i < 2 * clocks; i++)
        core_clock(c, i & 1);
    core_set(c, PIN_RST, false);
}

uint64_t rdp_pins_words(const core *c, uint32_t first) {
    uint64_t words = WORD_RANGE(0, D_COMMAND);
    if (!core_has(c, first + Q_CMD_VALID))
        words &= ~WORD_BIT(D_CMD_VALID);
    if (!core_has(c, first + Q_CMD_VALID) || !core_has(c, first + Q_CMD_WORD))
        words &= ~WORD_RANGE(D_CMD_WORD, D_MEM_VALID);
    if (!core_has(c, first + Q_MEM_LAST))
        words &= ~WORD_BIT(D_MEM_LAST);
    return core_has(c, first + Q_STATUS) ? words : words & ~WORD_BIT(D_STATUS);
}
