/* Rendering from any dot of a line to any other, leaving the state that the ticks would. */
#include "fast.h"
#include "ppu_internal.h"

#include <string.h>

enum { TILE_WIDTH = 8, WHOLE_GROUP = 0xFF, FIRST_PREFETCH_DOT = LAST_SPRITE_DOT + 1 };

/* A line is drawn as palette addresses, with room for the tiles that hang over either end. */
enum { LEFT_MARGIN = 32, LINE_SIZE = LEFT_MARGIN + GP_SCREEN_WIDTH + 32 };

/* A sprite owns this pixel, even if it is behind the background. */
enum { OWNED_SHIFT = 5 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

#define BITS_1(n)                                                                                  \
    {                                                                                              \
        (n) >> 7 & 1, (n) >> 6 & 1, (n) >> 5 & 1, (n) >> 4 & 1, (n) >> 3 & 1, (n) >> 2 & 1,        \
            (n) >> 1 & 1, (n)&1                                                                    \
    }
#define BITS_4(n) BITS_1(n), BITS_1((n) + 1), BITS_1((n) + 2), BITS_1((n) + 3)
#define BITS_16(n) BITS_4(n), BITS_4((n) + 4), BITS_4((n) + 8), BITS_4((n) + 12)
#define BITS_64(n) BITS_16(n), BITS_16((n) + 16), BITS_16((n) + 32), BITS_16((n) + 48)

ALWAYS_INLINE uint64_t load_pixels(const uint8_t *from) {
    uint64_t pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

ALWAYS_INLINE void store_pixels(uint8_t *to, uint64_t pixels) {
    memcpy(to, &pixels, sizeof pixels);
}

/* One byte for each bit, with bit 7 first in memory. */
ALWAYS_INLINE uint64_t spread(uint8_t bits) {
    static const uint8_t table[256][TILE_WIDTH] = {BITS_64(0), BITS_64(64), BITS_64(128),
                                                   BITS_64(192)};
    return load_pixels(table[bits]);
}

ALWAYS_INLINE uint64_t two_planes(uint32_t low, uint32_t high) {
    return spread((uint8_t)low) + 2 * spread((uint8_t)high);
}

ALWAYS_INLINE uint64_t tile_pixels(uint32_t low, uint32_t high, uint64_t palette) {
    return two_planes(low, high) + palette * (4 * EACH_BYTE);
}

/* Fetches come in groups of eight dots. Bit n is set if the span has dot n of the one at `from`. */
ALWAYS_INLINE uint32_t phases_of(uint32_t from, uint32_t dots) {
    return ((1U << dots) - 1) << (from - 1) % TILE_WIDTH;
}

ALWAYS_INLINE uint32_t dots_in_group(uint32_t from, uint32_t to) {
    return lesser(to - from, TILE_WIDTH - (from - 1) % TILE_WIDTH);
}

/* One fetch, of which bit 0 of `phases` is the address dot and bit 1 the data dot. */
ALWAYS_INLINE void fetch(gp_ppu *ppu, const uint8_t *const vram[16], uint32_t phases, uint16_t addr,
                         uint8_t *data) {
    if (phases & 1)
        ppu->address_latch = (uint8_t)addr;
    if (phases & 2)
        *data = read_vram(vram, phases & 1 ? addr : with_bits(addr, 0xFF, ppu->address_latch));
}

/* ---- The background ---- */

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

/* Whole tiles, of which only v keeps a trace once two more have been fetched. */
static void draw_tiles(gp_ppu *ppu, const uint8_t *const vram[16], size_t count,
                       uint8_t *restrict out) {
    enum { TILES_PER_BANK = GP_CHR_BANK_SIZE / 16, COLUMNS = V_COARSE_X + 1 };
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
            size_t run = column % 4 == 0 && column + 4 <= end ? 4 : 1;
            for (size_t i = 0; i < 4; i++) {
                size_t tile = tiles[column + i];
                const uint8_t *row =
                    banks[tile / TILES_PER_BANK] + tile % TILES_PER_BANK * 16 + fine_y;
                if (run == 1) {
                    store_pixels(out,
                                 tile_pixels(*row, row[HIGH_PLANE], palettes >> (column & 2) & 3));
                    break;
                }
                store_pixels(out + i * TILE_WIDTH,
                             tile_pixels(*row, row[HIGH_PLANE], palettes >> (i & 2) & 3));
            }
            column += run;
            out += run * TILE_WIDTH;
        }
    }
    ppu->v = v;
}

/* Dots of tile fetches. The tile that ends in dot n goes to out + n, if there is an `out`. */
static void fetch_tiles(gp_ppu *ppu, const uint8_t *const vram[16], uint32_t from, uint32_t to,
                        uint8_t *out) {
    while (from < to) {
        uint32_t dots = dots_in_group(from, to);
        uint32_t tiles = (to - from) / TILE_WIDTH;
        if (dots < TILE_WIDTH) {
            fetch_tile(ppu, vram, phases_of(from, dots), dots, out ? out + from + dots - 1 : NULL);
        } else if (tiles > 2) {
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

/* ---- Sprites ---- */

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

/* ---- The line ---- */

ALWAYS_INLINE void paint(fast_path *fast, const uint8_t *line, uint16_t *pixels, uint32_t from,
                         uint32_t to) {
    const gp_ppu *ppu = &fast->nes->ppu;
    for (const old_tint *old = fast->old_tints; old < fast->old_tints + fast->old_tint_count;
         old++) {
        if (old->x > from)
            fast->kernels->paint(ppu->palette, old->tint, line, pixels, from, old->x);
        from = greater(from, old->x);
    }
    if (from < to)
        fast->kernels->paint(ppu->palette, tint_of(ppu), line, pixels, from, to);
}

/* The dots in which pixels enter or leave the pipeline. */
ALWAYS_INLINE void draw_picture(fast_path *fast, uint16_t *pixels, uint32_t from, uint32_t to) {
    gp_ppu *ppu = &fast->nes->ppu;
    _Alignas(32) uint8_t buffer[LINE_SIZE];
    uint8_t *line = buffer + LEFT_MARGIN, *by_dot = line - GP_FIRST_PIXEL_DOT;
    uint32_t end = lesser(to, FIRST_SPRITE_DOT);
    if (from < end) {
        fast->search_dot = fast->search_dot ? fast->search_dot : from;
        draw_background(fast, line, from, end, to > LAST_PREFETCH_DOT);
        if (pixels)
            draw_sprites(ppu, line, from - 1, end - from, to > LAST_SPRITE_DOT);
    }
    if (!pixels)
        return;
    if (from > 1) {
        by_dot[from] = ppu->pixel_pipe[1];
        by_dot[from + 1] = ppu->pixel_pipe[0];
    }
    for (uint32_t stage = 0; stage < 2; stage++) {
        uint32_t x = to + 1 - stage - GP_FIRST_PIXEL_DOT;
        ppu->pixel_pipe[stage] = x < GP_SCREEN_WIDTH ? shown_address(line[x]) : 0;
    }
    if (to > GP_FIRST_PIXEL_DOT)
        paint(fast, line, pixels, greater(from, GP_FIRST_PIXEL_DOT) - GP_FIRST_PIXEL_DOT,
              lesser(to - GP_FIRST_PIXEL_DOT, GP_SCREEN_WIDTH));
}

/* The next line's first two tiles, and two nametable fetches of a tile that is fetched again. */
ALWAYS_INLINE void end_line(fast_path *fast, uint32_t from, uint32_t to) {
    gp_ppu *ppu = &fast->nes->ppu;
    gp_ppu_sprites *s = &ppu->sprites;
    if (from == FIRST_PREFETCH_DOT && to > LAST_PREFETCH_DOT) {
        fetch_tile(ppu, fast->vram, WHOLE_GROUP, TILE_WIDTH, NULL);
        fetch_tile(ppu, fast->vram, WHOLE_GROUP, TILE_WIDTH, NULL);
    } else {
        fetch_tiles(ppu, fast->vram, from, lesser(to, LAST_PREFETCH_DOT + 1), NULL);
    }
    s->buffer = s->secondary[s->secondary_addr];
    from = greater(from, LAST_PREFETCH_DOT + 1);
    if (from >= to)
        return;
    uint32_t phases = phases_of(from, to - from);
    fetch(ppu, fast->vram, phases, tile_address(ppu->v), &ppu->background.next_tile);
    fetch(ppu, fast->vram, phases >> 2, tile_address(ppu->v), &ppu->background.next_tile);
    if (from <= LINE_SETUP_DOT && to > LINE_SETUP_DOT) {
        restart_search(s);
        s->count_from = 1;
    }
    if (to > LAST_DOT)
        s->buffer = s->secondary[s->secondary_addr];
}

ALWAYS_INLINE uint32_t render(fast_path *fast, uint16_t *pixels, uint32_t from, uint32_t to) {
    gp_ppu *ppu = &fast->nes->ppu;
    uint32_t tables = 0;
    if (from == 0) {
        ppu->address_latch =
            (uint8_t)tile_pattern_address(ppu->render_ctrl, ppu->background.next_tile, ppu->v);
        ppu->sprites.buffer = ppu->sprites.secondary[ppu->sprites.secondary_addr];
        from = 1;
    }
    if (from < to && from < GP_FIRST_PIXEL_DOT + GP_SCREEN_WIDTH)
        draw_picture(fast, pixels, from, to);
    if (to > FIRST_SPRITE_DOT && from < FIRST_PREFETCH_DOT)
        tables =
            fetch_sprites(fast, greater(from, FIRST_SPRITE_DOT), lesser(to, FIRST_PREFETCH_DOT));
    if (to > FIRST_PREFETCH_DOT)
        end_line(fast, greater(from, FIRST_PREFETCH_DOT), to);
    return tables;
}

uint32_t gp_fast_render_span(fast_path *fast, uint16_t *pixels, uint32_t to) {
    uint32_t from = fast->nes->ppu.dot;
    if (from == 0 && to == GP_DOTS_PER_LINE && pixels)
        return render(fast, pixels, 0, GP_DOTS_PER_LINE);
    return render(fast, pixels, from, to);
}
