/* The ports in Verilator's header, and the wrapper that `init` writes for them. */
#include "parsers/command.h"

#include "cores/ports.h"
#include "init/wrapper.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *work = g_path_get_dirname(input_file("Vcore.h", data, size));
    GError *error = NULL;
    g_autoptr(GArray) ports = read_ports(work, &error);
    const socket_type *socket = accepted(ports, &error) ? guess_socket(ports) : NULL;
    if (!socket)
        return 0;
    g_autoptr(wiring) w = wiring_new(socket, ports);
    g_autoptr(GPtrArray) doubts = g_ptr_array_new_with_free_func(g_free);
    if (!wiring_is_direct(w))
        g_free(wrapper_text(w, "wrapper", "core", doubts));
    return 0;
}
