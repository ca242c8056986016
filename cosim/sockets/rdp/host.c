#include "sockets/rdp/host.h"

#include <string.h>

void rdp_host_power(rdp_side *self) {
    self->host = (rdp_host){0};
    self->rdram = rdp_host_rdram(self);
    rdp_memory_zero(&self->memory);
    gp_rdram_port_power(&self->host.port, self->bench->rdp_conditions.stall_seed);
    if (self->bench->rdp_conditions.meddle_seed) {
        self->host.meddler =
            rdp_meddler_new(self->bench->rdp_conditions.meddle_seed, self->host.dmem);
        self->host.phase = HOST_IN_PRELUDE;
    }
}

gp_rdram rdp_host_rdram(const rdp_side *self) {
    return (gp_rdram){.bytes = self->memory.live,
                      .size = self->bench->rdp->rdram_size,
                      .hidden = self->memory.live + RDP_HIDDEN_BASE,
                      .dmem = self->host.dmem};
}

/* These must see all earlier commands done. */
static bool needs_sync(rdp_record_type type) {
    return type == RDP_FLUSH_BYTES || type == RDP_FLUSH_HIDDEN || type == RDP_END_FRAME ||
           type == RDP_END_FILE;
}

static const rdp_record *next_record(const rdp_side *self) {
    static const rdp_record end = {.type = RDP_END_FILE};
    const rdp_program *program = self->bench->rdp;
    return self->host.next < program->records->len ? rdp_record_at(program, self->host.next) : &end;
}

/* Goes up to the next command. The end of a frame or of the file takes a cycle of its own. */
static bool find_commands(rdp_side *self) {
    rdp_host *host = &self->host;
    for (const rdp_record *r; (r = next_record(self))->type != RDP_COMMAND; host->next++) {
        if (r->type == RDP_END_FILE) {
            host->progress.verdict = VERDICT_HALTED;
            return false;
        }
        if (r->type == RDP_END_FRAME) {
            rdp_program_page_out(self->bench->rdp);
            host->progress.frame++;
            host->next++;
            return false;
        }
        if (needs_sync(r->type)) {
            /* The fast path does not show its writes. */
            rdp_survey_advance(&host->survey, self->bench->rdp, host->next, &self->memory);
            host->flushed[r->type == RDP_FLUSH_HIDDEN] = true;
        }
        rdp_memory_apply(&self->memory, self->bench->rdp, r);
    }
    return true;
}

static void fill_buffer(rdp_side *self) {
    static const uint8_t sync_full[8] = {GP_RDP_SYNC_FULL};
    rdp_host *host = &self->host;
    const rdp_program *program = self->bench->rdp;
    const rdp_conditions *conditions = &self->bench->rdp_conditions;
    uint8_t *buffer = host->dmem;
    if (conditions->through_rdram) {
        host->start = conditions->list_address;
        buffer = self->memory.live + host->start;
        rdp_memory_note(&self->memory, host->start, RDP_PIECE_SIZE);
    }
    uint32_t size = 0;
    for (host->ends_in_sync = host->last_word_read = false; !host->ends_in_sync;) {
        const rdp_record *r = next_record(self);
        host->adds_sync = needs_sync(r->type);
        if (r->type != RDP_COMMAND && !host->adds_sync) {
            rdp_memory_apply(&self->memory, program, r);
            host->next++;
            continue;
        }
        uint32_t length = host->adds_sync ? sizeof sync_full : r->size;
        if (size + length > RDP_PIECE_SIZE)
            break;
        memcpy(buffer + size, host->adds_sync ? sync_full : rdp_record_data(program, r), length);
        size += length;
        host->ends_in_sync = host->adds_sync || rdp_record_op(program, r) == GP_RDP_SYNC_FULL;
        host->next += !host->adds_sync;
    }
    host->end = host->start + size;
}

static void write_register(rdp_host *host, gp_dpc_register which, uint32_t value,
                           rdp_host_phase then) {
    host->wires.host_writes = true;
    host->wires.host_register = which;
    host->wires.host_wdata = value;
    host->phase = then;
}

static void hand_over(rdp_side *self) {
    rdp_host *host = &self->host;
    if (!host->in_stretch) {
        if (!find_commands(self))
            return;
        memset(self->memory.drawn, 0, sizeof self->memory.drawn);
        host->in_stretch = true;
    }
    fill_buffer(self);
    if (host->has_source)
        write_register(host, GP_DPC_START, host->start, HOST_WRITES_END);
    else
        write_register(host, GP_DPC_STATUS,
                       self->bench->rdp_conditions.through_rdram ? GP_DP_CLEAR_XBUS
                                                                 : GP_DP_SET_XBUS,
                       HOST_WRITES_START);
    host->has_source = true;
}

static void make_access(rdp_host *host, rdp_access access) {
    host->wires.host_writes = access.writes;
    host->wires.host_reads = !access.writes;
    host->wires.host_register = access.which;
    host->wires.host_wdata = access.value;
}

/* While it has nothing to wait for on this port, it shows each register in turn. */
static void pass_time(rdp_side *self) {
    rdp_host *host = &self->host;
    rdp_access read = {.which =
                           host->phase == HOST_POLLS ? GP_DPC_CURRENT : host->progress.cycle % 8};
    bool meddles = self->bench->rdp_conditions.meddle_seed;
    make_access(host, meddles ? rdp_meddle_in_list(&host->meddler, read) : read);
}

void rdp_host_begin_cycle(rdp_side *self) {
    rdp_host *host = &self->host;
    host->shows_rdata = host->wires.host_reads;
    host->irq_was_high = host->wires.irq;
    host->synced = false;
    host->wires = (rdp_wires){.reply = gp_rdram_port_reply(&host->port)};
    if (host->phase == HOST_IN_PRELUDE && host->progress.cycle == RDP_PRELUDE_CYCLES)
        host->phase = HOST_NEXT_PIECE;
    switch (host->phase) {
    case HOST_IN_PRELUDE:
        make_access(host, rdp_meddle_in_prelude(&host->meddler, host->progress.cycle));
        break;
    case HOST_NEXT_PIECE: hand_over(self); break;
    case HOST_WRITES_START: write_register(host, GP_DPC_START, host->start, HOST_WRITES_END); break;
    case HOST_WRITES_END:
        write_register(host, GP_DPC_END, host->end,
                       host->ends_in_sync ? HOST_AWAITS_IRQ : HOST_POLLS);
        break;
    default: pass_time(self);
    }
}

void rdp_host_end_stretch(rdp_host *host) {
    host->phase = HOST_NEXT_PIECE;
    host->synced = true;
    host->in_stretch = host->flushed[0] = host->flushed[1] = false;
    host->syncs++;
    host->added_syncs += host->adds_sync;
}

bool rdp_host_wrote(const rdp_side *self) {
    const rdp_wires *wires = &self->host.wires;
    return wires->request.valid && wires->request.writes && wires->reply.ready &&
           wires->request.addr < self->bench->rdp->rdram_size;
}

static bool reads_last_word(const rdp_side *self, const gp_rdram_request *request) {
    uint32_t address = request->from_dmem ? request->addr % RDP_PIECE_SIZE : request->addr;
    return request->valid && !request->writes && address + 8 == self->host.end &&
           request->from_dmem != self->bench->rdp_conditions.through_rdram;
}

void rdp_host_end_cycle(rdp_side *self) {
    rdp_host *host = &self->host;
    const rdp_wires *wires = &host->wires;
    const gp_rdram_request *request = &wires->request;
    gp_rdram_port_clock(&host->port, self->rdram, request);
    if (rdp_host_wrote(self))
        rdp_memory_note(&self->memory, request->addr, 8);
    host->irq_rose = wires->irq && !host->irq_was_high;
    if (host->phase == HOST_AWAITS_IRQ && host->irq_rose)
        rdp_host_end_stretch(host);
    /* A core that is slow to take START may still show the last piece's end in CURRENT. */
    else if (host->phase == HOST_POLLS && host->shows_rdata && host->last_word_read &&
             wires->host_rdata % GP_RDRAM_ADDRESSES == host->end)
        host->phase = HOST_NEXT_PIECE;
    host->last_word_read |= wires->reply.ready && reads_last_word(self, request);
    host->progress.cycle++;
}
