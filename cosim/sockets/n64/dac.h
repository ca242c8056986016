/* The AI's buffers as one stream of stereo samples at a steady rate, with silence between them. */
#ifndef SOCKETS_N64_DAC_H
#define SOCKETS_N64_DAC_H

#include <stddef.h>
#include <stdint.h>

enum { N64_DAC_CHANNELS = 2, N64_DAC_LONGEST_BUFFER = 0x3FFF8 };
enum { N64_DAC_USUAL_RATE = 44100, N64_DAC_LOWEST_RATE = 3000, N64_DAC_HIGHEST_RATE = 192000 };

/* No pointers. It begins with no buffer, and with `hertz` equal to `rate`. */
typedef struct {
    uint32_t rate; /* of the stream; it may be changed at any time */
    /* The buffer that is playing. */
    uint32_t hertz, size;
    uint64_t start;
    double position; /* of the stream's next frame, in the buffer's frames */
    uint8_t buffer[N64_DAC_LONGEST_BUFFER];
} n64_dac;

typedef struct {
    void (*add)(void *context, const int16_t *samples, uint32_t count);
    void *context;
} n64_speaker;

/* The same, unless it is wild. */
uint32_t n64_dac_rate_for(uint32_t hertz);

/* As gp_n64_media has it. The last buffer ends here. */
void n64_dac_play(n64_dac *dac, n64_speaker to, uint64_t cycle, uint32_t hertz,
                  const uint8_t *bytes, size_t size);

/* How far the buffer has played by this cycle, in its frames. */
double n64_dac_played(const n64_dac *dac, uint64_t cycle);

/* Both give the stream up to a cycle. The first keeps back a few samples that the next buffer may
 * decide, so calling it changes no sample. */
void n64_dac_catch_up(n64_dac *dac, n64_speaker to, uint64_t cycle);
void n64_dac_finish(n64_dac *dac, n64_speaker to, uint64_t cycle);

#endif
