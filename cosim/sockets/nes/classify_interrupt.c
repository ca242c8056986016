/* Tells an interrupt that the core took early, late or never from the one that the model took. */
#include "sockets/nes/board.h"
#include "sockets/nes/core_trace.h"
#include "sockets/nes/judge.h"

/* In cycles: time for three instructions and an entry, and for the pins to still matter. */
enum { PATIENCE = 32, PIN_MEMORY = 24 };
/* An IRQ that lasts this long past the chip's entry is still there after any one instruction. */
enum { IRQ_HOLD = 10 };

static bool was_asserted(lockstep *run, uint32_t word, uint64_t last, uint32_t cycles) {
    for (uint64_t cycle = last + 1; cycle-- > 0 && cycles > 0; cycles -= !is_stall(run, cycle)) {
        if (word_at(run, MODEL, cycle, word))
            return true;
    }
    return false;
}

/* NMI can take over an entry that IRQ began, so the vector alone does not name the cause. */
static bool began_by_nmi(lockstep *run, uint16_t vector, uint64_t last_seen) {
    return vector == GP_VECTOR_NMI && (was_asserted(run, W_NMI, last_seen, PIN_MEMORY) ||
                                       !was_asserted(run, W_IRQ, last_seen + 2, 8));
}

/* A core that sees the line late also sees its end late, and so takes what the chip misses. */
static bool irq_has_ended(lockstep *run, uint64_t cycle) {
    return !word_at(run, MODEL, cycle, W_IRQ) && word_at(run, MODEL, cycle - 2, W_IRQ) &&
           word_at(run, MODEL, cycle - 3, W_IRQ);
}

static bool model_takes_nmi(lockstep *run, uint64_t from) {
    for (uint32_t left = PATIENCE; left > 0 && lockstep_sample(run, MODEL, from)->valid; from++) {
        if (word_at(run, MODEL, from, W_STEP) == GP_STEP_VECTOR_LOW &&
            word_at(run, MODEL, from, W_ADDR) == GP_VECTOR_NMI)
            return true;
        left -= !is_stall(run, from);
    }
    return false;
}

static kind_id late_or_lost(lockstep *run, uint64_t from) {
    uint64_t cycle = from;
    for (uint32_t i = 0; i < PATIENCE; i++, cycle = core_unstalled(run, cycle) + 1) {
        if (core_next_vector(run, cycle, 1) == GP_VECTOR_NMI)
            return KIND_NMI_LATE;
    }
    uint64_t before = MAX(run->restarted_at, from - MIN(from, 12));
    return core_next_vector(run, before, (uint32_t)(from - before) + 7) == GP_VECTOR_IRQ
               ? KIND_NMI_LOST_IN_BRK
               : KIND_NMI_LOST;
}

static bool is_masked(lockstep *run, uint64_t fetch) {
    return word_at(run, MODEL, fetch, W_P) & GP_FLAG_I;
}

/* Around an instruction that changes I, the moment at which the change acts is only timing. */
static bool has_been_masked(lockstep *run, const instruction *in) {
    if (!is_masked(run, in->start) || in->start <= run->restarted_at)
        return is_masked(run, in->start);
    instruction previous = instruction_at(run, in->start - 1);
    return previous.vector || is_masked(run, previous.start);
}

static kind_id irq_late_or_lost(lockstep *run, uint64_t from) {
    bool stays_due = !is_masked(run, from);
    for (uint64_t cycle = from; cycle < from + IRQ_HOLD; cycle++)
        stays_due &= word_at(run, MODEL, cycle, W_IRQ) && !is_stall(run, cycle);
    return stays_due && !core_next_vector(run, from, PATIENCE) ? KIND_IRQ_LOST : KIND_IRQ_LATE;
}

static kind_id entry_kind(lockstep *run, const instruction *in, uint64_t cycle) {
    bool whole_console = run->judge->table == &nes_probes;
    if (!whole_console && !in->is_interrupt && !was_asserted(run, W_NMI, in->end + 1, PIN_MEMORY) &&
        !was_asserted(run, W_IRQ, in->end + 1, PIN_MEMORY))
        return KIND_NONE;
    uint16_t entered = core_entry_at(run, in->start, in->pc);
    if (entered && !in->is_interrupt) {
        if (began_by_nmi(run, entered, in->start + 1))
            return model_takes_nmi(run, in->start) ? KIND_NMI_EARLY : KIND_NMI_EXTRA;
        if (has_been_masked(run, in))
            return KIND_IRQ_UNMASKED;
        return irq_has_ended(run, in->start - 2) ? KIND_IRQ_LATE : KIND_IRQ_EARLY;
    }
    if (!entered && in->is_interrupt) {
        /* An entry that merely pushes the wrong bytes is another kind of fault. */
        if (core_at(run, in->start + 2)->words[W_WE] && core_next_vector(run, in->start, 6))
            return KIND_NONE;
        if (began_by_nmi(run, in->vector, in->start - 2))
            return late_or_lost(run, in->start);
        return irq_late_or_lost(run, in->start);
    }
    uint16_t vector = in->vector ? core_next_vector(run, in->start, 9) : 0;
    if (!vector || vector == in->vector || cycle + 2 < in->end)
        return KIND_NONE;
    if (vector == GP_VECTOR_NMI)
        return model_takes_nmi(run, in->end) ? KIND_NMI_EARLY : KIND_NMI_EXTRA;
    return late_or_lost(run, in->start);
}

/* The battery tries a pulse or a stall only where the plain line has worked, so that is the cause.
 */
kind_id classify_interrupt(lockstep *run, const instruction *in, uint64_t cycle) {
    kind_id id = entry_kind(run, in, cycle);
    if (id == KIND_IRQ_UNMASKED)
        return id;
    const flat_program *flat = board_of(run->sides[MODEL])->bench->flat;
    for (size_t i = 1; id != KIND_NONE && flat && i + 1 < flat->pin_count; i++) {
        if (flat->pins[i] & PINS_STALL)
            return KIND_RDY_INTERRUPT;
        if (flat->pins[i] & ~flat->pins[i - 1] & ~flat->pins[i + 1])
            return KIND_PULSE;
    }
    return id;
}
