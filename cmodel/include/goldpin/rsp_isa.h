/* The RSP's instruction set: names, encodings and disassembly. */
#ifndef GOLDPIN_RSP_ISA_H
#define GOLDPIN_RSP_ISA_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where each family starts among the operations. Within one, the encoding's own number follows. */
enum {
    GP_RSP_PRIMARY = 0,
    GP_RSP_VECTOR = 64,
    GP_RSP_SPECIAL = 128,
    GP_RSP_LWC2 = 192,
    GP_RSP_SWC2 = 208,
    GP_RSP_REGIMM = 224, /* bit 4 of the encoding's number is bit 1 here */
    GP_RSP_COP0 = 232,
    GP_RSP_COP2 = 240,
    GP_RSP_OPS = 256,
};

/* The operands that an instruction is written with. */
typedef enum {
    GP_FORM_NONE,
    GP_FORM_JUMP,           /* target */
    GP_FORM_JUMP_REGISTER,  /* rs, after rd if it links */
    GP_FORM_BRANCH,         /* rs, target */
    GP_FORM_BRANCH_COMPARE, /* rs, rt, target */
    GP_FORM_IMMEDIATE,      /* rt, rs, immediate */
    GP_FORM_UPPER,          /* rt, immediate */
    GP_FORM_SHIFT,          /* rd, rt, amount */
    GP_FORM_SHIFT_VARIABLE, /* rd, rt, rs */
    GP_FORM_REGISTERS,      /* rd, rs, rt */
    GP_FORM_RESERVED,       /* rd, rs */
    GP_FORM_LOAD,           /* rt, offset(rs) */
    GP_FORM_STORE,
    GP_FORM_MOVE_FROM, /* rt, a coprocessor's register */
    GP_FORM_MOVE_TO,
    GP_FORM_VECTOR_LOAD, /* vt[byte], offset(rs) */
    GP_FORM_VECTOR_STORE,
    GP_FORM_VECTOR,      /* vd, vs, vt[element] */
    GP_FORM_VECTOR_LANE, /* vd[lane], vt[element] */
} gp_rsp_form;

/* clang-format off */
#define GP_RSP_OPERATIONS(X) \
    X(NOP, PRIMARY, 0, NONE) X(J, PRIMARY, 2, JUMP) X(JAL, PRIMARY, 3, JUMP) \
    X(BEQ, PRIMARY, 4, BRANCH_COMPARE) X(BNE, PRIMARY, 5, BRANCH_COMPARE) \
    X(BLEZ, PRIMARY, 6, BRANCH) X(BGTZ, PRIMARY, 7, BRANCH) \
    X(ADDI, PRIMARY, 8, IMMEDIATE) X(ADDIU, PRIMARY, 9, IMMEDIATE) \
    X(SLTI, PRIMARY, 10, IMMEDIATE) X(SLTIU, PRIMARY, 11, IMMEDIATE) \
    X(ANDI, PRIMARY, 12, IMMEDIATE) X(ORI, PRIMARY, 13, IMMEDIATE) \
    X(XORI, PRIMARY, 14, IMMEDIATE) X(LUI, PRIMARY, 15, UPPER) \
    X(LB, PRIMARY, 32, LOAD) X(LH, PRIMARY, 33, LOAD) X(LW, PRIMARY, 35, LOAD) \
    X(LBU, PRIMARY, 36, LOAD) X(LHU, PRIMARY, 37, LOAD) X(LWU, PRIMARY, 39, LOAD) \
    X(SB, PRIMARY, 40, STORE) X(SH, PRIMARY, 41, STORE) X(SW, PRIMARY, 43, STORE) \
    X(VMULF, VECTOR, 0, VECTOR) X(VMULU, VECTOR, 1, VECTOR) X(VRNDP, VECTOR, 2, VECTOR) \
    X(VMULQ, VECTOR, 3, VECTOR) X(VMUDL, VECTOR, 4, VECTOR) X(VMUDM, VECTOR, 5, VECTOR) \
    X(VMUDN, VECTOR, 6, VECTOR) X(VMUDH, VECTOR, 7, VECTOR) X(VMACF, VECTOR, 8, VECTOR) \
    X(VMACU, VECTOR, 9, VECTOR) X(VRNDN, VECTOR, 10, VECTOR) X(VMACQ, VECTOR, 11, VECTOR) \
    X(VMADL, VECTOR, 12, VECTOR) X(VMADM, VECTOR, 13, VECTOR) X(VMADN, VECTOR, 14, VECTOR) \
    X(VMADH, VECTOR, 15, VECTOR) X(VADD, VECTOR, 16, VECTOR) X(VSUB, VECTOR, 17, VECTOR) \
    X(VSUT, VECTOR, 18, VECTOR) X(VABS, VECTOR, 19, VECTOR) X(VADDC, VECTOR, 20, VECTOR) \
    X(VSUBC, VECTOR, 21, VECTOR) X(VADDB, VECTOR, 22, VECTOR) X(VSUBB, VECTOR, 23, VECTOR) \
    X(VACCB, VECTOR, 24, VECTOR) X(VSUCB, VECTOR, 25, VECTOR) X(VSAD, VECTOR, 26, VECTOR) \
    X(VSAC, VECTOR, 27, VECTOR) X(VSUM, VECTOR, 28, VECTOR) X(VSAR, VECTOR, 29, VECTOR) \
    X(V30, VECTOR, 30, VECTOR) X(V31, VECTOR, 31, VECTOR) X(VLT, VECTOR, 32, VECTOR) \
    X(VEQ, VECTOR, 33, VECTOR) X(VNE, VECTOR, 34, VECTOR) X(VGE, VECTOR, 35, VECTOR) \
    X(VCL, VECTOR, 36, VECTOR) X(VCH, VECTOR, 37, VECTOR) X(VCR, VECTOR, 38, VECTOR) \
    X(VMRG, VECTOR, 39, VECTOR) X(VAND, VECTOR, 40, VECTOR) X(VNAND, VECTOR, 41, VECTOR) \
    X(VOR, VECTOR, 42, VECTOR) X(VNOR, VECTOR, 43, VECTOR) X(VXOR, VECTOR, 44, VECTOR) \
    X(VNXOR, VECTOR, 45, VECTOR) X(V46, VECTOR, 46, VECTOR) X(V47, VECTOR, 47, VECTOR) \
    X(VRCP, VECTOR, 48, VECTOR_LANE) X(VRCPL, VECTOR, 49, VECTOR_LANE) \
    X(VRCPH, VECTOR, 50, VECTOR_LANE) X(VMOV, VECTOR, 51, VECTOR_LANE) \
    X(VRSQ, VECTOR, 52, VECTOR_LANE) X(VRSQL, VECTOR, 53, VECTOR_LANE) \
    X(VRSQH, VECTOR, 54, VECTOR_LANE) X(VNOP, VECTOR, 55, NONE) X(VEXTT, VECTOR, 56, VECTOR) \
    X(VEXTQ, VECTOR, 57, VECTOR) X(VEXTN, VECTOR, 58, VECTOR) X(V59, VECTOR, 59, VECTOR) \
    X(VINST, VECTOR, 60, VECTOR) X(VINSQ, VECTOR, 61, VECTOR) X(VINSN, VECTOR, 62, VECTOR) \
    X(VNULL, VECTOR, 63, NONE) \
    X(SLL, SPECIAL, 0, SHIFT) X(RESERVED, SPECIAL, 1, RESERVED) X(SRL, SPECIAL, 2, SHIFT) \
    X(SRA, SPECIAL, 3, SHIFT) X(SLLV, SPECIAL, 4, SHIFT_VARIABLE) \
    X(SRLV, SPECIAL, 6, SHIFT_VARIABLE) X(SRAV, SPECIAL, 7, SHIFT_VARIABLE) \
    X(JR, SPECIAL, 8, JUMP_REGISTER) X(JALR, SPECIAL, 9, JUMP_REGISTER) \
    X(BREAK, SPECIAL, 13, NONE) X(ADD, SPECIAL, 32, REGISTERS) X(ADDU, SPECIAL, 33, REGISTERS) \
    X(SUB, SPECIAL, 34, REGISTERS) X(SUBU, SPECIAL, 35, REGISTERS) X(AND, SPECIAL, 36, REGISTERS) \
    X(OR, SPECIAL, 37, REGISTERS) X(XOR, SPECIAL, 38, REGISTERS) X(NOR, SPECIAL, 39, REGISTERS) \
    X(SLT, SPECIAL, 42, REGISTERS) X(SLTU, SPECIAL, 43, REGISTERS) \
    X(LBV, LWC2, 0, VECTOR_LOAD) X(LSV, LWC2, 1, VECTOR_LOAD) X(LLV, LWC2, 2, VECTOR_LOAD) \
    X(LDV, LWC2, 3, VECTOR_LOAD) X(LQV, LWC2, 4, VECTOR_LOAD) X(LRV, LWC2, 5, VECTOR_LOAD) \
    X(LPV, LWC2, 6, VECTOR_LOAD) X(LUV, LWC2, 7, VECTOR_LOAD) X(LHV, LWC2, 8, VECTOR_LOAD) \
    X(LFV, LWC2, 9, VECTOR_LOAD) X(LTV, LWC2, 11, VECTOR_LOAD) \
    X(SBV, SWC2, 0, VECTOR_STORE) X(SSV, SWC2, 1, VECTOR_STORE) X(SLV, SWC2, 2, VECTOR_STORE) \
    X(SDV, SWC2, 3, VECTOR_STORE) X(SQV, SWC2, 4, VECTOR_STORE) X(SRV, SWC2, 5, VECTOR_STORE) \
    X(SPV, SWC2, 6, VECTOR_STORE) X(SUV, SWC2, 7, VECTOR_STORE) X(SHV, SWC2, 8, VECTOR_STORE) \
    X(SFV, SWC2, 9, VECTOR_STORE) X(SWV, SWC2, 10, VECTOR_STORE) X(STV, SWC2, 11, VECTOR_STORE) \
    X(BLTZ, REGIMM, 0, BRANCH) X(BGEZ, REGIMM, 1, BRANCH) X(BLTZAL, REGIMM, 2, BRANCH) \
    X(BGEZAL, REGIMM, 3, BRANCH) X(MFC0, COP0, 0, MOVE_FROM) X(MTC0, COP0, 4, MOVE_TO) \
    X(MFC2, COP2, 0, MOVE_FROM) X(CFC2, COP2, 2, MOVE_FROM) X(MTC2, COP2, 4, MOVE_TO) \
    X(CTC2, COP2, 6, MOVE_TO)
/* clang-format on */

/* NOP stands for every encoding that does nothing, and RESERVED for those of SPECIAL. */
#define GP_RSP_ENUMERATOR(name, family, number, form) GP_RSP_##name = GP_RSP_##family + (number),
typedef enum { GP_RSP_OPERATIONS(GP_RSP_ENUMERATOR) } gp_rsp_op;

typedef struct {
    const char *name; /* NULL for a number that is no operation */
    gp_rsp_form form;
} gp_rsp_operation;

extern const gp_rsp_operation gp_rsp_operations[GP_RSP_OPS];

gp_rsp_op gp_rsp_op_of(uint32_t word);

/* The word for an operation, with these in its `rs` and `rt` fields and its low 16 bits. */
uint32_t gp_rsp_encode(gp_rsp_op op, uint32_t rs, uint32_t rt, uint32_t low);

static inline bool gp_rsp_is_branch(gp_rsp_op op) {
    gp_rsp_form form = gp_rsp_operations[op].form;
    return form >= GP_FORM_JUMP && form <= GP_FORM_BRANCH_COMPARE;
}

/* Whether it reads or changes COP0. */
static inline bool gp_rsp_is_control(gp_rsp_op op) {
    return op == GP_RSP_BREAK || op == GP_RSP_MFC0 || op == GP_RSP_MTC0;
}

static inline bool gp_rsp_is_vector(uint32_t op) {
    return op >= GP_RSP_VECTOR && op < GP_RSP_SPECIAL;
}

/* A vector load's or store's offset counts units of this many bytes. */
uint32_t gp_rsp_offset_unit(gp_rsp_op op);

enum { GP_RSP_TEXT_SIZE = 48 };
void gp_rsp_disassemble(uint32_t word, uint32_t pc, char text[GP_RSP_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
