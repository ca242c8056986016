/* PPU programs: a random scene, and then some frames of accesses. Each is chosen as the model gets
 * there, from those that the next few dots allow. */
#include "verify/fuzz/nes_script.h"
#include "verify/scene.h"

enum { ACCESSES = 10, FRAMES = 7, LAYERS = GP_MASK_BACKGROUND | GP_MASK_SPRITES };
enum { SETUP_LINE = 252, WARM_CYCLE = 29800, EDGE_REACH = 3, CHOICES = 24, LONGEST_GAP = 200 };
enum { FRAME_DOTS = GP_DOTS_PER_LINE * GP_LINES_PER_FRAME, ROOM = 40, CODE_LIMIT = DATA - 0x200 };

typedef enum { VISIBLE, POSTRENDER, FIRST_BLANK, BLANK, PRERENDER, LINE_KINDS } line_kind;

typedef struct {
    gp_ppu_register reg;
    bool writes;
} ppu_access;

static const ppu_access accesses[ACCESSES] = {
    {GP_PPUSTATUS, false}, {GP_PPUCTRL, true}, {GP_OAMDATA, false}, {GP_PPUDATA, false},
    {GP_PPUMASK, true},    {GP_OAMADDR, true}, {GP_OAMDATA, true},  {GP_PPUSCROLL, true},
    {GP_PPUADDR, true},    {GP_PPUDATA, true}};

/* The first two meet the vblank flag. */
enum { RACING_ACCESSES = 2 };

static line_kind kind_of(uint32_t line) {
    if (line <= GP_SCREEN_HEIGHT)
        return line < GP_SCREEN_HEIGHT ? VISIBLE : POSTRENDER;
    return line == GP_VBLANK_LINE ? FIRST_BLANK : line < GP_PRERENDER_LINE ? BLANK : PRERENDER;
}

static uint32_t bin_of(uint32_t access, uint8_t mask, uint32_t line, uint32_t dot) {
    uint32_t row = (2 * access + ((mask & LAYERS) != 0)) * LINE_KINDS + kind_of(line);
    return CPU_BINS + row * GP_DOTS_PER_LINE + dot;
}

uint32_t ppu_bin(gp_cpu_bus bus, uint8_t mask, uint32_t line, uint32_t dot) {
    for (uint32_t i = 0; gp_nes_selects_ppu(bus.addr) && i < ACCESSES; i++) {
        if (accesses[i].reg == bus.addr % 8 && accesses[i].writes == bus.we)
            return bin_of(i, mask, line, dot);
    }
    return FUZZ_BINS;
}

/* Where a console or the netlist confirms what an access does to the fetches and the picture. */
static bool is_confirmed(ppu_access a, line_kind line, uint32_t dot, bool renders) {
    enum { COPY_BEGINS = 252, COPY_ENDS = 262, FIRST_PREFETCH = 318, LINE_ENDS = 330 };
    bool in_hblank = dot >= COPY_ENDS && dot < FIRST_PREFETCH;
    if (!renders || (line != VISIBLE && line != PRERENDER))
        return line != VISIBLE || a.reg != GP_PPUMASK || in_hblank;
    switch (a.reg) {
    case GP_PPUSTATUS: return true;
    case GP_PPUCTRL: return dot < COPY_BEGINS || (dot >= COPY_ENDS && line == VISIBLE);
    case GP_PPUMASK:
    case GP_PPUSCROLL: return in_hblank && line == VISIBLE;
    /* v is then loaded during a sprite's pattern fetches, which do not show it. */
    case GP_PPUADDR: return in_hblank && line == VISIBLE && dot % 8 >= 2 && dot % 8 <= 4;
    default: return !a.writes && line == VISIBLE && dot < LINE_ENDS;
    }
}

bool ppu_is_bin(const campaign *c, uint32_t bin) {
    uint32_t row = (bin - CPU_BINS) / GP_DOTS_PER_LINE;
    if (bin < CPU_BINS || row >= 2 * ACCESSES * LINE_KINDS)
        return false;
    ppu_access a = accesses[row / LINE_KINDS / 2];
    line_kind line = row % LINE_KINDS;
    /* Below level bus, a core may keep other time within a line. */
    if (c->plan.how.level != LEVEL_BUS && a.reg != GP_PPUSTATUS && line != BLANK &&
        line != FIRST_BLANK && (a.reg != GP_PPUCTRL || line != POSTRENDER))
        return false;
    return c->wild ||
           is_confirmed(a, line, (bin - CPU_BINS) % GP_DOTS_PER_LINE, row / LINE_KINDS % 2);
}

typedef struct {
    nes_script *s;
    const gp_nes *nes;
    uint32_t frames;
    bool has_palette;
} writer;

/* The dot of the frame in which /CS falls, so many cycles on. */
static uint32_t beam_after(const gp_ppu *ppu, uint32_t cycles) {
    uint32_t dot =
        ppu->line * (uint32_t)GP_DOTS_PER_LINE + ppu->dot + GP_DOTS_PER_CYCLE * cycles + 1;
    uint32_t frame_dots = FRAME_DOTS - (ppu->odd_frame && ppu->mask & LAYERS);
    return dot < frame_dots ? dot : dot - frame_dots;
}

static uint32_t cycles_until(const gp_ppu *ppu, uint32_t line) {
    return (line * GP_DOTS_PER_LINE + FRAME_DOTS - beam_after(ppu, 0)) % FRAME_DOTS /
           GP_DOTS_PER_CYCLE;
}

/* What a bin cannot tell: it hangs on the PPU's state, or on the core. */
static bool is_safe(const writer *w, ppu_access a, uint32_t line, uint32_t dot) {
    const campaign *c = w->s->round->campaign;
    const gp_ppu *ppu = &w->nes->ppu;
    bool in_picture = kind_of(line) == VISIBLE || kind_of(line) == PRERENDER;
    if (c->wild)
        return true;
    /* One waived habit would lead to other differences here. */
    if (in_picture && a.reg != GP_PPUSTATUS && c->plan.waivers && c->plan.waivers->len)
        return false;
    if (a.writes && (a.reg == GP_OAMADDR || a.reg == GP_OAMDATA))
        return !(ppu->mask & LAYERS) || (line >= GP_SCREEN_HEIGHT && line < SETUP_LINE);
    if (a.reg != GP_PPUDATA || !in_picture)
        return true;
    /* A read reaches the VRAM bus five or six dots later, and must miss the address dots. */
    return ppu->mask & LAYERS ? (dot + (w->s->alignment == 3)) % 2
                              : (ppu->v & 0x3FFF) < PALETTE - 32;
}

static uint8_t value_for(const writer *w, gp_ppu_register reg, uint32_t line) {
    enum { TABLES = GP_CTRL_SPRITE_TABLE | GP_CTRL_BACKGROUND_TABLE | GP_CTRL_TALL_SPRITES };
    enum { DRIVES_EXT = 0x40 };
    const campaign *c = w->s->round->campaign;
    const gp_ppu *ppu = &w->nes->ppu;
    GRand *dice = w->s->round->dice;
    uint32_t value = (uint32_t)edgy(dice, 8);
    bool in_vblank = kind_of(line) == BLANK || kind_of(line) == FIRST_BLANK;
    uint32_t kept = c->wild && one_in(dice, 8) ? 0 : reg == GP_PPUCTRL ? TABLES : LAYERS;
    /* At level result an NMI that is a dot off must not move what follows. */
    if (reg == GP_PPUCTRL)
        return (uint8_t)(((value & ~kept) | (ppu->ctrl & kept)) & ~DRIVES_EXT &
                         (c->plan.how.level == LEVEL_RESULT ? ~GP_CTRL_NMI : ~0));
    if (reg == GP_PPUMASK)
        return (uint8_t)((value & ~kept) | (ppu->mask & kept));
    if (reg != GP_PPUADDR || ppu->second_write)
        return (uint8_t)value;
    if (in_vblank && one_in(dice, 3))
        return PALETTE >> 8;
    return (uint8_t)((value & 0xC0) | (uint32_t)between(dice, one_in(dice, 2) ? 0x20 : 0, 0x3E));
}

static void add_read(const writer *w, gp_ppu_register reg, uint32_t cycle) {
    GArray *steps = w->s->steps;
    nes_step *read = ADD(steps, LDA, ABS, GP_PPU_BASE | reg);
    read->begins_access = true;
    read->not_before = cycle ? cycle - READ_LEAD : 0;
    if (w->s->round->campaign->plan.how.level != LEVEL_BUS) {
        ADD(steps, AND, IMM, reg == GP_PPUSTATUS ? STATUS_FLAGS : reg == GP_PPUDATA ? 0x3F : 0xFF);
        ADD(steps, STA, ABS, LOG);
    }
}

static void add_write(const writer *w, uint32_t addr, uint32_t value, uint32_t cycle) {
    nes_step *load = steps_add_store(w->s->steps, addr, value);
    load->begins_access = true;
    load->not_before = cycle ? cycle - STORE_LEAD : 0;
    load[1].sprites = g_rand_int(w->s->round->dice);
    /* So that an NMI or a DMA is over before the next access is planned. */
    if (addr == CTRL || addr == GP_OAMDMA)
        ADD(w->s->steps, NOP, IMP, 0);
}

/* The most wanted of the first `kinds` accesses, in one of `count` cycles from `first` on. */
static void add_best(const writer *w, uint32_t kinds, uint32_t first, uint32_t count) {
    fuzz_round *round = w->s->round;
    const gp_ppu *ppu = &w->nes->ppu;
    uint32_t best = 0, best_wait = first, best_score = 0;
    for (uint32_t wait = first; wait < first + count; wait++) {
        uint32_t line = beam_after(ppu, wait) / GP_DOTS_PER_LINE;
        uint32_t dot = beam_after(ppu, wait) % GP_DOTS_PER_LINE;
        for (uint32_t i = 0; i < kinds; i++) {
            uint32_t bin = bin_of(i, ppu->mask, line, dot);
            if (!ppu_is_bin(round->campaign, bin) || !is_safe(w, accesses[i], line, dot))
                continue;
            uint32_t score =
                round_want(round, bin) << 16 | (uint32_t)between(round->dice, 1, 0xFFFF);
            best = score > best_score ? i : best;
            best_wait = score > best_score ? wait : best_wait;
            best_score = MAX(score, best_score);
        }
    }
    gp_ppu_register reg = accesses[best].reg;
    uint32_t cycle = (uint32_t)w->nes->cycle + best_wait;
    uint32_t line = beam_after(ppu, best_wait) / GP_DOTS_PER_LINE;
    if (accesses[best].writes)
        add_write(w, GP_PPU_BASE | reg, value_for(w, reg, line), cycle);
    else
        add_read(w, reg, cycle);
}

static void add_upload(const writer *w, step_kind id, uint32_t addr, uint32_t cycle) {
    add_write(w, PPU_REGISTER(PPUADDR), addr >> 8, cycle);
    add_write(w, PPU_REGISTER(PPUADDR), addr & 0xFF, 0);
    g_array_append_vals(w->s->steps, &(nes_step){.kind = (uint8_t)id}, 1);
}

/* Only here are layers and tables switched. OAM and its address are then as a game leaves them. */
static void add_frame(writer *w, uint32_t cycle) {
    GRand *dice = w->s->round->dice;
    uint32_t mask = (uint32_t)below(dice, 256) & ~(one_in(dice, 4) ? 0U : GP_MASK_GREY);
    mask = w->frames % 4 == 2 ? mask & ~(uint32_t)LAYERS : one_in(dice, 4) ? mask : mask | LAYERS;
    add_write(w, PPU_REGISTER(OAMADDR), 0, cycle);
    add_write(w, GP_OAMDMA, (OAM_DATA >> 8) + w->frames++, 0);
    add_read(w, GP_PPUSTATUS, 0);
    add_write(w, PPU_REGISTER(PPUSCROLL), (uint32_t)edgy(dice, 8), 0);
    add_write(w, PPU_REGISTER(PPUSCROLL), (uint32_t)edgy(dice, 8), 0);
    add_write(w, CTRL, (uint32_t)below(dice, 0x40), 0);
    add_write(w, MASK, mask, 0);
}

static void add_scene(writer *w) {
    enum { APU_FRAME_NO_IRQ = 0x40, NAMETABLES = 0x2000 };
    GArray *steps = w->s->steps;
    uint32_t first = steps->len;
    if (first == 0) {
        ADD(steps, SEI, IMP, 0);
        steps_add_store(steps, GP_PAD2, APU_FRAME_NO_IRQ);
        /* A delay and an interrupt's return read these. */
        for (uint32_t i = 0; i < 4; i++)
            ADD(steps, STA, ABS, i ? GP_STACK_PAGE | (uint8_t)(w->nes->cpu.reg.s - i) : 0);
        add_upload(w, PUT_NAMES, NAMETABLES, WARM_CYCLE);
    } else {
        uint32_t cycle = (uint32_t)w->nes->cycle + cycles_until(&w->nes->ppu, QUIET_LINE);
        add_upload(w, PUT_PALETTE, PALETTE, cycle);
        add_write(w, PPU_REGISTER(PPUADDR), 0, 0);
        add_write(w, PPU_REGISTER(PPUADDR), 0, 0);
        add_frame(w, 0);
        w->has_palette = true;
    }
    for (guint i = first; i < steps->len; i++)
        step_at(steps, i)->sets_up = true;
}

static void write_more(nes_script *s, const gp_nes *nes, void *context) {
    writer *w = context;
    w->nes = nes;
    if (!w->has_palette) {
        add_scene(w);
        return;
    }
    uint32_t to_setup = cycles_until(&nes->ppu, SETUP_LINE);
    uint32_t to_edge =
        MIN(cycles_until(&nes->ppu, GP_VBLANK_LINE), cycles_until(&nes->ppu, GP_PRERENDER_LINE));
    uint32_t free_cycles = MIN(to_setup, to_edge);
    /* The lines around vblank are few, so they are crowded. */
    uint32_t line = nes->ppu.line;
    bool is_rare = line + 2 >= GP_SCREEN_HEIGHT;
    uint32_t gap = STORE_LEAD + 2 + (is_rare ? 0 : (uint32_t)below(s->round->dice, LONGEST_GAP));
    uint32_t count = is_rare ? CHOICES / 4 : CHOICES;
    if (s->as.pc > CODE_LIMIT || (w->frames == FRAMES && to_setup < 2 * ROOM))
        return;
    if (gap + count + (to_setup < to_edge ? ROOM : ROOM / 4) < free_cycles ||
        free_cycles < STORE_LEAD + 4) {
        add_best(w, ACCESSES, gap, count);
    } else if (to_setup < to_edge) {
        add_frame(w, (uint32_t)nes->cycle + to_setup);
    } else {
        add_best(w, RACING_ACCESSES, to_edge - 1, EDGE_REACH);
        add_read(w, GP_PPUSTATUS, 0);
    }
}

void ppu_make(fuzz_round *round, test_case *made) {
    writer w = {.s = script_begin(round, true)};
    script_lay_out(w.s, (layout_terms){true, write_more, &w}, made);
}
