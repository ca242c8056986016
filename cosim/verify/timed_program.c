#include "verify/timed_program.h"

enum { SHORTEST_WAIT = 2, APU_FRAME_NO_IRQ = 0x40 };

static int32_t frame_dots(const timed_program *t) {
    return GP_DOTS_PER_LINE * (gp_nes_timing(&t->nes)->prerender_line + 1);
}

static uint32_t cycles_in(const timed_program *t, int32_t dots) {
    const gp_timing *timing = gp_nes_timing(&t->nes);
    return (uint32_t)dots * timing->clocks_per_dot / timing->clocks_per_cycle;
}

uint32_t timed_frame_cycles(const timed_program *t) {
    return cycles_in(t, frame_dots(t));
}

timed_program *timed_begin_cold(gp_nes_config config, const char *name) {
    timed_program *t = g_new0(timed_program, 1);
    t->program = g_new0(rom_program, 1);
    t->as = t->program->as = assembler_new();
    t->program->rom = assembler_rom(t->as);
    t->program->alignment = config.alignment;
    t->program->region = config.region;
    g_snprintf(t->program->name, CASE_NAME_SIZE, "%s, alignment %d%s%s", name, config.alignment,
               config.region == GP_NTSC ? "" : ", ",
               config.region == GP_NTSC ? "" : gp_timings[config.region].name);
    gp_nes_power(&t->nes, &t->program->rom, config);
    OP(t->as, SEI, IMP, 0);
    OP(t->as, LDX, IMM, 0xFF);
    OP(t->as, TXS, IMP, 0);
    emit_store(t->as, GP_PAD2, APU_FRAME_NO_IRQ);
    return t;
}

timed_program *timed_begin(gp_nes_config config, const char *name) {
    timed_program *t = timed_begin_cold(config, name);
    emit_delay(t->as, timed_frame_cycles(t));
    return t;
}

void timed_catch_up(timed_program *t) {
    gp_nes *nes = &t->nes;
    while (!nes->cpu.bus.sync || nes->cpu.reg.pc != t->as->pc || nes->dma.active ||
           nes->cpu.interrupts.taken)
        gp_nes_tick(nes, &t->program->rom, &t->video, NULL);
}

static void hurry(timed_program *t) {
    gp_nes *nes = &t->nes;
    assembler *as = t->as;
    /* The fast path needs somewhere safe to overshoot, and the model then runs the last part again.
     */
    uint16_t end = as->pc;
    OP(as, JMP, ABS, end);
    as->pc = end;
    g_autofree gp_nes *ahead = g_memdup2(nes, sizeof *nes);
    for (;;) {
        gp_nes_run(ahead, &t->program->rom, &t->video, ahead->cycle + 2000);
        if ((uint16_t)(ahead->cpu.reg.pc - end) <= 3)
            break;
        *nes = *ahead;
    }
    timed_catch_up(t);
}

uint32_t timed_cycles_until(timed_program *t, uint32_t line, int32_t dot, uint32_t least,
                            timed_aim aim) {
    hurry(t);
    const gp_ppu *ppu = &t->nes.ppu;
    bool rendering = ppu->mask & (GP_MASK_BACKGROUND | GP_MASK_SPRITES);
    /* With a dot skipped in every other frame, one dot in three would never come round. */
    bool is_ntsc = ppu->region == GP_NTSC;
    g_assert(aim == AIM_NEAR || (!rendering && is_ntsc));
    /* /CS falls in a cycle's second dot. */
    int32_t dots = ((int32_t)line - ppu->line) * GP_DOTS_PER_LINE + dot - ppu->dot - 1;
    for (bool odd = ppu->odd_frame;; odd = !odd) {
        if (dots >= 0 && cycles_in(t, dots) >= least &&
            (aim == AIM_NEAR || dots % GP_DOTS_PER_CYCLE == 0) && (odd || aim != AIM_IN_ODD_FRAME))
            return cycles_in(t, dots);
        dots += frame_dots(t) - (rendering && odd && is_ntsc);
    }
}

void timed_wait_for(timed_program *t, uint32_t line, int32_t dot, uint32_t lead) {
    emit_delay(t->as, timed_cycles_until(t, line, dot, lead + SHORTEST_WAIT, AIM_EXACT) - lead);
}

void timed_wait_near(timed_program *t, uint32_t line, int32_t dot, uint32_t lead) {
    emit_delay(t->as, timed_cycles_until(t, line, dot, lead + SHORTEST_WAIT, AIM_NEAR) - lead);
}

rom_program *timed_end(timed_program *t) {
    rom_program *program = t->program;
    emit_delay(t->as, 40);
    hurry(t);
    program->cycles = t->nes.cycle;
    g_free(t);
    return program;
}

void rom_program_free(void *program) {
    g_free(((rom_program *)program)->as);
    g_bytes_unref(((rom_program *)program)->file);
    g_free(program);
}
