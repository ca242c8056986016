#include "verify/fuzz.h"

#include "base/system.h"
#include "engine/progress.h"

#include <stdio.h>
#include <unistd.h>

/* Counting a program as it is handed out makes the run the same on any number of threads. */
static bool take_program(campaign *c, test_case *next, uint64_t *index) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&c->lock);
    if (c->amount >= c->wanted || c->failing != UINT64_MAX)
        return false;
    *index = c->programs++;
    c->fuzzer->make(c, *index, next);
    c->fuzzer->count(c, next);
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K%" PRIu64 " %s\r", c->amount, c->fuzzer->unit);
    return true;
}

static void *work(void *context) {
    campaign *c = context;
    g_autoptr(rig) r = rig_new(&c->plan, false);
    g_autoptr(test_case) next = g_new0(test_case, 1);
    for (uint64_t index; take_program(c, next, &index);) {
        difference first;
        bool agreed = rig_try(r, next, &first) == RUN_AGREED && r->run->compared;
        g_mutex_lock(&c->lock);
        c->cycles += r->run->cycle;
        if (!agreed)
            c->failing = MIN(c->failing, index);
        g_mutex_unlock(&c->lock);
    }
    return NULL;
}

void campaign_run(campaign *c) {
    c->failing = UINT64_MAX;
    progress_silence();
    run_in_threads(c->plan.threads, work, c);
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
}

bool campaign_save_failure(const campaign *c, GPtrArray *words, GError **error) {
    g_autoptr(rig) r = rig_new(&c->plan, false);
    g_autoptr(test_case) failing = g_new0(test_case, 1);
    c->fuzzer->make(c, c->failing, failing);
    c->fuzzer->shrink(r, failing);
    return c->plan.battery->save(failing, c->plan.out_folder, "fuzz", words, error);
}
