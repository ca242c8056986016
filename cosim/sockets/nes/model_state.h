/* A console's state as the plusargs that rtl/cores/load reads. */
#ifndef SOCKETS_NES_MODEL_STATE_H
#define SOCKETS_NES_MODEL_STATE_H

#include "engine/core.h"
#include "goldpin/nes.h"

void model_state_give(core *c, const gp_nes *nes, const gp_rom *rom);

#endif
