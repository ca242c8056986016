#include "init/manifest_text.h"

#include <stdint.h>
#include <stdlib.h>

/* A byte that is not UTF-8 stays, for the caller to find. */
static void append_line(GString *text, const char *start, const char *value) {
    g_string_append(text, start);
    if (g_regex_match_simple("^(?!(?i:null)$)[\\w.][\\w./-]*\\z", value, G_REGEX_RAW, 0) ||
        !g_utf8_validate(value, -1, NULL)) {
        g_string_append_printf(text, "%s\n", value);
        return;
    }
    g_string_append_c(text, '"');
    for (const char *at = value; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '"' || c == '\\')
            g_string_append_c(text, '\\');
        if (c == ' ' || (g_unichar_isgraph(c) && !g_unichar_isspace(c)))
            g_string_append_unichar(text, c);
        else
            g_string_append_printf(text, c > UINT16_MAX ? "\\U%08X" : "\\u%04X", c);
    }
    g_string_append(text, "\"\n");
}

/* With links resolved, as that is where `..` leads. */
static GStrv folder_names(const char *folder) {
    g_autofree char *real = realpath(folder, NULL);
    return g_strsplit(real + 1, "/", -1);
}

static char *relative_path(const char *file, const char *folder) {
    g_autofree char *parent = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);
    g_auto(GStrv) from = folder_names(folder);
    g_auto(GStrv) to = folder_names(parent);
    size_t shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0)
        shared++;
    GString *path = g_string_new(NULL);
    for (size_t i = shared; from[i]; i++)
        g_string_append(path, "../");
    for (size_t i = shared; to[i]; i++)
        g_string_append_printf(path, "%s/", to[i]);
    return g_string_free(g_string_append(path, name), false);
}

char *manifest_text(const socket_type *socket, const char *top, const char *wrapper,
                    const GPtrArray *files, const char *folder) {
    GString *text = g_string_new("# Goldpin's docs/manifest.md lists the keys.\n");
    append_line(text, "socket: ", socket->name);
    append_line(text, "top: ", top);
    g_string_append(text, "sources:\n");
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *file = g_strdup(files->pdata[i]);
        if (!g_file_test(file, G_FILE_TEST_EXISTS))
            g_strdelimit(file, "\\", '/');
        g_autofree char *path = relative_path(file, folder);
        append_line(text, "  - ", path);
    }
    if (wrapper)
        append_line(text, "  - ", wrapper);
    if (wrapper && socket == &cpu6502_socket)
        g_string_append(text,
                        "# latency: {read: 1}  # if read data comes a cycle after the address\n"
                        "# decimal: true       # if the core has decimal mode\n");
    return g_string_free(text, false);
}
