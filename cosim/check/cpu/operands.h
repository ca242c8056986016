/* Which bits of the registers an instruction depends on, and which it replaces. */
#ifndef CHECK_CPU_OPERANDS_H
#define CHECK_CPU_OPERANDS_H

#include "goldpin/opcodes.h"

/* A, X, Y, S and P side by side, from the lowest byte up. */
typedef uint64_t register_bits;

#define BITS_A UINT64_C(0xFF)
#define BITS_X (BITS_A << 8)
#define BITS_Y (BITS_A << 16)
#define BITS_S (BITS_A << 24)
#define BITS_OF_FLAGS(flags) ((register_bits)(flags) << 32)
#define BITS_P BITS_OF_FLAGS(0xFF & ~(GP_FLAG_B | GP_FLAG_ONE))
#define BITS_ALL (BITS_A | BITS_X | BITS_Y | BITS_S | BITS_P)

typedef struct {
    register_bits steering; /* its addresses */
    register_bits used;     /* by its results */
    register_bits changed;
} operands;

operands operands_of(uint8_t opcode, bool has_decimal);

register_bits registers_pack(gp_cpu_registers reg);

/* `reg`, with the bits in `mask` taken from `bits`. */
gp_cpu_registers registers_with(gp_cpu_registers reg, register_bits mask, register_bits bits);

#endif
