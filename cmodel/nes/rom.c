/* The iNES and NES 2.0 headers. */
#include "goldpin/mapper.h"
#include "goldpin/region.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { KIB = 1024, TRAINER_SIZE = 512 };
enum {
    PRG_UNITS = 4,
    CHR_UNITS,
    FLAGS6,
    FLAGS7,
    MAPPER_HIGH,
    SIZES_HIGH,
    PRG_RAM,
    CHR_RAM,
    TIMING
};
enum { FLAG6_VERTICAL = 0x01, FLAG6_TRAINER = 0x04, FLAG6_FOUR_SCREEN = 0x08 };
enum { FLAG7_CONSOLE = 0x03, FLAG7_FORMAT = 0x0C, FORMAT_NES2 = 0x08 };
enum { CONSOLE_VS = 1, CONSOLE_EXTENDED = 3, TIMING_PAL = 1, TIMING_DENDY = 3 };

#define REFUSE(...) (snprintf(error, GP_ROM_ERROR_SIZE, __VA_ARGS__), false)

uint32_t gp_rom_wrap(uint32_t offset, uint32_t size) {
    if (!(size & (size - 1)))
        return offset & (size - 1);
    uint32_t base = 0;
    for (uint32_t bit = 1U << 31; bit && offset >= size; bit >>= 1) {
        if (!(offset & bit))
            continue;
        offset -= bit;
        if (size > bit) {
            size -= bit;
            base += bit;
        }
    }
    return base + offset;
}

static uint64_t rom_size(uint8_t low, uint32_t high, uint32_t unit) {
    if (high != 0x0F)
        return (uint64_t)(high << 8 | low) * unit;
    uint32_t exponent = low >> 2;
    return (uint64_t)(2 * (low & 3) + 1) << (exponent < 48 ? exponent : 48);
}

static uint32_t chip_size(uint32_t shift) {
    return shift ? 64U << shift : 0;
}

/* The volatile and the battery-backed part together, as a power of two. */
static uint32_t ram_size(uint8_t shifts) {
    uint32_t plain = chip_size(shifts & 0x0F);
    uint32_t battery = chip_size(shifts >> 4);
    uint32_t larger = plain > battery ? plain : battery;
    return plain && battery ? 2 * larger : larger;
}

/* On a board with both sorts of PRG RAM, the battery keeps the second. */
static void place_save(gp_rom *rom, uint8_t shifts) {
    bool has_both = shifts & 0x0F && shifts >> 4 && ram_size(shifts) == rom->prg_ram_size;
    rom->save_offset = has_both ? rom->prg_ram_size / 2 : 0;
    rom->save_size = has_both ? chip_size(shifts >> 4) : rom->prg_ram_size;
}

/* Old tools signed their name over bytes 7 to 15, "DiskDude!" above all. */
static void clean_header(uint8_t header[GP_INES_HEADER_SIZE]) {
    static const uint8_t zeros[4];
    uint32_t format = header[FLAGS7] & FLAG7_FORMAT;
    bool signed_over = header[FLAGS7] >= ' ' && header[MAPPER_HIGH] >= ' ' &&
                       header[SIZES_HIGH] >= ' ' && header[SIZES_HIGH] <= '~' &&
                       header[TIMING] >= ' ';
    if (format == FORMAT_NES2 && !signed_over)
        return;
    /* A shorter signature leaves the mapper's upper digit alone; no name starts with an @. */
    bool spared = !(header[FLAGS7] & 0x0F) && (header[MAPPER_HIGH] < ' ' || header[FLAGS7] == '@');
    bool clean = format == 0 && memcmp(header + TIMING, zeros, 4) == 0;
    size_t first = clean || spared ? MAPPER_HIGH : FLAGS7;
    memset(header + first, 0, GP_INES_HEADER_SIZE - first);
}

static bool check_console(const uint8_t *header, char *error) {
    uint32_t console = header[FLAGS7] & FLAG7_CONSOLE;

    if (console == CONSOLE_VS || console == CONSOLE_EXTENDED)
        return REFUSE("unsupported console: the header asks for a Vs. System or a clone");
    return true;
}

static uint8_t region_of(const uint8_t *header) {
    uint32_t timing = header[TIMING] & 3;
    return timing == TIMING_PAL ? GP_PAL : timing == TIMING_DENDY ? GP_DENDY : GP_NTSC;
}

typedef struct {
    uint16_t mapper;
    uint16_t submappers; /* a bit for each that is modelled */
    uint16_t most_prg_kib, most_chr_kib;
} board_limits;

enum { ANY = 0xFFFF, FIRST_THREE = 0x0007 };

static const board_limits boards[] = {
    {GP_MAPPER_NROM, ANY, 48, 128},
    {GP_MAPPER_MMC1, FIRST_THREE | 1 << 4 | 1 << GP_SUBMAPPER_MMC1_FIXED_PRG, 512, 128},
    {GP_MAPPER_UXROM, FIRST_THREE, 2048, 128},
    {GP_MAPPER_CNROM, FIRST_THREE, 32, 1024},
    {GP_MAPPER_MMC3, 1 << GP_SUBMAPPER_MMC3_NEW | 1 << GP_SUBMAPPER_MMC3_OLD, 512, 256},
    {GP_MAPPER_AXROM, FIRST_THREE, 512, 128},
    {GP_MAPPER_MMC2, ANY, 128, 128},
    {GP_MAPPER_COLOR_DREAMS, FIRST_THREE, 128, 128},
    {GP_MAPPER_BNROM_OR_NINA, FIRST_THREE, 2048, 64},
    {GP_MAPPER_GXROM, ANY, 512, 128},
};

static bool check_board(const gp_rom *rom, char *error) {
    const board_limits *board = boards, *end = boards + sizeof boards / sizeof *boards;
    while (board < end && board->mapper != rom->mapper)
        board++;
    if (board == end)
        return REFUSE("unsupported mapper %" PRIu16
                      ": only 0, 1, 2, 3, 4, 7, 9, 11, 34 and 66 are modelled",
                      rom->mapper);
    if (!(board->submappers >> rom->submapper & 1))
        return REFUSE("unsupported submapper %d of mapper %" PRIu16, rom->submapper, rom->mapper);
    bool undecodable = rom->mapper == GP_MAPPER_NROM && rom->prg_size == 40 * KIB;
    if (rom->prg_size % GP_PRG_BANK_SIZE || rom->prg_size / KIB > board->most_prg_kib ||
        undecodable)
        return REFUSE("unsupported PRG ROM size for mapper %" PRIu16 ": %" PRIu32 " bytes",
                      rom->mapper, rom->prg_size);
    uint32_t chr_limit = rom->chr ? board->most_chr_kib * KIB : GP_CART_RAM_LIMIT;
    if (rom->chr_size % GP_CHR_BANK_SIZE || rom->chr_size > chr_limit)
        return REFUSE("unsupported CHR size for mapper %" PRIu16 ": %" PRIu32 " bytes", rom->mapper,
                      rom->chr_size);
    if (rom->prg_ram_size > GP_CART_RAM_LIMIT)
        return REFUSE("unsupported PRG RAM size: %" PRIu32 " bytes", rom->prg_ram_size);
    return true;
}

bool gp_rom_parse(gp_rom *rom, const uint8_t *bytes, size_t size, char error[GP_ROM_ERROR_SIZE]) {
    if (size == 0)
        return REFUSE("the file is empty");
    if (memcmp(bytes, "NES\x1A", size < 4 ? size : 4) != 0)
        return REFUSE("not a NES ROM: it has no iNES header%s",
                      size % GP_PRG_BANK_SIZE
                          ? ""
                          : "; a headerless dump needs one, to name its mapper and sizes");
    if (size < GP_INES_HEADER_SIZE)
        return REFUSE("truncated: the header alone takes 16 bytes, and the file has %zu", size);

    uint8_t header[GP_INES_HEADER_SIZE];
    memcpy(header, bytes, sizeof header);
    clean_header(header);
    bool nes2 = (header[FLAGS7] & FLAG7_FORMAT) == FORMAT_NES2;
    bool trainer = header[FLAGS6] & FLAG6_TRAINER;

    uint64_t prg_start = GP_INES_HEADER_SIZE + (trainer ? TRAINER_SIZE : 0);
    uint64_t prg_size = rom_size(header[PRG_UNITS], header[SIZES_HIGH] & 0x0F, 16 * KIB);
    uint64_t chr_size = rom_size(header[CHR_UNITS], header[SIZES_HIGH] >> 4, 8 * KIB);
    uint64_t needed = prg_start + prg_size + chr_size;
    if (prg_size == 0)
        return REFUSE("the header declares no PRG ROM");
    if (needed > size || needed > UINT32_MAX)
        return REFUSE("truncated: the header declares %" PRIu64 " bytes, and the file has %zu",
                      needed, size);

    uint32_t chr_ram_size = ram_size(header[CHR_RAM]) ? ram_size(header[CHR_RAM]) : 8 * KIB;
    *rom = (gp_rom){
        .prg = bytes + prg_start,
        .chr = chr_size ? bytes + prg_start + prg_size : NULL,
        .trainer = trainer ? bytes + GP_INES_HEADER_SIZE : NULL,
        .prg_size = (uint32_t)prg_size,
        .chr_size = chr_size ? (uint32_t)chr_size : chr_ram_size,
        /* iNES cannot say whether there is PRG RAM, and test ROMs report through it. */
        .prg_ram_size = nes2 && !trainer ? ram_size(header[PRG_RAM]) : 8 * KIB,
        .mapper = (uint16_t)(header[FLAGS6] >> 4 | (header[FLAGS7] & 0xF0) |
                             (header[MAPPER_HIGH] & 0x0F) << 8),
        .region = region_of(header),
        .submapper = header[MAPPER_HIGH] >> 4,
        .mirroring = header[FLAGS6] & FLAG6_FOUR_SCREEN ? GP_MIRROR_FOUR_SCREEN
                                                        : header[FLAGS6] & FLAG6_VERTICAL,
    };
    place_save(rom, header[PRG_RAM]);
    return check_board(rom, error) && check_console(header, error);
}
