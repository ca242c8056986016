/* The encoding of MIPS III. */
#ifndef VR4300_ISA_H
#define VR4300_ISA_H

#include "../../inline.h"

#include <stdint.h>

/* clang-format off */
enum {
    SPECIAL = 0x00, REGIMM, J, JAL, BEQ, BNE, BLEZ, BGTZ,
    ADDI = 0x08, ADDIU, SLTI, SLTIU, ANDI, ORI, XORI, LUI,
    COP0 = 0x10, COP1, COP2, COP3, BEQL, BNEL, BLEZL, BGTZL,
    DADDI = 0x18, DADDIU, LDL, LDR,
    LB = 0x20, LH, LWL, LW, LBU, LHU, LWR, LWU,
    SB = 0x28, SH, SWL, SW, SDL, SDR, SWR, CACHE,
    LL = 0x30, LWC1, LWC2, LLD = 0x34, LDC1, LDC2, LD,
    SC = 0x38, SWC1, SWC2, SCD = 0x3C, SDC1, SDC2, SD,
};

/* SPECIAL's functions. */
enum {
    SLL = 0x00, SRL = 0x02, SRA, SLLV, SRLV = 0x06, SRAV,
    JR = 0x08, JALR, SYSCALL = 0x0C, BREAK, SYNC = 0x0F,
    MFHI = 0x10, MTHI, MFLO, MTLO, DSLLV, DSRLV = 0x16, DSRAV,
    MULT = 0x18, MULTU, DIV, DIVU, DMULT, DMULTU, DDIV, DDIVU,
    ADD = 0x20, ADDU, SUB, SUBU, AND, OR, XOR, NOR,
    SLT = 0x2A, SLTU, DADD, DADDU, DSUB, DSUBU,
    TGE = 0x30, TGEU, TLT, TLTU, TEQ, TNE = 0x36,
    DSLL = 0x38, DSRL = 0x3A, DSRA, DSLL32, DSRL32 = 0x3E, DSRA32,
};

/* A coprocessor's rs field. */
enum { MFC, DMFC, CFC, MTC = 4, DMTC, CTC, BC = 8, COPROCESSOR_OPERATION = 16 };
/* clang-format on */

/* Bits of rt in REGIMM and BC. */
enum { ON_TRUE = 1, LIKELY = 2, TRAPS = 8, LINKS = 16 };

enum { RETURN_ADDRESS = 31 };

ALWAYS_INLINE uint32_t opcode_of(uint32_t word) {
    return word >> 26;
}
ALWAYS_INLINE uint32_t rs_of(uint32_t word) {
    return word >> 21 & 31;
}
ALWAYS_INLINE uint32_t rt_of(uint32_t word) {
    return word >> 16 & 31;
}
ALWAYS_INLINE uint32_t rd_of(uint32_t word) {
    return word >> 11 & 31;
}
ALWAYS_INLINE uint32_t sa_of(uint32_t word) {
    return word >> 6 & 31;
}
ALWAYS_INLINE uint32_t function_of(uint32_t word) {
    return word & 63;
}
ALWAYS_INLINE uint64_t immediate_of(uint32_t word) {
    return (uint64_t)(int16_t)word;
}

ALWAYS_INLINE uint64_t extend_word(uint64_t value) {
    return (uint64_t)(int32_t)value;
}

#endif
