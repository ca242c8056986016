/* A trace of the rsp socket's pins as a core. A first reading finds what the model starts with: the
 * memories as the host port loaded them, and RDRAM as DMA found it. */
#include "check/n64/recording.h"
#include "check/n64/rsp_rows.h"

#include <string.h>

typedef struct {
    n64_recording base;
    pin_row row;
    bench bench;
    rsp_program program;
    bool is_loaded[RSP_MEMORIES];
    bool beat_is_seen[RDRAM_SIZE / BEAT];
    uint64_t first_row, last_row; /* that retires something; that can be judged */
    const char *obstacle;         /* after the last */
    bool was_halted, is_timed;
    sample ports[RETIRE_LATENCY];
    uint32_t halted_for;
    uint64_t unsure;
} rsp_trace;

static void note_loading(rsp_trace *t) {
    const core *c = &t->row.pins;
    uint32_t addr = core_get(c, P_HOST_ADDR) & ~3U, value = core_get(c, P_HOST_WDATA);
    uint32_t start = GP_SP_CLEAR_HALT | GP_SP_SET_HALT | GP_SP_CLEAR_BROKE | GP_SP_CLEAR_IRQ;
    /* From SSTEP up, every other bit clears a flag, which reset has done already. */
    uint32_t harmless = start | 0x00AAAAA0;
    t->was_halted |= core_get(c, PIN_RST) || core_get(c, P_HALTED) || rsp_row_is_written(c);
    if (!rsp_row_is_written(c) || (t->base.table->present & HOST_PINS) != HOST_PINS)
        return;
    for (uint32_t i = 0; addr < GP_RSP_REGISTERS && i < 4; i++) {
        t->program.memory[addr % RSP_MEMORIES + i] = (uint8_t)(value >> (24 - 8 * i));
        t->is_loaded[addr % RSP_MEMORIES + i] = !(t->row.unknown & HOST_PINS);
    }
    if (addr == GP_RSP_PC)
        t->program.entry = value % GP_RSP_MEMORY_SIZE & ~3U;
    else if (addr >= GP_RSP_REGISTERS &&
             (addr != GP_RSP_REGISTER(GP_SP_STATUS) || value & ~harmless))
        t->obstacle = "the host has set up DMA or SP_STATUS, which a trace of pins cannot follow";
}

/* The model's RDRAM starts as each beat was first read, unless DMA had written it by then. */
static void note_dma(rsp_trace *t, uint8_t *now) {
    const core *c = &t->row.pins;
    uint32_t addr = core_get(c, P_RDRAM_ADDR) & ~(BEAT - 1U);
    bool writes = core_get(c, P_RDRAM_WR);
    if ((t->base.table->present & DMA_PINS) != DMA_PINS || addr >= RDRAM_SIZE ||
        !(writes || core_get(c, P_RDRAM_RD)) || t->row.unknown & PIN_BIT(P_RDRAM_ADDR))
        return;
    uint64_t data = GUINT64_TO_BE(core_get_wide(c, writes ? P_RDRAM_DOUT : P_RDRAM_DIN));
    if (!writes && !t->beat_is_seen[addr / BEAT])
        memcpy(rsp_outcome_of(t->base.model)->rdram.bytes + addr, &data, BEAT);
    else if (!writes && memcmp(now + addr, &data, BEAT) != 0)
        t->obstacle = "something other than the RSP has changed RDRAM";
    memcpy(now + addr, &data, BEAT);
    t->beat_is_seen[addr / BEAT] = true;
}

static const char *disturbance(const rsp_trace *t) {
    const core *c = &t->row.pins;
    uint32_t addr = core_get(c, P_HOST_ADDR);
    bool read_matters =
        addr == GP_RSP_REGISTER(GP_SP_SEMAPHORE) || (t->is_timed && addr < GP_RSP_REGISTERS);
    if (core_get(c, PIN_RST) || rsp_row_is_written(c) || (core_get(c, P_HOST_RD) && read_matters))
        return "the host has reset, restarted or disturbed the RSP; only one undisturbed run can "
               "be judged from pins, and all before this agrees";
    if (t->is_timed && core_get(c, P_DP_RD) && core_get(c, P_DP_RDATA))
        return "the RSP has read an RDP's register; give --level instr";
    return NULL;
}

/* Junk is left for the second reading, which may find a difference before it. */
static void read_first(rsp_trace *t) {
    cycle_table *table = t->base.table;
    g_autofree uint8_t *rdram = g_malloc0(RDRAM_SIZE);
    while (!t->obstacle && pin_row_next(&t->row, table, NULL)) {
        t->last_row = table->rows - 1;
        if (!t->first_row && rsp_row_retires(&t->row.pins))
            t->first_row = table->rows;
        if (!t->first_row) {
            note_loading(t);
            continue;
        }
        t->obstacle = disturbance(t);
        note_dma(t, rdram);
    }
    t->last_row += !t->obstacle;
}

/* Runs the program with two fillings of all that the trace has not shown. */
static bool needs_unshown_memory(const rsp_trace *t) {
    g_autofree gp_rsp *chips = g_new(gp_rsp, 2);
    g_autofree uint8_t *rdram = g_malloc((size_t)2 * RDRAM_SIZE);
    bool shows_dma = (t->base.table->present & DMA_PINS) == DMA_PINS;
    for (size_t i = 0; i < 2; i++) {
        uint8_t memory[RSP_MEMORIES];
        for (uint32_t at = 0; at < RSP_MEMORIES; at++)
            memory[at] = t->is_loaded[at] ? t->program.memory[at] : (uint8_t)-i;
        memcpy(rdram + i * RDRAM_SIZE, rsp_outcome_of(t->base.model)->rdram.bytes, RDRAM_SIZE);
        if (i && !shows_dma)
            memset(rdram + RDRAM_SIZE, UINT8_MAX, RDRAM_SIZE);
        gp_rsp_power(&chips[i]);
        gp_rsp_load(&chips[i], GP_RSP_DMEM, memory, RSP_MEMORIES);
        gp_rsp_write(&chips[i], GP_RSP_PC, t->program.entry);
        gp_rsp_write(&chips[i], GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    }
    for (uint64_t row = t->first_row; row <= t->last_row && !gp_rsp_at_rest(chips); row++) {
        sample seen[2] = {0};
        for (size_t i = 0; i < 2; i++) {
            gp_rsp_pins pins;
            gp_rsp_tick(&chips[i], (gp_rdram){.bytes = rdram + i * RDRAM_SIZE, .size = RDRAM_SIZE},
                        &pins);
            rsp_put_group(&chips[i], &pins, &seen[i]);
            rsp_put_dma(&pins, &seen[i]);
        }
        if (memcmp(seen[0].words, seen[1].words, sizeof seen->words) != 0)
            return true;
    }
    return false;
}

/* Gives the ports as they were RETIRE_LATENCY rows ago, as probes already have them. */
static bool next_row(rsp_trace *t, sample *out, GError **error) {
    if (!pin_row_next(&t->row, t->base.table, error))
        return false;
    sample *now = &t->ports[t->base.table->rows % RETIRE_LATENCY];
    *out = *now;
    rsp_row_ports(&t->row, now);
    if (t->base.table->is_probes)
        *out = *now;
    return true;
}

static bool advance(n64_recording *self, played_cycle *out, GError **error) {
    rsp_trace *t = (rsp_trace *)self;
    const core *c = &t->row.pins;
    sample *s = &out->samples[CORE];
    do {
        if (!next_row(t, s, error))
            return false;
        if (self->table->rows > t->last_row && rsp_row_retires(c))
            return refuse_row(self->table, t->obstacle, error);
    } while (!t->first_row || self->table->rows < t->first_row || self->table->rows > t->last_row);
    if (!rsp_row_retired(self, &t->row, t->is_timed, out, error))
        return false;
    if (self->table->rows == t->first_row && !t->was_halted &&
        core_get(c, P_SU_PC) != t->program.entry && core_get(c, P_VU_PC) != t->program.entry)
        return refuse_row(self->table,
                          "the trace starts in mid-run; an RSP's pins must be "
                          "recorded from the program's start",
                          error);
    t->halted_for = core_get(c, P_HALTED) && !rsp_row_retires(c) ? t->halted_for + 1 : 0;
    s->words[R_AT_REST] = t->halted_for > DRAIN_CYCLES;
    t->unsure += rsp_row_is_unsure(&t->row);
    return true;
}

static bool account(const n64_recording *self, GString *notes, json_t *json) {
    const rsp_trace *t = (const rsp_trace *)self;
    rsp_rows_account(self, t->unsure, notes, json);
    return self->table->was_cut;
}

n64_recording *rsp_pins_recording(const char *path, table_layout layout, const rsp_program *program,
                                  level at, GError **error) {
    rsp_trace *t = g_new0(rsp_trace, 1);
    g_autoptr(n64_recording) self = &t->base;
    layout.columns = rsp_ports;
    t->is_timed = at == LEVEL_BUS;
    t->bench.rsp = &t->program;
    *self = (n64_recording){.advance = advance,
                            .account = account,
                            .unit = t->is_timed ? "cycles" : "instructions",
                            .why_nothing = "nothing retires in the trace",
                            .socket_judge = &rsp_judge,
                            .model = rsp_model_side(&t->bench),
                            .table = cycle_table_open(path, &layout, error)};
    if (!self->table)
        return NULL;
    pin_row_attach(&t->row, self->table, rsp_ports);
    if (!pin_row_require(&t->row, self->table, RETIRE_PINS, "of the retire port", error) ||
        !pin_row_require(&t->row, self->table, program ? 0 : HOST_PINS,
                         "which show the program unless --rom gives it", error))
        return NULL;
    if (program)
        t->program = *program;
    read_first(t);
    if (!program && t->first_row && needs_unshown_memory(t)) {
        set_error(error, EXIT_BAD_INPUT,
                  "%s does not show all the memory that its program uses; give --rom", path);
        return NULL;
    }
    self->words = rsp_row_words(&t->row, self->table);
    cycle_table_free(self->table);
    self->table = cycle_table_open(path, &layout, error);
    return self->table ? g_steal_pointer(&self) : NULL;
}
