/* The beam, the VRAM bus and the pixel path. */
#include "ppu_internal.h"

#include <string.h>

/* Each fetch takes two dots, address then data, and four fetches make a tile or a sprite. */
static uint16_t fetch_address(const gp_ppu *ppu) {
    uint32_t fetch = (ppu->dot - 1U) >> 1 & 3;
    bool sprites = in_sprite_fetch(ppu->dot);
    /* Dot 0 begins a pattern fetch that it never finishes, which hides the gap between two lines
     * from an MMC3 (mmc3_test_2's scanline_timing). */
    if (ppu->dot == 0 && !ppu->skipped_dot && ppu->line != ppu->prerender_line)
        return tile_pattern_address(ppu->render_ctrl, ppu->background.next_tile, ppu->v);
    if (ppu->dot == 0 || ppu->dot > LAST_PREFETCH_DOT || fetch == 0)
        return tile_address(ppu->v);
    if (fetch == 1)
        return sprites ? tile_address(ppu->v) : attribute_address(ppu->v);
    uint16_t low_plane =
        sprites ? sprite_pattern_address(ppu)
                : tile_pattern_address(ppu->render_ctrl, ppu->background.next_tile, ppu->v);
    return fetch == 2 ? low_plane : low_plane | HIGH_PLANE;
}

void gp_ppu_outputs(const gp_ppu *ppu, gp_ppu_pins *pins) {
    bool palette = v_selects_palette(ppu);
    *pins = (gp_ppu_pins){
        .line = ppu->line,
        .dot = ppu->dot,
        .vram_addr = ppu->v & VRAM_MASK,
        /* The palette has one port: while v points into it, that entry is on the screen. */
        .pixel = pixel_of(ppu, palette ? ppu->v : ppu->pixel_pipe[1]),
        .vram_dout = ppu->write_data,
        .vram_rd = is_due(ppu, DUE_READ),
        .vram_wr = is_due(ppu, DUE_WRITE) && !palette,
        .visible = ppu->line < GP_SCREEN_HEIGHT &&
                   (uint16_t)(ppu->dot - GP_FIRST_PIXEL_DOT) < GP_SCREEN_WIDTH,
    };
    if (is_rendering(ppu)) {
        pins->vram_addr = fetch_address(ppu);
        /* After a skipped dot, dot 0 finishes the fetch that dot 340 would have. */
        if (ppu->dot ? ppu->dot % 2 == 0 : ppu->skipped_dot) {
            pins->vram_addr = with_bits(pins->vram_addr, 0xFF, ppu->address_latch);
            pins->vram_rd = true;
        } else if (pins->vram_rd) {
            /* A read leaves the open latch undriven (AccuracyCoin, ALE + Read). */
            pins->vram_addr = with_bits(pins->vram_addr, 0xFF, ppu->low_lines);
            pins->contended = true;
        }
    }
}

static uint8_t draw_pixel(gp_ppu *ppu) {
    uint32_t x = ppu->dot - 1U;
    if (ppu->line == ppu->prerender_line || x >= GP_SCREEN_WIDTH)
        return 0;
    uint8_t background = gp_ppu_background_pixel(ppu);
    uint8_t sprite = gp_ppu_shift_sprites(ppu);
    if (x < layer_start(ppu, GP_MASK_BACKGROUND, GP_MASK_LEFT_BACKGROUND))
        background = 0;
    if (x < layer_start(ppu, GP_MASK_SPRITES, GP_MASK_LEFT_SPRITES))
        sprite = 0;
    return mix_pixel(ppu, x, background, sprite);
}

/* A $2007 access while rendering steps both scroll counters instead of the address. */
static void scroll(gp_ppu *ppu) {
    uint16_t dot = ppu->dot;
    bool forced = is_due(ppu, DUE_STEP_V);
    if (forced || (dot % 8 == 0 && dot != 0 && !in_sprite_fetch(dot)))
        ppu->v = next_column(ppu->v);
    if (forced || dot == LAST_TILE_DOT)
        ppu->v = next_row(ppu->v);
    if (dot == FIRST_SPRITE_DOT)
        ppu->v = with_bits(ppu->v, V_HORIZONTAL, ppu->t);
    if (ppu->line == ppu->prerender_line && dot >= FIRST_VERTICAL_COPY_DOT &&
        dot <= LAST_VERTICAL_COPY_DOT)
        ppu->v = with_bits(ppu->v, V_VERTICAL, ppu->t);
}

/* The flags change as dot 0 ends, which is the start of dot 1. */
static void move_beam(gp_ppu *ppu) {
    if (ppu->dot == 0 && ppu->line == ppu->vblank_line) {
        ppu->status |= GP_STATUS_VBLANK;
        gp_ppu_age_open_bus(ppu);
    } else if (ppu->dot == 0 && ppu->line == ppu->prerender_line) {
        ppu->status = 0;
        ppu->warm = true;
    }
    if (++ppu->dot < GP_DOTS_PER_LINE && !ppu->skipped_dot)
        return;
    ppu->dot = 0;
    if (ppu->line++ < ppu->prerender_line)
        return;
    ppu->line = 0;
    ppu->frame++;
    ppu->odd_frame = !ppu->odd_frame;
}

/* The counters' start takes two dots to arrive, whether or not the beam skips one meanwhile. */
static void set_up_line(gp_ppu *ppu, bool rendering) {
    ppu->skipped_dot =
        rendering && ppu->line == ppu->prerender_line && ppu->odd_frame && ppu->region == GP_NTSC;
    ppu->sprites.count_from = (uint8_t)(rendering + ppu->skipped_dot);
    if (rendering)
        restart_search(&ppu->sprites);
}

void gp_ppu_tick(gp_ppu *ppu, const gp_ppu_pins *pins, uint8_t vram_din) {
    bool rendering = is_rendering(ppu);
    uint8_t low_lines = pins->vram_rd ? vram_din : (uint8_t)pins->vram_addr;
    ppu->pixel_pipe[1] = ppu->pixel_pipe[0];
    ppu->pixel_pipe[0] = 0;
    if (rendering)
        ppu->address_latch = pins->contended ? low_lines : (uint8_t)pins->vram_addr;
    if (ppu->working) {
        ppu->pixel_pipe[0] = draw_pixel(ppu);
        gp_ppu_background_tick(ppu, low_lines);
        gp_ppu_sprites_tick(ppu, low_lines);
        scroll(ppu);
    } else {
        if (rendering)
            gp_ppu_corrupt_oam(ppu);
        gp_ppu_sprites_coast(ppu);
    }
    ppu->skipped_dot = false;
    if (ppu->dot == LINE_SETUP_DOT)
        set_up_line(ppu, rendering);
    if (ppu->due)
        finish_accesses(ppu, low_lines);
    ppu->working = rendering;
    move_beam(ppu);
}

void gp_ppu_set_region(gp_ppu *ppu, gp_region region) {
    ppu->region = (uint8_t)region;
    ppu->vblank_line = gp_timings[region].vblank_line;
    ppu->prerender_line = gp_timings[region].prerender_line;
}

/* Each console has its own. This is the one that blargg published, and the NESdev wiki repeats. */
static const uint8_t power_on_palette[32] = {
    0x09, 0x01, 0x00, 0x01, 0x00, 0x02, 0x02, 0x0D, 0x08, 0x10, 0x08, 0x24, 0x00, 0x00, 0x04, 0x2C,
    0x09, 0x01, 0x34, 0x03, 0x00, 0x04, 0x00, 0x14, 0x08, 0x3A, 0x00, 0x02, 0x00, 0x20, 0x2C, 0x08};

void gp_ppu_power(gp_ppu *ppu) {
    memset(ppu, 0, sizeof *ppu);
    gp_ppu_set_region(ppu, GP_NTSC);
    for (size_t i = 0; i < sizeof ppu->palette; i++)
        ppu->palette[i] = power_on_palette[i] | PALETTE_UNSET;
    /* Zeros here would put eight sprites on the first line that is ever drawn. */
    memset(ppu->sprites.secondary, 0xFF, sizeof ppu->sprites.secondary);
}

void gp_ppu_reset(gp_ppu *ppu) {
    gp_ppu before = *ppu;
    gp_ppu_power(ppu);
    gp_ppu_set_region(ppu, before.region);
    ppu->frame = before.frame;
    ppu->v = before.v;
    ppu->status = before.status & GP_STATUS_VBLANK;
    ppu->sprites.oam_addr = before.sprites.oam_addr;
    ppu->sprites.addr_drifted = before.sprites.addr_drifted;
    ppu->sprites.spoiled_rows = before.sprites.spoiled_rows;
    memcpy(ppu->palette, before.palette, sizeof ppu->palette);
    memcpy(ppu->sprites.oam, before.sprites.oam, sizeof ppu->sprites.oam);
    memcpy(ppu->sprites.secondary, before.sprites.secondary, sizeof ppu->sprites.secondary);
}
