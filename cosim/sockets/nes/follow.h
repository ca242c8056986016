/* The ways in which the model may follow a core, each only by option:
 *
 *   --interrupts follow   it takes a due interrupt at the instruction where the core did;
 *   --level instr         it waits or hurries, so as to fetch each opcode when the core does;
 *   --survey, waivers     where the core holds the PPU, the CPU gets the core's read data and
 *                         interrupts; where it holds the APU, the DMC's timer keeps the core's
 * time.
 *
 * What it finds on the way goes into its sample as a note. */
#ifndef SOCKETS_NES_FOLLOW_H
#define SOCKETS_NES_FOLLOW_H

#include "engine/lockstep.h"
#include "sockets/nes/board.h"

/* The low byte of W_NOTE. Above it is the distance to the core's cycle in question. */
typedef enum {
    NOTE_NONE,
    NOTE_NO_FETCH,
    NOTE_WRONG_WRITE,
    NOTE_EARLY_NMI,
    NOTE_LATE_NMI,
    NOTE_EARLY_IRQ,
    NOTE_LATE_IRQ,
    NOTE_DMC_PHASE,
    NOTE_DMC_DRIFT,
    NOTE_FULL_FRAME,
} follow_note;

typedef struct {
    board *model;
    lockstep *run; /* NULL if there is nothing to follow */
    uint64_t cycle;
    bool borrows;
    bool waits; /* the model's CPU sits this cycle out */
    uint32_t note;
} follower;

/* Around the board's part of a cycle. The second ticks the CPU. */
follower follow_begin(board *model, bool at_cpu_pins);
void follow_end(follower *f, const sample *own, gp_cpu_inputs in);

void follow_leave_note(follower *f, follow_note note, uint64_t core_cycle);
follow_note note_at(lockstep *run, uint64_t cycle);
uint64_t noted_core_cycle(lockstep *run, uint64_t cycle);

/* follow_dmc.c. The first says whether this cycle ends the byte in play while more are to come. */
bool dmc_timer_asks(const gp_apu *apu);
void follow_dmc_timer(follower *f);

/* pace.c: the part for --level instr. */
void pace_match_fetch(follower *f);
void pace_keep_time(follower *f);
void pace_hurry(follower *f, gp_cpu_inputs in);
void pace_match_write(follower *f, const sample *own);

#endif
