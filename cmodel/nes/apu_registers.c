/* What a write to each of the APU's registers does. */
#include "apu_channels.h"

enum { CONTROL, SWEEP, PERIOD_LOW, PERIOD_HIGH, CHANNEL_REGISTERS };
enum { SAMPLE_BASE = 0xC000, SAMPLE_ALIGNMENT = 64, SAMPLE_UNIT = 16 };

static void write_envelope(gp_apu_envelope *envelope, gp_apu_length *length, uint8_t data) {
    length->halted = data & 0x20;
    envelope->constant = data & 0x10;
    envelope->volume = data & 0x0F;
}

/* A count in the same cycle wins over the load (len_reload_timing). */
static void load_length(gp_apu_length *length, uint8_t data, bool counted) {
    static const uint8_t lengths[32] = {10, 254, 20,  2,  40, 4,  80, 6,  160, 8,  60,
                                        10, 14,  12,  26, 14, 12, 16, 24, 18,  48, 20,
                                        96, 22,  192, 24, 72, 26, 16, 28, 32,  30};
    if (length->enabled && !counted)
        length->count = lengths[data >> 3];
}

static void write_period(uint16_t *period, uint32_t reg, uint8_t data) {
    if (reg == PERIOD_LOW)
        *period = (*period & 0x700) | data;
    else if (reg == PERIOD_HIGH)
        *period = (uint16_t)((data & 7) << 8 | (*period & 0xFF));
}

static void write_pulse(gp_apu_pulse *pulse, uint32_t reg, uint8_t data, bool counted) {
    write_period(&pulse->period, reg, data);
    if (reg == CONTROL) {
        pulse->duty = data >> 6;
        write_envelope(&pulse->envelope, &pulse->length, data);
    } else if (reg == SWEEP) {
        pulse->sweep.enabled = data & 0x80;
        pulse->sweep.period = data >> 4 & 7;
        pulse->sweep.negate = data & 0x08;
        pulse->sweep.shift = data & 7;
        pulse->sweep.reload = true;
    } else if (reg == PERIOD_HIGH) {
        load_length(&pulse->length, data, counted);
        pulse->envelope.start = true;
        pulse->step = 0;
    }
}

static void write_triangle(gp_apu_triangle *triangle, uint32_t reg, uint8_t data, bool counted) {
    write_period(&triangle->period, reg, data);
    if (reg == CONTROL) {
        triangle->length.halted = data & 0x80;
        triangle->linear_period = data & 0x7F;
    } else if (reg == PERIOD_HIGH) {
        load_length(&triangle->length, data, counted);
        triangle->reload = true;
    }
}

static void write_noise(gp_apu_noise *noise, uint32_t reg, uint8_t data, bool counted) {
    if (reg == CONTROL) {
        write_envelope(&noise->envelope, &noise->length, data);
    } else if (reg == PERIOD_LOW) {
        noise->short_mode = data & 0x80;
        noise->rate = data & 0x0F;
    } else if (reg == PERIOD_HIGH) {
        load_length(&noise->length, data, counted);
        noise->envelope.start = true;
    }
}

void gp_apu_restart_sample(gp_apu_dmc *dmc) {
    dmc->address = (uint16_t)(SAMPLE_BASE + SAMPLE_ALIGNMENT * dmc->start);
    dmc->remaining = (uint16_t)(SAMPLE_UNIT * dmc->length + 1);
}

static void enable(gp_apu_length *length, bool on) {
    length->enabled = on;
    if (!on)
        length->count = 0;
}

static void write_enables(gp_apu *apu, uint8_t data) {
    enable(&apu->pulses[0].length, data & 1);
    enable(&apu->pulses[1].length, data & 2);
    enable(&apu->triangle.length, data & 4);
    enable(&apu->noise.length, data & 8);
    apu->dmc.irq = false;
    if (!(data & GP_APU_DMC_ON))
        apu->dmc.remaining = 0;
    else if (!apu->dmc.remaining)
        gp_apu_restart_sample(&apu->dmc);
}

void gp_apu_write(gp_apu *apu, uint8_t reg, uint8_t data, uint32_t counted) {
    uint32_t channel = reg / CHANNEL_REGISTERS;
    bool length_counted = counted >> channel & 1;
    gp_apu_dmc *dmc = &apu->dmc;
    switch (reg < GP_APU_DMC_CONTROL ? channel * CHANNEL_REGISTERS : reg) {
    case GP_APU_PULSE1:
    case GP_APU_PULSE2:
        write_pulse(&apu->pulses[channel], reg % CHANNEL_REGISTERS, data, length_counted);
        break;
    case GP_APU_TRIANGLE:
        write_triangle(&apu->triangle, reg % CHANNEL_REGISTERS, data, length_counted);
        break;
    case GP_APU_NOISE:
        write_noise(&apu->noise, reg % CHANNEL_REGISTERS, data, length_counted);
        break;
    case GP_APU_DMC_CONTROL:
        dmc->irq_enabled = data & 0x80;
        dmc->loop = data & 0x40;
        dmc->rate = data & 0x0F;
        dmc->irq &= dmc->irq_enabled;
        break;
    case GP_APU_DMC_LEVEL: dmc->level = data & DMC_MAX_LEVEL; break;
    case GP_APU_DMC_START: dmc->start = data; break;
    case GP_APU_DMC_LENGTH: dmc->length = data; break;
    case GP_APU_ENABLE: write_enables(apu, data); break;
    case GP_APU_FRAME:
        apu->frame.five_step = data & 0x80;
        apu->frame.inhibit = data & 0x40;
        apu->frame.restart_asked = true;
        break;
    default: break;
    }
}
