/* Builds a program, one draw at a time. The canvas is a grid of cells over random pixels, and each
 * draw has a cell to itself, so that none hides another's mistakes. */
#ifndef VERIFY_RDP_PAINTER_H
#define VERIFY_RDP_PAINTER_H

#include "sockets/rdp/encode.h"
#include "verify/rdp/dice.h"
#include "verify/rdp_programs.h"

enum { CELL_WIDTH = 24, CELL_HEIGHT = 8, CELL_COLUMNS = 4, CELL_ROWS = 3 };
enum {
    CELLS = CELL_COLUMNS * CELL_ROWS,
    CANVAS_WIDTH = CELL_COLUMNS * CELL_WIDTH,
    CANVAS_HEIGHT = CELL_ROWS * CELL_HEIGHT,
};
enum { LOADING_TILE = 7, TMEM_WORDS = 512, PALETTE_WORD = 256, PALETTE_SIZE = 256 };

/* The combiner's codes that mean the same in most places, and then some that have one place. */
enum { IN_COMBINED, IN_TEXEL0, IN_TEXEL1, IN_PRIM, IN_SHADE, IN_ENV, IN_ONE, IN_ZERO = 31 };
enum { B_KEY_CENTER = 6, B_K4, C_KEY_SCALE = 6, C_ALPHA_OF, C_LOD_FRACTION = 13, C_K5 = 15 };

static inline gp_rdp_combine rdp_showing(uint8_t input) {
    return (gp_rdp_combine){{IN_ZERO, IN_ZERO, IN_ZERO, input}, {IN_ZERO, IN_ZERO, IN_ZERO, input}};
}

static inline void rdp_mix_color(gp_rdp_combine *cycle, uint8_t a, uint8_t b, uint8_t c,
                                 uint8_t d) {
    memcpy(cycle->color, (uint8_t[]){a, b, c, d}, GP_RDP_OPERANDS);
}

typedef struct {
    gp_rdp_image image;
    uint32_t z_address, textures;
    rdp_point corner;
} rdp_canvas;

typedef struct {
    GRand *dice;
    rdp_strength strength;
    rdp_canvas canvas;
    uint32_t cell;
    uint32_t turn;    /* counts a family's draws, so that it can try each of something */
    uint32_t variant; /* of the recipe in hand */
    bool has_texels, has_palette;

    rdp_program *program; /* only memory, until the end */
    GArray *words;
    uint64_t settings[64], tiles[GP_RDP_TILES], tile_sizes[GP_RDP_TILES]; /* as last sent, or 0 */
    uint64_t withheld; /* a bit for each Set command that is never sent */
    uint32_t syncs_owed;
    size_t z_record; /* and its hidden bits are the next */
} rdp_painter;

/* In 1-cycle mode, only the first combiner cycle and the second blender cycle are given here. */
typedef struct {
    gp_rdp_settings set;
    rdp_shape shape;
    rdp_box area; /* in pixels */
    bool textured;
    bool hurries;           /* has no sync before it but what its settings need */
    bool varies_idle_cycle; /* the one that 1-cycle mode ignores */
    bool keeps_op;          /* even if it lacks an attribute that the modes read */
    uint64_t edge_flips[4]; /* bits to invert in the primitive's first words */
} rdp_draw;

/* painter.c. Takes over the dice. */
void rdp_painter_begin(rdp_painter *p, GRand *dice, rdp_strength strength, rdp_canvas canvas);
rdp_program *rdp_painter_end(rdp_painter *p);

/* A rectangle of primitive colour in 1-cycle mode, filling the cell in hand. */
rdp_draw rdp_plain_draw(const rdp_painter *p);
void rdp_paint(rdp_painter *p, const rdp_draw *draw);
void rdp_send(rdp_painter *p, uint64_t word);

/* Returns the address of some new random bytes. */
uint32_t rdp_stage_texels(rdp_painter *p, uint32_t size);
void rdp_load(rdp_painter *p, gp_rdp_op op, gp_rdp_image image, gp_rdp_tile tile, uint32_t index,
              rdp_box box);
void rdp_load_palette(rdp_painter *p, int32_t first, int32_t count);
void rdp_load_what_is_missing(rdp_painter *p, const rdp_draw *d);

/* Sets what a pixel of the canvas has in the Z image before the first command. */
void rdp_stage_depth(rdp_painter *p, rdp_point pixel, uint32_t z, uint32_t dz_exponent);

static inline uint32_t rdp_bytes_of(uint32_t pixels, uint32_t size) {
    return pixels << size >> 1;
}

/* legal.c. What a combiner's operand may read, besides constants. */
enum {
    READS_COMBINED = 1 << IN_COMBINED,
    READS_TEXEL0 = 1 << IN_TEXEL0,
    READS_TEXEL1 = 1 << IN_TEXEL1,
    READS_SHADE = 1 << IN_SHADE,
    READS_LOD = 1 << 6,
    READS_NOISE = 1 << 7,
};
uint32_t rdp_operand_reads(bool is_alpha, uint32_t place, uint32_t code);

/* Gives a draw the attributes and modes that its other modes need. Returns whether it then looks at
 * the next pixel, so that a console leaves garbage at the sides of its area. */
bool rdp_make_legal(rdp_painter *p, rdp_draw *d);

/* wild.c */
void rdp_make_wild(rdp_painter *p, rdp_draw *d);
/* Flips bits in the words sent, and drops the commands that would break a promise. */
void rdp_spoil_words(rdp_painter *p);

#endif
