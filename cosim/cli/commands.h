#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "report/causes.h"

/* A command tells its result twice, and main() prints the form that was asked for. */
typedef struct {
    GString *text;
    json_t *json;
    exit_code code;
    GError *fault; /* of the program that ran; it does not stop files from being written */
} result;

typedef bool command_function(const options *o, result *out, GError **error);

command_function command_run_rom, command_cosim, command_test, command_init, command_verify,
    command_doctor, command_fuzz, command_lint, command_check, command_diff, command_report;

#endif
