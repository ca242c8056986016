#include "sockets/rcp/midpoint.h"

#include "engine/progress.h"
#include "sockets/rcp/clocks.h"
#include "sockets/rdp/load.h"
#include "sockets/rsp/load.h"

static const char rdp_is_busy[] = "the RDP is not between two commands";

/* A follower has to see each list handed over. */
static bool has_nothing_due(const gp_rdp *rdp) {
    return rdp_is_loadable(rdp) && !(gp_rdp_read(rdp, GP_DPC_STATUS) &
                                     (GP_DP_CMD_BUSY | GP_DP_DMA_BUSY | GP_DP_END_PENDING));
}

/* Ticks once. Returns NULL if that has reached a quiet point, or else what is in the way. */
static const char *try_next_cycle(rcp_midpoint *point, rcp_chips chips) {
    n64_machine *machine = &point->model->machine;
    const gp_rcp *rcp = &point->model->n64.rcp;
    bool was_loadable = rdp_is_loadable(&rcp->rdp), dma_was_busy = rcp->rsp.dma.busy;
    /* Only when it may be needed, as it is large. */
    if (chips == RCP_BOTH && was_loadable && !dma_was_busy)
        point->rdp_before = rcp->rdp;
    gp_rcp_pins pins;
    pins.rdp.pixels = NULL;
    const gp_host_access *access = gp_n64_tick(&point->model->n64, &machine->media, &pins);
    rcp_model_note_progress(point->model);

    if (chips == RCP_RDP)
        return rdp_is_loadable(&rcp->rdp) ? NULL : rdp_is_busy;
    if (dma_was_busy || rcp->rsp.dma.busy)
        return "the RSP's DMA is busy";
    if (chips == RCP_RSP && rcp->rdp.phase == GP_RDP_FETCHING && rcp->rdp.fetches_dmem)
        return "the RDP is reading DMEM";
    bool writes_dpc =
        pins.rsp.dp.writes || (access && access->writes && access->addr >= GP_RCP_DPC);
    if (chips == RCP_BOTH && (!was_loadable || writes_dpc))
        return rdp_is_busy;
    if (chips == RCP_BOTH && machine->bench->has_own_timing &&
        (pins.rdp.takes_word || !has_nothing_due(&rcp->rdp)))
        return "the RDP has commands to take, which only level bus can begin with";
    return rsp_is_loadable(&rcp->rsp) ? NULL : "the RSP is between a jump and its target";
}

rcp_midpoint *rcp_midpoint_find(const bench *b, rcp_chips chips, const run_limit *from,
                                const run_limit *limit, GError **error) {
    g_autoptr(rcp_midpoint) point = g_new0(rcp_midpoint, 1);
    side *model = rcp_model_side(b);
    point->model = (rcp_model *)model;
    model->ops->power_on(model, NULL);
    run_limit alone = {MIN(from->cycles, limit->cycles), MIN(from->frames, limit->frames),
                       limit->until_verdict};
    side_run(model, &alone, NULL, NULL, NULL);
    if (limit_reached(limit, model->progress))
        return g_steal_pointer(&point);

    side_progress first = *model->progress;
    g_auto(progress_meter) meter = progress_start(first.cycle);
    for (const char *obstacle; (obstacle = try_next_cycle(point, chips));) {
        progress_update(&meter, limit, model->progress);
        if (!limit_reached(limit, model->progress))
            continue;
        if (model->progress->verdict != VERDICT_NONE)
            break;
        set_error(error, EXIT_BAD_INPUT,
                  "nothing was compared: from frame %" PRIu32 " to the run's end at cycle %" PRIu64
                  ", there is no quiet point at which the RTL can be loaded: %s. Give more "
                  "--frames, or use --save and --resume",
                  first.frame, model->progress->cycle, obstacle);
        return NULL;
    }
    return g_steal_pointer(&point);
}

void rcp_midpoint_free(rcp_midpoint *point) {
    side_free(&point->model->machine.side);
    g_free(point);
}

void rcp_midpoint_load(const rcp_midpoint *point, rcp_core *self) {
    const gp_rcp *chips = &point->model->n64.rcp;
    core *c = self->machine.side.core;
    if (self->chips & RCP_RSP)
        rsp_give_state(c, &chips->rsp);
    if (self->chips & RCP_RDP)
        rdp_give_state(c, self->chips == RCP_BOTH ? &point->rdp_before : &chips->rdp);
    loader_pulse_reset(c);
    if (self->chips & RCP_RSP)
        rcp_core_clock_aside(self);

    n64_machine_copy(&self->machine, &point->model->machine);
    gp_rcp *own = &self->state.n64.rcp;
    own->port = chips->port;
    if (self->chips == RCP_RDP)
        own->rsp = chips->rsp;
    if (self->chips == RCP_RSP)
        own->rdp = chips->rdp;
    own->rsp.cycle = own->rdp.cycle = gp_rcp_cycle(chips);
    own->rsp.irq = chips->rsp.irq;
    self->state.halted_for = chips->rsp.status & GP_SP_HALT ? RCP_LAG : 0;
}
