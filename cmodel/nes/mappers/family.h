/* What a family of boards supplies, and the helpers that they share. */
#ifndef MAPPERS_FAMILY_H
#define MAPPERS_FAMILY_H

#include "goldpin/mapper.h"

enum { KIB = 1024, VRAM_A12 = 0x1000 };

/* `map` follows each of the others, and sets the mapping from the registers. */
typedef struct {
    void (*power)(gp_mapper *mapper, const gp_rom *rom);
    void (*write)(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                  uint8_t value);
    void (*map)(gp_mapper *mapper, const gp_rom *rom);
} mapper_family;

extern const mapper_family gp_discrete_family, gp_mmc1_family, gp_mmc2_family, gp_mmc3_family;

/* gp_rom_wrap(), without a call for the usual sizes. */
static inline uint32_t wrapped(uint32_t offset, uint32_t size) {
    return size & (size - 1) ? gp_rom_wrap(offset, size) : offset & (size - 1);
}

/* Puts a bank of `size` bytes at an address. */
static inline void gp_map_prg(gp_mapper *mapper, const gp_rom *rom, uint32_t addr, uint32_t size,
                              uint32_t bank) {
    for (uint32_t offset = 0; offset < size; offset += GP_PRG_BANK_SIZE)
        mapper->prg_bank[(addr + offset) / GP_PRG_BANK_SIZE] =
            wrapped(bank * size + offset, rom->prg_size);
}

static inline void gp_map_chr(gp_mapper *mapper, const gp_rom *rom, uint32_t addr, uint32_t size,
                              uint32_t bank) {
    for (uint32_t offset = 0; offset < size; offset += GP_CHR_BANK_SIZE)
        mapper->chr_bank[(addr + offset) / GP_CHR_BANK_SIZE] =
            wrapped(bank * size + offset, rom->chr_size);
}

/* One hex digit for each of the four nametables. */
typedef enum {
    PAGES_FIRST = 0x0000,
    PAGES_SECOND = 0x1111,
    PAGES_VERTICAL = 0x0101,
    PAGES_HORIZONTAL = 0x0011,
    PAGES_FOUR = 0x0123,
} nametable_pages;

/* A four-screen board ignores `pages`. */
static inline void gp_map_nametables(gp_mapper *mapper, const gp_rom *rom, nametable_pages pages) {
    if (rom->mirroring == GP_MIRROR_FOUR_SCREEN)
        pages = PAGES_FOUR;
    for (uint32_t i = 0; i < 4; i++)
        mapper->nametable[i] = ((uint32_t)pages >> (12 - 4 * i) & 3) * GP_CHR_BANK_SIZE;
}

/* SUROM and SXROM have more PRG ROM than the MMC1's own lines reach. */
static inline bool mmc1_chr_line_picks_rom(const gp_rom *rom) {
    return rom->prg_size > 256 * KIB;
}

/* Whether a read of this address changes one of the MMC2's latches. */
static inline bool mmc2_flips(const gp_mmc2 *mmc2, uint16_t vram_addr) {
    enum { TILE_FD_HIGH_PLANE = 0x0FD8, TILE_FE_HIGH_PLANE = 0x0FE8, TILE_ROW = 0x0007 };
    bool second = vram_addr & VRAM_A12;
    /* The first table's latch sees only a tile's top row. */
    uint32_t decoded = second ? vram_addr & ~(uint32_t)(VRAM_A12 | TILE_ROW) : vram_addr;
    return decoded == (mmc2->saw_fe[second] ? TILE_FD_HIGH_PLANE : TILE_FE_HIGH_PLANE);
}

/* mmc3.c: call when A12 has changed. */
void gp_mmc3_edge(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle);

/* The next IRQ takes at least this many counted rises of A12; 0 if none can come. */
uint32_t gp_mmc3_rises_before_irq(const gp_mapper *mapper);

#endif
