#include "files/text.h"

#include "base/system.h"

#include <string.h>
#include <unistd.h>

/* A spreadsheet's "Unicode text" is UTF-16, with a byte-order mark. */
static bool has_wide_mark(const char *data, size_t size) {
    return size >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0);
}

char *text_from_bytes(GBytes *bytes) {
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    bool is_wide = has_wide_mark(data, size);
    g_autofree char *narrow =
        is_wide ? g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL) : NULL;
    g_autofree char *text =
        narrow ? g_strdup(narrow) : g_utf8_make_valid(size ? data : "", (gssize)size);
    g_autoptr(GRegex) line_end = g_regex_new("\r\n?", G_REGEX_RAW, 0, NULL);
    const char *start = text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0);
    return g_regex_replace_literal(line_end, start, -1, 0, "\n", 0, NULL);
}

char *read_text(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = read_file(path, error);
    return bytes ? text_from_bytes(bytes) : NULL;
}

GIOChannel *open_text(const char *path, GError **error) {
    GIOChannel *channel = g_io_channel_new_file(path, "r", error);
    if (!channel) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    char mark[2];
    ssize_t size = pread(g_io_channel_unix_get_fd(channel), mark, sizeof mark, 0);
    g_io_channel_set_encoding(channel, has_wide_mark(mark, (size_t)MAX(size, 0)) ? "UTF-16" : NULL,
                              NULL);
    return channel;
}
