/* Each move looks at the model's PPU, and is left out where its effect is not confirmed. */
#include "verify/traffic.h"

#include "sockets/nes/kinds.h"
#include "sockets/nes/probes.h"
#include "verify/scene.h"

#include <string.h>

enum { FRAMES = 3, LAYERS = GP_MASK_BACKGROUND | GP_MASK_SPRITES };
enum { COLOUR_BITS = GP_MASK_GREY | GP_MASK_EMPHASIS, ADDRESS_BITS = 0x3FFF };
enum { OAM_READS = 0xF900, STATUS_READS = 0xFA00, LONGEST_RUN = 24, READ_SIZE = 3 };
enum { CLEARING_ENDS = 64, HBLANK = 264, SPRITES_FETCHED = 322, LAST_DOT = GP_DOTS_PER_LINE - 1 };
enum { ONE_STORE = STORE_LEAD + 1, TWO_STORES = 2 * ONE_STORE };

typedef struct {
    timed_program *timed;
    assembler *as;
    const gp_ppu *ppu;
    GRand *random;
} traffic;

typedef void move(traffic *t);

static uint32_t below(traffic *t, uint32_t limit) {
    return (uint32_t)g_rand_int_range(t->random, 0, (gint32)limit);
}

static uint32_t any_byte(traffic *t) {
    return below(t, 256);
}

/* The registers repeat up to $3FFF. */
static uint32_t mirror_of(traffic *t, uint32_t reg) {
    return GP_PPU_BASE + 8 * below(t, 0x400) + reg;
}

static void store(traffic *t, uint32_t reg, uint32_t value) {
    emit_store(t->as, mirror_of(t, reg), value);
}

static void load(traffic *t, uint32_t reg) {
    OP(t->as, LDA, ABS, mirror_of(t, reg));
}

/* Reads one register in every twelfth dot, for three bytes of code. */
static void read_repeatedly(traffic *t, uint32_t routine) {
    OP(t->as, JSR, ABS, routine + READ_SIZE * below(t, LONGEST_RUN));
}

static void emit_read_routine(assembler *as, uint16_t at, uint32_t addr) {
    uint16_t resume = as->pc;
    as->pc = at;
    for (uint32_t i = 0; i < LONGEST_RUN; i++)
        OP(as, LDA, ABS, addr);
    OP(as, RTS, IMP, 0);
    as->pc = resume;
}

/* ---- Where the beam is ---- */

/* Whether all that the next instructions do, in that many cycles, falls in these dots. */
static bool stays_within(const traffic *t, uint32_t first, uint32_t last, uint32_t cycles) {
    enum { LONGEST_DELAY = 6 };
    return t->ppu->dot + (uint32_t)READ_LEAD * GP_DOTS_PER_CYCLE >= first &&
           t->ppu->dot + cycles * GP_DOTS_PER_CYCLE + LONGEST_DELAY <= last;
}

static bool is_unseen(const traffic *t, uint32_t cycles) {
    return t->ppu->line > GP_SCREEN_HEIGHT || stays_within(t, HBLANK, LAST_DOT, cycles);
}

static bool is_rendering(const traffic *t) {
    return t->ppu->mask & LAYERS;
}

/* ---- With rendering off ---- */

/* An address in the palette shows on the screen, from a dot that is not confirmed. */
static bool may_move_address(const traffic *t) {
    enum { LONGEST_STEP = 32 };
    uint32_t highest = MAX(t->ppu->v & ADDRESS_BITS, t->ppu->t & ADDRESS_BITS);
    return highest < PALETTE - 2 * LONGEST_STEP || is_unseen(t, ONE_STORE);
}

static void idle_read(traffic *t) {
    uint32_t reg = below(t, 2) ? GP_PPUDATA : below(t, 8);
    if (reg != GP_PPUDATA || may_move_address(t))
        load(t, reg);
}

static void idle_write(traffic *t) {
    uint32_t reg = below(t, 4) ? below(t, 8) : GP_PPUDATA;
    if (reg == GP_PPUMASK ? is_unseen(t, ONE_STORE) : reg < GP_PPUADDR || may_move_address(t))
        store(t, reg, any_byte(t) & (reg == GP_PPUMASK ? ~(uint32_t)LAYERS : 0xFF));
}

/* Near the end of a page, where steps carry; half of them in the palette or just below it. */
static void idle_seek(traffic *t) {
    if (t->ppu->second_write || !is_unseen(t, TWO_STORES))
        return;
    store(t, GP_PPUADDR, any_byte(t) | (below(t, 2) ? 0x3E : 0x03));
    store(t, GP_PPUADDR, any_byte(t) | (below(t, 2) ? 0xFC : 0));
}

/* ---- While drawing ---- */

/* The dot of a hit is known to a few dots only. */
static void read_status(traffic *t) {
    const gp_ppu_sprites *sprites = &t->ppu->sprites;
    if (t->ppu->status & GP_STATUS_SPRITE0_HIT)
        read_repeatedly(t, STATUS_READS);
    else if (!sprites->sprite0_here && !sprites->sprite0_next)
        load(t, GP_PPUSTATUS);
}

/* Only on a fetch's read dot. */
static void read_vram(traffic *t) {
    enum { TO_THE_BUS = READ_LEAD * GP_DOTS_PER_CYCLE + 1 + 5, LAST_ALIGNMENT = 3 };
    uint32_t late = t->timed->nes.config.alignment == LAST_ALIGNMENT;
    uint32_t dot = t->ppu->dot + TO_THE_BUS + late;
    if (is_rendering(t) && dot % 2 == 0 && dot % 8 != 0 && dot < LAST_DOT)
        load(t, GP_PPUDATA);
}

/* A console ANDs the new address with a step that it meets, so the bits that could step are 0. */
static void set_address(traffic *t) {
    enum { HORIZONTAL = 0x041F, BEFORE_Y_STEP = 250 };
    uint32_t addr = below(t, PALETTE - 0x400);
    if (!is_rendering(t))
        return;
    if (!stays_within(t, 0, BEFORE_Y_STEP, TWO_STORES) &&
        !stays_within(t, HBLANK, UINT32_MAX, TWO_STORES))
        addr = 0;
    else if (!stays_within(t, HBLANK, SPRITES_FETCHED - 2, TWO_STORES))
        addr &= ~(uint32_t)HORIZONTAL;
    /* On some consoles, a first write that meets the reload at dot 257 gives it the open bus. */
    if (stays_within(t, BEFORE_Y_STEP - 6, HBLANK + 4, ONE_STORE))
        return;
    store(t, GP_PPUADDR, addr >> 8);
    store(t, GP_PPUADDR, addr & 0xFF);
}

static void set_scroll(traffic *t) {
    if (!is_unseen(t, TWO_STORES))
        return;
    store(t, GP_PPUSCROLL, any_byte(t));
    store(t, GP_PPUSCROLL, any_byte(t));
}

/* Ahead of the search, which then starts elsewhere, aligned or not. */
static void move_oam_address(traffic *t) {
    if (is_rendering(t) && stays_within(t, 0, CLEARING_ENDS, ONE_STORE))
        store(t, below(t, 2) ? GP_OAMADDR : GP_OAMDATA, any_byte(t));
}

/* The delays of $2000 and $2001 are confirmed at one alignment. */
static bool knows_delays(const traffic *t) {
    return t->timed->nes.config.alignment == 0;
}

static void set_tables(traffic *t) {
    enum { BEFORE_RELOAD = 254, SLAVE_MODE = 0x40 };
    if (knows_delays(t) &&
        (stays_within(t, 0, BEFORE_RELOAD, ONE_STORE) || is_unseen(t, ONE_STORE)))
        store(t, GP_PPUCTRL, any_byte(t) & ~(uint32_t)SLAVE_MODE);
}

static void set_layers(traffic *t) {
    uint32_t kept = is_unseen(t, ONE_STORE) ? 0 : COLOUR_BITS;
    uint32_t mask = (any_byte(t) & ~kept) | (t->ppu->mask & kept);
    if (is_rendering(t) && (knows_delays(t) || !kept))
        store(t, GP_PPUMASK, mask & LAYERS ? mask : mask | LAYERS);
}

/* After the sprites' fetches, stopping corrupts no OAM; and below $3C00, no palette. */
static void pause_in_hblank(traffic *t) {
    enum { PALETTE_PAGES = 0x3800 };
    if (!knows_delays(t))
        return;
    if (!is_rendering(t) && !stays_within(t, CLEARING_ENDS / 2, LAST_DOT - 16, 0))
        store(t, GP_PPUMASK, t->ppu->mask | LAYERS);
    else if (stays_within(t, SPRITES_FETCHED - 6, LAST_DOT + 6, ONE_STORE) &&
             (t->ppu->v & PALETTE_PAGES) != PALETTE_PAGES)
        store(t, GP_PPUMASK, t->ppu->mask & ~(uint32_t)LAYERS);
}

static void toggle_rendering(traffic *t) {
    store(t, GP_PPUMASK, is_rendering(t) ? 0 : RENDER_ALL);
}

/* ---- Anything ---- */

static void wild_access(traffic *t) {
    uint32_t reg = below(t, 8);
    uint32_t how = below(t, 8);
    if (how == 0 && reg != GP_PPUCTRL)
        OP(t->as, INC, ABS, mirror_of(t, reg));
    else if (how < 4)
        load(t, reg);
    else
        store(t, reg, any_byte(t));
}

static void rest(traffic *t) {
    emit_delay(t->as, 2 + below(t, 4));
}

/* ---- Programs ---- */

enum { MOVE_LIMIT = 16 };

static const struct {
    const char *name;
    uint32_t busy_lines; /* the rest of a frame has only reads of $2004; 0 for no limit */
    move *moves[MOVE_LIMIT];
} styles[] = {
    [TRAFFIC_IDLE] = {"register traffic with rendering off",
                      0,
                      {idle_read, idle_read, idle_write, idle_write, idle_seek, rest}},
    [TRAFFIC_DRAWING] = {"register traffic among crowds of sprites",
                         GP_SCREEN_HEIGHT - 4,
                         {read_status, read_vram, set_address, set_scroll, move_oam_address,
                          set_tables, set_layers, pause_in_hblank, pause_in_hblank, rest}},
    [TRAFFIC_GAPS] = {"gaps in rendering", 220, {toggle_rendering, rest, rest}},
    [TRAFFIC_WILD] = {"any access on any dot", 0, {wild_access, wild_access, wild_access, rest}},
};

/* Sprite 0 is near the top, so that $2002 can soon be read freely. The others are in two bands, one
 * of them over the picture's foot, and often at its sides. */
static void crowd_sprites(traffic *t, uint8_t *oam) {
    enum { BAND = 24, SIDE = 10 };
    uint32_t tops[] = {below(t, GP_SCREEN_HEIGHT), below(t, 2) ? 228 : 250};
    for (uint8_t *sprite = oam; sprite < oam + 256; sprite += 4) {
        uint32_t band = below(t, 3);
        sprite[0] = (uint8_t)(band < 2 ? tops[band] + below(t, BAND) : any_byte(t));
        sprite[1] = (uint8_t)(below(t, 4) ? any_byte(t) : sprite[0]);
        sprite[2] = (uint8_t)any_byte(t);
        sprite[3] = (uint8_t)(below(t, 3) ? any_byte(t) : below(t, 2 * SIDE) - SIDE);
    }
    oam[0] = (uint8_t)below(t, BAND);
}

static void begin_frame(traffic *t, traffic_style style, uint32_t frame) {
    uint8_t *oam = t->as->memory + OAM_DATA + (size_t)frame * 256;
    view v = {.mask = style == TRAFFIC_IDLE ? 0 : RENDER_ALL, .scroll_x = (uint8_t)any_byte(t)};
    if (style == TRAFFIC_GAPS) {
        memset(oam, OFF_SCREEN, 256);
    } else {
        crowd_sprites(t, oam);
        v.ctrl = (uint8_t)below(t, 0x40);
        v.scroll_y = (uint8_t)any_byte(t);
    }
    emit_frame(t->timed, v, frame);
}

static void emit_traffic(traffic *t, traffic_style style) {
    enum { LONGEST_BURST = 6, ROOM = 0x200 };
    move *const *moves = styles[style].moves;
    uint32_t move_count = 0;
    while (moves[move_count])
        move_count++;
    timed_catch_up(t->timed);
    for (bool drawn = false; t->as->pc < DATA - ROOM; timed_catch_up(t->timed)) {
        uint32_t line = t->ppu->line;
        drawn |= line < GP_SCREEN_HEIGHT;
        if (drawn && line >= QUIET_LINE + 3)
            return;
        bool is_busy = !styles[style].busy_lines || line < styles[style].busy_lines;
        for (uint32_t left = is_busy ? below(t, LONGEST_BURST) : 0; left > 0; left--) {
            moves[below(t, move_count)](t);
            timed_catch_up(t->timed);
        }
        /* Where rendering has stopped in mid-line, OAMADDR is not confirmed. */
        if (style == TRAFFIC_GAPS)
            emit_delay(t->as, 2 + below(t, 4 * LONGEST_RUN));
        else
            read_repeatedly(t, OAM_READS);
    }
}

rom_program *program_traffic(gp_nes_config config, traffic_style style, uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *name = g_strdup_printf("%s, seed %" PRIu32, styles[style].name, seed);
    timed_program *timed = timed_begin(config, name);
    traffic t = {timed, timed->as, &timed->nes.ppu, random};
    emit_read_routine(t.as, OAM_READS, PPU_REGISTER(OAMDATA));
    emit_read_routine(t.as, STATUS_READS, PPU_REGISTER(PPUSTATUS));
    emit_scene(timed, seed);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        begin_frame(&t, style, frame);
        emit_traffic(&t, style);
    }
    timed->program->only_on_bus = true;
    if (style == TRAFFIC_WILD)
        timed->program->doubt = &nes_kinds[KIND_UNCONFIRMED];
    /* Nor is the secondary address, which picks the rows that empty sprite units fetch. */
    if (style == TRAFFIC_GAPS)
        timed->program->ignored_words = DOT_WORDS(W_VRAM_ADDR);
    return timed_end(timed);
}
