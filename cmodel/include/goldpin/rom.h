/* A cartridge's image: what its header says, and the memories that never change. */
#ifndef GOLDPIN_ROM_H
#define GOLDPIN_ROM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GP_MAPPER_NROM = 0,
    GP_MAPPER_MMC1 = 1,
    GP_MAPPER_UXROM = 2,
    GP_MAPPER_CNROM = 3,
    GP_MAPPER_MMC3 = 4,
    GP_MAPPER_AXROM = 7,
    GP_MAPPER_MMC2 = 9,
    GP_MAPPER_COLOR_DREAMS = 11,
    GP_MAPPER_BNROM_OR_NINA = 34,
    GP_MAPPER_GXROM = 66,
};

/* Each mapper numbers its own. */
enum {
    GP_SUBMAPPER_BUS_CONFLICTS = 2, /* of UxROM, CNROM, AxROM and Color Dreams */
    GP_SUBMAPPER_MMC1_FIXED_PRG = 5,
    GP_SUBMAPPER_MMC3_NEW = 0,
    GP_SUBMAPPER_MMC3_OLD = 4,
    GP_SUBMAPPER_NINA = 1,
    GP_SUBMAPPER_BNROM = 2,
};

enum { GP_INES_HEADER_SIZE = 16, GP_CART_RAM_LIMIT = 0x8000, GP_ROM_ERROR_SIZE = 160 };

typedef enum { GP_MIRROR_HORIZONTAL, GP_MIRROR_VERTICAL, GP_MIRROR_FOUR_SCREEN } gp_mirroring;

/* Points into the bytes it was parsed from. */
typedef struct {
    const uint8_t *prg;
    const uint8_t *chr;     /* NULL with CHR RAM */
    const uint8_t *trainer; /* 512 bytes for $7000, or NULL */
    uint32_t prg_size, chr_size, prg_ram_size;
    uint16_t mapper;
    uint8_t mirroring; /* gp_mirroring */
    uint8_t region;    /* gp_region: NTSC, unless a NES 2.0 header names another */
    uint8_t submapper;
    /* The part of PRG RAM that a save file holds, and what the caller wants in it at power-on. */
    uint32_t save_offset, save_size;
    const uint8_t *save; /* NULL for zeros */
} gp_rom;

/* Reads an iNES or NES 2.0 image. On failure, `error` names the cause. */
bool gp_rom_parse(gp_rom *rom, const uint8_t *bytes, size_t size, char error[GP_ROM_ERROR_SIZE]);

/* Where `offset` lands in a memory of `size` bytes. A size that is no power of two is made of
 * chips that are, and the last, smallest one repeats. */
uint32_t gp_rom_wrap(uint32_t offset, uint32_t size);

static inline bool gp_rom_has_banked_chr_rom(const gp_rom *rom) {
    return rom->chr && rom->chr_size > 0x2000;
}

static inline bool gp_rom_is_nina(const gp_rom *rom) {
    return rom->mapper == GP_MAPPER_BNROM_OR_NINA &&
           (rom->submapper ? rom->submapper == GP_SUBMAPPER_NINA : gp_rom_has_banked_chr_rom(rom));
}

#ifdef __cplusplus
}
#endif

#endif
