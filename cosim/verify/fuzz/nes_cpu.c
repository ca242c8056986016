/* Short CPU programs. Each loads the registers, runs an opcode that it aims at among a few others,
 * and stores the registers. */
#include "verify/fuzz/nes_script.h"

enum { AIMS_PER_PROGRAM = 2, RESULTS = 0x0700, LONG_PULSE = 16, REPAIR_LIMIT = 12 };

static uint32_t longest_run(uint8_t opcode) {
    gp_cpu cpu;
    gp_cpu_start_at(&cpu, (gp_cpu_registers){.x = 0xFF, .y = 0xFF});
    uint32_t cycles = 0;
    do
        gp_cpu_tick(&cpu, (gp_cpu_inputs){.din = cycles++ ? 0x80 : opcode, .rdy = true});
    while (!cpu.bus.sync);
    return gp_instructions[opcode].mode == GP_MODE_REL ? 4 : cycles;
}

static uint8_t pin_of(uint32_t bin) {
    return (uint8_t)(1 << (bin % BINS_PER_OPCODE / LONGEST_INSTRUCTION) >> 1);
}

static bool is_unstable(gp_operation op) {
    return op == GP_OP_ANE || op == GP_OP_LXA || gp_operation_masks_store(op);
}

bool cpu_is_bin(const campaign *c, uint32_t bin) {
    uint8_t opcode = (uint8_t)(bin / BINS_PER_OPCODE);
    gp_operation op = gp_instructions[opcode].operation;
    bool is_alone = c->plan.socket == &cpu6502_socket;
    if (bin >= CPU_BINS || op == GP_OP_JAM || (!is_alone && is_unstable(op)) ||
        (!is_alone && c->plan.how.level == LEVEL_RESULT))
        return false;
    if (!pin_of(bin))
        return bin % BINS_PER_OPCODE == 0;
    return is_alone && bin % LONGEST_INSTRUCTION < longest_run(opcode) &&
           (pin_of(bin) != PINS_STALL || !gp_operation_masks_store(op));
}

/* A waiver cannot pass a core that stops, or a wrong value that shows much later. */
static bool is_waived(const fuzz_round *round, uint8_t opcode) {
    bool unstable = is_unstable(gp_instructions[opcode].operation);
    return !gp_opcode_is_documented(opcode) &&
           (round_waives(round, "undocumented-opcode") ||
            (unstable && round_waives(round, "unstable-opcode")));
}

static uint32_t any_operand(GRand *dice, gp_instruction in) {
    uint32_t low = (uint32_t)edgy(dice, 8);
    bool jumps = in.operation == GP_OP_JMP || in.operation == GP_OP_JSR;
    if (in.mode == GP_MODE_REL)
        return one_in(dice, 4) ? low : (uint32_t)between(dice, 0x40, 0x7F);
    if (in.mode < GP_MODE_ABS || in.mode > GP_MODE_IND)
        return low;
    if (jumps || (gp_operation_reads(in.operation) && !one_in(dice, 4)))
        return (uint32_t)between(dice, 0x81, 0xFD) << 8 | low;
    return (uint32_t)below(dice, 0x1F) << 8 | low;
}

static nes_step *add_opcode(nes_script *s, uint8_t opcode) {
    gp_instruction in = gp_instructions[opcode];
    if (in.operation == GP_OP_ANE || in.operation == GP_OP_LXA)
        ADD(s->steps, LDA, IMM, 0xFF);
    nes_step step = {.opcode = opcode, .operand = (uint16_t)any_operand(s->round->dice, in)};
    g_array_append_val(s->steps, step);
    return step_at(s->steps, s->steps->len - 1);
}

static void add_any(nes_script *s) {
    uint8_t opcode = (uint8_t)below(s->round->dice, OPCODE_GROUPS);
    if (cpu_is_bin(s->round->campaign, cpu_bin(opcode, 0, 0)) && !is_waived(s->round, opcode))
        add_opcode(s, opcode);
}

static void add_registers(nes_script *s, bool takes_irq) {
    static const gp_operation loads[] = {GP_OP_LDA, GP_OP_LDX, GP_OP_LDY};
    GRand *dice = s->round->dice;
    if (one_in(dice, 4)) {
        ADD(s->steps, LDX, IMM, (uint32_t)edgy(dice, 8));
        ADD(s->steps, TXS, IMP, 0);
    }
    if (one_in(dice, 2))
        ADD(s->steps, BIT, ABS, (uint32_t)between(dice, 0xC000, 0xFE00));
    steps_add(s->steps, one_in(dice, 2) ? GP_OP_SEC : GP_OP_CLC, GP_MODE_IMP, 0);
    if (one_in(dice, 4))
        steps_add(s->steps, one_in(dice, 2) ? GP_OP_SED : GP_OP_CLD, GP_MODE_IMP, 0);
    if (takes_irq)
        ADD(s->steps, CLI, IMP, 0);
    for (int32_t i = below(dice, 3), end = i + 3; i < end; i++)
        steps_add(s->steps, loads[i % 3], GP_MODE_IMM, (uint32_t)edgy(dice, 8));
}

static pin_pulse any_pulse(const fuzz_round *round, uint8_t which, uint32_t first) {
    GRand *dice = round->dice;
    if (which == PINS_STALL)
        return (pin_pulse){round_waives(round, "rdy") ? 0 : which, first,
                           (uint32_t)between(dice, 1, 4)};
    if (one_in(dice, 4) && !round_waives(round, "interrupt-pulse"))
        return (pin_pulse){which, first, 1};
    /* Long enough, at times, for an IRQ to enter again. */
    return (pin_pulse){which, first, LONG_PULSE * (uint32_t)between(dice, 1, 2)};
}

static void add_aimed(nes_script *s, uint32_t bin) {
    fuzz_round *round = s->round;
    GRand *dice = round->dice;
    const GArray *waivers = round->campaign->plan.waivers;
    uint8_t opcode = (uint8_t)(bin / BINS_PER_OPCODE);
    pin_pulse pulses[STEP_PULSES] = {any_pulse(round, pin_of(bin), bin % LONGEST_INSTRUCTION)};
    /* Where two pins meet, a waived habit would go by another name. */
    if (pulses[0].pin && !(waivers && waivers->len) && one_in(dice, 4)) {
        uint8_t which = (uint8_t)(1 << below(dice, 3));
        pulses[1] = any_pulse(round, which, (uint32_t)below(dice, LONG_PULSE));
    }
    add_registers(s, (pulses[0].pin | pulses[1].pin) & PINS_IRQ && !one_in(dice, 6));
    /* A branch from the end of a page can cross it. */
    if (gp_instructions[opcode].mode == GP_MODE_REL && one_in(dice, 2))
        ADD(s->steps, JMP, ABS, (uint32_t)between(dice, 0x81, 0xFD) << 8 | 0xE0);
    if (one_in(dice, 2))
        add_any(s);
    if (!is_waived(round, opcode))
        memcpy(add_opcode(s, opcode)->pulses, pulses, sizeof pulses);
    if (one_in(dice, 2))
        add_any(s);
    ADD(s->steps, PHP, IMP, 0);
    ADD(s->steps, STA, ABS, RESULTS);
    ADD(s->steps, STX, ABS, RESULTS + 1);
    ADD(s->steps, STY, ABS, RESULTS + 2);
}

/* Stores what it reads from RAM first, and drops the steps that go astray. */
static bool repair(nes_script *s, test_case *made) {
    for (uint32_t i = 0; i < REPAIR_LIMIT; i++) {
        if (script_lay_out(s, (layout_terms){0}, made) && s->unset->len == 0)
            return true;
        if (s->unset->len)
            g_array_prepend_vals(s->steps, s->unset->data, s->unset->len);
        else
            g_array_remove_index(s->steps, (guint)s->bad_step);
    }
    return false;
}

void cpu_make(fuzz_round *round, test_case *made) {
    nes_script *s;
    do {
        s = script_begin(round, false);
        for (uint32_t i = 0; i < AIMS_PER_PROGRAM; i++)
            add_aimed(s, round_aim(round, CPU_BINS));
    } while (!repair(s, made));
    script_lay_out(s, (layout_terms){.counts = true}, made);
}
