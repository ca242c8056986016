#include "verify/rdp/painter.h"

enum { RDRAM_SIZE = 8 << 20, TEXTURE_ROOM = 0xF0000 };
enum { ALL_SYNCS = 7 };

/* Random bytes and hidden bits, in two records. */
static void stage(rdp_painter *p, uint32_t address, uint32_t size) {
    size = (size + address % 8 + 7) & ~7U;
    address &= ~7U;
    g_autofree uint8_t *bytes = g_malloc(size);
    for (uint32_t i = 0; i < size; i++) {
        static const uint8_t edges[] = {0, 0xFF, 0x7F, 0x80};
        uint32_t bits = g_rand_int(p->dice);
        bytes[i] = bits >> 8 & 7 ? (uint8_t)bits : edges[bits % 4];
    }
    rdp_program_add(p->program, RDP_STAGE_BYTES, address, size, bytes);
    for (uint32_t i = 0; i < size / 2; i++)
        bytes[i] = g_rand_int(p->dice) % 4;
    rdp_program_add(p->program, RDP_STAGE_HIDDEN, address / 2, size / 2, bytes);
}

static void stage_canvas_rows(rdp_painter *p, uint32_t image, uint32_t size) {
    uint32_t row = rdp_bytes_of(p->canvas.image.width, size);
    /* A span may step one pixel past the scissor. */
    stage(p, image + (uint32_t)p->canvas.corner.y * row, CANVAS_HEIGHT * row + 8);
}

uint32_t rdp_stage_texels(rdp_painter *p, uint32_t size) {
    uint32_t address = p->canvas.textures + (uint32_t)below(p->dice, TEXTURE_ROOM / 8) * 8;
    /* A load reads whole words. */
    stage(p, address, size + 16);
    return address;
}

void rdp_stage_depth(rdp_painter *p, rdp_point pixel, uint32_t z, uint32_t dz_exponent) {
    uint32_t exponent = 0;
    while (exponent < 7 && z >> (17 - exponent) & 1)
        exponent++;
    uint32_t mantissa = z >> (6 - MIN(exponent, 6)) & 0x7FF;
    uint32_t stored = exponent << 13 | mantissa << 2 | dz_exponent >> 2;

    const rdp_record *bytes = rdp_record_at(p->program, p->z_record);
    const rdp_record *hidden = rdp_record_at(p->program, p->z_record + 1);
    uint32_t offset = p->canvas.z_address +
                      2 * (uint32_t)(pixel.y * p->canvas.image.width + pixel.x) - bytes->address;
    g_assert(offset < bytes->size);
    uint8_t *data = p->program->data->data;
    data[bytes->data + offset] = (uint8_t)(stored >> 8);
    data[bytes->data + offset + 1] = (uint8_t)stored;
    data[hidden->data + offset / 2] = dz_exponent % 4;
}

void rdp_painter_begin(rdp_painter *p, GRand *dice, rdp_strength strength, rdp_canvas canvas) {
    *p = (rdp_painter){.dice = dice,
                       .strength = strength,
                       .canvas = canvas,
                       .program = rdp_program_new(RDRAM_SIZE),
                       .words = g_array_new(false, false, sizeof(uint64_t))};
    stage_canvas_rows(p, canvas.image.address, canvas.image.size);
    p->z_record = p->program->records->len;
    stage_canvas_rows(p, canvas.z_address, GP_RDP_16_BIT);
}

void rdp_send(rdp_painter *p, uint64_t word) {
    g_array_append_val(p->words, word);
}

rdp_program *rdp_painter_end(rdp_painter *p) {
    if (p->strength == RDP_WILD)
        rdp_spoil_words(p);
    rdp_send(p, rdp_encode_op(GP_RDP_SYNC_FULL));
    rdp_program_add(p->program, RDP_FLUSH_BYTES, 0, 0, NULL);
    rdp_program_add(p->program, RDP_FLUSH_HIDDEN, 0, 0, NULL);
    for (uint32_t i = 0; i < p->words->len;) {
        const uint64_t *command = &g_array_index(p->words, uint64_t, i);
        rdp_program_add_command(p->program, command);
        if (gp_rdp_op_of(*command) == GP_RDP_SYNC_FULL)
            rdp_program_add(p->program, RDP_COMPLETION, 0, 0, NULL);
        i += gp_rdp_command_length(gp_rdp_op_of(*command));
    }
    rdp_program_add(p->program, RDP_END_FRAME, 0, 0, NULL);
    g_array_unref(p->words);
    g_rand_free(p->dice);
    return p->program;
}

/* No sync is taken to stand for another, as in some cores it would not. */
static void sync_if_owed(rdp_painter *p, gp_rdp_op sync) {
    uint32_t bit = 1U << (sync - GP_RDP_SYNC_LOAD);
    if (p->syncs_owed & bit)
        rdp_send(p, rdp_encode_op(sync));
    p->syncs_owed &= ~bit;
}

static void send_if_changed(rdp_painter *p, uint64_t *last, uint64_t word) {
    uint32_t op = gp_rdp_op_of(word);
    if (*last == word || p->withheld >> op & 1)
        return;
    if (op == GP_RDP_SET_TILE || op == GP_RDP_SET_TILE_SIZE)
        sync_if_owed(p, GP_RDP_SYNC_TILE);
    else if (op != GP_RDP_SET_PRIM_COLOR && op != GP_RDP_SET_PRIM_DEPTH && op != GP_RDP_SET_SCISSOR)
        sync_if_owed(p, GP_RDP_SYNC_PIPE);
    rdp_send(p, *last = word);
}

static void send_setting(rdp_painter *p, const gp_rdp_settings *set, gp_rdp_op op) {
    send_if_changed(p, &p->settings[op], rdp_encode_setting(set, op));
}

void rdp_load(rdp_painter *p, gp_rdp_op op, gp_rdp_image image, gp_rdp_tile tile, uint32_t index,
              rdp_box box) {
    sync_if_owed(p, GP_RDP_SYNC_PIPE);
    send_setting(p, &(gp_rdp_settings){.texture_image = image}, GP_RDP_SET_TEXTURE_IMAGE);
    send_if_changed(p, &p->tiles[index], rdp_encode_tile(index, &tile));
    sync_if_owed(p, GP_RDP_SYNC_TILE);
    sync_if_owed(p, GP_RDP_SYNC_LOAD);
    rdp_send(p, rdp_encode_load(op, index, box));
    p->tile_sizes[index] = rdp_encode_load(GP_RDP_SET_TILE_SIZE, index, box);
    p->has_palette &= op == GP_RDP_LOAD_TLUT;
    p->syncs_owed = ALL_SYNCS;
    sync_if_owed(p, GP_RDP_SYNC_PIPE);
}

void rdp_load_palette(rdp_painter *p, int32_t first, int32_t count) {
    int32_t skipped = one_in(p->dice, 4) ? 4 * below(p->dice, 16) : 0;
    uint32_t address = rdp_stage_texels(p, 2 * (uint32_t)(skipped + count));
    rdp_load(p, GP_RDP_LOAD_TLUT, (gp_rdp_image){address, 1, GP_RDP_RGBA, GP_RDP_16_BIT},
             (gp_rdp_tile){.format = GP_RDP_I, .tmem = (uint16_t)(PALETTE_WORD + first)},
             LOADING_TILE, (rdp_box){4 * skipped, 0, 4 * (skipped + count - 1), 0});
    p->has_palette |= count == PALETTE_SIZE;
}

/* All of TMEM is loaded first, so that a tile may look anywhere. */
void rdp_load_what_is_missing(rdp_painter *p, const rdp_draw *d) {
    enum { WIDTH = 64, HEIGHT = 32 };
    if (!p->has_texels) {
        uint32_t address = rdp_stage_texels(p, 2 * WIDTH * HEIGHT);
        rdp_load(p, GP_RDP_LOAD_TILE, (gp_rdp_image){address, WIDTH, GP_RDP_RGBA, GP_RDP_16_BIT},
                 (gp_rdp_tile){.size = GP_RDP_16_BIT, .line = WIDTH / 4}, LOADING_TILE,
                 (rdp_box){0, 0, 4 * (WIDTH - 1), 4 * (HEIGHT - 1)});
        p->has_texels = true;
    }
    if (d->set.modes.tlut && !p->has_palette)
        rdp_load_palette(p, 0, PALETTE_SIZE);
}

static void send_settings(rdp_painter *p, const rdp_draw *d) {
    static const gp_rdp_op for_pipeline[] = {
        GP_RDP_SET_Z_IMAGE,   GP_RDP_SET_COMBINE,     GP_RDP_SET_PRIM_COLOR, GP_RDP_SET_ENV_COLOR,
        GP_RDP_SET_FOG_COLOR, GP_RDP_SET_BLEND_COLOR, GP_RDP_SET_PRIM_DEPTH, GP_RDP_SET_KEY_R,
        GP_RDP_SET_KEY_GB,    GP_RDP_SET_CONVERT};
    if (d->textured)
        rdp_load_what_is_missing(p, d);
    send_setting(p, &d->set, GP_RDP_SET_COLOR_IMAGE);
    send_setting(p, &d->set, GP_RDP_SET_SCISSOR);
    send_setting(p, &d->set, GP_RDP_SET_OTHER_MODES);
    if (d->set.modes.cycle_type == GP_RDP_FILL)
        send_setting(p, &d->set, GP_RDP_SET_FILL_COLOR);
    else
        for (size_t i = 0; i < G_N_ELEMENTS(for_pipeline); i++)
            send_setting(p, &d->set, for_pipeline[i]);
    for (uint32_t i = 0; d->textured && i < GP_RDP_TILES; i++) {
        send_if_changed(p, &p->tiles[i], rdp_encode_tile(i, &d->set.tiles[i]));
        send_if_changed(p, &p->tile_sizes[i], rdp_encode_tile_size(i, &d->set.tiles[i]));
    }
}

static void send_draw(rdp_painter *p, const rdp_draw *d) {
    if (!d->hurries)
        sync_if_owed(p, GP_RDP_SYNC_PIPE);
    send_settings(p, d);
    uint64_t words[GP_RDP_LONGEST_COMMAND] = {0};
    rdp_encode_shape(&d->shape, words);
    for (size_t i = 0; i < G_N_ELEMENTS(d->edge_flips); i++)
        words[i] ^= d->edge_flips[i];
    g_array_append_vals(p->words, words, gp_rdp_command_length(d->shape.op));
    p->syncs_owed = ALL_SYNCS;
}

/* Paints out two columns of an area, in 1-cycle mode so that the scissor needs no rounding. */
static void hide_columns(rdp_painter *p, const rdp_draw *d, int32_t x) {
    rdp_draw cover = rdp_plain_draw(p);
    cover.set.scissor = d->set.scissor;
    cover.shape.corners[0] = (rdp_point){4 * x, 4 * d->area.top};
    cover.shape.corners[1] = (rdp_point){4 * (x + 2), 4 * d->area.bottom};
    rdp_make_legal(p, &cover);
    send_draw(p, &cover);
}

void rdp_paint(rdp_painter *p, const rdp_draw *draw) {
    rdp_draw d = *draw;
    bool spoils_sides = rdp_make_legal(p, &d);
    if (p->strength == RDP_WILD)
        rdp_make_wild(p, &d);
    send_draw(p, &d);
    if (spoils_sides && p->strength == RDP_LEGAL) {
        hide_columns(p, &d, d.area.left);
        hide_columns(p, &d, d.area.right - 2);
    }
}

rdp_draw rdp_plain_draw(const rdp_painter *p) {
    const gp_rdp_blend unblended = {.a = GP_RDP_A_ZERO, .b = GP_RDP_B_ONE};
    rdp_point corner = p->canvas.corner;
    int32_t x = corner.x + (int32_t)(p->cell % CELL_COLUMNS) * CELL_WIDTH;
    int32_t y = corner.y + (int32_t)(p->cell / CELL_COLUMNS) * CELL_HEIGHT;
    return (rdp_draw){
        .set = {.modes = {.filters = {true, true},
                          .color_dither = GP_RDP_DITHER_NONE,
                          .alpha_dither = GP_RDP_DITHER_NONE,
                          .blend = {unblended, unblended},
                          .coverage_mode = GP_RDP_COVERAGE_FULL},
                .combine = {rdp_showing(IN_PRIM), rdp_showing(IN_COMBINED)},
                .color_image = p->canvas.image,
                .z_address = p->canvas.z_address,
                .scissor = {(uint16_t)(4 * corner.x), (uint16_t)(4 * corner.y),
                            (uint16_t)(4 * (corner.x + CANVAS_WIDTH)),
                            (uint16_t)(4 * (corner.y + CANVAS_HEIGHT)), false, false}},
        .shape = {.op = GP_RDP_FILL_RECTANGLE,
                  .corners = {{4 * x, 4 * y}, {4 * (x + CELL_WIDTH), 4 * (y + CELL_HEIGHT)}},
                  .origin = {x + CELL_WIDTH / 2, y + CELL_HEIGHT / 2}},
        .area = {x, y, x + CELL_WIDTH, y + CELL_HEIGHT}};
}
