#include "sockets/rcp/sides.h"

const chip_type rcp_chip = {.name = "N64", .spaces = n64_spaces};

static const judge rcp_judge = {0};

const socket_type rcp_socket = {"rcp", NULL, &rcp_judge, rcp_model_side, NULL, &rcp_chip};
