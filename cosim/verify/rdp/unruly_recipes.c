/* What only a core with our schedule must draw as the model does: noise, stale inputs, and settings
 * that n64brew lists as hazards. */
#include "verify/rdp/recipes.h"

enum { A_NOISE = 7, ALPHA_NOISE = GP_RDP_DITHER_NOISE, FORMATS = 8, SIZES = 4, TEXEL_BITS = 21 };
enum { READS_TEXELS = READS_TEXEL0 | READS_TEXEL1 };

static void either_cycle_type(rdp_painter *p, rdp_draw *d) {
    d->set.modes.cycle_type = one_in(p->dice, 2) ? GP_RDP_TWO_CYCLE : GP_RDP_ONE_CYCLE;
}

/* One use at a time, as any of them makes the registers shift. Some only seem to be uses. */
static void noise(rdp_painter *p, rdp_draw *d) {
    enum { FIRST_A, SECOND_A, COLOR, ALPHA, THRESHOLD, IDLE_THRESHOLD, USES };
    gp_rdp_modes *m = &d->set.modes;
    either_cycle_type(p, d);
    rdp_add_shade(p, d);
    rdp_add_constants(p, d);
    m->force_blend = d->varies_idle_cycle = true;
    m->blend[0] = m->blend[1] = (gp_rdp_blend){.m = GP_RDP_BLEND_FOG};
    m->alpha_dither = (uint8_t)(one_in(p->dice, 2) ? below(p->dice, 2) : GP_RDP_DITHER_NONE);
    uint32_t use = p->turn % USES;
    if (use <= SECOND_A)
        rdp_mix_color(&d->set.combine[use], A_NOISE, IN_ENV, IN_PRIM, IN_SHADE);
    m->color_dither = use == COLOR ? GP_RDP_DITHER_NOISE : m->color_dither;
    m->alpha_dither = use == ALPHA ? ALPHA_NOISE : m->alpha_dither;
    m->noise_threshold = use >= THRESHOLD;
    m->alpha_compare = use == THRESHOLD || (use != IDLE_THRESHOLD && one_in(p->dice, 4));
}

static void stale_combined(rdp_painter *p, rdp_draw *d) {
    either_cycle_type(p, d);
    rdp_add_blender(p, d);
    rdp_add_combiner(p, d, READS_COMBINED);
    d->set.combine[0] = d->set.combine[1];
    d->set.modes.force_blend = true;
}

/* Each way for the blender to show memory's colour is often the only one. */
static void stale_memory(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    either_cycle_type(p, d);
    rdp_add_blender(p, d);
    if (one_in(p->dice, 3)) {
        rdp_add_depth(p, d);
        m->z_compare = true;
    }
    m->blend[1].p = GP_RDP_BLEND_PIXEL;
    m->blend[1].m = GP_RDP_BLEND_COLOR;
    m->blend[0].b = one_in(p->dice, 2) ? GP_RDP_B_MEMORY : m->blend[0].b;
    gp_rdp_blend *cycle = &m->blend[p->turn % 2];
    *(p->turn / 2 % 3 ? &cycle->m : &cycle->p) = GP_RDP_BLEND_MEMORY;
    m->image_read = one_in(p->dice, 3);
    m->force_blend = one_in(p->dice, 3);
    m->antialias = one_in(p->dice, 3);
    m->color_on_coverage = one_in(p->dice, 4);
    m->coverage_mode = (uint8_t)below(p->dice, 4);
}

/* Spans of every length to 12, whose last pixels look at the next line. */
static void span_ends(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    uint8_t cycle_type = (uint8_t)p->variant;
    rdp_add_level_of_detail(p, d);
    m->cycle_type = cycle_type;
    for (uint32_t i = GP_RDP_S; i <= GP_RDP_T; i++)
        rdp_tilt(p, d, i, between(p->dice, TEXEL_BITS, TEXEL_BITS + 3));
    rdp_mix_color(&d->set.combine[cycle_type], IN_TEXEL1, IN_TEXEL0,
                  one_in(p->dice, 2) ? C_LOD_FRACTION : IN_ENV,
                  cycle_type == GP_RDP_TWO_CYCLE ? IN_COMBINED : IN_TEXEL0);
    m->alpha_compare = one_in(p->dice, 4);
    if (one_in(p->dice, 3))
        d->set.scissor.left = (uint16_t)(4 * d->area.left + below(p->dice, 2 * CELL_WIDTH));
    if (one_in(p->dice, 3))
        d->set.scissor.right = (uint16_t)(4 * d->area.right - below(p->dice, 2 * CELL_WIDTH));
}

static void each_format(rdp_painter *p, rdp_draw *d) {
    d->set.modes.tlut = one_in(p->dice, 4);
    d->set.modes.tlut_is_ia = one_in(p->dice, 2);
    FOR_EACH_TILE (tile, d) {
        rdp_set_format(tile, p->turn % 3 ? p->turn / 3 * 2 + p->turn % 3
                                         : GP_RDP_YUV * SIZES + p->turn / 3 % SIZES);
        tile->format %= FORMATS;
        tile->palette = (uint8_t)below(p->dice, 16);
        tile->tmem = (uint16_t)below(p->dice, TMEM_WORDS);
    }
}

static void any_texels(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    rdp_add_two_textures(p, d);
    if (one_in(p->dice, 2))
        rdp_add_wrapping(p, d);
    each_format(p, d);
    m->filters[0] = !one_in(p->dice, 4);
    m->filters[1] = !one_in(p->dice, 3);
    m->convert_one = one_in(p->dice, 4);
    m->mid_texel = one_in(p->dice, 2);
    rdp_mix_color(&d->set.combine[1], IN_ENV, IN_COMBINED, C_ALPHA_OF + IN_COMBINED, IN_COMBINED);
}

static void any_copy(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    rdp_add_texture(p, d);
    rdp_add_constants(p, d);
    if (one_in(p->dice, 2))
        rdp_add_wrapping(p, d);
    each_format(p, d);
    m->cycle_type = GP_RDP_COPY;
    m->alpha_compare = one_in(p->dice, 2);
    m->noise_threshold = one_in(p->dice, 2);
    m->four_texels = one_in(p->dice, 2);
    if (!gp_rdp_is_triangle(d->shape.op))
        d->shape.op = GP_RDP_TEXTURE_RECTANGLE;
    d->set.color_image.size = (uint8_t)(one_in(p->dice, 8) ? 0 : between(p->dice, 1, 2));
    d->set.color_image.address += (uint32_t)below(p->dice, 8);
}

/* The image and the tile need not match, and nothing is aligned. All that was near is then shown.
 */
static void any_load(rdp_painter *p, rdp_draw *d) {
    static const gp_rdp_op ops[] = {GP_RDP_LOAD_TILE, GP_RDP_LOAD_BLOCK, GP_RDP_LOAD_TLUT};
    enum { WIDEST = 32, ROWS = 8, LONGEST_ROW = 1024 };
    gp_rdp_op op = ops[p->turn % G_N_ELEMENTS(ops)];
    rdp_add_texture(p, d);
    rdp_load_what_is_missing(p, d);
    gp_rdp_tile loading = {.line = CELL_WIDTH / 4, .tmem = (uint16_t)below(p->dice, TMEM_WORDS)};
    rdp_set_format(&loading, (uint32_t)below(p->dice, 5 * SIZES));
    gp_rdp_image image = {.address = rdp_stage_texels(p, 4 * (WIDEST * ROWS + LONGEST_ROW))};
    image.address += (uint32_t)below(p->dice, 8);
    image.width = (uint16_t)between(p->dice, 1, WIDEST);
    image.size = (uint8_t)between(p->dice, GP_RDP_8_BIT, GP_RDP_32_BIT);
    rdp_box box = {.left = below(p->dice, one_in(p->dice, 4) ? LONGEST_ROW - 128 : 32)};
    box.right = box.left + below(p->dice, 4 * CELL_WIDTH);
    box.top = below(p->dice, ROWS);
    box.bottom = op == GP_RDP_LOAD_BLOCK  ? edgy(p->dice, 12)
                 : op == GP_RDP_LOAD_TLUT ? box.top | below(p->dice, 4)
                                          : box.top + below(p->dice, 3 * ROWS);
    rdp_load(p, op, image, loading, (uint32_t)below(p->dice, GP_RDP_TILES), box);
    FOR_EACH_TILE (tile, d) {
        rdp_set_format(tile, FORMAT(RGBA, 32));
        tile->line = loading.line;
        tile->tmem = loading.tmem;
    }
    d->set.modes.force_blend = true;
    d->set.modes.blend[1] = (gp_rdp_blend){.m = GP_RDP_BLEND_FOG};
}

static void any_image(rdp_painter *p, rdp_draw *d) {
    gp_rdp_image *image = &d->set.color_image;
    rdp_add_blender(p, d);
    rdp_add_depth(p, d);
    d->set.modes.force_blend = d->set.modes.antialias = true;
    d->set.modes.z_compare = one_in(p->dice, 3);
    d->set.modes.prim_depth = one_in(p->dice, 2);
    d->set.modes.coverage_mode = (uint8_t)below(p->dice, 4);
    d->set.prim_z = (uint16_t)edgy(p->dice, 15);
    d->set.prim_dz = (uint16_t)any_scale(p->dice, 2, 16);
    image->size = p->turn % SIZES;
    image->format = (uint8_t)below(p->dice, FORMATS);
    image->address += (uint32_t)below(p->dice, 8);
    d->set.z_address += (uint32_t)below(p->dice, 8);
    /* Fill mode may update Z only from the primitive's. */
    if (image->size != GP_RDP_4_BIT && one_in(p->dice, 4))
        d->set.modes = (gp_rdp_modes){
            .cycle_type = GP_RDP_FILL, .z_update = true, .prim_depth = true, .alpha_compare = true};
    d->set.fill_color = g_rand_int(p->dice);
}

/* The modes read every attribute, and each primitive lacks some. Its spare bits are random. */
static void absent(rdp_painter *p, rdp_draw *d) {
    static const uint8_t rectangles[] = {GP_RDP_FILL_RECTANGLE, GP_RDP_TEXTURE_RECTANGLE,
                                         GP_RDP_FILL_RECTANGLE, GP_RDP_TEXTURE_RECTANGLE_FLIP};
    rdp_add_level_of_detail(p, d);
    rdp_add_shade(p, d);
    rdp_add_depth(p, d);
    rdp_mix_color(&d->set.combine[1], IN_ENV, IN_SHADE, IN_PRIM, IN_COMBINED);
    d->set.modes.perspective &= one_in(p->dice, 4);
    d->keeps_op = true;
    if (p->cell < G_N_ELEMENTS(rectangles)) {
        d->shape.op = rectangles[p->cell];
        rdp_cover_area(p, d);
        d->edge_flips[0] = any_word(p->dice) & 0xC0000000FF000000;
        return;
    }
    d->shape.op = (uint8_t)(GP_RDP_TRIANGLE + p->cell % 8);
    for (uint32_t i = 0; i < G_N_ELEMENTS(d->edge_flips); i++)
        d->edge_flips[i] = any_word(p->dice) & (i ? 0xF000000140000007 : 0xC040C000C000C000);
}

/* Some settings are never sent, and so stay as at power-on. */
static void unset(rdp_painter *p, rdp_draw *d) {
    static const gp_rdp_op ops[] = {
        GP_RDP_SET_KEY_GB,     GP_RDP_SET_KEY_R,      GP_RDP_SET_CONVERT,   GP_RDP_SET_PRIM_DEPTH,
        GP_RDP_SET_FILL_COLOR, GP_RDP_SET_FOG_COLOR,  GP_RDP_SET_ENV_COLOR, GP_RDP_SET_BLEND_COLOR,
        GP_RDP_SET_Z_IMAGE,    GP_RDP_SET_PRIM_COLOR, GP_RDP_SET_COMBINE,   GP_RDP_SET_OTHER_MODES};
    uint32_t scene = p->turn / CELLS;
    for (uint32_t i = 0; i < G_N_ELEMENTS(ops); i++)
        p->withheld |= (uint64_t)(i % 4 == scene % 4) << ops[i];
    p->has_texels = p->has_palette = true;
    either_cycle_type(p, d);
    rdp_add_texture_triangle(p, d);
    rdp_add_blender(p, d);
    rdp_add_combiner(p, d, READS_TEXELS | READS_COMBINED);
    rdp_add_depth(p, d);
    d->set.modes.force_blend = true;
    d->set.modes.prim_depth = one_in(p->dice, 2);
    d->set.modes.key = one_in(p->dice, 4);
    if (p->cell == CELLS - 1)
        d->set.modes = (gp_rdp_modes){.cycle_type = GP_RDP_FILL};
}

static const rdp_recipe recipes[] = {
    {{"noise", "each use of noise", 6}, noise, .canvas = ON_32_BIT},
    {{"stale-combined", "COMBINED in the first cycle", 2}, stale_combined, .canvas = ON_EITHER},
    {{"stale-memory", "memory's colour in the first cycle, or without image read", 8},
     stale_memory,
     .canvas = ON_EITHER},
    {{"one-cycle-ends", "LOD and TEX1 to the ends of spans, in 1-cycle mode", 6},
     span_ends,
     GP_RDP_ONE_CYCLE,
     .canvas = ON_32_BIT},
    {{"two-cycle-ends", "LOD and TEX1 to the ends of spans, in 2-cycle mode", 6},
     span_ends,
     GP_RDP_TWO_CYCLE,
     .canvas = ON_32_BIT},
    {{"any-texels", "every format and size, filtered or converted", 8},
     any_texels,
     .canvas = ON_32_BIT},
    {{"any-copy", "copy mode with any texels, shapes and images", 8},
     any_copy,
     .canvas = ON_32_BIT},
    {{"any-load", "loads that are unaligned or mismatched", 8}, any_load, .canvas = ON_32_BIT},
    {{"any-image", "colour images of every format, size and alignment", 4},
     any_image,
     .canvas = ON_32_BIT},
    {{"absent", "attributes that a primitive lacks, and its spare bits", 3},
     absent,
     .canvas = ON_32_BIT},
    {{"unset", "settings and TMEM as they are at power-on", 4}, unset, .canvas = ON_32_BIT},
};

const rdp_chapter rdp_unruly_recipes = {recipes, G_N_ELEMENTS(recipes)};
