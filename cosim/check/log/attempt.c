#include "check/log/attempt.h"

typedef struct {
    const log_memory *memory;
    const log_line *line, *next;
    gp_cpu cpu;
    uint8_t guess; /* for the bits of the operand that are not known */
    bool is_last;  /* the next line shows where this instruction or interrupt leads */
    bool is_pc_lost;
    log_attempt out;
} trial;

static void record(trial *t, known_byte byte) {
    g_assert(t->out.access_count < MOST_ACCESSES);
    t->out.accesses[t->out.access_count++] =
        (log_access){t->cpu.bus.addr, byte, t->cpu.bus.we, (uint8_t)t->out.cycles};
}

static known_byte byte_on_bus(const trial *t) {
    for (uint32_t i = t->out.access_count; i--;) {
        if (t->out.accesses[i].is_write && t->out.accesses[i].addr == t->cpu.bus.addr)
            return t->out.accesses[i].byte;
    }
    return log_memory_read(t->memory, t->cpu.bus.addr);
}

static uint8_t learn(trial *t, known_byte byte, uint32_t wanted) {
    uint8_t value = (uint8_t)(byte.value | (wanted & ~(uint32_t)byte.known));
    record(t, KNOWN(value));
    return value;
}

static uint8_t read_operand(trial *t) {
    known_byte byte = t->out.is_address_lost ? UNKNOWN : byte_on_bus(t);
    uint16_t addr = t->cpu.bus.addr;
    /* Where a cartridge has no RAM, Nintendulator shows $FF. */
    bool is_shown = t->out.address == addr && is_peekable(addr) && t->line->value != LOG_ABSENT &&
                    (t->line->value != UINT8_MAX || addr < GP_PPU_BASE || addr >= GP_PRG_ROM_BASE);
    if (byte.known == UINT8_MAX)
        return byte.value;
    if (is_shown)
        return learn(t, byte, (uint32_t)t->line->value);
    t->out.took_operand = true;
    return t->out.is_address_lost ? t->guess : learn(t, byte, t->guess);
}

static uint8_t read_target(trial *t, uint32_t shift) {
    known_byte byte = byte_on_bus(t);
    bool returns = gp_instructions[t->cpu.opcode].operation == GP_OP_RTS;
    if (byte.known == UINT8_MAX)
        return byte.value;
    if (!t->is_last) {
        t->is_pc_lost = true;
        return byte.value;
    }
    t->out.took_pc = true;
    return learn(t, byte, (uint32_t)(t->next->reg.pc - returns) >> shift);
}

static uint8_t read_pointer(trial *t, uint32_t shift) {
    gp_mode mode = gp_instructions[t->cpu.opcode].mode;
    known_byte byte = byte_on_bus(t);
    if (mode == GP_MODE_IND)
        return read_target(t, shift);
    if (byte.known == UINT8_MAX)
        return byte.value;
    if (t->line->address != LOG_ABSENT)
        return learn(t, byte,
                     (uint32_t)(t->line->address - (mode == GP_MODE_IZY ? t->cpu.reg.y : 0)) >>
                         shift);
    t->out.is_address_lost = true;
    return byte.value;
}

static uint8_t read_bus(trial *t) {
    const uint8_t *code = t->line->code.bytes;
    switch (t->cpu.step) {
    case GP_STEP_FETCH: return code[0];
    case GP_STEP_IMMEDIATE:
    case GP_STEP_ZERO_PAGE:
    case GP_STEP_ADDRESS_LOW:
    case GP_STEP_BRANCH_OFFSET: return code[1];
    case GP_STEP_ADDRESS_HIGH: return code[2];
    case GP_STEP_POINTER_LOW: return read_pointer(t, 0);
    case GP_STEP_POINTER_HIGH: return read_pointer(t, 8);
    case GP_STEP_PULL_PCL:
    case GP_STEP_VECTOR_LOW: return read_target(t, 0);
    case GP_STEP_PULL_PCH:
    case GP_STEP_VECTOR_HIGH: return read_target(t, 8);
    case GP_STEP_READ:
    case GP_STEP_MODIFY_READ:
    case GP_STEP_PULL:
    case GP_STEP_PULL_P: return read_operand(t);
    default: return 0;
    }
}

static void write_bus(trial *t) {
    bool pushes_pc = t->cpu.step == GP_STEP_PUSH_PCH || t->cpu.step == GP_STEP_PUSH_PCL;
    /* What these store depends on the chip and on stalls. */
    bool is_unstable = gp_operation_masks_store(gp_instructions[t->cpu.opcode].operation);
    if (pushes_pc || t->cpu.step == GP_STEP_PUSH_P || !t->out.is_address_lost)
        record(t, is_unstable || (pushes_pc && t->is_pc_lost) ? UNKNOWN : KNOWN(t->cpu.bus.dout));
}

static void run_to_fetch(trial *t) {
    do {
        uint8_t step = t->cpu.step, din = 0;
        if ((step == GP_STEP_READ || step == GP_STEP_MODIFY_READ || step == GP_STEP_WRITE) &&
            !t->out.is_address_lost)
            t->out.address = t->cpu.bus.addr;
        if (t->cpu.bus.we)
            write_bus(t);
        else
            din = read_bus(t);
        gp_cpu_tick(&t->cpu, (gp_cpu_inputs){.din = din, .rdy = true});
        t->out.cycles++;
        t->out.is_jammed = t->cpu.step == GP_STEP_JAMMED;
    } while (!t->cpu.bus.sync && !t->out.is_jammed);
}

static log_attempt run_trial(trial t, uint8_t guess) {
    log_plan plan = t.out.plan;
    const gp_cpu_registers *theirs = &t.next->reg, *ours = &t.cpu.reg;
    t.guess = guess;
    t.is_last = !plan.vector || plan.hijacks;
    t.cpu.interrupts.nmi_pending = plan.hijacks;
    if (plan.executes)
        run_to_fetch(&t);
    t.out.resume_at = ours->pc;
    t.out.masks = t.line->reg.p & ours->p & GP_FLAG_I;
    if (!t.is_last && !t.out.is_jammed) {
        t.is_last = t.cpu.interrupts.taken = true;
        t.cpu.interrupts.nmi_pending = plan.vector == GP_VECTOR_NMI;
        run_to_fetch(&t);
    }
    t.out.reg = *ours;
    t.out.differing = (ours->pc != theirs->pc ? LOG_PC : 0) | (ours->a != theirs->a ? LOG_A : 0) |
                      (ours->x != theirs->x ? LOG_X : 0) | (ours->y != theirs->y ? LOG_Y : 0) |
                      (ours->s != theirs->s ? LOG_S : 0) | (ours->p != theirs->p ? LOG_P : 0);
    return t.out;
}

/* Leaves known only the bits that are the same either way. */
static void merge(log_attempt *kept, const log_attempt *other) {
    kept->masks &= other->masks;
    for (uint32_t i = 0; i < kept->access_count; i++) {
        known_byte *byte = &kept->accesses[i].byte;
        byte->known &= (uint8_t) ~(byte->value ^ other->accesses[i].byte.value);
        byte->value &= byte->known;
    }
}

static uint8_t likely_operand(const log_line *line, const log_line *next) {
    switch (gp_instructions[line->code.bytes[0]].operation) {
    case GP_OP_LDX: return next->reg.x;
    case GP_OP_LDY: return next->reg.y;
    case GP_OP_BIT: return next->reg.p;
    default: return next->reg.a;
    }
}

/* Programs spend long in polling I/O, of which nothing is remembered: one value that fits will do.
 */
static bool has_more_to_tell(const log_attempt *a) {
    bool only_reads_io =
        a->access_count == 1 && a->address != LOG_ABSENT && !is_peekable((uint16_t)a->address);
    return a->took_operand && (a->differing || !only_reads_io);
}

log_attempt log_attempt_run(const log_memory *m, const log_line *line, const log_line *next,
                            log_plan plan) {
    trial start = {.memory = m, .line = line, .next = next ? next : line};
    start.out = (log_attempt){.plan = plan, .address = LOG_ABSENT};
    gp_cpu_start_at(&start.cpu, line->reg);
    uint8_t first = likely_operand(line, start.next);
    log_attempt best = run_trial(start, first);
    for (uint32_t change = 1; next && change <= UINT8_MAX && has_more_to_tell(&best); change++) {
        log_attempt other = run_trial(start, (uint8_t)(first ^ change));
        if (__builtin_popcount(other.differing) < __builtin_popcount(best.differing))
            best = other;
        else if (other.differing == best.differing)
            merge(&best, &other);
    }
    return best;
}
