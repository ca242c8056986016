#include "diff/offset.h"

#include "diff/track.h"

#include <string.h>

enum {
    LANE_EVENTS = 2048,
    ALL_EVENTS = 250000,
    STEPS_READ = 1000000,
    VOTING_LANES = 256,
    VOTING_EVENTS = 8,
    MOST_LOOKALIKES = 64, /* a change with more, as a clock's, says nothing */
    CANDIDATES = 64,
    LEAST_HITS = 3,
};

#define LEAST_FIT 0.5
#define CLEAR_LEAD 0.02

typedef struct {
    instant at; /* a time, or the number of an edge */
    guint value;
} event;

/* The opening of one lane on one side. It is known from `start` to `end`. */
typedef struct {
    GArray *events;
    instant start, end;
    guint value;
} opening;

typedef struct {
    instant offset;
    double votes;
    double fit;      /* the share of changes that line up, where both are known */
    double evidence; /* the same, of all that were read */
    uint64_t hits;
} candidate;

typedef struct {
    opening *sides[BOTH_SIDES];
    uint32_t lanes;
} openings;

static const event *event_at(const opening *o, guint index) {
    return &g_array_index(o->events, event, index);
}

static bool advance(track *t, instant *at) {
    if (t->pairing->has_clock) {
        ++*at;
        return track_to_edge(t);
    }
    if (t->next == INSTANT_NEVER)
        return false;
    *at = t->next;
    track_step(t);
    return true;
}

static guint hash_of(const held_value *held) {
    return g_str_hash(held->value + strspn(held->value, "0"));
}

static bool read_openings(const pairing *p, uint32_t side, opening *all, GError **error) {
    track t;
    track_start(&t, p, side, 0);
    instant at = 0;
    bool goes_on = advance(&t, &at);
    for (uint32_t l = 0; l < p->lanes->len; l++)
        all[l] = (opening){g_array_new(false, false, sizeof(event)), at, INSTANT_NEVER,
                           hash_of(&t.held[l])};
    for (uint32_t kept = 0; goes_on && kept < ALL_EVENTS && t.steps < STEPS_READ;) {
        track_forget_changes(&t);
        goes_on = advance(&t, &at);
        for (uint32_t i = 0; goes_on && i < t.changed_count; i++) {
            opening *o = &all[t.changed[i]];
            if (o->events->len == LANE_EVENTS || hash_of(&t.held[t.changed[i]]) == o->value)
                continue;
            o->value = hash_of(&t.held[t.changed[i]]);
            g_array_append_vals(o->events, &(event){at, o->value}, 1);
            o->end = o->events->len == LANE_EVENTS ? at : o->end;
            kept++;
        }
    }
    for (uint32_t l = 0; l < p->lanes->len; l++)
        all[l].end = MIN(all[l].end, at - (p->has_clock && !goes_on));
    bool is_read = !t.error;
    if (t.error)
        g_propagate_error(error, g_steal_pointer(&t.error));
    track_clear(&t);
    return is_read;
}

static bool look_alike(const opening *a, guint i, const opening *b, guint j) {
    return event_at(a, i)->value == event_at(b, j)->value &&
           (!i || !j ||
            event_at(a, i)->at - event_at(a, i - 1)->at ==
                event_at(b, j)->at - event_at(b, j - 1)->at);
}

/* Each of the first changes on one side shares a vote among its like on the other. */
static void cast_votes(GArray *votes, const opening *own, const opening *other, int32_t sign) {
    for (guint i = 0; i < MIN(own->events->len, VOTING_EVENTS); i++) {
        guint first = votes->len;
        for (guint j = 0; j < other->events->len; j++) {
            candidate c = {.offset = sign * (event_at(other, j)->at - event_at(own, i)->at)};
            if (look_alike(own, i, other, j))
                g_array_append_val(votes, c);
        }
        if (votes->len - first > MOST_LOOKALIKES)
            g_array_set_size(votes, first);
        for (guint v = first; v < votes->len; v++)
            g_array_index(votes, candidate, v).votes = 1.0 / (votes->len - first);
    }
}

static gint by_offset(gconstpointer one, gconstpointer other) {
    const candidate *a = one, *b = other;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static gint by_merit(gconstpointer one, gconstpointer other) {
    const candidate *a = one, *b = other;
    double lead = a->evidence != b->evidence ? a->evidence - b->evidence : a->votes - b->votes;
    return (lead < 0) - (lead > 0);
}

static GArray *nominate(const openings *o) {
    GArray *votes = g_array_new(false, false, sizeof(candidate));
    for (uint32_t l = 0, voters = 0; l < o->lanes && voters < VOTING_LANES; l++) {
        guint before = votes->len;
        cast_votes(votes, &o->sides[SIDE_A][l], &o->sides[SIDE_B][l], 1);
        cast_votes(votes, &o->sides[SIDE_B][l], &o->sides[SIDE_A][l], -1);
        voters += votes->len > before;
    }
    g_array_sort(votes, by_offset);
    guint count = 0;
    for (guint i = 0; i < votes->len; i++) {
        candidate vote = g_array_index(votes, candidate, i);
        if (count && g_array_index(votes, candidate, count - 1).offset == vote.offset)
            g_array_index(votes, candidate, count - 1).votes += vote.votes;
        else
            g_array_index(votes, candidate, count++) = vote;
    }
    g_array_sort(g_array_set_size(votes, count), by_merit);
    return g_array_set_size(votes, MIN(count, CANDIDATES));
}

/* Returns how many changes line up. `changes` gets how many lie where both sides are known. */
static uint32_t count_hits(const opening *a, const opening *b, instant offset, uint32_t *changes) {
    instant start = MAX(a->start, b->start - offset), end = MIN(a->end, b->end - offset);
    uint32_t hits = 0;
    for (guint i = 0, j = 0; i < a->events->len || j < b->events->len;) {
        instant in_a = i < a->events->len ? event_at(a, i)->at : INSTANT_NEVER;
        instant in_b = j < b->events->len ? event_at(b, j)->at - offset : INSTANT_NEVER;
        if (MIN(in_a, in_b) > start && MIN(in_a, in_b) <= end) {
            ++*changes;
            hits += in_a == in_b && event_at(a, i)->value == event_at(b, j)->value;
        }
        i += in_a <= in_b;
        j += in_b <= in_a;
    }
    return hits;
}

/* Each signal weighs the same, or else a clock would outvote the data. */
static void try_offset(const openings *o, candidate *c) {
    uint32_t active = 0;
    for (uint32_t l = 0; l < o->lanes; l++) {
        const opening *a = &o->sides[SIDE_A][l], *b = &o->sides[SIDE_B][l];
        uint32_t changes = 0, hits = count_hits(a, b, c->offset, &changes);
        if (!changes)
            continue;
        active++;
        c->hits += hits;
        c->fit += (double)hits / changes;
        c->evidence += (double)hits / MAX(a->events->len, b->events->len);
    }
    c->fit /= MAX(active, 1);
}

void append_offset(GString *text, const pairing *p, instant offset) {
    if (p->has_clock)
        g_string_append_printf(text, "%" PRId64 " edges", (int64_t)offset);
    else
        append_instant(text, offset, p->waves[SIDE_A]->unit_fs);
}

static bool choose(const openings *o, const pairing *p, found_offset *found, GError **error) {
    g_autoptr(GArray) candidates = nominate(o);
    for (guint i = 0; i < candidates->len; i++)
        try_offset(o, &g_array_index(candidates, candidate, i));
    g_array_sort(candidates, by_merit);
    const candidate *best = (const candidate *)candidates->data;
    if (!candidates->len || best->fit <= LEAST_FIT || best->hits < LEAST_HITS)
        return FAIL(error, EXIT_BAD_INPUT,
                    "no single offset lines up most of the first changes; give one with --offset");
    for (const candidate *c = best + 1; c < best + candidates->len; c++) {
        if (c->fit + CLEAR_LEAD < best->fit || c->evidence * 2 < best->evidence)
            continue;
        g_autoptr(GString) both = g_string_new(NULL);
        append_offset(both, p, best->offset);
        append_offset(g_string_append(both, " and "), p, c->offset);
        return FAIL(error, EXIT_BAD_INPUT, "offsets of %s fit alike; give one with --offset",
                    both->str);
    }
    *found = (found_offset){best->offset, (uint32_t)(best->fit * 100)};
    return true;
}

bool find_offset(const pairing_rules *rules, found_offset *found, GError **error) {
    g_autoptr(pairing) p = pairing_new(rules, error);
    if (!p)
        return false;
    openings o = {{g_new0(opening, p->lanes->len), g_new0(opening, p->lanes->len)}, p->lanes->len};
    bool is_found = read_openings(p, SIDE_A, o.sides[SIDE_A], error) &&
                    read_openings(p, SIDE_B, o.sides[SIDE_B], error) && choose(&o, p, found, error);
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        for (uint32_t l = 0; l < o.lanes; l++)
            g_clear_pointer(&o.sides[side][l].events, g_array_unref);
        g_free(o.sides[side]);
    }
    return is_found;
}
