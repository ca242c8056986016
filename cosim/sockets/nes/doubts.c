#include "sockets/nes/doubts.h"

/* In CPU cycles, in any region. A spoiled fetch is drawn by the end of the next line. */
enum { TILE_REACH = 4, LINE_REACH = 2 * 114, FRAME_REACH = 35464 };

static bool reads_register(const uint32_t *words, gp_ppu_register reg) {
    return gp_nes_selects_ppu((uint16_t)words[W_ADDR]) && words[W_ADDR] % 8 == reg;
}

void doubts_note(ppu_doubts *doubts, const gp_nes *nes, const gp_nes_pins *pins) {
    enum { PALETTE = 0x3F00 };
    bool reads_data =
        gp_nes_selects_ppu(pins->bus.addr) && pins->bus.addr % 8 == GP_PPUDATA && !pins->bus.we;
    if (nes->ppu.sprites.spoiled_rows)
        doubts->spoiled_oam = nes->cycle;
    for (const gp_ppu_pins *dot = pins->dots; dot < pins->dots + pins->dot_count; dot++) {
        if (dot->contended)
            doubts->contended_bus = nes->cycle;
        if (reads_data && dot->vram_addr >= PALETTE && (dot->pixel & GP_PIXEL_UNSET))
            doubts->unset_palette = nes->cycle;
    }
}

static bool is_recent(uint64_t noted, const difference *found, uint64_t reach) {
    return noted && found->cycle < noted + reach;
}

static bool depends_on_oam(const uint32_t *words, const difference *found, kind_id id) {
    enum { FIRST_SPRITE_DOT = 257, LAST_SPRITE_DOT = 320 };
    uint32_t dot = words[W_VRAM_BEAM + found->slot] & 0xFFFF;
    switch (id) {
    case KIND_SPRITE0_HIT:
    case KIND_SPRITE_OVERFLOW:
    case KIND_PIXEL: return true;
    case KIND_READ_DATA: return reads_register(words, GP_OAMDATA);
    case KIND_VRAM_FETCH:
    case KIND_VRAM_UNUSED: return dot >= FIRST_SPRITE_DOT && dot <= LAST_SPRITE_DOT;
    default: return false;
    }
}

kind_id doubts_explain(lockstep *run, const difference *found, kind_id id) {
    const uint32_t *words = lockstep_sample(run, MODEL, found->cycle)->words;
    const ppu_doubts *doubts = &board_of(run->sides[MODEL])->state->doubts;
    bool of_fetch = id == KIND_VRAM_FETCH || id == KIND_VRAM_UNUSED || id == KIND_VRAM_ACCESS;
    uint64_t pixel_reach = run->how.level == LEVEL_RESULT ? FRAME_REACH : LINE_REACH;
    if (id == KIND_READ_DATA && reads_register(words, GP_PPUDATA) &&
        is_recent(doubts->unset_palette, found, 0))
        return KIND_UNSET_PALETTE;
    if ((of_fetch && is_recent(doubts->contended_bus, found, TILE_REACH)) ||
        (id == KIND_PIXEL && is_recent(doubts->contended_bus, found, pixel_reach)))
        return KIND_VRAM_CONFLICT;
    /* Flags and pictures outlast the DMA that mends OAM. */
    if (is_recent(doubts->spoiled_oam, found, FRAME_REACH) && depends_on_oam(words, found, id))
        return KIND_OAM_CORRUPTION;
    return id;
}
