/* For a model whose host and RDRAM belong to a user's bench, and are known only from the pins. */
#ifndef SOCKETS_RSP_OUTSIDE_H
#define SOCKETS_RSP_OUTSIDE_H

#include "engine/side.h"
#include "goldpin/rsp.h"

typedef struct rsp_outside rsp_outside;

struct rsp_outside {
    void (*before_cycle)(rsp_outside *self);
    /* Below level bus: this value is about to be written to the read length, and DMA is instant. */
    void (*before_instant_read)(rsp_outside *self, uint32_t length);
};

/* Returns the chip, for the host's accesses. */
gp_rsp *rsp_model_attach(side *model, rsp_outside *outside);

/* Halts it. The memories and the two register files keep their content. */
void rsp_model_reset(side *model);

/* Of a halted chip. */
void rsp_model_finish_dma(side *model);

#endif
