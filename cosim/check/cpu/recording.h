/* A recorded CPU bus as a core's side. If the trace begins with a reset, cycle 0 is the first
 * fetch from the vector; otherwise it is the first row. */
#ifndef CHECK_CPU_RECORDING_H
#define CHECK_CPU_RECORDING_H

#include "files/cycle_table.h"
#include "sockets/nes/board.h"
#include "sockets/nes/core_trace.h"

/* What a trace keeps in the words that only a model needs. W_ROW_FLAGS has the bit of each word
 * that is X or Z, and ROW_IN_RESET. */
enum { W_ROW_FLAGS = W_NOTE, W_PLACE_LOW = W_CODE, W_PLACE_HIGH = W_FRAME };
enum { ROW_IN_RESET = 1 << 30, ROW_SEEMS_HELD = 1 << 29 };

/* A reset sequence is no longer than this. */
enum { RESET_ROWS = 24 };

typedef struct {
    cycle_table *table;
    bool starts_at_reset;
    uint64_t rows_before; /* cycle 0 */
    uint64_t length;      /* in cycles; UINT64_MAX until the end has been met */
} recording;

/* Reads up to cycle 0. `is_console` adds the columns that only the nes socket has. */
side *recording_open(const char *path, table_layout layout, const bench *b, bool is_console,
                     GError **error);

const recording *recording_of(const side *s);

/* How many of these rows come before the first fetch from the reset vector, or -1. `target` is
 * the vector if that is known, or else -1. */
int32_t rows_of_reset(const sample *rows, uint32_t count, int32_t target);

static inline bool row_has(const sample *row, uint32_t word) {
    return row->valid & WORD_BIT(word);
}

/* The trace has ended before this row, or is reset in it. */
static inline bool row_is_missing(const sample *row) {
    return !row_has(row, W_ROW_FLAGS) || (row->words[W_ROW_FLAGS] & ROW_IN_RESET);
}

static inline bool row_reads(const sample *row, uint32_t addr) {
    return row_has(row, W_ADDR) && row->words[W_ADDR] == addr && !row->words[W_WE];
}

/* A trace without `we` may be writing in any row. */
static inline bool row_may_write(const sample *row) {
    return row_has(row, W_ADDR) && (row->words[W_WE] || !row_has(row, W_WE));
}

static inline bool row_is_held(const sample *row) {
    return row_has(row, W_RDY) && !row->words[W_RDY] && !row->words[W_WE];
}

#endif
