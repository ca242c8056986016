/* The 2C02, one dot per tick. docs/ppu-timing.md gives the schedule.
 *
 *                +-------+
 *   register <-> |       | --> vram_addr, vram_rd, vram_wr, vram_dout
 *   accesses     |  ppu  | <-- vram_din
 *        nmi <-- |       | --> pixel
 *                +-------+
 *
 *   gp_ppu ppu;
 *   gp_ppu_power(&ppu);
 *   for (;;) {
 *       gp_ppu_pins pins;
 *       gp_ppu_outputs(&ppu, &pins);
 *       gp_ppu_tick(&ppu, &pins, vram[pins.vram_addr]);
 *       if (pins.vram_wr)
 *           vram[pins.vram_addr] = pins.vram_dout;
 *   }
 */
#ifndef GOLDPIN_PPU_H
#define GOLDPIN_PPU_H

#include "goldpin/region.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Line numbers and clocks here are NTSC's. */
enum {
    GP_SCREEN_WIDTH = 256,
    GP_SCREEN_HEIGHT = 240,
    GP_DOTS_PER_LINE = 341,
    GP_LINES_PER_FRAME = 262,
    GP_VBLANK_LINE = 241,
    GP_PRERENDER_LINE = 261,
    GP_PAL_REFRESH_LINE = 265, /* from here to the pre-render line, the 2C07 keeps OAM to itself */
    GP_FIRST_PIXEL_DOT = 3,
    GP_CLOCKS_PER_DOT = 4,
    GP_SPRITES_PER_LINE = 8,
    GP_EMPHASIS_SHIFT = 6,  /* a pixel is the colour index, with the emphasis bits above it */
    GP_PIXEL_UNSET = 0x200, /* and this, if its palette entry has never been written */
};

typedef enum {
    GP_PPUCTRL,
    GP_PPUMASK,
    GP_PPUSTATUS,
    GP_OAMADDR,
    GP_OAMDATA,
    GP_PPUSCROLL,
    GP_PPUADDR,
    GP_PPUDATA,
} gp_ppu_register;

enum {
    GP_CTRL_NAMETABLE = 0x03,
    GP_CTRL_STEP_32 = 0x04,
    GP_CTRL_SPRITE_TABLE = 0x08,
    GP_CTRL_BACKGROUND_TABLE = 0x10,
    GP_CTRL_TALL_SPRITES = 0x20,
    GP_CTRL_NMI = 0x80,

    GP_MASK_GREY = 0x01,
    GP_MASK_LEFT_BACKGROUND = 0x02,
    GP_MASK_LEFT_SPRITES = 0x04,
    GP_MASK_BACKGROUND = 0x08,
    GP_MASK_SPRITES = 0x10,
    GP_MASK_EMPHASIS = 0xE0,

    GP_STATUS_OVERFLOW = 0x20,
    GP_STATUS_SPRITE0_HIT = 0x40,
    GP_STATUS_VBLANK = 0x80,
};

/* The outputs during one dot. */
typedef struct {
    uint16_t line, dot;
    uint16_t vram_addr;
    uint16_t pixel;
    uint8_t vram_dout;
    bool vram_rd, vram_wr;
    bool contended; /* a $2007 read has fallen on a fetch's address dot */
    bool visible;   /* `pixel` is at x = dot - GP_FIRST_PIXEL_DOT */
} gp_ppu_pins;

typedef struct {
    uint16_t pattern[2];  /* shift registers, by bit plane */
    uint8_t attribute[2]; /* likewise */
    uint8_t attribute_latch;
    uint8_t next_tile, next_attribute, next_pattern_low;
} gp_ppu_background;

typedef struct {
    uint8_t x, attribute;
    uint8_t pattern[2];
} gp_ppu_sprite_unit;

typedef struct {
    /* No part of the chip: the 8-byte rows of OAM that another console might hold differently. */
    uint32_t spoiled_rows;
    uint8_t oam[256];
    uint8_t secondary[4 * GP_SPRITES_PER_LINE];
    gp_ppu_sprite_unit units[GP_SPRITES_PER_LINE];
    uint8_t oam_addr, secondary_addr;
    uint8_t buffer; /* the byte in transit, which $2004 shows during rendering */
    uint8_t bytes_copied;
    uint8_t fetch_y, fetch_tile, fetch_attribute;
    uint8_t count_from; /* the dot of this line in which the X counters start; 0 if they do not */
    bool secondary_full, search_done;
    bool addr_drifted; /* the 2C07's refresh was the last to set oam_addr */
    bool sprite0_next, sprite0_here;
} gp_ppu_sprites;

typedef struct {
    uint64_t due; /* accesses still taking effect: one delay line per byte */
    uint32_t frame;
    uint16_t line, dot; /* the dot in progress */
    uint16_t vblank_line, prerender_line;
    uint8_t region; /* gp_region */
    uint16_t v, t;  /* the VRAM address and its reload value */
    uint8_t fine_x;
    uint8_t ctrl, mask, status;
    uint8_t emphasis;                 /* red, green and blue, from bit 0 */
    uint8_t render_ctrl, render_mask; /* as the renderer sees them, a little later */
    uint8_t address_latch;            /* the board's latch on the low VRAM address lines */
    uint8_t low_lines;                /* what they last carried, while a read takes effect */
    uint8_t read_buffer, write_data;
    uint8_t io_latch, io_age[3]; /* open bus, and the frames since each part was driven */
    uint8_t vblank_read;         /* the flag as /CS fell */
    uint8_t pixel_pipe[2];       /* palette addresses on their way out */
    uint8_t palette[32];
    bool second_write, loads_v;
    bool odd_frame, skipped_dot, warm;
    bool working; /* rendering was on in the dot before: the units behind the bus run a dot late */
    gp_ppu_background background;
    gp_ppu_sprites sprites;
} gp_ppu;

/* Both leave the PPU at line 0, dot 0, deaf to most writes until the pre-render line. */
void gp_ppu_power(gp_ppu *ppu);
void gp_ppu_reset(gp_ppu *ppu);

/* It powers on as an NTSC chip. */
void gp_ppu_set_region(gp_ppu *ppu, gp_region region);

void gp_ppu_outputs(const gp_ppu *ppu, gp_ppu_pins *pins);

/* Ends the dot whose outputs were `pins`. */
void gp_ppu_tick(gp_ppu *ppu, const gp_ppu_pins *pins, uint8_t vram_din);

static inline bool gp_ppu_nmi(const gp_ppu *ppu) {
    return ppu->status & ppu->ctrl & GP_STATUS_VBLANK;
}

/* An access spans two or three dots: begin it as /CS falls and end it as /CS rises.
 * `last_clock` is the master clock, from 0, within the dot in progress in which /CS rises. */
void gp_ppu_begin_read(gp_ppu *ppu, gp_ppu_register reg);
void gp_ppu_begin_write(gp_ppu *ppu, gp_ppu_register reg, uint8_t value);
uint8_t gp_ppu_end_read(gp_ppu *ppu, gp_ppu_register reg, uint8_t last_clock);
void gp_ppu_end_write(gp_ppu *ppu, gp_ppu_register reg, uint8_t last_clock);

/* What a read would give now, without its side effects. */
uint8_t gp_ppu_peek(const gp_ppu *ppu, gp_ppu_register reg);

/* A pixel as 0xRRGGBB, by an idealised decoding of the composite signal. */
uint32_t gp_pixel_rgb(uint16_t pixel);

#ifdef __cplusplus
}
#endif

#endif
