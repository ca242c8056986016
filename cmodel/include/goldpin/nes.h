/* The console: CPU, APU, DMA, PPU, controllers and cartridge.
 *
 *   static gp_nes nes;
 *   static gp_video video;
 *   gp_nes_power(&nes, &rom, GP_NES_DEFAULT_CONFIG);
 *   gp_nes_run(&nes, &rom, &video, UINT64_MAX);        one frame, by the fast path
 *   gp_nes_tick(&nes, &rom, &video, NULL);             one CPU cycle, by the plain one
 */
#ifndef GOLDPIN_NES_H
#define GOLDPIN_NES_H

#include "goldpin/cart.h"
#include "goldpin/cpu.h"
#include "goldpin/ppu.h"
#include "goldpin/sound.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GP_DOTS_PER_CYCLE = 3,
    GP_RAM_SIZE = 0x0800,
    GP_PPU_BASE = 0x2000,
    GP_IO_BASE = 0x4000,
    GP_OAMDMA = 0x4014,
    GP_APU_STATUS = 0x4015,
    GP_PAD1 = 0x4016,
    GP_PAD2 = 0x4017,
    GP_IO_END = 0x4020,
};

/* In the order a controller sends them. */
enum {
    GP_BUTTON_A = 0x01,
    GP_BUTTON_B = 0x02,
    GP_BUTTON_SELECT = 0x04,
    GP_BUTTON_START = 0x08,
    GP_BUTTON_UP = 0x10,
    GP_BUTTON_DOWN = 0x20,
    GP_BUTTON_LEFT = 0x40,
    GP_BUTTON_RIGHT = 0x80,
};

/* What differs from one power-on of a console to the next. */
typedef struct {
    uint32_t start_dot;   /* the beam at the first opcode fetch, in dots from line 0, dot 0 */
    uint8_t alignment;    /* the master clock of a dot, 0 to 3, on which a CPU cycle starts */
    uint8_t region;       /* gp_region */
    bool dma_put_first;   /* the first opcode fetch is a cycle in which DMA writes */
    bool odd_frame_first; /* frames 0, 2, 4... are the ones that can skip a dot */
} gp_nes_config;

#define GP_NES_DEFAULT_CONFIG                                                                      \
    ((gp_nes_config){.start_dot = GP_CPU_RESET_CYCLES * GP_DOTS_PER_CYCLE})

typedef struct {
    uint8_t page, index, byte;
    bool active, halted, has_byte; /* of OAM DMA */
    uint8_t dmc_wait;              /* halted cycles so far */
} gp_dma;

typedef enum { GP_OWNER_CPU, GP_OWNER_OAM_DMA, GP_OWNER_DMC_DMA } gp_bus_owner;

typedef struct {
    uint64_t held_cycle; /* a read directly after another is one pulse to the controller */
    uint8_t buttons;     /* the caller sets these */
    uint8_t shift;
    uint8_t bit;
} gp_pad;

/* No pointers: a snapshot is a copy. */
typedef struct {
    uint64_t cycle; /* 0 is the first opcode fetch */
    gp_nes_config config;
    uint8_t clock_origin; /* see gp_nes_clock() */
    gp_cpu cpu;
    gp_ppu ppu;
    gp_apu apu;
    gp_dma dma;
    gp_pad pads[2];
    bool pad_latch, pad_strobe;     /* $4016 as written, and the pin that follows it */
    uint8_t open_bus, internal_bus; /* the last byte on the board, and inside the 2A03 */
    uint8_t ram[GP_RAM_SIZE];
    gp_cart cart;
} gp_nes;

static inline const gp_timing *gp_nes_timing(const gp_nes *nes) {
    return &gp_timings[nes->config.region];
}

/* `start_dot`, and the dot or two that the reset sequence takes more on PAL. */
uint32_t gp_nes_first_dot(gp_nes_config config);

/* The master clock on which a CPU cycle starts, counted so that dots start on multiples of theirs.
 */
static inline uint64_t gp_nes_clock(const gp_nes *nes, uint64_t cycle) {
    return nes->clock_origin + cycle * gp_nes_timing(nes)->clocks_per_cycle;
}

/* The dots that have ended before a CPU cycle. Only differences mean anything. */
static inline uint64_t gp_nes_dots_before(const gp_nes *nes, uint64_t cycle) {
    return nes->config.region == GP_PAL ? gp_nes_clock(nes, cycle) / 5 : cycle * GP_DOTS_PER_CYCLE;
}

/* No more than `dots` end in this many cycles. */
static inline uint32_t gp_nes_cycles_within(const gp_nes *nes, uint32_t dots) {
    return nes->config.region == GP_PAL ? dots * 5 / 16 : dots / GP_DOTS_PER_CYCLE;
}

typedef struct {
    uint16_t pixels[GP_SCREEN_HEIGHT][GP_SCREEN_WIDTH];
} gp_picture;

/* Frame n is drawn into pictures[n % 2]. */
typedef struct {
    gp_picture pictures[2];
} gp_video;

/* The last whole picture, when the beam is on this line of this frame. */
static inline const gp_picture *gp_video_last(const gp_video *video, uint32_t frame,
                                              uint16_t line) {
    return &video->pictures[(line >= GP_SCREEN_HEIGHT || frame == 0 ? frame : frame - 1) % 2];
}

/* Everything on the board's wires in one CPU cycle. */
typedef struct {
    gp_cpu_bus bus; /* the CPU's, or the DMA unit's while it transfers */
    gp_cpu_inputs inputs;
    gp_apu_levels levels;
    uint8_t owner; /* gp_bus_owner */
    gp_ppu_pins dots[GP_MOST_DOTS_PER_CYCLE];
    uint8_t dot_count; /* that ended in this cycle: 3, or on PAL every fifth time 4 */
} gp_nes_pins;

/* Both leave the CPU at its first opcode fetch; the reset sequence is not counted in `cycle`. */
void gp_nes_power(gp_nes *nes, const gp_rom *rom, gp_nes_config config);
void gp_nes_reset(gp_nes *nes, const gp_rom *rom);

/* One CPU cycle. `pins` may be NULL. */
void gp_nes_tick(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_nes_pins *pins);

/* The same as ticking until nes->cycle is `end_cycle` or a new frame has begun, only faster. */
void gp_nes_run(gp_nes *nes, const gp_rom *rom, gp_video *video, uint64_t end_cycle);

/* And `sound`, unless it is NULL, hears every cycle. */
void gp_nes_run_with_sound(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_sound *sound,
                           uint64_t end_cycle);

/* The byte at a CPU address, without a read's side effects. */
uint8_t gp_nes_peek(const gp_nes *nes, const gp_rom *rom, uint16_t addr);

/* A write to RAM or the cartridge, in no time. Other addresses ignore it. */
void gp_nes_poke(gp_nes *nes, const gp_rom *rom, uint16_t addr, uint8_t value);

/* ---- The console with one chip taken out ---- */

/* One cycle of everything but the CPU, whose pins are `cpu`. */
void gp_nes_tick_without_cpu(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_cpu_bus cpu,
                             gp_nes_pins *pins);

/* The inputs that such a cycle would give the CPU. Changes nothing. */
gp_cpu_inputs gp_nes_preview(const gp_nes *nes, const gp_rom *rom, gp_cpu_bus cpu);

/* The board's bus in this cycle. */
gp_cpu_bus gp_nes_bus(const gp_nes *nes, gp_cpu_bus cpu);
gp_bus_owner gp_nes_bus_owner(const gp_nes *nes);

/* Either DMA unit wants the CPU halted, or has it so. */
bool gp_nes_dma_asks(const gp_nes *nes);

/* The PPU's outputs as a CPU cycle ends. */
typedef struct {
    uint8_t dout;
    bool nmi;
} gp_ppu_reply;

/* One cycle of everything but the PPU, which has answered gp_nes_bus() with `reply`. */
gp_cpu_inputs gp_nes_tick_without_ppu(gp_nes *nes, const gp_rom *rom, gp_ppu_reply reply);

static inline bool gp_nes_selects_ppu(uint16_t addr) {
    return addr >= GP_PPU_BASE && addr < GP_IO_BASE;
}

#ifdef __cplusplus
}
#endif

#endif
