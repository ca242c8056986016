#include "engine/side.h"

#include "engine/progress.h"

void side_free(side *s) {
    if (s->ops->clear)
        s->ops->clear(s);
    if (s->core)
        core_free(s->core);
    g_free(s);
}

bool side_run(side *s, const run_limit *limit, sample_observer *observer, void *context,
              GError **error) {
    g_auto(progress_meter) meter = progress_start(s->progress->cycle);
    sample latest = {0};
    while (!limit_reached(limit, s->progress)) {
        uint64_t cycle = s->progress->cycle;
        if (s->ops->run && !observer)
            s->ops->run(s, limit->cycles);
        else if (!s->ops->step(s, &latest, error))
            return false;
        if (observer)
            observer(context, cycle, &latest);
        progress_update(&meter, limit, s->progress);
    }
    return !s->core || !s->core->stopped ||
           FAIL(error, EXIT_HUNG, "its simulation stopped: %s", s->core->stopped);
}
