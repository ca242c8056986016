/* The cartridge's mapping as pointers, and a mapper that watches the PPU's bus, span by span. */
#include "fast.h"
#include "mappers/family.h"
#include "ppu_internal.h"

#include <string.h>

/* ---- Pointers ---- */

static void map_prg(fast_path *fast) {
    gp_cart *cart = &fast->nes->cart;
    const gp_mapper *mapper = &cart->mapper;
    const gp_rom *rom = fast->rom;
    for (uint32_t addr = GP_IO_BASE + PAGE_SIZE; addr < GP_PRG_ROM_BASE; addr += PAGE_SIZE) {
        bool is_memory = addr >= mapper->prg_rom_base ||
                         (rom->prg_ram_size >= PAGE_SIZE && mapper->watch != GP_WATCH_A12_FOR_PRG);
        bool has_register = gp_mapper_has_register(rom, (uint16_t)(addr + PAGE_SIZE - 1));
        fast->readable[addr / PAGE_SIZE] =
            is_memory ? gp_cart_cpu_byte(cart, rom, (uint16_t)addr) : NULL;
        fast->writable[addr / PAGE_SIZE] =
            is_memory && !has_register ? gp_cart_writable_byte(cart, rom, (uint16_t)addr) : NULL;
    }
    for (uint32_t addr = GP_PRG_ROM_BASE; addr < 0x10000; addr += PAGE_SIZE)
        fast->readable[addr / PAGE_SIZE] =
            &rom->prg[mapper->prg_bank[addr / GP_PRG_BANK_SIZE] + addr % GP_PRG_BANK_SIZE];
}

static void map_vram(fast_path *fast) {
    for (uint32_t bank = 0; bank < 16; bank++)
        fast->vram[bank] =
            gp_cart_ppu_byte(&fast->nes->cart, fast->rom, (uint16_t)(bank * GP_CHR_BANK_SIZE));
}

void gp_fast_map(fast_path *fast) {
    for (uint32_t page = 0; page < GP_PPU_BASE / PAGE_SIZE; page++)
        fast->readable[page] = fast->writable[page] = fast->nes->ram;
    map_prg(fast);
    map_vram(fast);
    fast->mapped = fast->nes->cart.mapper;
}

/* An MMC3's counter has the upper half of its registers. */
static bool reaches_watcher(const fast_path *fast, uint16_t addr) {
    return fast->mapped.watch == GP_WATCH_A12_FOR_IRQ ? addr >= 0xC000
                                                      : fast->mapped.watch != GP_WATCH_NOTHING;
}

void gp_fast_prepare_mapper(fast_path *fast, uint16_t addr) {
    if (reaches_watcher(fast, addr))
        catch_up_ppu(fast, fast->nes->cycle + 1);
}

/* The PPU stays behind unless what it reads has changed. */
void gp_fast_follow_mapper(fast_path *fast) {
    const gp_mapper *now = &fast->nes->cart.mapper, *old = &fast->mapped;
    if (memcmp(now->prg_bank, old->prg_bank, sizeof now->prg_bank) != 0 ||
        now->prg_ram_bank != old->prg_ram_bank || now->prg_rom_base != old->prg_rom_base ||
        now->prg_ram_enabled != old->prg_ram_enabled ||
        now->prg_ram_protected != old->prg_ram_protected || now->watch != old->watch)
        map_prg(fast);
    if (memcmp(now->chr_bank, old->chr_bank, sizeof now->chr_bank) != 0 ||
        memcmp(now->nametable, old->nametable, sizeof now->nametable) != 0 ||
        now->watch != old->watch) {
        catch_up_ppu(fast, fast->nes->cycle);
        map_vram(fast);
    }
    fast->mapped = *now;
    if (now->watch != GP_WATCH_NOTHING)
        gp_fast_foresee_lines(fast);
}

/* ---- Watching ---- */

/* A group of fetches has two from the nametables, with A12 low, and then two of a pattern. */
enum { GROUP_DOTS = 8, PATTERN_OFFSET = 4 };

/* Of the groups from `dot` on that fetch the same sort of thing. */
static uint32_t groups_left(uint32_t dot) {
    uint32_t last = dot <= LAST_TILE_DOT     ? LAST_TILE_DOT
                    : dot <= LAST_SPRITE_DOT ? LAST_SPRITE_DOT
                                             : LAST_PREFETCH_DOT;
    return (last + 1 - dot) / GROUP_DOTS;
}

static uint16_t sprite_address(const gp_ppu *ppu, size_t slot) {
    const uint8_t *sprite = &ppu->sprites.secondary[slot * 4];
    return sprite_row_address(ppu, sprite[SPRITE_Y], sprite[SPRITE_TILE], sprite[SPRITE_ATTRIBUTE]);
}

uint32_t gp_fast_dots_before_flip(fast_path *fast, uint32_t dots) {
    const gp_ppu *ppu = &fast->nes->ppu;
    uint32_t phase = (ppu->dot - 1U) % GROUP_DOTS, slot = (ppu->dot - FIRST_SPRITE_DOT) / 8U;
    if (ppu->dot == 0 || ppu->dot > LAST_PREFETCH_DOT)
        return ppu->dot ? dots : 1;
    /* Only a group's last dot can throw a latch. */
    uint32_t safe = lesser(dots, GROUP_DOTS - 1 - phase);
    if (phase || dots < GROUP_DOTS || ppu->due)
        return safe;
    bool sprites = in_sprite_fetch(ppu->dot);
    if (sprites)
        gp_fast_finish_search(fast);
    if (sprites && (ppu->sprites.secondary_full || ppu->sprites.secondary_addr != 4 * slot))
        return safe;
    uint32_t groups = lesser(groups_left(ppu->dot), dots / GROUP_DOTS);
    uint16_t v = ppu->v;
    for (uint32_t group = 0; group < groups; group++, v = next_column(v)) {
        uint16_t pattern =
            sprites
                ? sprite_address(ppu, slot + group)
                : tile_pattern_address(ppu->render_ctrl, read_vram(fast->vram, tile_address(v)), v);
        if (mmc2_flips(&fast->nes->cart.mapper.mmc2, pattern | HIGH_PLANE))
            return group * GROUP_DOTS + safe;
    }
    return groups * GROUP_DOTS;
}

void gp_fast_watch_dot(fast_path *fast, uint16_t vram_addr, bool vram_rd) {
    gp_mapper *mapper = &fast->nes->cart.mapper;
    if (!gp_mapper_may_notice(mapper, vram_addr) ||
        !gp_mapper_watch(mapper, fast->rom, cycle_of(fast, fast->ppu_dots), vram_addr, vram_rd))
        return;
    map_vram(fast);
    memcpy(fast->mapped.chr_bank, mapper->chr_bank, sizeof mapper->chr_bank);
}

ALWAYS_INLINE void set_a12(fast_path *fast, uint32_t dot, bool high) {
    gp_mapper *mapper = &fast->nes->cart.mapper;
    if (high == mapper->a12)
        return;
    mapper->a12 = high;
    if (mapper->watch == GP_WATCH_A12_FOR_IRQ)
        gp_mmc3_edge(mapper, fast->rom, cycle_of(fast, fast->ppu_dots + dot - fast->nes->ppu.dot));
}

/* Among groups from one table, only the first rise and the last fall leave a trace in the filter.
 */
ALWAYS_INLINE void watch_groups(fast_path *fast, uint32_t from, uint32_t to, bool high) {
    if (from >= to)
        return;
    uint32_t phase = (from - 1) % GROUP_DOTS, last_fall = to - 1 - (to - 2) % GROUP_DOTS;
    set_a12(fast, from, high && phase >= PATTERN_OFFSET);
    if (!high)
        return;
    if (phase < PATTERN_OFFSET && from - phase + PATTERN_OFFSET < to)
        set_a12(fast, from - phase + PATTERN_OFFSET, true);
    if (last_fall > from) {
        set_a12(fast, last_fall, false);
        fast->nes->cart.mapper.a12 = last_fall + PATTERN_OFFSET < to;
    }
}

void gp_fast_watch_span(fast_path *fast, uint32_t from, uint32_t to, uint32_t sprite_tables) {
    uint8_t ctrl = fast->nes->ppu.render_ctrl;
    bool tiles_high = ctrl & GP_CTRL_BACKGROUND_TABLE;
    if (!(ctrl & GP_CTRL_TALL_SPRITES))
        sprite_tables = ctrl & GP_CTRL_SPRITE_TABLE ? 0xFF : 0;
    if (from == 0)
        set_a12(fast, 0, tiles_high);
    watch_groups(fast, greater(from, 1), lesser(to, FIRST_SPRITE_DOT), tiles_high);
    for (uint32_t slot = 0; slot < GP_SPRITES_PER_LINE;) {
        bool high = sprite_tables >> slot & 1;
        uint32_t others = (high ? ~sprite_tables : sprite_tables) | 1U << GP_SPRITES_PER_LINE;
        uint32_t end = slot + (uint32_t)__builtin_ctz(others >> slot);
        watch_groups(fast, greater(from, FIRST_SPRITE_DOT + slot * GROUP_DOTS),
                     lesser(to, FIRST_SPRITE_DOT + end * GROUP_DOTS), high);
        slot = end;
    }
    watch_groups(fast, greater(from, LAST_SPRITE_DOT + 1), lesser(to, LAST_PREFETCH_DOT + 1),
                 tiles_high);
    watch_groups(fast, greater(from, LAST_PREFETCH_DOT + 1), to, false);
    /* An MMC1 remembers nothing: it needs only the last level, as a change. */
    gp_mapper *mapper = &fast->nes->cart.mapper;
    if (mapper->watch == GP_WATCH_A12_FOR_PRG) {
        mapper->a12 = !mapper->a12;
        gp_mapper_watch(mapper, fast->rom, 0, mapper->a12 ? 0 : VRAM_A12, false);
    }
}
