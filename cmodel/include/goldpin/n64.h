/* A whole N64, one RCP clock per tick.
 *
 *   static gp_n64 n64;
 *   const char *refusal = gp_n64_power(&n64, &media);
 *   while (!refusal && gp_n64_frames(&n64) < 60)
 *       gp_n64_run(&n64, &media, UINT64_MAX, 0);       a frame, by the fast path
 */
#ifndef GOLDPIN_N64_H
#define GOLDPIN_N64_H

#include "goldpin/n64_board.h"
#include "goldpin/rcp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* No pointers: with RDRAM, a snapshot is a copy. */
typedef struct {
    gp_n64_board board;
    gp_rcp rcp;
} gp_n64;

/* Returns NULL, or why the ROM cannot be started. */
const char *gp_n64_power(gp_n64 *n64, const gp_n64_media *media);

/* Returns the CPU's access that it served, or NULL. */
const gp_host_access *gp_n64_tick(gp_n64 *n64, const gp_n64_media *media, gp_rcp_pins *pins);

/* For those who want to see each cycle in which a chip works, and no other. */
enum { GP_N64_UNTIL_RSP = 1, GP_N64_UNTIL_RDP = 2, GP_N64_UNTIL_ACCESS = 4 };

/* The same as ticking to `end_cycle` or into a new frame, only faster. It also stops, even at once,
 * before a cycle in which a chip in `until` is not at rest, or an access is offered. */
void gp_n64_run(gp_n64 *n64, const gp_n64_media *media, uint64_t end_cycle, uint32_t until);

static inline uint32_t gp_n64_frames(const gp_n64 *n64) {
    return gp_n64_board_frames(&n64->board, gp_rcp_cycle(&n64->rcp));
}

#ifdef __cplusplus
}
#endif

#endif
