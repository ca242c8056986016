#ifndef SOCKETS_RCP_FOLLOW_INTERNAL_H
#define SOCKETS_RCP_FOLLOW_INTERNAL_H

#include "sockets/rcp/archive.h"
#include "sockets/rcp/follow.h"

/* Times count the core's clocks. Whatever happened RCP_LAG ago has been shown by now. */
enum { JOURNAL_LENGTH = 8192, SP_WORDS = RSP_MEMORIES / 4 };

typedef enum { BY_HOST, BY_DMA, WRITERS } outside_writer;

/* What DMEM and IMEM have held lately. */
typedef struct {
    struct sp_change {
        uint64_t time;
        uint32_t addr, old;
    } journal[JOURNAL_LENGTH];
    uint64_t changes;
    uint64_t written_at[WRITERS][SP_WORDS]; /* under a running RSP */
    uint64_t seen_until[WRITERS];           /* the program has shown that these have landed */
    uint32_t before_host[SP_WORDS];
    bool unknown[SP_WORDS]; /* a store and another write came in either order */
    GQueue readings;        /* that the model does not bear out yet */
} sp_history;

typedef struct {
    GQueue transfers, beats;
    uint64_t moved_at, host_wrote_at;
    struct dma_beat {
        uint64_t time, data;
        uint32_t addr;
        bool writes;
    } latest;
} dma_follower;

typedef struct rdp_follower rdp_follower;

struct rcp_follower {
    const rcp_core *leader;
    rcp_findings findings;
    const char *doubt; /* a race that could explain any later difference */
    uint64_t now;
    gp_rsp chip;
    GQueue retired[2], link; /* shown by the core, and not yet reached by the model */
    uint64_t retired_at, host_status_at, offered_at, irq_agreed_at;
    bool after_ctc2, halted_in_pair;
    bool status_is_unsure; /* the host and the program wrote it in either order */
    bool was_offered, was_drained;
    rcp_idle_watch idle;
    sp_history history;
    dma_follower dma;
    rdp_follower *rdp; /* NULL beside the model's RDP */
};

static inline bool is_recent(const rcp_follower *f, uint64_t time) {
    return time + RCP_LAG >= f->now;
}

/* Halted, with every instruction shown. */
static inline bool is_drained(const rcp_follower *f) {
    return f->leader->state.halted_for >= RCP_LAG;
}

/* follower.c. Only the first trouble counts. */
GString *follower_blame(rcp_follower *f, difference found);
void follower_differs(rcp_follower *f, const char *kind_name, const char *signal, uint32_t ours,
                      uint32_t theirs, const char *format, ...) G_GNUC_PRINTF(6, 7);
void follower_fails(rcp_follower *f, exit_code code, const char *why);

/* instructions.c */
void follow_instructions(rcp_follower *f, const sample *theirs, sample *out);

/* history.c. Addresses are the host's. */
void history_note(rcp_follower *f, uint32_t addr, uint32_t old);
void history_write(rcp_follower *f, outside_writer by, uint32_t addr, uint32_t value);
/* Whether an instruction that retired at that time may have met another value there. */
bool history_is_unsettled(const rcp_follower *f, uint32_t addr, uint64_t time);
/* `reader` has been given a word, which the memory must hold between `since` and RCP_LAG from now.
 */
void history_expect(rcp_follower *f, const char *reader, uint32_t addr, uint32_t value,
                    uint64_t since);
void history_check(rcp_follower *f);

/* dma.c */
void follow_dma_request(rcp_follower *f, bool by_host);
void follow_dma_port(rcp_follower *f, const sample *theirs);
void follow_dma_is_done(rcp_follower *f, bool says_host);

/* rdp.c */
rdp_follower *rdp_follower_new(const gp_rdp *chip);
void rdp_follower_free(rdp_follower *r);
void follow_dpc_write(rcp_follower *f, gp_dpc_register which, uint32_t value);
void follow_rdp(rcp_follower *f, sample *out);
bool rdp_follower_is_idle(const rdp_follower *r);

/* For archive.c */
const gp_state_table *dma_beat_table(void);
void archive_instructions(rcp_follower *f, archive *a);
void archive_readings(rcp_follower *f, archive *a);
void archive_transfers(rcp_follower *f, archive *a);
void rdp_follower_archive(rdp_follower *r, archive *a);

#endif
