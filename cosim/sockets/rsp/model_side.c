/* The model in the rsp socket. At levels effects and instr it keeps the core's time. */
#include "sockets/rsp/outside.h"
#include "sockets/rsp/sides.h"

#include <string.h>

/* How far one of a core's units may retire ahead of the other. */
enum { BACKLOG_LIMIT = 64 };

typedef struct {
    sample waiting[BACKLOG_LIMIT];
    uint32_t added, taken;
} backlog;

typedef struct {
    backlog units[2];        /* by R_SU_VALID and R_VU_VALID */
    uint64_t next_scalar;    /* where to look for the core's next scalar instruction */
    bool dma_may_be_running; /* in the core */
    bool after_ctc2;
    bool halted_in_pair; /* so the core may retire one more */
} pace;

typedef struct {
    side side;
    const bench *bench;
    rsp_outside *outside;
    gp_rsp chip;
    gp_rsp_pins pins;
    pace pace;
    rsp_outcome outcome;
} model;

static gp_rdram rdram_of(model *m) {
    return (gp_rdram){.bytes = m->outcome.rdram.bytes, .size = RDRAM_SIZE};
}

static inline void put_lanes(sample *restrict out, uint32_t word, const gp_vector *v,
                             uint32_t mask) {
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTOR_WORDS; i++)
        out->words[word + i] =
            ((uint32_t)v->lane[2 * i] << 16 | v->lane[2 * i + 1]) & kept_lanes(mask, i);
    out->valid |= WORD_RANGE(word, word + VECTOR_WORDS);
}

static void put_scalar(sample *restrict out, const gp_rsp_pins *pins) {
    sample_put(out, R_SU_PC, pins->su.pc);
    sample_put(out, R_SU_WORD, pins->su.word);
    sample_put(out, R_SU_REG, pins->su.reg);
    sample_put(out, R_SU_MASK, pins->su.mask);
    if (pins->su.reg)
        sample_put(out, R_SU_VALUE, pins->su.value);
    if (pins->su.accesses_dmem)
        sample_put(out, R_SU_ADDR, pins->su.addr);
    for (uint32_t i = 0; pins->su.mask && i < VECTOR_WORDS; i++) {
        uint32_t word;
        memcpy(&word, pins->su.data + sizeof word * i, sizeof word);
        sample_put(out, R_SU_DATA + i, GUINT32_FROM_BE(word));
    }
}

void rsp_put_retired(const gp_rsp *chip, const gp_rsp_pins *pins, sample *restrict out,
                     bool flags_are_settled) {
    sample_put(out, R_SU_VALID, pins->su.valid);
    sample_put(out, R_VU_VALID, pins->vu.valid);
    if (pins->su.valid)
        put_scalar(out, pins);
    if (!pins->vu.valid)
        return;
    sample_put(out, R_VU_PC, pins->vu.pc);
    sample_put(out, R_VU_WORD, pins->vu.word);
    sample_put(out, R_VU_MASK, pins->vu.mask);
    put_lanes(out, R_VU_DATA, &pins->vu.data, pins->vu.mask);
#pragma GCC unroll 3
    for (uint32_t i = 0; i < GP_ACC_SLICES; i++) {
        put_lanes(out, R_ACC + VECTOR_WORDS * i, &chip->vu.acc[i], 0xFF);
        if (flags_are_settled)
            sample_put(out, R_FLAGS + i, gp_rsp_flags(&chip->vu, i));
    }
}

void rsp_put_group(const gp_rsp *chip, const gp_rsp_pins *pins, sample *out) {
    rsp_put_retired(chip, pins, out, pins->vu.valid && gp_rsp_op_of(pins->su.word) != GP_RSP_CTC2);
    sample_put(out, R_ACTIVITY, pins->activity << 5 | pins->awaited);
}

void rsp_put_dma(const gp_rsp_pins *pins, sample *restrict out) {
    sample_put(out, R_RDRAM_RD, pins->rdram.reads);
    sample_put(out, R_RDRAM_WR, pins->rdram.writes);
    if (pins->rdram.reads || pins->rdram.writes)
        sample_put(out, R_RDRAM_ADDR, pins->rdram.addr);
    if (pins->rdram.writes) {
        sample_put(out, R_RDRAM_DOUT, (uint32_t)(pins->rdram.data >> 32));
        sample_put(out, R_RDRAM_DOUT + 1, (uint32_t)pins->rdram.data);
    }
}

static void note_progress(model *m, bool at_rest) {
    rsp_outcome *outcome = &m->outcome;
    outcome->rdram.written |= m->chip.dma.running.to_rdram;
    if (!at_rest)
        return;
    outcome->status = gp_rsp_read(&m->chip, GP_RSP_REGISTER(GP_SP_STATUS));
    outcome->pc = m->chip.pc;
    outcome->irq = m->chip.irq;
    outcome->progress.verdict = VERDICT_HALTED;
}

static void step_timed(model *m, sample *out) {
    const gp_rsp_pins *pins = &m->pins;
    bool at_rest = gp_rsp_at_rest(&m->chip);
    sample_put(out, R_HALTED, m->chip.status & GP_SP_HALT);
    sample_put(out, R_IRQ, m->chip.irq);
    gp_rsp_tick(&m->chip, rdram_of(m), &m->pins);
    rsp_put_group(&m->chip, pins, out);
    rsp_put_dma(pins, out);
    /* A comparison takes one more cycle, which shows `halted`. */
    note_progress(m, m->side.run ? at_rest : gp_rsp_at_rest(&m->chip));
}

/* The bits of a COP0 register that hang on how fast the core's DMA is, or on an RDP. */
static uint32_t bits_to_follow(const pace *p, uint32_t number) {
    if (number > GP_SP_SEMAPHORE)
        return UINT32_MAX;
    if (!p->dma_may_be_running || number == GP_SP_SEMAPHORE)
        return 0;
    return number == GP_SP_STATUS  ? GP_SP_BUSY | GP_SP_FULL
           : number > GP_SP_STATUS ? 1
                                   : UINT32_MAX;
}

static void follow_cop0(model *m) {
    pace *p = &m->pace;
    const sample *theirs;
    do
        theirs = lockstep_sample(m->side.run, CORE, p->next_scalar++);
    while (theirs->valid && !theirs->words[R_SU_VALID]);
    p->next_scalar -= !theirs->valid;
    gp_rsp_op op = gp_rsp_op_of(m->pins.su.word);
    uint32_t number = m->pins.su.word >> 11 & 15;
    if (op == GP_RSP_MTC0 && (number == GP_SP_READ_LENGTH || number == GP_SP_WRITE_LENGTH))
        p->dma_may_be_running = true;
    if (op != GP_RSP_MFC0 || !m->pins.su.reg)
        return;
    uint32_t *value = &m->pins.su.value;
    *value ^= (*value ^ theirs->words[R_SU_VALUE]) & bits_to_follow(p, number);
    m->chip.r[m->pins.su.reg] = *value;
    if (number == GP_SP_DMA_BUSY || number == GP_SP_STATUS)
        p->dma_may_be_running = *value & (number == GP_SP_STATUS ? GP_SP_BUSY : 1);
}

static bool execute_next(model *m) {
    pace *p = &m->pace;
    const gp_rsp_decoded *in = &m->chip.imem[m->chip.pc / 4];
    backlog *unit = &p->units[gp_rsp_is_vector(in->op)];
    bool was_halted = m->chip.status & GP_SP_HALT;
    if ((was_halted && !p->halted_in_pair) || unit->added - unit->taken == BACKLOG_LIMIT)
        return false;
    if (m->outside && in->op == GP_RSP_MTC0 && (in->d & 15) == GP_SP_READ_LENGTH)
        m->outside->before_instant_read(m->outside, m->chip.r[in->t]);
    gp_rsp_step_untimed(&m->chip, rdram_of(m), &m->pins);
    p->halted_in_pair = !was_halted && in->pairs;
    if (m->pins.su.valid)
        follow_cop0(m);
    sample *retired = &unit->waiting[unit->added++ % BACKLOG_LIMIT];
    retired->valid = 0;
    rsp_put_retired(&m->chip, &m->pins, retired,
                    !p->after_ctc2 && m->chip.imem[m->chip.pc / 4].op != GP_RSP_CTC2);
    retired->valid &= ~WORD_BIT(m->pins.su.valid ? R_VU_VALID : R_SU_VALID);
    p->after_ctc2 = gp_rsp_op_of(m->pins.su.word) == GP_RSP_CTC2;
    note_progress(m, false);
    return true;
}

static void step_paced(model *m, sample *out) {
    const sample *theirs = lockstep_sample(m->side.run, CORE, m->outcome.progress.cycle);
    /* What is left once the core is at rest shows as a difference. */
    bool is_last = theirs->words[R_AT_REST];
    m->pace.halted_in_pair &= !is_last;
    for (uint32_t which = R_SU_VALID; which <= R_VU_VALID; which++) {
        backlog *unit = &m->pace.units[which];
        sample_put(out, which, false);
        if (!theirs->words[which] && !is_last)
            continue;
        while (unit->added == unit->taken && execute_next(m))
            continue;
        if (unit->added == unit->taken)
            continue;
        const sample *retired = &unit->waiting[unit->taken++ % BACKLOG_LIMIT];
        for (uint64_t left = retired->valid; left; left &= left - 1)
            sample_put(out, __builtin_ctzll(left), retired->words[__builtin_ctzll(left)]);
    }
    note_progress(m, is_last);
}

static bool step(side *s, sample *out, G_GNUC_UNUSED GError **error) {
    model *m = (model *)s;
    if (m->outside)
        m->outside->before_cycle(m->outside);
    sample_clear(out, R_WORDS);
    level at = s->run ? s->run->how.level : LEVEL_BUS;
    (at == LEVEL_EFFECTS || at == LEVEL_INSTR ? step_paced : step_timed)(m, out);
    s->progress->cycle++;
    return true;
}

static void run(side *s, uint64_t end_cycle) {
    model *m = (model *)s;
    gp_rsp_run(&m->chip, rdram_of(m), end_cycle);
    m->outcome.rdram.written = true;
    s->progress->cycle = m->chip.cycle;
    note_progress(m, gp_rsp_at_rest(&m->chip));
}

static bool power_on(side *s, G_GNUC_UNUSED GError **error) {
    model *m = (model *)s;
    *s->progress = (side_progress){0};
    m->pace = (pace){0};
    rdram_clear(&m->outcome.rdram);
    gp_rsp_power(&m->chip);
    gp_rsp_load(&m->chip, GP_RSP_DMEM, m->bench->rsp->memory, RSP_MEMORIES);
    gp_rsp_write(&m->chip, GP_RSP_PC, m->bench->rsp->entry);
    gp_rsp_write(&m->chip, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    return true;
}

static uint8_t peek(const side *s, uint32_t addr) {
    if (addr >= RSP_PEEK_RDRAM)
        return rsp_outcome_peek(s, addr);
    return (uint8_t)(gp_rsp_read(&((model *)s)->chip, addr) >> 8 * (~addr & 3));
}

const gp_rsp *rsp_model_chip(const side *s) {
    return &((const model *)s)->chip;
}

gp_rsp *rsp_model_attach(side *s, rsp_outside *outside) {
    ((model *)s)->outside = outside;
    return &((model *)s)->chip;
}

void rsp_model_reset(side *s) {
    model *m = (model *)s;
    g_autofree gp_rsp *was = g_memdup2(&m->chip, sizeof m->chip);
    m->pace = (pace){.next_scalar = s->progress->cycle};
    gp_rsp_power(&m->chip);
    memcpy(m->chip.r, was->r, sizeof was->r);
    memcpy(m->chip.vu.v, was->vu.v, sizeof was->vu.v);
    for (uint32_t addr = 0; addr < RSP_MEMORIES; addr += 4)
        gp_rsp_write(&m->chip, addr, gp_rsp_read(was, addr));
}

void rsp_model_finish_dma(side *s) {
    model *m = (model *)s;
    m->pace.dma_may_be_running = true;
    gp_rsp_run(&m->chip, rdram_of(m), UINT64_MAX);
}

const gp_rsp_pins *rsp_model_pins(const side *s) {
    return &((const model *)s)->pins;
}

static GP_STATE_TABLE(backlog_table, backlog, PART(waiting, sample_table), VALUE(added),
                      VALUE(taken));

static GP_STATE_TABLE(pace_table, pace, PART(units, backlog_table), VALUE(next_scalar),
                      VALUE(dma_may_be_running), VALUE(after_ctc2), VALUE(halted_in_pair));

static GP_STATE_TABLE(model_table, model, APART(side), APART(bench), APART(outside),
                      PART(chip, gp_rsp_table), DERIVED(pins), PART(pace, pace_table),
                      APART(outcome));

static void archive_model(side *s, archive *a) {
    rsp_outcome_archive(s, a);
    archive_structs(a, "rsp", model_table(), s, 1);
}

side *rsp_model_side(const bench *b) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step,
                                 .run = run,
                                 .peek = peek,
                                 .verdict_text = rsp_verdict_text,
                                 .archive = archive_model};
    model *m = g_new0(model, 1);
    m->bench = b;
    m->side =
        (side){.ops = &ops, .words = WORD_RANGE(0, R_AT_REST), .progress = &m->outcome.progress};
    return &m->side;
}
