#include "base/threads.h"

#include <signal.h>

enum { CRASH_STACK_SIZE = 1 << 17 };

static void drop_crash_stack(void *stack) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    g_free(stack);
}

void keep_crash_stack(void) {
    static GPrivate owned = G_PRIVATE_INIT(drop_crash_stack);
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return;
    stack = (stack_t){.ss_sp = g_malloc(CRASH_STACK_SIZE), .ss_size = CRASH_STACK_SIZE};
    g_private_set(&owned, stack.ss_sp);
    sigaltstack(&stack, NULL);
}

typedef struct {
    GThreadFunc work;
    void *context;
} job;

static void *run_job(void *context) {
    const job *j = context;
    keep_crash_stack();
    return j->work(j->context);
}

void run_in_threads(uint32_t count, GThreadFunc work, void *context) {
    job shared = {work, context};
    g_autofree GThread **threads = g_new(GThread *, count);
    for (uint32_t i = 0; i < count; i++)
        threads[i] = g_thread_new("worker", run_job, &shared);
    for (uint32_t i = 0; i < count; i++)
        g_thread_join(threads[i]);
}
