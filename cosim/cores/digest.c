#include "cores/digest.h"

#include "base/system.h"
#include "cores/cache.h"
#include "cores/verilated.h"
#include "cores/verilator.h"

#include <string.h>

typedef struct {
    GChecksum *sum;
    GPtrArray *folders; /* where the core looks for a data file */
    GPtrArray *files;   /* "NAME DIGEST", in an order that hangs on their paths */
    GRegex *quoted;
} digest;

static void add_text(digest *d, const char *text) {
    g_checksum_update(d->sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static GBytes *add_file(digest *d, const char *path) {
    GBytes *bytes = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? read_file(path, NULL) : NULL;
    if (!bytes)
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *content = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    command_add(d->files, "%s %s", name, content);
    return bytes;
}

/* A data file is read when the core starts, so the build does not know of it. */
static void add_if_data(digest *d, const char *word) {
    g_autofree char *name = g_strdelimit(g_strdup(word), "\\", '/');
    g_autoptr(GBytes) found = NULL;
    for (guint i = 0; i < d->folders->len && !found; i++) {
        g_autofree char *path = g_canonicalize_filename(name, d->folders->pdata[i]);
        found = add_file(d, path);
    }
}

static void add_source(digest *d, const char *path) {
    g_autoptr(GBytes) text = add_file(d, path);
    if (!text || g_bytes_get_size(text) == 0)
        return;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(d->quoted, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text), 0,
                       0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        add_if_data(d, word);
    }
}

static void add_listed_data(digest *d, const char *path) {
    g_autoptr(GBytes) itself = add_file(d, path);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inside = g_build_filename(path, name, NULL);
        g_autoptr(GBytes) bytes = add_file(d, inside);
    }
}

static void add_recipe(digest *d, const manifest *m) {
    const GPtrArray *lists[] = {m->sources, m->vhdl_sources, m->defines, m->parameters,
                                m->verilator_flags};
    add_text(d, m->top);
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        add_text(d, "");
        for (guint i = 0; i < lists[list]->len; i++) {
            const char *word = lists[list]->pdata[i];
            add_text(d, *word == '/' ? strrchr(word, '/') : word);
            g_auto(GStrv) parts = g_strsplit_set(word, "=\" ", -1);
            for (char **part = parts; *word != '/' && *part; part++)
                add_if_data(d, *part);
        }
    }
}

/* It leaves out the build's inputs that are in the folder `unwanted`, if there is one. */
static bool gather(const manifest *m, const core_abi *abi, const char *unwanted, GChecksum *sum,
                   GPtrArray *files, GError **error) {
    g_autoptr(GPtrArray) folders = search_folders(m);
    /* A name with no mode of writing after it: the core's own log is not part of the core. */
    g_autoptr(GRegex) quoted =
        g_regex_new("\"([^\"\\n]+)\"(?!\\s*,\\s*\"[wa])", G_REGEX_RAW, 0, NULL);
    if (m->folder)
        g_ptr_array_insert(folders, 0, g_strdup(m->folder));
    g_ptr_array_add(folders, g_get_current_dir());
    digest d = {sum, folders, files, quoted};
    add_recipe(&d, m);
    for (guint i = 0; i < m->data_files->len; i++)
        add_listed_data(&d, m->data_files->pdata[i]);

    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_auto(GStrv) inputs = cache_inputs(verilated_path(abi));
    for (char **path = inputs; path && *path; path++) {
        if (g_strcmp0(*path, program) != 0 && !(unwanted && g_str_has_prefix(*path, unwanted)))
            add_source(&d, *path);
    }
    if (!inputs || !cache_is_current(verilated_path(abi)))
        return FAIL(error, EXIT_BAD_INPUT, "a source of %s changed as it was loaded; try again",
                    m->top);
    g_ptr_array_sort(files, compare_texts);
    return true;
}

char *core_digest(const manifest *m, const core_abi *abi, GError **error) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (!gather(m, abi, NULL, sum, files, error))
        return NULL;
    for (guint i = 0; i < files->len; i++)
        add_text(&(digest){.sum = sum}, files->pdata[i]);
    return g_strdup(g_checksum_get_string(sum));
}

char *core_parts(const manifest *m, const core_abi *abi, GPtrArray *files, GError **error) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *cosim = bundled_path("cosim");
    g_autofree char *own = g_strconcat(cosim, "/", NULL);
    return gather(m, abi, own, sum, files, error) ? g_strdup(g_checksum_get_string(sum)) : NULL;
}
