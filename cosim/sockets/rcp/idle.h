/* When the chips that a core replaces are idle, and how a console runs while they are. */
#ifndef SOCKETS_RCP_IDLE_H
#define SOCKETS_RCP_IDLE_H

#include "goldpin/n64.h"

typedef enum { RCP_RSP = 1, RCP_RDP = 2, RCP_BOTH = RCP_RSP | RCP_RDP } rcp_chips;

/* The cycles for which a core is still watched after work or a write, and after a read. */
enum { RCP_GRACE = 256, RCP_SHORT_GRACE = 8 };

typedef struct {
    uint32_t quiet;  /* cycles since the last effect */
    uint32_t awake;  /* cycles to go after a read */
    uint32_t period; /* of the RSP's whole state, once that has come round; else 0 */
    uint32_t since_anchor;
    gp_rsp anchor;
} rcp_idle_watch;

/* Call one of these after each cycle, or instruction, of the RSP. */
void rcp_idle_disturb(rcp_idle_watch *w);
void rcp_idle_follow(rcp_idle_watch *w, const gp_rsp *rsp);

/* Whether a cycle of the RSP reached outside it, or took something from there that may change. */
bool rcp_rsp_has_effect(const gp_rsp_pins *pins, const gp_rdp *rdp);

/* Does all that for a tick of a console. `access` is the one offered in it, or NULL. */
void rcp_idle_watch_tick(rcp_idle_watch *w, rcp_chips chips, const gp_rcp *rcp,
                         const gp_rcp_pins *pins, const gp_host_access *access);

static inline uint32_t rcp_idle_period(const rcp_idle_watch *w) {
    return w->quiet >= RCP_GRACE && !w->awake ? w->period : 0;
}

/* Runs to `end_cycle`, into a new frame, or up to a cycle that may concern one of `chips`. Those
 * must be idle, and may as well be at rest. */
void rcp_run_while_idle(gp_n64 *n64, const gp_n64_media *media, rcp_chips chips,
                        uint64_t end_cycle);

#endif
