#include "files/movie.h"

#include "files/text.h"
#include "sockets/bench.h"

#include <string.h>

enum { COMMAND_RESET = 1, COMMAND_POWER = 2, BUTTONS = 8 };

/* `|commands|RLDUTSBA|RLDUTSBA||`, where a dot or a space is a button that is up. */
static const char *parse_frame(const char *line, bool first, frame_input *input) {
    g_auto(GStrv) fields = g_strsplit(line + 1, "|", 4);
    guint64 commands;
    if (g_strv_length(fields) < 3 ||
        !g_ascii_string_to_unsigned(g_strstrip(fields[0]), 10, 0, UINT8_MAX, &commands, NULL))
        return "expected |commands|RLDUTSBA|RLDUTSBA||";
    if (commands & ~(guint64)(COMMAND_RESET | (first ? COMMAND_POWER : 0)))
        return "the only supported command is 1, reset";
    input->reset = commands & COMMAND_RESET;
    for (uint32_t pad = 0; pad < 2; pad++) {
        const char *buttons = fields[1 + pad];
        if (*buttons && strlen(buttons) != BUTTONS)
            return "a controller has 8 buttons, RLDUTSBA";
        for (; *buttons; buttons++)
            input->buttons[pad] = (uint8_t)(input->buttons[pad] << 1 | !strchr(". ", *buttons));
    }
    return NULL;
}

GArray *movie_load(const char *path, bool *is_pal, GError **error) {
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    g_autoptr(GRegex) pal = g_regex_new("^palFlag\\s+(1|true)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) unsupported = g_regex_new(
        "^(binary|fourscore|FDS)\\s+(1|true)|^savestate\\s|^port[01]\\s+2", G_REGEX_RAW, 0, NULL);
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(frame_input));
    *is_pal = false;
    char *rest = text;
    for (uint32_t i = 0; rest; i++) {
        const char *line = g_strstrip(strsep(&rest, "\n"));
        frame_input input = {0};
        const char *fault = NULL;
        if (*line == '|')
            fault = parse_frame(line, frames->len == 0, &input);
        else if (frames->len && !g_ascii_isalpha(*line) && *line != '#' && strchr(line, '|'))
            fault = "a frame must start with |; to pass over it would shift all that follow";
        else if (*line && g_regex_match(unsupported, line, 0, NULL))
            fault = "only text movies from power-on, for two controllers, are supported";
        else if (*line)
            *is_pal |= g_regex_match(pal, line, 0, NULL);
        if (fault) {
            set_error(error, EXIT_BAD_INPUT, "%s:%" PRIu32 ": %s", path, i + 1, fault);
            return NULL;
        }
        if (*line == '|')
            g_array_append_val(frames, input);
    }
    if (frames->len == 0) {
        set_error(error, EXIT_BAD_INPUT, "%s: not an FM2 movie: it has no input lines", path);
        return NULL;
    }
    return g_steal_pointer(&frames);
}
