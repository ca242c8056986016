/* Takes the model through an instruction log. Each instruction starts from its own line's
 * registers, so one wrong line does not spoil the rest. */
#ifndef CHECK_LOG_REPLAY_H
#define CHECK_LOG_REPLAY_H

#include "check/log/attempt.h"
#include "check/log/clock.h"
#include "sockets/nes/kinds.h"

/* What can be wrong with a line, in the order in which it is blamed. The first three are the doing
 * of the line before. */
typedef enum {
    FAULT_REGISTERS,
    FAULT_CYCLES,
    FAULT_BEAM,
    FAULT_CODE,
    FAULT_ADDRESS,
    FAULT_MEMORY,
    FAULTS
} fault_id;

typedef struct {
    kind_id kind; /* KIND_NONE if it is right */
    const char *signal;
    int64_t values[SIDES];
} log_fault;

typedef struct {
    uint64_t number; /* of its line, or 0 */
    uint16_t pc;
    log_code code;
} log_instruction;

/* A line, and the time up to the next. */
typedef struct {
    log_line line; /* its code is completed from memory */
    gp_cpu_registers expected;
    log_fault faults[FAULTS];
    log_instruction writer; /* of a wrong byte of memory */
    uint64_t cycle;
    uint32_t cycles, own_cycles, stall; /* in all; of the instruction and any interrupt; of DMA */
    int32_t address;                    /* of the operand, or LOG_ABSENT */
    uint16_t vector;                    /* of an interrupt that follows, or 0 */
    bool is_last, is_checked;
    bool took_value; /* the next line was all that told what it read */
} log_step;

typedef struct {
    const bench *bench; /* with a ROM or without */
    int32_t region;     /* a gp_region, or LOG_ABSENT for any */
    bool is_console;    /* and so it has OAM DMA and an NES's RAM */
} log_terms;

typedef struct {
    cpu_log *log;
    log_terms terms;
    log_memory memory;
    log_clock clock;
    log_instruction writers[GP_RAM_SIZE];
    log_step coming;
    bool has_coming, is_calibrated;
    GError *failure; /* that ended the log */
} log_replay;

/* Reads as far as the first instruction. */
log_replay *log_replay_open(const char *path, log_terms terms, GError **error);
void log_replay_free(log_replay *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(log_replay, log_replay_free)

bool log_replay_next(log_replay *r, log_step *step);

/* shown.c: holds what a line shows of its code and its operand to memory, and learns from it. */
void log_check_code(log_replay *r, log_step *step);
void log_check_operand(log_replay *r, log_step *step);

#endif
