/* What `verify` finds, to and from the JSON that a ledger keeps. */
#ifndef VERIFY_STORED_H
#define VERIFY_STORED_H

#include "verify/verify.h"

json_t *counts_store(const uint64_t counts[LEVELS]);
void counts_load(const json_t *stored, uint64_t counts[LEVELS]);

/* Without the illustration, and without the example's group. */
json_t *finding_store(const finding *f);
finding finding_load(const json_t *stored, uint32_t group);

/* Its files are stored by name, and are taken to lie in `folder`. */
json_t *illustration_store(const finding *f);
bool illustration_load(const json_t *stored, const char *folder, finding *f);

#endif
