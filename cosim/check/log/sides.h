/* An instruction log and the model that follows it, as the engine's two sides. A line is a sample
 * in the cycle of its opcode fetch. */
#ifndef CHECK_LOG_SIDES_H
#define CHECK_LOG_SIDES_H

#include "check/log/replay.h"

#include <jansson.h>

typedef struct {
    uint64_t lines, instructions, cycles; /* that were checked */
    uint64_t unchecked, values_taken, interrupts, stalls;
    uint64_t first_line, first_blamed; /* of the first difference reported, or 0 */
} log_tally;

/* What both sides share. The engine may run either ahead, so the latest steps are kept. */
typedef struct {
    log_replay *replay;
    log_step steps[HISTORY];
    uint64_t count;
    log_tally tally;
} log_track;

side *log_side_new(log_track *track, side_index which);
log_track *log_track_of(const lockstep *run);

/* The number of the step that a cycle is in. */
uint64_t log_step_number(lockstep *run, uint64_t cycle);

static inline const log_step *log_step_at(const lockstep *run, uint64_t number) {
    return &log_track_of(run)->steps[number % HISTORY];
}

/* judge.c */
extern const judge log_judge;
extern const probe_table log_probes;

/* report.c */
void log_explain(lockstep *run, const difference *found, GString *text);
void log_locate(lockstep *run, uint64_t cycle, GString *text);
void log_account(lockstep *run, GString *notes, json_t *json);

/* The instruction that made the wrong value. */
log_instruction log_culprit(const lockstep *run, uint64_t number, fault_id id);

#endif
