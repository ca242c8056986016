/* The fast path. The CPU runs ahead in whole instructions, and the PPU and APU catch up
 * when something could tell the difference. Whatever either cannot do exactly, the plain tick does.
 */
#ifndef FAST_H
#define FAST_H

#include "../inline.h"
#include "board.h"
#include "kernels.h"

#include <string.h>

enum { PAGE_SIZE = GP_RAM_SIZE, PAGE_COUNT = 0x10000 / PAGE_SIZE };

/* The pixels up to x have the greyscale and emphasis of a $2001 that has since been replaced. */
typedef struct {
    uint16_t x;
    pixel_tint tint;
} old_tint;

enum { MOST_OLD_TINTS = 16 };

/* Lasts for one call, which is a frame at most. Clocks and dots count from the dot in progress as
 * it began. */
typedef struct {
    const uint8_t *readable[PAGE_COUNT]; /* NULL where an access does more than reach memory */
    uint8_t *writable[PAGE_COUNT];
    const uint8_t *vram[16];
    gp_nes *nes;
    const gp_rom *rom;
    gp_video *video;
    gp_sound *sound; /* or NULL */
    const nes_kernels *kernels;

    uint64_t first_cycle, end_cycle;
    uint32_t first_clock;
    gp_timing timing;
    uint32_t dots_per_clock, cycles_per_clock; /* with 32 fraction bits */

    uint64_t stop;             /* whole instructions end before this cycle */
    uint64_t ppu_quiet_end;    /* before this one, the PPU and the cartridge move no line */
    uint64_t apu_quiet_end;    /* and the APU runs only its timers */
    uint64_t status_quiet_end; /* and $2002 cannot change; 0 until worked out */

    uint64_t apu_cycle;  /* the APU's timers have run up to this cycle */
    uint32_t ppu_dots;   /* the PPU has run so many */
    uint32_t search_dot; /* its sprite search is behind, at this dot of the line; or 0 */
    uint32_t calm_line;  /* no search overflows from the beam up to this line */
    gp_mapper mapped;    /* what the pointers above were made from */

    /* Writes that the PPU has not reached. Its next span passes them all. */
    uint32_t due_delay; /* the dots before ppu.due starts to count */
    uint32_t old_tint_count;
    old_tint old_tints[MOST_OLD_TINTS];
} fast_path;

static inline uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t greater(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint32_t clock_of(const fast_path *fast, uint64_t cycle) {
    return fast->first_clock +
           (uint32_t)(cycle - fast->first_cycle) * fast->timing.clocks_per_cycle;
}

static inline uint32_t dot_at(const fast_path *fast, uint32_t clock) {
    return (uint32_t)((uint64_t)clock * fast->dots_per_clock >> 32);
}

/* The cycle in which a dot ends. */
static inline uint64_t cycle_of(const fast_path *fast, uint32_t dot) {
    uint32_t clocks = (dot + 1) * fast->timing.clocks_per_dot - 1 - fast->first_clock;
    return fast->first_cycle + ((uint64_t)clocks * fast->cycles_per_clock >> 32);
}

/* The APU's timers are left behind, but not `count`, which tells gets from puts. */
static inline void advance_to(gp_nes *nes, uint64_t cycle) {
    nes->apu.frame.count += (uint16_t)(cycle - nes->cycle);
    nes->cycle = cycle;
}

static inline uint8_t read_vram(const uint8_t *const vram[16], uint16_t addr) {
    return vram[addr / GP_CHR_BANK_SIZE][addr % GP_CHR_BANK_SIZE];
}

static inline bool search_starts_clean(const gp_ppu_sprites *s) {
    return !s->oam_addr && !s->secondary_addr && !s->bytes_copied && !s->secondary_full &&
           !s->search_done;
}

/* Each X counter, as far as 0. Written over all the units' bytes, so that it vectorises. */
ALWAYS_INLINE void count_units_down(gp_ppu_sprites *s, uint32_t dots) {
    uint8_t steps[sizeof s->units], *bytes = (uint8_t *)s->units;
    gp_ppu_sprite_unit only_x = {.x = (uint8_t)lesser(dots, 0xFF)};
    for (size_t i = 0; i < sizeof steps; i += sizeof only_x)
        memcpy(steps + i, &only_x, sizeof only_x);
    for (size_t i = 0; i < sizeof steps; i++)
        bytes[i] = (uint8_t)((bytes[i] > steps[i] ? bytes[i] : steps[i]) - steps[i]);
}

/* The CPU has seen its interrupt lines as they are, and the controllers their strobe. */
static inline bool lines_are_steady(const gp_nes *nes) {
    const gp_cpu_interrupts *interrupts = &nes->cpu.interrupts;
    bool nmi = gp_ppu_nmi(&nes->ppu);
    return interrupts->nmi_sample == nmi && interrupts->nmi_edge_used == nmi &&
           interrupts->irq_sample == irq_line(nes) && nes->pad_strobe == nes->pad_latch;
}

/* ---- cpu_fast.c ---- */

/* From an opcode fetch with steady lines and no DMA, runs whole instructions until `stop`, or until
 * one must go cycle by cycle. */
void gp_fast_run_cpu(fast_path *fast);

/* ---- bus_fast.c: accesses to more than memory, before `ppu_quiet_end` ---- */

/* In the cycle in progress. */
uint8_t gp_fast_read_ppu(fast_path *fast, gp_ppu_register reg);
void gp_fast_write_ppu(fast_path *fast, gp_ppu_register reg, uint8_t value);

/* What a read has done, besides giving a byte. */
typedef enum { READ_NOTHING, READ_QUIET_STATUS, READ_DISTURBED, READ_REFUSED } read_effect;

typedef struct {
    uint8_t value;
    uint8_t effect; /* read_effect */
} register_read;

/* The last cycle of a whole instruction. Both may move `stop`. A write returns whether it may
 * have changed anything. */
register_read gp_fast_read(fast_path *fast, uint64_t cycle, uint16_t addr, uint8_t open_bus);
bool gp_fast_write(fast_path *fast, uint64_t cycle, uint16_t addr, uint8_t value);

/* ---- cart_fast.c ---- */

void gp_fast_map(fast_path *fast);

/* Around the cycle of a write to the mapper. The second also follows any other change to it. */
void gp_fast_prepare_mapper(fast_path *fast, uint16_t addr);
void gp_fast_follow_mapper(fast_path *fast);

/* How many of the next `dots` of rendering a span may take before an MMC2 switches its patterns. */
uint32_t gp_fast_dots_before_flip(fast_path *fast, uint32_t dots);

/* Show the mapper the dot `ppu_dots`, or A12 in a span of rendering that starts there. Bit n of
 * `sprite_tables` is the pattern table of sprite n, if they are tall. */
void gp_fast_watch_dot(fast_path *fast, uint16_t vram_addr, bool vram_rd);
void gp_fast_watch_span(fast_path *fast, uint32_t from, uint32_t to, uint32_t sprite_tables);

/* ---- foresight.c ---- */

/* Each sets its quiet end, from where the PPU is. */
void gp_fast_foresee_lines(fast_path *fast);
void gp_fast_foresee_status(fast_path *fast);

/* ---- apu_fast.c ---- */

void gp_fast_leave_apu(fast_path *fast);
void gp_fast_catch_up_apu(fast_path *fast);

/* Whether a write would leave it as it is, wherever its timers are. */
bool gp_fast_apu_ignores(const gp_apu *apu, uint8_t reg, uint8_t data);

/* Its tick for the cycle that has just ended. */
void gp_fast_wake_apu(fast_path *fast, const gp_apu_inputs *in);

/* ---- ppu_fast.c ---- */

/* Until `ppu_dots` is `until`. These dots hold no edge of vblank or of the frame. */
void gp_fast_run_ppu(fast_path *fast, uint32_t until);

/* Runs it toward `until`, but only through the dots that must end a span anyway. Returns whether
 * the rest will be one span of a visible line, with no access taking effect. */
bool gp_fast_approach(fast_path *fast, uint32_t until);

/* All of a $2007 write that begins in one dot, stores its byte in another and steps v in the next.
 * Returns false, having at most caught up, unless the PPU is idle and the mapper cannot tell. */
bool gp_fast_write_data(fast_path *fast, uint8_t value, uint32_t begin, uint32_t lands);

static inline void catch_up_ppu(fast_path *fast, uint64_t cycle) {
    gp_fast_run_ppu(fast, dot_at(fast, clock_of(fast, cycle)));
}

/* Before an access to PRG RAM, which an MMC1 may switch with every fetch of the PPU's. */
static inline void prepare_prg_ram(fast_path *fast, uint16_t addr) {
    if (fast->mapped.watch == GP_WATCH_A12_FOR_PRG && addr >= GP_PRG_RAM_BASE &&
        addr < GP_PRG_ROM_BASE)
        catch_up_ppu(fast, fast->nes->cycle + 1);
}

/* ---- ppu_span.c ---- */

/* Renders this line up to dot `to`, into `pixels` if it is a visible one, but does not move the
 * beam. Returns the `sprite_tables`. */
uint32_t gp_fast_render_span(fast_path *fast, uint16_t *pixels, uint32_t to);

/* ---- ppu_search.c ---- */

/* Brings the search up to the beam. */
void gp_fast_settle_search(fast_path *fast);

/* Ends it, except for what the first dot of the sprite fetches does again. */
void gp_fast_finish_search(fast_path *fast);

/* Whether a search of this line that starts clean sets the overflow flag. */
bool gp_fast_line_overflows(const fast_path *fast, uint32_t line);

#endif
