/* Reads the model's history as instructions. */
#ifndef SOCKETS_NES_INSTRUCTION_H
#define SOCKETS_NES_INSTRUCTION_H

#include "engine/lockstep.h"
#include "goldpin/opcodes.h"
#include "sockets/nes/probes.h"

/* An instruction, or an interrupt's entry sequence. */
typedef struct {
    uint64_t start, end; /* its first cycle, and the next one's */
    uint32_t length;     /* in cycles, without stalls */
    uint16_t pc;
    uint16_t vector; /* the one it read, or 0 */
    uint8_t bytes[3];
    bool is_interrupt, is_unseen;
} instruction;

static inline uint32_t word_at(lockstep *run, side_index which, uint64_t cycle, uint32_t word) {
    return lockstep_sample(run, which, cycle)->words[word];
}

/* The model's CPU is held in this cycle, and will do it again. */
bool is_stall(lockstep *run, uint64_t cycle);

bool is_dummy_read(uint32_t step);

instruction instruction_at(lockstep *run, uint64_t cycle);

/* Which of its cycles this is, from 1. */
uint32_t instruction_cycle(lockstep *run, const instruction *in, uint64_t cycle);

/* Fills in the instruction and the address of a difference in read data. */
void blame_read(lockstep *run, difference *found);

/* "$C72F BCS $C735" or "$8012 NMI entry" */
void append_instruction(GString *text, const instruction *in);

static inline gp_operation operation_of(const instruction *in) {
    return gp_instructions[in->bytes[0]].operation;
}

static inline bool is_io(uint32_t addr) {
    return addr >= GP_PPU_BASE && addr < GP_IO_END;
}

#endif
