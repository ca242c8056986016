#include "diff/scopes.h"

#include <string.h>

/* A name that more inner scopes have, as `clk`, is no evidence, and would take square time. */
enum { MOST_NAMESAKES = 64 };

typedef struct {
    const char *spelling; /* the start of one of its names */
    size_t length;
    uint32_t signals;
    bool has_taken, is_top;
} scope;

/* A name as seen from one of the scopes above it. */
typedef struct {
    const scope *from;
    const listed_name *name;
} sighting;

typedef struct {
    GHashTable *scopes;    /* by the key of their prefix */
    GHashTable *sightings; /* arrays, by the rest of the key */
} census;

typedef struct {
    const scope *scopes[BOTH_SIDES];
    uint32_t common, selected;
} candidate;

char *name_key(const char *name) {
    return g_strdelimit(g_strdelimit(g_ascii_strdown(name, -1), "(", '['), ")", ']');
}

void append_scope(GString *text, const char *prefix) {
    if (*prefix)
        g_string_append_len(text, prefix, (gssize)strlen(prefix) - 1);
    else
        g_string_append(text, "the top");
}

static void count_name(census *c, const listed_name *n, size_t length, uint32_t total) {
    g_autofree char *key = g_strndup(n->key, length);
    scope *s = g_hash_table_lookup(c->scopes, key);
    if (!s) {
        s = g_memdup2(&(scope){.spelling = n->name, .length = length}, sizeof *s);
        g_hash_table_insert(c->scopes, g_steal_pointer(&key), s);
    }
    s->is_top = ++s->signals == total;
    s->has_taken |= n->is_taken;
    if (n->is_taken)
        return;
    GArray *seen = g_hash_table_lookup(c->sightings, n->key + length);
    if (!seen) {
        seen = g_array_new(false, false, sizeof(sighting));
        g_hash_table_insert(c->sightings, n->key + length, seen);
    }
    g_array_append_vals(seen, &(sighting){s, n}, 1);
}

static census take_census(const name_list *list) {
    census c = {
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref)};
    for (const listed_name *n = list->names; n < list->names + list->count; n++) {
        count_name(&c, n, 0, list->count);
        for (const char *dot = n->key; (dot = strchr(dot, '.')); dot++)
            count_name(&c, n, (size_t)(dot + 1 - n->key), list->count);
    }
    return c;
}

static guint hash_candidate(gconstpointer key) {
    const candidate *c = key;
    return g_direct_hash(c->scopes[SIDE_A]) * 31 + g_direct_hash(c->scopes[SIDE_B]);
}

static gboolean same_candidate(gconstpointer one, gconstpointer other) {
    const candidate *a = one, *b = other;
    return a->scopes[SIDE_A] == b->scopes[SIDE_A] && a->scopes[SIDE_B] == b->scopes[SIDE_B];
}

static void vote(GHashTable *candidates, const sighting *a, const sighting *b) {
    candidate key = {.scopes = {a->from, b->from}};
    candidate *c = g_hash_table_lookup(candidates, &key);
    if (!c) {
        c = g_memdup2(&key, sizeof key);
        g_hash_table_add(candidates, c);
    }
    c->common++;
    c->selected += is_selected(a->name, b->name);
}

static void vote_on_name(GHashTable *candidates, GArray *const seen[BOTH_SIDES], bool for_tops) {
    if (!for_tops && MIN(seen[SIDE_A]->len, seen[SIDE_B]->len) > MOST_NAMESAKES)
        return;
    for (uint32_t side = SIDE_A; side <= (for_tops ? SIDE_B : SIDE_A); side++) {
        for (guint i = 0; i < seen[side]->len; i++) {
            const sighting *own = &g_array_index(seen[side], sighting, i);
            if (for_tops ? !own->from->is_top : own->from->has_taken)
                continue;
            for (guint j = 0; j < seen[!side]->len; j++) {
                const sighting *other = &g_array_index(seen[!side], sighting, j);
                if (side == SIDE_A && (for_tops || !other->from->has_taken))
                    vote(candidates, own, other);
                else if (side == SIDE_B && !other->from->is_top)
                    vote(candidates, other, own);
            }
        }
    }
}

static size_t last_part(const scope *s) {
    size_t start = s->length - (s->length > 0);
    while (start && s->spelling[start - 1] != '.')
        start--;
    return start;
}

/* Case counts here: Verilator's TOP is not a module named top. */
static bool are_namesakes(const candidate *c) {
    const scope *a = c->scopes[SIDE_A], *b = c->scopes[SIDE_B];
    size_t length = a->length - last_part(a);
    return length && length == b->length - last_part(b) &&
           memcmp(a->spelling + last_part(a), b->spelling + last_part(b), length) == 0;
}

static bool is_credible(const candidate *c, bool for_tops) {
    uint32_t larger = MAX(c->scopes[SIDE_A]->signals, c->scopes[SIDE_B]->signals);
    return for_tops || ((c->common > 1 || are_namesakes(c)) && c->common * 2 > larger);
}

/* A path that both have needs no guess, so its scopes come before any others. */
static bool keeps_path(const candidate *c) {
    return are_namesakes(c) || c->scopes[SIDE_A]->length + c->scopes[SIDE_B]->length == 0;
}

/* Positive if `a` is the likelier. */
static int64_t weigh(const candidate *a, const candidate *b, bool for_tops) {
    if (for_tops && keeps_path(a) != keeps_path(b))
        return keeps_path(a) - keeps_path(b);
    if (a->common != b->common)
        return (int64_t)a->common - b->common;
    return (int64_t)a->selected - b->selected;
}

static bool holds(const scope *outer, const scope *inner) {
    return outer->length <= inner->length &&
           g_ascii_strncasecmp(outer->spelling, inner->spelling, outer->length) == 0;
}

static bool is_related(const candidate *a, const candidate *b, uint32_t side) {
    return holds(a->scopes[side], b->scopes[side]) || holds(b->scopes[side], a->scopes[side]);
}

/* Whether the two want the same scope, or one inside it, for different partners. */
static bool are_rivals(const candidate *a, const candidate *b) {
    return is_related(a, b, SIDE_A) != is_related(a, b, SIDE_B);
}

static size_t depth(const candidate *c) {
    return c->scopes[SIDE_A]->length + c->scopes[SIDE_B]->length;
}

static void append_candidate(GString *text, const char *before, const candidate *c) {
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        g_autofree char *prefix = g_strndup(c->scopes[side]->spelling, c->scopes[side]->length);
        g_string_append(text, side == SIDE_A ? before : "=");
        append_scope(text, prefix);
    }
}

static bool elect(GHashTable *candidates, bool for_tops, scope_match *match, GString *doubt) {
    g_autoptr(GList) all = g_hash_table_get_keys(candidates);
    const candidate *best = NULL;
    for (const GList *item = all; item; item = item->next) {
        const candidate *c = item->data;
        int64_t lead = best ? weigh(c, best, for_tops) : 1;
        if (is_credible(c, for_tops) && (lead > 0 || (lead == 0 && depth(c) < depth(best))))
            best = c;
    }
    for (const GList *item = all; best && item; item = item->next) {
        const candidate *c = item->data;
        if (is_credible(c, for_tops) && weigh(c, best, for_tops) == 0 && are_rivals(c, best)) {
            g_string_truncate(doubt, 0);
            append_candidate(doubt, "--map ", best);
            append_candidate(doubt, " or --map ", c);
            return false;
        }
    }
    for (uint32_t side = SIDE_A; best && side < BOTH_SIDES; side++)
        match->prefix[side] = g_strndup(best->scopes[side]->spelling, best->scopes[side]->length);
    return best != NULL;
}

static bool match_scopes(const name_list lists[BOTH_SIDES], bool for_tops, scope_match *match,
                         GString *doubt) {
    census counts[BOTH_SIDES] = {take_census(&lists[SIDE_A]), take_census(&lists[SIDE_B])};
    g_autoptr(GHashTable) candidates =
        g_hash_table_new_full(hash_candidate, same_candidate, g_free, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, counts[SIDE_A].sightings);
    for (gpointer rest, in_a; g_hash_table_iter_next(&each, &rest, &in_a);) {
        GArray *seen[BOTH_SIDES] = {in_a, g_hash_table_lookup(counts[SIDE_B].sightings, rest)};
        if (seen[SIDE_B])
            vote_on_name(candidates, seen, for_tops);
    }
    bool found = elect(candidates, for_tops, match, doubt);
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        g_hash_table_unref(counts[side].scopes);
        g_hash_table_unref(counts[side].sightings);
    }
    return found;
}

bool match_top_scopes(const name_list lists[BOTH_SIDES], scope_match *match, GString *doubt) {
    return match_scopes(lists, true, match, doubt);
}

bool match_renamed_scopes(const name_list lists[BOTH_SIDES], scope_match *match, GString *doubt) {
    return match_scopes(lists, false, match, doubt);
}
