/* The RDRAM interface. Its registers and the chips' hold what is written and change nothing, as
 * RDRAM is ready at power-on. */
#include "internal.h"

#include <string.h>

enum { RI_MODE, RI_CONFIG, RI_CURRENT_LOAD, RI_SELECT, RI_REFRESH, ADDRESSES = 8 };
enum { CHIP_TYPE, CHIP_ID, CHIP_DELAY, CHIP_MODE, CHIP_ADDRESSES = 16 };

/* A program that finds RI_SELECT set knows that it need not set up RDRAM. */
void gp_ri_reset(gp_n64_board *board) {
    board->ri.registers[RI_MODE] = 0x0E;
    board->ri.registers[RI_CONFIG] = 0x40;
    board->ri.registers[RI_SELECT] = 0x14;
    board->ri.registers[RI_REFRESH] = 0x007E3634;
    board->ri.chip_registers[CHIP_TYPE] = 0xB4190010;
    board->ri.chip_registers[CHIP_DELAY] = 0x2B3B1A0B;
}

uint32_t gp_ri_read(const gp_n64_board *board, uint32_t addr) {
    return addr >= RI_REGISTERS ? board->ri.registers[addr / 4 % ADDRESSES]
                                : board->ri.chip_registers[addr / 4 % CHIP_ADDRESSES];
}

void gp_ri_write(gp_n64_board *board, uint32_t addr, uint32_t word) {
    if (addr >= RI_REGISTERS)
        board->ri.registers[addr / 4 % ADDRESSES] = word;
    else if (addr / 4 % CHIP_ADDRESSES != CHIP_TYPE)
        board->ri.chip_registers[addr / 4 % CHIP_ADDRESSES] = word;
}

void gp_ri_fetch(gp_rdram rdram, uint32_t addr, uint8_t *bytes, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = addr + i < rdram.size ? rdram.bytes[addr + i] : 0;
}

void gp_ri_put(gp_rdram rdram, uint32_t addr, const uint8_t *bytes, uint32_t size) {
    if (addr >= rdram.size)
        return;
    size = (uint32_t)earlier(size, rdram.size - addr);
    if (bytes)
        memcpy(rdram.bytes + addr, bytes, size);
    else
        memset(rdram.bytes + addr, 0, size);
    gp_rdram_follow_hidden(rdram, addr, size);
}

void gp_ri_put_word(gp_rdram rdram, uint32_t addr, uint32_t word) {
    uint8_t bytes[4];
    put_word(bytes, word);
    gp_ri_put(rdram, addr, bytes, sizeof bytes);
}
