#include "cores/vhdl/probe.h"

#include "cores/verilator.h"
#include "cores/verilator_program.h"
#include "cores/vhdl/tools.h"

char *probe_text(const manifest *m, const char *work) {
    g_autoptr(GPtrArray) linked = g_ptr_array_new_with_free_func(g_free);
    aliases known = {work, linked};
    g_autoptr(GPtrArray) command = verilator_command();
    command_add(command, "-E");
    command_add(command, "-P");
    command_add(command, "-Wno-fatal");
    g_autoptr(GPtrArray) folders = search_folders(m);
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *folder = alias_folder(&known, folders->pdata[i]);
        command_add(command, "-I%s", folder);
    }
    for (guint i = 0; i < m->defines->len; i++)
        command_add(command, "-D%s", (char *)m->defines->pdata[i]);
    for (guint i = 0; i < m->verilator_flags->len; i++)
        command_add(command, "%s", (char *)m->verilator_flags->pdata[i]);
    for (guint i = 0; i < m->sources->len; i++)
        g_ptr_array_add(command, alias_file(&known, m->sources->pdata[i]));
    g_autofree char *messages = NULL;
    char *text = NULL;
    if (m->sources->len)
        child_run(command, work, &text, &messages);
    return text ? text : g_strdup("");
}

char *probe_errors(const manifest *m, const char *work, const GPtrArray *files) {
    g_auto(verilation) v = {.manifest = m,
                            .aliases = {work, g_ptr_array_new_with_free_func(g_free)},
                            .sources = g_ptr_array_new_with_free_func(g_free),
                            .options = command_new("--lint-only")};
    command_add(v.options, "-Werror-USERERROR");
    for (guint i = 0; i < m->sources->len; i++)
        g_ptr_array_add(v.sources, g_strdup(m->sources->pdata[i]));
    for (guint i = 0; i < files->len; i++)
        g_ptr_array_add(v.sources, g_strdup(files->pdata[i]));
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) failure = NULL;
    verilation_run(&v, inputs, &failure);
    return g_strdup(failure ? failure->message : "");
}
