#include "base/system.h"
#include "cli/commands.h"
#include "cli/ending.h"
#include "goldpin/version.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

static const struct command {
    const char *name, *operands, *summary;
    command_id id;
    command_function *function;
} commands[] = {
    {"run", "PROGRAM", "run the C model alone", CMD_RUN, command_run_rom},
    {"cosim", "PROGRAM", "run model and core in lockstep", CMD_COSIM, command_cosim},
    {"test", "INPUT...", "run self-checking ROMs, CPU vector files and RDP scenes", CMD_TEST,
     command_test},
    {"check", "TRACE", "compare a recorded trace with the model", CMD_CHECK, command_check},
    {"diff", "A B", "compare two waveforms, VCD or FST", CMD_DIFF, command_diff},
    {"init", "FILE...", "write a wrapper and a manifest from a core's ports", CMD_INIT,
     command_init},
    {"doctor", "", "check how a core is wired to its socket", CMD_DOCTOR, command_doctor},
    {"verify", "", "run the whole battery on a core, with a report", CMD_VERIFY, command_verify},
    {"fuzz", "", "run seeded random programs on a core, and shrink one that fails", CMD_FUZZ,
     command_fuzz},
    {"report", "SHARDS...",
     "merge the shards of verify or fuzz, as folders or files, into one report", CMD_REPORT,
     command_report},
    {"lint", "INPUT", "find where a program breaks the hardware's rules", CMD_LINT, command_lint},
};

static void print_usage(FILE *to) {
    fputs("usage: goldpin COMMAND [OPTIONS]\n\n", to);
    for (const struct command *c = commands; c < commands + G_N_ELEMENTS(commands); c++)
        fprintf(to, "  %-7s%-10s%s\n", c->name, c->operands, c->summary);
    fputs("\n`goldpin COMMAND --help` lists a command's options.\nExit codes: 0 agreed or passed, "
          "1 differed, failed or has findings,\n2 bad usage or input, 3 the core did not build, 4 "
          "it hung.\n",
          to);
}

static void print_text(FILE *to, const char *prefix, const char *text, const char *suffix) {
    g_autofree char *safe = printable(text);
    fprintf(to, "%s%s%s", prefix, safe, suffix);
}

static bool wants_json;

/* Past the streams, which another thread may hold. */
static void tell_ending(const char *reason) {
    dprintf(STDERR_FILENO, "%sgoldpin: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", reason);
    if (wants_json)
        dprintf(STDOUT_FILENO, "{\"error\": \"%s\"}\n", reason);
}

/* A reader that has left, as `head` does, has had all that it wanted. */
static exit_code flush_output(exit_code code) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
        return code;
    fprintf(stderr, "goldpin: cannot write standard output: %s\n", g_strerror(errno));
    return code == EXIT_AGREED ? EXIT_BAD_INPUT : code;
}

static exit_code run(const struct command *command, int argc, char **argv) {
    g_auto(options) o = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *json = json_object();
    result out = {text, json, EXIT_AGREED, NULL};
    /* Not from the options, whose parsing may fail before it gets there. */
    wants_json = g_strv_contains((const char *const *)argv, "--json");
    if (options_parse(&o, command->id, argc, argv, &error)) {
        if (o.help) {
            printf("usage: goldpin %s %s [OPTIONS]\n%s\n\n", command->name, command->operands,
                   command->summary);
            options_print_help(command->id);
            return flush_output(EXIT_AGREED);
        }
        wants_json |= o.json;
        ending_watch(tell_ending);
        command->function(&o, &out, &error);
        ending_settle(error && exit_code_of(error) > EXIT_SIGNALLED);
    }
    if (error)
        g_clear_error(&out.fault);
    else
        error = out.fault;
    if (error)
        json_object_set_new(json, "error", json_text(error->message));
    if (wants_json) {
        json_dumpf(json, stdout, 0);
        putchar('\n');
    } else {
        print_text(stdout, "", text->str, "");
    }
    /* A verdict stands even if a file about it could not be written. */
    exit_code code =
        flush_output(error && out.code == EXIT_AGREED ? exit_code_of(error) : out.code);
    if (error)
        print_text(stderr, "goldpin: ", error->message, "\n");
    if (error && exit_code_of(error) > EXIT_SIGNALLED)
        die_of((int)exit_code_of(error) - EXIT_SIGNALLED);
    return code;
}

/* Or the next file to be opened would get what is printed. */
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "");
    fill_closed_streams();
    const char *name = argc > 1 ? argv[1] : "";
    for (const struct command *c = commands; c < commands + G_N_ELEMENTS(commands); c++) {
        if (g_str_equal(name, c->name))
            return (int)run(c, argc - 1, argv + 1);
    }
    if (g_str_equal(name, "--version")) {
        puts("goldpin " GP_VERSION);
    } else if (g_str_equal(name, "--help") || g_str_equal(name, "-h") ||
               g_str_equal(name, "help")) {
        print_usage(stdout);
    } else {
        if (*name)
            print_text(stderr, "goldpin: no command is named '", name, "'; see goldpin --help\n");
        else
            print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    return (int)flush_output(EXIT_AGREED);
}
