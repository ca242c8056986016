/* Files and folders that must not outlast the program, however it ends. */
#ifndef BASE_LITTER_H
#define BASE_LITTER_H

#include "base/error.h"

/* While one thread holds this, the program is not ended from outside; once it is being ended, this
 * never returns. Hold it from making a thing to adding it, and never while waiting. */
GRecMutexLocker *litter_hold(void);
#define HOLD_LITTER g_autoptr(GRecMutexLocker) litter_held G_GNUC_UNUSED = litter_hold()

void litter_add(const char *path);
/* Removes it now, with all that is in it. A path that was not added is left alone. */
void litter_remove(const char *path);
/* Removes all that is left. exit() does so too. */
void litter_sweep(void);

/* A new folder PARENT/PREFIX-XXXXXX that is litter, or NULL. */
char *litter_folder(const char *parent, const char *prefix, GError **error);

#endif
