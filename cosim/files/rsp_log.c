#include "files/rsp_log.h"

#include "files/lines.h"

#include <string.h>

struct rsp_log {
    line_stream *lines;
    char *ahead;     /* the next line that is not blank, or NULL */
    GError *failure; /* in reading that */
    bool was_cut;
};

bool is_rsp_log(const char *path) {
    g_autofree char *text = peek_at_text(path);
    return g_regex_match_simple("^[ \t]*(Reset\\s*$|(#[ \t]+\\w+[ \t]+)?PC[ \t]+\\w+[ \t]+OP[ \t])",
                                text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static void read_ahead(rsp_log *log) {
    log->ahead = NULL;
    while (!log->ahead && lines_next(log->lines, &log->failure)) {
        bool is_whole = line_is_ended(log->lines->text);
        char *text = g_strstrip(log->lines->text->str);
        log->was_cut = !is_whole && *text;
        if (*text && is_whole)
            log->ahead = text;
    }
}

rsp_log *rsp_log_open(const char *path, GError **error) {
    line_stream *lines = lines_open(path, error);
    if (!lines)
        return NULL;
    rsp_log *log = g_new0(rsp_log, 1);
    log->lines = lines;
    read_ahead(log);
    return log;
}

void rsp_log_free(rsp_log *log) {
    lines_free(log->lines);
    g_clear_error(&log->failure);
    g_free(log);
}

bool rsp_log_was_cut(const rsp_log *log) {
    return log->was_cut;
}

static const char *next_word(char **rest) {
    const char *word = strtok_r(NULL, " \t", rest);
    return word ? word : "";
}

/* RSP_UNLISTED if the next word is not that many digits. */
static rsp_listing next_hex(char **rest, size_t digits, uint64_t *value) {
    const char *word = next_word(rest);
    if (strlen(word) != digits || strspn(word, "0123456789ABCDEFabcdefXUZxuz") != digits)
        return RSP_UNLISTED;
    char *end;
    *value = g_ascii_strtoull(word, &end, 16);
    return strpbrk(word, "XUZxuz") ? RSP_LISTED_AS_X : RSP_LISTED;
}

static uint32_t decimal(const char *text, size_t digits) {
    return strspn(text, "0123456789") == digits ? (uint32_t)g_ascii_strtoull(text, NULL, 10)
                                                : UINT32_MAX;
}

/* RSP_ITEMS for a name that is none. */
static uint32_t item_named(const char *name, size_t *digits) {
    static const char *const flags[] = {"VCO", "VCC", "VCE"};
    size_t length = strlen(name);
    for (uint32_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        *digits = i == 2 ? 2 : 4;
        if (g_str_equal(name, flags[i]))
            return RSP_ITEM_FLAGS + i;
    }
    *digits = name[0] == 'R' ? 8 : name[0] == 'A' ? 12 : 4;
    if (name[0] == 'R' && length == 3 && decimal(name + 1, 2) < 32)
        return decimal(name + 1, 2);
    if (name[0] == 'A' && length == 2 && decimal(name + 1, 1) < 8)
        return RSP_ITEM_ACC + decimal(name + 1, 1);
    if (name[0] == 'V' && length == 5 && name[3] == '|' && decimal(name + 1, 2) < 32 &&
        decimal(name + 4, 1) < 8)
        return RSP_ITEM_LANES + 8 * decimal(name + 1, 2) + decimal(name + 4, 1);
    return RSP_ITEMS;
}

static bool parse_result(const char *name, char **rest, rsp_log_line *line) {
    uint64_t addr, value = 0;
    if (g_str_equal(name, "DM")) {
        if (next_hex(rest, 3, &addr) != RSP_LISTED || line->stored[addr % RSP_STORE_BYTES].listed)
            return false;
        rsp_listing listed = next_hex(rest, 2, &value);
        line->stored[addr % RSP_STORE_BYTES].listed = listed;
        line->stored[addr % RSP_STORE_BYTES].addr = (uint16_t)addr;
        line->stored[addr % RSP_STORE_BYTES].value = (uint8_t)value;
        return listed;
    }
    size_t digits;
    uint32_t item = item_named(name, &digits);
    if (item == RSP_ITEMS || line->listed[item])
        return false;
    line->listed[item] = (uint8_t)next_hex(rest, digits, &line->values[item]);
    return line->listed[item];
}

static bool parse(char *text, rsp_log_line *line) {
    char *rest;
    uint64_t pc, word;
    const char *first = strtok_r(text, " \t", &rest);
    if (first && g_str_equal(first, "#") && *next_word(&rest))
        first = next_word(&rest);
    if (g_strcmp0(first, "PC") != 0 || next_hex(&rest, 3, &pc) != RSP_LISTED ||
        !g_str_equal(next_word(&rest), "OP") || next_hex(&rest, 8, &word) != RSP_LISTED)
        return false;
    line->pc = (uint32_t)pc;
    line->word = (uint32_t)word;
    for (const char *name; *(name = next_word(&rest)); line->lacks_results = false) {
        if (!parse_result(name, &rest, line))
            return false;
    }
    return true;
}

static bool is_at_start(const rsp_log *log) {
    return log->ahead && g_str_equal(log->ahead, "Reset");
}

bool rsp_log_next(rsp_log *log, rsp_log_line *line, GError **error) {
    *line = (rsp_log_line){.follows_start = is_at_start(log), .lacks_results = true};
    while (is_at_start(log))
        read_ahead(log);
    if (log->failure)
        g_propagate_error(error, g_error_copy(log->failure));
    if (!log->ahead)
        return false;
    line->number = log->lines->number;
    if (!parse(log->ahead, line))
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s:%" PRIu64 ": this line is neither `Reset` nor an instruction with its "
                    "results, as `PC 008 OP 8C010204 R01 4E0A8000`",
                    log->lines->path, log->lines->number);
    read_ahead(log);
    line->lacks_results &= !log->ahead || is_at_start(log);
    return true;
}
