/* Each case is NOP, the instruction under test, and stores of every register. */
#include "verify/battery.h"

#include <stdio.h>
#include <string.h>

enum {
    NMI_HANDLER = 0xE000,
    IRQ_HANDLER = 0xE010,
    RESULTS = 0x0700,
    NMI_MARK = 0x06F0,
    IRQ_MARK = 0x06F1
};
enum {
    EPILOGUE_SIZE = 17,
    CASE_CYCLES = 72,
    IRQ_CYCLES = 16,
    IRQ_CYCLES_PAST_RTI = 26,
    VALUE_CASES = 32,
    ARITHMETIC_CASES = 256
};
enum { OPCODE_BRK = 0x00, OPCODE_NOP = 0xEA };

typedef enum { ANY_PATH, SHORT_PATH, LONG_PATH, LONGEST_PATH } path;

typedef struct {
    case_sink *sink;
    GRand *random;
    test_case c;
    uint8_t background[ADDRESS_SPACE];
    char subject[48];
    uint32_t length; /* of the instruction under test, in cycles */
    bool stall_shows_chip;
} builder;

static uint8_t any_byte(builder *b) {
    return (uint8_t)g_rand_int(b->random);
}

static uint8_t edge_byte(builder *b) {
    static const uint8_t edges[] = {0x00, 0x01, 0x7F, 0x80, 0xFE, 0xFF, 0x0F, 0x40};
    return any_byte(b) % 2 ? edges[any_byte(b) % sizeof edges] : any_byte(b);
}

static void place(builder *b, uint32_t addr, const uint8_t *bytes, size_t size) {
    memcpy(b->c.flat.memory + addr, bytes, size);
}

#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define PLACE(b, addr, ...)                                                                        \
    place(b, addr, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static builder *builder_new(case_sink *sink, uint32_t seed) {
    builder *b = g_new0(builder, 1);
    b->sink = sink;
    b->random = g_rand_new_with_seed(seed);
    for (uint32_t addr = 0; addr < ADDRESS_SPACE; addr++)
        b->c.flat.memory[addr] = edge_byte(b);
    /* LSR mark; RTI. However often a handler runs, it leaves the same result. */
    PLACE(b, NMI_HANDLER, 0x4E, WORD(NMI_MARK), 0x40, OPCODE_NOP);
    PLACE(b, IRQ_HANDLER, 0x4E, WORD(IRQ_MARK), 0x40, OPCODE_NOP);
    PLACE(b, NMI_MARK, 1, 1);
    PLACE(b, GP_VECTOR_NMI, WORD(NMI_HANDLER), 0, 0, WORD(IRQ_HANDLER));
    memcpy(b->background, b->c.flat.memory, ADDRESS_SPACE);
    return b;
}

static void builder_free(builder *b) {
    g_rand_free(b->random);
    g_free(b);
}

static bool is_reserved(uint32_t addr) {
    /* Some CPU cores have the 2A03's own registers inside. */
    return (addr >= GP_IO_BASE && addr < GP_IO_END) || addr >> 8 == NMI_HANDLER >> 8 ||
           (addr >= NMI_MARK && addr < RESULTS + 4) || addr >= GP_VECTOR_NMI;
}

/* SHA and its kin store a register ANDed with the base's page + 1. Chips differ in whether a stall
 * drops that AND, and in whether the value replaces a page that is crossed into. Some values hide
 * it.
 */
static bool masked_store_is_stable(builder *b, const gp_cpu *cpu, gp_instruction in) {
    uint8_t source = in.operation == GP_OP_SHX   ? cpu->reg.x
                     : in.operation == GP_OP_SHY ? cpu->reg.y
                                                 : cpu->reg.a & cpu->reg.x;
    uint8_t next_page = (uint8_t)((cpu->bus.addr >> 8) + 1);
    bool crosses = (uint8_t)cpu->bus.addr < (in.mode == GP_MODE_ABX ? cpu->reg.x : cpu->reg.y);
    b->stall_shows_chip = source != next_page || source == 0;
    return !crosses || (source & next_page) == next_page;
}

/* Runs the instruction on the model, and puts the epilogue where it leads. Fails if the parts of
 * the case would overlap, or if the result would depend on the individual chip. */
static bool finish_program(builder *b, uint8_t opcode) {
    flat_program *flat = &b->c.flat;
    gp_cpu cpu;
    gp_cpu_start_at(&cpu, flat->start);
    cpu.reg.pc = cpu.bus.addr = flat->subject;
    gp_operation op = gp_instructions[opcode].operation;
    uint16_t touched[8];
    uint32_t count = 0;
    for (b->length = 0; b->length == 0 || (!cpu.bus.sync && b->length < 8); b->length++) {
        bool is_operand = cpu.step == GP_STEP_READ || cpu.step == GP_STEP_MODIFY_READ ||
                          cpu.bus.we || cpu.step == GP_STEP_POINTER_LOW ||
                          cpu.step == GP_STEP_POINTER_HIGH;
        if ((is_operand && (uint16_t)(cpu.bus.addr - flat->start.pc) < 8) ||
            ((is_operand || cpu.step == GP_STEP_INDEX_CARRY) && is_reserved(cpu.bus.addr)) ||
            (gp_operation_masks_store(op) && cpu.step == GP_STEP_INDEX_CARRY &&
             !masked_store_is_stable(b, &cpu, gp_instructions[opcode])))
            return false;
        if (is_operand)
            touched[count++] = cpu.bus.addr;
        gp_cpu_tick(&cpu, (gp_cpu_inputs){.din = flat->memory[cpu.bus.addr], .rdy = true});
    }
    uint32_t next = op == GP_OP_BRK || op == GP_OP_JAM ? flat->subject + 2U : cpu.reg.pc;
    bool clear =
        next > 0x4800 && next < NMI_HANDLER - 0x100 &&
        (next >= flat->subject + gp_opcode_length(opcode) || next + EPILOGUE_SIZE < flat->start.pc);
    for (uint32_t i = 0; i < count; i++)
        clear &= (uint32_t)(touched[i] - next) > EPILOGUE_SIZE;
    /* PHP; STA, STX, STY; PLA; STA; JMP to itself */
    if (clear)
        PLACE(b, next, 0x08, 0x8D, WORD(RESULTS), 0x8E, WORD(RESULTS + 1), 0x8C, WORD(RESULTS + 2),
              0x68, 0x8D, WORD(RESULTS + 3), 0x4C, WORD(next + EPILOGUE_SIZE - 3));
    return clear;
}

static bool try_program(builder *b, uint8_t opcode, uint8_t flags_off, uint8_t flags_on) {
    flat_program *flat = &b->c.flat;
    gp_instruction in = gp_instructions[opcode];
    memcpy(flat->memory, b->background, ADDRESS_SPACE);
    flat->start = (gp_cpu_registers){(uint16_t)(0x8000 | (any_byte(b) % 64) << 8 | edge_byte(b)),
                                     edge_byte(b),
                                     edge_byte(b),
                                     edge_byte(b),
                                     edge_byte(b),
                                     (uint8_t)((any_byte(b) & ~flags_off) | flags_on),
                                     false};
    /* With all its bits set, A hides the constant that differs between chips. */
    if (in.operation == GP_OP_ANE || in.operation == GP_OP_LXA)
        flat->start.a = 0xFF;
    flat->subject = flat->start.pc + 1;
    uint8_t operand = edge_byte(b);
    PLACE(b, flat->start.pc, OPCODE_NOP, opcode, operand, any_byte(b));
    /* High bytes for whichever pointer or return address is used, and flags for PLP and RTI. */
    for (uint8_t i = 1; i <= 3; i++) {
        flat->memory[(uint8_t)(operand + i + (in.mode == GP_MODE_IZX ? flat->start.x : 0))] =
            any_byte(b);
        flat->memory[GP_STACK_PAGE | (uint8_t)(flat->start.s + i)] = any_byte(b);
    }
    if (in.operation == GP_OP_PLP || in.operation == GP_OP_RTI)
        flat->memory[GP_STACK_PAGE | (uint8_t)(flat->start.s + 1)] &=
            (uint8_t) ~(flags_off & GP_FLAG_D);
    return finish_program(b, opcode);
}

/* Makes a case with quiet pins. `wanted` picks among an instruction's lengths, if it has that many.
 */
static bool make_program(builder *b, uint8_t opcode, path wanted, uint8_t flags_off,
                         uint8_t flags_on) {
    gp_instruction in = gp_instructions[opcode];
    bool indexed_read =
        gp_operation_reads(in.operation) &&
        (in.mode == GP_MODE_ABX || in.mode == GP_MODE_ABY || in.mode == GP_MODE_IZY);
    uint32_t shortest = in.mode == GP_MODE_REL ? 2 : in.mode == GP_MODE_IZY ? 5 : 4;
    bool varies = indexed_read || in.mode == GP_MODE_REL;
    if (wanted > (in.mode == GP_MODE_REL ? LONGEST_PATH : indexed_read ? LONG_PATH : SHORT_PATH))
        return false;
    while (!try_program(b, opcode, flags_off, flags_on) ||
           (wanted != ANY_PATH && b->stall_shows_chip) ||
           (varies && wanted != ANY_PATH && b->length != shortest + wanted - SHORT_PATH)) {
    }
    const flat_program *flat = &b->c.flat;
    char code[GP_DISASSEMBLY_SIZE];
    gp_disassemble(code, flat->subject, flat->memory + flat->subject);
    snprintf(b->subject, sizeof b->subject, "%s with A:%02X X:%02X Y:%02X P:%02X", code,
             flat->start.a, flat->start.x, flat->start.y,
             (flat->start.p & ~GP_FLAG_B) | GP_FLAG_ONE);
    b->c.opcode = opcode;
    b->c.cycles = CASE_CYCLES;
    return true;
}

typedef struct {
    uint8_t pin;
    uint32_t first, length; /* cycles; the instruction under test starts in cycle 2 */
} pulse;

enum { HELD = CASE_PIN_LIMIT };

static bool run_with(builder *b, pulse one, pulse other) {
    test_case *c = &b->c;
    g_autoptr(GString) name = g_string_new(b->subject);
    memset(c->pins, 0, sizeof c->pins);
    c->has_result = true;
    gp_operation op = gp_instructions[c->opcode].operation;
    bool timing_decides = op == GP_OP_BRK || op == GP_OP_SEI || op == GP_OP_PLP ||
                          op == GP_OP_RTI || (one.pin && other.pin && one.pin != PINS_STALL);
    for (const pulse *p = (pulse[]){one, other, {0}}; p->pin; p++) {
        for (uint32_t cycle = p->first; cycle < MIN(p->first + p->length, CASE_PIN_LIMIT); cycle++)
            c->pins[cycle] |= p->pin;
        g_string_append_printf(name, ", %s in cycle %" PRIu32,
                               p->pin == PINS_NMI   ? "NMI"
                               : p->pin == PINS_IRQ ? "IRQ"
                                                    : "RDY low",
                               p->first);
        if (p->length != HELD)
            g_string_append_printf(name, " for %" PRIu32, p->length);
        c->has_result &= p->pin == PINS_STALL || (p->length >= IRQ_CYCLES && !timing_decides);
    }
    g_strlcpy(c->name, name->str, sizeof c->name);
    c->flat.pin_count = CASE_PIN_LIMIT;
    return b->sink->run(b->sink->context, c);
}

#define QUIET ((pulse){0})

/* A sweep on top of something that already fails would only repeat it under other names. */
static bool sweep(builder *b, bool worthwhile, pulse fixed, uint8_t line, uint32_t length,
                  uint32_t last) {
    bool on_track = worthwhile;
    for (uint32_t cycle = 1; cycle <= last; cycle++) {
        if (worthwhile)
            on_track &= run_with(b, (pulse){line, cycle, length}, fixed);
        b->sink->skipped += !worthwhile;
    }
    return on_track;
}

/* The line rises while RDY holds each of the instruction's cycles. */
static void sweep_under_stall(builder *b, bool worthwhile, uint8_t line, uint32_t length) {
    for (uint32_t cycle = 2; cycle < b->length + 2; cycle++) {
        if (worthwhile)
            run_with(b, (pulse){PINS_STALL, cycle, 3}, (pulse){line, cycle + 1, length});
        b->sink->skipped += !worthwhile;
    }
}

static void sweep_pins(builder *b) {
    bool works = run_with(b, QUIET, QUIET);
    uint32_t last = b->length + 2;
    bool nmi_works = sweep(b, works, QUIET, PINS_NMI, HELD, last);
    sweep(b, nmi_works, QUIET, PINS_NMI, 1, last);
    /* If IRQ ended just as BRK's handler returns, an early core would look like a deaf one. */
    uint32_t irq_cycles = b->c.opcode == OPCODE_BRK ? IRQ_CYCLES_PAST_RTI : IRQ_CYCLES;
    bool irq_works = sweep(b, works, QUIET, PINS_IRQ, irq_cycles, last);
    sweep(b, irq_works, QUIET, PINS_IRQ, 1, last);
    bool rdy_works = sweep(b, works, QUIET, PINS_STALL, 1, last);
    rdy_works = sweep(b, rdy_works, QUIET, PINS_STALL, 3, last);
    sweep_under_stall(b, nmi_works && rdy_works, PINS_NMI, HELD);
    sweep_under_stall(b, irq_works && rdy_works, PINS_IRQ, irq_cycles);
}

/* IRQ is a level, so it enters again after RTI. NMI is an edge, so it does not. */
static void run_held_lines(builder *b) {
    make_program(b, OPCODE_NOP, SHORT_PATH, GP_FLAG_D | GP_FLAG_I, 0);
    bool works = run_with(b, QUIET, QUIET);
    sweep(b, works, QUIET, PINS_IRQ, IRQ_CYCLES_PAST_RTI, 2);
    sweep(b, works, QUIET, PINS_IRQ, HELD, 2);
    sweep(b, works, QUIET, PINS_NMI, HELD, 2);
}

/* PHA; PHP; PLA; STA mark; PLA; RTI */
static void place_flag_handler(builder *b, uint32_t addr, uint32_t mark) {
    PLACE(b, addr, 0x48, 0x08, 0x68, 0x8D, WORD(mark), 0x68, 0x40, OPCODE_NOP);
}

/* An entry sets I and keeps the other flags. RTI undoes any harm, so the handler has to store P. */
static void run_entry_flags(builder *b, uint8_t opcode) {
    static const uint8_t patterns[] = {0x00, GP_FLAG_D, (uint8_t)~GP_FLAG_I, GP_FLAG_I, 0xFF};
    for (size_t i = 0; i < sizeof patterns; i++) {
        make_program(b, opcode, SHORT_PATH, 0xFF, patterns[i]);
        place_flag_handler(b, NMI_HANDLER, NMI_MARK);
        place_flag_handler(b, IRQ_HANDLER, IRQ_MARK);
        bool works = run_with(b, QUIET, QUIET);
        if (opcode == OPCODE_BRK)
            continue;
        sweep(b, works, QUIET, PINS_NMI, HELD, 2);
        sweep(b, works, QUIET, PINS_IRQ, IRQ_CYCLES, 2);
    }
}

static void run_opcode(builder *b, uint8_t opcode) {
    gp_operation op = gp_instructions[opcode].operation;
    bool arithmetic = op == GP_OP_ADC || op == GP_OP_SBC || op == GP_OP_ARR;
    for (uint32_t i = 0; i < (op == GP_OP_JAM ? 1
                              : arithmetic    ? ARITHMETIC_CASES
                                              : VALUE_CASES);
         i++) {
        make_program(b, opcode, ANY_PATH, i % 4 == 3 ? 0 : GP_FLAG_D, 0);
        run_with(b, QUIET, QUIET);
    }
    bool moves_i = op == GP_OP_CLI || op == GP_OP_PLP || op == GP_OP_RTI;
    for (path p = SHORT_PATH; make_program(b, opcode, p, GP_FLAG_D | GP_FLAG_I, 0); p++)
        sweep_pins(b);
    for (uint32_t i = 0; i < (moves_i ? 4 : op == GP_OP_NOP); i++) {
        make_program(b, opcode, SHORT_PATH, GP_FLAG_D, GP_FLAG_I);
        sweep(b, run_with(b, QUIET, QUIET), QUIET, PINS_IRQ, IRQ_CYCLES, b->length + 2);
    }
    if (opcode == OPCODE_NOP)
        run_held_lines(b);
    if (opcode == OPCODE_NOP || opcode == OPCODE_BRK)
        run_entry_flags(b, opcode);
}

enum { ENTRY_CYCLES = 14 };

static void run_hijacks(builder *b) {
    make_program(b, OPCODE_NOP, SHORT_PATH, GP_FLAG_D | GP_FLAG_I, 0);
    pulse irq = {PINS_IRQ, 1, IRQ_CYCLES};
    bool works = sweep(b, run_with(b, irq, QUIET), irq, PINS_NMI, HELD, ENTRY_CYCLES);
    sweep(b, works, irq, PINS_NMI, 1, ENTRY_CYCLES);
    sweep(b, run_with(b, irq, QUIET), irq, PINS_STALL, 2, ENTRY_CYCLES);
}

static void run_second_nmis(builder *b) {
    make_program(b, OPCODE_NOP, SHORT_PATH, GP_FLAG_D, 0);
    pulse first = {PINS_NMI, 1, 2};
    bool works = run_with(b, first, QUIET);
    for (uint32_t cycle = 4; cycle < 2 * ENTRY_CYCLES; cycle++) {
        if (works)
            run_with(b, first, (pulse){PINS_NMI, cycle, HELD});
        b->sink->skipped += !works;
    }
}

char *cpu_group_name(uint32_t group) {
    if (group >= OPCODE_GROUPS)
        return g_strdup(group == OPCODE_GROUPS ? "NMI and RDY during an IRQ's entry"
                                               : "a second NMI");
    return g_strdup_printf("opcode %02" PRIX32 " %s", group,
                           gp_operation_name(gp_instructions[group].operation));
}

void cpu_group_run(uint32_t group, case_sink *sink) {
    builder *b = builder_new(sink, group);
    if (group < OPCODE_GROUPS)
        run_opcode(b, (uint8_t)group);
    else
        (group == OPCODE_GROUPS ? run_hijacks : run_second_nmis)(b);
    builder_free(b);
}

bool cpu_harness_works(case_sink *sink) {
    builder *b = builder_new(sink, CPU_GROUPS);
    uint32_t on_track = 0;
    for (uint32_t i = 0; i < VALUE_CASES; i++) {
        make_program(b, OPCODE_NOP, ANY_PATH, 0, 0);
        b->c.flat.subject = 0;
        on_track += run_with(b, QUIET, QUIET);
    }
    builder_free(b);
    return on_track > 0;
}
