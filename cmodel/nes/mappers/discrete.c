/* Boards with no mapper chip: a latch or three on the ROMs' upper address lines, or none. */
#include "family.h"

enum { NROM_368_SIZE = 48 * KIB, NROM_368_BASE = 0x4800 };
enum { NINA_PRG = 0x7FFD, NINA_CHR = 0x7FFE };
enum { AXROM_NAMETABLE = 0x10, UXROM_LAST_BANK = 0x7F };

static bool is_nrom_368(const gp_rom *rom) {
    return rom->mapper == GP_MAPPER_NROM && rom->prg_size == NROM_368_SIZE;
}

static bool has_bus_conflicts(const gp_rom *rom) {
    return rom->mapper == GP_MAPPER_GXROM || rom->mapper == GP_MAPPER_BNROM_OR_NINA ||
           rom->submapper == GP_SUBMAPPER_BUS_CONFLICTS;
}

static void power(gp_mapper *mapper, const gp_rom *rom) {
    if (is_nrom_368(rom))
        mapper->prg_rom_base = NROM_368_BASE;
}

static void write_nina(gp_discrete *latches, uint16_t addr, uint8_t value) {
    if (addr == NINA_PRG)
        latches->prg = value & 0x03;
    else if (addr < GP_PRG_ROM_BASE)
        latches->chr[addr - NINA_CHR] = value & 0x0F;
}

static void write(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                  uint8_t value) {
    (void)cycle;
    gp_discrete *latches = &mapper->discrete;
    if (gp_rom_is_nina(rom)) {
        write_nina(latches, addr, value);
        return;
    }
    /* The ROM answers a write too, and a zero from either side wins. */
    if (has_bus_conflicts(rom))
        value &= rom->prg[mapper->prg_bank[addr / GP_PRG_BANK_SIZE] + addr % GP_PRG_BANK_SIZE];
    switch (rom->mapper) {
    case GP_MAPPER_UXROM:
    case GP_MAPPER_BNROM_OR_NINA: latches->prg = value; break;
    case GP_MAPPER_CNROM: latches->chr[0] = value; break;
    case GP_MAPPER_AXROM:
        latches->prg = value & 0x0F;
        latches->second_nametable = value & AXROM_NAMETABLE;
        break;
    case GP_MAPPER_COLOR_DREAMS:
        latches->prg = value & 0x03;
        latches->chr[0] = value >> 4;
        break;
    case GP_MAPPER_GXROM:
        latches->prg = value >> 4;
        latches->chr[0] = value & 0x0F;
        break;
    default: break;
    }
}

static void map(gp_mapper *mapper, const gp_rom *rom) {
    const gp_discrete *latches = &mapper->discrete;
    if (is_nrom_368(rom)) {
        for (uint32_t bank = 0; bank < 3; bank++)
            gp_map_prg(mapper, rom, 0x4000 + bank * 16 * KIB, 16 * KIB, bank);
    } else if (rom->mapper == GP_MAPPER_UXROM) {
        gp_map_prg(mapper, rom, 0x8000, 16 * KIB, latches->prg);
        gp_map_prg(mapper, rom, 0xC000, 16 * KIB, UXROM_LAST_BANK);
    } else {
        gp_map_prg(mapper, rom, 0x8000, 32 * KIB, latches->prg);
    }

    if (gp_rom_is_nina(rom)) {
        gp_map_chr(mapper, rom, 0x0000, 4 * KIB, latches->chr[0]);
        gp_map_chr(mapper, rom, 0x1000, 4 * KIB, latches->chr[1]);
    } else {
        gp_map_chr(mapper, rom, 0x0000, 8 * KIB, latches->chr[0]);
    }

    if (rom->mapper == GP_MAPPER_AXROM)
        gp_map_nametables(mapper, rom, latches->second_nametable ? PAGES_SECOND : PAGES_FIRST);
    else
        gp_map_nametables(mapper, rom,
                          rom->mirroring == GP_MIRROR_VERTICAL ? PAGES_VERTICAL : PAGES_HORIZONTAL);
}

const mapper_family gp_discrete_family = {power, write, map};
