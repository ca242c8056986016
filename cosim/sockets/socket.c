#include "sockets/socket.h"

static const memory_space nes_spaces[] = {{.name = "cpu", .size = ADDRESS_SPACE}, {0}};

const chip_type nes_chip = {
    .name = "NES",
    .level_meanings = {"every probe on every cycle", "writes, I/O and interrupts, on their cycles",
                       "instruction order and writes", "final memory and frames"},
    .spaces = nes_spaces};

const socket_type *socket_find(const char *name, GError **error) {
    static const socket_type *const all[] = {&cpu6502_socket, &ppu2c02_socket, &nes_socket,
                                             &rsp_socket};
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (g_str_equal(all[i]->name, name))
            return all[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", all[i]->name);
    }
    set_error(error, EXIT_BAD_INPUT, "no socket is named '%s'; there are %s", name, names->str);
    return NULL;
}

side *socket_attach(const socket_type *socket, const bench *b, const core_abi *abi,
                    GError **error) {
    core *c = core_new(abi, socket->ports, error);
    return c ? socket->core_side(b, c) : NULL;
}
