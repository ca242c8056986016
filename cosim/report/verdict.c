#include "report/verdict.h"

#include "base/system.h"

exit_code verdict_code(const verify_result *result) {
    if (result->hung)
        return EXIT_HUNG;
    return result->total.failed[result->plan->how.level] || result->cut_short ? EXIT_DIFFERED
                                                                              : EXIT_AGREED;
}

const char *verdict_grade(const verify_result *result, level at) {
    if (result->total.cases[at] == 0 && (at < result->plan->strictest || !result->cut_short))
        return "skip";
    return result->total.failed[at] || result->cut_short ? "FAIL" : "pass";
}

char *verdict_reach(const finding *f) {
    level from = agrees_from(f);
    if (from == LEVELS)
        return g_strdup(f->cases[LEVEL_RESULT] ? "fails every level" : "fails down to instr");
    return g_strconcat("agrees at ", level_names[from], NULL);
}

void verdict_opcodes(const finding *f, bool opcodes[OPCODES]) {
    for (uint32_t opcode = 0; opcode < OPCODES; opcode++)
        opcodes[opcode] = f->opcodes[f->example.level][opcode];
}

uint64_t verdict_cases(const finding *f) {
    return f->cases[f->example.level];
}

void append_markup(GString *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, markup);
}

static void append_finding(GString *text, const judge *j, const finding *f) {
    g_autofree char *reach = verdict_reach(f);
    bool opcodes[OPCODES];
    verdict_opcodes(f, opcodes);
    g_string_append_printf(text, "\n%s: %" PRIu64 " case%s, %s\n  %s\n", f->name, verdict_cases(f),
                           verdict_cases(f) == 1 ? "" : "s", reach, f->summary);
    if (memchr(opcodes, true, sizeof opcodes)) {
        g_string_append(text, "  in:    ");
        append_mnemonics(text, j, opcodes);
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(text, "  first: %s\n", f->example.name);
    g_auto(GStrv) lines = g_strsplit(f->report, "\n", -1);
    for (char **line = lines; *line && **line && !g_str_has_prefix(*line, "before:"); line++)
        g_string_append_printf(text, "         %s\n", *line);
    if (f->replay)
        g_string_append_printf(text, "  input: %s\n", f->replay);
    if (f->waves) {
        g_string_append(text, "  waves: gtkwave");
        append_shell_word(text, f->waves);
        g_string_append_c(text, '\n');
    }
}

void verdict_as_text(const verify_result *result, GString *text) {
    const group_result *total = &result->total;
    g_string_append_printf(text, "%s in the %s socket: %" PRIu64 " cases, %" PRIu64 " cycles\n",
                           result->plan->name, result->plan->socket->name,
                           total->cases[result->plan->strictest], result->cycles_compared);
    for (guint i = 0; i < result->findings->len; i++) {
        const finding *f = result->findings->pdata[i];
        if (!f->waived)
            append_finding(text, result->plan->socket->judge, f);
    }
    g_string_append_c(text, '\n');
    for (guint i = 0; i < result->findings->len; i++) {
        const finding *f = result->findings->pdata[i];
        if (f->waived)
            g_string_append_printf(text, "waived:  %s, in %" PRIu64 " cases\n", f->name,
                                   verdict_cases(f));
    }
    if (total->skipped)
        g_string_append_printf(
            text, "skipped: %" PRIu64 " cases that build on one that already differs\n",
            total->skipped);
    if (result->cut_short)
        g_string_append_printf(text, "stopped: %s\n", result->cut_short);
    const char *verdict_mark = result->is_part ? "  <- this shard only" : "  <- the verdict";
    for (level at = LEVEL_BUS; at < LEVELS; at++)
        g_string_append_printf(text, "%-8s %s  %" PRIu64 " of %" PRIu64 " cases agree%s\n",
                               level_names[at], verdict_grade(result, at),
                               total->cases[at] - total->failed[at], total->cases[at],
                               at == result->plan->how.level ? verdict_mark : "");
}

static json_t *finding_json(const finding *f) {
    bool opcodes[OPCODES];
    verdict_opcodes(f, opcodes);
    level from = agrees_from(f);
    json_t *first = json_pack("{sI ss? ss}", "cycle", (json_int_t)f->first.cycle, "signal",
                              f->first.signal, "case", f->example.name);
    return json_pack("{ss ss sI ss? so so so so? so?}", "kind", f->name, "summary", f->summary,
                     "count", (json_int_t)verdict_cases(f), "agrees_at",
                     from == LEVELS ? NULL : level_names[from], "opcodes", opcodes_json(opcodes),
                     "first", first, "report", json_text(f->report), "waves",
                     f->waves ? json_text(f->waves) : NULL, "rom",
                     f->input ? json_text(f->input->pdata[0]) : NULL);
}

void verdict_as_json(const verify_result *result, json_t *json) {
    static const char *const results[] = {
        [EXIT_AGREED] = "agreed", [EXIT_DIFFERED] = "diverged", [EXIT_HUNG] = "hung"};
    const verify_plan *plan = result->plan;
    const group_result *total = &result->total;
    json_t *grades = json_object();
    json_t *causes = json_array();
    json_t *waived = json_object();
    for (level at = LEVEL_BUS; at < LEVELS; at++)
        json_object_set_new(grades, level_names[at],
                            json_pack("{sb sI sI}", "passed",
                                      g_str_equal(verdict_grade(result, at), "pass"), "cases",
                                      (json_int_t)total->cases[at], "failed",
                                      (json_int_t)total->failed[at]));
    for (guint i = 0; i < result->findings->len; i++) {
        const finding *f = result->findings->pdata[i];
        if (f->waived) {
            json_object_set_new(waived, f->name, json_integer((json_int_t)verdict_cases(f)));
            continue;
        }
        json_t *row = finding_json(f);
        json_array_append_new(causes, row);
        if (f->cases[plan->how.level] && !json_object_get(json, "first"))
            json_object_set(json, "first", json_object_get(row, "first"));
    }
    json_object_update_new(json, json_pack("{so ss ss ss sI sI ss? so so so}", "core",
                                           json_text(plan->name), "socket", plan->socket->name,
                                           "level", level_names[plan->how.level], "result",
                                           results[verdict_code(result)], "compared",
                                           (json_int_t)result->cycles_compared, "skipped",
                                           (json_int_t)total->skipped, "stopped", result->cut_short,
                                           "levels", grades, "causes", causes, "waived", waived));
}

static void append_junit_failure(GString *xml, const verify_result *result, const group_result *g) {
    level at = result->plan->how.level;
    append_markup(xml, "<failure message=\"%" PRIu64 " of %" PRIu64 " cases differ\">",
                  g->failed[at], g->cases[at]);
    for (guint i = 0; i < result->findings->len; i++) {
        const finding *f = result->findings->pdata[i];
        if (!f->waived && g_ptr_array_find_with_equal_func(g->causes, f->name, g_str_equal, NULL))
            append_markup(xml, "%s: %s\n", f->name, f->summary);
    }
    g_string_append(xml, "</failure>");
}

char *verdict_as_junit(const verify_result *result) {
    level at = result->plan->how.level;
    g_autofree char *name = printable(result->plan->name);
    g_autoptr(GString) cases = g_string_new(NULL);
    uint32_t failures = 0;
    uint32_t skipped = 0;
    for (const group_result *g = result->groups; g < result->groups + result->group_count; g++) {
        append_markup(cases, "<testcase classname=\"%s\" name=\"%s\">", name, g->name);
        if (g->failed[at])
            append_junit_failure(cases, result, g);
        g_string_append(cases, g->cases[at] ? "</testcase>\n" : "<skipped/></testcase>\n");
        failures += g->failed[at] != 0;
        skipped += g->cases[at] == 0;
    }
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    append_markup(xml,
                  "<testsuite name=\"%s at level %s\" tests=\"%" PRIu32 "\" failures=\"%" PRIu32
                  "\" errors=\"0\" skipped=\"%" PRIu32 "\">\n",
                  name, level_names[at], result->group_count, failures, skipped);
    g_string_append_printf(xml, "%s</testsuite>\n</testsuites>\n", cases->str);
    return g_string_free(xml, false);
}
