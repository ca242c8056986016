/* Programs for what a PPU forgets: at reset, and as its open bus fades. */
#ifndef VERIFY_BATTERY_POWER_H
#define VERIFY_BATTERY_POWER_H

#include "verify/battery.h"

rom_program *program_warm_up(gp_nes_config config);

/* The core needs `soft_rst`. With `undefined_too`, it also reads what documentation leaves open. */
rom_program *program_reset(gp_nes_config config, bool undefined_too);

rom_program *program_decay(gp_nes_config config);

#endif
