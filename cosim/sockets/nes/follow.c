#include "sockets/nes/follow.h"

#include "sockets/nes/core_trace.h"

/* A core that puts an interrupt off for longer has lost it, and is no longer followed. */
enum { OVERDUE_LIMIT = 3, IRQ_MEMORY = 16, IRQ_FORESIGHT = 32 };
enum { SKIP_CHECK_DOT = 327, SKIP_CHECK_CYCLES = 8 };

void follow_leave_note(follower *f, follow_note note, uint64_t core_cycle) {
    if (!f->note)
        f->note = note | (uint32_t)(core_cycle - f->cycle) << 8;
}

follow_note note_at(lockstep *run, uint64_t cycle) {
    return (uint8_t)lockstep_sample(run, MODEL, cycle)->words[W_NOTE];
}

uint64_t noted_core_cycle(lockstep *run, uint64_t cycle) {
    int16_t distance = (int16_t)(lockstep_sample(run, MODEL, cycle)->words[W_NOTE] >> 8);
    return cycle + (uint64_t)distance;
}

static bool steers_interrupts(const follower *f) {
    return f->borrows || f->run->how.follow_interrupts;
}

/* The core's line, or the model's own where a console does not show it. */
static bool irq_at(const follower *f, uint64_t cycle) {
    const sample *theirs = core_at(f->run, cycle);
    if (theirs->valid & WORD_BIT(W_IRQ))
        return theirs->words[W_IRQ];
    return cycle < f->cycle && lockstep_sample(f->run, MODEL, cycle)->words[W_IRQ];
}

/* Such a console's line may be ahead of the model's. */
static bool irq_comes_soon(const follower *f) {
    if (f->run->sides[CORE]->words & WORD_BIT(W_IRQ))
        return false;
    g_autofree gp_nes *ahead = g_memdup2(&f->model->state->nes, sizeof *ahead);
    g_autofree gp_video *unseen = g_new(gp_video, 1);
    gp_nes_pins pins = {0};
    for (uint32_t i = 0; i < IRQ_FORESIGHT && !pins.inputs.irq; i++)
        gp_nes_tick_without_cpu(ahead, f->model->bench->rom, unseen, ahead->cpu.bus, &pins);
    return pins.inputs.irq;
}

static bool interrupt_is_due(const follower *f, uint64_t fetch) {
    const board_state *state = f->model->state;
    const gp_cpu *cpu = &state->nes.cpu;
    bool nmi = cpu->interrupts.nmi_sample || board_preview(f->model, cpu->bus).nmi;
    bool irq = false;
    for (uint64_t cycle = fetch - MIN(fetch, IRQ_MEMORY); cycle <= fetch + 1; cycle++) {
        irq |= irq_at(f, cycle);
        nmi |= cycle >= fetch && core_at(f->run, cycle)->words[W_NMI];
    }
    return cpu->interrupts.nmi_pending || (nmi && !cpu->interrupts.nmi_edge_used) ||
           ((state->follow.irq_was_enabled || !(cpu->reg.p & GP_FLAG_I)) &&
            (irq || irq_comes_soon(f)));
}

static follow_note entry_note(const gp_cpu *cpu, uint16_t core_vector) {
    if (core_vector)
        return core_vector == GP_VECTOR_NMI ? NOTE_EARLY_NMI : NOTE_EARLY_IRQ;
    return cpu->interrupts.nmi_pending ? NOTE_LATE_NMI : NOTE_LATE_IRQ;
}

static void steer_entry(follower *f) {
    follow_state *state = &f->model->state->follow;
    gp_cpu *cpu = &f->model->state->nes.cpu;
    uint64_t fetch = f->run->how.level == LEVEL_INSTR ? state->fetch_at : f->cycle;
    cpu->interrupts.nmi_pending |= state->nmi_put_off;
    state->nmi_put_off = false;
    bool own = cpu->interrupts.taken;
    uint16_t core_vector = core_entry_at(f->run, fetch, cpu->reg.pc);
    if (core_vector)
        cpu->interrupts.taken = own || interrupt_is_due(f, fetch);
    else if (own && state->overdue++ < OVERDUE_LIMIT)
        cpu->interrupts.taken = false;
    if (cpu->interrupts.taken != own && !f->run->how.follow_interrupts && state->overdue <= 1)
        follow_leave_note(f, entry_note(cpu, core_vector), f->cycle);
    if (cpu->interrupts.taken || !(own || cpu->interrupts.nmi_pending))
        state->overdue = 0;
    state->irq_was_enabled = !(cpu->reg.p & GP_FLAG_I);
}

/* Whether an NMI takes over a BRK or an IRQ entry is a matter of timing too. */
static void steer_vector(follower *f, bool interrupt_entry) {
    gp_cpu *cpu = &f->model->state->nes.cpu;
    gp_cpu_interrupts *in = &cpu->interrupts;
    uint16_t vector = core_next_vector(f->run, f->cycle - 1, 5);
    bool irq_came = !interrupt_entry || irq_at(f, f->cycle - 4);
    if (vector == GP_VECTOR_IRQ && in->nmi_pending && irq_came) {
        f->model->state->follow.nmi_put_off = true;
        cpu->bus.addr = vector;
    } else if (vector == GP_VECTOR_NMI && in->nmi_sample && !in->nmi_edge_used) {
        in->nmi_pending = in->nmi_edge_used = true;
        cpu->bus.addr = vector;
    }
}

/* Some cores keep every frame at full length, for a steady video signal. */
static void follow_frame_length(follower *f) {
    gp_ppu *ppu = &f->model->state->nes.ppu;
    if (ppu->region != GP_NTSC || ppu->line != GP_PRERENDER_LINE ||
        ppu->dot / GP_DOTS_PER_CYCLE != SKIP_CHECK_DOT / GP_DOTS_PER_CYCLE)
        return;
    ppu->odd_frame =
        (ppu->frame - f->model->state->reset_frame + f->model->bench->config.odd_frame_first) % 2;
    uint32_t dots = core_at(f->run, f->cycle + SKIP_CHECK_CYCLES)->words[W_DOT] + GP_DOTS_PER_LINE -
                    core_at(f->run, f->cycle)->words[W_DOT];
    bool rendering = ppu->render_mask & (GP_MASK_BACKGROUND | GP_MASK_SPRITES);
    bool stays_so = true;
    for (uint32_t i = 0; i < SKIP_CHECK_CYCLES; i++)
        stays_so &= core_at(f->run, f->cycle + i)->words[W_ADDR] != (GP_PPU_BASE | GP_PPUMASK);
    if (ppu->odd_frame && rendering && stays_so && dots == SKIP_CHECK_CYCLES * GP_DOTS_PER_CYCLE) {
        ppu->odd_frame = false;
        follow_leave_note(f, NOTE_FULL_FRAME, f->cycle);
    }
}

follower follow_begin(board *model, bool at_cpu_pins) {
    lockstep *run = model->side.run;
    if (!run || run->how.level == LEVEL_RESULT)
        return (follower){0};
    follower f = {model, run, model->state->progress.cycle, run->how.goes_on && !at_cpu_pins,
                  false, 0};
    bool paces = run->how.level == LEVEL_INSTR;
    if (!paces && !steers_interrupts(&f))
        return (follower){0};
    const gp_cpu *cpu = &model->state->nes.cpu;
    if (cpu->bus.sync && !model->state->follow.fetch_matched) {
        model->state->follow.fetch_matched = true;
        if (paces)
            pace_match_fetch(&f);
        if (steers_interrupts(&f))
            steer_entry(&f);
        if (paces && !core_entry_at(run, model->state->follow.fetch_at, cpu->reg.pc) ==
                         cpu->interrupts.taken)
            follow_leave_note(&f, NOTE_NO_FETCH, f.cycle);
    }
    if (paces)
        pace_keep_time(&f);
    if (f.borrows)
        follow_frame_length(&f);
    if (f.borrows && !paces && run->judge->table == &nes_probes)
        follow_dmc_timer(&f);
    return f;
}

void follow_end(follower *f, const sample *own, gp_cpu_inputs in) {
    gp_cpu *cpu = &f->model->state->nes.cpu;
    const sample *theirs = core_at(f->run, f->cycle);
    if (f->borrows && core_reads(f->run, f->cycle, own->words[W_ADDR]) && !cpu->bus.we &&
        f->run->how.level != LEVEL_INSTR)
        in.din = (uint8_t)theirs->words[W_DIN];
    if (f->borrows && (theirs->valid & WORD_BIT(W_NMI)))
        in.nmi = theirs->words[W_NMI];
    if (f->borrows && (theirs->valid & WORD_BIT(W_IRQ)))
        in.irq = theirs->words[W_IRQ];
    if (f->run->how.level == LEVEL_INSTR && own->words[W_WE])
        pace_match_write(f, own);
    if (f->waits && cpu->bus.we)
        return;
    gp_cpu_tick(cpu, in);
    f->model->state->follow.fetch_matched &= cpu->stalled && cpu->bus.sync;
    if (f->run->how.follow_interrupts && cpu->step == GP_STEP_VECTOR_LOW && !cpu->stalled)
        steer_vector(f, cpu->interrupts.taken);
    if (f->run->how.level == LEVEL_INSTR)
        pace_hurry(f, in);
}
