/* Seeded N64 ROMs that work the link between the CPU, the RSP and the RDP. Each ends by printing a
 * line, which is a sum of what it has read, and then idles. */
#ifndef VERIFY_RCP_PROGRAMS_H
#define VERIFY_RCP_PROGRAMS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    RCP_FULL_LENGTH = 256,
    RCP_PROGRAM_CYCLES = 1000000, /* many times what any takes on the model */
};

typedef struct {
    uint32_t family;
    uint64_t seed;
    uint32_t length; /* up to RCP_FULL_LENGTH. A shorter program begins as the longer one does */
} rcp_recipe;

typedef struct {
    const char *name;
    bool racy; /* its results hang on our schedule, so it is only for level bus */
} rcp_family;

/* Simplest first, and the racy ones last; NULL after them. */
const rcp_family *rcp_family_at(uint32_t index);
uint32_t rcp_family_count(bool with_racy);

/* Whether its microcode has encodings that no console confirms. */
bool rcp_family_is_wild(uint32_t index);

/* A big-endian ROM. */
GBytes *rcp_program(rcp_recipe recipe);

#endif
