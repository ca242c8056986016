/* Whole instructions. Each first checks every address that it would touch, dummy accesses included,
 * and changes nothing if one before its last is more than memory. */
#include "cpu_alu.h"
#include "cpu_table.h"
#include "fast.h"

enum { OPCODE_DEY = 0x88, OPCODE_DEX = 0xCA, OPCODE_BNE = 0xD0, INTERRUPT_CYCLES = 7 };

/* The last jump backwards. If the CPU comes to it again with the same registers, and has changed
 * nothing meanwhile, it will go on doing so. */
typedef struct {
    uint64_t registers; /* 0 for none */
    uint64_t cycle;
    bool polls_status;
} loop_mark;

typedef struct {
    fast_path *fast;
    uint8_t *ram;
    loop_mark *loop;
    uint64_t cycle;
    gp_cpu_registers reg;
    uint8_t open_bus;
    uint8_t changed; /* not 0 if anything outside the CPU has, since the mark */
} runner;

ALWAYS_INLINE const uint8_t *readable(const runner *run, uint16_t addr) {
    const uint8_t *page = run->fast->readable[addr / PAGE_SIZE];
    return page ? page + addr % PAGE_SIZE : NULL;
}

ALWAYS_INLINE uint8_t store(runner *run, uint8_t *byte, uint8_t value) {
    run->changed |= *byte ^ value;
    return *byte = value;
}

ALWAYS_INLINE bool fits(const runner *run, uint32_t cycles) {
    return run->cycle + cycles < run->fast->stop;
}

ALWAYS_INLINE bool retire(runner *run, uint32_t next_pc, uint32_t cycles, uint8_t last_data) {
    run->reg.pc = (uint16_t)next_pc;
    run->cycle += cycles;
    run->open_bus = last_data;
    return true;
}

/* ---- Loops that only pass time ---- */

static uint32_t turns_before(uint64_t end, uint64_t cycle, uint64_t period) {
    return end > cycle ? (uint32_t)(end - 1 - cycle) / (uint32_t)period : 0;
}

/* Call when the jump at `from` has been taken. */
ALWAYS_INLINE void skip_idle_turns(runner *run, uint16_t from) {
    const gp_cpu_registers *reg = &run->reg;
    loop_mark *loop = run->loop;
    if (run->changed) {
        loop->registers = run->changed = 0;
        return;
    }
    uint64_t registers = (uint64_t)from << 40 | (uint64_t)reg->s << 32 | (uint32_t)reg->p << 24 |
                         (uint32_t)reg->y << 16 | (uint32_t)reg->x << 8 | reg->a;
    if (registers == loop->registers) {
        const fast_path *fast = run->fast;
        uint64_t end =
            loop->polls_status ? earlier(fast->stop, fast->status_quiet_end) : fast->stop;
        uint64_t period = run->cycle - loop->cycle;
        run->cycle += period * turns_before(end, run->cycle, period);
    }
    *loop = (loop_mark){registers, run->cycle, false};
}

/* A decrement and a branch back to it: all but the last turn. Returns the new count. */
ALWAYS_INLINE uint8_t skip_countdown(runner *run, uint8_t count, uint32_t period) {
    uint32_t turns = (uint8_t)(count - 1);
    if (!fits(run, turns * period))
        turns = turns_before(run->fast->stop, run->cycle, period);
    run->cycle += (uint64_t)turns * period;
    return turns ? with_nz(&run->reg, (uint8_t)(count - turns)) : count;
}

/* ---- Operands ---- */

ALWAYS_INLINE uint16_t zero_page_word(const runner *run, uint8_t addr) {
    return (uint16_t)(run->ram[addr] | run->ram[(uint8_t)(addr + 1)] << 8);
}

/* Nothing answers a read of the sound channels' registers. */
ALWAYS_INLINE bool is_write_only(uint16_t addr) {
    return addr >= GP_IO_BASE && addr < GP_APU_STATUS;
}

typedef struct {
    uint16_t addr, next_pc;
    uint32_t cycles;
    uint8_t open_bus; /* before the operand's cycle, if no dummy read comes between */
    bool zero_page, carried;
} operand;

ALWAYS_INLINE bool read_operand(runner *run, gp_operation op, operand at) {
    const uint8_t *byte = at.zero_page ? &run->ram[at.addr] : readable(run, at.addr);
    uint8_t value;
    if (__builtin_expect(byte != NULL, true)) {
        value = *byte;
    } else {
        if (at.carried)
            return false;
        register_read read =
            gp_fast_read(run->fast, run->cycle + at.cycles - 1, at.addr, at.open_bus);
        if (read.effect == READ_REFUSED)
            return false;
        run->changed |= read.effect == READ_DISTURBED;
        run->loop->polls_status |= read.effect == READ_QUIET_STATUS;
        value = read.value;
    }
    execute_read(&run->reg, op, value);
    return retire(run, at.next_pc, at.cycles, value);
}

ALWAYS_INLINE bool write_operand(runner *run, gp_operation op, operand at) {
    uint8_t *page = at.zero_page ? run->ram : run->fast->writable[at.addr / PAGE_SIZE];
    if (gp_operation_modifies(op)) {
        if (!page)
            return false;
        uint8_t *byte = &page[at.addr % PAGE_SIZE];
        return retire(run, at.next_pc, at.cycles,
                      store(run, byte, execute_modify(&run->reg, op, *byte)));
    }
    uint8_t value = stored_value(&run->reg, op);
    if (__builtin_expect(page != NULL, true)) {
        store(run, &page[at.addr % PAGE_SIZE], value);
    } else {
        run->changed |= gp_fast_write(run->fast, run->cycle + at.cycles - 1, at.addr, value);
    }
    return retire(run, at.next_pc, at.cycles, value);
}

ALWAYS_INLINE bool access_memory(runner *run, gp_operation op, gp_mode mode, const uint8_t *code) {
    static const uint8_t read_cycles[] = {
        [GP_MODE_ZPG] = 3, [GP_MODE_ZPX] = 4, [GP_MODE_ZPY] = 4, [GP_MODE_ABS] = 4,
        [GP_MODE_ABX] = 4, [GP_MODE_ABY] = 4, [GP_MODE_IZX] = 6, [GP_MODE_IZY] = 5,
    };
    bool absolute = mode == GP_MODE_ABS || mode == GP_MODE_ABX || mode == GP_MODE_ABY;
    uint8_t index = index_register(&run->reg, mode);
    operand at = {
        .addr = absolute ? (uint16_t)(code[1] | code[2] << 8) : code[1],
        .next_pc = (uint16_t)(run->reg.pc + (absolute ? 3 : 2)),
        .cycles = read_cycles[mode] + (gp_operation_modifies(op) ? 2U : 0U),
        .zero_page = mode == GP_MODE_ZPG || mode == GP_MODE_ZPX || mode == GP_MODE_ZPY,
    };
    if (mode == GP_MODE_ZPX || mode == GP_MODE_ZPY || mode == GP_MODE_IZX)
        at.addr = (uint8_t)(at.addr + index);
    if (mode == GP_MODE_IZX || mode == GP_MODE_IZY)
        at.addr = zero_page_word(run, (uint8_t)at.addr);
    at.open_bus = (uint8_t)(at.addr >> 8);
    if (mode == GP_MODE_ABX || mode == GP_MODE_ABY || mode == GP_MODE_IZY) {
        at.carried = !gp_operation_reads(op) || (uint8_t)at.addr + index > 0xFF;
        if (!readable(run, at.addr) && at.carried &&
            !is_write_only(in_page_of(at.addr, at.addr + index)))
            return false;
        at.cycles += at.carried;
        at.addr += index;
    }
    if (!fits(run, at.cycles) || gp_operation_masks_store(op))
        return false;
    return gp_operation_reads(op) ? read_operand(run, op, at) : write_operand(run, op, at);
}

/* ---- Control ---- */

ALWAYS_INLINE bool branch(runner *run, uint8_t opcode, const uint8_t *code) {
    gp_cpu_registers *reg = &run->reg;
    uint16_t from = reg->pc, next = from + 2;
    if (!branch_is_taken(reg, opcode))
        return fits(run, 2) && retire(run, next, 2, code[1]);
    int8_t offset = (int8_t)code[1];
    uint16_t target = (uint16_t)(next + offset), uncarried = in_page_of(next, target);
    uint32_t cycles = uncarried == target ? 3 : 4;
    if (!fits(run, cycles))
        return false;
    retire(run, target, cycles, uncarried == target ? code[2] : *readable(run, uncarried));
    if (offset >= 0)
        return true;
    bool one_back = opcode == OPCODE_BNE && offset == -3 && from % PAGE_SIZE != 0;
    if (one_back && code[-1] == OPCODE_DEX)
        reg->x = skip_countdown(run, reg->x, cycles + 2);
    else if (one_back && code[-1] == OPCODE_DEY)
        reg->y = skip_countdown(run, reg->y, cycles + 2);
    else
        skip_idle_turns(run, from);
    return true;
}

ALWAYS_INLINE uint8_t *stack(const runner *run, int32_t depth) {
    return &run->ram[GP_STACK_PAGE | (uint8_t)(run->reg.s + depth)];
}

ALWAYS_INLINE uint8_t push(runner *run, uint32_t value) {
    store(run, stack(run, 0), (uint8_t)value);
    run->reg.s--;
    return (uint8_t)value;
}

ALWAYS_INLINE bool jump(runner *run, gp_mode mode, const uint8_t *code) {
    uint16_t from = run->reg.pc, target = (uint16_t)(code[1] | code[2] << 8);
    if (mode == GP_MODE_IND) {
        const uint8_t *page = readable(run, in_page_of(target, 0));
        if (!page || !fits(run, 5))
            return false;
        uint8_t high = page[(uint8_t)(target + 1)];
        return retire(run, page[(uint8_t)target] | high << 8, 5, high);
    }
    if (!fits(run, 3))
        return false;
    retire(run, target, 3, code[2]);
    if (target <= from)
        skip_idle_turns(run, from);
    return true;
}

ALWAYS_INLINE bool unmasks_irq(const runner *run, uint8_t new_p) {
    return run->fast->nes->cpu.interrupts.irq_sample && !(new_p & GP_FLAG_I);
}

/* One that the CPU has decided on. */
ALWAYS_INLINE bool take_interrupt(runner *run) {
    gp_cpu_interrupts *interrupts = &run->fast->nes->cpu.interrupts;
    if (interrupts->resetting || !readable(run, run->reg.pc) || !fits(run, INTERRUPT_CYCLES))
        return false;
    const uint8_t *vector = readable(run, interrupts->nmi_pending ? GP_VECTOR_NMI : GP_VECTOR_IRQ);
    push(run, run->reg.pc >> 8);
    push(run, run->reg.pc);
    push(run, run->reg.p);
    run->reg.p |= GP_FLAG_I;
    interrupts->taken = interrupts->nmi_pending = false;
    return retire(run, vector[0] | vector[1] << 8, INTERRUPT_CYCLES, vector[1]);
}

/* An IRQ that nobody has acknowledged is taken again at once, which makes a loop. */
ALWAYS_INLINE bool return_from_interrupt(runner *run) {
    uint16_t from = run->reg.pc;
    pull_flags(&run->reg, *stack(run, 1));
    run->reg.s += 3;
    retire(run, *stack(run, -1) | *stack(run, 0) << 8, 6, *stack(run, 0));
    if (!unmasks_irq(run, run->reg.p))
        return true;
    run->fast->nes->cpu.interrupts.taken = true;
    if (!take_interrupt(run))
        return false;
    skip_idle_turns(run, from);
    return true;
}

ALWAYS_INLINE bool call_or_return(runner *run, gp_operation op, const uint8_t *code) {
    gp_cpu_registers *reg = &run->reg;
    if (!fits(run, 6))
        return false;
    if (op == GP_OP_JSR) {
        uint8_t low = code[1];
        push(run, (reg->pc + 2U) >> 8);
        push(run, reg->pc + 2U);
        return retire(run, low | code[2] << 8, 6, code[2]);
    }
    if (op == GP_OP_RTI)
        return return_from_interrupt(run);
    uint16_t last_byte = (uint16_t)(*stack(run, 1) | *stack(run, 2) << 8);
    const uint8_t *dummy = readable(run, last_byte);
    if (!dummy)
        return false;
    reg->s += 2;
    return retire(run, last_byte + 1U, 6, *dummy);
}

ALWAYS_INLINE bool execute(runner *run, uint8_t opcode, gp_operation op, gp_mode mode,
                           const uint8_t *code) {
    gp_cpu_registers *reg = &run->reg;
    if (op == GP_OP_BRK || op == GP_OP_JAM || (op == GP_OP_CLI && unmasks_irq(run, 0)) ||
        (op == GP_OP_PLP && unmasks_irq(run, *stack(run, 1))))
        return false;
    if (op == GP_OP_JMP)
        return jump(run, mode, code);
    if (op == GP_OP_JSR || op == GP_OP_RTS || op == GP_OP_RTI)
        return call_or_return(run, op, code);
    if (op == GP_OP_PHA || op == GP_OP_PHP)
        return fits(run, 3) && retire(run, reg->pc + 1U, 3, push(run, stored_value(reg, op)));
    if (op == GP_OP_PLA || op == GP_OP_PLP) {
        if (!fits(run, 4))
            return false;
        reg->s++;
        execute_read(reg, op, *stack(run, 0));
        return retire(run, reg->pc + 1U, 4, *stack(run, 0));
    }
    if (mode == GP_MODE_REL)
        return branch(run, opcode, code);
    if (mode != GP_MODE_IMP && mode != GP_MODE_ACC && mode != GP_MODE_IMM)
        return access_memory(run, op, mode, code);
    if (!fits(run, 2))
        return false;
    if (mode == GP_MODE_IMM)
        execute_read(reg, op, code[1]);
    else
        execute_implied(reg, op);
    return retire(run, reg->pc + (mode == GP_MODE_IMM ? 2U : 1U), 2, code[1]);
}

ALWAYS_INLINE bool run_instruction(runner *run) {
    /* Its own bytes, and two more: bus_fast.c counts on the next two cycles reading memory. */
    enum { BYTES_IN_PAGE = 3 + 2 };
    size_t pc = run->reg.pc;
    const uint8_t *page = run->fast->readable[pc / PAGE_SIZE];
    if (!page || pc % PAGE_SIZE > PAGE_SIZE - BYTES_IN_PAGE)
        return false;
    const uint8_t *code = page + pc % PAGE_SIZE;
#define CASE(opcode, operation, mode)                                                              \
    case opcode: return execute(run, opcode, GP_OP_##operation, GP_MODE_##mode, code);
    switch (code[0]) { CPU_OPCODES(CASE) } /* NOLINT(bugprone-branch-clone): one per opcode */
    return false;
}

void gp_fast_run_cpu(fast_path *fast) {
    gp_nes *nes = fast->nes;
    loop_mark loop = {0};
    uint64_t start = nes->cycle;
    runner run = {fast, nes->ram, &loop, start, nes->cpu.reg, nes->open_bus, false};
    if (nes->cpu.interrupts.taken ? !take_interrupt(&run)
                                  : nes->cpu.interrupts.nmi_pending || unmasks_irq(&run, run.reg.p))
        return;
    while (run_instruction(&run)) {
    }
    if (run.cycle == start)
        return;
    advance_to(nes, run.cycle);
    nes->open_bus = nes->internal_bus = run.open_bus;
    nes->cpu.reg = run.reg;
    nes->cpu.bus.addr = run.reg.pc;
}
