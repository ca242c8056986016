/* The lines of a CSV, and their fields. */
#include "files/table/csv_parts.h"

#include <string.h>

enum { LOOKAHEAD_LINES = 4096, LOOKAHEAD_BYTES = 1 << 24 };

bool csv_read_ahead(csv_file *csv, GError **error) {
    csv_text *text = csv->text;
    GError *cause = NULL;
    for (size_t size = 0; text->ahead.length < LOOKAHEAD_LINES && size < LOOKAHEAD_BYTES &&
                          lines_next(text->lines, &cause);
         size += text->lines->text->len)
        g_queue_push_tail(&text->ahead, g_strdup(text->lines->text->str));
    if (cause)
        g_propagate_error(error, cause);
    return !cause;
}

static char *trim(char *field) {
    for (char *space = field; (space = strstr(space, "\u00A0"));)
        memset(space, ' ', 2);
    return g_strstrip(field);
}

void csv_split(csv_text *text) {
    g_ptr_array_set_size(text->fields, 0);
    text->is_quote_open = false;
    char *start = text->line->str, *to = start;
    for (const char *from = start;; from++) {
        char c = *from;
        if (c == '"') {
            text->is_quote_open = !text->is_quote_open;
        } else if (c && (c != text->separator || text->is_quote_open)) {
            *to++ = c;
        } else {
            *to++ = '\0';
            g_ptr_array_add(text->fields, trim(start));
            start = to;
            if (!c)
                return;
        }
    }
}

void csv_split_copy(csv_text *text, const char *line) {
    g_string_assign(text->line, line);
    csv_split(text);
}

size_t csv_comment_mark(const char *line, char separator) {
    const char *start = line + strspn(line, " ");
    size_t mark = 0;
    if (*start == '#')
        mark = start[1] == '#' && start[2] == '#' && strchr(start, separator) ? 0 : 1;
    else if (*start == ';')
        mark = separator != ';' || (start[1] == ' ' && !strchr(start + 1, ';'));
    else if (g_str_has_prefix(start, "//") || g_str_has_prefix(start, "-- "))
        mark = 2;
    /* A spreadsheet's #NUM! or #N/A stands where a value was. */
    if (*start == '#' && g_ascii_isupper(start[1]) &&
        g_regex_match_simple("^#(N/A|[A-Z/0]+[!?])", start, G_REGEX_RAW, 0))
        mark = 0;
    return mark ? mark + (size_t)(start - line) : 0;
}

bool csv_has_values(const char *line, char separator) {
    return line[strspn(line, " \t\n,;\"\x1A")] && !csv_comment_mark(line, separator) &&
           !g_str_has_prefix(line, "META ");
}
