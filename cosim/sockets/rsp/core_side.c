/* A core in the rsp socket: loaded and read back through its host port, watched at its retire port.
 */
#include "sockets/rsp/sides.h"

#include <string.h>

enum { DRAIN_CYCLES = 16, PC_PATTERN = 0xAAC, DMA_WAIT_LIMIT = 1 << 22 };

typedef struct {
    rsp_outcome outcome;
    sample ports[RETIRE_LATENCY]; /* delayed, to line up with the retire port */
    uint32_t clocks, silent, halted;
    bool started, polling;
    bool start_unanswered; /* its `host_ack` must not pass for that of a poll */
} state;

typedef struct {
    side side;
    const bench *bench;
    state state;
} core_side;

static rsp_host host_of(core_side *self) {
    rdram_content *rdram = &self->state.outcome.rdram;
    return (rsp_host){
        self->side.core, {.bytes = rdram->bytes, .size = RDRAM_SIZE}, &rdram->written};
}

static inline uint32_t wide_word(const core *c, uint32_t index, uint32_t word) {
    return ((const uint32_t *)c->pins[index].data)[VECTOR_WORDS - 1 - word];
}

/* As kept_lanes(), for a mask of 16 bytes. The product moves each of four bits to its own byte. */
static inline uint32_t kept_bytes(uint32_t mask, uint32_t word) {
    return ((mask >> (12 - 4 * word) & 15) * 0x204081 & 0x01010101) * 0xFF;
}

static inline void sample_scalar(const core *c, sample *restrict out) {
    uint32_t *words = out->words;
    words[R_SU_PC] = core_get16(c, P_SU_PC);
    words[R_SU_ADDR] = core_get16(c, P_SU_ADDR);
    words[R_SU_REG] = core_get8(c, P_SU_REG);
    words[R_SU_VALUE] = core_get32(c, P_SU_VALUE);
    words[R_SU_MASK] = core_get16(c, P_SU_MASK);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < VECTOR_WORDS; i++)
        words[R_SU_DATA + i] = wide_word(c, P_SU_DATA, i) & kept_bytes(words[R_SU_MASK], i);
    out->valid |= WORD_BIT(R_SU_PC) | WORD_RANGE(R_SU_ADDR, R_VU_MASK);
}

static inline void sample_vector(const core *c, sample *restrict out) {
    uint32_t *words = out->words;
    words[R_VU_PC] = core_get16(c, P_VU_PC);
    words[R_VU_MASK] = core_get8(c, P_VU_MASK);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < VECTOR_WORDS; i++) {
        words[R_VU_DATA + i] = wide_word(c, P_VU_DATA, i) & kept_lanes(words[R_VU_MASK], i);
        words[R_ACC + i] = wide_word(c, P_ACC_HIGH, i);
        words[R_ACC + VECTOR_WORDS + i] = wide_word(c, P_ACC_MID, i);
        words[R_ACC + 2 * VECTOR_WORDS + i] = wide_word(c, P_ACC_LOW, i);
    }
    words[R_FLAGS + GP_VCO] = core_get16(c, P_VCO);
    words[R_FLAGS + GP_VCC] = core_get16(c, P_VCC);
    words[R_FLAGS + GP_VCE] = core_get8(c, P_VCE);
    out->valid |= WORD_BIT(R_VU_PC) | WORD_RANGE(R_VU_MASK, R_HALTED);
}

void rsp_sample_retire(const core *c, sample *restrict out) {
    sample_put(out, R_SU_VALID, core_get8(c, P_SU_VALID));
    sample_put(out, R_VU_VALID, core_get8(c, P_VU_VALID));
    if (out->words[R_SU_VALID])
        sample_scalar(c, out);
    if (out->words[R_VU_VALID])
        sample_vector(c, out);
}

void rsp_sample_ports(const core *c, sample *restrict now) {
    sample_put(now, R_HALTED, core_get8(c, P_HALTED));
    sample_put(now, R_IRQ, core_get8(c, P_IRQ));
    sample_put(now, R_RDRAM_RD, core_get8(c, P_RDRAM_RD));
    sample_put(now, R_RDRAM_WR, core_get8(c, P_RDRAM_WR));
    sample_put(now, R_RDRAM_ADDR, core_get32(c, P_RDRAM_ADDR));
    uint64_t dout = core_get_wide(c, P_RDRAM_DOUT);
    sample_put(now, R_RDRAM_DOUT, (uint32_t)(dout >> 32));
    sample_put(now, R_RDRAM_DOUT + 1, (uint32_t)dout);
}

/* Gives the ports as they were RETIRE_LATENCY clocks ago. */
static void sample_ports(core_side *self, sample *out) {
    sample *now = &self->state.ports[self->state.clocks++ % RETIRE_LATENCY];
    sample_clear(out, R_WORDS);
    out->valid = now->valid;
    memcpy(&out->words[R_HALTED], &now->words[R_HALTED],
           (R_SU_WORD - R_HALTED) * sizeof *out->words);
    now->valid = 0;
    rsp_sample_ports(self->side.core, now);
}

static bool is_running(const core *c, GError **error) {
    return !c->stopped || FAIL(error, EXIT_HUNG, "%s", c->stopped);
}

static bool power_on(side *s, GError **error) {
    core_side *self = (core_side *)s;
    state *now = &self->state;
    rsp_host host = host_of(self);
    now->outcome.progress = (side_progress){0};
    memset(now->ports, 0, sizeof *now - offsetof(state, ports));
    rdram_clear(&now->outcome.rdram);
    host_reset(host, self->bench->reset_clocks);
    host_load(host, GP_RSP_DMEM, self->bench->rsp->memory, RSP_MEMORIES);
    host_write(host, GP_RSP_PC, PC_PATTERN);
    if (host_read(host, GP_RSP_PC) % GP_RSP_MEMORY_SIZE != PC_PATTERN && !s->core->stopped)
        s->core->stopped = "PC does not read back as the host port wrote it";
    host_start(host, self->bench->rsp->entry);
    now->start_unanswered = core_has(s->core, P_HOST_ACK);
    /* Cycle 0 is the first that retires something. */
    for (uint32_t waited = 0; s->strictest != LEVEL_RESULT && !s->core->stopped; waited++) {
        host_settle(host);
        if (core_get(s->core, P_SU_VALID) || core_get(s->core, P_VU_VALID))
            break;
        if (waited == CORE_CLOCKS_PER_CYCLE_LIMIT)
            s->core->stopped = "nothing retires after HALT is cleared";
        now->started |= !core_get8(s->core, P_HALTED);
        now->start_unanswered &= !core_get8(s->core, P_HOST_ACK);
        sample ignored;
        sample_ports(self, &ignored);
        host_edge(host);
    }
    return is_running(s->core, error);
}

static void read_back(core_side *self) {
    rsp_outcome *outcome = &self->state.outcome;
    rsp_host host = host_of(self);
    outcome->status = host_read(host, GP_RSP_REGISTER(GP_SP_STATUS));
    outcome->pc = host_read(host, GP_RSP_PC) % GP_RSP_MEMORY_SIZE;
    outcome->irq = core_get(host.core, P_IRQ);
    host_fetch(host, GP_RSP_DMEM, outcome->memory, RSP_MEMORIES);
    outcome->progress.verdict = VERDICT_HALTED;
}

/* Once the core has halted, asks for DMA_BUSY again and again. Returns whether it is clear. */
static bool poll_dma(core_side *self) {
    core *c = self->side.core;
    state *now = &self->state;
    now->start_unanswered &= !core_get8(c, P_HOST_ACK);
    bool answered = now->polling && (!core_has(c, P_HOST_ACK) || core_get8(c, P_HOST_ACK));
    now->polling = (now->polling && !answered) || (core_get(c, P_HOST_RD) && host_is_ready(c));
    return answered && !(core_get(c, P_HOST_RDATA) & GP_SP_BUSY);
}

static void watch(core_side *self, const sample *out) {
    core *c = self->side.core;
    state *now = &self->state;
    bool retires = out->words[R_SU_VALID] || out->words[R_VU_VALID];
    bool halted = core_get8(c, P_HALTED);
    now->started |= !halted || retires;
    now->halted = halted && now->started && !retires ? now->halted + 1 : 0;
    now->silent =
        retires || (!halted && self->side.strictest == LEVEL_RESULT) ? 0 : now->silent + 1;
    if (now->silent > CORE_CLOCKS_PER_CYCLE_LIMIT && !now->halted)
        c->stopped = now->started ? "nothing retires, and `halted` is low" : "`halted` stays high";
    if (now->halted > DMA_WAIT_LIMIT)
        c->stopped = "DMA_BUSY does not clear, or `host_ack` does not come";
}

static bool step(side *s, sample *out, GError **error) {
    core_side *self = (core_side *)s;
    state *now = &self->state;
    rsp_host host = host_of(self);
    bool at_rest = s->progress->verdict == VERDICT_HALTED;
    core_set32(s->core, P_HOST_ADDR, GP_RSP_REGISTER(GP_SP_STATUS));
    core_set8(s->core, P_HOST_RD,
              !at_rest && !now->polling && !now->start_unanswered && now->halted > DRAIN_CYCLES);
    host_settle(host);
    sample_ports(self, out);
    rsp_sample_retire(s->core, out);
    out->valid &= s->words;
    if (!at_rest)
        watch(self, out);
    bool comes_to_rest = poll_dma(self);
    host_edge(host);
    if (comes_to_rest)
        read_back(self);
    out->words[R_AT_REST] = at_rest || comes_to_rest;
    if (!is_running(s->core, error))
        return false;
    s->progress->cycle++;
    return true;
}

uint64_t rsp_core_words(const core *c) {
    static const struct {
        uint32_t port, partner, word, count;
    } optional[] = {{P_IRQ, P_IRQ, R_IRQ, 1},
                    {P_SU_ADDR, P_SU_VALID, R_SU_ADDR, 1},
                    {P_SU_MASK, P_SU_DATA, R_SU_MASK, 1 + VECTOR_WORDS},
                    {P_VU_MASK, P_VU_DATA, R_VU_MASK, 1 + VECTOR_WORDS},
                    {P_ACC_HIGH, P_VU_VALID, R_ACC, VECTOR_WORDS},
                    {P_ACC_MID, P_VU_VALID, R_ACC + VECTOR_WORDS, VECTOR_WORDS},
                    {P_ACC_LOW, P_VU_VALID, R_ACC + 2 * VECTOR_WORDS, VECTOR_WORDS},
                    {P_VCO, P_VU_VALID, R_FLAGS + GP_VCO, 1},
                    {P_VCC, P_VU_VALID, R_FLAGS + GP_VCC, 1},
                    {P_VCE, P_VU_VALID, R_FLAGS + GP_VCE, 1}};
    static const uint32_t essential[] = {P_SU_VALID, P_SU_PC,    P_SU_REG,
                                         P_SU_VALUE, P_VU_VALID, P_VU_PC};
    uint64_t words = WORD_RANGE(0, R_SU_WORD);
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++) {
        if (!core_has(c, optional[i].port) || !core_has(c, optional[i].partner))
            words &= ~WORD_RANGE(optional[i].word, optional[i].word + optional[i].count);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(essential); i++)
        words &= core_has(c, essential[i]) ? UINT64_MAX : RSP_PORT_WORDS;
    return words;
}

static GP_STATE_TABLE(state_table, state, APART(outcome), PART(ports, sample_table), VALUE(clocks),
                      VALUE(silent), VALUE(halted), VALUE(started), VALUE(polling),
                      VALUE(start_unanswered));

static void archive_side(side *s, archive *a) {
    rsp_outcome_archive(s, a);
    archive_structs(a, "host", state_table(), &((core_side *)s)->state, 1);
}

side *rsp_core_side(const bench *b, core *c) {
    static const side_ops ops = {.power_on = power_on,
                                 .step = step,
                                 .peek = rsp_outcome_peek,
                                 .verdict_text = rsp_verdict_text,
                                 .archive = archive_side};
    core_side *self = g_new0(core_side, 1);
    self->bench = b;
    self->side =
        (side){&ops, c,        rsp_core_words(c), &self->state.outcome.progress, sizeof self->state,
               NULL, LEVEL_BUS};
    if (!(self->side.words & WORD_BIT(R_SU_VALID)))
        self->side.strictest = LEVEL_RESULT;
    return &self->side;
}
