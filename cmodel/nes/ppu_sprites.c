#include "ppu_internal.h"

enum { SPRITE_NUMBER = 0xFC, SPRITE_BYTE = 0x03, FIRST_COMPARE_DOT = 66 };

/* A unit whose counter was never started draws at once (AccuracyCoin, Stale Sprite Shift Regs). */
uint8_t gp_ppu_shift_sprites(gp_ppu *ppu) {
    gp_ppu_sprites *sprites = &ppu->sprites;
    bool counting = sprites->count_from && ppu->dot >= sprites->count_from;
    uint8_t front = 0;
    for (uint32_t i = GP_SPRITES_PER_LINE; i-- > 0;) {
        gp_ppu_sprite_unit *unit = &sprites->units[i];
        if (counting && unit->x) {
            unit->x--;
            continue;
        }
        uint8_t pattern = (uint8_t)(unit->pattern[0] >> 7 | unit->pattern[1] >> 7 << 1);
        if (pattern)
            front = sprite_pixel_base(sprites, i) | pattern;
        unit->pattern[0] <<= 1;
        unit->pattern[1] <<= 1;
    }
    return front;
}

/* The pre-render line goes through the motions, but stores nothing. */
static void clear_secondary(gp_ppu *ppu, uint16_t dot) {
    gp_ppu_sprites *s = &ppu->sprites;
    s->buffer = 0xFF;
    if (dot % 2)
        return;
    if (ppu->line != ppu->prerender_line && !s->secondary_full)
        s->secondary[s->secondary_addr] = s->buffer;
    step_secondary(s);
}

static void count_copied_byte(gp_ppu_sprites *s) {
    step_secondary(s);
    s->bytes_copied = (s->bytes_copied + 1) & SPRITE_BYTE;
}

/* An even dot of the search: stores the byte that the odd dot read, and chooses the next. */
static void evaluate(gp_ppu *ppu) {
    gp_ppu_sprites *s = &ppu->sprites;
    bool in_range = !s->search_done && sprite_in_range(ppu, s->buffer);
    if (ppu->dot == FIRST_COMPARE_DOT)
        s->sprite0_next = in_range;
    if (s->secondary_full || s->search_done)
        s->buffer = s->secondary[s->secondary_addr];
    else
        s->secondary[s->secondary_addr] = s->buffer;

    uint32_t next = (s->oam_addr + 4U) & ~(uint32_t)SPRITE_BYTE;
    if (in_range || s->bytes_copied) {
        next = s->oam_addr + 1U;
        /* X goes through the comparator too, and a miss realigns the address. */
        if (s->bytes_copied == SPRITE_X && !in_range)
            next &= ~(uint32_t)SPRITE_BYTE;
        if (s->secondary_full && !s->bytes_copied) {
            ppu->status |= GP_STATUS_OVERFLOW;
            s->search_done = true;
        }
        count_copied_byte(s);
    } else if (s->secondary_full && !s->search_done) {
        /* The overflow bug: the byte index steps with the sprite number. */
        next |= (s->oam_addr + 1U) & SPRITE_BYTE;
    }
    s->search_done |= next > 0xFF;
    s->oam_addr = (uint8_t)next;
}

static void fetch(gp_ppu *ppu, uint8_t vram_din) {
    gp_ppu_sprites *s = &ppu->sprites;
    uint32_t phase = (ppu->dot - FIRST_SPRITE_DOT) % 8U;
    gp_ppu_sprite_unit *unit = &s->units[(ppu->dot - FIRST_SPRITE_DOT) / 8];
    s->buffer = s->secondary[s->secondary_addr];
    switch (phase) {
    case SPRITE_Y: s->fetch_y = s->buffer; break;
    case SPRITE_TILE: s->fetch_tile = s->buffer; break;
    case SPRITE_ATTRIBUTE: unit->attribute = s->fetch_attribute = s->buffer; break;
    case SPRITE_X: unit->x = s->buffer; break;
    case 5: unit->pattern[0] = sprite_pattern(ppu, vram_din); break;
    case 7: unit->pattern[1] = sprite_pattern(ppu, vram_din); break;
    default: break;
    }
    if (phase < SPRITE_X || phase == 7)
        step_secondary(s);
    s->sprite0_here = s->sprite0_next;
}

void gp_ppu_sprites_tick(gp_ppu *ppu, uint8_t vram_din) {
    gp_ppu_sprites *s = &ppu->sprites;
    uint16_t dot = ppu->dot;
    uint8_t next_sprite = (s->oam_addr + 4) & SPRITE_NUMBER;

    if (in_sprite_fetch(dot))
        fetch(ppu, vram_din);
    else if (dot != 0 && dot <= LAST_CLEAR_DOT)
        clear_secondary(ppu, dot);
    else if (dot == 0 || dot > LAST_SPRITE_DOT || ppu->line == ppu->prerender_line)
        s->buffer = s->secondary[s->secondary_addr];
    else if (dot % 2)
        s->buffer = s->oam[s->oam_addr];
    else
        evaluate(ppu);

    /* A $2004 write while rendering stores nothing and skips a sprite. */
    if (is_due(ppu, DUE_OAM_WRITE))
        s->oam_addr = next_sprite;
    if (in_sprite_fetch(dot))
        set_oam_addr(s, 0);
    if (dot == LAST_CLEAR_DOT || dot == LAST_TILE_DOT)
        restart_search(s);
}

/* The X counters run on, and a sprite that was being copied is counted to its end. */
void gp_ppu_sprites_coast(gp_ppu *ppu) {
    gp_ppu_sprites *s = &ppu->sprites;
    if (s->count_from && ppu->dot >= s->count_from && ppu->dot <= LAST_TILE_DOT) {
        for (gp_ppu_sprite_unit *unit = s->units; unit < s->units + GP_SPRITES_PER_LINE; unit++)
            unit->x -= unit->x != 0;
    }
    gp_ppu_refresh_oam(ppu, 1);
    if (s->bytes_copied && ppu->dot % 2 == 0)
        count_copied_byte(s);
}
