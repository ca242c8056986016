/* Nothing resets the DMC's timer, so a console asks for a sample's bytes in a phase of its own. To
 * go on, the model ends the byte in play when the core's bus shows that the core did. */
#include "sockets/nes/core_trace.h"
#include "sockets/nes/follow.h"

enum { LAST_BIT = 7, LONGEST_INSTRUCTION = 8 };
/* In APU cycles. A halt that is put off hides the timer's phase by up to an instruction. */
enum { PHASE_SLACK = LONGEST_INSTRUCTION / 2, LONGEST_BYTE = 8 * 214 };

bool dmc_timer_asks(const gp_apu *apu) {
    const gp_apu_dmc *dmc = &apu->dmc;
    return !gp_apu_is_put(apu) && dmc->timer == 0 && dmc->bit == LAST_BIT && dmc->buffer_full &&
           dmc->remaining > 0;
}

/* The cycle in which the core would fetch, had its buffer emptied in this get. */
static uint64_t fetch_after(const follower *f, uint64_t get) {
    const gp_nes *nes = &f->model->state->nes;
    uint64_t halt = get + 1;
    for (; !nes->dma.active && halt < get + LONGEST_INSTRUCTION; halt++) {
        const uint32_t *w = core_at(f->run, halt)->words;
        if (nes->apu.pal ? w[W_SYNC] : !w[W_WE])
            break;
    }
    return halt + 2 + (halt - get) % 2;
}

static bool sample_plays_until(const follower *f, uint64_t last) {
    const gp_apu_dmc *dmc = &f->model->state->nes.apu.dmc;
    for (uint64_t cycle = f->cycle; cycle <= last; cycle++) {
        const sample *s = core_at(f->run, cycle);
        if (!s->valid || (s->words[W_WE] && s->words[W_ADDR] == GP_APU_STATUS))
            return false;
    }
    uint64_t reset = board_of(f->run->sides[CORE])->state->reset_cycle;
    return dmc->remaining > 0 && dmc->dma_enabled && (reset <= f->cycle || reset > last);
}

static void note_move(follower *f, uint32_t apu_cycles, bool begins, uint64_t core_cycle) {
    apu_record *record = &f->model->state->apu;
    bool was_phase = record->dmc_moved <= PHASE_SLACK;
    record->dmc_moved += record->dmc_timer_shown_at ? apu_cycles : 0;
    bool is_phase = record->dmc_moved <= PHASE_SLACK;
    if (begins || is_phase != was_phase)
        follow_leave_note(f, is_phase ? NOTE_DMC_PHASE : NOTE_DMC_DRIFT, core_cycle);
}

void follow_dmc_timer(follower *f) {
    gp_apu *apu = &f->model->state->nes.apu;
    gp_apu_dmc *dmc = &apu->dmc;
    apu_record *record = &f->model->state->apu;
    if (gp_apu_is_put(apu) || !dmc->buffer_full ||
        (apu->pal && !(f->run->sides[CORE]->words & WORD_BIT(W_SYNC))))
        return;
    uint64_t fetch = fetch_after(f, f->cycle);
    if (!sample_plays_until(f, fetch))
        return;
    bool core_fetched = core_reads(f->run, fetch, dmc->address);
    if (dmc_timer_asks(apu)) {
        /* A fetch from another address is a fault, and no reason to wait. */
        core_fetched |= core_fetches_sample(f->run, fetch);
        record->dmc_held = core_fetched ? 0 : record->dmc_held + 1;
        if (core_fetched || record->dmc_held > LONGEST_BYTE)
            return;
        dmc->timer = 1;
        note_move(f, 1, record->dmc_held == 1, f->cycle);
    } else if (core_fetched && core_fetches_sample(f->run, fetch)) {
        uint32_t left = dmc->bit == LAST_BIT ? dmc->timer : LONGEST_BYTE;
        if (left <= PHASE_SLACK && fetch_after(f, f->cycle + UINT64_C(2) * left) == fetch)
            return;
        dmc->timer = 0;
        dmc->bit = LAST_BIT;
        note_move(f, left, true, fetch);
    }
}
