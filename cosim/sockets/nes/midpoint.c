#include "sockets/nes/midpoint.h"

#include "engine/loader.h"
#include "engine/progress.h"
#include "sockets/nes/model.h"
#include "sockets/nes/model_state.h"

/* A jammed CPU never fetches again, but its bus rests after three cycles. */
static bool cpu_is_quiet(const gp_nes *nes) {
    const gp_cpu *cpu = &nes->cpu;
    if (cpu->stalled || nes->dma.halted || nes->dma.dmc_wait)
        return false;
    if (cpu->step == GP_STEP_JAMMED)
        return cpu->data == 3;
    return cpu->bus.sync && !cpu->interrupts.taken && !gp_nes_dma_asks(nes);
}

/* Around dot 0, the sprites' start and the pulse that sets vblank are on their way. */
static bool ppu_is_quiet(const gp_ppu *ppu) {
    return !ppu->due && ppu->dot > 1 && ppu->dot < GP_DOTS_PER_LINE - 1;
}

/* The fast path knows nothing of what a bench does to a lone CPU's pins. */
static uint64_t end_of_fast_path(const bench *b, uint64_t cycle) {
    uint64_t end = b->halts_on_any_read && b->config.region == GP_PAL ? 0 : UINT64_MAX;
    for (const pin_pulse *p = b->pulses.list; p < b->pulses.list + b->pulses.count; p++) {
        if (cycle < (uint64_t)p->first + p->length)
            end = MIN(end, p->first);
    }
    return end;
}

/* The fast path keeps none of the judge's records. Nor is any phase or level left open in a core
 * that has been given them all. */
static void settle_records(board_state *state) {
    uint64_t cycle = state->progress.cycle;
    state->channels_used = UINT8_MAX;
    state->apu =
        (apu_record){.frame_counter_set_at = 1, .first_fetch_at = 1, .dmc_timer_shown_at = 1};
    state->follow = (follow_state){.fetch_at = cycle, .next_write = cycle};
    state->dot_count = 1;
    state->starts_elsewhere = false;
    state->dot_offset = 0;
}

side *midpoint_find(const bench *b, uint32_t frame, const run_limit *limit) {
    side *model = model_at_board_bus(b);
    board_state *state = board_of(model)->state;
    const side_progress *at = &state->progress;
    g_auto(progress_meter) meter = progress_start(0);
    model->ops->power_on(model, NULL);
    while (!limit_reached(limit, at) &&
           (at->frame < frame || !cpu_is_quiet(&state->nes) || !ppu_is_quiet(&state->nes.ppu))) {
        uint64_t end = MIN(limit->cycles, end_of_fast_path(b, at->cycle));
        if (at->frame < frame && at->cycle < end)
            model->ops->run(model, end);
        else
            model->ops->step(model, &(sample){0}, NULL);
        progress_update(&meter, limit, at);
    }
    settle_records(state);
    return model;
}

bool midpoint_can_load(const socket_type *socket, const core_abi *abi) {
    return (socket == &ppu2c02_socket || loader_exists(abi, "cpu")) &&
           (socket == &cpu6502_socket || loader_exists(abi, "ppu")) &&
           (socket != &nes_socket || (loader_exists(abi, "apu") && loader_exists(abi, "board")));
}

/* The reset is for registers that an edit has added, and that no loader knows. */
bool midpoint_load(board *self, GError **error) {
    core *c = self->side.core;
    model_state_give(c, &self->state->nes, self->bench->rom);
    core_set(c, PIN_RST, true);
    core_clock(c, false);
    for (uint32_t clock = 0; clock < self->bench->reset_clocks; clock++) {
        core_clock(c, true);
        core_clock(c, false);
    }
    core_set(c, PIN_RST, false);
    core_clock(c, false);
    return board_check_core(self, error);
}
