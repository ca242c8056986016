/* A CPU's log in any dialect, through `check`. */
#include "parsers/command.h"

#include "files/cpu_log.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = input_file("cpu.log", data, size);
    if (!is_cpu_log(path))
        return -1;
    RUN_COMMAND(CMD_CHECK, command_check, path, NO_WAVES,
                PICK(size, "--socket=cpu6502", "--socket=nes"),
                PICK(size / 2, NULL, "--survey", "--level=instr"));
    return 0;
}
