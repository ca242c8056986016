/* What the parts of the CSV reader share. */
#ifndef FILES_TABLE_CSV_PARTS_H
#define FILES_TABLE_CSV_PARTS_H

#include "files/lines.h"
#include "files/table/csv.h"

struct csv_text {
    line_stream *lines;
    GQueue ahead; /* of lines not yet given; each ends with its newline, if it had one */
    GString *line;
    GPtrArray *fields; /* within `line` */
    bool is_quote_open;
    char separator;
    guint last_count;     /* of the previous row's fields */
    size_t *last_lengths; /* and of each of its values */
};

bool csv_read_ahead(csv_file *csv, GError **error);

/* Cuts `line` into fields, less their quotes and padding. */
void csv_split(csv_text *text);
void csv_split_copy(csv_text *text, const char *line);

/* The length of the mark that makes a line a comment, or 0. */
size_t csv_comment_mark(const char *line, char separator);
bool csv_has_values(const char *line, char separator);

/* Makes the columns, and passes over all lines up to the first row. */
bool csv_read_header(csv_file *csv, header_judge *judge, const void *context, GError **error);
void csv_clear_columns(csv_file *csv);

#endif
