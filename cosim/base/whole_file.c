#include "base/whole_file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum { FIRST_ROOM = 1 << 16 };

/* These do not tell their size beforehand, and may have no end. */
static const size_limit pipe_limit = {"a pipe", 1024}, device_limit = {"a device", 64};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static uint64_t bytes_in(size_limit limit) {
    return (uint64_t)limit.mebibytes << 20;
}

bool is_size_within(const char *path, uint64_t size, size_limit limit, GError **error) {
    return size <= bytes_in(limit) ||
           FAIL(error, EXIT_BAD_INPUT, "%s has more than %" PRIu32 " MiB, the limit for %s", path,
                limit.mebibytes, limit.kind);
}

static GBytes *cannot_read(const char *path, GError **error) {
    set_error(error, EXIT_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    return NULL;
}

GBytes *read_file_within(const char *path, size_limit limit, GError **error) {
    g_autoptr(FILE) file = fopen(path, "rbe");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0)
        return cannot_read(path, error);
    size_limit of_stream = S_ISCHR(status.st_mode) ? device_limit : pipe_limit;
    if (!S_ISREG(status.st_mode) && of_stream.mebibytes < limit.mebibytes)
        limit = of_stream;

    g_autofree char *bytes = NULL;
    uint64_t size = 0, wanted = (uint64_t)status.st_size;
    for (; is_size_within(path, MAX(size, wanted), limit, error);
         wanted = MIN(MAX(2 * size, FIRST_ROOM), bytes_in(limit))) {
        char *grown = g_try_realloc(bytes, wanted + 1);
        if (!grown)
            return cannot_read(path, error);
        bytes = grown;
        size += fread(bytes + size, 1, wanted + 1 - size, file);
        if (ferror(file))
            return cannot_read(path, error);
        if (size <= wanted) {
            bytes[size] = '\0';
            return g_bytes_new_take(g_steal_pointer(&bytes), size);
        }
    }
    return NULL;
}

char *read_string_within(const char *path, size_limit limit, GError **error) {
    GBytes *bytes = read_file_within(path, limit, error);
    gsize size;
    return bytes ? g_bytes_unref_to_data(bytes, &size) : NULL;
}
