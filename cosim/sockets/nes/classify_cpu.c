/* Names a difference on the CPU's bus. A harmless kind is named only if its whole pattern is there,
 * so that a waiver for it cannot hide a fault. */
#include "sockets/nes/core_trace.h"
#include "sockets/nes/follow.h"
#include "sockets/nes/judge.h"

enum { LOOK_BACK = 48, STALL_MEMORY = 32, TIMING_SLACK = 3, STORE_REACH = 4 };
enum { OPCODE_ADC_IMMEDIATE = 0x69, OPCODE_SBC_IMMEDIATE = 0xE9 };

typedef struct {
    lockstep *run;
    uint64_t cycle;
    instruction in, previous; /* `previous` is `in` if there is none */
    const uint32_t *model, *core;
    uint64_t until; /* of a harmless difference; 0 if it derails */
    int32_t opcode;
} scene;

static scene scene_at(lockstep *run, uint64_t cycle) {
    scene s = {.run = run, .cycle = cycle, .in = instruction_at(run, cycle)};
    s.previous = s.in.start > run->restarted_at ? instruction_at(run, s.in.start - 1) : s.in;
    s.model = lockstep_sample(run, MODEL, cycle)->words;
    s.core = core_at(run, noted_core_cycle(run, cycle))->words;
    s.opcode = s.in.is_interrupt ? -1 : s.in.bytes[0];
    return s;
}

static bool same_access(lockstep *run, uint64_t model_cycle, uint64_t core_cycle) {
    const uint32_t *m = lockstep_sample(run, MODEL, model_cycle)->words;
    const uint32_t *c = core_at(run, core_cycle)->words;
    return m[W_ADDR] == c[W_ADDR] && m[W_WE] == c[W_WE] && m[W_DOUT] == c[W_DOUT];
}

static bool any_stall(lockstep *run, uint64_t first, uint64_t end) {
    for (uint64_t cycle = first; cycle < end; cycle++) {
        const sample *theirs = core_at(run, cycle);
        if (theirs->valid & WORD_BIT(W_RDY) ? !theirs->words[W_RDY]
                                            : is_dma_step(word_at(run, MODEL, cycle, W_STEP)))
            return true;
    }
    return false;
}

/* The same writes in the same order, each read that matters somewhere, and the same length. */
static bool only_reordered(const scene *s, uint64_t end) {
    lockstep *run = s->run;
    uint64_t write = s->cycle;
    for (uint64_t cycle = s->cycle; cycle < end; cycle++) {
        bool writes = word_at(run, MODEL, cycle, W_WE);
        uint64_t at = writes ? write : s->in.start;
        while (at < end && (writes ? !core_at(run, at)->words[W_WE] : !same_access(run, cycle, at)))
            at++;
        write = writes ? at + 1 : write;
        if (!is_dummy_read(word_at(run, MODEL, cycle, W_STEP)) &&
            (at >= end || !same_access(run, cycle, at)))
            return false;
    }
    for (; write < end; write++) {
        if (core_at(run, write)->words[W_WE])
            return false;
    }
    return true;
}

static kind_id order_kind(scene *s) {
    lockstep *run = s->run;
    gp_operation op = operation_of(&s->in);
    bool pushes = op == GP_OP_PHA || op == GP_OP_PHP;
    /* RDY can stretch or hide either pattern, and then the two sides are out of step. */
    if (pushes && core_at(run, core_unstalled(run, s->in.end))->words[W_WE] && !s->core[W_WE] &&
        s->model[W_WE] && same_access(run, s->cycle, core_unstalled(run, s->in.end))) {
        s->until = only_reordered(s, s->in.end + 1) ? s->in.end + 1 : 0;
        return KIND_PUSH_LATE;
    }
    if (s->model[W_STEP] == GP_STEP_FETCH && gp_opcode_length(s->previous.bytes[0]) == 1 &&
        !s->core[W_WE] && s->in.pc == s->previous.pc + 1 && s->previous.length > 2 &&
        (s->in.is_interrupt || same_access(run, s->cycle + 1, s->cycle + 1)) &&
        core_reads(run, core_unstalled(run, s->previous.start) + 1, s->in.pc)) {
        s->opcode = s->previous.bytes[0];
        s->until = s->cycle + 1;
        return KIND_EARLY_FETCH;
    }
    bool in_step = same_access(run, s->in.end, s->in.end) && only_reordered(s, s->in.end);
    if (op == GP_OP_JSR && s->model[W_STEP] == GP_STEP_STACK_IDLE && s->core[W_WE] &&
        s->core[W_DOUT] == (uint16_t)(s->in.pc + 2) >> 8 &&
        (in_step || any_stall(run, s->in.start, s->in.end))) {
        s->until = in_step ? s->in.end : 0;
        return KIND_JSR_EARLY;
    }
    s->until = in_step ? s->in.end : 0;
    return in_step ? KIND_ACCESS_ORDER : KIND_NONE;
}

static bool only_passes_on(const instruction *in) {
    gp_operation op = operation_of(in);
    return in->is_interrupt || (gp_operation_writes(op) && !gp_operation_masks_store(op)) ||
           op == GP_OP_PHA || op == GP_OP_PHP || gp_instructions[in->bytes[0]].mode == GP_MODE_REL;
}

/* A wrong value shows only when it is stored or branched on, so look back for what made it. */
static instruction likely_culprit(const scene *s, instruction shown) {
    const flat_program *flat = board_of(s->run->sides[MODEL])->bench->flat;
    instruction in = shown;
    for (uint32_t i = 0;
         i < LOOK_BACK && (only_passes_on(&in) || (i > 0 && operation_of(&in) == GP_OP_JSR)) &&
         in.start > s->run->restarted_at && !(flat && in.pc == flat->subject && !in.is_interrupt);
         i++)
        in = instruction_at(s->run, in.start - 1);
    bool innocent =
        in.is_interrupt || (operation_of(&in) == GP_OP_NOP && !(flat && in.pc == flat->subject));
    return innocent ? shown : in;
}

/* Does an ADC or SBC again, with or without BCD. */
static gp_cpu_registers redo_sum(lockstep *run, const instruction *sum, bool has_decimal) {
    uint8_t opcode = operation_of(sum) == GP_OP_ADC ? OPCODE_ADC_IMMEDIATE : OPCODE_SBC_IMMEDIATE;
    uint8_t operand = (uint8_t)word_at(run, MODEL, sum->end - 1, W_DIN);
    gp_cpu cpu;
    gp_cpu_start_at(&cpu, (gp_cpu_registers){.a = (uint8_t)word_at(run, MODEL, sum->start, W_A),
                                             .p = (uint8_t)word_at(run, MODEL, sum->start, W_P),
                                             .has_decimal = has_decimal});
    gp_cpu_tick(&cpu, (gp_cpu_inputs){.din = opcode, .rdy = true});
    gp_cpu_tick(&cpu, (gp_cpu_inputs){.din = operand, .rdy = true});
    return cpu.reg;
}

/* Whether a store soon after `sum`, or the core's port, shows that it got the model's A. */
static bool core_has_same_sum(lockstep *run, const instruction *sum) {
    uint32_t a = word_at(run, MODEL, sum->end, W_A);
    instruction in = instruction_at(run, sum->end);
    for (uint32_t i = 0; i < STORE_REACH && only_passes_on(&in); i++) {
        if (operation_of(&in) == GP_OP_STA || operation_of(&in) == GP_OP_PHA)
            return same_access(run, in.end - 1, in.end - 1);
        in = instruction_at(run, in.end);
    }
    return (run->sides[CORE]->words & WORD_BIT(W_A)) && core_at(run, sum->end + 1)->words[W_A] == a;
}

/* Cores with BCD disagree on its flags and on digits above 9, so no exact value is asked for. */
static bool bcd_explains(lockstep *run, const instruction *sum) {
    uint32_t step = word_at(run, MODEL, sum->end - 1, W_STEP);
    bool plain = operation_of(sum) == GP_OP_ADC || operation_of(sum) == GP_OP_SBC;
    if (!plain || (step != GP_STEP_READ && step != GP_STEP_IMMEDIATE))
        return true;
    gp_cpu_registers binary = redo_sum(run, sum, false);
    gp_cpu_registers bcd = redo_sum(run, sum, true);
    if (binary.a == bcd.a)
        return binary.p != bcd.p;
    return board_of(run->sides[MODEL])->bench->registers.has_decimal ||
           !core_has_same_sum(run, sum);
}

/* A sum changes only A and P. In a ROM those can go on to steer a branch or to index. */
static bool could_come_from_sum(const scene *s, uint32_t word) {
    if (word >= W_PC)
        return word == W_A || word == W_P;
    /* A core that pushes late shows the flags as a read where the model writes. */
    if (s->model[W_ADDR] == s->core[W_ADDR] || s->model[W_WE] != s->core[W_WE])
        return true;
    return !board_of(s->run->sides[MODEL])->bench->flat &&
           (s->model[W_STEP] < GP_STEP_STACK_IDLE || s->model[W_STEP] > GP_STEP_PULL_PCH);
}

static bool follows_decimal_sum(scene *s, const instruction *culprit) {
    /* A case of the battery shows a sum's result at once, and a ROM may not. */
    bool flat = board_of(s->run->sides[MODEL])->bench->flat;
    instruction in = s->in;
    for (uint32_t i = 0; i < LOOK_BACK; i++) {
        gp_operation op = operation_of(&in);
        if ((op == GP_OP_ADC || op == GP_OP_SBC || op == GP_OP_RRA || op == GP_OP_ISC ||
             op == GP_OP_ARR) &&
            (word_at(s->run, MODEL, in.start, W_P) & GP_FLAG_D) && in.end <= s->cycle &&
            bcd_explains(s->run, &in)) {
            s->opcode = in.bytes[0];
            return true;
        }
        if (in.start <= (flat ? culprit->start : s->run->restarted_at) ||
            s->cycle - in.start > HISTORY / 4)
            break;
        in = instruction_at(s->run, in.start - 1);
    }
    return false;
}

static bool ends_at_other_time(lockstep *run, const instruction *in) {
    uint32_t next = word_at(run, MODEL, in->end, W_ADDR);
    uint32_t second = word_at(run, MODEL, in->end + 1, W_ADDR);
    if (core_fetches(run, in->end, next) && core_reads(run, in->end + 1, second))
        return false;
    for (uint64_t cycle = MAX(in->start + 1, in->end - MIN(in->end, TIMING_SLACK));
         cycle <= in->end + TIMING_SLACK; cycle++) {
        if (cycle != in->end && core_fetches(run, cycle, next) &&
            same_access(run, in->end + 1, cycle + 1) &&
            word_at(run, MODEL, in->end + 2, W_ADDR) == core_at(run, cycle + 2)->words[W_ADDR])
            return true;
    }
    return false;
}

static kind_id opcode_kind(uint8_t opcode) {
    gp_operation op = gp_instructions[opcode].operation;
    if (gp_opcode_is_documented(opcode))
        return KIND_NONE;
    if (op == GP_OP_ANE || op == GP_OP_LXA || gp_operation_masks_store(op))
        return KIND_UNSTABLE;
    return op == GP_OP_JAM ? KIND_JAM : KIND_UNDOCUMENTED;
}

/* The battery stalls only a case that has worked without, so there any recent stall is the cause.
 */
static bool stall_is_to_blame(const scene *s, const instruction *shown,
                              const instruction *culprit) {
    lockstep *run = s->run;
    if (board_of(run->sides[MODEL])->bench->flat)
        return any_stall(run, s->cycle - MIN(s->cycle, STALL_MEMORY), s->cycle + 2);
    return any_stall(run, culprit->start, culprit->end) ||
           any_stall(run, shown->start, s->cycle + 2);
}

/* This is a fault of the addressing mode, whichever opcode uses it. */
static bool leaves_zero_page(const scene *s) {
    uint32_t step = s->model[W_STEP];
    gp_mode mode = gp_instructions[s->in.bytes[0]].mode;
    return (mode == GP_MODE_ZPX || mode == GP_MODE_ZPY || mode == GP_MODE_IZX ||
            mode == GP_MODE_IZY) &&
           step >= GP_STEP_POINTER_LOW && step <= GP_STEP_MODIFY_READ &&
           s->model[W_ADDR] < GP_STACK_PAGE && s->model[W_WE] == s->core[W_WE] &&
           s->core[W_ADDR] == s->model[W_ADDR] + GP_STACK_PAGE;
}

/* So is this: the core leaves out the cycle that carries into the page, and does all the rest. */
static bool skips_index_carry(lockstep *run, const instruction *in) {
    uint64_t cycle = in->start;
    while (cycle < in->end && word_at(run, MODEL, cycle, W_STEP) != GP_STEP_INDEX_CARRY)
        cycle++;
    bool skips = cycle < in->end && !gp_operation_reads(operation_of(in));
    for (; skips && cycle <= in->end; cycle++)
        skips = same_access(run, cycle + 1, cycle);
    return skips;
}

static kind_id fault_kind(scene *s, uint32_t word) {
    lockstep *run = s->run;
    bool in_register = word >= W_PC;
    uint32_t step = s->model[W_STEP];
    /* Until its second cycle, an instruction shows how the one before it ended. */
    bool at_start =
        in_register || (instruction_cycle(run, &s->in, s->cycle) <= 2 && !s->model[W_WE]);
    instruction shown = at_start ? s->previous : s->in;
    instruction culprit = in_register ? shown : likely_culprit(s, shown);
    s->until = 0;
    s->opcode = shown.is_interrupt ? -1 : shown.bytes[0];
    if (gp_instructions[shown.bytes[0]].mode == GP_MODE_IND && shown.bytes[1] == 0xFF)
        return KIND_JMP_NO_WRAP;
    if (step == GP_STEP_PUSH_P && (s->model[W_DOUT] ^ s->core[W_DOUT]) == GP_FLAG_B &&
        s->core[W_WE])
        return KIND_PUSHED_B;
    if (is_dma_step(step) || stall_is_to_blame(s, &shown, &culprit))
        return run->judge->table == &cpu6502_probes ? KIND_RDY : KIND_DMA;
    if (!at_start && leaves_zero_page(s))
        return KIND_WRONG_ADDRESS;
    if (run->how.level != LEVEL_INSTR && skips_index_carry(run, &shown))
        return KIND_CYCLE_COUNT;
    if (opcode_kind(shown.bytes[0]) != KIND_NONE)
        return opcode_kind(shown.bytes[0]);
    if (step != GP_STEP_FETCH && !in_register && opcode_kind(s->in.bytes[0]) != KIND_NONE) {
        s->opcode = s->in.bytes[0];
        return opcode_kind(s->in.bytes[0]);
    }
    if (opcode_kind(culprit.bytes[0]) != KIND_NONE) {
        s->opcode = culprit.bytes[0];
        return opcode_kind(culprit.bytes[0]);
    }
    if (!in_register && run->how.level != LEVEL_INSTR && ends_at_other_time(run, &shown))
        return KIND_CYCLE_COUNT;
    if (could_come_from_sum(s, word) && follows_decimal_sum(s, &culprit))
        return KIND_DECIMAL;
    if (!at_start && s->model[W_ADDR] != s->core[W_ADDR] && s->model[W_WE] == s->core[W_WE] &&
        step >= GP_STEP_POINTER_LOW && step <= GP_STEP_MODIFY_REWRITE)
        return KIND_WRONG_ADDRESS;
    s->opcode = culprit.is_interrupt ? -1 : culprit.bytes[0];
    return KIND_WRONG_RESULT;
}

/* RDY was low for a write, the model's or the core's own, and the core has not moved on. */
static bool write_is_stalled(const scene *s) {
    if (s->model[W_WE] && !s->model[W_RDY] && !s->core[W_WE])
        return s->model[W_STEP] != GP_STEP_MODIFY_REWRITE;
    const sample *before = core_at(s->run, s->cycle - 1);
    bool wrote = before->words[W_WE] || word_at(s->run, MODEL, s->cycle - 1, W_WE);
    return before->valid && wrote && !before->words[W_RDY] &&
           before->words[W_ADDR] == s->core[W_ADDR] && !same_access(s->run, s->cycle, s->cycle);
}

/* While it waits, such a core may show another address than the one that it goes on to write. */
static bool write_comes_after_stall(const scene *s) {
    const sample *next = lockstep_sample(s->run, CORE, s->cycle + 1);
    bool omits_dummy_write = s->model[W_STEP] == GP_STEP_MODIFY_REWRITE &&
                             core_reads(s->run, s->cycle, s->model[W_ADDR]);
    return s->model[W_WE] && !s->model[W_RDY] && !omits_dummy_write && next->words[W_WE] &&
           next->words[W_ADDR] == s->model[W_ADDR];
}

static kind_id timing_kind(scene *s) {
    lockstep *run = s->run;
    kind_id id = classify_beam(run, s->cycle);
    if (id == KIND_NONE && s->previous.start != s->in.start)
        id = classify_interrupt(run, &s->previous, s->cycle);
    if (id == KIND_NONE)
        id = classify_interrupt(run, &s->in, s->cycle);
    if (id != KIND_NONE) {
        s->opcode = -1;
        return id;
    }
    return run->judge->table == &cpu6502_probes &&
                   (write_is_stalled(s) || write_comes_after_stall(s))
               ? KIND_RDY_STALLS_WRITE
               : KIND_NONE;
}

static kind_id dummy_kind(const scene *s) {
    uint32_t step = s->model[W_STEP];
    if (step == GP_STEP_MODIFY_REWRITE && !s->core[W_WE])
        return KIND_NO_DUMMY_WRITE;
    if (step == GP_STEP_MODIFY_REWRITE)
        return s->model[W_ADDR] == s->core[W_ADDR] ? KIND_DUMMY_WRITE_DATA : KIND_NONE;
    if (s->core[W_WE] || s->model[W_WE] || is_dma_step(step))
        return KIND_NONE;
    bool repeated = s->cycle > 0 && is_stall(s->run, s->cycle - 1);
    if (repeated && same_access(s->run, s->cycle - 1, s->cycle - 1) && is_dummy_read(step))
        return KIND_RDY_ADDRESS;
    if (!is_dummy_read(step))
        return is_stall(s->run, s->cycle) && (s->run->sides[CORE]->words & WORD_BIT(W_RDY))
                   ? KIND_RDY_ADDRESS
                   : KIND_NONE;
    return step == GP_STEP_BRANCH_ADD || step == GP_STEP_BRANCH_CARRY ? KIND_BRANCH_DUMMY
                                                                      : KIND_DUMMY_READ;
}

/* A dummy cycle's difference is harmless unless it is the first sign of a fault in the next cycle
 * that matters. */
static kind_id harmless_unless_fault_follows(scene *s, kind_id harmless) {
    lockstep *run = s->run;
    uint64_t next = s->cycle + 1;
    while (is_stall(run, next) || is_dummy_read(word_at(run, MODEL, next, W_STEP)))
        next++;
    if (!same_access(run, next, next)) {
        scene later = scene_at(run, next);
        if (timing_kind(&later) == KIND_NONE && dummy_kind(&later) == KIND_NONE &&
            order_kind(&later) == KIND_NONE) {
            kind_id id = fault_kind(&later, W_ADDR);
            s->opcode = later.opcode;
            return id;
        }
    }
    /* The rest of a stall is the same difference. */
    s->until = s->cycle + 1;
    while (is_stall(run, s->until - 1) && !core_at(run, s->until)->words[W_WE] &&
           (is_stall(run, s->until) || is_dummy_read(s->model[W_STEP])))
        s->until++;
    return harmless;
}

static kind_id kind_of(scene *s, uint32_t word) {
    if (word >= W_PC)
        return fault_kind(s, word);
    kind_id id = timing_kind(s);
    if (id != KIND_NONE)
        return id;
    if (s->run->how.level == LEVEL_INSTR)
        return fault_kind(s, word);
    if (word == W_SYNC && same_access(s->run, s->cycle + 1, s->cycle + 1)) {
        s->until = s->cycle + 1;
        return KIND_SYNC;
    }
    id = dummy_kind(s);
    /* A read in place of the write is one that RDY can stall. */
    if (id == KIND_NO_DUMMY_WRITE && !s->model[W_RDY])
        return id;
    if (id != KIND_NONE)
        return harmless_unless_fault_follows(s, id);
    id = order_kind(s);
    return id != KIND_NONE ? id : fault_kind(s, word);
}

kind_id classify_cpu(lockstep *run, difference *found) {
    scene s = scene_at(run, found->cycle);
    kind_id id = kind_of(&s, found->word);
    for (uint64_t cycle = s.cycle; cycle < MAX(s.until, s.cycle + 1); cycle++) {
        for (side_index which = MODEL; which < SIDES; which++) {
            const uint32_t *w = lockstep_sample(run, which, cycle)->words;
            found->touches_io |= is_io(w[W_ADDR]) || (w[W_WE] && w[W_ADDR] >= GP_PRG_ROM_BASE);
        }
    }
    /* On a console, an access more or less to a register leaves the two sides in different states.
     */
    found->derails = !s.until || (found->touches_io && board_of(run->sides[MODEL])->bench->rom);
    found->until = s.until;
    found->words = BUS_WORDS;
    found->opcode = s.opcode;
    found->instruction_cycle = instruction_cycle(run, &s.in, s.cycle);
    found->addresses[MODEL] = s.model[W_ADDR];
    found->addresses[CORE] = s.core[W_ADDR];
    return id;
}
