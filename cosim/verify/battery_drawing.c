#include "verify/battery_drawing.h"

#include "sockets/nes/probes.h"
#include "verify/scene.h"

#include <string.h>

enum { POSTRENDER_LINE = 240, TALL_SPRITES = 0x20 };

/* ---- Pictures and scrolling ---- */

rom_program *program_picture(gp_nes_config config) {
    static const view views[] = {{0x08, RENDER_ALL, 0, 0},
                                 {0x11, 0x18, 83, 101},
                                 {0x22, RENDER_ALL | GP_MASK_GREY, 255, 239},
                                 {0x33, 0xB4, 4, 8}};
    timed_program *t = timed_begin(config, "scrolling, sprites, clipping and colour");
    emit_scene(t, 1);
    for (uint32_t i = 0; i < G_N_ELEMENTS(views); i++)
        emit_frame(t, views[i], i);
    timed_wait_near(t, QUIET_LINE + 10, 0, 0);
    t->program->has_result = true;
    return timed_end(t);
}

/* Row 29 leads to the other nametable. Rows 30 and 31 show attribute bytes as tiles, and lead back
 * to the top of the same one. Only horizontal mirroring makes the two look different. */
static rom_program *vertical_wrap(gp_nes_config config) {
    static const view views[] = {
        {0x00, RENDER_ALL, 0, 248}, {0x02, RENDER_ALL, 21, 243}, {0x01, RENDER_ALL, 200, 232}};
    timed_program *t = timed_begin(config, "scrolling past the foot of a nametable");
    t->program->rom.mirroring = GP_MIRROR_HORIZONTAL;
    emit_scene(t, 4);
    for (uint32_t i = 0; i < G_N_ELEMENTS(views); i++)
        emit_frame(t, views[i], i);
    timed_wait_near(t, QUIET_LINE + 10, 0, 0);
    t->program->has_result = true;
    return timed_end(t);
}

/* The last two writes of a split fall after the reload at dot 257 and before the fetches from dot
 * 321, clear of both. Any before them come earlier in the line, and change only t. */
static rom_program *splits(gp_nes_config config) {
    enum { FIRST_LINE = 20, LINES_APART = 27, EARLY_DOT = 150, HBLANK_DOT = 275, WRITES = 4 };
    enum { SCROLL = PPU_REGISTER(PPUSCROLL), ADDR = PPU_REGISTER(PPUADDR) };
    static const struct {
        uint16_t addr;
        uint8_t value;
    } writes[][WRITES] = {
        {{0}, {0}, {SCROLL, 93}, {SCROLL, 77}},                       /* X moves, and Y does not */
        {{0}, {0}, {ADDR, 0x25}, {ADDR, 0x4B}},                       /* v is loaded at once */
        {{ADDR, 0x08}, {SCROLL, 0x6E}, {SCROLL, 0x33}, {ADDR, 0xA6}}, /* both, to the pixel */
        {{0}, {0}, {ADDR, 0x50}, {ADDR, 0x9F}},                       /* bit 14 is cleared */
        {{0}, {0}, {0}, {CTRL, 0x13}},                                /* only X's nametable moves */
        {{0}, {0}, {ADDR, 0x03}, {ADDR, 0xC2}},                       /* into the attributes */
        {{ADDR, 0x04}, {SCROLL, 0xEF}, {SCROLL, 0xF8}, {ADDR, 0xBF}}, /* onto the last line */
    };
    const uint32_t read_line = FIRST_LINE + G_N_ELEMENTS(writes) * LINES_APART;
    timed_program *t = timed_begin(config, "scroll splits in hblank");
    emit_scene(t, 5);
    /* The $2007 read may spoil a sprite's fetch, so its line has none. */
    for (uint8_t *y = t->as->memory + OAM_DATA; y < t->as->memory + OAM_DATA + 256; y += 4) {
        if (read_line - *y < 8)
            *y = OFF_SCREEN;
    }
    emit_frame(t, (view){.mask = RENDER_ALL, .scroll_x = 10, .scroll_y = 30}, 0);
    for (uint32_t i = 0; i < G_N_ELEMENTS(writes); i++) {
        for (uint32_t n = 0; n < WRITES; n++) {
            if (n % 2 == 0)
                timed_wait_near(t, FIRST_LINE + i * LINES_APART, n ? HBLANK_DOT : EARLY_DOT,
                                STORE_LEAD);
            if (writes[i][n].addr)
                emit_store(t->as, writes[i][n].addr, writes[i][n].value);
        }
    }
    /* While rendering, a $2007 access steps both coarse X and Y. */
    timed_wait_near(t, read_line, HBLANK_DOT, READ_LEAD);
    OP(t->as, LDA, ABS, PPU_REGISTER(PPUDATA));
    /* The next frame starts from what the splits left in t. */
    timed_wait_near(t, QUIET_LINE, 0, 0);
    timed_wait_near(t, POSTRENDER_LINE, 0, 0);
    /* The dot on which v is loaded shows in hblank's unused fetches, and is not confirmed. */
    t->program->ignored_words = WORD_RANGE(W_VRAM_RD, W_COLOR);
    return timed_end(t);
}

/* ---- Sprite flags ---- */

static uint8_t *empty_oam(timed_program *t, size_t page) {
    return memset(t->as->memory + OAM_DATA + page * 256, OFF_SCREEN, 256);
}

static void put_sprite(uint8_t *oam, size_t n, uint8_t y, uint8_t tile, uint8_t attribute,
                       uint8_t x) {
    memcpy(oam + 4 * n, (uint8_t[]){y, tile, attribute, x}, 4);
}

static void emit_frame_and_log(timed_program *t, view v, uint32_t oam_page) {
    emit_frame(t, v, oam_page);
    timed_wait_near(t, POSTRENDER_LINE, GP_DOTS_PER_LINE / 2, READ_LEAD);
    log_status(t->as, LOG + oam_page);
}

/* The dot of a hit is known to a few dots only, so the reads keep their distance. */
static rom_program *sprite_flags(gp_nes_config config) {
    enum { LINE = 50, MARGIN = 12 };
    static const struct {
        uint8_t x, attribute, mask, count;
    } frames[] = {{100, 0, RENDER_ALL, 1}, {254, 0x20, RENDER_ALL, 8},
                  {255, 0, RENDER_ALL, 9}, {0, 0, 0x1A, 1},
                  {1, 0, 0x18, 1},         {100, 0, 0x16, 9}};
    timed_program *t = timed_begin(config, "sprite 0 hit and overflow");
    emit_scene(t, 2);
    memset(t->as->chr, 0xFF, CHR_SIZE);
    for (uint32_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        uint8_t *oam = empty_oam(t, i);
        for (size_t n = 0; n < frames[i].count; n++)
            put_sprite(oam, n, LINE - 1, 1, frames[i].attribute, frames[i].x);
        emit_frame(t, (view){.mask = frames[i].mask}, i);
        timed_wait_near(t, LINE, frames[i].x - MARGIN, READ_LEAD);
        OP(t->as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
        OP(t->as, AND, IMM, STATUS_FLAGS);
        OP(t->as, STA, ZPG, 0);
        log_status(t->as, LOG);
        timed_wait_near(t, LINE + 10, 0, 0);
        log_status(t->as, LOG);
    }
    return timed_end(t);
}

typedef enum { CLEAR, SOLID, COLOUR_1, COLOUR_2, LEFT_HALF, RIGHT_HALF, TOP_HALF, SHAPES } shape;

/* Tile n has shape n, and fills every row of the background whose number is n modulo SHAPES. */
static void draw_shapes(assembler *as) {
    enum { TILE_SIZE = 16, COLUMNS = 32, ROWS = 30 };
    static const struct {
        uint8_t low, high, height;
    } shapes[SHAPES] = {[SOLID] = {0xFF, 0xFF, 8},      [COLOUR_1] = {0xFF, 0, 8},
                        [COLOUR_2] = {0, 0xFF, 8},      [LEFT_HALF] = {0xF0, 0xF0, 8},
                        [RIGHT_HALF] = {0x0F, 0x0F, 8}, [TOP_HALF] = {0xFF, 0xFF, 4}};
    memset(as->chr, 0, CHR_SIZE);
    for (size_t n = 0; n < SHAPES; n++) {
        memset(as->chr + n * TILE_SIZE, shapes[n].low, shapes[n].height);
        memset(as->chr + n * TILE_SIZE + TILE_SIZE / 2, shapes[n].high, shapes[n].height);
    }
    for (size_t row = 0; row < ROWS; row++)
        memset(as->memory + DATA + row * COLUMNS, (int)(row % SHAPES), COLUMNS);
}

/* A hit takes an opaque pixel of sprite 0 on an opaque one of the background, whatever their
 * colours and priority. Solid sprites lie under sprite 0 and on a solid row, and must not count. */
static rom_program *hit_conditions(gp_nes_config config) {
    enum { BEHIND = 0x20, FLIP_X = 0x40, FLIP_Y = 0x80, X = 96, NOWHERE = SHAPES };
    enum { NO_SPRITES = 0x0E, NO_LEFT_BACKGROUND = 0x1C };
    static const struct {
        uint8_t sprite, background, attribute, x, mask, ctrl;
    } frames[] = {
        /* Misses */
        {SOLID, NOWHERE, 0, X, RENDER_ALL, 0},
        {SOLID, CLEAR, 0, X, RENDER_ALL, 0},
        {CLEAR, SOLID, 0, X, RENDER_ALL, 0},
        {LEFT_HALF, RIGHT_HALF, 0, X, RENDER_ALL, 0},
        {TOP_HALF, TOP_HALF, FLIP_Y, X, RENDER_ALL, 0},
        {SOLID, SOLID, 0, X, NO_SPRITES, 0},
        {SOLID, SOLID, 0, 0, NO_LEFT_BACKGROUND, 0},
        /* Hits; the last is in the lower tile only */
        {LEFT_HALF, RIGHT_HALF, FLIP_X, X, RENDER_ALL, 0},
        {COLOUR_1, COLOUR_2, BEHIND, X, RENDER_ALL, 0},
        {COLOUR_2, COLOUR_1, 0, X, RENDER_ALL, 0},
        {CLEAR, CLEAR, 0, X, RENDER_ALL, TALL_SPRITES},
    };
    timed_program *t = timed_begin(config, "what makes a sprite 0 hit");
    emit_scene(t, 6);
    draw_shapes(t->as);
    for (uint32_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        uint8_t *oam = empty_oam(t, i);
        uint8_t y = frames[i].background == NOWHERE
                        ? OFF_SCREEN
                        : (uint8_t)(8 * (SHAPES + frames[i].background) - 1);
        put_sprite(oam, 0, y, frames[i].sprite, frames[i].attribute, frames[i].x);
        put_sprite(oam, 1, y, SOLID, 0, frames[i].x);
        put_sprite(oam, 2, 8 * (2 * SHAPES + SOLID) - 1, SOLID, 0, X);
        emit_frame_and_log(t, (view){.ctrl = frames[i].ctrl, .mask = frames[i].mask}, i);
    }
    return timed_end(t);
}

/* After the eighth sprite of a line, each miss moves the search on by a sprite and also by a byte,
 * so it takes sprite 9's tile for a Y, then sprite 10's attributes, 11's X and 12's Y. */
static rom_program *overflow_search(gp_nes_config config) {
    enum { Y = 0x40, SPRITES_PER_LINE = 8 };
    enum { BYTE_Y, BYTE_TILE, BYTE_ATTRIBUTE, BYTE_X };
    static const struct {
        uint8_t y;                   /* of the first eight sprites */
        uint8_t sprite, byte, value; /* the only other byte that could be in range */
        uint8_t ctrl;
    } frames[] = {
        /* Set */
        {Y, 9, BYTE_TILE, Y, 0},
        {Y, 10, BYTE_ATTRIBUTE, Y, 0},
        {Y, 11, BYTE_X, Y, 0},
        {Y, 12, BYTE_Y, Y, 0},
        {Y, 8, BYTE_Y, Y + 15, TALL_SPRITES},
        {POSTRENDER_LINE - 1, 8, BYTE_Y, POSTRENDER_LINE - 1, 0},
        /* Not set */
        {Y, 9, BYTE_Y, Y, 0},
        {Y, 8, BYTE_Y, Y + 8, 0},
        {POSTRENDER_LINE, 8, BYTE_Y, POSTRENDER_LINE, 0},
    };
    timed_program *t = timed_begin(config, "the search for a ninth sprite");
    emit_scene(t, 7);
    for (uint32_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        uint8_t *oam = empty_oam(t, i);
        for (size_t n = 0; n < SPRITES_PER_LINE; n++)
            put_sprite(oam, n, frames[i].y, (uint8_t)n, 0, (uint8_t)(24 * n));
        oam[4 * frames[i].sprite + frames[i].byte] = frames[i].value;
        emit_frame_and_log(t, (view){.ctrl = frames[i].ctrl, .mask = RENDER_ALL}, i);
    }
    return timed_end(t);
}

/* The ninth sprite is found in dot 130. Moving it down a line in each frame brings the reads to all
 * three dots of a cycle. */
rom_program *program_overflow_dot(gp_nes_config config) {
    enum { FRAMES = 4, Y = 2, FOUND_DOT = 130 };
    timed_program *t = timed_begin(config, "$2002 reads as the overflow flag is set");
    emit_scene(t, 10);
    for (uint32_t i = 0; i < FRAMES; i++) {
        uint8_t *oam = empty_oam(t, i);
        for (size_t n = 0; n <= GP_SPRITES_PER_LINE; n++)
            put_sprite(oam, n, (uint8_t)(Y + i), (uint8_t)n, 0, (uint8_t)(24 * n));
        emit_frame(t, (view){.mask = RENDER_ALL}, i);
        timed_wait_near(t, Y + i, FOUND_DOT, READ_LEAD);
        log_status(t->as, LOG + i);
    }
    t->program->only_on_bus = true;
    return timed_end(t);
}

void drawing_programs_add(GPtrArray *programs, gp_nes_config config) {
    g_ptr_array_add(programs, program_picture(config));
    g_ptr_array_add(programs, sprite_flags(config));
    g_ptr_array_add(programs, vertical_wrap(config));
    g_ptr_array_add(programs, splits(config));
    g_ptr_array_add(programs, hit_conditions(config));
    g_ptr_array_add(programs, overflow_search(config));
}
