/* Verilator cuts a path at a space or a quote, and expands a `$` in it. So it is shown such a
 * folder or file through a link with a plain name, in the folder where it runs. */
#ifndef CORES_ALIASES_H
#define CORES_ALIASES_H

#include "base/error.h"

typedef struct {
    const char *work;
    GPtrArray *paths; /* strings; the nth has the nth link */
} aliases;

/* What to call an absolute path. */
char *alias_folder(aliases *known, const char *folder);
char *alias_file(aliases *known, const char *path);

/* Puts the true paths back into what Verilator wrote. */
char *without_aliases(const aliases *known, const char *text);

#endif
