/* An N64 ROM's two consoles in a checkpoint. */
#include "sockets/rcp/archive.h"

#include "sockets/rdp/archive.h"

#include <stdio.h>

static GP_STATE_TABLE(machine_table, n64_machine, APART(side), APART(bench), APART(board),
                      APART(dmem), APART(cartridge), APART(media), PART(tv, television_table),
                      APART(printed), APART(echoes), APART(soundtrack), VALUE(made.text),
                      VALUE(made.buffers), VALUE(heard.text), VALUE(heard.buffers));

static void archive_machine(n64_machine *m, archive *a) {
    size_t echoed = m->printed->len;
    archive_structs(a, "machine", machine_table(), m, 1);
    archive_memory(a, "rdram", m->media.rdram.bytes, RDP_MEMORY_SIZE);
    archive_text(a, "printed", m->printed);
    if (m->echoes && m->printed->len > echoed)
        fputs(m->printed->str + echoed, stdout);
}

GP_STATE_TABLE(rcp_usage_table, rcp_usage, VALUE(instructions), VALUE(command_words),
               VALUE(others));

GP_STATE_TABLE(rcp_idle_table, rcp_idle_watch, VALUE(quiet), VALUE(awake), VALUE(period),
               VALUE(since_anchor), PART(anchor, gp_rsp_table));

static GP_STATE_TABLE(model_table, rcp_model, APART(machine), PART(progress, progress_table),
                      PART(n64, gp_n64_table), APART(follower), PART(idle, rcp_idle_table),
                      PART(retiring, sample_table), PART(used, rcp_usage_table));

void rcp_model_archive(side *s, archive *a) {
    rcp_model *m = (rcp_model *)s;
    archive_machine(&m->machine, a);
    archive_structs(a, "console", model_table(), m, 1);
    if (m->follower)
        rcp_follower_archive(m->follower, a);
    else
        archive_require(a, "console.progress.cycle",
                        m->progress.cycle == gp_rcp_cycle(&m->n64.rcp));
}

static GP_STATE_TABLE(core_table, rcp_core_state, PART(progress, progress_table),
                      PART(n64, gp_n64_table), PART(wires, rdp_wires_table), VALUE(skipped),
                      VALUE(waited), VALUE(awaits_ack), VALUE(dp_rdata), VALUE(xbus.reads),
                      VALUE(xbus.answers), VALUE(xbus.has_answered), VALUE(xbus.addr),
                      VALUE(xbus.read_addr), VALUE(xbus.answered_addr), VALUE(xbus.answer),
                      VALUE(halted_for), VALUE(halting), VALUE(was_drained),
                      VALUE(before_request.bytes), VALUE(before_request.hidden));

void rcp_core_archive(side *s, archive *a) {
    rcp_core *self = (rcp_core *)s;
    archive_machine(&self->machine, a);
    archive_structs(a, "console", core_table(), &self->state, 1);
    const gp_rcp *rcp = &self->state.n64.rcp;
    archive_require(a, "console.progress.cycle", self->state.progress.cycle == gp_rcp_cycle(rcp));
    /* A lone RSP's answer to the RDP takes two cycles. */
    archive_require(a, "console.n64.rcp.port.latency", rcp->port.latency >= 2);
}
