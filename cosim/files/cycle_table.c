#include "files/cycle_table.h"

#include "files/table/columns.h"

#include <string.h>

struct table_source {
    table_feed *feed; /* or */
    csv_file *csv;    /* or else */
    wave_reader *wave;
    const wave_reader *signals; /* of either */
    table_columns found;
    uint32_t count;
    /* The row that an edge would give, as it stood before this time. */
    table_cell held[CORE_PIN_LIMIT];
    bool is_held, has_gap;
    table_cell held_count;
    uint64_t held_place;
};

static uint32_t judge_header(csv_file *csv, const void *layout) {
    table_columns found;
    table_columns_find(&found, &csv->columns, csv, layout, NULL);
    table_columns_clear(&found);
    uint32_t used = 0;
    for (uint32_t i = 0; i < csv->columns.signal_count; i++)
        used += csv->column_bits[i] != 0;
    return used;
}

static void want(wave_reader *wave, const GArray *bits) {
    for (guint i = 0; bits && i < bits->len; i++)
        wave->nets[g_array_index(bits, wave_bit, i).net].is_wanted = true;
}

static void want_only_columns(table_source *source) {
    for (uint32_t i = 0; i < source->wave->net_count; i++)
        source->wave->nets[i].is_wanted = false;
    for (uint32_t i = 0; i < source->count; i++)
        want(source->wave, source->found.columns[i]);
    want(source->wave, source->found.clock);
    want(source->wave, source->found.cyc);
    want(source->wave, source->found.counter);
}

cycle_table *cycle_table_open(const char *path, const table_layout *layout, GError **error) {
    g_autoptr(cycle_table) table = g_new0(cycle_table, 1);
    table->path = path;
    table_source *source = table->source = g_new0(table_source, 1);
    source->feed = layout->feed;
    if (source->feed)
        return source->feed->start(source->feed, table, layout->columns, error)
                   ? g_steal_pointer(&table)
                   : NULL;
    if (is_wave_file(path))
        source->signals = source->wave = wave_read(path, error);
    else if ((source->csv = csv_open(path, judge_header, layout, error)))
        source->signals = &source->csv->columns;
    if (!source->signals ||
        !table_columns_find(&source->found, source->signals, source->csv, layout, error))
        return NULL;
    for (; layout->columns[source->count].name; source->count++)
        table->present |= (uint64_t)(source->found.columns[source->count] != NULL) << source->count;
    if (source->wave)
        want_only_columns(source);
    table->is_probes = source->found.counter != NULL;
    table->guesses = source->found.guesses->len ? source->found.guesses->str : NULL;
    return g_steal_pointer(&table);
}

void cycle_table_free(cycle_table *table) {
    g_clear_pointer(&table->source->csv, csv_free);
    g_clear_pointer(&table->source->wave, wave_reader_free);
    table_columns_clear(&table->source->found);
    g_free(table->source);
    g_free(table);
}

static table_cell cell_of(const table_source *source, const GArray *bits) {
    table_cell cell = {.is_known = bits != NULL, .is_blank = !bits};
    for (guint i = 0; bits && i < MIN(bits->len, CELL_WORDS * 32); i++) {
        char value =
            wave_bit_value(source->signals, g_array_index(bits, wave_bit, bits->len - 1 - i));
        cell.words[i / 32] |= (uint32_t)(value == '1') << i % 32;
        cell.is_known &= value == '0' || value == '1';
        cell.is_blank |= value == CSV_BLANK;
    }
    return cell;
}

static bool is_at(const table_source *source, const GArray *bit, char value) {
    return wave_bit_value(source->signals, g_array_index(bit, wave_bit, 0)) == value;
}

static uint64_t place_now(const table_source *source) {
    return source->csv ? source->csv->line : source->wave->time;
}

static void hold(table_source *source, bool is_a_row) {
    source->is_held = is_a_row && (!source->found.cyc || is_at(source, source->found.cyc, '1'));
    for (uint32_t i = 0; source->is_held && i < source->count; i++)
        source->held[i] = cell_of(source, source->found.columns[i]);
}

static bool give_held(cycle_table *table, uint64_t place) {
    table_source *source = table->source;
    if (!source->is_held)
        return false;
    memcpy(table->cells, source->held, source->count * sizeof(table_cell));
    table->place = place;
    table->rows++;
    source->is_held = false;
    return true;
}

/* Takes in a time or a line, and returns whether that ended a cycle. */
static bool take_step(cycle_table *table) {
    table_source *source = table->source;
    bool is_given = false;
    if (source->found.counter) {
        table_cell count = cell_of(source, source->found.counter);
        if (!source->is_held ||
            memcmp(count.words, source->held_count.words, sizeof count.words) != 0) {
            is_given = give_held(table, source->held_place);
            source->held_count = count;
            source->held_place = place_now(source);
        }
        hold(source, count.is_known);
    } else if (source->found.clock) {
        is_given = is_at(source, source->found.clock, '1') && give_held(table, place_now(source));
        hold(source, is_at(source, source->found.clock, '0'));
    } else {
        hold(source, true);
        is_given = give_held(table, place_now(source));
    }
    return is_given;
}

bool cycle_table_next(cycle_table *table, GError **error) {
    table_source *source = table->source;
    GError *cause = NULL;
    if (source->feed) {
        bool has_row = source->feed->next(source->feed, table, error);
        table->rows += has_row;
        return has_row;
    }
    if (table->was_cut)
        return false;
    while (source->csv ? csv_next(source->csv, &cause) : wave_next_time(source->wave, &cause)) {
        /* What follows a gap in a dump does not go on from what came before. */
        bool is_off = source->signals->is_dump_off;
        source->has_gap |= is_off && table->rows;
        table->was_cut = source->has_gap && !is_off;
        if (table->was_cut)
            return false;
        if (take_step(table))
            return true;
    }
    if (cause) {
        g_propagate_error(error, cause);
        return false;
    }
    table->was_cut = source->csv ? source->csv->was_cut : source->wave->was_cut;
    return source->found.counter && !table->was_cut && give_held(table, source->held_place);
}

char *cycle_table_where(const cycle_table *table, uint64_t place) {
    static const char *const units[] = {"fs", "ps", "ns", "us", "ms", "s"};
    if (table->source->feed)
        return g_strdup_printf("clock %" PRIu64, place);
    if (table->source->csv)
        return g_strdup_printf("line %" PRIu64, place);
    uint64_t scale = table->source->wave->unit_fs;
    size_t unit = 0;
    for (; scale % 1000 == 0 && unit + 1 < G_N_ELEMENTS(units); unit++)
        scale /= 1000;
    return g_strdup_printf("time %" PRIu64 " %s", place * scale, units[unit]);
}
