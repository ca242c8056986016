#include "goldpin/cart.h"

#include <string.h>

enum { TRAINER_OFFSET = 0x1000, TRAINER_SIZE = 512 };

void gp_cart_power(gp_cart *cart, const gp_rom *rom) {
    memset(cart, 0, sizeof *cart);
    if (rom->save)
        memcpy(cart->prg_ram + rom->save_offset, rom->save, rom->save_size);
    if (rom->trainer)
        memcpy(cart->prg_ram + TRAINER_OFFSET, rom->trainer, TRAINER_SIZE);
    gp_mapper_power(&cart->mapper, rom);
}

void gp_cart_cpu_write(gp_cart *cart, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                       uint8_t value) {
    uint8_t *byte = gp_cart_writable_byte(cart, rom, addr);
    if (byte)
        *byte = value;
    if (gp_mapper_has_register(rom, addr))
        gp_mapper_write(&cart->mapper, rom, cycle, addr, value);
}

void gp_cart_ppu_write(gp_cart *cart, const gp_rom *rom, uint16_t addr, uint8_t value) {
    const uint8_t *byte = gp_cart_ppu_byte(cart, rom, addr);
    if (addr >= 8 * GP_CHR_BANK_SIZE)
        cart->nametable_ram[byte - cart->nametable_ram] = value;
    else if (!rom->chr)
        cart->chr_ram[byte - cart->chr_ram] = value;
}
