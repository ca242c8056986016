// usage: nes ROM CYCLES OUT
// Runs that many CPU cycles from the first opcode fetch, and leaves the work RAM as the bus wrote
// it.
#include "bare.h"

#include <algorithm>
#include <bit>

// The socket's header inputs are optional.
#define SET(port, value)                                                                           \
    [&](auto &core) {                                                                              \
        if constexpr (requires { core.port; })                                                     \
            core.port = (value);                                                                   \
    }(top)

enum { HEADER = 16, PRG = 0, CHR = 0x200000, NAMETABLES = 0x300000, REGION_BITS = 18 };

static uint8_t memory[1 << 22], ram[0x800];
static uint32_t masks[sizeof memory >> REGION_BITS];

static uint8_t &at(uint32_t addr) {
    return memory[addr & masks[addr >> REGION_BITS]];
}

// Returns the lowest address that can be written.
static uint32_t insert(Vcore &top, const std::vector<uint8_t> &rom) {
    uint32_t prg = rom.at(4) * 0x4000, chr = rom.at(5) * 0x2000;
    std::copy_n(&rom.at(HEADER + prg - 1) + 1 - prg, prg, memory + PRG);
    std::copy_n(&rom.at(HEADER + prg + chr - 1) + 1 - chr, chr, memory + CHR);
    std::fill_n(masks, 8, std::bit_ceil(prg) - 1);
    std::fill_n(masks + 8, 4, CHR | (std::bit_ceil(std::max(chr, 0x2000U)) - 1));
    masks[12] = masks[13] = NAMETABLES | 0xFFF;
    masks[14] = 0x3807FF;
    masks[15] = 0x3C1FFF;
    SET(mapper, (rom[7] & 0xF0) | rom[6] >> 4);
    SET(mirroring, rom[6] & 8 ? 2 : rom[6] & 1);
    SET(prg_banks, rom[4]);
    SET(chr_banks, rom[5]);
    SET(prg_ram_banks, 1);
    return chr ? NAMETABLES : CHR;
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    Vcore top;
    uint32_t writable = insert(top, read_all(argv[1]));
    reset(top);
    uint64_t cycles = 0, wanted = std::strtoull(argv[2], nullptr, 0);
    for (bool started = false; cycles < wanted;) {
        top.cpu_mem_din = at(top.cpu_mem_addr);
        top.ppu_mem_din = at(top.ppu_mem_addr);
        settle(top, false);
        if (top.cpu_mem_we && top.cpu_mem_addr >= writable)
            at(top.cpu_mem_addr) = top.cpu_mem_dout;
        if (top.ppu_mem_we && top.ppu_mem_addr >= writable)
            at(top.ppu_mem_addr) = top.ppu_mem_dout;
        if (top.cyc) {
            if (top.we && top.addr < 0x2000)
                ram[top.addr % sizeof ram] = top.dout;
            cycles += started;
            started |= top.addr == 0xFFFD;
        }
        settle(top, true);
    }
    return finish(cycles, argv[3], ram, sizeof ram);
}
