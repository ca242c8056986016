/* How long a PPU that is left alone cannot be told from one that has stopped. Each count of dots
 * may be too low, but never too high. */
#include "fast.h"
#include "mappers/family.h"
#include "ppu_internal.h"

static const uint32_t NEVER = UINT32_MAX;

static uint32_t dots_before(const gp_ppu *ppu, uint32_t line, uint32_t dot) {
    return (line - ppu->line) * GP_DOTS_PER_LINE + dot - ppu->dot;
}

/* Of vblank or of the frame. */
static uint32_t dots_before_edge(const gp_ppu *ppu) {
    uint32_t next_line = ppu->line + (ppu->dot != 0);
    if (next_line <= ppu->vblank_line)
        return dots_before(ppu, ppu->vblank_line, 0);
    if (next_line <= ppu->prerender_line)
        return dots_before(ppu, ppu->prerender_line, 0);
    return ppu->dot < LINE_SETUP_DOT ? LINE_SETUP_DOT - ppu->dot : 0;
}

/* ---- The cartridge's IRQ ---- */

/* A group of fetches has two from the nametables, with A12 low, and then two of a pattern. */
enum {
    FIRST_SPRITE_PATTERN_DOT = FIRST_SPRITE_DOT + 4,
    FIRST_PREFETCH_PATTERN_DOT = LAST_SPRITE_DOT + 1 + 4,
};

/* The most rises that the rest of this line's tall sprites, and the tile after them, can count. */
static uint32_t rises_after_sprite(const gp_ppu *ppu, bool tiles_high) {
    const gp_ppu_sprites *s = &ppu->sprites;
    uint32_t group = (ppu->dot - FIRST_SPRITE_DOT) / 8U, phase = (ppu->dot - 1U) % 8;
    if (s->secondary_full || s->secondary_addr != 4 * group + lesser(phase, SPRITE_X))
        return NEVER;
    uint32_t tables = (uint32_t)tiles_high << GP_SPRITES_PER_LINE;
    for (size_t i = 0; i < GP_SPRITES_PER_LINE; i++) {
        bool fetched = i == group && phase > SPRITE_TILE;
        tables |= ((fetched ? s->fetch_tile : s->secondary[4 * i + SPRITE_TILE]) & 1U) << i;
    }
    return (uint32_t)__builtin_popcount((tables & ~(tables << 1)) >> (group + 1));
}

/* The least number of dots in which this many more rises can pass the filter. */
static uint32_t dots_for_rises(const gp_ppu *ppu, bool a12, uint32_t rises) {
    enum { MOST_RISES_PER_LINE = GP_SPRITES_PER_LINE / 2 + 1 };
    bool tall = ppu->render_ctrl & GP_CTRL_TALL_SPRITES;
    bool sprites_high = tall || ppu->render_ctrl & GP_CTRL_SPRITE_TABLE;
    bool tiles_high = ppu->render_ctrl & GP_CTRL_BACKGROUND_TABLE;
    /* The rise that ends the present low may count, wherever it falls. */
    rises -= !a12 && (in_sprite_fetch(ppu->dot) ? sprites_high : tiles_high);
    if (rises == 0)
        return 0;
    if (!tall && sprites_high == tiles_high)
        return NEVER;
    uint32_t first = sprites_high ? FIRST_SPRITE_PATTERN_DOT : FIRST_PREFETCH_PATTERN_DOT;
    uint32_t last = tall ? FIRST_PREFETCH_PATTERN_DOT : first;
    uint32_t lines = (rises - 1) / (tall ? MOST_RISES_PER_LINE : 1) + (ppu->dot > last);
    if (!lines && tall && ppu->dot > first && in_sprite_fetch(ppu->dot))
        lines = rises_after_sprite(ppu, tiles_high) < rises;
    uint32_t dot = lines * GP_DOTS_PER_LINE + first;
    return dot > ppu->dot ? dot - ppu->dot : 0;
}

/* While nothing is rendered the bus shows v, which only accesses move. */
static bool may_rise_while_idle(const gp_ppu *ppu, bool a12, uint32_t rises) {
    enum { MOST_RISES_PENDING = 2, MOST_STEPS_PENDING = 3 * 32 };
    if (rises > MOST_RISES_PENDING)
        return false;
    bool steps = ppu->due & any_time(DUE_STEP_V);
    return (!a12 && ppu->v & VRAM_A12) || ppu->due & any_time(DUE_LOAD_V) ||
           (steps && (ppu->v ^ (ppu->v + MOST_STEPS_PENDING)) & VRAM_A12);
}

/* In which it changes neither its IRQ nor its ROM banks, unless an edge comes first. */
static uint32_t dots_before_cart_event(const gp_nes *nes, const gp_rom *rom) {
    const gp_mapper *mapper = &nes->cart.mapper;
    const gp_ppu *ppu = &nes->ppu;
    if (mapper->watch == GP_WATCH_A12_FOR_PRG)
        return mmc1_chr_line_picks_rom(rom) ? 0 : NEVER;
    uint32_t rises = mapper->watch == GP_WATCH_A12_FOR_IRQ ? gp_mmc3_rises_before_irq(mapper) : 0;
    if (rises == 0)
        return NEVER;
    if (ppu->working != is_rendering(ppu) || (ppu->ctrl ^ ppu->render_ctrl) & CTRL_RENDERED ||
        !(ppu->mask & BOTH_LAYERS) == rendering_enabled(ppu))
        return 0;
    if (!ppu->working)
        return may_rise_while_idle(ppu, mapper->a12, rises) ? 0 : NEVER;
    /* After the picture the bus shows v, which may be one more rise. */
    uint32_t end_line = ppu->line < GP_SCREEN_HEIGHT ? GP_SCREEN_HEIGHT : ppu->line + 1U;
    return lesser(dots_for_rises(ppu, mapper->a12, rises), dots_before(ppu, end_line, 0));
}

void gp_fast_foresee_lines(fast_path *fast) {
    const gp_nes *nes = fast->nes;
    uint32_t dots = lesser(dots_before_edge(&nes->ppu), dots_before_cart_event(nes, fast->rom));
    fast->ppu_quiet_end = earlier(cycle_of(fast, fast->ppu_dots + dots), fast->end_cycle);
}

/* ---- $2002 ---- */

/* Only a search that starts at sprite 0 can be foreseen from OAM. */
static bool next_search_is_clean(const fast_path *fast) {
    const gp_ppu *ppu = &fast->nes->ppu;
    if (ppu->dot <= FIRST_SPRITE_DOT)
        return (ppu->dot <= 1 || fast->search_dot == 1) && search_starts_clean(&ppu->sprites);
    return ppu->dot <= LINE_SETUP_DOT ? !ppu->sprites.oam_addr : search_starts_clean(&ppu->sprites);
}

static uint32_t dots_before_hit(const gp_ppu *ppu, bool clean) {
    const gp_ppu_sprites *s = &ppu->sprites;
    const gp_ppu_sprite_unit *unit = &s->units[0];
    uint32_t y = s->oam[SPRITE_Y];
    if (ppu->status & GP_STATUS_SPRITE0_HIT || (ppu->render_mask & BOTH_LAYERS) != BOTH_LAYERS)
        return NEVER;
    if (ppu->dot <= LAST_TILE_DOT && s->sprite0_here && (unit->pattern[0] | unit->pattern[1]))
        return s->count_from == 1 ? lesser(unit->x, GP_DOTS_PER_LINE - ppu->dot) : 0;
    if (!clean || s->sprite0_here || s->sprite0_next || ppu->line - y < sprite_height(ppu))
        return GP_DOTS_PER_LINE - ppu->dot;
    return y > ppu->line ? dots_before(ppu, y + 1, 0) : NEVER;
}

/* If it gives 0, a search that is behind may have overflowed already. */
static uint32_t dots_before_overflow(fast_path *fast, bool clean) {
    enum { LINES_AHEAD = 24 };
    const gp_ppu *ppu = &fast->nes->ppu;
    bool searched = ppu->dot > FIRST_SPRITE_DOT;
    if (ppu->status & GP_STATUS_OVERFLOW)
        return NEVER;
    if (!clean)
        return searched ? GP_DOTS_PER_LINE - ppu->dot : 0;
    uint32_t line = greater(fast->calm_line, ppu->line + searched);
    uint32_t end = lesser(ppu->line + LINES_AHEAD, GP_SCREEN_HEIGHT);
    while (line < end && !gp_fast_line_overflows(fast, line))
        line++;
    fast->calm_line = line;
    if (line == GP_SCREEN_HEIGHT)
        return NEVER;
    return line > ppu->line ? dots_before(ppu, line, 0) : 0;
}

void gp_fast_foresee_status(fast_path *fast) {
    const gp_ppu *ppu = &fast->nes->ppu;
    uint32_t hit = NEVER, overflow = is_steady(ppu) ? NEVER : 0;
    if (overflow && ppu->working && ppu->line < GP_SCREEN_HEIGHT) {
        bool clean = next_search_is_clean(fast);
        hit = dots_before_hit(ppu, clean);
        overflow = dots_before_overflow(fast, clean);
    }
    if (!overflow)
        gp_fast_settle_search(fast);
    uint32_t dots = lesser(lesser(hit, overflow), dots_before_edge(ppu));
    fast->status_quiet_end = cycle_of(fast, fast->ppu_dots + dots);
}
