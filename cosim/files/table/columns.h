/* Finds a table's columns, and its clock, among the signals of a trace. */
#ifndef FILES_TABLE_COLUMNS_H
#define FILES_TABLE_COLUMNS_H

#include "files/cycle_table.h"
#include "files/table/csv.h"

/* Each array is of wave_bit, the leftmost first, or is NULL for what the trace lacks. */
typedef struct {
    GArray *columns[CORE_PIN_LIMIT];
    GArray *clock; /* rises at the end of a cycle */
    GArray *cyc;
    GArray *counter; /* in place of a clock: changes at the end of a cycle */
    GString *guesses;
} table_columns;

/* `csv` is NULL for a waveform. After an error, `found` still has all that could be found. */
bool table_columns_find(table_columns *found, const wave_reader *wave, csv_file *csv,
                        const table_layout *layout, GError **error);
void table_columns_clear(table_columns *found);

#endif
