/* The two DMA units' outputs. Each halts the CPU on a read, and then reads only in get cycles. */
#ifndef DMA_H
#define DMA_H

#include "../inline.h"
#include "goldpin/nes.h"

enum { DMC_READY = 2 }; /* after its halt and its dummy cycle, nothing stops a fetch */

ALWAYS_INLINE bool dmc_asks(const gp_nes *nes) {
    return gp_apu_wants_sample(&nes->apu) || nes->dma.dmc_wait == DMC_READY;
}

ALWAYS_INLINE bool dma_asks(const gp_nes *nes) {
    return nes->dma.active || dmc_asks(nes);
}

/* The 2A07 waits for an opcode fetch, which is why it never repeats a register's read. */
ALWAYS_INLINE bool dma_rdy(const gp_nes *nes, gp_cpu_bus cpu) {
    return !dma_asks(nes) || (nes->apu.pal && !cpu.sync);
}

ALWAYS_INLINE gp_bus_owner bus_owner(const gp_nes *nes) {
    const gp_dma *dma = &nes->dma;
    if (gp_apu_is_put(&nes->apu))
        return dma->has_byte ? GP_OWNER_OAM_DMA : GP_OWNER_CPU;
    if (dma->dmc_wait == DMC_READY)
        return GP_OWNER_DMC_DMA;
    return dma->halted ? GP_OWNER_OAM_DMA : GP_OWNER_CPU;
}

/* While DMA waits, the CPU's read repeats, side effects and all. */
ALWAYS_INLINE gp_cpu_bus board_bus(const gp_nes *nes, gp_cpu_bus cpu) {
    const gp_dma *dma = &nes->dma;
    gp_bus_owner owner = bus_owner(nes);
    if (owner == GP_OWNER_CPU)
        return cpu;
    uint16_t source =
        owner == GP_OWNER_DMC_DMA ? nes->apu.dmc.address : (uint16_t)(dma->page << 8 | dma->index);
    cpu.addr = dma->has_byte ? GP_PPU_BASE | GP_OAMDATA : source;
    cpu.dout = dma->has_byte ? dma->byte : 0;
    cpu.we = dma->has_byte;
    cpu.sync = false;
    return cpu;
}

void gp_dma_start(gp_dma *dma, uint8_t page);
void gp_dma_tick(gp_nes *nes, bool cpu_halted, uint8_t data);

#endif
