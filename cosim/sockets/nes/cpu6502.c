/* A lone CPU core, inside a C console or on flat memory. */
#include "sockets/nes/judge.h"
#include "sockets/nes/midpoint.h"
#include "sockets/nes/model.h"
#include "sockets/nes/taps.h"
#include "sockets/socket.h"

#include <string.h>

enum { PIN_NMI = PIN_FIRST_OWN, PIN_IRQ, PIN_RDY, PIN_DIN, CPU };

static const port_spec ports[] = {
    COMMON_PORTS, IN("nmi", 1), IN("irq", 1), IN("rdy", 1), IN("din", 8), CPU_TAP_PORTS, {0},
};

enum { START_CYCLE_LIMIT = 100, SETTLE_LIMIT = 4, PREAMBLE_SIZE = 13, OPCODE_NOP = 0xEA };

/* What the core sees from reset until its first fetch that counts. The board stands still. */
typedef struct {
    uint16_t target;
    uint16_t last_read; /* only after this is a read of `target` that fetch */
    bool armed;
    /* Cores have no back door to their registers, so a few instructions load them. */
    bool has_preamble;
    uint16_t preamble_addr;
    uint8_t preamble[PREAMBLE_SIZE];
    uint8_t flags;
} run_up;

static bool has_arrived(const run_up *start, gp_cpu_bus bus) {
    return start->armed && bus.addr == start->target && !bus.we;
}

static uint8_t run_up_byte(const board *self, const run_up *start, uint16_t addr) {
    if (!start->has_preamble)
        return board_peek(&self->side, addr);
    if ((uint16_t)(addr - start->preamble_addr) < PREAMBLE_SIZE)
        return start->preamble[addr - start->preamble_addr];
    if (addr >= GP_VECTOR_NMI)
        return (uint8_t)(start->preamble_addr >> (addr % 2 * 8));
    return addr >> 8 == GP_STACK_PAGE >> 8 ? start->flags /* for the PLP */ : OPCODE_NOP;
}

static gp_cpu_inputs inputs_for(const board *self, const run_up *start, gp_cpu_bus bus) {
    if (!start || has_arrived(start, bus))
        return board_preview(self, bus);
    return (gp_cpu_inputs){.din = bus.we ? bus.dout : run_up_byte(self, start, bus.addr),
                           .rdy = true};
}

static void drive_inputs(board *self, const run_up *start, gp_cpu_bus bus) {
    core *c = self->side.core;
    gp_cpu_inputs in = inputs_for(self, start, bus);
    core_set(c, PIN_DIN, self->bench->read_latency ? self->state->last_din : in.din);
    core_set(c, PIN_NMI, in.nmi && !self->state->nmi_masked);
    core_set(c, PIN_IRQ, in.irq);
    core_set(c, PIN_RDY, in.rdy);
}

/* The low half of a clock. The inputs follow the address, which may in turn follow them. */
static gp_cpu_bus settle(board *self, const run_up *start) {
    core *c = self->side.core;
    gp_cpu_bus bus = tap_cpu_bus(c, CPU);
    for (uint32_t round = 0; round < SETTLE_LIMIT; round++) {
        gp_cpu_bus before = bus;
        drive_inputs(self, start, bus);
        core_clock(c, false);
        bus = tap_cpu_bus(c, CPU);
        if (bus.addr == before.addr && bus.we == before.we && bus.dout == before.dout &&
            bus.sync == before.sync)
            break;
    }
    return bus;
}

/* Clocks the core to just before the edge that ends its cycle. */
static bool reach_cycle_end(board *self, const run_up *start, gp_cpu_bus *bus, GError **error) {
    core *c = self->side.core;
    for (uint32_t clock = 0; clock < CORE_CLOCKS_PER_CYCLE_LIMIT && !c->stopped; clock++) {
        *bus = settle(self, start);
        if (core_get(c, CPU + TAP_CYC) && !c->stopped)
            return true;
        core_clock(c, true);
    }
    return stalled(self, error);
}

static bool reset_and_run_up(board *self, uint32_t reset_pin, run_up start, GError **error) {
    core *c = self->side.core;
    run_up in_reset = start;
    in_reset.armed = false;
    core_set(c, reset_pin, true);
    for (uint32_t clock = 0; clock < self->bench->reset_clocks; clock++) {
        self->state->last_din = inputs_for(self, &in_reset, settle(self, &in_reset)).din;
        core_clock(c, true);
    }
    core_set(c, reset_pin, false);

    g_autoptr(GString) seen = g_string_new(NULL);
    for (uint32_t cycle = 0; cycle < START_CYCLE_LIMIT; cycle++) {
        gp_cpu_bus bus = {0};
        if (!reach_cycle_end(self, &start, &bus, error))
            return false;
        if (has_arrived(&start, bus))
            return true;
        self->state->last_din = inputs_for(self, &start, bus).din;
        start.armed |= bus.addr == start.last_read;
        if (cycle < 12)
            g_string_append_printf(seen, " %04X", bus.addr);
        core_clock(c, true);
    }
    return FAIL(error, EXIT_HUNG,
                "in %d cycles from reset it never fetched from $%04X; its "
                "addresses began%s",
                START_CYCLE_LIMIT, start.target, seen->str);
}

static run_up through_preamble(gp_cpu_registers reg) {
    uint16_t addr = reg.pc >> 14 == 2 ? 0x4800 : 0x8800;
    return (run_up){
        .target = reg.pc,
        .last_read = addr + PREAMBLE_SIZE - 1,
        .has_preamble = true,
        .preamble_addr = addr,
        /* LDX #s-1; TXS; LDA #a; LDX #x; LDY #y; PLP; JMP pc */
        .preamble = {0xA2, reg.s - 1, 0x9A, 0xA9, reg.a, 0xA2, reg.x, 0xA0, reg.y, 0x28, 0x4C,
                     (uint8_t)reg.pc, reg.pc >> 8},
        .flags = reg.p,
    };
}

static bool start_from_vector(board *self, uint32_t reset_pin, GError **error) {
    run_up start = {.target = self->state->nes.cpu.reg.pc, .last_read = GP_VECTOR_RESET + 1};
    if (reset_and_run_up(self, reset_pin, start, NULL))
        return true;
    /* Some cores read the vector during reset, and show no sequence after it. */
    if (reset_pin == PIN_RST)
        core_power_cycle(self->side.core);
    start.armed = true;
    return reset_and_run_up(self, reset_pin, start, error);
}

static bool power_on(side *s, GError **error) {
    board *self = board_of(s);
    board_power_on(self);
    core_power_cycle(s->core);
    if (self->bench->midpoint)
        return midpoint_load(self, error);
    if (self->bench->flat)
        return reset_and_run_up(self, PIN_RST, through_preamble(self->bench->flat->start), error);
    return start_from_vector(self, PIN_RST, error);
}

static bool step(side *s, sample *out, GError **error) {
    board *self = board_of(s);
    gp_cpu_bus bus = {0};
    gp_nes_pins pins;
    if (!reach_cycle_end(self, NULL, &bus, error))
        return false;
    board_tick(self, bus, &pins);
    if (pins.inputs.rdy)
        self->state->last_din = pins.inputs.din;
    self->state->nmi_masked &= pins.inputs.nmi;
    sample_bus(out, bus, pins.inputs);
    tap_registers(s->core, CPU, out);
    out->valid &= s->words;
    core_clock(s->core, true);
    if (!board_end_cycle(self, pins.bus.sync))
        return true;
    gp_nes_reset(&self->state->nes, self->bench->rom);
    return require_soft_rst(s->core, error) && start_from_vector(self, PIN_SOFT_RST, error);
}

static bool is_quiet(const gp_nes *nes) {
    const gp_cpu_interrupts *in = &nes->cpu.interrupts;
    return nes->cpu.bus.sync && !nes->cpu.stalled && !gp_nes_dma_asks(nes) && !in->taken &&
           !in->nmi_pending && in->nmi_sample == in->nmi_edge_used;
}

/* The model keeps to its own course, and the core joins it with a copy of its console. */
static bool restart_core(lockstep *run) {
    board *model = board_of(run->sides[MODEL]);
    board *self = board_of(run->sides[CORE]);
    while (!is_quiet(&model->state->nes)) {
        if (!lockstep_sample(run, MODEL, model->state->progress.cycle)->valid)
            return false;
    }
    const gp_cpu *cpu = &model->state->nes.cpu;
    model->state->follow = (follow_state){.next_write = model->state->progress.cycle};
    memcpy(self->state, model->state, self->side.state_size);
    if (self->bench->rom)
        self->video = model->video;
    /* An NMI that has been served would be a new edge to a core just out of reset. */
    self->state->nmi_masked = cpu->interrupts.nmi_sample;
    core_power_cycle(self->side.core);
    return reset_and_run_up(self, PIN_RST, through_preamble(cpu->reg), NULL);
}

static side *attach(const bench *b, core *c) {
    static const side_ops ops = {
        .power_on = power_on, .step = step, .archive = board_archive, BOARD_OPS};
    side *s = &board_new(&ops, b, c, 0)->side;
    s->words = WORD_RANGE(W_ADDR, W_STEP) & ~absent_cpu_words(c, CPU);
    return s;
}

static const judge cpu_judge = {.table = &cpu6502_probes, .restart_core = restart_core, NES_JUDGE};

const socket_type cpu6502_socket = {"cpu6502",         ports,  &cpu_judge,
                                    model_at_cpu_pins, attach, &nes_chip};
