/* Names a difference in what the PPU, or the rest of a console, answers and shows. */
#include "sockets/nes/board.h"
#include "sockets/nes/judge.h"

enum { STROBE_SLACK = 4, SETTLE_CYCLES = 6 };

kind_id classify_beam(lockstep *run, uint64_t cycle) {
    const board_state *state = board_of(run->sides[CORE])->state;
    /* Cores drop different dots, so look a little later. */
    const sample *model = lockstep_sample(run, MODEL, cycle + SETTLE_CYCLES);
    const sample *theirs = lockstep_sample(run, CORE, cycle + SETTLE_CYCLES);
    if (!(theirs->valid & model->valid & WORD_BIT(W_DOT)) || state->starts_elsewhere ||
        model->words[W_DOT] > GP_DOTS_PER_LINE - 8 || model->words[W_DOT] < 8)
        return KIND_NONE;
    int32_t offset = (int32_t)model->words[W_DOT] - (int32_t)theirs->words[W_DOT];
    return offset == state->dot_offset ? KIND_NONE : KIND_FRAME_LENGTH;
}

static kind_id read_kind(uint32_t addr, uint32_t bits) {
    if (addr == GP_PAD1 || addr == GP_PAD2)
        return bits & 1 ? KIND_READ_DATA : KIND_OPEN_BUS;
    if (!gp_nes_selects_ppu(addr))
        return addr >= GP_IO_BASE && addr < GP_PRG_RAM_BASE ? KIND_OPEN_BUS : KIND_READ_DATA;
    switch (addr % 8) {
    case GP_PPUSTATUS:
        if (bits & GP_STATUS_VBLANK)
            return KIND_VBLANK_FLAG;
        if (bits & GP_STATUS_SPRITE0_HIT)
            return KIND_SPRITE0_HIT;
        return bits & GP_STATUS_OVERFLOW ? KIND_SPRITE_OVERFLOW : KIND_OPEN_BUS;
    case GP_OAMDATA:
    case GP_PPUDATA: return KIND_READ_DATA;
    default: return KIND_OPEN_BUS;
    }
}

/* A palette entry drives only six bits. */
static bool reads_palette(lockstep *run, uint64_t cycle) {
    return word_at(run, MODEL, cycle, W_ADDR) % 8 == GP_PPUDATA &&
           word_at(run, MODEL, cycle, W_VRAM_ADDR + 1) >= 0x3F00;
}

static bool near_data_port_access(lockstep *run, uint64_t cycle) {
    for (uint64_t at = cycle - MIN(cycle, STROBE_SLACK); at <= cycle; at++) {
        uint32_t addr = word_at(run, MODEL, at, W_ADDR);
        if (gp_nes_selects_ppu(addr) && addr % 8 == GP_PPUDATA)
            return true;
    }
    return false;
}

/* Whether the other side makes this very access a little sooner or later. */
static bool has_counterpart(lockstep *run, side_index which, uint64_t cycle, uint32_t slot) {
    const uint32_t *own = lockstep_sample(run, which, cycle)->words + slot;
    if (!own[W_VRAM_RD] && !own[W_VRAM_WR])
        return true;
    for (uint64_t at = cycle - MIN(cycle, STROBE_SLACK); at <= cycle + STROBE_SLACK; at++) {
        const sample *theirs = lockstep_sample(run, which == MODEL ? CORE : MODEL, at);
        for (uint32_t other_slot = 0;
             other_slot < MIN(theirs->words[W_DOTS], GP_MOST_DOTS_PER_CYCLE); other_slot++) {
            const uint32_t *other = theirs->words + other_slot;
            if (other[W_VRAM_RD] == own[W_VRAM_RD] && other[W_VRAM_WR] == own[W_VRAM_WR] &&
                other[W_VRAM_ADDR] == own[W_VRAM_ADDR] &&
                (!own[W_VRAM_WR] || other[W_VRAM_DOUT] == own[W_VRAM_DOUT]))
                return true;
        }
    }
    return false;
}

static bool fetch_is_drawn(const uint32_t *words) {
    enum { EMPTY_SLOT_TILES = 0x0FE0 };
    uint32_t line = words[W_VRAM_BEAM] >> 16;
    uint32_t dot = words[W_VRAM_BEAM] & 0xFFFF;
    if (!words[W_VRAM_RD] || dot == 0 || dot > 336)
        return false;
    if (dot > 320)
        return line != GP_SCREEN_HEIGHT - 1;
    if (line >= GP_SCREEN_HEIGHT)
        return false;
    if (dot <= 256)
        return dot <= 248;
    return line != GP_SCREEN_HEIGHT - 1 && (dot - 1) % 8 >= 4 &&
           (words[W_VRAM_ADDR] & EMPTY_SLOT_TILES) != EMPTY_SLOT_TILES;
}

static kind_id vram_kind(lockstep *run, const difference *found) {
    const uint32_t *model = lockstep_sample(run, MODEL, found->cycle)->words + found->slot;
    if (near_data_port_access(run, found->cycle))
        return has_counterpart(run, MODEL, found->cycle, found->slot) &&
                       has_counterpart(run, CORE, found->cycle, found->slot)
                   ? KIND_VRAM_TIMING
                   : KIND_VRAM_ACCESS;
    if (word_at(run, CORE, found->cycle, W_VRAM_WR + found->slot))
        return KIND_VRAM_ACCESS;
    return fetch_is_drawn(model) ? KIND_VRAM_FETCH : KIND_VRAM_UNUSED;
}

kind_id classify_ppu(lockstep *run, difference *found) {
    const uint32_t *model = lockstep_sample(run, MODEL, found->cycle)->words;
    uint32_t bits = found->values[MODEL] ^ found->values[CORE];
    kind_id slip = classify_beam(run, found->cycle);
    found->words = WORD_BIT(found->word + found->slot);
    found->derails = found->word == W_DOTS || slip != KIND_NONE;
    if (found->derails)
        return found->word == W_DOTS ? KIND_DOT_RATE : slip;
    if (found->word == W_NMI)
        return KIND_NMI_LINE;
    if (found->word == W_DIN) {
        blame_read(run, found);
        bool top_bits_only =
            !(bits & 0x3F) && gp_nes_selects_ppu(model[W_ADDR]) && reads_palette(run, found->cycle);
        return top_bits_only ? KIND_OPEN_BUS : read_kind(model[W_ADDR], bits);
    }
    if (found->word >= W_COLOR) {
        uint32_t beam = model[W_PIXEL_BEAM + found->slot];
        found->addresses[MODEL] =
            (beam >> 16) * GP_SCREEN_WIDTH + (beam & 0xFFFF) - GP_FIRST_PIXEL_DOT;
        found->words |= WORD_BIT(W_EMPHASIS + found->slot);
        return KIND_PIXEL;
    }
    found->words =
        (WORD_BIT(W_VRAM_RD) | WORD_BIT(W_VRAM_WR) | WORD_BIT(W_VRAM_ADDR) | WORD_BIT(W_VRAM_DOUT))
        << found->slot;
    return vram_kind(run, found);
}
