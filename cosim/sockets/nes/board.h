/* What every NES side has: a C console or flat memory, a screen, and a hand on the controls. A
 * core's side uses only the parts of the console that its core does not replace. */
#ifndef SOCKETS_NES_BOARD_H
#define SOCKETS_NES_BOARD_H

#include "engine/archive.h"
#include "sockets/bench.h"
#include "sockets/nes/probes.h"
#include "sockets/nes/soundtrack.h"

enum { DOT_HISTORY = 32 };

/* For each of doubts.h's cases, the cycle after the last in which the model met it, or 0. */
typedef struct {
    uint64_t spoiled_oam, unset_palette, contended_bus;
} ppu_doubts;

/* How far the model has matched a core that it follows. */
typedef struct {
    uint64_t fetch_at;   /* the core's fetch of the model's instruction */
    uint64_t next_write; /* the core's writes before this are accounted for */
    uint32_t lead;       /* cycles by which the core is ahead */
    uint8_t overdue;     /* instructions for which an interrupt has been put off */
    bool fetch_matched, irq_was_enabled, nmi_put_off;
} follow_state;

/* What a program has done to an APU that powers on in no known phase. A cycle of 0 is "not yet". */
typedef struct {
    uint64_t frame_counter_set_at;
    uint64_t first_fetch_at;
    uint64_t dmc_timer_shown_at;  /* the timer first asked for a byte */
    uint32_t dmc_held, dmc_moved; /* APU cycles by which the timer has followed a core's */
    bool has_raised_irq;
} apu_record;

typedef struct {
    side_progress progress;
    gp_nes nes;
    bool reset_wanted;
    uint8_t status_age; /* frames for which a test ROM's status byte has not changed */
    uint8_t status;
    bool memory_locked;
    apu_record apu;
    uint8_t channels_used; /* as the bits of $4015 */
    uint32_t reset_frame;  /* frames are odd or even from here */
    uint64_t reset_cycle;
    uint16_t last_fetch;
    follow_state follow;
    ppu_doubts doubts;
    /* Recent dots, so that the earlier side's outputs can wait for the later's. */
    gp_ppu_pins recent_dots[DOT_HISTORY];
    uint64_t dot_count;
    bool starts_elsewhere;
    int32_t dot_offset; /* the model's dot counter less the core's */
    /* A lone CPU's inputs */
    uint8_t last_din;
    bool nmi_masked;
    /* The bench's flat memory, or whatever else the kind of side needs. */
    _Alignas(8) uint8_t extra[];
} board_state;

/* A part of a console's board memory. Each chip repeats through its range. */
typedef struct {
    const uint8_t *bytes;
    uint8_t *ram; /* the same, if they can be written */
    uint32_t mask;
    uint32_t odd_size; /* of a ROM that is not a power of two, or 0 */
} memory_window;

enum { WINDOW_BITS = 18, WINDOWS = 16 };

typedef struct {
    side side;
    const bench *bench;
    gp_video video;
    board_state *state;
    soundtrack *soundtrack;         /* its own, or NULL */
    memory_window windows[WINDOWS]; /* in the nes socket */
} board;

board *board_new(const side_ops *ops, const bench *b, core *c, size_t extra_size);

static inline board *board_of(side *s) {
    return (board *)s;
}

void board_clear(side *s);
void board_power_on(board *self);

/* The board with its CPU outside: the inputs that a cycle would give, and the cycle itself. */
gp_cpu_inputs board_preview(const board *self, gp_cpu_bus cpu);
void board_tick(board *self, gp_cpu_bus cpu, gp_nes_pins *pins);

/* Call after each cycle. Returns whether the reset button is to be pressed now. */
bool board_end_cycle(board *self, bool was_fetch);

/* Adds a cycle's dots to its sample. */
void board_sample_dots(board *self, sample *out, const gp_ppu_pins *dots, uint32_t count);

static inline void board_set_beam(board *self, uint32_t line, uint32_t dot) {
    gp_ppu *beam = &self->state->nes.ppu;
    beam->frame += line == 0 && beam->line != 0;
    beam->line = (uint16_t)line;
    beam->dot = (uint16_t)dot;
}

/* Moves a core's beam on by its own counters, and puts its pixel on the screen. */
static inline void board_follow_beam(board *self, uint32_t line, uint32_t dot, uint16_t pixel) {
    board_set_beam(self, line, dot);
    uint32_t x =
        dot + (uint32_t)(self->state->dot_offset - GP_FIRST_PIXEL_DOT - self->bench->pixel_latency);
    if (x < GP_SCREEN_WIDTH && line < GP_SCREEN_HEIGHT)
        self->video.pictures[self->state->nes.ppu.frame % 2].pixels[line][x] = pixel;
}

/* Shows the C cartridge a dot of a core's VRAM bus. */
static inline void board_show_mapper(board *self, const gp_ppu_pins *pins) {
    gp_nes *nes = &self->state->nes;
    if (gp_mapper_may_notice(&nes->cart.mapper, pins->vram_addr))
        gp_mapper_watch(&nes->cart.mapper, self->bench->rom, nes->cycle, pins->vram_addr,
                        pins->vram_rd);
}

/* Fails if the core's simulation has stopped. */
bool board_check_core(board *self, GError **error);

uint8_t board_peek(const side *s, uint32_t addr);
const gp_picture *board_last_pixels(const side *s);
picture *board_last_picture(const side *s);

/* operator.c: works the controllers, and answers ROMs that report at $6000. */
void operator_start_frame(board *self);
char *operator_verdict_text(const side *s);

/* archive.c: all but the `extra` that a kind of side has for itself. */
void board_archive(side *s, archive *a);
const gp_state_table *dot_table(void);

#define BOARD_OPS                                                                                  \
    .peek = board_peek, .last_picture = board_last_picture, .verdict_text = operator_verdict_text, \
    .clear = board_clear

#endif
