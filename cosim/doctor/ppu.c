/* A PPU or a console: polarity, then where in the frame it starts, then its latencies. */
#include "doctor/doctor.h"
#include "sockets/nes/board.h"
#include "verify/battery.h"

#include <string.h>

enum {
    FRAME_DOTS = GP_DOTS_PER_LINE * GP_LINES_PER_FRAME,
    CYCLES_PER_FRAME = FRAME_DOTS / GP_DOTS_PER_CYCLE,
    DOT_SEARCH = 4,
    LATENCY_SEARCH = 8
};
enum { RECORDED_FRAME = 3, RECORDED_LINE = 100, RECORDED_DOTS = 6 * GP_DOTS_PER_LINE };

typedef rom_program auto_program;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(auto_program, rom_program_free)

static side *run_on(examination *e, side_index which, uint64_t cycles, sample_observer *observer,
                    void *context) {
    side *s = which == MODEL ? e->socket->model_side(&e->bench) : examination_side(e);
    if (s->ops->power_on(s, NULL))
        side_run(s, &(run_limit){cycles, UINT32_MAX, false}, observer, context, NULL);
    return s;
}

typedef struct {
    sample first;
    uint64_t first_put;
} beginning;

static void watch_beginning(void *context, uint64_t cycle, const sample *s) {
    beginning *b = context;
    if (cycle == 0)
        b->first = *s;
    if (s->words[W_WE] && s->words[W_ADDR] == PPU_REGISTER(OAMDATA))
        b->first_put = cycle;
}

/* Copies a byte through OAM by DMA, which needs no warm-up. */
static bool begins(examination *e, beginning *b) {
    enum { BYTE = 0x5A, CYCLES = 600 };
    g_autofree assembler *as = assembler_new();
    gp_rom rom = assembler_rom(as);
    as->memory[0x9001] = BYTE;
    emit_store(as, PPU_REGISTER(OAMADDR), 0);
    emit_store(as, GP_OAMDMA, 0x90);
    emit_store(as, PPU_REGISTER(OAMADDR), 1);
    OP(as, LDA, ABS, PPU_REGISTER(OAMDATA));
    OP(as, STA, ZPG, 0);
    OP(as, JMP, ABS, as->pc);
    e->bench.rom = &rom;
    g_autoptr(side) s = run_on(e, CORE, CYCLES, watch_beginning, b);
    e->bench.rom = NULL;
    const board_state *state = board_of(s)->state;
    return s->progress->cycle == CYCLES && state->nes.ram[0] == BYTE &&
           state->nes.ppu.line != b->first.words[W_LINE];
}

static bool runs(examination *e) {
    return begins(e, &(beginning){0});
}

static void check_idle_levels(examination *e, const sample *first) {
    static const struct {
        const char *port;
        uint32_t word;
    } outputs[] = {{"nmi", W_NMI}, {"irq", W_IRQ}, {"vram_rd", W_VRAM_RD}, {"vram_wr", W_VRAM_WR}};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        if ((first->valid & WORD_BIT(outputs[i].word)) && first->words[outputs[i].word]) {
            g_ptr_array_add(e->inverted, (void *)outputs[i].port);
            advise_inversion(e, outputs[i].port);
        }
    }
}

static uint32_t matching_reads(const side *model, const side *core_side) {
    uint32_t matches = 0;
    for (uint32_t addr = SWEEP_LOG; addr < SWEEP_LOG + FLAG_SWEEP_SIZE; addr++)
        matches += !((board_peek(model, addr) ^ board_peek(core_side, addr)) & GP_STATUS_VBLANK);
    return matches;
}

/* The core's counters give its place to a few dots, and the vblank flag gives the rest. */
static uint32_t find_start(examination *e, const sample *first) {
    uint32_t given = e->bench.config.start_dot;
    uint32_t counted =
        MIN(first->words[W_LINE], GP_PRERENDER_LINE) * GP_DOTS_PER_LINE + first->words[W_DOT];
    e->bench.config.start_dot = counted;
    g_autoptr(auto_program) program = program_flag_sweep(e->bench.config);
    e->bench.rom = &program->rom;
    g_autoptr(side) core_side = run_on(e, CORE, program->cycles, NULL, NULL);
    uint32_t best = given;
    uint32_t best_score = 0;
    for (int32_t offset = -DOT_SEARCH; offset <= DOT_SEARCH; offset++) {
        uint32_t start = (counted + FRAME_DOTS + (uint32_t)offset) % FRAME_DOTS;
        e->bench.config.start_dot = start;
        g_autoptr(side) model = run_on(e, MODEL, program->cycles, NULL, NULL);
        uint32_t score =
            4 * matching_reads(model, core_side) + 2 * (start == given) + (offset == 0);
        best = score > best_score ? start : best;
        best_score = MAX(score, best_score);
    }
    e->bench.rom = NULL;
    e->bench.config.start_dot = given;
    return best;
}

/* Whether flags and NMI entries come on the model's cycles all through a sweep. */
static bool races_alike(examination *e, uint8_t alignment) {
    e->bench.config.alignment = alignment;
    g_autoptr(auto_program) program = program_nmi_sweep(e->bench.config);
    e->bench.rom = &program->rom;
    g_autoptr(side) model = e->socket->model_side(&e->bench);
    g_autoptr(side) core_side = examination_side(e);
    g_autoptr(lockstep) run = lockstep_new(e->socket->judge, model, core_side);
    difference found;
    lockstep_start(run, (comparison){.level = LEVEL_EFFECTS, .ignored_words = WORD_BIT(W_DIN)});
    bool alike =
        lockstep_next(run, &(run_limit){program->cycles, UINT32_MAX, false}, &found) == RUN_AGREED;
    e->bench.rom = NULL;
    return alike;
}

static void check_alignment(examination *e) {
    setting *now = &e->manifest->power_on.alignment;
    uint8_t given = e->bench.config.alignment;
    g_autoptr(side) attached = examination_side(e);
    bool all_are_tried = !now->given && (e->socket != &nes_socket ||
                                         core_find_pin(attached->core, "alignment") >= 0);
    bool given_fits = races_alike(e, given);
    int32_t fitting = given_fits ? given : -1;
    bool all_fit = given_fits;
    for (uint8_t other = 0;
         other < GP_CLOCKS_PER_DOT && (all_are_tried ? all_fit || fitting < 0 : fitting < 0);
         other++) {
        bool fits = other == given ? given_fits : races_alike(e, other);
        all_fit &= fits;
        fitting = fitting < 0 && fits ? other : fitting;
    }
    e->bench.config.alignment = fitting < 0 ? given : (uint8_t)fitting;
    if (fitting < 0)
        g_string_append(e->notes, "note: the vblank race fits no alignment, so it is the core's "
                                  "own; `goldpin verify` shows how\n");
    else if (fitting != given || (all_are_tried && !all_fit))
        advise_setting(e, "alignment", "the core's vblank race is that of one CPU/PPU alignment",
                       "power_on", now, fitting);
}

typedef struct {
    uint64_t first_cycle; /* 0 until the model's run has set it */
    uint32_t count;
    uint32_t colors[RECORDED_DOTS], fetches[RECORDED_DOTS];
    uint32_t dots[3]; /* the counter at the first cycle, and one and two frames later */
} recording;

static void record(void *context, uint64_t cycle, const sample *s) {
    recording *r = context;
    if (!r->first_cycle && s->words[W_FRAME] == RECORDED_FRAME &&
        s->words[W_LINE] == RECORDED_LINE && s->words[W_DOT] > 100)
        r->first_cycle = cycle;
    if (!r->first_cycle || cycle < r->first_cycle)
        return;
    uint64_t frames = (cycle - r->first_cycle) / CYCLES_PER_FRAME;
    if ((cycle - r->first_cycle) % CYCLES_PER_FRAME == 0 && frames < G_N_ELEMENTS(r->dots))
        r->dots[frames] = s->words[W_DOT];
    for (uint32_t slot = 0; slot < GP_DOTS_PER_CYCLE && r->count < RECORDED_DOTS;
         slot++, r->count++) {
        r->colors[r->count] = s->words[W_COLOR + slot];
        r->fetches[r->count] =
            s->words[W_VRAM_RD + slot] ? s->words[W_VRAM_ADDR + slot] : UINT32_MAX;
    }
}

/* How many dots after the model's stream the core's runs, or `otherwise` if they are not alike. */
static int32_t find_lag(const uint32_t *model, const uint32_t *theirs, int32_t otherwise) {
    enum { MARGIN = 2 * LATENCY_SEARCH };
    int32_t best = otherwise;
    uint32_t best_matches = RECORDED_DOTS * 5 / 8;
    for (int32_t lag = -LATENCY_SEARCH; lag <= LATENCY_SEARCH; lag++) {
        uint32_t matches = 0;
        for (int32_t i = MARGIN; i < RECORDED_DOTS - MARGIN; i++)
            matches += model[i] == theirs[i + lag];
        best = matches > best_matches ? lag : best;
        best_matches = MAX(matches, best_matches);
    }
    return best;
}

/* Returns whether the frames were as long on both sides. */
static bool record_both(examination *e, recording seen[SIDES]) {
    g_autoptr(auto_program) program = program_picture(e->bench.config);
    e->bench.rom = &program->rom;
    memset(seen, 0, SIDES * sizeof *seen);
    for (side_index which = MODEL; which < SIDES; which++) {
        seen[which].first_cycle = seen[MODEL].first_cycle;
        side_free(run_on(e, which, program->cycles, record, &seen[which]));
    }
    e->bench.rom = NULL;
    uint32_t offset = seen[MODEL].dots[0] - seen[CORE].dots[0];
    return seen[MODEL].dots[1] - seen[CORE].dots[1] == offset &&
           seen[MODEL].dots[2] - seen[CORE].dots[2] == offset;
}

static void check_picture(examination *e) {
    manifest *m = e->manifest;
    const bench given = e->bench;
    g_autofree recording *seen = g_new(recording, SIDES);
    e->bench.pixel_latency = e->bench.vram_latency = 0;
    if (!record_both(e, seen)) {
        e->bench.config.odd_frame_first = !given.config.odd_frame_first;
        if (record_both(e, seen))
            advise_setting(e, "frame-parity", "the core skips its dot in the other frames",
                           "power_on", &m->power_on.odd_frame, !given.config.odd_frame_first);
        else
            g_string_append(e->notes, "note: the core's frames are not the chip's length; if it "
                                      "never skips a dot, waive no-short-frame\n");
    }
    int32_t pixel = find_lag(seen[MODEL].colors, seen[CORE].colors, given.pixel_latency);
    int32_t vram = find_lag(seen[MODEL].fetches, seen[CORE].fetches, given.vram_latency);
    if (pixel != given.pixel_latency)
        advise_setting(e, "pixel-offset", "the core's pixels come out on other dots", "latency",
                       &m->latency.pixel, pixel + GP_FIRST_PIXEL_DOT);
    if (vram != given.vram_latency)
        advise_setting(e, "latency", "the core's VRAM fetches come on other dots", "latency",
                       &m->latency.vram, vram);
}

static void check_start(examination *e, const sample *first) {
    manifest *m = e->manifest;
    uint32_t given = e->bench.config.start_dot;
    uint32_t start = find_start(e, first);
    const char *symptom = "the core's PPU is elsewhere at cycle 0, going by its vblank flag";
    if (start / GP_DOTS_PER_LINE != given / GP_DOTS_PER_LINE)
        advise_setting(e, "power-on", symptom, "power_on", &m->power_on.line,
                       (int32_t)(start / GP_DOTS_PER_LINE));
    if (start % GP_DOTS_PER_LINE != given % GP_DOTS_PER_LINE)
        advise_setting(e, "power-on", symptom, "power_on", &m->power_on.dot,
                       (int32_t)(start % GP_DOTS_PER_LINE));
    e->bench.config.start_dot = start;
}

void examine_ppu(examination *e) {
    static const char *const ports[] = {"rst", "we", "cs", NULL};
    if (!find_polarity(e, ports, runs)) {
        advise_port(
            e, "does-not-run", "clk",
            "with no polarity does the core count lines and give back a byte written to OAM",
            "check the clock and its enables, the memory ports, and the read and write strobes");
        return;
    }
    beginning b = {0};
    begins(e, &b);
    if (b.first.words[W_DOTS] != GP_DOTS_PER_CYCLE && e->socket == &nes_socket) {
        advise_port(
            e, "cycle-strobe", "dot_ce", "a CPU cycle does not have three dots",
            "raise `dot_ce` in one clock of each dot, and `cyc` in the last of each CPU cycle");
        return;
    }
    check_idle_levels(e, &b.first);
    bool put_first = b.first_put % 2 == 0;
    if (put_first != e->bench.config.dma_put_first)
        advise_setting(e, "dma-parity", "the core's DMA writes on the other cycles", "power_on",
                       &e->manifest->power_on.dma_put, put_first);
    e->bench.config.dma_put_first = put_first;
    check_start(e, &b.first);
    check_alignment(e);
    check_picture(e);
}
