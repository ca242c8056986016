/* Writes samples as a VCD, or as an FST if the path ends in .fst. */
#ifndef WAVE_WRITER_H
#define WAVE_WRITER_H

#include "base/error.h"
#include "wave/sample.h"

typedef struct wave_writer wave_writer;

/* Verilator's own dump of a core, stamped in half-clocks, to be merged in. */
typedef struct {
    const char *vcd_path;
    const uint64_t *cycle_edges; /* the half-clock that starts each cycle, and the last one's end */
} inner_trace;

typedef struct {
    const probe_table *table;
    uint64_t core_words; /* the words that the core has; 0 for the model alone */
    const inner_trace *inner;
} wave_content;

wave_writer *wave_open(const char *path, const wave_content *content, GError **error);
void wave_add(wave_writer *wave, uint64_t cycle, const sample *model, const sample *core,
              bool differs);

/* Also writes a .gtkw beside the file, marked at the first cycle that differs, unless there is one.
 */
bool wave_close(wave_writer *wave, GError **error);
/* For a caller that has claimed the .gtkw's name. */
bool wave_close_over_layout(wave_writer *wave, GError **error);

#endif
