/* The two DMA units. Each halts the CPU on a read, and then reads only in get cycles. */
#include "board.h"

enum { DMC_READY = 2 }; /* after its halt and its dummy cycle, nothing stops a fetch */

static bool dmc_asks(const gp_nes *nes) {
    return gp_apu_wants_sample(&nes->apu) || nes->dma.dmc_wait == DMC_READY;
}

bool gp_nes_dma_asks(const gp_nes *nes) {
    return nes->dma.active || dmc_asks(nes);
}

/* The 2A07 waits for an opcode fetch, which is why it never repeats a register's read. */
bool gp_dma_rdy(const gp_nes *nes, gp_cpu_bus cpu) {
    return !gp_nes_dma_asks(nes) || (nes->apu.pal && !cpu.sync);
}

gp_bus_owner gp_nes_bus_owner(const gp_nes *nes) {
    const gp_dma *dma = &nes->dma;
    if (gp_apu_is_put(&nes->apu))
        return dma->has_byte ? GP_OWNER_OAM_DMA : GP_OWNER_CPU;
    if (dma->dmc_wait == DMC_READY)
        return GP_OWNER_DMC_DMA;
    return dma->halted ? GP_OWNER_OAM_DMA : GP_OWNER_CPU;
}

gp_cpu_bus gp_nes_bus(const gp_nes *nes, gp_cpu_bus cpu) {
    const gp_dma *dma = &nes->dma;
    gp_bus_owner owner = gp_nes_bus_owner(nes);
    if (owner == GP_OWNER_CPU)
        return cpu; /* while DMA waits, the CPU's read repeats, side effects and all */
    if (owner == GP_OWNER_DMC_DMA)
        return (gp_cpu_bus){.addr = nes->apu.dmc.address};
    if (dma->has_byte)
        return (gp_cpu_bus){.addr = GP_PPU_BASE | GP_OAMDATA, .dout = dma->byte, .we = true};
    return (gp_cpu_bus){.addr = (uint16_t)(dma->page << 8 | dma->index)};
}

void gp_dma_start(gp_dma *dma, uint8_t page) {
    dma->page = page;
    dma->active = true;
}

void gp_dma_tick(gp_nes *nes, bool cpu_halted, uint8_t data) {
    gp_dma *dma = &nes->dma;
    gp_bus_owner owner = gp_nes_bus_owner(nes);
    if (owner == GP_OWNER_DMC_DMA || !dmc_asks(nes))
        dma->dmc_wait = 0;
    else if (cpu_halted && dma->dmc_wait < DMC_READY)
        dma->dmc_wait++;

    if (owner != GP_OWNER_OAM_DMA) {
        dma->halted |= dma->active && cpu_halted;
    } else if (dma->has_byte) {
        dma->has_byte = false;
        dma->active = dma->halted = ++dma->index != 0;
    } else {
        dma->byte = data;
        dma->has_byte = true;
    }
}
