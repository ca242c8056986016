/* Where a right PPU may differ from the model, because consoles differ from each other. */
#ifndef SOCKETS_NES_DOUBTS_H
#define SOCKETS_NES_DOUBTS_H

#include "sockets/nes/board.h"
#include "sockets/nes/kinds.h"

/* Call after each of the model's cycles. */
void doubts_note(ppu_doubts *doubts, const gp_nes *nes, const gp_nes_pins *pins);

/* The doubt that could explain a difference of this kind, or else the kind itself. */
kind_id doubts_explain(lockstep *run, const difference *found, kind_id id);

#endif
