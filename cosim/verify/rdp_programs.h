/* Command lists for checking an RDP. Each ends in Sync Full, never hangs, is for 8 MiB of RDRAM,
 * and leaves it free from RDP_PROGRAM_FREE on. */
#ifndef VERIFY_RDP_PROGRAMS_H
#define VERIFY_RDP_PROGRAMS_H

#include "sockets/rdp/program.h"

enum {
    RDP_PROGRAM_FREE = 0x7F0000,
    RDP_PROGRAM_CYCLES = 20000000, /* none takes longer, even on a slow core */
};

/* Scenes that add one feature to those of the families before. */
typedef struct {
    const char *name;
    const char *feature; /* as a phrase: "fill mode on a 16-bit image" */
    uint32_t scenes;
} rdp_family;

/* Simplest first; NULL after the last. The legal ones come before the unruly. */
const rdp_family *rdp_battery_family(size_t index);
size_t rdp_legal_family_count(void);
rdp_program *rdp_battery_scene(size_t family, uint32_t scene);

typedef enum {
    /* Any right core must draw these as the model does: they have every sync, and depend on no
     * noise, power-on state or pixel of our own choice. */
    RDP_LEGAL,
    /* Any modes, sizes and addresses: only for a core with our schedule. */
    RDP_WILD,
    /* Likewise, but as its recipes give it: neither made legal nor scrambled. */
    RDP_UNRULY,
} rdp_strength;

rdp_program *rdp_random_program(uint64_t seed, rdp_strength strength);

#endif
