#include "init/wiring.h"

#include <string.h>

const connection *wiring_find(const wiring *w, const char *role) {
    for (const connection *c = w->connections; c < w->connections + w->count; c++) {
        if (g_strcmp0(c->rule.role, role) == 0)
            return c;
    }
    return NULL;
}

/* Of several ports that fit, the one with the shortest name is the least likely to be special. */
static void apply_rule(wiring *w, pin_rule rule) {
    if (wiring_find(w, rule.role))
        return;
    connection *best = NULL;
    bool best_is_low = false;
    for (connection *c = w->connections; c < w->connections + w->count; c++) {
        bool is_low;
        if (c->rule.role || !pin_fits(&rule, c->port, &is_low))
            continue;
        if (best && !rule.doubt)
            rule.doubt = "is one of several ports that could be it";
        if (!best || strlen(c->port->name) < strlen(best->port->name)) {
            best = c;
            best_is_low = is_low;
        }
    }
    if (best)
        *best = (connection){best->port, rule, best_is_low};
}

static pin_rule rule_by_own_name(const port_spec *spec) {
    return (pin_rule){spec->name, spec->is_input ? PORT_IN : PORT_OUT, spec->bits, spec->bits,
                      .stems = spec->name};
}

wiring *wiring_new(const socket_type *socket, const GArray *ports) {
    wiring *w = g_new(wiring, 1);
    *w = (wiring){socket, g_new0(connection, ports->len + 1), ports->len};
    for (uint32_t i = 0; i < w->count; i++)
        w->connections[i].port = &g_array_index(ports, top_port, i);
    for (const pin_rule *rule = pin_rules(socket); rule->role; rule++) {
        if (!rule->needs || wiring_find(w, rule->needs))
            apply_rule(w, *rule);
    }
    for (const port_spec *spec = socket->ports; spec->name; spec++)
        apply_rule(w, rule_by_own_name(spec));
    return w;
}

void wiring_free(wiring *w) {
    g_free(w->connections);
    g_free(w);
}

static bool is_port(const port_spec *spec, const top_port *port) {
    return g_str_equal(spec->name, port->name) && spec->bits == port->bits &&
           port->direction == (spec->is_input ? PORT_IN : PORT_OUT);
}

bool wiring_is_direct(const wiring *w) {
    uint32_t missing = 0;
    for (const port_spec *spec = w->socket->ports; spec->name; spec++)
        missing += !spec->optional;
    for (const connection *c = w->connections; c < w->connections + w->count; c++) {
        const port_spec *spec = w->socket->ports;
        while (spec->name && !g_str_equal(spec->name, c->port->name))
            spec++;
        bool idles_high;
        inactive_level(c->port, &idles_high);
        /* An input that the socket does not know stays low, which must suit it. */
        if (spec->name ? !is_port(spec, c->port)
                       : c->port->direction == PORT_IN && (c->rule.role || idles_high))
            return false;
        missing -= spec->name && !spec->optional;
    }
    return missing == 0;
}

const socket_type *guess_socket(const GArray *ports) {
    g_autoptr(wiring) cpu = wiring_new(&cpu6502_socket, ports);
    g_autoptr(wiring) ppu = wiring_new(&ppu2c02_socket, ports);
    g_autoptr(wiring) console = wiring_new(&nes_socket, ports);
    /* Only a PPU is addressed from outside, and a CPU has no picture. */
    if (wiring_find(ppu, "addr") && (wiring_find(ppu, "dout") || wiring_find(ppu, "data bus")))
        return ppu->socket;
    if (wiring_find(console, "color") || wiring_find(console, "line") ||
        wiring_find(console, "pad1"))
        return console->socket;
    if (wiring_find(cpu, "addr") && (wiring_find(cpu, "din") || wiring_find(cpu, "data bus")))
        return cpu->socket;
    return NULL;
}
