#include "sockets/n64/soundtrack.h"

#include "files/wav_file.h"
#include "goldpin/n64_board.h"

enum { CHANNELS = 2, FRAME_BYTES = 2 * CHANNELS, BLOCK_FRAMES = 1024 };
enum { USUAL_RATE = 44100, LOWEST_RATE = 3000, HIGHEST_RATE = 192000 };

struct n64_soundtrack {
    wav_writer *wav; /* NULL until the rate is known */
    GError *failure;
    uint32_t rate;
    /* The buffer that is playing. It is written once its end is known, as a run may cut it off. */
    GByteArray *buffer;
    uint64_t start;
    uint32_t hertz;
    double position; /* of the file's next frame, in the buffer's frames */
};

n64_soundtrack *n64_soundtrack_new(uint64_t first_cycle) {
    n64_soundtrack *track = g_new0(n64_soundtrack, 1);
    track->start = first_cycle;
    track->buffer = g_byte_array_new();
    return track;
}

void n64_soundtrack_free(n64_soundtrack *track) {
    g_clear_pointer(&track->wav, wav_free);
    g_clear_error(&track->failure);
    g_byte_array_unref(track->buffer);
    g_free(track);
}

void n64_soundtrack_begin_at(n64_soundtrack *track, uint64_t cycle) {
    track->start = cycle;
}

static bool open_file(n64_soundtrack *track, uint32_t hertz) {
    if (!track->rate) {
        track->rate = hertz >= LOWEST_RATE && hertz <= HIGHEST_RATE ? hertz : USUAL_RATE;
        track->hertz = track->rate;
        track->wav = wav_open(track->rate, CHANNELS, &track->failure);
    }
    return track->wav;
}

static int16_t sample_at(const GByteArray *buffer, double position, size_t channel) {
    size_t frames = buffer->len / FRAME_BYTES;
    size_t frame = (size_t)position;
    if (frame >= frames)
        return 0;
    const uint8_t *at = buffer->data + frame * FRAME_BYTES + 2 * channel;
    const uint8_t *next = frame + 1 < frames ? at + FRAME_BYTES : at;
    int16_t first = (int16_t)(at[0] << 8 | at[1]);
    int16_t second = (int16_t)(next[0] << 8 | next[1]);
    return (int16_t)(first + (second - first) * (position - (double)frame));
}

static void write_until(n64_soundtrack *track, double end) {
    double step = (double)track->hertz / track->rate;
    while (track->position < end) {
        int16_t block[BLOCK_FRAMES * CHANNELS];
        uint32_t count = 0;
        while (track->position < end && count < G_N_ELEMENTS(block)) {
            for (size_t channel = 0; channel < CHANNELS; channel++)
                block[count++] = sample_at(track->buffer, track->position, channel);
            track->position += step;
        }
        wav_add(track->wav, block, count);
    }
    track->position -= end;
}

static double frames_until(const n64_soundtrack *track, uint64_t cycle) {
    return (double)(cycle - MIN(track->start, cycle)) * track->hertz / GP_N64_RCP_HZ;
}

void n64_soundtrack_play(n64_soundtrack *track, uint64_t cycle, uint32_t hertz,
                         const uint8_t *bytes, size_t size) {
    if (!hertz || cycle < track->start || !open_file(track, hertz))
        return;
    /* A rate is rounded to whole hertz, so buffers that join may seem not quite to. */
    uint32_t frames = track->buffer->len / FRAME_BYTES;
    double played = frames_until(track, cycle);
    bool joins = ABS(played - frames) < 1 + (double)frames / track->hertz;
    write_until(track, joins ? frames : (double)(uint64_t)(played + 0.5));
    track->position = hertz == track->hertz ? track->position : 0;
    track->start = cycle;
    track->hertz = hertz;
    g_byte_array_append(g_byte_array_set_size(track->buffer, 0), bytes, (guint)size);
}

bool n64_soundtrack_save(n64_soundtrack *track, uint64_t cycle, const char *path, GError **error) {
    if (!open_file(track, USUAL_RATE))
        return FAIL(error, EXIT_BAD_INPUT, "cannot write %s: %s", path, track->failure->message);
    write_until(track, frames_until(track, cycle));
    return wav_save(track->wav, path, error);
}
