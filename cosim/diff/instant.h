/* Times of any timescale, held exactly. */
#ifndef DIFF_INSTANT_H
#define DIFF_INSTANT_H

#include "base/error.h"

#include <jansson.h>

/* In femtoseconds: 2^64 units of 100 s fit. */
typedef __int128 instant;

#define INSTANT_NEVER ((instant)1 << 125)

/* A decimal number with a unit from fs to s, or else in `unit_fs`. */
bool instant_parse(const char *text, uint64_t unit_fs, instant *time);

/* As "12.5 ns", in the unit that a file of `unit_fs` names. */
void append_instant(GString *text, instant time, uint64_t unit_fs);

/* In units of `unit_fs`: an integer, if it is one that JSON can hold. */
json_t *instant_json(instant time, uint64_t unit_fs);

/* The largest power of ten, up to `unit_fs`, which is one too, that divides `time`. */
uint64_t unit_dividing(instant time, uint64_t unit_fs);

#endif
