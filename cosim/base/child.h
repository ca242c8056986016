/* Other programs. Each has a process group, so that it can be ended with all that it has started,
 * and so that Ctrl-C reaches only Goldpin. */
#ifndef BASE_CHILD_H
#define BASE_CHILD_H

#include "base/error.h"

/* `argv` may begin with settings for its environment, as NAME=VALUE.
 * `pipes` has a place for each of standard input, output and error that is wanted; the others are
 * /dev/null. A `folder`, if not NULL, is where it runs and keeps its temporary files. Returns 0 if
 * it cannot be started. The thread that starts it must be the one to wait for it. */
GPid child_start(char **argv, const char *folder, int *const pipes[3], GError **error);
/* Returns its status, as waitpid() gives it. */
int child_wait(GPid child);
void child_kill(GPid child);

/* Runs a command to its end. It gives both texts whether or not that succeeded; `out` may be NULL.
 */
bool child_run(GPtrArray *command, const char *folder, char **out, char **messages);

/* For a program that is being ended: returns once they have all gone. */
void children_kill(void);

#endif
