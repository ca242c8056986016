/* The model's side for a recorded CPU bus. Before each instruction it looks ahead in the trace,
 * to learn what it does not know. With a ROM and a trace from reset it has its own console;
 * otherwise read data and the input pins come from the trace. */
#ifndef CHECK_CPU_LEARNER_H
#define CHECK_CPU_LEARNER_H

#include "check/cpu/operands.h"
#include "check/cpu/recording.h"

/* Why the model sits a cycle out. Such a sample has nothing valid, and this in W_FRAME. */
typedef enum { GAP_START, GAP_RESET, GAP_RECOVERY, GAP_NO_DATA, GAP_HELD, GAP_END, GAPS } gap;

typedef struct {
    register_bits given; /* those of the bench's registers that hold at cycle 0 */
    bool at_board_bus;   /* a console's DMA cycles are compared too */
    bool has_waivers;
} learner_terms;

typedef struct {
    uint64_t instructions;     /* that the trace has all of */
    uint64_t unjudged_entries; /* to interrupts, taken on the trace's word */
    uint64_t cut_from;         /* the fetch of an instruction that is cut short, or UINT64_MAX */
    uint64_t console_until;    /* the cycle from which the model has had no console */
} learner_record;

side *learner_new(const bench *b, learner_terms terms);

const learner_record *learner_record_of(const side *s);

/* Forgets all, and finds the trace's next instruction after this cycle. */
void learner_rejoin(side *s, uint64_t cycle, gap reason);

#endif
