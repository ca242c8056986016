#include "sockets/n64/soundtrack.h"

#include "files/wav_file.h"
#include "sockets/n64/dac.h"

struct n64_soundtrack {
    wav_writer *wav; /* NULL until the rate is known */
    GError *failure;
    n64_dac dac;
};

n64_soundtrack *n64_soundtrack_new(uint64_t first_cycle) {
    n64_soundtrack *track = g_new0(n64_soundtrack, 1);
    track->dac.start = first_cycle;
    return track;
}

void n64_soundtrack_free(n64_soundtrack *track) {
    g_clear_pointer(&track->wav, wav_free);
    g_clear_error(&track->failure);
    g_free(track);
}

void n64_soundtrack_begin_at(n64_soundtrack *track, uint64_t cycle) {
    track->dac.start = cycle;
}

static bool open_file(n64_soundtrack *track, uint32_t hertz) {
    if (!track->dac.rate) {
        track->dac.rate = track->dac.hertz = n64_dac_rate_for(hertz);
        track->wav = wav_open(track->dac.rate, N64_DAC_CHANNELS, &track->failure);
    }
    return track->wav;
}

static void add_to_file(void *wav, const int16_t *samples, uint32_t count) {
    wav_add(wav, samples, count);
}

void n64_soundtrack_play(n64_soundtrack *track, uint64_t cycle, uint32_t hertz,
                         const uint8_t *bytes, size_t size) {
    if (hertz && cycle >= track->dac.start && open_file(track, hertz))
        n64_dac_play(&track->dac, (n64_speaker){add_to_file, track->wav}, cycle, hertz, bytes,
                     size);
}

bool n64_soundtrack_save(n64_soundtrack *track, uint64_t cycle, const char *path, GError **error) {
    if (!open_file(track, N64_DAC_USUAL_RATE))
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, track->failure->message);
    n64_dac_finish(&track->dac, (n64_speaker){add_to_file, track->wav}, cycle);
    return wav_save(track->wav, path, error);
}
