#include "sockets/rdp/encode.h"

#include <glib.h>

static uint64_t field(int64_t value, uint32_t width, uint32_t lowest_bit) {
    return ((uint64_t)value & ((1ULL << width) - 1)) << lowest_bit;
}

static uint64_t flag(bool value, uint32_t bit) {
    return field(value, 1, bit);
}

static uint64_t box_fields(rdp_box box) {
    return field(box.left, 12, 44) | field(box.top, 12, 32) | field(box.right, 12, 12) |
           field(box.bottom, 12, 0);
}

static uint64_t color_fields(const uint8_t *color) {
    return field(color[GP_RDP_RED], 8, 24) | field(color[GP_RDP_GREEN], 8, 16) |
           field(color[GP_RDP_BLUE], 8, 8) | color[GP_RDP_ALPHA];
}

static uint64_t image_fields(gp_rdp_image image) {
    return field(image.format, 3, 53) | field(image.size, 2, 51) | field(image.width - 1, 10, 32) |
           field(image.address, 24, 0);
}

static uint64_t blend_fields(gp_rdp_blend b) {
    return field(b.p, 2, 12) | field(b.a, 2, 8) | field(b.m, 2, 4) | field(b.b, 2, 0);
}

static uint64_t mode_fields(const gp_rdp_modes *m) {
    return field(m->cycle_type, 2, 52) | flag(m->perspective, 51) | flag(m->detail, 50) |
           flag(m->sharpen, 49) | flag(m->lod, 48) | flag(m->tlut, 47) | flag(m->tlut_is_ia, 46) |
           flag(m->four_texels, 45) | flag(m->mid_texel, 44) | flag(m->filters[0], 43) |
           flag(m->filters[1], 42) | flag(m->convert_one, 41) | flag(m->key, 40) |
           field(m->color_dither, 2, 38) | field(m->alpha_dither, 2, 36) |
           blend_fields(m->blend[0]) << 18 | blend_fields(m->blend[1]) << 16 |
           flag(m->force_blend, 14) | flag(m->alpha_from_coverage, 13) |
           flag(m->coverage_times_alpha, 12) | field(m->z_mode, 2, 10) |
           field(m->coverage_mode, 2, 8) | flag(m->color_on_coverage, 7) | flag(m->image_read, 6) |
           flag(m->z_update, 5) | flag(m->z_compare, 4) | flag(m->antialias, 3) |
           flag(m->prim_depth, 2) | flag(m->noise_threshold, 1) | flag(m->alpha_compare, 0);
}

static uint64_t combine_fields(const gp_rdp_combine *cycles) {
    static const uint8_t color_width[] = {4, 4, 5, 3};
    static const uint8_t color_bit[2][GP_RDP_OPERANDS] = {{52, 28, 47, 15}, {37, 24, 32, 6}};
    static const uint8_t alpha_bit[2][GP_RDP_OPERANDS] = {{44, 12, 41, 9}, {21, 3, 18, 0}};
    uint64_t fields = 0;
    for (uint32_t cycle = 0; cycle < 2; cycle++)
        for (uint32_t i = 0; i < GP_RDP_OPERANDS; i++)
            fields |= field(cycles[cycle].color[i], color_width[i], color_bit[cycle][i]) |
                      field(cycles[cycle].alpha[i], 3, alpha_bit[cycle][i]);
    return fields;
}

static uint64_t key_fields(const gp_rdp_settings *s, uint32_t channel, uint32_t width_bit,
                           uint32_t scale_bit) {
    return field(s->key_width[channel], 12, width_bit) |
           field(s->key_center[channel], 8, scale_bit + 8) |
           field(s->key_scale[channel], 8, scale_bit);
}

static uint64_t setting_fields(const gp_rdp_settings *s, gp_rdp_op op) {
    uint64_t fields = 0;
    switch (op) {
    case GP_RDP_SET_KEY_GB:
        return key_fields(s, GP_RDP_GREEN, 44, 16) | key_fields(s, GP_RDP_BLUE, 32, 0);
    case GP_RDP_SET_KEY_R: return key_fields(s, GP_RDP_RED, 16, 0);
    case GP_RDP_SET_CONVERT:
        for (size_t k = 0; k < G_N_ELEMENTS(s->convert); k++)
            fields = fields << 9 | field(s->convert[k], 9, 0);
        return fields;
    case GP_RDP_SET_SCISSOR:
        return box_fields((rdp_box){s->scissor.left, s->scissor.top, s->scissor.right,
                                    s->scissor.bottom}) |
               flag(s->scissor.interlaced, 25) | flag(s->scissor.keeps_odd, 24);
    case GP_RDP_SET_PRIM_DEPTH: return field(s->prim_z, 16, 16) | s->prim_dz;
    case GP_RDP_SET_OTHER_MODES: return mode_fields(&s->modes);
    case GP_RDP_SET_FILL_COLOR: return s->fill_color;
    case GP_RDP_SET_FOG_COLOR: return color_fields(s->fog_color);
    case GP_RDP_SET_BLEND_COLOR: return color_fields(s->blend_color);
    case GP_RDP_SET_PRIM_COLOR:
        return field(s->min_lod, 5, 40) | field(s->prim_lod_fraction, 8, 32) |
               color_fields(s->prim_color);
    case GP_RDP_SET_ENV_COLOR: return color_fields(s->env_color);
    case GP_RDP_SET_COMBINE: return combine_fields(s->combine);
    case GP_RDP_SET_TEXTURE_IMAGE: return image_fields(s->texture_image);
    case GP_RDP_SET_Z_IMAGE: return field(s->z_address, 24, 0);
    case GP_RDP_SET_COLOR_IMAGE: return image_fields(s->color_image);
    default: g_assert_not_reached();
    }
}

uint64_t rdp_encode_setting(const gp_rdp_settings *settings, gp_rdp_op op) {
    return rdp_encode_op(op) | setting_fields(settings, op);
}

static uint64_t axis_fields(gp_rdp_tile_axis axis) {
    return flag(axis.clamp, 9) | flag(axis.mirror, 8) | field(axis.mask, 4, 4) |
           field(axis.shift, 4, 0);
}

uint64_t rdp_encode_tile(uint32_t index, const gp_rdp_tile *tile) {
    return rdp_encode_op(GP_RDP_SET_TILE) | field(tile->format, 3, 53) | field(tile->size, 2, 51) |
           field(tile->line, 9, 41) | field(tile->tmem, 9, 32) | field(index, 3, 24) |
           field(tile->palette, 4, 20) | axis_fields(tile->t) << 10 | axis_fields(tile->s);
}

uint64_t rdp_encode_load(gp_rdp_op op, uint32_t tile, rdp_box box) {
    return rdp_encode_op(op) | field(tile, 3, 24) | box_fields(box);
}

uint64_t rdp_encode_tile_size(uint32_t index, const gp_rdp_tile *tile) {
    return rdp_encode_load(GP_RDP_SET_TILE_SIZE, index,
                           (rdp_box){tile->s.low, tile->t.low, tile->s.high, tile->t.high});
}

int64_t rdp_plane_at(const rdp_shape *shape, uint32_t attribute, rdp_point pixel) {
    const rdp_plane *plane = &shape->planes[attribute];
    return plane->at_origin + plane->per_x * (pixel.x - shape->origin.x) +
           plane->per_y * (pixel.y - shape->origin.y);
}

static void encode_rectangle(const rdp_shape *shape, uint64_t *words) {
    rdp_point first = shape->corners[0], last = shape->corners[1];
    words[0] = rdp_encode_op(shape->op) | box_fields((rdp_box){last.x, last.y, first.x, first.y});
    if (shape->op == GP_RDP_FILL_RECTANGLE)
        return;
    rdp_point pixel = {first.x / 4, first.y / 4};
    words[0] |= field(shape->tile, 3, 24);
    words[1] = field(rdp_plane_at(shape, GP_RDP_S, pixel) >> 16, 16, 48) |
               field(rdp_plane_at(shape, GP_RDP_T, pixel) >> 16, 16, 32) |
               field(shape->planes[GP_RDP_S].per_x >> 11, 16, 16) |
               field(shape->planes[GP_RDP_T].per_y >> 11, 16, 0);
}

typedef struct {
    int32_t x, slope;
} edge;

static edge edge_between(rdp_point upper, rdp_point lower, int32_t first_subline) {
    int64_t height = lower.y - upper.y;
    int64_t slope = height ? (int64_t)(lower.x - upper.x) * RDP_UNIT / height : 0;
    return (edge){(int32_t)(((int64_t)upper.x * RDP_UNIT + slope * (first_subline - upper.y)) / 4),
                  (int32_t)slope};
}

enum { START, PER_X, ALONG_EDGE, PER_Y, COEFFICIENTS };

static void coefficients_of(const rdp_shape *shape, uint32_t attribute, edge major, int32_t line,
                            int64_t *out) {
    const rdp_plane *plane = &shape->planes[attribute];
    out[START] = rdp_plane_at(shape, attribute, (rdp_point){major.x >> 16, line}) +
                 (plane->per_x * (major.x & 0xFFFF) >> 16);
    out[PER_X] = plane->per_x;
    out[ALONG_EDGE] = plane->per_y + (plane->per_x * major.slope >> 16);
    out[PER_Y] = plane->per_y;
}

/* Eight words, in which whole parts and fractions lie apart. */
static uint64_t *encode_block(const rdp_shape *shape, uint32_t first, uint32_t count, edge major,
                              int32_t line, uint64_t *words) {
    static const uint8_t whole_word[COEFFICIENTS] = {0, 1, 4, 5};
    memset(words, 0, 8 * sizeof *words);
    for (uint32_t i = 0; i < count; i++) {
        int64_t values[COEFFICIENTS];
        coefficients_of(shape, first + i, major, line, values);
        for (uint32_t k = 0; k < COEFFICIENTS; k++) {
            words[whole_word[k]] |= field(values[k] >> 16, 16, 48 - 16 * i);
            words[whole_word[k] + 2] |= field(values[k], 16, 48 - 16 * i);
        }
    }
    return words + 8;
}

static uint64_t pair(int64_t high, int64_t low) {
    return field(high, 32, 32) | field(low, 32, 0);
}

static int by_height(const void *one, const void *other) {
    const rdp_point *a = one, *b = other;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static void encode_triangle(const rdp_shape *shape, uint64_t *words) {
    rdp_point sorted[3];
    memcpy(sorted, shape->corners, sizeof sorted);
    qsort(sorted, 3, sizeof *sorted, by_height);
    rdp_point top = sorted[0], middle = sorted[1], bottom = sorted[2];
    edge major = edge_between(top, bottom, top.y & ~3);
    edge upper = edge_between(top, middle, top.y & ~3);
    edge lower = edge_between(middle, bottom, middle.y);
    bool major_is_left =
        (middle.x - top.x) * (bottom.y - top.y) > (bottom.x - top.x) * (middle.y - top.y);
    *words++ = rdp_encode_op(shape->op) | flag(major_is_left, 55) | field(shape->max_level, 3, 51) |
               field(shape->tile, 3, 48) | field(bottom.y, 14, 32) | field(middle.y, 14, 16) |
               field(top.y, 14, 0);
    *words++ = pair(lower.x, lower.slope);
    *words++ = pair(major.x, major.slope);
    *words++ = pair(upper.x, upper.slope);
    if (shape->op & GP_RDP_WITH_SHADE)
        words = encode_block(shape, GP_RDP_RED, GP_RDP_CHANNELS, major, top.y >> 2, words);
    if (shape->op & GP_RDP_WITH_TEXTURE)
        words = encode_block(shape, GP_RDP_S, 3, major, top.y >> 2, words);
    if (shape->op & GP_RDP_WITH_Z) {
        int64_t z[COEFFICIENTS];
        coefficients_of(shape, GP_RDP_Z, major, top.y >> 2, z);
        words[0] = pair(z[START], z[PER_X]);
        words[1] = pair(z[ALONG_EDGE], z[PER_Y]);
    }
}

void rdp_encode_shape(const rdp_shape *shape, uint64_t words[GP_RDP_LONGEST_COMMAND]) {
    if (gp_rdp_is_triangle(shape->op))
        encode_triangle(shape, words);
    else
        encode_rectangle(shape, words);
}
