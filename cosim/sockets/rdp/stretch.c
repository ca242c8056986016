#include "sockets/rdp/stretch.h"

/* A core may take this many times the model's cycles, and then some. */
enum { PATIENCE = 50, PATIENCE_CYCLES = 200000 };

static const char *awaited(const rdp_host *host) {
    if (!host->last_word_read)
        return "the commands have not all been fetched";
    if (host->phase != HOST_AWAITS_IRQ)
        return "DPC_CURRENT has not reached DPC_END";
    return host->wires.irq ? "`irq` is still high from before this Sync Full"
                           : "`irq` has not risen for a Sync Full";
}

bool rdp_patience_spend(rdp_patience *p, const rdp_side *core_side, GError **error) {
    const rdp_host *host = &core_side->host;
    p->cycles += host->in_stretch;
    p->silence = (host->wires.request.valid && host->wires.reply.ready) || !host->in_stretch
                     ? 0
                     : p->silence + 1;
    if (p->silence > PATIENCE * p->needed.silence + PATIENCE_CYCLES)
        return FAIL(error, EXIT_HUNG,
                    "%s, and the memory port has been idle for %" PRIu64 " cycles", awaited(host),
                    p->silence);
    if (p->cycles > PATIENCE * p->needed.cycles + PATIENCE_CYCLES)
        return FAIL(error, EXIT_HUNG, "%s after %" PRIu64 " cycles, where the model needs %" PRIu64,
                    awaited(host), p->cycles, p->needed.cycles);
    return true;
}

static bool goes_on(const rdp_side *s, uint64_t syncs) {
    return s->host.syncs == syncs && s->host.progress.verdict == VERDICT_NONE;
}

rdp_effort rdp_model_run_stretch(rdp_model *m, rdp_watcher *watch, void *context) {
    rdp_side *s = &m->base;
    rdp_effort effort = {0};
    for (uint64_t syncs = s->host.syncs, silence = 0; goes_on(s, syncs); effort.cycles++) {
        s->clock(s, NULL);
        /* A core may fetch far ahead, so fetches do not break a silence. */
        silence = s->host.wires.request.valid && m->chip.phase == GP_RDP_IN_SPAN ? 0 : silence + 1;
        effort.silence = MAX(effort.silence, silence);
        if (watch && s->host.in_stretch)
            watch(context, s);
    }
    return effort;
}

bool rdp_core_run_stretch(rdp_side *s, rdp_effort needed, rdp_watcher *watch, void *context,
                          GError **error) {
    rdp_patience patience = {.needed = needed};
    for (uint64_t syncs = s->host.syncs; goes_on(s, syncs);) {
        if (!s->clock(s, error) || !rdp_patience_spend(&patience, s, error))
            return false;
        if (watch && (s->host.in_stretch || s->host.synced))
            watch(context, s);
    }
    return true;
}
