/* A memory's first content, as a .mif or a .hex. */
#include "parsers/command.h"

#include "cores/vhdl/init_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool is_hex = size && *data == ':';
    GError *error = NULL;
    g_autofree char *bits = init_file_read(input_file(is_hex ? "rom.hex" : "rom.mif", data, size),
                                           is_hex ? 16 : 12, 16, &error);
    translated(bits, &error);
    return 0;
}
