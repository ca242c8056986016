#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/error.h"

/* As bits, so that an option can name the commands that take it. */
typedef enum {
    CMD_RUN = 1,
    CMD_COSIM = 2,
    CMD_TEST = 4,
    CMD_VERIFY = 8,
    CMD_INIT = 16,
    CMD_DOCTOR = 32,
    CMD_FUZZ = 64,
    CMD_LINT = 128,
    CMD_CHECK = 256,
    CMD_DIFF = 512,
    CMD_REPORT = 1024
} command_id;

typedef struct {
    bool given;
    uint64_t value;
} number_option;

typedef struct {
    GPtrArray *inputs;
    number_option frames, cycles, alignment, threads, result_byte, flat, seed, instructions;
    number_option stalls, list_at, meddle, random_start, from_frame;
    const char *core, *socket, *top, *on;
    const char *mmc3, *battery, *save, *resume;
    const char *level, *interrupts, *pins;
    const char *rom, *clock, *shard;
    const char *region, *movie, *dmem, *png, *wav, *wave, *pixel, *dbg, *record;
    const char *out; /* NULL unless given */
    GPtrArray *rtl, *allow, *dumps, *maps, *include, *exclude;
    const char *offset, *from, *to;
    bool ignore_x;
    bool survey, no_skip, decimal, trace, wild, corners, unguided, vi_filter, json, help;
    uint64_t given;
    GPtrArray *said;         /* each option's name, and then its value or "" */
    GString *replay;         /* the words that would make the same run again, without its limit */
    GPtrArray *replay_words; /* those after the command's name, unquoted */
} options;

/* argv[0] is the command's name. */
bool options_parse(options *o, command_id command, int argc, char **argv, GError **error);
void options_clear(options *o);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options, options_clear)

bool option_given(const options *o, const char *name);
const char *out_folder(const options *o);
uint32_t thread_count(const options *o);

void options_print_help(command_id command);

/* A number as C writes it. */
bool parse_number(const char *text, uint64_t limit, uint64_t *value);

#endif
