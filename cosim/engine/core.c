#include "engine/core.h"

#include <string.h>

static const core_port *find_port(const core_port *ports, const char *name) {
    while (ports->name && strcmp(ports->name, name) != 0)
        ports++;
    return ports->name ? ports : NULL;
}

static void append_port(GString *text, bool is_input, uint32_t bits, const char *name) {
    g_string_append(text, is_input ? "`input " : "`output ");
    if (bits > 1)
        g_string_append_printf(text, "[%" PRIu32 ":0] ", bits - 1);
    g_string_append_printf(text, "%s`", name);
}

static bool check_ports(const core_port *ports, const port_spec *specs, GError **error) {
    g_autoptr(GString) faults = g_string_new(NULL);
    for (const port_spec *spec = specs; spec->name; spec++) {
        const core_port *port = find_port(ports, spec->name);
        if (port ? port->bits == spec->bits && port->is_input == spec->is_input : spec->optional)
            continue;
        g_string_append(faults, faults->len ? "; " : "");
        if (port)
            append_port(faults, port->is_input, port->bits, port->name);
        g_string_append(faults, port ? " must be " : "missing port ");
        append_port(faults, spec->is_input, spec->bits, spec->name);
    }
    if (faults->len)
        return FAIL(error, EXIT_BAD_INPUT, "the top module does not fit the socket: %s",
                    faults->str);
    return true;
}

static void start(core *c) {
    c->instance = c->abi->create();
    c->stopped = NULL;
    const core_port *ports = c->abi->ports(c->instance);
    for (uint32_t i = 0; c->specs[i].name; i++) {
        const core_port *port = find_port(ports, c->specs[i].name);
        c->pins[i].data = port ? port->data : c->specs[i].is_input ? &c->ignored : c->zeros;
        if (!port)
            continue;
        c->pins[i].bytes =
            port->bits <= 8 ? 1 : (uint8_t)((size_t)1 << g_bit_storage((port->bits - 1) / 8));
        if (port->is_input)
            core_set(c, i, 0);
    }
}

int32_t core_find_pin(const core *c, const char *name) {
    for (uint32_t i = 0; c->specs[i].name; i++) {
        if (core_has(c, i) && g_str_equal(c->specs[i].name, name))
            return (int32_t)i;
    }
    return -1;
}

core *core_new(const core_abi *abi, const port_spec *specs, GError **error) {
    g_autoptr(core) c = g_new0(core, 1);
    c->abi = abi;
    c->specs = specs;
    start(c);
    return check_ports(abi->ports(c->instance), specs, error) ? g_steal_pointer(&c) : NULL;
}

void core_free(core *c) {
    c->abi->destroy(c->instance);
    g_free(c);
}

void core_power_cycle(core *c) {
    c->abi->destroy(c->instance);
    start(c);
}

static void append_bytes(void *array, const void *bytes, size_t size) {
    g_byte_array_append(array, bytes, (guint)size);
}

GByteArray *core_save(const core *c) {
    if (!c->abi->save)
        return NULL;
    GByteArray *saved = g_byte_array_new();
    c->abi->save(c->instance, append_bytes, saved);
    return saved;
}

void core_restore(core *c, const GByteArray *saved, uint64_t half_clock) {
    core_power_cycle(c);
    c->abi->restore(c->instance, saved->data, saved->len);
    c->half_clock = half_clock;
}
