#include "cores/vhdl/check.h"

#include "cores/vhdl/stimulus.h"

#include <stdio.h>
#include <string.h>

/* Icarus's time grows with gates times clocks. */
enum { MOST_CLOCKS = 3000, FEWEST_CLOCKS = 250, GATE_CLOCKS = 12000000, MOST_RUNS = 4 };

typedef struct {
    uint32_t steps;
    uint64_t known;
    bool differs;
    uint32_t bit;              /* that differs, in the last step */
    char *native, *translated; /* the outputs in that step */
    char *trouble;
} comparison;

static void comparison_clear(comparison *c) {
    g_free(c->native);
    g_free(c->translated);
    g_free(c->trouble);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(comparison, comparison_clear)

static uint32_t total_width(const GArray *pins) {
    uint32_t width = 0;
    for (guint i = 0; i < pins->len; i++)
        width += PIN(pins, i).net->width;
    return width;
}

static void connect(GString *out, const GArray *pins, const char *bus) {
    uint32_t offset = total_width(pins);
    for (guint i = 0; i < pins->len; i++) {
        uint32_t width = PIN(pins, i).net->width;
        offset -= width;
        if (width)
            PUT(out, "%s.\\%s (%s[%" PRIu32 " +: %" PRIu32 "])", out->len ? ", " : "",
                PIN(pins, i).name, bus, offset, width);
    }
}

/* It replays the inputs from the native log. */
static char *run_translation(const char *work, const variant *v, const char *translation,
                             char **trouble) {
    const gate *top = netlist_top(v->netlist);
    g_autoptr(GString) ports = g_string_new(NULL);
    connect(ports, top->outputs, "in");
    connect(ports, top->inputs, "out");
    g_autofree char *bench = g_strdup_printf(
        "module goldpin_check;\n  reg [%" PRIu32 " - 1:0] in, next;\n  wire [%" PRIu32
        " - 1:0] out;\n"
        "  reg unused;\n  integer log;\n  %s wrapper(%s);\n  initial begin\n"
        "    log = $fopen(\"native.txt\", \"r\");\n"
        "    while ($fscanf(log, \"%%b %%b\", next, unused) == 2) begin\n"
        "      in = next;\n      #1 $display(\"%%b\", out);\n    end\n  end\nendmodule\n",
        total_width(top->outputs), total_width(top->inputs), v->name, ports->str);
    g_autoptr(GPtrArray) compile = command_new("iverilog");
    const char *const words[] = {"-g2012", "-DGOLDPIN_CHECK", "-ocheck.vvp", translation,
                                 "check.sv"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        command_add(compile, "%s", words[i]);
    g_autoptr(GPtrArray) run = limited_command("vvp");
    command_add(run, "check.vvp");
    g_autoptr(GError) failure = NULL;
    g_autofree char *messages = NULL;
    char *out = NULL;
    const char *reason = NULL;
    if (!save_in(work, "check.sv", bench, &failure) ||
        !command_run(compile, work, NULL, EXIT_NOT_BUILT, &failure))
        reason = failure->message;
    else if (!child_run(run, work, &out, &messages))
        reason = *messages ? messages : "Icarus ran out of time";
    if (reason && !*trouble)
        *trouble = g_strdup(reason);
    return out ? out : g_strdup("");
}

static bool is_known(char bit) {
    return bit == '0' || bit == '1';
}

static void compare(comparison *c, const char *native, const char *translated, uint32_t width) {
    g_auto(GStrv) ours = g_strsplit_set(translated, "\n", -1);
    g_auto(GStrv) theirs = g_strsplit_set(native, "\n", -1);
    for (; ours[c->steps] && theirs[c->steps] && !c->differs; c->steps++) {
        const char *got = ours[c->steps];
        const char *want = strchr(theirs[c->steps], ' ');
        if (!want || strlen(++want) != width || strlen(got) != width)
            return;
        for (uint32_t bit = 0; bit < width && !c->differs; bit++) {
            bool known = is_known(got[bit]) && is_known(want[bit]);
            c->known += known;
            c->differs = known && got[bit] != want[bit];
            c->bit = bit;
        }
        if (c->differs) {
            c->native = g_strdup(want);
            c->translated = g_strdup(got);
        }
    }
}

static bool refuse(const comparison *c, const usage *u, const GArray *outputs, uint32_t clock,
                   GError **error) {
    guint port = 0;
    uint32_t offset = 0;
    while (offset + PIN(outputs, port).net->width <= c->bit)
        offset += PIN(outputs, port++).net->width;
    int width = (int)PIN(outputs, port).net->width;
    return FAIL(error, EXIT_NOT_BUILT,
                "the translation of %s to Verilog is at fault, not the core: in clock %" PRIu32
                " of the cross-check, %s is %.*s in the VHDL but %.*s in the translation",
                u->entity->name, clock, PIN(outputs, port).name, width, c->native + offset, width,
                c->translated + offset);
}

typedef struct {
    uint32_t clocks;
    uint64_t bits, known;
    char *trouble; /* that ended the last run */
} tally;

static void report(const tally *t, const usage *u, const variant *v) {
    uint64_t percent = t->bits ? t->known * 100 / t->bits : 0;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!t->known)
        PUT(text, "warning: the translation of %s is unchecked", u->entity->name);
    else
        PUT(text,
            "%sthe translation of %s agrees with GHDL's simulation for %" PRIu32
            " clocks, on the %" PRIu64 "%% of output bits that were defined",
            percent < 25 || t->clocks < FEWEST_CLOCKS ? "warning: " : "", u->entity->name,
            t->clocks, percent);
    const char *component = NULL;
    for (guint i = 0; i < v->netlist->gates->len; i++) {
        const gate *g = v->netlist->gates->pdata[i];
        component = gate_is_black_box(g) ? g->kind : component;
    }
    if (t->trouble)
        PUT(text, "; the cross-check stopped: %s", t->trouble);
    else if (component)
        PUT(text, "; the outputs of components such as %s count as undefined", component);
    else if (!t->known)
        g_string_append(text, "; no output bit was ever defined");
    g_autofree char *line = printable(text->str);
    fprintf(stderr, "goldpin: %s\n", line);
}

static bool check_once(const ghdl *g, const usage *u, const variant *v, const char *translation,
                       uint32_t clocks, tally *t, GError **error) {
    const GArray *outputs = netlist_top(v->netlist)->inputs;
    g_autoptr(GArray) clock_at = g_array_new(false, false, sizeof(uint32_t));
    g_autofree char *stimulus = stimulus_make(u, v->netlist, t->clocks, clocks, clock_at);
    g_auto(comparison) first = {0};
    g_autofree char *native = native_run(g, u, v, stimulus, &first.trouble);
    g_autofree char *translated = run_translation(g->work, v, translation, &first.trouble);
    compare(&first, native, translated, total_width(outputs));

    /* A simulation can differ from the hardware that the same VHDL describes. */
    g_auto(comparison) second = {0};
    if (first.differs) {
        g_autofree char *hardware = native_run_as_hardware(g, u, v, stimulus, &second.trouble);
        compare(&second, hardware, translated, total_width(outputs));
    }
    bool retried = first.differs && (second.differs || second.steps >= first.steps);
    comparison *c = retried ? &second : &first;
    t->clocks += c->steps ? g_array_index(clock_at, uint32_t, c->steps - 1) + 1 : 0;
    t->bits += (uint64_t)c->steps * total_width(outputs);
    t->known += c->known;
    t->trouble = g_steal_pointer(&c->trouble);
    return !c->differs || refuse(c, u, outputs, t->clocks - 1, error);
}

bool cross_check(const ghdl *g, const usage *u, const variant *v, const char *translation,
                 GError **error) {
    uint32_t clocks = CLAMP(GATE_CLOCKS / v->netlist->gates->len, FEWEST_CLOCKS, MOST_CLOCKS);
    tally t = {0};
    bool agrees = check_once(g, u, v, translation, clocks, &t, error);
    /* Random inputs can trip a range check, which ends a simulation. Others may get further. */
    for (uint32_t run = 1; run < MOST_RUNS && agrees && t.trouble && t.clocks &&
                           t.clocks < clocks && !strstr(t.trouble, "ran out");
         run++) {
        g_clear_pointer(&t.trouble, g_free);
        agrees = check_once(g, u, v, translation, clocks - t.clocks, &t, error);
    }
    if (agrees)
        report(&t, u, v);
    g_free(t.trouble);
    return agrees;
}
