/* The scalar instructions that the plain tick and the fast path share. */
#ifndef RSP_SCALAR_H
#define RSP_SCALAR_H

#include "internal.h"

#include <string.h>

typedef struct {
    uint32_t reg, value; /* the write, to register 0 if there is none */
    bool branches, jumps;
    uint32_t target;
} scalar_effect;

/* From the host's byte order to DMEM's, or back. */
ALWAYS_INLINE uint32_t in_dmem_order(uint32_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_bswap32(word) : word;
}

ALWAYS_INLINE bool wraps(uint32_t addr, uint32_t size) {
    return __builtin_expect((addr & ADDR_MASK) > GP_RSP_MEMORY_SIZE - size, false);
}

ALWAYS_INLINE uint32_t load(const gp_rsp *rsp, uint32_t addr, uint32_t size) {
    uint32_t value = 0;
    if (size > 1 && !wraps(addr, size)) {
        memcpy(&value, &rsp->dmem[addr & ADDR_MASK], size);
        return in_dmem_order(value) >> (32 - 8 * size);
    }
    for (uint32_t i = 0; i < size; i++)
        value = value << 8 | rsp->dmem[(addr + i) & ADDR_MASK];
    return value;
}

ALWAYS_INLINE scalar_effect store(gp_rsp *rsp, uint32_t addr, uint32_t size, uint32_t value) {
    if (size > 1 && !wraps(addr, size)) {
        uint32_t bytes = in_dmem_order(value << (32 - 8 * size));
        memcpy(&rsp->dmem[addr & ADDR_MASK], &bytes, size);
        return (scalar_effect){0};
    }
    for (uint32_t i = 0; i < size; i++)
        rsp->dmem[(addr + i) & ADDR_MASK] = (uint8_t)(value >> 8 * (size - 1 - i));
    return (scalar_effect){0};
}

ALWAYS_INLINE scalar_effect result(uint32_t reg, uint32_t value) {
    return (scalar_effect){.reg = reg, .value = value};
}

ALWAYS_INLINE scalar_effect branch(uint32_t pc, bool taken, uint32_t target, uint32_t link) {
    return (scalar_effect){link, (pc + 8) & PC_MASK, true, taken, target & PC_MASK};
}

/* All but COP0, BREAK and the vector loads and stores. `op` is apart so that it can be constant. */
ALWAYS_INLINE scalar_effect scalar_execute(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in,
                                           uint32_t pc) {
    uint32_t s = rsp->r[in->s];
    uint32_t t = rsp->r[in->t];
    uint32_t immediate = (uint32_t)in->immediate;
    uint32_t addr = s + immediate;
    uint32_t near = pc + 4 + 4 * immediate;
    switch (op) {
    case GP_RSP_J: return branch(pc, true, 4 * immediate, 0);
    case GP_RSP_JAL: return branch(pc, true, 4 * immediate, LINK);
    case GP_RSP_JR: return branch(pc, true, s, 0);
    case GP_RSP_JALR: return branch(pc, true, s, in->d);
    case GP_RSP_BEQ: return branch(pc, s == t, near, 0);
    case GP_RSP_BNE: return branch(pc, s != t, near, 0);
    case GP_RSP_BLEZ: return branch(pc, (int32_t)s <= 0, near, 0);
    case GP_RSP_BGTZ: return branch(pc, (int32_t)s > 0, near, 0);
    case GP_RSP_BLTZ: return branch(pc, (int32_t)s < 0, near, 0);
    case GP_RSP_BGEZ: return branch(pc, (int32_t)s >= 0, near, 0);
    case GP_RSP_BLTZAL: return branch(pc, (int32_t)s < 0, near, LINK);
    case GP_RSP_BGEZAL: return branch(pc, (int32_t)s >= 0, near, LINK);
    case GP_RSP_ADDI:
    case GP_RSP_ADDIU: return result(in->t, s + immediate);
    case GP_RSP_SLTI: return result(in->t, (int32_t)s < in->immediate);
    case GP_RSP_SLTIU: return result(in->t, s < immediate);
    case GP_RSP_ANDI: return result(in->t, s & (uint16_t)immediate);
    case GP_RSP_ORI: return result(in->t, s | (uint16_t)immediate);
    case GP_RSP_XORI: return result(in->t, s ^ (uint16_t)immediate);
    case GP_RSP_LUI: return result(in->t, immediate << 16);
    case GP_RSP_LB: return result(in->t, (uint32_t)(int8_t)load(rsp, addr, 1));
    case GP_RSP_LH: return result(in->t, (uint32_t)(int16_t)load(rsp, addr, 2));
    case GP_RSP_LBU: return result(in->t, load(rsp, addr, 1));
    case GP_RSP_LHU: return result(in->t, load(rsp, addr, 2));
    case GP_RSP_LW:
    case GP_RSP_LWU: return result(in->t, load(rsp, addr, 4));
    case GP_RSP_SB: return store(rsp, addr, 1, t);
    case GP_RSP_SH: return store(rsp, addr, 2, t);
    case GP_RSP_SW: return store(rsp, addr, 4, t);
    case GP_RSP_SLL: return result(in->d, t << immediate);
    case GP_RSP_SRL: return result(in->d, t >> immediate);
    case GP_RSP_SRA: return result(in->d, (uint32_t)((int32_t)t >> immediate));
    case GP_RSP_SLLV: return result(in->d, t << (s & 31));
    case GP_RSP_SRLV: return result(in->d, t >> (s & 31));
    case GP_RSP_SRAV: return result(in->d, (uint32_t)((int32_t)t >> (s & 31)));
    case GP_RSP_RESERVED: return result(in->d, s >> (s & 31));
    case GP_RSP_ADD:
    case GP_RSP_ADDU: return result(in->d, s + t);
    case GP_RSP_SUB:
    case GP_RSP_SUBU: return result(in->d, s - t);
    case GP_RSP_AND: return result(in->d, s & t);
    case GP_RSP_OR: return result(in->d, s | t);
    case GP_RSP_XOR: return result(in->d, s ^ t);
    case GP_RSP_NOR: return result(in->d, ~(s | t));
    case GP_RSP_SLT: return result(in->d, (int32_t)s < (int32_t)t);
    case GP_RSP_SLTU: return result(in->d, s < t);
    case GP_RSP_MFC2:
        return result(in->t, (uint32_t)(int16_t)rsp_move_from_vector(&rsp->vu.v[in->d], in->e));
    case GP_RSP_CFC2: return result(in->t, (uint32_t)(int16_t)gp_rsp_flags(&rsp->vu, in->d & 3));
    case GP_RSP_CTC2: gp_rsp_set_flags(&rsp->vu, in->d & 3, t); return result(0, 0);
    default: return result(0, 0);
    }
}

#endif
