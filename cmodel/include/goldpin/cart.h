/* A cartridge: its ROM image, which never changes, and its mapper and RAM. */
#ifndef GOLDPIN_CART_H
#define GOLDPIN_CART_H

#include "goldpin/mapper.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    gp_mapper mapper;
    uint8_t prg_ram[GP_CART_RAM_LIMIT];
    uint8_t chr_ram[GP_CART_RAM_LIMIT];
    /* The console's 2 KiB, and a four-screen board's. */
    uint8_t nametable_ram[4 * GP_CHR_BANK_SIZE];
} gp_cart;

void gp_cart_power(gp_cart *cart, const gp_rom *rom);
void gp_cart_cpu_write(gp_cart *cart, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                       uint8_t value);
void gp_cart_ppu_write(gp_cart *cart, const gp_rom *rom, uint16_t addr, uint8_t value);

/* The byte that answers a read under some mapping, or NULL for open bus. */
static inline const uint8_t *gp_mapped_cpu_byte(const gp_cart *cart, const gp_mapper *mapper,
                                                const gp_rom *rom, uint16_t addr) {
    uint32_t offset = addr % GP_PRG_BANK_SIZE;
    if (addr >= mapper->prg_rom_base)
        return &rom->prg[mapper->prg_bank[addr / GP_PRG_BANK_SIZE] + offset];
    if (addr >= GP_PRG_RAM_BASE && mapper->prg_ram_enabled)
        return &cart->prg_ram[(mapper->prg_ram_bank + offset) & (rom->prg_ram_size - 1)];
    return NULL;
}

static inline const uint8_t *gp_mapped_ppu_byte(const gp_cart *cart, const gp_mapper *mapper,
                                                const gp_rom *rom, uint16_t addr) {
    uint32_t bank = addr / GP_CHR_BANK_SIZE;
    uint32_t offset = addr % GP_CHR_BANK_SIZE;
    if (bank >= 8)
        return &cart->nametable_ram[mapper->nametable[bank % 4] + offset];
    return &(rom->chr ? rom->chr : cart->chr_ram)[mapper->chr_bank[bank] + offset];
}

/* The same, under the cartridge's own. */
static inline const uint8_t *gp_cart_cpu_byte(const gp_cart *cart, const gp_rom *rom,
                                              uint16_t addr) {
    return gp_mapped_cpu_byte(cart, &cart->mapper, rom, addr);
}

static inline const uint8_t *gp_cart_ppu_byte(const gp_cart *cart, const gp_rom *rom,
                                              uint16_t addr) {
    return gp_mapped_ppu_byte(cart, &cart->mapper, rom, addr);
}

/* The byte of PRG RAM that a write reaches, or NULL. */
static inline uint8_t *gp_cart_writable_byte(gp_cart *cart, const gp_rom *rom, uint16_t addr) {
    bool writable = addr < cart->mapper.prg_rom_base && !cart->mapper.prg_ram_protected;
    const uint8_t *byte = writable ? gp_cart_cpu_byte(cart, rom, addr) : NULL;
    return byte ? &cart->prg_ram[byte - cart->prg_ram] : NULL;
}

#ifdef __cplusplus
}
#endif

#endif
