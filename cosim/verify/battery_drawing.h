/* Programs that run with rendering on: pictures, scrolling and the sprite flags. */
#ifndef VERIFY_BATTERY_DRAWING_H
#define VERIFY_BATTERY_DRAWING_H

#include "verify/battery.h"

/* Appends to an array of rom_program. None races the beam, so one alignment is enough. */
void drawing_programs_add(GPtrArray *programs, gp_nes_config config);

/* This one races it, on NTSC. */
rom_program *program_overflow_dot(gp_nes_config config);

#endif
