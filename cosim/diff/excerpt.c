#include "diff/excerpt.h"

#include "base/system.h"
#include "wave/gtkw.h"

enum { MOST_PAIRS_SHOWN = 24, MOST_MARKERS = 26, STEPS_BEFORE_MARKER = 7 };

uint64_t merged_unit(const pairing *p, const diff_terms *terms) {
    uint64_t unit = unit_dividing(p->waves[SIDE_A]->unit_fs, UINT64_C(1000000000000000));
    if (p->has_clock)
        return unit;
    unit = unit_dividing(terms->offset, unit_dividing(p->waves[SIDE_B]->unit_fs, unit));
    return terms->from > 0 ? unit_dividing(terms->from, unit) : unit;
}

static void add_pair(GString *text, const merged_wave *m, uint32_t index) {
    static const gtkw_color colors[LANE_ROWS] = {GTKW_GREEN, GTKW_ORANGE, GTKW_RED};
    const signal_pair *pair = pair_at(m->pairing, index);
    for (uint32_t row = 0; row < LANE_ROWS; row++) {
        bool is_side = row != MISMATCH_ROW;
        g_autofree char *name = g_strconcat(m->stems->pdata[index], merged_suffixes[row], NULL);
        g_autofree char *label =
            is_side ? g_strdup_printf("%c %s", 'A' + row, pair->names[row]) : g_strdup("mismatch");
        g_strdelimit(label, ".", '/'); /* GTKWave would hide all before the last dot */
        gtkw_add_trace(text, name, is_side ? lane_at(m->pairing, pair->lane)->signals[row].bits : 1,
                       label, GTKW_HEX, colors[row]);
    }
}

/* The mean distance of the last few times up to the marker, so that the view has some of them. */
static instant usual_step(const trace_diff *c, instant marker) {
    instant times[STEPS_BEFORE_MARKER + 1] = {journal_start(&c->journal)};
    uint64_t count = 1;
    journal_entry entry;
    for (size_t place = 0; journal_next(&c->journal, &place, &entry) && entry.time <= marker;) {
        if (entry.time > times[(count - 1) % G_N_ELEMENTS(times)])
            times[count++ % G_N_ELEMENTS(times)] = entry.time;
    }
    if (count == 1)
        return (c->journal_end - marker) / MIN(c->compared, INT32_MAX);
    uint64_t steps = MIN(count - 1, STEPS_BEFORE_MARKER);
    return (marker - times[(count - 1 - steps) % G_N_ELEMENTS(times)]) / steps;
}

static GString *make_layout(const trace_diff *c, const merged_wave *m, const char *base) {
    g_autoptr(GArray) differing = differing_pairs(c);
    g_autoptr(GString) rows = g_string_new(NULL);
    uint64_t markers[MOST_MARKERS];
    const char *names[MOST_MARKERS];
    uint32_t count = 0;
    gtkw_add_trace(rows, MERGED_ANY_MISMATCH, 1, "any mismatch", GTKW_BINARY, GTKW_RED);
    for (guint i = 0; i < MIN(differing->len, MOST_PAIRS_SHOWN); i++) {
        uint32_t index = g_array_index(differing, uint32_t, i);
        instant first = c->tallies[pair_at(c->pairing, index)->lane].first;
        if (first > c->journal_end)
            break;
        add_pair(rows, m, index);
        if (!count || markers[count - 1] != first / m->unit_fs) {
            names[count] = pair_at(c->pairing, index)->names[SIDE_A];
            markers[count++] = (uint64_t)(first / m->unit_fs);
        }
    }
    for (guint i = 0; !differing->len && i < MIN(c->pairing->pairs->len, MOST_PAIRS_SHOWN); i++)
        add_pair(rows, m, i);
    if (is_unfinished(c) && c->end <= c->journal_end) {
        names[count] = c->ended_side == SIDE_A ? "end of A" : "end of B";
        markers[count++] = (uint64_t)(c->end / m->unit_fs);
    }
    instant marker = c->has_differed ? c->first : c->end;
    instant step = MAX(usual_step(c, marker), m->unit_fs);
    instant start = MAX(marker - STEPS_BEFORE_MARKER * step, journal_start(&c->journal));
    gtkw_view view = {.start = (uint64_t)(start / m->unit_fs),
                      .step = (uint64_t)(step / m->unit_fs),
                      .marker = (uint64_t)(marker / m->unit_fs),
                      .named_markers = markers,
                      .named_count = count,
                      .marker_names = names};
    return g_string_append(gtkw_new(base, &view), rows->str);
}

static bool write_both(const trace_diff *c, const char *base, GError **error) {
    g_autofree char *path = g_strconcat(base, ".fst", NULL);
    merged_wave m;
    if (!merged_open(&m, path, c->pairing, merged_unit(c->pairing, &c->terms), error))
        return false;
    instant now = journal_start(&c->journal);
    journal_entry entry;
    for (size_t place = 0; journal_next(&c->journal, &place, &entry);) {
        now = entry.time = MAX(entry.time, now);
        merged_put(&m, &entry);
    }
    g_autoptr(GString) layout = make_layout(c, &m, base);
    return merged_close(&m, c->journal_end, error) && gtkw_save(layout, base, error);
}

char *write_excerpt(const trace_diff *c, const char *folder, GError **error) {
    g_autofree char *base = claim_name(folder, "diff", ".gtkw .fst", error);
    return base && write_both(c, base, error) ? g_strconcat(base, ".gtkw", NULL) : NULL;
}
