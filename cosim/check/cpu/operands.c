#include "check/cpu/operands.h"

#define A BITS_A
#define X BITS_X
#define Y BITS_Y
#define S BITS_S
#define P BITS_P
#define C BITS_OF_FLAGS(GP_FLAG_C)
#define Z BITS_OF_FLAGS(GP_FLAG_Z)
#define I BITS_OF_FLAGS(GP_FLAG_I)
#define D BITS_OF_FLAGS(GP_FLAG_D)
#define V BITS_OF_FLAGS(GP_FLAG_V)
#define N BITS_OF_FLAGS(GP_FLAG_N)
#define NZ (N | Z)
#define SUM                                                                                        \
    { 0, A | C | D, A | NZ | V | C }

/* clang-format off */
static const operands by_operation[] = {
    [GP_OP_ADC] = SUM, [GP_OP_SBC] = SUM, [GP_OP_RRA] = SUM, [GP_OP_ISC] = SUM, [GP_OP_ARR] = SUM,
    [GP_OP_AND] = {0, A, A | NZ},         [GP_OP_EOR] = {0, A, A | NZ},
    [GP_OP_ORA] = {0, A, A | NZ},         [GP_OP_BIT] = {0, A, NZ | V},
    [GP_OP_ALR] = {0, A, A | NZ | C},     [GP_OP_ANC] = {0, A, A | NZ | C},
    [GP_OP_SLO] = {0, A, A | NZ | C},     [GP_OP_SRE] = {0, A, A | NZ | C},
    [GP_OP_RLA] = {0, A | C, A | NZ | C}, [GP_OP_ANE] = {0, A | X, A | NZ},
    [GP_OP_CMP] = {0, A, NZ | C},         [GP_OP_DCP] = {0, A, NZ | C},
    [GP_OP_CPX] = {0, X, NZ | C},         [GP_OP_CPY] = {0, Y, NZ | C},
    [GP_OP_SBX] = {0, A | X, X | NZ | C}, [GP_OP_LAS] = {0, S, A | X | S | NZ},
    [GP_OP_LAX] = {0, 0, A | X | NZ},     [GP_OP_LXA] = {0, A, A | X | NZ},
    [GP_OP_LDA] = {0, 0, A | NZ}, [GP_OP_LDX] = {0, 0, X | NZ}, [GP_OP_LDY] = {0, 0, Y | NZ},
    [GP_OP_ASL] = {0, 0, NZ | C}, [GP_OP_LSR] = {0, 0, NZ | C}, [GP_OP_DEC] = {0, 0, NZ},
    [GP_OP_ROL] = {0, C, NZ | C}, [GP_OP_ROR] = {0, C, NZ | C}, [GP_OP_INC] = {0, 0, NZ},
    [GP_OP_STA] = {0, A, 0},      [GP_OP_STX] = {0, X, 0},      [GP_OP_STY] = {0, Y, 0},
    [GP_OP_SAX] = {0, A | X, 0},  [GP_OP_SHX] = {0, X, 0},      [GP_OP_SHY] = {0, Y, 0},
    [GP_OP_SHA] = {0, A | X, 0},  [GP_OP_TAS] = {0, A | X, S},
    [GP_OP_BCC] = {C, 0, 0}, [GP_OP_BCS] = {C, 0, 0}, [GP_OP_BEQ] = {Z, 0, 0}, [GP_OP_BNE] = {Z, 0, 0},
    [GP_OP_BMI] = {N, 0, 0}, [GP_OP_BPL] = {N, 0, 0}, [GP_OP_BVC] = {V, 0, 0}, [GP_OP_BVS] = {V, 0, 0},
    [GP_OP_CLC] = {0, 0, C}, [GP_OP_SEC] = {0, 0, C}, [GP_OP_CLD] = {0, 0, D}, [GP_OP_SED] = {0, 0, D},
    [GP_OP_CLI] = {0, 0, I}, [GP_OP_SEI] = {0, 0, I}, [GP_OP_CLV] = {0, 0, V}, [GP_OP_TXS] = {0, X, S},
    [GP_OP_DEX] = {0, X, X | NZ}, [GP_OP_INX] = {0, X, X | NZ}, [GP_OP_TAX] = {0, A, X | NZ},
    [GP_OP_DEY] = {0, Y, Y | NZ}, [GP_OP_INY] = {0, Y, Y | NZ}, [GP_OP_TAY] = {0, A, Y | NZ},
    [GP_OP_TSX] = {0, S, X | NZ}, [GP_OP_TXA] = {0, X, A | NZ}, [GP_OP_TYA] = {0, Y, A | NZ},
    [GP_OP_BRK] = {S, P, S | I},  [GP_OP_JSR] = {S, 0, S},      [GP_OP_RTS] = {S, 0, S},
    [GP_OP_PHA] = {S, A, S},      [GP_OP_PHP] = {S, P, S},      [GP_OP_RTI] = {S, 0, S | P},
    [GP_OP_PLA] = {S, 0, S | A | NZ}, [GP_OP_PLP] = {S, 0, S | P},
};

static const operands by_mode[GP_MODE_REL + 1] = {
    [GP_MODE_ACC] = {0, A, A},
    [GP_MODE_ZPX] = {X, 0, 0}, [GP_MODE_ABX] = {X, 0, 0}, [GP_MODE_IZX] = {X, 0, 0},
    [GP_MODE_ZPY] = {Y, 0, 0}, [GP_MODE_ABY] = {Y, 0, 0}, [GP_MODE_IZY] = {Y, 0, 0},
};
/* clang-format on */

operands operands_of(uint8_t opcode, bool has_decimal) {
    operands op = by_operation[gp_instructions[opcode].operation];
    operands mode = by_mode[gp_instructions[opcode].mode];
    if (!has_decimal && op.used != P)
        op.used &= ~D;
    return (operands){op.steering | mode.steering, op.used | mode.used, op.changed | mode.changed};
}

register_bits registers_pack(gp_cpu_registers reg) {
    return reg.a | (uint32_t)reg.x << 8 | (uint32_t)reg.y << 16 | (uint32_t)reg.s << 24 |
           BITS_OF_FLAGS(reg.p);
}

gp_cpu_registers registers_with(gp_cpu_registers reg, register_bits mask, register_bits bits) {
    uint8_t *const bytes[] = {&reg.a, &reg.x, &reg.y, &reg.s, &reg.p};
    bits = (registers_pack(reg) & ~mask) | (bits & mask);
    for (size_t i = 0; i < sizeof bytes / sizeof *bytes; i++)
        *bytes[i] = (uint8_t)(bits >> 8 * i);
    return reg;
}
