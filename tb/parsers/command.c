#include "parsers/command.h"

#include "base/system.h"

#include <string.h>

void run_command(command_id id, command_function *function, const char *const *words,
                 size_t count) {
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        if (words[i])
            g_ptr_array_add(argv, g_strdup(words[i]));
    }
    g_ptr_array_add(argv, NULL);
    g_setenv("PATH", "/dev/null", true);
    g_auto(options) o = {0};
    GError *error = NULL;
    if (!options_parse(&o, id, (int)argv->len - 1, (char **)argv->pdata, &error))
        g_error("%s", error->message);
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *json = json_object();
    result out = {.text = text, .json = json};
    bool succeeded = function(&o, &out, &error);
    if (error && exit_code_of(error) == EXIT_DIFFERED)
        g_clear_error(&error);
    else if (accepted(succeeded, &error) && !text->len)
        g_error("the command gave no verdict");
    if (out.code > EXIT_HUNG)
        g_error("%d is no exit code", out.code);
    g_autofree char *shown = printable(text->str);
    g_autofree char *dumped = json_dumps(json, 0);
    if (!dumped)
        g_error("the result is not JSON");
    g_clear_error(&out.fault);
}

GStrv input_parts(const uint8_t *data, size_t size, uint32_t count) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_auto(GStrv) found = g_strsplit(text, "\f", (gint)count);
    GStrv parts = g_new0(char *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = g_strdup(i < g_strv_length(found) ? found[i] : "");
    return parts;
}

const char *text_file(const char *name, const char *text) {
    return input_file(name, text, strlen(text));
}

bool has_vast_variable(const uint8_t *data, size_t size) {
    static GRegex *vast;
    if (!vast)
        vast = g_regex_new("\\$var[\\x00- ]+.[^\\x00- ]*[\\x00- ]+\\d{6}",
                           G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return size && g_regex_match_full(vast, (const char *)data, (gssize)size, 0, 0, NULL, NULL);
}

bool translated(bool succeeded, GError **error) {
    if (*error && exit_code_of(*error) == EXIT_NOT_BUILT)
        (*error)->code = EXIT_BAD_INPUT;
    return accepted(succeeded, error);
}
