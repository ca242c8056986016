/* An RDP's pins, through `check`. */
#include "parsers/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (has_vast_variable(data, size))
        return -1;
    RUN_COMMAND(CMD_CHECK, command_check, input_file("trace", data, size), "--socket=rdp", NO_WAVES,
                PICK(size, NULL, "--survey", "--level=bus"));
    return 0;
}
