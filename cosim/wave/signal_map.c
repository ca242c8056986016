#include "wave/signal_map.h"

#include <stdlib.h>
#include <string.h>

enum { LISTED_LIMIT = 6, SLICE_LIMIT = 4096 };

static void mapping_clear(void *item) {
    signal_mapping *mapping = item;
    g_free(mapping->name);
    g_free(mapping->source);
    g_free(mapping->origin);
}

GArray *signal_map_new(void) {
    GArray *map = g_array_new(false, true, sizeof(signal_mapping));
    g_array_set_clear_func(map, mapping_clear);
    return map;
}

void signal_map_append(GArray *map, const char *name, const char *source, const char *origin) {
    signal_mapping mapping = {g_strstrip(g_strdup(name)), g_strstrip(g_strdup(source)),
                              g_strdup(origin)};
    g_array_append_val(map, mapping);
}

const signal_mapping *signal_map_find(const GArray *map, const char *name) {
    for (guint i = map ? map->len : 0; i-- > 0;) {
        if (g_ascii_strcasecmp(g_array_index(map, signal_mapping, i).name, name) == 0)
            return &g_array_index(map, signal_mapping, i);
    }
    return NULL;
}

const char *signal_leaf(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

bool is_same_signal(const wave_signal *a, const wave_signal *b) {
    bool is_same = a->bits == b->bits && (a->bits || a->net == b->net);
    for (uint32_t i = 0; is_same && i < a->bits; i++) {
        wave_bit x = bit_of(a, i), y = bit_of(b, i);
        is_same = x.net == y.net && x.place == y.place && x.form == y.form;
    }
    return is_same;
}

typedef struct {
    const signal_search *search;
    const signal_mapping *mapping;
    GArray *bits;
    GError **error;
} resolver;

#define REFUSE(r, format, ...)                                                                     \
    FAIL((r)->error, EXIT_BAD_INPUT, "%s: " format, (r)->mapping->origin, __VA_ARGS__)

/* 0 if `name` is not the signal's. A whole name is the best fit, and then one in the same case. */
static uint32_t fit_of(const signal_search *search, const char *full, const char *name) {
    size_t length = strlen(full), wanted = strlen(name);
    if (wanted > length)
        return 0;
    size_t start = length - wanted;
    if ((start && full[start - 1] != '.') || g_ascii_strcasecmp(full + start, name) != 0)
        return 0;
    bool is_in_scope =
        search->scope && strlen(search->scope) == start && g_str_has_prefix(full, search->scope);
    return (start == 0 ? 5 : is_in_scope ? 3 : 1) + g_str_equal(full + start, name);
}

static GPtrArray *best_fits(const signal_search *search, const char *name) {
    GPtrArray *found = g_ptr_array_new();
    uint32_t best = 1;
    for (uint32_t i = 0; i < search->wave->signal_count; i++) {
        wave_signal *s = &search->wave->signals[i];
        uint32_t fit = s->is_derived ? 0 : fit_of(search, s->name, name);
        if (fit > best)
            g_ptr_array_set_size(found, 0);
        if (fit >= best)
            g_ptr_array_add(found, s);
        best = MAX(best, fit);
    }
    return found;
}

static bool exists(const resolver *r, const char *name) {
    g_autoptr(GPtrArray) found = best_fits(r->search, name);
    return found->len > 0;
}

static char *names_of(const GPtrArray *signals) {
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(signals->len, LISTED_LIMIT); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "",
                               ((const wave_signal *)signals->pdata[i])->name);
    if (signals->len > LISTED_LIMIT)
        g_string_append_printf(list, " and %u more", signals->len - LISTED_LIMIT);
    return g_string_free(list, false);
}

static bool refuse_absent(const resolver *r, const char *name) {
    const wave_reader *wave = r->search->wave;
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autofree char *wanted = g_ascii_strdown(signal_leaf(name), -1);
    for (uint32_t i = 0; i < wave->signal_count; i++) {
        if (wave->signals[i].is_derived)
            continue;
        g_autofree char *leaf = g_ascii_strdown(signal_leaf(wave->signals[i].name), -1);
        g_ptr_array_add(all, &wave->signals[i]);
        if (strstr(leaf, wanted) || (strlen(leaf) > 1 && strstr(wanted, leaf)))
            g_ptr_array_add(alike, &wave->signals[i]);
    }
    g_autofree char *list = names_of(alike->len ? alike : all);
    return REFUSE(r, "%s has no signal '%s'; it has %s", wave->path, name, *list ? list : "none");
}

/* Some simulators give a port a code of its own in each scope that it passes through. */
static bool encloses(const wave_signal *outer, const wave_signal *inner) {
    size_t scope = (size_t)(signal_leaf(outer->name) - outer->name);
    return strlen(inner->name) > strlen(outer->name) &&
           strncmp(outer->name, inner->name, scope) == 0;
}

static const wave_signal *find_signal(const resolver *r, const char *name) {
    g_autoptr(GPtrArray) found = best_fits(r->search, name);
    if (!found->len) {
        refuse_absent(r, name);
        return NULL;
    }
    const wave_signal *outer = found->pdata[0];
    for (guint i = 1; i < found->len; i++)
        outer = encloses(found->pdata[i], outer) ? found->pdata[i] : outer;
    for (guint i = 0; i < found->len; i++) {
        if (!is_same_signal(outer, found->pdata[i]) && !encloses(outer, found->pdata[i])) {
            g_autofree char *list = names_of(found);
            (void)REFUSE(r, "'%s' fits several signals of %s: %s", name, r->search->wave->path,
                         list);
            return NULL;
        }
    }
    return outer;
}

static void note_width(const resolver *r, const wave_signal *s, uint32_t bits) {
    if (r->search->column_bits)
        r->search->column_bits[s->net] = MAX(r->search->column_bits[s->net], bits);
}

static bool add_whole(const resolver *r, const char *name, uint32_t column_bits) {
    const wave_signal *s = find_signal(r, name);
    if (!s)
        return false;
    if (!s->bits)
        return REFUSE(r, "%s is a real number or a text, not bits", s->name);
    uint32_t bits = r->search->column_bits ? CLAMP(column_bits, 1, s->bits) : s->bits;
    note_width(r, s, bits);
    for (uint32_t place = s->bits - bits; place < s->bits; place++) {
        wave_bit bit = bit_of(s, place);
        g_array_append_val(r->bits, bit);
    }
    return true;
}

/* A logic analyser has a channel for each bit. */
static char *channel_name(const resolver *r, const char *stem, int32_t index) {
    static const char *const marks[][2] = {{"", ""}, {"[", "]"}, {"_", ""}, {" ", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *name =
            g_strdup_printf("%s%s%" PRId32 "%s", stem, marks[i][0], index, marks[i][1]);
        if (exists(r, name))
            return g_steal_pointer(&name);
    }
    return NULL;
}

static bool add_index(const resolver *r, const char *name, int32_t index) {
    g_autofree char *channel = exists(r, name) ? NULL : channel_name(r, name, index);
    if (channel)
        return add_whole(r, channel, 1);
    const wave_signal *s = find_signal(r, name);
    if (!s)
        return false;
    int64_t place = s->left >= s->right ? (int64_t)s->left - index : (int64_t)index - s->left;
    if (place < 0 || place >= s->bits)
        return REFUSE(r, "%s[%" PRId32 ":%" PRId32 "] has no bit %" PRId32, s->name, s->left,
                      s->right, index);
    note_width(r, s, s->bits);
    wave_bit bit = bit_of(s, (uint32_t)place);
    g_array_append_val(r->bits, bit);
    return true;
}

#define SLICE "^(.+?) *\\[ *(-?\\d{1,9}) *(?:: *(-?\\d{1,9}) *)?\\]$"
#define CONSTANT "^(\\d{1,3}(?=')|)('[bdh]|0x|\\$|(?=\\d+$))([\\da-f]+)$"

/* NULL, or the whole and each group. */
static GStrv match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) info = NULL;
    return g_regex_match(regex, text, 0, &info) ? g_match_info_fetch_all(info) : NULL;
}

static bool add_slice(const resolver *r, GStrv slice) {
    int32_t left = (int32_t)strtol(slice[2], NULL, 10);
    int32_t right = slice[3] ? (int32_t)strtol(slice[3], NULL, 10) : left;
    if (abs(left - right) >= SLICE_LIMIT)
        return REFUSE(r, "'%s' is too wide", slice[0]);
    bool added = true;
    for (int32_t i = 0; added && i <= abs(left - right); i++)
        added = add_index(r, slice[1], left > right ? left - i : left + i);
    return added;
}

/* `constant` holds the width, the base's mark and the digits. */
static bool add_constant(const resolver *r, GStrv constant, uint32_t lone_bits) {
    char mark = g_ascii_tolower(constant[2][*constant[2] == '\'']);
    guint base = mark == 'b' ? 2 : mark == 'd' || !mark ? 10 : 16;
    guint64 value = 0;
    bool is_number = g_ascii_string_to_unsigned(constant[3], base, 0, UINT64_MAX, &value, NULL);
    uint32_t bits = *constant[1] ? (uint32_t)strtoul(constant[1], NULL, 10)
                    : lone_bits  ? lone_bits
                                 : g_bit_storage(value);
    if (!is_number || bits < g_bit_storage(value))
        return REFUSE(r, "'%s' is not a number of %" PRIu32 " bit(s)", constant[0], bits);
    while (bits-- > 0) {
        wave_bit bit = {.form = bits < 64 && (value >> bits & 1) ? BIT_ONE : BIT_ZERO};
        g_array_append_val(r->bits, bit);
    }
    return true;
}

static void invert_from(GArray *bits, guint first) {
    static const bit_form opposite[] = {[BIT_PLAIN] = BIT_INVERTED,
                                        [BIT_INVERTED] = BIT_PLAIN,
                                        [BIT_ZERO] = BIT_ONE,
                                        [BIT_ONE] = BIT_ZERO};
    for (guint i = first; i < bits->len; i++)
        g_array_index(bits, wave_bit, i).form = opposite[g_array_index(bits, wave_bit, i).form];
}

static bool is_negated(const char *text) {
    return *text == '!' || *text == '~';
}

/* A name comes before any other reading: a channel may be called `0`, `A[3]` or `~IRQ`. */
static bool add_term(const resolver *r, char *text, uint32_t lone_bits) {
    guint first = r->bits->len;
    bool is_inverted = is_negated(g_strstrip(text)) && !exists(r, text);
    text = g_strchug(text + is_inverted);
    if (!*text || strpbrk(text, "{}"))
        return REFUSE(r, "'%s' is not a signal, a slice, a constant or {A, B}", r->mapping->source);
    bool is_name = exists(r, text);
    g_auto(GStrv) slice = is_name ? NULL : match(SLICE, text);
    g_auto(GStrv) constant = is_name || slice ? NULL : match(CONSTANT, text);
    bool added = slice      ? add_slice(r, slice)
                 : constant ? add_constant(r, constant, lone_bits)
                            : add_whole(r, text, lone_bits);
    if (is_inverted)
        invert_from(r->bits, first);
    return added;
}

GArray *signal_resolve(const signal_search *search, const signal_mapping *mapping, GError **error) {
    g_autoptr(GArray) bits = g_array_new(false, false, sizeof(wave_bit));
    resolver r = {search, mapping, bits, error};
    g_autofree char *text = g_strdup(mapping->source);
    g_auto(GStrv) list = strchr(text, '{') ? match("^ *([!~]?) *\\{(.+)\\} *$", text) : NULL;
    if (!list)
        return add_term(&r, text, search->bits) ? g_steal_pointer(&bits) : NULL;
    g_auto(GStrv) terms = g_strsplit(list[2], ",", -1);
    for (char **term = terms; *term; term++) {
        if (!add_term(&r, *term, 1))
            return NULL;
    }
    if (is_negated(list[1]))
        invert_from(bits, 0);
    return g_steal_pointer(&bits);
}

const wave_signal *wave_derive(wave_reader *wave, const signal_mapping *mapping, GError **error) {
    signal_search search = {.wave = wave};
    g_autoptr(GPtrArray) named = best_fits(&search, mapping->source);
    wave_signal derived = {0};
    if (named->len) {
        const wave_signal *s =
            find_signal(&(resolver){&search, mapping, NULL, error}, mapping->source);
        if (!s)
            return NULL;
        derived = *s;
        derived.parts = g_memdup2(s->parts, s->bits * sizeof(wave_bit));
    } else {
        GArray *bits = signal_resolve(&search, mapping, error);
        if (!bits)
            return NULL;
        derived.bits = bits->len;
        derived.left = (int32_t)bits->len - 1;
        derived.parts = (wave_bit *)g_array_free(bits, false);
    }
    derived.name = g_strdup(mapping->name);
    derived.is_derived = true;
    wave->signals = g_renew(wave_signal, wave->signals, wave->signal_count + 1);
    wave->signals[wave->signal_count] = derived;
    return &wave->signals[wave->signal_count++];
}
