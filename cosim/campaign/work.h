/* Runs the units that a ledger lacks.
 *
 * A result may have "strikes". A campaign ends with the first unit, by number, at which they add up
 * to a limit. A shard knows only its own strikes, so it may go further; but it never stops sooner,
 * and so the outcome is the same on any number of threads or shards. */
#ifndef CAMPAIGN_WORK_H
#define CAMPAIGN_WORK_H

#include "campaign/ledger.h"

typedef struct {
    const char *unit_name; /* in the plural */
    uint64_t count, strike_limit;
    uint32_t threads;
    const void *context;
    /* `tools` is the thread's own, and NULL at first. */
    json_t *(*run)(const void *context, void **tools, uint64_t unit);
    GDestroyNotify free_tools;
} workload;

bool work_run(const workload *work, ledger *l, GError **error);

/* The ledger's results in order, up to the campaign's end. They stay the ledger's. */
GPtrArray *work_results(const workload *work, const ledger *l, GError **error);

#endif
