#ifndef WAVE_FST_CHECK_H
#define WAVE_FST_CHECK_H

#include <stdbool.h>

/* Whether vcd2fst has written all of it. That notices neither a full disk nor a full /tmp, where it
 * keeps its tables of times and sizes, and exits 0 on a file whose times are wrong. */
bool is_whole_fst(const char *path);

#endif
