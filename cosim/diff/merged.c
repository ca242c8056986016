#include "diff/merged.h"

#include <string.h>

const char *const merged_suffixes[LANE_ROWS] = {"_a", "_b", "_mismatch"};

/* A's name, in letters that every viewer takes as plain. */
static char *make_stem(const char *name, GHashTable *taken) {
    GString *stem = g_string_new("diff.");
    for (const char *c = name; *c; c++) {
        bool is_separator = *c == '.' && c[1] && stem->str[stem->len - 1] != '.';
        g_string_append_c(stem, g_ascii_isalnum(*c) || is_separator ? *c : '_');
    }
    size_t length = stem->len;
    for (uint32_t n = 2;
         g_hash_table_contains(taken, stem->str) || g_str_equal(stem->str, "diff.any"); n++)
        g_string_append_printf(g_string_truncate(stem, length), "_%" PRIu32, n);
    g_hash_table_add(taken, stem->str);
    return g_string_free(stem, false);
}

/* Each is a name split at its dots. */
static void change_scope(wave_dump *dump, char **from, char **to) {
    for (; from[1] && to[1] && g_str_equal(*from, *to); from++)
        to++;
    for (; from[1]; from++)
        dump_leave_scope(dump);
    for (; to[1]; to++)
        dump_enter_scope(dump, *to);
}

static size_t any_mismatch_signal(const merged_wave *m) {
    return (size_t)m->pairing->lanes->len * LANE_ROWS;
}

static void declare_all(merged_wave *m) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) place = g_strsplit(MERGED_ANY_MISMATCH, ".", 0);
    dump_enter_scope(&m->dump, place[0]);
    dump_declare(&m->dump, any_mismatch_signal(m), place[1], NET_BITS, 1);
    for (uint32_t i = 0; i < m->pairing->pairs->len; i++) {
        const signal_pair *pair = pair_at(m->pairing, i);
        const lane *l = lane_at(m->pairing, pair->lane);
        g_ptr_array_add(m->stems, make_stem(pair->names[SIDE_A], taken));
        g_auto(GStrv) last = place;
        place = g_strsplit(m->stems->pdata[i], ".", 0);
        change_scope(&m->dump, last, place);
        for (uint32_t row = 0; row < LANE_ROWS; row++) {
            g_autofree char *name =
                g_strconcat(place[g_strv_length(place) - 1], merged_suffixes[row], NULL);
            dump_declare(&m->dump, (size_t)pair->lane * LANE_ROWS + row, name,
                         row == MISMATCH_ROW ? NET_BITS : l->type,
                         row == MISMATCH_ROW ? 1 : l->signals[row].bits);
        }
    }
    change_scope(&m->dump, place, (char *[]){"", NULL});
    dump_end_declarations(&m->dump);
}

bool merged_open(merged_wave *m, const char *path, const pairing *p, uint64_t unit_fs,
                 GError **error) {
    *m = (merged_wave){.pairing = p, .unit_fs = unit_fs};
    if (!dump_open(&m->dump, path, unit_fs, error))
        return false;
    m->stems = g_ptr_array_new_with_free_func(g_free);
    m->mismatches = g_new0(bool, p->lanes->len);
    declare_all(m);
    return true;
}

static void move_to(merged_wave *m, instant time) {
    bool is_first = !m->dump.has_time;
    instant ticks = time / m->unit_fs;
    m->has_overflowed |= ticks > INT64_MAX;
    if (!is_first && (uint64_t)ticks == m->dump.time)
        return;
    if (!is_first && m->shows_mismatch != (m->mismatch_count > 0)) {
        m->shows_mismatch ^= true;
        dump_change(&m->dump, any_mismatch_signal(m), m->shows_mismatch ? "1" : "0", NET_BITS, 1);
    }
    dump_move_to(&m->dump, (uint64_t)ticks);
    if (is_first)
        dump_change(&m->dump, any_mismatch_signal(m), "0", NET_BITS, 1);
}

void merged_put(merged_wave *m, const journal_entry *entry) {
    const lane *l = lane_at(m->pairing, entry->lane);
    size_t signal = (size_t)entry->lane * LANE_ROWS + entry->row;
    move_to(m, entry->time);
    if (entry->row != MISMATCH_ROW) {
        dump_change(&m->dump, signal, entry->value, l->type, l->signals[entry->row].bits);
        return;
    }
    dump_change(&m->dump, signal, entry->value, NET_BITS, 1);
    m->mismatch_count -= m->mismatches[entry->lane];
    m->mismatches[entry->lane] = *entry->value == '1';
    m->mismatch_count += m->mismatches[entry->lane];
}

static void free_parts(merged_wave *m) {
    g_ptr_array_unref(m->stems);
    g_free(m->mismatches);
}

/* It lasts one more tick, or else a viewer would not show the last values. */
bool merged_close(merged_wave *m, instant end, GError **error) {
    move_to(m, end + m->unit_fs);
    if (m->has_overflowed) {
        set_error(error, EXIT_BAD_INPUT, "cannot write %s: its times do not fit 63 bits",
                  m->dump.sink.draft.path);
        merged_discard(m);
        return false;
    }
    free_parts(m);
    return dump_close(&m->dump, error);
}

void merged_discard(merged_wave *m) {
    free_parts(m);
    dump_discard(&m->dump);
}
