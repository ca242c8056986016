#include "files/text.h"

#include <string.h>

bool has_wide_mark(const char *data, size_t size) {
    return size >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0);
}

char *text_from_bytes(GBytes *bytes) {
    gsize size, narrow_size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *narrow =
        has_wide_mark(data, size)
            ? g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &narrow_size, NULL)
            : NULL;
    /* That also replaces a zero, which would end the text early. */
    char *text = narrow ? g_utf8_make_valid(narrow, (gssize)narrow_size)
                        : g_utf8_make_valid(size ? data : "", (gssize)size);
    char *to = text;
    for (const char *from = text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0); *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    return text;
}

char *read_text(const char *path, GError **error) {
    return read_text_within(path, TEXT_LIMIT, error);
}

char *read_text_within(const char *path, size_limit limit, GError **error) {
    g_autoptr(GBytes) bytes = read_file_within(path, limit, error);
    return bytes ? text_from_bytes(bytes) : NULL;
}
