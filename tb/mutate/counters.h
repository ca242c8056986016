// Comes before a core's Verilated code. Verilator's own register of coverage points takes longer to
// fill than a case takes to run, and each case has a new instance.
#ifndef MUTATE_COUNTERS_H
#define MUTATE_COUNTERS_H

#include "verilated_cov.h"

struct Counter {
    const uint32_t *count;
    const char *file;
    int line, column;
    const char *page, *comment;
};

void add_counter(const Counter &counter);

#undef VL_COVER_INSERT
#define VL_COVER_INSERT(context, count, ...)                                                       \
    add_counter({count, filenamep, lineno, column, pagep, commentp})

#endif
