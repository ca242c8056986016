/* Runs an undisturbed PPU in spans, and foresees when it will next show a change. */
#include "fast.h"
#include "ppu_internal.h"

static uint32_t position(uint32_t line, uint32_t dot) {
    return line * GP_DOTS_PER_LINE + dot;
}

uint32_t gp_fast_dots_before_event(const gp_ppu *ppu) {
    uint32_t now = position(ppu->line, ppu->dot);
    const uint32_t events[] = {position(ppu->vblank_line, 0), position(ppu->prerender_line, 0),
                               position(ppu->prerender_line, LINE_SETUP_DOT)};
    for (uint32_t i = 0; i < sizeof events / sizeof *events; i++) {
        if (now <= events[i])
            return events[i] - now;
    }
    return 0;
}

static uint32_t first_line_of_hit(const gp_ppu *ppu) {
    const gp_ppu_sprites *s = &ppu->sprites;
    uint32_t y = s->oam[SPRITE_Y];
    if (s->sprite0_here || s->sprite0_next)
        return ppu->line;
    return y + 16 < ppu->line ? GP_SCREEN_HEIGHT : y;
}

/* Overflow needs eight sprites on a line first. */
static uint32_t first_line_of_overflow(const gp_ppu *ppu) {
    int8_t change[256 + 16] = {0};
    for (size_t i = 0; i < sizeof ppu->sprites.oam; i += 4) {
        change[ppu->sprites.oam[i]]++;
        change[ppu->sprites.oam[i] + sprite_height(ppu)]--;
    }
    int32_t sprites = 0;
    for (uint32_t line = 0; line < GP_SCREEN_HEIGHT; line++) {
        sprites += change[line];
        if (sprites >= GP_SPRITES_PER_LINE && line >= ppu->line)
            return line;
    }
    return GP_SCREEN_HEIGHT;
}

uint32_t gp_fast_dots_before_status_change(const gp_ppu *ppu) {
    const uint8_t both_layers = GP_MASK_BACKGROUND | GP_MASK_SPRITES;
    if (!is_steady(ppu))
        return 0;
    if (!rendering_enabled(ppu) || ppu->line >= GP_SCREEN_HEIGHT)
        return gp_fast_dots_before_event(ppu);
    /* Only a search that starts at sprite 0 can be foreseen from OAM. */
    bool before_search = ppu->dot <= 2 && search_starts_clean(&ppu->sprites);
    bool after_search = ppu->dot > FIRST_SPRITE_DOT && !ppu->sprites.oam_addr &&
                        (ppu->dot <= LINE_SETUP_DOT || search_starts_clean(&ppu->sprites));
    if (!before_search && !after_search)
        return 0;

    uint32_t line = GP_SCREEN_HEIGHT;
    if (!(ppu->status & GP_STATUS_OVERFLOW))
        line = first_line_of_overflow(ppu);
    if (!(ppu->status & GP_STATUS_SPRITE0_HIT) && (ppu->render_mask & both_layers) == both_layers &&
        first_line_of_hit(ppu) < line)
        line = first_line_of_hit(ppu);
    if (line >= GP_SCREEN_HEIGHT)
        return gp_fast_dots_before_event(ppu);
    return line > ppu->line ? position(line, 0) - position(ppu->line, ppu->dot) : 0;
}

/* Skips dots of this line, short of its first and last, in which nothing is fetched. */
static uint32_t idle_span(gp_ppu *ppu, uint16_t *pixels, uint32_t dots) {
    uint32_t end = lesser(ppu->dot + dots, LAST_DOT);
    if (pixels) {
        uint16_t pixel = pixel_of(ppu, v_selects_palette(ppu) ? ppu->v : 0);
        int32_t first = ppu->dot - GP_FIRST_PIXEL_DOT;
        int32_t last = (int32_t)end - GP_FIRST_PIXEL_DOT;
        last = last < GP_SCREEN_WIDTH ? last : GP_SCREEN_WIDTH;
        for (int32_t x = first > 0 ? first : 0; x < last; x++)
            pixels[x] = pixel;
    }
    uint32_t done = end - ppu->dot;
    gp_ppu_count_sprites(ppu, done);
    gp_ppu_refresh_oam(ppu, done);
    if (done && end > LINE_SETUP_DOT)
        ppu->sprites.count_from = 0;
    ppu->dot = (uint16_t)end;
    return done;
}

/* Returns the dots it ran: none if the next one needs the plain tick. */
static uint32_t run_span(fast_path *fast, uint32_t dots) {
    gp_ppu *ppu = &fast->nes->ppu;
    if (!is_steady(ppu) || ppu->dot == 0)
        return 0;
    gp_picture *picture = &fast->video->pictures[ppu->frame % 2];
    uint16_t *pixels = ppu->line < GP_SCREEN_HEIGHT ? picture->pixels[ppu->line] : NULL;
    if (is_rendering(ppu))
        return gp_fast_render_span(ppu, fast->vram, pixels, dots);
    bool settled = !ppu->pixel_pipe[0] && !ppu->pixel_pipe[1] && !ppu->sprites.bytes_copied;
    return settled ? idle_span(ppu, pixels, dots) : 0;
}

static void run_watched(fast_path *fast, uint32_t dots) {
    gp_nes *nes = fast->nes;
    gp_ppu *ppu = &nes->ppu;
    bool counts_a12 = nes->cart.mapper.watch == GP_WATCH_A12_FOR_IRQ;
    fast->ppu_clock_in_dot =
        (uint32_t)(gp_nes_clock(nes, fast->ppu_cycle) % gp_nes_timing(nes)->clocks_per_dot);
    for (uint32_t run = 0; run < dots;) {
        span_start start = {run, ppu->dot, ppu->sprites.secondary_addr, is_rendering(ppu)};
        uint32_t done =
            run_span(fast, counts_a12 ? dots - run : gp_fast_dots_before_flip(fast, dots - run));
        if (!done) {
            gp_ppu_pins pins;
            tick_dot(ppu, &nes->cart, fast->rom, fast->video, &pins);
            if (gp_mapper_may_notice(&nes->cart.mapper, pins.vram_addr) &&
                gp_fast_watch_dot(fast, run, pins.vram_addr, pins.vram_rd))
                map_vram(fast);
        } else if (counts_a12) {
            gp_fast_watch_span(fast, &start, done);
        }
        run += done ? done : 1;
    }
}

void gp_fast_run_ppu(fast_path *fast, uint32_t dots) {
    if (fast->nes->cart.mapper.watch != GP_WATCH_NOTHING) {
        run_watched(fast, dots);
        return;
    }
    while (dots) {
        uint32_t done = run_span(fast, dots);
        if (!done) {
            gp_ppu_pins pins;
            tick_dot(&fast->nes->ppu, &fast->nes->cart, fast->rom, fast->video, &pins);
            done = 1;
        }
        dots -= done;
    }
}
