/* A CSV of hex values, streamed. Its columns look like a waveform's signals, so that one map and
 * one sampler serve both. */
#ifndef FILES_TABLE_CSV_H
#define FILES_TABLE_CSV_H

#include "wave/reader.h"

enum { CSV_COLUMN_BITS = 128, CSV_BLANK = ' ' /* each bit of an empty cell */ };

typedef struct csv_text csv_text;

typedef struct {
    wave_reader columns;   /* only its path, signals and nets; column N is net N */
    uint32_t *column_bits; /* the most that each may hold; 0, as at first, leaves it unread */
    uint64_t line;         /* of the header, and then of the row */
    bool was_cut;
    csv_text *text;
} csv_file;

/* How many of the columns are of use. */
typedef uint32_t header_judge(csv_file *csv, const void *context);

/* The header is the line before the values that the judge likes best. */
csv_file *csv_open(const char *path, header_judge *judge, const void *context, GError **error);
void csv_free(csv_file *csv);

/* Whether a column's first rows have both 0 and 1, and no other number. */
bool csv_column_toggles(const csv_file *csv, uint32_t column);

/* Returns false at the end, or on an error. */
bool csv_next(csv_file *csv, GError **error);

#endif
