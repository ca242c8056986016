/* What counts as a difference in the rsp socket, and its name. */
#include "sockets/rsp/sides.h"

#include <string.h>

enum { TIMING, FLOW, SCALAR, TRANSFER, VECTOR, ACCUMULATOR, FLAGS, STATUS, DMA, MEMORY };

/* clang-format off */
static const kind kinds[] = {
    [TIMING] = {.name = "issue-timing", .summary = "an instruction issues on another cycle; --level instr ignores time"},
    [FLOW] = {.name = "control-flow", .summary = "the core executes other instructions"},
    [SCALAR] = {.name = "scalar-result", .summary = "a scalar register gets a wrong value"},
    [TRANSFER] = {.name = "transfer", .summary = "a load, a store or a move goes to the wrong place, or has wrong bytes"},
    [VECTOR] = {.name = "vector-result", .summary = "a vector register gets a wrong value"},
    [ACCUMULATOR] = {.name = "accumulator", .summary = "the accumulator gets a wrong value"},
    [FLAGS] = {.name = "vector-flags", .summary = "VCO, VCC or VCE gets a wrong value"},
    [STATUS] = {.name = "status", .summary = "SP_STATUS, PC or the interrupt line differs"},
    [DMA] = {.name = "dma", .summary = "DMA moves other data, or moves it on another cycle"},
    [MEMORY] = {.name = "final-memory", .summary = "memory differs once the RSP is at rest"},
    {0},
};
/* clang-format on */

/* At level result, a core may take this many times the model's cycles, and then some. */
enum { PATIENCE = 50, PATIENCE_CYCLES = 20000, REST_CYCLES = 1000 };

static uint32_t kind_of_word(const lockstep *run, uint32_t word) {
    if (word <= R_VU_VALID)
        return run && run->how.level == LEVEL_BUS ? TIMING : FLOW;
    if (word <= R_VU_PC)
        return FLOW;
    if (word == R_SU_REG || word == R_SU_VALUE)
        return SCALAR;
    return word < R_VU_MASK    ? TRANSFER
           : word < R_ACC      ? VECTOR
           : word < R_FLAGS    ? ACCUMULATOR
           : word < R_HALTED   ? FLAGS
           : word < R_RDRAM_RD ? STATUS
                               : DMA;
}

/* A branch that goes the wrong way shows first as a bubble too many or too few. */
static bool paths_part(lockstep *run, uint64_t cycle) {
    uint32_t pcs[SIDES][2] = {{UINT32_MAX, UINT32_MAX}, {UINT32_MAX, UINT32_MAX}};
    for (side_index which = MODEL; which < SIDES; which++) {
        uint32_t *next = pcs[which];
        for (uint64_t at = cycle; at < cycle + 64 && next[0] == UINT32_MAX && next[1] == UINT32_MAX;
             at++) {
            const sample *s = lockstep_sample(run, which, at);
            for (uint32_t unit = R_SU_VALID; unit <= R_VU_VALID; unit++)
                next[unit] = s->words[unit] ? s->words[R_SU_PC + unit] : UINT32_MAX;
        }
    }
    return (pcs[MODEL][0] != pcs[CORE][0] || pcs[MODEL][0] == UINT32_MAX) &&
           (pcs[MODEL][1] != pcs[CORE][1] || pcs[MODEL][1] == UINT32_MAX) &&
           (pcs[CORE][0] & pcs[CORE][1]) != UINT32_MAX;
}

static void watch_for_no_halt(lockstep *run, uint64_t cycle) {
    uint64_t needed = rsp_model_chip(run->sides[MODEL])->instructions;
    if (run->sides[MODEL]->progress->verdict == VERDICT_HALTED && !run->core_failure &&
        !lockstep_sample(run, CORE, cycle)->words[R_HALTED] &&
        cycle > PATIENCE * needed + PATIENCE_CYCLES)
        set_error(&run->core_failure, EXIT_HUNG,
                  "`halted` is still low, and the model halted after %" PRIu64 " instructions",
                  needed);
}

void rsp_name_difference(lockstep *run, const sample *model, difference *found) {
    uint32_t id = kind_of_word(run, found->word);
    uint32_t word = id >= VECTOR ? R_VU_WORD : R_SU_WORD;
    if (id >= SCALAR && id <= FLAGS)
        found->opcode = (int32_t)gp_rsp_op_of(model->words[word]);
    found->kind = &kinds[id == TIMING && paths_part(run, found->cycle) ? FLOW : id];
    found->derails = true;
}

static bool find(lockstep *run, uint64_t cycle, uint64_t words, difference *found) {
    if (run->how.level == LEVEL_RESULT)
        watch_for_no_halt(run, cycle);
    if (!words || run->how.level == LEVEL_RESULT)
        return false;
    lockstep_blame(run, words, found);
    rsp_name_difference(run, lockstep_sample(run, MODEL, cycle), found);
    return true;
}

static bool differs(difference *found, uint32_t id, const char *signal, uint32_t addr,
                    uint32_t in_model, uint32_t in_core) {
    *found = (difference){.kind = &kinds[id],
                          .cycle = found->cycle,
                          .signal = signal,
                          .word = R_AT_REST,
                          .values = {in_model, in_core},
                          .derails = true,
                          .opcode = -1,
                          .addresses = {addr, addr}};
    return in_model != in_core;
}

static bool find_in_memory(lockstep *run, difference *found) {
    const side *model = run->sides[MODEL];
    const side *core_side = run->sides[CORE];
    const rdram_content *ours = &rsp_outcome_of(model)->rdram;
    const rdram_content *theirs = &rsp_outcome_of(core_side)->rdram;
    for (const memory_space *space = rsp_chip.spaces; space->name; space++) {
        if (space->base == RSP_PEEK_RDRAM && (!(ours->written || theirs->written) ||
                                              memcmp(ours->bytes, theirs->bytes, RDRAM_SIZE) == 0))
            continue;
        for (uint32_t i = 0; i < space->size; i++) {
            if (differs(found, MEMORY, space->name, i, model->ops->peek(model, space->base + i),
                        core_side->ops->peek(core_side, space->base + i)))
                return true;
        }
    }
    return false;
}

static bool find_at_end(lockstep *run, difference *found) {
    const rsp_outcome *ours = rsp_outcome_of(run->sides[MODEL]);
    const rsp_outcome *theirs = rsp_outcome_of(run->sides[CORE]);
    if (ours->progress.verdict != VERDICT_HALTED ||
        (run->how.level == LEVEL_RESULT && theirs->progress.verdict != VERDICT_HALTED))
        return false;
    for (uint32_t i = 0; i < REST_CYCLES && theirs->progress.verdict != VERDICT_HALTED; i++)
        lockstep_sample(run, CORE, run->cycle + i);
    run->compared += run->how.level == LEVEL_RESULT;
    return differs(found, DMA, "dma_busy", 0, false, theirs->progress.verdict != VERDICT_HALTED) ||
           find_in_memory(run, found) ||
           differs(found, STATUS, "sp_status", 0, ours->status, theirs->status) ||
           (run->how.level == LEVEL_BUS &&
            differs(found, STATUS, "sp_pc", 0, ours->pc, theirs->pc)) ||
           ((run->sides[CORE]->words & WORD_BIT(R_IRQ)) &&
            differs(found, STATUS, "irq", 0, ours->irq, theirs->irq));
}

static const char *mnemonic(uint32_t opcode) {
    const char *name = opcode < GP_RSP_OPS ? gp_rsp_operations[opcode].name : NULL;
    return name ? name : "reserved";
}

const judge rsp_judge = {.table = &rsp_probes,
                         .kinds = kinds,
                         .find = find,
                         .quiet_levels = 1 << LEVEL_BUS,
                         .find_at_end = find_at_end,
                         .explain = rsp_explain,
                         .locate = rsp_locate,
                         .mnemonic = mnemonic};
