#include "cores/cache.h"

#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { NAME_LENGTH = 24 };

static char *cache_folder(const char *recipe) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, recipe, -1);
    digest[NAME_LENGTH] = '\0';
    const char *chosen = g_getenv("GOLDPIN_CACHE");
    g_autofree char *folder =
        chosen && *chosen ? g_build_filename(chosen, digest, NULL)
                          : g_build_filename(g_get_user_cache_dir(), "goldpin", digest, NULL);
    return g_canonicalize_filename(folder, NULL);
}

/* Named by the content of the files in `list`, one a line. */
static char *product_path(const char *folder, const char *list, const char *suffix) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_auto(GStrv) paths = g_strsplit(list, "\n", -1);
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

static char *build_product(const char *folder, const char *suffix, cache_builder *build,
                           void *context, GError **error) {
    g_autofree char *work = g_build_filename(folder, "work", NULL);
    g_autofree char *marker = g_build_filename(work, "started", NULL);
    g_autofree char *fresh = g_strconcat(work, "/product", suffix, NULL);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    do {
        remove_folder(work);
        g_ptr_array_set_size(inputs, 0);
        if (!make_folder(work, error) || !write_file(marker, "", 0, error) ||
            !build(context, work, fresh, inputs, error))
            return NULL;
    } while (changed_since(inputs, marker));

    g_ptr_array_add(inputs, NULL);
    g_autofree char *list = g_strjoinv("\n", (char **)inputs->pdata);
    g_autofree char *list_path = g_build_filename(folder, "inputs", NULL);
    g_autofree char *product = product_path(folder, list, suffix);
    g_rename(fresh, product);
    remove_folder(work);
    return write_file(list_path, list, strlen(list), error) ? g_steal_pointer(&product) : NULL;
}

static char *read_list(const char *folder) {
    g_autofree char *list_path = g_build_filename(folder, "inputs", NULL);
    char *list = NULL;
    g_file_get_contents(list_path, &list, NULL, NULL);
    return list;
}

static char *kept_product(const char *folder, const char *suffix) {
    g_autofree char *list = read_list(folder);
    if (!list)
        return NULL;
    g_autofree char *product = product_path(folder, list, suffix);
    return g_file_test(product, G_FILE_TEST_EXISTS) ? g_steal_pointer(&product) : NULL;
}

char *cache_get(const char *recipe, const char *suffix, cache_builder *build, void *context,
                GError **error) {
    g_autofree char *folder = cache_folder(recipe);
    if (!make_folder(folder, error))
        return NULL;
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock < 0) {
        set_error(error, EXIT_BAD_INPUT, "cannot open %s: %s", folder, g_strerror(errno));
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
    g_autofree char *list = read_list(folder);
    return list ? g_strsplit(list, "\n", -1) : NULL;
}

bool cache_is_current(const char *product) {
    g_autofree char *folder = g_path_get_dirname(product);
    g_autofree char *kept = kept_product(folder, strrchr(product, '.'));
    return g_strcmp0(kept, product) == 0;
}
