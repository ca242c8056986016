/* The model's DMA moves each doubleword when the core's does, as the CPU may be changing RDRAM. */
#include "sockets/rcp/follow/internal.h"

#include <string.h>

enum { BEAT = 8 };

typedef struct dma_beat beat;

typedef struct {
    gp_rsp_transfer left;
    uint16_t row_length;
    uint64_t time;
    bool by_host;
} transfer;

/* Returns whether there is more. */
static bool advance(transfer *t) {
    gp_rsp_transfer *left = &t->left;
    bool ends_row = left->length == 0;
    left->mem_addr = (left->mem_addr & GP_RSP_IMEM) | (left->mem_addr + BEAT) % GP_RSP_MEMORY_SIZE;
    left->dram_addr = (left->dram_addr + BEAT + (ends_row ? left->skip : 0)) % GP_RDRAM_ADDRESSES;
    left->length = ends_row ? t->row_length : left->length - BEAT;
    return !ends_row || left->count-- != 0;
}

static void move(rcp_follower *f, const transfer *t, const beat *b) {
    for (uint32_t half = 0; half < 2; half++) {
        uint32_t addr = t->left.mem_addr + 4 * half, value = (uint32_t)(b->data >> (half ? 0 : 32));
        if (b->writes)
            history_expect(f, "DMA", addr, value, MAX(t->time, b->time - RCP_LAG));
        else
            history_write(f, BY_DMA, addr, value);
    }
    f->dma.moved_at = f->now;
    f->findings.used.others++;
}

/* A core may read more than it needs. */
static void match_beats(rcp_follower *f) {
    dma_follower *d = &f->dma;
    for (GList *link = d->beats.head; link && d->transfers.head;) {
        transfer *t = d->transfers.head->data;
        g_autofree beat *b = NULL;
        const beat *seen = link->data;
        GList *next = link->next;
        if (seen->writes == t->left.to_rdram && seen->addr == t->left.dram_addr) {
            b = link->data;
            g_queue_delete_link(&d->beats, link);
            move(f, t, b);
            if (!advance(t))
                g_free(g_queue_pop_head(&d->transfers));
        }
        link = next;
    }
}

void follow_dma_request(rcp_follower *f, bool by_host) {
    gp_rsp_dma *registers = &f->chip.dma;
    dma_follower *d = &f->dma;
    if (!registers->busy)
        return;
    registers->busy = false;
    if (d->transfers.length > 1)
        f->doubt = "a DMA was requested while another may have been waiting";
    if (!by_host && is_recent(f, d->host_wrote_at))
        f->doubt = "the CPU and the RSP wrote the DMA registers at about the same time";
    transfer t = {registers->running, registers->running.length, f->now, by_host};
    g_queue_push_tail(&d->transfers, g_memdup2(&t, sizeof t));
    d->moved_at = f->now;
    match_beats(f);
}

static void take_beat(rcp_follower *f, const sample *theirs) {
    dma_follower *d = &f->dma;
    gp_rdram rdram = f->leader->machine.media.rdram;
    beat b = {f->now, sample_wide(theirs, R_RDRAM_DOUT), theirs->words[R_RDRAM_ADDR] & ~7U,
              theirs->words[R_RDRAM_WR]};
    if (!b.writes) {
        b.data = 0;
        if (b.addr < rdram.size)
            memcpy(&b.data, rdram.bytes + b.addr, sizeof b.data);
        b.data = GUINT64_FROM_BE(b.data);
    }
    bool is_held =
        d->latest.time + 1 == b.time && d->latest.addr == b.addr && d->latest.writes == b.writes;
    if (is_held && !b.writes && d->latest.data != b.data)
        f->doubt = "a word of RDRAM changed while DMA was reading it";
    if (!is_held || (b.writes && d->latest.data != b.data))
        g_queue_push_tail(&d->beats, g_memdup2(&b, sizeof b));
    d->latest = b;
    match_beats(f);
}

void follow_dma_port(rcp_follower *f, const sample *theirs) {
    dma_follower *d = &f->dma;
    if (theirs->words[R_RDRAM_RD] || theirs->words[R_RDRAM_WR]) {
        take_beat(f, theirs);
        rcp_idle_disturb(&f->idle);
    }
    while (d->beats.head && !is_recent(f, ((beat *)d->beats.head->data)->time)) {
        g_autofree beat *b = g_queue_pop_head(&d->beats);
        follower_differs(f, "dma", "rdram_wr", false, b->writes,
                         "a write to RDRAM at $%06" PRIX32
                         ", %d cycles ago, that was not the next of any DMA",
                         b->addr, RCP_LAG + 1);
    }
    if (d->transfers.head && f->now - d->moved_at > CORE_CLOCKS_PER_CYCLE_LIMIT)
        follower_fails(f, EXIT_HUNG, "a DMA has been requested, and its next word does not move");
}

void follow_dma_is_done(rcp_follower *f, bool says_host) {
    dma_follower *d = &f->dma;
    const transfer *t = g_queue_peek_head(&d->transfers);
    if (!t && !says_host)
        f->history.seen_until[BY_DMA] = is_recent(f, d->host_wrote_at) ? 0 : f->now;
    /* The other's request may have come just after the question. */
    if (t && (t->by_host == says_host ||
              t->time + RCP_LAG < (says_host ? f->offered_at : f->now - RCP_LAG)))
        follower_differs(f, "dma", "dma_busy", true, false,
                         "DMA_BUSY, before the word at $%06" PRIX32 " of RDRAM has moved",
                         t->left.dram_addr);
}

static GP_STATE_TABLE(transfer_table, transfer, PART(left, gp_rsp_transfer_table),
                      VALUE(row_length), VALUE(time), VALUE(by_host));

void archive_transfers(rcp_follower *f, archive *a) {
    archive_queue(a, "transfers", transfer_table(), &f->dma.transfers);
    archive_queue(a, "beats", dma_beat_table(), &f->dma.beats);
}
