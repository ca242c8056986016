/* Whatever plain.h leaves: traps, overflows and the dispatch to the other units. */
#include "internal.h"

/* The low three bits of the function, or of REGIMM's rt, are the condition. */
static bool trap(gp_vr4300 *cpu, uint32_t condition, uint64_t a, uint64_t b) {
    bool traps;
    switch (TGE + condition) {
    case TGE: traps = (int64_t)a >= (int64_t)b; break;
    case TGEU: traps = a >= b; break;
    case TLT: traps = (int64_t)a < (int64_t)b; break;
    case TLTU: traps = a < b; break;
    case TEQ: traps = a == b; break;
    case TNE: traps = a != b; break;
    default: return gp_vr4300_raise(cpu, RESERVED_INSTRUCTION);
    }
    return !traps || gp_vr4300_raise(cpu, TRAP);
}

static bool special(gp_vr4300 *cpu, uint32_t word) {
    uint32_t function = function_of(word);
    if (function >= MULT && function <= DDIVU) {
        gp_vr4300_multiply_or_divide(cpu, word);
        return true;
    }
    if (function >= TGE && function <= TNE)
        return trap(cpu, function - TGE, cpu->r[rs_of(word)], cpu->r[rt_of(word)]);
    switch (function) {
    case SYSCALL: return gp_vr4300_raise(cpu, SYSTEM_CALL);
    case BREAK: return gp_vr4300_raise(cpu, BREAKPOINT);
    case ADD:
    case SUB:
    case DADD:
    case DSUB: return gp_vr4300_raise(cpu, INTEGER_OVERFLOW);
    default: return gp_vr4300_raise(cpu, RESERVED_INSTRUCTION);
    }
}

/* There is no second coprocessor, but the path to it holds one value. */
static bool cop2(gp_vr4300 *cpu, uint32_t word) {
    if (!gp_vr4300_may_use(cpu, 2))
        return false;
    switch (rs_of(word)) {
    case MFC:
    case CFC: return set_register(cpu, rt_of(word), extend_word(cpu->cop2_latch));
    case DMFC: return set_register(cpu, rt_of(word), cpu->cop2_latch);
    case MTC:
    case DMTC:
    case CTC: cpu->cop2_latch = cpu->r[rt_of(word)]; return true;
    default: return gp_vr4300_raise_for(cpu, RESERVED_INSTRUCTION, 2);
    }
}

bool gp_vr4300_execute(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t word) {
    switch (opcode_of(word)) {
    case SPECIAL: return special(cpu, word);
    case REGIMM: return trap(cpu, rt_of(word) - TRAPS, cpu->r[rs_of(word)], immediate_of(word));
    case ADDI:
    case DADDI: return gp_vr4300_raise(cpu, INTEGER_OVERFLOW);
    case COP0: return gp_vr4300_cop0(cpu, word);
    case COP1: return gp_vr4300_cop1(cpu, word);
    case COP2: return cop2(cpu, word);
    case CACHE: return gp_vr4300_cache(cpu, bus->rdram, word);
    default: return gp_vr4300_transfer(cpu, bus, word);
    }
}
