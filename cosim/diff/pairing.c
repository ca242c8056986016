#include "diff/pairing.h"

#include "diff/shapes.h"

#include <string.h>

enum { MOST_RENAMED_SCOPES = 32 };

typedef struct {
    pairing *result;
    const pairing_rules *rules;
    name_list lists[BOTH_SIDES]; /* the files' own signals, in their order */
    bool *is_mapped[BOTH_SIDES]; /* for each net */
    GHashTable *whole_lanes;     /* by their two nets */
    uint32_t left_out;
    GString *doubt;
} matchmaker;

/* A pattern may leave out the first scopes, and one that fits a scope fits all inside it. */
static bool fits(const GPtrArray *patterns, const char *key) {
    g_autofree char *dotted = patterns->len ? g_strconcat(".", key, ".", NULL) : NULL;
    for (guint i = 0; i < patterns->len; i++) {
        g_autofree char *folded = name_key(patterns->pdata[i]);
        g_autofree char *pattern = g_strconcat("*.", folded, ".*", NULL);
        if (g_pattern_match_simple(pattern, dotted))
            return true;
    }
    return false;
}

static listed_name list_name(const pairing_rules *rules, const char *name) {
    char *key = name_key(name);
    return (listed_name){.name = name,
                         .key = key,
                         .is_included = !rules->include->len || fits(rules->include, key),
                         .is_excluded = fits(rules->exclude, key)};
}

static uint32_t add_lane(matchmaker *m, const lane *l) {
    GArray *lanes = m->result->lanes;
    if (!l->signals[SIDE_A].parts && !l->signals[SIDE_B].parts) {
        uint64_t nets = (uint64_t)l->signals[SIDE_A].net << 32 | l->signals[SIDE_B].net;
        g_autoptr(GBytes) key = g_bytes_new(&nets, sizeof nets);
        gpointer index;
        if (g_hash_table_lookup_extended(m->whole_lanes, key, NULL, &index))
            return GPOINTER_TO_UINT(index);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        g_hash_table_insert(m->whole_lanes, g_steal_pointer(&key), GUINT_TO_POINTER(lanes->len));
    }
    return g_array_append_vals(lanes, l, 1)->len - 1;
}

static bool add_pair(matchmaker *m, const listed_name *a, const listed_name *b,
                     const wave_signal *const signals[BOTH_SIDES], bool by_name) {
    pairing *p = m->result;
    if (!is_selected(a, b)) {
        m->left_out++;
        return false;
    }
    lane l = {.first_pair = p->pairs->len};
    g_autoptr(GString) note = g_string_new(NULL);
    bool comparable = line_up(&l, p->waves, signals, by_name, note);
    if (note->len)
        g_ptr_array_add(p->notes, g_strdup_printf("%s %s", a->name, note->str));
    if (comparable)
        g_array_append_vals(
            p->pairs, &(signal_pair){{g_strdup(a->name), g_strdup(b->name)}, add_lane(m, &l)}, 1);
    return comparable;
}

static const char *rest_of(const listed_name *n, const char *prefix_key, bool exactly) {
    if (n->is_taken || !g_str_has_prefix(n->key, prefix_key))
        return NULL;
    return (exactly ? n->name : n->key) + strlen(prefix_key);
}

/* Queues of the free names in a scope, by the rest of their name. */
static GHashTable *index_scope(const name_list *list, const char *prefix_key, bool exactly) {
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    for (listed_name *n = list->names; n < list->names + list->count; n++) {
        const char *rest = rest_of(n, prefix_key, exactly);
        if (rest && !g_hash_table_contains(index, rest))
            g_hash_table_insert(index, (char *)rest, g_queue_new());
        if (rest)
            g_queue_push_tail(g_hash_table_lookup(index, rest), n);
    }
    return index;
}

static uint32_t pair_spellings(matchmaker *m, const scope_match *match, bool exactly) {
    g_autofree char *key_a = name_key(match->prefix[SIDE_A]);
    g_autofree char *key_b = name_key(match->prefix[SIDE_B]);
    g_autoptr(GHashTable) in_a = index_scope(&m->lists[SIDE_A], key_a, exactly);
    g_autoptr(GHashTable) in_b = index_scope(&m->lists[SIDE_B], key_b, exactly);
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->lists[SIDE_A].count; i++) {
        listed_name *a = &m->lists[SIDE_A].names[i];
        const char *rest = rest_of(a, key_a, exactly);
        GQueue *partners = rest ? g_hash_table_lookup(in_b, rest) : NULL;
        if (!partners || !partners->length)
            continue;
        /* Verilog's `d` and `D` are two signals, and neither is surely VHDL's. */
        if (!exactly && partners->length + g_queue_get_length(g_hash_table_lookup(in_a, rest)) > 2)
            continue;
        listed_name *b = g_queue_pop_head(partners);
        const wave_signal *signals[] = {
            &m->result->waves[SIDE_A]->signals[i],
            &m->result->waves[SIDE_B]->signals[b - m->lists[SIDE_B].names]};
        a->is_taken = b->is_taken = true;
        count += add_pair(m, a, b, signals, true);
    }
    return count;
}

/* Frees the match. */
static void pair_scopes(matchmaker *m, scope_match *match) {
    uint32_t exact = pair_spellings(m, match, true);
    uint32_t folded = pair_spellings(m, match, false);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%" PRIu32 " by name", exact + folded);
    if (!g_str_equal(match->prefix[SIDE_A], match->prefix[SIDE_B])) {
        append_scope(g_string_append(line, ", with "), match->prefix[SIDE_A]);
        append_scope(g_string_append(line, " of A as "), match->prefix[SIDE_B]);
        g_string_append(line, " of B");
    }
    if (folded)
        g_string_append_printf(line, "; %" PRIu32 " of them spelled in another case", folded);
    if (exact + folded)
        g_ptr_array_add(m->result->methods, g_strdup(line->str));
    g_free(match->prefix[SIDE_A]);
    g_free(match->prefix[SIDE_B]);
}

static bool has_scope(const name_list *list, const char *prefix) {
    g_autofree char *key = name_key(prefix);
    for (uint32_t i = 0; i < list->count; i++) {
        if (g_str_has_prefix(list->names[i].key, key))
            return true;
    }
    return false;
}

static bool map_scopes(matchmaker *m, const signal_mapping *mapping) {
    g_autofree char *a = g_strconcat(mapping->name, ".", NULL);
    g_autofree char *b = g_strconcat(mapping->source, ".", NULL);
    if (!has_scope(&m->lists[SIDE_A], a) || !has_scope(&m->lists[SIDE_B], b))
        return false;
    pair_scopes(m, &(scope_match){{g_steal_pointer(&a), g_steal_pointer(&b)}});
    return true;
}

static const wave_signal *derive(matchmaker *m, uint32_t side, const char *source,
                                 const char *origin, GError **error) {
    signal_mapping mapping = {(char *)source, (char *)source, (char *)origin};
    return wave_derive(m->result->waves[side], &mapping, error);
}

/* Keeps the signal that a map names from being paired again by its name. */
static void claim(matchmaker *m, uint32_t side, const listed_name *source, const wave_signal *s) {
    for (uint32_t i = 0; i < places_of(s); i++) {
        if (bit_of(s, i).form < BIT_ZERO)
            m->is_mapped[side][bit_of(s, i).net] = true;
    }
    g_autofree char *tail = g_strconcat(".", source->key + (*source->key == '!'), NULL);
    if (g_str_has_suffix(tail, "]") && strrchr(tail, '['))
        *strrchr(tail, '[') = '\0';
    for (uint32_t i = 0; i < m->lists[side].count; i++) {
        listed_name *n = &m->lists[side].names[i];
        uint32_t net = bit_of(&m->result->waves[side]->signals[i], 0).net;
        if (g_str_equal(n->key, tail + 1) || g_str_has_suffix(n->key, tail))
            n->is_taken |= m->is_mapped[side][net];
    }
}

static bool map_signals(matchmaker *m, const signal_mapping *mapping, GError **error) {
    const wave_signal *signals[BOTH_SIDES] = {
        derive(m, SIDE_A, mapping->name, mapping->origin, error)};
    signals[SIDE_B] =
        signals[SIDE_A] ? derive(m, SIDE_B, mapping->source, mapping->origin, error) : NULL;
    if (!signals[SIDE_B])
        return false;
    listed_name names[] = {list_name(m->rules, mapping->name),
                           list_name(m->rules, mapping->source)};
    if (add_pair(m, &names[SIDE_A], &names[SIDE_B], signals, false))
        g_ptr_array_add(m->result->methods, g_strdup_printf("%s of A as %s of B, by the map",
                                                            mapping->name, mapping->source));
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        claim(m, side, &names[side], signals[side]);
        g_free(names[side].key);
    }
    return true;
}

static bool pair_all(matchmaker *m, GError **error) {
    bool has_mapped_scopes = false;
    for (guint i = 0; i < m->rules->map->len; i++) {
        const signal_mapping *mapping = &g_array_index(m->rules->map, signal_mapping, i);
        if (map_scopes(m, mapping))
            has_mapped_scopes = true;
        else if (!map_signals(m, mapping, error))
            return false;
    }
    scope_match match;
    if (has_mapped_scopes)
        pair_scopes(m, &(scope_match){{g_strdup(""), g_strdup("")}});
    else if (match_top_scopes(m->lists, &match, m->doubt))
        pair_scopes(m, &match);
    for (uint32_t i = 0; i < MOST_RENAMED_SCOPES && !m->doubt->len; i++) {
        if (!match_renamed_scopes(m->lists, &match, m->doubt))
            break;
        pair_scopes(m, &match);
    }
    if (m->doubt->len)
        g_ptr_array_add(m->result->notes,
                        g_strdup_printf("scopes look alike; choose, as with %s", m->doubt->str));
    return true;
}

static void list_unpaired(matchmaker *m, uint32_t side) {
    for (uint32_t i = 0; i < m->lists[side].count; i++) {
        const listed_name *n = &m->lists[side].names[i];
        uint32_t net = bit_of(&m->result->waves[side]->signals[i], 0).net;
        if (!n->is_taken && is_selected(n, n) && !m->is_mapped[side][net])
            g_ptr_array_add(m->result->unpaired[side], g_strdup(n->name));
    }
}

static bool explain_no_pairs(const matchmaker *m, GError **error) {
    const pairing *p = m->result;
    if (p->notes->len)
        return FAIL(error, EXIT_BAD_INPUT, "no signals pair up: %s", (char *)p->notes->pdata[0]);
    if (m->left_out)
        return FAIL(error, EXIT_BAD_INPUT,
                    "no signals pair up: the patterns leave out all %" PRIu32, m->left_out);
    const name_list *a = &m->lists[SIDE_A], *b = &m->lists[SIDE_B];
    return FAIL(error, EXIT_BAD_INPUT,
                "no signals pair up: A has %s%s, and B has %s%s; name pairs with --map",
                a->count ? a->names->name : "none", a->count > 1 ? " and others" : "",
                b->count ? b->names->name : "none", b->count > 1 ? " and others" : "");
}

static bool is_bit(const wave_signal *s, wave_bit bit) {
    return s->bits == 1 && bit_of(s, 0).net == bit.net && bit_of(s, 0).place == bit.place;
}

static bool find_clock(matchmaker *m, uint32_t side, const char *name, GError **error) {
    const wave_signal *s = derive(m, side, name, "--clock", error);
    if (s && s->bits != 1)
        return FAIL(error, EXIT_BAD_INPUT, "the clock %s of %s is not one bit", name,
                    m->rules->paths[side]);
    if (s)
        m->result->clocks[side] = bit_of(s, 0);
    return s != NULL;
}

/* B's clock is the one that is named, or else the partner of A's, or else its namesake. */
static bool find_clocks(matchmaker *m, GError **error) {
    pairing *p = m->result;
    bool falling = *m->rules->clock == '!';
    g_auto(GStrv) names = g_strsplit(m->rules->clock + falling, "=", BOTH_SIDES);
    p->has_clock = true;
    p->clock_level = falling ? '0' : '1';
    if (!names[SIDE_A])
        return FAIL(error, EXIT_BAD_INPUT, "--clock needs a signal's name");
    if (!find_clock(m, SIDE_A, names[SIDE_A], error))
        return false;
    const wave_signal *partner = NULL;
    bool has_data = false;
    for (guint i = 0; i < p->lanes->len; i++) {
        const wave_signal *signals = lane_at(p, i)->signals;
        if (!is_bit(&signals[SIDE_A], p->clocks[SIDE_A]))
            has_data = true;
        else if (!partner && signals[SIDE_B].bits == 1)
            partner = &signals[SIDE_B];
    }
    if (!has_data)
        return FAIL(error, EXIT_BAD_INPUT, "nothing was compared: only the clock pairs up");
    if (names[SIDE_B] || !partner)
        return find_clock(m, SIDE_B, names[names[SIDE_B] ? SIDE_B : SIDE_A], error);
    p->clocks[SIDE_B] = bit_of(partner, 0);
    return true;
}

static bool make_matches(pairing *p, const pairing_rules *rules, GError **error) {
    g_autoptr(GString) doubt = g_string_new(NULL);
    g_autoptr(GHashTable) whole_lanes =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    matchmaker m = {.result = p, .rules = rules, .whole_lanes = whole_lanes, .doubt = doubt};
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        const wave_reader *wave = p->waves[side];
        m.lists[side] = (name_list){g_new(listed_name, wave->signal_count + 1), wave->signal_count};
        for (uint32_t i = 0; i < wave->signal_count; i++)
            m.lists[side].names[i] = list_name(rules, wave->signals[i].name);
        m.is_mapped[side] = g_new0(bool, wave->net_count);
    }
    bool made = pair_all(&m, error) && (p->pairs->len || explain_no_pairs(&m, error)) &&
                (!rules->clock || find_clocks(&m, error));
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        list_unpaired(&m, side);
        for (uint32_t i = 0; i < m.lists[side].count; i++)
            g_free(m.lists[side].names[i].key);
        g_free(m.lists[side].names);
        g_free(m.is_mapped[side]);
    }
    return made;
}

pairing *pairing_new(const pairing_rules *rules, GError **error) {
    g_autoptr(pairing) p = g_new0(pairing, 1);
    p->pairs = g_array_new(false, false, sizeof(signal_pair));
    p->lanes = g_array_new(false, false, sizeof(lane));
    p->methods = g_ptr_array_new_with_free_func(g_free);
    p->notes = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++)
        p->unpaired[side] = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        p->waves[side] = wave_read(rules->paths[side], error);
        if (!p->waves[side])
            return NULL;
    }
    return make_matches(p, rules, error) ? g_steal_pointer(&p) : NULL;
}

void pairing_free(pairing *p) {
    for (uint32_t side = SIDE_A; side < BOTH_SIDES; side++) {
        for (guint i = 0; i < p->pairs->len; i++)
            g_free(pair_at(p, i)->names[side]);
        for (guint i = 0; i < p->lanes->len; i++)
            g_free(lane_at(p, i)->signals[side].parts);
        g_ptr_array_unref(p->unpaired[side]);
        g_clear_pointer(&p->waves[side], wave_reader_free);
    }
    g_array_unref(p->pairs);
    g_array_unref(p->lanes);
    g_ptr_array_unref(p->methods);
    g_ptr_array_unref(p->notes);
    g_free(p);
}
