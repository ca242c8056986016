/* The repair and the printer take a gate's pins by position. Another version of GHDL could dump
 * them otherwise, so a netlist is checked once, as it is read. */
#ifndef CORES_VHDL_WELL_FORMED_H
#define CORES_VHDL_WELL_FORMED_H

#include "cores/vhdl/netlist.h"

bool netlist_is_well_formed(const netlist *n);

#endif
