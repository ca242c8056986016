/* Where a VCD's text goes: into a draft beside its path, through vcd2fst if that ends in .fst. */
#ifndef WAVE_SINK_H
#define WAVE_SINK_H

#include "base/draft.h"

typedef struct {
    FILE *file;
    draft draft;
    GPid converter;
    char *work; /* the converter's folder */
} wave_sink;

bool sink_open(wave_sink *sink, const char *path, GError **error);
/* Gives the draft its name, if all was written. */
bool sink_finish(wave_sink *sink, GError **error);
/* Also removes a draft that was not finished. */
void sink_clear(wave_sink *sink);

#endif
