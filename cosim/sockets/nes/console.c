/* A whole console, watched through passive taps. The socket supplies only memory chips. */
#include "sockets/nes/judge.h"
#include "sockets/nes/midpoint.h"
#include "sockets/nes/model.h"
#include "sockets/nes/taps.h"
#include "sockets/socket.h"

#include <string.h>

enum { MEM_ADDR, MEM_WE, MEM_DOUT, MEM_DIN, MEM_PINS };

enum {
    PIN_ALIGNMENT = PIN_FIRST_OWN,
    PIN_REGION,
    PIN_PAD1,
    PIN_PAD2,
    PIN_MAPPER,
    PIN_SUBMAPPER,
    PIN_MIRRORING,
    PIN_PRG_BANKS,
    PIN_CHR_BANKS,
    PIN_PRG_RAM_BANKS,
    CPU_MEM,
    PPU_MEM = CPU_MEM + MEM_PINS,
    PIN_DIN = PPU_MEM + MEM_PINS,
    PIN_NMI,
    PIN_IRQ,
    PIN_DOT_CE,
    APU,
    CPU = APU + CHANNELS,
    PPU = CPU + CPU_TAPS,
};

/* clang-format off */
static const port_spec ports[] = {
    COMMON_PORTS, MAYBE_IN("alignment", 2), MAYBE_IN("region", 2),
    MAYBE_IN("pad1", 8), MAYBE_IN("pad2", 8),
    MAYBE_IN("mapper", 12), MAYBE_IN("submapper", 4), MAYBE_IN("mirroring", 2), MAYBE_IN("prg_banks", 8),
    MAYBE_IN("chr_banks", 8), MAYBE_IN("prg_ram_banks", 3),
    OUT("cpu_mem_addr", 22), OUT("cpu_mem_we", 1), OUT("cpu_mem_dout", 8), IN("cpu_mem_din", 8),
    OUT("ppu_mem_addr", 22), OUT("ppu_mem_we", 1), OUT("ppu_mem_dout", 8), IN("ppu_mem_din", 8),
    OUT("din", 8), MAYBE_OUT("nmi", 1), MAYBE_OUT("irq", 1), OUT("dot_ce", 1),
    MAYBE_OUT("pulse1", 4), MAYBE_OUT("pulse2", 4), MAYBE_OUT("triangle", 4), MAYBE_OUT("noise", 4),
    MAYBE_OUT("dmc", 7),
    CPU_TAP_PORTS, PPU_TAP_PORTS, {0},
};
/* clang-format on */

enum {
    CHR_BASE = 0x200000,
    NAMETABLE_BASE = 0x300000,
    RAM_BASE = 0x380000,
    PRG_RAM_BASE = 0x3C0000
};
enum { START_CYCLE_LIMIT = 100 };

/* The board's gp_nes only shadows the writes on the core's bus, for --dump and for verdicts. */
typedef struct {
    gp_cart chips; /* for its RAMs */
    uint8_t ram[GP_RAM_SIZE];
    /* The cycle in progress */
    gp_ppu_pins dots[GP_MOST_DOTS_PER_CYCLE];
    uint32_t dot_count;
} console_state;

static console_state *state_of(board *self) {
    return (console_state *)self->state->extra;
}

static memory_window ram_window(uint8_t *bytes, uint32_t mask) {
    return (memory_window){bytes, bytes, mask, 0};
}

static memory_window rom_window(const uint8_t *bytes, uint32_t size, uint32_t range) {
    bool is_odd = size & (size - 1);
    return (memory_window){bytes, NULL, is_odd ? range - 1 : (size - 1) & (range - 1),
                           is_odd * size};
}

static memory_window window_at(board *self, uint32_t addr) {
    const gp_rom *rom = self->bench->rom;
    console_state *state = state_of(self);
    if (addr >= PRG_RAM_BASE)
        return ram_window(state->chips.prg_ram, (rom->prg_ram_size - 1) & (GP_CART_RAM_LIMIT - 1));
    if (addr >= RAM_BASE)
        return ram_window(state->ram, GP_RAM_SIZE - 1);
    if (addr >= NAMETABLE_BASE)
        return ram_window(state->chips.nametable_ram, sizeof state->chips.nametable_ram - 1);
    if (addr < CHR_BASE)
        return rom_window(rom->prg, rom->prg_size, CHR_BASE);
    return rom->chr ? rom_window(rom->chr, rom->chr_size, NAMETABLE_BASE - CHR_BASE)
                    : ram_window(state->chips.chr_ram, rom->chr_size - 1);
}

static inline void serve_read(const board *self, core *c, uint32_t port) {
    uint32_t addr = core_get32(c, port + MEM_ADDR);
    const memory_window *w = &self->windows[(addr >> WINDOW_BITS) % WINDOWS];
    addr &= w->mask;
    core_set8(c, port + MEM_DIN, w->bytes[w->odd_size ? gp_rom_wrap(addr, w->odd_size) : addr]);
}

static inline void serve_write(const board *self, const core *c, uint32_t port) {
    if (!core_get8(c, port + MEM_WE))
        return;
    uint32_t addr = core_get32(c, port + MEM_ADDR);
    const memory_window *w = &self->windows[(addr >> WINDOW_BITS) % WINDOWS];
    if (w->ram)
        w->ram[addr & w->mask] = core_get8(c, port + MEM_DOUT);
}

static inline void settle(board *self) {
    core *c = self->side.core;
    serve_read(self, c, CPU_MEM);
    serve_read(self, c, PPU_MEM);
    core_clock(c, false);
}

static void end_clock(board *self) {
    console_state *state = state_of(self);
    core *c = self->side.core;
    if (core_get8(c, PIN_DOT_CE))
        tap_dot(self, PPU, &state->dots[state->dot_count++ % GP_MOST_DOTS_PER_CYCLE]);
    serve_write(self, c, CPU_MEM);
    serve_write(self, c, PPU_MEM);
    core_clock(c, true);
}

static bool reach_cycle_end(board *self, GError **error) {
    core *c = self->side.core;
    for (uint32_t clock = 0; clock < CORE_CLOCKS_PER_CYCLE_LIMIT && !c->stopped; clock++) {
        settle(self);
        if (core_get8(c, CPU + TAP_CYC) && !c->stopped)
            return true;
        end_clock(self);
    }
    return stalled(self, error);
}

static bool reset(board *self, uint32_t reset_pin, GError **error) {
    core *c = self->side.core;
    gp_nes *shadow = &self->state->nes;
    uint32_t frame = shadow->ppu.frame;
    core_set(c, reset_pin, true);
    for (uint32_t clock = 0; clock < self->bench->reset_clocks; clock++) {
        settle(self);
        core_clock(c, true);
    }
    core_set(c, reset_pin, false);

    bool vector_read = false;
    for (uint32_t cycle = 0; cycle < START_CYCLE_LIMIT; cycle++) {
        state_of(self)->dot_count = 0;
        if (!reach_cycle_end(self, error))
            return false;
        uint32_t addr = core_get(c, CPU + TAP_ADDR);
        shadow->ppu.frame = frame;
        if (vector_read && addr == shadow->cpu.reg.pc)
            return true;
        vector_read |= addr == GP_VECTOR_RESET + 1;
        end_clock(self);
    }
    return FAIL(error, EXIT_HUNG, "in %d cycles from reset it never fetched from $%04X",
                START_CYCLE_LIMIT, shadow->cpu.reg.pc);
}

static bool power_on(side *s, GError **error) {
    board *self = board_of(s);
    const gp_rom *rom = self->bench->rom;
    core *c = s->core;
    board_power_on(self);
    core_power_cycle(c);
    state_of(self)->chips = self->state->nes.cart;
    memcpy(state_of(self)->ram, self->state->nes.ram, GP_RAM_SIZE);
    for (uint32_t i = 0; i < WINDOWS; i++)
        self->windows[i] = window_at(self, i << WINDOW_BITS);
    core_set(c, PIN_ALIGNMENT, self->bench->config.alignment);
    core_set(c, PIN_REGION, self->bench->config.region);
    core_set(c, PIN_MAPPER, rom->mapper);
    core_set(c, PIN_SUBMAPPER, rom->submapper);
    core_set(c, PIN_MIRRORING, rom->mirroring);
    core_set(c, PIN_PRG_BANKS, (rom->prg_size + 0x3FFF) / 0x4000);
    core_set(c, PIN_CHR_BANKS, rom->chr ? (rom->chr_size + 0x1FFF) / 0x2000 : 0);
    core_set(c, PIN_PRG_RAM_BANKS, (rom->prg_ram_size + 0x1FFF) / 0x2000);
    return self->bench->midpoint ? midpoint_load(self, error) : reset(self, PIN_RST, error);
}

static bool step(side *s, sample *out, GError **error) {
    board *self = board_of(s);
    console_state *state = state_of(self);
    gp_nes *shadow = &self->state->nes;
    core *c = s->core;
    core_set8(c, PIN_PAD1, shadow->pads[0].buttons);
    core_set8(c, PIN_PAD2, shadow->pads[1].buttons);
    if (!reach_cycle_end(self, error))
        return false;

    gp_cpu_bus bus = tap_cpu_bus(c, CPU);
    sample_bus(
        out, bus,
        (gp_cpu_inputs){core_get8(c, PIN_DIN), core_get8(c, PIN_NMI), core_get8(c, PIN_IRQ), true});
    tap_registers(c, CPU, out);
#pragma GCC unroll 5
    for (uint32_t channel = 0; channel < CHANNELS; channel++)
        out->words[W_PULSE1 + channel] = core_get8(c, APU + channel);
    const uint32_t *levels = &out->words[W_PULSE1];
    if (self->soundtrack)
        soundtrack_hear(self->soundtrack, s->progress->cycle,
                        (gp_apu_levels){(uint8_t)levels[0], (uint8_t)levels[1], (uint8_t)levels[2],
                                        (uint8_t)levels[3], (uint8_t)levels[4]});
    self->state->apu.has_raised_irq |= out->words[W_IRQ];
    end_clock(self);
    uint32_t slots = MIN(state->dot_count, GP_MOST_DOTS_PER_CYCLE);
    board_sample_dots(self, out, state->dots, slots);
    for (uint32_t slot = 0; slot < slots; slot++)
        board_show_mapper(self, &state->dots[slot]);
    out->words[W_DOTS] = state->dot_count;
    out->valid = (out->valid | LEVEL_WORDS | WORD_BIT(W_DOTS)) & s->words;
    state->dot_count = 0;

    if (bus.we)
        gp_nes_poke(shadow, self->bench->rom, bus.addr, bus.dout);
    shadow->open_bus = bus.we ? bus.dout : (uint8_t)out->words[W_DIN];
    shadow->cycle++;
    board_set_beam(self, core_get16(c, PPU + TAP_LINE), core_get16(c, PPU + TAP_DOT));
    if (!board_end_cycle(self, bus.sync))
        return true;
    gp_nes_reset(shadow, self->bench->rom);
    return require_soft_rst(c, error) && reset(self, PIN_SOFT_RST, error);
}

static GP_STATE_TABLE(console_table, console_state, PART(chips, gp_cart_table), VALUE(ram),
                      PART(dots, dot_table), VALUE(dot_count));

static void archive_console(side *s, archive *a) {
    board_archive(s, a);
    archive_structs(a, "console", console_table(), state_of(board_of(s)), 1);
}

static side *attach(const bench *b, core *c) {
    static const side_ops ops = {
        .power_on = power_on, .step = step, .archive = archive_console, BOARD_OPS};
    side *s = &board_new(&ops, b, c, sizeof(console_state))->side;
    s->words &= ~(absent_cpu_words(c, CPU) | absent_ppu_words(c, PPU) | WORD_BIT(W_RDY) |
                  (core_has(c, PIN_NMI) ? 0 : WORD_BIT(W_NMI)) |
                  (core_has(c, PIN_IRQ) ? 0 : WORD_BIT(W_IRQ)));
    for (uint32_t channel = 0; channel < CHANNELS; channel++)
        s->words &= ~(core_has(c, APU + channel) ? 0 : WORD_BIT(W_PULSE1 + channel));
    return s;
}

static const judge console_judge = {.table = &nes_probes, NES_JUDGE};

const socket_type nes_socket = {"nes",  ports,    &console_judge, model_at_board_bus,
                                attach, &nes_chip};
