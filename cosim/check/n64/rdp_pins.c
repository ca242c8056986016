/* A trace of the rdp socket's pins. What it shows going in drives the model. */
#include "check/n64/pin_rows.h"
#include "check/n64/rdp_redraw.h"
#include "sockets/rdp/describe.h"

#define SHARED(pin) PIN_BIT(RDP_FIRST_SHARED_PIN + (pin))
#define HOST_PINS                                                                                  \
    (PIN_BIT(RDP_PIN_HOST_ADDR) | PIN_BIT(RDP_PIN_HOST_WE) | PIN_BIT(RDP_PIN_HOST_WDATA))
#define WORD_PINS (SHARED(Q_CMD_VALID) | SHARED(Q_CMD_WORD))
#define STROBES (SHARED(Q_IRQ) | SHARED(Q_MEM_VALID) | SHARED(Q_MEM_RVALID))
#define MEMORY_PINS                                                                                \
    (STROBES | SHARED(Q_MEM_READY) | SHARED(Q_MEM_RDATA) | SHARED(Q_MEM_WE) | SHARED(Q_MEM_ADDR) | \
     SHARED(Q_MEM_WDATA) | SHARED(Q_MEM_WMASK))

typedef struct {
    uint64_t ticket;
    bool from_dmem, is_fetch;
} open_read;

typedef struct {
    uint32_t next, end;
} transfer;

typedef struct {
    n64_recording base;
    pin_row row;
    bool was_reset, has_list;
    gp_rdp chip;
    /* At level bus */
    bool shows_rdata;
    uint32_t next_rdata;
    uint64_t uncounted;
    /* Below it */
    rdp_redraw *redraw;
    GArray *reads;     /* of open_read */
    GArray *transfers; /* of transfer: the words still to be fetched, if no `cmd_word` shows them */
    bool irq_was_high, start_is_pending;
    uint32_t start;
} rdp_trace;

static bool has(const rdp_trace *t, uint64_t pins) {
    return (t->base.table->present & pins) == pins;
}

static void read_wires(const core *c, rdp_wires *wires) {
    *wires =
        (rdp_wires){.host_writes = core_get(c, RDP_PIN_HOST_WE),
                    .host_reads = core_get(c, RDP_PIN_HOST_RD),
                    .host_register = core_get(c, RDP_PIN_HOST_ADDR) / 4 % 8,
                    .host_wdata = core_get(c, RDP_PIN_HOST_WDATA),
                    .host_rdata = core_get(c, RDP_PIN_HOST_RDATA),
                    .reply = {.ready = core_get(c, RDP_FIRST_SHARED_PIN + Q_MEM_READY),
                              .returns = core_get(c, RDP_FIRST_SHARED_PIN + Q_MEM_RVALID),
                              .hidden = (uint8_t)core_get(c, RDP_FIRST_SHARED_PIN + Q_MEM_RHIDDEN),
                              .data = core_get_wide(c, RDP_FIRST_SHARED_PIN + Q_MEM_RDATA)}};
    rdp_pins_read(c, RDP_FIRST_SHARED_PIN, wires);
}

/* The pins that mean something in this cycle, and without which it cannot be followed. */
static uint64_t pins_in_use(const rdp_trace *t, const rdp_wires *wires) {
    uint64_t request =
        SHARED(Q_MEM_READY) | SHARED(Q_MEM_WE) | SHARED(Q_MEM_DMEM) | SHARED(Q_MEM_ADDR);
    uint64_t write = SHARED(Q_MEM_WDATA) | SHARED(Q_MEM_WMASK) | SHARED(Q_MEM_WHIDDEN);
    uint64_t pins = STROBES | PIN_BIT(RDP_PIN_HOST_WE) | SHARED(Q_CMD_VALID) |
                    wires->host_writes * HOST_PINS | wires->takes_word * WORD_PINS |
                    wires->request.valid * (request | wires->request.writes * write);
    if (t->redraw)
        return pins;
    return pins | SHARED(Q_STATUS) | t->shows_rdata * PIN_BIT(RDP_PIN_HOST_RDATA) |
           wires->reply.returns * (SHARED(Q_MEM_RDATA) | SHARED(Q_MEM_RHIDDEN));
}

static void tell_cycle(const rdp_trace *t, played_cycle *out, uint64_t words) {
    const sample *at[SIDES] = {&out->samples[MODEL], &out->samples[CORE]};
    const probe *p = rdp_probes.probes;
    while (!(words & WORD_BIT(p->word)))
        p++;
    bool is_data = p->word >= D_MEM_WMASK && p->word <= D_MEM_WHIDDEN;
    rdp_image image = rdp_color_image(&t->chip.settings);
    if (at[MODEL]->words[D_MEM_ADDR] - (image.address & ~7U) >= rdp_image_size(&image) + 7)
        image = rdp_z_image(&t->chip.settings);
    out->found = (difference){.kind = is_data ? rdp_kind_in_memory(&image, p->word == D_MEM_WHIDDEN)
                                              : rdp_kind_on_bus(p->word),
                              .signal = p->name,
                              .word = p->word,
                              .values = {at[MODEL]->words[p->word], at[CORE]->words[p->word]},
                              .derails = !is_data,
                              .opcode = -1};
    g_string_append_printf(out->told, "\nsignal:  %s", p->name);
    rdp_explain_sides(at, &out->found, out->told);
    if (t->chip.commands && !t->chip.command_words) {
        rdp_describe_command(out->told, t->chip.commands - 1, t->chip.command);
        rdp_describe_modes(out->told, &t->chip, NULL);
    }
}

static void follow_cycle(rdp_trace *t, const rdp_wires *theirs, played_cycle *out) {
    sample *ours = &out->samples[MODEL];
    if (t->shows_rdata) {
        sample_put(ours, D_HOST_RDATA, t->next_rdata);
        sample_put(&out->samples[CORE], D_HOST_RDATA, theirs->host_rdata);
    }
    rdp_wires wires = {.status = gp_rdp_read(&t->chip, GP_DPC_STATUS)};
    t->shows_rdata = theirs->host_reads && has(t, PIN_BIT(RDP_PIN_HOST_RDATA));
    t->next_rdata = gp_rdp_read(&t->chip, theirs->host_register);
    gp_rdp_pins pins = {.reply = theirs->reply};
    gp_rdp_tick(&t->chip, &pins);
    if (theirs->host_writes)
        gp_rdp_write(&t->chip, theirs->host_register, theirs->host_wdata);
    rdp_wires_from_model(&wires, &pins);
    rdp_sample_outputs(&wires, ours);
    uint64_t words = 0;
    for (uint32_t word = 0; word <= D_HOST_RDATA; word++)
        words |= (uint64_t)(ours->words[word] != out->samples[CORE].words[word]) << word;
    words &= ours->valid & out->samples[CORE].valid;
    if (words)
        tell_cycle(t, out, words);
    /* Cycles count once there is a command, so that a trace without any compares nothing. */
    t->uncounted++;
    out->checked = t->chip.commands ? t->uncounted : 0;
    t->uncounted -= out->checked;
}

static void note_transfer(rdp_trace *t, const rdp_wires *wires) {
    uint32_t addr = wires->host_wdata & (GP_RDRAM_ADDRESSES - 8);
    if (wires->host_register == GP_DPC_START && !t->start_is_pending) {
        t->start = addr;
        t->start_is_pending = true;
    } else if (wires->host_register == GP_DPC_END) {
        transfer more = {t->start, addr};
        if (more.next < more.end)
            g_array_append_val(t->transfers, more);
        t->start = MAX(t->start, addr);
        t->start_is_pending = false;
    }
}

static void note_read(rdp_trace *t, const gp_rdram_request *request) {
    open_read read = {rdp_redraw_ask(t->redraw, request->addr), request->from_dmem, false};
    transfer *first = t->transfers->len ? &g_array_index(t->transfers, transfer, 0) : NULL;
    uint32_t span = request->from_dmem ? RDP_PIECE_SIZE : GP_RDRAM_ADDRESSES;
    read.is_fetch = first && request->from_dmem == (t->chip.flags & GP_DP_XBUS) &&
                    (first->next - request->addr) % span == 0;
    if (read.is_fetch && (first->next += 8) == first->end)
        g_array_remove_index(t->transfers, 0);
    g_array_append_val(t->reads, read);
}

static bool follow_memory(rdp_trace *t, const rdp_wires *wires, played_cycle *out, GError **error) {
    const cycle_table *table = t->base.table;
    if (wires->reply.returns && !t->reads->len)
        return refuse_row(table, "mem_rvalid is high, but no read is open", error);
    if (wires->reply.returns) {
        open_read read = g_array_index(t->reads, open_read, 0);
        bool is_shown = !(t->row.unknown & (SHARED(Q_MEM_RDATA) | SHARED(Q_MEM_RHIDDEN)));
        g_array_remove_index(t->reads, 0);
        if (read.is_fetch && !pin_row_is_sure(&t->row, table, SHARED(Q_MEM_RDATA), error))
            return false;
        if (read.is_fetch)
            rdp_redraw_add_word(t->redraw, wires->reply.data);
        if (!read.from_dmem)
            rdp_redraw_answer(t->redraw, read.ticket, is_shown ? &wires->reply : NULL);
    }
    if (wires->takes_word && has(t, WORD_PINS))
        rdp_redraw_add_word(t->redraw, wires->word);
    if (wires->request.valid && wires->reply.ready && wires->request.writes)
        rdp_redraw_write(t->redraw, &wires->request, table->place);
    else if (wires->request.valid && wires->reply.ready)
        note_read(t, &wires->request);
    if (wires->host_writes && wires->host_register == GP_DPC_STATUS)
        gp_rdp_write(&t->chip, GP_DPC_STATUS, wires->host_wdata);
    else if (wires->host_writes && !has(t, WORD_PINS))
        note_transfer(t, wires);
    bool rises = wires->irq && !t->irq_was_high;
    t->irq_was_high = wires->irq;
    return !rises || rdp_redraw_sync(t->redraw, table, out, error);
}

/* Passes over reset, and over the rows before it in which the pins are still unknown. */
static bool next_cycle(rdp_trace *t, GError **error) {
    cycle_table *table = t->base.table;
    while (pin_row_next(&t->row, table, error)) {
        bool resets = core_get(&t->row.pins, PIN_RST);
        if (resets && t->has_list)
            return refuse_row(table,
                              "a second reset; only one run can be judged, and all before "
                              "this agrees",
                              error);
        if (resets) {
            gp_rdp_power(&t->chip);
            t->was_reset = true;
        } else if (t->was_reset || !(t->row.unknown & (STROBES | PIN_BIT(PIN_RST)))) {
            return true;
        }
    }
    return false;
}

static bool advance(n64_recording *self, played_cycle *out, GError **error) {
    rdp_trace *t = (rdp_trace *)self;
    rdp_wires wires;
    if (!next_cycle(t, error))
        return false;
    read_wires(&t->row.pins, &wires);
    bool works = wires.request.valid || wires.takes_word || wires.reply.returns || wires.irq;
    bool gives_list = wires.host_writes && wires.host_register == GP_DPC_END;
    if (!t->was_reset && !t->has_list && (works || (gives_list && has(t, PIN_BIT(PIN_RST)))))
        return refuse_row(self->table,
                          "the trace has not shown a reset, so the RDP's modes and "
                          "TMEM are unknown",
                          error);
    t->has_list |= gives_list || works;
    if (!pin_row_is_sure(&t->row, self->table, pins_in_use(t, &wires), error))
        return false;
    out->place = self->table->place;
    rdp_sample_outputs(&wires, &out->samples[CORE]);
    out->samples[CORE].valid &= self->words;
    if (t->redraw)
        return follow_memory(t, &wires, out, error);
    follow_cycle(t, &wires, out);
    return !t->chip.hang || refuse_row(self->table, "the list would hang a console", error);
}

static bool account(const n64_recording *self, GString *notes, json_t *json) {
    const rdp_trace *t = (const rdp_trace *)self;
    if (!t->redraw)
        return self->table->was_cut;
    rdp_redraw_counts counts = rdp_redraw_count(t->redraw);
    json_object_update_new(json, json_pack("{sI sI sI}", "syncs", (json_int_t)counts.syncs,
                                           "bytes_compared", (json_int_t)self->checked,
                                           "bytes_skipped", (json_int_t)counts.skipped));
    if (counts.skipped)
        g_string_append_printf(notes,
                               "skipped: %" PRIu64 " bytes that rest on noise, a stale "
                               "input, or memory that the trace does not show\n",
                               counts.skipped);
    if (self->has_ended && counts.has_open_work)
        g_string_append(notes, "ended:   before a full sync, so the last writes were not judged\n");
    return self->table->was_cut;
}

static void clear(n64_recording *self) {
    rdp_trace *t = (rdp_trace *)self;
    g_clear_pointer(&t->redraw, rdp_redraw_free);
    g_array_unref(t->reads);
    g_array_unref(t->transfers);
}

n64_recording *rdp_pins_recording(const char *path, table_layout layout, level at, GError **error) {
    rdp_trace *t = g_new0(rdp_trace, 1);
    g_autoptr(n64_recording) self = &t->base;
    layout.columns = rdp_ports;
    *self = (n64_recording){.advance = advance,
                            .account = account,
                            .clear = clear,
                            .unit = at == LEVEL_BUS ? "cycles" : "bytes",
                            .why_nothing = at == LEVEL_BUS
                                               ? "the trace has no commands"
                                               : "no full sync follows a byte that can be judged",
                            .socket_judge = &rdp_judge,
                            .table = cycle_table_open(path, &layout, error)};
    t->reads = g_array_new(false, false, sizeof(open_read));
    t->transfers = g_array_new(false, false, sizeof(transfer));
    if (!self->table)
        return NULL;
    pin_row_attach(&t->row, self->table, rdp_ports);
    uint64_t needed = MEMORY_PINS | SHARED(Q_MEM_DMEM);
    if (at == LEVEL_BUS)
        needed |= SHARED(Q_MEM_RHIDDEN) | SHARED(Q_MEM_WHIDDEN);
    if (at == LEVEL_BUS || !has(t, WORD_PINS) || !has(t, PIN_BIT(PIN_RST)))
        needed |= HOST_PINS;
    if (!pin_row_require(&t->row, self->table, needed, "which this level needs", error))
        return NULL;
    self->words = rdp_pins_words(&t->row.pins, RDP_FIRST_SHARED_PIN);
    gp_rdp_power(&t->chip);
    if (at != LEVEL_BUS)
        t->redraw = rdp_redraw_new(has(t, SHARED(Q_MEM_RHIDDEN)), has(t, SHARED(Q_MEM_WHIDDEN)));
    return g_steal_pointer(&self);
}
