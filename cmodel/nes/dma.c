#include "dma.h"

bool gp_nes_dma_asks(const gp_nes *nes) {
    return dma_asks(nes);
}

gp_bus_owner gp_nes_bus_owner(const gp_nes *nes) {
    return bus_owner(nes);
}

gp_cpu_bus gp_nes_bus(const gp_nes *nes, gp_cpu_bus cpu) {
    return board_bus(nes, cpu);
}

void gp_dma_start(gp_dma *dma, uint8_t page) {
    dma->page = page;
    dma->active = true;
}

void gp_dma_tick(gp_nes *nes, bool cpu_halted, uint8_t data) {
    gp_dma *dma = &nes->dma;
    gp_bus_owner owner = bus_owner(nes);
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
