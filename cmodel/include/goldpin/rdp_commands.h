/* The RDP's commands, and the settings that they make. */
#ifndef GOLDPIN_RDP_COMMANDS_H
#define GOLDPIN_RDP_COMMANDS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    GP_RDP_NOP = 0x00,
    GP_RDP_TRIANGLE = 0x08, /* plus any of the next three */
    GP_RDP_WITH_Z = 1,
    GP_RDP_WITH_TEXTURE = 2,
    GP_RDP_WITH_SHADE = 4,
    GP_RDP_TEXTURE_RECTANGLE = 0x24,
    GP_RDP_TEXTURE_RECTANGLE_FLIP,
    GP_RDP_SYNC_LOAD,
    GP_RDP_SYNC_PIPE,
    GP_RDP_SYNC_TILE,
    GP_RDP_SYNC_FULL,
    GP_RDP_SET_KEY_GB,
    GP_RDP_SET_KEY_R,
    GP_RDP_SET_CONVERT,
    GP_RDP_SET_SCISSOR,
    GP_RDP_SET_PRIM_DEPTH,
    GP_RDP_SET_OTHER_MODES,
    GP_RDP_LOAD_TLUT,
    GP_RDP_SET_TILE_SIZE = 0x32,
    GP_RDP_LOAD_BLOCK,
    GP_RDP_LOAD_TILE,
    GP_RDP_SET_TILE,
    GP_RDP_FILL_RECTANGLE,
    GP_RDP_SET_FILL_COLOR,
    GP_RDP_SET_FOG_COLOR,
    GP_RDP_SET_BLEND_COLOR,
    GP_RDP_SET_PRIM_COLOR,
    GP_RDP_SET_ENV_COLOR,
    GP_RDP_SET_COMBINE,
    GP_RDP_SET_TEXTURE_IMAGE,
    GP_RDP_SET_Z_IMAGE,
    GP_RDP_SET_COLOR_IMAGE,
} gp_rdp_op;

enum { GP_RDP_LONGEST_COMMAND = 22, GP_RDP_TILES = 8 };

static inline uint32_t gp_rdp_op_of(uint64_t first_word) {
    return first_word >> 56 & 0x3F;
}

static inline bool gp_rdp_is_triangle(uint32_t op) {
    return (op & ~7U) == GP_RDP_TRIANGLE;
}

/* In 64-bit words. */
static inline uint32_t gp_rdp_command_length(uint32_t op) {
    if (gp_rdp_is_triangle(op))
        return 4 + (op & GP_RDP_WITH_SHADE ? 8 : 0) + (op & GP_RDP_WITH_TEXTURE ? 8 : 0) +
               (op & GP_RDP_WITH_Z ? 2 : 0);
    return op == GP_RDP_TEXTURE_RECTANGLE || op == GP_RDP_TEXTURE_RECTANGLE_FLIP ? 2 : 1;
}

enum { GP_RDP_ONE_CYCLE, GP_RDP_TWO_CYCLE, GP_RDP_COPY, GP_RDP_FILL };
enum { GP_RDP_RGBA, GP_RDP_YUV, GP_RDP_CI, GP_RDP_IA, GP_RDP_I };
enum { GP_RDP_4_BIT, GP_RDP_8_BIT, GP_RDP_16_BIT, GP_RDP_32_BIT };
enum { GP_RDP_Z_OPAQUE, GP_RDP_Z_INTERPENETRATING, GP_RDP_Z_TRANSPARENT, GP_RDP_Z_DECAL };
enum { GP_RDP_COVERAGE_CLAMP, GP_RDP_COVERAGE_WRAP, GP_RDP_COVERAGE_FULL, GP_RDP_COVERAGE_SAVE };
enum { GP_RDP_DITHER_MAGIC, GP_RDP_DITHER_BAYER, GP_RDP_DITHER_NOISE, GP_RDP_DITHER_NONE };
enum { GP_RDP_ALPHA_PATTERN, GP_RDP_ALPHA_INVERSE }; /* then noise and none, as for colour */
enum { GP_RDP_RED, GP_RDP_GREEN, GP_RDP_BLUE, GP_RDP_ALPHA, GP_RDP_CHANNELS };

/* The blender makes P * A + M * B. */
enum { GP_RDP_BLEND_PIXEL, GP_RDP_BLEND_MEMORY, GP_RDP_BLEND_COLOR, GP_RDP_BLEND_FOG };
enum { GP_RDP_A_PIXEL, GP_RDP_A_FOG, GP_RDP_A_SHADE, GP_RDP_A_ZERO };
enum { GP_RDP_B_INVERSE, GP_RDP_B_MEMORY, GP_RDP_B_ONE, GP_RDP_B_ZERO };

typedef struct {
    uint8_t p, a, m, b;
} gp_rdp_blend;

typedef struct {
    uint8_t cycle_type;
    bool perspective, detail, sharpen, lod, tlut, tlut_is_ia, four_texels, mid_texel;
    bool filters[2]; /* in each cycle; or else converts from YUV */
    bool convert_one, key;
    uint8_t color_dither, alpha_dither;
    gp_rdp_blend blend[2];
    bool force_blend, alpha_from_coverage, coverage_times_alpha;
    uint8_t z_mode, coverage_mode;
    bool color_on_coverage, image_read, z_update, z_compare, antialias, prim_depth;
    bool noise_threshold, alpha_compare;
} gp_rdp_modes;

/* The combiner makes (A - B) * C + D. Each is a code whose meaning depends on its place. */
enum { GP_RDP_SUB_A, GP_RDP_SUB_B, GP_RDP_MULTIPLY, GP_RDP_ADD, GP_RDP_OPERANDS };

typedef struct {
    uint8_t color[GP_RDP_OPERANDS], alpha[GP_RDP_OPERANDS];
} gp_rdp_combine;

typedef struct {
    uint16_t low, high; /* 10.2 */
    uint8_t mask, shift;
    bool clamp, mirror;
} gp_rdp_tile_axis;

typedef struct {
    gp_rdp_tile_axis s, t;
    uint16_t line, tmem; /* in 64-bit words */
    uint8_t format, size, palette;
} gp_rdp_tile;

typedef struct {
    uint32_t address;
    uint16_t width;
    uint8_t format, size;
} gp_rdp_image;

typedef struct {
    gp_rdp_modes modes;
    gp_rdp_combine combine[2];
    gp_rdp_tile tiles[GP_RDP_TILES];
    gp_rdp_image color_image, texture_image;
    uint32_t z_address;
    struct {
        uint16_t left, top, right, bottom; /* 10.2 */
        bool interlaced, keeps_odd;
    } scissor;
    uint32_t fill_color;
    uint8_t fog_color[GP_RDP_CHANNELS], blend_color[GP_RDP_CHANNELS];
    uint8_t prim_color[GP_RDP_CHANNELS], env_color[GP_RDP_CHANNELS];
    uint8_t min_lod, prim_lod_fraction;
    uint16_t prim_z, prim_dz;
    uint16_t key_width[3];
    uint8_t key_center[3], key_scale[3];
    uint16_t convert[6]; /* K0 to K5, of 9 bits */
} gp_rdp_settings;

/* Makes whatever settings a command's first word carries. */
void gp_rdp_apply(gp_rdp_settings *settings, uint64_t word);

#ifdef __cplusplus
}
#endif

#endif
