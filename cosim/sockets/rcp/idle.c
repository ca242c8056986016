#include "sockets/rcp/idle.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_PERIOD = 128 };

void rcp_idle_disturb(rcp_idle_watch *w) {
    w->quiet = w->period = 0;
}

static bool has_come_round(gp_rsp *anchor, const gp_rsp *rsp) {
    if (anchor->pc != rsp->pc)
        return false;
    anchor->cycle = rsp->cycle;
    anchor->instructions = rsp->instructions;
    memcpy(anchor->dp_registers, rsp->dp_registers, sizeof rsp->dp_registers);
    return memcmp((const uint8_t *)anchor, (const uint8_t *)rsp, offsetof(gp_rsp, cache)) == 0;
}

void rcp_idle_follow(rcp_idle_watch *w, const gp_rsp *rsp) {
    w->awake -= w->awake != 0;
    w->quiet += w->quiet < RCP_GRACE;
    if (w->period || w->quiet < LONGEST_PERIOD)
        return;
    if (gp_rsp_at_rest(rsp)) {
        w->period = 1;
    } else if (w->quiet == LONGEST_PERIOD || w->since_anchor == LONGEST_PERIOD) {
        memcpy(&w->anchor, rsp, offsetof(gp_rsp, cache));
        w->since_anchor = 0;
    } else {
        w->since_anchor++;
        w->period = has_come_round(&w->anchor, rsp) ? w->since_anchor : 0;
    }
}

bool rcp_rsp_has_effect(const gp_rsp_pins *pins, const gp_rdp *rdp) {
    return pins->rdram.reads || pins->rdram.writes || gp_rsp_op_of(pins->su.word) == GP_RSP_MTC0 ||
           (pins->dp.reads && (pins->dp.reg >= GP_DPC_CLOCK || !gp_rdp_at_rest(rdp)));
}

static bool fetches_from_dmem(const gp_rdp *rdp) {
    return rdp->phase == GP_RDP_FETCHING && rdp->fetches_dmem;
}

static void watch_lone_rdp(rcp_idle_watch *w, const gp_rcp *rcp, const gp_rcp_pins *pins,
                           const gp_host_access *access) {
    bool is_addressed = access && access->addr >= GP_RCP_DPC;
    w->awake = is_addressed || pins->rsp.dp.reads ? RCP_SHORT_GRACE : w->awake - (w->awake != 0);
    w->quiet += w->quiet < RCP_GRACE;
    w->period = 1;
    if (!gp_rdp_at_rest(&rcp->rdp) || pins->rsp.dp.writes || (is_addressed && access->writes))
        rcp_idle_disturb(w);
}

void rcp_idle_watch_tick(rcp_idle_watch *w, rcp_chips chips, const gp_rcp *rcp,
                         const gp_rcp_pins *pins, const gp_host_access *access) {
    if (chips == RCP_RDP) {
        watch_lone_rdp(w, rcp, pins, access);
        return;
    }
    bool host_has_effect =
        access && (access->writes || access->addr == GP_RSP_REGISTER(GP_SP_SEMAPHORE));
    bool halts = pins->rsp.activity == GP_RSP_EXECUTED && (rcp->rsp.status & GP_SP_HALT);
    if (host_has_effect || halts || rcp->rsp.dma.busy ||
        rcp_rsp_has_effect(&pins->rsp, &rcp->rdp) ||
        (chips == RCP_BOTH && !gp_rdp_at_rest(&rcp->rdp)))
        rcp_idle_disturb(w);
    else
        rcp_idle_follow(w, &rcp->rsp);
    if (access || fetches_from_dmem(&rcp->rdp))
        w->awake = RCP_SHORT_GRACE;
}

static bool may_use_link(const gp_rsp *rsp) {
    for (uint32_t i = 0; i < 2 && !(rsp->status & GP_SP_HALT); i++) {
        const gp_rsp_decoded *in = &rsp->imem[(rsp->pc / 4 + i) % GP_RSP_WORDS];
        if ((in->op == GP_RSP_MFC0 || in->op == GP_RSP_MTC0) && (in->d & 15) > GP_SP_SEMAPHORE)
            return true;
    }
    return false;
}

/* Beside an RDP at rest, up to the next COP0 instruction. Returns whether any cycle passed. */
static bool run_rsp_alone(gp_rcp *rcp, uint64_t end_cycle) {
    uint64_t first = gp_rcp_cycle(rcp);
    gp_rsp_run_alone(&rcp->rsp, end_cycle);
    gp_rdp_pass_cycles(&rcp->rdp, (uint32_t)(gp_rcp_cycle(rcp) - first));
    return gp_rcp_cycle(rcp) != first;
}

/* These two return false before a cycle that may concern the idle chip. */
static bool advance_beside_rdp(gp_n64 *n64, const gp_n64_media *media, const gp_host_access *access,
                               uint64_t end_cycle) {
    gp_rcp *rcp = &n64->rcp;
    if ((access && access->addr >= GP_RCP_DPC) || may_use_link(&rcp->rsp))
        return false;
    if (!access && gp_rsp_at_rest(&rcp->rsp))
        gp_n64_run(n64, media, end_cycle, GP_N64_UNTIL_ACCESS);
    else if (access || !run_rsp_alone(rcp, MIN(end_cycle, n64->board.turn_end)))
        gp_n64_tick(n64, media, &(gp_rcp_pins){0});
    return true;
}

static bool advance_beside_rsp(gp_n64 *n64, const gp_n64_media *media, const gp_host_access *access,
                               uint64_t end_cycle) {
    const gp_rdp *rdp = &n64->rcp.rdp;
    if (access || fetches_from_dmem(rdp))
        return false;
    if ((rdp->flags & GP_DP_XBUS) && !gp_rdp_at_rest(rdp))
        gp_n64_tick(n64, media, &(gp_rcp_pins){0});
    else
        gp_n64_run(n64, media, end_cycle, GP_N64_UNTIL_ACCESS);
    return true;
}

void rcp_run_while_idle(gp_n64 *n64, const gp_n64_media *media, rcp_chips chips,
                        uint64_t end_cycle) {
    uint32_t frames = gp_n64_frames(n64);
    for (bool goes_on = true;
         goes_on && gp_rcp_cycle(&n64->rcp) < end_cycle && gp_n64_frames(n64) == frames;) {
        const gp_host_access *access =
            gp_n64_board_access(&n64->board, media, gp_rcp_cycle(&n64->rcp));
        goes_on = (chips == RCP_RDP ? advance_beside_rdp : advance_beside_rsp)(n64, media, access,
                                                                               end_cycle);
    }
}
