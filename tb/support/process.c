#include "support/support.h"

#include <stdlib.h>
#include <sys/wait.h>

static char *scratch_folder;

static void remove_scratch(void) {
    RUN("rm", "-rf", scratch_folder);
}

const char *scratch(const char *name) {
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("goldpin it's a; test-XXXXXX", NULL);
        atexit(remove_scratch);
    }
    g_autofree char *path = g_build_filename(scratch_folder, name, NULL);
    return g_intern_string(path);
}

const char *project(const char *relative) {
    if (g_str_equal(relative, "build/goldpin") && g_getenv("TEST_PROGRAM"))
        relative = g_getenv("TEST_PROGRAM");
    g_autofree char *path = bundled_path(relative);
    return g_intern_string(path);
}

const char *save_bytes(const char *name, const void *bytes, size_t size) {
    g_autofree char *folder = g_path_get_dirname(scratch(name));
    CHECK(make_folder(folder, NULL) && write_file(scratch(name), bytes, size, NULL));
    return scratch(name);
}

const char *save_text(const char *name, const char *text) {
    return save_bytes(name, text, strlen(text));
}

const char *save_rom(const char *name, const assembler *as) {
    gp_rom rom = assembler_rom(as);
    g_autoptr(GBytes) file = rom_as_ines(&rom);
    return save_bytes(name, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

GBytes *load(const char *path) {
    GBytes *bytes = read_file(path, NULL);
    return test_check(bytes, __FILE__, __LINE__, path) ? bytes : g_bytes_new_static("", 0);
}

bool same_content(const char *path, const char *other_path) {
    g_autoptr(GBytes) one = load(path);
    g_autoptr(GBytes) other = load(other_path);
    return g_bytes_equal(one, other);
}

const outcome *run_program(const char *const *argv) {
    static outcome last;
    outcome now = {0};
    gint status = 0;
    bool started = g_spawn_sync(scratch(""), (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                                &now.out, &now.err, &status, NULL);
    now.code = started && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    now.json = json_loads(now.out, 0, NULL);
    g_free(last.out);
    g_free(last.err);
    json_decref(last.json);
    last = now;
    return &last;
}

json_t *json_at(json_t *json, const char *path) {
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++)
        json = json_is_array(json) ? json_array_get(json, strtoul(*key, NULL, 10))
                                   : json_object_get(json, *key);
    return json;
}

int64_t json_number_at(const outcome *o, const char *path) {
    json_t *value = json_at(o->json, path);
    return json_is_integer(value) ? json_integer_value(value) : -1;
}

const char *json_text_at(const outcome *o, const char *path) {
    const char *text = json_string_value(json_at(o->json, path));
    return text ? text : "";
}

void check_refused(const outcome *o, const char *cause) {
    CHECK_EQ(o->code, EXIT_BAD_INPUT);
    /* Whichever test first needs a core builds it. */
    const char *line =
        g_str_has_prefix(o->err, "goldpin: building") ? strchr(o->err, '\n') + 1 : o->err;
    if (CHECK_HAS(line, cause))
        CHECK(strchr(line, '\n') == line + strlen(line) - 1);
}
