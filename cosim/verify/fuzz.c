#include "verify/fuzz.h"

#include "base/system.h"
#include "engine/progress.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    campaign *campaign;
    GMutex lock;
    uint64_t next, end;  /* the rounds still to hand out */
    GHashTable *waiting; /* tallies by round, until those before them are done */
} dealer;

static bool take_round(dealer *d, uint64_t *number) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&d->lock);
    *number = d->next++;
    return *number < d->end;
}

/* Adding rounds in order makes the run the same on any number of threads. */
static void hand_in(dealer *d, uint64_t number, fuzz_tally *tally) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&d->lock);
    campaign *c = d->campaign;
    if (tally->failed)
        d->end = MIN(d->end, number + 1);
    g_hash_table_insert(d->waiting, g_memdup2(&number, sizeof number), tally);
    while (c->rounds < d->end && (tally = g_hash_table_lookup(d->waiting, &c->rounds))) {
        uint64_t added = c->rounds;
        campaign_add_round(c, tally);
        g_hash_table_remove(d->waiting, &added);
    }
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%" PRIu64 " %s\r", c->total.amount, c->fuzzer->unit);
}

static void *work(void *context) {
    dealer *d = context;
    g_autoptr(rig) r = rig_new(&d->campaign->plan, false);
    for (uint64_t number; take_round(d, &number);) {
        fuzz_tally *tally = g_new(fuzz_tally, 1);
        campaign_run_round(d->campaign, r, number, tally);
        hand_in(d, number, tally);
    }
    return NULL;
}

void campaign_run(campaign *c) {
    dealer d = {.campaign = c,
                .end = campaign_round_count(c),
                .waiting = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free)};
    progress_silence();
    run_in_threads(c->plan.threads, work, &d);
    g_hash_table_unref(d.waiting);
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
}
