/* Whole instructions on plain memory. Each first checks every address that it would touch, dummy
 * accesses included, and changes nothing if one of them is more than memory. */
#include "cpu_alu.h"
#include "cpu_table.h"
#include "fast.h"

enum { LONGEST_INSTRUCTION = 8 };

typedef struct {
    fast_path *fast;
    uint8_t *ram;
    uint64_t cycle;
    gp_cpu_registers reg;
    uint8_t open_bus;
} runner;

ALWAYS_INLINE const uint8_t *readable(const runner *run, uint16_t addr) {
    const uint8_t *page = run->fast->readable[addr / PAGE_SIZE];
    return page ? page + addr % PAGE_SIZE : NULL;
}

ALWAYS_INLINE bool retire(runner *run, uint32_t next_pc, uint32_t cycles, uint8_t last_data) {
    run->reg.pc = (uint16_t)next_pc;
    run->cycle += cycles;
    run->open_bus = last_data;
    return true;
}

/* A read of $2002 that ends at `end_cycle` need not wake the PPU if no flag can have changed. */
static bool poll_status(fast_path *fast, uint64_t end_cycle, uint8_t *value) {
    gp_ppu *ppu = &fast->nes->ppu;
    if (!fast->status_quiet_end)
        fast->status_quiet_end =
            fast->ppu_cycle +
            gp_nes_cycles_within(fast->nes, gp_fast_dots_before_status_change(ppu));
    if (end_cycle > fast->status_quiet_end || (ppu->status & GP_STATUS_VBLANK))
        return false;
    gp_ppu_begin_read(ppu, GP_PPUSTATUS);
    *value = gp_ppu_end_read(ppu, GP_PPUSTATUS, 0);
    return true;
}

ALWAYS_INLINE uint16_t zero_page_word(const runner *run, uint8_t addr) {
    return (uint16_t)(run->ram[addr] | run->ram[(uint8_t)(addr + 1)] << 8);
}

ALWAYS_INLINE bool access_memory(runner *run, gp_operation op, gp_mode mode, const uint8_t *code) {
    static const uint8_t read_cycles[] = {
        [GP_MODE_ZPG] = 3, [GP_MODE_ZPX] = 4, [GP_MODE_ZPY] = 4, [GP_MODE_ABS] = 4,
        [GP_MODE_ABX] = 4, [GP_MODE_ABY] = 4, [GP_MODE_IZX] = 6, [GP_MODE_IZY] = 5,
    };
    bool absolute = mode == GP_MODE_ABS || mode == GP_MODE_ABX || mode == GP_MODE_ABY;
    uint32_t next_pc = run->reg.pc + (absolute ? 3U : 2U);
    uint32_t cycles = read_cycles[mode];
    uint8_t index = index_register(&run->reg, mode);

    uint16_t addr = absolute ? (uint16_t)(code[1] | code[2] << 8) : code[1];
    if (mode == GP_MODE_ZPX || mode == GP_MODE_ZPY || mode == GP_MODE_IZX)
        addr = (uint8_t)(addr + index);
    if (mode == GP_MODE_IZX || mode == GP_MODE_IZY)
        addr = zero_page_word(run, (uint8_t)addr);
    if (mode == GP_MODE_ABX || mode == GP_MODE_ABY || mode == GP_MODE_IZY) {
        if (!readable(run, addr))
            return false;
        cycles += !gp_operation_reads(op) || (uint8_t)addr + index > 0xFF;
        addr += index;
    }
    bool zero_page = mode == GP_MODE_ZPG || mode == GP_MODE_ZPX || mode == GP_MODE_ZPY;

    if (gp_operation_reads(op)) {
        const uint8_t *byte = zero_page ? &run->ram[addr] : readable(run, addr);
        uint8_t status;
        if (!byte && (addr != (GP_PPU_BASE | GP_PPUSTATUS) ||
                      !poll_status(run->fast, run->cycle + cycles, &status)))
            return false;
        uint8_t value = byte ? *byte : status;
        execute_read(&run->reg, op, value);
        return retire(run, next_pc, cycles, value);
    }

    uint8_t *page = zero_page ? run->ram : run->fast->writable[addr / PAGE_SIZE];
    if (!page || gp_operation_masks_store(op))
        return false;
    uint8_t *byte = &page[addr % PAGE_SIZE];
    if (gp_operation_writes(op))
        return retire(run, next_pc, cycles, *byte = stored_value(&run->reg, op));
    return retire(run, next_pc, cycles + 2, *byte = execute_modify(&run->reg, op, *byte));
}

ALWAYS_INLINE bool branch(runner *run, uint8_t opcode, const uint8_t *code) {
    uint16_t next = run->reg.pc + 2;
    if (!branch_is_taken(&run->reg, opcode))
        return retire(run, next, 2, code[1]);
    uint16_t target = (uint16_t)(next + (int8_t)code[1]);
    if (in_page_of(next, target) == target)
        return retire(run, target, 3, code[2]);
    return retire(run, target, 4, *readable(run, in_page_of(next, target)));
}

ALWAYS_INLINE uint8_t *stack(const runner *run, int32_t depth) {
    return &run->ram[GP_STACK_PAGE | (uint8_t)(run->reg.s + depth)];
}

ALWAYS_INLINE bool transfer_control(runner *run, gp_operation op, const uint8_t *code) {
    gp_cpu_registers *reg = &run->reg;
    uint8_t low = code[1];
    if (op == GP_OP_JMP)
        return retire(run, low | code[2] << 8, 3, code[2]);
    if (op == GP_OP_JSR) {
        *stack(run, 0) = (uint8_t)((reg->pc + 2) >> 8);
        *stack(run, -1) = (uint8_t)(reg->pc + 2);
        reg->s -= 2;
        return retire(run, low | code[2] << 8, 6, code[2]);
    }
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
    if (op == GP_OP_BRK || op == GP_OP_RTI || op == GP_OP_JAM || mode == GP_MODE_IND)
        return false;
    if ((op == GP_OP_CLI || op == GP_OP_PLP) && run->fast->nes->cpu.interrupts.irq_sample)
        return false; /* it may unmask an IRQ that is waiting */
    if (op == GP_OP_JMP || op == GP_OP_JSR || op == GP_OP_RTS)
        return transfer_control(run, op, code);
    if (op == GP_OP_PHA || op == GP_OP_PHP) {
        uint8_t value = *stack(run, 0) = stored_value(reg, op);
        reg->s--;
        return retire(run, reg->pc + 1U, 3, value);
    }
    if (op == GP_OP_PLA || op == GP_OP_PLP) {
        reg->s++;
        execute_read(reg, op, *stack(run, 0));
        return retire(run, reg->pc + 1U, 4, *stack(run, 0));
    }
    switch (mode) {
    case GP_MODE_IMP:
    case GP_MODE_ACC: execute_implied(reg, op); return retire(run, reg->pc + 1U, 2, code[1]);
    case GP_MODE_IMM: execute_read(reg, op, code[1]); return retire(run, reg->pc + 2U, 2, code[1]);
    case GP_MODE_REL: return branch(run, opcode, code);
    default: return access_memory(run, op, mode, code);
    }
}

ALWAYS_INLINE bool run_instruction(runner *run) {
    const uint8_t *code = readable(run, run->reg.pc);
    if (!code || run->reg.pc % PAGE_SIZE > PAGE_SIZE - 3)
        return false;
#define CASE(opcode, operation, mode)                                                              \
    case opcode: return execute(run, opcode, GP_OP_##operation, GP_MODE_##mode, code);
    switch (code[0]) { CPU_OPCODES(CASE) } /* NOLINT(bugprone-branch-clone): one per opcode */
    return false;
}

void gp_fast_run_cpu(fast_path *fast, uint64_t end_cycle) {
    gp_nes *nes = fast->nes;
    runner run = {fast, nes->ram, nes->cycle, nes->cpu.reg, nes->open_bus};
    while (run.cycle + LONGEST_INSTRUCTION < end_cycle && run_instruction(&run)) {
    }
    nes->cycle = run.cycle;
    nes->open_bus = run.open_bus;
    nes->cpu.reg = run.reg;
    nes->cpu.bus.addr = run.reg.pc;
}
