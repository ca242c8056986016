/* A bin is an operation, an element selector, and a hazard that it issues under. */
#include "verify/fuzz/rsp.h"

#include "verify/rsp_programs.h"

enum { ELEMENTS = 16, SNIPPETS = 96 };

typedef enum { ALONE, PAIRED, IN_SLOT, AWAITS_VECTOR, AWAITS_SCALAR, AWAITS_LOAD, HAZARDS } hazard;

_Static_assert((int)GP_RSP_OPS *ELEMENTS *HAZARDS <= FUZZ_BINS, "every bin must have a bit");

rsp_dry_run *rsp_dry_run_new(const rsp_program *program) {
    rsp_dry_run *run = g_new0(rsp_dry_run, 1);
    run->rdram = g_malloc0(RDRAM_SIZE);
    gp_rsp_power(&run->chip);
    gp_rsp_load(&run->chip, GP_RSP_DMEM, program->memory, RSP_MEMORIES);
    gp_rsp_write(&run->chip, GP_RSP_REGISTER(GP_SP_STATUS), GP_SP_CLEAR_HALT);
    return run;
}

void rsp_dry_run_free(rsp_dry_run *run) {
    g_free(run->rdram);
    g_free(run);
}

bool rsp_dry_tick(rsp_dry_run *run) {
    if (gp_rsp_at_rest(&run->chip) || run->chip.cycle >= RSP_PROGRAM_CYCLES)
        return false;
    gp_rsp_tick(&run->chip, (gp_rdram){.bytes = run->rdram, .size = RDRAM_SIZE}, &run->pins);
    return true;
}

bool rsp_dry_step(rsp_dry_run *run) {
    if (gp_rsp_at_rest(&run->chip))
        return false;
    gp_rsp_step_untimed(&run->chip, (gp_rdram){.bytes = run->rdram, .size = RDRAM_SIZE},
                        &run->pins);
    return true;
}

/* Where the model's sets of registers have what each hazard waits for. */
static gp_rsp_set set_of(hazard h) {
    return h == AWAITS_VECTOR   ? (gp_rsp_set)UINT32_MAX << 32
           : h == AWAITS_SCALAR ? UINT32_MAX - 1
                                : 1;
}

static gp_rsp_set reads_of(uint32_t word) {
    static _Thread_local gp_rsp decoder;
    gp_rsp_write(&decoder, GP_RSP_IMEM, word);
    return decoder.imem[0].reads;
}

static bool is_bin(const campaign *c, uint32_t bin) {
    uint32_t op = bin / HAZARDS / ELEMENTS;
    hazard h = bin % HAZARDS;
    if (op >= GP_RSP_OPS || (bin / HAZARDS % ELEMENTS && !rsp_has_element(op)) ||
        !(c->plan.how.level == LEVEL_BUS ? gp_rsp_operations[op].name != NULL
                                         : rsp_is_confirmed(op)))
        return false;
    /* These come only in the sequences that make them safe. */
    if (gp_rsp_is_branch(op) || gp_rsp_is_control(op))
        return h == ALONE;
    return h < AWAITS_VECTOR || reads_of(gp_rsp_encode(op, 1, 1, 1 << 11)) & set_of(h);
}

static uint32_t vector_writing(uint32_t number) {
    return gp_rsp_encode(GP_RSP_VXOR, 0, (number + 9) % 32, (number + 5) % 32 << 11 | number << 6);
}

/* Puts an instruction among others that should give it the hazard. */
static void aim(fuzz_round *round, uint32_t bin, uint32_t words[RSP_SNIPPET_WORDS]) {
    enum { NOP = 0 };
    gp_rsp_op op = bin / HAZARDS / ELEMENTS;
    hazard h = bin % HAZARDS;
    uint32_t word = rsp_plain_word(round->dice, op, bin / HAZARDS % ELEMENTS,
                                   round->campaign->plan.how.level == LEVEL_BUS);
    uint32_t other = vector_writing((uint32_t)below(round->dice, 32));
    uint32_t same_unit = gp_rsp_is_vector(op) ? other : NOP;
    uint32_t other_unit = gp_rsp_is_vector(op) ? NOP : other;
    gp_rsp_set awaited = reads_of(word) & set_of(h);
    uint32_t number = awaited ? (uint32_t)__builtin_ctzll(awaited) % 32 : 0;
    uint32_t load = gp_rsp_encode(GP_RSP_LW, 0, rsp_is_free(number) ? number : 0,
                                  (uint32_t)below(round->dice, GP_RSP_MEMORY_SIZE));
    const uint32_t snippets[HAZARDS][RSP_SNIPPET_WORDS] = {
        [ALONE] = {same_unit, same_unit, word, same_unit},
        [PAIRED] = {same_unit, same_unit, word, other_unit},
        [IN_SLOT] = {gp_rsp_encode(one_in(round->dice, 2) ? GP_RSP_BEQ : GP_RSP_BNE, 0, 0, 2),
                     word},
        [AWAITS_VECTOR] = {NOP, NOP, vector_writing(number), word},
        [AWAITS_SCALAR] = {NOP, NOP, load, word},
        [AWAITS_LOAD] = {NOP, load, NOP, word}};
    memcpy(words, snippets[h], sizeof snippets[h]);
}

static void cover(fuzz_round *round, uint32_t word, uint32_t hazards) {
    gp_rsp_op op = gp_rsp_op_of(word);
    uint32_t first = (op * ELEMENTS + (rsp_has_element(op) ? rsp_element_of(word) : 0)) * HAZARDS;
    for (hazard h = ALONE; h < HAZARDS; h++) {
        if (hazards ? hazards >> h & 1 : h == ALONE)
            round_cover(round, first + h);
    }
    round->tally->amount++;
}

static uint32_t waits_of(const gp_rsp *chip, uint32_t pc, gp_rsp_set stalled_on) {
    uint32_t hazards = 0;
    for (hazard h = AWAITS_VECTOR; h < HAZARDS; h++)
        hazards |= (uint32_t)((chip->imem[pc / 4].reads & stalled_on & set_of(h)) != 0) << h;
    return hazards;
}

static void count(fuzz_round *round, const test_case *made) {
    g_autoptr(rsp_dry_run) run = rsp_dry_run_new(&made->rsp);
    const gp_rsp_pins *pins = &run->pins;
    gp_rsp_set stalled_on = 0;
    for (bool in_slot = false; rsp_dry_tick(run); in_slot = run->chip.in_delay_slot) {
        uint32_t hazards =
            (uint32_t)(in_slot << IN_SLOT | (pins->su.valid && pins->vu.valid) << PAIRED);
        if (pins->su.valid)
            cover(round, pins->su.word, hazards | waits_of(&run->chip, pins->su.pc, stalled_on));
        if (pins->vu.valid)
            cover(round, pins->vu.word, hazards | waits_of(&run->chip, pins->vu.pc, stalled_on));
        if (pins->activity < GP_RSP_STALL_VECTOR)
            stalled_on = 0;
        else
            stalled_on |= (gp_rsp_set)1
                          << (pins->awaited + (pins->activity == GP_RSP_STALL_VECTOR ? 32 : 0));
    }
}

static void make(fuzz_round *round, test_case *made) {
    uint32_t snippets[SNIPPETS][RSP_SNIPPET_WORDS];
    uint32_t filled = 0;
    for (uint32_t i = 0; i < SNIPPETS; i++) {
        uint32_t bin = round_aim(round, FUZZ_BINS);
        gp_rsp_op op = bin / HAZARDS / ELEMENTS;
        if (!gp_rsp_is_branch(op) && !gp_rsp_is_control(op))
            aim(round, bin, snippets[filled++]);
    }
    made->cycles = RSP_PROGRAM_CYCLES;
    rsp_program_around(&made->rsp, any_word(round->dice),
                       round->campaign->plan.how.level == LEVEL_BUS, snippets[0], filled);
    count(round, made);
}

const fuzzer rsp_fuzzer = {.unit = "instructions",
                           .bin_name = "operations, by element selector and hazard",
                           .round_amount = 100000,
                           .usual_rounds = 10,
                           .make = make,
                           .is_bin = is_bin,
                           .shrink = rsp_shrink};
