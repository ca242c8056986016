/* Each change of the mixer's output is added to the samples as a band-limited step. The sums are
 * integers, so neither the order nor the grouping of changes within a cycle alters a sample. */
#include "goldpin/sound.h"

#include "kernels.h"

#include <string.h>

enum {
    FULL_SCALE = 24000, /* the mixer's 1.0, with room for overshoot */
    STEP_BITS = 15,
    TIME_BITS = 32,
    LEAK = 256, /* the output is coupled through a capacitor: a high-pass at 30 Hz */
    POINTS = GP_SOUND_PHASES * GP_SOUND_TAPS,
};

/* Flat to 17 kHz, and 74 dB down from 25 kHz. */
static const double CUTOFF = 21000.0 / GP_SOUND_RATE;

/* By its series, so that the library needs no libm and gives the same samples on every host. */
static double sine(double turns) {
    double fraction = turns - (int32_t)(turns + (turns < 0 ? -0.5 : 0.5));
    double x = 6.283185307179586 * fraction, term = x, sum = x;
    for (int32_t n = 2; n < 18; n += 2) {
        term *= -x * x * (1.0 / (n * (n + 1)));
        sum += term;
    }
    return sum;
}

/* A sinc under a Blackman window, in no particular scale. */
static double impulse(uint32_t point) {
    double time = (point + 0.5 - POINTS / 2.0) / GP_SOUND_PHASES;
    double cosine = sine(time / GP_SOUND_TAPS + 0.25);
    return (0.34 + 0.5 * cosine + 0.16 * cosine * cosine) * sine(CUTOFF * time) / time;
}

/* The step is rounded before it is differenced, so that every row adds up to exactly one. */
static void tabulate_step(gp_sound *sound) {
    double total = 0, area = 0;
    for (uint32_t point = 0; point < POINTS / 2; point++)
        total += 2 * impulse(point);
    int32_t reached[GP_SOUND_PHASES] = {0};
    for (uint32_t point = 0; point < POINTS; point++) {
        uint32_t tap = point / GP_SOUND_PHASES;
        uint32_t phase = GP_SOUND_PHASES - 1 - point % GP_SOUND_PHASES;
        area += impulse(point) / total;
        double rounded = area * (1 << STEP_BITS) + (area < 0 ? -0.5 : 0.5);
        int32_t height = tap == GP_SOUND_TAPS - 1 ? 1 << STEP_BITS : (int32_t)rounded;
        sound->rises[phase][tap] = (int16_t)(height - reached[phase]);
        reached[phase] = height;
    }
}

void gp_sound_init(gp_sound *sound, gp_region region) {
    const gp_timing *timing = &gp_timings[region];
    memset(sound, 0, sizeof *sound);
    sound->cycle_time =
        ((uint64_t)GP_SOUND_RATE * timing->clocks_per_cycle << TIME_BITS) / timing->master_hz;
    tabulate_step(sound);
}

/* Each output pin's DACs load each other. The constants are blargg's fit to a console. */
static int32_t mix(gp_apu_levels levels) {
    float pulses = (float)(levels.pulse1 + levels.pulse2) * (100.0F / 8128);
    float others = (float)levels.triangle * (100.0F / 8227) +
                   (float)levels.noise * (100.0F / 12241) + (float)levels.dmc * (100.0F / 22638);
    return (int32_t)(FULL_SCALE *
                     (0.9588F * pulses / (1 + pulses) + 1.5979F * others / (1 + others)));
}

/* `samples` may be NULL. */
static void emit(gp_sound *sound, uint32_t count, int16_t *samples) {
    int64_t output = sound->output;
    for (uint32_t i = 0; i < count; i++) {
        output += (int32_t)sound->changes[i];
        int64_t sample = output / (1 << STEP_BITS);
        if (samples)
            samples[i] = (int16_t)(sample > INT16_MAX   ? INT16_MAX
                                   : sample < INT16_MIN ? INT16_MIN
                                                        : sample);
        output -= output / LEAK;
    }
    sound->output = output;
    sound->first_time += (uint64_t)count << TIME_BITS;
    memmove(sound->changes, sound->changes + count, GP_SOUND_TAPS * sizeof *sound->changes);
    memset(sound->changes + GP_SOUND_TAPS, 0, count * sizeof *sound->changes);
}

/* From the first sample not yet taken. */
static uint64_t time_of(gp_sound *sound, uint64_t cycle) {
    uint64_t time = cycle * sound->cycle_time;
    while ((time - sound->first_time) >> TIME_BITS > GP_SOUND_CAPACITY)
        emit(sound, GP_SOUND_CAPACITY, NULL);
    return time - sound->first_time;
}

void gp_sound_hear(gp_sound *sound, uint64_t cycle, gp_apu_levels levels) {
    int32_t now = mix(levels);
    if (!sound->started) {
        sound->started = true;
        sound->mix = now;
        sound->first_time = cycle * sound->cycle_time >> TIME_BITS << TIME_BITS;
    }
    int16_t change = (int16_t)(now - sound->mix);
    if (!change)
        return;
    sound->mix = now;
    uint64_t time = time_of(sound, cycle);
    const int16_t *rises = sound->rises[(time * GP_SOUND_PHASES >> TIME_BITS) % GP_SOUND_PHASES];
    host_kernels()->add_step(&sound->changes[time >> TIME_BITS], rises, change);
}

uint32_t gp_sound_take(gp_sound *sound, uint64_t cycle, int16_t samples[GP_SOUND_CAPACITY]) {
    uint32_t count = (uint32_t)(time_of(sound, cycle) >> TIME_BITS);
    emit(sound, count, samples);
    return count;
}
