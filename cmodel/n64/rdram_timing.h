/* How long RDRAM keeps the RDP waiting. The figures are fitted to a console's totals. */
#ifndef N64_RDRAM_TIMING_H
#define N64_RDRAM_TIMING_H

#include "goldpin/rdram.h"

enum { RDRAM_CLOCKS_PER_CYCLE = 4, RDRAM_ROW_BITS = 11, RDRAM_BANK_BITS = 20 };
enum { RDRAM_LATENCY = 3, RDRAM_LONGEST_OPENING = 8, RDRAM_LONGEST_STALL = 8, DMEM_OPENING = 1 };
enum { RDRAM_NO_ROW = UINT16_MAX };

/* The cycles before a burst's first word. */
static inline uint32_t rdram_open(gp_rdram_port *port, uint32_t addr, bool writes) {
    uint32_t bank = addr % GP_RDRAM_ADDRESSES >> RDRAM_BANK_BITS;
    uint16_t row = (uint16_t)(addr % GP_RDRAM_ADDRESSES >> RDRAM_ROW_BITS);
    uint32_t clocks = port->spare_clocks + (writes ? 15 : 17 + port->wrote_last);
    if (port->open_row[bank] != row) {
        clocks += port->dirty[bank] ? (writes ? 12 : 9) : (writes ? 4 : 6);
        port->open_row[bank] = row;
        port->dirty[bank] = false;
    }
    port->dirty[bank] |= writes;
    port->wrote_last = writes;
    port->spare_clocks = clocks % RDRAM_CLOCKS_PER_CYCLE;
    return clocks / RDRAM_CLOCKS_PER_CYCLE;
}

/* The cycles more that the next word waits. */
static inline uint32_t rdram_stall(gp_rdram_port *port) {
    uint32_t x = port->stall_state;
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    port->stall_state = x;
    return x >> 30 == 3 ? 1 + (x >> 16) % RDRAM_LONGEST_STALL : 0;
}

static inline uint32_t rdram_burst_cycles(gp_rdram_port *port, uint32_t addr, uint32_t words,
                                          bool writes) {
    uint32_t cycles = rdram_open(port, addr, writes) + words;
    for (uint32_t word = 0; port->stall_state && word < words; word++)
        cycles += rdram_stall(port);
    return cycles;
}

#endif
