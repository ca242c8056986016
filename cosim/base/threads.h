#ifndef BASE_THREADS_H
#define BASE_THREADS_H

#include "base/error.h"

/* Returns once they all have. */
void run_in_threads(uint32_t count, GThreadFunc work, void *context);

/* Gives this thread a second stack, on which a handler can tell of the first one's overflow.
 * run_in_threads() does so for its own. */
void keep_crash_stack(void);

#endif
