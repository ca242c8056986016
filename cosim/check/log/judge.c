/* Which of a line's faults count at each level. A difference's `word` is its fault_id. */
#include "sockets/nes/judge.h"
#include "check/log/sides.h"

static void count_step(log_tally *tally, const log_step *step, const log_step *before) {
    tally->lines++;
    if (!before)
        return;
    tally->instructions += before->is_checked;
    tally->unchecked += !before->is_checked;
    tally->cycles += before->is_checked ? step->cycle - before->cycle : 0;
    tally->values_taken += before->took_value;
    tally->interrupts += before->vector != 0;
    tally->stalls += before->stall != 0;
}

static bool counts_at(level at, fault_id id) {
    return id == FAULT_BEAM ? at == LEVEL_BUS : id != FAULT_CYCLES || at != LEVEL_INSTR;
}

log_instruction log_culprit(const lockstep *run, uint64_t number, fault_id id) {
    const log_step *step = log_step_at(run, number - (id < FAULT_CODE));
    if (id == FAULT_MEMORY && step->writer.number)
        return step->writer;
    return (log_instruction){step->line.number, step->line.reg.pc, step->line.code};
}

static void blame(lockstep *run, uint64_t number, fault_id id, difference *found) {
    const log_fault *fault = &log_step_at(run, number)->faults[id];
    const log_step *maker = log_step_at(run, number - (id < FAULT_CODE));
    found->kind = &nes_kinds[fault->kind];
    found->signal = fault->signal;
    found->word = id;
    /* An instruction that does something else may well take another time over it. */
    found->words =
        WORD_BIT(id) |
        (id == FAULT_REGISTERS && fault->kind != KIND_WRONG_RESULT ? WORD_BIT(FAULT_CYCLES) : 0);
    found->opcode = log_culprit(run, number, id).code.bytes[0];
    found->instruction_cycle = maker->own_cycles;
    found->touches_io = maker->address != LOG_ABSENT && is_io((uint32_t)maker->address);
    for (side_index which = MODEL; which < SIDES; which++) {
        found->values[which] = (uint32_t)CLAMP(fault->values[which], 0, UINT32_MAX);
        found->addresses[which] =
            maker->address == LOG_ABSENT ? maker->line.reg.pc : (uint32_t)maker->address;
    }
}

static bool find(lockstep *run, uint64_t cycle, uint64_t words, difference *found) {
    (void)words;
    uint64_t number = log_step_number(run, cycle);
    const log_step *step = log_step_at(run, number);
    if (step->cycle != cycle)
        return false;
    if (!run->cycle_counted)
        count_step(&log_track_of(run)->tally, step, number ? log_step_at(run, number - 1) : NULL);
    for (fault_id id = FAULT_REGISTERS; id < FAULTS; id++) {
        if (step->faults[id].kind != KIND_NONE && counts_at(run->how.level, id) &&
            !(run->muted & WORD_BIT(id))) {
            blame(run, number, id, found);
            return true;
        }
    }
    return false;
}

static bool find_at_end(lockstep *run, difference *found) {
    (void)run;
    (void)found;
    return false;
}

static const char *why_nothing(const lockstep *run) {
    const log_track *track = log_track_of(run);
    if (track->tally.instructions)
        return NULL;
    if (!track->tally.unchecked)
        return "an instruction's result shows only on the line after it";
    if (!track->replay->terms.bench->rom)
        return "the log shows no instructions, so it needs --rom";
    return "the log shows no instructions, and does not start where the ROM's banks are known";
}

const judge log_judge = {.table = &log_probes,
                         .kinds = nes_kinds,
                         .find = find,
                         .find_at_end = find_at_end,
                         .why_nothing = why_nothing,
                         .explain = log_explain,
                         .locate = log_locate,
                         .mnemonic = nes_mnemonic};
