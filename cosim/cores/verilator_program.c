#include "cores/verilator_program.h"

#include "base/system.h"

#include <stdlib.h>

char *verilator_says(const char *option, const char *argument, GError **error) {
    g_autoptr(GPtrArray) command = command_new("verilator");
    command_add(command, "%s", option);
    if (argument)
        command_add(command, "%s", argument);
    char *output = NULL;
    return command_run(command, NULL, &output, EXIT_NOT_BUILT, error) ? g_strchomp(output) : NULL;
}

static char *program_in(const char *folder, const char *below) {
    const char *name = g_getenv("VERILATOR_BIN");
    g_autofree char *path =
        g_build_filename(folder, below, name && *name ? name : "verilator_bin", NULL);
    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? realpath(path, NULL) : NULL;
}

/* Where the script itself looks. */
static char *find_program(void) {
    const char *root = g_getenv("VERILATOR_ROOT");
    char *program = root ? program_in(root, "bin") : NULL;
    g_autofree char *named = g_find_program_in_path("verilator");
    g_autofree char *script = named ? realpath(named, NULL) : NULL;
    g_autofree char *folder = script ? g_path_get_dirname(script) : NULL;
    return program || !folder ? program : program_in(folder, "");
}

GPtrArray *verilator_command(void) {
    g_autofree char *program = find_program();
    g_autofree char *root = program ? verilator_says("--getenv", "VERILATOR_ROOT", NULL) : NULL;
    /* A user's own wrapper, around a container say, has no program beside it. */
    if (!root)
        return command_new("verilator");
    g_autofree char *setting = g_strconcat("VERILATOR_ROOT=", root, NULL);
    GPtrArray *command = command_new(setting);
    command_add(command, "%s", program);
    return command;
}
