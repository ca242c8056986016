/* Endings that no command chooses: a signal, a crash, or a core that calls exit(). Each kills the
 * other programs, removes the litter and says why. */
#ifndef CLI_ENDING_H
#define CLI_ENDING_H

#include "base/error.h"

/* `tell` gives the reason to the user, while other threads may be anywhere. */
void ending_watch(void (*tell)(const char *reason));

/* After this, the first signal to stop only shows in ending_signal(), and the caller must stop. */
void ending_defer(void);
int ending_signal(void);

/* The command has returned, and main() tells the result. This does not return if an ending has
 * begun. Nor does it after a deferred signal, unless the command `obeyed` that. */
void ending_settle(bool obeyed);

G_NORETURN void die_of(int signal_number);

#endif
