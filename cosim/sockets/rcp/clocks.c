#include "sockets/rcp/clocks.h"

#include <string.h>

enum { DPC_REGISTERS = 8 };

static bool is_for_rdp(const gp_host_access *access) {
    return access && access->addr >= GP_RCP_DPC;
}

static void tell_skipped(rcp_core *self) {
    core_set(self->machine.side.core, rcp_first_rdp_pin(self->chips) + Q_SKIPPED,
             self->state.skipped % (1 << 24));
    self->state.skipped = 0;
}

/* The first half of a clock of a core that has an RSP. */
static void settle_rsp(rcp_core *self, const gp_host_access *access, sample *out) {
    core *c = self->machine.side.core;
    bool offers = access && !self->state.awaits_ack;
    core_set(c, P_HOST_WE, offers && access->writes);
    core_set(c, P_HOST_RD, offers && !access->writes);
    if (offers) {
        core_set(c, P_HOST_ADDR, access->addr);
        core_set(c, P_HOST_WDATA, access->writes ? access->data : 0);
    }
    host_settle(rcp_core_host(self, NULL));
    rsp_sample_retire(c, out);
    rsp_sample_ports(c, out);
    rcp_sample_link(core_get(c, P_DP_RD), core_get(c, P_DP_WE), core_get(c, P_DP_REG),
                    core_get(c, P_DP_WDATA), out);
}

/* The second half, which may serve the access. */
static void clock_rsp_edge(rcp_core *self, gp_host_access *access) {
    core *c = self->machine.side.core;
    rcp_core_state *now = &self->state;
    bool has_ack = core_has(c, P_HOST_ACK);
    bool taken = access && !now->awaits_ack && host_is_ready(c);
    bool served = has_ack ? access && now->awaits_ack && core_get(c, P_HOST_ACK) : taken;
    uint32_t data = core_get(c, P_HOST_RDATA);
    host_edge(rcp_core_host(self, &(bool){false}));
    now->awaits_ack = (now->awaits_ack || taken) && !served;
    if (!served)
        return;
    access->served = true;
    if (access->writes)
        return;
    if (!has_ack) {
        /* The word is due in the next clock, but the CPU must have it before that begins. */
        core_set(c, P_HOST_RD, false);
        core_clock(c, false);
        data = core_get(c, P_HOST_RDATA);
    }
    access->data = data;
}

static void clock_port(rcp_core *self, const gp_rdram_request *request) {
    gp_rcp *rcp = &self->state.n64.rcp;
    gp_rdram memory = self->machine.media.rdram;
    memory.dmem = rcp->rsp.dmem;

    rcp_memory_word *before = &self->state.before_request;
    if (request->valid && request->addr < memory.size) {
        memcpy(before->bytes, memory.bytes + request->addr, sizeof before->bytes);
        memcpy(before->hidden, memory.hidden + request->addr / 2, sizeof before->hidden);
    }
    gp_rdram_port_clock(&rcp->port, memory, request);
}

static void clock_both(rcp_core *self, gp_host_access *access, sample *out) {
    core *c = self->machine.side.core;
    rdp_wires *wires = &self->state.wires;
    tell_skipped(self);
    wires->reply = gp_rdram_port_reply(&self->state.n64.rcp.port);
    rdp_pins_drive_reply(c, RSP_SHARED_PINS_END, wires->reply);
    settle_rsp(self, access, out);
    rdp_pins_read(c, RSP_SHARED_PINS_END, wires);
    rdp_wires shown = *wires;
    wires->request.from_dmem = false;
    shown.request.from_dmem &= !shown.request.valid;
    if (shown.request.from_dmem)
        shown.request =
            (gp_rdram_request){.valid = true, .from_dmem = true, .addr = core_get(c, P_XBUS_ADDR)};
    rcp_sample_rdp(&shown, out);
    if (shown.request.from_dmem)
        out->valid &= ~WORD_BIT(C_RDP + D_MEM_LAST);
    clock_rsp_edge(self, access);
    clock_port(self, &wires->request);
}

static void clock_lone_rsp(rcp_core *self, gp_host_access *access, sample *out) {
    core *c = self->machine.side.core;
    rcp_core_state *now = &self->state;
    gp_rdram_port *port = &now->n64.rcp.port;
    core_set(c, P_DP_RDATA, now->dp_rdata);
    core_set(c, P_XBUS_RD, now->xbus.reads);
    core_set(c, P_XBUS_ADDR, now->xbus.addr);
    settle_rsp(self, access, out);
    /* The port took this read two cycles ago. */
    now->xbus.answer = core_get_wide(c, P_XBUS_RDATA);
    if (now->xbus.answers)
        port->returns[port->latency - 2].data = now->xbus.answer;
    now->xbus.has_answered = now->xbus.answers;
    now->xbus.answered_addr = now->xbus.read_addr;
    now->xbus.read_addr = now->xbus.addr;
    now->xbus.answers = now->xbus.reads;
    now->xbus.reads = false;
    if (out->words[C_DP_ACCESS] & DP_READS)
        now->dp_rdata = gp_rdp_read(&now->n64.rcp.rdp, out->words[C_DP_ACCESS] % DPC_REGISTERS);
    clock_rsp_edge(self, access);
}

static void tick_model_rdp(rcp_core *self, gp_host_access *access, sample *out) {
    rcp_core_state *now = &self->state;
    gp_rcp *rcp = &now->n64.rcp;
    uint32_t link = out->words[C_DP_ACCESS];
    /* The model's RSP is at rest, so the RDP serves the host at once. */
    gp_rcp_pins pins;
    pins.rdp.pixels = NULL;
    gp_rcp_tick(rcp, self->machine.media.rdram, link ? NULL : access, &pins);
    if (link & DP_WRITES)
        gp_rdp_write(&rcp->rdp, link % DPC_REGISTERS, out->words[C_DP_DATA]);
    rdp_wires_from_model(&now->wires, &pins.rdp);
    const gp_rdram_request *request = &pins.rdp.request;
    now->xbus.reads = request->valid && request->from_dmem && pins.rdp.reply.ready;
    if (now->xbus.reads)
        now->xbus.addr = request->addr % GP_RSP_MEMORY_SIZE;
}

static void clock_lone_rdp(rcp_core *self, gp_host_access *access, sample *out) {
    gp_rcp *rcp = &self->state.n64.rcp;
    rdp_wires *wires = &self->state.wires;
    core *c = self->machine.side.core;
    gp_rsp_pins pins;
    gp_rsp_tick_with(&rcp->rsp, self->machine.media.rdram, is_for_rdp(access) ? NULL : access,
                     &pins);
    bool serves = is_for_rdp(access) && !pins.dp.reads && !pins.dp.writes;
    *wires = (rdp_wires){.host_writes = serves ? access->writes : pins.dp.writes,
                         .host_reads = serves ? !access->writes : pins.dp.reads,
                         .host_register = serves ? access->addr / 4 % DPC_REGISTERS : pins.dp.reg,
                         .host_wdata = serves ? access->data : pins.dp.data,
                         .reply = gp_rdram_port_reply(&rcp->port)};
    tell_skipped(self);
    rdp_pins_clock(c, wires);
    clock_port(self, &wires->request);
    gp_rdp_pass_cycles(&rcp->rdp, 1);
    rcp_sample_rdp(wires, out);
    uint32_t answer = core_get(c, RDP_PIN_HOST_RDATA);
    if (serves) {
        access->served = true;
        access->data = access->writes ? access->data : answer;
    }
    if (pins.dp.reads && pins.su.reg) {
        rcp->rsp.r[pins.su.reg] = answer;
        sample_put(out, C_DP_DATA, answer);
    }
}

/* The model's chips keep the console's time. */
static void pass_cycle(gp_rcp *rcp) {
    rcp->rsp.cycle++;
    gp_rdp_pass_cycles(&rcp->rdp, 1);
}

void rcp_core_cycle(rcp_core *self, gp_host_access *access, sample *out) {
    gp_n64 *n64 = &self->state.n64;
    bool irq_was_high = self->state.wires.irq;
    if (self->chips == RCP_BOTH) {
        clock_both(self, access, out);
        pass_cycle(&n64->rcp);
    } else if (self->chips == RCP_RSP) {
        clock_lone_rsp(self, is_for_rdp(access) ? NULL : access, out);
        tick_model_rdp(self, is_for_rdp(access) ? access : NULL, out);
    } else {
        clock_lone_rdp(self, access, out);
    }
    rcp_sample_host(access, out);
    /* The board hears the model's RSP while cycles are skipped. */
    if (self->chips & RCP_RSP)
        n64->rcp.rsp.irq = core_get(self->machine.side.core, P_IRQ);
    gp_n64_board_hear(&n64->board, n64->rcp.rsp.irq, self->state.wires.irq && !irq_was_high);
}

void rcp_core_clock_aside(rcp_core *self) {
    (self->chips == RCP_BOTH ? clock_both : clock_lone_rsp)(self, NULL, &(sample){0});
}
