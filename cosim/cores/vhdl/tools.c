#include "cores/vhdl/tools.h"

#include <string.h>

GRegex *pattern_new(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
}

bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

char *replace_all(const char *pattern, const char *text, const char *replacement) {
    g_autoptr(GRegex) regex = pattern_new(pattern);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

GPtrArray *find_all(const char *pattern, const char *text) {
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GRegex) regex = pattern_new(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch_all(match));
    return found;
}

const char *intern_span(const char *start, const char *end) {
    g_autofree char *copy = g_strndup(start, end - start);
    return g_intern_string(g_strstrip(copy));
}

const char *intern_lower(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_intern_string(lower);
}

bool save_in(const char *work, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(work, name, NULL);
    return write_file(path, text, strlen(text), error);
}

char *load_from(const char *work, const char *name) {
    g_autofree char *path = g_build_filename(work, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

GPtrArray *limited_command(const char *program) {
    GPtrArray *command = command_new("timeout");
    command_add(command, "30");
    command_add(command, "%s", program);
    return command;
}
