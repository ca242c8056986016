/* Keeps a mapper that watches the PPU's bus in step with the spans, and foresees its IRQ. */
#include "fast.h"
#include "mappers/family.h"
#include "ppu_internal.h"

/* A group of fetches has two from the nametables, with A12 low, and then two of a pattern. */
enum { GROUP_DOTS = 8, PATTERN_OFFSET = 4 };
enum {
    FIRST_SPRITE_PATTERN_DOT = FIRST_SPRITE_DOT + PATTERN_OFFSET,
    FIRST_PREFETCH_PATTERN_DOT = LAST_SPRITE_DOT + 1 + PATTERN_OFFSET,
};

/* Of the groups from `dot` on that fetch the same sort of thing. */
static uint32_t groups_left(uint32_t dot) {
    uint32_t last = dot <= LAST_TILE_DOT     ? LAST_TILE_DOT
                    : dot <= LAST_SPRITE_DOT ? LAST_SPRITE_DOT
                                             : LAST_PREFETCH_DOT;
    return (last + 1 - dot) / GROUP_DOTS;
}

static uint16_t sprite_address(const gp_ppu *ppu, uint32_t secondary_addr, uint32_t group) {
    const gp_ppu_sprites *s = &ppu->sprites;
    size_t slot = (secondary_addr / 4 + group) % GP_SPRITES_PER_LINE;
    const uint8_t *sprite = &s->secondary[slot * 4];
    return sprite_row_address(ppu, sprite[SPRITE_Y], sprite[SPRITE_TILE], sprite[SPRITE_ATTRIBUTE]);
}

uint32_t gp_fast_dots_before_flip(const fast_path *fast, uint32_t dots) {
    const gp_ppu *ppu = &fast->nes->ppu;
    if (!is_rendering(ppu) || ppu->dot % GROUP_DOTS != 1 || ppu->dot > LAST_PREFETCH_DOT)
        return dots;
    uint32_t groups = lesser(groups_left(ppu->dot), dots / GROUP_DOTS);
    uint16_t v = ppu->v;
    for (uint32_t group = 0; group < groups; group++, v = next_column(v)) {
        uint16_t pattern =
            in_sprite_fetch(ppu->dot)
                ? sprite_address(ppu, ppu->sprites.secondary_addr, group)
                : tile_pattern_address(ppu->render_ctrl, read_vram(fast->vram, tile_address(v)), v);
        if (mmc2_flips(&fast->nes->cart.mapper.mmc2, pattern | HIGH_PLANE))
            return group * GROUP_DOTS;
    }
    return dots;
}

bool gp_fast_watch_dot(fast_path *fast, uint32_t dots_run, uint16_t vram_addr, bool vram_rd) {
    gp_nes *nes = fast->nes;
    const gp_timing *timing = gp_nes_timing(nes);
    uint32_t clocks = (dots_run + 1) * timing->clocks_per_dot - 1 - fast->ppu_clock_in_dot;
    return gp_mapper_watch(&nes->cart.mapper, fast->rom,
                           fast->ppu_cycle + clocks / timing->clocks_per_cycle, vram_addr, vram_rd);
}

static inline void set_a12(fast_path *fast, uint32_t dots_run, bool high) {
    if (high != fast->nes->cart.mapper.a12)
        gp_fast_watch_dot(fast, dots_run, high ? VRAM_A12 : 0, false);
}

void gp_fast_watch_span(fast_path *fast, const span_start *start, uint32_t dots) {
    const gp_ppu *ppu = &fast->nes->ppu;
    if (!start->rendering) {
        set_a12(fast, start->dots_run, ppu->v & VRAM_A12);
        return;
    }
    bool sprites = in_sprite_fetch(start->dot);
    bool by_tile = sprites && ppu->render_ctrl & GP_CTRL_TALL_SPRITES;
    bool high = ppu->render_ctrl & (sprites ? GP_CTRL_SPRITE_TABLE : GP_CTRL_BACKGROUND_TABLE);
    uint32_t groups = dots / GROUP_DOTS;
    /* Among groups from one table, only the first and the last leave a trace in the filter. */
    uint32_t step = by_tile || groups == 1 ? 1 : groups - 1;
    for (uint32_t group = 0; group < groups; group += step) {
        if (by_tile)
            high = sprite_address(ppu, start->secondary_addr, group) & VRAM_A12;
        set_a12(fast, start->dots_run + group * GROUP_DOTS, false);
        set_a12(fast, start->dots_run + group * GROUP_DOTS + PATTERN_OFFSET, high);
    }
    if (dots % GROUP_DOTS)
        set_a12(fast, start->dots_run + groups * GROUP_DOTS, false);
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
        return UINT32_MAX;
    uint32_t first = sprites_high ? FIRST_SPRITE_PATTERN_DOT : FIRST_PREFETCH_PATTERN_DOT;
    uint32_t last = tall ? FIRST_PREFETCH_PATTERN_DOT : first;
    uint32_t lines = (rises - 1) / (tall ? MOST_RISES_PER_LINE : 1) + (ppu->dot > last);
    uint32_t dot = lines * GP_DOTS_PER_LINE + first;
    return dot > ppu->dot ? dot - ppu->dot : 0;
}

uint32_t gp_fast_dots_before_cart_event(const gp_nes *nes) {
    const gp_mapper *mapper = &nes->cart.mapper;
    const gp_ppu *ppu = &nes->ppu;
    if (mapper->watch == GP_WATCH_A12_FOR_PRG)
        return 0;
    uint32_t rises = mapper->watch == GP_WATCH_A12_FOR_IRQ ? gp_mmc3_rises_before_irq(mapper) : 0;
    if (rises == 0)
        return UINT32_MAX;
    if (!is_steady(ppu))
        return 0;
    if (!is_rendering(ppu))
        return !mapper->a12 && ppu->v & VRAM_A12 ? 0 : UINT32_MAX;
    /* After the picture the bus shows v, which may be one more rise. */
    uint32_t lines_left = ppu->line < GP_SCREEN_HEIGHT ? GP_SCREEN_HEIGHT - ppu->line : 1;
    return lesser(dots_for_rises(ppu, mapper->a12, rises),
                  lines_left * GP_DOTS_PER_LINE - ppu->dot);
}
