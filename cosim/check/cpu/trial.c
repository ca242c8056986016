#include "check/cpu/trial.h"

#include "sockets/nes/instruction.h"

/* How many cycles late a core may make an access. */
enum { LATENESS = 6, WINDOW = LONGEST_INSTRUCTION + LATENESS + 2, OAM_BYTES = 256 };

bool row_writes_oam(const sample *row) {
    return row_may_write(row) && row->words[W_ADDR] == (GP_PPU_BASE | GP_OAMDATA);
}

static bool reads_or_ends(lockstep *run, uint64_t cycle, uint16_t addr) {
    return row_reads(core_at(run, cycle), addr) || row_is_missing(core_at(run, cycle));
}

/* The DMC halts the CPU for two cycles first, unless OAM DMA already has. */
static bool fetches_sample(lockstep *run, uint64_t cycle, uint16_t addr) {
    const sample *row = core_at(run, cycle), *halt = core_at(run, cycle - 2);
    bool was_halted = cycle < 2 || row_writes_oam(core_at(run, cycle - 1)) ||
                      (!halt->words[W_WE] && (uint8_t)halt->words[W_ADDR] == (uint8_t)addr);
    const sample *before = core_at(run, cycle - 1), *after = core_at(run, cycle + 1);
    bool is_memory = addr < GP_PPU_BASE || addr >= GP_PRG_ROM_BASE;
    if (is_memory && row_reads(before, addr) && row_reads(after, addr) &&
        before->words[W_DIN] != after->words[W_DIN])
        return false;
    return !row->words[W_WE] && row->words[W_ADDR] >= GP_PRG_ROM_BASE && was_halted &&
           row->words[W_ADDR] != addr && reads_or_ends(run, cycle + 1, addr);
}

static bool follows_oam_request(lockstep *run, uint64_t cycle) {
    for (uint32_t back = 2; back <= LONGEST_INSTRUCTION; back++) {
        const sample *row = core_at(run, cycle - back);
        if (cycle <= 2 || (row_may_write(row) && row->words[W_ADDR] == GP_OAMDMA))
            return true;
    }
    return false;
}

uint64_t trace_past_dma(lockstep *run, uint64_t cycle, uint16_t addr) {
    if (fetches_sample(run, cycle, addr))
        return cycle + 1;
    const uint32_t *get = core_at(run, cycle)->words;
    if (get[W_WE] || (uint8_t)get[W_ADDR] != 0 || !follows_oam_request(run, cycle))
        return cycle;
    uint64_t at = cycle;
    for (uint32_t copied = 0; copied < OAM_BYTES; copied++, at += 2) {
        if (row_is_missing(core_at(run, at + 1)))
            return at + 1;
        if (copied && fetches_sample(run, at, addr) && !row_writes_oam(core_at(run, at + 1)))
            at += 2;
        if (!row_writes_oam(core_at(run, at + 1)) && !row_is_missing(core_at(run, at + 1)))
            return cycle;
    }
    return at + fetches_sample(run, at, addr);
}

bool trace_enters_interrupt(lockstep *run, uint64_t cycle, uint16_t pc) {
    uint32_t reads = 0;
    uint64_t at = cycle;
    for (; row_reads(core_at(run, at), pc); at++) {
        reads += !row_is_held(core_at(run, at));
        if (!row_has(core_at(run, at), W_RDY) && !row_is_missing(core_at(run, at + 1)))
            at = trace_past_dma(run, at + 1, pc) - 1;
    }
    const sample *next = core_at(run, at);
    bool pushes = row_may_write(next) && next->words[W_ADDR] >> 8 == GP_STACK_PAGE >> 8 &&
                  next->words[W_ADDR] != pc + 1U;
    return (reads >= 2 && (pushes || row_is_missing(next))) || core_entry_at(run, cycle, pc);
}

static bool makes_access(const trial_terms *terms, const gp_cpu *cpu, const sample *row) {
    /* The page of an unstable store depends on its data. */
    bool page_is_open =
        terms->ignores_data && gp_operation_masks_store(gp_instructions[cpu->opcode].operation);
    uint32_t wrong_bits = (row->words[W_ADDR] ^ cpu->bus.addr) & (page_is_open ? 0xFF : 0xFFFF);
    if (!row_has(row, W_ADDR) || wrong_bits)
        return false;
    if (!cpu->bus.we)
        return !row->words[W_WE];
    return row_may_write(row) &&
           (terms->ignores_data || !row_has(row, W_DOUT) || row->words[W_DOUT] == cpu->bus.dout);
}

static bool is_same(const trial_terms *terms, const gp_cpu *cpu, const sample *row) {
    return makes_access(terms, cpu, row) &&
           (!row_has(row, W_SYNC) || row->words[W_SYNC] == cpu->bus.sync);
}

static bool is_dummy(const gp_cpu *cpu) {
    return is_dummy_read(cpu->step) || cpu->step == GP_STEP_MODIFY_REWRITE ||
           (cpu->bus.sync && cpu->interrupts.taken);
}

static gp_cpu begin(const trial_terms *terms, gp_cpu_registers reg, trial *t) {
    gp_cpu cpu;
    gp_cpu_start_at(&cpu, reg);
    cpu.interrupts.taken = terms->is_entry;
    *t = (trial){.before = cpu.reg, .after = cpu.reg, .end = terms->start};
    return cpu;
}

static bool is_over(const gp_cpu *cpu, uint32_t cycles) {
    return cycles > 0 && (cpu->bus.sync || cpu->step == GP_STEP_JAMMED);
}

/* Which interrupt it should be is for the model to say. */
static void adopt_vector(gp_cpu *cpu, const sample *row, trial *t) {
    if (cpu->step == GP_STEP_VECTOR_LOW &&
        (row_reads(row, GP_VECTOR_NMI) || row_reads(row, GP_VECTOR_IRQ)))
        cpu->bus.addr = t->vector = (uint16_t)row->words[W_ADDR];
}

/* Ends a cycle. `row` is where the trace makes that access, or NULL. */
static void advance(const trial_terms *terms, gp_cpu *cpu, const sample *row, trial *t) {
    int32_t data =
        row && row_has(row, W_DIN) ? (int32_t)row->words[W_DIN] : terms->memory[cpu->bus.addr];
    if (!cpu->bus.we) {
        t->is_blind |= data == UNSEEN && !is_dummy(cpu);
        t->reads_found += row && !is_dummy(cpu);
        t->reads[t->read_count++] = (trial_read){cpu->bus.addr, cpu->step, (uint8_t)MAX(data, 0)};
    }
    gp_cpu_tick(cpu, (gp_cpu_inputs){.din = (uint8_t)MAX(data, 0), .rdy = true});
    t->opcode = cpu->bus.sync ? t->opcode : cpu->opcode;
    t->after = cpu->reg;
}

/* Without `rdy`, a read was held if the trace does not go on from it, but comes back to it.
 * Returns the cycle in which it does so, or 0. */
static uint64_t repeat_of(const trial_terms *terms, const gp_cpu *cpu, uint64_t cycle) {
    const sample *row = core_at(terms->run, cycle), *next = core_at(terms->run, cycle + 1);
    gp_cpu going = *cpu, held = *cpu;
    gp_cpu_tick(&going, (gp_cpu_inputs){.din = (uint8_t)row->words[W_DIN], .rdy = true});
    if (row_is_missing(next) || is_same(terms, &going, next))
        return 0;
    gp_cpu_tick(&held, (gp_cpu_inputs){0});
    uint64_t back = trace_past_dma(terms->run, cycle + 1, held.bus.addr);
    const sample *again = core_at(terms->run, back);
    return row_is_missing(again) || is_same(terms, &held, again) ? back : 0;
}

static uint64_t wait_out(const trial_terms *terms, gp_cpu *cpu, uint64_t cycle, bool guesses,
                         trial *t) {
    uint64_t first = cycle;
    bool has_guessed = false;
    while (!cpu->bus.we) {
        const sample *row = core_at(terms->run, cycle);
        uint64_t next = row_is_held(row) ? cycle + 1 : 0;
        if (guesses && !row_has(row, W_RDY) && row_reads(row, cpu->bus.addr)) {
            next = repeat_of(terms, cpu, cycle);
            has_guessed |= next != 0;
        }
        if (!next)
            break;
        gp_cpu_tick(cpu, (gp_cpu_inputs){0});
        cycle = next;
    }
    if (has_guessed)
        t->holds[t->hold_count++] = (trial_hold){first, cycle, cpu->bus.addr};
    return cycle;
}

static trial run_in_step(const trial_terms *terms, gp_cpu_registers reg, bool guesses) {
    trial t;
    gp_cpu cpu = begin(terms, reg, &t);
    t.fit = FIT_EXACT;
    for (uint32_t cycles = 0;; cycles++, t.end++) {
        adopt_vector(&cpu, core_at(terms->run, t.end), &t);
        if (!is_over(&cpu, cycles))
            t.end = wait_out(terms, &cpu, t.end, guesses, &t);
        const sample *row = core_at(terms->run, t.end);
        if (row_is_missing(row)) {
            t.is_cut = !is_over(&cpu, cycles);
            return t;
        }
        bool is_made = makes_access(terms, &cpu, row);
        if (!is_made && (!is_dummy(&cpu) || (row->words[W_WE] && !cpu.bus.we))) {
            t.fit = FIT_NONE;
            return t;
        }
        t.fit = is_same(terms, &cpu, row) ? t.fit : FIT_IN_STEP;
        t.agreed += t.fit == FIT_EXACT;
        if (is_over(&cpu, cycles))
            return t;
        advance(terms, &cpu, is_made ? row : NULL, &t);
    }
}

typedef struct {
    uint64_t cycles[WINDOW];
    const sample *rows[WINDOW];
} window;

static window unstalled_rows(const trial_terms *terms, const trial *in_step) {
    window w;
    uint64_t cycle = terms->start;
    for (uint32_t i = 0, hold = 0; i < WINDOW; i++, cycle++) {
        if (hold < in_step->hold_count && cycle == in_step->holds[hold].first)
            cycle = in_step->holds[hold++].end;
        w.cycles[i] = cycle = core_unstalled(terms->run, cycle);
        w.rows[i] = core_at(terms->run, cycle);
    }
    return w;
}

/* The row from `first` on that makes the access and is nearest to `due`, or -1. */
static int32_t nearest(const trial_terms *terms, const window *w, const gp_cpu *cpu, int32_t first,
                       int32_t due, bool needs_sync) {
    int32_t best = -1;
    for (int32_t i = first; i <= due + LATENESS; i++) {
        if ((needs_sync ? is_same : makes_access)(terms, cpu, w->rows[i]) &&
            (best < 0 || ABS(i - due) < ABS(best - due)))
            best = i;
    }
    return best;
}

static trial run_loosely(const trial_terms *terms, gp_cpu_registers reg, const trial *in_step) {
    window w = unstalled_rows(terms, in_step);
    trial t;
    gp_cpu cpu = begin(terms, reg, &t);
    bool has_writes = true;
    int32_t due = 0;
    for (; !is_over(&cpu, (uint32_t)due); due++) {
        for (int32_t i = 3; i <= due + 2 && !t.vector; i++)
            adopt_vector(&cpu, w.rows[i], &t);
        int32_t at = nearest(terms, &w, &cpu, 0, due, false);
        has_writes &= at >= 0 || !cpu.bus.we || is_dummy(&cpu);
        advance(terms, &cpu, at < 0 ? NULL : w.rows[at], &t);
    }
    /* A core may have the opcode from an earlier read, and carry on as if it had fetched it. */
    int32_t fetch = nearest(terms, &w, &cpu, 1, due, true);
    if (fetch < due && row_reads(w.rows[due + 1], (uint16_t)(cpu.reg.pc + 1)))
        fetch = due;
    t.fit = has_writes && fetch >= 0 ? FIT_LOOSE : FIT_NONE;
    t.end = w.cycles[(fetch < 0 ? due : fetch) - 1] + 1;
    t.agreed = in_step->agreed;
    for (; t.hold_count < in_step->hold_count; t.hold_count++)
        t.holds[t.hold_count] = in_step->holds[t.hold_count];
    return t;
}

trial trial_run(const trial_terms *terms, gp_cpu_registers reg) {
    trial t = run_in_step(terms, reg, true);
    /* What looked like a stall may be a dummy read at the address before. */
    if (t.fit != FIT_EXACT && t.hold_count) {
        trial plain = run_in_step(terms, reg, false);
        if (plain.fit > t.fit || (plain.fit == t.fit && plain.agreed >= t.agreed))
            t = plain;
    }
    return t.fit == FIT_NONE && !terms->keeps_step ? run_loosely(terms, reg, &t) : t;
}
