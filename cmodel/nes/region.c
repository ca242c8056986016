#include "goldpin/ppu.h"

const gp_timing gp_timings[GP_REGIONS] = {
    [GP_NTSC] = {"ntsc", 21477272, 12, GP_CLOCKS_PER_DOT, 4, GP_VBLANK_LINE, GP_PRERENDER_LINE},
    [GP_PAL] = {"pal", 26601712, 16, 5, 6, 241, 311},
    [GP_DENDY] = {"dendy", 26601712, 15, 5, 6, 291, 311},
};
