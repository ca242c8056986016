/* A file that takes its name only when it is whole. Until then it is litter beside that name. */
#ifndef BASE_DRAFT_H
#define BASE_DRAFT_H

#include "base/error.h"

#include <stdio.h>

#define DRAFT_SUFFIX ".part"

typedef struct {
    FILE *file;
    char *path;      /* as it was given */
    char *target;    /* behind any links */
    char *temporary; /* NULL for a device or a pipe, which is written in place */
} draft;

bool draft_open(draft *d, const char *path, GError **error);
/* Appends the whole of an open file. */
bool draft_copy(draft *d, int from, GError **error);
/* Fails if any write did. The old file, if there is one, then stays. */
bool draft_finish(draft *d, GError **error);
/* Also removes one that was not finished. */
void draft_clear(draft *d);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(draft, draft_clear)

/* Sets the error from errno, and returns false. */
bool cannot_write(const char *path, GError **error);

#endif
