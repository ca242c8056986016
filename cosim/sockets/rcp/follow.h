/* Below level bus the core's console leads, in its own time, and models of its chips follow what
 * its pins show. docs/rcp-cores.md says what they check and what they take on trust. */
#ifndef SOCKETS_RCP_FOLLOW_H
#define SOCKETS_RCP_FOLLOW_H

#include "sockets/rcp/sides.h"

/* Both begin as `chips` are, with DMA idle and no command due. */
rcp_follower *rcp_follower_new(const rcp_core *leader, const gp_rcp *chips);
void rcp_follower_free(rcp_follower *f);

/* Takes the core's latest cycle. `out` gets the instructions that it let the model check. */
void rcp_follow(rcp_follower *f, const sample *theirs, sample *out);

bool rcp_follower_is_idle(const rcp_follower *f);

typedef struct {
    /* The first trouble: a difference with its explanation; or why the core has hung, or cannot be
     * judged. */
    difference found;
    GString *explanation;
    GError *failure;
    rcp_usage used;
    uint64_t syncs, unchecked_words;
    uint64_t raced_loads; /* whose value was taken from the core */
} rcp_findings;

const rcp_findings *rcp_follower_findings(const rcp_follower *f);

#endif
