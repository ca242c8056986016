#include "cli/options.h"

#include "base/system.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>

typedef enum { FLAG, TEXT, LIST, NUMBER } option_kind;

typedef struct {
    const char *name, *argument;
    size_t field;
    option_kind kind;
    uint32_t commands;
    bool replayed;
    uint64_t least, most;
    const char *help;
} option_spec;

enum {
    PLAYERS = CMD_RUN | CMD_COSIM,
    COMPARERS = CMD_COSIM | CMD_VERIFY,
    NES_ATTACHERS = COMPARERS | CMD_TEST | CMD_DOCTOR,
    ATTACHERS = NES_ATTACHERS | CMD_FUZZ,
    ROM_USERS = PLAYERS | CMD_TEST,
    ROM_RUNNERS = ROM_USERS | CMD_LINT,
    ALL = PLAYERS | ATTACHERS | CMD_INIT | CMD_LINT | CMD_CHECK | CMD_DIFF | CMD_REPORT,
};

#define FIELD(name) offsetof(options, name)

/* clang-format off */
static const option_spec specs[] = {
    {"frames", "N", FIELD(frames), NUMBER, ROM_RUNNERS, false, 0, UINT32_MAX, "stop after N frames"},
    {"cycles", "N", FIELD(cycles), NUMBER, PLAYERS | CMD_LINT | CMD_CHECK, false, 0, INT64_MAX, "stop after N cycles"},
    {"from-frame", "N", FIELD(from_frame), NUMBER, CMD_COSIM, true, 0, UINT32_MAX - 1,
     "run the model alone to frame N, and load it into the bundled RTL"},
    {"save", "FILE", FIELD(save), TEXT, CMD_COSIM, false, 0, 0,
     "keep a checkpoint of both sides: each minute, at the end, and on Ctrl-C"},
    {"resume", "FILE", FIELD(resume), TEXT, CMD_COSIM, false, 0, 0,
     "go on from a checkpoint; limits still count from power-on"},
    {"on", "model|rtl", FIELD(on), TEXT, CMD_TEST, true, 0, 0, "what to test; the model by default"},
    {"core", "FILE.yaml", FIELD(core), TEXT, ATTACHERS | CMD_CHECK, true, 0, 0, "a core's manifest"},
    {"socket", "NAME", FIELD(socket), TEXT, ATTACHERS | CMD_INIT | CMD_CHECK, true, 0, 0, "cpu6502, ppu2c02, nes, rsp, rdp or rcp"},
    {"top", "MODULE", FIELD(top), TEXT, ATTACHERS | CMD_INIT, true, 0, 0, "the core's top module"},
    {"rtl", "FILE", FIELD(rtl), LIST, ATTACHERS, true, 0, 0,
     "a source of a core that has no manifest; repeats"},
    {"random-start", "SEED", FIELD(random_start), NUMBER, ATTACHERS, true, 1, INT32_MAX,
     "a core's registers that have no initial value start at random, not as 0"},
    {"rom", "FILE", FIELD(rom), TEXT, CMD_CHECK, true, 0, 0, "the program that the trace is of"},
    {"map", "NAME=SOURCE", FIELD(maps), LIST, CMD_CHECK | CMD_DIFF, true, 0, 0,
     "the signal that stands for a name, or a FILE.yaml of them; repeats"},
    {"clock", "NAME", FIELD(clock), TEXT, CMD_CHECK | CMD_DIFF, true, 0, 0,
     "sample a waveform just before this signal rises; !NAME, before it falls"},
    {"include", "PATTERN", FIELD(include), LIST, CMD_DIFF, true, 0, 0,
     "compare only such signals or scopes, with * and ?; repeats"},
    {"exclude", "PATTERN", FIELD(exclude), LIST, CMD_DIFF, true, 0, 0, "leave such ones out; repeats"},
    {"offset", "TIME|auto", FIELD(offset), TEXT, CMD_DIFF, true, 0, 0,
     "B is later by this; with --clock, by so many edges"},
    {"from", "TIME", FIELD(from), TEXT, CMD_DIFF, true, 0, 0, "start here, as 2.5us or in A's units"},
    {"to", "TIME", FIELD(to), TEXT, CMD_DIFF, true, 0, 0, "stop after this time"},
    {"ignore-x", NULL, FIELD(ignore_x), FLAG, CMD_DIFF, true, 0, 0, "an X on either side matches any value"},
    {"level", "LEVEL", FIELD(level), TEXT, COMPARERS | CMD_FUZZ | CMD_CHECK, true, 0, 0,
     "what must agree: bus, effects, instr or result; bus by default, or instr for an RDP"},
    {"allow", "NAME", FIELD(allow), LIST, COMPARERS | CMD_FUZZ | CMD_CHECK, true, 0, 0, "waive a kind of difference; repeats"},
    {"survey", NULL, FIELD(survey), FLAG, CMD_COSIM | CMD_CHECK, false, 0, 0,
     "go on after a difference, and group them by cause"},
    {"no-skip", NULL, FIELD(no_skip), FLAG, CMD_COSIM, true, 0, 0,
     "clock and compare an N64 ROM's idle cycles too"},
    {"interrupts", "own|follow", FIELD(interrupts), TEXT, COMPARERS | CMD_FUZZ | CMD_CHECK, true, 0, 0,
     "follow: the model takes interrupts where the core did"},
    {"decimal", NULL, FIELD(decimal), FLAG, PLAYERS | ATTACHERS | CMD_CHECK, true, 0, 0,
     "model a stock NMOS 6502, with decimal mode"},
    {"alignment", "0..3", FIELD(alignment), NUMBER, ROM_RUNNERS | CMD_VERIFY | CMD_FUZZ | CMD_CHECK, true, 0, 3, "the CPU/PPU alignment"},
    {"region", "ntsc|pal|dendy", FIELD(region), TEXT, ROM_RUNNERS | CMD_VERIFY | CMD_CHECK, true, 0, 0,
     "the console; by default NTSC, what an NES 2.0 header names, or in verify all that a core has"},
    {"corners", NULL, FIELD(corners), FLAG, CMD_VERIFY, false, 0, 0,
     "also what differs between PPUs, or no console confirms"},
    {"input", "FILE.fm2", FIELD(movie), TEXT, ROM_RUNNERS | CMD_CHECK, true, 0, 0, "controller input"},
    {"mmc3", "old|new", FIELD(mmc3), TEXT, ROM_RUNNERS | CMD_CHECK, true, 0, 0,
     "the MMC3's IRQ revision; by default the header's, or else new"},
    {"battery", "FILE.sav", FIELD(battery), TEXT, PLAYERS, true, 0, 0,
     "start from this battery RAM, and keep it there"},
    {"result-byte", "ADDR", FIELD(result_byte), NUMBER, CMD_TEST, true, 0, UINT16_MAX,
     "a ROM passes if this byte is 1 after --frames"},
    {"flat", "ADDR", FIELD(flat), NUMBER, PLAYERS, true, 0, UINT16_MAX,
     "the input is 64 KiB of RAM for a lone CPU, to run from ADDR"},
    {"pins", "PIN:FIRST:LENGTH,...", FIELD(pins), TEXT, CMD_COSIM, true, 0, 0,
     "also pulse a lone CPU's nmi, irq or stall, for so many cycles"},
    {"dmem", "FILE", FIELD(dmem), TEXT, PLAYERS | CMD_LINT | CMD_CHECK, true, 0, 0, "what an RSP's DMEM starts with"},
    {"trace", NULL, FIELD(trace), FLAG, CMD_RUN, false, 0, 0, "list an RSP's instructions and stalls"},
    {"stalls", "SEED", FIELD(stalls), NUMBER, ROM_USERS, true, 0, UINT32_MAX,
     "an RDP's memory stalls at random; 0 is no stalls"},
    {"list-at", "ADDR", FIELD(list_at), NUMBER, ROM_USERS, true, 0, UINT32_MAX,
     "an RDP's commands go through 4 KiB of RDRAM there, not DMEM"},
    {"meddle", "SEED", FIELD(meddle), NUMBER, ROM_USERS, true, 0, UINT32_MAX,
     "an RDP's host writes its registers at random; needs level bus"},
    {"pixel", "X,Y", FIELD(pixel), TEXT, CMD_RUN, false, 0, 0, "tell what each RDP command did to a pixel"},
    {"dbg", "FILE", FIELD(dbg), TEXT, CMD_LINT, false, 0, 0,
     "labels, from ld65 --dbgfile; by default NAME.dbg beside the ROM"},
    {"wild", NULL, FIELD(wild), FLAG, CMD_FUZZ, false, 0, 0, "also do what right chips do not all do alike; needs level bus"},
    {"unguided", NULL, FIELD(unguided), FLAG, CMD_FUZZ, false, 0, 0, "do not steer by coverage"},
    {"seed", "N", FIELD(seed), NUMBER, CMD_FUZZ, false, 0, UINT32_MAX, "picks the programs; 1 by default"},
    {"instructions", "N", FIELD(instructions), NUMBER, CMD_FUZZ, false, 1, INT64_MAX,
     "run at least N, or N RDP commands or RCP accesses; by default, some seconds' worth"},
    {"shard", "I/N", FIELD(shard), TEXT, CMD_VERIFY | CMD_FUZZ, false, 0, 0,
     "run only part I of N, from 1 to N; `goldpin report` merges the parts"},
    {"png", "FILE", FIELD(png), TEXT, PLAYERS | CMD_LINT, false, 0, 0, "write the last frame"},
    {"vi-filter", NULL, FIELD(vi_filter), FLAG, PLAYERS, false, 0, 0,
     "an N64's --png is the picture as its VI outputs it"},
    {"record", "FILE.rdp", FIELD(record), TEXT, CMD_RUN, false, 0, 0, "write an N64 ROM's RDP work as a dump"},
    {"wav", "FILE", FIELD(wav), TEXT, PLAYERS, false, 0, 0, "write the sound"},
    {"wave", "FILE", FIELD(wave), TEXT, PLAYERS | CMD_CHECK | CMD_DIFF, false, 0, 0, "write the signals as .vcd or .fst"},
    {"dump", "SPACE:ADDR:LEN=FILE", FIELD(dumps), LIST, PLAYERS, false, 0, 0,
     "write memory at the end; repeats"},
    {"out", "DIR", FIELD(out), TEXT, ALL, false, 0, 0, "where files go; goldpin-out by default, or . for init"},
    {"threads", "N", FIELD(threads), NUMBER, ALL, false, 1, 1024, "use at most N host threads"},
    {"json", NULL, FIELD(json), FLAG, ALL, false, 0, 0, "print one JSON object in place of the text"},
    {"help", NULL, FIELD(help), FLAG, ALL, false, 0, 0, "show this"},
};
/* clang-format on */

enum { SPEC_COUNT = G_N_ELEMENTS(specs), OPERAND = 1, FIRST_SPEC = 256 };

_Static_assert(SPEC_COUNT <= 64, "`given` has a bit for each");

bool parse_number(const char *text, uint64_t limit, uint64_t *value) {
    char *end;
    errno = 0;
    *value = g_ascii_strtoull(text, &end, 0);
    return g_ascii_isdigit(*text) && !*end && errno == 0 && *value <= limit;
}

static void add_to_replay(options *o, const char *prefix, const char *text) {
    char *word = g_strconcat(prefix, text, NULL);
    g_ptr_array_add(o->replay_words, word);
    append_shell_word(o->replay, word);
}

static bool store(options *o, const option_spec *spec, char *argument, GError **error) {
    void *field = (char *)o + spec->field;
    number_option *number = field;
    o->given |= UINT64_C(1) << (spec - specs);
    g_ptr_array_add(o->said, (void *)spec->name);
    g_ptr_array_add(o->said, spec->kind == FLAG ? "" : argument);
    switch (spec->kind) {
    case FLAG: *(bool *)field = true; break;
    case TEXT: *(const char **)field = argument; break;
    case LIST: g_ptr_array_add(*(GPtrArray **)field, argument); break;
    case NUMBER:
        number->given = true;
        if (!parse_number(argument, spec->most, &number->value) || number->value < spec->least)
            return FAIL(error, EXIT_BAD_INPUT,
                        "--%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'", spec->name,
                        spec->least, spec->most, argument);
    }
    if (spec->replayed) {
        add_to_replay(o, "--", spec->name);
        if (argument)
            add_to_replay(o, "", argument);
    }
    return true;
}

static void add_input(options *o, char *path) {
    g_ptr_array_add(o->inputs, path);
    add_to_replay(o, *path == '-' ? "./" : "", path);
}

bool options_parse(options *o, command_id command, int argc, char **argv, GError **error) {
    *o = (options){.inputs = g_ptr_array_new(),
                   .dumps = g_ptr_array_new(),
                   .maps = g_ptr_array_new(),
                   .include = g_ptr_array_new(),
                   .exclude = g_ptr_array_new(),
                   .rtl = g_ptr_array_new(),
                   .allow = g_ptr_array_new(),
                   .said = g_ptr_array_new(),
                   .replay_words = g_ptr_array_new_with_free_func(g_free),
                   .replay = g_string_new("goldpin")};
    append_shell_word(o->replay, argv[0]);
    struct option table[SPEC_COUNT + 1] = {0};
    for (int32_t i = 0, used = 0; i < SPEC_COUNT; i++) {
        if (specs[i].commands & command)
            table[used++] =
                (struct option){specs[i].name, specs[i].kind != FLAG, NULL, FIRST_SPEC + i};
    }
    optind = 0; /* as this may not be the first command line */
    for (int key; (key = getopt_long(argc, argv, "-:h", table, NULL)) != -1;) {
        if (key == OPERAND)
            add_input(o, optarg);
        else if (key == 'h')
            o->help = true;
        else if (key == ':')
            return FAIL(error, EXIT_BAD_INPUT, "%s needs a value", argv[optind - 1]);
        else if (key < FIRST_SPEC)
            return FAIL(error, EXIT_BAD_INPUT, "`%s` has no option %s; see goldpin %s --help",
                        argv[0], argv[optind - 1], argv[0]);
        else if (!store(o, &specs[key - FIRST_SPEC], optarg, error))
            return false;
    }
    while (optind < argc)
        add_input(o, argv[optind++]);
    return true;
}

void options_clear(options *o) {
    if (!o->replay)
        return;
    g_ptr_array_unref(o->inputs);
    g_ptr_array_unref(o->rtl);
    g_ptr_array_unref(o->maps);
    g_ptr_array_unref(o->include);
    g_ptr_array_unref(o->exclude);
    g_ptr_array_unref(o->allow);
    g_ptr_array_unref(o->dumps);
    g_ptr_array_unref(o->said);
    g_ptr_array_unref(o->replay_words);
    g_string_free(o->replay, true);
}

bool option_given(const options *o, const char *name) {
    for (uint32_t i = 0; i < SPEC_COUNT; i++) {
        if (g_str_equal(specs[i].name, name))
            return o->given >> i & 1;
    }
    return false;
}

const char *out_folder(const options *o) {
    if (!o->out || *o->out != '-')
        return o->out ? o->out : "goldpin-out";
    /* Its files are named on command lines that the user is to run. */
    g_autofree char *unlike_an_option = g_strconcat("./", o->out, NULL);
    return g_intern_string(unlike_an_option);
}

uint32_t thread_count(const options *o) {
    return o->threads.given ? (uint32_t)o->threads.value : g_get_num_processors();
}

void options_print_help(command_id command) {
    for (const option_spec *spec = specs; spec < specs + SPEC_COUNT; spec++) {
        g_autofree char *usage = g_strjoin(" ", spec->name, spec->argument, NULL);
        if (spec->commands & command)
            printf("  --%-26s%s\n", usage, spec->help);
    }
}
