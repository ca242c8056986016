#ifndef CORES_VERILATED_H
#define CORES_VERILATED_H

#include "cores/manifest.h"
#include "engine/core_abi.h"

/* Builds the core with Verilator, unless it is in the cache, and loads it for good. */
const core_abi *verilated_load(const manifest *m, GError **error);

/* The cached product that it was loaded from. */
const char *verilated_path(const core_abi *abi);

/* Whether an address is in any core that is loaded. */
bool verilated_has_code_at(const void *address);

/* An array of top_port. It only elaborates the core, and keeps nothing. */
GArray *verilated_ports(const manifest *m, GError **error);

#endif
