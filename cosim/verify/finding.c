#include "base/system.h"
#include "verify/verify.h"

static void finding_free(void *item) {
    finding *f = item;
    void *const owned[] = {f->report, f->waves, f->replay, f->pictures[MODEL], f->pictures[CORE]};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++)
        g_free(owned[i]);
    g_clear_pointer(&f->input, g_ptr_array_unref);
    g_free(f);
}

GPtrArray *finding_list_new(void) {
    return g_ptr_array_new_with_free_func(finding_free);
}

static uint64_t rank(const finding *f) {
    return (uint64_t)f->example.level << 56 | (uint64_t)f->example.group << 32 | f->example.number;
}

finding *finding_list_add(GPtrArray *findings, const finding *more) {
    for (guint i = 0; i < findings->len; i++) {
        finding *f = findings->pdata[i];
        if (f->waived != more->waived || !g_str_equal(f->name, more->name))
            continue;
        f->result_tried |= more->result_tried;
        for (level at = LEVEL_BUS; at < LEVELS; at++) {
            f->cases[at] += more->cases[at];
            for (uint32_t opcode = 0; opcode < OPCODES; opcode++)
                f->opcodes[at][opcode] |= more->opcodes[at][opcode];
        }
        if (rank(more) >= rank(f))
            return NULL;
        f->example = more->example;
        f->first = more->first;
        return f;
    }
    g_ptr_array_add(findings, g_memdup2(more, sizeof *more));
    return findings->pdata[findings->len - 1];
}

static gint by_first_case(gconstpointer a, gconstpointer b) {
    const finding *one = *(finding *const *)a;
    const finding *other = *(finding *const *)b;
    if (rank(one) != rank(other))
        return rank(one) < rank(other) ? -1 : 1;
    return g_strcmp0(one->name, other->name);
}

void finding_list_sort(GPtrArray *findings) {
    g_ptr_array_sort(findings, by_first_case);
}

void finding_set_input(finding *f, GPtrArray *words) {
    if (words->len == 0)
        return;
    GString *replay = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++)
        append_shell_word(replay, words->pdata[i]);
    f->input = g_ptr_array_ref(words);
    f->replay = g_string_free(replay, false);
}

level agrees_from(const finding *f) {
    level at = LEVELS;
    while (at > LEVEL_BUS && f->cases[at - 1] == 0)
        at--;
    return at == LEVEL_RESULT && !f->result_tried ? LEVELS : at;
}
