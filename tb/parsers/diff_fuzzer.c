/* Two VCDs, through `diff`. */
#include "parsers/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (has_vast_variable(data, size))
        return -1;
    g_auto(GStrv) parts = input_parts(data, size, 2);
    const char *a = *parts[1] ? text_file("a.vcd", parts[0]) : input_file("a.vcd", data, size);
    const char *b = *parts[1] ? text_file("b.vcd", parts[1]) : a;
    g_autofree char *merged = g_strconcat("--wave=", text_file("merged.vcd", ""), NULL);
    RUN_COMMAND(CMD_DIFF, command_diff, a, b, NO_WAVES, PICK(size, NULL, "--clock=clk"),
                PICK(size / 2, NULL, "--offset=auto", "--offset=1", "--ignore-x", "--from=3"),
                PICK(size / 10, NULL, NULL, merged));
    return 0;
}
