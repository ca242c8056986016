#include "diff/report.h"

#include "base/system.h"
#include "diff/shapes.h"
#include "report/causes.h"

#include <string.h>

/* JSON has them all. */
enum { CONTEXT_ROWS = 5, MOST_NAMES = 8, MOST_COUNTS = 40, MOST_NOTES = 20 };

void append_time(GString *text, const trace_diff *c, const char *before, instant time) {
    append_instant(g_string_append(text, before), time, c->pairing->waves[SIDE_A]->unit_fs);
}

json_t *time_json(const trace_diff *c, instant time) {
    return instant_json(time, c->pairing->waves[SIDE_A]->unit_fs);
}

/* Known bits in hexadecimal, and others in binary. */
static char *show_value(const lane *l, const char *value) {
    size_t bits = strlen(value);
    if (l->type != NET_BITS || bits == 1)
        return g_strdelimit(printable(value), "\n", ' ');
    if (value[strspn(value, "01")])
        return g_strconcat("b", value, NULL);
    GString *text = g_string_new("$");
    for (size_t i = 0, digit = 0; i < bits; i++) {
        digit = (digit << 1 | (value[i] == '1')) & 15;
        if ((bits - 1 - i) % 4 == 0)
            g_string_append_printf(text, "%zX", digit);
    }
    return g_string_free(text, false);
}

typedef struct {
    instant time;
    const char *values[BOTH_SIDES];
} context_row;

/* The last changes of the first lane to differ, which end with that difference. */
static uint32_t gather_context(const trace_diff *c, context_row rows[CONTEXT_ROWS]) {
    uint32_t count = 1, seen = 0;
    rows[0] = (context_row){-INSTANT_NEVER, {"", ""}};
    journal_entry entry;
    for (size_t place = 0; journal_next(&c->journal, &place, &entry) && entry.time <= c->first;) {
        context_row *last = &rows[count - 1];
        if (entry.lane != c->first_lane || entry.row == MISMATCH_ROW)
            continue;
        bool is_opening = seen++ < BOTH_SIDES;
        if (!is_opening && g_str_equal(last->values[entry.row], entry.value))
            continue;
        if (!is_opening && entry.time > last->time) {
            if (count == CONTEXT_ROWS)
                memmove(rows, rows + 1, --count * sizeof *rows);
            rows[count] = rows[count - 1];
            last = &rows[count++];
        }
        last->time = MAX(last->time, entry.time);
        last->values[entry.row] = entry.value;
    }
    return count;
}

static void report_context(const trace_diff *c, GString *text, json_t *first) {
    const lane *l = lane_at(c->pairing, c->first_lane);
    context_row rows[CONTEXT_ROWS];
    uint32_t count = gather_context(c, rows);
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    int width = 1;
    for (uint32_t i = 0; i < count; i++) {
        char *in_a = show_value(l, rows[i].values[SIDE_A]);
        width = MAX(width, (int)strlen(in_a));
        g_ptr_array_add(shown, in_a);
    }
    g_string_append_printf(text, "%18s  %-*s  B\n", "from", width, "A");
    for (uint32_t i = 0; i < count; i++) {
        g_autoptr(GString) time = g_string_new(NULL);
        g_autofree char *in_b = show_value(l, rows[i].values[SIDE_B]);
        append_time(time, c, "", rows[i].time);
        g_string_append_printf(text, "%18s  %-*s  %s\n", time->str, width, (char *)shown->pdata[i],
                               in_b);
    }
    const char *const *last = rows[count - 1].values;
    if (l->type == NET_BITS && values_agree(l, last[SIDE_A], last[SIDE_B], true))
        g_string_append(text, "note:    only an X differs here, which --ignore-x accepts\n");
    json_object_set_new(first, "a", json_text(rows[count - 1].values[SIDE_A]));
    json_object_set_new(first, "b", json_text(rows[count - 1].values[SIDE_B]));
}

/* Returns them for JSON. */
static json_t *report_names(GString *text, const char *heading, const GPtrArray *names) {
    json_t *all = json_array();
    for (guint i = 0; i < names->len; i++) {
        json_array_append_new(all, json_text(names->pdata[i]));
        if (i < MOST_NAMES)
            g_string_append_printf(text, "%s%s", i ? ", " : heading, (char *)names->pdata[i]);
    }
    if (names->len > MOST_NAMES)
        g_string_append_printf(text, " and %u more, which --json lists", names->len - MOST_NAMES);
    if (names->len)
        g_string_append_c(text, '\n');
    return all;
}

static json_t *report_first(const trace_diff *c, const GArray *differing, GString *text) {
    const signal_pair *pair = pair_at(c->pairing, lane_at(c->pairing, c->first_lane)->first_pair);
    json_t *first =
        json_pack("{so so so}", "time", time_json(c, c->first), "signal",
                  json_text(pair->names[SIDE_A]), "signal_b", json_text(pair->names[SIDE_B]));
    append_time(text, c, "DIVERGED at ", c->first);
    g_string_append_printf(text, ": %s\n", pair->names[SIDE_A]);
    if (c->first_in_b != c->first || !g_str_equal(pair->names[SIDE_A], pair->names[SIDE_B])) {
        g_string_append_printf(text, "in B:    %s at ", pair->names[SIDE_B]);
        append_instant(text, c->first_in_b, c->pairing->waves[SIDE_B]->unit_fs);
        g_string_append_c(text, '\n');
    }
    report_context(c, text, first);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < differing->len; i++) {
        const signal_pair *other = pair_at(c->pairing, g_array_index(differing, uint32_t, i));
        if (other != pair && c->tallies[other->lane].first == c->first)
            g_ptr_array_add(others, other->names[SIDE_A]);
    }
    json_object_set_new(first, "also", report_names(text, "also:    ", others));
    return first;
}

static void report_counts(const trace_diff *c, const GArray *differing, GString *text,
                          json_t *json) {
    json_t *rows = json_array();
    if (differing->len)
        g_string_append_printf(text, "\n%9s %18s  signal\n",
                               c->pairing->has_clock ? "edges" : "times", "first at");
    for (guint i = 0; i < differing->len; i++) {
        const signal_pair *pair = pair_at(c->pairing, g_array_index(differing, uint32_t, i));
        const lane_tally *tally = &c->tallies[pair->lane];
        g_autoptr(GString) time = g_string_new(NULL);
        append_time(time, c, "", tally->first);
        if (i < MOST_COUNTS)
            g_string_append_printf(text, "%9" PRIu64 " %18s  %s\n", tally->count, time->str,
                                   pair->names[SIDE_A]);
        json_array_append_new(
            rows, json_pack("{so sI so}", "signal", json_text(pair->names[SIDE_A]), "count",
                            (json_int_t)tally->count, "first", time_json(c, tally->first)));
    }
    if (differing->len > MOST_COUNTS)
        g_string_append_printf(text, "and %u more, which --json lists\n",
                               differing->len - MOST_COUNTS);
    if (differing->len)
        g_string_append_c(text, '\n');
    json_object_set_new(json, "counts", rows);
}

static GString *describe_ending(const trace_diff *c) {
    char which = (char)('A' + c->ended_side), other = (char)('A' + !c->ended_side);
    const char *path = c->pairing->waves[c->ended_side]->path;
    GString *why = g_string_new(NULL);
    if (c->ending == ENDED_CUT_ALIKE)
        g_string_append(why, "both traces are cut off there");
    else if (c->ending == ENDED_CUT)
        g_string_printf(why, "%c (%s) is cut off there", which, path);
    else if (c->ending == ENDED_EARLY)
        g_string_printf(why, "%c (%s) ends there, but %c goes on", which, path, other);
    else if (c->ending == ENDED_IDLE)
        g_string_printf(why, "%c ends there; %c names a later time, but no change", which, other);
    return why;
}

static json_t *ending_json(const trace_diff *c, const char *why) {
    return json_pack("{so ss so}", "time", time_json(c, c->end), "signal",
                     c->ended_side == SIDE_A ? "(end of A)" : "(end of B)", "reason",
                     json_text(why));
}

void report_diff(const trace_diff *c, GString *text, json_t *json) {
    g_autoptr(GArray) differing = differing_pairs(c);
    g_autoptr(GString) why = describe_ending(c);
    bool is_cut = c->ending == ENDED_CUT || c->ending == ENDED_CUT_ALIKE;
    const char *result = "agreed", *summary = is_cut ? "AGREED up to a cut, on" : "AGREED on";
    if (c->has_differed) {
        result = "diverged";
        summary = "checked:";
        json_object_set_new(json, "first", report_first(c, differing, text));
    } else if (is_unfinished(c)) {
        result = "incomplete";
        summary = "checked: no difference in";
        append_time(text, c, "INCOMPLETE at ", c->end);
        g_string_append_printf(text, ": %s\n", why->str);
        json_object_set_new(json, "first", ending_json(c, why->str));
    }
    report_counts(c, differing, text, json);
    guint pairs = c->pairing->pairs->len;
    g_string_append_printf(text, "%s %u signal%s at %" PRIu64 " %s%s,", summary, pairs,
                           pairs == 1 ? "" : "s", c->compared,
                           c->pairing->has_clock ? "edge" : "time", c->compared == 1 ? "" : "s");
    append_time(text, c, " from ", c->start);
    append_time(text, c, " to ", c->end);
    if (why->len && (c->has_differed || !is_unfinished(c)))
        g_string_append_printf(text, "\nend:     %s", why->str);
    g_string_append_c(text, '\n');
    if (why->len)
        json_object_set_new(json, "ended", ending_json(c, why->str));
    json_object_update_new(json, json_pack("{ss sI sI sb so so sI}", "result", result, "compared",
                                           (json_int_t)c->compared, "pairs", (json_int_t)pairs,
                                           "cut", is_cut, "from", time_json(c, c->start), "to",
                                           time_json(c, c->end), "unit_fs",
                                           (json_int_t)c->pairing->waves[SIDE_A]->unit_fs));
}

static json_t *report_lines(GString *text, const char *heading, const GPtrArray *lines) {
    json_t *all = json_array();
    for (guint i = 0; i < lines->len; i++) {
        json_array_append_new(all, json_text(lines->pdata[i]));
        if (i < MOST_NOTES)
            g_string_append_printf(text, "%s%s\n", heading, (char *)lines->pdata[i]);
    }
    if (lines->len > MOST_NOTES)
        g_string_append_printf(text, "%s%u more, which --json lists\n", heading,
                               lines->len - MOST_NOTES);
    return all;
}

static void add_trace_notes(const trace_diff *c, uint32_t which, GPtrArray *notes) {
    char name = (char)('A' + which);
    const pairing *p = c->pairing;
    if (!p->has_clock && c->starts[which] > MAX(c->starts[!which], c->terms.from))
        g_ptr_array_add(notes, g_strdup_printf("%c starts later; what %c has before that is not "
                                               "compared",
                                               name, 'A' + !which));
    if (c->tracks[which].was_off)
        g_ptr_array_add(notes, g_strdup_printf("%c has a $dumpoff; %s", name,
                                               p->has_clock ? "its edges there are not counted"
                                                            : "that span is not compared"));
    if (!p->waves[which]->has_timescale)
        g_ptr_array_add(notes, g_strdup_printf("%c has no timescale; 1 ns is assumed", name));
}

void report_coverage(const trace_diff *c, GString *text, json_t *json) {
    const pairing *p = c->pairing;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    add_trace_notes(c, SIDE_A, notes);
    add_trace_notes(c, SIDE_B, notes);
    for (guint i = 0; i < p->notes->len; i++)
        g_ptr_array_add(notes, g_strdup(p->notes->pdata[i]));
    json_object_set_new(json, "paired", report_lines(text, "paired:  ", p->methods));
    json_object_set_new(json, "only_a", report_names(text, "only A:  ", p->unpaired[SIDE_A]));
    json_object_set_new(json, "only_b", report_names(text, "only B:  ", p->unpaired[SIDE_B]));
    json_object_set_new(json, "notes", report_lines(text, "note:    ", notes));
}
