/* What shapes a `cosim` run, so that a checkpoint is resumed only by the run that it is of. */
#ifndef CLI_RUN_FACTS_H
#define CLI_RUN_FACTS_H

#include "cli/session.h"

/* Texts by name. Nothing in them depends on where a file lies, or on how Goldpin was built. */
json_t *run_facts(const session_plan *plan, GError **error);

/* Fails, naming each that differs from those of the checkpoint at `path`. */
bool run_facts_match(json_t *then, json_t *now, const char *path, GError **error);

#endif
