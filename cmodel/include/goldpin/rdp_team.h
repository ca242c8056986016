/* The RDP's fast path, with threads of the caller's to help it draw.
 *
 *   void *room = aligned_alloc(GP_RDP_TEAM_ALIGNMENT, gp_rdp_team_size(2));
 *   gp_rdp_team *team = gp_rdp_team_init(room, 2, (gp_rdp_team_calls){wake, wait, context});
 *   gp_rdp_run_in_team(&rdp, &port, memory, UINT64_MAX, team);
 *
 *   while (!quitting)                                  in the second thread
 *       if (!gp_rdp_team_help(team, 1))
 *           sleep_until_woken();
 */
#ifndef GOLDPIN_RDP_TEAM_H
#define GOLDPIN_RDP_TEAM_H

#include "goldpin/rdp.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { GP_RDP_LARGEST_TEAM = 16, GP_RDP_TEAM_ALIGNMENT = 128 };

typedef struct gp_rdp_team gp_rdp_team;

/* A run makes these calls, on its own thread. */
typedef struct {
    void (*has_work)(void *context);
    /* A helper has yet to finish what it took. `times` counts the calls in a row before this. */
    void (*waits)(void *context, uint32_t times);
    void *context;
} gp_rdp_team_calls;

/* `members` counts the thread that runs the RDP, and is from 2 to GP_RDP_LARGEST_TEAM. A team
 * serves one run at a time. It holds none of the RDP's state between runs, and owns nothing but
 * `room`. */
size_t gp_rdp_team_size(uint32_t members);
gp_rdp_team *gp_rdp_team_init(void *room, uint32_t members, gp_rdp_team_calls calls);

/* Exactly gp_rdp_run(); the helpers have finished with memory when it returns. They are given only
 * what is sure to be drawn before `end_cycle`, so that should be far off. `team` may be NULL. */
gp_rdp_stop gp_rdp_run_in_team(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory,
                               uint64_t end_cycle, gp_rdp_team *team);

/* Draws a share of one primitive, or returns false at once. Helpers are numbered from 1, and may
 * call at any time or never: what they do not take, the run draws itself. */
bool gp_rdp_team_help(gp_rdp_team *team, uint32_t member);

#ifdef __cplusplus
}
#endif

#endif
