#include "parsers/harness.h"

#include "base/system.h"

#include <stdio.h>
#include <stdlib.h>

static char *folder;

static void remove_inputs(void) {
    remove_folder(folder);
}

const char *input_file(const char *name, const void *data, size_t size) {
    if (!folder) {
        folder = g_dir_make_tmp("goldpin-fuzzer-XXXXXX", NULL);
        atexit(remove_inputs);
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    /* A new file each time: ext4 flushes one that is truncated and written again. */
    remove(path);
    FILE *file = fopen(path, "wb");
    if (!file || (size && fwrite(data, size, 1, file) != 1) || fclose(file) != 0)
        g_error("cannot write %s", path);
    return g_intern_string(path);
}

bool accepted(bool succeeded, GError **error) {
    if (succeeded != !*error)
        g_error("the result and the error disagree: %s", *error ? (*error)->message : "no error");
    if (*error && (!*(*error)->message || exit_code_of(*error) != EXIT_BAD_INPUT))
        g_error("not a refusal of bad input: '%s'", (*error)->message);
    g_clear_error(error);
    return succeeded;
}
