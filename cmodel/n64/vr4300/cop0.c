/* The system control coprocessor's registers and instructions. */
#include "internal.h"

enum { TLBR = 1, TLBWI = 2, TLBWR = 6, TLBP = 8, RFE = 0x10, ERET = 0x18 };

/* These numbers have no register, and read as the last value written to any. */
#define ABSENT_REGISTERS (1u << 7 | 0x1Fu << 21 | 1u << 31)

/* A write to Wired takes this many instructions to reach Random. */
enum { RANDOM_DELAY = 2 };

static const uint64_t writable[32] = {
    [INDEX] = 0x8000003F,
    [ENTRY_LO0] = 0x3FFFFFFF,
    [ENTRY_LO1] = 0x3FFFFFFF,
    [CONTEXT] = UINT64_MAX << 23,
    [PAGE_MASK] = 0x01FFE000,
    [WIRED] = 0x3F,
    [ENTRY_HI] = ENTRY_HI_PAGE | 0xFF,
    [COMPARE] = UINT32_MAX,
    [STATUS] = 0xFF57FFFF,
    [CAUSE] = 0x300,
    [EPC] = UINT64_MAX,
    [CONFIG] = 0x0F00800F,
    [LL_ADDR] = UINT32_MAX,
    [WATCH_LO] = 0xFFFFFFFB,
    [WATCH_HI] = 0xF,
    [XCONTEXT] = UINT64_MAX << 33,
    [PARITY_ERROR] = 0xFF,
    [TAG_LO] = 0x0FFFFFC0,
    [ERROR_EPC] = UINT64_MAX,
};

static uint32_t count_now(const gp_vr4300 *cpu) {
    return (uint32_t)(cpu->cycle / 2 + cpu->cop0[COUNT]);
}

void gp_vr4300_schedule_timer(gp_vr4300 *cpu) {
    uint64_t ticks = (uint64_t)(uint32_t)(cpu->cop0[COMPARE] - count_now(cpu) - 1) + 1;
    cpu->timer_cycle = (cpu->cycle / 2 + ticks) * 2;
}

/* Six bits count down from 31, through 0 if need be, until they equal Wired. */
static uint64_t random_now(const gp_vr4300 *cpu) {
    uint64_t period = ((31 - cpu->cop0[WIRED]) & 63) + 1;
    uint64_t steps = cpu->instructions - cpu->random_start;
    return (31 - (steps < RANDOM_DELAY ? 0 : steps - RANDOM_DELAY) % period) & 63;
}

static uint64_t read_register(const gp_vr4300 *cpu, uint32_t reg) {
    if (ABSENT_REGISTERS >> reg & 1)
        return cpu->cop0_latch;
    return reg == COUNT ? count_now(cpu) : reg == RANDOM ? random_now(cpu) : cpu->cop0[reg];
}

static void write_register(gp_vr4300 *cpu, uint32_t reg, uint64_t value) {
    cpu->cop0_latch = value;
    cpu->cop0[reg] = (cpu->cop0[reg] & ~writable[reg]) | (value & writable[reg]);
    if (reg == WIRED)
        cpu->random_start = cpu->instructions;
    if (reg == COUNT)
        cpu->cop0[COUNT] = (uint32_t)(value - cpu->cycle / 2);
    if (reg == COMPARE)
        gp_vr4300_set_interrupt(cpu, TIMER_INTERRUPT, false);
    if (reg == COUNT || reg == COMPARE)
        gp_vr4300_schedule_timer(cpu);
}

static bool operate(gp_vr4300 *cpu, uint32_t function) {
    switch (function) {
    case TLBR: gp_vr4300_tlb_read(cpu); return true;
    case TLBWI: gp_vr4300_tlb_write(cpu, cpu->cop0[INDEX]); return true;
    case TLBWR: gp_vr4300_tlb_write(cpu, random_now(cpu)); return true;
    case TLBP: gp_vr4300_tlb_probe(cpu); return true;
    case RFE: return gp_vr4300_raise(cpu, RESERVED_INSTRUCTION);
    case ERET: gp_vr4300_return_from_exception(cpu); return false;
    default: return true;
    }
}

bool gp_vr4300_cop0(gp_vr4300 *cpu, uint32_t word) {
    uint32_t rt = rt_of(word), rd = rd_of(word);
    if (!gp_vr4300_may_use(cpu, 0))
        return false;
    switch (rs_of(word)) {
    case MFC: return set_register(cpu, rt, extend_word(read_register(cpu, rd)));
    case DMFC: return set_register(cpu, rt, read_register(cpu, rd));
    case MTC:
    case DMTC:
        forget_code_page(cpu);
        write_register(cpu, rd, cpu->r[rt]);
        return true;
    case CFC:
    case CTC:
    case BC: return true;
    default:
        forget_code_page(cpu);
        return rs_of(word) >= COPROCESSOR_OPERATION ? operate(cpu, function_of(word))
                                                    : gp_vr4300_raise(cpu, RESERVED_INSTRUCTION);
    }
}
