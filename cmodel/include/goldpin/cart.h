/* A cartridge: its ROM image, which never changes, and its mapper and RAM. */
#ifndef GOLDPIN_CART_H
#define GOLDPIN_CART_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GP_MAPPER_NROM = 0, GP_MAPPER_MMC1 = 1 };

enum {
    GP_INES_HEADER_SIZE = 16,
    GP_PRG_RAM_BASE = 0x6000,
    GP_PRG_ROM_BASE = 0x8000,
    GP_PRG_BANK_SIZE = 0x2000,
    GP_CHR_BANK_SIZE = 0x0400,
    GP_CART_RAM_LIMIT = 0x8000,
    GP_ROM_ERROR_SIZE = 160,
};

typedef enum { GP_MIRROR_HORIZONTAL, GP_MIRROR_VERTICAL, GP_MIRROR_FOUR_SCREEN } gp_mirroring;

/* Points into the bytes it was parsed from. */
typedef struct {
    const uint8_t *prg;
    const uint8_t *chr;     /* NULL with CHR RAM */
    const uint8_t *trainer; /* 512 bytes for $7000, or NULL */
    uint32_t prg_size, chr_size, prg_ram_size;
    uint16_t mapper;
    uint8_t mirroring; /* gp_mirroring */
    uint8_t region;    /* gp_region: NTSC unless an NES 2.0 header names another */
} gp_rom;

/* Reads an iNES or NES 2.0 image. On failure, `error` names the cause. */
bool gp_rom_parse(gp_rom *rom, const uint8_t *bytes, size_t size, char error[GP_ROM_ERROR_SIZE]);

/* Where `offset` lands in a memory of `size` bytes. A size that is no power of two is made of
 * chips that are, and the last, smallest one repeats. */
uint32_t gp_rom_wrap(uint32_t offset, uint32_t size);

typedef struct {
    uint64_t ignored_cycle; /* the serial port ignores a write that directly follows one */
    uint8_t shift, shift_count;
    uint8_t control, chr[2], prg;
} gp_mmc1;

typedef struct {
    gp_mmc1 mmc1;
    /* The mapping in force, as offsets into each memory. */
    uint32_t prg_bank[4], chr_bank[8], nametable[4], prg_ram_bank;
    bool prg_ram_enabled;
    uint8_t prg_ram[GP_CART_RAM_LIMIT];
    uint8_t chr_ram[GP_CART_RAM_LIMIT];
    uint8_t
        nametable_ram[4 * GP_CHR_BANK_SIZE]; /* the console's 2 KiB, and a four-screen board's */
} gp_cart;

void gp_cart_power(gp_cart *cart, const gp_rom *rom);
void gp_cart_cpu_write(gp_cart *cart, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                       uint8_t value);
void gp_cart_ppu_write(gp_cart *cart, const gp_rom *rom, uint16_t addr, uint8_t value);

/* The byte that answers a read, or NULL for open bus. */
static inline const uint8_t *gp_cart_cpu_byte(const gp_cart *cart, const gp_rom *rom,
                                              uint16_t addr) {
    uint32_t offset = addr % GP_PRG_BANK_SIZE;
    if (addr >= GP_PRG_ROM_BASE)
        return &rom->prg[cart->prg_bank[addr / GP_PRG_BANK_SIZE % 4] + offset];
    if (addr >= GP_PRG_RAM_BASE && cart->prg_ram_enabled)
        return &cart->prg_ram[(cart->prg_ram_bank + offset) & (rom->prg_ram_size - 1)];
    return NULL;
}

static inline const uint8_t *gp_cart_ppu_byte(const gp_cart *cart, const gp_rom *rom,
                                              uint16_t addr) {
    uint32_t bank = addr / GP_CHR_BANK_SIZE;
    uint32_t offset = addr % GP_CHR_BANK_SIZE;
    if (bank >= 8)
        return &cart->nametable_ram[cart->nametable[bank % 4] + offset];
    return &(rom->chr ? rom->chr : cart->chr_ram)[cart->chr_bank[bank] + offset];
}

#endif
