/* A CPU's bus as a CSV or a VCD, through `check`. */
#include "parsers/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (has_vast_variable(data, size))
        return -1;
    RUN_COMMAND(CMD_CHECK, command_check, input_file("trace", data, size), "--socket=cpu6502",
                NO_WAVES, PICK(size, NULL, "--survey"),
                PICK(size / 2, NULL, "--level=effects", "--level=instr"));
    return 0;
}
