#include "cores/list_f.h"

#include <string.h>

typedef struct {
    listing *list;
    bool for_verilator;
    const char *waiting; /* an option that the next word belongs to */
} reader;

/* $NAME, ${NAME} and $(NAME). One that is unset stays, and so shows in the error. */
static gboolean substitute(const GMatchInfo *match, GString *result, void *unused) {
    (void)unused;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *value = g_getenv(parts[1]);
    g_string_append(result, value ? value : parts[0]);
    return false;
}

static char *expanded(const char *word) {
    g_autoptr(GRegex) variable =
        g_regex_new("\\$(?|(\\w+)|{(\\w+)}|\\((\\w+)\\))", G_REGEX_RAW, 0, NULL);
    g_autofree char *value = g_regex_replace_eval(variable, word, -1, 0, 0, substitute, NULL, NULL);
    GString *text = g_string_new(value);
    /* In a macro or a parameter, quotes make a Verilog string. Elsewhere they only group. */
    bool has_value = g_regex_match_simple("^(-[DG]|\\+define\\+)", word, 0, 0);
    g_string_replace(text, has_value ? "\\\"" : "\"", has_value ? "\"" : "", 0);
    return g_string_free(text, false);
}

static bool take_argument(reader *r, const char *word, GError **error) {
    const char *option = g_steal_pointer(&r->waiting);
    if (g_str_equal(option, "-y") || g_str_equal(option, "-I"))
        return add_include(r->list, word, error);
    if (!g_str_equal(option, "-v"))
        return add_list(r->list, word, read_f_list, error);
    char *library = find_listed(r->list, word, G_FILE_TEST_IS_REGULAR, error);
    if (library) {
        g_ptr_array_add(r->list->manifest->verilator_flags, g_strdup(option));
        g_ptr_array_add(r->list->manifest->verilator_flags, library);
    }
    return library != NULL;
}

/* +incdir+A+B and +define+A+B=1 */
static bool take_plus_list(const reader *r, const char *word, GError **error) {
    g_auto(GStrv) items =
        g_regex_split_simple("\"[^\"]*\"(*SKIP)(*F)|\\+", word + 1, G_REGEX_RAW, 0);
    for (char **item = items + 1; *item; item++) {
        if (**item && g_str_equal(items[0], "define"))
            add_once(r->list->manifest->defines, g_strdup(*item));
        else if (**item && !add_include(r->list, *item, error))
            return false;
    }
    return true;
}

static bool take_word(reader *r, const char *word, GError **error) {
    static const char *const with_argument[] = {"-f", "-F", "-y", "-v", "-I", NULL};
    manifest *m = r->list->manifest;
    bool is_option = *word == '-' || *word == '+';
    if (r->waiting)
        return take_argument(r, word, error);
    if (g_str_has_prefix(word, "+incdir+") || g_str_has_prefix(word, "+define+"))
        return take_plus_list(r, word, error);
    if (!is_option && is_source(word))
        return add_source(r->list, word, error);
    if (g_strv_contains(with_argument, word)) {
        r->waiting = g_intern_string(word);
    } else if (g_str_has_prefix(word, "-I")) {
        return add_include(r->list, word + 2, error);
    } else if (g_str_has_prefix(word, "-D") || g_str_has_prefix(word, "-G")) {
        add_once(word[1] == 'D' ? m->defines : m->parameters, g_strdup(word + 2));
    } else if (r->for_verilator ||
               g_regex_match_simple("^(\\+libext\\+|-Wno-)", word, G_REGEX_RAW, 0)) {
        char *file = is_option ? NULL : find_listed(r->list, word, G_FILE_TEST_IS_REGULAR, NULL);
        g_ptr_array_add(m->verilator_flags, file ? file : g_strdup(word));
    }
    return true;
}

/* A word goes on through quotes that close on their line. */
static const char *word_end(const char *at) {
    for (; *at && !g_unichar_isspace(g_utf8_get_char(at)); at = g_utf8_next_char(at)) {
        const char *closing = *at == '"' ? strpbrk(at + 1, "\"\n") : NULL;
        if (closing && *closing == '"')
            at = closing;
    }
    return at;
}

static bool take_words(reader *r, const char *text, GError **error) {
    for (const char *at = text, *end; *at;) {
        if (*at == '#' || strncmp(at, "//", 2) == 0) {
            end = at + strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0) {
            if (!(end = strstr(at + 2, "*/")))
                return FAIL_AT(error, r->list->at, "this comment is never closed");
            end += 2;
        } else if ((end = word_end(at)) == at) {
            end = g_utf8_next_char(at);
        } else {
            g_autofree char *raw = g_strndup(at, (gsize)(end - at));
            g_autofree char *word = expanded(raw);
            if (!count_entry(r->list, error) || !take_word(r, word, error))
                return false;
        }
        for (; at < end; at++)
            r->list->at.line += *at == '\n';
    }
    return true;
}

bool read_f_list(listing *list, const char *text, GError **error) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    reader r = {list, false, NULL};
    return take_words(&r, trimmed, error) &&
           (!r.waiting || FAIL_AT(error, list->at, "%s needs a path after it", r.waiting));
}

bool read_flags(listing *list, const char *text, const char **waiting, GError **error) {
    reader r = {list, true, *waiting};
    bool taken = r.waiting ? take_argument(&r, text, error) : take_words(&r, text, error);
    *waiting = r.waiting;
    return taken;
}
