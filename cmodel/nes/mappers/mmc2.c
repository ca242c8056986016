/* The MMC2, which switches a pattern table after the PPU has read tile $FD or $FE from it. */
#include "family.h"

enum { PRG_SELECT = 0xA, FIRST_CHR_SELECT = 0xB, MIRRORING_SELECT = 0xF };
enum { PRG_BANKS = 16, CHR_BANKS = 32 };

static void power(gp_mapper *mapper, const gp_rom *rom) {
    (void)rom;
    mapper->watch = GP_WATCH_READS;
}

static void write(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                  uint8_t value) {
    (void)rom, (void)cycle;
    gp_mmc2 *m = &mapper->mmc2;
    uint32_t reg = addr >> 12;
    if (reg == MIRRORING_SELECT)
        m->horizontal = value & 1;
    else if (reg >= FIRST_CHR_SELECT)
        m->chr[(reg - FIRST_CHR_SELECT) / 2][(reg - FIRST_CHR_SELECT) % 2] = value % CHR_BANKS;
    else if (reg == PRG_SELECT)
        m->prg = value % PRG_BANKS;
}

static void map(gp_mapper *mapper, const gp_rom *rom) {
    const gp_mmc2 *m = &mapper->mmc2;
    gp_map_prg(mapper, rom, 0x8000, 32 * KIB, PRG_BANKS / 4 - 1);
    gp_map_prg(mapper, rom, 0x8000, 8 * KIB, m->prg);
    gp_map_chr(mapper, rom, 0x0000, 4 * KIB, m->chr[0][m->saw_fe[0]]);
    gp_map_chr(mapper, rom, 0x1000, 4 * KIB, m->chr[1][m->saw_fe[1]]);
    gp_map_nametables(mapper, rom, m->horizontal ? PAGES_HORIZONTAL : PAGES_VERTICAL);
}

const mapper_family gp_mmc2_family = {power, write, map};
