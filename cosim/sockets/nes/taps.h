/* Runs of ports that more than one socket has, and how they are sampled. */
#ifndef SOCKETS_NES_TAPS_H
#define SOCKETS_NES_TAPS_H

#include "sockets/nes/board.h"

enum { PIN_SOFT_RST = PIN_RST + 1, PIN_FIRST_OWN };
enum { TAP_CYC, TAP_ADDR, TAP_DOUT, TAP_WE, TAP_SYNC, TAP_PC, CPU_TAPS = TAP_PC + W_STEP - W_PC };
enum {
    TAP_LINE,
    TAP_DOT,
    TAP_COLOR,
    TAP_EMPHASIS,
    TAP_VRAM_RD,
    TAP_VRAM_WR,
    TAP_VRAM_ADDR,
    TAP_VRAM_DOUT,
    PPU_TAPS
};

/* clang-format off */
#define IN(name, bits)        {name, bits, true, false}
#define OUT(name, bits)       {name, bits, false, false}
#define MAYBE_IN(name, bits)  {name, bits, true, true}
#define MAYBE_OUT(name, bits) {name, bits, false, true}

#define COMMON_PORTS IN("clk", 1), IN("rst", 1), MAYBE_IN("soft_rst", 1)

#define CPU_TAP_PORTS \
    OUT("cyc", 1), OUT("addr", 16), OUT("dout", 8), OUT("we", 1), MAYBE_OUT("sync", 1), \
    MAYBE_OUT("pc", 16), MAYBE_OUT("a", 8), MAYBE_OUT("x", 8), MAYBE_OUT("y", 8), \
    MAYBE_OUT("s", 8), MAYBE_OUT("p", 8)

#define PPU_TAP_PORTS \
    OUT("line", 9), OUT("dot", 9), OUT("color", 6), MAYBE_OUT("emphasis", 3), OUT("vram_rd", 1), \
    OUT("vram_wr", 1), OUT("vram_addr", 14), OUT("vram_dout", 8)
/* clang-format on */

/* `taps` is the index of a run's first pin. */
static inline gp_cpu_bus tap_cpu_bus(const core *c, uint32_t taps) {
    bool we = core_get8(c, taps + TAP_WE);
    return (gp_cpu_bus){.addr = core_get16(c, taps + TAP_ADDR),
                        .dout = we * core_get8(c, taps + TAP_DOUT),
                        .we = we,
                        .sync = core_get8(c, taps + TAP_SYNC)};
}

static inline void tap_registers(const core *c, uint32_t taps, sample *out) {
    out->words[W_PC] = core_get16(c, taps + TAP_PC);
#pragma GCC unroll 4
    for (uint32_t word = W_A; word <= W_S; word++)
        out->words[word] = core_get8(c, taps + TAP_PC + word - W_PC);
    out->words[W_P] = stored_flags(core_get8(c, taps + TAP_PC + W_P - W_PC));
    out->valid |= REGISTER_WORDS;
}

static inline void tap_dot(board *self, uint32_t taps, gp_ppu_pins *restrict pins) {
    const core *c = self->side.core;
    pins->line = core_get16(c, taps + TAP_LINE);
    pins->dot = core_get16(c, taps + TAP_DOT);
    pins->pixel = (uint16_t)(core_get8(c, taps + TAP_COLOR) | core_get8(c, taps + TAP_EMPHASIS)
                                                                  << GP_EMPHASIS_SHIFT);
    pins->vram_rd = core_get8(c, taps + TAP_VRAM_RD);
    pins->vram_wr = core_get8(c, taps + TAP_VRAM_WR);
    pins->vram_addr = core_get16(c, taps + TAP_VRAM_ADDR);
    pins->vram_dout = core_get8(c, taps + TAP_VRAM_DOUT);
    pins->contended = false;
    /* Whether a dot has a pixel is for the model to say, whatever the core's counters read. */
    pins->visible = true;
    board_follow_beam(self, pins->line, pins->dot, pins->pixel);
}

/* The sample words of the optional ports that a core lacks. */
uint64_t absent_cpu_words(const core *c, uint32_t taps);
uint64_t absent_ppu_words(const core *c, uint32_t taps);

bool require_soft_rst(const core *c, GError **error);

/* For `return stalled(...)` when the watchdog trips. */
bool stalled(board *self, GError **error);

#endif
