#include "wave/writer.h"

#include <string.h>

#include "wave/dump.h"
#include "wave/layout.h"

/* Signal numbers. */
enum { MODEL, CORE, SIDES };
enum { CYCLE_SIGNAL = SIDES * SAMPLE_WORDS, DIFFERS_SIGNAL, SIGNALS, FIRST_TEXT_SIGNAL = SIGNALS };

enum { FS_PER_PS = 1000 };

struct wave_writer {
    wave_content content;
    wave_dump dump;
    uint64_t end_time;
    wave_mark mark;
    bool has_differed;
    char texts[MOST_TEXT_PROBES][PROBE_TEXT_SIZE];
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
    dump_declare(&wave->dump, signal, name, NET_BITS, bits);
    wave->values[signal] = UINT64_MAX;
}

static void copy_inner_declarations(wave_writer *wave) {
    g_autofree char *line = NULL;
    size_t capacity;
    while (getline(&line, &capacity, wave->inner) > 0 && !strstr(line, "$enddefinitions")) {
        if (strstr(line, "$scope module TOP "))
            dump_enter_scope(&wave->dump, "rtl");
        else if (strstr(line, "$scope") || strstr(line, "$upscope") || strstr(line, "$var"))
            fputs(g_strchug(line), wave->dump.out);
    }
}

static void write_header(wave_writer *wave) {
    const probe_table *table = wave->content.table;
    dump_enter_scope(&wave->dump, "goldpin");
    declare(wave, CYCLE_SIGNAL, "cycle", 64);
    if (wave->content.core_words)
        declare(wave, DIFFERS_SIGNAL, "differs", 1);
    dump_enter_scope(&wave->dump, "text");
    for (size_t i = 0; table->texts[i].name; i++) {
        g_assert(i < MOST_TEXT_PROBES);
        dump_declare(&wave->dump, FIRST_TEXT_SIGNAL + i, table->texts[i].name, NET_TEXT, 0);
    }
    dump_leave_scope(&wave->dump);
    for (uint32_t side = MODEL; side < (wave->content.core_words ? SIDES : CORE); side++) {
        dump_enter_scope(&wave->dump, side == MODEL ? "model" : "core");
        for (const probe *p = table->probes; p < table->probes + table->count; p++) {
            wave->slots = MAX(wave->slots, p->slots);
            if (has(wave, side, p))
                declare(wave, signal_of(side, p), p->name, p->bits);
        }
        if (side == CORE && wave->inner)
            copy_inner_declarations(wave);
        dump_leave_scope(&wave->dump);
    }
    dump_leave_scope(&wave->dump);
    dump_end_declarations(&wave->dump);
}

wave_writer *wave_open(const char *path, const wave_content *content, GError **error) {
    g_autofree wave_writer *wave = g_new0(wave_writer, 1);
    wave->content = *content;
    if (!dump_open(&wave->dump, path, FS_PER_PS, error))
        return NULL;
    if (content->inner)
        wave->inner = fopen(content->inner->vcd_path, "r");
    write_header(wave);
    return g_steal_pointer(&wave);
}

static void change(wave_writer *wave, size_t signal, uint64_t value, uint32_t bits) {
    if (wave->values[signal] == value)
        return;
    wave->values[signal] = value;
    char digits[65] = {0};
    for (uint32_t i = 0; i < bits; i++)
        digits[i] = value >> (bits - 1 - i) & 1 ? '1' : '0';
    dump_change(&wave->dump, signal, digits, NET_BITS, bits);
}

static void change_texts(wave_writer *wave, const sample *model) {
    const text_probe *texts = wave->content.table->texts;
    for (size_t i = 0; texts[i].name; i++) {
        char text[PROBE_TEXT_SIZE];
        memcpy(text, wave->texts[i], sizeof text);
        texts[i].describe(model, text);
        if (wave->cycles_added && strcmp(text, wave->texts[i]) == 0)
            continue;
        memcpy(wave->texts[i], text, sizeof text);
        dump_change(&wave->dump, FIRST_TEXT_SIGNAL + i, text, NET_TEXT, 0);
    }
}

static void mark_difference(wave_writer *wave, uint64_t cycle, const sample *model,
                            const sample *core) {
    wave->has_differed = true;
    wave->mark = (wave_mark){cycle, 0};
    for (uint32_t word = 0; word < SAMPLE_WORDS; word++)
        wave->mark.words |= model->words[word] != core->words[word] ? WORD_BIT(word) : 0;
    wave->mark.words &= model->valid & core->valid & wave->content.core_words;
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
        dump_move_to(&wave->dump, time);
        wave->inner_half_clock = UINT64_MAX;
        while (getline(&line, &capacity, wave->inner) > 0) {
            if (*line == '#') {
                wave->inner_half_clock = g_ascii_strtoull(line + 1, NULL, 10);
                break;
            }
            fputs(line, wave->dump.out);
        }
    }
}

void wave_add(wave_writer *wave, uint64_t cycle, const sample *model, const sample *core,
              bool differs) {
    const probe_table *table = wave->content.table;
    uint64_t start = cycle * table->cycle_ps;
    uint32_t slots =
        table->slots_word ? CLAMP(model->words[table->slots_word], 1, wave->slots) : wave->slots;
    if (!wave->cycles_added)
        wave->mark.cycle = cycle;
    if (core && differs && !wave->has_differed)
        mark_difference(wave, cycle, model, core);
    dump_move_to(&wave->dump, start);
    change_texts(wave, model);
    for (uint32_t slot = 0; slot < slots; slot++) {
        dump_move_to(&wave->dump, start + slot * table->cycle_ps / slots);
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

static bool finish(wave_writer *wave, bool may_replace_layout, GError **error) {
    g_autofree char *path = g_strdup(wave->dump.sink.draft.path);
    dump_move_to(&wave->dump, wave->end_time);
    if (!wave->cycles_added) /* vcd2fst cannot finish a file in which nothing changes */
        change(wave, CYCLE_SIGNAL, 0, 64);
    bool written = dump_close(&wave->dump, error) &&
                   wave_write_layout(path, &wave->content, wave->mark, may_replace_layout, error);
    if (wave->inner)
        fclose(wave->inner);
    g_free(wave);
    return written;
}

bool wave_close(wave_writer *wave, GError **error) {
    return finish(wave, false, error);
}

bool wave_close_over_layout(wave_writer *wave, GError **error) {
    return finish(wave, true, error);
}
