#include "report/verdict.h"

enum {
    LABEL_WIDTH = 130,
    CYCLE_WIDTH = 66,
    ROW_HEIGHT = 22,
    TRACE_HEIGHT = 16,
    SLANT = 3,
    DOT_CYCLES = 5
};

typedef struct {
    GString *page;
    const finding *finding;
    uint32_t first, cycles; /* the part of the window that is shown */
    uint32_t cycle_width, y;
} diagram;

static bool differs(const diagram *d, uint32_t cycle, uint32_t word) {
    const sample *model = &d->finding->window[MODEL][cycle];
    const sample *core_sample = &d->finding->window[CORE][cycle];
    return (model->valid & core_sample->valid & WORD_BIT(word)) &&
           model->words[word] != core_sample->words[word];
}

static void append_value(diagram *d, const probe *p, uint32_t value, uint32_t x, uint32_t width,
                         const char *style) {
    uint32_t middle = d->y + TRACE_HEIGHT / 2;
    append_markup(d->page,
                  "<path class=\"%s\" d=\"M%" PRIu32 " %" PRIu32 "l%d -%d h%" PRIu32
                  "l%d %d l-%d %d h-%" PRIu32 "z\"/>",
                  style, x, middle, SLANT, TRACE_HEIGHT / 2, width - 2 * SLANT, SLANT,
                  TRACE_HEIGHT / 2, SLANT, TRACE_HEIGHT / 2, width - 2 * SLANT);
    append_markup(d->page, "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\">", x + width / 2, middle + 4);
    g_string_append_printf(d->page, p->decimal ? "%0*" PRIu32 "</text>" : "%0*" PRIX32 "</text>",
                           p->decimal ? 1 : (p->bits + 3) / 4, value);
}

static void append_trace(diagram *d, const probe *p, side_index which, const char *owner) {
    append_markup(d->page, "<text class=\"label\" x=\"%d\" y=\"%" PRIu32 "\">%s %s</text>",
                  LABEL_WIDTH - 8, d->y + 12, owner, p->name);
    uint32_t width = d->cycle_width / MAX(p->slots, 1);
    int32_t previous = -1;
    for (uint32_t i = 0; i < d->cycles * p->slots; i++) {
        uint32_t cycle = d->first + i / p->slots;
        uint32_t word = p->word + i % p->slots;
        const sample *s = &d->finding->window[which][cycle];
        uint32_t x = LABEL_WIDTH + i * width;
        const char *style = which == CORE && differs(d, cycle, word) ? "wrong" : "right";
        if (!(s->valid & WORD_BIT(word)))
            continue;
        if (p->bits > 1) {
            append_value(d, p, s->words[word], x, width, style);
            continue;
        }
        int32_t y = (int32_t)(d->y + (s->words[word] ? 0 : TRACE_HEIGHT));
        append_markup(d->page,
                      "<path class=\"%s wire\" d=\"M%" PRIu32 " %" PRId32 "V%" PRId32 "h%" PRIu32
                      "\"/>",
                      style, x, previous < 0 ? y : previous, y, width);
        previous = y;
    }
    d->y += ROW_HEIGHT;
}

/* The bus always; another probe if it is the one at fault, or an input that moves. */
static bool is_shown(const diagram *d, const probe *p, bool per_dot) {
    const char *name = p->name;
    if (p->word == d->finding->first.word || g_str_equal(name, "addr") || g_str_equal(name, "we") ||
        g_str_has_suffix(name, "u_pc"))
        return true;
    if (p->slots > 1)
        return g_str_equal(name, "dot") || (per_dot && g_str_equal(name, "vram_addr"));
    if (g_str_equal(name, "dout") || g_str_equal(name, "din"))
        return true;
    bool moves = false;
    for (uint32_t i = 1; i < WINDOW_CYCLES; i++)
        moves |= d->finding->window[MODEL][i].words[p->word] !=
                 d->finding->window[MODEL][0].words[p->word];
    return p->bits == 1 &&
           (moves || (g_str_equal(name, "nmi") && d->finding->window[MODEL][0].words[p->word]));
}

void append_diagram(GString *page, const probe_table *table, const finding *f) {
    uint32_t marked = (uint32_t)(f->first.cycle - window_start_of(f));
    bool per_dot = false;
    for (const probe *p = table->probes; p < table->probes + table->count; p++)
        per_dot |= p->word == f->first.word && p->slots > 1;
    g_autoptr(GString) traces = g_string_new(NULL);
    diagram d = {traces, f, 0, WINDOW_CYCLES, CYCLE_WIDTH, ROW_HEIGHT};
    if (per_dot)
        d = (diagram){traces, f, marked - MIN(marked, DOT_CYCLES / 2), DOT_CYCLES, 180, ROW_HEIGHT};

    for (const probe *p = table->probes; p < table->probes + table->count; p++) {
        uint64_t in_model = 0;
        uint64_t in_core = 0;
        for (uint32_t i = d.first; i < d.first + d.cycles; i++) {
            in_model |= f->window[MODEL][i].valid;
            in_core |= f->window[CORE][i].valid;
        }
        uint64_t words = (WORD_BIT(p->slots) - 1) << p->word;
        if (!((in_model | in_core) & words) || !is_shown(&d, p, per_dot))
            continue;
        append_trace(&d, p, MODEL, p->compared ? "model" : "");
        if (p->compared && (in_core & words))
            append_trace(&d, p, CORE, "core");
        d.y += 6;
    }
    append_markup(page,
                  "<svg viewBox=\"0 0 %" PRIu32 " %" PRIu32
                  "\" role=\"img\" aria-label=\"timing diagram\">"
                  "<rect x=\"%" PRIu32 "\" width=\"%" PRIu32 "\" height=\"%" PRIu32 "\"/>",
                  LABEL_WIDTH + d.cycles * d.cycle_width, d.y,
                  LABEL_WIDTH + (marked - d.first) * d.cycle_width, d.cycle_width, d.y);
    append_markup(page, "<text class=\"label\" x=\"%d\" y=\"14\">cycle</text>", LABEL_WIDTH - 8);
    for (uint32_t i = 0; i < d.cycles; i++)
        append_markup(page, "<text x=\"%" PRIu32 "\" y=\"14\">%" PRIu64 "</text>",
                      LABEL_WIDTH + i * d.cycle_width + d.cycle_width / 2,
                      window_start_of(f) + d.first + i);
    g_string_append_printf(page, "%s</svg>\n", traces->str);
}
