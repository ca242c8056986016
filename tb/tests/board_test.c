#include "support/support.h"

TEST(Board, OamDmaTakes513Or514Cycles) {
    uint32_t halted[2] = {0};
    for (uint32_t parity = 0; parity < 2; parity++) {
        g_autofree assembler *as = assembler_new();
        for (uint32_t i = 0; i < 256; i++)
            as->memory[0x9000 + i] = (uint8_t)~i;
        emit_delay(as, 2 + parity);
        emit_store(as, GP_OAMDMA, 0x90);
        emit_halt(as);
        g_autofree console *c = console_new(as, 0);
        while (c->nes.cycle < 1000)
            halted[parity] += !console_tick(c).inputs.rdy;
        CHECK(memcmp(c->nes.ppu.sprites.oam, (uint8_t[]){0xFF, 0xFE, 0xE1, 0xFC}, 4) == 0);
        CHECK_EQ(c->nes.ppu.sprites.oam[254], 0x01);
    }
    CHECK_EQ(halted[0], 514);
    CHECK_EQ(halted[1], 513);
}

TEST(Board, ControllersShiftOutAFirstThenOnes) {
    g_autofree assembler *as = assembler_new();
    emit_store(as, GP_PAD1, 1);
    emit_store(as, GP_PAD1, 0);
    for (uint32_t i = 0; i < 9; i++) {
        OP(as, LDA, ABS, GP_PAD2);
        OP(as, STA, ZPG, i);
    }
    emit_halt(as);
    g_autofree console *c = console_new(as, 0);
    c->nes.pads[1].buttons = GP_BUTTON_A | GP_BUTTON_START;
    console_run(c, 1);
    /* Bit 6 is open bus: the address's high byte. */
    CHECK(memcmp(c->nes.ram, "\x41\x40\x40\x41\x40\x40\x40\x40\x41", 9) == 0);
}

TEST(Board, ResetKeepsRegistersAndMovesTheStack) {
    g_autofree assembler *as = assembler_new();
    OP(as, LDX, IMM, 0x42);
    OP(as, CLI, IMP, 0);
    emit_halt(as);
    g_autofree console *c = console_new(as, 0);
    CHECK(c->nes.cpu.reg.s == 0xFD && c->nes.cpu.reg.p == 0x24 && c->nes.cpu.bus.sync);
    console_run(c, 1);
    gp_nes_reset(&c->nes, &c->rom);
    CHECK(c->nes.cpu.reg.s == 0xFA && c->nes.cpu.reg.p == 0x24 && c->nes.cpu.reg.x == 0x42);
    CHECK_EQ(c->nes.cpu.bus.addr, GP_PRG_ROM_BASE);
}
