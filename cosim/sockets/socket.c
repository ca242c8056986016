#include "sockets/socket.h"

static const memory_space nes_spaces[] = {{.name = "cpu", .size = ADDRESS_SPACE}, {0}};

const chip_type nes_chip = {
    .name = "NES",
    .level_meanings = {"every probe on every cycle", "writes, I/O and interrupts, on their cycles",
                       "instruction order and writes", "final memory and frames"},
    .spaces = nes_spaces};

const socket_type *socket_find(const char *name, GError **error) {
    static const socket_type *const all[] = {&cpu6502_socket, &ppu2c02_socket, &nes_socket,
                                             &rsp_socket,     &rdp_socket,     &rcp_socket};
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (g_str_equal(all[i]->name, name))
            return all[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", all[i]->name);
    }
    set_error(error, EXIT_BAD_INPUT, "no socket is named '%s'; there are %s", name, names->str);
    return NULL;
}

const socket_type *socket_for_chip(const socket_type *socket, const chip_type *chip) {
    if (chip == &rcp_chip && (socket == &rsp_socket || socket == &rdp_socket))
        return socket == &rsp_socket ? &rsp_console_socket : &rdp_console_socket;
    return socket->chip == chip ? socket : NULL;
}

side *socket_attach(const socket_type *socket, const bench *b, const core_abi *abi,
                    GError **error) {
    core *c = core_new(abi, socket->ports, error);
    return c ? socket->core_side(b, c) : NULL;
}

char *socket_write_waves(const socket_type *socket, const bench *b, lockstep *run,
                         const difference *found, const char *folder, const char *name,
                         GError **error) {
    if (!found->origin || !run->sides[CORE]->core)
        return lockstep_write_waves(run, found->cycle, folder, name, error);
    g_autoptr(side) model = socket->model_side(b);
    g_autoptr(side) core_side = socket_attach(socket, b, run->sides[CORE]->core->abi, NULL);
    g_autoptr(lockstep) again = lockstep_new(socket->judge, model, core_side);
    lockstep_start(again, run->how);
    lockstep_next(again, &(run_limit){found->origin, UINT32_MAX, true}, &(difference){0});
    return lockstep_write_waves(again, found->origin, folder, name, error);
}
