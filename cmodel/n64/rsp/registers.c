/* COP0, and the CPU's view of the RSP. */
#include "internal.h"

#include <string.h>

enum { LAST_SIGNAL = GP_SP_SIGNAL_0 << 7 };

void gp_rsp_power(gp_rsp *rsp) {
    memset(rsp, 0, sizeof *rsp);
    for (uint32_t i = 0; i < GP_RSP_WORDS; i++)
        rsp->imem[i] = gp_rsp_decode(0);
    rsp->status = GP_SP_HALT;
}

void gp_rsp_halt(gp_rsp *rsp) {
    rsp->status |= GP_SP_HALT;
    rsp->in_bubble = rsp->odd_target = false;
    rsp->filling = 0;
    memset(rsp->written, 0, sizeof rsp->written);
}

/* To clear and to set at once does nothing. */
static bool after_command(bool flag, uint32_t value, uint32_t clear) {
    return !(value & clear) == !(value & clear << 1) ? flag : !(value & clear);
}

static void write_status(gp_rsp *rsp, uint32_t value) {
    if (after_command(rsp->status & GP_SP_HALT, value, GP_SP_CLEAR_HALT))
        gp_rsp_halt(rsp);
    else
        rsp->status &= ~GP_SP_HALT;
    if (value & GP_SP_CLEAR_BROKE)
        rsp->status &= ~GP_SP_BROKE;
    rsp->irq = after_command(rsp->irq, value, GP_SP_CLEAR_IRQ);
    for (uint32_t flag = GP_SP_SSTEP, clear = GP_SP_CLEAR_SSTEP;
         value >= clear && flag <= LAST_SIGNAL; flag <<= 1, clear <<= 2)
        rsp->status =
            (uint16_t)(after_command(rsp->status & flag, value, clear) ? rsp->status | flag
                                                                       : rsp->status & ~flag);
}

void gp_rsp_write_register(gp_rsp *rsp, uint32_t number, uint32_t value) {
    switch (number) {
    case GP_SP_MEM_ADDR:
    case GP_SP_DRAM_ADDR: rsp_dma_aim(&rsp->dma, number, value); break;
    case GP_SP_READ_LENGTH:
    case GP_SP_WRITE_LENGTH:
        gp_rsp_dma_request(&rsp->dma, value, number == GP_SP_WRITE_LENGTH);
        break;
    case GP_SP_STATUS: write_status(rsp, value); break;
    case GP_SP_SEMAPHORE: rsp->semaphore = false; break;
    default: break;
    }
}

uint32_t gp_rsp_read(gp_rsp *rsp, uint32_t addr) {
    if (addr >= GP_RSP_PC)
        return rsp_is_pc(addr) ? rsp->pc : 0;
    if (addr >= GP_RSP_REGISTERS)
        return rsp_read_register(rsp, addr / 4 % SP_REGISTER_COUNT);
    return rsp_memory_word(rsp, addr);
}

void gp_rsp_write(gp_rsp *rsp, uint32_t addr, uint32_t value) {
    if (rsp_is_pc(addr)) {
        rsp->pc = value & PC_MASK;
        rsp->in_delay_slot = rsp->jumps = rsp->in_bubble = rsp->odd_target = false;
    } else if (addr >= GP_RSP_PC) {
        return;
    } else if (addr >= GP_RSP_REGISTERS) {
        gp_rsp_write_register(rsp, addr / 4 % SP_REGISTER_COUNT, value);
    } else if (addr & GP_RSP_IMEM) {
        gp_rsp_store_instruction(rsp, addr, value);
    } else {
        for (uint32_t i = 0; i < 4; i++)
            rsp->dmem[(addr & PC_MASK) + i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

void gp_rsp_load(gp_rsp *rsp, uint32_t addr, const uint8_t *bytes, size_t size) {
    for (uint32_t i = 0; i < size; i += 4) {
        uint8_t word[4] = {0};
        memcpy(word, bytes + i, size - i < 4 ? size - i : 4);
        gp_rsp_write(rsp, addr + i, rsp_big_endian(word));
    }
}
