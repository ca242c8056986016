#ifndef CLI_VERIFY_H
#define CLI_VERIFY_H

#include "cli/setup.h"
#include "verify/verify.h"

/* Builds the core that the options name. The plan points into `given` and `chosen`. */
bool plan_verify(verify_plan *plan, setup *given, chosen_core *chosen, const options *o,
                 GError **error);

#endif
