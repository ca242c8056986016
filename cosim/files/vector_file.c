#include "files/vector_file.h"

#include "files/text.h"

#include <jansson.h>
#include <string.h>

static void vector_free(void *item) {
    cpu_vector *vector = item;
    g_free(vector->name);
    g_array_unref(vector->initial_ram);
    g_array_unref(vector->final_ram);
    g_array_unref(vector->cycles);
    g_byte_array_unref(vector->pins);
    g_free(vector);
}

static bool in_range(json_int_t value, json_int_t limit) {
    return value >= 0 && value <= limit;
}

static bool parse_accesses(json_t *list, bool with_direction, GArray *accesses) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_int_t addr;
        json_int_t data;
        const char *direction = "read";
        if (json_unpack(json_array_get(list, i), with_direction ? "[IIs]" : "[II]", &addr, &data,
                        &direction) != 0)
            return false;
        bus_access access = {(uint16_t)addr, (uint8_t)data, g_str_equal(direction, "write")};
        if (!in_range(addr, UINT16_MAX) || !in_range(data, UINT8_MAX) ||
            (!access.we && !g_str_equal(direction, "read")))
            return false;
        g_array_append_val(accesses, access);
    }
    return json_is_array(list);
}

static bool parse_state(json_t *state, gp_cpu_registers *reg, GArray *ram) {
    json_int_t pc, a, x, y, s, p;
    json_t *cells;
    if (json_unpack(state, "{sI sI sI sI sI sI so}", "pc", &pc, "a", &a, "x", &x, "y", &y, "s", &s,
                    "p", &p, "ram", &cells) != 0)
        return false;
    *reg = (gp_cpu_registers){(uint16_t)pc, (uint8_t)a, (uint8_t)x, (uint8_t)y,
                              (uint8_t)s,   (uint8_t)p, false};
    return in_range(pc, UINT16_MAX) && in_range(a | x | y | s | p, UINT8_MAX) &&
           parse_accesses(cells, false, ram);
}

static bool parse_pin(json_t *pins, const char *name, char active, uint8_t bit,
                      GByteArray *levels) {
    json_t *value = json_object_get(pins, name);
    const char *text = json_string_value(value);
    if (!value)
        return true;
    if (!text || strlen(text) != levels->len || text[strspn(text, "01")])
        return false;
    for (guint i = 0; i < levels->len; i++)
        levels->data[i] |= text[i] == active ? bit : 0;
    return true;
}

/* Returns the key that is wrong, if one is. */
static const char *parse_vector(json_t *json, cpu_vector *vector) {
    const char *name = json_string_value(json_object_get(json, "name"));
    *vector = (cpu_vector){.name = g_strdup(name ? name : ""),
                           .initial_ram = g_array_new(false, false, sizeof(bus_access)),
                           .final_ram = g_array_new(false, false, sizeof(bus_access)),
                           .cycles = g_array_new(false, false, sizeof(bus_access)),
                           .pins = g_byte_array_new()};
    if (!parse_state(json_object_get(json, "initial"), &vector->initial, vector->initial_ram))
        return "initial";
    if (!parse_state(json_object_get(json, "final"), &vector->final, vector->final_ram))
        return "final";
    if (!parse_accesses(json_object_get(json, "cycles"), true, vector->cycles) ||
        vector->cycles->len == 0)
        return "cycles";
    json_t *pins = json_object_get(json, "pins");
    memset(g_byte_array_set_size(vector->pins, vector->cycles->len)->data, 0, vector->cycles->len);
    bool valid = parse_pin(pins, "nmi", '1', PINS_NMI, vector->pins) &&
                 parse_pin(pins, "irq", '1', PINS_IRQ, vector->pins) &&
                 parse_pin(pins, "rdy", '0', PINS_STALL, vector->pins);
    return valid ? NULL : "pins";
}

bool looks_like_json(GBytes *bytes) {
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(bytes, 0, MIN(g_bytes_get_size(bytes), 256));
    g_autofree char *text = g_strchug(text_from_bytes(start));
    return *text == '[' || *text == '{';
}

GPtrArray *vector_file_parse(const char *path, GBytes *bytes, GError **error) {
    if (!is_size_within(path, g_bytes_get_size(bytes), TEXT_LIMIT, error))
        return NULL;
    g_autofree char *text = text_from_bytes(bytes);
    json_error_t syntax;
    json_auto_t *list = json_loads(text, 0, &syntax);
    if (!list) {
        set_error(error, EXIT_BAD_INPUT, "%s:%d: %s", path, syntax.line, syntax.text);
        return NULL;
    }
    if (json_array_size(list) == 0) {
        set_error(error, EXIT_BAD_INPUT, "%s: expected a list of one or more CPU cases", path);
        return NULL;
    }
    g_autoptr(GPtrArray) vectors = g_ptr_array_new_with_free_func(vector_free);
    for (size_t i = 0; i < json_array_size(list); i++) {
        cpu_vector *vector = g_new(cpu_vector, 1);
        g_ptr_array_add(vectors, vector);
        const char *key = parse_vector(json_array_get(list, i), vector);
        if (key) {
            set_error(error, EXIT_BAD_INPUT, "%s: case %zu has a missing or malformed \"%s\"", path,
                      i + 1, key);
            return NULL;
        }
    }
    return g_steal_pointer(&vectors);
}
