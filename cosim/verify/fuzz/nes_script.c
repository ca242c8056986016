#include "verify/fuzz/nes_script.h"

nes_script *script_begin(fuzz_round *round, bool draws) {
    const verify_plan *plan = &round->campaign->plan;
    nes_script *s = round->draft;
    if (!s) {
        s = round->draft = g_new0(nes_script, 1);
        s->round = round;
        s->steps = g_array_new(false, false, sizeof(nes_step));
        s->unset = g_array_new(false, false, sizeof(nes_step));
        s->code = g_array_new(false, false, sizeof(uint16_t));
    }
    g_array_set_size(s->steps, 0);
    s->seed = any_word(round->dice);
    s->draws = draws;
    s->shows_flags = !draws;
    /* Around a lone CPU the memory is our own. */
    s->trusts_memory = plan->socket == &cpu6502_socket;
    s->alignment = draws && plan->every_alignment ? (uint8_t)below(round->dice, GP_CLOCKS_PER_DOT)
                                                  : plan->bench.config.alignment;
    return s;
}

void script_free(void *script) {
    nes_script *s = script;
    g_array_unref(s->steps);
    g_array_unref(s->unset);
    g_array_unref(s->code);
    g_free(s);
}

nes_step *steps_add(GArray *steps, gp_operation op, gp_mode mode, uint32_t operand) {
    nes_step step = {.opcode = opcode_of(op, mode),
                     .operand = (uint16_t)operand,
                     .touches_io = operand >= GP_PPU_BASE && operand < GP_IO_END};
    g_array_append_val(steps, step);
    return step_at(steps, steps->len - 1);
}

nes_step *steps_add_store(GArray *steps, uint32_t addr, uint32_t value) {
    ADD(steps, LDA, IMM, value);
    return ADD(steps, STA, ABS, addr) - 1;
}

static bool console_is_bin(const campaign *c, uint32_t bin) {
    return bin < CPU_BINS ? cpu_is_bin(c, bin) : ppu_is_bin(c, bin);
}

/* A round begins with its CPU programs, which are short. They draw nothing to compare. */
static void console_make(fuzz_round *round, test_case *made) {
    enum { CPU_PROGRAMS = 200 };
    bool is_cpus_turn =
        round->tally->programs < CPU_PROGRAMS && round->campaign->plan.how.level != LEVEL_RESULT;
    (is_cpus_turn ? cpu_make : ppu_make)(round, made);
}

#define NES_FUZZER .unit = "instructions", .shrink = script_shrink, .free_draft = script_free

const fuzzer cpu_fuzzer = {.bin_name = "opcodes, by the cycle in which NMI, IRQ or RDY arrives",
                           .round_amount = 20000,
                           .usual_rounds = 10,
                           .make = cpu_make,
                           .is_bin = cpu_is_bin,
                           NES_FUZZER};

const fuzzer ppu_fuzzer = {.bin_name = "register accesses, by dot, kind of line and rendering",
                           .round_amount = 120000,
                           .usual_rounds = 10,
                           .make = ppu_make,
                           .is_bin = ppu_is_bin,
                           NES_FUZZER};

const fuzzer console_fuzzer = {.bin_name = "opcodes, and register accesses by dot",
                               .round_amount = 120000,
                               .usual_rounds = 10,
                               .make = console_make,
                               .is_bin = console_is_bin,
                               NES_FUZZER};
