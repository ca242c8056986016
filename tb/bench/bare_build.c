/* usage: bare_build MANIFEST PROJECT RDRAM.o
 * Builds a core with its socket's loop from bare/, and prints the program's path. The manifest's
 * data files are linked beside it. The C++ is as Verilator writes it with Goldpin's options, less
 * tracing and saving, and Verilator's own makefile compiles it. */
#include "base/system.h"
#include "cores/cache.h"
#include "cores/compile.h"
#include "cores/verilator.h"

#include <glib/gstdio.h>
#include <unistd.h>

static const char *const options[] = {"--no-trace",
                                      "--exe",
                                      "--build",
                                      "-CFLAGS",
                                      "-std=gnu++20",
                                      "-MAKEFLAGS",
                                      "OPT_FAST=-O2 OPT_GLOBAL=-O2 VM_PARALLEL_BUILDS=1",
                                      "-o",
                                      "bare",
                                      NULL};

typedef struct {
    const manifest *manifest;
    const char *project, *rdram;
} job;

static bool build(void *context, const char *work, const char *product, GPtrArray *inputs,
                  GError **error) {
    const job *j = context;
    g_auto(verilation) v = {0};
    if (!verilation_init(&v, j->manifest, work, inputs, error))
        return false;
    g_autofree char *folder = g_build_filename(j->project, "tb/bench/bare", NULL);
    for (const char *const *option = options; *option; option++)
        command_add(v.options, "%s", *option);
    for (const char *const *flag = (const char *[]){CORE_TUNING, NULL}; *flag; flag++) {
        command_add(v.options, "-CFLAGS");
        command_add(v.options, "%s", *flag);
    }
    command_add(v.options, "-CFLAGS");
    command_add(v.options, "-I%s/cmodel/include", j->project);
    command_add(v.options, "%s/%s.cpp", folder, j->manifest->socket);
    command_add(inputs, "%s/%s.cpp", folder, j->manifest->socket);
    command_add(inputs, "%s/bare.h", folder);
    if (g_str_equal(j->manifest->socket, "rdp")) {
        command_add(v.options, "%s", j->rdram);
        command_add(inputs, "%s", j->rdram);
    }
    g_autofree char *program = g_build_filename(work, "bare", NULL);
    return verilation_run(&v, inputs, error) &&
           (g_rename(program, product) == 0 || FAIL(error, EXIT_NOT_BUILT, "no %s", program));
}

static bool link_data_files(const manifest *m, const char *program, GError **error) {
    g_autofree char *folder = g_path_get_dirname(program);
    for (guint i = 0; i < m->data_files->len; i++) {
        g_autofree char *name = g_path_get_basename(m->data_files->pdata[i]);
        g_autofree char *link = g_build_filename(folder, name, NULL);
        g_remove(link);
        if (symlink(m->data_files->pdata[i], link) != 0)
            return FAIL(error, EXIT_BAD_INPUT, "cannot make the link %s", link);
    }
    return true;
}

static char *program_for(char **arguments, GError **error) {
    g_auto(toolchain) tools = {0};
    g_autoptr(manifest) m = manifest_load(arguments[0], error);
    if (!m || !toolchain_find(&tools, error))
        return NULL;
    g_autofree char *project = g_canonicalize_filename(arguments[1], NULL);
    g_autofree char *rdram = g_canonicalize_filename(arguments[2], NULL);
    g_autofree char *all_options = g_strjoinv(" ", (char **)options);
    g_autoptr(GString) recipe = g_string_new(NULL);
    g_string_printf(recipe, "%s\n%s\n%s\n", tools.identity, all_options, project);
    verilation_identity(m, recipe);
    g_autofree char *program =
        cache_get(recipe->str, ".bare", build, &(job){m, project, rdram}, error);
    return program && link_data_files(m, program, error) ? g_steal_pointer(&program) : NULL;
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    g_autofree char *program = argc == 4 ? program_for(argv + 1, &error) : NULL;
    if (program)
        return puts(program) == EOF;
    g_printerr("%s\n", error ? error->message : "usage: bare_build MANIFEST PROJECT RDRAM.o");
    return EXIT_BAD_INPUT;
}
