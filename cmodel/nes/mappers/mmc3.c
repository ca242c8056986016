/* The MMC3: eight bank registers, and a counter of the PPU's A12 that raises IRQ. */
#include "family.h"

#include <string.h>

enum {
    BANK_SELECT = 0x8000,
    BANK_DATA = 0x8001,
    MIRRORING = 0xA000,
    RAM_PROTECT = 0xA001,
    IRQ_LATCH = 0xC000,
    IRQ_RELOAD = 0xC001,
    IRQ_DISABLE = 0xE000,
    IRQ_ENABLE = 0xE001,
    DECODED = 0xE001,
};

enum { SELECT_REGISTER = 0x07, SELECT_SWAP_PRG = 0x40, SELECT_SWAP_CHR = 0x80 };
enum { RAM_READ_ONLY = 0x40, RAM_ENABLED = 0x80 };
enum { FIRST_1K_REGISTER = 2, FIRST_PRG_REGISTER = 6, PRG_BANKS = 64 };

/* A rise counts if M2 has fallen this often with A12 low, which hides the gaps between fetches. */
enum { FILTER_CYCLES = 3 };

/* The chip's registers power on at random. These suit programs that forget to set them. */
static void power(gp_mapper *mapper, const gp_rom *rom) {
    static const uint8_t in_order[] = {0, 2, 4, 5, 6, 7, 0, 1};
    memcpy(mapper->mmc3.banks, in_order, sizeof in_order);
    mapper->mmc3.horizontal = rom->mirroring == GP_MIRROR_HORIZONTAL;
    mapper->mmc3.protect = RAM_ENABLED; /* mmc3_test reports through RAM that it never enables */
    mapper->watch = GP_WATCH_A12_FOR_IRQ;
}

static void write(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                  uint8_t value) {
    (void)rom, (void)cycle;
    gp_mmc3 *m = &mapper->mmc3;
    switch (addr & DECODED) {
    case BANK_SELECT: m->select = value; break;
    case BANK_DATA: m->banks[m->select & SELECT_REGISTER] = value; break;
    case MIRRORING: m->horizontal = value & 1; break;
    case RAM_PROTECT: m->protect = value; break;
    case IRQ_LATCH: m->latch = value; break;
    case IRQ_RELOAD: m->reload = true; break;
    case IRQ_DISABLE: m->irq_enabled = mapper->irq = false; break;
    default: m->irq_enabled = true; break;
    }
}

static void map(gp_mapper *mapper, const gp_rom *rom) {
    const gp_mmc3 *m = &mapper->mmc3;
    uint32_t prg_swap = m->select & SELECT_SWAP_PRG ? 0x4000 : 0;
    gp_map_prg(mapper, rom, 0x8000 ^ prg_swap, 8 * KIB, m->banks[FIRST_PRG_REGISTER] % PRG_BANKS);
    gp_map_prg(mapper, rom, 0xA000, 8 * KIB, m->banks[FIRST_PRG_REGISTER + 1] % PRG_BANKS);
    gp_map_prg(mapper, rom, 0xC000 ^ prg_swap, 8 * KIB, PRG_BANKS - 2);
    gp_map_prg(mapper, rom, 0xE000, 8 * KIB, PRG_BANKS - 1);

    uint32_t chr_swap = m->select & SELECT_SWAP_CHR ? 0x1000 : 0;
    for (uint32_t i = 0; i < 2; i++)
        gp_map_chr(mapper, rom, i * 2 * KIB ^ chr_swap, 2 * KIB, m->banks[i] / 2);
    for (uint32_t i = 0; i < 4; i++)
        gp_map_chr(mapper, rom, (0x1000 + i * KIB) ^ chr_swap, KIB,
                   m->banks[FIRST_1K_REGISTER + i]);

    gp_map_nametables(mapper, rom, m->horizontal ? PAGES_HORIZONTAL : PAGES_VERTICAL);
    mapper->prg_ram_enabled = rom->prg_ram_size && m->protect & RAM_ENABLED;
    mapper->prg_ram_protected = m->protect & RAM_READ_ONLY;
}

/* The old chip is silent when a count of 0 reloads itself with 0: mmc3_test_2's 5 and 6. */
static void count(gp_mapper *mapper, const gp_rom *rom) {
    gp_mmc3 *m = &mapper->mmc3;
    bool silent = rom->submapper == GP_SUBMAPPER_MMC3_OLD && m->counter == 0 && !m->reload;
    m->counter = m->counter == 0 || m->reload ? m->latch : m->counter - 1;
    m->reload = false;
    mapper->irq |= m->counter == 0 && m->irq_enabled && !silent;
}

void gp_mmc3_edge(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle) {
    if (!mapper->a12)
        mapper->mmc3.armed_cycle = cycle + FILTER_CYCLES;
    else if (cycle >= mapper->mmc3.armed_cycle)
        count(mapper, rom);
}

uint32_t gp_mmc3_rises_before_irq(const gp_mapper *mapper) {
    const gp_mmc3 *m = &mapper->mmc3;
    if (mapper->irq || !m->irq_enabled)
        return 0;
    return m->counter == 0 || m->reload ? m->latch + 1U : m->counter;
}

const mapper_family gp_mmc3_family = {power, write, map};
