#include "cores/vhdl/vendor.h"

#include "cores/verilator.h"
#include "cores/vhdl/init_file.h"

#include <stdlib.h>
#include <string.h>

bool vendor_is_mentioned(const char *text) {
    return matches("(?i)\\b(" VENDOR_MODELS ")\\b", text);
}

bool vendor_supply(verilog_text *verilog, GHashTable *entities, GPtrArray *files, GPtrArray *inputs,
                   GError **error) {
    g_auto(GStrv) names = g_strsplit(VENDOR_MODELS, "|", -1);
    for (char **name = names; *name; name++) {
        if (verilog_module(verilog, *name) ||
            g_hash_table_contains(entities, g_intern_string(*name)))
            continue;
        g_autofree char *relative = g_strdup_printf("rtl/vendor/%s.sv", *name);
        g_autofree char *path = bundled_path(relative);
        g_autofree char *text = NULL;
        if (!g_file_get_contents(path, &text, NULL, error))
            return false;
        verilog_text_add(verilog, text);
        g_ptr_array_add(files, g_strdup(path));
        g_ptr_array_add(inputs, g_strdup(path));
    }
    return true;
}

/* Quartus looks in the project's folder, which is often the one above the sources. */
static char *find_file(const manifest *m, const char *name) {
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *tail = g_strconcat("/", base, NULL);
    for (guint i = 0; i < m->data_files->len; i++) {
        if (g_str_has_suffix(m->data_files->pdata[i], tail))
            return g_strdup(m->data_files->pdata[i]);
    }
    g_autoptr(GPtrArray) near = search_folders(m);
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    g_ptr_array_extend(folders, m->data_files, NULL, NULL);
    if (m->folder)
        g_ptr_array_add(folders, m->folder);
    for (guint i = 0, count = near->len; i < count; i++)
        g_ptr_array_add(near, g_path_get_dirname(near->pdata[i]));
    g_ptr_array_extend(folders, near, NULL, NULL);
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_canonicalize_filename(name, folders->pdata[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static bool add_content(GHashTable *contents, const manifest *m, char **request, GPtrArray *inputs,
                        GError **error) {
    const char *words = request[1], *width = request[2], *name = request[3];
    char *path = find_file(m, name);
    if (!path)
        return FAIL(error, EXIT_NOT_BUILT,
                    "cannot find %s, the initial content of a RAM. List it under `data`", name);
    g_ptr_array_add(inputs, path);
    char *bits = init_file_read(path, strtoul(width, NULL, 10), strtoul(words, NULL, 10), error);
    if (!bits)
        return false;
    g_autofree char *escaped = g_strescape(name, NULL);
    g_hash_table_insert(
        contents,
        g_strdup_printf("FILE == \"%s\" && WIDTH == %s && WORDS == %s", escaped, width, words),
        bits);
    return true;
}

bool vendor_answer(const manifest *m, const char *errors, GHashTable *contents, GPtrArray *inputs,
                   GError **error) {
    g_autoptr(GPtrArray) objections = find_all(
        "^%.*USERERROR.*?((?:" VENDOR_MODELS "): .*?)\"?$(?:\n.*instance '?([^'\n]*))?", errors);
    if (objections->len) {
        char **groups = objections->pdata[0];
        return FAIL(error, EXIT_NOT_BUILT, "%s%s%s", groups[1], groups[2] ? ", in " : "",
                    groups[2] ? groups[2] : "");
    }
    g_autoptr(GPtrArray) requests =
        find_all("^%.*goldpin wants (\\d+) words of (\\d+) bits from (.*);\"?$", errors);
    for (guint i = 0; i < requests->len; i++) {
        if (!add_content(contents, m, requests->pdata[i], inputs, error))
            return false;
    }
    return true;
}

bool vendor_write_contents(const char *work, GHashTable *contents, GError **error) {
    g_autoptr(GString) text = g_string_new("`define GOLDPIN_CONTENT(FILE, WIDTH, WORDS, BITS)");
    g_autoptr(GString) known = g_string_new(NULL);
    GHashTableIter each;
    void *test, *bits;
    for (g_hash_table_iter_init(&each, contents); g_hash_table_iter_next(&each, &test, &bits);) {
        PUT(text, " \\\n  if (%s) BITS = \"%s\";", (char *)test, (char *)bits);
        PUT(known, " || %s", (char *)test);
    }
    PUT(text, "\n`define GOLDPIN_KNOWS(FILE, WIDTH, WORDS) (0%s)\n", known->str);
    return save_in(work, VENDOR_CONTENTS, text->str, error);
}
