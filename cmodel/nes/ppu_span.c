/* Rendering in spans of whole tiles and sprites, each leaving the state that its ticks would. */
#include "fast.h"
#include "ppu_internal.h"

#include <string.h>

enum { TILE_WIDTH = 8, FIRST_PREFETCH_DOT = LAST_SPRITE_DOT + 1 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* One byte for each bit, with bit 7 in the lowest. */
static uint64_t spread(uint8_t bits) {
    return (bits * UINT64_C(0x8040201008040201)) >> 7 & EACH_BYTE;
}

static void draw_tile(uint8_t *out, uint8_t low, uint8_t high, uint64_t palettes) {
    uint64_t planes[2] = {spread(low), spread(high)};
    uint64_t pixels = planes[0] | planes[1] << 1 | (palettes << 2 & (planes[0] | planes[1]) * 0xFF);
    for (uint32_t x = 0; x < TILE_WIDTH; x++)
        out[x] = (uint8_t)(pixels >> 8 * x);
}

/* Fetches `count` tiles. `out` gets the two in the shift registers, and then those. */
static void fetch_tiles(gp_ppu *ppu, const uint8_t *const vram[16], size_t count, uint8_t *out) {
    gp_ppu_background bg = ppu->background;
    uint16_t v = ppu->v;
    uint16_t pattern = 0;
    uint8_t ctrl = ppu->render_ctrl;
    uint8_t previous_palette = 0;
    draw_tile(out, (uint8_t)(bg.pattern[0] >> 8), (uint8_t)(bg.pattern[1] >> 8),
              spread(bg.attribute[0]) | spread(bg.attribute[1]) << 1);
    for (size_t i = 1; i <= count; i++) {
        previous_palette = bg.attribute_latch;
        draw_tile(out + i * TILE_WIDTH, (uint8_t)bg.pattern[0], (uint8_t)bg.pattern[1],
                  previous_palette * EACH_BYTE);
        bg.next_tile = read_vram(vram, tile_address(v));
        bg.next_attribute = read_vram(vram, attribute_address(v));
        bg.attribute_latch = attribute_quadrant(bg.next_attribute, v);
        pattern = tile_pattern_address(ctrl, bg.next_tile, v);
        bg.pattern[0] = (uint16_t)(bg.pattern[0] << 8 | read_vram(vram, pattern));
        bg.pattern[1] = (uint16_t)(bg.pattern[1] << 8 | read_vram(vram, pattern | HIGH_PLANE));
        v = next_column(v);
    }
    bg.next_pattern_low = (uint8_t)bg.pattern[0];
    bg.attribute[0] = previous_palette & 1 ? 0xFF : 0;
    bg.attribute[1] = previous_palette & 2 ? 0xFF : 0;
    ppu->background = bg;
    ppu->v = v;
    ppu->address_latch = (uint8_t)(pattern | HIGH_PLANE);
}

/* Front to back: the first opaque sprite owns its pixel, even if it is behind the background. */
static void draw_sprites(gp_ppu *ppu, uint8_t *span, uint32_t left, uint32_t width) {
    uint32_t start = layer_start(ppu, GP_MASK_SPRITES, GP_MASK_LEFT_SPRITES);
    bool owned[GP_SCREEN_WIDTH];
    memset(owned, 0, width);
    for (uint32_t i = 0; i < GP_SPRITES_PER_LINE; i++) {
        gp_ppu_sprite_unit *unit = &ppu->sprites.units[i];
        if (unit->x >= width) {
            unit->x -= (uint8_t)width;
            continue;
        }
        uint64_t pixels = spread(unit->pattern[0]) | spread(unit->pattern[1]) << 1;
        uint8_t base = sprite_pixel_base(&ppu->sprites, i);
        for (uint32_t x = unit->x; pixels && x < width; x++, pixels >>= 8) {
            if (!(uint8_t)pixels || left + x < start || owned[x])
                continue;
            owned[x] = true;
            span[x] = mix_pixel(ppu, left + x, span[x], base | (uint8_t)pixels);
        }
        uint32_t shifts = lesser(width - unit->x, TILE_WIDTH);
        unit->pattern[0] <<= shifts;
        unit->pattern[1] <<= shifts;
        unit->x = 0;
    }
}

/* Puts out the two pixels to the left of x, which are still in the pipeline. */
static void drain_pixels(gp_ppu *ppu, uint16_t *pixels, uint32_t x) {
    if (pixels && x > 0 && x <= GP_SCREEN_WIDTH) {
        pixels[x - 2] = pixel_of(ppu, ppu->pixel_pipe[1]);
        pixels[x - 1] = pixel_of(ppu, ppu->pixel_pipe[0]);
    }
    ppu->pixel_pipe[0] = ppu->pixel_pipe[1] = 0;
}

static void color_pixels(const gp_ppu *ppu, const uint8_t *span, uint16_t *restrict pixels,
                         size_t count) {
    uint16_t colors[PIXEL_ADDRESS + 1];
    if (count <= PIXEL_ADDRESS) {
        for (size_t x = 0; x < count; x++)
            pixels[x] = pixel_of(ppu, span[x]);
        return;
    }
    for (uint32_t addr = 0; addr <= PIXEL_ADDRESS; addr++)
        colors[addr] = pixel_of(ppu, (uint16_t)addr);
#pragma GCC unroll 8
    for (size_t x = 0; x < count; x++)
        pixels[x] = colors[span[x]];
}

static void draw_pixels(gp_ppu *ppu, uint8_t *span, uint16_t *pixels, uint32_t width) {
    uint32_t left = ppu->dot - 1U;
    uint32_t start = layer_start(ppu, GP_MASK_BACKGROUND, GP_MASK_LEFT_BACKGROUND);
    if (start > left)
        memset(span, 0, lesser(start - left, width));
    draw_sprites(ppu, span, left, width);

    color_pixels(ppu, span, pixels + left, width - 2);
    ppu->pixel_pipe[1] = span[width - 2];
    ppu->pixel_pipe[0] = span[width - 1];
}

/* A whole line's search. It leaves undone only what the first sprite fetch does again. */
static void search_sprites(gp_ppu *ppu) {
    gp_ppu_sprites *s = &ppu->sprites;
    size_t addr = 0;
    size_t found = 0;
    memset(s->secondary, 0xFF, sizeof s->secondary);
    s->sprite0_next = sprite_in_range(ppu, s->oam[SPRITE_Y]);
    for (; addr < sizeof s->oam && found < sizeof s->secondary; addr += 4) {
        if (sprite_in_range(ppu, s->oam[addr])) {
            memcpy(&s->secondary[found], &s->oam[addr], 4);
            found += 4;
        }
    }
    /* Every Y is stored before it is compared, so the last one to miss stays behind. */
    uint8_t last_y = s->oam[sizeof s->oam - 4];
    if (found < sizeof s->secondary && !sprite_in_range(ppu, last_y))
        s->secondary[found] = last_y;
    for (size_t byte = 0; addr < sizeof s->oam; addr += 4, byte = (byte + 1) % 4) {
        if (sprite_in_range(ppu, s->oam[addr + byte]))
            ppu->status |= GP_STATUS_OVERFLOW;
    }
}

static uint32_t tile_span(gp_ppu *ppu, const uint8_t *const vram[16], uint16_t *pixels,
                          uint32_t dots) {
    uint8_t tiles[GP_SCREEN_WIDTH + TILE_WIDTH];
    uint32_t width = lesser(dots - dots % TILE_WIDTH, FIRST_SPRITE_DOT - ppu->dot);
    if (pixels && (!ppu->sprites.count_from || ppu->dot < ppu->sprites.count_from))
        return 0;
    fetch_tiles(ppu, vram, width / TILE_WIDTH, tiles);
    drain_pixels(ppu, pixels, ppu->dot - 1U);
    if (pixels)
        draw_pixels(ppu, tiles + ppu->fine_x, pixels, width);
    if (pixels && dots > width + TILE_WIDTH && width == GP_SCREEN_WIDTH &&
        search_starts_clean(&ppu->sprites)) {
        search_sprites(ppu);
        ppu->dot = FIRST_SPRITE_DOT;
    } else {
        gp_ppu_sprites_run(ppu, width);
    }
    if (ppu->dot == FIRST_SPRITE_DOT)
        ppu->v = next_row(ppu->v);
    return width;
}

static void fetch_sprite(gp_ppu *ppu, const uint8_t *const vram[16], gp_ppu_sprite_unit *unit) {
    gp_ppu_sprites *s = &ppu->sprites;
    const uint8_t *sprite = &s->secondary[s->secondary_addr];
    s->secondary_addr = (s->secondary_addr + 4U) % sizeof s->secondary;
    s->secondary_full = s->secondary_addr == 0;
    s->fetch_y = sprite[SPRITE_Y];
    s->fetch_tile = sprite[SPRITE_TILE];
    s->fetch_attribute = sprite[SPRITE_ATTRIBUTE];
    s->buffer = sprite[SPRITE_X];
    *unit = (gp_ppu_sprite_unit){.x = sprite[SPRITE_X], .attribute = sprite[SPRITE_ATTRIBUTE]};
    if (sprite_in_range(ppu, s->fetch_y)) {
        uint16_t addr = sprite_pattern_address(ppu);
        unit->pattern[0] = sprite_pattern(ppu, read_vram(vram, addr));
        unit->pattern[1] = sprite_pattern(ppu, read_vram(vram, addr | HIGH_PLANE));
    }
}

static uint32_t sprite_span(gp_ppu *ppu, const uint8_t *const vram[16], uint16_t *pixels,
                            uint32_t dots) {
    gp_ppu_sprites *s = &ppu->sprites;
    uint32_t first = ppu->dot;
    uint32_t end = lesser(first + dots - dots % TILE_WIDTH, FIRST_PREFETCH_DOT);
    if (s->secondary_full || s->secondary_addr != (first - FIRST_SPRITE_DOT) / 2)
        return 0;
    drain_pixels(ppu, pixels, first - 1);
    for (uint32_t dot = first; dot < end; dot += TILE_WIDTH)
        fetch_sprite(ppu, vram, &s->units[(dot - FIRST_SPRITE_DOT) / TILE_WIDTH]);
    s->sprite0_here = s->sprite0_next;
    set_oam_addr(s, 0);
    ppu->address_latch = (uint8_t)(sprite_pattern_address(ppu) | HIGH_PLANE);
    if (first == FIRST_SPRITE_DOT)
        ppu->v = with_bits(ppu->v, V_HORIZONTAL, ppu->t);
    if (!pixels && first <= LAST_VERTICAL_COPY_DOT && end > FIRST_VERTICAL_COPY_DOT)
        ppu->v = with_bits(ppu->v, V_VERTICAL, ppu->t);
    ppu->dot = (uint16_t)end;
    return end - first;
}

static uint32_t prefetch_span(gp_ppu *ppu, const uint8_t *const vram[16], uint32_t dots) {
    uint8_t unseen[3 * TILE_WIDTH];
    uint32_t first = ppu->dot;
    uint32_t end = lesser(first + dots - dots % TILE_WIDTH, LAST_PREFETCH_DOT + 1);
    fetch_tiles(ppu, vram, (end - first) / TILE_WIDTH, unseen);
    ppu->sprites.buffer = ppu->sprites.secondary[ppu->sprites.secondary_addr];
    ppu->dot = (uint16_t)end;
    /* The line ends with two nametable fetches, of a tile that is fetched again. */
    if (first + dots > LAST_DOT && ppu->line != ppu->prerender_line) {
        ppu->address_latch = (uint8_t)tile_address(ppu->v);
        ppu->background.next_tile = read_vram(vram, tile_address(ppu->v));
        restart_search(&ppu->sprites);
        ppu->sprites.buffer = ppu->sprites.secondary[0];
        ppu->sprites.count_from = 1;
        ppu->dot = 0;
        ppu->line++;
        end = GP_DOTS_PER_LINE;
    }
    return end - first;
}

uint32_t gp_fast_render_span(gp_ppu *ppu, const uint8_t *const vram[16], uint16_t *pixels,
                             uint32_t dots) {
    if (ppu->dot % TILE_WIDTH != 1 || dots < TILE_WIDTH || ppu->dot > LAST_PREFETCH_DOT)
        return 0;
    if (ppu->dot < FIRST_SPRITE_DOT)
        return tile_span(ppu, vram, pixels, dots);
    if (ppu->dot < FIRST_PREFETCH_DOT)
        return sprite_span(ppu, vram, pixels, dots);
    return prefetch_span(ppu, vram, dots);
}
