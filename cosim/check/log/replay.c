#include "check/log/replay.h"

enum { OPCODE_BRK = 0x00, OPCODE_JMP_INDIRECT = 0x6C, LONGEST_STEP = 600 };

static log_step step_for(const log_line *line) {
    log_step step = {.line = *line, .expected = line->reg, .address = LOG_ABSENT};
    for (fault_id id = FAULT_REGISTERS; id < FAULTS; id++)
        step.faults[id].kind = KIND_NONE;
    return step;
}

static bool read_line(log_replay *r) {
    log_line line;
    r->has_coming = cpu_log_next(r->log, &line, &r->failure);
    line.reg.has_decimal = r->terms.bench->registers.has_decimal;
    if (r->has_coming)
        r->coming = step_for(&line);
    return r->has_coming;
}

/* In mid-run, nothing tells which banks a mapper has chosen. */
static void start_memory(log_replay *r, const gp_cpu_registers *first) {
    const bench *b = r->terms.bench;
    if (b->rom) {
        log_memory_use_rom(&r->memory, b->rom, b->config);
        bool has_banks = b->rom->mapper != GP_MAPPER_NROM && b->rom->mapper != GP_MAPPER_CNROM;
        if (has_banks && first->pc != r->memory.nes.cpu.reg.pc)
            r->memory.rom = NULL;
    }
    r->memory.is_mirrored |= r->terms.is_console;
}

log_replay *log_replay_open(const char *path, log_terms terms, GError **error) {
    g_autoptr(log_replay) r = g_new0(log_replay, 1);
    r->terms = terms;
    r->log = cpu_log_open(path, error);
    if (!r->log)
        return NULL;
    if (!read_line(r)) {
        if (!r->failure)
            set_error(&r->failure, EXIT_BAD_INPUT, "%s has no whole line of an instruction", path);
        g_propagate_error(error, g_steal_pointer(&r->failure));
        return NULL;
    }
    const gp_cpu_registers *first = &r->coming.line.reg, *power = &terms.bench->registers;
    bool is_power_on = first->a == power->a && first->x == power->x && first->y == power->y &&
                       first->s == power->s && first->p == power->p;
    start_memory(r, first);
    r->clock = log_clock_start(&r->coming.line, terms.region, is_power_on);
    return g_steal_pointer(&r);
}

void log_replay_free(log_replay *r) {
    g_clear_pointer(&r->log, cpu_log_free);
    g_clear_error(&r->failure);
    g_free(r);
}

/* ---- Choosing what happened between two lines ---- */

typedef struct {
    log_attempt attempt;
    int32_t stall; /* LOG_ABSENT if none makes the time right */
    uint32_t rank; /* the lowest is the likeliest */
} candidate;

enum { RANK_TOOK_PC = 1, RANK_MASKED = 2, RANK_MISTIMED = 4, RANK_REGISTER = 8 };

static bool is_masked(const log_attempt *a) {
    return a->plan.vector == GP_VECTOR_IRQ && a->masks;
}

static void note_writes(log_clock *clock, const log_attempt *a) {
    for (const log_access *access = a->accesses; access < a->accesses + a->access_count; access++) {
        if (access->is_write)
            log_clock_note_write(clock, access->addr,
                                 access->byte.known == UINT8_MAX ? access->byte.value : LOG_ABSENT);
    }
}

static candidate try_plan(log_replay *r, const log_line *line, log_plan plan) {
    const log_line *next = &r->coming.line;
    candidate c = {.attempt = log_attempt_run(&r->memory, line, next, plan)};
    log_attempt *a = &c.attempt;
    gp_instruction in = gp_instructions[line->code.bytes[0]];
    if (!r->is_calibrated)
        log_clock_calibrate(&r->clock, line, next, a->cycles);
    r->is_calibrated = true;
    log_clock clock = r->clock;
    note_writes(&clock, a);
    c.stall = log_clock_stall(&clock, line, next, a->cycles);
    bool may_carry = a->is_address_lost && in.mode == GP_MODE_IZY && line->reg.y &&
                     gp_operation_reads(in.operation);
    int32_t stall = may_carry ? log_clock_stall(&clock, line, next, a->cycles + 1) : LOG_ABSENT;
    if (stall != LOG_ABSENT && (c.stall == LOG_ABSENT || stall < c.stall)) {
        c.stall = stall;
        a->cycles++;
    }
    c.rank = (uint32_t)__builtin_popcount(a->differing) * RANK_REGISTER +
             (c.stall == LOG_ABSENT) * RANK_MISTIMED + is_masked(a) * RANK_MASKED + a->took_pc;
    /* Three bytes lost from the stack are not enough to make an interrupt. */
    bool is_on_time = log_clock_is_timed(&r->clock) && c.stall != LOG_ABSENT;
    bool goes_straight_on = plan.vector && !plan.hijacks && a->resume_at == next->reg.pc;
    if ((!is_on_time && (!plan.executes || (a->took_pc && goes_straight_on))) ||
        (is_masked(a) && a->took_pc))
        c.rank = UINT32_MAX;
    return c;
}

static void unlearn_vector(log_attempt *a) {
    for (log_access *access = a->accesses; access < a->accesses + a->access_count; access++) {
        if (!access->is_write && access->addr >= GP_VECTOR_NMI)
            access->byte = UNKNOWN;
    }
}

static candidate likeliest(log_replay *r, const log_line *line) {
    static const log_plan interrupted[] = {
        {true, GP_VECTOR_NMI, true},   {true, GP_VECTOR_NMI, false},  {true, GP_VECTOR_IRQ, false},
        {false, GP_VECTOR_NMI, false}, {false, GP_VECTOR_IRQ, false},
    };
    candidate best = try_plan(r, line, (log_plan){.executes = true});
    for (size_t i = line->code.bytes[0] != OPCODE_BRK; best.rank && i < G_N_ELEMENTS(interrupted);
         i++) {
        candidate other = try_plan(r, line, interrupted[i]);
        if (other.rank < best.rank)
            best = other;
        else if (other.rank == best.rank) /* It could be either vector that led there. */
            unlearn_vector(&best.attempt);
    }
    return best;
}

/* ---- Judging it ---- */

static kind_id kind_of_result(const log_line *line, const log_attempt *a) {
    uint8_t opcode = line->code.bytes[0];
    gp_operation op = gp_instructions[opcode].operation;
    if (a->is_jammed)
        return KIND_JAM;
    if (op == GP_OP_ANE || op == GP_OP_LXA || gp_operation_masks_store(op))
        return KIND_UNSTABLE;
    if ((op == GP_OP_ADC || op == GP_OP_SBC) && (line->reg.p & GP_FLAG_D))
        return KIND_DECIMAL;
    if (opcode == OPCODE_JMP_INDIRECT && line->code.bytes[1] == UINT8_MAX && a->differing == LOG_PC)
        return KIND_JMP_NO_WRAP;
    return gp_opcode_is_documented(opcode) ? KIND_WRONG_RESULT : KIND_UNDOCUMENTED;
}

static log_fault fault_in_registers(const log_line *line, const log_attempt *a,
                                    const gp_cpu_registers *theirs) {
    const gp_cpu_registers *ours = &a->reg;
    kind_id id = kind_of_result(line, a);
    const log_fault by_column[] = {
        {id, "pc", {ours->pc, theirs->pc}}, {id, "a", {ours->a, theirs->a}},
        {id, "x", {ours->x, theirs->x}},    {id, "y", {ours->y, theirs->y}},
        {id, "s", {ours->s, theirs->s}},    {id, "p", {ours->p, theirs->p}},
    };
    if (a->differing || a->is_jammed)
        return by_column[a->differing ? __builtin_ctz(a->differing) : 0];
    return (log_fault){
        is_masked(a) ? KIND_IRQ_UNMASKED : KIND_NONE, "pc", {a->resume_at, ours->pc}};
}

static void commit(log_replay *r, const log_step *step, const log_attempt *a) {
    const log_line *line = &step->line;
    if (a->is_address_lost && !gp_operation_reads(gp_instructions[line->code.bytes[0]].operation)) {
        log_memory_forget(&r->memory);
        log_clock_lose_track(&r->clock);
    }
    for (const log_access *access = a->accesses; access < a->accesses + a->access_count; access++) {
        /* What a wrong instruction left in RAM is anyone's guess. */
        known_byte byte = a->differing && access->addr < GP_PPU_BASE ? UNKNOWN : access->byte;
        if (!access->is_write) {
            log_memory_learn(&r->memory, access->addr, a->differing ? UNKNOWN : byte);
            continue;
        }
        log_memory_write(&r->memory, step->cycle + access->cycle, access->addr, byte);
        if (access->addr < GP_PPU_BASE)
            r->writers[access->addr % GP_RAM_SIZE] =
                (log_instruction){line->number, line->reg.pc, line->code};
    }
    note_writes(&r->clock, a);
}

static void judge_time(log_replay *r, log_step *step) {
    const log_line *line = &step->line, *next = &r->coming.line;
    log_fault *faults = r->coming.faults;
    int32_t stall = log_clock_stall(&r->clock, line, next, step->own_cycles);
    int64_t elapsed = log_clock_elapsed(&r->clock, line, next);
    bool of_dma = r->clock.owes_oam && elapsed > OAM_STALL / 2;
    step->stall = stall != LOG_ABSENT ? (uint32_t)stall : of_dma ? OAM_STALL : 0;
    step->cycles = step->own_cycles + step->stall;
    if (stall == LOG_ABSENT)
        faults[FAULT_CYCLES] =
            (log_fault){of_dma ? KIND_DMA : KIND_CYCLE_COUNT, "cycles", {step->cycles, elapsed}};
    else if (!log_clock_follow_beam(&r->clock, line, next, step->cycles, faults[FAULT_BEAM].values))
        faults[FAULT_BEAM].kind = KIND_DOT_RATE;
    faults[FAULT_BEAM].signal = "dots";
    if (!log_clock_advance(&r->clock, step->own_cycles, step->stall) && r->terms.is_console &&
        log_clock_is_timed(&r->clock))
        faults[FAULT_CYCLES] = (log_fault){KIND_DMA, "cycles", {step->cycles + OAM_STALL, elapsed}};
}

static void pass_unchecked(log_replay *r, log_step *step) {
    int64_t elapsed = log_clock_elapsed(&r->clock, &step->line, &r->coming.line);
    step->cycles = (uint32_t)CLAMP(elapsed, 2, LONGEST_STEP);
    log_memory_forget(&r->memory);
    log_clock_lose_track(&r->clock);
    log_clock_advance(&r->clock, step->cycles, 0);
}

static void execute(log_replay *r, log_step *step) {
    const log_line *line = &step->line;
    candidate c = likeliest(r, line);
    const log_attempt *a = &c.attempt;
    /* Mesen repeats the line of a CPU that has jammed. */
    bool stays_jammed = a->is_jammed && r->coming.line.reg.pc == line->reg.pc;
    if (stays_jammed || (c.rank >= RANK_MASKED && !is_peekable(line->reg.pc))) {
        pass_unchecked(r, step);
        return;
    }
    step->is_checked = true;
    step->own_cycles = a->cycles;
    step->address = a->address;
    step->vector = a->plan.vector;
    step->took_value = a->took_operand || a->took_pc;
    r->coming.expected = a->reg;
    r->coming.faults[FAULT_REGISTERS] = fault_in_registers(line, a, &r->coming.line.reg);
    commit(r, step, a);
    judge_time(r, step);
}

bool log_replay_next(log_replay *r, log_step *step) {
    if (!r->has_coming)
        return false;
    *step = r->coming;
    step->cycle = r->clock.cycle;
    step->cycles = 1;
    log_check_code(r, step);
    bool has_code = log_code_is_whole(&step->line.code);
    if (has_code)
        log_check_operand(r, step);
    step->is_last = !read_line(r);
    if (!step->is_last)
        (has_code ? execute : pass_unchecked)(r, step);
    return true;
}
