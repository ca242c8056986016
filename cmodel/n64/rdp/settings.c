#include "internal.h"

static void set_other_modes(gp_rdp_modes *modes, uint64_t word) {
    modes->cycle_type = field(word, 52, 2);
    modes->perspective = field(word, 51, 1);
    modes->detail = field(word, 50, 1);
    modes->sharpen = field(word, 49, 1);
    modes->lod = field(word, 48, 1);
    modes->tlut = field(word, 47, 1);
    modes->tlut_is_ia = field(word, 46, 1);
    modes->four_texels = field(word, 45, 1);
    modes->mid_texel = field(word, 44, 1);
    modes->convert_one = field(word, 41, 1);
    modes->key = field(word, 40, 1);
    modes->color_dither = field(word, 38, 2);
    modes->alpha_dither = field(word, 36, 2);
    for (uint32_t cycle = 0; cycle < 2; cycle++) {
        uint64_t codes = word << 2 * cycle;
        modes->filters[cycle] = field(word, 43 - cycle, 1);
        modes->blend[cycle] = (gp_rdp_blend){field(codes, 30, 2), field(codes, 26, 2),
                                             field(codes, 22, 2), field(codes, 18, 2)};
    }
    modes->force_blend = field(word, 14, 1);
    modes->alpha_from_coverage = field(word, 13, 1);
    modes->coverage_times_alpha = field(word, 12, 1);
    modes->z_mode = field(word, 10, 2);
    modes->coverage_mode = field(word, 8, 2);
    modes->color_on_coverage = field(word, 7, 1);
    modes->image_read = field(word, 6, 1);
    modes->z_update = field(word, 5, 1);
    modes->z_compare = field(word, 4, 1);
    modes->antialias = field(word, 3, 1);
    modes->prim_depth = field(word, 2, 1);
    modes->noise_threshold = field(word, 1, 1);
    modes->alpha_compare = field(word, 0, 1);
}

static void set_combine(gp_rdp_combine *combine, uint64_t word) {
    static const uint8_t color_bits[GP_RDP_OPERANDS] = {4, 4, 5, 3};
    static const gp_rdp_combine lowest_bit[2] = {{{52, 28, 47, 15}, {44, 12, 41, 9}},
                                                 {{37, 24, 32, 6}, {21, 3, 18, 0}}};
    for (uint32_t cycle = 0; cycle < 2; cycle++) {
        for (uint32_t i = 0; i < GP_RDP_OPERANDS; i++) {
            combine[cycle].color[i] = field(word, lowest_bit[cycle].color[i], color_bits[i]);
            combine[cycle].alpha[i] = field(word, lowest_bit[cycle].alpha[i], 3);
        }
    }
}

static void set_axis(gp_rdp_tile_axis *axis, uint64_t bits) {
    axis->clamp = field(bits, 9, 1);
    axis->mirror = field(bits, 8, 1);
    axis->mask = field(bits, 4, 4);
    axis->shift = field(bits, 0, 4);
}

static void set_tile(gp_rdp_tile *tile, uint64_t word) {
    tile->format = field(word, 53, 3);
    tile->size = field(word, 51, 2);
    tile->line = field(word, 41, 9);
    tile->tmem = field(word, 32, 9);
    tile->palette = field(word, 20, 4);
    set_axis(&tile->t, word >> 10);
    set_axis(&tile->s, word);
}

static void set_corners(uint64_t word, uint16_t *left, uint16_t *top, uint16_t *right,
                        uint16_t *bottom) {
    *left = field(word, 44, 12);
    *top = field(word, 32, 12);
    *right = field(word, 12, 12);
    *bottom = field(word, 0, 12);
}

static void set_color(uint8_t *color, uint64_t word) {
    for (uint32_t channel = 0; channel < GP_RDP_CHANNELS; channel++)
        color[channel] = field(word, 24 - 8 * channel, 8);
}

static void set_key(gp_rdp_settings *settings, uint32_t channel, uint64_t width, uint64_t rest) {
    settings->key_width[channel] = field(width, 0, 12);
    settings->key_center[channel] = field(rest, 8, 8);
    settings->key_scale[channel] = field(rest, 0, 8);
}

static gp_rdp_image image_of(uint64_t word) {
    return (gp_rdp_image){.address = field(word, 0, 24),
                          .width = field(word, 32, 10) + 1,
                          .format = field(word, 53, 3),
                          .size = field(word, 51, 2)};
}

static void apply_color(gp_rdp_settings *settings, uint64_t word) {
    switch (gp_rdp_op_of(word)) {
    case GP_RDP_SET_KEY_GB:
        set_key(settings, GP_RDP_GREEN, word >> 44, word >> 16);
        set_key(settings, GP_RDP_BLUE, word >> 32, word);
        break;
    case GP_RDP_SET_KEY_R: set_key(settings, GP_RDP_RED, word >> 16, word); break;
    case GP_RDP_SET_CONVERT:
        for (uint32_t k = 0; k < 6; k++)
            settings->convert[k] = field(word, 45 - 9 * k, 9);
        break;
    case GP_RDP_SET_FILL_COLOR: settings->fill_color = (uint32_t)word; break;
    case GP_RDP_SET_FOG_COLOR: set_color(settings->fog_color, word); break;
    case GP_RDP_SET_BLEND_COLOR: set_color(settings->blend_color, word); break;
    case GP_RDP_SET_ENV_COLOR: set_color(settings->env_color, word); break;
    case GP_RDP_SET_PRIM_COLOR:
        settings->min_lod = field(word, 40, 5);
        settings->prim_lod_fraction = field(word, 32, 8);
        set_color(settings->prim_color, word);
        break;
    default: break;
    }
}

void gp_rdp_apply(gp_rdp_settings *settings, uint64_t word) {
    gp_rdp_tile *tile = &settings->tiles[field(word, 24, 3)];
    switch (gp_rdp_op_of(word)) {
    case GP_RDP_SET_OTHER_MODES: set_other_modes(&settings->modes, word); break;
    case GP_RDP_SET_COMBINE: set_combine(settings->combine, word); break;
    case GP_RDP_SET_TILE: set_tile(tile, word); break;
    case GP_RDP_SET_TILE_SIZE:
    case GP_RDP_LOAD_TLUT:
    case GP_RDP_LOAD_BLOCK:
    case GP_RDP_LOAD_TILE:
        set_corners(word, &tile->s.low, &tile->t.low, &tile->s.high, &tile->t.high);
        break;
    case GP_RDP_SET_SCISSOR:
        set_corners(word, &settings->scissor.left, &settings->scissor.top, &settings->scissor.right,
                    &settings->scissor.bottom);
        settings->scissor.interlaced = field(word, 25, 1);
        settings->scissor.keeps_odd = field(word, 24, 1);
        break;
    case GP_RDP_SET_PRIM_DEPTH:
        settings->prim_z = field(word, 16, 15);
        settings->prim_dz = field(word, 0, 16);
        break;
    case GP_RDP_SET_TEXTURE_IMAGE: settings->texture_image = image_of(word); break;
    case GP_RDP_SET_COLOR_IMAGE: settings->color_image = image_of(word); break;
    case GP_RDP_SET_Z_IMAGE: settings->z_address = field(word, 0, 24); break;
    default: apply_color(settings, word);
    }
}
