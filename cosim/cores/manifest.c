#include "cores/manifest.h"

#include "cores/list_f.h"
#include "cores/manifest_waivers.h"

#include <stdlib.h>
#include <string.h>

/* clang-format off */
enum {
    SOCKET, TOP, SOURCES, INCLUDES, DEFINES, PARAMETERS, VERILATOR_FLAGS, DATA, RESET_CLOCKS,
    DECIMAL, REGISTERS, LATENCY, POWER_ON, WAIVERS, LEVEL, SIGNALS, KEYS
};
static const char *const keys[] = {
    "socket", "top", "sources", "includes", "defines", "parameters", "verilator_flags", "data",
    "reset_clocks", "decimal", "registers", "latency", "power_on", "waivers", "level", "signals", NULL,
};
/* clang-format on */

typedef struct {
    const char *key;
    setting *target;
    int32_t least, most; /* both 0 for true or false */
} setting_spec;

enum { GROUP_LIMIT = 5 };

static bool read_setting(field f, setting_spec spec, GError **error) {
    if (!f.node)
        return true;
    bool flag = false;
    int64_t number = 0;
    if (spec.most ? !field_number(f, spec.least, spec.most, &number, error)
                  : !field_bool(f, &flag, error))
        return false;
    *spec.target = (setting){true, spec.most ? (int32_t)number : flag, f.at.line};
    return true;
}

static bool read_group(field group, const setting_spec specs[GROUP_LIMIT], GError **error) {
    const char *names[GROUP_LIMIT + 1] = {0};
    field f[GROUP_LIMIT];
    for (size_t i = 0; i < GROUP_LIMIT; i++)
        names[i] = specs[i].key;
    bool read = field_record(group, names, f, error);
    for (size_t i = 0; read && names[i]; i++)
        read = read_setting(f[i], specs[i], error);
    return read;
}

static bool read_settings(manifest *m, const field *f, GError **error) {
    const setting_spec registers[GROUP_LIMIT] = {
        {"a", &m->registers.a, 0, UINT8_MAX}, {"x", &m->registers.x, 0, UINT8_MAX},
        {"y", &m->registers.y, 0, UINT8_MAX}, {"s", &m->registers.s, 0, UINT8_MAX},
        {"p", &m->registers.p, 0, UINT8_MAX},
    };
    const setting_spec latency[GROUP_LIMIT] = {
        {"read", &m->latency.read, 0, 1},
        {"pixel", &m->latency.pixel, -8, 16},
        {"vram", &m->latency.vram, -8, 8},
    };
    const setting_spec power_on[GROUP_LIMIT] = {
        {"alignment", &m->power_on.alignment, 0, 3}, {"line", &m->power_on.line, 0, 261},
        {"dot", &m->power_on.dot, 0, 340},           {"odd_frame", &m->power_on.odd_frame, 0, 0},
        {"dma_put", &m->power_on.dma_put, 0, 0},
    };
    bool read =
        read_setting(f[RESET_CLOCKS], (setting_spec){NULL, &m->reset_clocks, 1, 1000000}, error) &&
        read_setting(f[DECIMAL], (setting_spec){NULL, &m->decimal, 0, 0}, error) &&
        read_group(f[REGISTERS], registers, error) && read_group(f[LATENCY], latency, error) &&
        read_group(f[POWER_ON], power_on, error);
    g_autoptr(GArray) waivers = field_items(f[WAIVERS]);
    for (guint i = 0; read && i < waivers->len; i++)
        read = read_waiver(g_array_index(waivers, field, i), m->waivers, error);
    return read;
}

/* `value` may be NULL. The tools know neither 0x nor $hex, so those become decimal. */
static bool add_assignment(GPtrArray *to, place at, const char *name, const char *value,
                           bool needs_value, GError **error) {
    if (!g_regex_match_simple("^[A-Za-z_][\\w$]*$", name, G_REGEX_RAW, 0))
        return FAIL_AT(error, at, "'%s' is not a name; write NAME=VALUE or NAME: VALUE", name);
    if (needs_value && (!value || !*value))
        return FAIL_AT(error, at, "the parameter %s needs a value", name);
    int64_t number;
    if (value && strpbrk(value, "$xX") && number_from_text(value, &number))
        add_once(to, g_strdup_printf("%s=%" PRId64, name, number));
    else
        add_once(to, g_strjoin("=", name, value, NULL));
    return true;
}

static bool read_assignments(field f, GPtrArray *to, bool needs_value, GError **error) {
    bool is_map = field_is_map(f);
    g_autoptr(GArray) items = is_map ? field_entries(f, error) : field_items(f);
    for (guint i = 0; items && i < items->len; i++) {
        field item = g_array_index(items, field, i);
        bool is_bare = is_map && field_is_empty(item);
        const char *text = is_bare ? NULL : field_text(item, error);
        if (!text && !is_bare)
            return false;
        g_auto(GStrv) parts = is_map ? NULL : g_strsplit(text, "=", 2);
        const char *name = is_map ? item.key : g_strstrip(parts[0]);
        const char *value = is_map ? text : parts[1];
        if (!add_assignment(to, item.at, name, value, needs_value, error))
            return false;
    }
    return items != NULL;
}

static bool add_data(const listing *list, const char *name, GError **error) {
    char *path = find_listed(list, name, G_FILE_TEST_EXISTS, error);
    if (path)
        add_once(list->manifest->data_files, path);
    return path != NULL;
}

static bool read_paths(manifest *m, field f, bool add(const listing *, const char *, GError **),
                       GError **error) {
    g_autoptr(GArray) items = field_items(f);
    for (guint i = 0; i < items->len; i++) {
        field item = g_array_index(items, field, i);
        const char *name = field_text(item, error);
        if (!name || !add(&(listing){m, item.at, m->folder, NULL}, name, error))
            return false;
    }
    return true;
}

static bool read_verilator_flags(manifest *m, field f, GError **error) {
    g_autoptr(GArray) items = field_items(f);
    listing list = {m, f.at, m->folder, NULL};
    const char *waiting = NULL;
    for (guint i = 0; i < items->len; i++) {
        field item = g_array_index(items, field, i);
        const char *text = field_text(item, error);
        list.at = item.at;
        if (!text || !read_flags(&list, text, &waiting, error))
            return false;
    }
    return !waiting || FAIL_AT(error, list.at, "%s needs a path after it", waiting);
}

static bool has_hdl(const manifest *m, place at, GError **error) {
    return m->sources->len || m->vhdl_sources->len ||
           FAIL_AT(error, at, "the sources name no Verilog, SystemVerilog or VHDL file");
}

static bool read_signals(field f, GArray *map, GError **error) {
    if (field_is_empty(f))
        return true;
    g_autoptr(GArray) entries = field_entries(f, error);
    for (guint i = 0; entries && i < entries->len; i++) {
        field entry = g_array_index(entries, field, i);
        /* YAML takes a bare !RW for a tag, and {A, B} for a map. */
        if (field_is_empty(entry) || field_is_map(entry))
            return FAIL_AT(error, entry.at,
                           "%s needs a signal; put one that starts with ! or { in quotes",
                           entry.key);
        const char *source = field_text(entry, error);
        if (!source)
            return false;
        if (entry.node->tag[0] == '!')
            return FAIL_AT(error, entry.at, "put the signal for %s in quotes", entry.key);
        g_autofree char *origin = g_strdup_printf("%s:%" PRIu32, entry.at.path, entry.at.line);
        signal_map_append(map, entry.key, source, origin);
    }
    return entries != NULL;
}

static bool read_attachment(manifest *m, const field *f, GError **error) {
    m->socket_line = f[SOCKET].at.line;
    m->socket = g_strdup(field_text(f[SOCKET], error));
    m->level_line = f[LEVEL].at.line;
    return m->socket && (!f[LEVEL].node || (m->level = g_strdup(field_text(f[LEVEL], error)))) &&
           read_settings(m, f, error) && read_signals(f[SIGNALS], m->signals, error);
}

static bool read_design(manifest *m, const field *f, GError **error) {
    m->top = g_strdup(field_text(f[TOP], error));
    /* The manifest's own include folders come first, and its own macros last, so both win. */
    return m->top && read_paths(m, f[INCLUDES], add_include, error) &&
           read_paths(m, f[SOURCES], add_source, error) &&
           read_verilator_flags(m, f[VERILATOR_FLAGS], error) &&
           read_assignments(f[DEFINES], m->defines, false, error) &&
           read_assignments(f[PARAMETERS], m->parameters, true, error) &&
           read_paths(m, f[DATA], add_data, error) && has_hdl(m, f[SOURCES].at, error);
}

#define STRING_LISTS(m)                                                                            \
    {                                                                                              \
        &(m)->sources, &(m)->vhdl_sources, &(m)->includes, &(m)->defines, &(m)->parameters,        \
            &(m)->verilator_flags, &(m)->data_files                                                \
    }

static void waiver_clear(void *waiver) {
    g_free(((manifest_waiver *)waiver)->name);
}

static manifest *manifest_new(void) {
    manifest *m = g_new0(manifest, 1);
    GPtrArray **lists[] = STRING_LISTS(m);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = g_ptr_array_new_with_free_func(g_free);
    m->waivers = g_array_new(false, true, sizeof(manifest_waiver));
    g_array_set_clear_func(m->waivers, waiver_clear);
    m->signals = signal_map_new();
    return m;
}

static manifest *load(const char *path, bool needs_design, GError **error) {
    g_auto(yaml_file) file = {0};
    field root;
    field f[KEYS];
    if (!yaml_file_load(&file, path, &root, error) || !field_record(root, keys, f, error))
        return NULL;
    g_autoptr(manifest) m = manifest_new();
    g_autofree char *folder = g_path_get_dirname(path);
    m->path = g_strdup(path);
    m->folder = realpath(folder, NULL);
    bool read = read_attachment(m, f, error) && (!needs_design || read_design(m, f, error));
    return read ? g_steal_pointer(&m) : NULL;
}

manifest *manifest_load(const char *path, GError **error) {
    return load(path, true, error);
}

manifest *manifest_load_for_trace(const char *path, GError **error) {
    return load(path, false, error);
}

bool signal_map_add(GArray *map, const char *text, GError **error) {
    const char *equals = strchr(text, '=');
    if (equals && !g_file_test(text, G_FILE_TEST_EXISTS)) {
        g_autofree char *name = g_strndup(text, (gsize)(equals - text));
        g_autofree char *origin = g_strconcat("--map ", text, NULL);
        if (!*name || !equals[1])
            return FAIL(error, EXIT_BAD_INPUT, "%s: write NAME=SOURCE", origin);
        signal_map_append(map, name, equals + 1, origin);
        return true;
    }
    g_auto(yaml_file) file = {0};
    field root;
    field f[KEYS];
    if (!yaml_file_load(&file, text, &root, error) || !field_record(root, keys, f, error))
        return false;
    if (field_is_empty(f[SIGNALS]))
        return FAIL(error, EXIT_BAD_INPUT, "%s has no `signals`", text);
    return read_signals(f[SIGNALS], map, error);
}

manifest *manifest_for_socket(const char *socket) {
    manifest *m = manifest_new();
    m->socket = g_strdup(socket);
    return m;
}

manifest *manifest_from_files(const char *socket, const char *top, const GPtrArray *files,
                              GError **error) {
    g_autoptr(manifest) m = manifest_for_socket(socket);
    m->top = g_strdup(top);
    listing command_line = {.manifest = m, .folder = "."};
    for (guint i = 0; i < files->len; i++) {
        if (!add_source(&command_line, files->pdata[i], error))
            return NULL;
    }
    return has_hdl(m, command_line.at, error) ? g_steal_pointer(&m) : NULL;
}

void manifest_free(manifest *m) {
    GPtrArray **lists[] = STRING_LISTS(m);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(*lists[i]);
    g_array_unref(m->waivers);
    g_array_unref(m->signals);
    g_free(m->path);
    g_free(m->folder);
    g_free(m->socket);
    g_free(m->top);
    g_free(m->level);
    g_free(m);
}
