/* The APU over a stretch in which only its timers run. */
#include "apu_channels.h"
#include "fast.h"

#include <string.h>

/* A timer that gets clock steps its channel at the end of this many cycles. */
static uint32_t cycles_to_step(const gp_apu *apu, uint32_t timer) {
    return gp_apu_is_put(apu) + 2 * timer + 1;
}

static bool is_settled(const gp_apu *apu) {
    const gp_apu_frame *frame = &apu->frame;
    const gp_apu_dmc *dmc = &apu->dmc;
    return !frame->restart_asked && !frame->restart_due && !frame->irq_read &&
           !(frame->irq && frame->inhibit) && dmc->playing == (dmc->remaining != 0) &&
           dmc->dma_enabled == dmc->playing;
}

/* Left alone, the APU runs only its timers for this many cycles, and neither its IRQ nor its call
 * for DMA changes. */
static uint32_t quiet_cycles(const gp_apu *apu) {
    const frame_steps *steps = steps_of(apu);
    uint32_t count = apu->frame.count;
    uint32_t event = count <= steps->first   ? steps->first
                     : count <= steps->half  ? steps->half
                     : count <= steps->third ? steps->third
                                             : steps->last[apu->frame.five_step] - 1U;
    if (count >= event || !is_settled(apu))
        return 0;
    if (!apu->dmc.dma_enabled)
        return event - count;
    uint32_t later_bits = DMC_BITS - 1U - apu->dmc.bit;
    uint32_t emptied = cycles_to_step(apu, apu->dmc.timer + later_bits * (dmc_reload(apu) + 1U));
    return lesser(event - count, emptied - 1);
}

/* ---- Listening ---- */

enum { PULSE1, PULSE2, TRIANGLE, NOISE, DMC, CHANNELS };

typedef struct {
    uint32_t channel;
    uint32_t due, period; /* in cycles */
} voice;

static voice slow_voice(const gp_apu *apu, uint32_t channel, uint32_t timer, uint32_t reload) {
    return (voice){channel, cycles_to_step(apu, timer), 2 * (reload + 1)};
}

/* Those whose steps could change a level in so many cycles. */
static uint32_t find_voices(const gp_apu *apu, uint32_t cycles, voice voices[CHANNELS]) {
    uint32_t count = 0;
    for (uint32_t i = PULSE1; i <= PULSE2; i++) {
        voices[count] = slow_voice(apu, i, apu->pulses[i].timer, apu->pulses[i].period);
        count += voices[count].due <= cycles && pulse_volume(&apu->pulses[i]);
    }
    voices[count] = (voice){TRIANGLE, apu->triangle.timer + 1U, apu->triangle.period + 1U};
    count += voices[count].due <= cycles && triangle_runs(&apu->triangle) &&
             !triangle_is_ultrasonic(&apu->triangle);
    voices[count] = slow_voice(apu, NOISE, apu->noise.timer, noise_reload(apu));
    count += voices[count].due <= cycles && noise_volume(&apu->noise);
    voices[count] = slow_voice(apu, DMC, apu->dmc.timer, dmc_reload(apu));
    count += voices[count].due <= cycles && (!apu->dmc.silent || apu->dmc.buffer_full);
    return count;
}

static bool changes(uint8_t *level, uint8_t next) {
    bool differs = *level != next;
    *level = next;
    return differs;
}

static bool step_changes_level(gp_apu *apu, uint32_t channel, gp_apu_levels *levels) {
    switch (channel) {
    case TRIANGLE:
        step_triangle(&apu->triangle, 1);
        return changes(&levels->triangle, triangle_level(&apu->triangle));
    case NOISE:
        step_noise(&apu->noise, 1);
        return changes(&levels->noise, noise_level(&apu->noise));
    case DMC: step_dmc(&apu->dmc); return changes(&levels->dmc, apu->dmc.level);
    default:
        step_pulse(&apu->pulses[channel], 1);
        return changes(channel == PULSE1 ? &levels->pulse1 : &levels->pulse2,
                       pulse_level(&apu->pulses[channel]));
    }
}

/* The mixer is not linear, so the steps of all channels must be heard in order. */
static void hear(const gp_apu *apu, gp_sound *sound, uint64_t first_cycle, uint32_t cycles) {
    voice voices[CHANNELS];
    uint32_t count = find_voices(apu, cycles, voices);
    if (!count)
        return;
    gp_apu copy = *apu;
    gp_apu_levels levels = gp_apu_audible(apu);
    for (;;) {
        voice *next = voices;
        for (uint32_t i = 1; i < count; i++)
            next = voices[i].due < next->due ? &voices[i] : next;
        if (next->due > cycles)
            return;
        if (step_changes_level(&copy, next->channel, &levels))
            gp_sound_hear(sound, first_cycle + next->due, levels);
        next->due += next->period;
    }
}

/* ---- Catching up ---- */

/* Returns how many steps the clocks make. */
static uint32_t run_timer(uint16_t *timer, uint32_t reload, uint32_t clocks) {
    if (clocks <= *timer) {
        *timer -= (uint16_t)clocks;
        return 0;
    }
    uint32_t after_first = clocks - *timer - 1;
    *timer = (uint16_t)(reload - after_first % (reload + 1));
    return 1 + after_first / (reload + 1);
}

static void run_timers(gp_apu *apu, uint32_t cycles) {
    uint32_t gets = (cycles + !gp_apu_is_put(apu)) / 2;
    apu->frame.count += (uint16_t)cycles;
    step_triangle(&apu->triangle, run_timer(&apu->triangle.timer, apu->triangle.period, cycles));
    for (gp_apu_pulse *pulse = apu->pulses; pulse < apu->pulses + 2; pulse++)
        step_pulse(pulse, run_timer(&pulse->timer, pulse->period, gets));
    for (uint32_t left = run_timer(&apu->noise.timer, noise_reload(apu), gets); left;) {
        uint32_t steps = lesser(left, NOISE_BITS - noise_tap(&apu->noise));
        step_noise(&apu->noise, steps);
        left -= steps;
    }
    for (uint32_t left = run_timer(&apu->dmc.timer, dmc_reload(apu), gets); left; left--)
        step_dmc(&apu->dmc);
}

static void catch_up(fast_path *fast, uint64_t cycle) {
    gp_apu *apu = &fast->nes->apu;
    uint32_t behind = (uint32_t)(cycle - fast->apu_cycle);
    if (!behind)
        return;
    apu->frame.count -= (uint16_t)behind;
    if (fast->sound)
        hear(apu, fast->sound, fast->apu_cycle, behind);
    run_timers(apu, behind);
}

void gp_fast_catch_up_apu(fast_path *fast) {
    catch_up(fast, fast->nes->cycle);
}

void gp_fast_leave_apu(fast_path *fast) {
    const gp_nes *nes = fast->nes;
    fast->apu_cycle = nes->cycle;
    fast->apu_quiet_end = nes->cycle + quiet_cycles(&nes->apu);
    if (fast->sound)
        gp_sound_hear(fast->sound, nes->cycle, gp_apu_audible(&nes->apu));
}

bool gp_fast_apu_ignores(const gp_apu *apu, uint8_t reg, uint8_t data) {
    /* These set what a timer steps. */
    if (reg == GP_APU_PULSE1 + 3 || reg == GP_APU_PULSE2 + 3 || reg == GP_APU_DMC_LEVEL)
        return false;
    gp_apu written;
    memcpy(&written, apu, sizeof written);
    gp_apu_write(&written, reg, data, 0);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the padding was copied */
    return memcmp(&written, apu, sizeof written) == 0;
}

void gp_fast_wake_apu(fast_path *fast, const gp_apu_inputs *in) {
    catch_up(fast, fast->nes->cycle - 1);
    gp_apu_tick(&fast->nes->apu, in);
    gp_fast_leave_apu(fast);
}
