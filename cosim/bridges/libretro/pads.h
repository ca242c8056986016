/* From a RetroPad to each console's own. docs/libretro.md has the maps. */
#ifndef LIBRETRO_PADS_H
#define LIBRETRO_PADS_H

#include "goldpin/n64_board.h"

#include <libretro-common/libretro.h>

enum { MOST_PADS = 4 };

/* The NES's has only the low eight buttons. */
typedef gp_n64_pad pad;

typedef struct pad_layout pad_layout;
extern const pad_layout nes_pads, n64_pads;

/* Tells the front end of the ports, and of what each control does. */
void pads_describe(const pad_layout *layout);

/* A port that the console lacks has nothing plugged in. */
pad pads_read(const pad_layout *layout, uint32_t port, retro_input_state_t input);

#endif
