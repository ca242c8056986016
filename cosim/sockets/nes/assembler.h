/* Writes 6502 programs into a 64 KiB address space, and wraps them as cartridges. */
#ifndef SOCKETS_NES_ASSEMBLER_H
#define SOCKETS_NES_ASSEMBLER_H

#include "goldpin/opcodes.h"
#include "sockets/bench.h"

#include <glib.h>

enum { CHR_SIZE = 0x2000 };

typedef struct {
    uint16_t pc;
    uint8_t memory[ADDRESS_SPACE];
    uint8_t chr[CHR_SIZE];
} assembler;

/* Starts at $8000, where the reset vector points. NMI and IRQ just return. */
assembler *assembler_new(void);

/* The documented one, if there is one. */
uint8_t opcode_of(gp_operation op, gp_mode mode);

/* A branch's operand is its target. */
void emit(assembler *as, gp_operation op, gp_mode mode, uint32_t operand);
#define OP(as, op, mode, operand) emit(as, GP_OP_##op, GP_MODE_##mode, operand)

void emit_store(assembler *as, uint32_t addr, uint32_t value);
void emit_ppu_address(assembler *as, uint32_t addr);

/* Takes exactly this many cycles, which must not be 1. Changes X, Y and the flags. */
void emit_delay(assembler *as, uint32_t cycles);

void set_vector(assembler *as, uint16_t vector, uint16_t target);

#define PPU_REGISTER(name) (GP_PPU_BASE | GP_##name)

/* An NROM cartridge that points into the assembler, and any plain cartridge as a file. */
gp_rom assembler_rom(const assembler *as);
GBytes *rom_as_ines(const gp_rom *rom);

#endif
