/* What each channel's timer does. Shared by the plain tick and the fast path. */
#ifndef APU_CHANNELS_H
#define APU_CHANNELS_H

#include "goldpin/apu.h"

enum {
    PULSE_STEPS = 8,
    TRIANGLE_STEPS = 32,
    NOISE_BITS = 15,
    DMC_BITS = 8,
    DMC_MAX_LEVEL = 127,
    MIN_PULSE_PERIOD = 8,
    MAX_PERIOD = 0x7FF,
};

/* The counts at whose end the frame counter clocks the channels. */
typedef struct {
    uint16_t first, half, third;
    uint16_t last[2]; /* of four steps, and of five */
} frame_steps;

static inline const frame_steps *steps_of(const gp_apu *apu) {
    static const frame_steps steps[2] = {{7456, 14912, 22370, {29828, 37280}},
                                         {8312, 16626, 24938, {33252, 41564}}};
    return &steps[apu->pal];
}

static inline uint16_t noise_reload(const gp_apu *apu) {
    static const uint16_t cycles[2][16] = {
        {4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034, 4068},
        {4, 8, 14, 30, 60, 88, 118, 148, 188, 236, 354, 472, 708, 944, 1890, 3778}};
    return cycles[apu->pal][apu->noise.rate] / 2 - 1;
}

static inline uint16_t dmc_reload(const gp_apu *apu) {
    static const uint16_t cycles[2][16] = {
        {428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54},
        {398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50}};
    return cycles[apu->pal][apu->dmc.rate] / 2 - 1;
}

static inline uint8_t volume(const gp_apu_envelope *envelope) {
    return envelope->constant ? envelope->volume : envelope->decay;
}

/* The sweep mutes a period that it would take out of range, even while it is disabled. */
static inline bool pulse_is_muted(const gp_apu_pulse *pulse) {
    return pulse->period < MIN_PULSE_PERIOD ||
           (!pulse->sweep.negate &&
            pulse->period + (pulse->period >> pulse->sweep.shift) > MAX_PERIOD);
}

static inline uint8_t pulse_volume(const gp_apu_pulse *pulse) {
    return pulse->length.count && !pulse_is_muted(pulse) ? volume(&pulse->envelope) : 0;
}

static inline uint8_t pulse_level(const gp_apu_pulse *pulse) {
    static const uint8_t high_steps[4] = {0x02, 0x06, 0x1E, 0xF9};
    return high_steps[pulse->duty] >> pulse->step & 1 ? pulse_volume(pulse) : 0;
}

static inline void step_pulse(gp_apu_pulse *pulse, uint32_t steps) {
    pulse->step = (pulse->step + steps) % PULSE_STEPS;
}

static inline bool triangle_runs(const gp_apu_triangle *triangle) {
    return triangle->length.count && triangle->linear;
}

static inline bool triangle_is_ultrasonic(const gp_apu_triangle *triangle) {
    return triangle->period < 2 && triangle_runs(triangle);
}

static inline uint8_t triangle_level(const gp_apu_triangle *triangle) {
    return triangle->step < 16 ? 15 - triangle->step : triangle->step - 16;
}

static inline void step_triangle(gp_apu_triangle *triangle, uint32_t steps) {
    if (triangle_runs(triangle))
        triangle->step = (triangle->step + steps) % TRIANGLE_STEPS;
}

static inline uint8_t noise_volume(const gp_apu_noise *noise) {
    return noise->length.count ? volume(&noise->envelope) : 0;
}

static inline uint8_t noise_level(const gp_apu_noise *noise) {
    return noise->shifter & 1 ? 0 : noise_volume(noise);
}

static inline uint32_t noise_tap(const gp_apu_noise *noise) {
    return noise->short_mode ? 6 : 1;
}

/* Up to NOISE_BITS - noise_tap() steps, as no new bit reaches the tap in so few. */
static inline void step_noise(gp_apu_noise *noise, uint32_t steps) {
    uint32_t bits = noise->shifter;
    uint32_t feedback = (bits ^ bits >> noise_tap(noise)) & ((1U << steps) - 1);
    noise->shifter = (uint16_t)((bits | feedback << NOISE_BITS) >> steps);
}

static inline void step_dmc(gp_apu_dmc *dmc) {
    int32_t level = dmc->level + (dmc->shifter & 1 ? 2 : -2);
    if (!dmc->silent && level >= 0 && level <= DMC_MAX_LEVEL)
        dmc->level = (uint8_t)level;
    dmc->shifter >>= 1;
    dmc->bit = (dmc->bit + 1) % DMC_BITS;
    if (dmc->bit)
        return;
    dmc->silent = !dmc->buffer_full;
    if (dmc->buffer_full)
        dmc->shifter = dmc->buffer;
    dmc->buffer_full = false;
}

static inline void read_levels(const gp_apu *apu, gp_apu_levels *levels) {
    levels->pulse1 = pulse_level(&apu->pulses[0]);
    levels->pulse2 = pulse_level(&apu->pulses[1]);
    levels->triangle = triangle_level(&apu->triangle);
    levels->noise = noise_level(&apu->noise);
    levels->dmc = apu->dmc.level;
}

/* apu_registers.c. Bit n of `counted` says that this cycle has counted down channel n's length. */
void gp_apu_write(gp_apu *apu, uint8_t reg, uint8_t data, uint32_t counted);
void gp_apu_restart_sample(gp_apu_dmc *dmc);

#endif
