/* Walks two paired traces together. All times here are on A's axis. */
#ifndef DIFF_COMPARE_H
#define DIFF_COMPARE_H

#include "diff/journal.h"
#include "diff/merged.h"
#include "diff/track.h"

typedef struct {
    instant from, to; /* both count; -INSTANT_NEVER and INSTANT_NEVER if they are not given */
    instant offset;   /* by which B is later: a time or, with a clock, a number of edges */
    bool ignore_x;
} diff_terms;

typedef struct {
    bool differs;
    uint64_t count;     /* the changes that left it different or, with a clock, the edges */
    uint64_t judged_at; /* the last sample at which it changed */
    instant first;      /* if it has a count */
    instant since[BOTH_SIDES];
} lane_tally;

typedef enum {
    ENDED_TOGETHER, /* or the window did first */
    ENDED_IDLE,     /* one goes on, but with no change */
    ENDED_CUT_ALIKE,
    ENDED_EARLY,
    ENDED_CUT,
} ending;

typedef struct {
    const pairing *pairing;
    merged_wave *whole; /* if not NULL, it gets every change */
    diff_terms terms;

    track tracks[BOTH_SIDES];
    lane_tally *tallies;
    uint64_t compared; /* times at which a pair changed, or edges */
    instant start, end;
    instant starts[BOTH_SIDES];

    journal journal;
    instant journal_end;

    instant first, first_in_b; /* the second is on B's own axis */
    uint32_t first_lane;
    ending ending;
    uint32_t ended_side;

    bool has_differed;
    bool has_met; /* some bit was known on both sides */
    bool turned_since_first, is_journal_closed;
} trace_diff;

/* The caller sets the first three fields. It is an error if nothing was compared. */
bool compare_traces(trace_diff *c, GError **error);
void trace_diff_clear(trace_diff *c);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trace_diff, trace_diff_clear)

/* The indices of the pairs that differed, the earliest first. */
GArray *differing_pairs(const trace_diff *c);

static inline bool is_unfinished(const trace_diff *c) {
    return c->ending == ENDED_EARLY || c->ending == ENDED_CUT;
}

#endif
