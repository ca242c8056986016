/* --wav: what one side's five channels sound like. */
#ifndef SOCKETS_NES_SOUNDTRACK_H
#define SOCKETS_NES_SOUNDTRACK_H

#include "files/wav_file.h"
#include "goldpin/sound.h"

typedef struct {
    gp_sound sound;
    wav_writer *wav;
    uint64_t heard, written; /* the cycles before these */
} soundtrack;

soundtrack *soundtrack_new(gp_region region, GError **error);
void soundtrack_free(soundtrack *track);

/* One cycle's levels, unless `track` is NULL. A side that is rewound is not heard twice. */
void soundtrack_hear(soundtrack *track, uint64_t cycle, gp_apu_levels levels);

/* The fast path has given `sound` all that came before this cycle. Call it at least each frame. */
void soundtrack_reach(soundtrack *track, uint64_t cycle);

/* Ends the soundtrack. */
bool soundtrack_save(soundtrack *track, const char *path, GError **error);

#endif
