#include "sockets/nes/board.h"

#include <string.h>

enum { CYCLES_PER_FRAME = 29781, DOT_OFFSET_LIMIT = 8 };

board *board_new(const side_ops *ops, const bench *b, core *c, size_t extra_size) {
    size_t state_size = sizeof(board_state) + (b->flat ? ADDRESS_SPACE : extra_size);
    board *self = g_malloc0(sizeof(board) + state_size);
    self->bench = b;
    self->state = (board_state *)(self + 1);
    self->side =
        (side){ops, c, WORD_RANGE(0, W_END), &self->state->progress, state_size, NULL, LEVEL_BUS};
    return self;
}

void board_clear(side *s) {
    g_clear_pointer(&board_of(s)->soundtrack, soundtrack_free);
}

void board_power_on(board *self) {
    const bench *b = self->bench;
    board_state *state = self->state;
    if (b->flat) {
        state->progress = (side_progress){.verdict = VERDICT_PENDING};
        state->follow = (follow_state){0};
        state->memory_locked = state->nmi_masked = false;
        state->last_fetch = ~b->flat->start.pc;
        memcpy(state->extra, b->flat->memory, ADDRESS_SPACE);
        gp_cpu_start_at(&state->nes.cpu, b->flat->start);
        state->nes.cpu.reg.has_decimal = b->registers.has_decimal;
        return;
    }
    memset(state, 0, self->side.state_size);
    if (b->midpoint) {
        const board *midpoint = b->midpoint;
        *state = *midpoint->state;
        self->video = midpoint->video;
        return;
    }
    memset(&self->video, 0, sizeof self->video);
    gp_nes_power(&state->nes, b->rom, b->config);
    uint16_t pc = state->nes.cpu.reg.pc;
    gp_cpu_start_at(&state->nes.cpu, b->registers);
    state->nes.cpu.reg.pc = state->nes.cpu.bus.addr = pc;
    operator_start_frame(self);
}

gp_cpu_inputs board_preview(const board *self, gp_cpu_bus cpu) {
    const flat_program *flat = self->bench->flat;
    cpu.sync |= self->bench->halts_on_any_read;
    if (!flat) {
        gp_cpu_inputs inputs = gp_nes_preview(&self->state->nes, self->bench->rom, cpu);
        pulses_apply(pulses_at(&self->bench->pulses, self->state->progress.cycle), &inputs);
        return inputs;
    }
    uint8_t pins =
        flat->pin_count ? flat->pins[MIN(self->state->progress.cycle, flat->pin_count - 1)] : 0;
    return (gp_cpu_inputs){.din = cpu.we ? cpu.dout : self->state->extra[cpu.addr],
                           .nmi = pins & PINS_NMI,
                           .irq = pins & PINS_IRQ,
                           .rdy = !(pins & PINS_STALL)};
}

void board_tick(board *self, gp_cpu_bus cpu, gp_nes_pins *pins) {
    if (!self->bench->flat) {
        cpu.sync |= self->bench->halts_on_any_read;
        gp_nes_tick_without_cpu(&self->state->nes, self->bench->rom, &self->video, cpu, pins);
        if (self->bench->pulses.count)
            pulses_apply(pulses_at(&self->bench->pulses, self->state->progress.cycle),
                         &pins->inputs);
        if (self->soundtrack)
            soundtrack_hear(self->soundtrack, self->state->progress.cycle, pins->levels);
        return;
    }
    *pins = (gp_nes_pins){.bus = cpu, .inputs = board_preview(self, cpu)};
    if (cpu.we && !self->state->memory_locked)
        self->state->extra[cpu.addr] = cpu.dout;
}

bool board_end_cycle(board *self, bool was_fetch) {
    board_state *state = self->state;
    state->progress.cycle++;
    if (self->bench->flat) {
        state->progress.frame = (uint32_t)(state->progress.cycle / CYCLES_PER_FRAME);
        return false;
    }
    if (state->reset_wanted && (was_fetch || self->bench->reset_mid_instruction)) {
        state->reset_wanted = false;
        state->dot_count = 0;
        state->reset_frame = state->nes.ppu.frame;
        state->reset_cycle = state->progress.cycle;
        state->apu = (apu_record){0};
        return true;
    }
    if (state->progress.frame != state->nes.ppu.frame) {
        state->progress.frame = state->nes.ppu.frame;
        operator_start_frame(self);
    }
    return false;
}

/* Each of these three fills one slot's words, and returns those that mean something, as of slot 0.
 */
static inline uint64_t sample_beam(uint32_t *words, const gp_ppu_pins *pins) {
    words[W_LINE] = pins->line;
    words[W_DOT] = pins->dot;
    return WORD_BIT(W_LINE) | WORD_BIT(W_DOT);
}

static inline uint64_t sample_vram(uint32_t *words, const gp_ppu_pins *pins) {
    words[W_VRAM_BEAM] = (uint32_t)pins->line << 16 | pins->dot;
    words[W_VRAM_RD] = pins->vram_rd;
    words[W_VRAM_WR] = pins->vram_wr;
    words[W_VRAM_ADDR] = pins->vram_addr;
    words[W_VRAM_DOUT] = pins->vram_dout;
    return WORD_BIT(W_VRAM_RD) | WORD_BIT(W_VRAM_WR) |
           (uint64_t)(pins->vram_rd | pins->vram_wr) << W_VRAM_ADDR |
           (uint64_t)pins->vram_wr << W_VRAM_DOUT;
}

static inline uint64_t sample_pixel(uint32_t *words, const gp_ppu_pins *pins) {
    words[W_PIXEL_BEAM] = (uint32_t)pins->line << 16 | pins->dot;
    words[W_COLOR] = pins->pixel % (1U << GP_EMPHASIS_SHIFT);
    words[W_EMPHASIS] = pins->pixel % GP_PIXEL_UNSET >> GP_EMPHASIS_SHIFT;
    bool shows = pins->visible & !(pins->pixel & GP_PIXEL_UNSET);
    return shows * (WORD_BIT(W_COLOR) | WORD_BIT(W_EMPHASIS));
}

static void note_first_dot(board *self, const gp_ppu_pins *pins) {
    board_state *state = self->state;
    uint32_t first_dot = gp_nes_first_dot(self->bench->config);
    int32_t offset = (int32_t)(first_dot % GP_DOTS_PER_LINE) - pins->dot;
    state->dot_offset = ABS(offset) <= DOT_OFFSET_LIMIT ? offset : 0;
    state->starts_elsewhere = ABS(offset) > 2 || MIN(pins->line, state->nes.ppu.prerender_line) !=
                                                     first_dot / GP_DOTS_PER_LINE;
}

static uint64_t sample_delayed(board *self, uint32_t *words, uint64_t now,
                               const gp_ppu_pins *pins) {
    gp_ppu_pins *recent = self->state->recent_dots;
    int32_t sign = self->side.core ? -1 : 1;
    uint64_t pixel_delay = (uint64_t)MAX(0, sign * self->bench->pixel_latency);
    uint64_t vram_delay = (uint64_t)MAX(0, sign * self->bench->vram_latency);
    uint64_t valid = sample_beam(words, pins);
    recent[now % DOT_HISTORY] = *pins;
    if (now >= pixel_delay)
        valid |= sample_pixel(words, &recent[(now - pixel_delay) % DOT_HISTORY]);
    if (now >= vram_delay)
        valid |= sample_vram(words, &recent[(now - vram_delay) % DOT_HISTORY]);
    return valid;
}

void board_sample_dots(board *self, sample *restrict out, const gp_ppu_pins *dots, uint32_t count) {
    uint64_t first = self->state->dot_count, valid = 0;
    self->state->dot_count += count;
    if (first == 0 && count)
        note_first_dot(self, dots);
    if (self->bench->pixel_latency | self->bench->vram_latency) {
        for (uint32_t slot = 0; slot < count; slot++)
            valid |= sample_delayed(self, out->words + slot, first + slot, dots + slot) << slot;
    } else {
        for (uint32_t slot = 0; slot < count; slot++) {
            uint32_t *words = out->words + slot;
            const gp_ppu_pins *pins = dots + slot;
            valid |=
                (sample_beam(words, pins) | sample_pixel(words, pins) | sample_vram(words, pins))
                << slot;
        }
    }
    out->valid |= valid;
}

bool board_check_core(board *self, GError **error) {
    if (self->side.core->stopped)
        return FAIL(error, EXIT_HUNG, "its simulation stopped: %s", self->side.core->stopped);
    return true;
}

uint8_t board_peek(const side *s, uint32_t addr) {
    const board *self = (const board *)s;
    if (self->bench->flat)
        return self->state->extra[addr % ADDRESS_SPACE];
    return gp_nes_peek(&self->state->nes, self->bench->rom, (uint16_t)addr);
}

const gp_picture *board_last_pixels(const side *s) {
    const board *self = (const board *)s;
    const gp_ppu *beam = &self->state->nes.ppu;
    return gp_video_last(&self->video, beam->frame, beam->line);
}

picture *board_last_picture(const side *s) {
    enum { PIXEL_VALUES = GP_PIXEL_UNSET };
    const gp_picture *source = board_last_pixels(s);
    uint32_t colors[PIXEL_VALUES];
    for (uint32_t pixel = 0; pixel < PIXEL_VALUES; pixel++)
        colors[pixel] = gp_pixel_rgb((uint16_t)pixel);

    picture *result = g_malloc(sizeof *result + (size_t)3 * GP_SCREEN_WIDTH * GP_SCREEN_HEIGHT);
    result->width = GP_SCREEN_WIDTH;
    result->height = GP_SCREEN_HEIGHT;
    uint8_t *out = result->rgb;
    for (uint32_t y = 0; y < GP_SCREEN_HEIGHT; y++) {
        for (uint32_t x = 0; x < GP_SCREEN_WIDTH; x++) {
            for (int32_t shift = 16; shift >= 0; shift -= 8)
                *out++ = (uint8_t)(colors[source->pixels[y][x] % PIXEL_VALUES] >> shift);
        }
    }
    return result;
}
