/* One page that needs nothing else: no script, and no file beside it. */
#include "base/system.h"
#include "files/png_file.h"
#include "report/verdict.h"

#include <string.h>

static const char style[] =
    "body{font:15px/1.45 system-ui,sans-serif;color:#1d232a;background:#fff;max-width:1080px;"
    "margin:2em auto;padding:0 1em}h1{overflow-wrap:anywhere}h2{margin-top:1.6em}"
    "h3{margin:2em 0 .2em;padding-top:1em;border-top:1px solid #d5d9de}"
    "pre{background:#f4f5f7;padding:.8em;overflow-x:auto;font-size:13px}"
    "table{border-collapse:collapse}td,th{text-align:left;padding:.25em 1.2em .25em "
    "0;vertical-align:top}"
    "td a{white-space:nowrap}.grades{display:flex;gap:1em;flex-wrap:wrap}"
    ".grades div{flex:1;min-width:11em;padding:.7em 1em;border-radius:6px}.grades "
    "b{display:block;font-size:1.3em}"
    ".map{width:100%;table-layout:fixed;font:12px monospace}"
    ".map td,.map th{text-align:center;padding:.35em 0;border:2px solid #fff}.map i{opacity:.75}"
    ".map a{color:inherit}.key span{padding:.15em .6em;margin-right:.4em;white-space:nowrap}"
    ".l0{background:#cdebd3}.l1{background:#eef0b0}.l2{background:#fbd99a}.l3{background:#f7b58a}"
    ".l4{background:#f29a9a}.none{background:#e4e6e9}"
    "svg{width:100%;font:12px monospace}svg text{text-anchor:middle}svg .label{text-anchor:end}"
    "svg rect{fill:#fff3c4}svg path{fill:#fff;stroke:#4a5563}svg .wrong{fill:#fbd0d0;stroke:#c22}"
    "svg .wire{fill:none;stroke-width:2}figure{display:inline-block;width:32%;margin:0 1% 0 0}"
    "img{width:100%;image-rendering:pixelated}";

static void append_grades(GString *page, const verify_result *result) {
    const group_result *total = &result->total;
    g_string_append(page, "<div class=\"grades\">");
    for (level at = LEVEL_BUS; at < LEVELS; at++) {
        const char *grade = verdict_grade(result, at);
        const char *shade = g_str_equal(grade, "skip")   ? "none"
                            : g_str_equal(grade, "pass") ? "l0"
                                                         : "l4";
        append_markup(page,
                      "<div class=\"%s\"><b>%s: %s</b>%" PRIu64 " of %" PRIu64
                      " cases agree<br><small>%s</small></div>",
                      shade, level_names[at], grade, total->cases[at] - total->failed[at],
                      total->cases[at], result->plan->socket->chip->level_meanings[at]);
    }
    g_string_append(page, "</div>\n");
    if (total->skipped)
        append_markup(page,
                      "<p>%" PRIu64
                      " more cases build on one that already differs, and were skipped.</p>\n",
                      total->skipped);
    if (result->cut_short)
        append_markup(page, "<p><b>The battery stopped early:</b> %s.</p>\n", result->cut_short);
}

static void append_table(GString *page, const verify_result *result) {
    g_string_append(page, "<h2>Causes</h2>\n");
    if (result->findings->len == 0) {
        g_string_append(page, "<p>None.</p>\n");
        return;
    }
    g_string_append(page, "<table><tr><th>Cause<th>Cases<th>Level<th>What the core does\n");
    for (guint i = 0; i < result->findings->len; i++) {
        const finding *f = result->findings->pdata[i];
        g_autofree char *reach = f->waived ? g_strdup("waived") : verdict_reach(f);
        g_autofree char *name = printable(f->name);
        if (f->waived)
            append_markup(page, "<tr><td>%s", name);
        else
            append_markup(page, "<tr><td><a href=\"#%s\">%s</a>", name, name);
        append_markup(page, "<td>%" PRIu64 "<td>%s<td>%s\n", verdict_cases(f), reach, f->summary);
    }
    g_string_append(page, "</table>\n");
}

static void append_opcode(GString *page, const verify_result *result, uint8_t opcode) {
    g_autoptr(GString) causes = g_string_new(NULL);
    const finding *worst = NULL;
    level from = LEVEL_BUS;
    for (guint i = 0; i < result->findings->len; i++) {
        const finding *f = result->findings->pdata[i];
        bool named = false;
        for (level at = LEVEL_BUS; at < LEVELS && !f->waived; at++) {
            named |= f->opcodes[at][opcode];
            if (f->opcodes[at][opcode] && at >= from) {
                from = at + 1;
                worst = f;
            }
        }
        if (named)
            g_string_append_printf(causes, " %s", f->name);
    }
    /* Wrong memory at the end of a case has no instruction to its name. */
    const group_result *own = &result->groups[1 + opcode];
    if (from == LEVEL_RESULT && own->failed[LEVEL_RESULT])
        from = LEVELS;
    char shade[] = {'l', (char)('0' + from), '\0'};
    append_markup(page, "<td class=\"%s\" title=\"$%02X%s\">",
                  own->cases[LEVEL_BUS] ? shade : "none", opcode, causes->str);
    if (worst)
        append_markup(page, "<a href=\"#%s\">", worst->name);
    append_markup(page, gp_opcode_is_documented(opcode) ? "%s" : "<i>%s</i>",
                  gp_operation_name(gp_instructions[opcode].operation));
    g_string_append(page, worst ? "</a>" : "");
}

static void append_opcode_map(GString *page, const verify_result *result) {
    g_string_append(page, "<h2>Opcodes</h2>\n<p class=\"key\">");
    for (level at = LEVEL_BUS; at < LEVELS; at++)
        append_markup(page, "<span class=\"l%d\">agrees at %s</span> ", at, level_names[at]);
    g_string_append(
        page, "<span class=\"l4\">fails every level</span> <span class=\"none\">not run</span> "
              "<i>undocumented</i></p>\n<table class=\"map\"><tr><th>");
    for (uint32_t low = 0; low < 16; low++)
        append_markup(page, "<th>x%" PRIX32, low);
    for (uint32_t opcode = 0; opcode < OPCODES; opcode++) {
        if (opcode % 16 == 0)
            append_markup(page, "\n<tr><th>%" PRIX32 "x", opcode / 16);
        append_opcode(page, result, (uint8_t)opcode);
    }
    g_string_append(page, "</table>\n");
}

static void append_picture(GString *page, const picture *image, const char *caption) {
    g_autoptr(GBytes) png = png_encode(image);
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    append_markup(page,
                  "<figure><img alt=\"%s\" "
                  "src=\"data:image/png;base64,%s\"><figcaption>%s</figcaption></figure>",
                  caption, data, caption);
}

static void append_pictures(GString *page, picture *const pictures[SIDES]) {
    size_t size = (size_t)3 * pictures[MODEL]->width * pictures[MODEL]->height;
    g_autofree picture *marked = g_memdup2(pictures[MODEL], sizeof(picture) + size);
    for (size_t i = 0; i < size; i += 3) {
        if (memcmp(pictures[MODEL]->rgb + i, pictures[CORE]->rgb + i, 3) != 0)
            memcpy(marked->rgb + i, (uint8_t[]){0xFF, 0x20, 0xC0}, 3);
        else
            memset(marked->rgb + i, marked->rgb[i + 1] / 5, 3);
    }
    append_picture(page, pictures[MODEL], "model");
    append_picture(page, pictures[CORE], "core");
    append_picture(page, marked, "difference");
}

static void append_finding(GString *page, const verify_result *result, const finding *f) {
    g_autofree char *report = printable(f->report);
    g_autoptr(GString) files = g_string_new(NULL);
    if (f->waves)
        g_string_append_printf(files, "waves:   %s\n", f->waves);
    if (f->replay)
        g_string_append_printf(files, "program: %s\n", f->replay);
    g_autofree char *paths = printable(files->str);
    append_markup(page, "<h3 id=\"%s\">%s</h3>\n<p>First seen in: %s.</p>\n", f->name, f->name,
                  f->example.name);
    bool opcodes[OPCODES];
    verdict_opcodes(f, opcodes);
    g_autoptr(GString) mnemonics = g_string_new(NULL);
    append_mnemonics(mnemonics, result->plan->socket->judge, opcodes);
    if (mnemonics->len)
        append_markup(page, "<p>Instructions: %s.</p>\n", mnemonics->str);
    append_diagram(page, result->plan->socket->judge->table, f);
    if (f->pictures[MODEL])
        append_pictures(page, f->pictures);
    append_markup(page, "<pre>%s%s</pre>\n", report, paths);
}

char *verdict_as_html(const verify_result *result) {
    const verify_plan *plan = result->plan;
    g_autofree char *name = printable(plan->name);
    GString *page = g_string_new("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
                                 "<meta name=\"viewport\" content=\"width=device-width\">\n");
    g_string_append_printf(page, "<style>%s</style>\n", style);
    append_markup(page,
                  "<title>%s: Goldpin</title>\n<h1>%s</h1>\n<p>In the %s socket, over %" PRIu64
                  " cycles. The verdict is at level %s.</p>\n",
                  name, name, plan->socket->name, result->cycles_compared,
                  level_names[plan->how.level]);
    append_grades(page, result);
    append_table(page, result);
    if (plan->socket == &cpu6502_socket)
        append_opcode_map(page, result);
    for (guint i = 0; i < result->findings->len; i++) {
        if (!((const finding *)result->findings->pdata[i])->waived)
            append_finding(page, result, result->findings->pdata[i]);
    }
    g_string_append(page, "</html>\n");
    return g_string_free(page, false);
}
