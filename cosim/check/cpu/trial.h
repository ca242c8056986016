/* Runs one instruction, from given registers, on the data that a trace shows, and says how well
 * the trace bears it out. A trial judges nothing: it prepares the model, which the judge compares.
 */
#ifndef CHECK_CPU_TRIAL_H
#define CHECK_CPU_TRIAL_H

#include "check/cpu/recording.h"

enum { LONGEST_INSTRUCTION = 8, UNSEEN = -1 };

typedef struct {
    lockstep *run;
    const int16_t *memory; /* the last byte seen at each address, or UNSEEN */
    uint64_t start;        /* the trace's opcode fetch */
    bool is_entry;         /* to an interrupt */
    bool ignores_data;
    bool keeps_step; /* a loose fit is not looked for */
} trial_terms;

typedef enum {
    FIT_NONE,
    FIT_LOOSE,   /* its writes and the next fetch are somewhere near */
    FIT_IN_STEP, /* only dummy cycles or `sync` differ */
    FIT_EXACT,
} trial_fit;

typedef struct {
    uint16_t addr;
    uint8_t step, data;
} trial_read;

/* Cycles in which the CPU was held at `addr`, by the look of a trace that has no `rdy`. */
typedef struct {
    uint64_t first, end;
    uint16_t addr;
} trial_hold;

typedef struct {
    trial_fit fit;
    uint32_t agreed;      /* cycles before the first that differs, without stalls */
    uint32_t reads_found; /* of those that are no dummies */
    uint64_t end;         /* the trace's next fetch */
    bool is_cut;          /* by the trace's end, or by a reset */
    bool is_blind;        /* it used a byte that the trace has never shown */
    uint8_t opcode;
    uint16_t vector; /* the one that the trace read, or 0 */
    gp_cpu_registers before, after;
    trial_read reads[LONGEST_INSTRUCTION];
    trial_hold holds[LONGEST_INSTRUCTION];
    uint32_t read_count, hold_count;
} trial;

trial trial_run(const trial_terms *terms, gp_cpu_registers reg);

/* Whether the fetch of `pc` in this cycle begins an interrupt's entry. */
bool trace_enters_interrupt(lockstep *run, uint64_t cycle, uint16_t pc);

/* If DMA takes the bus in this cycle from a CPU that is reading `addr`: the cycle in which the
 * CPU has it again. Otherwise `cycle`. */
uint64_t trace_past_dma(lockstep *run, uint64_t cycle, uint16_t addr);

bool row_writes_oam(const sample *row);

#endif
