#include "check/cpu/learner.h"

#include "check/cpu/belief.h"
#include "check/cpu/boundary.h"
#include "sockets/nes/instruction.h"
#include "sockets/nes/model.h"

#include <string.h>

#define BIT_I BITS_OF_FLAGS(GP_FLAG_I)

/* An NMI from before the first fetch is taken by the start of this many instructions. */
enum { NMI_GRACE = 3 };

typedef struct {
    uint8_t answers[ADDRESS_SPACE]; /* first, as the board's flat memory */
    int16_t memory[ADDRESS_SPACE];
    bool ram_is_set[GP_RAM_SIZE];
    learner_terms terms;
    learner_record record;
    const bench *given;
    /* Without a console the board is flat while it steps. The judge is not told so, as it would
     * take the trace for a case of the battery. */
    bench flat_bench, bare_bench;
    flat_program flat;
    uint8_t pins;
    bool has_console;

    bool is_lost, was_in_reset;
    gap reason;
    boundary rejoin;
    uint64_t remembered; /* the next row to go into `memory` */
    uint32_t age;        /* instructions since it joined the trace */
    bool nmi_is_new;     /* an edge has been seen since then */
    belief belief;
    trial plan;
    bool is_planned, irq_was_enabled, mask_was_unknown;
} learner;

static learner *learner_of(const side *s) {
    return (learner *)((const board *)s)->state->extra;
}

const learner_record *learner_record_of(const side *s) {
    return &learner_of(s)->record;
}

static gp_cpu *cpu_of(side *s) {
    return &board_of(s)->state->nes.cpu;
}

static bool trace_has(const side *s, uint32_t word) {
    return s->run->sides[CORE]->words & WORD_BIT(word);
}

static trial_terms terms_at(const side *s, uint64_t cycle) {
    return (trial_terms){.run = s->run, .memory = learner_of(s)->memory, .start = cycle};
}

static void lose_track(side *s, gap reason) {
    learner *l = learner_of(s);
    if (l->has_console && reason != GAP_END)
        l->record.console_until = s->progress->cycle;
    l->has_console = false;
    board_of(s)->bench = &l->bare_bench;
    l->is_lost = true;
    l->reason = reason;
    l->rejoin.fetch = UINT64_MAX;
    belief_forget(&l->belief, BITS_ALL);
}

void learner_rejoin(side *s, uint64_t cycle, gap reason) {
    learner *l = learner_of(s);
    l->remembered = s->progress->cycle = cycle + 1;
    l->record.cut_from = UINT64_MAX;
    memset(l->memory, UNSEEN, sizeof l->memory);
    lose_track(s, reason);
}

/* The first fetch of a reset sequence that starts about now, or UINT64_MAX. */
static uint64_t fetch_after_reset(lockstep *run, uint64_t cycle, uint32_t most_rows) {
    sample rows[RESET_ROWS];
    uint64_t cycles[RESET_ROWS + 1];
    uint32_t count = 0;
    for (; count < most_rows && !row_is_missing(core_at(run, cycle)); cycle++) {
        const sample *row = core_at(run, cycle);
        if (count == 0 || row->words[W_ADDR] != rows[count - 1].words[W_ADDR]) {
            cycles[count] = cycle;
            rows[count++] = *row;
        }
    }
    cycles[count] = cycle;
    int32_t before = rows_of_reset(rows, count, -1);
    return before < 0 ? UINT64_MAX : cycles[before];
}

static void join(side *s, const sample *row) {
    learner *l = learner_of(s);
    gp_cpu *cpu = cpu_of(s);
    gp_cpu_registers reg = l->given->registers;
    reg.pc = (uint16_t)row->words[W_ADDR];
    gp_cpu_start_at(cpu, reg);
    uint64_t cycle = s->progress->cycle;
    const sample *before = cycle ? core_at(s->run, cycle - 1) : row;
    cpu->interrupts.nmi_sample = cpu->interrupts.nmi_edge_used = before->words[W_NMI];
    board_of(s)->state->follow =
        (follow_state){.fetch_at = cycle - (cycle > 0), .next_write = cycle};
    l->plan = (trial){.end = cycle};
    l->is_lost = l->is_planned = l->nmi_is_new = l->mask_was_unknown = false;
    l->age = 0;
}

static void seek(side *s, const sample *row) {
    learner *l = learner_of(s);
    uint64_t cycle = s->progress->cycle;
    if (row_is_missing(row) || !row_has(row, W_ADDR) ||
        (l->reason == GAP_END && cycle < l->plan.end))
        return;
    if (l->rejoin.fetch < cycle || l->rejoin.fetch == UINT64_MAX) {
        uint64_t fetch =
            l->reason == GAP_RESET ? fetch_after_reset(s->run, cycle, RESET_ROWS) : UINT64_MAX;
        bool has_habits =
            l->reason != GAP_START || l->terms.has_waivers || s->run->how.level != LEVEL_BUS;
        l->rejoin =
            fetch != UINT64_MAX
                ? (boundary){fetch, fetch}
                : boundary_find(terms_at(s, cycle), l->given->registers.has_decimal, has_habits);
    }
    if (l->rejoin.fetch == cycle)
        join(s, row);
}

/* RAM powers on as it likes, so a console's takes the first byte that the trace reads there. */
static void learn_ram(side *s, uint32_t addr, uint8_t data, bool is_read) {
    learner *l = learner_of(s);
    if (!l->has_console || addr >= GP_PPU_BASE || l->ram_is_set[addr % GP_RAM_SIZE])
        return;
    l->ram_is_set[addr % GP_RAM_SIZE] = true;
    if (is_read)
        gp_nes_poke(&board_of(s)->state->nes, l->given->rom, (uint16_t)addr, data);
}

static void remember_up_to(side *s, uint64_t end) {
    learner *l = learner_of(s);
    for (; l->remembered < end; l->remembered++) {
        const sample *row = core_at(s->run, l->remembered);
        uint32_t word = row->words[W_WE] ? W_DOUT : W_DIN;
        if (row_has(row, W_ADDR) && row_has(row, word))
            l->memory[row->words[W_ADDR]] = (int16_t)row->words[word];
    }
}

/* A register column counts if it holds still over the fetch, as cores update them at either end. */
static void learn_from_columns(side *s, uint64_t fetch) {
    belief *b = &learner_of(s)->belief;
    for (uint32_t word = W_A; word <= W_P && belief_unknown(b); word++) {
        const sample *early = core_at(s->run, fetch);
        const sample *late = core_at(s->run, core_unstalled(s->run, fetch) + 1);
        uint32_t shift = 8 * (word - W_A);
        register_bits bits = belief_unknown(b) & BITS_A << shift;
        if (!row_has(early, word) || !row_has(late, word) ||
            early->words[word] != late->words[word])
            continue;
        cpu_of(s)->reg =
            registers_with(cpu_of(s)->reg, bits, (register_bits)late->words[word] << shift);
        belief_settle(b, bits);
    }
}

/* While I is unknown the model has it clear, so an IRQ that the trace passes up shows it is set. */
static void learn_mask(side *s, bool enters) {
    learner *l = learner_of(s);
    gp_cpu *cpu = cpu_of(s);
    const comparison *how = &s->run->how;
    if (!l->mask_was_unknown || enters || !cpu->interrupts.taken || cpu->interrupts.nmi_pending)
        return;
    cpu->interrupts.taken = false;
    if ((belief_unknown(&l->belief) & BIT_I) && !how->goes_on && !how->follow_interrupts) {
        cpu->reg.p |= GP_FLAG_I;
        belief_settle(&l->belief, BIT_I);
    }
}

/* Takes an interrupt on the trace's word where the pins cannot tell: the trace lacks them, or
 * began too late, or hides a stall in which they were polled. */
static void accept_interrupt(side *s, bool enters, bool may_have_stalled) {
    learner *l = learner_of(s);
    const trial *t = &l->plan;
    gp_cpu_interrupts *in = &cpu_of(s)->interrupts;
    bool nmi_is_open =
        !trace_has(s, W_NMI) || l->age == 0 || (l->age < NMI_GRACE && !l->nmi_is_new);
    bool irq_is_open = (!trace_has(s, W_IRQ) || l->age == 0) &&
                       (l->age == 0 || l->irq_was_enabled || !(t->before.p & GP_FLAG_I));
    bool takes_nmi = t->vector == GP_VECTOR_NMI && nmi_is_open;
    bool takes = enters && !in->taken && (takes_nmi || irq_is_open || may_have_stalled);
    l->record.unjudged_entries += takes;
    in->taken |= takes;
    in->nmi_pending |= takes_nmi;
}

/* From here on the trace is as if it had `rdy`, and showed the CPU's own pins. */
static void mark_holds(lockstep *run, const trial *t) {
    for (const trial_hold *hold = t->holds; hold < t->holds + t->hold_count; hold++) {
        for (uint64_t cycle = hold->first; cycle < hold->end; cycle++) {
            sample *row = &run->history[CORE][cycle % HISTORY];
            if (row_is_missing(core_at(run, cycle)))
                return;
            row->valid &= ~BUS_WORDS;
            row->words[W_ADDR] = cycle == hold->first ? row->words[W_ADDR] : hold->addr;
            row->words[W_WE] = row->words[W_DOUT] = false;
            row->words[W_ROW_FLAGS] = ROW_SEEMS_HELD;
            sample_put(row, W_RDY, false);
        }
    }
}

static void plan_instruction(side *s) {
    learner *l = learner_of(s);
    gp_cpu *cpu = cpu_of(s);
    trial *t = &l->plan;
    trial_terms terms = terms_at(s, s->run->how.level == LEVEL_INSTR ? t->end : s->progress->cycle);
    bool had_hold = t->hold_count;
    remember_up_to(s, terms.start);
    if (l->rejoin.sure_from > l->rejoin.fetch && terms.start >= l->rejoin.sure_from) {
        belief_forget(&l->belief, BITS_ALL);
        l->rejoin.sure_from = 0;
        l->age = 0;
    }
    terms.is_entry = trace_enters_interrupt(s->run, terms.start, cpu->reg.pc);
    learn_mask(s, terms.is_entry);
    learn_from_columns(s, terms.start);
    *t = belief_pass(&l->belief, terms, cpu->reg);
    l->mask_was_unknown = l->belief.unproven & BIT_I;
    cpu->reg = registers_with(t->before, l->belief.unproven & BIT_I, 0);
    t->before = cpu->reg;
    if (!l->has_console)
        accept_interrupt(s, terms.is_entry, had_hold || t->hold_count);
    if (!(l->has_console && l->terms.at_board_bus))
        mark_holds(s->run, t);
    for (uint32_t i = t->read_count; i-- > 0;) {
        l->answers[t->reads[i].addr] = t->reads[i].data;
        if (t->fit >= FIT_IN_STEP && !is_dummy_read(t->reads[i].step))
            learn_ram(s, t->reads[i].addr, t->reads[i].data, true);
    }
    gp_operation op = gp_instructions[t->opcode].operation;
    l->mask_was_unknown &= op != GP_OP_RTI;
    l->irq_was_enabled = !(cpu->reg.p & GP_FLAG_I) && op != GP_OP_BRK;
    l->record.instructions += !t->is_cut;
    l->record.cut_from = t->is_cut ? s->progress->cycle : UINT64_MAX;
    l->age += l->age < NMI_GRACE;
    /* An entry that ends before its vector cannot be followed. */
    if (t->is_cut && terms.is_entry)
        lose_track(s, GAP_END);
}

/* A trace without `rst` shows a reset only by its vector. */
static void watch_for_reset(side *s) {
    enum { LONGEST_RUN_UP = 12 };
    learner *l = learner_of(s);
    uint64_t fetch =
        !l->is_lost && l->plan.fit < FIT_IN_STEP
            ? fetch_after_reset(s->run, s->progress->cycle + l->plan.agreed, LONGEST_RUN_UP)
            : UINT64_MAX;
    if (fetch != UINT64_MAX) {
        lose_track(s, GAP_RESET);
        l->rejoin = (boundary){fetch, fetch};
    }
}

static void step_without_console(side *s, const sample *row, sample *out) {
    learner *l = learner_of(s);
    board *self = board_of(s);
    const gp_cpu *cpu = cpu_of(s);
    uint16_t addr = cpu->bus.addr;
    int32_t data = row_reads(row, addr) ? (int32_t)row->words[W_DIN] : MAX(l->memory[addr], 0);
    for (const trial_read *r = l->plan.reads; r < l->plan.reads + l->plan.read_count; r++)
        data = r->addr == addr && r->step == cpu->step ? r->data : data;
    l->answers[addr] = (uint8_t)data;
    l->nmi_is_new |= row->words[W_NMI] && !cpu->interrupts.nmi_sample;
    l->pins = (row->words[W_NMI] ? PINS_NMI : 0) | (row->words[W_IRQ] ? PINS_IRQ : 0) |
              (row->words[W_RDY] ? 0 : PINS_STALL);
    self->bench = &l->flat_bench;
    model_step(self, out, true);
    self->bench = &l->bare_bench;
    const gp_rom *rom = l->given->rom;
    if (rom && rom->mapper == 0 && addr >= GP_PRG_ROM_BASE)
        out->words[W_DIN] = gp_nes_peek(&self->state->nes, rom, addr);
    else
        out->valid &= ~WORD_BIT(W_DIN);
    if (out->words[W_SYNC] && l->plan.is_blind && !row_reads(row, addr) &&
        l->memory[addr] == UNSEEN && out->words[W_CODE] != CODE_INTERRUPT)
        out->words[W_CODE] |= CODE_UNSEEN;
    out->valid &= ~LEVEL_WORDS;
}

/* A guess is not compared, and a report does not show it. */
static void hide_guesses(const side *s, const sample *row, sample *out) {
    register_bits guessed = learner_of(s)->belief.unproven;
    for (uint32_t word = W_A; guessed && word <= W_P; word++, guessed >>= 8) {
        uint32_t bits = (uint8_t)guessed;
        if (bits && row_has(row, word))
            out->words[word] = (out->words[word] & ~bits) | (row->words[word] & bits);
        else if (bits)
            out->words[word] |= bits << GUESSED_SHIFT;
        out->valid &= bits && !row_has(row, word) ? ~WORD_BIT(word) : UINT64_MAX;
    }
}

static bool step(side *s, sample *out, G_GNUC_UNUSED GError **error) {
    learner *l = learner_of(s);
    const gp_cpu *cpu = cpu_of(s);
    const sample *row = core_at(s->run, s->progress->cycle);
    if (row->words[W_ROW_FLAGS] & ROW_IN_RESET)
        lose_track(s, GAP_RESET);
    if (l->is_lost)
        seek(s, row);
    if (!l->is_lost && cpu->bus.sync && !l->is_planned && trace_has(s, W_DIN) &&
        !row_is_missing(row)) {
        plan_instruction(s);
        watch_for_reset(s);
    }
    if (l->is_lost) {
        *out = (sample){.words = {[W_FRAME] = l->reason, [W_DOTS] = GP_DOTS_PER_CYCLE}};
        s->progress->cycle++;
        return true;
    }
    if (cpu->bus.we)
        learn_ram(s, cpu->bus.addr, 0, false);
    if (row_has(row, W_DIN) && row_has(row, W_WE))
        learn_ram(s, row->words[W_ADDR], (uint8_t)row->words[W_DIN], true);
    if (l->has_console)
        model_step(board_of(s), out, !l->terms.at_board_bus);
    else
        step_without_console(s, row, out);
    l->is_planned = cpu->bus.sync && cpu->stalled;
    hide_guesses(s, row, out);
    return true;
}

static bool power_on(side *s, G_GNUC_UNUSED GError **error) {
    learner *l = learner_of(s);
    const recording *trace = recording_of(s->run->sides[CORE]);
    if (l->given->rom) {
        /* This would clear all that follows the board's own state. */
        s->state_size = sizeof(board_state);
        board_power_on(board_of(s));
        s->run->compared_words |= WORD_BIT(W_DIN);
    }
    memset(l->memory, UNSEEN, sizeof l->memory);
    l->record.cut_from = l->record.console_until = UINT64_MAX;
    l->has_console = l->given->rom && trace->starts_at_reset;
    if (!l->has_console)
        lose_track(s, GAP_START);
    if (trace->starts_at_reset) {
        l->rejoin = (boundary){0, 0};
        belief_settle(&l->belief, trace_has(s, W_DIN) && trace_has(s, W_DOUT) ? l->terms.given
                                  : l->has_console                            ? BITS_ALL
                                                                              : l->terms.given);
    }
    return true;
}

static void clear(side *s) {
    belief_clear(&learner_of(s)->belief);
}

side *learner_new(const bench *b, learner_terms terms) {
    static const side_ops ops = {.power_on = power_on, .step = step, .clear = clear};
    side *s = &board_new(&ops, b, NULL, sizeof(learner))->side;
    learner *l = learner_of(s);
    l->terms = terms;
    l->given = b;
    l->bare_bench = *b;
    l->bare_bench.rom = NULL;
    l->flat.pins = &l->pins;
    l->flat.pin_count = 1;
    l->flat_bench = l->bare_bench;
    l->flat_bench.flat = &l->flat;
    l->belief = belief_new(BITS_ALL);
    return s;
}
