/* The APU's tick: timers, the frame counter and what it clocks, and the DMC's memory reader. */
#include "apu_channels.h"

#include <string.h>

enum {
    MAX_VOLUME = 15,
    SAMPLE_WRAP = 0x8000,
    FIRST_COUNT = 6, /* as if $4017 had been written ten cycles before (4017_timing) */
};

static bool clock_timer(uint16_t *timer, uint16_t reload) {
    bool expired = *timer == 0;
    *timer = expired ? reload : *timer - 1;
    return expired;
}

static void clock_timers(gp_apu *apu) {
    if (clock_timer(&apu->triangle.timer, apu->triangle.period))
        step_triangle(&apu->triangle, 1);
    if (gp_apu_is_put(apu))
        return;
    for (gp_apu_pulse *pulse = apu->pulses; pulse < apu->pulses + 2; pulse++) {
        if (clock_timer(&pulse->timer, pulse->period))
            step_pulse(pulse, 1);
    }
    if (clock_timer(&apu->noise.timer, noise_reload(apu)))
        step_noise(&apu->noise, 1);
    if (clock_timer(&apu->dmc.timer, dmc_reload(apu)))
        step_dmc(&apu->dmc);
}

/* ---- What the frame counter clocks ---- */

static void clock_envelope(gp_apu_envelope *envelope, bool loop) {
    if (!envelope->start && envelope->divider) {
        envelope->divider--;
        return;
    }
    if (envelope->start || (loop && !envelope->decay))
        envelope->decay = MAX_VOLUME;
    else if (envelope->decay)
        envelope->decay--;
    envelope->divider = envelope->volume;
    envelope->start = false;
}

static void clock_quarter(gp_apu *apu) {
    for (gp_apu_pulse *pulse = apu->pulses; pulse < apu->pulses + 2; pulse++)
        clock_envelope(&pulse->envelope, pulse->length.halted);
    clock_envelope(&apu->noise.envelope, apu->noise.length.halted);

    gp_apu_triangle *triangle = &apu->triangle;
    if (triangle->reload)
        triangle->linear = triangle->linear_period;
    else if (triangle->linear)
        triangle->linear--;
    triangle->reload &= triangle->length.halted;
}

/* Pulse 1's adder has no carry in, so it subtracts one too many. */
static void clock_sweep(gp_apu_pulse *pulse, bool lacks_carry) {
    gp_apu_sweep *sweep = &pulse->sweep;
    int32_t change = pulse->period >> sweep->shift;
    if (!sweep->divider && sweep->enabled && sweep->shift && !pulse_is_muted(pulse))
        pulse->period =
            (uint16_t)(pulse->period + (sweep->negate ? -change - lacks_carry : change));
    sweep->divider = !sweep->divider || sweep->reload ? sweep->period : sweep->divider - 1;
    sweep->reload = false;
}

static uint32_t clock_length(gp_apu_length *length) {
    bool counts = length->count && !length->halted;
    length->count -= counts;
    return counts;
}

/* Returns a bit for each length that counted. */
static uint32_t clock_half(gp_apu *apu) {
    clock_sweep(&apu->pulses[0], true);
    clock_sweep(&apu->pulses[1], false);
    return clock_length(&apu->pulses[0].length) | clock_length(&apu->pulses[1].length) << 1 |
           clock_length(&apu->triangle.length) << 2 | clock_length(&apu->noise.length) << 3;
}

/* ---- The frame counter ---- */

/* The flag shows in $4015 for two cycles even when inhibited, and a read clears it only as a get
 * begins (AccuracyCoin's Frame Counter IRQ). */
static void update_frame_irq(gp_apu_frame *frame, uint32_t last, bool put, bool read) {
    bool setting = !frame->five_step && frame->count + 1U >= last && frame->count <= last + 1;
    if (setting)
        frame->irq = frame->count <= last || !frame->inhibit;
    else if (frame->inhibit || (put && (read || frame->irq_read)))
        frame->irq = false;
    frame->irq_read = read && !put;
}

static uint32_t tick_frame(gp_apu *apu, bool read_status) {
    gp_apu_frame *frame = &apu->frame;
    const frame_steps *steps = steps_of(apu);
    uint32_t count = frame->count, last = steps->last[frame->five_step];
    bool put = gp_apu_is_put(apu);
    bool restarts = !put && frame->restart_asked;
    bool half = count == steps->half || count == last || (restarts && frame->five_step);

    update_frame_irq(frame, last, put, read_status);
    frame->count = frame->restart_due || count == last + 1 ? 0 : frame->count + 1;
    frame->restart_due = restarts;
    frame->restart_asked &= put;
    if (half || count == steps->first || count == steps->third)
        clock_quarter(apu);
    return half ? clock_half(apu) : 0;
}

/* ---- The DMC's reader ---- */

static void take_sample(gp_apu_dmc *dmc, uint8_t byte) {
    dmc->buffer = byte;
    dmc->buffer_full = true;
    if (!dmc->remaining)
        return;
    dmc->address = (uint16_t)(dmc->address + 1) | SAMPLE_WRAP;
    if (--dmc->remaining)
        return;
    if (dmc->loop)
        gp_apu_restart_sample(dmc);
    else
        dmc->irq |= dmc->irq_enabled;
}

void gp_apu_tick(gp_apu *apu, const gp_apu_inputs *in) {
    gp_apu_dmc *dmc = &apu->dmc;
    if (gp_apu_is_put(apu))
        dmc->dma_enabled = dmc->playing;
    else
        dmc->playing = dmc->remaining;
    clock_timers(apu);
    uint32_t counted = tick_frame(apu, in->read_status);
    if (in->dmc_fetch)
        take_sample(dmc, in->data);
    if (in->write)
        gp_apu_write(apu, in->reg, in->data, counted);
}

gp_apu_levels gp_apu_output(const gp_apu *apu) {
    gp_apu_levels levels;
    read_levels(apu, &levels);
    return levels;
}

gp_apu_levels gp_apu_audible(const gp_apu *apu) {
    gp_apu_levels levels = gp_apu_output(apu);
    if (triangle_is_ultrasonic(&apu->triangle))
        levels.triangle = 7;
    return levels;
}

uint8_t gp_apu_status(const gp_apu *apu) {
    return (apu->pulses[0].length.count ? 1 : 0) | (apu->pulses[1].length.count ? 2 : 0) |
           (apu->triangle.length.count ? 4 : 0) | (apu->noise.length.count ? 8 : 0) |
           (apu->dmc.remaining ? GP_APU_DMC_ON : 0) | (apu->frame.irq ? GP_APU_FRAME_IRQ : 0) |
           (apu->dmc.irq ? GP_APU_DMC_IRQ : 0);
}

void gp_apu_reset(gp_apu *apu, bool put_first) {
    gp_apu_frame *frame = &apu->frame;
    gp_apu_write(apu, GP_APU_ENABLE, 0, 0);
    frame->count = FIRST_COUNT + put_first;
    frame->irq = frame->irq_read = frame->restart_asked = frame->restart_due = false;
    apu->dmc.playing = apu->dmc.dma_enabled = false;
    apu->dmc.level &= 1;
    apu->triangle.step = 0;
}

void gp_apu_power(gp_apu *apu, bool pal, bool put_first) {
    memset(apu, 0, sizeof *apu);
    apu->pal = pal;
    apu->noise.shifter = 1;
    apu->dmc.silent = true;
    gp_apu_reset(apu, put_first);
}
