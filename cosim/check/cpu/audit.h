/* The NES's judge, as it applies to a recording: it knows of X and Z, of the trace's end, and of
 * cycles that could not be checked. */
#ifndef CHECK_CPU_AUDIT_H
#define CHECK_CPU_AUDIT_H

#include "check/cpu/learner.h"

#include <jansson.h>

typedef struct {
    judge judge; /* first, so that a run leads here */
    uint64_t unchecked[GAPS];
    uint64_t differing;
    bool must_rejoin, has_ended;
} audit;

audit audit_new(const probe_table *table);

/* Takes the unchecked cycles off `run->compared`, and tells of them. */
void audit_account(lockstep *run, GString *notes, json_t *json);

#endif
