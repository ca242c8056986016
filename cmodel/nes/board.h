/* The parts of the console's board, for each other and for the fast path. */
#ifndef BOARD_H
#define BOARD_H

#include "goldpin/nes.h"

/* nes.c: the dots of one CPU cycle, from pins->bus to pins->dots. */
gp_ppu_reply gp_board_tick_ppu(gp_nes *nes, const gp_rom *rom, gp_video *video, gp_nes_pins *pins);

/* pads.c */
void gp_pads_follow_latch(gp_nes *nes);
uint8_t gp_pad_bit(const gp_nes *nes, const gp_pad *pad);
void gp_pad_clock(gp_nes *nes, gp_pad *pad);

static inline bool irq_line(const gp_nes *nes) {
    return gp_apu_irq(&nes->apu) || nes->cart.mapper.irq;
}

static inline gp_ppu_register ppu_register(uint16_t addr) {
    return (gp_ppu_register)(addr % 8);
}

static inline void show_pixel(gp_video *video, const gp_ppu *ppu, const gp_ppu_pins *pins) {
    gp_picture *picture = &video->pictures[ppu->frame % 2];
    if (pins->visible)
        picture->pixels[pins->line][pins->dot - GP_FIRST_PIXEL_DOT] = pins->pixel;
}

/* One dot, with the cartridge on the VRAM bus and `video` on the pixel output. */
static inline void tick_dot(gp_ppu *ppu, gp_cart *cart, const gp_rom *rom, gp_video *video,
                            gp_ppu_pins *pins) {
    gp_ppu_outputs(ppu, pins);
    show_pixel(video, ppu, pins);
    gp_ppu_tick(ppu, pins, pins->vram_rd ? *gp_cart_ppu_byte(cart, rom, pins->vram_addr) : 0);
    if (pins->vram_wr)
        gp_cart_ppu_write(cart, rom, pins->vram_addr, pins->vram_dout);
}

#endif
