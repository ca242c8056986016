#include "campaign/work.h"

#include "base/threads.h"
#include "engine/progress.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    const workload *work;
    ledger *ledger;
    GMutex lock;
    uint64_t next, strikes;
    GError *failure;
} dealer;

static bool take_unit(dealer *d, uint64_t *unit) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&d->lock);
    while (d->next < d->work->count && d->strikes < d->work->strike_limit && !d->failure) {
        *unit = d->next++;
        const json_t *kept = ledger_get(d->ledger, *unit);
        if (!kept && shard_owns(d->ledger->part, *unit))
            return true;
        d->strikes += record_number(kept, "strikes");
    }
    return false;
}

static void hand_in(dealer *d, uint64_t unit, json_t *result) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&d->lock);
    d->strikes += record_number(result, "strikes");
    ledger_put(d->ledger, unit, result, d->failure ? NULL : &d->failure);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%" PRIu64 " of %" PRIu64 " %s\r", d->next, d->work->count,
                d->work->unit_name);
}

static void *work_in_thread(void *context) {
    dealer *d = context;
    void *tools = NULL;
    for (uint64_t unit; take_unit(d, &unit);)
        hand_in(d, unit, d->work->run(d->work->context, &tools, unit));
    if (tools)
        d->work->free_tools(tools);
    return NULL;
}

bool work_run(const workload *work, ledger *l, GError **error) {
    dealer d = {.work = work, .ledger = l};
    progress_silence();
    run_in_threads(work->threads, work_in_thread, &d);
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
    if (d.failure)
        g_propagate_error(error, d.failure);
    return !d.failure;
}

GPtrArray *work_results(const workload *work, const ledger *l, GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (uint64_t unit = 0, strikes = 0; unit < work->count && strikes < work->strike_limit;
         unit++) {
        if (!shard_owns(l->part, unit))
            continue;
        json_t *result = ledger_get(l, unit);
        if (!result) {
            set_error(error, EXIT_BAD_INPUT, "no shard has number %" PRIu64 " of the %s", unit,
                      work->unit_name);
            return NULL;
        }
        strikes += record_number(result, "strikes");
        g_ptr_array_add(results, result);
    }
    return g_steal_pointer(&results);
}
