/* Loads, each shown with the texels around it, and copy mode. */
#include "verify/rdp/recipes.h"

enum { LARGEST_BLOCK = 2048, DXT_ONE = 2048 };

static uint32_t any_loaded_format(rdp_painter *p) {
    static const uint8_t formats[] = {FORMAT(RGBA, 16), FORMAT(I, 8), FORMAT(RGBA, 32),
                                      FORMAT(IA, 16), FORMAT(IA, 8)};
    return p->variant ? p->variant : formats[p->turn % G_N_ELEMENTS(formats)];
}

/* Every tile becomes one of this format, anywhere in TMEM. */
static gp_rdp_tile *begin_load(rdp_painter *p, rdp_draw *d, uint32_t format) {
    rdp_add_texture(p, d);
    d->set.modes.tlut = false;
    rdp_load_what_is_missing(p, d);
    rdp_show(p, d, IN_TEXEL0);
    bool is_split = format == FORMAT(RGBA, 32) || format == FORMAT(YUV, 16);
    FOR_EACH_TILE (tile, d) {
        rdp_set_format(tile, format);
        tile->tmem = (uint16_t)below(p->dice, is_split ? TMEM_WORDS / 2 : TMEM_WORDS);
    }
    d->set.modes.filters[0] = format != FORMAT(YUV, 16);
    if (!d->set.modes.filters[0])
        rdp_add_constants(p, d);
    return &d->set.tiles[d->shape.tile];
}

/* An image with random texels in those rows. */
static gp_rdp_image staged_image(rdp_painter *p, const gp_rdp_tile *tile, int32_t width,
                                 int32_t first_row, int32_t rows) {
    uint32_t row_size = rdp_bytes_of((uint32_t)width, tile->size);
    uint32_t address = rdp_stage_texels(p, row_size * (uint32_t)rows);
    return (gp_rdp_image){address - (row_size * (uint32_t)first_row & ~7U), (uint16_t)width,
                          tile->format, tile->size};
}

static int32_t any_first_row(rdp_painter *p, int32_t width) {
    int32_t rows_below = (int32_t)p->canvas.textures / (4 * width);
    return one_in(p->dice, 2) ? below(p->dice, 4)
                              : below(p->dice, MIN(rows_below, 1024 - CELL_HEIGHT));
}

/* The tile keeps the size that the load gave it. A mask stops it from clamping there. */
static void load_and_show(rdp_painter *p, rdp_draw *d, gp_rdp_image image, rdp_box texels) {
    gp_rdp_tile *tile = &d->set.tiles[d->shape.tile];
    rdp_box box = {4 * texels.left, 4 * texels.top, 4 * texels.right, 4 * texels.bottom};
    uint8_t mask = one_in(p->dice, 4) ? 0 : 5;
    tile->s = (gp_rdp_tile_axis){(uint16_t)box.left, (uint16_t)box.right, .mask = mask};
    tile->t = (gp_rdp_tile_axis){(uint16_t)box.top, (uint16_t)box.bottom, .mask = mask};
    rdp_load(p, GP_RDP_LOAD_TILE, image, *tile, d->shape.tile, box);
    d->shape.planes[GP_RDP_S].at_origin = (texels.left + CELL_WIDTH / 2LL) * RDP_TEXEL;
    d->shape.planes[GP_RDP_T].at_origin = (texels.top + CELL_HEIGHT / 2LL) * RDP_TEXEL;
}

static void load_tile(rdp_painter *p, rdp_draw *d) {
    gp_rdp_tile *tile = begin_load(p, d, any_loaded_format(p));
    int32_t odd = tile->format == GP_RDP_YUV; /* its texels come in pairs */
    int32_t last_column = below(p->dice, CELL_WIDTH) | odd, last_row = below(p->dice, CELL_HEIGHT);
    int32_t width = between(p->dice, CELL_WIDTH, one_in(p->dice, 4) ? 1024 : 64) & ~odd;
    int32_t left = below(p->dice, width - last_column) & ~odd, top = any_first_row(p, width);
    left = MIN(left, 1024 - CELL_WIDTH);
    tile->line = one_in(p->dice, 6) ? (uint16_t)between(p->dice, 10, TMEM_WORDS - 1) : tile->line;
    load_and_show(p, d, staged_image(p, tile, width, top, last_row + 1),
                  (rdp_box){left, top, left + last_column, top + last_row});
}

static void load_block(rdp_painter *p, rdp_draw *d) {
    gp_rdp_tile *tile = begin_load(p, d, any_loaded_format(p));
    bool is_split = tile->size == GP_RDP_32_BIT || tile->format == GP_RDP_YUV;
    int32_t line = between(p->dice, 1, 6), words = is_split ? 2 * line : line;
    int32_t width = words * 16 >> tile->size;
    int32_t texels = between(p->dice, width, width * CELL_HEIGHT) | (tile->format == GP_RDP_YUV);
    int32_t dxt = one_in(p->dice, 4) ? edgy(p->dice, 11) : (DXT_ONE + words - 1) / words;
    bool is_long = p->turn % CELLS == 0;
    if (is_long)
        texels = (LARGEST_BLOCK >> (tile->size == GP_RDP_32_BIT)) - 1;
    int32_t left = is_long ? 0 : 8 * below(p->dice, 8), top = any_first_row(p, width);
    gp_rdp_tile loading = {.format = tile->format, .size = tile->size, .tmem = tile->tmem};
    rdp_load(p, GP_RDP_LOAD_BLOCK, staged_image(p, tile, width, top, (left + texels) / width + 1),
             loading, (uint32_t)below(p->dice, GP_RDP_TILES),
             (rdp_box){left, top, left + texels, dxt});
    tile->line = (uint16_t)(is_long ? between(p->dice, 30, 70) : line);
}

static void load_part_of_tlut(rdp_painter *p, rdp_draw *d) {
    rdp_add_texture(p, d);
    d->set.modes.tlut = true;
    rdp_load_what_is_missing(p, d);
    int32_t palette = below(p->dice, 16);
    int32_t count = between(p->dice, 1, one_in(p->dice, 2) ? 16 : PALETTE_SIZE - 16 * palette);
    rdp_load_palette(p, 16 * palette, count);
    FOR_EACH_TILE (tile, d) {
        rdp_set_format(tile, count > 16 ? FORMAT(CI, 8) : FORMAT(CI, 4));
        tile->palette = (uint8_t)palette;
    }
}

/* Draws in the cell, loads that, and draws it over itself a little to one side. */
static void render_to_texture(rdp_painter *p, rdp_draw *d) {
    gp_rdp_image image = p->canvas.image;
    begin_load(p, d, (uint32_t)image.format << 2 | image.size);
    rdp_draw first = rdp_plain_draw(p);
    rdp_add_shade(p, &first);
    rdp_paint(p, &first);
    rdp_point corner = {first.area.left, first.area.top};
    load_and_show(
        p, d, image,
        (rdp_box){corner.x, corner.y, corner.x + CELL_WIDTH - 1, corner.y + CELL_HEIGHT - 1});
    d->shape.planes[GP_RDP_S].at_origin += (int64_t)RDP_TEXEL * between(p->dice, 1, 3);
}

/* A step takes 64 bits, so S moves on by that many texels. */
static void copy(rdp_painter *p, rdp_draw *d) {
    uint8_t size = p->canvas.image.size;
    if (size == GP_RDP_32_BIT)
        return;
    rdp_add_texture(p, d);
    d->set.modes = (gp_rdp_modes){.cycle_type = GP_RDP_COPY};
    d->shape.op = GP_RDP_TEXTURE_RECTANGLE;
    FOR_EACH_TILE (tile, d)
        rdp_set_format(tile, size == GP_RDP_8_BIT ? FORMAT(I, 8) : FORMAT(RGBA, 16));
    d->shape.corners[0].x += 4 * below(p->dice, 5);
    d->shape.corners[1].x -= 4 * between(p->dice, 1, 8);
    d->shape.corners[1].y -= 4;
    rdp_plane *s = &d->shape.planes[GP_RDP_S];
    s->per_x = (int64_t)RDP_TEXEL * (16 >> size);
    s->at_origin = s->per_x * (CELL_WIDTH / 2) + (int64_t)RDP_TEXEL * below(p->dice, 8);
}

static void copy_alpha(rdp_painter *p, rdp_draw *d) {
    copy(p, d);
    d->set.modes.alpha_compare = p->canvas.image.size == GP_RDP_16_BIT;
}

static void copy_tlut(rdp_painter *p, rdp_draw *d) {
    copy(p, d);
    if (p->canvas.image.size != GP_RDP_16_BIT)
        return;
    d->set.modes.tlut = true;
    d->set.modes.alpha_compare = one_in(p->dice, 3);
    FOR_EACH_TILE (tile, d) {
        rdp_set_format(tile, p->turn % 2 ? FORMAT(CI, 4) : FORMAT(CI, 8));
        tile->palette = (uint8_t)below(p->dice, 16);
    }
}

static void copy_wrapped(rdp_painter *p, rdp_draw *d) {
    if (one_in(p->dice, 3))
        copy_tlut(p, d);
    else
        copy(p, d);
    FOR_EACH_TILE (tile, d) {
        gp_rdp_tile_axis *axes[] = {&tile->s, &tile->t};
        for (size_t i = 0; i < G_N_ELEMENTS(axes); i++) {
            axes[i]->low = (uint16_t)edgy(p->dice, 12);
            axes[i]->mask = (uint8_t)between(p->dice, 1, one_in(p->dice, 2) ? 4 : 10);
            axes[i]->mirror = one_in(p->dice, 2);
            axes[i]->shift = (uint8_t)(one_in(p->dice, 3) ? below(p->dice, 16) : 0);
        }
        tile->tmem = (uint16_t)edgy(p->dice, 9);
    }
}

/* Not a way to scale: each step still takes neighbouring texels. */
static void copy_stepped(rdp_painter *p, rdp_draw *d) {
    copy_wrapped(p, d);
    d->shape.planes[GP_RDP_S].per_x = any_scale(p->dice, 21, 25);
    d->shape.planes[GP_RDP_T].per_y = any_scale(p->dice, 20, 23);
}

static const rdp_recipe recipes[] = {
    {{"load-tile", "Load Tile from any part of an image", 6}, load_tile, .canvas = ON_32_BIT},
    {{"load-block", "Load Block, and its DxT", 6}, load_block, .canvas = ON_32_BIT},
    {{"load-tlut", "loading part of a TLUT", 2}, load_part_of_tlut, .canvas = ON_32_BIT},
    {{"yuv-tile", "YUV texels, by Load Tile", 2}, load_tile, FORMAT(YUV, 16), .canvas = ON_32_BIT},
    {{"yuv-block", "YUV texels, by Load Block", 2},
     load_block,
     FORMAT(YUV, 16),
     .canvas = ON_32_BIT},
    {{"render-to-texture", "loading what was just drawn", 3}, render_to_texture, .canvas = ON_ANY},
    {{"copy16", "copy mode on a 16-bit image", 2}, copy, 0, ON_16_BIT, true},
    {{"copy8", "copy mode on an 8-bit image", 2}, copy, 0, ON_8_BIT, true},
    {{"copy-alpha", "alpha compare in copy mode", 1}, copy_alpha, 0, ON_16_BIT, true},
    {{"copy-tlut", "a TLUT in copy mode", 2}, copy_tlut, 0, ON_16_BIT, true},
    {{"copy-wrap", "mask, mirror and shift in copy mode", 3}, copy_wrapped, 0, ON_16_BIT, true},
    {{"copy-step", "other steps than four texels in copy mode", 2},
     copy_stepped,
     0,
     ON_16_BIT,
     true},
};

const rdp_chapter rdp_load_recipes = {recipes, G_N_ELEMENTS(recipes)};
