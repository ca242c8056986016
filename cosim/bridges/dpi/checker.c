#include "bridges/dpi/checker.h"

#include "base/system.h"
#include "bridges/dpi/pin_feed.h"
#include "cli/check.h"
#include "engine/progress.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    char *name, *socket, *options, *pins, *open;
    handover clocks;
    pin_feed feed;
    exit_code code;
} checker;

static GList *unclosed;
static GMutex unclosed_lock;

static bool suit_a_checker(const checker *c, const options *o, GError **error) {
    if (o->inputs->len)
        return FAIL(error, EXIT_BAD_INPUT, "'%s' is no option; a program is given by --rom",
                    (char *)o->inputs->pdata[0]);
    if (o->maps->len || o->clock || o->help || !g_str_equal(o->socket, c->socket))
        return FAIL(error, EXIT_BAD_INPUT,
                    "a checker takes the options of `goldpin check`, less --socket, --map, --clock "
                    "and --help");
    return true;
}

static void append_suspects(const checker *c, json_t *json, GString *text) {
    json_t *signal = json_object_get(json_object_get(json, "first"), "signal");
    g_autofree char *suspects =
        pin_feed_suspects(&c->feed, signal ? json_string_value(signal) : "");
    if (*suspects)
        g_string_append_printf(
            text,
            "note:    these pins have always been 0: %s. Name in OPEN any that is not connected\n",
            suspects);
}

static void tell(const checker *c, result *out, const GError *error, bool as_json) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "goldpin: %s\n%s", c->name, out->text->str);
    if (error) {
        g_string_append_printf(text, "error:   %s\n", error->message);
        json_object_set_new(out->json, "error", json_text(error->message));
    }
    if (c->code != EXIT_AGREED)
        append_suspects(c, out->json, text);
    json_object_set_new(out->json, "checker", json_text(c->name));
    g_autofree char *shown = as_json ? json_dumps(out->json, 0) : printable(text->str);
    printf(as_json ? "%s\n" : "%s", shown);
    fflush(stdout);
}

static void judge_pins(void *context) {
    checker *c = context;
    g_autofree char *line = g_strdup_printf("check --socket %s %s", c->socket, c->options);
    g_auto(GStrv) words = NULL;
    g_auto(options) o = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *json = json_object();
    result out = {text, json, EXIT_AGREED, NULL};
    int count = 0;
    if (g_shell_parse_argv(line, &count, &words, &error) &&
        options_parse(&o, CMD_CHECK, count, words, &error) && suit_a_checker(c, &o, &error)) {
        g_string_truncate(o.replay, 0);
        check_trace(&o, c->name, &c->feed.feed, &out, &error);
    }
    c->code = error && out.code == EXIT_AGREED ? exit_code_of(error) : out.code;
    tell(c, &out, error, o.json);
}

void *goldpin_open(const char *name, const char *socket, const char *option_text, const char *pins,
                   const char *open) {
    checker *c = g_new0(checker, 1);
    c->name = g_strdup(name);
    c->socket = g_strdup(socket);
    c->options = g_strdup(option_text);
    c->pins = g_strdup(pins);
    c->open = g_strdup(open);
    c->feed = pin_feed_new(&c->clocks, c->pins, c->open);
    /* The lock also keeps two checkers out of getopt. */
    g_mutex_lock(&unclosed_lock);
    progress_silence();
    handover_start(&c->clocks, judge_pins, c);
    unclosed = g_list_append(unclosed, c);
    g_mutex_unlock(&unclosed_lock);
    return c;
}

static int take_code(checker *c) {
    exit_code code = c->code;
    c->code = EXIT_AGREED;
    return (int)code;
}

int goldpin_clock(void *handle, const svLogicVecVal *pins) {
    checker *c = handle;
    handover_give(&c->clocks, pins);
    return take_code(c);
}

int goldpin_close(void *handle) {
    g_autofree checker *c = handle;
    g_mutex_lock(&unclosed_lock);
    unclosed = g_list_remove(unclosed, c);
    g_mutex_unlock(&unclosed_lock);
    handover_end(&c->clocks);
    g_free(c->name);
    g_free(c->socket);
    g_free(c->options);
    g_free(c->pins);
    g_free(c->open);
    return take_code(c);
}

/* A C++ harness that forgets final() must not pass for that. */
__attribute__((destructor)) static void close_the_rest(void) {
    int worst = EXIT_AGREED;
    while (unclosed) {
        int code = goldpin_close(unclosed->data);
        worst = worst ? worst : code;
    }
    if (worst) {
        fflush(NULL);
        _exit(worst);
    }
}
