/* How long RDRAM keeps the RDP waiting. The figures are fitted to a console's totals. */
#ifndef N64_RDRAM_TIMING_H
#define N64_RDRAM_TIMING_H

#include "goldpin/rdram.h"

enum { RDRAM_CLOCKS_PER_CYCLE = 4, RDRAM_ROW_BITS = 11, RDRAM_BANK_BITS = 20 };
enum { RDRAM_LATENCY = 3, RDRAM_LONGEST_OPENING = 8, RDRAM_LONGEST_STALL = 8, DMEM_OPENING = 1 };
enum { RDRAM_NO_ROW = UINT16_MAX, RDRAM_DMEM_SIZE = 0x1000 };
enum { RDRAM_READ_CLOCKS = 17, RDRAM_WRITE_CLOCKS = 15 };

static inline uint32_t rdram_row(uint32_t addr) {
    return addr % GP_RDRAM_ADDRESSES >> RDRAM_ROW_BITS;
}

static inline uint32_t rdram_bank(uint32_t row) {
    return row >> (RDRAM_BANK_BITS - RDRAM_ROW_BITS);
}

/* The clocks that it takes to open a row, if its bank has another open. */
static inline uint32_t rdram_change_row(gp_rdram_port *port, uint32_t row, bool writes) {
    uint32_t bank = rdram_bank(row);
    if (port->open_row[bank] == row)
        return 0;
    uint32_t clocks = port->dirty[bank] ? (writes ? 12 : 9) : (writes ? 4 : 6);
    port->open_row[bank] = (uint16_t)row;
    port->dirty[bank] = false;
    return clocks;
}

/* The cycles before a burst's first word. */
static inline uint32_t rdram_open(gp_rdram_port *port, uint32_t addr, bool writes) {
    uint32_t row = rdram_row(addr), bank = rdram_bank(row);
    uint32_t clocks = port->spare_clocks + rdram_change_row(port, row, writes) +
                      (writes ? RDRAM_WRITE_CLOCKS : RDRAM_READ_CLOCKS + port->wrote_last);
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

/* The word at an address that is a multiple of 8. Where there is no memory it is 0. */
static inline uint64_t rdram_word(gp_rdram memory, uint32_t addr, bool from_dmem) {
    if (from_dmem ? !memory.dmem : addr >= memory.size)
        return 0;
    const uint8_t *bytes = from_dmem ? memory.dmem + addr % RDRAM_DMEM_SIZE : memory.bytes + addr;
    uint64_t data = 0;
    for (uint32_t i = 0; i < 8; i++)
        data |= (uint64_t)bytes[i] << (56 - 8 * i);
    return data;
}

#endif
