/* The background's part in a span. */
#ifndef SPAN_BACKGROUND_H
#define SPAN_BACKGROUND_H

#include "span.h"

/* Some dots of one group. If they end it, `out` gets the new tile. */
ALWAYS_INLINE void fetch_tile(gp_ppu *ppu, const uint8_t *const vram[16], uint32_t phases,
                              uint32_t dots, uint8_t *out) {
    gp_ppu_background *bg = &ppu->background;
    uint16_t v = ppu->v;
    uint32_t ones = (1U << dots) - 1;
    bg->pattern[0] = (uint16_t)(bg->pattern[0] << dots);
    bg->pattern[1] = (uint16_t)(bg->pattern[1] << dots | ones);
    for (uint32_t plane = 0; plane < 2; plane++)
        bg->attribute[plane] =
            (uint8_t)(bg->attribute[plane] << dots | (-(bg->attribute_latch >> plane & 1U) & ones));
    fetch(ppu, vram, phases, tile_address(v), &bg->next_tile);
    fetch(ppu, vram, phases >> 2, attribute_address(v), &bg->next_attribute);
    uint16_t pattern = tile_pattern_address(ppu->render_ctrl, bg->next_tile, v);
    uint8_t high = 0;
    fetch(ppu, vram, phases >> 4, pattern, &bg->next_pattern_low);
    fetch(ppu, vram, phases >> 6, pattern | HIGH_PLANE, &high);
    if (!(phases >> 7))
        return;
    bg->pattern[0] = with_bits(bg->pattern[0], 0xFF, bg->next_pattern_low);
    bg->pattern[1] = with_bits(bg->pattern[1], 0xFF, high);
    bg->attribute_latch = attribute_quadrant(bg->next_attribute, v);
    ppu->v = next_column(v);
    if (out)
        store_pixels(out, tile_pixels(bg->next_pattern_low, high, bg->attribute_latch));
}

ALWAYS_INLINE void draw_tile(uint8_t *out, const uint8_t *const banks[4], size_t tile,
                             size_t fine_y, uint64_t palette) {
    enum { TILE_SIZE = 16, TILES_PER_BANK = GP_CHR_BANK_SIZE / TILE_SIZE };
    const uint8_t *row = banks[tile / TILES_PER_BANK] + tile % TILES_PER_BANK * TILE_SIZE + fine_y;
    store_pixels(out, tile_pixels(*row, row[HIGH_PLANE], palette));
}

/* Whole tiles, of which only v keeps a trace once two more have been fetched. */
static inline void draw_tiles(gp_ppu *ppu, const uint8_t *const vram[16], size_t count,
                              uint8_t *restrict out) {
    enum { COLUMNS = V_COARSE_X + 1 };
    uint16_t v = ppu->v;
    const uint8_t *const *banks = &vram[ppu->render_ctrl & GP_CTRL_BACKGROUND_TABLE ? 4 : 0];
    size_t fine_y = v >> 12;
    while (count) {
        size_t column = v & V_COARSE_X, end = column + count < COLUMNS ? column + count : COLUMNS;
        const uint8_t *table = vram[tile_address(v) / GP_CHR_BANK_SIZE];
        const uint8_t *tiles = table + (v & V_COARSE_Y);
        const uint8_t *attributes = table + attribute_address(v & V_COARSE_Y) % GP_CHR_BANK_SIZE;
        uint32_t lower_half = v >> 4 & 4;
        count -= end - column;
        v = next_column(with_bits(v, V_COARSE_X, (uint32_t)end - 1));
        while (column < end) {
            uint64_t palettes = attributes[column / 4] >> lower_half;
            if (column % 4 || column + 4 > end) {
                draw_tile(out, banks, tiles[column], fine_y, palettes >> (column & 2) & 3);
                out += TILE_WIDTH;
                column++;
                continue;
            }
            for (size_t i = 0; i < 4; i++, out += TILE_WIDTH)
                draw_tile(out, banks, tiles[column + i], fine_y, palettes >> (i & 2) & 3);
            column += 4;
        }
    }
    ppu->v = v;
}

/* Dots of tile fetches. The tile that ends in dot n goes to out + n, if there is an `out`. */
static inline void fetch_tiles(gp_ppu *ppu, const uint8_t *const vram[16], uint32_t from,
                               uint32_t to, uint8_t *out) {
    while (from < to) {
        uint32_t dots = dots_in_group(from, to);
        uint32_t tiles = (to - from) / TILE_WIDTH;
        if (dots < TILE_WIDTH) {
            fetch_tile(ppu, vram, phases_of(from, dots), dots, out ? out + from + dots - 1 : NULL);
        } else if (out && tiles > 2) {
            draw_tiles(ppu, vram, tiles - 2, out + from + dots - 1);
            dots *= tiles - 2;
        } else {
            fetch_tile(ppu, vram, WHOLE_GROUP, TILE_WIDTH, out ? out + from + dots - 1 : NULL);
        }
        from += dots;
    }
}

/* `overwritten` says that the span goes on through the next line's first two tiles. */
ALWAYS_INLINE void draw_background(fast_path *fast, uint8_t *line, uint32_t from, uint32_t to,
                                   bool overwritten) {
    gp_ppu *ppu = &fast->nes->ppu;
    const gp_ppu_background *bg = &ppu->background;
    uint8_t *out = line - ppu->fine_x;
    store_pixels(out + from - 1, two_planes(bg->pattern[0] >> 8, bg->pattern[1] >> 8) +
                                     4 * two_planes(bg->attribute[0], bg->attribute[1]));
    out += TILE_WIDTH;
    store_pixels(out + from - 1, tile_pixels(bg->pattern[0], bg->pattern[1], bg->attribute_latch));
    if (overwritten && from % TILE_WIDTH == 1)
        draw_tiles(ppu, fast->vram, (to - from) / TILE_WIDTH, out + from + TILE_WIDTH - 1);
    else
        fetch_tiles(ppu, fast->vram, from, to, out);
    if (to == FIRST_SPRITE_DOT)
        ppu->v = next_row(ppu->v);

    uint32_t start = layer_start(ppu, GP_MASK_BACKGROUND, GP_MASK_LEFT_BACKGROUND);
    if (start == TILE_WIDTH)
        store_pixels(line, 0);
    else if (start)
        memset(line + from - 1, 0, to - from);
}

#endif
