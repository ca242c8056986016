/* The GTKWave layout of a socket's probes. */
#ifndef WAVE_LAYOUT_H
#define WAVE_LAYOUT_H

#include "wave/writer.h"

typedef struct {
    uint64_t cycle;
    uint64_t words; /* that differ in it */
} wave_mark;

/* Writes the .gtkw for the wave at `path`: the text rows, the probes that differ at the mark, and
 * then the rest, with model and core in pairs. */
bool wave_write_layout(const char *path, const wave_content *content, wave_mark mark,
                       bool may_replace, GError **error);

#endif
