/* The sprites' part in a span: this line's pixels, and the next one's fetches. */
#ifndef SPAN_SPRITES_H
#define SPAN_SPRITES_H

#include "span.h"

/* A sprite owns this pixel, even if it is behind the background. */
enum { OWNED_SHIFT = 5 };

/* The pixels of a unit that `shown` has bits for, from x on. */
ALWAYS_INLINE void draw_sprite(gp_ppu *ppu, uint32_t index, uint8_t *line, uint32_t x,
                               uint32_t shown) {
    const gp_ppu_sprite_unit *unit = &ppu->sprites.units[index];
    uint8_t base = sprite_pixel_base(&ppu->sprites, index);
    uint64_t under = load_pixels(line + x);
    uint64_t owns = spread((unit->pattern[0] | unit->pattern[1]) & shown) & ~(under >> OWNED_SHIFT);
    uint64_t overlaps = owns & (under | under >> 1);
    if (base & PIXEL_SPRITE0 &&
        overlaps & ~spread((uint8_t)(0xFF >> lesser(GP_SCREEN_WIDTH - 1 - x, TILE_WIDTH))))
        ppu->status |= GP_STATUS_SPRITE0_HIT;
    uint64_t covers = (base & PIXEL_BEHIND ? owns & ~overlaps : owns) * 0xFF;
    uint64_t pixels =
        two_planes(unit->pattern[0], unit->pattern[1]) | (base & PIXEL_ADDRESS) * EACH_BYTE;
    store_pixels(line + x, (under & ~covers) | (pixels & covers) | owns << OWNED_SHIFT);
}

ALWAYS_INLINE bool units_are_empty(const gp_ppu_sprites *s) {
    static const gp_ppu_sprite_unit patterns[2] = {{.pattern = {0xFF, 0xFF}},
                                                   {.pattern = {0xFF, 0xFF}}};
    uint64_t any = 0;
    for (size_t i = 0; i < GP_SPRITES_PER_LINE; i += 2)
        any |= load_pixels((const uint8_t *)&s->units[i]);
    return !(any & load_pixels((const uint8_t *)patterns));
}

/* Front to back. `overwritten` says that the span goes on to load every unit. */
ALWAYS_INLINE void draw_sprites(gp_ppu *ppu, uint8_t *line, uint32_t left, uint32_t width,
                                bool overwritten) {
    gp_ppu_sprites *s = &ppu->sprites;
    uint32_t start = layer_start(ppu, GP_MASK_SPRITES, GP_MASK_LEFT_SPRITES);
    bool counting = s->count_from;
    for (uint32_t i = units_are_empty(s) ? GP_SPRITES_PER_LINE : 0; i < GP_SPRITES_PER_LINE; i++) {
        gp_ppu_sprite_unit *unit = &s->units[i];
        uint32_t wait = counting ? unit->x : 0, x = left + wait;
        if (!(unit->pattern[0] | unit->pattern[1]) || wait >= width)
            continue;
        uint32_t shifts = lesser(width - wait, TILE_WIDTH);
        uint32_t hidden = x < start ? lesser(start - x, TILE_WIDTH) : 0;
        draw_sprite(ppu, i, line, x, 0xFF00U >> shifts & 0xFFU >> hidden);
        if (overwritten)
            continue;
        unit->pattern[0] <<= shifts;
        unit->pattern[1] <<= shifts;
    }
    if (counting && !overwritten)
        count_units_down(s, width);
}

/* Some dots of one group, but for the addresses of its two idle fetches. */
ALWAYS_INLINE void fetch_sprite(gp_ppu *ppu, const uint8_t *const vram[16], uint32_t phases,
                                gp_ppu_sprite_unit *unit) {
    gp_ppu_sprites *s = &ppu->sprites;
    uint8_t *const latches[] = {&s->fetch_y, &s->fetch_tile, &s->fetch_attribute};
    for (uint32_t byte = SPRITE_Y; byte < SPRITE_X; byte++) {
        if (phases >> byte & 1) {
            *latches[byte] = s->buffer = s->secondary[s->secondary_addr];
            step_secondary(s);
        }
    }
    if (phases >> SPRITE_ATTRIBUTE & 1)
        unit->attribute = s->fetch_attribute;
    if (!(phases >> SPRITE_X))
        return;
    s->buffer = s->secondary[s->secondary_addr];
    if (phases >> SPRITE_X & 1)
        unit->x = s->buffer;
    uint16_t pattern = sprite_pattern_address(ppu);
    for (uint32_t plane = 0; plane < 2; plane++) {
        uint32_t own = phases >> (4 + 2 * plane);
        uint8_t bits = 0;
        fetch(ppu, vram, own, (uint16_t)(pattern | plane * HIGH_PLANE), &bits);
        if (own & 2)
            unit->pattern[plane] = sprite_pattern(ppu, bits);
    }
    if (phases >> 7)
        step_secondary(s);
}

/* Whole groups, which leave no other trace once one more has been fetched. */
ALWAYS_INLINE uint32_t load_units(gp_ppu *ppu, const uint8_t *const vram[16], size_t first,
                                  size_t end) {
    gp_ppu_sprites *s = &ppu->sprites;
    uint32_t tables = 0, line = (uint8_t)ppu->line, height = sprite_height(ppu);
    for (size_t i = first; i < end; i++) {
        const uint8_t *sprite = &s->secondary[4 * i];
        gp_ppu_sprite_unit unit = {.x = sprite[SPRITE_X], .attribute = sprite[SPRITE_ATTRIBUTE]};
        tables |= (sprite[SPRITE_TILE] & 1U) << i;
        if (line - sprite[SPRITE_Y] < height) {
            uint16_t addr =
                sprite_row_address(ppu, sprite[SPRITE_Y], sprite[SPRITE_TILE], unit.attribute);
            const uint8_t *row = &vram[addr / GP_CHR_BANK_SIZE][addr % GP_CHR_BANK_SIZE];
            bool flips = unit.attribute & SPRITE_FLIP_X;
            unit.pattern[0] = flips ? reversed(*row) : *row;
            unit.pattern[1] = flips ? reversed(row[HIGH_PLANE]) : row[HIGH_PLANE];
        }
        s->units[i] = unit;
    }
    s->secondary_addr = (uint8_t)(4 * end);
    return tables;
}

ALWAYS_INLINE void reload_scroll(gp_ppu *ppu, uint32_t from, uint32_t to) {
    if (from == FIRST_SPRITE_DOT && to > from)
        ppu->v = with_bits(ppu->v, V_HORIZONTAL, ppu->t);
    if (ppu->line == ppu->prerender_line &&
        greater(from, FIRST_VERTICAL_COPY_DOT) < lesser(to, LAST_VERTICAL_COPY_DOT + 1))
        ppu->v = with_bits(ppu->v, V_VERTICAL, ppu->t);
}

ALWAYS_INLINE uint32_t fetch_sprites(fast_path *fast, uint32_t from, uint32_t to) {
    gp_ppu *ppu = &fast->nes->ppu;
    gp_ppu_sprites *s = &ppu->sprites;
    uint32_t tables = 0;
    if (from == FIRST_SPRITE_DOT)
        gp_fast_finish_search(fast);
    for (uint32_t dot = from; dot < to;) {
        uint32_t dots = dots_in_group(dot, to), index = (dot - FIRST_SPRITE_DOT) / TILE_WIDTH;
        uint32_t before_last = (to - dot) / TILE_WIDTH - 1;
        if (dots < TILE_WIDTH) {
            fetch_sprite(ppu, fast->vram, phases_of(dot, dots), &s->units[index]);
        } else {
            if (!s->secondary_full && s->secondary_addr == 4 * index) {
                tables |= load_units(ppu, fast->vram, index, index + before_last);
                index += before_last;
                dots += before_last * TILE_WIDTH;
            }
            fetch_sprite(ppu, fast->vram, WHOLE_GROUP, &s->units[index]);
        }
        tables |= (s->fetch_tile & 1U) << index;
        dot += dots;
    }
    s->sprite0_here = s->sprite0_next;
    set_oam_addr(s, 0);

    uint32_t last_address_dot = (to - 2) | 1;
    if (last_address_dot >= from && (last_address_dot - 1) % TILE_WIDTH < 4) {
        reload_scroll(ppu, from, last_address_dot);
        ppu->address_latch = (uint8_t)tile_address(ppu->v);
    }
    reload_scroll(ppu, from, to);
    return tables;
}

#endif
