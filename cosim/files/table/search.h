/* Looks for columns by name, and for the scope that has the most of them. */
#ifndef FILES_TABLE_SEARCH_H
#define FILES_TABLE_SEARCH_H

#include "files/table/columns.h"
#include "files/table/usual_names.h"

enum { ADDRESS_BITS = 16 };

extern const port_spec clock_spec, cyc_spec;

typedef struct {
    table_columns *found;
    const wave_reader *wave;
    csv_file *csv;
    const table_layout *layout;
    bool is_6502;
    GHashTable *scopes; /* each name, with its last dot, to its signals */
    const char *scope;
} finder;

/* A signal, or the channels NAME0 and up, that may be a column. */
typedef struct {
    const wave_signal *signal, *rival;
    name_fit fit;
    bool is_inverse;
    int32_t stem_length; /* for channels, or 0 */
} candidate;

bool is_timing(const port_spec *spec);
bool is_register(const finder *f, const port_spec *spec);

/* An address may be wider than its column, as a 65816's is. */
bool has_width(const finder *f, const port_spec *spec, uint32_t bits);

GHashTable *group_by_scope(const wave_reader *wave, bool is_flat);
candidate find_in_scope(const finder *f, const char *scope, const port_spec *spec);
bool choose_scope(finder *f, GError **error);

#endif
