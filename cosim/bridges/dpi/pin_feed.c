#include "bridges/dpi/pin_feed.h"

#include <string.h>

#define SEPARATORS " ,\t\n"
#define COLUMN_BIT(column) (UINT64_C(1) << (column))

static int32_t column_named(const pin_feed *f, const char *name) {
    for (int32_t i = 0; f->columns[i].name; i++) {
        if (g_str_equal(f->columns[i].name, name))
            return i;
    }
    return -1;
}

static char *names_of(const pin_feed *f, uint64_t columns) {
    GString *names = g_string_new(NULL);
    for (; columns; columns &= columns - 1)
        g_string_append_printf(names, "%s%s", names->len ? " " : "",
                               f->columns[__builtin_ctzll(columns)].name);
    return g_string_free(names, false);
}

static bool place_pins(pin_feed *f, GError **error) {
    g_auto(GStrv) names = g_strsplit_set(f->names, SEPARATORS, -1);
    uint32_t bit = 0;
    for (guint i = g_strv_length(names); i-- > 0;) {
        char *mark = strchr(names[i], '?');
        if (mark)
            *mark = '\0';
        int32_t column = column_named(f, names[i]);
        if (column < 0 || bit + f->columns[column].bits > PIN_BITS)
            return FAIL(error, EXIT_BAD_INPUT, "the checker's pin '%s' does not fit the socket",
                        names[i]);
        f->lowest_bits[column] = bit;
        bit += f->columns[column].bits;
        f->present |= COLUMN_BIT(column);
        f->optional |= mark ? COLUMN_BIT(column) : 0;
    }
    return true;
}

static bool leave_open(pin_feed *f, GError **error) {
    g_auto(GStrv) names = g_strsplit_set(f->open, SEPARATORS, -1);
    g_autofree char *choice = names_of(f, f->optional);
    for (char **name = names; *name; name++) {
        int32_t column = column_named(f, *name);
        if (column >= 0 && f->optional & COLUMN_BIT(column))
            f->present &= ~COLUMN_BIT(column);
        else if (**name)
            return FAIL(error, EXIT_BAD_INPUT, "OPEN names '%s'; the optional pins are %s", *name,
                        choice);
    }
    return true;
}

/* Up to 32 bits of one. */
static svLogicVecVal part_of(const svLogicVecVal *pins, uint32_t lowest, uint32_t bits) {
    const svLogicVecVal *low = &pins[lowest / 32], *high = &pins[(lowest + bits - 1) / 32];
    uint32_t mask = UINT32_MAX >> (32 - bits);
    return (svLogicVecVal){
        .aval = (uint32_t)(((uint64_t)high->aval << 32 | low->aval) >> lowest % 32) & mask,
        .bval = (uint32_t)(((uint64_t)high->bval << 32 | low->bval) >> lowest % 32) & mask};
}

static void read_cell(pin_feed *f, const svLogicVecVal *pins, uint32_t column, table_cell *cell) {
    uint32_t bits = f->columns[column].bits;
    cell->is_known = true;
    for (uint32_t at = 0; at < bits; at += 32) {
        svLogicVecVal part = part_of(pins, f->lowest_bits[column] + at, MIN(bits - at, 32));
        cell->words[at / 32] = part.aval & ~part.bval;
        cell->is_known &= !part.bval;
        f->was_high |= part.aval ? COLUMN_BIT(column) : 0;
    }
}

static bool floats(const pin_feed *f, const svLogicVecVal *pins, uint32_t column) {
    uint32_t bits = MIN(f->columns[column].bits, 32);
    svLogicVecVal part = part_of(pins, f->lowest_bits[column], bits);
    return !part.aval && part.bval == UINT32_MAX >> (32 - bits);
}

static bool has_pin(const pin_feed *f, int32_t column) {
    return column >= 0 && f->present & COLUMN_BIT(column);
}

static bool is_high(const pin_feed *f, const cycle_table *table, int32_t column) {
    return has_pin(f, column) && table->cells[column].words[0];
}

static bool start(table_feed *feed, cycle_table *table, const port_spec *columns, GError **error) {
    pin_feed *f = (pin_feed *)feed;
    f->columns = columns;
    f->cyc = column_named(f, "cyc");
    f->soft_rst = column_named(f, "soft_rst");
    f->we = column_named(f, "we");
    f->din = column_named(f, "din");
    if (!place_pins(f, error) || !leave_open(f, error))
        return false;
    f->first = handover_take(f->clocks);
    if (!f->first)
        return FAIL(error, EXIT_BAD_INPUT, "nothing was compared: `clk` never rose");
    for (uint32_t i = 0; columns[i].name; i++) {
        if (f->optional & COLUMN_BIT(i) && floats(f, f->first, i))
            f->present &= ~COLUMN_BIT(i);
        table->cells[i].is_blank = !has_pin(f, (int32_t)i);
    }
    table->present = f->present;
    f->was_reset = !has_pin(f, PIN_RST);
    return true;
}

/* A bench that could not load its program leaves the CPU going round in empty memory, and a
 * simulator may only warn of that. */
static void note_read(pin_feed *f, const cycle_table *table) {
    if (!has_pin(f, f->din) || is_high(f, table, f->we))
        return;
    f->ones_read |= (uint8_t)table->cells[f->din].words[0];
    f->zeros_read |= (uint8_t)~table->cells[f->din].words[0];
}

static const char *why_nothing(const pin_feed *f) {
    if (!f->was_reset)
        return "`rst` was never high; if the bench has no reset, name it in OPEN";
    if (!f->has_run)
        return f->stalled_for ? "`cyc` was never high out of reset" : "the core never left reset";
    if (has_pin(f, f->din) && !(f->ones_read && f->zeros_read))
        return "the CPU has read only blank memory; did the bench load its program?";
    return NULL;
}

/* Pins mean nothing before the first reset. A reset makes rows even if it stops `cyc`. */
static bool next(table_feed *feed, cycle_table *table, GError **error) {
    pin_feed *f = (pin_feed *)feed;
    for (const svLogicVecVal *pins;
         (pins = f->first ? g_steal_pointer(&f->first) : handover_take(f->clocks));) {
        table->place = ++f->clock;
        for (uint64_t left = f->present; left; left &= left - 1)
            read_cell(f, pins, (uint32_t)__builtin_ctzll(left),
                      &table->cells[__builtin_ctzll(left)]);
        bool resets = is_high(f, table, PIN_RST) || is_high(f, table, f->soft_rst);
        f->was_reset |= resets;
        if (!f->was_reset)
            continue;
        if (resets || !has_pin(f, f->cyc) || is_high(f, table, f->cyc)) {
            f->stalled_for = 0;
            f->has_run |= !resets;
            if (!resets)
                note_read(f, table);
            return true;
        }
        if (++f->stalled_for > CORE_CLOCKS_PER_CYCLE_LIMIT)
            return FAIL(error, EXIT_HUNG, "`cyc` has been low for %d clocks",
                        CORE_CLOCKS_PER_CYCLE_LIMIT);
    }
    if (why_nothing(f))
        set_error(error, EXIT_BAD_INPUT, "nothing was compared: %s", why_nothing(f));
    return false;
}

pin_feed pin_feed_new(handover *clocks, const char *names, const char *open) {
    return (pin_feed){.feed = {start, next}, .clocks = clocks, .names = names, .open = open};
}

char *pin_feed_suspects(const pin_feed *f, const char *signal) {
    static const char *const enables[] = {"cyc", "rdy", "host_ready", NULL};
    uint64_t columns = f->has_run || f->stalled_for ? f->optional & f->present & ~f->was_high : 0;
    for (uint32_t i = 0; columns && f->columns[i].name; i++) {
        const char *name = f->columns[i].name;
        /* A vector's probes are its pin's name and a pair of lanes. */
        bool differs =
            f->columns[i].bits > 32 ? g_str_has_prefix(signal, name) : g_str_equal(signal, name);
        if (!differs && !g_strv_contains(enables, name))
            columns &= ~COLUMN_BIT(i);
    }
    return names_of(f, columns);
}
