/* A recorded trace as a stream of rows, one for each cycle: a CSV's own, or a waveform's signals
 * just before each edge of its clock. A running simulation can feed it rows too. */
#ifndef FILES_CYCLE_TABLE_H
#define FILES_CYCLE_TABLE_H

#include "engine/core.h"

enum { CELL_WORDS = 4 };

typedef struct {
    uint32_t words[CELL_WORDS]; /* the lowest first */
    bool is_known;              /* false if the column is absent, or any bit is X or Z */
    bool is_blank;              /* not recorded, as opposed to X or Z */
} table_cell;

typedef struct table_feed table_feed;

typedef struct {
    /* The columns that may be there, ending with a NULL name. Each is found by the map, or else by
     * its name in any case. In a waveform `clk` is the clock, and where there is a `cyc`, only the
     * edges with that high make rows. */
    const port_spec *columns;
    const GArray *map; /* of signal_mapping, or NULL */
    const char *clock; /* --clock, in place of `clk`; `!NAME` is a falling edge */
    table_feed *feed;  /* in place of the file, whose path is then only a name; or NULL */
} table_layout;

typedef struct table_source table_source;

typedef struct {
    const char *path;
    uint64_t present; /* a bit for each column that the trace has */
    table_cell cells[CORE_PIN_LIMIT];
    uint64_t rows;       /* so far */
    uint64_t place;      /* of this row: its line in a CSV, time in a waveform or clock in a feed */
    bool was_cut;        /* the file ended within a row, which has not been given */
    const char *guesses; /* NULL, or what was taken by a usual name: "addr=cpu.AB, we=!cpu.RW" */
    bool is_probes;      /* a waveform of Goldpin's own */
    table_source *source;
} cycle_table;

/* Either may wait for the simulation. The first sets `present`, the second `cells` and `place`. */
struct table_feed {
    bool (*start)(table_feed *feed, cycle_table *table, const port_spec *columns, GError **error);
    bool (*next)(table_feed *feed, cycle_table *table, GError **error);
};

cycle_table *cycle_table_open(const char *path, const table_layout *layout, GError **error);
void cycle_table_free(cycle_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cycle_table, cycle_table_free)

/* Returns false at the end, or on an error. Junk is one, with its line number. */
bool cycle_table_next(cycle_table *table, GError **error);

/* "line 12", "time 340 ns" or "clock 34", for a row's `place`. */
char *cycle_table_where(const cycle_table *table, uint64_t place);

#endif
