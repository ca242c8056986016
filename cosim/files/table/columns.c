#include "files/table/columns.h"

#include "files/table/search.h"
#include "wave/signal_map.h"

#include <string.h>

enum { LISTED_LIMIT = 8 };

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

/* A waveform of Goldpin's own has a wide port in parts of 32 bits. NULL if they are not there. */
static GArray *join_parts(const finder *f, const port_spec *spec) {
    g_autofree char *stem = g_strconcat(f->scope, spec->name, NULL);
    g_autofree char *source =
        spec->bits == 64 ? g_strdup_printf("{%s_high, %s_low}", stem, stem)
                         : g_strdup_printf("{%s_01, %s_23, %s_45, %s_67}", stem, stem, stem, stem);
    return resolve(f, spec, &(signal_mapping){NULL, source, stem}, NULL);
}

static bool find_column(const finder *f, const port_spec *spec, GArray **bits, GError **error) {
    const signal_mapping *mapped = signal_map_find(f->layout->map, spec->name);
    if (mapped)
        return (*bits = resolve(f, spec, mapped, error)) != NULL;
    if (f->found->counter && spec->bits > 32 && (*bits = join_parts(f, spec)))
        return true;
    candidate c = find_in_scope(f, f->scope, spec);
    /* A column serves once: A may be the address or the accumulator. */
    if (f->csv && c.fit && f->csv->column_bits[c.signal->net])
        return true;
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
    /* With nothing to mark the cycles of a master clock, the chip's own is the one. */
    const port_spec phi2 = PORT_INPUT("phi2", 1);
    candidate chip = find_in_scope(f, f->scope, &phi2);
    if (f->is_6502 && chip.fit && !f->csv && !signal_map_find(f->layout->map, clock_spec.name) &&
        !signal_map_find(f->layout->map, cyc_spec.name) &&
        !find_in_scope(f, f->scope, &cyc_spec).fit)
        return take(f, &clock_spec, (candidate){chip.signal, .fit = NAME_USUAL, .is_inverse = true},
                    clock, error);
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

static bool refuse_nameless(const finder *f, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0, count = 0; f->layout->columns[i].name && count < LISTED_LIMIT; i++) {
        if (!is_timing(&f->layout->columns[i]))
            g_string_append_printf(names, "%s%s", count++ ? ", " : "", f->layout->columns[i].name);
    }
    if (f->csv)
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s:%" PRIu64
                    ": no header row names a column such as %s; add one, or give --map",
                    f->wave->path, MAX(f->csv->line, 1), names->str);
    return FAIL(error, EXIT_BAD_INPUT, "%s has no signal such as %s; name them with --map",
                f->wave->path, names->str);
}

/* The map has the first choice. It goes on after an error, as a header is judged by all it has. */
static bool find_columns(const finder *f, GError **error) {
    bool is_found = true, has_any = false;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; f->layout->columns[i].name; i++) {
            const port_spec *spec = &f->layout->columns[i];
            bool is_mapped = signal_map_find(f->layout->map, spec->name) != NULL;
            if (!is_timing(spec) && is_mapped == (pass == 0))
                is_found &= find_column(f, spec, &f->found->columns[i], is_found ? error : NULL);
            has_any |= f->found->columns[i] != NULL;
        }
    }
    return is_found && (has_any || refuse_nameless(f, error));
}

bool table_columns_find(table_columns *found, const wave_reader *wave, csv_file *csv,
                        const table_layout *layout, GError **error) {
    *found = (table_columns){.guesses = g_string_new(NULL)};
    g_autoptr(GHashTable) scopes = group_by_scope(wave, csv != NULL);
    finder f = {found, wave, csv, layout, .scopes = scopes, .scope = ""};
    for (const port_spec *spec = layout->columns; spec->name; spec++)
        f.is_6502 |= g_str_equal(spec->name, "addr") && spec->bits == ADDRESS_BITS;
    bool is_counted = find_counter(&f);
    return (is_counted || csv || choose_scope(&f, error)) && find_columns(&f, error) &&
           are_mapped_names_known(layout, error) &&
           (is_counted ||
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
