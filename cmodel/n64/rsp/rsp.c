/* The plain tick: issue, execute, DMA. */
#include "scalar.h"

#include <string.h>

enum { FILL_CYCLES = 2 };

static rsp_bytes scalar_store_bytes(gp_rsp_op op, uint32_t addr, uint32_t value) {
    uint32_t size = op == GP_RSP_SB ? 1 : op == GP_RSP_SH ? 2 : 4;
    rsp_bytes stored = {0};
    for (uint32_t i = 0; i < size; i++)
        rsp_put(&stored, addr + i, value >> 8 * (size - 1 - i));
    return stored;
}

static scalar_effect execute_scalar(gp_rsp *rsp, const gp_rsp_decoded *in, gp_rsp_pins *pins) {
    gp_rsp_form form = gp_rsp_operations[in->op].form;
    uint32_t addr = (rsp->r[in->s] + (uint32_t)in->immediate) & ADDR_MASK;
    rsp_bytes moved = {0};
    if (form == GP_FORM_VECTOR_LOAD)
        moved = gp_rsp_vector_load(rsp, in, addr);
    else if (form == GP_FORM_VECTOR_STORE)
        moved = gp_rsp_vector_store(rsp, in, addr);
    else if (form == GP_FORM_STORE)
        moved = scalar_store_bytes(in->op, addr, rsp->r[in->t]);
    else if (in->op == GP_RSP_MTC2)
        moved = gp_rsp_move_to_vector(&rsp->vu.v[in->d], in->e, rsp->r[in->t]);
    scalar_effect effect = in->op == GP_RSP_MFC0 ? result(in->t, rsp_read_register(rsp, in->d & 15))
                                                 : scalar_execute(rsp, in->op, in, rsp->pc);
    if (effect.reg)
        rsp->r[effect.reg] = effect.value;

    pins->su.valid = true;
    pins->su.accesses_dmem = RSP_ACCESSES_DMEM(form);
    pins->su.pc = rsp->pc;
    pins->su.word = in->word;
    pins->su.addr = (uint16_t)addr;
    pins->su.reg = (uint8_t)effect.reg;
    pins->su.value = effect.value;
    pins->su.mask = moved.mask;
    memcpy(pins->su.data, moved.data, sizeof moved.data);
    return effect;
}

static void execute(gp_rsp *rsp, gp_rsp_pins *pins) {
    const gp_rsp_decoded *in = &rsp->imem[rsp->pc / 4];
    scalar_effect effect = {0};
    if (gp_rsp_is_vector(in->op)) {
        pins->vector_first = !pins->su.valid;
        pins->vu.valid = true;
        pins->vu.pc = rsp->pc;
        pins->vu.word = in->word;
        pins->vu.mask = gp_rsp_vector_plain(&rsp->vu, in);
        pins->vu.data = rsp->vu.v[in->d];
    } else {
        effect = execute_scalar(rsp, in, pins);
    }
    rsp->instructions++;
    rsp->pc = rsp->jumps ? rsp->target : (rsp->pc + 4) & PC_MASK;
    rsp->in_bubble = rsp->jumps;
    rsp->odd_target = rsp->jumps && (rsp->pc & 4);
    rsp->in_delay_slot = effect.branches;
    rsp->jumps = effect.jumps;
    rsp->target = effect.jumps ? (uint16_t)effect.target : 0;
}

static void land_status(gp_rsp *rsp, gp_rsp_pins *pins, bool single_steps) {
    bool halts = pins->activity == GP_RSP_EXECUTED && single_steps;
    gp_rsp_op op = gp_rsp_op_of(pins->su.word);
    uint32_t number = pins->su.word >> 11 & 15, value = rsp->r[pins->su.word >> 16 & 31];
    if (op == GP_RSP_MTC0)
        gp_rsp_write_register(rsp, number, value);
    if ((op == GP_RSP_MTC0 || op == GP_RSP_MFC0) && number >= SP_REGISTER_COUNT) {
        pins->dp.reads = op == GP_RSP_MFC0;
        pins->dp.writes = op == GP_RSP_MTC0;
        pins->dp.reg = (uint8_t)(number % SP_REGISTER_COUNT);
        pins->dp.data = value;
    }
    if (op == GP_RSP_BREAK) {
        rsp->status |= GP_SP_BROKE;
        rsp->irq |= (rsp->status & GP_SP_BREAK_IRQ) != 0;
    }
    if (halts || op == GP_RSP_BREAK)
        gp_rsp_halt(rsp);
}

/* Returns what the cycle wrote. */
static gp_rsp_set issue(gp_rsp *rsp, gp_rsp_pins *pins) {
    if ((rsp->status & GP_SP_HALT) || rsp->in_bubble || rsp->filling) {
        pins->activity = rsp->status & GP_SP_HALT ? GP_RSP_HALTED : GP_RSP_BUBBLE;
        rsp->in_bubble = false;
        rsp->filling -= rsp->filling != 0;
        return 0;
    }
    const gp_rsp_decoded *in = &rsp->imem[rsp->pc / 4];
    bool pairs = in->pairs && !rsp->in_delay_slot && !rsp->odd_target;
    gp_rsp_set awaited = (pairs ? in->pair_reads : in->reads) &
                         rsp_blocked(rsp->written[0], rsp->written[1], rsp->written[2]);
    if (awaited) {
        uint32_t highest = 63 - (uint32_t)__builtin_clzll(awaited);
        pins->activity = highest >= 32 ? GP_RSP_STALL_VECTOR
                         : highest     ? GP_RSP_STALL_SCALAR
                                       : GP_RSP_STALL_STORE;
        pins->awaited = highest % 32;
        return 0;
    }
    execute(rsp, pins);
    if (pairs)
        execute(rsp, pins);
    return pairs ? in->pair_writes : in->writes;
}

static bool keeps_host_waiting(const gp_rsp_pins *pins) {
    gp_rsp_op op = gp_rsp_op_of(pins->su.word);
    return pins->su.accesses_dmem || op == GP_RSP_MFC0 || op == GP_RSP_MTC0 || op == GP_RSP_BREAK;
}

static void land_host_write(gp_rsp *rsp, const gp_host_access *host) {
    bool starts_over = (rsp->status & GP_SP_HALT) || rsp_is_pc(host->addr);
    gp_rsp_write(rsp, host->addr, host->data);
    if (starts_over && !(rsp->status & GP_SP_HALT))
        rsp->filling = FILL_CYCLES;
}

void gp_rsp_tick_with(gp_rsp *rsp, gp_rdram rdram, gp_host_access *host, gp_rsp_pins *pins) {
    *pins = (gp_rsp_pins){0};
    uint32_t pc = rsp->pc;
    bool single_steps = rsp->status & GP_SP_SSTEP;
    bool may_land = single_steps || rsp->imem[pc / 4].needs_tick;
    gp_rsp_set written = issue(rsp, pins);
    rsp->written[2] = rsp->written[1];
    rsp->written[1] = rsp->written[0];
    rsp->written[0] = written;
    gp_host_access *served = host && !keeps_host_waiting(pins) ? host : NULL;
    if (served) {
        served->served = true;
        if (!served->writes)
            served->data = rsp_is_pc(served->addr) ? pc : gp_rsp_read(rsp, served->addr);
    }
    if (rsp->dma.busy)
        gp_rsp_dma_step(rsp, rdram, served, pins);
    if (served && served->writes)
        land_host_write(rsp, served);
    if (may_land)
        land_status(rsp, pins, single_steps);
    rsp->cycle++;
}

void gp_rsp_step_alone(gp_rsp *rsp, gp_rsp_pins *pins) {
    *pins = (gp_rsp_pins){0};
    execute(rsp, pins);
    land_status(rsp, pins, rsp->status & GP_SP_SSTEP);
}

void gp_rsp_step_untimed(gp_rsp *rsp, gp_rdram rdram, gp_rsp_pins *pins) {
    gp_rsp_step_alone(rsp, pins);
    while (rsp->dma.busy)
        gp_rsp_dma_step(rsp, rdram, NULL, &(gp_rsp_pins){0});
}
