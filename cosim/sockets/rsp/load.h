/* Gives an RSP's state to rtl/cores/load/load_rsp.sv. */
#ifndef SOCKETS_RSP_LOAD_H
#define SOCKETS_RSP_LOAD_H

#include "engine/loader.h"
#include "goldpin/rsp.h"

/* DMA is idle, and the RSP is halted or has a group in hand. */
bool rsp_is_loadable(const gp_rsp *chip);

/* Once it has taken this, a core is one clock short of the chip. */
void rsp_give_state(core *c, const gp_rsp *chip);

#endif
