#ifndef VERIFY_GROUP_H
#define VERIFY_GROUP_H

#include "verify/verify.h"

/* A group's strikes are its hangs. */
enum { HANG_LIMIT = 200 };

/* For ROMs, and for flat memory; each is made when it is first needed. */
typedef struct {
    rig *by_flatness[2];
} rig_pair;

rig *rig_for(rig_pair *rigs, const verify_plan *plan, const test_case *c);
void rig_pair_free(void *pair);

/* Gives a group's cases to the sink. Returns why the other groups would be in vain, or NULL. */
const char *group_feed(const verify_result *result, uint32_t group, case_sink *sink);

/* The result, as a ledger keeps it. */
json_t *group_run(const verify_result *result, rig_pair *rigs, uint32_t group);

/* Makes a finding's example again, given its group's result, and fills in all of `first`. NULL if
 * the core does not do the same this time. */
test_case *group_recall(const verify_result *result, const json_t *stored, finding *f);

#endif
