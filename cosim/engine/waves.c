#include "base/system.h"
#include "engine/lockstep.h"

#include <glib/gstdio.h>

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

char *lockstep_write_waves(lockstep *run, uint64_t cycle, const char *folder, const char *name,
                           GError **error) {
    g_autofree char *base = claim_name(folder, name, ".gtkw", error);
    if (!base)
        return NULL;
    side *core_side = run->sides[CORE];
    uint64_t first =
        cycle - MIN(cycle - MIN(cycle, MAX(run->restarted_at, run->woke_at)), CYCLES_BEFORE);
    uint64_t end = cycle + CYCLES_AFTER;
    lockstep_sample(run, CORE, end - 1);
    end = MIN(end, core_side->progress->cycle + 1);

    uint64_t edges[CYCLES_BEFORE + CYCLES_AFTER + 1];
    g_autofree char *vcd_path = g_strconcat(base, ".inner.vcd", NULL);
    g_autofree char *fst_path = g_strconcat(base, ".fst", NULL);
    /* Without snapshots, there is no way back to a core that was restarted in mid-run. */
    bool replayable =
        core_side->core && (core_side->core->abi->save || run->restarted_at == run->began.cycle);
    inner_trace inner = {vcd_path, edges};
    wave_content content = {run->judge->table, core_side->words, replayable ? &inner : NULL};
    bool written = (!replayable || replay_traced(&run->snapshots, core_side, first, end, vcd_path,
                                                 edges, error)) &&
                   write_window(run, fst_path, &content, first, cycle, end, error);
    g_remove(vcd_path);
    g_autofree char *layout = g_strconcat(base, ".gtkw", NULL);
    if (!written)
        g_remove(layout);
    return written ? g_steal_pointer(&layout) : NULL;
}
