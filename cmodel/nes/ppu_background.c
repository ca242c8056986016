#include "ppu_internal.h"

uint8_t gp_ppu_background_pixel(const gp_ppu *ppu) {
    const gp_ppu_background *bg = &ppu->background;
    uint32_t bit = 7U - ppu->fine_x;
    uint32_t pattern = (bg->pattern[0] >> (8 + bit) & 1U) | (bg->pattern[1] >> (8 + bit) & 1U) << 1;
    uint32_t palette = (bg->attribute[0] >> bit & 1U) | (bg->attribute[1] >> bit & 1U) << 1;
    return (uint8_t)(pattern ? palette << 2 | pattern : 0);
}

void gp_ppu_background_tick(gp_ppu *ppu, uint8_t vram_din) {
    gp_ppu_background *bg = &ppu->background;
    if (ppu->dot > LAST_PREFETCH_DOT && ppu->dot % 2 == 0)
        bg->next_tile = vram_din;
    if (ppu->dot == 0 || ppu->dot > LAST_PREFETCH_DOT || in_sprite_fetch(ppu->dot))
        return;

    for (uint32_t plane = 0; plane < 2; plane++) {
        /* The high plane is stored inverted, so it shifts in ones. */
        bg->pattern[plane] = (uint16_t)(bg->pattern[plane] << 1 | plane);
        bg->attribute[plane] =
            (uint8_t)(bg->attribute[plane] << 1 | (bg->attribute_latch >> plane & 1));
    }

    switch (ppu->dot % 8) {
    case 2: bg->next_tile = vram_din; break;
    case 4: bg->next_attribute = vram_din; break;
    case 6: bg->next_pattern_low = vram_din; break;
    case 0:
        bg->pattern[0] = with_bits(bg->pattern[0], 0xFF, bg->next_pattern_low);
        bg->pattern[1] = with_bits(bg->pattern[1], 0xFF, vram_din);
        bg->attribute_latch = attribute_quadrant(bg->next_attribute, ppu->v);
        break;
    default: break;
    }
}
