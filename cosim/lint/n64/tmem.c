/* Which of TMEM's 64-bit words a tile reads and a load writes. */
#include "lint/n64/rules.h"

enum { WORDS = GP_RDP_TMEM_HALFWORDS / 4, HALF = WORDS / 2, PALETTE_WORDS = 16 };

typedef struct {
    bool has[WORDS];
} word_set;

/* These keep half of each texel in each half of TMEM. */
static bool is_split(const gp_rdp_tile *tile) {
    return tile->format == GP_RDP_YUV ||
           (tile->format == GP_RDP_RGBA && tile->size == GP_RDP_32_BIT);
}

static void add_rows(word_set *set, const gp_rdp_tile *tile, uint32_t rows, uint32_t texels) {
    uint32_t bits = (4U << tile->size) / (is_split(tile) ? 2 : 1);
    uint32_t words = MIN((texels * bits + 63) / 64, WORDS);
    for (uint32_t row = 0; row < MIN(rows, WORDS); row++) {
        for (uint32_t i = 0; i < words; i++) {
            uint32_t word = (tile->tmem + row * tile->line + i) % WORDS;
            set->has[word] = true;
            set->has[word ^ HALF] |= is_split(tile);
        }
    }
}

static uint32_t length_of(const gp_rdp_tile_axis *axis) {
    return (uint32_t)(axis->high / 4 - axis->low / 4) % 1024 + 1;
}

static uint32_t reach_of(const gp_rdp_tile_axis *axis) {
    if (!axis->mask)
        return length_of(axis);
    return axis->clamp ? MIN(length_of(axis), 1U << axis->mask) : 1U << axis->mask;
}

static void add_palette(word_set *set, const gp_rdp_tile *tile) {
    for (uint32_t i = 0; i < HALF; i++)
        set->has[HALF + i] |= tile->size != GP_RDP_4_BIT || i / PALETTE_WORDS == tile->palette;
}

bool n64_load_overwrites(const gp_rdp *rdp, const rdp_command *load, const gp_rdp_tile *tile,
                         bool through_palette) {
    word_set read = {0}, written = {0};
    add_rows(&read, tile, reach_of(&tile->t), reach_of(&tile->s));
    if (through_palette)
        add_palette(&read, tile);

    gp_rdp_tile target = rdp->settings.tiles[rdp->primitive.tile];
    uint32_t texels = load->preview.widest_span;
    target.size = rdp->settings.texture_image.size;
    add_rows(&written, &target, load->at.op == GP_RDP_LOAD_TILE ? length_of(&target.t) : 1,
             load->at.op == GP_RDP_LOAD_TLUT ? 4 * texels : texels);
    for (uint32_t word = 0; word < WORDS; word++) {
        if (read.has[word] && written.has[word])
            return true;
    }
    return false;
}
