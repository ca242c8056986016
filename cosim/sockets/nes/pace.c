/* --level instr: the core may take any number of cycles over an instruction, so the model keeps the
 * core's time. Its console and its data stay its own. */
#include "sockets/nes/core_trace.h"
#include "sockets/nes/follow.h"
#include "sockets/nes/instruction.h"

/* How far, in unstalled cycles, the core may be from the model within one instruction. */
enum { SLACK = 8, IO_SLACK = 4 };

static uint64_t after_slack(lockstep *run, uint64_t cycle) {
    for (uint32_t i = 0; i < SLACK; i++)
        cycle = core_unstalled(run, cycle) + 1;
    return cycle;
}

static uint64_t next_core_write(lockstep *run, uint64_t from, uint64_t end) {
    while (from < end && !core_at(run, from)->words[W_WE])
        from++;
    return from;
}

static uint64_t distance(uint64_t a, uint64_t b) {
    return a > b ? a - b : b - a;
}

void pace_match_fetch(follower *f) {
    follow_state *state = &f->model->state->follow;
    const gp_cpu *cpu = &f->model->state->nes.cpu;
    uint64_t first = MAX(state->fetch_at + (f->cycle > f->run->restarted_at), f->run->restarted_at);
    first = MAX(first, f->cycle - MIN(f->cycle, SLACK));
    uint64_t end =
        core_fetches(f->run, f->cycle, cpu->reg.pc) ? f->cycle + 1 : after_slack(f->run, f->cycle);
    uint32_t previous_pc = core_at(f->run, state->fetch_at)->words[W_ADDR];
    uint64_t best = UINT64_MAX;
    uint64_t other_fetch = f->cycle;
    for (uint64_t cycle = first; cycle < end; cycle++) {
        const sample *s = core_at(f->run, cycle);
        if (core_fetches(f->run, cycle, cpu->reg.pc)) {
            if (best == UINT64_MAX || distance(cycle, f->cycle) < distance(best, f->cycle))
                best = cycle;
        } else if ((s->valid & WORD_BIT(W_SYNC)) && s->words[W_SYNC] &&
                   s->words[W_ADDR] != previous_pc) {
            other_fetch = cycle;
            break;
        }
    }
    /* The fetch that starts an interrupt is thrown away, and a core may leave it out. */
    bool enters = core_entry_at(f->run, MIN(best, f->cycle), cpu->reg.pc);
    if (best == UINT64_MAX && !enters)
        follow_leave_note(f, NOTE_NO_FETCH, other_fetch);
    /* A write from two instructions back that the model has not made never will be. */
    uint64_t extra = next_core_write(f->run, state->next_write, state->fetch_at);
    if (extra < state->fetch_at)
        follow_leave_note(f, NOTE_WRONG_WRITE, extra);
    state->next_write = MAX(state->next_write, state->fetch_at);
    /* A core that fetches early and then carries on at the model's pace has gained nothing. */
    bool overlaps = best < f->cycle &&
                    (core_reads(f->run, f->cycle + 1, cpu->reg.pc + 1U) ||
                     (cpu->interrupts.taken && core_entry_at(f->run, f->cycle, cpu->reg.pc)));
    state->fetch_at = best == UINT64_MAX || overlaps ? f->cycle : best;
    state->lead = state->fetch_at < f->cycle ? (uint32_t)(f->cycle - state->fetch_at) : 0;
}

static bool core_does(lockstep *run, uint64_t cycle, gp_cpu_bus bus) {
    const uint32_t *w = core_at(run, cycle)->words;
    return w[W_ADDR] == bus.addr && w[W_WE] == bus.we;
}

void pace_keep_time(follower *f) {
    const gp_cpu *cpu = &f->model->state->nes.cpu;
    if (cpu->bus.sync) {
        f->waits = f->cycle < f->model->state->follow.fetch_at;
    } else if (is_io(cpu->bus.addr) && !core_does(f->run, f->cycle, cpu->bus) &&
               (cpu->step == GP_STEP_READ || cpu->step == GP_STEP_WRITE)) {
        for (uint32_t later = 1; later <= IO_SLACK; later++)
            f->waits |= core_does(f->run, f->cycle + later, cpu->bus);
    }
}

/* Reads of plain memory can be done in no time. */
void pace_hurry(follower *f, gp_cpu_inputs in) {
    follow_state *state = &f->model->state->follow;
    gp_cpu *cpu = &f->model->state->nes.cpu;
    for (; state->lead > 0 && in.rdy && !cpu->bus.sync && !cpu->bus.we && !is_io(cpu->bus.addr) &&
           cpu->step != GP_STEP_VECTOR_LOW;
         state->lead--) {
        in.din = board_peek(&f->model->side, cpu->bus.addr);
        gp_cpu_tick(cpu, in);
    }
}

void pace_match_write(follower *f, const sample *own) {
    follow_state *state = &f->model->state->follow;
    if (own->words[W_STEP] == GP_STEP_MODIFY_REWRITE)
        return;
    gp_cpu_bus bus = {.addr = (uint16_t)own->words[W_ADDR], .we = true};
    uint64_t end = after_slack(f->run, f->cycle);
    uint64_t cycle = next_core_write(f->run, state->next_write, end);
    if (cycle == end) {
        follow_leave_note(f, NOTE_WRONG_WRITE, f->cycle);
        return;
    }
    /* Of a write that is stalled, or that follows a dummy one, the last counts. */
    bool modifies =
        gp_operation_modifies(gp_instructions[f->model->state->nes.cpu.opcode].operation);
    cycle = core_unstalled(f->run, cycle);
    if (modifies && own->words[W_STEP] != STEP_OAM_DMA && core_does(f->run, cycle, bus) &&
        core_does(f->run, cycle + 1, bus))
        cycle = core_unstalled(f->run, cycle + 1);
    if (!core_does(f->run, cycle, bus) ||
        core_at(f->run, cycle)->words[W_DOUT] != own->words[W_DOUT])
        follow_leave_note(f, NOTE_WRONG_WRITE, cycle);
    state->next_write = cycle + 1;
}
