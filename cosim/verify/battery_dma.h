/* Programs for the 2A03's two DMAs. */
#ifndef VERIFY_BATTERY_DMA_H
#define VERIFY_BATTERY_DMA_H

#include "verify/battery.h"

rom_program *program_oam_dma(gp_nes_config config);
rom_program *program_dmc_dma(gp_nes_config config);

#endif
