#include "diff/compare.h"

#include "diff/shapes.h"

#include <glib/gstdio.h>
#include <string.h>

static void record(trace_diff *c, uint32_t l, uint32_t row, instant time, bool is_change) {
    if (c->is_journal_closed && !c->whole)
        return;
    journal_entry entry = {time, l, row, c->tallies[l].differs ? "1" : "0"};
    size_t length = 1;
    if (row != MISMATCH_ROW) {
        const held_value *held = &c->tracks[row].held[l];
        entry.value = held->value;
        length = held->signal->bits ? held->signal->bits : strlen(held->value);
    }
    if (!c->is_journal_closed)
        journal_add(&c->journal, &entry, length);
    if (c->whole && is_change)
        merged_put(c->whole, &entry);
}

static void open_page(trace_diff *c, instant time, bool is_first) {
    journal_turn_page(&c->journal, time);
    for (uint32_t l = 0; l < c->pairing->lanes->len; l++) {
        for (uint32_t row = 0; row < LANE_ROWS; row++)
            record(c, l, row, row == MISMATCH_ROW ? time : c->tallies[l].since[row], is_first);
    }
    journal_end_opening(&c->journal);
}

/* The journal closes when a turn would drop the page of the first difference. */
static void mind_journal(trace_diff *c, instant time) {
    if (c->is_journal_closed || !journal_page_is_full(&c->journal))
        return;
    c->is_journal_closed = c->turned_since_first;
    c->turned_since_first = c->has_differed;
    c->journal_end = time;
    if (!c->is_journal_closed)
        open_page(c, time, false);
}

static void note_first(trace_diff *c, uint32_t l, instant time) {
    c->tallies[l].first = time;
    if (c->has_differed && (time > c->first || l > c->first_lane))
        return;
    c->has_differed = true;
    c->first = time;
    c->first_in_b = c->pairing->has_clock ? c->tracks[SIDE_B].edge : time + c->terms.offset;
    c->first_lane = l;
}

/* Returns whether the verdict on the lane changed. */
static bool judge(trace_diff *c, uint32_t l, instant time) {
    lane_tally *tally = &c->tallies[l];
    const lane *shape = lane_at(c->pairing, l);
    const char *a = c->tracks[SIDE_A].held[l].value, *b = c->tracks[SIDE_B].held[l].value;
    bool differed = tally->differs;
    if (differed && c->pairing->has_clock)
        tally->count += c->compared - 1 - tally->judged_at;
    tally->judged_at = c->compared;
    tally->differs = !values_agree(shape, a, b, c->terms.ignore_x);
    if (tally->differs && tally->count++ == 0)
        note_first(c, l, time);
    c->has_met = c->has_met || tally->differs || values_meet(shape, a, b);
    return tally->differs != differed;
}

static void compare_all(trace_diff *c, instant time) {
    c->start = time;
    for (uint32_t l = 0; l < c->pairing->lanes->len; l++) {
        c->tallies[l].since[SIDE_A] = c->tallies[l].since[SIDE_B] = time;
        judge(c, l, time);
    }
    open_page(c, time, true);
}

static void compare_changes(trace_diff *c, instant time) {
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        const track *t = &c->tracks[side];
        for (uint32_t i = 0; i < t->changed_count; i++) {
            uint32_t l = t->changed[i];
            c->tallies[l].since[side] = time;
            record(c, l, side, time, true);
            if (c->tallies[l].judged_at != c->compared && judge(c, l, time))
                record(c, l, MISMATCH_ROW, time, true);
        }
    }
    mind_journal(c, time);
}

static void take_sample(trace_diff *c, instant time) {
    if (c->compared++ == 0)
        compare_all(c, time);
    else
        compare_changes(c, time);
    c->end = time;
    track_forget_changes(&c->tracks[SIDE_A]);
    track_forget_changes(&c->tracks[SIDE_B]);
}

/* The last time whose values the track has in full. */
static instant known_until(const track *t) {
    return t->next == INSTANT_NEVER ? track_end(t) - t->wave->was_cut : INSTANT_NEVER;
}

static bool changes_again(track *t) {
    track_forget_changes(t);
    while (t->next != INSTANT_NEVER && !t->changed_count && !t->saw_other_nets)
        track_step(t);
    return t->changed_count || t->saw_other_nets;
}

static goffset size_of(const track *t) {
    GStatBuf file;
    return g_stat(t->wave->path, &file) == 0 && S_ISREG(file.st_mode) ? file.st_size : -1;
}

/* For two tracks that have both been read to their ends, with nothing left over. */
static void judge_ends(trace_diff *c) {
    const track *a = &c->tracks[SIDE_A], *b = &c->tracks[SIDE_B];
    bool together = track_end(a) == track_end(b);
    if (a->wave->was_cut && b->wave->was_cut && together && size_of(a) >= 0 &&
        size_of(a) == size_of(b)) {
        c->ending = ENDED_CUT_ALIKE;
    } else if (a->wave->was_cut || b->wave->was_cut) {
        c->ending = ENDED_CUT;
        c->ended_side = c->tracks[c->ended_side].wave->was_cut ? c->ended_side : !c->ended_side;
    } else if (!together && !c->pairing->has_clock) {
        c->ending = c->tracks[c->ended_side].wave->may_be_cut ? ENDED_CUT : ENDED_IDLE;
    }
}

static void end_early(trace_diff *c) {
    c->ending = c->tracks[c->ended_side].wave->was_cut ? ENDED_CUT : ENDED_EARLY;
}

/* A file may be cut at the end of a line, so a change that its last time lacks is no difference. */
static void excuse_last_time(trace_diff *c) {
    bool was_first_there = c->has_differed && c->first == c->end;
    c->has_differed &= !was_first_there;
    for (uint32_t l = c->pairing->lanes->len; l--;) {
        lane_tally *tally = &c->tallies[l];
        if (tally->differs && tally->since[!c->ended_side] == c->end &&
            tally->since[c->ended_side] < c->end)
            tally->count--;
        if (was_first_there && tally->count) {
            c->has_differed = true;
            c->first_lane = l;
        }
    }
}

static void compare_in_time(trace_diff *c) {
    track *a = &c->tracks[SIDE_A], *b = &c->tracks[SIDE_B];
    instant time = MAX(c->terms.from, MAX(a->next, b->next));
    for (; time != INSTANT_NEVER && time <= c->terms.to; time = MIN(a->next, b->next)) {
        if (time > MIN(known_until(a), known_until(b)))
            break;
        while (a->next <= time)
            track_step(a);
        while (b->next <= time)
            track_step(b);
        if (a->is_off || b->is_off)
            continue;
        if (c->compared ? a->changed_count || b->changed_count
                        : time <= MIN(known_until(a), known_until(b)))
            take_sample(c, time);
    }
    c->ended_side = known_until(b) < known_until(a);
    if (known_until(&c->tracks[c->ended_side]) >= c->terms.to) {
        c->end = c->terms.to;
        return;
    }
    c->end = track_end(&c->tracks[c->ended_side]);
    if (a->is_off != b->is_off && (a->is_off ? b : a)->changed_count) {
        c->ended_side = b->is_off;
        c->end = c->tracks[c->ended_side].off_since;
        c->ending = ENDED_EARLY;
    } else if (changes_again(&c->tracks[!c->ended_side])) {
        end_early(c);
        excuse_last_time(c);
    } else {
        judge_ends(c);
    }
}

static void compare_at_edges(trace_diff *c) {
    track *a = &c->tracks[SIDE_A], *b = &c->tracks[SIDE_B];
    instant skipped = ABS(c->terms.offset);
    while (skipped > 0 && track_to_edge(c->terms.offset > 0 ? b : a))
        skipped--;
    bool a_goes_on, b_goes_on;
    for (;;) {
        a_goes_on = track_to_edge(a);
        if ((a_goes_on ? a->edge : known_until(a) + 1) > c->terms.to)
            return;
        b_goes_on = track_to_edge(b);
        if (!a_goes_on || !b_goes_on)
            break;
        if (a->edge >= c->terms.from)
            take_sample(c, a->edge);
    }
    c->ended_side = a_goes_on ? SIDE_B : SIDE_A;
    if (a_goes_on || b_goes_on)
        end_early(c);
    else
        judge_ends(c);
    if (is_unfinished(c) && c->ended_side == SIDE_A)
        c->end = track_end(a);
}

static bool explain_nothing(const trace_diff *c, GError **error) {
    const char *path = c->pairing->waves[c->ended_side]->path;
    const char *why = "nothing was compared";
    if (c->compared && c->terms.ignore_x)
        return FAIL(error, EXIT_BAD_INPUT, "%s: every bit is x on one side or the other", why);
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        if (!c->tracks[side].has_values && c->tracks[side].next == INSTANT_NEVER)
            return FAIL(error, EXIT_BAD_INPUT, "%s: %s %s", why, c->pairing->waves[side]->path,
                        c->pairing->waves[side]->was_cut ? "is cut off before its first values"
                                                         : "has no values");
    }
    bool has_window = c->terms.from != -INSTANT_NEVER || c->terms.to != INSTANT_NEVER;
    if (c->pairing->has_clock)
        return FAIL(error, EXIT_BAD_INPUT, "%s: the clock of %s has no edge%s", why, path,
                    has_window || c->terms.offset ? " in that span" : "");
    return FAIL(error, EXIT_BAD_INPUT, "%s: the traces have no time in common%s", why,
                has_window ? " in that window" : "");
}

bool compare_traces(trace_diff *c, GError **error) {
    const pairing *p = c->pairing;
    c->tallies = g_new0(lane_tally, p->lanes->len);
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        track_start(&c->tracks[side], p, side,
                    side == SIDE_B && !p->has_clock ? c->terms.offset : 0);
        c->starts[side] = c->tracks[side].next;
    }
    (p->has_clock ? compare_at_edges : compare_in_time)(c);
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        if (c->tracks[side].error) {
            g_propagate_error(error, g_steal_pointer(&c->tracks[side].error));
            return false;
        }
    }
    for (lane_tally *t = c->tallies; p->has_clock && t < c->tallies + p->lanes->len; t++)
        t->count += t->differs ? c->compared - t->judged_at : 0;
    if (!c->is_journal_closed)
        c->journal_end = c->end;
    bool has_values = c->tracks[SIDE_A].has_values || c->tracks[SIDE_B].has_values;
    return (c->compared && (c->terms.ignore_x ? c->has_met : has_values)) ||
           explain_nothing(c, error);
}

static gint by_first_difference(gconstpointer one, gconstpointer other, gpointer diff) {
    const trace_diff *c = diff;
    instant a = c->tallies[pair_at(c->pairing, *(const uint32_t *)one)->lane].first;
    instant b = c->tallies[pair_at(c->pairing, *(const uint32_t *)other)->lane].first;
    return (a > b) - (a < b);
}

GArray *differing_pairs(const trace_diff *c) {
    GArray *indices = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = 0; i < c->pairing->pairs->len; i++) {
        if (c->tallies[pair_at(c->pairing, i)->lane].count)
            g_array_append_val(indices, i);
    }
    g_array_sort_with_data(indices, by_first_difference, (gpointer)c);
    return indices;
}

void trace_diff_clear(trace_diff *c) {
    track_clear(&c->tracks[SIDE_A]);
    track_clear(&c->tracks[SIDE_B]);
    journal_clear(&c->journal);
    g_free(c->tallies);
}
