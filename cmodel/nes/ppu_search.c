/* The search for the next line's sprites. It stays behind the beam until something could tell, so
 * most lines are searched in one go, however often they are interrupted. */
#include "fast.h"
#include "ppu_internal.h"

#include <string.h>

/* Returns how many of `pairs` of dots it ran: all in which the search just moves on a sprite. */
static uint32_t skip_misses(gp_ppu *ppu, uint32_t pairs) {
    gp_ppu_sprites *s = &ppu->sprites;
    uint32_t addr = s->oam_addr;
    uint32_t done = 0;
    if (ppu->line == ppu->prerender_line) {
        s->buffer = s->secondary[s->secondary_addr];
        return pairs;
    }
    if (s->bytes_copied || addr % 4)
        return 0;
    if (s->search_done) {
        s->buffer = s->secondary[s->secondary_addr];
        s->oam_addr = (uint8_t)(addr + 4 * pairs);
        return pairs;
    }
    if (s->secondary_full)
        return 0;
    uint64_t hits = host_kernels()->sprites_on(s->oam, (uint8_t)ppu->line, sprite_height(ppu));
    done = lesser(pairs, (uint32_t)__builtin_ctzll((hits | UINT64_C(1) << 63) >> addr / 4));
    addr += 4 * done;
    if (done)
        s->buffer = s->secondary[s->secondary_addr] = s->oam[addr - 4];
    s->oam_addr = (uint8_t)addr;
    return done;
}

static uint32_t skip_clearing(gp_ppu *ppu, uint32_t pairs) {
    gp_ppu_sprites *s = &ppu->sprites;
    s->buffer = 0xFF;
    if (s->secondary_full)
        return pairs;
    uint32_t bytes = lesser(pairs, sizeof s->secondary - s->secondary_addr);
    if (ppu->line != ppu->prerender_line)
        memset(s->secondary + s->secondary_addr, s->buffer, bytes);
    s->secondary_addr = (s->secondary_addr + bytes) % sizeof s->secondary;
    s->secondary_full = s->secondary_addr == 0;
    return pairs;
}

/* Each pair of dots that starts or ends a phase takes the plain tick. */
static void search_until(fast_path *fast, uint32_t end) {
    gp_ppu *ppu = &fast->nes->ppu;
    uint16_t beam = ppu->dot;
    for (ppu->dot = (uint16_t)fast->search_dot; ppu->dot < end; ppu->dot++) {
        bool clearing = ppu->dot <= LAST_CLEAR_DOT;
        uint32_t pairs =
            (lesser(end - 1, clearing ? LAST_CLEAR_DOT : LAST_TILE_DOT) - ppu->dot) / 2;
        if (pairs && ppu->dot % 2 && ppu->dot != LAST_CLEAR_DOT + 1)
            ppu->dot += 2 * (clearing ? skip_clearing(ppu, pairs) : skip_misses(ppu, pairs));
        gp_ppu_sprites_tick(ppu, 0);
    }
    ppu->dot = beam;
    fast->search_dot = 0;
}

void gp_fast_settle_search(fast_path *fast) {
    if (fast->search_dot)
        search_until(fast, fast->nes->ppu.dot);
}

/* After the eighth sprite, the byte index steps with the sprite number. */
static bool overflows_after(const gp_ppu *ppu, uint32_t line, size_t eighth) {
    const uint8_t *oam = ppu->sprites.oam;
    for (size_t addr = 4 * eighth + 4, byte = 0; addr < 256; addr += 4, byte = (byte + 1) % 4) {
        if (line - oam[addr + byte] < sprite_height(ppu))
            return true;
    }
    return false;
}

static uint64_t sprites_on(const fast_path *fast, uint32_t line) {
    const gp_ppu *ppu = &fast->nes->ppu;
    return fast->kernels->sprites_on(ppu->sprites.oam, (uint8_t)line, sprite_height(ppu));
}

bool gp_fast_line_overflows(const fast_path *fast, uint32_t line) {
    uint64_t sprites = sprites_on(fast, line);
    for (uint32_t i = 1; sprites && i < GP_SPRITES_PER_LINE; i++)
        sprites &= sprites - 1;
    return sprites && overflows_after(&fast->nes->ppu, line, (size_t)__builtin_ctzll(sprites));
}

static void search_whole_line(fast_path *fast) {
    gp_ppu *ppu = &fast->nes->ppu;
    gp_ppu_sprites *s = &ppu->sprites;
    uint64_t sprites = sprites_on(fast, ppu->line);
    bool last_misses = !(sprites >> 63);
    size_t found = 0;
    memset(s->secondary, 0xFF, sizeof s->secondary);
    s->sprite0_next = sprites & 1;
    for (; sprites; sprites &= sprites - 1) {
        size_t sprite = (size_t)__builtin_ctzll(sprites);
        memcpy(&s->secondary[found], &s->oam[4 * sprite], 4);
        found += 4;
        if (found < sizeof s->secondary)
            continue;
        if (!(ppu->status & GP_STATUS_OVERFLOW) && overflows_after(ppu, ppu->line, sprite))
            ppu->status |= GP_STATUS_OVERFLOW;
        return;
    }
    /* Every Y is stored before it is compared, so the last one to miss stays behind. */
    if (last_misses)
        s->secondary[found] = s->oam[sizeof s->oam - 4];
}

void gp_fast_finish_search(fast_path *fast) {
    gp_ppu *ppu = &fast->nes->ppu;
    if (fast->search_dot == 1 && ppu->line != ppu->prerender_line &&
        search_starts_clean(&ppu->sprites))
        search_whole_line(fast);
    else if (fast->search_dot)
        search_until(fast, FIRST_SPRITE_DOT);
    fast->search_dot = 0;
}
