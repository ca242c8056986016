/* The model's side of each NES socket. */
#ifndef SOCKETS_NES_MODEL_H
#define SOCKETS_NES_MODEL_H

#include "sockets/nes/board.h"

side *model_at_cpu_pins(const bench *b);
side *model_at_board_bus(const bench *b); /* which shows DMA transfers too */

/* One cycle of either, for a side that is built on the model. */
void model_step(board *self, sample *out, bool at_cpu_pins);

#endif
