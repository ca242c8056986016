/* Which line of a CSV is its header, and with what separator. */
#include "base/system.h"
#include "files/table/csv_parts.h"

#include <string.h>

enum { HEADER_LINE_LIMIT = 200, MOST_COLUMNS = 16384 };

void csv_clear_columns(csv_file *csv) {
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

static bool name_columns(csv_file *csv, const header *h, GError **error) {
    csv_text *text = csv->text;
    text->separator = h->separator;
    csv_split_copy(text, h->line + csv_comment_mark(h->line, h->separator));
    uint32_t count = text->fields->len;
    while (count > 1 && !*(char *)text->fields->pdata[count - 1])
        count--;
    if (count > MOST_COLUMNS)
        return FAIL(error, EXIT_BAD_INPUT, "%s:%" PRIu64 ": this line has more than %d columns",
                    csv->columns.path, h->number, MOST_COLUMNS);
    csv_clear_columns(csv);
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
    return true;
}

static bool is_mostly_numbers(csv_text *text, const header *h, const char *line) {
    text->separator = h->separator;
    csv_split_copy(text, line);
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
static bool find_header(csv_file *csv, header_judge *judge, const void *context, header *found,
                        GError **error) {
    header best = {0}, h = {0};
    for (GList *at = csv->text->ahead.head; at && h.number < HEADER_LINE_LIMIT; at = at->next) {
        h.line = at->data;
        h.number++;
        if (g_str_has_prefix(h.line, "; Channels") && strchr(h.line, ':')) {
            h.channels = strchr(h.line, ':') + 1;
            continue;
        }
        bool is_row = best.line && csv_has_values(h.line, best.separator) &&
                      is_mostly_numbers(csv->text, &best, h.line);
        for (const char *separator = "\t;,"; *separator; separator++) {
            h.separator = *separator;
            if (!name_columns(csv, &h, error))
                return false;
            bool is_plain = csv_has_values(h.line, h.separator);
            uint32_t used = judge(csv, context);
            h.score = 4 * used + 2 * is_plain + (csv->columns.signal_count > 1);
            if ((used || is_plain) && h.score >= best.score + is_row)
                best = h;
        }
        if (is_row && best.number != h.number)
            break;
    }
    *found = best;
    return best.line || FAIL(error, EXIT_BAD_INPUT, "%s:1: there is no header row, and no values",
                             csv->columns.path);
}

bool csv_read_header(csv_file *csv, header_judge *judge, const void *context, GError **error) {
    header h;
    if (!find_header(csv, judge, context, &h, error) || !name_columns(csv, &h, error))
        return false;
    for (; csv->line < h.number; csv->line++)
        g_free(g_queue_pop_head(&csv->text->ahead));
    return true;
}
