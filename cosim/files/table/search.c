#include "files/table/search.h"

#include "wave/signal_map.h"

#include <string.h>

enum { WIDEST_ADDRESS = 32 };

const port_spec clock_spec = PORT_INPUT("clk", 1), cyc_spec = PORT_OUTPUT("cyc", 1);

static bool is_address(const finder *f, const port_spec *spec) {
    return f->is_6502 && g_str_equal(spec->name, "addr");
}

bool is_timing(const port_spec *spec) {
    return g_str_equal(spec->name, clock_spec.name) || g_str_equal(spec->name, cyc_spec.name);
}

bool has_width(const finder *f, const port_spec *spec, uint32_t bits) {
    return bits == spec->bits ||
           (is_address(f, spec) && bits > spec->bits && bits <= WIDEST_ADDRESS);
}

static bool has_leaf(const GPtrArray *signals, const char *stem, uint32_t index, const char *end) {
    g_autofree char *name = g_strdup_printf("%s%" PRIu32 "%s", stem, index, end);
    for (guint i = 0; i < signals->len; i++) {
        if (g_ascii_strcasecmp(signal_leaf(((wave_signal *)signals->pdata[i])->name), name) == 0)
            return true;
    }
    return false;
}

/* A CSV's heading may have a range or a remark, as in `addr[15:0]` or `addr (hex)`. */
static size_t heading_length(const char *leaf) {
    size_t length = strcspn(leaf, "[(");
    if (leaf[length] && g_ascii_isdigit(leaf[length + 1]) && !strchr(leaf, ':'))
        return strlen(leaf);
    while (length && leaf[length - 1] == ' ')
        length--;
    return length;
}

/* If `leaf` ends as bit 0 of a bus would, the length of the bus's name. */
static int32_t channels_stem(const char *leaf) {
    const char *zero = strrchr(leaf, '0');
    if (!zero || zero == leaf || zero[-1] == ':' || (zero[1] && !g_str_equal(zero, "0]")))
        return 0;
    return (int32_t)(zero - leaf) - (strchr("[_ ", zero[-1]) != NULL);
}

static bool has_channels(const GPtrArray *signals, const char *first, uint32_t count) {
    const char *zero = strrchr(first, '0');
    g_autofree char *stem = g_strndup(first, (gsize)(zero - first));
    for (uint32_t i = 1; i <= count; i++) {
        if (has_leaf(signals, stem, i, zero + 1) != (i < count))
            return false;
    }
    return true;
}

static candidate consider(const finder *f, const GPtrArray *signals, const wave_signal *s,
                          const port_spec *spec) {
    const char *leaf = signal_leaf(s->name);
    candidate c = {.signal = s};
    if (spec->bits > 1 && !is_register(f, spec) && (f->csv || s->bits == 1))
        c.stem_length = channels_stem(leaf);
    if (!f->csv && !c.stem_length && !has_width(f, spec, s->bits))
        return c;
    g_autofree char *name =
        g_strndup(leaf, c.stem_length ? (gsize)c.stem_length : heading_length(leaf));
    c.fit = fit_name(name, spec->name, f->is_6502, &c.is_inverse);
    if (c.fit && c.stem_length && !has_channels(signals, leaf, spec->bits))
        c.fit = NAME_UNLIKE;
    return c;
}

/* Two usual names for one column are no guide. */
static candidate find_in(const finder *f, const GPtrArray *signals, const port_spec *spec) {
    candidate best = {0};
    for (guint i = 0; signals && i < signals->len; i++) {
        candidate c = consider(f, signals, signals->pdata[i], spec);
        if (c.fit > best.fit)
            best = c;
        else if (c.fit && c.fit == best.fit && !is_same_signal(c.signal, best.signal))
            best.rival = c.signal;
    }
    return best.rival && best.fit == NAME_USUAL && !g_str_equal(spec->name, "cyc") ? (candidate){0}
                                                                                   : best;
}

candidate find_in_scope(const finder *f, const char *scope, const port_spec *spec) {
    return find_in(f, g_hash_table_lookup(f->scopes, scope), spec);
}

GHashTable *group_by_scope(const wave_reader *wave, bool is_flat) {
    GHashTable *scopes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (uint32_t i = 0; i < wave->signal_count; i++) {
        wave_signal *s = &wave->signals[i];
        g_autofree char *scope =
            g_strndup(s->name, is_flat ? 0 : (gsize)(signal_leaf(s->name) - s->name));
        if (!g_hash_table_contains(scopes, scope))
            g_hash_table_insert(scopes, g_strdup(scope), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(scopes, scope), s);
    }
    return scopes;
}

bool is_register(const finder *f, const port_spec *spec) {
    return f->is_6502 && (strlen(spec->name) == 1 || g_str_equal(spec->name, "pc"));
}

/* A scope that holds what the map names is the likeliest to hold the rest. Registers do not count,
 * as the inside of a core has them too. */
static uint32_t score_scope(const finder *f, const char *scope) {
    uint32_t score = 0;
    for (const port_spec *spec = f->layout->columns; spec->name; spec++) {
        const signal_mapping *mapped = signal_map_find(f->layout->map, spec->name);
        const GPtrArray *signals = g_hash_table_lookup(f->scopes, scope);
        if (!mapped && !is_register(f, spec) && !is_timing(spec)) {
            name_fit fit = find_in(f, signals, spec).fit;
            score += fit ? 2 + fit : 0;
        }
        if (!mapped)
            continue;
        const char *name = mapped->source + strspn(mapped->source, "!~{ ");
        g_autofree char *tail = g_strdup_printf(".%.*s", (int)strcspn(name, "[,}"), name);
        for (guint i = 0; i < signals->len; i++) {
            const char *full = ((wave_signal *)signals->pdata[i])->name;
            score += g_str_has_suffix(full, tail) || g_str_equal(full, tail + 1) ? 8 : 0;
        }
    }
    return score ? score + find_in_scope(f, scope, &cyc_spec).fit : 0;
}

static bool is_bus(const finder *f, const port_spec *spec) {
    return spec->bits > 1 && !is_register(f, spec) && !signal_map_find(f->layout->map, spec->name);
}

/* Two modules on one bus, as a core and its logger are, may differ in pins that are left open. */
static bool do_scopes_agree(const finder *f, const char *one, const char *other) {
    for (const port_spec *spec = f->layout->columns; spec->name; spec++) {
        if (!is_bus(f, spec))
            continue;
        candidate a = find_in_scope(f, one, spec), b = find_in_scope(f, other, spec);
        if (a.fit && b.fit && !is_same_signal(a.signal, b.signal))
            return false;
    }
    return true;
}

/* A bench has the buses that join its modules, though a simulator may not show them as one. */
static bool move_to_bench(finder *f, const char *rival) {
    g_autofree char *outer = g_strndup(f->scope, strlen(f->scope) - 1);
    outer[signal_leaf(outer) - outer] = '\0';
    void *bench = NULL;
    if (!g_str_has_prefix(rival, outer) ||
        !g_hash_table_lookup_extended(f->scopes, outer, &bench, NULL))
        return false;
    for (const port_spec *spec = f->layout->columns; spec->name; spec++) {
        if (is_bus(f, spec) && find_in_scope(f, f->scope, spec).fit &&
            !find_in_scope(f, bench, spec).fit)
            return false;
    }
    f->scope = bench;
    return true;
}

/* Of equals the outermost is taken: the others have its signals as ports. */
bool choose_scope(finder *f, GError **error) {
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(f->scopes), (GCompareFunc)g_strcmp0);
    uint32_t best = 0;
    const char *rival = NULL;
    for (GList *name = names; name; name = name->next) {
        uint32_t score = score_scope(f, name->data);
        if (score > best) {
            best = score;
            f->scope = name->data;
            rival = NULL;
        } else if (score && score == best && !g_str_has_prefix(name->data, f->scope) &&
                   !do_scopes_agree(f, f->scope, name->data)) {
            rival = name->data;
        }
    }
    return !rival || move_to_bench(f, rival) ||
           FAIL(error, EXIT_BAD_INPUT,
                "%s: both %s* and %s* could be the core; name a signal of one with --map",
                f->wave->path, f->scope, rival);
}
