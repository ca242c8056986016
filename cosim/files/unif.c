/* UNIF names a board and holds its chips in tagged chunks. */
#include "files/rom_file.h"

#include <string.h>

enum { HEADER_SIZE = 32, CHUNK_HEADER_SIZE = 8, CHIPS = 16, PRG_UNIT = 0x4000, CHR_UNIT = 0x2000 };
enum { LONGEST_NAME = 64 };
enum { MIRROR_VERTICAL = 1, MIRROR_FOUR_SCREEN = 4 };

typedef struct {
    const uint8_t *data;
    uint32_t size;
} chunk;

typedef struct {
    chunk board, mirroring, prg[CHIPS], chr[CHIPS];
} chunks;

static bool find_chunks(chunks *found, const uint8_t *data, size_t size, GError **error) {
    size_t at = HEADER_SIZE;
    while (at + CHUNK_HEADER_SIZE <= size) {
        const char *tag = (const char *)data + at;
        uint32_t length;
        memcpy(&length, tag + 4, sizeof length);
        chunk c = {data + at + CHUNK_HEADER_SIZE, GUINT32_FROM_LE(length)};
        at += CHUNK_HEADER_SIZE + (size_t)c.size;
        int32_t chip = g_ascii_xdigit_value(tag[3]);
        if (!memcmp(tag, "MAPR", 4))
            found->board = c;
        else if (!memcmp(tag, "MIRR", 4))
            found->mirroring = c;
        else if (!memcmp(tag, "PRG", 3) && chip >= 0)
            found->prg[chip] = c;
        else if (!memcmp(tag, "CHR", 3) && chip >= 0)
            found->chr[chip] = c;
    }
    return at <= size || FAIL(error, EXIT_BAD_INPUT, "truncated: a UNIF chunk runs past the end");
}

static size_t size_of(const chunk chips[CHIPS]) {
    size_t size = 0;
    for (uint32_t i = 0; i < CHIPS; i++)
        size += chips[i].size;
    return size;
}

static void append_chips(GByteArray *image, const chunk chips[CHIPS]) {
    for (uint32_t i = 0; i < CHIPS; i++)
        g_byte_array_append(image, chips[i].data, chips[i].size);
}

/* PRG RAM as NES 2.0 gives it: 64 << n bytes, and in the upper digit those with a battery. */
enum { RAM_8K = 0x07, RAM_TWICE_8K = 0x77, RAM_32K = 0x09 };

/* The first whose name matches, after a maker's prefix. */
static const struct board {
    const char *names;
    uint8_t mapper, submapper, prg_ram;
} boards[] = {
    {"[NRH]ROM(-128|-256)?", GP_MAPPER_NROM, 0, RAM_8K},
    {"SOROM", GP_MAPPER_MMC1, 0, RAM_TWICE_8K},
    {"SXROM", GP_MAPPER_MMC1, 0, RAM_32K},
    {"S[A-OU][1-3R]?ROM", GP_MAPPER_MMC1, 0, RAM_8K},
    {"U[NO]ROM", GP_MAPPER_UXROM, 0, RAM_8K},
    {"CNROM", GP_MAPPER_CNROM, 0, RAM_8K},
    {"T([BEFGKLNSV]|[KLR]1|L2)ROM", GP_MAPPER_MMC3, 0, RAM_8K},
    {"A([MNO]|N1)ROM", GP_MAPPER_AXROM, 0, RAM_8K},
    {"P(N|EEO)ROM", GP_MAPPER_MMC2, 0, RAM_8K},
    {"COLORDREAMS-74\\*377", GP_MAPPER_COLOR_DREAMS, 0, RAM_8K},
    {"BNROM", GP_MAPPER_BNROM_OR_NINA, GP_SUBMAPPER_BNROM, RAM_8K},
    {"NINA-0?0[12]", GP_MAPPER_BNROM_OR_NINA, GP_SUBMAPPER_NINA, RAM_8K},
    {"(GN|MH)ROM", GP_MAPPER_GXROM, 0, RAM_8K},
};

static bool describe_board(uint8_t *header, const chunks *found, GError **error) {
    g_autofree char *text =
        g_strndup((const char *)found->board.data, MIN(found->board.size, LONGEST_NAME));
    const char *name = text ? text : "";
    uint8_t mirroring = found->mirroring.size ? found->mirroring.data[0] : 0;
    for (const struct board *board = boards; board < boards + G_N_ELEMENTS(boards); board++) {
        g_autofree char *pattern = g_strdup_printf("^(\\w+-)?%s$", board->names);
        if (!g_regex_match_simple(pattern, name, G_REGEX_RAW, 0))
            continue;
        header[6] = (uint8_t)(board->mapper << 4 | (mirroring == MIRROR_FOUR_SCREEN) << 3 |
                              (mirroring == MIRROR_VERTICAL));
        header[7] |= board->mapper & 0xF0;
        header[8] = (uint8_t)(board->submapper << 4);
        header[10] = board->prg_ram;
        return true;
    }
    return FAIL(error, EXIT_BAD_INPUT, "unsupported UNIF board '%s'", name);
}

GBytes *unif_to_ines(GBytes *unif, GError **error) {
    chunks found = {0};
    uint8_t header[GP_INES_HEADER_SIZE] = {'N', 'E', 'S', 0x1A, [7] = 0x08};
    if (!find_chunks(&found, g_bytes_get_data(unif, NULL), g_bytes_get_size(unif), error) ||
        !describe_board(header, &found, error))
        return NULL;
    size_t prg_size = size_of(found.prg), chr_size = size_of(found.chr);
    if (prg_size % PRG_UNIT || chr_size % CHR_UNIT || prg_size / PRG_UNIT > UINT8_MAX ||
        chr_size / CHR_UNIT > UINT8_MAX) {
        set_error(error, EXIT_BAD_INPUT, "unsupported UNIF sizes: %zu bytes of PRG, %zu of CHR",
                  prg_size, chr_size);
        return NULL;
    }
    header[4] = (uint8_t)(prg_size / PRG_UNIT);
    header[5] = (uint8_t)(chr_size / CHR_UNIT);
    GByteArray *image = g_byte_array_append(g_byte_array_new(), header, sizeof header);
    append_chips(image, found.prg);
    append_chips(image, found.chr);
    return g_byte_array_free_to_bytes(image);
}
