/* Rendering from any dot of a line to any other, leaving the state that the ticks would. */
#include "span_background.h"
#include "span_sprites.h"

/* A line is drawn as palette addresses, with room for the tiles that hang over either end. */
enum { LEFT_MARGIN = 32, LINE_SIZE = LEFT_MARGIN + GP_SCREEN_WIDTH + 32 };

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
