/* The common instructions, which take one cycle and can neither fault nor reach the bus. Each
 * function returns false, having done nothing, for any other. */
#ifndef VR4300_PLAIN_H
#define VR4300_PLAIN_H

#include "cache.h"

#define RARELY(condition) __builtin_expect(condition, 0)

typedef gp_vr4300_instruction instruction;

/* What the loop keeps in the host's registers. */
typedef struct {
    uint64_t pc, next;
    bool in_delay_slot;
    uint64_t cycle, stop;
    uint64_t instructions;
    uint64_t cached_size; /* of the part of KSEG0 that needs no checks */
} flow;

ALWAYS_INLINE bool advance(flow *at, uint64_t after_next, bool into_delay_slot) {
    at->pc = at->next;
    at->next = after_next;
    at->in_delay_slot = into_delay_slot;
    return true;
}

ALWAYS_INLINE bool proceed(flow *at) {
    return advance(at, at->next + 4, false);
}

ALWAYS_INLINE bool result(gp_vr4300 *cpu, flow *at, uint32_t reg, uint64_t value) {
    return set_register(cpu, reg, value) && proceed(at);
}

/* A jump to itself, before a no-op, stops the loop, to be looked at as an idle loop. */
ALWAYS_INLINE bool jump(gp_vr4300 *cpu, flow *at, uint64_t target) {
    if (RARELY(target == at->pc) && !icache_entry(cpu, at->next)->word)
        at->stop = 0;
    return advance(at, target, true);
}

/* Targets and links count from the next instruction, which matters in a delay slot. */
ALWAYS_INLINE bool link_in(gp_vr4300 *cpu, const flow *at, uint32_t reg) {
    return set_register(cpu, reg, at->next + 4);
}

ALWAYS_INLINE bool branch(gp_vr4300 *cpu, flow *at, const instruction *in, bool taken,
                          bool likely) {
    if (taken)
        return jump(cpu, at, at->next + immediate_of(in->word) * 4);
    if (!likely)
        return advance(at, at->next + 4, true);
    at->next += 4;
    at->cycle++;
    return proceed(at);
}

ALWAYS_INLINE bool jump_in_region(gp_vr4300 *cpu, flow *at, const instruction *in) {
    return jump(cpu, at, at->next >> 28 << 28 | in->word << 6 >> 4);
}

ALWAYS_INLINE bool add_word(gp_vr4300 *cpu, flow *at, uint32_t reg, uint64_t a, int64_t b) {
    uint64_t sum = extend_word(a) + (uint64_t)b;
    return sum == extend_word(sum) && result(cpu, at, reg, sum);
}

ALWAYS_INLINE bool add_doubleword(gp_vr4300 *cpu, flow *at, uint32_t reg, uint64_t a, uint64_t b) {
    return !((~(a ^ b) & (a ^ (a + b))) >> 63) && result(cpu, at, reg, a + b);
}

ALWAYS_INLINE bool hits_dcache(gp_vr4300 *cpu, const flow *at, uint64_t vaddr, uint32_t size) {
    return vaddr - KSEG0 < at->cached_size && vaddr % size == 0 &&
           tag_hits(*dcache_tag(cpu, vaddr), (uint32_t)(vaddr - KSEG0));
}

typedef enum { ZERO_EXTENDED, SIGN_EXTENDED, INTO_FPR } load_kind;

ALWAYS_INLINE bool load(gp_vr4300 *cpu, flow *at, const instruction *in, uint32_t size,
                        load_kind kind) {
    uint64_t vaddr = cpu->r[in->rs] + immediate_of(in->word);
    if (RARELY(!hits_dcache(cpu, at, vaddr, size)))
        return false;
    uint64_t at_top = *dcache_doubleword(cpu, vaddr) << 8 * (vaddr % 8);
    uint32_t drop = 64 - 8 * size;
    if (kind == INTO_FPR)
        return write_fpr(cpu, in->rt, size, at_top >> drop) && proceed(at);
    return result(cpu, at, in->rt,
                  kind == SIGN_EXTENDED ? (uint64_t)((int64_t)at_top >> drop) : at_top >> drop);
}

ALWAYS_INLINE bool store(gp_vr4300 *cpu, flow *at, const instruction *in, uint32_t size,
                         uint64_t value) {
    uint64_t vaddr = cpu->r[in->rs] + immediate_of(in->word);
    if (RARELY(!hits_dcache(cpu, at, vaddr, size)))
        return false;
    dcache_store(cpu, vaddr, (uint32_t)vaddr, size, value);
    return proceed(at);
}

ALWAYS_INLINE bool plain_special(gp_vr4300 *cpu, flow *at, const instruction *in, uint64_t s,
                                 uint64_t t) {
    uint32_t rd = in->rd, sa = sa_of(in->word);
    switch (function_of(in->word)) {
    case SLL: return result(cpu, at, rd, extend_word(t << sa));
    case SRL: return result(cpu, at, rd, extend_word((uint32_t)t >> sa));
    /* Bits of the upper half are shifted in, not copies of the sign. */
    case SRA: return result(cpu, at, rd, extend_word(t >> sa));
    case SLLV: return result(cpu, at, rd, extend_word(t << s % 32));
    case SRLV: return result(cpu, at, rd, extend_word((uint32_t)t >> s % 32));
    case SRAV: return result(cpu, at, rd, extend_word(t >> s % 32));
    case JR: return jump(cpu, at, s);
    case JALR: return link_in(cpu, at, rd) && jump(cpu, at, s);
    case SYNC: return proceed(at);
    case MFHI: return result(cpu, at, rd, cpu->hi);
    case MTHI: cpu->hi = s; return proceed(at);
    case MFLO: return result(cpu, at, rd, cpu->lo);
    case MTLO: cpu->lo = s; return proceed(at);
    case DSLLV: return result(cpu, at, rd, t << s % 64);
    case DSRLV: return result(cpu, at, rd, t >> s % 64);
    case DSRAV: return result(cpu, at, rd, (uint64_t)((int64_t)t >> s % 64));
    case ADD: return add_word(cpu, at, rd, s, (int32_t)t);
    case ADDU: return result(cpu, at, rd, extend_word(s + t));
    case SUB: return add_word(cpu, at, rd, s, -(int64_t)(int32_t)t);
    case SUBU: return result(cpu, at, rd, extend_word(s - t));
    case AND: return result(cpu, at, rd, s & t);
    case OR: return result(cpu, at, rd, s | t);
    case XOR: return result(cpu, at, rd, s ^ t);
    case NOR: return result(cpu, at, rd, ~(s | t));
    case SLT: return result(cpu, at, rd, (int64_t)s < (int64_t)t);
    case SLTU: return result(cpu, at, rd, s < t);
    case DADD: return add_doubleword(cpu, at, rd, s, t);
    case DADDU: return result(cpu, at, rd, s + t);
    case DSUB: return !(((s ^ t) & (s ^ (s - t))) >> 63) && result(cpu, at, rd, s - t);
    case DSUBU: return result(cpu, at, rd, s - t);
    case DSLL: return result(cpu, at, rd, t << sa);
    case DSRL: return result(cpu, at, rd, t >> sa);
    case DSRA: return result(cpu, at, rd, (uint64_t)((int64_t)t >> sa));
    case DSLL32: return result(cpu, at, rd, t << (sa + 32));
    case DSRL32: return result(cpu, at, rd, t >> (sa + 32));
    case DSRA32: return result(cpu, at, rd, (uint64_t)((int64_t)t >> (sa + 32)));
    default: return false;
    }
}

ALWAYS_INLINE bool branch_on_sign(gp_vr4300 *cpu, flow *at, const instruction *in, uint64_t s) {
    uint32_t rt = in->rt;
    if (rt & ~(ON_TRUE | LIKELY | LINKS))
        return false;
    if (rt & LINKS)
        link_in(cpu, at, RETURN_ADDRESS);
    return branch(cpu, at, in, s >> 63 != (rt & ON_TRUE), rt & LIKELY);
}

ALWAYS_INLINE bool branch_on_fpu(gp_vr4300 *cpu, flow *at, const instruction *in) {
    uint32_t rt = in->rt;
    return in->rs == BC && rt <= (ON_TRUE | LIKELY) &&
           branch(cpu, at, in, !(cpu->fcsr & FCSR_CONDITION) == !(rt & ON_TRUE), rt & LIKELY);
}

ALWAYS_INLINE bool has_fpu(const gp_vr4300 *cpu) {
    return cpu->cop0[STATUS] & STATUS_CU1;
}

ALWAYS_INLINE bool execute_plain(gp_vr4300 *cpu, flow *at, const instruction *in) {
    uint32_t rt = in->rt;
    uint64_t s = cpu->r[in->rs], t = cpu->r[rt], immediate = immediate_of(in->word);
    if (in->opcode == SPECIAL) /* cheaper than a second jump through a table */
        return plain_special(cpu, at, in, s, t);
    switch (in->opcode) {
    case REGIMM: return branch_on_sign(cpu, at, in, s);
    case J: return jump_in_region(cpu, at, in);
    case JAL: return link_in(cpu, at, RETURN_ADDRESS) && jump_in_region(cpu, at, in);
    case BEQ: return branch(cpu, at, in, s == t, false);
    case BNE: return branch(cpu, at, in, s != t, false);
    case BLEZ: return branch(cpu, at, in, (int64_t)s <= 0, false);
    case BGTZ: return branch(cpu, at, in, (int64_t)s > 0, false);
    case BEQL: return branch(cpu, at, in, s == t, true);
    case BNEL: return branch(cpu, at, in, s != t, true);
    case BLEZL: return branch(cpu, at, in, (int64_t)s <= 0, true);
    case BGTZL: return branch(cpu, at, in, (int64_t)s > 0, true);
    case ADDI: return add_word(cpu, at, rt, s, (int64_t)immediate);
    case ADDIU: return result(cpu, at, rt, extend_word(s + immediate));
    case SLTI: return result(cpu, at, rt, (int64_t)s < (int64_t)immediate);
    case SLTIU: return result(cpu, at, rt, s < immediate);
    case ANDI: return result(cpu, at, rt, s & (uint16_t)in->word);
    case ORI: return result(cpu, at, rt, s | (uint16_t)in->word);
    case XORI: return result(cpu, at, rt, s ^ (uint16_t)in->word);
    case LUI: return result(cpu, at, rt, immediate << 16);
    case DADDI: return add_doubleword(cpu, at, rt, s, immediate);
    case DADDIU: return result(cpu, at, rt, s + immediate);
    case LB: return load(cpu, at, in, 1, SIGN_EXTENDED);
    case LH: return load(cpu, at, in, 2, SIGN_EXTENDED);
    case LW: return load(cpu, at, in, 4, SIGN_EXTENDED);
    case LBU: return load(cpu, at, in, 1, ZERO_EXTENDED);
    case LHU: return load(cpu, at, in, 2, ZERO_EXTENDED);
    case LWU: return load(cpu, at, in, 4, ZERO_EXTENDED);
    case LD: return load(cpu, at, in, 8, ZERO_EXTENDED);
    case SB: return store(cpu, at, in, 1, t);
    case SH: return store(cpu, at, in, 2, t);
    case SW: return store(cpu, at, in, 4, t);
    case SD: return store(cpu, at, in, 8, t);
    case COP1: return has_fpu(cpu) && branch_on_fpu(cpu, at, in);
    case LWC1: return has_fpu(cpu) && load(cpu, at, in, 4, INTO_FPR);
    case LDC1: return has_fpu(cpu) && load(cpu, at, in, 8, INTO_FPR);
    case SWC1: return has_fpu(cpu) && store(cpu, at, in, 4, read_fpr(cpu, rt, 4));
    case SDC1: return has_fpu(cpu) && store(cpu, at, in, 8, read_fpr(cpu, rt, 8));
    default: return false;
    }
}

#endif
