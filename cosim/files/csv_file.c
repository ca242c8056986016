#include "files/csv_file.h"

#include "base/system.h"

#include <string.h>

enum { LOOKAHEAD_LINES = 4096, HEADER_LINE_LIMIT = 200, QUOTED_LIMIT = 24 };

struct csv_text {
    GIOChannel *channel;
    GQueue ahead; /* of lines not yet given; each ends with its newline, if it had one */
    GString *line;
    GPtrArray *fields; /* within `line` */
    bool is_quote_open;
    char separator;
    guint last_count;     /* of the previous row's fields */
    size_t *last_lengths; /* and of each of its values */
};

#define JUNK(csv, error, format, ...)                                                              \
    FAIL(error, EXIT_BAD_INPUT, "%s:%" PRIu64 ": " format, (csv)->columns.path, (csv)->line,       \
         __VA_ARGS__)

static bool open_channel(csv_file *csv, GError **error) {
    g_autoptr(GError) cause = NULL;
    GIOChannel *channel = csv->text->channel =
        g_io_channel_new_file(csv->columns.path, "r", &cause);
    char mark[2] = {0};
    if (channel && g_io_channel_set_encoding(channel, NULL, &cause) == G_IO_STATUS_NORMAL &&
        g_io_channel_read_chars(channel, mark, sizeof mark, NULL, &cause) != G_IO_STATUS_ERROR &&
        g_io_channel_seek_position(channel, 0, G_SEEK_SET, &cause) == G_IO_STATUS_NORMAL &&
        (memcmp(mark, "\xFF\xFE", 2) == 0 || memcmp(mark, "\xFE\xFF", 2) == 0))
        g_io_channel_set_encoding(channel, "UTF-16", &cause);
    return !cause ||
           FAIL(error, EXIT_BAD_INPUT, "cannot read %s: %s", csv->columns.path, cause->message);
}

/* Any line end becomes a newline. A NUL becomes a character that no value has. */
static bool read_line(csv_file *csv, GString *line, GError **error) {
    g_autoptr(GError) cause = NULL;
    gsize end = 0;
    if (g_io_channel_read_line_string(csv->text->channel, line, &end, &cause) != G_IO_STATUS_NORMAL)
        return cause &&
               FAIL(error, EXIT_BAD_INPUT, "cannot read %s: %s", csv->columns.path, cause->message);
    if (end < line->len) {
        const char *ending = line->str[end] ? "\n" : "\x7F\n";
        g_string_append(g_string_truncate(line, end), ending);
    }
    return true;
}

static bool read_ahead(csv_file *csv, GError **error) {
    csv_text *text = csv->text;
    GError *cause = NULL;
    while (text->ahead.length < LOOKAHEAD_LINES && read_line(csv, text->line, &cause)) {
        const char *line = text->line->str;
        g_queue_push_tail(&text->ahead,
                          g_strdup(line + (g_str_has_prefix(line, "\uFEFF") ? 3 : 0)));
    }
    if (cause)
        g_propagate_error(error, cause);
    return !cause;
}

static char *trim(char *field) {
    for (char *space = field; (space = strstr(space, "\u00A0"));)
        memset(space, ' ', 2);
    return g_strstrip(field);
}

/* Cuts `line` into fields, less their quotes and padding. */
static void split(csv_text *text) {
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

static void split_copy(csv_text *text, const char *line) {
    g_string_assign(text->line, line);
    split(text);
}

/* The length of the mark that makes a line a comment, or 0. */
static size_t comment_mark(const char *line, char separator) {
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

static bool has_values(const char *line, char separator) {
    return line[strspn(line, " \t\n,;\"\x1A")] && !comment_mark(line, separator) &&
           !g_str_has_prefix(line, "META ");
}

static void clear_columns(csv_file *csv) {
    for (uint32_t i = 0; i < csv->columns.signal_count; i++) {
        g_free(csv->columns.signals[i].name);
        g_free(csv->columns.nets[i].value);
    }
    g_free(csv->columns.signals);
    g_free(csv->columns.nets);
    g_free(csv->column_bits);
}

typedef struct {
    const char *line;
    const char *channels; /* sigrok heads each column "logic", and names them in a comment */
    char separator;
    uint64_t number;
    uint32_t score;
} header;

static void name_columns(csv_file *csv, const header *h) {
    csv_text *text = csv->text;
    text->separator = h->separator;
    split_copy(text, h->line + comment_mark(h->line, h->separator));
    uint32_t count = text->fields->len;
    while (count > 1 && !*(char *)text->fields->pdata[count - 1])
        count--;
    clear_columns(csv);
    csv->columns.signal_count = csv->columns.net_count = count;
    csv->columns.signals = g_new0(wave_signal, count);
    csv->columns.nets = g_new0(wave_net, count);
    csv->column_bits = g_new0(uint32_t, count);
    g_auto(GStrv) channels = g_strsplit(h->channels ? h->channels : "", ",", -1);
    char **channel = channels;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = text->fields->pdata[i];
        if (*channel && g_str_equal(name, "logic"))
            name = g_strstrip(*channel++);
        csv->columns.signals[i] = (wave_signal){.name = printable(name),
                                                .bits = CSV_COLUMN_BITS,
                                                .left = CSV_COLUMN_BITS - 1,
                                                .net = i};
        csv->columns.nets[i] =
            (wave_net){.bits = CSV_COLUMN_BITS, .value = g_strnfill(CSV_COLUMN_BITS, 'x')};
    }
}

static bool is_mostly_numbers(csv_text *text, const header *h, const char *line) {
    text->separator = h->separator;
    split_copy(text, line);
    guint numbers = 0, words = 0;
    for (guint i = 0; i < text->fields->len; i++) {
        const char *field = text->fields->pdata[i];
        bool is_number = !field[strspn(field, "0123456789abcdefABCDEFxXzZuU$")];
        numbers += *field && is_number;
        words += !is_number;
    }
    return numbers > 1 && numbers >= words;
}

/* Of equals the later wins, as a title comes first; but a comment loses. */
static header find_header(csv_file *csv, header_judge *judge, const void *context) {
    header best = {0}, h = {0};
    for (GList *at = csv->text->ahead.head; at && h.number < HEADER_LINE_LIMIT; at = at->next) {
        h.line = at->data;
        h.number++;
        if (g_str_has_prefix(h.line, "; Channels") && strchr(h.line, ':')) {
            h.channels = strchr(h.line, ':') + 1;
            continue;
        }
        bool is_row = best.line && has_values(h.line, best.separator) &&
                      is_mostly_numbers(csv->text, &best, h.line);
        for (const char *separator = "\t;,"; *separator; separator++) {
            h.separator = *separator;
            name_columns(csv, &h);
            bool is_plain = has_values(h.line, h.separator);
            uint32_t used = judge(csv, context);
            h.score = 4 * used + 2 * is_plain + (csv->columns.signal_count > 1);
            if ((used || is_plain) && h.score >= best.score + is_row)
                best = h;
        }
        if (is_row && best.number != h.number)
            break;
    }
    return best;
}

csv_file *csv_open(const char *path, header_judge *judge, const void *context, GError **error) {
    csv_file *csv = g_new0(csv_file, 1);
    csv->columns.path = path;
    csv_text *text = csv->text = g_new0(csv_text, 1);
    text->line = g_string_new(NULL);
    text->fields = g_ptr_array_new();
    bool is_read = open_channel(csv, error) && read_ahead(csv, error);
    header h = is_read ? find_header(csv, judge, context) : (header){0};
    if (!h.line) {
        if (is_read)
            set_error(error, EXIT_BAD_INPUT, "%s:1: there is no header row, and no values", path);
        csv_free(csv);
        return NULL;
    }
    name_columns(csv, &h);
    text->last_lengths = g_new0(size_t, csv->columns.signal_count);
    for (; csv->line < h.number; csv->line++)
        g_free(g_queue_pop_head(&text->ahead));
    return csv;
}

void csv_free(csv_file *csv) {
    clear_columns(csv);
    g_clear_pointer(&csv->text->channel, g_io_channel_unref);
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
        split_copy(text, at->data);
        if (!has_values(at->data, text->separator) || column >= text->fields->len)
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
    bool has_newline = text->line->str[text->line->len - 1] == '\n';
    split(text);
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
                   !comment_mark(text->fields->pdata[columns], text->separator);
    if (count < needed || is_long)
        return JUNK(csv, error, "this row has %" PRIu32 " value%s, but the header has %" PRIu32,
                    filled, filled == 1 ? "" : "s", columns);
    text->last_count = count;
    return true;
}

bool csv_next(csv_file *csv, GError **error) {
    csv_text *text = csv->text;
    do {
        g_autofree char *waiting = g_queue_pop_head(&text->ahead);
        if (waiting)
            g_string_assign(text->line, waiting);
        else if (!read_line(csv, text->line, error))
            return false;
        csv->line++;
    } while (!has_values(text->line->str, text->separator));
    return read_row(csv, error);
}
