#include "sockets/nes/assembler.h"

enum { PRG_SIZE = ADDRESS_SPACE - GP_PRG_ROM_BASE, RETURN_ADDR = GP_VECTOR_NMI - 1 };

assembler *assembler_new(void) {
    assembler *as = g_new0(assembler, 1);
    as->pc = RETURN_ADDR;
    OP(as, RTI, IMP, 0);
    as->pc = GP_PRG_ROM_BASE;
    set_vector(as, GP_VECTOR_NMI, RETURN_ADDR);
    set_vector(as, GP_VECTOR_IRQ, RETURN_ADDR);
    set_vector(as, GP_VECTOR_RESET, as->pc);
    return as;
}

uint8_t opcode_of(gp_operation op, gp_mode mode) {
    int32_t found = -1;
    for (int32_t opcode = 0; opcode < 256; opcode++) {
        gp_instruction in = gp_instructions[opcode];
        if (in.operation == op && in.mode == mode &&
            (found < 0 || gp_opcode_is_documented((uint8_t)opcode)))
            found = opcode;
    }
    g_assert(found >= 0);
    return (uint8_t)found;
}

void emit(assembler *as, gp_operation op, gp_mode mode, uint32_t operand) {
    uint8_t opcode = opcode_of(op, mode);
    if (mode == GP_MODE_REL)
        operand -= as->pc + 2U;
    uint32_t bytes = opcode | operand << 8;
    for (uint32_t i = 0; i < gp_opcode_length(opcode); i++)
        as->memory[as->pc++] = (uint8_t)(bytes >> 8 * i);
}

void emit_store(assembler *as, uint32_t addr, uint32_t value) {
    OP(as, LDA, IMM, value);
    OP(as, STA, ABS, addr);
}

void emit_ppu_address(assembler *as, uint32_t addr) {
    emit_store(as, PPU_REGISTER(PPUADDR), addr >> 8);
    emit_store(as, PPU_REGISTER(PPUADDR), addr & 0xFF);
}

void emit_delay(assembler *as, uint32_t cycles) {
    enum { LOOPS_SIZE = 16, SPARE = 16, INNER = 5 * 200 + 6, OUTER_LIMIT = 255 };
    while (cycles > SPARE + 6) {
        /* A branch across a page would cost a cycle more. */
        if (as->pc % 256 > 256 - LOOPS_SIZE) {
            uint16_t next_page = (uint16_t)((as->pc + 3) | 0xFF) + 1;
            OP(as, JMP, ABS, next_page);
            as->pc = next_page;
            cycles -= 3;
        }
        uint32_t outer = MIN((cycles - SPARE) / INNER, OUTER_LIMIT);
        uint32_t inner = outer ? 200 : (cycles - 3) / 5;
        if (outer)
            OP(as, LDY, IMM, outer);
        uint16_t top = as->pc;
        OP(as, LDX, IMM, inner);
        OP(as, DEX, IMP, 0);
        OP(as, BNE, REL, as->pc - 1U);
        if (outer) {
            OP(as, DEY, IMP, 0);
            OP(as, BNE, REL, top);
        }
        cycles -= outer ? outer * INNER + 1 : inner * 5 + 1;
    }
    for (; cycles; cycles -= cycles % 2 ? 3 : 2) {
        if (cycles % 2)
            OP(as, BIT, ZPG, 0);
        else
            OP(as, NOP, IMP, 0);
    }
}

void set_vector(assembler *as, uint16_t vector, uint16_t target) {
    as->memory[vector] = (uint8_t)target;
    as->memory[vector + 1] = target >> 8;
}

gp_rom assembler_rom(const assembler *as) {
    return (gp_rom){.prg = as->memory + GP_PRG_ROM_BASE,
                    .chr = as->chr,
                    .prg_size = PRG_SIZE,
                    .chr_size = CHR_SIZE,
                    .prg_ram_size = GP_PRG_BANK_SIZE,
                    .mirroring = GP_MIRROR_VERTICAL};
}

GBytes *rom_as_ines(const gp_rom *rom) {
    uint32_t chr_size = rom->chr ? rom->chr_size : 0;
    uint8_t header[GP_INES_HEADER_SIZE] = {
        'N',
        'E',
        'S',
        0x1A,
        (uint8_t)(rom->prg_size / 0x4000),
        (uint8_t)(chr_size / CHR_SIZE),
        (uint8_t)(rom->mapper << 4 | (rom->mirroring == GP_MIRROR_VERTICAL))};
    GByteArray *file = g_byte_array_append(g_byte_array_new(), header, sizeof header);
    g_byte_array_append(file, rom->prg, rom->prg_size);
    return g_byte_array_free_to_bytes(g_byte_array_append(file, rom->chr, chr_size));
}
