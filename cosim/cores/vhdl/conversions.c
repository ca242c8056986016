#include "cores/vhdl/conversions.h"

#include "cores/vhdl/entity.h"

#include <string.h>

#define BRACKETS "(\\((?:[^()]++|(?-1))*\\))"
/* The libraries' other functions of one argument leave the bits as they are, or stop GHDL. */
#define TO_INTEGER "(?i)^(to|conv)_integer$"

typedef struct {
    const ghdl *ghdl;
    GHashTable *widened; /* the functions that need a second parameter */
    const char *code, *path;
    const char *copied; /* how much of the code is in `out` */
    GString *out;
} editor;

/* The function, if the text calls one with one argument. A type conversion or an index looks the
 * same, so the name decides. */
static const char *function_called(const editor *e, const char *start, const char *end) {
    g_autoptr(GPtrArray) found = find_all(
        "\\A(?:\\w+\\.)*(\\w+)\\s*\\((?:[^(),]++|" BRACKETS ")*\\)\\z", intern_span(start, end));
    if (!found->len)
        return NULL;
    const char *name = intern_lower(((char **)found->pdata[0])[1]);
    g_autofree char *object = g_strdup_printf("(?i)\\b%s(\\s*,\\s*\\w+)*\\s*:[^=]", name);
    g_autofree char *function = g_strdup_printf("(?i)\\bfunction\\s+%s\\b", name);
    bool known = matches(TO_INTEGER, name);
    for (guint i = 0; i < e->ghdl->codes->len && !known; i++)
        known = matches(function, e->ghdl->codes->pdata[i]);
    return known && !matches(object, e->code) ? name : NULL;
}

static void insert(editor *e, const char *at, const char *text) {
    PUT(e->out, "%.*s%s", (int)(at - e->copied), e->copied, text);
    e->copied = at;
}

static bool edit_association(editor *e, const char *start, const char *end, GError **error) {
    g_autofree char *text = g_strndup(start, end - start);
    const char *arrow = start + (vhdl_find_outside(text, "=>") - text);
    if (arrow < end && function_called(e, start, arrow)) {
        uint32_t line = 1;
        for (const char *c = e->code; c < arrow; c++)
            line += *c == '\n';
        return FAIL(error, EXIT_NOT_BUILT,
                    "%s:%" PRIu32 ": GHDL drops the function in %s. Connect the port to a signal, "
                    "and convert that",
                    e->path, line, intern_span(start, arrow));
    }
    const char *name = function_called(e, arrow < end ? arrow + 2 : start, end);
    if (!name)
        return true;
    if (matches(TO_INTEGER, name)) {
        insert(e, end, " + 0");
    } else {
        insert(e, start + (strrchr(text, ')') - text), ", goldpin_spare => false");
        g_hash_table_add(e->widened, (void *)name);
    }
    return true;
}

static bool edit_port_maps(editor *e, GError **error) {
    g_autoptr(GRegex) opening = pattern_new("(?i)\\bport\\s+map\\s*\\(");
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(opening, e->code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        gint first;
        g_match_info_fetch_pos(match, 0, NULL, &first);
        const char *close = vhdl_find_outside(e->code + first, ")");
        for (const char *item = e->code + first, *end; item < close; item = end + 1) {
            const char *comma = vhdl_find_outside(item, ",");
            end = MIN(comma, close);
            if (!edit_association(e, item, end, error))
                return false;
        }
    }
    g_string_append(e->out, e->copied);
    return true;
}

static void add_parameter(GPtrArray *codes, const char *name) {
    g_autofree char *declaration =
        g_strdup_printf("(?i)(\\bfunction\\s+%s\\s*\\((?:[^()]++|" BRACKETS ")*)\\)", name);
    for (guint i = 0; i < codes->len; i++) {
        g_autofree char *before = codes->pdata[i];
        codes->pdata[i] =
            replace_all(declaration, before, "\\1; goldpin_spare : boolean := false)");
    }
}

GPtrArray *conversions_keep(const ghdl *g, GError **error) {
    g_autoptr(GPtrArray) codes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) widened = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < g->codes->len; i++) {
        g_autoptr(GString) out = g_string_new(NULL);
        editor e = {g, widened, g->codes->pdata[i], g->paths->pdata[i], g->codes->pdata[i], out};
        if (!edit_port_maps(&e, error))
            return NULL;
        g_ptr_array_add(codes, g_strdup(out->str));
    }
    GHashTableIter each;
    void *name;
    for (g_hash_table_iter_init(&each, widened); g_hash_table_iter_next(&each, &name, NULL);)
        add_parameter(codes, name);
    return g_steal_pointer(&codes);
}
