#include "check/n64/rsp_mirror.h"

#include "check/n64/rsp_rows.h"

enum { LENGTH_MASK = 0xFF8, DRAM_MASK = 0xFFFFF8 };

static uint32_t beats_of_row(uint32_t length) {
    return (length & LENGTH_MASK) / BEAT + 1;
}

uint32_t beats_of_transfer(uint32_t length) {
    return beats_of_row(length) * ((uint8_t)(length >> 12) + 1);
}

/* Returns its address. */
static uint32_t take_beat(rsp_mirror *self) {
    g_autofree deed *beat = g_queue_pop_head(&self->beats);
    uint64_t bytes = GUINT64_TO_BE(beat->data);
    if (beat->addr < RDRAM_SIZE)
        memcpy(rsp_outcome_of(self->model)->rdram.bytes + beat->addr, &bytes, BEAT);
    return beat->addr;
}

static const deed *next_beat(rsp_mirror *self) {
    const deed *next = g_queue_peek_head(&self->beats);
    return next && next->kind == DEED_BEAT ? next : NULL;
}

static bool await_beat(rsp_mirror *self, uint32_t addr) {
    for (uint32_t waited = 0; waited < CORE_CLOCKS_PER_CYCLE_LIMIT; waited++) {
        if (next_beat(self)) {
            if (take_beat(self) == addr)
                return true;
        } else if (self->beats.length || !self->read_ahead(self)) {
            break;
        }
    }
    return false;
}

/* The model is about to move at once what the core has yet to read. */
static void gather_transfer(rsp_outside *outside, uint32_t length) {
    rsp_mirror *self = (rsp_mirror *)outside;
    uint32_t addr = self->chip->dma.waiting.dram_addr;
    for (uint32_t done = 1; done <= beats_of_transfer(length) && await_beat(self, addr); done++) {
        uint32_t skip = done % beats_of_row(length) ? 0 : length >> 20 & LENGTH_MASK;
        addr = (addr + BEAT + skip) & DRAM_MASK;
    }
}

static void mirror_reset(rsp_mirror *self) {
    while (next_beat(self))
        take_beat(self);
    g_free(g_queue_pop_head(&self->beats));
    rsp_model_reset(self->model);
    self->is_released = self->program;
    if (self->program)
        gp_rsp_write(self->chip, GP_RSP_PC, self->program->entry);
}

static void mirror_write(rsp_mirror *self, uint32_t addr, uint32_t value) {
    bool fetches = addr == GP_RSP_REGISTER(GP_SP_READ_LENGTH);
    uint32_t halt_bits = value & (GP_SP_CLEAR_HALT | GP_SP_SET_HALT);
    if (addr == GP_RSP_REGISTER(GP_SP_STATUS)) {
        if (halt_bits == GP_SP_CLEAR_HALT || halt_bits == GP_SP_SET_HALT)
            self->is_released = halt_bits == GP_SP_CLEAR_HALT;
        value &= ~halt_bits;
    }
    if (fetches)
        gather_transfer(&self->outside, value);
    gp_rsp_write(self->chip, addr, value);
    if (fetches || addr == GP_RSP_REGISTER(GP_SP_WRITE_LENGTH))
        rsp_model_finish_dma(self->model);
}

/* The core may take any time to start and to drain, so an access waits for the model to halt. */
static void mirror_accesses(rsp_mirror *self, bool core_retires) {
    uint64_t cycle = self->model->progress->cycle;
    for (const deed *next; (next = g_queue_peek_head(&self->accesses)) && next->cycle <= cycle;) {
        bool is_halted = self->chip->status & GP_SP_HALT;
        if (next->kind != DEED_RESET && (!is_halted || (self->chip->dma.busy && !core_retires)))
            return;
        g_autofree deed *now = g_queue_pop_head(&self->accesses);
        if (now->kind == DEED_RESET)
            mirror_reset(self);
        else if (now->kind == DEED_READ)
            gp_rsp_read(self->chip, now->addr);
        else
            mirror_write(self, now->addr, (uint32_t)now->data);
    }
}

/* A reset does not wait, and so neither can what came before it. */
static void halt_for_reset(rsp_mirror *self) {
    for (const GList *at = self->accesses.head; at; at = at->next) {
        const deed *next = at->data;
        if (next->cycle > self->model->progress->cycle)
            return;
        if (next->kind == DEED_RESET) {
            rsp_model_reset(self->model);
            return;
        }
    }
}

static void before_cycle(rsp_outside *outside) {
    rsp_mirror *self = (rsp_mirror *)outside;
    lockstep *run = self->model->run;
    uint64_t cycle = self->model->progress->cycle;
    const sample *theirs = lockstep_sample(run, CORE, cycle);
    bool core_retires = theirs->words[R_SU_VALID] || theirs->words[R_VU_VALID];
    if (!gp_rsp_at_rest(self->chip))
        halt_for_reset(self);
    mirror_accesses(self, core_retires);
    if (core_retires && self->is_released) {
        self->is_released = false;
        gp_rsp_write(self->chip, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    }
    /* Below level bus, a beat is kept for the transfer that asks for it. */
    uint32_t kept_for = run->how.level == LEVEL_BUS ? 0 : CORE_CLOCKS_PER_CYCLE_LIMIT;
    while (next_beat(self) && next_beat(self)->cycle + kept_for <= cycle)
        take_beat(self);
    /* The bench may have an RDP, so what MFC0 reads of one is taken on the core's word. */
    for (size_t i = 0; i < G_N_ELEMENTS(self->chip->dp_registers); i++)
        self->chip->dp_registers[i] = theirs->words[R_SU_VALUE];
}

void rsp_mirror_note(rsp_mirror *self, deed done) {
    if (done.kind != DEED_BEAT)
        g_queue_push_tail(&self->accesses, g_memdup2(&done, sizeof done));
    if (done.kind == DEED_BEAT || done.kind == DEED_RESET)
        g_queue_push_tail(&self->beats, g_memdup2(&done, sizeof done));
}

void rsp_mirror_attach(rsp_mirror *self, side *model) {
    self->outside = (rsp_outside){before_cycle, gather_transfer};
    self->model = model;
    self->chip = rsp_model_attach(model, &self->outside);
    rsp_mirror_note(self, (deed){.kind = DEED_RESET});
}

void rsp_mirror_clear(rsp_mirror *self) {
    g_queue_clear_full(&self->accesses, g_free);
    g_queue_clear_full(&self->beats, g_free);
}
