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

typedef struct {
    gp_rom rom;
    gp_cart cart;
    uint64_t cycle;
    uint8_t bytes[0x80000];
} mmc1_cart;

static mmc1_cart *mmc1_new(uint32_t prg_banks) {
    mmc1_cart *m = g_new0(mmc1_cart, 1);
    m->rom = (gp_rom){m->bytes,       m->bytes, NULL,   prg_banks * 0x4000, 0x20000, 0x2000,
                      GP_MAPPER_MMC1, 0,        GP_NTSC};
    gp_cart_power(&m->cart, &m->rom);
    return m;
}

static void mmc1_load(mmc1_cart *m, uint16_t addr, uint32_t value) {
    for (uint32_t bit = 0; bit < 5; bit++)
        gp_cart_cpu_write(&m->cart, &m->rom, m->cycle += 4, addr, value >> bit & 1);
}

/* The 16 KiB banks at $8000 and $C000, as two decimal pairs. */
static int64_t prg_banks(const mmc1_cart *m) {
    return (gp_cart_cpu_byte(&m->cart, &m->rom, 0x8000) - m->bytes) / 0x4000 * 100 +
           (gp_cart_cpu_byte(&m->cart, &m->rom, 0xC000) - m->bytes) / 0x4000;
}

TEST(Mmc1, SwitchesPrgInEachMode) {
    g_autofree mmc1_cart *m = mmc1_new(32);
    mmc1_load(m, 0xE000, 5);
    CHECK_EQ(prg_banks(m), 515);
    mmc1_load(m, 0x8000, 0x08);
    CHECK_EQ(prg_banks(m), 5);
    mmc1_load(m, 0x8000, 0x00);
    CHECK_EQ(prg_banks(m), 405);
    mmc1_load(m, 0xA000, 0x10);
    gp_cart_cpu_write(&m->cart, &m->rom, m->cycle + 1, 0x8000, 0x80);
    CHECK_EQ(prg_banks(m), 2131);
}

TEST(Mmc1, SwitchesChrMirroringAndRam) {
    g_autofree mmc1_cart *m = mmc1_new(2);
    mmc1_load(m, 0xA000, 5);
    mmc1_load(m, 0xC000, 9);
    CHECK_EQ(gp_cart_ppu_byte(&m->cart, &m->rom, 0x1000) - m->bytes, 0x5000);
    mmc1_load(m, 0x8000, 0x13);
    CHECK_EQ(gp_cart_ppu_byte(&m->cart, &m->rom, 0x1000) - m->bytes, 0x9000);
    CHECK_EQ(gp_cart_ppu_byte(&m->cart, &m->rom, 0x2801) - m->cart.nametable_ram, 0x401);
    CHECK(gp_cart_cpu_byte(&m->cart, &m->rom, 0x6000) != NULL);
    mmc1_load(m, 0xE000, 0x10);
    CHECK(gp_cart_cpu_byte(&m->cart, &m->rom, 0x6000) == NULL);
}

TEST(Mmc1, IgnoresTheSecondOfTwoWrites) {
    g_autofree mmc1_cart *m = mmc1_new(8);
    gp_cart_cpu_write(&m->cart, &m->rom, 1, 0x8000, 0xFF);
    gp_cart_cpu_write(&m->cart, &m->rom, 2, 0x8000, 0x00);
    mmc1_load(m, 0xE000, 3);
    CHECK_EQ(prg_banks(m), 307);
}

TEST(Mmc1, FixesTheLastOfAnOddNumberOfBanks) {
    for (uint32_t banks = 3; banks <= 7; banks++) {
        g_autofree mmc1_cart *m = mmc1_new(banks);
        mmc1_load(m, 0xE000, 2);
        CHECK_EQ(prg_banks(m), 200 + banks - 1);
    }
}
