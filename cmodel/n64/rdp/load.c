/* Load Tile, Load Block and Load TLUT: from the texture image to TMEM, 64 bits a step. */
#include "internal.h"

enum { HIGH_HALF = GP_RDP_TMEM_HALFWORDS / 2 };

static uint32_t op_in_hand(const gp_rdp *rdp) {
    return gp_rdp_op_of(rdp->command[0]);
}

gp_rdp_hang gp_rdp_begin_load(gp_rdp *rdp) {
    gp_rdp_primitive *p = &rdp->primitive;
    memset(p, 0, sizeof *p);
    p->is_load = true;
    p->tile = field(rdp->command[0], 24, 3);
    const gp_rdp_tile *tile = &rdp->settings.tiles[p->tile];
    uint32_t op = op_in_hand(rdp), size = rdp->settings.texture_image.size;
    bool block = op == GP_RDP_LOAD_BLOCK, tlut = op == GP_RDP_LOAD_TLUT;
    p->first_line = block ? tile->t.low % 1024 : tile->t.low / 4;
    p->end_line = 1 + (block ? p->first_line : tile->t.high / 4);
    /* In a block, TH is how much T grows with each step. */
    p->per_step[GP_RDP_S] = (block ? 0x80U : 0x200U) >> size << 16;
    p->per_step[GP_RDP_T] = block ? (uint32_t)tile->t.high << 8 : 0;
    rdp->plan = (gp_rdp_plan){.reads_color = true,
                              .step_cycles = 1,
                              .pixel_bytes = tlut && size == GP_RDP_16_BIT ? 2 : 8};
    if (size == GP_RDP_4_BIT)
        return GP_RDP_HUNG_LOAD_4_BIT;
    return tlut && p->end_line > p->first_line + 1 ? GP_RDP_HUNG_TLUT_ROWS : GP_RDP_WORKING;
}

bool gp_rdp_load_row(const gp_rdp *rdp, gp_rdp_span *span) {
    const gp_rdp_tile *tile = &rdp->settings.tiles[rdp->primitive.tile];
    const gp_rdp_image *image = &rdp->settings.texture_image;
    bool block = op_in_hand(rdp) == GP_RDP_LOAD_BLOCK;
    int32_t first = block ? sign_extend(tile->s.low, 12) : tile->s.low / 4;
    int32_t last = block ? tile->s.high : tile->s.high / 4;
    /* The edge walker finds no subline here, and so no right edge. */
    if (!block && tile->t.low == (tile->t.high | 3))
        last = 0;
    uint32_t texel_bytes = 1U << (image->size - 1), stride = rdp->plan.pixel_bytes;
    memset(span, 0, sizeof *span);
    span->x = first;
    span->pixels = (uint32_t)(last - first + 1) & 0xFFF;
    span->steps = (span->pixels * texel_bytes + stride - 1) / stride;
    span->address = image->address + (uint32_t)(rdp->line * image->width + first) * texel_bytes;
    span->attributes[GP_RDP_S] = (uint32_t)tile->s.low << 19;
    span->attributes[GP_RDP_T] =
        ((uint32_t)tile->t.low << 19) + ((uint32_t)(rdp->line - rdp->primitive.first_line) << 21);
    return span->steps != 0;
}

static uint16_t pair(const uint8_t *bytes, uint32_t first, uint32_t second) {
    return (uint16_t)(bytes[first] << 8 | bytes[second]);
}

/* Each of a word's halfwords has its own bank, and odd rows swap the two pairs of banks. */
static void store_word(uint16_t *tmem, const gp_rdp_tile *tile, int32_t s, int32_t t,
                       const uint8_t *bytes) {
    bool yuv = tile->format == GP_RDP_YUV;
    bool split = yuv || (tile->format == GP_RDP_RGBA && tile->size == GP_RDP_32_BIT);
    uint32_t column = (uint32_t)(yuv || tile->size == GP_RDP_8_BIT ? s >> 1
                                 : tile->size == GP_RDP_4_BIT      ? s >> 2
                                                                   : s);
    uint32_t first = ((tile->line * (uint32_t)t + tile->tmem) * 4 + column) & 0x7FD;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t place = (first + i) % HIGH_HALF, at = place ^ (t & 1 ? 2 : 0);
        if (!split) {
            tmem[at | (first & HIGH_HALF)] = pair(bytes, place % 4 * 2, place % 4 * 2 + 1);
        } else if ((place & 2) == (column & 2)) {
            const uint8_t *texel = bytes + (place & 1 ? 4 : 0);
            tmem[at] = yuv ? pair(texel, 0, 2) : pair(texel, 0, 1);
            tmem[at | HIGH_HALF] = yuv ? pair(texel, 1, 3) : pair(texel, 2, 3);
        }
    }
}

void gp_rdp_load_segment(gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, window texture) {
    const gp_rdp_primitive *p = &rdp->primitive;
    const gp_rdp_tile *tile = &rdp->settings.tiles[p->tile];
    uint32_t op = op_in_hand(rdp), fraction_bits = op == GP_RDP_LOAD_TILE ? 5 : 3;
    uint32_t first = segment * STEPS, end = first + steps_in(span, segment);
    for (uint32_t step = first; step < end; step++) {
        int32_t s = (int32_t)(span->attributes[GP_RDP_S] + step * p->per_step[GP_RDP_S]) >> 16;
        int32_t t = (int32_t)(span->attributes[GP_RDP_T] + step * p->per_step[GP_RDP_T]) >> 16;
        uint32_t address = span->address + step * rdp->plan.pixel_bytes;
        uint8_t bytes[8];
        memcpy(bytes, texture.bytes + (uint32_t)(address - texture.base), sizeof bytes);
        /* A palette entry goes to all four banks, so that four texels can look it up at once. */
        for (uint32_t i = 2; i < 8 && op == GP_RDP_LOAD_TLUT && address % 2 == 0; i++)
            bytes[i] = bytes[i % 2];
        store_word(rdp->tmem, tile, (s - tile->s.low * 8) >> fraction_bits,
                   (t - tile->t.low * 8) >> fraction_bits, bytes);
    }
}
