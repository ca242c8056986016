#include "cores/list_qip.h"

#include <string.h>

/* A Tcl word, with its text in group 1 whether it is quoted, braced or bare. */
#define WORD "(?|\"((?:\\\\\"|[^\"])*)\"|{([^}]*)}|([^\\s\\];]+))"

/* Joins the words of `[file join $::quartus(qip_path) a b]`, or takes the one plain word. */
static char *value_of(const char *text) {
    g_autoptr(GRegex) word = g_regex_new("\\G\\s*" WORD, 0, 0, NULL);
    g_autoptr(GRegex) join = g_regex_new("^\\[\\s*file\\s+join\\s", 0, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(join, text, -1, 0, "", 0, NULL);
    GString *value = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(word, words, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *part = g_match_info_fetch(match, 1);
        g_string_append_printf(value, "%s%s", value->len ? "/" : "", part);
        if (g_str_equal(words, text))
            break;
    }
    g_string_replace(value, "$::quartus(qip_path)", ".", 0);
    g_string_replace(value, "\\\"", "\"", 0);
    return g_string_free(value, false);
}

static bool take_assignment(const listing *list, const char *name, const char *text,
                            GError **error) {
    g_autofree char *value = value_of(text);
    if (*value == '[' || !*value)
        return FAIL_AT(error, list->at, "cannot read the %s '%s'", name, text);
    if (g_ascii_strcasecmp(name, "SEARCH_PATH") == 0)
        return add_include(list, value, error);
    if (g_ascii_strcasecmp(name, "VERILOG_MACRO") == 0) {
        add_once(list->manifest->defines, g_steal_pointer(&value));
        return true;
    }
    return !is_source(value) || add_source(list, value, error);
}

bool read_qip_list(listing *list, const char *text, GError **error) {
    /* MISC_FILE is left out: it names black boxes and templates, which have HDL's suffixes. */
    g_autoptr(GRegex) assignment = g_regex_new(
        "^\\s*set_global_assignment\\s(?:.*?\\s)?-name\\s+\"?"
        "((?:(?:SYSTEM)?VERILOG|VHDL|VQM|QIP|SOURCE)_FILE|SEARCH_PATH|VERILOG_MACRO)\"?\\s+"
        "(?:-\\w+\\s+\\S+\\s+)*(.*)",
        G_REGEX_CASELESS, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) command = g_string_new(NULL);
    for (char **line = lines; *line; line++, list->at.line++) {
        g_string_append(command, *line);
        if (g_str_has_suffix(*line, "\\")) {
            command->str[command->len - 1] = ' ';
            continue;
        }
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(assignment, command->str, 0, &match)) {
            g_auto(GStrv) parts = g_match_info_fetch_all(match);
            if (!count_entry(list, error) || !take_assignment(list, parts[1], parts[2], error))
                return false;
        }
        g_string_truncate(command, 0);
    }
    return true;
}
