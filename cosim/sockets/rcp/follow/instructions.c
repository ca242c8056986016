/* The model executes an instruction once the core has retired it and all before it. */
#include "sockets/rcp/follow/internal.h"

/* A load or a store stays within this many words, from its address rounded down to 16 bytes. */
enum { REACH = 8, STATUS_FLAGS = 0x7FFF & -GP_SP_SSTEP };

#define SCALAR_WORDS (WORD_BIT(R_SU_PC) | WORD_RANGE(R_SU_ADDR, R_VU_MASK))
#define VECTOR_RESULT_WORDS (WORD_BIT(R_VU_PC) | WORD_RANGE(R_VU_MASK, R_HALTED))

typedef struct {
    sample shown;
    uint64_t time;
} retirement;

typedef struct {
    uint32_t access, data;
} link_access;

static uint32_t word_in_reach(uint32_t addr, uint32_t index) {
    return ((addr & ~15U) + 4 * index) % GP_RSP_MEMORY_SIZE;
}

static uint32_t scalar_size(gp_rsp_op op) {
    return op == GP_RSP_LB || op == GP_RSP_LBU ? 1 : op == GP_RSP_LH || op == GP_RSP_LHU ? 2 : 4;
}

static bool is_in_flux(const rcp_follower *f, uint32_t addr, uint64_t time) {
    addr %= GP_RSP_MEMORY_SIZE;
    return f->history.unknown[addr / 4] || history_is_unsettled(f, addr, time);
}

static void follow_store(rcp_follower *f, const gp_rsp_pins *pins, const uint32_t before[REACH],
                         uint64_t time) {
    uint32_t addr = pins->su.addr, first = addr % 16 / 4;
    for (uint32_t i = 0; i < REACH; i++) {
        uint32_t at = word_in_reach(addr, i), bytes = pins->su.mask >> (12 - i % 4 * 4) & 15;
        bool changed = gp_rsp_read(&f->chip, at) != before[i];
        if (changed)
            history_note(f, at, before[i]);
        if (bytes && i <= first + 4 && history_is_unsettled(f, at, time))
            f->history.unknown[at / 4] = true;
        else if (bytes == 15 && changed)
            f->history.unknown[at / 4] = false;
    }
}

static void follow_scalar_load(rcp_follower *f, gp_rsp_pins *pins, const retirement *theirs) {
    sp_history *h = &f->history;
    uint32_t addr = pins->su.addr, size = scalar_size(gp_rsp_op_of(pins->su.word));
    uint32_t value = theirs->shown.words[R_SU_VALUE];
    if (!pins->su.reg ||
        !(is_in_flux(f, addr, theirs->time) || is_in_flux(f, addr + size - 1, theirs->time)))
        return;
    /* The host's writes land in order, so a program that has seen one has seen all before it. */
    uint32_t news =
        (gp_rsp_read(&f->chip, addr) ^ h->before_host[addr / 4]) << addr % 4 * 8 >> (32 - 8 * size);
    if (value == pins->su.value && news && !h->unknown[addr / 4])
        h->seen_until[BY_HOST] = MAX(h->seen_until[BY_HOST], h->written_at[BY_HOST][addr / 4]);
    f->findings.raced_loads += value != pins->su.value;
    f->chip.r[pins->su.reg] = pins->su.value = value;
}

static void follow_vector_load(rcp_follower *f, const gp_rsp_pins *pins, uint64_t time) {
    /* An aligned load ends with its 16 bytes. */
    uint32_t words = pins->su.addr % 16 ? REACH : REACH / 2;
    for (uint32_t i = 0; i < words; i++) {
        if (is_in_flux(f, word_in_reach(pins->su.addr, i), time))
            f->doubt = "it differs after a vector load from DMEM that the CPU or DMA was writing";
    }
}

static void follow_link(rcp_follower *f, const gp_rsp_pins *pins) {
    if (pins->dp.writes)
        follow_dpc_write(f, pins->dp.reg, pins->dp.data);
    const side *s = &f->leader->machine.side;
    if (!f->rdp && !(s->words & LINK_WORDS && core_has(s->core, P_DP_RDATA)))
        follower_fails(f, EXIT_BAD_INPUT, RCP_LACKS_LINK);
    if (!(s->words & LINK_WORDS))
        return;
    g_autofree link_access *shown = g_queue_pop_head(&f->link);
    uint32_t access = (pins->dp.writes ? DP_WRITES : DP_READS) | pins->dp.reg;
    follower_differs(f, "link", "dp_access", access, shown ? shown->access : 0,
                     "{dp_we, dp_rd, dp_reg} for the instruction at $%03" PRIX32, pins->su.pc);
    if (shown && pins->dp.writes)
        follower_differs(f, "link", "dp_data", pins->dp.data, shown->data,
                         "dp_wdata for the MTC0 at $%03" PRIX32, pins->su.pc);
    else if (shown && pins->su.reg && !f->rdp)
        follower_differs(f, "link", "dp_data", shown->data, pins->su.value,
                         "the MFC0 at $%03" PRIX32 ", against dp_rdata", pins->su.pc);
}

static void follow_cop0_read(rcp_follower *f, gp_rsp_pins *pins, const retirement *theirs) {
    uint32_t number = pins->su.word >> 11 & 15, value = theirs->shown.words[R_SU_VALUE];
    bool is_status = number == GP_SP_STATUS, asks_dma = is_status || number == GP_SP_DMA_BUSY;
    bool is_busy = value & (is_status ? GP_SP_BUSY : 1);
    if (asks_dma && !is_busy)
        follow_dma_is_done(f, false);
    if (is_busy && (asks_dma || number == GP_SP_DMA_FULL))
        rcp_idle_disturb(&f->idle);
    if (is_status && !f->status_is_unsure && f->host_status_at + RCP_LAG < theirs->time)
        value = (value & ~STATUS_FLAGS) | (pins->su.value & STATUS_FLAGS);
    f->chip.r[pins->su.reg] = pins->su.value = value;
}

static void execute(rcp_follower *f, const retirement *theirs, gp_rsp_pins *pins) {
    const gp_rsp_decoded in = f->chip.imem[f->chip.pc / 4];
    gp_rsp_form form = gp_rsp_operations[in.op].form;
    bool stores = form == GP_FORM_STORE || form == GP_FORM_VECTOR_STORE;
    uint32_t before[REACH] = {0}, status = f->chip.status;
    for (uint32_t i = 0; stores && i < REACH; i++)
        before[i] =
            gp_rsp_read(&f->chip, word_in_reach(f->chip.r[in.s] + (uint32_t)in.immediate, i));
    if (history_is_unsettled(f, GP_RSP_IMEM + f->chip.pc, theirs->time))
        f->doubt = "it differs after code was overwritten as it ran";
    gp_rsp_step_alone(&f->chip, pins);
    if (stores)
        follow_store(f, pins, before, theirs->time);
    else if (form == GP_FORM_LOAD)
        follow_scalar_load(f, pins, theirs);
    else if (form == GP_FORM_VECTOR_LOAD)
        follow_vector_load(f, pins, theirs->time);
    else if (in.op == GP_RSP_MFC0 && pins->su.reg)
        follow_cop0_read(f, pins, theirs);
    if (pins->dp.reads || pins->dp.writes)
        follow_link(f, pins);
    follow_dma_request(f, false);
    bool writes_status = status != f->chip.status || in.op == GP_RSP_BREAK ||
                         (in.op == GP_RSP_MTC0 && (in.d & 15) == GP_SP_STATUS);
    f->status_is_unsure |= writes_status && f->host_status_at + RCP_LAG >= theirs->time;
    f->halted_in_pair = !(status & GP_SP_HALT) && in.pairs;
}

static void blame(rcp_follower *f, const sample *ours, const sample *theirs, uint32_t word) {
    const probe *p = rcp_probes.probes;
    while (p->word != word)
        p++;
    difference found = {.signal = p->name,
                        .word = word,
                        .values = {ours->words[word], theirs->words[word]},
                        .opcode = -1};
    rsp_name_difference(NULL, ours, &found);
    GString *text = follower_blame(f, found);
    if (text)
        rsp_explain_samples(&f->chip, (const sample *[]){ours, theirs}, &found, text);
}

static void check_next(rcp_follower *f, const retirement *theirs, sample *out) {
    gp_rsp_pins pins;
    execute(f, theirs, &pins);
    sample ours = {0};
    rsp_put_retired(&f->chip, &pins, &ours,
                    !f->after_ctc2 && f->chip.imem[f->chip.pc / 4].op != GP_RSP_CTC2);
    f->after_ctc2 = gp_rsp_op_of(pins.su.word) == GP_RSP_CTC2;
    ours.valid &= ~WORD_BIT(pins.su.valid ? R_VU_VALID : R_SU_VALID);
    for (uint64_t left = ours.valid; left; left &= left - 1) {
        uint32_t word = (uint32_t)__builtin_ctzll(left);
        sample_put(out, word, ours.words[word]);
        if (theirs->shown.valid >> word & 1 && ours.words[word] != theirs->shown.words[word])
            blame(f, &ours, &theirs->shown, word);
    }
    f->findings.used.instructions++;
    if (rcp_rsp_has_effect(&pins, &f->leader->state.n64.rcp.rdp))
        rcp_idle_disturb(&f->idle);
    else
        rcp_idle_follow(&f->idle, &f->chip);
}

/* The core has retired something that the model is not coming to. */
static void blame_flow(rcp_follower *f, uint32_t unit) {
    const gp_rsp_decoded *next = &f->chip.imem[f->chip.pc / 4];
    sample ours = {.words[R_ACTIVITY] = GP_RSP_HALTED << 5};
    uint32_t expected = gp_rsp_is_vector(next->op);
    ours.words[expected] = !(f->chip.status & GP_SP_HALT);
    ours.words[R_SU_PC + expected] = f->chip.pc;
    ours.words[R_SU_WORD + expected] = next->word;
    blame(f, &ours, &((retirement *)g_queue_peek_head(&f->retired[unit]))->shown, unit);
}

static bool may_run(rcp_follower *f, const retirement *next) {
    if (!(f->chip.status & GP_SP_HALT) || f->halted_in_pair ||
        f->host_status_at + RCP_LAG >= next->time)
        return true;
    if (f->status_is_unsure)
        f->chip.status &= ~GP_SP_HALT;
    return f->status_is_unsure;
}

void follow_instructions(rcp_follower *f, const sample *theirs, sample *out) {
    if (theirs->valid & WORD_BIT(C_DP_ACCESS) && theirs->words[C_DP_ACCESS]) {
        link_access shown = {theirs->words[C_DP_ACCESS], theirs->words[C_DP_ACCESS] & DP_READS
                                                             ? f->leader->state.dp_rdata
                                                             : theirs->words[C_DP_DATA]};
        g_queue_push_tail(&f->link, g_memdup2(&shown, sizeof shown));
    }
    for (uint32_t unit = R_SU_VALID; unit <= R_VU_VALID; unit++) {
        if (!theirs->words[unit])
            continue;
        retirement r = {*theirs, f->retired_at = f->now};
        r.shown.valid &= unit == R_SU_VALID ? SCALAR_WORDS : VECTOR_RESULT_WORDS;
        r.shown.words[!unit] = false;
        g_queue_push_tail(&f->retired[unit], g_memdup2(&r, sizeof r));
    }
    for (;;) {
        GQueue *unit = &f->retired[gp_rsp_is_vector(f->chip.imem[f->chip.pc / 4].op)];
        if (!unit->head || !may_run(f, unit->head->data))
            break;
        g_autofree retirement *next = g_queue_pop_head(unit);
        check_next(f, next, out);
    }
    for (uint32_t unit = R_SU_VALID; unit <= R_VU_VALID; unit++) {
        const retirement *oldest = g_queue_peek_head(&f->retired[unit]);
        if (oldest && !is_recent(f, oldest->time))
            blame_flow(f, unit);
    }
}

static GP_STATE_TABLE(retirement_table, retirement, PART(shown, sample_table), VALUE(time));
static GP_STATE_TABLE(link_table, link_access, VALUE(access), VALUE(data));

void archive_instructions(rcp_follower *f, archive *a) {
    archive_queue(a, "scalar", retirement_table(), &f->retired[R_SU_VALID]);
    archive_queue(a, "vector", retirement_table(), &f->retired[R_VU_VALID]);
    archive_queue(a, "link", link_table(), &f->link);
}
