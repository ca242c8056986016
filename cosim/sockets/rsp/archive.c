/* What the rsp socket's sides have in common, in a checkpoint. */
#include "sockets/rsp/sides.h"

static GP_STATE_TABLE(outcome_table, rsp_outcome, PART(progress, progress_table), VALUE(memory),
                      VALUE(status), VALUE(pc), VALUE(irq), VALUE(rdram.written),
                      APART(rdram.bytes));

void rsp_outcome_archive(const side *s, archive *a) {
    archive_structs(a, "outcome", outcome_table(), rsp_outcome_of(s), 1);
    archive_memory(a, "rdram", rsp_outcome_of(s)->rdram.bytes, RDRAM_SIZE);
}
