/* For fuzzers that take their input through a whole command, or make several files of it. */
#ifndef TB_PARSERS_COMMAND_H
#define TB_PARSERS_COMMAND_H

#include "cli/commands.h"
#include "parsers/harness.h"

/* Runs the command in this process, where it can find no other program to start. NULL words are
 * left out. Aborts if it ends in a way that no input should cause. */
void run_command(command_id id, command_function *function, const char *const *words, size_t count);
#define RUN_COMMAND(id, function, ...)                                                             \
    run_command(id, function, (const char *const[]){"command", __VA_ARGS__},                       \
                G_N_ELEMENTS(((const char *const[]){"command", __VA_ARGS__})))

/* A folder that cannot be made, so that a difference does not go on to vcd2fst. */
#define NO_WAVES "--out=/dev/null/none"

/* One of the words, by the input's size, so that no byte of a seed is spent on options. */
#define PICK(size, ...)                                                                            \
    ((const char *const[]){                                                                        \
        __VA_ARGS__})[(size) % G_N_ELEMENTS(((const char *const[]){__VA_ARGS__}))]

/* Just `count` texts, which form feeds separate. Any that the input lacks are empty. */
GStrv input_parts(const uint8_t *data, size_t size, uint32_t count);
const char *text_file(const char *name, const char *text);

/* Whether a VCD has a variable of 100,000 bits or more. Those are allowed, but only slow. */
bool has_vast_variable(const uint8_t *data, size_t size);

/* As accepted(), for what reads a core's sources: a refusal may also say that it did not build. */
bool translated(bool succeeded, GError **error);

/* For a reader that interns names: GLib drops its table of those on purpose each time it grows. */
#define WITHOUT_LEAK_CHECK                                                                         \
    int __lsan_is_turned_off(void) {                                                               \
        return 1;                                                                                  \
    }

#endif
