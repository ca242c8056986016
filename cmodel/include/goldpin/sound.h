/* The console's mixer, and band-limited samples of what it gives.
 *
 *   static gp_sound sound;
 *   gp_sound_init(&sound, GP_NTSC);
 *   gp_nes_run_with_sound(&nes, &rom, &video, &sound, UINT64_MAX);       or, after each tick:
 *   gp_sound_hear(&sound, nes.cycle - 1, pins.levels);
 *   int16_t samples[GP_SOUND_CAPACITY];
 *   uint32_t count = gp_sound_take(&sound, nes.cycle, samples);
 */
#ifndef GOLDPIN_SOUND_H
#define GOLDPIN_SOUND_H

#include "goldpin/apu.h"
#include "goldpin/region.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GP_SOUND_RATE = 48000,
    GP_SOUND_CAPACITY = 4096, /* samples: over four frames */
    GP_SOUND_TAPS = 32,       /* a change is centred half as many samples late */
    GP_SOUND_PHASES = 1024,
};

typedef struct {
    /* How a band-limited step rises from sample to sample, by where between two it falls. */
    int16_t rises[GP_SOUND_PHASES][GP_SOUND_TAPS];
    uint32_t changes[GP_SOUND_CAPACITY + GP_SOUND_TAPS]; /* sums of those, which may wrap */
    uint64_t cycle_time, first_time;                     /* in samples, with 32 fraction bits */
    int64_t output;
    int32_t mix;
    bool started;
} gp_sound;

void gp_sound_init(gp_sound *sound, gp_region region);

/* The levels from this cycle on. Cycles must not go back. Samples left untaken for longer than
 * GP_SOUND_CAPACITY are dropped. */
void gp_sound_hear(gp_sound *sound, uint64_t cycle, gp_apu_levels levels);

/* Gives the samples from the last one taken up to this cycle, and returns how many. */
uint32_t gp_sound_take(gp_sound *sound, uint64_t cycle, int16_t samples[GP_SOUND_CAPACITY]);

#ifdef __cplusplus
}
#endif

#endif
