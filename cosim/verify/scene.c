#include "verify/scene.h"

enum { NAMETABLES = 0x2000, NAMETABLE_SIZE = 0x400 };

void log_read(assembler *as, uint32_t addr, uint32_t bits, uint32_t log) {
    OP(as, LDA, ABS, addr);
    OP(as, AND, IMM, bits);
    OP(as, STA, ABS, log);
}

void log_status(assembler *as, uint32_t log) {
    log_read(as, PPU_REGISTER(PPUSTATUS), STATUS_FLAGS, log);
}

void emit_upload(assembler *as, uint32_t from, uint32_t size) {
    for (uint32_t done = 0; done < size; done += 256) {
        OP(as, LDX, IMM, 0);
        uint16_t top = as->pc;
        OP(as, LDA, ABX, from + done);
        OP(as, STA, ABS, PPU_REGISTER(PPUDATA));
        OP(as, INX, IMP, 0);
        if (size < 256)
            OP(as, CPX, IMM, size);
        OP(as, BNE, REL, top);
    }
}

void emit_scene(timed_program *t, uint32_t seed) {
    assembler *as = t->as;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (uint32_t i = 0; i < CHR_SIZE; i++) {
        uint32_t bits = g_rand_int(random);
        as->chr[i] = (uint8_t)(bits & bits >> 8);
    }
    for (uint32_t addr = DATA; addr < OAM_DATA + 0x800; addr++)
        as->memory[addr] = (uint8_t)g_rand_int_range(random, 0, 0xF0);
    emit_store(as, CTRL, 0);
    emit_store(as, MASK, 0);
    OP(as, BIT, ABS, PPU_REGISTER(PPUSTATUS));
    /* With horizontal mirroring the first two nametables are the same memory. */
    bool horizontal = t->program->rom.mirroring == GP_MIRROR_HORIZONTAL;
    emit_ppu_address(as, NAMETABLES + (horizontal ? NAMETABLE_SIZE : 0));
    emit_upload(as, DATA, 2 * NAMETABLE_SIZE);
    timed_wait_near(t, QUIET_LINE, 0, 0);
    emit_ppu_address(as, PALETTE);
    emit_upload(as, PALETTE_DATA, PALETTE_SIZE);
    emit_ppu_address(as, 0);
}

void emit_frame(timed_program *t, view v, uint32_t oam_page) {
    /* The last sprite's Y lingers, and could show on line 0. */
    t->as->memory[OAM_DATA + oam_page * 256 + 252] = OFF_SCREEN;
    timed_wait_near(t, QUIET_LINE + 8, 0, 0);
    emit_store(t->as, PPU_REGISTER(OAMADDR), 0);
    emit_store(t->as, GP_OAMDMA, (OAM_DATA >> 8) + oam_page);
    emit_store(t->as, CTRL, v.ctrl);
    emit_store(t->as, PPU_REGISTER(PPUSCROLL), v.scroll_x);
    emit_store(t->as, PPU_REGISTER(PPUSCROLL), v.scroll_y);
    emit_store(t->as, MASK, v.mask);
}
