#include "verify/battery_power.h"

#include "sockets/nes/kinds.h"
#include "verify/scene.h"

#include <string.h>

static rom_program *end_in_doubt(timed_program *t, kind_id doubt) {
    t->program->doubt = &nes_kinds[doubt];
    t->program->only_on_bus = true;
    return timed_end(t);
}

/* Until the pre-render line, only $2003, $2004 and $2007 take a write. One that is wrongly taken
 * shows in NMI, in fetches or in the address of a $2007 read. */
static void emit_early_writes(assembler *as) {
    emit_store(as, CTRL, GP_CTRL_NMI | GP_CTRL_STEP_32 | GP_CTRL_NAMETABLE);
    emit_store(as, MASK, RENDER_ALL);
    emit_ppu_address(as, 0x1234);
    emit_store(as, PPU_REGISTER(PPUSCROLL), 0xFF);
    emit_store(as, PPU_REGISTER(OAMDATA), 0xC3);
    OP(as, LDA, ABS, PPU_REGISTER(PPUDATA));
}

/* Rendering, with no other write, shows t, fine X and $2000. */
static void emit_show_state(assembler *as) {
    enum { SOME_LINES = 2000 };
    emit_store(as, MASK, RENDER_ALL);
    emit_delay(as, SOME_LINES);
    emit_store(as, PPU_REGISTER(PPUSCROLL), 0x5D);
    emit_delay(as, SOME_LINES);
}

rom_program *program_warm_up(gp_nes_config config) {
    const gp_timing *timing = &gp_timings[config.region];
    timed_program *t = timed_begin_cold(config, "writes before the PPU has warmed up");
    emit_early_writes(t->as);
    timed_wait_near(t, timing->prerender_line - 1U, 0, 0);
    emit_early_writes(t->as);
    timed_wait_near(t, timing->prerender_line, GP_DOTS_PER_LINE / 8, 0);
    emit_ppu_address(t->as, 0x0FED);
    OP(t->as, LDA, ABS, PPU_REGISTER(PPUDATA));
    OP(t->as, LDA, ABS, PPU_REGISTER(PPUDATA));
    return end_in_doubt(t, KIND_PPU_RESET);
}

static void emit_after_reset(timed_program *t, bool undefined_too) {
    assembler *as = t->as;
    if (undefined_too) {
        OP(as, LDA, ABS, CTRL);
        OP(as, LDA, ABS, PPU_REGISTER(PPUSTATUS));
    }
    OP(as, LDA, ABS, PPU_REGISTER(OAMDATA));
    OP(as, LDA, ABS, PPU_REGISTER(PPUDATA));
    emit_early_writes(as);
    emit_store(as, PPU_REGISTER(OAMADDR), 0);
    /* Rendering starts in line 1, and shows what the shift registers hold; or else early in the
     * pre-render line. */
    emit_delay(as, undefined_too ? timed_frame_cycles(t) + 100 : timed_frame_cycles(t) - 150);
    emit_show_state(as);
    OP(as, JMP, ABS, as->pc);
}

/* The program asks for the button by the status protocol, so that `cosim` replays it. It leaves a
 * mark in RAM, and no register at 0. */
rom_program *program_reset(gp_nes_config config, bool undefined_too) {
    enum { STATUS_ADDR = 0x6000, MARK = 0x10, AFTER_RESET = 0xC000, WAIT_FRAMES = 8 };
    static const uint8_t request[] = {0x81, 0xDE, 0xB0, 0x61};
    timed_program *t =
        timed_begin_cold(config, undefined_too ? "what power-on and reset leave undefined"
                                               : "what the reset button clears and keeps");
    assembler *as = t->as;
    OP(as, LDA, ZPG, MARK);
    OP(as, BEQ, REL, as->pc + 5U);
    OP(as, JMP, ABS, AFTER_RESET);
    OP(as, INC, ZPG, MARK);
    if (undefined_too)
        OP(as, LDA, ABS, PPU_REGISTER(OAMDATA));
    for (uint32_t i = 0; i < sizeof request; i++)
        emit_store(as, STATUS_ADDR + i, request[i]);
    emit_delay(as, timed_frame_cycles(t));
    emit_scene(t, 9);
    /* The button stops rendering, which may corrupt OAM. */
    if (!undefined_too)
        memset(as->memory + OAM_DATA, 0xFF, 256);
    emit_frame(t, (view){0xBF, 0xFF, 0x6B, 0x95}, 0);
    emit_ppu_address(as, 0x2ABC);
    OP(as, LDA, ABS, PPU_REGISTER(PPUDATA));
    emit_store(as, PPU_REGISTER(PPUSCROLL), 0xFF);
    uint16_t resume = as->pc;
    as->pc = AFTER_RESET;
    emit_after_reset(t, undefined_too);
    as->pc = resume;
    uint64_t cycles = (uint64_t)(WAIT_FRAMES + 2) * timed_frame_cycles(t) + 6000;
    rom_program *program = end_in_doubt(t, KIND_PPU_RESET);
    program->cycles = cycles;
    return program;
}

/* A read of the palette refreshes only six bits, which then fade after the others. It ends as
 * vblank begins, where a core that counts frames may miscount. */
rom_program *program_decay(gp_nes_config config) {
    enum { FRAMES = 39 };
    timed_program *t = timed_begin(config, "open bus fading");
    assembler *as = t->as;
    timed_wait_near(t, QUIET_LINE, 0, 0);
    emit_ppu_address(as, PALETTE);
    emit_store(as, PPU_REGISTER(PPUDATA), 0x3F);
    emit_ppu_address(as, PALETTE);
    emit_store(as, PPU_REGISTER(PPUSTATUS), 0xFF);
    if (config.region == GP_NTSC)
        timed_wait_for(t, GP_VBLANK_LINE, -1, READ_LEAD);
    else
        timed_wait_near(t, QUIET_LINE, 0, 0);
    OP(as, LDA, ABS, PPU_REGISTER(PPUDATA));
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        timed_wait_near(t, QUIET_LINE, 0, 0);
        OP(as, LDA, ABS, CTRL);
    }
    return end_in_doubt(t, KIND_OPEN_BUS_DECAY);
}
