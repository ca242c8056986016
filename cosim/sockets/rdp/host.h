/* What surrounds an RDP, the model or a core alike: a CPU that feeds it a program, and memory. */
#ifndef SOCKETS_RDP_HOST_H
#define SOCKETS_RDP_HOST_H

#include "sockets/bench.h"
#include "sockets/rdp/images.h"
#include "sockets/rdp/meddler.h"

typedef enum {
    HOST_NEXT_PIECE,
    HOST_WRITES_START,
    HOST_WRITES_END,
    HOST_POLLS,
    HOST_AWAITS_IRQ,
    HOST_IN_PRELUDE,
} rdp_host_phase;

/* The RDP's pins in one cycle. */
typedef struct {
    bool host_writes, host_reads;
    gp_dpc_register host_register;
    uint32_t host_wdata;
    gp_rdram_reply reply;

    gp_rdram_request request;
    bool irq, takes_word;
    uint64_t word;
    uint32_t status, host_rdata;
} rdp_wires;

static inline void rdp_wires_from_model(rdp_wires *wires, const gp_rdp_pins *pins) {
    wires->request = pins->request;
    wires->irq = pins->irq;
    wires->takes_word = pins->takes_word;
    wires->word = pins->word;
}

/* No pointers. A stretch is the commands from one full sync to the end of the next. */
typedef struct {
    side_progress progress;
    gp_rdram_port port;
    uint8_t dmem[RDP_PIECE_SIZE];
    rdp_survey survey;
    rdp_meddler meddler;
    size_t next; /* record */
    rdp_host_phase phase;
    uint32_t start, end; /* of the piece */
    bool has_source, ends_in_sync, adds_sync, last_word_read;
    bool in_stretch;
    bool flushed[2];             /* the bytes and the hidden bits, since the last stretch */
    uint64_t syncs, added_syncs; /* that have ended */

    /* Of the latest cycle */
    rdp_wires wires;
    bool shows_rdata, irq_rose, irq_was_high, synced;
} rdp_host;

typedef struct rdp_side rdp_side;

struct rdp_side {
    side side;
    const bench *bench;
    bool (*clock)(rdp_side *self, GError **error); /* one cycle; it fails only if a core does */
    rdp_host host;
    rdp_memory memory;
    gp_rdram rdram; /* rdp_host_rdram(), kept at hand for each cycle */
};

void rdp_host_power(rdp_side *self);

/* Between these two, the caller fills in the outputs in `host.wires`. */
void rdp_host_begin_cycle(rdp_side *self);
void rdp_host_end_cycle(rdp_side *self);

/* For the fast path, which has no cycles: what the host does on seeing its interrupt. */
void rdp_host_end_stretch(rdp_host *host);

gp_rdram rdp_host_rdram(const rdp_side *self);

/* Whether the latest cycle wrote to RDRAM, which the request's address is then within. */
bool rdp_host_wrote(const rdp_side *self);

#endif
