/* Programs for a PPU or a console. They keep to behaviour that a console or the netlist confirms,
 * and set up all that they use, since memory powers on at random. */
#include "sockets/nes/probes.h"
#include "verify/battery_drawing.h"
#include "verify/scene.h"

enum { REACH = 4, FLAG_DOT = 1, SETTLE_CYCLES = 24, COLOUR_BITS = 0x3F };

/* ---- Around vblank: one dot later in each frame ---- */

static rom_program *sweep_reads(gp_nes_config config, const char *name, uint32_t line,
                                int32_t reach, bool nmi) {
    timed_program *t = timed_begin(config, name);
    for (int32_t i = 0; i <= 2 * reach; i++) {
        timed_wait_for(t, line, FLAG_DOT - reach + i, READ_LEAD + 2 * (STORE_LEAD + 1));
        emit_store(t->as, CTRL, nmi ? GP_CTRL_NMI : 0);
        emit_delay(t->as, STORE_LEAD + 1);
        log_status(t->as, SWEEP_LOG + 2 * (uint32_t)i);
        log_status(t->as, SWEEP_LOG + 2 * (uint32_t)i + 1);
        emit_store(t->as, CTRL, 0);
    }
    return timed_end(t);
}

rom_program *program_flag_sweep(gp_nes_config config) {
    return sweep_reads(config, "$2002 reads as vblank begins", GP_VBLANK_LINE, FLAG_SWEEP_REACH,
                       false);
}

rom_program *program_nmi_sweep(gp_nes_config config) {
    return sweep_reads(config, "$2002 reads as vblank begins, with NMI on", GP_VBLANK_LINE, REACH,
                       true);
}

static rom_program *sweep_writes(gp_nes_config config, const char *name, uint32_t line,
                                 uint8_t value) {
    timed_program *t = timed_begin(config, name);
    for (int32_t dot = FLAG_DOT - REACH; dot <= FLAG_DOT + REACH; dot++) {
        timed_wait_for(t, line, dot, 2 * STORE_LEAD + 1);
        emit_store(t->as, CTRL, value ^ GP_CTRL_NMI);
        emit_store(t->as, CTRL, value);
        emit_delay(t->as, SETTLE_CYCLES);
        emit_store(t->as, CTRL, 0);
    }
    return timed_end(t);
}

/* Turns rendering on or off around the dot that decides the skip, then checks where the beam is. */
static rom_program *sweep_skip(gp_nes_config config, const char *name, uint8_t mask) {
    enum { FIRST_DOT = 336, DOTS = 3, LEAD = 2 * STORE_LEAD + 1 + SETTLE_CYCLES };
    timed_program *t = timed_begin(config, name);
    for (int32_t dot = FIRST_DOT; dot < FIRST_DOT + DOTS; dot++) {
        emit_delay(t->as,
                   timed_cycles_until(t, GP_PRERENDER_LINE, dot, LEAD + 2, AIM_IN_ODD_FRAME) -
                       LEAD);
        emit_store(t->as, MASK, mask ^ GP_MASK_BACKGROUND);
        emit_delay(t->as, SETTLE_CYCLES);
        emit_store(t->as, MASK, mask);
        emit_delay(t->as, SETTLE_CYCLES);
        emit_store(t->as, MASK, 0);
    }
    timed_wait_for(t, GP_VBLANK_LINE, FLAG_DOT - 1, READ_LEAD);
    log_status(t->as, LOG);
    log_status(t->as, LOG);
    /* What is fetched and drawn when rendering starts in mid-line is not confirmed. */
    t->program->ignored_words = WORD_RANGE(W_VRAM_RD, W_END);
    return timed_end(t);
}

/* ---- Registers, with rendering off ---- */

/* $3F10, $3F14, $3F18 and $3F1C are the entries 16 below them, and the whole repeats up to $3FFF.
 * The second pass writes only the lower half, to try the sharing from that side. */
static void emit_palette_mirrors(timed_program *t) {
    enum { COLOURS = PALETTE_DATA + PALETTE_SIZE };
    static const struct {
        uint16_t write_at, size, read_at;
    } passes[] = {{PALETTE, PALETTE_SIZE, PALETTE}, {0x3FA0, PALETTE_SIZE / 2, 0x3F40}};
    assembler *as = t->as;
    for (uint32_t i = 0; i < 2 * PALETTE_SIZE; i++)
        as->memory[COLOURS + i] = (uint8_t)(i * 11 & COLOUR_BITS);
    timed_wait_near(t, QUIET_LINE, 0, 0);
    emit_store(as, CTRL, 0);
    for (uint32_t i = 0; i < G_N_ELEMENTS(passes); i++) {
        emit_ppu_address(as, passes[i].write_at);
        emit_upload(as, COLOURS + i * PALETTE_SIZE, passes[i].size);
        emit_ppu_address(as, passes[i].read_at);
        for (uint32_t entry = 0; entry < PALETTE_SIZE; entry++)
            log_read(as, PPU_REGISTER(PPUDATA), COLOUR_BITS, LOG + entry);
    }
    emit_ppu_address(as, 0);
}

static rom_program *registers(gp_nes_config config) {
    static const uint16_t addresses[] = {0x0123, 0x2000, 0x2BFE, 0x3400, 0x3F01, 0x3F10, 0x3FFD};
    timed_program *t = timed_begin(config, "VRAM and palette reads, and open bus");
    assembler *as = t->as;
    emit_scene(t, 3);
    for (uint32_t i = 0; i < 2 * G_N_ELEMENTS(addresses); i++) {
        if (i % G_N_ELEMENTS(addresses) == 0)
            timed_wait_near(t, QUIET_LINE, 0, 0);
        emit_store(as, CTRL, i % 2 && addresses[i / 2] < PALETTE ? GP_CTRL_STEP_32 : 0);
        emit_store(as, PPU_REGISTER(PPUSCROLL), 0);
        log_status(as, LOG);
        emit_ppu_address(as, addresses[i / 2]);
        for (uint32_t read = 0; read < 3; read++)
            log_read(as, PPU_REGISTER(PPUDATA), COLOUR_BITS, LOG);
        emit_ppu_address(as, 0);
    }
    emit_palette_mirrors(t);
    emit_store(as, PPU_REGISTER(PPUSTATUS), 0x55);
    OP(as, LDA, ABS, PPU_REGISTER(PPUMASK));
    OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
    return timed_end(t);
}

/* ---- PAL and Dendy ---- */

/* There no console confirms the dot of an access, so the reads keep two cycles clear. */
static rom_program *vblank_edges(gp_nes_config config) {
    enum { FRAMES = 4, MARGIN = 7 };
    const gp_timing *timing = &gp_timings[config.region];
    timed_program *t = timed_begin(config, "vblank's lines, and the length of a frame");
    emit_scene(t, 8);
    for (uint32_t i = 0; i < FRAMES; i++) {
        int32_t dot = FLAG_DOT + (i % 2 ? MARGIN + GP_MOST_DOTS_PER_CYCLE : -MARGIN);
        view v = {.ctrl = i % 2 ? GP_CTRL_NMI : 0, .mask = (uint8_t)(RENDER_ALL | 0x10 << i)};
        emit_frame(t, v, i);
        timed_wait_near(t, i < 2 ? timing->prerender_line : timing->vblank_line, dot, READ_LEAD);
        log_status(t->as, LOG + i);
    }
    return timed_end(t);
}

void ppu_programs_add(GPtrArray *programs, gp_nes_config config) {
    g_ptr_array_add(programs, registers(config));
    if (config.region != GP_NTSC) {
        g_ptr_array_add(programs, vblank_edges(config));
        return;
    }
    g_ptr_array_add(programs, program_nmi_sweep(config));
    g_ptr_array_add(programs, sweep_reads(config, "$2002 reads as vblank ends", GP_PRERENDER_LINE,
                                          REACH, false));
    g_ptr_array_add(programs,
                    sweep_writes(config, "NMI turned off as vblank begins", GP_VBLANK_LINE, 0));
    g_ptr_array_add(programs, sweep_writes(config, "NMI turned on as vblank begins", GP_VBLANK_LINE,
                                           GP_CTRL_NMI));
    g_ptr_array_add(programs, sweep_writes(config, "NMI turned on as vblank ends",
                                           GP_PRERENDER_LINE, GP_CTRL_NMI));
    g_ptr_array_add(programs, program_overflow_dot(config));
    /* A console confirms this one's deciding dot at alignment 0 only. */
    if (config.alignment == 0) {
        g_ptr_array_add(programs, sweep_skip(config, "rendering turned on at the skipped dot",
                                             GP_MASK_BACKGROUND));
        g_ptr_array_add(programs, sweep_skip(config, "rendering turned off at the skipped dot", 0));
    }
}
