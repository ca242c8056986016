#include "sockets/nes/soundtrack.h"

enum { CYCLES_PER_WRITE = 65536 }; /* with a frame more, they still fit GP_SOUND_CAPACITY */

soundtrack *soundtrack_new(gp_region region, GError **error) {
    wav_writer *wav = wav_open(GP_SOUND_RATE, 1, error);
    if (!wav)
        return NULL;
    soundtrack *track = g_new0(soundtrack, 1);
    gp_sound_init(&track->sound, region);
    track->wav = wav;
    return track;
}

void soundtrack_free(soundtrack *track) {
    wav_free(track->wav);
    g_free(track);
}

static void write_samples(soundtrack *track) {
    int16_t samples[GP_SOUND_CAPACITY];
    wav_add(track->wav, samples, gp_sound_take(&track->sound, track->heard, samples));
    track->written = track->heard;
}

void soundtrack_reach(soundtrack *track, uint64_t cycle) {
    track->heard = cycle;
    if (track->heard - track->written >= CYCLES_PER_WRITE)
        write_samples(track);
}

void soundtrack_hear(soundtrack *track, uint64_t cycle, gp_apu_levels levels) {
    if (!track || cycle < track->heard)
        return;
    gp_sound_hear(&track->sound, cycle, levels);
    soundtrack_reach(track, cycle + 1);
}

bool soundtrack_save(soundtrack *track, const char *path, GError **error) {
    write_samples(track);
    track->heard = UINT64_MAX;
    return wav_save(track->wav, path, error);
}
