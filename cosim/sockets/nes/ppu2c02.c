/* A lone PPU core, inside a C console, on the master clock. */
#include "sockets/nes/judge.h"
#include "sockets/nes/midpoint.h"
#include "sockets/nes/model.h"
#include "sockets/nes/taps.h"
#include "sockets/socket.h"

enum {
    PIN_CE = PIN_FIRST_OWN,
    PIN_CS,
    PIN_WE,
    PIN_ADDR,
    PIN_DIN,
    PIN_VRAM_DIN,
    PIN_DOUT,
    PIN_NMI,
    PIN_REGION,
    PPU
};

static const port_spec ports[] = {
    COMMON_PORTS,  IN("ce", 1),           IN("cs", 1),       IN("we", 1),
    IN("addr", 3), IN("din", 8),          IN("vram_din", 8), OUT("dout", 8),
    OUT("nmi", 1), MAYBE_IN("region", 2), PPU_TAP_PORTS,     {0},
};

typedef struct {
    gp_ppu_pins at[GP_MOST_DOTS_PER_CYCLE];
    uint32_t count;
} cycle_dots;

static void settle(board *self, bool ends_dot) {
    core *c = self->side.core;
    uint16_t addr = (uint16_t)core_get(c, PPU + TAP_VRAM_ADDR);
    core_set(c, PIN_CE, ends_dot);
    core_set(c, PIN_VRAM_DIN, *gp_cart_ppu_byte(&self->state->nes.cart, self->bench->rom, addr));
    core_clock(c, false);
}

/* The master clocks of one CPU cycle, from `start`. */
static gp_ppu_reply run_cycle(board *self, gp_cpu_bus bus, uint64_t start, cycle_dots *dots) {
    const gp_timing *timing = gp_nes_timing(&self->state->nes);
    dots->count = 0;
    core *c = self->side.core;
    gp_ppu_reply reply = {0};
    core_set(c, PIN_ADDR, bus.addr % 8);
    core_set(c, PIN_WE, bus.we);
    core_set(c, PIN_DIN, bus.dout);
    for (uint32_t clock = 0; clock < timing->clocks_per_cycle; clock++) {
        bool ends_dot = (start + clock + 1) % timing->clocks_per_dot == 0;
        core_set(c, PIN_CS, gp_nes_selects_ppu(bus.addr) && clock >= timing->first_selected_clock);
        settle(self, ends_dot);
        if (ends_dot) {
            gp_ppu_pins *pins = &dots->at[dots->count++];
            tap_dot(self, PPU, pins);
            if (pins->vram_wr)
                gp_cart_ppu_write(&self->state->nes.cart, self->bench->rom, pins->vram_addr,
                                  pins->vram_dout);
            board_show_mapper(self, pins);
        }
        reply = (gp_ppu_reply){(uint8_t)core_get(c, PIN_DOUT), core_get(c, PIN_NMI)};
        core_clock(c, true);
    }
    board_set_beam(self, core_get(c, PPU + TAP_LINE), core_get(c, PPU + TAP_DOT));
    return reply;
}

/* The core runs through the CPU's reset sequence, as it would on a board. */
static bool reset(board *self, uint32_t reset_pin, GError **error) {
    core *c = self->side.core;
    const gp_timing *timing = gp_nes_timing(&self->state->nes);
    core_set(c, PIN_CS, false);
    core_set(c, reset_pin, true);
    for (uint32_t left = self->bench->reset_clocks; left > 0; left--) {
        settle(self, left % timing->clocks_per_dot == 1);
        core_clock(c, true);
    }
    core_set(c, reset_pin, false);
    gp_ppu *beam = &self->state->nes.ppu;
    uint32_t frame = beam->frame;
    gp_mapper mapper = self->state->nes.cart.mapper;
    cycle_dots dots;
    for (uint32_t cycle = 0; cycle < GP_CPU_RESET_CYCLES; cycle++)
        run_cycle(self, (gp_cpu_bus){0},
                  self->bench->config.alignment + cycle * timing->clocks_per_cycle, &dots);
    beam->frame = frame;
    gp_mapper_leave_reset(&mapper, self->bench->rom, dots.at[0].vram_addr);
    self->state->nes.cart.mapper = mapper;
    return board_check_core(self, error);
}

static bool power_on(side *s, GError **error) {
    board *self = board_of(s);
    board_power_on(self);
    core_power_cycle(s->core);
    core_set(s->core, PIN_REGION, self->bench->config.region);
    return self->bench->midpoint ? midpoint_load(self, error) : reset(self, PIN_RST, error);
}

static bool step(side *s, sample *out, GError **error) {
    board *self = board_of(s);
    gp_nes *nes = &self->state->nes;
    gp_cpu_bus bus = gp_nes_bus(nes, nes->cpu.bus);
    cycle_dots dots;
    gp_ppu_reply reply = run_cycle(self, bus, gp_nes_clock(nes, nes->cycle), &dots);
    if (!board_check_core(self, error))
        return false;
    if (self->soundtrack)
        soundtrack_hear(self->soundtrack, s->progress->cycle, gp_apu_output(&nes->apu));
    sample_bus(out, bus, gp_nes_tick_without_ppu(nes, self->bench->rom, reply));
    board_sample_dots(self, out, dots.at, dots.count);
    out->words[W_DOTS] = dots.count;
    out->valid &= s->words;
    if (!board_end_cycle(self, bus.sync))
        return true;
    gp_nes_reset(nes, self->bench->rom);
    return require_soft_rst(s->core, error) && reset(self, PIN_SOFT_RST, error);
}

static side *attach(const bench *b, core *c) {
    static const side_ops ops = {
        .power_on = power_on, .step = step, .archive = board_archive, BOARD_OPS};
    side *s = &board_new(&ops, b, c, 0)->side;
    s->words &= ~(absent_ppu_words(c, PPU) | LEVEL_WORDS);
    return s;
}

static const judge ppu_judge = {.table = &ppu2c02_probes, NES_JUDGE};

const socket_type ppu2c02_socket = {"ppu2c02",          ports,  &ppu_judge,
                                    model_at_board_bus, attach, &nes_chip};
