/* The 6502's instruction set as data, and its text form. */
#ifndef GOLDPIN_OPCODES_H
#define GOLDPIN_OPCODES_H

#include "goldpin/cpu.h"

#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */
/* In four runs, by what an operation does with its memory operand: read, modify, write, none. */
#define GP_OPERATIONS(X) \
    X(ADC) X(ALR) X(ANC) X(AND) X(ANE) X(ARR) X(BIT) X(CMP) X(CPX) X(CPY) X(EOR) X(LAS) X(LAX) \
    X(LDA) X(LDX) X(LDY) X(LXA) X(NOP) X(ORA) X(SBC) X(SBX) \
    X(ASL) X(DCP) X(DEC) X(INC) X(ISC) X(LSR) X(RLA) X(ROL) X(ROR) X(RRA) X(SLO) X(SRE) \
    X(SAX) X(STA) X(STX) X(STY) X(SHA) X(SHX) X(SHY) X(TAS) \
    X(BCC) X(BCS) X(BEQ) X(BMI) X(BNE) X(BPL) X(BVC) X(BVS) X(BRK) X(CLC) X(CLD) X(CLI) X(CLV) \
    X(DEX) X(DEY) X(INX) X(INY) X(JAM) X(JMP) X(JSR) X(PHA) X(PHP) X(PLA) X(PLP) X(RTI) X(RTS) \
    X(SEC) X(SED) X(SEI) X(TAX) X(TAY) X(TSX) X(TXA) X(TXS) X(TYA)

typedef enum {
#define GP_ENUMERATE(name) GP_OP_##name,
    GP_OPERATIONS(GP_ENUMERATE)
#undef GP_ENUMERATE
} gp_operation;
/* clang-format on */

typedef enum {
    GP_MODE_IMP, /* implied, or the stack */
    GP_MODE_ACC,
    GP_MODE_IMM,
    GP_MODE_ZPG,
    GP_MODE_ZPX,
    GP_MODE_ZPY,
    GP_MODE_ABS,
    GP_MODE_ABX,
    GP_MODE_ABY,
    GP_MODE_IND,
    GP_MODE_IZX, /* (zp,X) */
    GP_MODE_IZY, /* (zp),Y */
    GP_MODE_REL,
} gp_mode;

typedef struct {
    uint8_t operation; /* gp_operation */
    uint8_t mode;      /* gp_mode */
} gp_instruction;

extern const gp_instruction gp_instructions[256];

static inline bool gp_operation_reads(gp_operation op) {
    return op <= GP_OP_SBX;
}

static inline bool gp_operation_modifies(gp_operation op) {
    return op >= GP_OP_ASL && op <= GP_OP_SRE;
}

static inline bool gp_operation_writes(gp_operation op) {
    return op >= GP_OP_SAX && op <= GP_OP_TAS;
}

/* These stores AND their value with the address's high byte plus one. */
static inline bool gp_operation_masks_store(gp_operation op) {
    return op >= GP_OP_SHA && op <= GP_OP_TAS;
}

const char *gp_operation_name(gp_operation op);
uint8_t gp_opcode_length(uint8_t opcode);
bool gp_opcode_is_documented(uint8_t opcode);

enum { GP_DISASSEMBLY_SIZE = 16 };
void gp_disassemble(char text[GP_DISASSEMBLY_SIZE], uint16_t pc, const uint8_t bytes[3]);

/* "dummy read of the next opcode", and so on. */
const char *gp_cpu_step_text(gp_cpu_step step);

#ifdef __cplusplus
}
#endif

#endif
