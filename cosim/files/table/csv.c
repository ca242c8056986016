#include "files/table/csv.h"

#include "base/system.h"
#include "files/table/csv_parts.h"

#include <string.h>

enum { QUOTED_LIMIT = 24 };

#define JUNK(csv, error, format, ...)                                                              \
    FAIL(error, EXIT_BAD_INPUT, "%s:%" PRIu64 ": " format, (csv)->columns.path, (csv)->line,       \
         __VA_ARGS__)

csv_file *csv_open(const char *path, header_judge *judge, const void *context, GError **error) {
    csv_file *csv = g_new0(csv_file, 1);
    csv->columns.path = path;
    csv_text *text = csv->text = g_new0(csv_text, 1);
    text->line = g_string_new(NULL);
    text->fields = g_ptr_array_new();
    text->lines = lines_open(path, error);
    if (!text->lines || !csv_read_ahead(csv, error) ||
        !csv_read_header(csv, judge, context, error)) {
        csv_free(csv);
        return NULL;
    }
    text->last_lengths = g_new0(size_t, csv->columns.signal_count);
    return csv;
}

void csv_free(csv_file *csv) {
    csv_clear_columns(csv);
    g_clear_pointer(&csv->text->lines, lines_free);
    g_queue_clear_full(&csv->text->ahead, g_free);
    g_string_free(csv->text->line, true);
    g_ptr_array_unref(csv->text->fields);
    g_free(csv->text->last_lengths);
    g_free(csv->text);
    g_free(csv);
}

/* A spreadsheet is told to keep zeros by ="0012" or '0012. A bare 0x is a 0 and an unknown digit.
 */
static const char *digits_of(const char *value) {
    value += (*value == '=' || *value == '\'') && value[1];
    if (value[0] == '0' && g_ascii_tolower(value[1]) == 'x' && value[2])
        return value + 2;
    return value + (*value == '$' && value[1]);
}

bool csv_column_toggles(const csv_file *csv, uint32_t column) {
    csv_text *text = csv->text;
    bool seen[2] = {0};
    for (GList *at = text->ahead.head; at; at = at->next) {
        csv_split_copy(text, at->data);
        if (!csv_has_values(at->data, text->separator) || column >= text->fields->len)
            continue;
        const char *digits = digits_of(text->fields->pdata[column]);
        guint64 value;
        if (!g_ascii_string_to_unsigned(digits, 16, 0, UINT64_MAX, &value, NULL))
            continue;
        if (value > 1)
            return false;
        seen[value] = true;
    }
    return seen[0] && seen[1];
}

static bool refuse_value(const csv_file *csv, uint32_t column, bool is_too_wide, GError **error) {
    const char *value = csv->text->fields->pdata[column];
    g_autofree char *start = g_strndup(value, QUOTED_LIMIT);
    g_autofree char *shown = printable(start);
    const char *name = csv->columns.signals[column].name;
    if (g_regex_match_simple("^(\\d+([.,]\\d+)?E[+-]\\d+|\\d+[.,]\\d+|#.*)$", value,
                             G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return JUNK(csv, error,
                    "%s is '%s', which looks like a spreadsheet's rewriting of a hex value; "
                    "import the column as text",
                    name, shown);
    if (is_too_wide)
        return JUNK(csv, error, "%s is '%s', which as hex is too wide for %" PRIu32 " bit%s", name,
                    shown, csv->column_bits[column], csv->column_bits[column] > 1 ? "s" : "");
    return JUNK(csv, error, "%s is '%s', which is not a hex value", name, shown);
}

static bool read_value(csv_file *csv, uint32_t column, GError **error) {
    const char *digits = digits_of(csv->text->fields->pdata[column]);
    size_t count = g_str_equal(digits, "-") ? 0 : strlen(digits), bits = csv->column_bits[column];
    char *end = csv->columns.nets[column].value + CSV_COLUMN_BITS;
    memset(end - bits, count ? '0' : CSV_BLANK, bits);
    bool is_too_wide = false;
    for (size_t bit = 0; bit < 4 * count; bit += 4) {
        char digit = digits[count - 1 - bit / 4];
        int value = g_ascii_xdigit_value(digit);
        if (value < 0 && !strchr("xXzZuU", digit))
            return refuse_value(csv, column, false, error);
        for (size_t i = bit; i < bit + 4; i++) {
            bool is_set = value > 0 && ((unsigned)value >> (i - bit) & 1);
            if (i < bits)
                *(end - 1 - i) = (char)(value < 0 ? 'x' : '0' + is_set);
            is_too_wide |= i >= bits && is_set;
        }
    }
    return !is_too_wide || refuse_value(csv, column, true, error);
}

/* With no newline, a row is whole if it is as long as the one before, and its last value could not
 * have gone on. */
static bool is_whole(const csv_file *csv, uint32_t needed) {
    const csv_text *text = csv->text;
    uint32_t count = text->fields->len, last = count - 1;
    if (text->is_quote_open || count < needed)
        return false;
    if (count > needed)
        return count >= MIN(text->last_count, csv->columns.signal_count);
    const char *value = text->fields->pdata[last];
    return count >= MIN(text->last_count, csv->columns.signal_count) &&
           4 * strlen(digits_of(value)) >= csv->column_bits[last] &&
           strlen(value) >= text->last_lengths[last];
}

static bool read_row(csv_file *csv, GError **error) {
    csv_text *text = csv->text;
    bool has_newline = line_is_ended(text->line);
    csv_split(text);
    uint32_t count = text->fields->len, columns = csv->columns.signal_count, needed = columns;
    while (needed > 1 && !csv->column_bits[needed - 1])
        needed--;
    csv->was_cut = !has_newline && !is_whole(csv, needed);
    for (uint32_t i = 0; i < MIN(count, needed); i++) {
        const char *value = text->fields->pdata[i];
        bool is_only_mark = csv->was_cut && i == count - 1 && !value[strspn(value, "$='")];
        if (csv->column_bits[i] && !is_only_mark && !read_value(csv, i, error))
            return false;
        text->last_lengths[i] = strlen(value);
    }
    if (csv->was_cut)
        return false;
    /* Text in a last, unread column may hold separators. */
    uint32_t filled = count;
    while (filled > columns && !*(char *)text->fields->pdata[filled - 1])
        filled--;
    bool is_long = filled > columns && needed == columns &&
                   !csv_comment_mark(text->fields->pdata[columns], text->separator);
    if (count < needed || is_long)
        return JUNK(csv, error, "this row has %" PRIu32 " value%s, but the header has %" PRIu32,
                    filled, filled == 1 ? "" : "s", columns);
    text->last_count = count;
    return true;
}

static bool next_line(csv_file *csv, GError **error) {
    csv_text *text = csv->text;
    do {
        g_autofree char *waiting = g_queue_pop_head(&text->ahead);
        if (!waiting && !lines_next(text->lines, error))
            return false;
        g_string_assign(text->line, waiting ? waiting : text->lines->text->str);
        csv->line++;
        csv->was_cut = g_str_equal(text->line->str, "\"");
    } while (!csv_has_values(text->line->str, text->separator));
    return true;
}

/* Such a row may still have a time or a remark. */
static bool is_row_blank(const csv_file *csv) {
    for (uint32_t i = 0; i < csv->columns.signal_count; i++) {
        if (csv->column_bits[i] && csv->columns.nets[i].value[CSV_COLUMN_BITS - 1] != CSV_BLANK)
            return false;
    }
    return true;
}

bool csv_next(csv_file *csv, GError **error) {
    while (next_line(csv, error) && read_row(csv, error)) {
        if (!is_row_blank(csv))
            return true;
    }
    return false;
}
