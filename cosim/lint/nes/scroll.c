/* scroll-not-restored. PPUADDR, PPUSCROLL and PPUCTRL all write t, from which a frame takes its
 * scroll. This follows which of t's bits still hold an address for PPUDATA. */
#include "lint/nes/watch.h"

enum {
    T_X = 0x001F,
    T_COARSE_Y = 0x03E0,
    T_TABLE = 0x0C00,
    T_FINE_Y = 0x7000,
    T_Y = T_COARSE_Y | T_FINE_Y,
    T_LOW = 0x00FF,
    T_HIGH = 0x7F00,
    T_ALL = T_LOW | T_HIGH,
    NAMETABLES = 0x2000,
    OVERSCAN_LINES = 8,
    LAST_COPY_DOT = 304, /* of the pre-render line, from t to v */
};

static void set_scroll(scroll_state *s, uint16_t bits, uint32_t value) {
    s->wanted = (uint16_t)((s->wanted & ~bits) | (value & bits));
    s->addressed &= ~bits;
    s->stale &= ~bits;
}

/* A program may scroll by PPUADDR, so an address that PPUDATA never uses is taken for a scroll. But
 * in vblank, it is not one if it undoes PPUSCROLL, and hardly if it points into a nametable. */
static void judge_address(nes_lint *w) {
    scroll_state *s = &w->scroll;
    bool inside_vram = s->address >= NAMETABLES && (s->address & ~T_TABLE) != NAMETABLES;
    if (w->now.line < GP_SCREEN_HEIGHT) {
        s->splits_by_address |= rendering_is_on(&w->nes->ppu);
    } else if (s->set_for_frame || inside_vram) {
        s->stale = T_ALL;
        s->guessed = !s->set_for_frame;
    }
}

static void write_address(nes_lint *w, uint8_t value) {
    scroll_state *s = &w->scroll;
    uint16_t bits = s->second_write ? T_LOW : T_HIGH;
    s->address = (uint16_t)(s->second_write ? (s->address & T_HIGH) | value : (value & 0x3F) << 8);
    s->addressed |= bits;
    s->stale &= ~bits;
    if (s->second_write && s->high_written)
        judge_address(w);
    s->v_loaded |= s->second_write;
    s->addressed_at = w->now;
    s->high_written = !s->second_write;
}

static void write_register(nes_lint *w, bus_access a) {
    scroll_state *s = &w->scroll;
    uint32_t value = a.data;
    if (selects(a, GP_PPUCTRL)) {
        set_scroll(s, T_TABLE, value << 10);
    } else if (selects(a, GP_PPUADDR)) {
        write_address(w, a.data);
    } else if (selects(a, GP_PPUSCROLL)) {
        if (s->second_write)
            set_scroll(s, T_Y, (value >> 3) << 5 | (value & 7) << 12);
        else
            set_scroll(s, T_X, value >> 3);
        s->set_for_frame |= s->second_write && !s->high_written && w->in_vblank;
        s->high_written = false;
    }
}

static uint32_t table_of(uint16_t t) {
    return (t & T_TABLE) >> 10;
}

/* Mirroring can make a wrong nametable the right one. */
static bool shows_other_memory(const nes_lint *w, uint16_t flipped) {
    const gp_cart *cart = &w->nes->cart;
    for (uint32_t i = 0; i < 4; i++) {
        uint16_t table = (uint16_t)(NAMETABLES | i << 10);
        if (gp_cart_ppu_byte(cart, w->rom, table) !=
            gp_cart_ppu_byte(cart, w->rom, table ^ (flipped & T_TABLE)))
            return true;
    }
    return false;
}

static void begin_picture(nes_lint *w) {
    scroll_state *s = &w->scroll;
    const gp_ppu *ppu = &w->nes->ppu;
    uint16_t wrong = (ppu->t ^ s->wanted) & s->stale;
    /* An upload that is still going on has a finding of its own, and nobody sees the first picture
     * after power-on. */
    bool suspect = rendering_is_on(ppu) && !s->overran && s->has_drawn &&
                   ((wrong & ~T_TABLE) || shows_other_memory(w, wrong));
    s->picture = (scroll_picture){s->addressed_at, s->address, ppu->t,  s->wanted,
                                  ppu->fine_x,     0,          suspect, s->guessed};
    s->has_drawn |= rendering_is_on(ppu);
    s->set_for_frame = s->overran = s->v_loaded = false;
    if (suspect && s->was_wrong)
        raster_mark(w, s->addressed_at, MARK_FINDING); /* the run may end before the picture does */
}

static uint32_t y_of(uint16_t t) {
    return (t & T_COARSE_Y) >> 2 | (t & T_FINE_Y) >> 12;
}

static char *describe_scroll(uint16_t t, uint8_t fine_x) {
    return g_strdup_printf("X %d, Y %" PRIu32 " of nametable %" PRIu32, (t & T_X) * 8 + fine_x,
                           y_of(t), table_of(t));
}

void scroll_vblank(nes_lint *w) {
    scroll_state *s = &w->scroll;
    const scroll_picture *p = &s->picture;
    s->was_wrong = p->suspect && p->cycles_shown > OVERSCAN_LINES * CYCLES_PER_LINE &&
                   !(p->guessed && s->splits_by_address);
    if (!s->was_wrong)
        return;
    g_autofree char *shown = describe_scroll(p->shown, p->fine_x);
    g_autofree char *wanted = describe_scroll(p->wanted, p->fine_x);
    report(
        w, "scroll-not-restored", p->addressed_at, 0,
        "PPUADDR is set to $%04X, and %s is not restored in time: the next picture starts at %s, "
        "not at %s.",
        p->address, (p->shown ^ p->wanted) & ~T_TABLE ? "the scroll" : "PPUCTRL's nametable", shown,
        wanted);
}

void scroll_cycle(nes_lint *w, bus_access a) {
    scroll_state *s = &w->scroll;
    const gp_ppu *ppu = &w->nes->ppu;
    bool on_prerender_line = ppu->line == ppu->prerender_line;
    bool past_copy = on_prerender_line && ppu->dot >= LAST_COPY_DOT;
    if (selects(a, GP_PPUDATA) && !is_drawing(ppu)) {
        s->stale |= s->addressed;
        s->guessed = false;
    } else if (selects(a, GP_PPUDATA)) {
        s->overran |= a.writes && on_prerender_line && !past_copy;
    } else if (a.writes && ppu->warm) {
        write_register(w, a);
    }
    s->second_write = ppu->second_write;

    if (past_copy && !s->checked)
        begin_picture(w);
    s->checked = past_copy;
    if (ppu->line < GP_SCREEN_HEIGHT && (ppu->mask & GP_MASK_BACKGROUND) && !s->v_loaded)
        s->picture.cycles_shown++;
}
