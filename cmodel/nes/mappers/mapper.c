#include "family.h"

#include <string.h>

static const mapper_family *family_of(const gp_rom *rom) {
    switch (rom->mapper) {
    case GP_MAPPER_MMC1: return &gp_mmc1_family;
    case GP_MAPPER_MMC2: return &gp_mmc2_family;
    case GP_MAPPER_MMC3: return &gp_mmc3_family;
    default: return &gp_discrete_family;
    }
}

void gp_mapper_power(gp_mapper *mapper, const gp_rom *rom) {
    memset(mapper, 0, sizeof *mapper);
    mapper->prg_rom_base = GP_PRG_ROM_BASE;
    mapper->prg_ram_enabled = rom->prg_ram_size != 0;
    family_of(rom)->power(mapper, rom);
    family_of(rom)->map(mapper, rom);
}

void gp_mapper_rebuild(gp_mapper *mapper, const gp_rom *rom) {
    gp_mapper fresh;
    gp_mapper_power(&fresh, rom);
    mapper->prg_rom_base = fresh.prg_rom_base;
    mapper->prg_ram_enabled = fresh.prg_ram_enabled;
    mapper->watch = fresh.watch;
    family_of(rom)->map(mapper, rom);
}

void gp_mapper_leave_reset(gp_mapper *mapper, const gp_rom *rom, uint16_t vram_addr) {
    mapper->a12 = vram_addr & VRAM_A12;
    if (rom->mapper == GP_MAPPER_MMC3)
        mapper->mmc3.armed_cycle = 0;
    family_of(rom)->map(mapper, rom);
}

void gp_mapper_write(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                     uint8_t value) {
    family_of(rom)->write(mapper, rom, cycle, addr, value);
    family_of(rom)->map(mapper, rom);
}

bool gp_mapper_watch(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t vram_addr,
                     bool vram_rd) {
    bool a12 = vram_addr & VRAM_A12;
    if (mapper->watch == GP_WATCH_READS) {
        if (!vram_rd || !mmc2_flips(&mapper->mmc2, vram_addr))
            return false;
        mapper->mmc2.saw_fe[a12] = !mapper->mmc2.saw_fe[a12];
    } else {
        if (mapper->watch == GP_WATCH_NOTHING || a12 == mapper->a12)
            return false;
        mapper->a12 = a12;
        if (mapper->watch == GP_WATCH_A12_FOR_IRQ) {
            gp_mmc3_edge(mapper, rom, cycle);
            return false;
        }
    }
    family_of(rom)->map(mapper, rom);
    return true;
}
