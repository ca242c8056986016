/* The follower's cycle: the host's accesses, the status and the findings. */
#include "engine/survey.h"
#include "sockets/rcp/follow/internal.h"

enum { DMA_BITS = GP_SP_BUSY | GP_SP_FULL };

rcp_follower *rcp_follower_new(const rcp_core *leader, const gp_rcp *chips) {
    rcp_follower *f = g_new0(rcp_follower, 1);
    f->leader = leader;
    f->findings.explanation = g_string_new(NULL);
    f->now = UINT64_C(4) * RCP_LAG; /* so that time 0 is long ago */
    f->retired_at = chips->rsp.status & GP_SP_HALT ? 0 : f->now;
    f->chip = chips->rsp;
    f->rdp = leader->chips & RCP_RDP ? rdp_follower_new(&chips->rdp) : NULL;
    return f;
}

void rcp_follower_free(rcp_follower *f) {
    GQueue *queues[] = {&f->retired[0],       &f->retired[1],    &f->link,
                        &f->history.readings, &f->dma.transfers, &f->dma.beats};
    for (size_t i = 0; i < G_N_ELEMENTS(queues); i++)
        g_queue_clear_full(queues[i], g_free);
    g_clear_pointer(&f->rdp, rdp_follower_free);
    g_string_free(f->findings.explanation, true);
    g_clear_error(&f->findings.failure);
    g_free(f);
}

const rcp_findings *rcp_follower_findings(const rcp_follower *f) {
    return &f->findings;
}

void follower_fails(rcp_follower *f, exit_code code, const char *why) {
    if (f->findings.found.kind || f->findings.failure)
        return;
    set_error(
        &f->findings.failure, code, "%s%s",
        code == EXIT_HUNG ? "" : "the core cannot be judged on this ROM below level bus: ", why);
}

/* Returns the text to explain it in, or NULL. */
GString *follower_blame(rcp_follower *f, difference found) {
    if (f->doubt)
        follower_fails(f, EXIT_BAD_INPUT, f->doubt);
    if (f->findings.found.kind || f->findings.failure)
        return NULL;
    f->findings.found = found;
    return f->findings.explanation;
}

static const kind *kind_named(const char *name) {
    const kind *found = kind_find(&rcp_judge, name, NULL);
    found = found ? found : kind_find(&rsp_judge, name, NULL);
    return found ? found : kind_find(&rdp_judge, name, NULL);
}

void follower_differs(rcp_follower *f, const char *kind_name, const char *signal, uint32_t ours,
                      uint32_t theirs, const char *format, ...) {
    if (ours == theirs)
        return;
    GString *text = follower_blame(f, (difference){.kind = kind_named(kind_name),
                                                   .signal = signal,
                                                   .values = {ours, theirs},
                                                   .opcode = -1});
    if (!text)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_string_append(text, ": ");
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    g_string_append_printf(text, "\n  model  %" PRIX32 "\n  core   %" PRIX32 "\n", ours, theirs);
}

static void follow_register_write(rcp_follower *f, uint32_t addr, uint32_t value) {
    if (addr == GP_RSP_PC && !f->was_drained)
        follower_fails(f, EXIT_BAD_INPUT, "the CPU writes PC while the RSP runs");
    gp_rsp_write(&f->chip, addr, value);
    if (addr == GP_RSP_REGISTER(GP_SP_STATUS))
        f->host_status_at = f->was_drained ? 0 : f->now;
    else if (addr < GP_RSP_REGISTER(GP_SP_STATUS) && !f->was_drained)
        f->dma.host_wrote_at = f->now;
    follow_dma_request(f, true);
    f->retired_at = f->now;
}

static void follow_register_read(rcp_follower *f, uint32_t addr, uint32_t value) {
    bool is_status = addr == GP_RSP_REGISTER(GP_SP_STATUS);
    if (is_status ? !(value & GP_SP_BUSY) : addr == GP_RSP_REGISTER(GP_SP_DMA_BUSY) && !value)
        follow_dma_is_done(f, true);
    if (!is_status || !f->was_drained)
        return;
    if (f->status_is_unsure) {
        f->chip.status = (uint16_t)(value & ~DMA_BITS);
        f->chip.irq = f->leader->state.n64.rcp.rsp.irq;
    }
    f->status_is_unsure = false;
    follower_differs(f, "host-read", "host_rdata", f->chip.status, value & ~DMA_BITS,
                     "the CPU reads SP_STATUS of a halted RSP");
}

static void follow_host(rcp_follower *f, const sample *theirs) {
    uint32_t access = theirs->words[C_HOST_ACCESS], addr = access % GP_RCP_ADDRESSES;
    bool writes = access & HOST_WRITES, served = theirs->words[C_HOST_SERVED];
    uint32_t value = theirs->words[writes ? C_HOST_WDATA : C_HOST_RDATA];
    bool is_new = !f->was_offered;
    f->was_offered = access && !served;
    if (is_new)
        f->offered_at = f->now;
    if (!access)
        return;
    f->idle.awake = RCP_SHORT_GRACE;
    if (writes || addr == GP_RSP_REGISTER(GP_SP_SEMAPHORE))
        rcp_idle_disturb(&f->idle);
    /* A write may land at any time between its offer and its answer. */
    if (addr < GP_RSP_REGISTERS && writes)
        history_write(f, BY_HOST, addr, value);
    else if (addr < GP_RSP_REGISTERS && served)
        history_expect(f, "the CPU", addr, value, f->offered_at - RCP_LAG);
    else if (addr >= GP_RCP_DPC && writes && is_new)
        follow_dpc_write(f, addr / 4 % 8, value);
    else if (addr < GP_RCP_DPC && writes && is_new)
        follow_register_write(f, addr, value);
    else if (addr < GP_RCP_DPC && !writes && served)
        follow_register_read(f, addr, value);
    if (writes && addr == GP_RSP_REGISTER(GP_SP_STATUS) && f->host_status_at)
        f->host_status_at = f->now;
    f->findings.used.others += served && !writes && addr < GP_RSP_REGISTERS;
}

/* The line may lead the model or lag behind it for a while. */
static void check_irq(rcp_follower *f, const sample *theirs) {
    if (!(theirs->valid & WORD_BIT(R_IRQ)) && f->chip.irq)
        follower_fails(f, EXIT_BAD_INPUT, RCP_LACKS_IRQ);
    if (f->chip.irq == theirs->words[R_IRQ]) {
        f->irq_agreed_at = f->now;
        return;
    }
    rcp_idle_disturb(&f->idle);
    if (is_recent(f, f->irq_agreed_at + RCP_LAG))
        return;
    if (f->status_is_unsure)
        f->chip.irq = theirs->words[R_IRQ];
    follower_differs(f, "status", "sp_irq", f->chip.irq, theirs->words[R_IRQ],
                     "the RSP's interrupt line, for the last %d cycles", 2 * RCP_LAG);
}

static void check_halted(rcp_follower *f, const sample *theirs) {
    if (f->status_is_unsure) {
        f->chip.status |= GP_SP_HALT;
        f->chip.irq = theirs->words[R_IRQ];
    }
    follower_differs(f, "status", "halted", f->chip.status & GP_SP_HALT, true,
                     "`halted`, with PC at $%03" PRIX32, f->chip.pc);
    follower_differs(f, "link", "dp_access", 0, f->link.length,
                     "accesses to DPC registers that no instruction accounts for");
}

static void follow_xbus(rcp_follower *f) {
    const rcp_core_state *now = &f->leader->state;
    if (now->xbus.reads || now->xbus.answers || now->xbus.has_answered)
        f->idle.awake = RCP_SHORT_GRACE;
    for (uint32_t half = 0; now->xbus.has_answered && half < 2; half++)
        history_expect(f, "the RDP", now->xbus.answered_addr + 4 * half,
                       (uint32_t)(now->xbus.answer >> (half ? 0 : 32)), f->now - RCP_LAG);
}

void rcp_follow(rcp_follower *f, const sample *theirs, sample *out) {
    f->now++;
    if (!f->was_offered)
        f->was_drained = f->leader->state.was_drained;
    follow_host(f, theirs);
    follow_dma_port(f, theirs);
    follow_instructions(f, theirs, out);
    follow_xbus(f);
    history_check(f);
    check_irq(f, theirs);
    if (f->rdp)
        follow_rdp(f, out);
    else
        rcp_sample_chip_command(&f->leader->state.n64.rcp.rdp, out);
    if (f->dma.transfers.length || f->history.readings.length)
        rcp_idle_disturb(&f->idle);
    /* A write to SP_STATUS may take a while to show. */
    if (is_drained(f) && !f->was_offered && !is_recent(f, f->retired_at)) {
        check_halted(f, theirs);
        rcp_idle_follow(&f->idle, &f->chip);
    } else if (f->now - f->retired_at > CORE_CLOCKS_PER_CYCLE_LIMIT && !theirs->words[R_HALTED]) {
        follower_fails(f, EXIT_HUNG, "nothing retires, and `halted` is low");
    }
}

bool rcp_follower_is_idle(const rcp_follower *f) {
    return rcp_idle_period(&f->idle) && !f->was_offered &&
           (!f->rdp || rdp_follower_is_idle(f->rdp));
}
