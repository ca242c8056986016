#include "base/draft.h"

#include "base/litter.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

bool cannot_write(const char *path, GError **error) {
    return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, g_strerror(errno));
}

/* The regular file that a path leads to or would create, or NULL. A link in /proc, which is where
 * /dev/stdout leads, stands for a file that someone has open, so that must not be replaced. */
static char *replaceable_target(const char *path) {
    GStatBuf proc = {0};
    GStatBuf status;
    g_lstat("/proc/self", &proc);
    g_autofree char *target = g_strdup(path);
    for (uint32_t links = 0; *target && links < MOST_LINKS; links++) {
        if (g_lstat(target, &status) != 0 || S_ISREG(status.st_mode))
            return g_steal_pointer(&target);
        g_autofree char *next = g_file_read_link(target, NULL);
        if (!next || status.st_dev == proc.st_dev)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_build_filename(*next == '/' ? "" : folder, next, NULL);
    }
    return NULL;
}

static FILE *open_temporary(draft *d) {
    GStatBuf old;
    bool exists = g_stat(d->target, &old) == 0;
    if (exists && g_access(d->target, W_OK) != 0)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(d->target);
    g_autofree char *name = g_build_filename(folder, "goldpin-XXXXXX" DRAFT_SUFFIX, NULL);
    HOLD_LITTER;
    int file = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0)
        return NULL;
    litter_add(name);
    d->temporary = g_steal_pointer(&name);
    if (exists)
        fchmod(file, old.st_mode & 0777);
    return fdopen(file, "w");
}

bool draft_open(draft *d, const char *path, GError **error) {
    *d = (draft){.path = g_strdup(path), .target = replaceable_target(path)};
    d->file = d->target ? open_temporary(d) : fopen(path, "we");
    return d->file || cannot_write(path, error);
}

bool draft_copy(draft *d, int from, GError **error) {
    char piece[1 << 16];
    ssize_t size;
    for (off_t at = 0; (size = pread(from, piece, sizeof piece, at)) > 0; at += size) {
        if (fwrite(piece, (size_t)size, 1, d->file) != 1)
            break;
    }
    return size == 0 || cannot_write(d->path, error);
}

bool draft_finish(draft *d, GError **error) {
    if (fflush(d->file) != 0 || ferror(d->file))
        return cannot_write(d->path, error);
    bool replaces = d->temporary && g_access(d->target, F_OK) == 0;
    if ((replaces && fsync(fileno(d->file)) != 0) || fclose(g_steal_pointer(&d->file)) != 0)
        return cannot_write(d->path, error);
    HOLD_LITTER;
    if (d->temporary && g_rename(d->temporary, d->target) != 0)
        return cannot_write(d->path, error);
    g_autofree char *claim = g_strconcat(d->path, DRAFT_SUFFIX, NULL);
    litter_remove(claim);
    return true;
}

void draft_clear(draft *d) {
    if (d->file)
        fclose(d->file);
    if (d->temporary)
        litter_remove(d->temporary);
    g_free(d->path);
    g_free(d->target);
    g_free(d->temporary);
    *d = (draft){0};
}
