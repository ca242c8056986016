/* Run blind, replay with waves: periodic snapshots of a core's side, and the traced replay. The
 * model needs none, as its samples are still in the history. */
#ifndef ENGINE_REWIND_H
#define ENGINE_REWIND_H

#include "engine/side.h"

enum { SNAPSHOT_INTERVAL = 1 << 15 };

typedef struct {
    uint64_t cycle;
    GPtrArray *pages; /* of the side's block, NULL for zeros; itself NULL before any snapshot */
    GByteArray *core;
    uint64_t half_clock;
    GBytes *memory;
} snapshot;

typedef struct {
    uint64_t first, end;
    uint32_t period;
} skipped_span;

/* Two, so that one is always old enough to lead up to a difference. */
typedef struct {
    snapshot older, newer;
    GArray *skips; /* of skipped_span, for a replay to repeat; NULL before the first */
} snapshots;

/* Does nothing for a core that cannot be saved: that one is replayed from power-on. */
void snapshots_take(snapshots *kept, const side *s);
/* The side has just made it. */
void snapshots_note_skip(snapshots *kept, const side *s, skipped_span span);
void snapshots_clear(snapshots *kept);

/* Runs cycles `first` to `end` again, dumping the core's signals to `vcd_path`, and then returns
 * to the present. `edges` gets the half-clock at which each starts, and the last one's end. */
bool replay_traced(const snapshots *kept, side *s, uint64_t first, uint64_t end,
                   const char *vcd_path, uint64_t *edges, GError **error);

#endif
