#include "files/save_file.h"

#include "base/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The file behind any links, with the mode that it has or will get. */
static char *find_target(const char *path, GStatBuf *status, GError **error) {
    bool exists = g_lstat(path, status) == 0 || errno != ENOENT;
    g_autofree char *target = exists ? realpath(path, NULL) : g_strdup(path);
    g_autofree char *folder = target ? g_path_get_dirname(target) : NULL;
    *status = (GStatBuf){.st_mode = 0666};
    if (!target || (exists && (g_stat(target, status) != 0 || g_access(target, W_OK) != 0)) ||
        g_access(folder, W_OK) != 0)
        set_error(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, g_strerror(errno));
    else if (!*path || (exists && !S_ISREG(status->st_mode)))
        set_error(error, EXIT_BAD_INPUT, "cannot keep battery RAM in '%s': not a regular file",
                  path);
    else
        return g_steal_pointer(&target);
    return NULL;
}

GBytes *save_file_load(const char *path, size_t size, GError **error) {
    GStatBuf status;
    g_autofree char *target = find_target(path, &status, error);
    if (!target)
        return NULL;
    if (!S_ISREG(status.st_mode))
        return g_bytes_new_take(g_malloc0(size), size);
    g_autoptr(GBytes) bytes = NULL;
    if ((size_t)status.st_size == size && !(bytes = read_file(path, error)))
        return NULL;
    size_t found = bytes ? g_bytes_get_size(bytes) : (size_t)status.st_size;
    if (found != size) {
        set_error(error, EXIT_BAD_INPUT,
                  "%s has %zu bytes, and the cartridge's battery RAM has %zu", path, found, size);
        return NULL;
    }
    return g_steal_pointer(&bytes);
}

bool save_file_store(const char *path, const void *bytes, size_t size, GError **error) {
    GStatBuf status;
    g_autofree char *target = find_target(path, &status, error);
    return target && write_file(path, bytes, size, error);
}
