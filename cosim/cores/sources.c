#include "cores/sources.h"

#include "cores/list_f.h"
#include "cores/list_qip.h"
#include "files/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 32, MOST_ENTRIES = 20000 };
static const size_limit lists_limit = {"a core's file lists together", 16};

#define VERILOG "v|sv|vh|svh|vlt|vl|vlg|vlog|verilog|vqm"
#define VHDL "vhd|vhdl"
#define HAS_SUFFIX(name, suffixes)                                                                 \
    g_regex_match_simple("\\.(" suffixes ")$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0)

void add_once(GPtrArray *strings, char *text) {
    if (g_ptr_array_find_with_equal_func(strings, text, g_str_equal, NULL))
        g_free(text);
    else
        g_ptr_array_add(strings, text);
}

/* The folder's links are resolved, as `..` needs. A file that is a link keeps its own name. */
static char *existing(const char *folder, const char *name, GFileTest test) {
    g_autofree char *path = g_build_filename(g_path_is_absolute(name) ? "/" : folder, name, NULL);
    if (!g_file_test(path, test))
        return NULL;
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL);
    g_autofree char *base = g_path_get_basename(path);
    return g_canonicalize_filename(base, real_parent);
}

char *find_listed(const listing *list, const char *name, GFileTest test, GError **error) {
    g_autofree char *with_slashes = g_strdelimit(g_strdup(name), "\\", '/');
    const listing *base = list;
    do {
        char *path = existing(base->folder, name, test);
        if (!path)
            path = existing(base->folder, with_slashes, test);
        if (path)
            return path;
    } while ((base = base->outer));
    set_error_at(error, list->at, "there is no %s '%s'",
                 test == G_FILE_TEST_IS_DIR ? "folder" : "file", name);
    return NULL;
}

bool is_source(const char *name) {
    return HAS_SUFFIX(name, VERILOG "|" VHDL "|f|qip");
}

bool count_entry(const listing *list, GError **error) {
    return ++list->manifest->list_entries <= MOST_ENTRIES ||
           FAIL_AT(error, list->at, "the file lists and flags have more than %d entries in all",
                   MOST_ENTRIES);
}

bool add_list(const listing *list, const char *name, list_reader *read, GError **error) {
    g_autofree char *path = find_listed(list, name, G_FILE_TEST_IS_REGULAR, error);
    if (!path)
        return false;
    const listing *open = list;
    uint32_t depth = 0;
    do {
        if (++depth > MOST_DEPTH)
            return FAIL_AT(error, list->at, "file lists are nested more than %d deep", MOST_DEPTH);
        if (g_strcmp0(open->at.path, path) == 0)
            return FAIL_AT(error, list->at, "the list '%s' includes itself", name);
    } while ((open = open->outer));
    g_autofree char *text = read_text_within(path, lists_limit, error);
    if (!text)
        return false;
    list->manifest->list_bytes += strlen(text);
    g_autofree char *folder = g_path_get_dirname(path);
    return is_size_within(path, list->manifest->list_bytes, lists_limit, error) &&
           read(&(listing){list->manifest, {path, 1}, folder, list}, text, error);
}

bool add_source(const listing *list, const char *name, GError **error) {
    if (HAS_SUFFIX(name, "f|qip"))
        return add_list(list, name, HAS_SUFFIX(name, "f") ? read_f_list : read_qip_list, error);
    g_autofree char *path = find_listed(list, name, G_FILE_TEST_IS_REGULAR, error);
    if (!path)
        return false;
    if (is_source(name))
        add_once(HAS_SUFFIX(name, VHDL) ? list->manifest->vhdl_sources : list->manifest->sources,
                 g_steal_pointer(&path));
    return true;
}

bool add_include(const listing *list, const char *name, GError **error) {
    char *path = find_listed(list, name, G_FILE_TEST_IS_DIR, error);
    if (path)
        add_once(list->manifest->includes, path);
    return path != NULL;
}
