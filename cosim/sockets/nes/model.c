#include "sockets/nes/model.h"

#include "sockets/nes/doubts.h"
#include "sockets/nes/follow.h"

static bool power_on(side *s, GError **error) {
    (void)error;
    board_power_on(board_of(s));
    return true;
}

/* Cores finish an instruction at different points of the next opcode fetch, so registers are
 * compared in the cycle after it. */
static void sample_registers(sample *out, const gp_cpu *cpu, bool after_fetch) {
    out->words[W_PC] = cpu->bus.sync || after_fetch ? cpu->bus.addr : cpu->reg.pc;
    out->words[W_A] = cpu->reg.a;
    out->words[W_X] = cpu->reg.x;
    out->words[W_Y] = cpu->reg.y;
    out->words[W_S] = cpu->reg.s;
    out->words[W_P] = cpu->reg.p;
    out->valid |= after_fetch * REGISTER_WORDS;
}

static bool follows_fetch(const gp_cpu *cpu) {
    switch (cpu->step) {
    case GP_STEP_IDLE:
    case GP_STEP_IMMEDIATE:
    case GP_STEP_ZERO_PAGE:
    case GP_STEP_ADDRESS_LOW:
    case GP_STEP_BRANCH_OFFSET: return !cpu->stalled;
    default: return false;
    }
}

static uint32_t code_at_fetch(const board *self, const gp_cpu *cpu) {
    uint32_t code = 0;
    for (uint32_t i = 0; i < 3; i++)
        code |= (uint32_t)board_peek(&self->side, (uint16_t)(cpu->reg.pc + i)) << 8 * i;
    return cpu->interrupts.taken ? CODE_INTERRUPT : code;
}

/* A program on flat memory ends by jumping to itself. */
static void watch_for_parking(board_state *state, const gp_cpu *cpu) {
    if (cpu->step == GP_STEP_JAMMED ||
        (cpu->bus.sync && !cpu->stalled && cpu->reg.pc == state->last_fetch))
        state->progress.verdict = VERDICT_PARKED;
    if (cpu->bus.sync)
        state->last_fetch = cpu->reg.pc;
}

/* A channel's level at power-on is anyone's, so it counts only once the program has used it. */
static void sample_levels(sample *out, gp_apu_levels levels, uint8_t channels_used) {
    out->words[W_PULSE1] = levels.pulse1;
    out->words[W_PULSE2] = levels.pulse2;
    out->words[W_TRIANGLE] = levels.triangle;
    out->words[W_NOISE] = levels.noise;
    out->words[W_DMC] = levels.dmc;
    out->valid |= ((uint64_t)channels_used << W_PULSE1) & LEVEL_WORDS;
}

static void record_apu(board_state *state, const gp_nes_pins *pins, bool timer_asks) {
    apu_record *apu = &state->apu;
    uint64_t cycle = state->progress.cycle;
    uint32_t written = pins->bus.we ? pins->bus.addr : 0;
    if (written == GP_APU_STATUS)
        state->channels_used |= pins->bus.dout;
    if (written == GP_IO_BASE + GP_APU_DMC_LEVEL)
        state->channels_used |= GP_APU_DMC_ON;
    if (written == GP_IO_BASE + GP_APU_FRAME && !apu->frame_counter_set_at)
        apu->frame_counter_set_at = cycle;
    if (pins->owner == GP_OWNER_DMC_DMA && !apu->first_fetch_at)
        apu->first_fetch_at = cycle;
    if (timer_asks && !apu->dmc_timer_shown_at)
        apu->dmc_timer_shown_at = cycle;
    apu->has_raised_irq |= pins->inputs.irq;
}

void model_step(board *self, sample *out, bool at_cpu_pins) {
    gp_nes *nes = &self->state->nes;
    gp_cpu *cpu = &nes->cpu;
    follower follow = follow_begin(self, at_cpu_pins);
    gp_cpu_bus own = follow.waits ? (gp_cpu_bus){.addr = cpu->reg.pc} : cpu->bus;
    gp_nes_pins pins;
    out->words[W_FRAME] = nes->ppu.frame;
    out->words[W_CODE] = cpu->bus.sync ? code_at_fetch(self, cpu) : 0;
    if (self->bench->flat)
        watch_for_parking(self->state, cpu);
    bool timer_asks = dmc_timer_asks(&nes->apu);
    board_tick(self, own, &pins);
    doubts_note(&self->state->doubts, nes, &pins);
    pins.inputs.rdy &= !follow.waits;

    sample_bus(out, at_cpu_pins ? own : pins.bus, pins.inputs);
    sample_registers(out, cpu, follows_fetch(cpu));
    board_sample_dots(self, out, pins.dots, pins.dot_count);
    sample_levels(out, pins.levels, self->state->channels_used);
    record_apu(self->state, &pins, timer_asks);
    out->words[W_STEP] = cpu->step;
    if (!at_cpu_pins && pins.owner != GP_OWNER_CPU)
        out->words[W_STEP] = pins.owner == GP_OWNER_OAM_DMA ? STEP_OAM_DMA : STEP_DMC_DMA;
    out->words[W_DOTS] = self->bench->rom ? pins.dot_count : GP_DOTS_PER_CYCLE;
    out->valid |= WORD_BIT(W_DOTS);

    if (follow.run)
        follow_end(&follow, out, pins.inputs);
    else
        gp_cpu_tick(cpu, pins.inputs);
    out->words[W_NOTE] = follow.note;
    if (board_end_cycle(self, pins.bus.sync))
        gp_nes_reset(nes, self->bench->rom);
}

static bool step_at_cpu_pins(side *s, sample *out, GError **error) {
    (void)error;
    model_step(board_of(s), out, true);
    return true;
}

static bool step_at_board_bus(side *s, sample *out, GError **error) {
    (void)error;
    model_step(board_of(s), out, false);
    return true;
}

static void run(side *s, uint64_t end_cycle) {
    board *self = board_of(s);
    gp_nes *nes = &self->state->nes;
    if (self->state->reset_wanted) {
        sample ignored;
        model_step(self, &ignored, false);
        return;
    }
    soundtrack *track = self->soundtrack;
    gp_nes_run_with_sound(nes, self->bench->rom, &self->video, track ? &track->sound : NULL,
                          end_cycle);
    if (track)
        soundtrack_reach(track, nes->cycle);
    s->progress->cycle = nes->cycle - 1;
    board_end_cycle(self, false);
}

side *model_at_cpu_pins(const bench *b) {
    static const side_ops ops = {
        .power_on = power_on, .step = step_at_cpu_pins, .archive = board_archive, BOARD_OPS};
    return &board_new(&ops, b, NULL, 0)->side;
}

side *model_at_board_bus(const bench *b) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step_at_board_bus,
                                 .run = run,
                                 .archive = board_archive,
                                 BOARD_OPS};
    return &board_new(&ops, b, NULL, 0)->side;
}
