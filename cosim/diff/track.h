/* One trace's side of the lanes, moved on a time or a clock edge at once. The reader runs one time
 * ahead, so the track holds its own copy of the values. */
#ifndef DIFF_TRACK_H
#define DIFF_TRACK_H

#include "diff/instant.h"
#include "diff/pairing.h"

typedef struct {
    const wave_signal *signal;
    char *value;        /* as in a wave_net, and terminated */
    uint64_t looked_at; /* the last step in which it was copied */
    bool has_changed;
} held_value;

typedef struct {
    const pairing *pairing;
    uint32_t side;
    wave_reader *wave;
    instant offset; /* taken from the file's times */
    instant next;   /* the time that the reader holds; INSTANT_NEVER at its end */
    instant edge;   /* the time of the last clock edge */
    uint64_t steps;
    bool has_values;
    bool is_off, was_off; /* by $dumpoff, whose x's say nothing */
    instant off_since;
    held_value *held;  /* for each lane */
    uint32_t *changed; /* the lanes whose value changed since track_forget_changes() */
    uint32_t changed_count;
    bool saw_other_nets; /* a net that is in no lane was given a value since then */

    uint32_t *first_user, *users; /* the lanes of each net */
    char *room;
    char clock;
    GError *error; /* which ends the track */
} track;

void track_start(track *t, const pairing *p, uint32_t side, instant offset);
void track_clear(track *t);

/* Takes the changes at `next`. */
void track_step(track *t);

/* Takes all before the next clock edge, or returns false if there is none. */
bool track_to_edge(track *t);

void track_forget_changes(track *t);

/* The last time that the file names, once `next` is INSTANT_NEVER. */
instant track_end(const track *t);

#endif
