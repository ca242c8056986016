/* Which lines of a log are instructions, which are a logger's remarks, and which are junk. */
#include "files/cpu_log/parse.h"

#include <string.h>

enum { MOST_TITLE_LINES = 64 };

/* Any two of these make a line an instruction's, however damaged. */
static bool has_registers(const log_line *line) {
    return __builtin_popcount(line->columns & (LOG_REGISTERS & ~LOG_PC)) >= 2;
}

bool is_cpu_log(const char *path) {
    g_autofree char *text = peek_at_text(path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i] && i < MOST_TITLE_LINES; i++) {
        log_line line;
        parse_log_line(lines[i], &line);
        if (has_registers(&line))
            return true;
    }
    return false;
}

cpu_log *cpu_log_open(const char *path, GError **error) {
    line_stream *lines = lines_open(path, error);
    if (!lines)
        return NULL;
    cpu_log *log = g_new0(cpu_log, 1);
    log->path = path;
    log->lines = lines;
    return log;
}

void cpu_log_free(cpu_log *log) {
    lines_free(log->lines);
    g_free(log);
}

/* Mesen's `[NMI - Cycle: 206085]`, FCEUX's own words, or a comment. */
static bool is_remark(const char *text) {
    static const char *const starts[] = {"[", "#", "//", "Log Start", "Logging ", "Breakpoint "};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (g_ascii_strncasecmp(text, starts[i], strlen(starts[i])) == 0)
            return true;
    }
    return !*text;
}

static size_t last_column_length(const char *text) {
    const char *colon = strrchr(text, ':');
    return strlen(colon ? colon : text);
}

/* For a last line without a newline. Its last number may have lost digits. */
static bool seems_cut(const cpu_log *log, const log_line *line, const char *text) {
    if (line->columns != log->last.columns)
        return log->last.number != 0;
    if (line->columns & LOG_COUNT)
        return line->count < log->last.count;
    return (line->columns & LOG_DOT) && last_column_length(text) < log->last_length;
}

bool cpu_log_next(cpu_log *log, log_line *line, GError **error) {
    while (lines_next(log->lines, error)) {
        bool is_ended = line_is_ended(log->lines->text);
        char *text = log->lines->text->str;
        if (is_remark(g_strstrip(text)))
            continue;
        const char *problem = parse_log_line(text, line);
        if (!log->last.number && !has_registers(line))
            continue;
        log->was_cut = !is_ended && (problem || seems_cut(log, line, text));
        if (log->was_cut)
            return false;
        if (!problem && log->last.number && line->columns != log->last.columns)
            problem = "its columns are not those of the lines before";
        if (problem)
            return FAIL(error, EXIT_BAD_INPUT, "%s: line %" PRIu64 ": %s", log->path,
                        log->lines->number, problem);
        line->number = log->lines->number;
        log->last = *line;
        log->last_length = last_column_length(text);
        return true;
    }
    return false;
}
