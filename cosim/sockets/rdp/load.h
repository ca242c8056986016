/* Gives an RDP's state to rtl/cores/load/load_rdp.sv. */
#ifndef SOCKETS_RDP_LOAD_H
#define SOCKETS_RDP_LOAD_H

#include "engine/loader.h"
#include "goldpin/rdp.h"

/* It is between two commands. More may be waiting, in the FIFO and in memory. */
static inline bool rdp_is_loadable(const gp_rdp *chip) {
    return chip->phase == GP_RDP_BETWEEN_COMMANDS && chip->command_words == 0;
}

void rdp_give_state(core *c, const gp_rdp *chip);

#endif
