#ifndef SOCKETS_RCP_SIDES_H
#define SOCKETS_RCP_SIDES_H

#include "goldpin/n64.h"
#include "sockets/n64/machine.h"

typedef struct {
    n64_machine machine;
    side_progress progress;
    gp_n64 n64;
} rcp_model;

side *rcp_model_side(const bench *b);

#endif
