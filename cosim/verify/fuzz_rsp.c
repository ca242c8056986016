#include "verify/fuzz.h"
#include "verify/rsp_programs.h"

enum { ELEMENTS = 16 };

_Static_assert((int)GP_RSP_OPS *ELEMENTS <= FUZZ_BINS, "a form is an operation and an element");

static void make(fuzz_round *round, test_case *made) {
    const campaign *c = round->campaign;
    made->cycles = RSP_PROGRAM_CYCLES;
    rsp_random_program(&made->rsp, round->seed, c->plan.how.level == LEVEL_BUS);
}

static void cover(fuzz_round *round, uint32_t word) {
    gp_rsp_op op = gp_rsp_op_of(word);
    round_cover(round, op * ELEMENTS + (rsp_has_element(op) ? rsp_element_of(word) : 0));
    round->tally->amount++;
}

static void count(fuzz_round *round, const test_case *made) {
    g_autofree gp_rsp *chip = g_new(gp_rsp, 1);
    g_autofree uint8_t *rdram = g_malloc0(RDRAM_SIZE);
    gp_rsp_power(chip);
    gp_rsp_load(chip, GP_RSP_DMEM, made->rsp.memory, RSP_MEMORIES);
    gp_rsp_write(chip, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    for (gp_rsp_pins pins; !gp_rsp_at_rest(chip) && chip->cycle < RSP_PROGRAM_CYCLES;) {
        gp_rsp_tick(chip, (gp_rdram){.bytes = rdram, .size = RDRAM_SIZE}, &pins);
        if (pins.su.valid)
            cover(round, pins.su.word);
        if (pins.vu.valid)
            cover(round, pins.vu.word);
    }
}

static bool is_bin(const campaign *c, uint32_t form) {
    uint32_t op = form / ELEMENTS;
    if (op >= GP_RSP_OPS || (form % ELEMENTS && !rsp_has_element(op)))
        return false;
    return c->plan.how.level == LEVEL_BUS ? gp_rsp_operations[op].name != NULL
                                          : rsp_is_confirmed(op);
}

/* Turns ever smaller stretches into NOPs. */
static void shrink(rig *r, test_case *c) {
    difference original;
    run_outcome outcome = rig_try(r, c, &original);
    g_autofree rsp_program *failing = g_memdup2(&c->rsp, sizeof c->rsp);
    for (uint32_t size = GP_RSP_MEMORY_SIZE / 2; size >= 4; size /= 2) {
        for (uint32_t start = 0; start < GP_RSP_MEMORY_SIZE; start += size) {
            if (!rsp_blank_out(&c->rsp, start, start + size))
                continue;
            difference now;
            if (rig_try(r, c, &now) == outcome && now.kind == original.kind &&
                now.opcode == original.opcode)
                *failing = c->rsp;
            c->rsp = *failing;
        }
    }
}

const fuzzer rsp_fuzzer = {
    "instructions", "operations and element selectors", 100000, 10, make, count, is_bin, shrink};
