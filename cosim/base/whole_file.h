/* Reading all of a file, a pipe or a device, within the limits of docs/limits.md. */
#ifndef BASE_WHOLE_FILE_H
#define BASE_WHOLE_FILE_H

#include "base/error.h"

typedef struct {
    const char *kind; /* as in "a manifest" */
    uint32_t mebibytes;
} size_limit;

/* A zero byte, which is not counted, follows what it gives. */
GBytes *read_file_within(const char *path, size_limit limit, GError **error);
char *read_string_within(const char *path, size_limit limit, GError **error);

bool is_size_within(const char *path, uint64_t size, size_limit limit, GError **error);

#endif
