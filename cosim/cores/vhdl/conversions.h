/* In a port map, `port => f(signal)` and `f(port) => signal` are conversions, and GHDL 2.0
 * connects the two as if `f` were not there. */
#ifndef CORES_VHDL_CONVERSIONS_H
#define CORES_VHDL_CONVERSIONS_H

#include "cores/vhdl/ghdl.h"

/* The code of each source, with such a call on an input turned into an expression, as VHDL-2008
 * allows. Lines keep their numbers. A call on an output fails. */
GPtrArray *conversions_keep(const ghdl *g, GError **error);

#endif
