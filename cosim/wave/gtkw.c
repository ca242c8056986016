#include "wave/gtkw.h"

#include "base/system.h"

/* GTKWave finds the dump relative to the save file, so the pair can be moved, and a character
 * that this format cannot hold can be replaced. */
static void add_path(GString *text, const char *key, const char *base, const char *suffix) {
    g_autofree char *path = g_canonicalize_filename(base, NULL);
    g_string_append_printf(text, "[%s] \"%s%s\"\n", key, g_strdelimit(path, "\"\r\n", '_'), suffix);
}

GString *gtkw_new(const char *base, const gtkw_view *view) {
    GString *text = g_string_new(NULL);
    add_path(text, "dumpfile", base, ".fst");
    add_path(text, "savefile", base, ".gtkw");
    g_string_append_printf(text, "[timestart] %" PRIu64 "\n[size] 1500 1000\n*-%u.0 %" PRIu64,
                           view->start, g_bit_storage(view->step) + 1, view->marker);
    for (uint32_t i = 0; i < view->named_count; i++)
        g_string_append_printf(text, " %" PRIu64, view->named_markers[i]);
    g_string_append(text, "\n[signals_width] 260\n[sst_width] 220\n[sst_expanded] 1\n");
    return text;
}

void gtkw_add_trace(GString *text, const char *name, uint32_t bits, const char *label,
                    gtkw_format format, gtkw_color color) {
    g_string_append_printf(text, "@%x\n[color] %d\n", bits == 1 ? GTKW_BINARY : format, color);
    if (label)
        g_string_append_printf(text, "+{%s} ", label);
    g_string_append(text, name);
    if (bits > 1)
        g_string_append_printf(text, "[%" PRIu32 ":0]", bits - 1);
    g_string_append_c(text, '\n');
}

bool gtkw_save(const GString *text, const char *base, GError **error) {
    g_autofree char *path = g_strconcat(base, ".gtkw", NULL);
    return write_file(path, text->str, text->len, error);
}
