#include "wave/writer.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Signal numbers. The prefix keeps their codes apart from Verilator's. */
enum { MODEL, CORE, SIDES };
enum { CYCLE_SIGNAL = SIDES * SAMPLE_WORDS, DIFFERS_SIGNAL, SIGNALS };
#define CODE "~~~~%zu"

struct wave_writer {
    wave_content content;
    char *path;
    FILE *out;
    GPid converter;
    uint64_t time, end_time;
    uint64_t values[SIGNALS];
    uint32_t slots; /* the most that a probe has */
    FILE *inner;
    uint64_t inner_half_clock; /* of the changes next in `inner` */
    uint64_t cycles_added;
};

static bool has(const wave_writer *wave, uint32_t side, const probe *p) {
    return side == MODEL || (wave->content.core_words & WORD_BIT(p->word));
}

static size_t signal_of(uint32_t side, const probe *p) {
    return (size_t)side * SAMPLE_WORDS + p->word;
}

static void declare(wave_writer *wave, size_t signal, const char *name, uint32_t bits) {
    fprintf(wave->out, "$var wire %" PRIu32 " " CODE " %s", bits, signal, name);
    if (bits > 1)
        fprintf(wave->out, " [%" PRIu32 ":0]", bits - 1);
    fputs(" $end\n", wave->out);
    wave->values[signal] = UINT64_MAX;
}

static void copy_inner_declarations(wave_writer *wave) {
    g_autofree char *line = NULL;
    size_t capacity;
    while (getline(&line, &capacity, wave->inner) > 0 && !strstr(line, "$enddefinitions")) {
        if (strstr(line, "$scope module TOP "))
            fputs("$scope module rtl $end\n", wave->out);
        else if (strstr(line, "$scope") || strstr(line, "$upscope") || strstr(line, "$var"))
            fputs(g_strchug(line), wave->out);
    }
}

static void write_header(wave_writer *wave) {
    const probe_table *table = wave->content.table;
    fputs("$timescale 1ps $end\n$scope module goldpin $end\n", wave->out);
    declare(wave, CYCLE_SIGNAL, "cycle", 64);
    if (wave->content.core_words)
        declare(wave, DIFFERS_SIGNAL, "differs", 1);
    for (uint32_t side = MODEL; side < (wave->content.core_words ? SIDES : CORE); side++) {
        fprintf(wave->out, "$scope module %s $end\n", side == MODEL ? "model" : "core");
        for (const probe *p = table->probes; p < table->probes + table->count; p++) {
            wave->slots = MAX(wave->slots, p->slots);
            if (has(wave, side, p))
                declare(wave, signal_of(side, p), p->name, p->bits);
        }
        if (side == CORE && wave->inner)
            copy_inner_declarations(wave);
        fputs("$upscope $end\n", wave->out);
    }
    fputs("$upscope $end\n$enddefinitions $end\n", wave->out);
}

static bool start_converter(wave_writer *wave, GError **error) {
    g_autofree char *target = g_canonicalize_filename(wave->path, NULL);
    char *argv[] = {"vcd2fst", "-", target, NULL};
    gint input;
    if (!g_spawn_async_with_pipes(NULL, argv, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDOUT_TO_DEV_NULL,
                                  NULL, NULL, &wave->converter, &input, NULL, NULL, error))
        return false;
    fclose(wave->out);
    wave->out = fdopen(input, "w");
    return true;
}

wave_writer *wave_open(const char *path, const wave_content *content, GError **error) {
    FILE *out = fopen(path, "w");
    if (!out) {
        set_error(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, g_strerror(errno));
        return NULL;
    }
    wave_writer *wave = g_new(wave_writer, 1);
    *wave =
        (wave_writer){.content = *content, .path = g_strdup(path), .out = out, .time = UINT64_MAX};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".fst") && !start_converter(wave, error)) {
        wave_close(wave, NULL);
        return NULL;
    }
    if (content->inner)
        wave->inner = fopen(content->inner->vcd_path, "r");
    write_header(wave);
    return wave;
}

static void move_to(wave_writer *wave, uint64_t time) {
    if (time != wave->time)
        fprintf(wave->out, "#%" PRIu64 "\n", time);
    wave->time = time;
}

static void change(wave_writer *wave, size_t signal, uint64_t value, uint32_t bits) {
    if (wave->values[signal] == value)
        return;
    wave->values[signal] = value;
    char digits[65] = {0};
    for (uint32_t i = 0; i < bits; i++)
        digits[i] = value >> (bits - 1 - i) & 1 ? '1' : '0';
    fprintf(wave->out, bits == 1 ? "%s" CODE "\n" : "b%s " CODE "\n", digits, signal);
}

/* Spreads the core's half-clocks evenly over their cycle, which starts at `start`. */
static void copy_inner_changes(wave_writer *wave, uint64_t start, uint64_t until) {
    const uint64_t *edges = wave->content.inner->cycle_edges + wave->cycles_added;
    g_autofree char *line = NULL;
    size_t capacity;
    while (wave->inner_half_clock < edges[1]) {
        uint64_t elapsed = MAX(wave->inner_half_clock, edges[0]) - edges[0];
        uint64_t time = start + elapsed * wave->content.table->cycle_ps / (edges[1] - edges[0]);
        if (time >= until)
            return;
        move_to(wave, time);
        wave->inner_half_clock = UINT64_MAX;
        while (getline(&line, &capacity, wave->inner) > 0) {
            if (*line == '#') {
                wave->inner_half_clock = g_ascii_strtoull(line + 1, NULL, 10);
                break;
            }
            fputs(line, wave->out);
        }
    }
}

void wave_add(wave_writer *wave, uint64_t cycle, const sample *model, const sample *core,
              bool differs) {
    const probe_table *table = wave->content.table;
    uint64_t start = cycle * table->cycle_ps;
    uint32_t slots =
        table->slots_word ? CLAMP(model->words[table->slots_word], 1, wave->slots) : wave->slots;
    for (uint32_t slot = 0; slot < slots; slot++) {
        move_to(wave, start + slot * table->cycle_ps / slots);
        change(wave, CYCLE_SIGNAL, cycle, 64);
        if (core)
            change(wave, DIFFERS_SIGNAL, differs, 1);
        for (const probe *p = table->probes; p < table->probes + table->count; p++) {
            if (slot >= p->slots)
                continue;
            change(wave, signal_of(MODEL, p), model->words[p->word + slot], p->bits);
            if (core && has(wave, CORE, p))
                change(wave, signal_of(CORE, p), core->words[p->word + slot], p->bits);
        }
        if (wave->inner)
            copy_inner_changes(wave, start, start + (slot + 1) * table->cycle_ps / slots);
    }
    wave->cycles_added++;
    wave->end_time = start + table->cycle_ps;
}

bool wave_close(wave_writer *wave, GError **error) {
    move_to(wave, wave->end_time);
    bool written = !ferror(wave->out);
    written &= fclose(wave->out) == 0;
    int status = 0;
    if (wave->converter)
        waitpid(wave->converter, &status, 0);
    if (!written || status != 0)
        set_error(error, EXIT_BAD_INPUT, "cannot write %s: %s", wave->path,
                  status ? "vcd2fst failed" : g_strerror(errno));
    if (wave->inner)
        fclose(wave->inner);
    g_free(wave->path);
    g_free(wave);
    return written && status == 0;
}
