#include "rdram_timing.h"

#include <string.h>

void gp_rdram_port_power(gp_rdram_port *port, uint32_t stall_seed) {
    memset(port, 0, sizeof *port);
    for (uint32_t bank = 0; bank < GP_RDRAM_BANKS; bank++)
        port->open_row[bank] = RDRAM_NO_ROW;
    /* An odd factor spreads small seeds, and makes no other 0. */
    port->stall_state = stall_seed * 0x9E3779B1U;
    port->latency = stall_seed ? 1 + stall_seed % GP_RDRAM_MAX_LATENCY : RDRAM_LATENCY;
}

gp_rdram_reply gp_rdram_port_reply(const gp_rdram_port *port) {
    return (gp_rdram_reply){.ready = port->in_burst && port->wait == 0,
                            .returns = port->returning & 1,
                            .hidden = port->returns[0].hidden,
                            .data = port->returns[0].data};
}

static void write_word(gp_rdram memory, uint32_t addr, const gp_rdram_request *request) {
    for (uint32_t i = 0; i < 8 && addr < memory.size; i++) {
        if (!(request->mask << i & 0x80))
            continue;
        memory.bytes[addr + i] = (uint8_t)(request->data >> (56 - 8 * i));
        if (i & 1)
            memory.hidden[(addr + i) / 2] = request->hidden >> (7 - i) & 3;
    }
}

static void read_word(gp_rdram_port *port, gp_rdram memory, uint32_t addr, bool from_dmem) {
    uint32_t hidden = 0;
    for (uint32_t i = 0; i < 4 && !from_dmem && addr < memory.size; i++)
        hidden = hidden << 2 | (memory.hidden[addr / 2 + i] & 3);
    port->returns[port->latency - 1].data = rdram_word(memory, addr, from_dmem);
    port->returns[port->latency - 1].hidden = (uint8_t)hidden;
    port->returning |= 1 << (port->latency - 1);
}

void gp_rdram_port_clock(gp_rdram_port *port, gp_rdram memory, const gp_rdram_request *request) {
    if (port->returning) {
        port->returning >>= 1;
        memmove(port->returns, port->returns + 1, sizeof port->returns - sizeof *port->returns);
        memset(port->returns + GP_RDRAM_MAX_LATENCY - 1, 0, sizeof *port->returns);
    }
    if (!request->valid)
        return;
    uint32_t addr = request->addr % GP_RDRAM_ADDRESSES & ~7U;
    if (!port->in_burst) {
        uint32_t opening =
            request->from_dmem ? DMEM_OPENING : rdram_open(port, addr, request->writes);
        port->wait = (uint8_t)(opening + rdram_stall(port) - 1);
        port->in_burst = true;
    } else if (port->wait) {
        port->wait--;
    } else {
        if (!request->writes)
            read_word(port, memory, addr, request->from_dmem);
        else if (!request->from_dmem)
            write_word(memory, addr, request);
        port->in_burst = !request->last;
        port->wait = request->last ? 0 : (uint8_t)rdram_stall(port);
    }
}
