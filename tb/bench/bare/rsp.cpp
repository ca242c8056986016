// usage: rsp MEMORIES OUT
// Loads DMEM and IMEM, which MEMORIES holds in turn, runs from PC 0 to BREAK, and leaves DMEM.
#include "bare.h"

#include <cstring>
#include <endian.h>

enum { DMEM_SIZE = 0x1000, STATUS = 0x40010, PC = 0x80000, CLEAR_HALT = 1 };

static uint64_t rdram[1 << 21];

static void tick(Vcore &top) {
    settle(top, false);
    if (top.rdram_rd) {
        top.rdram_din = be64toh(rdram[top.rdram_addr / 8]);
        top.eval();
    }
    if (top.rdram_wr)
        rdram[top.rdram_addr / 8] = htobe64(top.rdram_dout);
    settle(top, true);
}

static uint32_t use_port(Vcore &top, CData &strobe, uint32_t addr, uint32_t value) {
    top.host_addr = addr;
    top.host_wdata = value;
    strobe = 1;
    tick(top);
    strobe = 0;
    return top.host_rdata;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    std::vector<uint8_t> memories = read_all(argv[1]);
    Vcore top;
    reset(top);
    uint32_t word;
    for (uint32_t addr = 0; addr + sizeof word <= memories.size(); addr += sizeof word) {
        std::memcpy(&word, &memories[addr], sizeof word);
        use_port(top, top.host_we, addr, be32toh(word));
    }
    use_port(top, top.host_we, PC, 0);
    use_port(top, top.host_we, STATUS, CLEAR_HALT);
    uint64_t cycles = 0;
    for (bool started = false; !started || !top.halted; cycles++) {
        started |= !top.halted;
        tick(top);
    }
    for (int draining = 0; draining < 16; draining++)
        tick(top);
    uint32_t dmem[DMEM_SIZE / sizeof word];
    for (uint32_t addr = 0; addr < DMEM_SIZE; addr += sizeof word)
        dmem[addr / sizeof word] = htobe32(use_port(top, top.host_rd, addr, 0));
    return finish(cycles, argv[2], reinterpret_cast<uint8_t *>(dmem), sizeof dmem);
}
