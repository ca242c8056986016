#include "cli/driver.h"

/* An input goes to the first that recognises it, or else to the last. */
static const driver drivers[] = {
    {&rcp_socket, &n64_player, &rcp_battery, &rcp_fuzzer},
    {&rdp_socket, &rdp_player, &rdp_battery, &rdp_fuzzer},
    {&rsp_socket, &rsp_player, &rsp_battery, &rsp_fuzzer},
    {&cpu6502_socket, &nes_player, &cpu_battery, &cpu_fuzzer},
    {&ppu2c02_socket, &nes_player, &console_battery, &ppu_fuzzer},
    {&nes_socket, &nes_player, &console_battery, &console_fuzzer},
};

static const driver *const last = drivers + G_N_ELEMENTS(drivers) - 1;

const driver *driver_of(const socket_type *socket) {
    const driver *d = drivers;
    socket = socket->chip == &rcp_chip ? &rcp_socket : socket;
    while (d < last && d->socket != socket)
        d++;
    return d;
}

const player *player_for(const options *o, GBytes *input) {
    const driver *d = drivers;
    while (d < last && !d->player->recognises(o, input))
        d++;
    return d->player;
}

bool player_check_options(const socket_type *socket, const options *o, GError **error) {
    const player *own = driver_of(socket)->player;
    for (const driver *d = drivers; d <= last; d++) {
        for (const char *const *name = d->player->options; *name; name++) {
            if (option_given(o, *name) && !g_strv_contains(own->options, *name))
                return FAIL(error, EXIT_BAD_INPUT, "--%s is for the %s, not the %s", *name,
                            d->socket->chip->name, socket->chip->name);
        }
    }
    return true;
}
