/* One waveform with both traces in it, and a mismatch signal for each pair. */
#ifndef DIFF_MERGED_H
#define DIFF_MERGED_H

#include "diff/journal.h"
#include "diff/pairing.h"
#include "wave/dump.h"

typedef struct {
    wave_dump dump;
    const pairing *pairing;
    uint64_t unit_fs;
    GPtrArray *stems; /* each pair's full name in the file, before the suffix of a row */
    bool *mismatches; /* for each lane */
    uint32_t mismatch_count;
    bool shows_mismatch, has_overflowed;
} merged_wave;

#define MERGED_ANY_MISMATCH "diff.any_mismatch"
extern const char *const merged_suffixes[LANE_ROWS];

/* `unit_fs` must divide every time that is given. */
bool merged_open(merged_wave *m, const char *path, const pairing *p, uint64_t unit_fs,
                 GError **error);
void merged_put(merged_wave *m, const journal_entry *entry);
bool merged_close(merged_wave *m, instant end, GError **error);
void merged_discard(merged_wave *m);

#endif
