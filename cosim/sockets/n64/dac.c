#include "sockets/n64/dac.h"

#include "goldpin/n64_board.h"

#include <glib.h>
#include <string.h>

enum { FRAME_BYTES = 2 * N64_DAC_CHANNELS, BLOCK_FRAMES = 1024 };

uint32_t n64_dac_rate_for(uint32_t hertz) {
    bool is_sane = hertz >= N64_DAC_LOWEST_RATE && hertz <= N64_DAC_HIGHEST_RATE;
    return is_sane ? hertz : N64_DAC_USUAL_RATE;
}

static uint32_t buffer_frames(const n64_dac *dac) {
    return dac->size / FRAME_BYTES;
}

static int16_t next_sample(const n64_dac *dac, size_t channel) {
    size_t frames = buffer_frames(dac), frame = (size_t)dac->position;
    if (frame >= frames)
        return 0;
    const uint8_t *at = dac->buffer + frame * FRAME_BYTES + 2 * channel;
    const uint8_t *next = frame + 1 < frames ? at + FRAME_BYTES : at;
    int16_t first = (int16_t)(at[0] << 8 | at[1]);
    int16_t second = (int16_t)(next[0] << 8 | next[1]);
    return (int16_t)(first + (second - first) * (dac->position - (double)frame));
}

static void give_until(n64_dac *dac, n64_speaker to, double end) {
    double step = (double)dac->hertz / dac->rate;
    while (dac->position < end) {
        int16_t block[BLOCK_FRAMES * N64_DAC_CHANNELS];
        uint32_t count = 0;
        while (dac->position < end && count < G_N_ELEMENTS(block)) {
            for (size_t channel = 0; channel < N64_DAC_CHANNELS; channel++)
                block[count++] = next_sample(dac, channel);
            dac->position += step;
        }
        to.add(to.context, block, count);
    }
}

double n64_dac_played(const n64_dac *dac, uint64_t cycle) {
    return (double)(cycle - MIN(dac->start, cycle)) * dac->hertz / GP_N64_RCP_HZ;
}

/* A rate is rounded to whole hertz, so buffers that join may seem to miss by this many frames. */
static double slack(const n64_dac *dac) {
    return 1 + (double)buffer_frames(dac) / dac->hertz;
}

void n64_dac_play(n64_dac *dac, n64_speaker to, uint64_t cycle, uint32_t hertz,
                  const uint8_t *bytes, size_t size) {
    double played = n64_dac_played(dac, cycle);
    bool joins = ABS(played - buffer_frames(dac)) < slack(dac);
    double end = joins ? buffer_frames(dac) : (double)(uint64_t)(played + 0.5);
    give_until(dac, to, end);
    dac->position = hertz == dac->hertz ? dac->position - end : 0;
    dac->start = cycle;
    dac->hertz = hertz;
    dac->size = (uint32_t)MIN(size, sizeof dac->buffer);
    memcpy(dac->buffer, bytes, dac->size);
}

void n64_dac_catch_up(n64_dac *dac, n64_speaker to, uint64_t cycle) {
    give_until(dac, to, n64_dac_played(dac, cycle) - slack(dac) - 1);
}

void n64_dac_finish(n64_dac *dac, n64_speaker to, uint64_t cycle) {
    give_until(dac, to, n64_dac_played(dac, cycle));
}
