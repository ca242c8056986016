#include "base/litter.h"

#include "base/system.h"

#include <errno.h>
#include <stdlib.h>

static GRecMutex lock;
static GHashTable *paths;

GRecMutexLocker *litter_hold(void) {
    return g_rec_mutex_locker_new(&lock);
}

void litter_add(const char *path) {
    HOLD_LITTER;
    if (!paths) {
        paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        atexit(litter_sweep);
    }
    g_hash_table_add(paths, g_strdup(path));
}

void litter_remove(const char *path) {
    HOLD_LITTER;
    if (paths && g_hash_table_remove(paths, path))
        remove_folder(path);
}

void litter_sweep(void) {
    HOLD_LITTER;
    g_autoptr(GList) left = paths ? g_hash_table_get_keys(paths) : NULL;
    for (const GList *path = left; path; path = path->next)
        remove_folder(path->data);
    if (paths)
        g_hash_table_remove_all(paths);
}

char *litter_folder(const char *parent, const char *prefix, GError **error) {
    g_autofree char *name = g_strconcat(parent, "/", prefix, "-XXXXXX", NULL);
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    HOLD_LITTER;
    if (!g_mkdtemp(path)) {
        set_error(error, EXIT_BAD_INPUT, "cannot write in %s: %s", parent, g_strerror(errno));
        return NULL;
    }
    litter_add(path);
    return g_steal_pointer(&path);
}
