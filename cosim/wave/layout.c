#include "wave/layout.h"

#include <glib/gstdio.h>
#include <string.h>

#include "wave/gtkw.h"

static void add_probe(GString *text, const char *side, const probe *p, gtkw_color color) {
    g_autofree char *name = g_strdup_printf("goldpin.%s.%s", side, p->name);
    g_autofree char *label = g_strdup_printf("%s %s", side, p->name);
    gtkw_add_trace(text, name, p->bits, label, p->decimal ? GTKW_DECIMAL : GTKW_HEX, color);
}

static void add_probes(GString *text, const wave_content *content, wave_mark mark, bool differing) {
    const probe_table *table = content->table;
    for (const probe *p = table->probes; p < table->probes + table->count; p++) {
        if ((p->compared && mark.words & WORD_RANGE(p->word, p->word + p->slots)) != differing)
            continue;
        add_probe(text, "model", p, GTKW_GREEN);
        if (content->core_words & WORD_BIT(p->word))
            add_probe(text, "core", p, differing ? GTKW_RED : GTKW_ORANGE);
    }
}

static void add_rows(GString *text, const wave_content *content, wave_mark mark) {
    g_string_append(text, "[treeopen] goldpin.\n[treeopen] goldpin.core.\n");
    for (const text_probe *t = content->table->texts; t->name; t++) {
        g_autofree char *name = g_strconcat("goldpin.text.", t->name, NULL);
        gtkw_add_trace(text, name, 0, NULL, GTKW_HEX, GTKW_PLAIN);
    }
    gtkw_add_trace(text, "goldpin.cycle", 64, NULL, GTKW_DECIMAL, GTKW_PLAIN);
    if (content->core_words)
        gtkw_add_trace(text, "goldpin.differs", 1, NULL, GTKW_BINARY, GTKW_RED);
    add_probes(text, content, mark, true);
    gtkw_add_comment(text, "");
    add_probes(text, content, mark, false);
}

/* A device or a link gets no layout beside it. */
static bool wants_layout(const char *path, const char *base) {
    GStatBuf status;
    g_autofree char *name = g_strconcat(base, ".gtkw", NULL);
    return g_lstat(path, &status) == 0 && S_ISREG(status.st_mode) && g_lstat(name, &status) != 0;
}

bool wave_write_layout(const char *path, const wave_content *content, wave_mark mark,
                       bool may_replace, GError **error) {
    const char *suffix = strrchr(path, '.');
    if (!suffix ||
        (g_ascii_strcasecmp(suffix, ".fst") != 0 && g_ascii_strcasecmp(suffix, ".vcd") != 0))
        return true;
    g_autofree char *base = g_strndup(path, (gsize)(suffix - path));
    if (!may_replace && !wants_layout(path, base))
        return true;
    const probe_table *table = content->table;
    uint64_t before = MIN(mark.cycle, table->cycles_in_view * 2U / 3);
    gtkw_view view = {.start = (mark.cycle - before) * table->cycle_ps,
                      .step = table->cycles_in_view * table->cycle_ps * GTKW_STEP_PIXELS /
                              GTKW_WAVE_PIXELS,
                      .marker = mark.cycle * table->cycle_ps,
                      .dump_suffix = suffix};
    g_autoptr(GString) text = gtkw_new(base, &view);
    add_rows(text, content, mark);
    return gtkw_save(text, base, error);
}
