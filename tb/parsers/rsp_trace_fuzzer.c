/* An RSP's log or its pins, through `check`. */
#include "parsers/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (has_vast_variable(data, size))
        return -1;
    RUN_COMMAND(CMD_CHECK, command_check, input_file("trace", data, size), "--socket=rsp", NO_WAVES,
                "--cycles=10000", PICK(size, NULL, "--survey", "--level=instr"));
    return 0;
}
