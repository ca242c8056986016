/* The sample of the three NES sockets: one CPU cycle, with its three or four dots. */
#ifndef SOCKETS_NES_PROBES_H
#define SOCKETS_NES_PROBES_H

#include "goldpin/nes.h"
#include "wave/sample.h"

enum {
    W_ADDR,
    W_WE,
    W_DOUT,
    W_DIN,
    W_SYNC,
    W_NMI,
    W_IRQ,
    W_RDY,
    W_PC,
    W_A,
    W_X,
    W_Y,
    W_S,
    W_P,
    W_STEP, /* the model's gp_cpu_step, or which DMA has the bus */
    W_CODE, /* in its fetch, an instruction's three bytes, or CODE_INTERRUPT */
    W_NOTE, /* a follow_note */
    W_PULSE1,
    W_PULSE2,
    W_TRIANGLE,
    W_NOISE,
    W_DMC,
    W_FRAME,
    W_DOTS, /* how many ended in this cycle */
    W_LINE,
    W_DOT = W_LINE + GP_MOST_DOTS_PER_CYCLE,
    W_VRAM_RD = W_DOT + GP_MOST_DOTS_PER_CYCLE,
    W_VRAM_WR = W_VRAM_RD + GP_MOST_DOTS_PER_CYCLE,
    W_VRAM_ADDR = W_VRAM_WR + GP_MOST_DOTS_PER_CYCLE,
    W_VRAM_DOUT = W_VRAM_ADDR + GP_MOST_DOTS_PER_CYCLE,
    W_COLOR = W_VRAM_DOUT + GP_MOST_DOTS_PER_CYCLE,
    W_EMPHASIS = W_COLOR + GP_MOST_DOTS_PER_CYCLE,
    /* Where the pixel and the VRAM access belong, as line << 16 | dot, given the core's latency */
    W_PIXEL_BEAM = W_EMPHASIS + GP_MOST_DOTS_PER_CYCLE,
    W_VRAM_BEAM = W_PIXEL_BEAM + GP_MOST_DOTS_PER_CYCLE,
    W_END = W_VRAM_BEAM + GP_MOST_DOTS_PER_CYCLE,
};

enum { STEP_OAM_DMA = GP_STEP_COUNT, STEP_DMC_DMA, CODE_INTERRUPT = 1 << 24 };
/* Above a register's value, the model of a trace marks the bits that it has only guessed. */
enum { GUESSED_SHIFT = 8 };
/* And in W_CODE, an opcode that the trace never read. */
enum { CODE_UNSEEN = 1 << 25 };
enum { CHANNELS = W_FRAME - W_PULSE1 };
enum { CPU_CYCLE_PS = 558720 }; /* 1.79 MHz, rounded to divide into 24 half-clocks */

#define BUS_WORDS WORD_RANGE(W_ADDR, W_NMI)
#define REGISTER_WORDS WORD_RANGE(W_PC, W_STEP)
#define LEVEL_WORDS WORD_RANGE(W_PULSE1, W_PULSE1 + CHANNELS)
#define DOT_WORDS(first) WORD_RANGE(first, (first) + GP_MOST_DOTS_PER_CYCLE)

extern const probe_table cpu6502_probes, ppu2c02_probes, nes_probes;

/* Starts a sample. */
static inline void sample_bus(sample *s, gp_cpu_bus bus, gp_cpu_inputs inputs) {
    s->valid = WORD_RANGE(W_ADDR, W_PC) & ~WORD_BIT(bus.we ? W_DIN : W_DOUT);
    s->words[W_ADDR] = bus.addr;
    s->words[W_WE] = bus.we;
    s->words[W_DOUT] = bus.we ? bus.dout : 0;
    s->words[W_SYNC] = bus.sync;
    s->words[W_DIN] = inputs.din;
    s->words[W_NMI] = inputs.nmi;
    s->words[W_IRQ] = inputs.irq;
    s->words[W_RDY] = inputs.rdy;
}

const char *step_text(uint32_t step);
/* `code` is as in W_CODE. */
void code_as_text(uint16_t pc, uint32_t code, char text[PROBE_TEXT_SIZE]);

static inline bool is_dma_step(uint32_t step) {
    return step == STEP_OAM_DMA || step == STEP_DMC_DMA;
}

/* P's bits 4 and 5 are not stored in the chip, so a core may show anything there. */
static inline uint32_t stored_flags(uint32_t p) {
    return (p & ~(uint32_t)GP_FLAG_B) | GP_FLAG_ONE;
}

#endif
