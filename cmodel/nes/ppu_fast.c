/* Runs the PPU in spans, each of which ends with its line or where an access takes effect. */
#include "fast.h"
#include "ppu_internal.h"

#include <string.h>

static void write_vram(fast_path *fast, uint16_t addr, uint8_t value) {
    gp_cart *cart = &fast->nes->cart;
    const uint8_t *byte = &fast->vram[addr / GP_CHR_BANK_SIZE][addr % GP_CHR_BANK_SIZE];
    if (addr >= NAMETABLES)
        cart->nametable_ram[byte - cart->nametable_ram] = value;
    else if (!fast->rom->chr)
        cart->chr_ram[byte - cart->chr_ram] = value;
}

/* The plain tick, under the mapping of its own time: the cartridge's may be newer. */
static __attribute__((noinline)) void run_dot(fast_path *fast) {
    gp_ppu *ppu = &fast->nes->ppu;
    gp_ppu_pins pins;
    gp_fast_settle_search(fast);
    fast->calm_line = 0;
    gp_ppu_outputs(ppu, &pins);
    show_pixel(fast->video, ppu, &pins);
    gp_ppu_tick(ppu, &pins, read_vram(fast->vram, pins.vram_addr));
    if (pins.vram_wr)
        write_vram(fast, pins.vram_addr, pins.vram_dout);
    if (fast->mapped.watch != GP_WATCH_NOTHING)
        gp_fast_watch_dot(fast, pins.vram_addr, pins.vram_rd);
    fast->ppu_dots++;
}

ALWAYS_INLINE uint16_t *pixels_of_line(const fast_path *fast, const gp_ppu *ppu) {
    gp_picture *picture = &fast->video->pictures[ppu->frame % 2];
    return ppu->line < GP_SCREEN_HEIGHT ? picture->pixels[ppu->line] : NULL;
}

ALWAYS_INLINE bool watches_a12(const fast_path *fast) {
    return fast->mapped.watch == GP_WATCH_A12_FOR_IRQ || fast->mapped.watch == GP_WATCH_A12_FOR_PRG;
}

/* Up to the next effect of an access, and with its dot. */
ALWAYS_INLINE uint32_t dots_to_effect(const gp_ppu *ppu) {
    uint64_t due = ppu->due | ppu->due >> 32;
    due |= due >> 16;
    return (uint32_t)__builtin_ctzll(due | due >> 8) + 1;
}

ALWAYS_INLINE void end_span(fast_path *fast, gp_ppu *ppu, uint32_t dots) {
    fast->ppu_dots += dots;
    ppu->dot += (uint16_t)dots;
    if (ppu->dot == GP_DOTS_PER_LINE) {
        ppu->dot = 0;
        ppu->line++;
    }
}

/* A new $2000 or $2001 that the renderer cannot tell from the old needs no span of its own. */
ALWAYS_INLINE void take_unseen_effects(gp_ppu *ppu, uint32_t dots) {
    enum { LONGEST_DELAY = 3 };
    if (dots < LONGEST_DELAY)
        return;
    if (!((ppu->ctrl ^ ppu->render_ctrl) & CTRL_RENDERED)) {
        ppu->render_ctrl = ppu->ctrl;
        ppu->due &= ~any_time(DUE_CTRL);
    }
    if (!((ppu->mask ^ ppu->render_mask) & MASK_RENDERED)) {
        ppu->render_mask = ppu->mask;
        ppu->due &= ~any_time(DUE_MASK);
    }
}

/* Some of a line's sprite counters start a dot late. */
ALWAYS_INLINE bool counts_late(const gp_ppu *ppu) {
    return ppu->dot < 2 && ppu->sprites.count_from > 1;
}

/* Each kind of span returns false if the next dot needs the plain tick. */
ALWAYS_INLINE bool rendering_span(fast_path *fast, gp_ppu *ppu, uint32_t dots) {
    uint32_t delay = fast->due_delay;
    if (fast->mapped.watch == GP_WATCH_READS)
        dots = gp_fast_dots_before_flip(fast, dots);
    if (!dots || counts_late(ppu) ||
        ppu->due & ~(any_time(DUE_CTRL) | any_time(DUE_MASK) | any_time(DUE_LOAD_V)))
        return false;
    if (ppu->due)
        take_unseen_effects(ppu, dots - delay);
    if (ppu->due)
        dots = lesser(dots, delay + dots_to_effect(ppu));
    uint32_t tables = gp_fast_render_span(fast, pixels_of_line(fast, ppu), ppu->dot + dots);
    fast->due_delay = fast->old_tint_count = 0;
    if (watches_a12(fast))
        gp_fast_watch_span(fast, ppu->dot, ppu->dot + dots, tables);
    end_span(fast, ppu, dots);
    if (ppu->due) {
        if ((ppu->ctrl ^ ppu->render_ctrl) & GP_CTRL_TALL_SPRITES)
            gp_fast_settle_search(fast);
        ppu->due >>= dots - delay - 1;
        finish_accesses(ppu, 0);
    }
    return true;
}

ALWAYS_INLINE void fill(uint16_t *pixels, size_t from, size_t to, uint16_t pixel) {
    const uint16_t eight[8] = {pixel, pixel, pixel, pixel, pixel, pixel, pixel, pixel};
    if (to - from >= 8) {
        for (; from + 8 < to; from += 8)
            memcpy(pixels + from, eight, sizeof eight);
        memcpy(pixels + to - 8, eight, sizeof eight);
    } else if (to - from >= 4) {
        memcpy(pixels + from, eight, sizeof eight / 2);
        memcpy(pixels + to - 4, eight, sizeof eight / 2);
    } else {
        pixels[from] = pixels[(from + to) / 2] = pixels[to - 1] = pixel;
    }
}

/* What gp_ppu_sprites_coast() does in so many dots. */
static void coast(gp_ppu *ppu, uint32_t dots) {
    uint16_t from = ppu->dot;
    uint32_t first = greater(from, ppu->sprites.count_from);
    uint32_t end = lesser(from + dots, FIRST_SPRITE_DOT);
    if (ppu->sprites.count_from && first < end)
        count_units_down(&ppu->sprites, end - first);
    if (from <= LINE_SETUP_DOT && from + dots > LINE_SETUP_DOT)
        ppu->sprites.count_from = 0;
    ppu->dot += from == 0;
    gp_ppu_refresh_oam(ppu, dots - (from == 0));
    ppu->dot = from;
}

ALWAYS_INLINE bool in_palette(const gp_ppu *ppu) {
    return (ppu->v & PALETTE) == PALETTE;
}

ALWAYS_INLINE uint16_t backdrop(const gp_ppu *ppu) {
    return pixel_of(ppu, in_palette(ppu) ? ppu->v : 0);
}

ALWAYS_INLINE void show_backdrop(const gp_ppu *ppu, uint16_t *pixels, uint32_t from, uint32_t to) {
    from = greater(from, GP_FIRST_PIXEL_DOT);
    to = lesser(to, GP_FIRST_PIXEL_DOT + GP_SCREEN_WIDTH);
    if (pixels && from < to)
        fill(pixels, from - GP_FIRST_PIXEL_DOT, to - GP_FIRST_PIXEL_DOT, backdrop(ppu));
}

/* Of what rendering had begun. */
ALWAYS_INLINE bool is_drained(const gp_ppu *ppu) {
    return !(ppu->pixel_pipe[0] | ppu->pixel_pipe[1] | ppu->sprites.bytes_copied);
}

ALWAYS_INLINE bool coasts(const gp_ppu *ppu) {
    return ppu->sprites.count_from || is_refreshing(ppu);
}

ALWAYS_INLINE bool idle_span(fast_path *fast, gp_ppu *ppu, uint32_t dots) {
    if (!is_drained(ppu) || ppu->due & any_time(DUE_READ))
        return false;
    if (ppu->due)
        take_unseen_effects(ppu, dots);
    if (ppu->due)
        dots = lesser(dots, dots_to_effect(ppu));
    show_backdrop(ppu, pixels_of_line(fast, ppu), ppu->dot, ppu->dot + dots);
    if (coasts(ppu))
        coast(ppu, dots);
    if (watches_a12(fast))
        gp_fast_watch_dot(fast, ppu->v, false);
    if (ppu->due) {
        ppu->due >>= dots - 1;
        if (is_due(ppu, DUE_WRITE) && !in_palette(ppu))
            write_vram(fast, ppu->v & VRAM_MASK, ppu->write_data);
        finish_accesses(ppu, 0);
    }
    end_span(fast, ppu, dots);
    return true;
}

ALWAYS_INLINE bool can_span(const gp_ppu *ppu) {
    return ppu->working == is_rendering(ppu) && !ppu->skipped_dot;
}

void gp_fast_run_ppu(fast_path *fast, uint32_t until) {
    gp_ppu *ppu = &fast->nes->ppu;
    while (fast->ppu_dots < until) {
        uint32_t dots = lesser(until - fast->ppu_dots, GP_DOTS_PER_LINE - ppu->dot);
        if (!can_span(ppu) ||
            !(ppu->working ? rendering_span(fast, ppu, dots) : idle_span(fast, ppu, dots)))
            run_dot(fast);
    }
}

bool gp_fast_approach(fast_path *fast, uint32_t until) {
    gp_ppu *ppu = &fast->nes->ppu;
    uint32_t end_dot = ppu->dot + until - fast->ppu_dots;
    if (end_dot >= GP_DOTS_PER_LINE)
        gp_fast_run_ppu(fast, until - end_dot % GP_DOTS_PER_LINE);
    if (ppu->due)
        take_unseen_effects(ppu, until - fast->ppu_dots - fast->due_delay);
    if (ppu->due)
        gp_fast_run_ppu(fast,
                        lesser(until, fast->ppu_dots + fast->due_delay + dots_to_effect(ppu)));
    fast->due_delay = 0;
    return !ppu->due && ppu->working && can_span(ppu) && ppu->line < GP_SCREEN_HEIGHT &&
           !counts_late(ppu) && fast->mapped.watch != GP_WATCH_READS;
}

bool gp_fast_write_data(fast_path *fast, uint8_t value, uint32_t begin, uint32_t lands) {
    gp_ppu *ppu = &fast->nes->ppu;
    if (ppu->due || ppu->working || ppu->dot + lands - fast->ppu_dots >= LAST_DOT - 1)
        gp_fast_run_ppu(fast, begin);
    uint32_t dot = ppu->dot + lands - fast->ppu_dots;
    if (ppu->due || ppu->working || !can_span(ppu) || !is_drained(ppu) || coasts(ppu) ||
        dot >= LAST_DOT - 1)
        return false;
    const gp_mapper *mapper = &fast->nes->cart.mapper;
    if (watches_a12(fast) &&
        (gp_mapper_may_notice(mapper, ppu->v) || gp_mapper_may_notice(mapper, ppu->v + 32)))
        return false;
    uint16_t *pixels = pixels_of_line(fast, ppu);
    ppu->write_data = value;
    drive_open_bus(ppu, 0xFF, value);
    show_backdrop(ppu, pixels, ppu->dot, dot + 1);
    if (in_palette(ppu))
        write_palette(ppu);
    else
        write_vram(fast, ppu->v & VRAM_MASK, value);
    uint32_t x = dot + 1 - GP_FIRST_PIXEL_DOT;
    if (pixels && x < GP_SCREEN_WIDTH)
        pixels[x] = backdrop(ppu);
    step_address(ppu);
    ppu->dot = (uint16_t)(dot + 2);
    fast->ppu_dots = lands + 2;
    return true;
}
