#include "files/table_columns.h"

#include "files/usual_names.h"
#include "wave/signal_map.h"

#include <string.h>

enum { LISTED_LIMIT = 8, ADDRESS_BITS = 16, WIDEST_ADDRESS = 32 };

static const port_spec clock_spec = PORT_INPUT("clk", 1), cyc_spec = PORT_OUTPUT("cyc", 1);

typedef struct {
    table_columns *found;
    const wave_reader *wave;
    csv_file *csv;
    const table_layout *layout;
    bool is_6502;
    GHashTable *scopes; /* each name, with its last dot, to its signals */
    const char *scope;
} finder;

/* A signal, or the channels NAME0 and up, that may be a column. */
typedef struct {
    const wave_signal *signal, *rival;
    name_fit fit;
    bool is_inverse;
    int32_t stem_length; /* for channels, or 0 */
} candidate;

static bool is_address(const finder *f, const port_spec *spec) {
    return f->is_6502 && g_str_equal(spec->name, "addr");
}

static bool is_timing(const port_spec *spec) {
    return g_str_equal(spec->name, clock_spec.name) || g_str_equal(spec->name, cyc_spec.name);
}

static bool has_width(const finder *f, const port_spec *spec, uint32_t bits) {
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

/* If `leaf` is bit 0 of just that many channels, the length of their name. */
static int32_t channels_stem(const GPtrArray *signals, const char *leaf, uint32_t bits) {
    const char *zero = strrchr(leaf, '0');
    if (bits == 1 || !zero || zero == leaf || (zero[1] && !g_str_equal(zero, "0]")))
        return 0;
    g_autofree char *stem = g_strndup(leaf, (gsize)(zero - leaf));
    for (uint32_t i = 1; i <= bits; i++) {
        if (has_leaf(signals, stem, i, zero + 1) != (i < bits))
            return 0;
    }
    return (int32_t)(zero - leaf) - (strchr("[_ ", zero[-1]) != NULL);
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

static candidate find_in(const finder *f, const GPtrArray *signals, const port_spec *spec) {
    candidate best = {0};
    for (guint i = 0; signals && i < signals->len; i++) {
        candidate c = {.signal = signals->pdata[i]};
        const char *leaf = signal_leaf(c.signal->name);
        c.stem_length = channels_stem(signals, leaf, spec->bits);
        if (!f->csv && (c.stem_length ? c.signal->bits != 1 : !has_width(f, spec, c.signal->bits)))
            continue;
        g_autofree char *name =
            g_strndup(leaf, c.stem_length ? (gsize)c.stem_length : heading_length(leaf));
        /* Only a width can tell the address from the accumulator. */
        if (f->csv && !c.stem_length && is_address(f, spec) && strlen(name) == 1)
            continue;
        c.fit = fit_name(name, spec->name, f->is_6502, &c.is_inverse);
        if (f->csv && c.stem_length && g_str_equal(spec->name, "a"))
            continue;
        if (c.fit > best.fit)
            best = c;
        else if (c.fit && c.fit == best.fit && !is_same_signal(c.signal, best.signal))
            best.rival = c.signal;
    }
    if (best.rival && best.fit == NAME_USUAL && spec != &cyc_spec)
        return (candidate){0};
    return best;
}

static candidate find_in_scope(const finder *f, const char *scope, const port_spec *spec) {
    return find_in(f, g_hash_table_lookup(f->scopes, scope), spec);
}

static void group_by_scope(finder *f) {
    for (uint32_t i = 0; i < f->wave->signal_count; i++) {
        wave_signal *s = &f->wave->signals[i];
        char *scope = g_strndup(s->name, f->csv ? 0 : (gsize)(signal_leaf(s->name) - s->name));
        GPtrArray *signals = g_hash_table_lookup(f->scopes, scope);
        if (signals)
            g_free(scope);
        else
            g_hash_table_insert(f->scopes, scope, signals = g_ptr_array_new());
        g_ptr_array_add(signals, s);
    }
}

static bool is_register(const finder *f, const port_spec *spec) {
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

static bool do_scopes_agree(const finder *f, const char *one, const char *other) {
    for (const port_spec *spec = f->layout->columns; spec->name; spec++) {
        candidate a = find_in_scope(f, one, spec), b = find_in_scope(f, other, spec);
        if (!signal_map_find(f->layout->map, spec->name) && a.fit && b.fit &&
            !is_same_signal(a.signal, b.signal))
            return false;
    }
    return true;
}

/* Of equals the outermost is taken: the others have its signals as ports. */
static bool choose_scope(finder *f, GError **error) {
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
    return !rival || FAIL(error, EXIT_BAD_INPUT,
                          "%s: both %s* and %s* could be the core; name a signal of one with --map",
                          f->wave->path, f->scope, rival);
}

static GArray *resolve(const finder *f, const port_spec *spec, const signal_mapping *mapping,
                       GError **error) {
    signal_search search = {f->wave, f->scope, spec->bits, f->csv ? f->csv->column_bits : NULL};
    g_autoptr(GArray) bits = signal_resolve(&search, mapping, error);
    if (bits && bits->len > spec->bits && !has_width(f, spec, bits->len)) {
        set_error(error, EXIT_BAD_INPUT, "%s: '%s' has %u bits, but %s has %u; give a slice",
                  mapping->origin, mapping->source, bits->len, spec->name, spec->bits);
        return NULL;
    }
    if (bits && bits->len < spec->bits) {
        set_error(error, EXIT_BAD_INPUT, "%s: '%s' has only %u of the %u bits of %s",
                  mapping->origin, mapping->source, bits->len, spec->bits, spec->name);
        return NULL;
    }
    if (bits)
        g_array_remove_range(bits, 0, bits->len - spec->bits);
    return g_steal_pointer(&bits);
}

static bool take(const finder *f, const port_spec *spec, candidate c, GArray **bits,
                 GError **error) {
    if (!c.fit)
        return true;
    g_autofree char *origin = f->csv ? g_strdup_printf("%s:%" PRIu64, f->wave->path, f->csv->line)
                                     : g_strdup(f->wave->path);
    if (c.rival && (f->csv || c.fit == NAME_USUAL))
        return FAIL(error, EXIT_BAD_INPUT, "%s: %s is there twice, as '%s' and '%s'", origin,
                    spec->name, c.signal->name, c.rival->name);
    const char *name = c.signal->name;
    int length = (int)(signal_leaf(name) - name) + c.stem_length;
    g_autofree char *source = c.stem_length
                                  ? g_strdup_printf("%.*s[%d:0]", length, name, spec->bits - 1)
                                  : g_strconcat(c.is_inverse ? "!" : "", name, NULL);
    GString *guesses = f->found->guesses;
    if (c.fit == NAME_USUAL || (f->csv && is_timing(spec)))
        g_string_append_printf(guesses, "%s%s=%s", guesses->len ? ", " : "", spec->name, source);
    *bits = resolve(f, spec, &(signal_mapping){NULL, source, origin}, error);
    return *bits != NULL;
}

static bool find_column(const finder *f, const port_spec *spec, GArray **bits, GError **error) {
    const signal_mapping *mapped = signal_map_find(f->layout->map, spec->name);
    if (mapped)
        return (*bits = resolve(f, spec, mapped, error)) != NULL;
    candidate c = find_in_scope(f, f->scope, spec);
    /* In a CSV these may as well be counts. */
    if (f->csv && is_timing(spec) && c.fit && !csv_column_toggles(f->csv, c.signal->net))
        return true;
    /* A bare core's own PC and A need not keep the socket's timing. */
    const port_spec address = PORT_OUTPUT("addr", ADDRESS_BITS);
    if (!f->csv && is_register(f, spec) && !find_in_scope(f, f->scope, &cyc_spec).fit &&
        find_in_scope(f, f->scope, &address).fit != NAME_EXACT)
        return true;
    return take(f, spec, c, bits, error);
}

static bool refuse_clockless(const finder *f, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    uint32_t count = 0;
    for (uint32_t pass = 0; pass < 2 && !count; pass++) {
        for (uint32_t i = 0; i < f->wave->signal_count && count < LISTED_LIMIT; i++) {
            const wave_signal *s = &f->wave->signals[i];
            if (s->bits == 1 &&
                (pass || g_regex_match_simple("cl(oc)?k|ck$|phi", signal_leaf(s->name),
                                              G_REGEX_CASELESS | G_REGEX_RAW, 0)))
                g_string_append_printf(list, "%s%s", count++ ? ", " : "; it might be ", s->name);
        }
    }
    return FAIL(
        error, EXIT_BAD_INPUT,
        "%s: no clock was found; give --clock NAME, or --clock '!NAME' for a falling edge%s",
        f->wave->path, list->str);
}

static bool find_clock(const finder *f, GError **error) {
    GArray **clock = &f->found->clock;
    if (f->layout->clock) {
        g_autofree char *source = g_strdup(f->layout->clock);
        char origin[] = "--clock";
        *clock = resolve(f, &clock_spec, &(signal_mapping){NULL, source, origin}, error);
        return *clock != NULL;
    }
    if (!find_column(f, &clock_spec, clock, error))
        return false;
    g_autofree char *outer = g_strdup(f->scope);
    while (!*clock && *outer) {
        outer[strlen(outer) - 1] = '\0';
        outer[signal_leaf(outer) - outer] = '\0';
        if (!take(f, &clock_spec, find_in_scope(f, outer, &clock_spec), clock, error))
            return false;
    }
    return *clock || f->csv || refuse_clockless(f, error);
}

/* A waveform of Goldpin's own counts cycles, and has the model beside any core. */
static bool find_counter(finder *f) {
    const port_spec counter = PORT_OUTPUT("cycle", 64);
    if (f->csv || f->layout->clock || signal_map_find(f->layout->map, clock_spec.name) ||
        !g_hash_table_contains(f->scopes, "goldpin.model."))
        return false;
    take(f, &counter, find_in_scope(f, "goldpin.", &counter), &f->found->counter, NULL);
    f->scope =
        g_hash_table_contains(f->scopes, "goldpin.core.") ? "goldpin.core." : "goldpin.model.";
    return f->found->counter != NULL;
}

static bool are_mapped_names_known(const table_layout *layout, GError **error) {
    for (guint i = 0; layout->map && i < layout->map->len; i++) {
        const signal_mapping *mapping = &g_array_index(layout->map, signal_mapping, i);
        g_autofree char *name = g_ascii_strdown(mapping->name, -1);
        g_autoptr(GString) names = g_string_new("clk, cyc");
        bool is_known = is_timing(&(port_spec){.name = name});
        for (const port_spec *spec = layout->columns; spec->name; spec++) {
            is_known |= g_ascii_strcasecmp(spec->name, name) == 0;
            if (!is_timing(spec))
                g_string_append_printf(names, ", %s", spec->name);
        }
        if (!is_known)
            return FAIL(error, EXIT_BAD_INPUT, "%s: '%s' is not one of %s", mapping->origin,
                        mapping->name, names->str);
    }
    return true;
}

bool table_columns_find(table_columns *found, const wave_reader *wave, csv_file *csv,
                        const table_layout *layout, GError **error) {
    *found = (table_columns){.guesses = g_string_new(NULL)};
    g_autoptr(GHashTable) scopes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    finder f = {found, wave, csv, layout, .scopes = scopes, .scope = ""};
    for (const port_spec *spec = layout->columns; spec->name; spec++)
        f.is_6502 |= g_str_equal(spec->name, "addr") && spec->bits == ADDRESS_BITS;
    group_by_scope(&f);
    bool is_counted = find_counter(&f);
    bool is_found =
        are_mapped_names_known(layout, error) && (is_counted || csv || choose_scope(&f, error));
    bool has_any = false;
    for (size_t i = 0; layout->columns[i].name; i++) {
        if (!is_timing(&layout->columns[i]))
            is_found &=
                find_column(&f, &layout->columns[i], &found->columns[i], is_found ? error : NULL);
        has_any |= found->columns[i] != NULL;
    }
    if (is_found && !has_any) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (size_t i = 0, count = 0; layout->columns[i].name && count < LISTED_LIMIT; i++) {
            if (!is_timing(&layout->columns[i]))
                g_string_append_printf(names, "%s%s", count++ ? ", " : "", layout->columns[i].name);
        }
        if (csv)
            return FAIL(error, EXIT_BAD_INPUT,
                        "%s:%" PRIu64
                        ": no header row names a column such as %s; add one, or give --map",
                        wave->path, csv->line, names->str);
        return FAIL(error, EXIT_BAD_INPUT, "%s has no signal such as %s; name them with --map",
                    wave->path, names->str);
    }
    return is_found && (is_counted ||
                        (find_clock(&f, error) && find_column(&f, &cyc_spec, &found->cyc, error)));
}

void table_columns_clear(table_columns *found) {
    for (size_t i = 0; i < CORE_PIN_LIMIT; i++)
        g_clear_pointer(&found->columns[i], g_array_unref);
    g_clear_pointer(&found->clock, g_array_unref);
    g_clear_pointer(&found->cyc, g_array_unref);
    g_clear_pointer(&found->counter, g_array_unref);
    if (found->guesses)
        g_string_free(found->guesses, true);
}
