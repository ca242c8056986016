/* One comparison and its report, whether the core runs or was recorded. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/driver.h"

typedef struct {
    const options *options;
    const setup *given;
    const chosen_core *chosen;
    side *model, *core_side; /* they stay the caller's */
    const player *player;    /* NULL for a trace */
    /* The rest are optional. */
    const judge *judge; /* in place of the socket's */
    const char *unit;   /* what `compared` counts, in place of cycles */
    /* Called when the comparison is over, if it ended at no error, and before the summary. It may
     * correct `run->compared`. What it appends to `notes` follows the summary. */
    void (*account)(lockstep *run, GString *notes, json_t *json);
} session_plan;

bool session_run(const session_plan *plan, result *out, GError **error);

#endif
