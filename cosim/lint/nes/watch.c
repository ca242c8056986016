#include "lint/nes/watch.h"

#include "engine/progress.h"
#include "sockets/nes/board.h"
#include "sockets/nes/model.h"

static void follow_beam(nes_lint *w, bool nmi) {
    const gp_ppu *ppu = &w->nes->ppu;
    w->now.cycle = w->nes->cycle;
    w->now.frame = ppu->frame;
    w->now.line = ppu->line;
    w->now.dot = ppu->dot;

    bool was_in_vblank = w->in_vblank;
    w->in_vblank = ppu->line < ppu->prerender_line && ppu->line >= ppu->vblank_line + !ppu->dot;
    if (w->in_vblank && !was_in_vblank) {
        w->nmi_seen = false;
        budget_vblank_begins(w);
        race_vblank(w);
        scroll_vblank(w);
    } else if (was_in_vblank && !w->in_vblank) {
        budget_vblank_ends(w);
    }
    if (nmi && w->in_vblank && !w->nmi_seen) {
        w->nmi_seen = true;
        budget_nmi(w);
    }
}

static void begin_instruction(nes_lint *w) {
    const gp_cpu_registers *reg = &w->nes->cpu.reg;
    w->now = place_now(w, reg->pc);
    w->running = (instruction_run){.at = w->now, .before = *reg};
}

static void end_instruction(nes_lint *w, uint8_t opcode) {
    instruction_run *run = &w->running;
    run->op = gp_instructions[opcode].operation;
    run->mode = gp_instructions[opcode].mode;
    run->after = w->nes->cpu.reg;
    idle_instruction(&w->idle, run);
    clobber_instruction(w, run);
    reentry_instruction(w, run);
    handlers_instruction(w, run);
    begin_instruction(w);
}

static bool reaches_operand(gp_cpu_step step) {
    return step == GP_STEP_IMMEDIATE || step == GP_STEP_READ || step == GP_STEP_WRITE ||
           step == GP_STEP_PUSH || step == GP_STEP_PULL || step == GP_STEP_VECTOR_LOW;
}

static void watch_cycle(nes_lint *w, const gp_nes_pins *pins, uint8_t step, uint8_t opcode) {
    const gp_cpu *cpu = &w->nes->cpu;
    bus_access a = {pins->bus.addr, pins->bus.we ? pins->bus.dout : pins->inputs.din, step,
                    pins->bus.we, cpu->stalled};
    follow_beam(w, pins->inputs.nmi);
    raster_cycle(w, pins, a);
    rendering_access(w, a);
    scroll_cycle(w, a);
    race_cycle(w, a);
    clobber_access(w, a);
    reentry_access(w, a);
    if (a.writes && (gp_nes_selects_ppu(a.addr) || a.addr == GP_OAMDMA))
        budget_write(w, a);
    if (a.by_dma)
        return;
    if (reaches_operand(step)) {
        w->running.addr = a.addr;
        w->running.data = a.data;
    }
    if (cpu->step == GP_STEP_FETCH)
        end_instruction(w, opcode);
}

static void run_cycle(nes_lint *w) {
    board *console = board_of(w->model);
    gp_nes *nes = &console->state->nes;
    uint8_t step = nes->cpu.step;
    uint8_t opcode = nes->cpu.opcode;
    gp_nes_pins pins;
    gp_nes_tick(nes, w->rom, &console->video, &pins);
    watch_cycle(w, &pins, step, opcode);
    if (board_end_cycle(console, pins.bus.sync)) {
        gp_nes_reset(nes, w->rom);
        w->handlers.depth = 0;
        w->crashed = 0;
        w->clobber.cpu = (cpu_taints){0};
        w->scroll = (scroll_state){0};
        begin_instruction(w);
    }
}

nes_lint *nes_lint_run(const bench *b, const run_limit *limit, const debug_info *labels,
                       findings *found) {
    nes_lint *w = g_new0(nes_lint, 1);
    w->model = model_at_board_bus(b);
    w->model->ops->power_on(w->model, NULL);
    w->nes = &board_of(w->model)->state->nes;
    w->rom = b->rom;
    w->labels = labels;
    w->found = found;
    w->handlers.ran_in_main = g_malloc0(ADDRESS_SPACE + (size_t)b->rom->prg_size);
    w->budget.frames = g_array_new(false, false, sizeof(frame_budget));
    begin_instruction(w);

    g_auto(progress_meter) meter = progress_start(0);
    while (!limit_reached(limit, w->model->progress)) {
        run_cycle(w);
        progress_update(&meter, limit, w->model->progress);
    }
    clobber_finish(w);
    reentry_finish(w);
    return w;
}

const side_progress *nes_lint_progress(const nes_lint *w) {
    return w->model->progress;
}

void nes_lint_free(nes_lint *w) {
    side_free(w->model);
    g_free(w->handlers.ran_in_main);
    g_array_unref(w->budget.frames);
    g_free(w);
}
