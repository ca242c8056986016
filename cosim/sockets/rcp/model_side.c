/* The model in the rcp socket. */
#include "sockets/rcp/sides.h"

static bool power_on(side *s, G_GNUC_UNUSED GError **error) {
    rcp_model *m = (rcp_model *)s;
    gp_rcp_power(&m->n64.rcp);
    n64_machine_power(&m->machine);
    return true;
}

static void note_progress(rcp_model *m) {
    n64_machine_reach(&m->machine, gp_rcp_cycle(&m->n64.rcp));
    if (m->n64.rcp.rdp.hang)
        m->progress.verdict = VERDICT_HUNG;
}

static bool step(side *s, sample *out, G_GNUC_UNUSED GError **error) {
    rcp_model *m = (rcp_model *)s;
    gp_rcp_pins pins = {0};
    gp_n64_tick(&m->n64, &m->machine.media, &pins);
    note_progress(m);
    *out = (sample){0};
    return true;
}

static void run(side *s, uint64_t end_cycle) {
    rcp_model *m = (rcp_model *)s;
    gp_n64_run(&m->n64, &m->machine.media, end_cycle, 0);
    note_progress(m);
}

side *rcp_model_side(const bench *b) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step,
                                 .run = run,
                                 .peek = n64_machine_peek,
                                 .last_picture = n64_machine_picture,
                                 .clear = n64_machine_clear};
    rcp_model *m = g_new0(rcp_model, 1);
    m->machine.side = (side){.ops = &ops, .progress = &m->progress};
    n64_machine_init(&m->machine, b, &m->n64.board, m->n64.rcp.rsp.dmem);
    return &m->machine.side;
}
