/* The 2A03's sound channels and frame counter, one CPU cycle per tick. docs/apu.md has the
 * schedule.
 *
 *   gp_apu apu;
 *   gp_apu_power(&apu, false, false);
 *   for (;;) {
 *       gp_apu_levels levels = gp_apu_output(&apu);
 *       gp_apu_tick(&apu, &(gp_apu_inputs){.write = true, .reg = 0x11, .data = next_sample()});
 *   }
 */
#ifndef GOLDPIN_APU_H
#define GOLDPIN_APU_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Registers, by the low five bits of their address. The first four channels have four each. */
enum {
    GP_APU_PULSE1 = 0x00,
    GP_APU_PULSE2 = 0x04,
    GP_APU_TRIANGLE = 0x08,
    GP_APU_NOISE = 0x0C,
    GP_APU_DMC_CONTROL = 0x10,
    GP_APU_DMC_LEVEL = 0x11,
    GP_APU_DMC_START = 0x12,
    GP_APU_DMC_LENGTH = 0x13,
    GP_APU_ENABLE = 0x15,
    GP_APU_FRAME = 0x17,
    GP_APU_REGISTERS = 0x20,
};

/* Bits of $4015, above one for each length counter. */
enum {
    GP_APU_DMC_ON = 0x10,
    GP_APU_UNDRIVEN = 0x20,
    GP_APU_FRAME_IRQ = 0x40,
    GP_APU_DMC_IRQ = 0x80
};

/* What each channel gives its DAC: 0 to 15, and for the DMC 0 to 127. */
typedef struct {
    uint8_t pulse1, pulse2, triangle, noise, dmc;
} gp_apu_levels;

typedef struct {
    uint8_t count;
    bool enabled, halted;
} gp_apu_length;

typedef struct {
    uint8_t volume; /* or the divider's period */
    uint8_t divider, decay;
    bool constant, start;
} gp_apu_envelope;

typedef struct {
    uint8_t period, divider, shift;
    bool enabled, negate, reload;
} gp_apu_sweep;

typedef struct {
    uint16_t period, timer;
    uint8_t duty, step;
    gp_apu_length length;
    gp_apu_envelope envelope;
    gp_apu_sweep sweep;
} gp_apu_pulse;

typedef struct {
    uint16_t period, timer;
    uint8_t step, linear, linear_period;
    bool reload;
    gp_apu_length length;
} gp_apu_triangle;

typedef struct {
    uint16_t timer, shifter;
    uint8_t rate;
    bool short_mode;
    gp_apu_length length;
    gp_apu_envelope envelope;
} gp_apu_noise;

typedef struct {
    uint16_t timer, address, remaining;
    uint8_t rate, start, length; /* as written */
    uint8_t level, shifter, bit, buffer;
    bool loop, irq_enabled, irq, silent, buffer_full;
    bool playing, dma_enabled; /* remaining > 0, on its way to the DMA unit */
} gp_apu_dmc;

typedef struct {
    uint16_t count; /* odd in a put cycle */
    bool five_step, inhibit, irq;
    bool irq_read; /* in the get before this put */
    bool restart_asked, restart_due;
} gp_apu_frame;

typedef struct {
    gp_apu_frame frame;
    gp_apu_pulse pulses[2];
    gp_apu_triangle triangle;
    gp_apu_noise noise;
    gp_apu_dmc dmc;
    bool pal;
} gp_apu;

typedef struct {
    uint8_t reg, data;
    bool write;       /* of `data` to `reg` */
    bool read_status; /* $4015 is read */
    bool dmc_fetch;   /* DMA has brought `data` */
} gp_apu_inputs;

/* Both leave the APU as the CPU's first opcode fetch finds it, which is a put if `put_first`. */
void gp_apu_power(gp_apu *apu, bool pal, bool put_first);
void gp_apu_reset(gp_apu *apu, bool put_first);

void gp_apu_tick(gp_apu *apu, const gp_apu_inputs *in);

gp_apu_levels gp_apu_output(const gp_apu *apu);

/* The same for a listener: a triangle above 27 kHz, which is how many games silence it, is at its
 * middle. */
gp_apu_levels gp_apu_audible(const gp_apu *apu);

/* $4015, with GP_APU_UNDRIVEN clear. */
uint8_t gp_apu_status(const gp_apu *apu);

static inline bool gp_apu_irq(const gp_apu *apu) {
    return (apu->frame.irq && !apu->frame.inhibit) || apu->dmc.irq;
}

/* DMA reads in get cycles and writes in put cycles, which are the halves of the APU's clock. */
static inline bool gp_apu_is_put(const gp_apu *apu) {
    return apu->frame.count % 2;
}

static inline bool gp_apu_wants_sample(const gp_apu *apu) {
    return apu->dmc.dma_enabled && !apu->dmc.buffer_full;
}

#ifdef __cplusplus
}
#endif

#endif
