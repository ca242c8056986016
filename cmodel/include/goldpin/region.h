/* The clocks and the frame of each kind of console. docs/ppu-timing.md has the table. */
#ifndef GOLDPIN_REGION_H
#define GOLDPIN_REGION_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { GP_NTSC, GP_PAL, GP_DENDY, GP_REGIONS } gp_region;

enum { GP_MOST_DOTS_PER_CYCLE = 4 };

typedef struct {
    const char *name;
    uint32_t master_hz;
    uint8_t clocks_per_cycle, clocks_per_dot;
    uint8_t first_selected_clock; /* of a CPU cycle that selects the PPU */
    uint16_t vblank_line, prerender_line;
} gp_timing;

extern const gp_timing gp_timings[GP_REGIONS];

#ifdef __cplusplus
}
#endif

#endif
