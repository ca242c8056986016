#include "cores/verilator.h"

#include "base/child.h"
#include "base/system.h"
#include "cores/cache.h"
#include "cores/remedies.h"
#include "cores/sources.h"
#include "cores/verilator_program.h"
#include "cores/vhdl.h"

#include <glib/gstdio.h>
#include <string.h>

enum { ERRORS_SHOWN = 8 };

/* Later versions turn assertions on by default, and so stop on a `parallel_case` pragma. */
static const char usual_options[] =
    "--cc --prefix Vcore --Mdir . --trace --no-timing --no-assert -O3 --x-assign 0 "
    "--x-initial unique -Wno-fatal -Wno-lint -Wno-style -Wno-PROCASSWIRE -Wno-BLKANDNBLK";

GPtrArray *search_folders(const manifest *m) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < m->includes->len; i++)
        add_once(folders, g_strdup(m->includes->pdata[i]));
    for (guint i = 0; i < m->sources->len; i++)
        add_once(folders, g_path_get_dirname(m->sources->pdata[i]));
    for (guint i = 0; i < m->vhdl_sources->len; i++)
        add_once(folders, g_path_get_dirname(m->vhdl_sources->pdata[i]));
    return folders;
}

void verilation_identity(const manifest *m, GString *recipe) {
    const GPtrArray *lists[] = {m->sources, m->vhdl_sources, m->includes,
                                m->defines, m->parameters,   m->verilator_flags};
    g_string_append_printf(recipe, "%s\n%s\n", usual_options, m->top);
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++)
            g_string_append_printf(recipe, "%zu %s\n", list, (char *)lists[list]->pdata[i]);
    }
}

bool verilation_init(verilation *v, const manifest *m, const char *work, GPtrArray *inputs,
                     GError **error) {
    *v = (verilation){.manifest = m,
                      .aliases = {work, g_ptr_array_new_with_free_func(g_free)},
                      .sources = g_ptr_array_new_with_free_func(g_free),
                      .options = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GPtrArray) translated = g_ptr_array_new_with_free_func(g_free);
    if (!vhdl_translate(m, work, translated, inputs, error))
        return false;
    for (guint i = 0; i < m->sources->len; i++)
        g_ptr_array_add(v->sources, g_strdup(m->sources->pdata[i]));
    for (guint i = 0; i < translated->len; i++)
        g_ptr_array_add(v->sources, g_canonicalize_filename(translated->pdata[i], work));
    return true;
}

void verilation_clear(verilation *v) {
    g_clear_pointer(&v->aliases.paths, g_ptr_array_unref);
    g_clear_pointer(&v->sources, g_ptr_array_unref);
    g_clear_pointer(&v->options, g_ptr_array_unref);
}

/* YAML has taken the quotes off a string, so whatever is not a number gets them back. */
static void add_parameter(GPtrArray *command, const char *assignment) {
    static const char literal[] =
        "^(\".*\"|[-+]?[\\d_.]+(e[-+]?\\d+)?|0x[\\da-f]+|\\d*'s?[bodh]?[\\da-fxz_]+)$";
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    const char *value = parts[0] && parts[1] ? g_strstrip(parts[1]) : NULL;
    if (!value || g_regex_match_simple(literal, value, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        command_add(command, "-G%s", assignment);
    else if (g_str_equal(value, "true") || g_str_equal(value, "false"))
        command_add(command, "-G%s=%d", parts[0], *value == 't');
    else
        command_add(command, "-G%s=\"%s\"", parts[0], value);
}

static GPtrArray *command_for(verilation *v) {
    const manifest *m = v->manifest;
    GPtrArray *command = verilator_command();
    g_auto(GStrv) usual = g_strsplit(usual_options, " ", -1);
    for (char **option = usual; *option; option++)
        command_add(command, "%s", *option);
    command_add(command, "--top-module");
    command_add(command, "%s", m->top);
    if (v->savable)
        command_add(command, "--savable");
    g_autoptr(GPtrArray) folders = search_folders(m);
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *folder = alias_folder(&v->aliases, folders->pdata[i]);
        command_add(command, "-I%s", folder);
    }
    for (guint i = 0; i < m->defines->len; i++)
        command_add(command, "-D%s", (char *)m->defines->pdata[i]);
    for (guint i = 0; i < m->parameters->len; i++)
        add_parameter(command, m->parameters->pdata[i]);
    const GPtrArray *lists[] = {v->options, m->verilator_flags, v->sources};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            const char *word = lists[list]->pdata[i];
            g_ptr_array_add(command, *word == '/' ? alias_file(&v->aliases, word) : g_strdup(word));
        }
    }
    return command;
}

/* Each message is a line that starts with %, and indented lines after it. */
static char *only_errors(const char *output) {
    g_auto(GStrv) messages = g_regex_split_simple("\\n(?=\\S)(?!\\d+ \\|)", output, G_REGEX_RAW, 0);
    GString *errors = g_string_new(NULL);
    uint32_t count = 0;
    for (char **message = messages; *message; message++) {
        if (g_str_has_prefix(*message, "%Error") && !strstr(*message, "Error: Command Failed") &&
            (count++ < ERRORS_SHOWN || strstr(*message, "Exiting due to")))
            g_string_append_printf(errors, "%s\n", *message);
    }
    return g_strchomp(g_string_free(count ? errors : g_string_assign(errors, output), false));
}

static void remove_output(const char *work) {
    g_autoptr(GDir) folder = g_dir_open(work, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(work, name, NULL);
        if (g_str_has_prefix(name, "Vcore"))
            g_remove(path);
    }
}

/* Returns Verilator's errors, or NULL if it had none. */
static char *attempt(verilation *v) {
    remove_output(v->aliases.work);
    g_autoptr(GPtrArray) command = command_for(v);
    g_autofree char *messages = NULL;
    if (child_run(command, v->aliases.work, NULL, &messages))
        return NULL;
    g_autofree char *errors = only_errors(messages);
    return without_aliases(&v->aliases, errors);
}

/* Verilator lists each file that it read as `S SIZE ... "PATH"`, its own program among them.
 * Later versions put a quoted checksum before the path. */
static bool list_inputs(const verilation *v, GPtrArray *inputs, GError **error) {
    g_autofree char *path = g_build_filename(v->aliases.work, "Vcore__verFiles.dat", NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *entry = without_aliases(&v->aliases, *line);
        const char *start = *entry == 'S' ? strstr(entry, " \"/") : NULL;
        if (start && !g_regex_match_simple("/verilator_bin\\w*\"$", start, G_REGEX_RAW, 0))
            add_once(inputs, g_strndup(start + 2, strlen(start) - 3));
    }
    return true;
}

bool verilation_run(verilation *v, GPtrArray *inputs, GError **error) {
    g_autofree char *errors = attempt(v);
    while (errors && apply_remedy(v, errors)) {
        g_autofree char *next = attempt(v);
        if (next && remedy_backfired(v, errors, next))
            break;
        g_free(errors);
        errors = g_steal_pointer(&next);
    }
    /* Verilator does not notice a full disk. */
    if (!check_room(v->aliases.work, error))
        return false;
    if (errors)
        return FAIL(error, EXIT_NOT_BUILT, "Verilator cannot build %s:\n%s", v->manifest->top,
                    errors);
    return list_inputs(v, inputs, error);
}
