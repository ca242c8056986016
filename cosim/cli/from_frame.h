/* --from-frame: the model runs alone, and both sides of the comparison start where it stops. */
#ifndef CLI_FROM_FRAME_H
#define CLI_FROM_FRAME_H

#include "cli/driver.h"

/* Puts the midpoint on the bench, if the options ask for one. */
bool from_frame_prepare(setup *s, const chosen_core *chosen, const side *core_side,
                        const options *o, GError **error);

/* The error for a core that has no loader. */
bool from_frame_refuse(const chosen_core *chosen, GError **error);

/* Whether the verdict that the core's side shows is one that it was given with the model's state.
 */
bool from_frame_skipped_verdict(const lockstep *run);

/* Says what was left out before the bench's midpoint, if it has one. */
void from_frame_report(const bench *b, const lockstep *run, result *out);

#endif
