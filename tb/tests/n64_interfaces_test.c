/* The N64's interfaces, as programs see them. */
#include "../../cmodel/n64/vr4300/isa.h"
#include "shim/test.h"
#include "support/board_rig.h"

#include <string.h>

#define VI(name) (VI_REGISTERS + 4 * GP_VI_##name)
#define CHECK_RESULTS(rig, ...)                                                                    \
    check_results(rig, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

enum { BUFFER = 0x300000, LINES = MI_REGISTERS + 8, PI_STATUS = PI_REGISTERS + 0x10 };
enum { SP_STATUS = SP_REGISTERS + 0x10, IMEM = SP_MEMORIES + 0x1000, ROM_DATA = 0x110000 };

static void check_results(const board_rig *rig, const uint32_t *want, size_t count) {
    for (uint32_t i = 0; i < count; i++) {
        test_context("result %u", i);
        CHECK_EQ(board_result(rig, i), want[i]);
    }
}

static uint64_t cycle_of_result(const board_rig *rig, uint32_t which) {
    return board_result(rig, which) * UINT64_C(4) / 3;
}

static bool is_near(uint64_t got, uint64_t want, uint64_t tolerance) {
    test_context("%" G_GUINT64_FORMAT " against %" G_GUINT64_FORMAT, got, want);
    return got + tolerance >= want && got <= want + tolerance;
}

static void emit_video_mode(board_rig *rig, uint32_t v_total, uint32_t h_total) {
    board_emit_store(rig, VI(V_TOTAL), v_total);
    board_emit_store(rig, VI(H_TOTAL), h_total);
    board_emit_store(rig, VI(V_VIDEO), 0x002501FF);
    board_emit_store(rig, VI(CONTROL), 2);
}

/* Of the third and fourth frames together. */
static uint64_t two_frames(uint8_t region, uint32_t v_total, uint32_t h_total) {
    g_autofree board_rig *rig = board_rig_new();
    rig->rom[0x3E] = region;
    emit_video_mode(rig, v_total, h_total);
    board_rig_play(rig, 2);
    uint64_t start = gp_rcp_cycle(&rig->n64.rcp);
    board_rig_run(rig, 4);
    return gp_rcp_cycle(&rig->n64.rcp) - start;
}

TEST(N64Video, FramesFollowTheModeAndTheRegion) {
    CHECK(is_near(two_frames('E', 525, 3093), 2089389, 2)); /* 59.826 Hz */
    CHECK(is_near(two_frames('E', 524, 3093), 2085417, 2)); /* 59.94 Hz */
    CHECK(is_near(two_frames('P', 624, 3177), 2499986, 2));
    CHECK(is_near(two_frames('B', 525, 3089), 2088984, 2));
}

TEST(N64Video, FramesAreBoundedWhateverTheMode) {
    CHECK(is_near(two_frames('E', 0, 0), GP_N64_RCP_HZ / 60, 1000));
    CHECK(is_near(two_frames('E', 1023, 4095), GP_N64_RCP_HZ / 20, GP_N64_RCP_HZ / 60 + 1));
    g_autofree board_rig *rig = board_rig_new();
    board_rig_play(rig, 60);
    CHECK_EQ(gp_rcp_cycle(&rig->n64.rcp), GP_N64_RCP_HZ);
    CHECK_EQ(rig->n64.board.cpu.cycle, GP_N64_RCP_HZ / 2 * 3);
    CHECK_EQ(rig->n64.board.lacks, 0);
}

TEST(N64Video, InterruptsOnItsLineAndEndsTheFrameNearThePicturesFoot) {
    g_autofree board_rig *rig = board_rig_new();
    board_emit_store(rig, VI(V_INTERRUPT), 100);
    emit_video_mode(rig, 524, 3093);
    for (uint32_t field = 0; field < 2; field++) {
        board_emit_wait(rig, LINES, MI_VI, MI_VI);
        board_emit_load(rig, VI(V_CURRENT));
        board_emit_store(rig, VI(V_CURRENT), 0);
    }
    board_rig_play(rig, 1);
    CHECK_EQ(rig->n64.board.vi.registers[GP_VI_V_CURRENT], 480);
    board_rig_run(rig, 2);
    CHECK_RESULTS(rig, 100, 99);
}

TEST(N64Audio, PlaysTwoBuffersBackToBackAndDropsAThird) {
    g_autofree board_rig *rig = board_rig_new();
    board_emit_store(rig, AI_REGISTERS + 0x10, 1103);
    board_emit_store(rig, AI_REGISTERS + 8, 1);
    for (uint32_t i = 0; i < 3; i++) {
        board_emit_store(rig, AI_REGISTERS, BUFFER + 0x1C00 + 0x10000 * i);
        board_emit_store(rig, AI_REGISTERS + 4, 0x400);
    }
    board_emit_load(rig, AI_REGISTERS + 0xC);
    board_emit_store(rig, AI_REGISTERS + 0xC, 0);
    board_emit_wait(rig, LINES, MI_AI, MI_AI);
    board_emit_load(rig, AI_REGISTERS + 0xC);
    board_emit_wait(rig, AI_REGISTERS + 4, 0xFFFF, 0x200);
    board_emit_time(rig);
    board_rig_play(rig, 2);
    CHECK_RESULTS(rig, 0xC3100001, 0x43100000);
    CHECK_EQ(rig->plays, 2);
    CHECK_EQ(rig->played[0].hertz, 44096);
    CHECK_EQ(rig->played[0].addr, BUFFER + 0x1C00);
    CHECK_EQ(rig->played[1].addr, BUFFER + 0x11C00 + 0x2000); /* the late carry */
    CHECK_EQ(rig->played[1].cycle - rig->played[0].cycle, 362845);
    CHECK(is_near(cycle_of_result(rig, 2), rig->played[1].cycle + 362845 / 2, 400));
}

static void emit_pi_dma(board_rig *rig, uint32_t dram, uint32_t cart, uint32_t size, bool reads) {
    board_emit_store(rig, PI_REGISTERS, dram);
    board_emit_store(rig, PI_REGISTERS + 4, cart);
    board_emit_store(rig, PI_REGISTERS + (reads ? 0xC : 8), size - 1);
    board_emit_wait(rig, PI_STATUS, 3, 0);
}

static board_rig *rig_with_counting_rom(void) {
    board_rig *rig = board_rig_new();
    for (uint32_t i = 0; i < 0x1000; i++)
        rig->rom[ROM_DATA + i] = (uint8_t)(i + 1);
    return rig;
}

TEST(N64Cartridge, DmaTakesItsTimeAndHasItsQuirks) {
    g_autofree board_rig *rig = rig_with_counting_rom();
    emit_pi_dma(rig, BUFFER, CART_ROM + ROM_DATA, 0x1000, true);
    board_emit_time(rig);
    emit_pi_dma(rig, BUFFER + 0x2000, CART_ROM + ROM_DATA, 3, true);
    emit_pi_dma(rig, BUFFER + 0x3000, CART_ROM + ROM_DATA, 129, true);
    emit_pi_dma(rig, BUFFER + 0x4006, CART_ROM + ROM_DATA, 128, true);
    board_emit_load(rig, PI_STATUS);
    board_rig_play(rig, 1);
    CHECK(is_near(cycle_of_result(rig, 0), 8 * 79 + 2048 * 23 + 32 * 28, 300));
    CHECK_EQ(board_result(rig, 1), 8);
    const uint8_t *got = rig->rdram + BUFFER;
    CHECK(!memcmp(got, rig->rom + ROM_DATA, 0x1000));
    CHECK_EQ(get_word(got + 0x2000), 0x01020300);
    CHECK_EQ(get_word(got + 0x3080), 0x81820000);
    CHECK_EQ(get_word(got + 0x4078), 0x73740000);
    CHECK_EQ(get_word(got + 0x4080), 0x7B7C7D7E);
}

TEST(N64Cartridge, LoadsMeetTheLatchTheOpenBusAndSram) {
    g_autofree board_rig *rig = rig_with_counting_rom();
    board_emit_store(rig, CART_ROM, 0xBADC0FFE);
    board_emit_load(rig, CART_ROM + ROM_DATA);
    board_emit_load(rig, CART_ROM + ROM_DATA);
    board_emit_load_as(rig, LHU, CART_ROM + ROM_DATA + 2);
    board_emit_load(rig, CART_ROM + 0x1001234);
    emit_pi_dma(rig, BOARD_RESULTS, CART_SAVE + 8, 8, false);
    board_emit_load(rig, CART_SAVE + 12);
    board_rig_play(rig, 1);
    CHECK_RESULTS(rig, 0xBADC0FFE, 0x01020304, 0x0506, 0x12341234, 0x01020304);
}

TEST(N64Cartridge, ViewerPrintsWithoutWaitingAndClearsItsLength) {
    g_autofree board_rig *rig = board_rig_new();
    board_emit_store(rig, 0x13FF0020, 0x48656C6C);
    board_emit_store(rig, 0x13FF0024, 0x6F212121);
    board_emit_store(rig, 0x13FF0014, 5);
    board_emit_load(rig, 0x13FF0020);
    board_emit_load(rig, 0x13FF0014);
    board_rig_play(rig, 1);
    CHECK_RESULTS(rig, 0x48656C6C, 0);
    CHECK(!strcmp(rig->printed, "Hello"));
}

/* Sends the commands from one buffer, and reads the replies over them. */
static void emit_joybus(board_rig *rig, uint32_t buffer, const char *commands, size_t size) {
    memcpy(rig->rdram + buffer, commands, size);
    rig->rdram[buffer + 63] = 1;
    for (uint32_t reads = 0; reads < 2; reads++) {
        board_emit_store(rig, SI_REGISTERS, buffer);
        board_emit_store(rig, SI_REGISTERS + (reads ? 4 : 0x10), PIF_ROM + 0x7C0);
        board_emit_wait(rig, LINES, MI_SI, MI_SI);
        board_emit_store(rig, SI_REGISTERS + 0x18, 0);
    }
}

#define JOYBUS(rig, buffer, commands) emit_joybus(rig, buffer, commands, sizeof(commands) - 1)

TEST(N64Joybus, PadsAndTheEepromAnswer) {
    g_autofree board_rig *rig = board_rig_new();
    JOYBUS(rig, BUFFER, "\xFF\1\3\0....\1\4\1....");
    JOYBUS(rig, BUFFER + 64, "\xFF\1\4\1....\xFF\1\4\1....\0\xFF\1\3\0...\xFE");
    JOYBUS(rig, BUFFER + 128, "\0\0\0\0\x0A\1\5\7savegame.\xFE");
    JOYBUS(rig, BUFFER + 192, "\0\0\0\0\2\x08\4\7........\xFE");
    JOYBUS(rig, BUFFER + 256, "\3\x21\2\x80\1");
    CHECK(!board_rig_power(rig));
    rig->n64.board.pads[0] = rig->n64.board.pads[3] = (gp_n64_pad){true, 0x8001, -2, 3};
    board_rig_run(rig, 1);
    const uint8_t *got = rig->rdram + BUFFER;
    CHECK_EQ(get_word(got + 3), 0x00050002);
    CHECK_EQ(get_word(got + 64 + 4), 0x8001FE03);
    CHECK_EQ(get_word(got + 64 + 8), 0xFF018401); /* no second pad */
    CHECK_EQ(get_word(got + 64 + 20), 0x00050002);
    CHECK(!memcmp(got + 192 + 8, "savegame", 8));
    CHECK_EQ(got[256 + 5 + 32], 0xFF);
    CHECK_EQ(rig->n64.board.lacks, 1 << GP_N64_LACKS_ACCESSORY);
}

TEST(N64Bus, NarrowAndWideStoresFillOneWordOfDmem) {
    g_autofree board_rig *rig = board_rig_new();
    board_emit_store_as(rig, SB, SP_MEMORIES + 1, 0x12345678);
    board_emit_store_as(rig, SH, SP_MEMORIES + 0x3E006, 0x12345678);
    board_emit_store_as(rig, SD, SP_MEMORIES + 8, 0x87654321);
    for (uint32_t i = 0; i < 4; i++)
        board_emit_load(rig, SP_MEMORIES + 4 * i);
    board_emit_load_as(rig, LBU, SP_MEMORIES + 6);
    board_emit_load(rig, SP_SEMAPHORE + 0x20);
    board_emit_load(rig, SP_SEMAPHORE);
    board_rig_play(rig, 1);
    CHECK_RESULTS(rig, 0x56780000, 0x12345678, 0xFFFFFFFF, 0, 0x56, 0, 1);
}

TEST(N64Bus, MiShowsTheRspsLineAtOnceAndRepeatsAStore) {
    g_autofree board_rig *rig = board_rig_new();
    board_emit_store(rig, MI_REGISTERS + 0xC, 0x882);
    board_emit_store(rig, MI_REGISTERS + 0xC, 0x040);
    board_emit_load(rig, MI_REGISTERS + 0xC);
    board_emit_store(rig, IMEM, 0x24010010);     /* li   at, SET_INTERRUPT */
    board_emit_store(rig, IMEM + 4, 0x40812000); /* mtc0 at, SP_STATUS */
    board_emit_store(rig, IMEM + 8, 0x0000000D); /* break */
    board_emit_store(rig, SP_STATUS, GP_SP_CLEAR_HALT);
    board_emit_time(rig);
    board_emit_load(rig, LINES);
    board_emit_store(rig, MI_REGISTERS, 0x100 | 9);
    board_emit_store(rig, BUFFER, 0x11223344);
    board_emit_store(rig, BUFFER + 16, 0x55667788);
    board_rig_play(rig, 1);
    CHECK_EQ(board_result(rig, 0), MI_SP | MI_DP);
    CHECK_EQ(board_result(rig, 2), MI_SP);
    CHECK(rig->n64.board.cpu.cop0[13] & GP_VR4300_RCP_INTERRUPT);
    CHECK_EQ(get_word(rig->rdram + BUFFER + 8), 0x11220000);
    CHECK_EQ(get_word(rig->rdram + BUFFER + 20), 0);
}

/* The RSP counts down, and then runs the last word. */
static void emit_slow_rsp(board_rig *rig, uint32_t rounds, uint32_t last) {
    board_emit_store(rig, IMEM, 0x24010000 | rounds); /* li    at, rounds */
    board_emit_store(rig, IMEM + 4, 0x1420FFFF);      /* bnez  at, . */
    board_emit_store(rig, IMEM + 8, 0x2421FFFF);      /* addiu at, -1 */
    board_emit_store(rig, IMEM + 12, last);
    board_emit_store(rig, IMEM + 16, 0x0000000D); /* break */
}

TEST(N64Bus, WaitingForTheRspIsCheapAndPrompt) {
    enum { ROUNDS = 30000, ROUND_CYCLES = 3 };
    g_autofree board_rig *rig = board_rig_new();
    emit_slow_rsp(rig, ROUNDS, 0);
    board_emit_store(rig, SP_STATUS, GP_SP_CLEAR_HALT);
    board_emit_wait(rig, SP_STATUS, 1, 1);
    board_emit_time(rig);
    CHECK(!board_rig_power(rig));
    uint32_t accesses = 0;
    for (gp_rcp_pins pins = {0}; gp_rcp_cycle(&rig->n64.rcp) < 100000;)
        accesses += gp_n64_tick(&rig->n64, &rig->media, &pins) != NULL;
    CHECK(is_near(cycle_of_result(rig, 0), ROUNDS * ROUND_CYCLES + 700, 700));
    CHECK(accesses < 250);
}

TEST(N64Bus, AHandlerSeesTheStatusThatCausedItsInterrupt) {
    for (uint32_t rounds = 9000; rounds < 10400; rounds += 100) {
        test_context("%u rounds", rounds);
        g_autofree board_rig *rig = board_rig_new();
        board_emit_load(rig, SP_STATUS);
        board_emit(rig, 0x1000FFFF); /* b . */
        memcpy(rig->rdram + 0x180, rig->rom + BOOT_CODE_END, rig->code_end - BOOT_CODE_END);
        rig->code_end = BOOT_CODE_END;
        emit_slow_rsp(rig, rounds, 0);
        board_emit_store(rig, MI_REGISTERS + 0xC, 2);
        board_emit_store(rig, SP_STATUS, GP_SP_CLEAR_HALT | 1 << 8); /* and interrupt on break */
        board_emit_constant(rig, 8, GP_VR4300_RCP_INTERRUPT | 1);
        board_emit(rig, 0x40886000); /* mtc0 t0, Status */
        board_emit_wait(rig, SP_STATUS, 0, 1);
        board_rig_play(rig, 1);
        CHECK(board_result(rig, 0) & GP_SP_HALT);
    }
}

TEST(N64Bus, EachReadOfAFreeSemaphoreTakesIt) {
    g_autofree board_rig *rig = board_rig_new();
    emit_slow_rsp(rig, 250, 0x40803800); /* mtc0 zero, SP_SEMAPHORE */
    board_emit_store(rig, SP_STATUS, GP_SP_CLEAR_HALT);
    board_emit_load(rig, SP_SEMAPHORE);
    board_emit_wait(rig, SP_STATUS, 1, 1);
    board_emit_wait(rig, SP_SEMAPHORE, 1, 0);
    board_emit_load(rig, SP_SEMAPHORE);
    board_rig_play(rig, 1);
    CHECK_RESULTS(rig, 0, 1);
}

TEST(N64Bus, FramesGoOnWhileTheRspKeepsTheCpuWaiting) {
    g_autofree board_rig *rig = board_rig_new();
    for (uint32_t at = 0; at < 0x1000; at += 4)
        board_emit_store(rig, IMEM + at, (uint32_t)SW << 26);
    board_emit_store(rig, SP_STATUS, GP_SP_CLEAR_HALT);
    board_emit_wait(rig, SP_STATUS, 1, 1);
    CHECK(!board_rig_power(rig));
    gp_n64_run(&rig->n64, &rig->media, GP_N64_RCP_HZ / 50, 0);
    CHECK(rig->n64.board.has_access && !rig->n64.board.access.served);
    CHECK_EQ(gp_n64_frames(&rig->n64), 1);
}

TEST(N64Lacks, EachIsNamedWithItsFirstAddressAndPc) {
    static const struct {
        uint32_t opcode, addr;
        gp_n64_lack lack;
    } cases[] = {
        {LW, 0x05000508, GP_N64_LACKS_DISK_DRIVE},
        {LW, 0x180002EC, GP_N64_LACKS_FLASH_CART},
        {LW, PIF_ROM, GP_N64_LACKS_BOOT_ROM},
        {SW, 0x08010000, GP_N64_LACKS_FLASH_RAM},
        {SW, 0x08040000, GP_N64_LACKS_LARGE_SRAM},
        {SB, 0x1FC007FF, GP_N64_LACKS_CIC_CHALLENGE},
        {SW, RCP_END, GP_N64_LACKS_DEVICE},
        {LW, DPS_REGISTERS, GP_N64_LACKS_TEST_REGISTERS},
        {LD, SP_MEMORIES, GP_N64_LACKS_SECOND_WORD},
    };
    for (uint32_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_context("%s", gp_n64_lack_text(cases[i].lack));
        g_autofree board_rig *rig = board_rig_new();
        board_emit_store_as(rig, cases[i].opcode, cases[i].addr, 2);
        board_emit_store_as(rig, cases[i].opcode, cases[i].addr, 2);
        board_emit_load(rig, MI_REGISTERS + 4);
        board_rig_play(rig, 1);
        const gp_n64_board *board = &rig->n64.board;
        CHECK_EQ(board->lacks, 1 << cases[i].lack);
        CHECK_EQ(board->first_lack[cases[i].lack].addr, cases[i].addr);
        CHECK_EQ(board->first_lack[cases[i].lack].pc, 0x80000000 + BOARD_ENTRY + 16);
        CHECK_EQ(board_result(rig, 0), gp_n64_lack_is_fatal(cases[i].lack) ? 0 : 0x02020102);
    }
}

TEST(N64Lacks, CrashesAreNoticed) {
    g_autofree board_rig *faulty = board_rig_new();
    board_emit_load(faulty, BUFFER + 1);
    board_rig_play(faulty, 1);
    CHECK_EQ(faulty->n64.board.lacks, 1 << GP_N64_LACKS_HANDLER);
    CHECK_EQ(faulty->n64.board.first_lack[GP_N64_LACKS_HANDLER].pc, 0x80000008 + BOARD_ENTRY);
    CHECK_EQ(faulty->n64.board.first_lack[GP_N64_LACKS_HANDLER].addr, 0xA0000001 + BUFFER);

    g_autofree board_rig *lost = board_rig_new();
    board_emit(lost, J << 26 | BUFFER / 4);
    board_emit(lost, 0);
    board_rig_play(lost, 1);
    CHECK_EQ(lost->n64.board.lacks, 1 << GP_N64_LACKS_CODE);
}
