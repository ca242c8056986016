/* The model's console. */
#include "sockets/rcp/archive.h"
#include "sockets/rcp/follow.h"
#include "sockets/rcp/midpoint.h"

#include <string.h>

static bool power_on(side *s, G_GNUC_UNUSED GError **error) {
    rcp_model *m = (rcp_model *)s;
    memset(&m->idle, 0, sizeof *m - offsetof(rcp_model, idle));
    gp_rcp_power(&m->n64.rcp);
    n64_machine_power(&m->machine);
    const rcp_midpoint *point = m->machine.bench->midpoint;
    if (point) {
        n64_machine_copy(&m->machine, &point->model->machine);
        m->n64.rcp = point->model->n64.rcp;
    }
    g_clear_pointer(&m->follower, rcp_follower_free);
    if (s->run && s->run->how.level != LEVEL_BUS && s->run->sides[CORE]->strictest != LEVEL_RESULT)
        m->follower = rcp_follower_new((const rcp_core *)s->run->sides[CORE], &m->n64.rcp);
    return true;
}

void rcp_model_note_progress(rcp_model *m) {
    n64_machine_reach(&m->machine, gp_rcp_cycle(&m->n64.rcp));
    if (m->n64.rcp.rdp.hang)
        m->progress.verdict = VERDICT_HUNG;
}

/* Starts the sample with the group that the retire port shows by now. */
static void delay_group(rcp_model *m, const gp_rsp_pins *pins, sample *out) {
    sample *slot = &m->retiring[m->progress.cycle % RETIRE_LATENCY];
    *out = *slot;
    *slot = (sample){0};
    rsp_put_group(&m->n64.rcp.rsp, pins, slot);
}

static void count_uses(rcp_model *m, rcp_chips chips, const gp_rcp_pins *pins,
                       const gp_host_access *access) {
    if (chips & RCP_RSP) {
        m->used.instructions += pins->rsp.su.valid + pins->rsp.vu.valid;
        m->used.others += pins->rsp.rdram.reads || pins->rsp.rdram.writes;
    }
    m->used.command_words += chips & RCP_RDP && pins->rdp.takes_word;
    m->used.others +=
        access && !access->writes && chips & (access->addr >= GP_RCP_DPC ? RCP_RDP : RCP_RSP);
}

static void tick(rcp_model *m, sample *out) {
    const side *s = &m->machine.side;
    const gp_rcp *rcp = &m->n64.rcp;
    bool halted = rcp->rsp.status & GP_SP_HALT, sp_irq = rcp->rsp.irq;
    rdp_wires wires = {.status = gp_rdp_read(&rcp->rdp, GP_DPC_STATUS)};
    const gp_host_access *access =
        gp_n64_board_access(&m->n64.board, &m->machine.media, m->progress.cycle);
    gp_rcp_pins pins;
    pins.rdp.pixels = NULL;
    gp_n64_tick(&m->n64, &m->machine.media, &pins);

    delay_group(m, &pins.rsp, out);
    sample_put(out, R_HALTED, halted);
    sample_put(out, R_IRQ, sp_irq);
    rsp_put_dma(&pins.rsp, out);
    rcp_sample_link(pins.rsp.dp.reads, pins.rsp.dp.writes, pins.rsp.dp.reg, pins.rsp.dp.data, out);
    if (pins.rsp.dp.reads && pins.rsp.su.reg)
        sample_put(out, C_DP_DATA, pins.rsp.su.value);
    rdp_wires_from_model(&wires, &pins.rdp);
    rcp_sample_rdp(&wires, out);
    rcp_sample_host(access, out);
    if (access)
        sample_put(out, C_CPU_PC, (uint32_t)m->n64.board.cpu.pc);
    rcp_sample_chip_command(&rcp->rdp, out);
    if (s->run) {
        count_uses(m, rcp_chips_of(s->run), &pins, access);
        rcp_idle_watch_tick(&m->idle, rcp_chips_of(s->run), rcp, &pins, access);
    }
    rcp_model_note_progress(m);
}

static void follow(rcp_model *m, sample *out) {
    lockstep *run = m->machine.side.run;
    const sample *theirs = lockstep_sample(run, CORE, m->progress.cycle);
    *out = (sample){0};
    if (theirs->valid) {
        rcp_follow(m->follower, theirs, out);
        m->used = rcp_follower_findings(m->follower)->used;
    }
    uint64_t next = m->progress.cycle + 1;
    m->progress = *run->sides[CORE]->progress;
    m->progress.cycle = next;
}

static bool step(side *s, sample *out, G_GNUC_UNUSED GError **error) {
    rcp_model *m = (rcp_model *)s;
    (m->follower ? follow : tick)(m, out);
    return true;
}

static void run(side *s, uint64_t end_cycle) {
    rcp_model *m = (rcp_model *)s;
    gp_n64_run(&m->n64, &m->machine.media, end_cycle, 0);
    rcp_model_note_progress(m);
}

static uint32_t idle_period(const side *s) {
    const rcp_model *m = (const rcp_model *)s;
    return m->follower ? rcp_follower_is_idle(m->follower) : rcp_idle_period(&m->idle);
}

static void skip(side *s, uint64_t end_cycle, uint32_t period) {
    rcp_model *m = (rcp_model *)s;
    const rcp_core *theirs = (const rcp_core *)s->run->sides[CORE];
    if (m->follower) {
        m->progress = theirs->state.progress;
        return;
    }
    gp_rdp *rdp = &m->n64.rcp.rdp;
    uint32_t counters[G_N_ELEMENTS(rdp->counters)];
    memcpy(counters, rdp->counters, sizeof counters);
    uint32_t clocked = (uint32_t)((end_cycle - m->progress.cycle) % period);
    rcp_run_while_idle(&m->n64, &m->machine.media, theirs->chips, end_cycle);
    if (theirs->chips & RCP_RDP && core_find_pin(theirs->machine.side.core, "skipped") < 0) {
        memcpy(rdp->counters, counters, sizeof counters);
        rdp->cycle -= clocked;
        gp_rdp_pass_cycles(rdp, clocked);
    }
    /* The fast path does not show the groups that are on their way to the retire port. */
    memset(m->retiring, 0, sizeof m->retiring);
    rcp_model_note_progress(m);
}

static void clear(side *s) {
    g_clear_pointer(&((rcp_model *)s)->follower, rcp_follower_free);
    n64_machine_clear(s);
}

side *rcp_model_side(const bench *b) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step,
                                 .run = run,
                                 .idle_period = idle_period,
                                 .skip = skip,
                                 .peek = n64_machine_peek,
                                 .last_picture = n64_machine_picture,
                                 .archive = rcp_model_archive,
                                 .clear = clear};
    rcp_model *m = g_new0(rcp_model, 1);
    m->machine.side =
        (side){.ops = &ops, .words = WORD_RANGE(0, C_WORDS), .progress = &m->progress};
    n64_machine_init(&m->machine, b, &m->n64.board, m->n64.rcp.rsp.dmem);
    return &m->machine.side;
}
