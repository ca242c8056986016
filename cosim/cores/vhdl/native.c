#include "cores/vhdl/native.h"

#include <stdlib.h>
#include <string.h>

/* A port's type may be declared anywhere, so the bench tries these ways to reach a pin until GHDL
 * accepts one. @n is the pin, @t its type, @s its part of the input line and @w its width. */
static const struct {
    const char *drive, *show;
} ways[] = {
    {"@n <= goldpin_logic'val(2 + goldpin_number(@s, 0, 1));", "goldpin_text(@n)"},
    {"@n <= @t(goldpin_bits(@s));", "goldpin_text(goldpin_vector(@n))"},
    {"@n <= @t'val(goldpin_number(@s, @t'pos(@t'low), @t'pos(@t'high)));",
     "goldpin_text(@t'pos(@n), @w)"},
    {"@n <= goldpin_bits(@s);", "goldpin_text(goldpin_vector(@n))"},
    {"@n <= ieee.numeric_std.unsigned(goldpin_bits(@s));", "goldpin_text(goldpin_vector(@n))"},
    {"@n <= ieee.numeric_std.signed(goldpin_bits(@s));", "goldpin_text(goldpin_vector(@n))"},
    {"null;", "string'(1 to @w => 'x')"},
};

typedef struct {
    gate_pin pin;
    bool is_input;
    uint32_t offset;
    uint32_t way;
} bench_pin;

static void put_statement(GString *out, const char *form, const bench_pin *p) {
    for (const char *c = form; *c; c++) {
        if (*c != '@')
            g_string_append_c(out, *c);
        else if (*++c == 'w')
            PUT(out, "%" PRIu32, p->pin.net->width);
        else if (*c == 's')
            PUT(out, "goldpin_in(%" PRIu32 " to %" PRIu32 ")", p->offset + 1,
                p->offset + p->pin.net->width);
        else
            PUT(out, "%s%s", *c == 't' ? "goldpin_type_" : "", p->pin.name);
    }
}

static void put_pins(GString *out, const GArray *pins, bool drive) {
    for (guint i = 0; i < pins->len; i++) {
        const bench_pin *p = &g_array_index(pins, bench_pin, i);
        if (drive && !p->is_input)
            continue;
        if (!drive && !p->is_input && !p->offset)
            g_string_append(out, "std.textio.write(goldpin_out, character'(' '));\n");
        g_string_append(out, drive ? "" : "std.textio.write(goldpin_out, ");
        put_statement(out, drive ? ways[p->way].drive : ways[p->way].show, p);
        /* GHDL quotes the line that it rejects. */
        PUT(out, "%s -- goldpin pin %u\n", drive ? "" : ");", i);
    }
}

static char *bench_text(const usage *u, const variant *v, const GArray *pins) {
    GString *out = g_string_new(NULL);
    g_autoptr(GString) map = g_string_new(NULL);
    PUT(out,
        "library ieee;\nuse work.goldpin_bench.all;\n%s\nentity goldpin_check is\n%send;\n"
        "architecture bench of goldpin_check is\n"
        "subtype goldpin_logic is ieee.std_logic_1164.std_ulogic;\n"
        "subtype goldpin_vector is ieee.std_logic_1164.std_logic_vector;\n",
        u->entity->context, v->generics);
    for (uint32_t i = 0; i < u->entity->ports->len; i++) {
        const formal *f = FORMAL(u->entity->ports, i);
        if (usage_leaves_open(u, i))
            continue;
        PUT(out, "subtype goldpin_type_%s is %s;\nsignal %s : goldpin_type_%s;\n", f->name, f->type,
            f->name, f->name);
        PUT(map, "%s%s", map->len ? ", " : "", f->name);
    }
    PUT(out,
        "begin\ngoldpin_wrapper : entity work.%s port map (%s);\nprocess\n"
        "file goldpin_steps : std.textio.text open read_mode is \"stimulus.txt\";\n"
        "file goldpin_log : std.textio.text open write_mode is \"native.txt\";\n"
        "variable goldpin_in, goldpin_out : std.textio.line;\n"
        "begin\nwhile not std.textio.endfile(goldpin_steps) loop\n"
        "std.textio.readline(goldpin_steps, goldpin_in);\n",
        v->name, map->str);
    put_pins(out, pins, true);
    g_string_append(out, "wait for 1 us;\n");
    put_pins(out, pins, false);
    g_string_append(out, "std.textio.writeline(goldpin_log, goldpin_out);\n"
                         "end loop;\nwait;\nend process;\nend;\n");
    return g_string_free(out, false);
}

static GArray *list_pins(const netlist *n) {
    GArray *pins = g_array_new(false, false, sizeof(bench_pin));
    const GArray *sides[] = {netlist_top(n)->outputs, netlist_top(n)->inputs};
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t i = 0, offset = 0; i < sides[side]->len; i++) {
            gate_pin pin = PIN(sides[side], i);
            if (pin.net->width)
                g_array_append_vals(pins, &(bench_pin){pin, !side, offset, pin.net->width > 1}, 1);
            offset += pin.net->width;
        }
    }
    return pins;
}

static bool try_other_ways(GArray *pins, const char *messages) {
    bool changed = false;
    for (guint i = 0; i < pins->len; i++) {
        g_autofree char *mark = g_strdup_printf("-- goldpin pin %u\n", i);
        bench_pin *p = &g_array_index(pins, bench_pin, i);
        if (strstr(messages, mark) && p->way + 1 < G_N_ELEMENTS(ways)) {
            p->way++;
            changed = true;
        }
    }
    return changed;
}

static char *first_error(const char *messages) {
    g_autoptr(GPtrArray) found =
        find_all("^(?!.*:(warning|note):).*(error|:\\d+:\\d+:).*", messages);
    return g_strdup(found->len ? ((char **)found->pdata[0])[0] : "it ran out of time or memory");
}

char *native_run(const ghdl *g, const usage *u, const variant *v, const char *stimulus,
                 char **trouble) {
    g_autoptr(GArray) pins = list_pins(v->netlist);
    g_autofree char *package = bundled_path(NATIVE_PACKAGE);
    g_autofree char *wrapper = g_strconcat(v->name, ".vhd", NULL);
    const char *const files[] = {package, wrapper, "check.vhd", NULL};
    g_autofree char *messages = NULL;
    bool made;
    do {
        g_autofree char *bench = bench_text(u, v, pins);
        save_in(g->work, "check.vhd", bench, NULL);
        made = ghdl_make(g, files, "goldpin_check", &messages);
    } while (!made && try_other_ways(pins, messages));

    save_in(g->work, "stimulus.txt", stimulus, NULL);
    save_in(g->work, "native.txt", "", NULL);
    g_autoptr(GPtrArray) command = ghdl_command(g, "-r");
    command_add(command, "goldpin_check");
    command_add(command, "--assert-level=none");
    command_add(command, "--ieee-asserts=disable");
    command_add(command, "--max-stack-alloc=0");
    g_autofree char *out = NULL;
    if (made)
        g_clear_pointer(&messages, g_free);
    if (!made || !child_run(command, g->work, &out, &messages)) {
        g_autofree char *all = g_strconcat(messages, out, NULL);
        *trouble = first_error(all);
    }
    return load_from(g->work, "native.txt");
}

static gboolean delay_if_clocked(const GMatchInfo *match, GString *out, void *unused) {
    (void)unused;
    g_autofree char *process = g_match_info_fetch(match, 0);
    g_autofree char *delayed =
        replace_all("(?i)(" STATEMENT_START
                    "[\\w.]+\\s*(?:(\\((?:[^()]++|(?2))*\\))[\\w.\\s]*)*<=" PLAIN_VALUE ");",
                    process, "\\1 after 1 ns;");
    g_string_append(out, matches("(?i)ing_edge|'event", process) ? delayed : process);
    return false;
}

static char *as_hardware(const char *code) {
    g_autoptr(GRegex) process = pattern_new("(?i)" PROCESS);
    g_autofree char *delayed =
        g_regex_replace_eval(process, code, -1, 0, 0, delay_if_clocked, NULL, NULL);
#define DECLARED "(?i)(\\b(?:signal\\s[\\w\\s,]+:|variable\\s[\\w\\s,]+:|out)\\s*"
    g_autofree char *woken =
        replace_all("(?i)\\bprocess\\s*(\\((?:[^()]++|(?1))*\\))", delayed, "process (all)");
    g_autofree char *bits = replace_all(DECLARED "std_u?logic)(?=\\s*[;)])", woken, "\\1 := '0'");
    return replace_all(DECLARED "(?:std_u?logic_vector|unsigned|signed)\\s*"
                                "(\\((?:[^()]++|(?2))*\\)))(?=\\s*[;)])",
                       bits, "\\1 := (others => '0')");
}

char *native_run_as_hardware(const ghdl *g, const usage *u, const variant *v, const char *stimulus,
                             char **trouble) {
    g_auto(ghdl) copy = {0};
    ghdl_copy(&copy, g, as_hardware);
    copy.is_2008 = true;
    return native_run(&copy, u, v, stimulus, trouble);
}
