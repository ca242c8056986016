/* The rsp socket's pins in a running simulation as a core. They can be read only once, and may show
 * any number of runs. Cycles are counted from the first that retires something, less long halts. */
#include "check/n64/rsp_mirror.h"
#include "check/n64/rsp_rows.h"

/* More than a report looks ahead, so that it need not wait for the next run. */
enum { IDLE_CYCLES = 128 };

/* All but the retire port, which lags by RETIRE_LATENCY. */
typedef struct {
    sample ports;
    bool is_halted, moves_beat, has_beat, has_access;
    deed beat, access;
} outer_pins;

typedef struct {
    n64_recording base;
    rsp_mirror mirror;
    pin_row row;
    bench bench;
    rsp_program program;
    outer_pins delayed[RETIRE_LATENCY];
    GQueue ready; /* of played_cycle */
    uint64_t cycles, unsure;
    GError *failure; /* it is told once the cycles before it have been given */
    const char *obstacle;
    bool is_timed, has_ended, has_code, in_reset, has_run;
    bool is_starting; /* the host has cleared HALT, and `halted` has yet to fall */
    bool is_owing;    /* it has, and nothing has retired since */
    bool is_hosted;   /* since the last run; the host's effects have no schedule */
    uint32_t idle_for, halted_for, silent_for, host_beats;
    bool is_loaded[RSP_MEMORIES / 4];
} rsp_live;

static outer_pins outer_pins_of(const pin_row *row) {
    const core *c = &row->pins;
    bool writes = rsp_row_is_written(c);
    outer_pins now = {.is_halted = core_get(c, P_HALTED),
                      .moves_beat = core_get(c, P_RDRAM_RD) || core_get(c, P_RDRAM_WR),
                      .has_beat = core_get(c, P_RDRAM_RD),
                      .has_access = writes || (core_get(c, P_HOST_RD) && host_is_ready(c)),
                      .beat = {DEED_BEAT, core_get(c, P_RDRAM_ADDR) & ~(BEAT - 1U),
                               core_get_wide(c, P_RDRAM_DIN), 0},
                      .access = {writes ? DEED_WRITE : DEED_READ, core_get(c, P_HOST_ADDR) & ~3U,
                                 core_get(c, P_HOST_WDATA), 0}};
    rsp_row_ports(row, &now.ports);
    return now;
}

static void note_write(rsp_live *t, uint32_t addr, uint32_t value) {
    bool fetches = addr == GP_RSP_REGISTER(GP_SP_READ_LENGTH);
    if (addr < GP_RSP_REGISTERS)
        t->is_loaded[addr % RSP_MEMORIES / 4] = true;
    t->has_code |= addr < GP_RSP_REGISTERS && addr & GP_RSP_IMEM && value;
    if (fetches || addr == GP_RSP_REGISTER(GP_SP_WRITE_LENGTH))
        t->host_beats += beats_of_transfer(value);
    if (addr == GP_RSP_REGISTER(GP_SP_STATUS) && value & (GP_SP_CLEAR_HALT | GP_SP_SET_HALT))
        t->is_starting = t->is_owing = !(value & GP_SP_SET_HALT);
    t->is_hosted = true;
}

static void note_outer_pins(rsp_live *t, outer_pins *was) {
    deed *access = &was->access;
    bool changes = access->kind == DEED_WRITE || access->addr == GP_RSP_REGISTER(GP_SP_SEMAPHORE);
    bool delays_dma = t->is_timed && access->addr < GP_RSP_REGISTERS;
    was->beat.cycle = access->cycle = t->cycles;
    t->host_beats -= was->moves_beat && t->host_beats;
    t->is_starting &= was->is_halted;
    t->has_code |= was->has_beat && was->beat.data;
    if (was->has_beat)
        rsp_mirror_note(&t->mirror, was->beat);
    if (!was->has_access)
        return;
    t->is_hosted |= was->is_halted && delays_dma;
    if (!was->is_halted && (changes || delays_dma)) {
        t->obstacle = "the host has disturbed a running RSP, which the checker cannot follow; all "
                      "before this agrees";
    } else if (changes) {
        rsp_mirror_note(&t->mirror, *access);
        if (access->kind == DEED_WRITE)
            note_write(t, access->addr, (uint32_t)access->data);
    }
}

static void note_reset(rsp_live *t) {
    if (!t->in_reset)
        rsp_mirror_note(&t->mirror, (deed){.kind = DEED_RESET, .cycle = t->cycles});
    memset(t->delayed, 0, sizeof t->delayed);
    t->obstacle = NULL;
    t->has_run = t->is_starting = t->is_owing = false;
    t->host_beats = t->silent_for = 0;
}

static const char *why_unjudged(const rsp_live *t) {
    if (!t->has_code)
        return "the RSP runs, but the host port has loaded no program; give --rom";
    if (t->is_timed && t->host_beats)
        return "the RSP runs before the host's DMA is done; give --level instr";
    return t->obstacle;
}

static bool is_alive(rsp_live *t, bool retires, GError **error) {
    bool is_due = t->is_starting || !core_get(&t->row.pins, P_HALTED);
    t->silent_for = is_due && !retires ? t->silent_for + 1 : 0;
    t->halted_for = is_due || retires ? 0 : MIN(t->halted_for + 1, IDLE_CYCLES);
    t->is_owing &= !retires;
    if (t->is_owing && t->halted_for > DRAIN_CYCLES && !t->obstacle)
        return FAIL(error, EXIT_HUNG,
                    "it has halted again, and retired nothing since it was started");
    return t->silent_for <= CORE_CLOCKS_PER_CYCLE_LIMIT ||
           FAIL(error, EXIT_HUNG, "%s",
                t->is_starting ? "`halted` stays high" : "nothing retires, and `halted` is low");
}

static bool take_row(rsp_live *t, GError **error) {
    const core *c = &t->row.pins;
    bool retires = rsp_row_retires(c), resets = core_get(c, PIN_RST);
    if (resets)
        note_reset(t);
    t->in_reset = resets;
    if (resets)
        return true;
    outer_pins *slot = &t->delayed[t->base.table->rows % RETIRE_LATENCY], was = *slot;
    *slot = outer_pins_of(&t->row);
    note_outer_pins(t, &was);
    if (retires && why_unjudged(t))
        return refuse_row(t->base.table, why_unjudged(t), error);
    if (!is_alive(t, retires, error))
        return false;
    t->has_run |= retires;
    t->is_hosted &= !retires || was.is_halted;
    t->idle_for =
        was.is_halted && !retires && !was.moves_beat ? MIN(t->idle_for + 1, IDLE_CYCLES) : 0;
    if (!t->has_run || t->idle_for == IDLE_CYCLES || t->obstacle)
        return true;
    played_cycle now = {.samples[CORE] = was.ports};
    now.samples[CORE].valid *= !t->is_hosted;
    now.samples[CORE].words[R_AT_REST] = t->halted_for > DRAIN_CYCLES;
    if (!rsp_row_retired(&t->base, &t->row, t->is_timed, &now, error))
        return false;
    now.checked *= retires || !t->is_hosted;
    t->unsure += rsp_row_is_unsure(&t->row);
    t->cycles++;
    g_queue_push_tail(&t->ready, g_memdup2(&now, sizeof now));
    return true;
}

static bool read_ahead(rsp_mirror *mirror) {
    rsp_live *t = (rsp_live *)((char *)mirror - offsetof(rsp_live, mirror));
    t->has_ended = t->has_ended || !pin_row_next(&t->row, t->base.table, &t->failure) ||
                   !take_row(t, &t->failure);
    return !t->has_ended;
}

static bool advance(n64_recording *self, played_cycle *out, GError **error) {
    rsp_live *t = (rsp_live *)self;
    while (!t->ready.length && read_ahead(&t->mirror))
        continue;
    g_autofree played_cycle *next = g_queue_pop_head(&t->ready);
    if (next) {
        next->told = out->told;
        *out = *next;
    } else if (t->failure) {
        g_propagate_error(error, g_steal_pointer(&t->failure));
    }
    return next;
}

static bool account(const n64_recording *self, GString *notes, json_t *json) {
    const rsp_live *t = (const rsp_live *)self;
    rsp_rows_account(self, t->unsure, notes, json);
    if (t->is_owing && g_str_equal(json_string_value(json_object_get(json, "result")), "agreed"))
        g_string_append(notes, "ended:   before the last run retired anything\n");
    if (json_object_get(json, "first") && !t->mirror.program &&
        memchr(t->is_loaded, false, sizeof t->is_loaded))
        g_string_append(notes,
                        "note:    memory that neither the host port nor DMA has written is taken "
                        "as 0; if the bench fills it directly, give --rom and --dmem\n");
    return false;
}

static void clear(n64_recording *self) {
    rsp_live *t = (rsp_live *)self;
    rsp_mirror_clear(&t->mirror);
    g_queue_clear_full(&t->ready, g_free);
    g_clear_error(&t->failure);
}

n64_recording *rsp_live_recording(const char *name, table_layout layout, const rsp_program *program,
                                  level at, GError **error) {
    rsp_live *t = g_new0(rsp_live, 1);
    g_autoptr(n64_recording) self = &t->base;
    layout.columns = rsp_ports;
    t->is_timed = at == LEVEL_BUS;
    t->has_code = program;
    t->bench.rsp = &t->program;
    *self = (n64_recording){.advance = advance,
                            .account = account,
                            .clear = clear,
                            .unit = t->is_timed ? "cycles" : "instructions",
                            .why_nothing = "the RSP has retired nothing",
                            .socket_judge = &rsp_judge,
                            .model = rsp_model_side(&t->bench),
                            .table = cycle_table_open(name, &layout, error)};
    if (!self->table)
        return NULL;
    if (program)
        t->program = *program;
    t->mirror = (rsp_mirror){.program = program ? &t->program : NULL, .read_ahead = read_ahead};
    rsp_mirror_attach(&t->mirror, self->model);
    pin_row_attach(&t->row, self->table, rsp_ports);
    self->words = rsp_row_words(&t->row, self->table);
    return g_steal_pointer(&self);
}
