#include "campaign/moved.h"

#include "base/system.h"

static char *as_word(const char *path) {
    GString *word = g_string_new(NULL);
    append_shell_word(word, path);
    return g_string_free(word, false);
}

static void follow_file(json_t *string, const char *was, const char *is) {
    const char *text = json_string_value(string);
    if (g_str_equal(text, was)) {
        json_string_set(string, is);
        return;
    }
    g_autofree char *old_word = as_word(was);
    g_autofree char *new_word = as_word(is);
    g_autofree char *escaped = g_regex_escape_string(old_word, -1);
    g_autofree char *pattern = g_strconcat("(?<!\\S)", escaped, "(?!\\S)", NULL);
    g_autoptr(GRegex) word = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *changed = g_regex_replace_literal(word, text, -1, 0, new_word, 0, NULL);
    json_string_set(string, changed);
}

void follow_moved_files(json_t *strings, const char *was, const char *is) {
    g_autoptr(GDir) folder = g_dir_open(is, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *old_path = g_build_filename(was, name, NULL);
        g_autofree char *new_path = g_build_filename(is, name, NULL);
        if (!g_utf8_validate(new_path, -1, NULL))
            continue;
        for (void *at = json_object_iter(strings); at; at = json_object_iter_next(strings, at)) {
            if (json_is_string(json_object_iter_value(at)))
                follow_file(json_object_iter_value(at), old_path, new_path);
        }
    }
}
