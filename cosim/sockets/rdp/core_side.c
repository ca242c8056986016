/* A core in the rdp socket. */
#include "sockets/rdp/sides.h"

/* clang-format off */
enum {
    P_HOST_ADDR = PIN_RST + 1, P_HOST_WE, P_HOST_RD, P_HOST_WDATA, P_MEM_READY, P_MEM_RVALID,
    P_MEM_RDATA, P_MEM_RHIDDEN, P_HOST_RDATA, P_IRQ, P_MEM_VALID, P_MEM_WE, P_MEM_DMEM, P_MEM_ADDR,
    P_MEM_WDATA, P_MEM_WHIDDEN, P_MEM_WMASK, P_MEM_LAST, P_CMD_VALID, P_CMD_WORD, P_STATUS,
};

const port_spec rdp_ports[] = {
    PORT_INPUT("clk", 1), PORT_INPUT("rst", 1),
    PORT_INPUT("host_addr", 5), PORT_INPUT("host_we", 1), {"host_rd", 1, true, true}, PORT_INPUT("host_wdata", 32),
    PORT_INPUT("mem_ready", 1), PORT_INPUT("mem_rvalid", 1), PORT_INPUT("mem_rdata", 64), PORT_INPUT("mem_rhidden", 8),
    PORT_OUTPUT("host_rdata", 32), PORT_OUTPUT("irq", 1),
    PORT_OUTPUT("mem_valid", 1), PORT_OUTPUT("mem_we", 1), PORT_OUTPUT("mem_dmem", 1), PORT_OUTPUT("mem_addr", 24),
    PORT_OUTPUT("mem_wdata", 64), PORT_OUTPUT("mem_whidden", 8), PORT_OUTPUT("mem_wmask", 8),
    PORT_OPTIONAL("mem_last", 1), PORT_OPTIONAL("cmd_valid", 1), PORT_OPTIONAL("cmd_word", 64), PORT_OPTIONAL("status", 11),
    {0},
};
/* clang-format on */

static uint64_t get_wide(const core *c, uint32_t index) {
    return core_has(c, index) ? *(uint64_t *)c->pins[index].data : 0;
}

static void drive(core *c, const rdp_wires *wires) {
    core_set(c, P_HOST_ADDR, (uint64_t)4 * wires->host_register);
    core_set(c, P_HOST_WE, wires->host_writes);
    core_set(c, P_HOST_RD, wires->host_reads);
    core_set(c, P_HOST_WDATA, wires->host_wdata);
    core_set(c, P_MEM_READY, wires->reply.ready);
    core_set(c, P_MEM_RVALID, wires->reply.returns);
    core_set(c, P_MEM_RDATA, wires->reply.data);
    core_set(c, P_MEM_RHIDDEN, wires->reply.hidden);
}

static void read_outputs(const core *c, rdp_wires *wires) {
    wires->request = (gp_rdram_request){.valid = core_get(c, P_MEM_VALID),
                                        .writes = core_get(c, P_MEM_WE),
                                        .last = !core_has(c, P_MEM_LAST) || core_get(c, P_MEM_LAST),
                                        .from_dmem = core_get(c, P_MEM_DMEM),
                                        .addr = core_get(c, P_MEM_ADDR) & (GP_RDRAM_ADDRESSES - 8),
                                        .data = get_wide(c, P_MEM_WDATA),
                                        .hidden = (uint8_t)core_get(c, P_MEM_WHIDDEN),
                                        .mask = (uint8_t)core_get(c, P_MEM_WMASK)};
    wires->irq = core_get(c, P_IRQ);
    wires->takes_word = core_get(c, P_CMD_VALID);
    wires->word = get_wide(c, P_CMD_WORD);
    wires->status = core_get(c, P_STATUS);
    wires->host_rdata = core_get(c, P_HOST_RDATA);
}

static bool clock_core(rdp_side *self, GError **error) {
    core *c = self->side.core;
    if (!c->stopped) {
        rdp_host_begin_cycle(self);
        drive(c, &self->host.wires);
        core_clock(c, false);
        read_outputs(c, &self->host.wires);
        core_clock(c, true);
    }
    if (c->stopped)
        return FAIL(error, EXIT_HUNG, "%s", c->stopped);
    rdp_host_end_cycle(self);
    return true;
}

static bool power_on(side *s, GError **error) {
    rdp_side *self = (rdp_side *)s;
    rdp_host_power(self);
    core_power_cycle(s->core);
    core_set(s->core, PIN_RST, true);
    for (uint32_t i = 0; i < 2 * self->bench->reset_clocks; i++)
        core_clock(s->core, i & 1);
    core_set(s->core, PIN_RST, false);
    return !s->core->stopped || FAIL(error, EXIT_HUNG, "%s", s->core->stopped);
}

static bool step(side *s, sample *out, GError **error) {
    if (!clock_core((rdp_side *)s, error))
        return false;
    rdp_side_sample((rdp_side *)s, out);
    return true;
}

static GBytes *save_memory(const side *s) {
    return rdp_memory_save(&((const rdp_side *)s)->memory);
}

static void restore_memory(side *s, GBytes *saved) {
    rdp_side *self = (rdp_side *)s;
    rdp_memory_zero(&self->memory);
    for (size_t i = 0; i < self->host.next; i++)
        rdp_memory_apply(&self->memory, self->bench->rdp, rdp_record_at(self->bench->rdp, i));
    rdp_memory_restore(&self->memory, saved);
}

static void clear(side *s) {
    rdp_memory_clear(&((rdp_side *)s)->memory);
}

static uint64_t words_of(const core *c) {
    uint64_t words = WORD_RANGE(0, D_COMMAND);
    if (!core_has(c, P_CMD_VALID))
        words &= ~WORD_BIT(D_CMD_VALID);
    if (!core_has(c, P_CMD_VALID) || !core_has(c, P_CMD_WORD))
        words &= ~WORD_RANGE(D_CMD_WORD, D_MEM_VALID);
    if (!core_has(c, P_MEM_LAST))
        words &= ~WORD_BIT(D_MEM_LAST);
    return core_has(c, P_STATUS) ? words : words & ~WORD_BIT(D_STATUS);
}

side *rdp_core_side(const bench *b, core *c) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step,
                                 .peek = rdp_side_peek,
                                 .last_picture = rdp_side_picture,
                                 .verdict_text = rdp_side_verdict,
                                 .save_memory = save_memory,
                                 .restore_memory = restore_memory,
                                 .clear = clear};
    rdp_side *self = g_new0(rdp_side, 1);
    self->side = (side){.ops = &ops,
                        .core = c,
                        .words = words_of(c),
                        .progress = &self->host.progress,
                        .state_size = sizeof self->host};
    self->bench = b;
    self->clock = clock_core;
    rdp_memory_init(&self->memory);
    return &self->side;
}
