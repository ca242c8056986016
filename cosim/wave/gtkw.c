#include "wave/gtkw.h"

#include <math.h>

#include "base/system.h"

/* At a zoom of -N, so many pixels last 2 to the N units. */
enum { FRAME_PIXELS = 200 };

/* GTKWave would take what follows a line break as an order. */
static char *one_line(const char *text) {
    return g_strdelimit(printable(text), "\n\t", ' ');
}

/* GTKWave finds the dump relative to the save file, so the pair can be moved, and a character
 * that this format cannot hold can be replaced. */
static void add_path(GString *text, const char *key, const char *base, const char *suffix) {
    g_autofree char *path = g_canonicalize_filename(base, NULL);
    g_string_append_printf(text, "[%s] \"%s%s\"\n", key, g_strdelimit(path, "\"\r\n", '_'), suffix);
}

GString *gtkw_new(const char *base, const gtkw_view *view) {
    GString *text = g_string_new(NULL);
    add_path(text, "dumpfile", base, view->dump_suffix ? view->dump_suffix : ".fst");
    add_path(text, "savefile", base, ".gtkw");
    char zoom[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(zoom, sizeof zoom, "%f",
                    log2((double)MAX(view->step, 1) * FRAME_PIXELS / GTKW_STEP_PIXELS));
    g_string_append_printf(text, "[timestart] %" PRIu64 "\n[size] 1500 1000\n*-%s %" PRIu64,
                           view->start, zoom, view->marker);
    for (uint32_t i = 0; i < view->named_count; i++)
        g_string_append_printf(text, " %" PRIu64, view->named_markers[i]);
    g_string_append(text, "\n[signals_width] 300\n[sst_width] 170\n[sst_expanded] 1\n");
    for (uint32_t i = 0; view->marker_names && i < view->named_count; i++) {
        g_autofree char *name = one_line(view->marker_names[i]);
        g_string_append_printf(text, "[markername] %c%s\n", (char)('A' + i), name);
    }
    return text;
}

void gtkw_add_trace(GString *text, const char *name, uint32_t bits, const char *label,
                    gtkw_format format, gtkw_color color) {
    g_string_append_printf(text, "@%x\n[color] %d\n", bits == 1 ? GTKW_BINARY : format, color);
    if (label) {
        g_autofree char *line = one_line(label);
        g_string_append_printf(text, "+{%s} ", g_strdelimit(line, "{}", '|'));
    }
    g_string_append(text, name);
    if (bits > 1)
        g_string_append_printf(text, "[%" PRIu32 ":0]", bits - 1);
    g_string_append_c(text, '\n');
}

void gtkw_add_comment(GString *text, const char *comment) {
    g_autofree char *line = one_line(comment);
    g_string_append_printf(text, "@200\n-%s\n", line);
}

bool gtkw_save(const GString *text, const char *base, GError **error) {
    g_autofree char *path = g_strconcat(base, ".gtkw", NULL);
    return write_file(path, text->str, text->len, error);
}
