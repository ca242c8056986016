/* Seeded accesses to the PPU's registers, several in every line and on every dot. */
#ifndef VERIFY_TRAFFIC_H
#define VERIFY_TRAFFIC_H

#include "verify/battery.h"

/* All but the last keep to what docs/accuracy.md lists as confirmed, and are for NTSC. */
typedef enum {
    TRAFFIC_IDLE,    /* with rendering off */
    TRAFFIC_DRAWING, /* with crowds of sprites */
    TRAFFIC_GAPS,    /* rendering stops and starts, with no sprites; for alignment 0 */
    TRAFFIC_WILD,    /* any access on any dot */
} traffic_style;

rom_program *program_traffic(gp_nes_config config, traffic_style style, uint32_t seed);

#endif
