/* Which signal of a trace stands for a name: a socket's port, or a signal of another trace. */
#ifndef WAVE_SIGNAL_MAP_H
#define WAVE_SIGNAL_MAP_H

#include "wave/reader.h"

typedef struct {
    char *name;
    /* A signal's name or its last scopes, as `cpu.AB`; a slice, `AB[15:0]`, which may also be of
     * the signals AB15 to AB0; bits side by side, `{D2, D1, D0}`; a constant; or any of them after
     * `!`. */
    char *source;
    char *origin; /* for errors: "FILE:LINE", or the option */
} signal_mapping;

/* Of signal_mapping, which it owns. cores/manifest.h fills one from an option. */
GArray *signal_map_new(void);
void signal_map_append(GArray *map, const char *name, const char *source, const char *origin);

/* The last for that name, in any case, or NULL. So may `map` be. */
const signal_mapping *signal_map_find(const GArray *map, const char *name);

typedef struct {
    const wave_reader *wave;
    const char *scope; /* where to look first, with its last dot; or NULL */
    uint32_t bits;     /* of a lone constant or CSV column; 0 if any will do */
    /* For a CSV, whose columns have no width of their own: receives the one that each is read at.
     */
    uint32_t *column_bits;
} signal_search;

/* The wave_bits that a source names, the leftmost first. A name that fits no signal, or several
 * of which none is the same as the rest or encloses them, is an error that lists the likeliest. */
GArray *signal_resolve(const signal_search *search, const signal_mapping *mapping, GError **error);

/* Adds those bits to the reader as a signal, and returns it. Call this before any time is read, as
 * it may move the reader's arrays. */
const wave_signal *wave_derive(wave_reader *wave, const signal_mapping *mapping, GError **error);

static inline wave_bit bit_of(const wave_signal *s, uint32_t index) {
    return s->parts ? s->parts[index] : (wave_bit){.net = s->net, .place = index};
}

/* Whether two signals are one under two names. */
bool is_same_signal(const wave_signal *a, const wave_signal *b);

/* A name less its scopes. */
const char *signal_leaf(const char *name);

#endif
