#include "base/draft.h"
#include "base/system.h"
#include "engine/lockstep.h"

#include <errno.h>
#include <glib-unix.h>

enum { CYCLES_BEFORE = 1000, CYCLES_AFTER = 16 };

static bool write_window(lockstep *run, const char *path, const wave_content *content,
                         uint64_t first, uint64_t marked, uint64_t end, GError **error) {
    wave_writer *wave = wave_open(path, content, error);
    if (!wave)
        return false;
    for (uint64_t cycle = first; cycle < end; cycle++)
        wave_add(wave, cycle, lockstep_sample(run, MODEL, cycle), lockstep_sample(run, CORE, cycle),
                 cycle == marked);
    return wave_close_over_layout(wave, error);
}

typedef struct {
    int ends[2];
    FILE *to;
    int cause; /* of the first write that failed */
} relay;

static void *pass_on(void *context) {
    relay *r = context;
    char piece[1 << 16];
    for (ssize_t size; (size = read(r->ends[0], piece, sizeof piece)) > 0;) {
        if (!r->cause && (fwrite(piece, (size_t)size, 1, r->to) != 1 || fflush(r->to) != 0))
            r->cause = errno;
    }
    return NULL;
}

/* Verilator aborts if it cannot write its VCD, so it writes to a pipe that takes everything. */
static bool trace_into(draft *vcd, lockstep *run, uint64_t first, uint64_t end, uint64_t *edges,
                       GError **error) {
    relay r = {.to = vcd->file};
    if (!g_unix_open_pipe(r.ends, FD_CLOEXEC, error))
        return false;
    GThread *thread = g_thread_new("relay", pass_on, &r);
    g_autofree char *inlet = g_strdup_printf("/proc/self/fd/%d", r.ends[1]);
    bool replayed =
        replay_traced(&run->snapshots, run->sides[CORE], first, end, inlet, edges, error);
    close(r.ends[1]);
    g_thread_join(thread);
    close(r.ends[0]);
    errno = r.cause;
    return replayed && (!r.cause || cannot_write(vcd->path, error));
}

char *lockstep_write_waves(lockstep *run, uint64_t cycle, const char *folder, const char *name,
                           GError **error) {
    g_autofree char *base = claim_name(folder, name, ".gtkw .fst", error);
    if (!base)
        return NULL;
    side *core_side = run->sides[CORE];
    uint64_t first =
        cycle - MIN(cycle - MIN(cycle, MAX(run->restarted_at, run->woke_at)), CYCLES_BEFORE);
    uint64_t end = cycle + CYCLES_AFTER;
    lockstep_sample(run, CORE, end - 1);
    end = MIN(end, core_side->progress->cycle + 1);

    uint64_t edges[CYCLES_BEFORE + CYCLES_AFTER + 1];
    g_autofree char *fst_path = g_strconcat(base, ".fst", NULL);
    /* Without snapshots, there is no way back to a core that was restarted in mid-run. */
    bool replayable =
        core_side->core && (core_side->core->abi->save || run->restarted_at == run->began.cycle);
    g_auto(draft) vcd = {0}; /* which is only read, and never finished */
    if (replayable &&
        (!draft_open(&vcd, fst_path, error) || !trace_into(&vcd, run, first, end, edges, error)))
        return NULL;
    inner_trace inner = {vcd.temporary, edges};
    wave_content content = {run->judge->table, core_side->words, replayable ? &inner : NULL};
    return write_window(run, fst_path, &content, first, cycle, end, error)
               ? g_strconcat(base, ".gtkw", NULL)
               : NULL;
}
