/* Which signal of a trace stands for a name: a socket's port, or a signal of another trace. */
#ifndef WAVE_SIGNAL_MAP_H
#define WAVE_SIGNAL_MAP_H

#include "wave/reader.h"

typedef struct {
    char *name;
    /* A signal's name or its last scopes, as `cpu.AB`; a slice, `AB[15:0]`; bits side by side,
     * `{D2, D1, D0}`; a constant; or any of them after `!`. */
    char *source;
    char *origin; /* for errors: "FILE:LINE", or the option */
} signal_mapping;

/* Of signal_mapping, which it owns. */
GArray *signal_map_new(void);

/* Adds NAME=SOURCE; or, given a path, the `signals` of that manifest. */
bool signal_map_add(GArray *map, const char *text, GError **error);

/* Adds to the reader a signal that is what `source` says, and returns it. A name that fits no
 * signal, or several that are not the same, is an error that lists the likeliest. Call this before
 * any time is read, as it may move the reader's arrays. */
const wave_signal *wave_derive(wave_reader *wave, const signal_mapping *mapping, GError **error);

#endif
