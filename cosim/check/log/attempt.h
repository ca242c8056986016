/* Runs the CPU from one line of a log to the next, choosing what it cannot know so as to fit. */
#ifndef CHECK_LOG_ATTEMPT_H
#define CHECK_LOG_ATTEMPT_H

#include "check/log/memory.h"
#include "files/cpu_log.h"

/* What may have happened between two lines. */
typedef struct {
    bool executes;   /* false if the line is the opcode fetch that an interrupt throws away */
    uint16_t vector; /* of an interrupt that follows or takes over a BRK, or 0 */
    bool hijacks;
} log_plan;

typedef struct {
    uint16_t addr;
    known_byte byte;
    bool is_write;
    uint8_t cycle;
} log_access;

enum { MOST_ACCESSES = 16 };

typedef struct {
    log_plan plan;
    gp_cpu_registers reg;
    uint32_t differing; /* the log_columns in which `reg` is not the next line's */
    uint32_t cycles;
    uint16_t resume_at; /* where the instruction itself led */
    uint8_t masks;      /* I both before the instruction and after it */
    int32_t address;    /* of the operand, or LOG_ABSENT if there is none or it is not known */
    bool took_operand, took_pc; /* from the log */
    bool is_address_lost, is_jammed;
    /* The writes, and the reads of bytes that were not known. */
    log_access accesses[MOST_ACCESSES];
    uint32_t access_count;
} log_attempt;

/* Changes nothing. The line's code must be whole. With no `next`, it finds only the address. */
log_attempt log_attempt_run(const log_memory *m, const log_line *line, const log_line *next,
                            log_plan plan);

#endif
