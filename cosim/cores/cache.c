#include "cores/cache.h"

#include "base/draft.h"
#include "base/litter.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <link.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define WORK "work"

enum { NAME_LENGTH = 24, LEAST_ROOM = 1 << 20 };

static char *cache_folder(const char *recipe) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, recipe, -1);
    digest[NAME_LENGTH] = '\0';
    const char *chosen = g_getenv("GOLDPIN_CACHE");
    g_autofree char *folder =
        chosen && *chosen ? g_build_filename(chosen, digest, NULL)
                          : g_build_filename(g_get_user_cache_dir(), "goldpin", digest, NULL);
    return g_canonicalize_filename(folder, NULL);
}

/* Named by the content of these files. */
static char *product_path(const char *folder, char **paths, const char *suffix) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (char **path = paths; *path; path++) {
        g_autoptr(GBytes) bytes = read_file(*path, NULL);
        g_autofree char *digest =
            bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : g_strdup("absent");
        g_checksum_update(sum, (const guchar *)digest, -1);
    }
    return g_strdup_printf("%s/%.*s%s", folder, NAME_LENGTH, g_checksum_get_string(sum), suffix);
}

/* An input saved during the build may or may not be in the product. */
static bool changed_since(const GPtrArray *inputs, const char *marker) {
    GStatBuf start;
    GStatBuf input;
    g_stat(marker, &start);
    for (guint i = 0; i < inputs->len; i++) {
        if (inputs->pdata[i] && g_stat(inputs->pdata[i], &input) == 0 &&
            (input.st_ctim.tv_sec - start.st_ctim.tv_sec) * 1000000000 + input.st_ctim.tv_nsec >
                start.st_ctim.tv_nsec)
            return true;
    }
    return false;
}

static bool no_room(const char *work, int cause, GError **error) {
    g_autofree char *folder = g_path_get_dirname(work);
    return FAIL(error, EXIT_BAD_INPUT, "cannot build the core in %s: %s", folder,
                g_strerror(cause));
}

bool check_room(const char *work, GError **error) {
    g_autofree char *path = g_build_filename(work, "room", NULL);
    int file = open(path, O_CREAT | O_WRONLY | O_CLOEXEC, 0666);
    int cause = file < 0 ? errno : posix_fallocate(file, 0, LEAST_ROOM);
    if (file >= 0)
        close(file);
    g_remove(path);
    return cause == 0 || no_room(work, cause, error);
}

/* A full disk is not the core's fault, whatever a tool has made of it. */
static void blame_disk(const char *work, GError **error) {
    static const int causes[] = {ENOSPC, EDQUOT, EFBIG};
    g_autoptr(GError) full = NULL;
    check_room(work, &full);
    for (size_t i = 0; i < G_N_ELEMENTS(causes) && !full; i++) {
        if (strstr((*error)->message, g_strerror(causes[i])))
            no_room(work, causes[i], &full);
    }
    if (full) {
        g_error_free(*error);
        *error = g_steal_pointer(&full);
    }
}

/* The tools of a run that was killed may still be writing in its folder, so none is used twice. */
static void remove_old_work(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, WORK))
            remove_folder(path);
    }
}

/* The list has one path a line, with C's escapes. */
static bool write_list(const char *folder, char **paths, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (; *paths; paths++) {
        g_autofree char *escaped = g_strescape(*paths, NULL);
        g_string_append_printf(list, "%s%s", list->len ? "\n" : "", escaped);
    }
    g_autofree char *list_path = g_build_filename(folder, "inputs", NULL);
    return write_file(list_path, list->str, list->len, error);
}

static GStrv read_list(const char *folder) {
    g_autofree char *list_path = g_build_filename(folder, "inputs", NULL);
    g_autofree char *list = NULL;
    GStrv paths =
        g_file_get_contents(list_path, &list, NULL, NULL) ? g_strsplit(list, "\n", -1) : 0;
    for (char **path = paths; path && *path; path++) {
        g_autofree char *escaped = *path;
        *path = g_strcompress(escaped);
    }
    return paths;
}

/* On the disk before it has its name, which a power cut could otherwise leave on zeros. */
static bool keep(const char *fresh, const char *product, GError **error) {
    int file = open(fresh, O_RDONLY | O_CLOEXEC);
    bool kept = (file >= 0 && fsync(file) == 0 && g_rename(fresh, product) == 0) ||
                cannot_write(product, error);
    if (file >= 0)
        close(file);
    return kept;
}

/* NULL with no error if an input has changed meanwhile. */
static char *build_once(const char *work, const char *suffix, cache_builder *build, void *context,
                        GError **error) {
    g_autofree char *folder = g_path_get_dirname(work);
    g_autofree char *marker = g_build_filename(work, "started", NULL);
    g_autofree char *fresh = g_strconcat(work, "/product", suffix, NULL);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    if (!write_file(marker, "", 0, error) || !build(context, work, fresh, inputs, error)) {
        blame_disk(work, error);
        return NULL;
    }
    g_ptr_array_add(inputs, NULL);
    g_autofree char *product = product_path(folder, (char **)inputs->pdata, suffix);
    bool kept = !changed_since(inputs, marker) && keep(fresh, product, error) &&
                write_list(folder, (char **)inputs->pdata, error);
    return kept ? g_steal_pointer(&product) : NULL;
}

static char *build_product(const char *folder, const char *suffix, cache_builder *build,
                           void *context, GError **error) {
    GError *failure = NULL;
    char *product = NULL;
    remove_old_work(folder);
    while (!product && !failure) {
        g_autofree char *work = litter_folder(folder, WORK, &failure);
        if (!work)
            break;
        product = build_once(work, suffix, build, context, &failure);
        litter_remove(work);
    }
    if (failure)
        g_propagate_error(error, failure);
    return product;
}

/* Compiler and linker put the table of sections last, so a file that was cut short lacks it. */
static bool is_whole_elf(const char *path) {
    ElfW(Ehdr) head;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_whole = read(file, &head, sizeof head) == sizeof head &&
                    memcmp(&head, ELFMAG, SELFMAG) == 0 &&
                    (uint64_t)lseek(file, 0, SEEK_END) >=
                        head.e_shoff + (uint64_t)head.e_shnum * head.e_shentsize;
    close(file);
    return is_whole;
}

static char *kept_product(const char *folder, const char *suffix) {
    g_auto(GStrv) paths = read_list(folder);
    g_autofree char *product = paths ? product_path(folder, paths, suffix) : NULL;
    return product && is_whole_elf(product) ? g_steal_pointer(&product) : NULL;
}

char *cache_get(const char *recipe, const char *suffix, cache_builder *build, void *context,
                GError **error) {
    g_autofree char *folder = cache_folder(recipe);
    int lock = g_mkdir_with_parents(folder, 0777) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0) {
        set_error(error, EXIT_BAD_INPUT,
                  "cannot create %s: %s; GOLDPIN_CACHE can name another folder for built cores",
                  folder, g_strerror(errno));
        return NULL;
    }
    flock(lock, LOCK_EX);
    char *product = kept_product(folder, suffix);
    if (!product)
        product = build_product(folder, suffix, build, context, error);
    close(lock);
    return product;
}

GStrv cache_inputs(const char *product) {
    g_autofree char *folder = g_path_get_dirname(product);
    return read_list(folder);
}

bool cache_is_current(const char *product) {
    g_autofree char *folder = g_path_get_dirname(product);
    g_autofree char *kept = kept_product(folder, strrchr(product, '.'));
    return g_strcmp0(kept, product) == 0;
}
