/* The fast path. The CPU runs ahead in whole instructions, and the PPU and APU catch up
 * when something could tell the difference. Whatever either cannot do exactly, the plain tick does.
 */
#ifndef FAST_H
#define FAST_H

#include "board.h"

enum { PAGE_SIZE = GP_RAM_SIZE, PAGE_COUNT = 0x10000 / PAGE_SIZE };

typedef struct {
    gp_nes *nes;
    const gp_rom *rom;
    gp_video *video;
    gp_sound *sound;           /* or NULL */
    uint64_t ppu_cycle;        /* the PPU has run up to this cycle */
    uint64_t apu_cycle;        /* and the APU's timers up to this */
    uint64_t apu_quiet_end;    /* they are all that it runs before this cycle */
    uint64_t status_quiet_end; /* $2002 cannot change before this cycle; 0 until worked out */
    const uint8_t *readable[PAGE_COUNT]; /* NULL where an access does more than reach memory */
    uint8_t *writable[PAGE_COUNT];
    const uint8_t *vram[16];
    uint32_t ppu_clock_in_dot; /* on which `ppu_cycle` starts */
} fast_path;

static inline uint8_t read_vram(const uint8_t *const vram[16], uint16_t addr) {
    return vram[addr / GP_CHR_BANK_SIZE][addr % GP_CHR_BANK_SIZE];
}

static inline void map_vram(fast_path *fast) {
    for (uint32_t bank = 0; bank < 16; bank++)
        fast->vram[bank] =
            gp_cart_ppu_byte(&fast->nes->cart, fast->rom, (uint16_t)(bank * GP_CHR_BANK_SIZE));
}

/* cart_fast.c: with the PPU left alone, the cartridge changes neither its IRQ nor what the CPU
 * reads in this many ticks, unless vblank's edges or the frame's come first. */
uint32_t gp_fast_dots_before_cart_event(const gp_nes *nes);

/* How many of the next `dots` a span may take before an MMC2 switches its patterns. */
uint32_t gp_fast_dots_before_flip(const fast_path *fast, uint32_t dots);

/* `dots_run` counts from `ppu_cycle`. */
typedef struct {
    uint32_t dots_run;
    uint16_t dot;
    uint8_t secondary_addr;
    bool rendering;
} span_start;

/* Show an MMC3 the span just run, or any mapper one dot, as gp_mapper_watch() does. */
void gp_fast_watch_span(fast_path *fast, const span_start *start, uint32_t dots);
bool gp_fast_watch_dot(fast_path *fast, uint32_t dots_run, uint16_t vram_addr, bool vram_rd);

/* cpu_fast.c: from an opcode fetch with no interrupt in sight, runs instructions that end before
 * `end_cycle`, until one needs the plain tick. */
void gp_fast_run_cpu(fast_path *fast, uint64_t end_cycle);

/* apu_fast.c: left alone, the APU runs only its timers for this many cycles, and neither its IRQ
 * nor its call for DMA changes. The other two take no more cycles than that. */
uint32_t gp_fast_apu_quiet_cycles(const gp_apu *apu);
void gp_fast_hear_apu(const gp_apu *apu, gp_sound *sound, uint64_t first_cycle, uint32_t cycles);
void gp_fast_run_apu(gp_apu *apu, uint32_t cycles);

/* ppu_fast.c */
void gp_fast_run_ppu(fast_path *fast, uint32_t dots);

/* Left alone, the PPU changes neither its vblank flag nor its frame in this many ticks. */
uint32_t gp_fast_dots_before_event(const gp_ppu *ppu);

/* Nor, in this many, anything that $2002 shows. */
uint32_t gp_fast_dots_before_status_change(const gp_ppu *ppu);

/* ppu_span.c: renders up to `dots` of this line, into `pixels` if it is a visible one. Returns how
 * many it did, which is none unless a group of fetches starts here. */
uint32_t gp_fast_render_span(gp_ppu *ppu, const uint8_t *const vram[16], uint16_t *pixels,
                             uint32_t dots);

static inline uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline bool search_starts_clean(const gp_ppu_sprites *s) {
    return !s->oam_addr && !s->secondary_addr && !s->bytes_copied && !s->secondary_full &&
           !s->search_done;
}

#endif
