/* --save and --resume.
 *
 * A run is stored in memory now and then. Such an image is trusted once some thousands of cycles
 * after it have been compared, and a checkpoint is the latest trusted image. So whatever a resumed
 * run finds has cycles before it for the waves, and nothing in the image has been shaped by the
 * limit at which the first run stopped. */
#ifndef CLI_CHECKPOINT_H
#define CLI_CHECKPOINT_H

#include "cli/session.h"

typedef struct checkpoints checkpoints;

/* For a run that has just been started; it loads --resume. `out` is the report so far. */
checkpoints *checkpoints_new(const session_plan *plan, lockstep *run, survey *s, result *out,
                             GError **error);
void checkpoints_free(checkpoints *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(checkpoints, checkpoints_free)

/* survey_next(). It gives RUN_PAUSED, and an error, if a signal has stopped the run, or if there
 * was nothing left to compare. */
run_outcome checkpoints_next(checkpoints *c, const run_limit *limit, difference *found,
                             GError **error);

/* Writes --save for the last time. Fails if that or any earlier write has. */
bool checkpoints_finish(checkpoints *c, GError **error);

#endif
