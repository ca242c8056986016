/* Starting an N64 ROM, and a board that is given arbitrary ROMs and register traffic. */
#include "../../cmodel/n64/vr4300/isa.h"
#include "shim/test.h"
#include "support/board_rig.h"

#include <string.h>

enum { MEBIBYTE = 1 << 20, ELF = 0x2000, TABLE = ELF + 0x40, PROGRAM = 0x3000, PACKED = 0x4000 };
enum { SEGMENT_SIZE = 0x20, DECOMPRESSOR = 0x5000 };

TEST(N64Boot, ClassicGetsAMebibyteAndTheLowWords) {
    g_autofree board_rig *rig = board_rig_new();
    memset(rig->rom + MEBIBYTE, 0x55, 0x2000);
    put_word(rig->rom + 0x10, 0x1234); /* a checksum that could be a size */
    put_word(rig->rom + 0x14, 0x5678);
    put_word(rig->rom + ELF, 0x7F454C46); /* which no boot code looks for */
    CHECK(!board_rig_power(rig));
    CHECK_EQ(get_word(rig->rdram + BOARD_ENTRY + MEBIBYTE - 2), 0x55550000);
    CHECK_EQ(get_word(rig->rdram + 0x300), GP_N64_NTSC);
    CHECK_EQ(get_word(rig->rdram + 0x318), GP_N64_RDRAM_SIZE);
    CHECK_EQ(rig->n64.board.cpu.pc, widen(0x80000000 + BOARD_ENTRY));
    CHECK_EQ(rig->n64.board.cpu.cycle, 0);
    CHECK_EQ(rig->n64.board.pi.dram_addr, BOARD_ENTRY + MEBIBYTE);

    put_word(rig->rom + 0x10, MEBIBYTE + 8);
    CHECK(!board_rig_power(rig));
    CHECK_EQ(get_word(rig->rdram + BOARD_ENTRY + MEBIBYTE + 6), 0x55550000);
}

TEST(N64Boot, ShortRomsStartAndBadHeadersAreRefused) {
    g_autofree board_rig *rig = board_rig_new();
    board_emit_load(rig, MI_REGISTERS + 4);
    rig->media.rom_size = rig->code_end + 8;
    rig->rom[rig->media.rom_size] = 1;
    board_rig_play(rig, 1);
    CHECK_EQ(board_result(rig, 0), 0x02020102);
    CHECK_EQ(rig->rdram[rig->media.rom_size], 0);
    put_word(rig->rom + 8, 0x80800000);
    CHECK_HAS(board_rig_power(rig), "entry point");
    rig->media.rom_size = 0x1000;
    CHECK_HAS(board_rig_power(rig), "ends before its program");
}

static void put_segment(board_rig *rig, size_t which, const uint32_t fields[7]) {
    for (size_t i = 0; i < 7; i++)
        put_word(rig->rom + TABLE + which * SEGMENT_SIZE + 4 * i, fields[i]);
}

/* The program reads the boot flags. Its data's "decompressor" doubles one word, in the cache. */
static board_rig *rig_with_elf(void) {
    static const uint32_t decompressor[] = {
        0x8C880000, /* lw   t0, 0(a0) */
        0xACC80000, /* sw   t0, 0(a2) */
        0xACC80004, /* sw   t0, 4(a2) */
        0x03E00008, /* jr   ra */
        0x00A51021, /* addu v0, a1, a1 */
    };
    board_rig *rig = board_rig_new();
    put_word(rig->rom + 0x800, 0x3C027F45);
    put_word(rig->rom + ELF, 0x7F454C46);
    put_word(rig->rom + ELF + 4, 0x01020100);
    put_word(rig->rom + ELF + 0x18, 0x80000400);
    put_word(rig->rom + ELF + 0x1C, TABLE - ELF);
    put_word(rig->rom + ELF + 0x2C, 3 << 16);
    put_segment(rig, 0, (uint32_t[7]){0x64E36341, DECOMPRESSOR - ELF, 0, 0, sizeof decompressor});
    put_segment(rig, 1, (uint32_t[7]){1, PROGRAM - ELF, 0x80000400, 0, 0x100});
    put_segment(rig, 2, (uint32_t[7]){1, PACKED - ELF, 0x80010008, 0x80010000, 4, 0, 0x1000});
    put_word(rig->rom + PACKED, 0xC0DEC0DE);
    for (size_t i = 0; i < G_N_ELEMENTS(decompressor); i++)
        put_word(rig->rom + DECOMPRESSOR + 4 * i, decompressor[i]);
    rig->code_end = PROGRAM;
    board_emit_load(rig, SP_MEMORIES);
    board_emit_load(rig, SP_MEMORIES + 8);
    board_emit_load(rig, SP_MEMORIES + 12);
    return rig;
}

TEST(N64Boot, ElfIsLoadedAndDecompressedInNoTime) {
    g_autofree board_rig *rig = rig_with_elf();
    CHECK(!board_rig_power(rig));
    CHECK_EQ(rig->n64.board.cpu.cycle, 0);
    CHECK_EQ(get_word(rig->rdram + 0x10004), 0xC0DEC0DE);
    CHECK_EQ(get_word(rig->rdram + 0x10008), 0);
    board_rig_run(rig, 1);
    CHECK_EQ(board_result(rig, 0), GP_N64_RDRAM_SIZE);
    CHECK_EQ(board_result(rig, 1), GP_N64_NTSC << 16);
    CHECK_EQ(board_result(rig, 2), ELF << 8);
}

TEST(N64Boot, BrokenElfIsRefused) {
    static const struct {
        uint32_t offset, word;
        const char *refusal;
    } cases[] = {
        {ELF + 4, 0x01010100, "not big-endian"},
        {ELF + 0x1C, 0xFFFFFFF0, "ends in the middle"},
        {TABLE + SEGMENT_SIZE + 16, 0xFFFFFFFF, "ends in the middle"},
        {TABLE + SEGMENT_SIZE + 8, 0x807FFFF8, "outside RDRAM"},
        {ELF + 0x2C, 65 << 16, "more than 64 segments"},
        {TABLE, 0, "no decompressor"},
        {DECOMPRESSOR, SYSCALL, "decompressor in its ELF file fails"},
    };
    for (uint32_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree board_rig *rig = rig_with_elf();
        put_word(rig->rom + cases[i].offset, cases[i].word);
        CHECK_HAS(board_rig_power(rig), cases[i].refusal);
    }
}

TEST(N64Boot, ADecompressorsCallsShareOneLimitOfTime) {
    static const uint32_t slow[] = {
        0x3C080080, /*    lui   t0, 0x80 */
        0x1500FFFF, /* 1: bnez  t0, 1b */
        0x2508FFFF, /*    addiu t0, t0, -1 */
        0x03E00008, /*    jr    ra */
        0x00001025, /*    move  v0, zero */
    };
    g_autofree board_rig *rig = rig_with_elf();
    rig->media.rdram.size = 0x10000; /* which gives it 2^25 cycles */
    for (size_t i = 0; i < G_N_ELEMENTS(slow); i++)
        put_word(rig->rom + DECOMPRESSOR + 4 * i, slow[i]);
    for (uint32_t i = 2; i < 4; i++)
        put_segment(rig, i, (uint32_t[7]){1, PACKED - ELF, 0x80001008, 0x80001000, 4, 0, 0x1000});
    CHECK(!gp_n64_power(&rig->n64, &rig->media));
    put_word(rig->rom + ELF + 0x2C, 4 << 16);
    const char *refusal = gp_n64_power(&rig->n64, &rig->media);
    CHECK(refusal && strstr(refusal, "decompressor in its ELF file fails"));
}

static uint32_t random_address(GRand *random) {
    static const uint32_t bases[] = {GP_N64_RDRAM_SIZE - 32,
                                     RDRAM_REGISTERS,
                                     SP_MEMORIES,
                                     SP_REGISTERS,
                                     DPS_REGISTERS,
                                     MI_REGISTERS,
                                     VI_REGISTERS,
                                     AI_REGISTERS,
                                     PI_REGISTERS,
                                     RI_REGISTERS,
                                     SI_REGISTERS,
                                     SI_REGISTERS,
                                     0x08007FE0,
                                     0x1011FFE0,
                                     0x13FF0000,
                                     0x13FFFFE0,
                                     0x1FC007C0,
                                     0x1FC007C0};
    return bases[g_rand_int(random) % G_N_ELEMENTS(bases)] + g_rand_int(random) % 16 * 4;
}

static uint32_t random_word(GRand *random, uint32_t addr) {
    uint32_t word = g_rand_int(random) >> g_rand_int(random) % 32;
    if (addr >= PIF_ROM) /* mostly short commands */
        return g_rand_int(random) & (word & 1 ? 0x03070707 : 0xFFFFFFFF);
    bool is_long_dma = (addr >> 20 == PI_REGISTERS >> 20 || addr >> 16 == SP_REGISTERS >> 16) &&
                       (addr & 0x18) == 8;
    return is_long_dma ? word & 0x1FF : word & 1 ? word >> 1 : random_address(random);
}

static board_rig *rig_with_traffic(uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    board_rig *rig = board_rig_new();
    for (uint32_t i = 0; i < 4000; i++) {
        uint32_t addr = random_address(random), word = random_word(random, addr);
        /* DMA must not land on the program. */
        if (addr % 32 == (addr >> 16 == SP_REGISTERS >> 16 ? 4 : 0) && addr >= SP_REGISTERS &&
            addr < RCP_END && addr >> 20 != MI_REGISTERS >> 20)
            word = GP_N64_RDRAM_SIZE - 0x100 + word % 0x200;
        if (i % 3)
            board_emit_store(rig, addr, word);
        else
            board_emit_load(rig, addr);
    }
    board_emit_store(rig, MI_REGISTERS, 0x80);
    board_emit_load(rig, MI_REGISTERS + 4);
    CHECK(!board_rig_power(rig));
    return rig;
}

TEST(N64Board, RandomTrafficIsTheSameTickedOrRun) {
    enum { CYCLES = 1200000 };
    for (uint32_t seed = 1; seed <= 4; seed++) {
        test_context("seed %u", seed);
        g_autofree board_rig *run = rig_with_traffic(seed), *ticked = rig_with_traffic(seed);
        while (gp_rcp_cycle(&run->n64.rcp) < CYCLES)
            gp_n64_run(&run->n64, &run->media, CYCLES, 0);
        for (gp_rcp_pins pins = {0}; gp_rcp_cycle(&ticked->n64.rcp) < CYCLES;)
            gp_n64_tick(&ticked->n64, &ticked->media, &pins);
        CHECK_EQ(board_result(run, run->results - 1), 0x02020102);
        CHECK_EQ(run->n64.board.cpu.instructions, ticked->n64.board.cpu.instructions);
        CHECK(!memcmp(run->rdram, ticked->rdram, sizeof run->rdram));
    }
}

TEST(N64Board, DamagedElfStartsOrIsRefused) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree board_rig *rig = rig_with_elf();
    uint32_t refused = 0;
    for (uint32_t round = 0; round < 300; round++) {
        uint8_t *byte = rig->rom + ELF + g_rand_int(random) % (TABLE - ELF + 3 * SEGMENT_SIZE);
        uint8_t was = *byte;
        *byte = (uint8_t)g_rand_int(random);
        refused += gp_n64_power(&rig->n64, &rig->media) != NULL;
        *byte = was;
    }
    CHECK(refused > 30 && refused < 270);
}
