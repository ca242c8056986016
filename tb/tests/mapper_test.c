/* The boards against their documentation. Lockstep on random cartridges carries this to the RTL. */
#include "support/support.h"

enum { KIB = 1024 };

typedef struct {
    gp_rom rom;
    gp_cart cart;
    uint64_t cycle;
    uint8_t bytes[512 * KIB]; /* both ROMs; all ones, so a bus conflict changes nothing */
} test_cart;

/* No CHR means 8 KiB of RAM. */
static test_cart *cart_new(uint16_t mapper, uint8_t submapper, uint32_t prg_kib, uint32_t chr_kib) {
    test_cart *c = g_new0(test_cart, 1);
    memset(c->bytes, 0xFF, sizeof c->bytes);
    c->rom = (gp_rom){.prg = c->bytes,
                      .chr = chr_kib ? c->bytes : NULL,
                      .prg_size = prg_kib * KIB,
                      .chr_size = (chr_kib ? chr_kib : 8) * KIB,
                      .prg_ram_size = 8 * KIB,
                      .mapper = mapper,
                      .submapper = submapper};
    gp_cart_power(&c->cart, &c->rom);
    return c;
}

static void store(test_cart *c, uint16_t addr, uint32_t value) {
    gp_cart_cpu_write(&c->cart, &c->rom, c->cycle += 4, addr, (uint8_t)value);
}

static void ppu_read(test_cart *c, uint16_t addr) {
    gp_mapper_watch(&c->cart.mapper, &c->rom, c->cycle, addr, true);
}

/* In KiB from the start of each memory; -1 for open bus. */
static int64_t prg_at(const test_cart *c, uint16_t addr) {
    const uint8_t *byte = gp_cart_cpu_byte(&c->cart, &c->rom, addr);
    return byte ? (byte - c->bytes) / KIB : -1;
}

static int64_t ram_at(const test_cart *c) {
    const uint8_t *byte = gp_cart_cpu_byte(&c->cart, &c->rom, GP_PRG_RAM_BASE);
    return byte ? (byte - c->cart.prg_ram) / KIB : -1;
}

static int64_t chr_at(const test_cart *c, uint16_t addr) {
    return (gp_cart_ppu_byte(&c->cart, &c->rom, addr) - c->bytes) / KIB;
}

/* The page of each nametable, as hex digits. */
static int64_t pages(const test_cart *c) {
    int64_t digits = 0;
    for (uint16_t addr = 0x2000; addr < 0x3000; addr += KIB)
        digits =
            digits << 4 | (gp_cart_ppu_byte(&c->cart, &c->rom, addr) - c->cart.nametable_ram) / KIB;
    return digits;
}

TEST(Discrete, EachLatchDrivesItsOwnLines) {
    static const struct {
        uint16_t mapper, chr_kib, value, low_prg, high_prg, chr, pages;
    } cases[] = {
        {GP_MAPPER_UXROM, 8, 0x05, 80, 496, 0, 0x0011},
        {GP_MAPPER_CNROM, 32, 0x02, 0, 16, 16, 0x0011},
        {GP_MAPPER_AXROM, 8, 0x13, 96, 112, 0, 0x1111},
        {GP_MAPPER_COLOR_DREAMS, 128, 0x9E, 64, 80, 72, 0x0011},
        {GP_MAPPER_BNROM_OR_NINA, 8, 0x03, 96, 112, 0, 0x0011},
        {GP_MAPPER_GXROM, 32, 0x21, 64, 80, 8, 0x0011},
    };
    for (uint32_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_context("mapper %d", cases[i].mapper);
        g_autofree test_cart *c = cart_new(cases[i].mapper, 0, 512, cases[i].chr_kib);
        store(c, 0x8000, cases[i].value);
        CHECK_EQ(prg_at(c, 0x8000), cases[i].low_prg);
        CHECK_EQ(prg_at(c, 0xC000), cases[i].high_prg);
        CHECK_EQ(chr_at(c, 0x0000), cases[i].chr);
        CHECK_EQ(pages(c), cases[i].pages);
    }
}

static bool conflicts(uint16_t mapper, uint8_t submapper) {
    g_autofree test_cart *c = cart_new(mapper, submapper, 128, 8);
    c->bytes[0] = 0;
    store(c, 0x8000, 0x11);
    return prg_at(c, 0x8000) == 0;
}

TEST(Discrete, BusConflictsFollowTheBoardOrTheSubmapper) {
    static const uint16_t optional[] = {GP_MAPPER_UXROM, GP_MAPPER_AXROM, GP_MAPPER_COLOR_DREAMS};
    for (uint32_t i = 0; i < G_N_ELEMENTS(optional); i++)
        CHECK(!conflicts(optional[i], 0) && !conflicts(optional[i], 1) &&
              conflicts(optional[i], 2));
    CHECK(conflicts(GP_MAPPER_GXROM, 0) && conflicts(GP_MAPPER_BNROM_OR_NINA, 0));
}

TEST(Discrete, NinasLatchesLieOverItsRam) {
    g_autofree test_cart *c = cart_new(GP_MAPPER_BNROM_OR_NINA, 0, 64, 64);
    store(c, 0x7FFD, 1);
    store(c, 0x7FFE, 3);
    store(c, 0x7FFF, 9);
    store(c, 0x8000, 0);
    CHECK(prg_at(c, 0x8000) == 32 && chr_at(c, 0x0000) == 12 && chr_at(c, 0x1000) == 36);
    CHECK_EQ(*gp_cart_cpu_byte(&c->cart, &c->rom, 0x7FFF), 9);
}

TEST(Discrete, NromOfThreeBanksStartsAt4800) {
    g_autofree test_cart *c = cart_new(GP_MAPPER_NROM, 0, 48, 8);
    CHECK(prg_at(c, 0x47FF) == -1 && prg_at(c, 0x4800) == 2 && prg_at(c, 0xFFFF) == 47);
}

static void mmc1_load(test_cart *c, uint16_t addr, uint32_t value) {
    for (uint32_t bit = 0; bit < 5; bit++)
        store(c, addr, value >> bit & 1);
}

/* The 16 KiB banks at $8000 and $C000, as two decimal pairs. */
static int64_t prg_banks(const test_cart *c) {
    return prg_at(c, 0x8000) / 16 * 100 + prg_at(c, 0xC000) / 16;
}

TEST(Mmc1, SwitchesPrgInEachMode) {
    g_autofree test_cart *c = cart_new(GP_MAPPER_MMC1, 0, 512, 128);
    mmc1_load(c, 0xE000, 5);
    CHECK_EQ(prg_banks(c), 515);
    mmc1_load(c, 0x8000, 0x08);
    CHECK_EQ(prg_banks(c), 5);
    mmc1_load(c, 0x8000, 0x00);
    CHECK_EQ(prg_banks(c), 405);
    mmc1_load(c, 0xA000, 0x10);
    gp_cart_cpu_write(&c->cart, &c->rom, c->cycle + 1, 0x8000, 0x80);
    CHECK_EQ(prg_banks(c), 2131);
}

TEST(Mmc1, SwitchesChrMirroringAndRam) {
    g_autofree test_cart *c = cart_new(GP_MAPPER_MMC1, 0, 32, 128);
    mmc1_load(c, 0xA000, 21);
    mmc1_load(c, 0xC000, 9);
    CHECK_EQ(chr_at(c, 0x1000), 84);
    mmc1_load(c, 0x8000, 0x13);
    CHECK_EQ(chr_at(c, 0x1000), 36);
    CHECK_EQ(pages(c), 0x0011);
    CHECK_EQ(ram_at(c), 0);
    mmc1_load(c, 0xE000, 0x10);
    CHECK_EQ(ram_at(c), -1);
}

TEST(Mmc1, IgnoresTheSecondOfTwoWrites) {
    g_autofree test_cart *c = cart_new(GP_MAPPER_MMC1, 0, 128, 128);
    gp_cart_cpu_write(&c->cart, &c->rom, 1, 0x8000, 0xFF);
    gp_cart_cpu_write(&c->cart, &c->rom, 2, 0x8000, 0x00);
    mmc1_load(c, 0xE000, 3);
    CHECK_EQ(prg_banks(c), 307);
}

TEST(Mmc1, FixesTheLastOfAnOddNumberOfBanks) {
    for (uint32_t banks = 3; banks <= 7; banks++) {
        g_autofree test_cart *c = cart_new(GP_MAPPER_MMC1, 0, banks * 16, 128);
        mmc1_load(c, 0xE000, 2);
        CHECK_EQ(prg_banks(c), 200 + banks - 1);
    }
}

TEST(Mmc1, ThePpusA12PicksTheRegisterForPrgAndRam) {
    g_autofree test_cart *sxrom = cart_new(GP_MAPPER_MMC1, 0, 512, 0);
    g_autofree test_cart *snrom = cart_new(GP_MAPPER_MMC1, 0, 256, 0);
    sxrom->rom.prg_ram_size = 32 * KIB;
    for (test_cart *const *c = (test_cart *const[]){sxrom, snrom, NULL}; *c; c++) {
        mmc1_load(*c, 0x8000, 0x1C);
        mmc1_load(*c, 0xC000, 0x18);
        ppu_read(*c, 0x0000);
        CHECK(prg_banks(*c) == 15 && ram_at(*c) == 0);
        ppu_read(*c, 0x1000);
    }
    CHECK(prg_banks(sxrom) == 1631 && ram_at(sxrom) == 16);
    CHECK(prg_banks(snrom) == 15 && ram_at(snrom) == -1);
}

TEST(Mmc2, SwitchesAfterTilesFdAndFe) {
    g_autofree test_cart *c = cart_new(GP_MAPPER_MMC2, 0, 128, 128);
    for (uint32_t i = 0; i < 6; i++)
        store(c, (uint16_t)(0xA000 + i * 0x1000), 2 + i);
    CHECK(prg_at(c, 0x8000) == 16 && prg_at(c, 0xA000) == 104 && pages(c) == 0x0011);
    static const uint16_t steps[][3] = {
        {0x0FE0, 3, 5}, {0x0FE9, 3, 5}, {0x0FE8, 4, 5}, {0x1FEF, 4, 6},
        {0x2FD8, 4, 6}, {0x3FD8, 4, 6}, {0x1FDB, 4, 5}, {0x0FD8, 3, 5},
    };
    for (uint32_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        test_context("after $%04X", steps[i][0]);
        ppu_read(c, steps[i][0]);
        CHECK(chr_at(c, 0x0000) / 4 == steps[i][1] && chr_at(c, 0x1000) / 4 == steps[i][2]);
    }
}

TEST(Mmc3, SwapsItsWindowsAndProtectsItsRam) {
    g_autofree test_cart *c = cart_new(GP_MAPPER_MMC3, 0, 256, 256);
    for (uint32_t reg = 0; reg < 8; reg++) {
        store(c, 0x9FFE, reg);
        store(c, 0x9FFF, 11 + 2 * reg);
    }
    CHECK(prg_at(c, 0x8000) == 184 && prg_at(c, 0xA000) == 200 && prg_at(c, 0xC000) == 240);
    CHECK(chr_at(c, 0x0000) == 10 && chr_at(c, 0x0C00) == 13 && chr_at(c, 0x1C00) == 21);
    store(c, 0x8000, 0xC0);
    CHECK(prg_at(c, 0x8000) == 240 && prg_at(c, 0xC000) == 184 && prg_at(c, 0xE000) == 248);
    CHECK(chr_at(c, 0x0000) == 15 && chr_at(c, 0x1400) == 11);
    store(c, 0xA000, 0);
    CHECK_EQ(pages(c), 0x0101);

    store(c, 0x6000, 1);
    store(c, 0xA001, 0xC0);
    store(c, 0x6000, 2);
    CHECK(ram_at(c) == 0 && c->cart.prg_ram[0] == 1);
    store(c, 0xA001, 0x00);
    CHECK_EQ(ram_at(c), -1);
}

/* A bit for each of eight rises of A12, first in bit 0, that raises IRQ. */
static uint32_t irqs(uint8_t revision, uint8_t latch, uint32_t low_cycles) {
    g_autofree test_cart *c = cart_new(GP_MAPPER_MMC3, revision, 32, 8);
    uint32_t raised = 0;
    ppu_read(c, 0x1000);
    store(c, 0xC000, latch);
    store(c, 0xC001, 0);
    for (uint32_t rise = 0; rise < 8; rise++) {
        store(c, 0xE000, 0);
        store(c, 0xE001, 0);
        ppu_read(c, 0x0000);
        c->cycle += low_cycles;
        ppu_read(c, 0x1000);
        raised |= (uint32_t)c->cart.mapper.irq << rise;
    }
    return raised;
}

TEST(Mmc3, CountsFilteredRisesAsEachRevisionDoes) {
    CHECK_EQ(irqs(GP_SUBMAPPER_MMC3_NEW, 2, 3), 0x24);
    CHECK_EQ(irqs(GP_SUBMAPPER_MMC3_OLD, 2, 3), 0x24);
    CHECK_EQ(irqs(GP_SUBMAPPER_MMC3_NEW, 2, 2), 0x00);
    CHECK_EQ(irqs(GP_SUBMAPPER_MMC3_NEW, 0, 3), 0xFF);
    CHECK_EQ(irqs(GP_SUBMAPPER_MMC3_OLD, 0, 3), 0x01);
}

/* Counts in $00 the IRQs of an MMC3 whose latch is 0. */
static const char *irq_counter(uint8_t ctrl) {
    g_autofree assembler *as = assembler_new();
    as->pc = 0xE000;
    set_vector(as, GP_VECTOR_IRQ, as->pc);
    OP(as, INC, ZPG, 0);
    OP(as, STA, ABS, 0xE000);
    OP(as, STA, ABS, 0xE001);
    OP(as, RTI, IMP, 0);
    set_vector(as, GP_VECTOR_RESET, as->pc);
    emit_store(as, GP_PAD2, 0x40);
    emit_delay(as, 2 * FRAME_DOTS / GP_DOTS_PER_CYCLE - 1000);
    emit_store(as, PPU_REGISTER(PPUCTRL), ctrl);
    emit_store(as, PPU_REGISTER(PPUMASK), GP_MASK_BACKGROUND);
    OP(as, STA, ABS, 0xC001);
    OP(as, STA, ABS, 0xE001);
    OP(as, CLI, IMP, 0);
    emit_halt(as);
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(load(save_rom("irq.nes", as)));
    file->data[6] |= GP_MAPPER_MMC3 << 4;
    return save_bytes("irq.nes", file->data, file->len);
}

static int64_t irqs_in_a_frame(const char *command, uint8_t ctrl, const char *revision) {
    CHECK_EQ(GOLDPIN(command, irq_counter(ctrl), "--frames", "3", "--mmc3", revision, "--dump",
                     "cpu:0:1=count.bin")
                 ->code,
             0);
    g_autoptr(GBytes) count = load(scratch("count.bin"));
    return g_bytes_get_size(count) ? *(const uint8_t *)g_bytes_get_data(count, NULL) : -1;
}

/* The run covers one pre-render line, a picture and the next pre-render line. */
TEST(Mmc3, IsClockedOnceARenderedLine) {
    CHECK_EQ(irqs_in_a_frame("cosim", GP_CTRL_SPRITE_TABLE, "new"), 242);
    CHECK_EQ(irqs_in_a_frame("cosim", GP_CTRL_SPRITE_TABLE, "old"), 1);
    /* OAM is zeros, so tile 0 fills every slot of 16 lines. */
    CHECK_EQ(irqs_in_a_frame("run", GP_CTRL_TALL_SPRITES, "new"), 242 - 16);
    CHECK_EQ(irqs_in_a_frame("run", 0, "new"), 0);
    check_refused(GOLDPIN("run", DEMO_ROM, "--mmc3", "a"), "old or new");
}
