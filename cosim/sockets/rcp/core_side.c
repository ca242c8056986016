/* A console with a core in it. */
#include "sockets/rcp/archive.h"
#include "sockets/rcp/clocks.h"
#include "sockets/rcp/midpoint.h"

#include <string.h>

struct rcp_dmem_copy {
    bool is_current;
    uint8_t bytes[GP_RSP_MEMORY_SIZE];
};

static bool is_running(const core *c, GError **error) {
    return !c->stopped || FAIL(error, EXIT_HUNG, "%s", c->stopped);
}

static bool power_on(side *s, GError **error) {
    rcp_core *self = (rcp_core *)s;
    memset(&self->state, 0, sizeof self->state);
    self->state.halted_for = RCP_LAG;
    self->copy->is_current = false;
    gp_rcp_power(&self->state.n64.rcp);
    n64_machine_power(&self->machine);
    if (self->chips & RCP_RSP)
        host_reset(rcp_core_host(self, NULL), self->machine.bench->reset_clocks);
    else
        rdp_pins_reset(s->core, self->machine.bench->reset_clocks);
    if (self->machine.bench->midpoint)
        rcp_midpoint_load(self->machine.bench->midpoint, self);
    return is_running(s->core, error);
}

static void note_progress(rcp_core *self) {
    self->copy->is_current = false;
    n64_machine_reach(&self->machine, gp_rcp_cycle(&self->state.n64.rcp));
    if (self->state.n64.rcp.rdp.hang)
        self->state.progress.verdict = VERDICT_HUNG;
}

/* A core with its own timing is given time to show its last instructions before the CPU writes to a
 * register of the RSP that has halted, so that the order of the two is known. */
static bool holds_back(const rcp_core *self, const gp_host_access *access) {
    const rcp_core_state *now = &self->state;
    return self->machine.bench->has_own_timing && access && access->writes && !now->waited &&
           access->addr >= GP_RSP_REGISTERS && access->addr < GP_RCP_DPC &&
           (now->halting || (now->halted_for && now->halted_for < RCP_LAG));
}

static void note_halt(rcp_core_state *now, const gp_host_access *access, const sample *out) {
    bool writes_status = access && access->writes && access->addr == GP_RSP_REGISTER(GP_SP_STATUS);
    uint32_t command = writes_status ? access->data & (GP_SP_CLEAR_HALT | GP_SP_SET_HALT) : 0;
    now->was_drained = now->halted_for >= RCP_LAG;
    now->halting = command == GP_SP_SET_HALT && !now->was_drained
                       ? RCP_LAG
                       : now->halting - (now->halting != 0);
    bool works = !out->words[R_HALTED] || out->words[R_SU_VALID] || out->words[R_VU_VALID] ||
                 command == GP_SP_CLEAR_HALT;
    now->halted_for = works ? 0 : MIN(now->halted_for + 1, RCP_LAG);
}

static bool step(side *s, sample *out, GError **error) {
    rcp_core *self = (rcp_core *)s;
    rcp_core_state *now = &self->state;
    if (!is_running(s->core, error))
        return false;
    gp_host_access *access =
        gp_n64_board_access(&now->n64.board, &self->machine.media, now->progress.cycle);
    *out = (sample){0};
    access = holds_back(self, access) ? NULL : access;
    rcp_core_cycle(self, access, out);
    note_halt(now, access, out);
    out->valid &= s->words;
    now->waited = access && !access->served ? now->waited + 1 : 0;
    if (now->waited > CORE_CLOCKS_PER_CYCLE_LIMIT && self->chips & RCP_RSP)
        s->core->stopped =
            now->awaits_ack ? "`host_ack` does not come" : "`host_ready` does not come";
    if (!is_running(s->core, error))
        return false;
    note_progress(self);
    return true;
}

static void skip(side *s, uint64_t end_cycle, uint32_t period) {
    rcp_core *self = (rcp_core *)s;
    rcp_core_state *now = &self->state;
    rcp_run_while_idle(&now->n64, &self->machine.media, self->chips, end_cycle);
    uint64_t cycles = gp_rcp_cycle(&now->n64.rcp) - now->progress.cycle;
    now->skipped += (uint32_t)(cycles - cycles % period);
    for (uint32_t i = 0; i < cycles % period; i++)
        rcp_core_clock_aside(self);
    note_progress(self);
}

/* Through the host port, with the RSP halted. The core is then put back as it was, if it can be. */
static void read_dmem(const rcp_core *self) {
    core *c = self->machine.side.core;
    uint64_t half_clock = c->half_clock;
    g_autoptr(GByteArray) saved = core_save(c);
    rsp_host host = rcp_core_host(self, NULL);
    core_set(c, P_HOST_WE, false);
    core_set(c, P_HOST_RD, false);
    host_write(host, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_SET_HALT);
    host_fetch(host, GP_RSP_DMEM, self->copy->bytes, GP_RSP_MEMORY_SIZE);
    self->copy->is_current = true;
    if (saved)
        core_restore(c, saved, half_clock);
}

static uint8_t peek(const side *s, uint32_t addr) {
    const rcp_core *self = (const rcp_core *)s;
    if (addr >= N64_PEEK_DMEM && self->chips & RCP_RSP && !self->copy->is_current)
        read_dmem(self);
    return n64_machine_peek(s, addr);
}

static void clear(side *s) {
    g_free(((rcp_core *)s)->copy);
    n64_machine_clear(s);
}

static uint64_t words_of(const core *c, rcp_chips chips) {
    uint64_t words = WORD_RANGE(C_HOST_RDATA, C_DP_ACCESS);
    if (chips & RCP_RDP)
        words |= rdp_pins_words(c, rcp_first_rdp_pin(chips)) << C_RDP & RDP_WORDS;
    if (chips == RCP_RDP)
        return words | WORD_BIT(C_DP_DATA);
    if (chips == RCP_BOTH &&
        !(core_has(c, RSP_SHARED_PINS_END + Q_MEM_DMEM) && core_has(c, P_XBUS_ADDR)))
        words &= ~WORD_BIT(C_RDP + D_MEM_DMEM);
    if (core_has(c, P_DP_RD) && core_has(c, P_DP_WE) && core_has(c, P_DP_REG) &&
        core_has(c, P_DP_WDATA))
        words |= LINK_WORDS;
    return words | rsp_core_words(c);
}

side *rcp_core_side(const bench *b, core *c, rcp_chips chips) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step,
                                 .skip = skip,
                                 .peek = peek,
                                 .last_picture = n64_machine_picture,
                                 .save_memory = n64_machine_save,
                                 .restore_memory = n64_machine_restore,
                                 .archive = rcp_core_archive,
                                 .clear = clear};
    rcp_core *self = g_new0(rcp_core, 1);
    self->chips = chips;
    self->copy = g_new0(struct rcp_dmem_copy, 1);
    self->machine.side = (side){.ops = &ops,
                                .core = c,
                                .words = words_of(c, chips),
                                .progress = &self->state.progress,
                                .state_size = sizeof self->state};
    if (chips & RCP_RSP && !(self->machine.side.words & WORD_BIT(R_SU_VALID)))
        self->machine.side.strictest = LEVEL_RESULT;
    n64_machine_init(&self->machine, b, &self->state.n64.board,
                     chips & RCP_RSP ? self->copy->bytes : self->state.n64.rcp.rsp.dmem);
    return &self->machine.side;
}
