/* The follower in a checkpoint. Each of its queues is archived by the file that fills it. */
#include "sockets/rcp/follow/internal.h"

static GP_STATE_TABLE(change_table, struct sp_change, VALUE(time), VALUE(addr), VALUE(old));

static GP_STATE_TABLE(history_table, sp_history, PART(journal, change_table), VALUE(changes),
                      VALUE(written_at), VALUE(seen_until), VALUE(before_host), VALUE(unknown),
                      APART(readings));

GP_STATE_TABLE(dma_beat_table, struct dma_beat, VALUE(time), VALUE(data), VALUE(addr),
               VALUE(writes));

static GP_STATE_TABLE(dma_table, dma_follower, APART(transfers), APART(beats), VALUE(moved_at),
                      VALUE(host_wrote_at), PART(latest, dma_beat_table));

static GP_STATE_TABLE(findings_table, rcp_findings, APART(found), APART(explanation),
                      APART(failure), PART(used, rcp_usage_table), VALUE(syncs),
                      VALUE(unchecked_words), VALUE(raced_loads));

static GP_STATE_TABLE(follower_table, rcp_follower, APART(leader), PART(findings, findings_table),
                      APART(doubt), VALUE(now), PART(chip, gp_rsp_table), APART(retired),
                      APART(link), VALUE(retired_at), VALUE(host_status_at), VALUE(offered_at),
                      VALUE(irq_agreed_at), VALUE(after_ctc2), VALUE(halted_in_pair),
                      VALUE(status_is_unsure), VALUE(was_offered), VALUE(was_drained),
                      PART(idle, rcp_idle_table), PART(history, history_table),
                      PART(dma, dma_table), APART(rdp));

void rcp_follower_archive(rcp_follower *f, archive *a) {
    /* Either ends the run. */
    a->declined |= f->findings.found.kind || f->findings.failure;
    archive_structs(a, "follower", follower_table(), f, 1);
    archive_enter(a, "follower");
    archive_label(a, "doubt", &f->doubt);
    archive_instructions(f, a);
    archive_readings(f, a);
    archive_transfers(f, a);
    if (f->rdp)
        rdp_follower_archive(f->rdp, a);
    archive_leave(a);
}
