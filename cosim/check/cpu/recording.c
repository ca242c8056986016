#include "check/cpu/recording.h"

#include "sockets/nes/taps.h"

#include <string.h>

/* The columns from FIRST_WORD on are a sample's words, in their order. */
enum { COLUMN_SOFT_RST = PIN_SOFT_RST, COLUMN_CYC, COLUMN_DATA, FIRST_WORD };
enum { FIRST_LEVEL = FIRST_WORD + W_STEP };

/* clang-format off */
#define CPU_COLUMNS \
    COMMON_PORTS, MAYBE_OUT("cyc", 1), MAYBE_OUT("data", 8), OUT("addr", 16), MAYBE_OUT("we", 1), \
    MAYBE_OUT("dout", 8), MAYBE_IN("din", 8), MAYBE_OUT("sync", 1), MAYBE_IN("nmi", 1), \
    MAYBE_IN("irq", 1), MAYBE_IN("rdy", 1), MAYBE_OUT("pc", 16), MAYBE_OUT("a", 8), \
    MAYBE_OUT("x", 8), MAYBE_OUT("y", 8), MAYBE_OUT("s", 8), MAYBE_OUT("p", 8)

static const port_spec cpu_columns[] = {CPU_COLUMNS, {0}};
static const port_spec console_columns[] = {
    CPU_COLUMNS, MAYBE_OUT("pulse1", 4), MAYBE_OUT("pulse2", 4), MAYBE_OUT("triangle", 4),
    MAYBE_OUT("noise", 4), MAYBE_OUT("dmc", 7), {0},
};
/* clang-format on */

typedef struct {
    recording public;
    table_layout layout;
    uint8_t columns[W_FRAME]; /* of each word, or 0 */
    sample waiting[RESET_ROWS];
    uint32_t waiting_count;
    bool has_ended;
    GError *junk; /* it is told once the rows before it have been given */
} reading;

static reading *reading_of(const side *s) {
    return (reading *)((const board *)s)->state->extra;
}

const recording *recording_of(const side *s) {
    return &reading_of(s)->public;
}

static bool is_high(const table_cell *cell) {
    return cell->is_known && cell->words[0];
}

static void take_row(const reading *r, sample *row) {
    const cycle_table *table = r->public.table;
    uint32_t flags = is_high(&table->cells[PIN_RST]) || is_high(&table->cells[COLUMN_SOFT_RST])
                         ? ROW_IN_RESET
                         : 0;
    *row = (sample){.words = {[W_RDY] = true, [W_DOTS] = GP_DOTS_PER_CYCLE}};
    for (uint32_t word = 0; word < W_FRAME; word++) {
        const table_cell *cell = &table->cells[r->columns[word]];
        bool is_idle = row_has(row, W_WE) && word == (row->words[W_WE] ? W_DIN : W_DOUT);
        if (!r->columns[word] || is_idle)
            continue;
        if (cell->is_known)
            sample_put(row, word, word == W_P ? stored_flags(cell->words[0]) : cell->words[0]);
        else if (!cell->is_blank)
            flags |= 1U << word;
    }
    sample_put(row, W_ROW_FLAGS, flags);
    row->words[W_PLACE_LOW] = (uint32_t)table->place;
    row->words[W_PLACE_HIGH] = (uint32_t)(table->place >> 32);
}

/* Where memory answers a cycle late, a read's data is in the row after it. */
static void move_data_back(const reading *r, sample *read) {
    const table_cell *cell = &r->public.table->cells[r->columns[W_DIN]];
    if (read->words[W_WE] || !r->columns[W_DIN])
        return;
    read->valid &= ~WORD_BIT(W_DIN);
    read->words[W_ROW_FLAGS] &= ~(1U << W_DIN);
    if (cell->is_known && !r->has_ended)
        sample_put(read, W_DIN, cell->words[0]);
}

static void fill(reading *r, const bench *b, uint32_t count) {
    while (r->waiting_count < count && !r->has_ended) {
        r->has_ended = !cycle_table_next(r->public.table, &r->junk);
        if (b->read_latency && r->waiting_count)
            move_data_back(r, &r->waiting[r->waiting_count - 1]);
        if (!r->has_ended)
            take_row(r, &r->waiting[r->waiting_count++]);
    }
}

static void drop(reading *r, uint32_t count) {
    r->waiting_count -= count;
    memmove(r->waiting, r->waiting + count, r->waiting_count * sizeof(sample));
}

int32_t rows_of_reset(const sample *rows, uint32_t count, int32_t target) {
    uint32_t high = 1;
    while (high < count && !(row_reads(&rows[high - 1], GP_VECTOR_RESET) &&
                             row_reads(&rows[high], GP_VECTOR_RESET + 1)))
        high++;
    /* JMP ($FFFC) reads the same two bytes. */
    if (high >= count || (high >= 3 && rows[high - 3].words[W_DIN] == (uint8_t)GP_VECTOR_RESET &&
                          rows[high - 2].words[W_DIN] == GP_VECTOR_RESET >> 8 &&
                          rows[high - 2].words[W_ADDR] == rows[high - 3].words[W_ADDR] + 1))
        return -1;
    uint32_t low = rows[high - 1].words[W_DIN];
    while (high + 1 < count && row_reads(&rows[high + 1], GP_VECTOR_RESET + 1))
        high++;
    if (row_has(&rows[high], W_DIN))
        target = (int32_t)(rows[high].words[W_DIN] << 8 | low);
    for (uint32_t i = high + 1; i < count; i++) {
        if (row_reads(&rows[i], (uint32_t)target))
            return (int32_t)i;
    }
    /* It went elsewhere, which is for the comparison to tell. */
    return (int32_t)high + 1;
}

static int32_t vector_of(const gp_rom *rom, gp_nes *nes) {
    if (!rom)
        return -1;
    gp_nes_power(nes, rom, GP_NES_DEFAULT_CONFIG);
    return nes->cpu.reg.pc;
}

/* A chip that is held in reset shows one address for as long as that lasts. */
static bool is_dormant(const reading *r) {
    const sample *first = r->waiting;
    bool stands = r->waiting_count == RESET_ROWS;
    for (uint32_t i = 1; stands && i < RESET_ROWS / 3; i++)
        stands = r->waiting[i].words[W_ADDR] == first->words[W_ADDR] && !row_is_held(first);
    return stands || row_is_missing(first) || !row_has(first, W_ADDR) ||
           (first->words[W_ROW_FLAGS] & 1U << W_WE);
}

static uint32_t rows_to_release(const reading *r) {
    uint32_t count = r->waiting_count;
    while (count > 0 && !row_is_missing(&r->waiting[count - 1]))
        count--;
    return count;
}

static void find_start(reading *r, board *self) {
    recording *found = &r->public;
    int32_t target = vector_of(self->bench->rom, &self->state->nes);
    bool was_reset = false;
    for (fill(r, self->bench, RESET_ROWS); r->waiting_count; fill(r, self->bench, RESET_ROWS)) {
        if (!is_dormant(r) && (was_reset || !rows_to_release(r)))
            break;
        was_reset |= row_is_missing(r->waiting);
        found->rows_before++;
        drop(r, 1);
    }
    int32_t count = rows_of_reset(r->waiting, r->waiting_count, target);
    /* Some cores read the vector during reset, and some recordings begin after it. */
    for (uint32_t i = 0; count < 0 && i < r->waiting_count && (was_reset || i == 0); i++)
        count = row_reads(&r->waiting[i], (uint32_t)target) ? (int32_t)i : -1;
    found->starts_at_reset = count >= 0;
    found->rows_before += (uint32_t)MAX(count, 0);
    drop(r, (uint32_t)MAX(count, 0));
}

static bool power_on(G_GNUC_UNUSED side *s, G_GNUC_UNUSED GError **error) {
    return true;
}

static bool step(side *s, sample *out, GError **error) {
    reading *r = reading_of(s);
    fill(r, board_of(s)->bench, 2);
    if (!r->waiting_count) {
        r->public.length = s->progress->cycle;
        if (r->junk)
            g_propagate_error(error, g_steal_pointer(&r->junk));
        return false;
    }
    *out = r->waiting[0];
    drop(r, 1);
    if (row_is_held(out))
        out->valid &= ~WORD_BIT(W_DIN);
    s->progress->cycle++;
    return true;
}

static void clear(side *s) {
    g_clear_pointer(&reading_of(s)->public.table, cycle_table_free);
    g_clear_error(&reading_of(s)->junk);
}

static uint64_t choose_columns(reading *r, bool is_console) {
    uint64_t present = r->public.table->present, words = 0;
    for (uint32_t word = 0; word < W_FRAME; word++) {
        uint32_t column = word < W_STEP ? FIRST_WORD + word : FIRST_LEVEL + word - W_PULSE1;
        if (word >= W_STEP && (word < W_PULSE1 || !is_console))
            continue;
        if (!(present >> column & 1) && (word == W_DIN || word == W_DOUT))
            column = COLUMN_DATA;
        r->columns[word] = present >> column & 1 ? (uint8_t)column : 0;
        words |= r->columns[word] ? WORD_BIT(word) : 0;
    }
    return words;
}

side *recording_open(const char *path, table_layout layout, const bench *b, bool is_console,
                     GError **error) {
    static const side_ops ops = {.power_on = power_on, .step = step, .clear = clear};
    board *self = board_new(&ops, b, NULL, sizeof(reading));
    g_autoptr(side) s = &self->side;
    reading *r = reading_of(s);
    r->layout = layout;
    r->layout.columns = is_console ? console_columns : cpu_columns;
    r->public =
        (recording){.table = cycle_table_open(path, &r->layout, error), .length = UINT64_MAX};
    if (!r->public.table)
        return NULL;
    s->words = choose_columns(r, is_console);
    if (!(s->words & WORD_BIT(W_ADDR))) {
        set_error(error, EXIT_BAD_INPUT, "%s has no `addr`; name it with --map addr=SIGNAL", path);
        return NULL;
    }
    find_start(r, self);
    if (r->junk) {
        g_propagate_error(error, g_steal_pointer(&r->junk));
        return NULL;
    }
    return g_steal_pointer(&s);
}
