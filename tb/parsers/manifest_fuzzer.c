/* A manifest, a .f list and a .qip list; and the manifest's signals, on a trace. */
#include "parsers/command.h"

#include "cores/manifest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_auto(GStrv) parts = input_parts(data, size, 3);
    const char *path = text_file("core.yaml", parts[0]);
    text_file("list.f", parts[1]);
    text_file("list.qip", parts[2]);
    text_file("core.v", "");
    GError *error = NULL;
    g_autoptr(manifest) m = manifest_load(path, &error);
    if (accepted(m, &error) && m->signals->len)
        RUN_COMMAND(CMD_CHECK, command_check,
                    text_file("trace.csv", "AB,D0,D1,RW\n8000,E,A,1\n8001,E,A,1\n8001,E,A,1\n"),
                    "--core", path, NO_WAVES);
    return 0;
}
