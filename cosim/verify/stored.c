#include "verify/stored.h"

#include "report/causes.h"

#include <string.h>

enum { PICTURE_SIDE_LIMIT = 8192 };

json_t *counts_store(const uint64_t counts[LEVELS]) {
    json_t *stored = json_array();
    for (level at = LEVEL_BUS; at < LEVELS; at++)
        json_array_append_new(stored, json_integer((json_int_t)counts[at]));
    return stored;
}

void counts_load(const json_t *stored, uint64_t counts[LEVELS]) {
    for (level at = LEVEL_BUS; at < LEVELS; at++)
        counts[at] = (uint64_t)json_integer_value(json_array_get(stored, at));
}

json_t *finding_store(const finding *f) {
    json_t *opcodes = json_array();
    for (level at = LEVEL_BUS; at < LEVELS; at++)
        json_array_append_new(opcodes, opcodes_json(f->opcodes[at]));
    return json_pack("{so ss sb sb so so si sI so sI ss?}", "name", json_text(f->name), "summary",
                     f->summary, "waived", f->waived, "result_tried", f->result_tried, "cases",
                     counts_store(f->cases), "opcodes", opcodes, "level", (int)f->example.level,
                     "number", (json_int_t)f->example.number, "case", json_text(f->example.name),
                     "cycle", (json_int_t)f->first.cycle, "signal", f->first.signal);
}

finding finding_load(const json_t *stored, uint32_t group) {
    finding f = {
        .name = g_intern_string(record_text(stored, "name")),
        .summary = g_intern_string(record_text(stored, "summary")),
        .waived = json_is_true(json_object_get(stored, "waived")),
        .result_tried = json_is_true(json_object_get(stored, "result_tried")),
        .example = {record_number(stored, "level") % LEVELS, group,
                    (uint32_t)record_number(stored, "number")},
        .first = {.cycle = record_number(stored, "cycle"),
                  .signal = g_intern_string(json_string_value(json_object_get(stored, "signal")))}};
    g_strlcpy(f.example.name, record_text(stored, "case"), sizeof f.example.name);
    counts_load(json_object_get(stored, "cases"), f.cases);
    for (level at = LEVEL_BUS; at < LEVELS; at++) {
        const json_t *opcodes = json_array_get(json_object_get(stored, "opcodes"), at);
        for (size_t i = 0; i < json_array_size(opcodes); i++)
            f.opcodes[at][(uint8_t)json_integer_value(json_array_get(opcodes, i))] = true;
    }
    return f;
}

static json_t *file_store(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return json_pack("{so}", "file", json_text(name));
}

static char *word_load(const json_t *stored, const char *folder) {
    if (json_is_string(stored))
        return g_strdup(json_string_value(stored));
    return g_build_filename(folder, record_text(stored, "file"), NULL);
}

static json_t *picture_store(const picture *p) {
    return json_pack("{sI sI so}", "width", (json_int_t)p->width, "height", (json_int_t)p->height,
                     "rgb", record_pack(p->rgb, (size_t)3 * p->width * p->height));
}

/* Both sides' pictures have the size of `like`. */
static picture *picture_load(const json_t *stored, const json_t *like) {
    uint32_t width = (uint32_t)MIN(record_number(like, "width"), PICTURE_SIDE_LIMIT);
    uint32_t height = (uint32_t)MIN(record_number(like, "height"), PICTURE_SIDE_LIMIT);
    size_t size = (size_t)3 * width * height;
    g_autofree picture *p = g_malloc(sizeof *p + size);
    *p = (picture){width, height};
    return record_unpack(json_object_get(stored, "rgb"), p->rgb, size) ? g_steal_pointer(&p) : NULL;
}

json_t *illustration_store(const finding *f) {
    json_t *input = json_array();
    for (guint i = 0; f->input && i < f->input->len; i++) {
        const char *word = f->input->pdata[i];
        json_array_append_new(input, strchr(word, '/') ? file_store(word) : json_text(word));
    }
    json_t *pictures = json_array();
    for (side_index which = MODEL; which < SIDES && f->pictures[MODEL]; which++)
        json_array_append_new(pictures, picture_store(f->pictures[which]));
    return json_pack("{so sI so so* so so}", "report", json_text(f->report), "word",
                     (json_int_t)f->first.word, "window", record_pack(f->window, sizeof f->window),
                     "waves", f->waves ? file_store(f->waves) : NULL, "input", input, "pictures",
                     pictures);
}

bool illustration_load(const json_t *stored, const char *folder, finding *f) {
    f->report = g_strdup(record_text(stored, "report"));
    f->first.word = (uint32_t)record_number(stored, "word");
    const json_t *waves = json_object_get(stored, "waves");
    f->waves = waves ? word_load(waves, folder) : NULL;
    const json_t *input = json_object_get(stored, "input");
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(input); i++)
        g_ptr_array_add(words, word_load(json_array_get(input, i), folder));
    finding_set_input(f, words);
    const json_t *pictures = json_object_get(stored, "pictures");
    for (side_index which = MODEL; which < SIDES && json_array_size(pictures); which++) {
        f->pictures[which] =
            picture_load(json_array_get(pictures, which), json_array_get(pictures, MODEL));
        if (!f->pictures[which])
            return false;
    }
    return record_unpack(json_object_get(stored, "window"), f->window, sizeof f->window);
}
