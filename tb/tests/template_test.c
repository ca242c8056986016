/* rtl/templates, against the sockets' own tables of ports. */
#include "cores/ports.h"
#include "cores/verilated.h"
#include "support/support.h"

static const top_port *find_port(const GArray *ports, const char *name) {
    for (guint i = 0; i < ports->len; i++) {
        if (g_str_equal(g_array_index(ports, top_port, i).name, name))
            return &g_array_index(ports, top_port, i);
    }
    return NULL;
}

static void check_ports(const char *path, const socket_type *socket, bool with_optional) {
    g_autoptr(GError) error = NULL;
    g_autoptr(manifest) m = manifest_load(path, &error);
    g_autoptr(GArray) ports = m ? verilated_ports(m, &error) : NULL;
    test_check(ports, __FILE__, __LINE__, error ? error->message : "");
    if (!ports)
        return;
    CHECK(g_str_equal(m->socket, socket->name));
    guint wanted = 0;
    for (const port_spec *spec = socket->ports; spec->name; spec++) {
        if (spec->optional && !with_optional)
            continue;
        test_context("%s: %s", socket->name, spec->name);
        const top_port *port = find_port(ports, spec->name);
        CHECK(port && port->bits == spec->bits &&
              port->direction == (spec->is_input ? PORT_IN : PORT_OUT));
        wanted++;
    }
    CHECK_EQ(ports->len, wanted);
}

TEST(Template, EachHasItsSocketsPortsAndTheOptionalOnesAsComments) {
    static const char *const names[] = {"cpu6502", "ppu2c02", "nes", "rsp", "rdp", "rcp"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const socket_type *socket = socket_find(names[i], NULL);
        g_autofree char *folder = g_build_filename(project("rtl/templates"), names[i], ".", NULL);
        RUN("cp", "-R", folder, "template");
        check_ports(scratch("template/core.yaml"), socket, false);
        RUN("sed", "-i", "-E", "s|^    // ,|,|; s|^# ([a-z_]+: )|\\1|", "template/wrapper.sv",
            "template/core.yaml");
        check_ports(scratch("template/core.yaml"), socket, true);
    }
}
