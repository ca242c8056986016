#include "support/wave_text.h"

#include "wave/reader.h"

static void add_values(GString *text, const wave_reader *wave) {
    g_string_append_printf(text, "\n#%" PRIu64, wave->time);
    for (const wave_signal *s = wave->signals; s < wave->signals + wave->signal_count; s++) {
        g_autofree char *room = g_malloc(s->bits + 1);
        g_string_append_c(text, ' ');
        g_string_append_len(text, wave_value(wave, s, room), s->bits ? (gssize)s->bits : -1);
    }
}

const char *wave_text(const char *path) {
    static GString *text;
    text = text ? g_string_truncate(text, 0) : g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(wave_reader) wave = wave_read(path, &error);
    for (uint32_t i = 0; wave && i < wave->signal_count; i++)
        g_string_append_printf(text, "%s%s/%" PRId32 ":%" PRId32, i ? " " : "",
                               wave->signals[i].name, wave->signals[i].left,
                               wave->signals[i].right);
    while (wave && wave_next_time(wave, &error))
        add_values(text, wave);
    if (error)
        g_string_append_printf(text, "\n%s: %s",
                               exit_code_of(error) == EXIT_BAD_INPUT ? "error" : "?",
                               error->message);
    else if (wave)
        g_string_append_printf(text, "\n%s %" PRIu64, wave->was_cut ? "cut" : "end",
                               wave->end_time);
    return text->str;
}
