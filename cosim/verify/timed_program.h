/* Writes NES programs whose accesses land on chosen dots. The model runs each program as it is
 * written, so the writer always knows where the beam is. */
#ifndef VERIFY_TIMED_PROGRAM_H
#define VERIFY_TIMED_PROGRAM_H

#include "verify/battery.h"

typedef struct {
    assembler *as;
    rom_program *program;
    gp_nes nes;
    gp_video video;
} timed_program;

/* Starts with a program that waits out the PPU's warm-up. */
timed_program *timed_begin(gp_nes_config config, const char *name);
timed_program *timed_begin_cold(gp_nes_config config, const char *name); /* does not wait */
rom_program *timed_end(timed_program *t);

uint32_t timed_frame_cycles(const timed_program *t);

/* Brings `nes` to the end of what has been written, cycle by cycle: for short stretches. */
void timed_catch_up(timed_program *t);

enum { READ_LEAD = 3, STORE_LEAD = 5 }; /* cycles before the access in LDA abs and emit_store() */

typedef enum { AIM_EXACT, AIM_IN_ODD_FRAME, AIM_NEAR } timed_aim;

/* Cycles until /CS can fall in that dot, counted from the start of that line, and at least `least`.
 * NMI must be off. */
uint32_t timed_cycles_until(timed_program *t, uint32_t line, int32_t dot, uint32_t least,
                            timed_aim aim);

/* Waits, so that an access `lead` cycles later begins in that dot. It can take three frames.
 * NTSC only. */
void timed_wait_for(timed_program *t, uint32_t line, int32_t dot, uint32_t lead);

/* The same to within a cycle earlier, and so in this frame or the next. */
void timed_wait_near(timed_program *t, uint32_t line, int32_t dot, uint32_t lead);

#endif
