#ifndef CORES_VERILATOR_PROGRAM_H
#define CORES_VERILATOR_PROGRAM_H

#include "base/error.h"

/* What `verilator` prints for one or two fixed words, less the newline. */
char *verilator_says(const char *option, const char *argument, GError **error);

/* The start of a command that takes users' words. `verilator` is a script that would pass them
 * through a shell, so this is the program behind it. */
GPtrArray *verilator_command(void);

#endif
