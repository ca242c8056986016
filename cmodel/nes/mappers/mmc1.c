/* The MMC1, and the SxROM boards that spend its upper CHR lines on PRG ROM and RAM. */
#include "family.h"

enum { MIRRORING = 0x03, FIX_LAST = 0x04, PRG_16K = 0x08, CHR_4K = 0x10 };
enum { PRG_BANK = 0x0F, RAM_OFF = 0x10, SERIAL_RESET = 0x80 };
enum { CHR_A14 = 0x04, CHR_A15 = 0x08, CHR_A16 = 0x10 };

/* The CHR line that drives each of these on a board, or 0. */
typedef struct {
    uint8_t prg_a18, ram_a13, ram_a14, ram_off;
} board_wiring;

static board_wiring wiring_of(const gp_rom *rom) {
    board_wiring wiring = {.prg_a18 = mmc1_chr_line_picks_rom(rom) ? CHR_A16 : 0};
    if (rom->prg_ram_size == 32 * KIB) { /* SXROM */
        wiring.ram_a13 = CHR_A14;
        wiring.ram_a14 = CHR_A15;
    } else if (rom->prg_ram_size == 16 * KIB) { /* SZROM or SOROM */
        wiring.ram_a13 = gp_rom_has_banked_chr_rom(rom) ? CHR_A16 : CHR_A15;
    } else if (!wiring.prg_a18 && !gp_rom_has_banked_chr_rom(rom)) { /* SNROM */
        wiring.ram_off = CHR_A16;
    }
    return wiring;
}

static void power(gp_mapper *mapper, const gp_rom *rom) {
    (void)rom;
    mapper->mmc1.control = PRG_16K | FIX_LAST;
}

static void write(gp_mapper *mapper, const gp_rom *rom, uint64_t cycle, uint16_t addr,
                  uint8_t value) {
    (void)rom;
    gp_mmc1 *m = &mapper->mmc1;
    bool ignored = cycle == m->ignored_cycle;
    m->ignored_cycle = cycle + 1;
    if (value & SERIAL_RESET) {
        m->shift = m->shift_count = 0;
        m->control |= PRG_16K | FIX_LAST;
    } else if (!ignored) {
        m->shift |= (uint8_t)((value & 1) << m->shift_count++);
        if (m->shift_count == 5) {
            uint8_t *const registers[] = {&m->control, &m->chr[0], &m->chr[1], &m->prg};
            *registers[addr >> 13 & 3] = m->shift;
            m->shift = m->shift_count = 0;
        }
    }
}

static void map_prg(gp_mapper *mapper, const gp_rom *rom, uint32_t outer) {
    const gp_mmc1 *m = &mapper->mmc1;
    uint32_t bank = outer | (m->prg & PRG_BANK);
    if (rom->submapper == GP_SUBMAPPER_MMC1_FIXED_PRG) {
        gp_map_prg(mapper, rom, 0x8000, 32 * KIB, 0);
    } else if (!(m->control & PRG_16K)) {
        gp_map_prg(mapper, rom, 0x8000, 32 * KIB, bank / 2);
    } else {
        gp_map_prg(mapper, rom, 0x8000, 16 * KIB, m->control & FIX_LAST ? bank : outer);
        gp_map_prg(mapper, rom, 0xC000, 16 * KIB, m->control & FIX_LAST ? outer | PRG_BANK : bank);
    }
}

static void map(gp_mapper *mapper, const gp_rom *rom) {
    static const nametable_pages pages[] = {PAGES_FIRST, PAGES_SECOND, PAGES_VERTICAL,
                                            PAGES_HORIZONTAL};
    const gp_mmc1 *m = &mapper->mmc1;
    bool chr_4k = m->control & CHR_4K;
    gp_map_nametables(mapper, rom, pages[m->control & MIRRORING]);
    gp_map_chr(mapper, rom, 0x0000, 4 * KIB, chr_4k ? m->chr[0] : m->chr[0] & ~1U);
    gp_map_chr(mapper, rom, 0x1000, 4 * KIB, chr_4k ? m->chr[1] : m->chr[0] | 1U);

    /* The PPU's A12 picks the register that drives the CHR lines, whatever they are wired to. */
    board_wiring wiring = wiring_of(rom);
    uint8_t wired = wiring.prg_a18 | wiring.ram_a13 | wiring.ram_a14 | wiring.ram_off;
    uint8_t lines = m->chr[chr_4k && mapper->a12];
    mapper->watch =
        chr_4k && (m->chr[0] ^ m->chr[1]) & wired ? GP_WATCH_A12_FOR_PRG : GP_WATCH_NOTHING;
    map_prg(mapper, rom, lines & wiring.prg_a18 ? PRG_BANK + 1 : 0);
    mapper->prg_ram_bank =
        (lines & wiring.ram_a13 ? 8 * KIB : 0) | (lines & wiring.ram_a14 ? 16 * KIB : 0);
    mapper->prg_ram_enabled = rom->prg_ram_size && !(m->prg & RAM_OFF) && !(lines & wiring.ram_off);
}

const mapper_family gp_mmc1_family = {power, write, map};
