#include "files/scene_index.h"

#include "files/text.h"
#include "sockets/rdp/program.h"

#include <string.h>

enum { NAME, COLOR_ADDR, COLOR_BYTES, Z_ADDR, Z_BYTES, WIDTH, BPP, COLUMNS };

static const char *const titles[COLUMNS] = {"name",    "color_addr", "color_bytes", "z_addr",
                                            "z_bytes", "width",      "bpp"};

typedef struct {
    const char *separators;
    int32_t places[COLUMNS];
} layout;

bool is_scene_index(const char *path, GBytes *file) {
    enum { START = 4096 };
    g_autofree char *name = g_ascii_strdown(path, -1);
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(file, 0, MIN(g_bytes_get_size(file), START));
    g_autofree char *text = text_from_bytes(start);
    return g_str_has_suffix(name, ".tsv") ||
           g_regex_match_simple("color.addr", text, G_REGEX_CASELESS, 0);
}

/* Without its quotes and padding. */
static char *cell_between(const char *start, const char *end) {
    char *cell = g_strndup(start, (gsize)(end - start));
    for (char *space = cell; (space = strstr(space, "\u00A0"));)
        memset(space, ' ', 2);
    size_t length = strlen(g_strstrip(cell));
    if (length && cell[length - 1] == '"')
        cell[length - 1] = ' ';
    if (*cell == '"')
        *cell = ' ';
    return g_strstrip(cell);
}

/* Spaces separate only after a word, as they come in runs. */
static GStrv split(const char *line, const char *separators) {
    GPtrArray *cells = g_ptr_array_new();
    bool is_quoted = false;
    const char *start = line, *at = line;
    for (; *at; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted || !strchr(separators, *at) || (*at == ' ' && (at == line || at[-1] == ' ')))
            continue;
        g_ptr_array_add(cells, cell_between(start, at));
        start = at + 1;
    }
    g_ptr_array_add(cells, cell_between(start, at));
    g_ptr_array_add(cells, NULL);
    return (GStrv)g_ptr_array_free(cells, false);
}

/* Returns whether the line is the header, which is the first to name a scene and its colour. */
static bool read_header(const char *line, layout *l) {
    l->separators = strchr(line, '\t') ? "\t" : strpbrk(line, ",;|") ? ",;|" : " ";
    g_auto(GStrv) cells = split(line, l->separators);
    for (uint32_t column = 0; column < COLUMNS; column++) {
        l->places[column] = -1;
        for (int32_t i = 0; cells[i] && l->places[column] < 0; i++) {
            if (g_ascii_strcasecmp(g_strdelimit(cells[i], " -", '_'), titles[column]) == 0)
                l->places[column] = i;
        }
    }
    return l->places[NAME] >= 0 && (l->places[COLOR_ADDR] >= 0 || l->places[Z_ADDR] >= 0);
}

static bool read_number(const char *cell, uint32_t column, uint32_t *value, GError **error) {
    /* This takes 0x numbers, and a spreadsheet's 12288.0 too. */
    char *end;
    double number = g_ascii_strtod(cell, &end);
    bool is_valid =
        g_ascii_isdigit(*cell) && !*end && number <= RDP_RDRAM_LIMIT && number == (uint32_t)number;
    if (!is_valid && (*cell || column < WIDTH))
        return FAIL(error, EXIT_BAD_INPUT, "%s must be a whole number within 8 MiB, not '%s'",
                    titles[column], cell);
    *value = (uint32_t)number;
    return true;
}

static bool read_row(const char *line, const layout *l, GArray *rows, GError **error) {
    g_auto(GStrv) cells = split(line, l->separators);
    g_autofree char *all = g_strjoinv("", cells);
    if (!*all || *all == '#')
        return true;
    const char *texts[COLUMNS];
    uint32_t n[COLUMNS];
    for (uint32_t column = 0; column < COLUMNS; column++) {
        texts[column] =
            (guint)l->places[column] < g_strv_length(cells) ? cells[l->places[column]] : "";
        if (column != NAME && !read_number(texts[column], column, &n[column], error))
            return false;
    }
    if (!*texts[NAME])
        return FAIL(error, EXIT_BAD_INPUT, "the scene has no name");
    if (n[COLOR_ADDR] + n[COLOR_BYTES] > RDP_RDRAM_LIMIT ||
        n[Z_ADDR] + n[Z_BYTES] > RDP_RDRAM_LIMIT)
        return FAIL(error, EXIT_BAD_INPUT, "an image runs past the end of RDRAM");
    if (n[COLOR_BYTES] == 0 && n[Z_BYTES] == 0)
        return FAIL(error, EXIT_BAD_INPUT, "the scene has no bytes to check");
    scene_row row = {g_strdup(texts[NAME]),
                     n[COLOR_ADDR],
                     n[COLOR_BYTES],
                     n[Z_ADDR],
                     n[Z_BYTES],
                     n[WIDTH],
                     n[BPP]};
    g_array_append_val(rows, row);
    return true;
}

static void row_clear(void *row) {
    g_free(((scene_row *)row)->name);
}

static bool read_lines(char **lines, const char *path, GArray *rows, GError **error) {
    layout l;
    size_t at = 0;
    while (lines[at] && !read_header(lines[at], &l))
        at++;
    if (!lines[at])
        return FAIL(
            error, EXIT_BAD_INPUT,
            "%s: no row names the columns name, color_addr, color_bytes, z_addr and z_bytes", path);
    for (uint32_t column = 0; column < WIDTH; column++) {
        if (l.places[column] < 0)
            return FAIL(error, EXIT_BAD_INPUT, "%s:%zu: there is no column %s", path, at + 1,
                        titles[column]);
    }
    while (lines[++at]) {
        if (!read_row(lines[at], &l, rows, error)) {
            g_prefix_error(error, "%s:%zu: ", path, at + 1);
            return false;
        }
    }
    return rows->len || FAIL(error, EXIT_BAD_INPUT, "%s lists no scenes", path);
}

GArray *scene_index_parse(const char *path, GBytes *file, GError **error) {
    if (!is_size_within(path, g_bytes_get_size(file), (size_limit){"an index of scenes", 16},
                        error))
        return NULL;
    g_autofree char *text = text_from_bytes(file);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(scene_row));
    g_array_set_clear_func(rows, row_clear);
    return read_lines(lines, path, rows, error) ? g_steal_pointer(&rows) : NULL;
}
