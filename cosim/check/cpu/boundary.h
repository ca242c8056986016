/* Finds where an instruction begins, in a trace that is joined in mid-run. */
#ifndef CHECK_CPU_BOUNDARY_H
#define CHECK_CPU_BOUNDARY_H

#include "check/cpu/trial.h"

typedef struct {
    uint64_t fetch;
    /* A later cycle that could as well be the first fetch. What is learnt before it is not kept. */
    uint64_t sure_from;
} boundary;

/* From `terms.start` on. The cycles that it passes over could be the end of one instruction, so a
 * fault cannot hide there as more. If the core `has_habits`, they need only be few. */
boundary boundary_find(trial_terms terms, bool has_decimal, bool has_habits);

#endif
