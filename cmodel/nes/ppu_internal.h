/* The PPU's datapath, shared by its parts and by the fast path. */
#ifndef PPU_INTERNAL_H
#define PPU_INTERNAL_H

#include "../inline.h"
#include "goldpin/ppu.h"

/* Fields of v and t. */
enum {
    V_COARSE_X = 0x001F,
    V_COARSE_Y = 0x03E0,
    V_TABLE_X = 0x0400,
    V_TABLE_Y = 0x0800,
    V_FINE_Y = 0x7000,
    V_HORIZONTAL = V_COARSE_X | V_TABLE_X,
    V_VERTICAL = V_COARSE_Y | V_TABLE_Y | V_FINE_Y,
    V_ALL = V_HORIZONTAL | V_VERTICAL,
};

enum { VRAM_MASK = 0x3FFF, NAMETABLES = 0x2000, ATTRIBUTES = 0x23C0, PALETTE = 0x3F00 };

enum {
    LAST_CLEAR_DOT = 64,
    LAST_TILE_DOT = 256,
    FIRST_SPRITE_DOT = 257,
    FIRST_VERTICAL_COPY_DOT = 280,
    LAST_VERTICAL_COPY_DOT = 304,
    LAST_SPRITE_DOT = 320,
    LAST_PREFETCH_DOT = 336,
    LINE_SETUP_DOT = 339, /* decides the skip, and whether sprites wait for their X */
    LAST_DOT = GP_DOTS_PER_LINE - 1,
};

enum { SPRITE_Y, SPRITE_TILE, SPRITE_ATTRIBUTE, SPRITE_X };
enum { SPRITE_PALETTE = 0x03, SPRITE_BEHIND = 0x20, SPRITE_FLIP_X = 0x40, SPRITE_FLIP_Y = 0x80 };

/* A pixel before the palette: its address there, and for a sprite two more facts. */
enum {
    PIXEL_PATTERN = 0x03,
    PIXEL_SPRITE = 0x10,
    PIXEL_ADDRESS = 0x1F,
    PIXEL_BEHIND = SPRITE_BEHIND,
    PIXEL_SPRITE0 = 0x40,
};

/* The bytes of gp_ppu.due. Bit n of one means: n ticks from now. */
typedef enum {
    DUE_CTRL,
    DUE_MASK,
    DUE_LOAD_V,
    DUE_READ,
    DUE_WRITE,
    DUE_STEP_V,
    DUE_OAM_WRITE
} ppu_effect;

static inline void schedule(gp_ppu *ppu, ppu_effect effect, uint32_t ticks) {
    ppu->due |= UINT64_C(1) << (8 * effect + ticks);
}

static inline bool is_due(const gp_ppu *ppu, ppu_effect effect) {
    return ppu->due >> (8 * effect) & 1;
}

static inline uint64_t any_time(ppu_effect effect) {
    return UINT64_C(0xFF) << 8 * effect;
}

/* The bits that the renderer takes from its own, late copies of $2000 and $2001. */
enum {
    CTRL_RENDERED = GP_CTRL_SPRITE_TABLE | GP_CTRL_BACKGROUND_TABLE | GP_CTRL_TALL_SPRITES,
    BOTH_LAYERS = GP_MASK_BACKGROUND | GP_MASK_SPRITES,
    MASK_RENDERED = BOTH_LAYERS | GP_MASK_LEFT_BACKGROUND | GP_MASK_LEFT_SPRITES,
};

static inline bool rendering_enabled(const gp_ppu *ppu) {
    return ppu->render_mask & BOTH_LAYERS;
}

static inline bool is_rendering(const gp_ppu *ppu) {
    return rendering_enabled(ppu) &&
           (ppu->line < GP_SCREEN_HEIGHT || ppu->line == ppu->prerender_line);
}

/* No access is still taking effect, and rendering has not just started or stopped. */
static inline bool is_steady(const gp_ppu *ppu) {
    return !ppu->due && ppu->working == is_rendering(ppu);
}

static inline bool in_sprite_fetch(uint16_t dot) {
    return dot >= FIRST_SPRITE_DOT && dot <= LAST_SPRITE_DOT;
}

/* The 2C07 keeps OAM alive through its long vblank. */
static inline bool is_refreshing(const gp_ppu *ppu) {
    return ppu->region == GP_PAL && ppu->line >= GP_PAL_REFRESH_LINE &&
           ppu->line < ppu->prerender_line;
}

static inline bool v_selects_palette(const gp_ppu *ppu) {
    return (ppu->v & PALETTE) == PALETTE && !is_rendering(ppu);
}

/* The sprite palettes' entry 0 is the background's. */
static inline uint8_t palette_index(uint16_t addr) {
    return addr & (addr & PIXEL_PATTERN ? 0x1F : 0x0F);
}

/* On a console the palette powers on at random, so such entries are marked. */
enum { PALETTE_UNSET = GP_PIXEL_UNSET >> 2 };

/* A transparent pixel shows the backdrop. */
static inline uint8_t shown_address(uint8_t pixel) {
    return pixel & PIXEL_PATTERN ? pixel & PIXEL_ADDRESS : 0;
}

/* What $2001 does to every pixel. */
typedef struct {
    uint8_t color_bits, emphasis;
} pixel_tint;

static inline pixel_tint tint_of(const gp_ppu *ppu) {
    return (pixel_tint){ppu->mask & GP_MASK_GREY ? 0x30 : 0x3F, ppu->emphasis};
}

static inline uint16_t tinted(uint8_t entry, pixel_tint tint) {
    return (uint16_t)((entry & tint.color_bits) | tint.emphasis << GP_EMPHASIS_SHIFT |
                      (entry & PALETTE_UNSET) << 2);
}

static inline uint16_t pixel_of(const gp_ppu *ppu, uint16_t palette_addr) {
    return tinted(ppu->palette[palette_index(palette_addr)], tint_of(ppu));
}

static inline uint16_t with_bits(uint16_t value, uint16_t field, uint32_t from) {
    return (uint16_t)((value & ~field) | (from & field));
}

static inline uint16_t next_column(uint16_t v) {
    return (v & V_COARSE_X) == V_COARSE_X ? v ^ V_HORIZONTAL : v + 1;
}

/* Only row 29 carries into the next nametable; rows 30 and 31 wrap within it. */
static inline uint16_t next_row(uint16_t v) {
    if ((v & V_FINE_Y) != V_FINE_Y)
        return v + 0x1000;
    v &= (uint16_t)~V_FINE_Y;
    if ((v & V_COARSE_Y) == 29 << 5)
        return with_bits(v, V_COARSE_Y, 0) ^ V_TABLE_Y;
    return with_bits(v, V_COARSE_Y, v + 0x20U);
}

static inline uint16_t tile_address(uint16_t v) {
    return NAMETABLES | (v & 0x0FFF);
}

static inline uint16_t attribute_address(uint16_t v) {
    return ATTRIBUTES | (v & (V_TABLE_X | V_TABLE_Y)) | (v >> 4 & 0x38) | (v >> 2 & 0x07);
}

static inline uint8_t attribute_quadrant(uint8_t attribute, uint16_t v) {
    return attribute >> ((v >> 4 & 4) | (v & 2)) & 3;
}

enum { HIGH_PLANE = 8 };

static inline uint16_t tile_pattern_address(uint8_t ctrl, uint8_t tile, uint16_t v) {
    return (uint16_t)((ctrl & GP_CTRL_BACKGROUND_TABLE) << 8 | tile << 4 | v >> 12);
}

static inline uint8_t sprite_height(const gp_ppu *ppu) {
    return ppu->render_ctrl & GP_CTRL_TALL_SPRITES ? 16 : 8;
}

/* The comparator sees eight bits of the line, so the pre-render line passes for line 5. */
static inline bool sprite_in_range(const gp_ppu *ppu, uint8_t y) {
    return (uint32_t)((uint8_t)ppu->line - y) < sprite_height(ppu);
}

static inline uint16_t sprite_row_address(const gp_ppu *ppu, uint8_t y, uint32_t tile,
                                          uint8_t attribute) {
    uint32_t row = (uint8_t)(ppu->line - y);
    if (attribute & SPRITE_FLIP_Y)
        row = ~row;
    uint32_t table = (ppu->render_ctrl & GP_CTRL_SPRITE_TABLE) != 0;
    if (ppu->render_ctrl & GP_CTRL_TALL_SPRITES) {
        table = tile & 1;
        tile = (tile & 0xFE) | (row >> 3 & 1);
    }
    return (uint16_t)(table << 12 | tile << 4 | (row & 7));
}

static inline uint16_t sprite_pattern_address(const gp_ppu *ppu) {
    const gp_ppu_sprites *s = &ppu->sprites;
    return sprite_row_address(ppu, s->fetch_y, s->fetch_tile, s->fetch_attribute);
}

static inline uint8_t reversed(uint8_t plane) {
    plane = (uint8_t)(plane << 4 | plane >> 4);
    plane = (uint8_t)((plane & 0x33) << 2 | (plane >> 2 & 0x33));
    return (uint8_t)((plane & 0x55) << 1 | (plane >> 1 & 0x55));
}

/* A fetched bit plane as it enters a sprite unit, leftmost pixel in bit 7. */
static inline uint8_t sprite_pattern(const gp_ppu *ppu, uint8_t plane) {
    if (!sprite_in_range(ppu, ppu->sprites.fetch_y))
        return 0;
    return ppu->sprites.fetch_attribute & SPRITE_FLIP_X ? reversed(plane) : plane;
}

/* Everything of a unit's pixel but the pattern bits. */
static inline uint8_t sprite_pixel_base(const gp_ppu_sprites *s, uint32_t unit) {
    uint8_t attribute = s->units[unit].attribute;
    return (uint8_t)(PIXEL_SPRITE | (attribute & SPRITE_PALETTE) << 2 |
                     (attribute & SPRITE_BEHIND) |
                     (unit == 0 && s->sprite0_here ? PIXEL_SPRITE0 : 0));
}

/* Once it has wrapped, the address stays at 0 until the next phase. */
static inline void step_secondary(gp_ppu_sprites *s) {
    if (s->secondary_full)
        return;
    s->secondary_addr = (s->secondary_addr + 1U) % sizeof s->secondary;
    s->secondary_full = s->secondary_addr == 0;
}

static inline void restart_search(gp_ppu_sprites *s) {
    s->secondary_addr = s->bytes_copied = 0;
    s->secondary_full = s->search_done = false;
}

static inline void set_oam_addr(gp_ppu_sprites *s, uint8_t addr) {
    s->oam_addr = addr;
    s->addr_drifted = false;
}

/* The first x at which a layer shows. */
static inline uint32_t layer_start(const gp_ppu *ppu, uint8_t enable, uint8_t left_enable) {
    if (!(ppu->render_mask & enable))
        return GP_SCREEN_WIDTH;
    return ppu->render_mask & left_enable ? 0 : 8;
}

/* The priority multiplexer. Each input is 0 where it is transparent. */
static inline uint8_t mix_pixel(gp_ppu *ppu, uint32_t x, uint8_t background, uint8_t sprite) {
    if (!sprite)
        return background;
    if (background && (sprite & PIXEL_SPRITE0) && x != GP_SCREEN_WIDTH - 1)
        ppu->status |= GP_STATUS_SPRITE0_HIT;
    return background && (sprite & PIXEL_BEHIND) ? background : sprite & PIXEL_ADDRESS;
}

/* ppu_background.c */
uint8_t gp_ppu_background_pixel(const gp_ppu *ppu);
void gp_ppu_background_tick(gp_ppu *ppu, uint8_t vram_din);

/* ppu_sprites.c */
uint8_t gp_ppu_shift_sprites(gp_ppu *ppu);
void gp_ppu_sprites_coast(gp_ppu *ppu); /* a tick with rendering off */
void gp_ppu_sprites_tick(gp_ppu *ppu, uint8_t vram_din);

/* ppu_oam.c */
void gp_ppu_write_oam(gp_ppu *ppu, uint8_t value); /* while not rendering */
void gp_ppu_refresh_oam(gp_ppu *ppu, uint32_t dots);
void gp_ppu_corrupt_oam(gp_ppu *ppu);

/* ppu_registers.c */
void gp_ppu_age_open_bus(gp_ppu *ppu);

/* The open bus is charge on a wire. It is driven in three parts, each gone after about 0.6 s. */
static const uint8_t io_parts[3] = {0x1F, 0x20, 0xC0};

static inline void drive_open_bus(gp_ppu *ppu, uint8_t bits, uint8_t value) {
    ppu->io_latch = (uint8_t)with_bits(ppu->io_latch, bits, value);
    for (uint32_t part = 0; part < sizeof io_parts; part++) {
        if (bits & io_parts[part])
            ppu->io_age[part] = 0;
    }
}

static inline bool in_second_half(uint8_t last_clock) {
    return last_clock >= GP_CLOCKS_PER_DOT / 2;
}

/* The end of an access is noticed in the middle of a dot, or else in the next one. */
static inline uint32_t ticks_after_access(ppu_effect effect, uint8_t last_clock) {
    uint32_t dots = effect == DUE_OAM_WRITE ? 0 : effect == DUE_WRITE ? 2 : 3;
    return dots + in_second_half(last_clock);
}

static inline void write_palette(gp_ppu *ppu) {
    ppu->palette[palette_index(ppu->v)] = ppu->write_data & 0x3F;
}

static inline void step_address(gp_ppu *ppu) {
    ppu->v = (ppu->v + (ppu->ctrl & GP_CTRL_STEP_32 ? 32 : 1)) & V_ALL;
}

/* The end of a dot, for the accesses that are still taking effect. */
ALWAYS_INLINE void finish_accesses(gp_ppu *ppu, uint8_t low_lines) {
    if (ppu->due & any_time(DUE_READ))
        ppu->low_lines = low_lines;
    if (is_due(ppu, DUE_WRITE) && v_selects_palette(ppu))
        write_palette(ppu);
    if (is_due(ppu, DUE_STEP_V) && !ppu->working)
        step_address(ppu);
    if (is_due(ppu, DUE_OAM_WRITE) && !ppu->working && !is_rendering(ppu))
        gp_ppu_write_oam(ppu, ppu->write_data);
    if (is_due(ppu, DUE_READ))
        ppu->read_buffer = low_lines;
    if (is_due(ppu, DUE_LOAD_V))
        ppu->v = ppu->t;
    if (is_due(ppu, DUE_CTRL))
        ppu->render_ctrl = ppu->ctrl;
    if (is_due(ppu, DUE_MASK))
        ppu->render_mask = ppu->mask;
    ppu->due = ppu->due >> 1 & UINT64_C(0x7F7F7F7F7F7F7F7F);
}

#endif
