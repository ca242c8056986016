#include "check/cpu/boundary.h"

#include "check/cpu/belief.h"

/* A wrong guess does not go on making sense for this many cycles. */
enum { HORIZON = 96, CONVINCING = 5, OPCODES_IN_ALL = 256 };

/* The cycles of an instruction after its fetch. */
typedef struct {
    gp_instruction in;
    gp_cpu_bus bus[LONGEST_INSTRUCTION];
    uint8_t steps[LONGEST_INSTRUCTION];
    uint32_t count;
} shape;

/* `variant` picks the flags, and whether an index or a branch carries into another page. */
static shape shape_of(uint8_t opcode, uint32_t variant) {
    uint8_t index = variant & 1 ? 0xFF : 0;
    shape s = {.in = gp_instructions[opcode]};
    gp_cpu cpu;
    gp_cpu_start_at(&cpu,
                    (gp_cpu_registers){
                        .pc = index & 0xF0, .x = index, .y = index, .p = variant & 2 ? 0xFF : 0});
    gp_cpu_tick(&cpu, (gp_cpu_inputs){.din = opcode, .rdy = true});
    for (; !cpu.bus.sync && s.count < LONGEST_INSTRUCTION; s.count++) {
        s.bus[s.count] = cpu.bus;
        s.steps[s.count] = cpu.step;
        gp_cpu_tick(&cpu, (gp_cpu_inputs){.din = 0x40, .rdy = true});
    }
    return s;
}

/* `later` is the next cycle's address, and `next` that of the next opcode. */
static bool could_be_step(const shape *s, uint32_t i, const sample *row, uint16_t later,
                          uint16_t next) {
    uint16_t addr = (uint16_t)row->words[W_ADDR];
    uint8_t data = (uint8_t)row->words[W_DIN];
    gp_operation op = s->in.operation;
    bool jumps = op == GP_OP_JMP || op == GP_OP_JSR, is_last = i + 1 == s->count;
    bool ends_at_next = (uint16_t)(addr + 1) == next;
    if (s->bus[i].we ? !row_may_write(row) : row->words[W_WE])
        return false;
    switch (s->steps[i]) {
    case GP_STEP_IDLE: return addr == next || op == GP_OP_BRK || op == GP_OP_RTI || op == GP_OP_RTS;
    case GP_STEP_IMMEDIATE:
    case GP_STEP_RETURN_INCREMENT: return ends_at_next;
    case GP_STEP_ZERO_PAGE: return ends_at_next && later == data;
    case GP_STEP_BRANCH_OFFSET: return (uint16_t)(addr + 1 + (is_last ? 0 : (int8_t)data)) == next;
    case GP_STEP_BRANCH_ADD: return (addr >> 8 == next >> 8) == is_last;
    case GP_STEP_BRANCH_CARRY:
    case GP_STEP_INDEX_CARRY: return (uint8_t)addr == (uint8_t)later;
    case GP_STEP_ADDRESS_LOW:
        return jumps ? s->in.mode == GP_MODE_IND || data == (uint8_t)next
                     : (uint16_t)(addr + 2) == next;
    case GP_STEP_ADDRESS_HIGH: return (jumps || ends_at_next) && later >> 8 == data;
    case GP_STEP_ZERO_PAGE_INDEX: return addr < GP_STACK_PAGE;
    case GP_STEP_POINTER_LOW:
        return (uint8_t)(addr + 1) == (uint8_t)later &&
               (jumps ? data == (uint8_t)next : addr <= 0xFF);
    case GP_STEP_POINTER_HIGH: return later >> 8 == data && (jumps || addr < GP_STACK_PAGE);
    case GP_STEP_READ:
    case GP_STEP_WRITE: return s->bus[i].addr >= GP_STACK_PAGE || addr < GP_STACK_PAGE;
    case GP_STEP_MODIFY_READ:
    case GP_STEP_MODIFY_REWRITE: return addr == later || gp_operation_masks_store(op);
    case GP_STEP_VECTOR_LOW:
    case GP_STEP_VECTOR_HIGH: return addr >= GP_VECTOR_NMI;
    case GP_STEP_JAMMED: return false;
    default: return addr >> 8 == GP_STACK_PAGE >> 8;
    }
}

/* Whether the CPU may have been held in this cycle, and done it again later. */
static bool may_be_held(lockstep *run, uint64_t cycle) {
    const sample *row = core_at(run, cycle), *next = core_at(run, cycle + 1);
    if (row_has(row, W_RDY) || row->words[W_WE] || row_is_missing(next))
        return row_is_held(row);
    uint16_t addr = (uint16_t)row->words[W_ADDR], later = (uint16_t)next->words[W_ADDR];
    bool repeats = !next->words[W_WE] && (later == addr || later == (uint16_t)(addr + 0x100));
    bool is_sample = addr >= GP_PRG_ROM_BASE && !next->words[W_WE] && later != addr + 1U &&
                     (cycle == 0 || row_reads(core_at(run, cycle - 1), later));
    return repeats || is_sample ||
           (row_reads(core_at(run, cycle + 2), addr) && later >= GP_PRG_ROM_BASE);
}

/* Goes back from the fetch, with a bit for each step that could have been reached. */
static bool could_end(const shape *s, lockstep *run, uint64_t first, uint64_t fetch) {
    uint16_t next = (uint16_t)core_at(run, fetch)->words[W_ADDR];
    uint32_t reached = 1U << s->count;
    for (uint64_t cycle = fetch; cycle-- > first && reached;) {
        const sample *row = core_at(run, cycle);
        uint16_t later = (uint16_t)core_at(run, cycle + 1)->words[W_ADDR];
        uint32_t earlier = may_be_held(run, cycle) ? reached : 0;
        for (uint32_t i = 0; i < s->count && !row_is_held(row); i++)
            earlier |= (uint32_t)(reached >> (i + 1) & 1 && could_be_step(s, i, row, later, next))
                       << i;
        reached = earlier;
    }
    return reached;
}

static bool could_end_any(lockstep *run, uint64_t first, uint64_t fetch) {
    for (uint32_t i = 0; i < 4 * OPCODES_IN_ALL; i++) {
        shape s = shape_of((uint8_t)(i / 4), i % 4);
        if (could_end(&s, run, first, fetch))
            return true;
    }
    return false;
}

static uint64_t past_oam_dma(lockstep *run, uint64_t first) {
    uint64_t end = first;
    for (uint64_t cycle = first; cycle < end + 4 && !row_has(core_at(run, cycle), W_RDY); cycle++) {
        bool alternates = cycle < end + 2 || row_writes_oam(core_at(run, cycle + 2)) ||
                          row_is_missing(core_at(run, cycle + 2)) ||
                          core_at(run, cycle - 1)->words[W_ADDR] % 0x100 == 0xFF;
        if (row_writes_oam(core_at(run, cycle)) && alternates)
            end = cycle + 1;
    }
    return end;
}

typedef struct {
    boundary found;
    uint64_t reach, exact;
    bool holds; /* all the way to the horizon */
} search;

static search search_from(trial_terms terms, bool has_decimal, trial_fit least, bool needs_tail) {
    uint64_t first = terms.start, end = first;
    for (uint32_t left = LONGEST_INSTRUCTION; left > 0 && !row_is_missing(core_at(terms.run, end));
         end++)
        left -= !may_be_held(terms.run, end);
    search best = {{first, first}, 0, 0, false};
    for (; terms.start < end; terms.start++) {
        if (row_is_held(core_at(terms.run, terms.start)) ||
            (needs_tail && !could_end_any(terms.run, first, terms.start)))
            continue;
        uint64_t reach = belief_reach(terms, has_decimal, least, end + HORIZON);
        /* A wrong guess may stumble into step, but does not get far exactly. */
        uint64_t exact =
            least == FIT_EXACT ? reach : belief_reach(terms, has_decimal, FIT_EXACT, reach);
        bool is_surer = reach == best.reach && exact > best.exact &&
                        exact >= terms.start + CONVINCING &&
                        best.exact < best.found.fetch + CONVINCING;
        if (reach > best.reach || is_surer)
            best = (search){{terms.start, terms.start}, reach, exact, reach == end + HORIZON};
        else if (reach == best.reach)
            best.found.sure_from = terms.start;
    }
    /* So short a trace may lie wholly within one instruction. */
    if (row_is_missing(core_at(terms.run, end)) && !best.holds)
        best.found = (boundary){end, end};
    return best;
}

static boundary find_by_sync(lockstep *run, uint64_t cycle) {
    for (uint32_t left = LONGEST_INSTRUCTION; left > 0; cycle++) {
        const sample *row = core_at(run, cycle);
        if (row_is_missing(row) || (row->words[W_SYNC] && !row_is_held(row)))
            return (boundary){cycle, cycle};
        left -= !may_be_held(run, cycle);
    }
    return (boundary){UINT64_MAX, 0};
}

boundary boundary_find(trial_terms terms, bool has_decimal, bool has_habits) {
    terms.start = past_oam_dma(terms.run, terms.start);
    boundary synced = find_by_sync(terms.run, terms.start);
    if (row_has(core_at(terms.run, terms.start), W_SYNC) && synced.fetch != UINT64_MAX &&
        (has_habits || could_end_any(terms.run, terms.start, synced.fetch)) &&
        !may_be_held(terms.run, synced.fetch))
        return synced;
    search best = search_from(terms, has_decimal, FIT_EXACT, true);
    for (trial_fit least = FIT_EXACT; has_habits && !best.holds && least > FIT_NONE; least--) {
        search looser = search_from(terms, has_decimal, least, false);
        /* A loose fit is easily had by chance, and so must do much better. */
        if (looser.reach > best.reach &&
            (least > FIT_LOOSE || best.reach < terms.start + HORIZON / 4))
            best = looser;
    }
    /* No guess has convinced, so the core's habits may fill these cycles: look after them. */
    if (has_habits && best.holds && best.exact < best.found.fetch + CONVINCING) {
        terms.start += LONGEST_INSTRUCTION;
        search later = search_from(terms, has_decimal, FIT_LOOSE, false);
        best = later.holds && later.exact >= later.found.fetch + CONVINCING ? later : best;
    }
    return best.found;
}
