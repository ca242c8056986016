#include "check/log/memory.h"

#include <string.h>

void log_memory_use_rom(log_memory *m, const gp_rom *rom, gp_nes_config config) {
    m->rom = rom;
    m->is_mirrored = true;
    gp_nes_power(&m->nes, rom, config);
}

static const uint8_t *cart_byte(const log_memory *m, uint16_t addr) {
    return m->rom && addr >= GP_PRG_RAM_BASE ? gp_cart_cpu_byte(&m->nes.cart, m->rom, addr) : NULL;
}

static uint16_t place_of(const log_memory *m, uint16_t addr) {
    return m->is_mirrored && addr < GP_PPU_BASE ? addr % GP_RAM_SIZE : addr;
}

known_byte log_memory_read(const log_memory *m, uint16_t addr) {
    if (addr < GP_PPU_BASE)
        return m->bytes[place_of(m, addr)];
    if (addr >= GP_PRG_ROM_BASE && cart_byte(m, addr))
        return KNOWN(*cart_byte(m, addr));
    return m->learned_at[addr] == m->bank_switches ? m->bytes[addr] : UNKNOWN;
}

void log_memory_learn(log_memory *m, uint16_t addr, known_byte byte) {
    if (addr >= GP_PPU_BASE && addr < GP_PRG_ROM_BASE && !cart_byte(m, addr))
        return;
    m->bytes[place_of(m, addr)] = byte;
    m->learned_at[addr] = m->bank_switches;
}

void log_memory_write(log_memory *m, uint64_t cycle, uint16_t addr, known_byte byte) {
    if (addr < GP_PPU_BASE) {
        for (uint32_t mirror = addr % GP_RAM_SIZE; mirror < GP_PPU_BASE; mirror += GP_RAM_SIZE)
            m->bytes[mirror] = UNKNOWN;
        log_memory_learn(m, addr, byte);
        return;
    }
    if (addr < GP_IO_END)
        return;
    if (m->rom)
        gp_cart_cpu_write(&m->nes.cart, m->rom, cycle, addr, byte.value);
    if (addr >= GP_PRG_ROM_BASE || !cart_byte(m, addr))
        m->bank_switches++;
    else /* RAM that is protected keeps another value. */
        log_memory_learn(m, addr, *cart_byte(m, addr) == byte.value ? byte : UNKNOWN);
}

void log_memory_forget(log_memory *m) {
    memset(m->bytes, 0, GP_PPU_BASE * sizeof *m->bytes);
    m->bank_switches++;
}
