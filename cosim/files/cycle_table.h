/* A recorded trace as a stream of rows, one for each cycle: a CSV's own, or a waveform's signals
 * just before each edge of its clock. */
#ifndef FILES_CYCLE_TABLE_H
#define FILES_CYCLE_TABLE_H

#include "engine/core.h"

enum { CELL_WORDS = 4 };

typedef struct {
    uint32_t words[CELL_WORDS]; /* the lowest first */
    bool is_known;              /* false if the column is absent, or any bit is X or Z */
    bool is_blank;              /* not recorded, as opposed to X or Z */
} table_cell;

typedef struct {
    /* The columns that may be there, ending with a NULL name. Each is found by the map, or else by
     * its name in any case. In a waveform `clk` is the clock, and where there is a `cyc`, only the
     * edges with that high make rows. */
    const port_spec *columns;
    const GArray *map; /* of signal_mapping, or NULL */
    const char *clock; /* --clock, in place of `clk`; `!NAME` is a falling edge */
} table_layout;

typedef struct table_source table_source;

typedef struct {
    const char *path;
    uint64_t present; /* a bit for each column that the trace has */
    table_cell cells[CORE_PIN_LIMIT];
    uint64_t rows;       /* so far */
    uint64_t place;      /* of this row: its line in a CSV, or its time in a waveform */
    bool was_cut;        /* the file ended within a row, which has not been given */
    const char *guesses; /* NULL, or what was taken by a usual name: "addr=cpu.AB, we=!cpu.RW" */
    bool is_probes;      /* a waveform of Goldpin's own */
    table_source *source;
} cycle_table;

cycle_table *cycle_table_open(const char *path, const table_layout *layout, GError **error);
void cycle_table_free(cycle_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cycle_table, cycle_table_free)

/* Returns false at the end, or on an error. Junk is one, with its line number. */
bool cycle_table_next(cycle_table *table, GError **error);

/* "line 12" or "time 340 ns", for a row's `place`. */
char *cycle_table_where(const cycle_table *table, uint64_t place);

#endif
