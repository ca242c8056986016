/* What a trace has shown of the CPU's registers. A bit is known, or open (it could be anything),
 * or tied: the tied bits together have one of a list of values. An instruction that depends on
 * bits that are not known is tried with every possibility, and those that the trace bears out
 * remain. */
#ifndef CHECK_CPU_BELIEF_H
#define CHECK_CPU_BELIEF_H

#include "check/cpu/operands.h"
#include "check/cpu/trial.h"

typedef struct {
    register_bits open, tied;
    GArray *values;         /* of register_bits */
    register_bits unproven; /* in the `before` of the latest instruction */
} belief;

belief belief_new(register_bits open);
void belief_clear(belief *b);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(belief, belief_clear)

static inline register_bits belief_unknown(const belief *b) {
    return b->open | b->tied;
}

void belief_forget(belief *b, register_bits bits);

/* The caller has learnt these bits in another way. */
void belief_settle(belief *b, register_bits bits);

/* Passes the instruction at `terms.start`, and returns its likeliest course. `reg` has the known
 * bits, as has the result's `after` for the next. */
trial belief_pass(belief *b, trial_terms terms, gp_cpu_registers reg);

/* Where the trace stops making sense if `terms.start` is a fetch and no register is known; at most
 * `horizon`. */
uint64_t belief_reach(trial_terms terms, bool has_decimal, trial_fit least, uint64_t horizon);

#endif
