/* A table's row in the form of a core's pins, so that the sockets' own sampling reads it. */
#ifndef CHECK_N64_PIN_ROWS_H
#define CHECK_N64_PIN_ROWS_H

#include "files/cycle_table.h"

typedef struct {
    core pins;
    uint64_t values[CORE_PIN_LIMIT][2];
    uint64_t unknown; /* a bit for each pin that the trace has, and that is X or Z in this row */
} pin_row;

#define PIN_BIT(pin) (UINT64_C(1) << (pin))

void pin_row_attach(pin_row *row, const cycle_table *table, const port_spec *ports);

/* As cycle_table_next(). An unknown pin reads as 0. */
bool pin_row_next(pin_row *row, cycle_table *table, GError **error);

/* Fails, naming them, unless the trace has all of these pins. */
bool pin_row_require(const pin_row *row, const cycle_table *table, uint64_t pins, const char *why,
                     GError **error);

/* Fails, naming the row, if one of these is unknown. */
bool pin_row_is_sure(const pin_row *row, const cycle_table *table, uint64_t pins, GError **error);

/* Fails with "FILE, line 12: WHY". */
bool refuse_row(const cycle_table *table, const char *why, GError **error);

#endif
