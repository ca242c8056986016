/* GHDL's dump of a netlist, through its repair to Verilog. */
#include "parsers/command.h"

#include "cores/vhdl/emit.h"
#include "cores/vhdl/repair.h"

#include <string.h>

WITHOUT_LEAK_CHECK

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(GStrv) parts = input_parts(data, size, 2);
    /* The repair reads the sources that the dump names. These stay in our folder. */
    if (strchr(parts[0], '/') || strstr(parts[0], ".."))
        return -1;
    g_autofree char *work = g_path_get_dirname(text_file("core.vhd", "resize(a, 2)"));
    GError *error = NULL;
    g_autoptr(netlist) n = netlist_parse(parts[0], &error);
    g_autoptr(verilog_text) modules = verilog_text_new();
    verilog_text_add(modules, "module box(input d, output q); endmodule");
    g_autoptr(GString) verilog = g_string_new(NULL);
    translated(n && netlist_repair(n, work, "", &error) &&
                   netlist_read_generics(n, parts[1], &error) &&
                   emit_netlist(verilog, n, modules, &error),
               &error);
    return 0;
}
