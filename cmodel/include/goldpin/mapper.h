/* A cartridge's logic, without its memories. docs/cartridges.md describes each board. */
#ifndef GOLDPIN_MAPPER_H
#define GOLDPIN_MAPPER_H

#include "goldpin/rom.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GP_PRG_RAM_BASE = 0x6000,
    GP_PRG_ROM_BASE = 0x8000,
    GP_PRG_BANK_SIZE = 0x2000,
    GP_CHR_BANK_SIZE = 0x0400,
};

typedef struct {
    uint8_t prg, chr[2];
    bool second_nametable;
} gp_discrete;

typedef struct {
    uint64_t ignored_cycle; /* the serial port ignores a write that directly follows one */
    uint8_t shift, shift_count;
    uint8_t control, chr[2], prg;
} gp_mmc1;

typedef struct {
    uint8_t prg;
    uint8_t chr[2][2]; /* by pattern table, then by its latch */
    bool saw_fe[2];    /* the latches: tile $FE sets one, and tile $FD clears it */
    bool horizontal;
} gp_mmc2;

typedef struct {
    uint64_t armed_cycle; /* from this one on, A12 has been low for long enough */
    uint8_t select, banks[8], protect;
    uint8_t latch, counter;
    bool horizontal, reload, irq_enabled;
} gp_mmc3;

/* What the mapper needs to see of the PPU's bus at present. */
typedef enum {
    GP_WATCH_NOTHING,
    GP_WATCH_READS,
    GP_WATCH_A12_FOR_IRQ,
    GP_WATCH_A12_FOR_PRG,
} gp_watch;

typedef struct {
    union {
        gp_discrete discrete;
        gp_mmc1 mmc1;
        gp_mmc2 mmc2;
        gp_mmc3 mmc3;
    };
    /* The mapping in force, as offsets into each memory. */
    uint32_t prg_bank[0x10000 / GP_PRG_BANK_SIZE], chr_bank[8], nametable[4], prg_ram_bank;
    uint16_t prg_rom_base;
    bool prg_ram_enabled, prg_ram_protected;
    uint8_t watch; /* gp_watch */
    bool a12;      /* in the last dot that it watched */
    bool irq;
} gp_mapper;

void gp_mapper_power(gp_mapper *mapper, const gp_rom *rom);

/* Sets the mapping, and what is watched, from registers that have been loaded. */
void gp_mapper_rebuild(gp_mapper *mapper, const gp_rom *rom);

/* The reset button reaches no register, but the PPU's bus rests on this address meanwhile. */
void gp_mapper_leave_reset(gp_mapper *mapper, const gp_rom *rom, uint16_t vram_addr);

static inline bool gp_mapper_has_register(const gp_rom *rom, uint16_t addr) {
    enum { FIRST_NINA_REGISTER = 0x7FFD };
    return addr >= GP_PRG_ROM_BASE || (addr >= FIRST_NINA_REGISTER && gp_rom_is_nina(rom));
}

/* For an address that has a register. */
void gp_mapper_write(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                     uint8_t value);

/* A quick test that spares most calls of gp_mapper_watch(). */
static inline bool gp_mapper_may_notice(const gp_mapper *mapper, uint16_t vram_addr) {
    enum { LAST_TILES = 0x0FC0 };
    if (mapper->watch == GP_WATCH_READS)
        return (vram_addr & LAST_TILES) == LAST_TILES;
    return mapper->watch != GP_WATCH_NOTHING && (vram_addr >> 12 & 1) != mapper->a12;
}

/* The end of a dot, which is in this CPU cycle, after its data has been read. Returns whether the
 * mapping has changed. */
bool gp_mapper_watch(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t vram_addr,
                     bool vram_rd);

#ifdef __cplusplus
}
#endif

#endif
