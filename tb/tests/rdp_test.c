/* The RDP's registers, times and hangs. Each count is worked out from docs/rdp-schedule.md. */
#include "shim/test.h"
#include "support/rdp_machine.h"

enum { PENDING = GP_DP_START_PENDING | GP_DP_END_PENDING, SECOND_LIST = LIST + 0x1000 };

static uint32_t reg(const rdp_machine *m, gp_dpc_register which) {
    return gp_rdp_read(&m->rdp, which);
}

static void set_status(rdp_machine *m, uint32_t bits) {
    gp_rdp_write(&m->rdp, GP_DPC_STATUS, bits);
}

static void tick_for(rdp_machine *m, uint32_t cycles) {
    while (cycles--)
        machine_tick(m);
}

/* No Ops that carry their own addresses. */
static rdp_machine *machine_with_no_ops(void) {
    rdp_machine *m = machine_new();
    for (uint64_t address = LIST; address < SECOND_LIST + 0x1000; address += 8)
        put_words(m->memory.bytes + address, &address, 1);
    for (uint64_t address = 0; address < MACHINE_DMEM; address += 8)
        put_words(m->dmem + address, &address, 1);
    return m;
}

static void check_takes(rdp_machine *m, uint32_t first, uint32_t count) {
    uint32_t taken = 0;
    for (uint32_t cycle = 0; cycle < 1000 && taken < count; cycle++) {
        gp_rdp_pins pins = machine_tick(m);
        if (pins.takes_word && !CHECK_EQ(pins.word, first + 8 * taken++))
            return;
    }
    CHECK_EQ(taken, count);
}

static void check_takes_nothing(rdp_machine *m) {
    uint64_t before = m->rdp.commands;
    tick_for(m, 100);
    CHECK_EQ(m->rdp.commands, before);
}

TEST(RdpRegisters, AddressesKeepBits23To3) {
    g_autoptr(rdp_machine) m = machine_new();
    CHECK_EQ(reg(m, GP_DPC_STATUS), GP_DP_CBUF_READY);
    gp_rdp_write(&m->rdp, GP_DPC_START, 0xFF12345F);
    gp_rdp_write(&m->rdp, GP_DPC_END, 0xFFFFFFFF);
    for (gp_dpc_register which = GP_DPC_CURRENT; which <= GP_DPC_TMEM_BUSY; which++)
        if (which != GP_DPC_STATUS)
            gp_rdp_write(&m->rdp, which, 0x5558);
    CHECK_EQ(reg(m, GP_DPC_START), 0x123458);
    CHECK_EQ(reg(m, GP_DPC_END), 0xFFFFF8);
    CHECK_EQ(reg(m, GP_DPC_CURRENT), 0x123458);
    CHECK_EQ(reg(m, GP_DPC_CLOCK), 0);
}

TEST(RdpRegisters, StartWaitsForEnd) {
    g_autoptr(rdp_machine) m = machine_with_no_ops();
    gp_rdp_write(&m->rdp, GP_DPC_START, LIST);
    gp_rdp_write(&m->rdp, GP_DPC_START, SECOND_LIST);
    check_takes_nothing(m);
    CHECK_EQ(reg(m, GP_DPC_START), LIST);
    CHECK_EQ(reg(m, GP_DPC_CURRENT), 0);
    CHECK_EQ(reg(m, GP_DPC_STATUS), GP_DP_CBUF_READY | GP_DP_START_PENDING);
    gp_rdp_write(&m->rdp, GP_DPC_END, LIST + 8);
    CHECK_EQ(reg(m, GP_DPC_STATUS),
             GP_DP_CBUF_READY | GP_DP_DMA_BUSY | GP_DP_PIPE_BUSY | GP_DP_GCLK);
    check_takes(m, LIST, 1);
}

TEST(RdpRegisters, SetBeatsClear) {
    g_autoptr(rdp_machine) m = machine_new();
    for (uint32_t flag = 0; flag < 3; flag++) {
        set_status(m, 3U << 2 * flag);
        CHECK_EQ(reg(m, GP_DPC_STATUS), GP_DP_CBUF_READY | 1U << flag);
        set_status(m, 1U << 2 * flag);
        CHECK_EQ(reg(m, GP_DPC_STATUS), GP_DP_CBUF_READY);
    }
}

TEST(RdpRegisters, EndAloneExtendsATransfer) {
    g_autoptr(rdp_machine) m = machine_with_no_ops();
    machine_begin(m, LIST, 3);
    check_takes(m, LIST, 3);
    check_takes_nothing(m);
    gp_rdp_write(&m->rdp, GP_DPC_END, LIST + 8 * 30);
    check_takes(m, LIST + 8 * 3, 5);
    gp_rdp_write(&m->rdp, GP_DPC_END, LIST + 8 * 40);
    check_takes(m, LIST + 8 * 8, 32);
    check_takes_nothing(m);
    CHECK_EQ(reg(m, GP_DPC_CURRENT), LIST + 8 * 40);
}

TEST(RdpRegisters, ASecondTransferWaitsForTheFirst) {
    g_autoptr(rdp_machine) m = machine_with_no_ops();
    machine_begin(m, LIST, 40);
    machine_begin(m, SECOND_LIST, 2);
    CHECK_EQ(reg(m, GP_DPC_STATUS) & PENDING, PENDING);
    /* A third START is lost, but its END counts. */
    machine_begin(m, SECOND_LIST + 16, 3);
    check_takes(m, LIST, 40);
    CHECK_EQ(reg(m, GP_DPC_STATUS) & PENDING, 0);
    check_takes(m, SECOND_LIST, 5);
    check_takes_nothing(m);
}

TEST(RdpRegisters, FreezeHoldsWordsBack) {
    g_autoptr(rdp_machine) m = machine_with_no_ops();
    set_status(m, GP_DP_SET_FREEZE);
    machine_begin(m, LIST, 8);
    check_takes_nothing(m);
    CHECK_EQ(reg(m, GP_DPC_CURRENT), LIST);
    set_status(m, GP_DP_CLEAR_FREEZE);
    check_takes(m, LIST, 3);
    set_status(m, GP_DP_SET_FREEZE);
    check_takes_nothing(m);
    CHECK(reg(m, GP_DPC_STATUS) & GP_DP_CMD_BUSY);
    CHECK_EQ(machine_run_to(m, UINT64_MAX), GP_RDP_AT_REST);
    set_status(m, GP_DP_CLEAR_FREEZE);
    check_takes(m, LIST + 8 * 3, 5);
}

TEST(RdpRegisters, FlushDropsWhatIsNotFetched) {
    g_autoptr(rdp_machine) m = machine_with_no_ops();
    machine_begin(m, LIST, 40);
    machine_begin(m, SECOND_LIST, 2);
    tick_for(m, 2);
    set_status(m, GP_DP_SET_FLUSH);
    check_takes(m, LIST, GP_RDP_FIFO_WORDS);
    set_status(m, GP_DP_CLEAR_FLUSH);
    check_takes_nothing(m);
    CHECK_EQ(reg(m, GP_DPC_CURRENT), LIST + 8 * GP_RDP_FIFO_WORDS);
    CHECK_EQ(reg(m, GP_DPC_STATUS) & (PENDING | GP_DP_DMA_BUSY), 0);
}

TEST(RdpRegisters, DmemWrapsAround) {
    g_autoptr(rdp_machine) m = machine_with_no_ops();
    set_status(m, GP_DP_SET_XBUS);
    machine_begin(m, 0x5FF0, 5);
    check_takes(m, 0xFF0, 2);
    check_takes(m, 0, 3);
    CHECK_EQ(reg(m, GP_DPC_CURRENT), 0x6018);
}

TEST(RdpRegisters, ACommandMaySpanTransfers) {
    g_autoptr(rdp_machine) m = machine_new();
    gp_rdp_settings set = plain_settings(GP_RDP_32_BIT);
    set.prim_color[GP_RDP_RED] = 0x5A;
    machine_set(m, &set);
    uint64_t words[GP_RDP_LONGEST_COMMAND];
    rdp_encode_shape(&(rdp_shape){GP_RDP_TRIANGLE, .corners = {{0, 0}, {16, 0}, {0, 16}}}, words);
    machine_send(m, words, 3);
    CHECK_EQ(m->memory.bytes[COLOR_AT], 0);
    put_words(m->memory.bytes + LIST, words + 3, 1);
    machine_begin(m, LIST, 1);
    machine_run_to(m, UINT64_MAX);
    CHECK_EQ(m->memory.bytes[COLOR_AT], 0x5A);
}

/* A cycle to decide, 5 to open the row, 1 for the word, 3 for it to return, 1 to take it, and 49.
 */
TEST(RdpRegisters, SyncFullEndsTheWork) {
    g_autoptr(rdp_machine) m = machine_new();
    put_words(m->memory.bytes + LIST, WORDS(rdp_encode_op(GP_RDP_SYNC_FULL)));
    machine_begin(m, LIST, 1);
    for (uint32_t cycle = 1; cycle <= 100; cycle++)
        CHECK_EQ(machine_tick(m).irq, cycle == 60);
    CHECK_EQ(reg(m, GP_DPC_STATUS), GP_DP_CBUF_READY);
    CHECK_EQ(reg(m, GP_DPC_CLOCK), 100);
    CHECK_EQ(reg(m, GP_DPC_PIPE_BUSY), 60);
    CHECK_EQ(reg(m, GP_DPC_CMD_BUSY), 50);
    CHECK_EQ(reg(m, GP_DPC_TMEM_BUSY), 0);
}

TEST(RdpRegisters, CountersClearSinglyAndHave24Bits) {
    static const uint32_t clears[] = {GP_DP_CLEAR_CLOCK, GP_DP_CLEAR_CMD_COUNT,
                                      GP_DP_CLEAR_PIPE_COUNT, GP_DP_CLEAR_TMEM_COUNT};
    g_autoptr(rdp_machine) m = machine_new();
    for (uint32_t cleared = 0; cleared < 4; cleared++) {
        for (uint32_t i = 0; i < 4; i++)
            m->rdp.counters[i] = 0xFFFFFF;
        set_status(m, clears[cleared]);
        for (uint32_t i = 0; i < 4; i++)
            CHECK_EQ(reg(m, GP_DPC_CLOCK + i), i == cleared ? 0 : 0xFFFFFF);
    }
    tick_for(m, 3);
    CHECK_EQ(reg(m, GP_DPC_CLOCK), 2);
}

/* From DMEM: a cycle to decide, 1 to wait, 1 for each word, 3 more, and 1 to take each. */
TEST(RdpSchedule, FetchesAndSyncs) {
    static const struct {
        uint8_t op, words;
        uint32_t cycles;
    } cases[] = {{GP_RDP_NOP, 1, 7},
                 {GP_RDP_NOP, 16, 37},
                 {GP_RDP_SET_FOG_COLOR, 17, 37 + 7},
                 {GP_RDP_SYNC_LOAD, 1, 7 + 24},
                 {GP_RDP_SYNC_TILE, 1, 7 + 32},
                 {GP_RDP_SYNC_PIPE, 2, 9 + 2 * 49}};
    g_autoptr(rdp_machine) m = machine_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_context("case %zu", i);
        uint64_t words[17];
        for (size_t k = 0; k < G_N_ELEMENTS(words); k++)
            words[k] = rdp_encode_op(cases[i].op);
        machine_power(m, 0);
        machine_send(m, words, cases[i].words);
        CHECK_EQ(m->rdp.cycle, cases[i].cycles);
    }
}

/* Without the word's own cycle and the 40 of set-up. */
static uint32_t line_cycles(gp_rdp_settings set, int32_t width, int32_t height) {
    g_autoptr(rdp_machine) m = machine_new();
    rdp_shape shape = rectangle_of(width, height);
    machine_draw(m, &set, &shape);
    return reg(m, GP_DPC_CMD_BUSY) - 1 - 40;
}

TEST(RdpSchedule, LinesWithoutMemory) {
    gp_rdp_settings set = plain_settings(GP_RDP_16_BIT);
    set.modes.alpha_compare = true;
    set.blend_color[GP_RDP_ALPHA] = 128;
    CHECK_EQ(line_cycles(set, 20, 1), 1 + 8 + 8 + (4 + 8) + 1 + 1);
    set.modes.cycle_type = GP_RDP_TWO_CYCLE;
    CHECK_EQ(line_cycles(set, 20, 1), 1 + 16 + 16 + (8 + 8) + 1 + 1);
    set.scissor.top = 4 * 10;
    CHECK_EQ(line_cycles(set, 20, 7), 7 * 4);
}

/* The first write replaces a clean row: 19 clocks are 4 cycles. The 3 left over make the next
 * three 4 cycles as well, and then 15 clocks are 3. */
TEST(RdpSchedule, Writes) {
    gp_rdp_settings set = plain_settings(GP_RDP_16_BIT);
    set.color_image.width = 16;
    CHECK_EQ(line_cycles(set, 8, 1), 1 + (8 + 8) + 1 + (1 + 4 + 2 + 1));
    set.modes.cycle_type = GP_RDP_FILL;
    uint32_t line = 1 + (4 + 8) + 1 + (4 + 4 + 1);
    CHECK_EQ(line_cycles(set, 16, 4), 4 * line);
    CHECK_EQ(line_cycles(set, 16, 5), 5 * line - 1);
}

/* In two banks the bursts wait 23, 23, 15 and 15 clocks. In one, 23, 23, 19 and 27. */
TEST(RdpSchedule, ColorAndZ) {
    gp_rdp_settings set = plain_settings(GP_RDP_16_BIT);
    set.modes.image_read = set.modes.z_compare = set.modes.z_update = set.modes.prim_depth = true;
    set.modes.z_mode = GP_RDP_Z_DECAL;
    uint32_t until_writes = (5 + 2 + 6 + 2 + 3 + 1) + (8 + 1 + 8) + 1;
    CHECK_EQ(line_cycles(set, 8, 1), until_writes + (1 + 4 + 2 + 4 + 2 + 1));
    set.z_address = COLOR_AT + 0x800;
    CHECK_EQ(line_cycles(set, 8, 1), until_writes + (1 + 5 + 2 + 7 + 2 + 1));
}

TEST(RdpSchedule, ALoad) {
    g_autoptr(rdp_machine) m = machine_new();
    gp_rdp_settings set = plain_settings(GP_RDP_16_BIT);
    machine_set(m, &set);
    machine_send(m, WORDS(rdp_encode_load(GP_RDP_LOAD_TILE, 0, (rdp_box){0, 0, 4 * 15, 0})));
    CHECK_EQ(reg(m, GP_DPC_TMEM_BUSY), 4 + (5 + 4 + 3 + 1) + 4);
}

static void check_hung(rdp_machine *m, gp_rdp_stop stop, gp_rdp_hang why) {
    CHECK_EQ(stop, why ? GP_RDP_HAS_HUNG : GP_RDP_AT_REST);
    CHECK_EQ(m->rdp.hang, why);
    put_words(m->memory.bytes + LIST, WORDS(rdp_encode_op(GP_RDP_SYNC_FULL)));
    machine_begin(m, LIST, 1);
    bool acts = false;
    for (uint32_t cycle = 0; cycle < 200; cycle++) {
        gp_rdp_pins pins = machine_tick(m);
        acts |= pins.request.valid || pins.irq;
    }
    CHECK_EQ(acts, !why);
    CHECK_EQ(!(reg(m, GP_DPC_STATUS) & GP_DP_CMD_BUSY), !why);
}

TEST(RdpHangs, InASpan) {
    static const struct {
        gp_rdp_modes modes;
        uint8_t size;
        gp_rdp_hang why;
    } cases[] = {
        {{.cycle_type = GP_RDP_FILL}, GP_RDP_4_BIT, GP_RDP_HUNG_FILL_4_BIT},
        {{GP_RDP_FILL, .image_read = true}, GP_RDP_16_BIT, GP_RDP_HUNG_FILL_READS},
        {{GP_RDP_FILL, .z_compare = true}, GP_RDP_16_BIT, GP_RDP_HUNG_FILL_READS},
        {{GP_RDP_FILL, .z_update = true}, GP_RDP_16_BIT, GP_RDP_HUNG_FILL_Z_UPDATE},
        {{GP_RDP_FILL, .z_update = true, .prim_depth = true}, GP_RDP_16_BIT, GP_RDP_WORKING},
        {{.cycle_type = GP_RDP_COPY}, GP_RDP_32_BIT, GP_RDP_HUNG_COPY_32_BIT},
        {{.cycle_type = GP_RDP_COPY}, GP_RDP_4_BIT, GP_RDP_WORKING}};
    rdp_shape shape = rectangle_of(8, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_context("case %zu", i);
        g_autoptr(rdp_machine) m = machine_new();
        gp_rdp_settings set = plain_settings(cases[i].size);
        set.modes = cases[i].modes;
        set.scissor.top = 4 * 2;
        check_hung(m, machine_draw(m, &set, &shape), GP_RDP_WORKING);
        set.scissor.top = 0;
        check_hung(m, machine_draw(m, &set, &shape), cases[i].why);
    }
}

TEST(RdpHangs, InALoad) {
    static const struct {
        uint8_t op, size, bottom;
        gp_rdp_hang why;
    } cases[] = {{GP_RDP_LOAD_TILE, GP_RDP_4_BIT, 0, GP_RDP_HUNG_LOAD_4_BIT},
                 {GP_RDP_LOAD_BLOCK, GP_RDP_4_BIT, 0, GP_RDP_HUNG_LOAD_4_BIT},
                 {GP_RDP_LOAD_TLUT, GP_RDP_16_BIT, 4, GP_RDP_HUNG_TLUT_ROWS},
                 {GP_RDP_LOAD_TLUT, GP_RDP_16_BIT, 3, GP_RDP_WORKING}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_context("case %zu", i);
        g_autoptr(rdp_machine) m = machine_new();
        gp_rdp_settings set = plain_settings(GP_RDP_16_BIT);
        set.texture_image.size = cases[i].size;
        machine_set(m, &set);
        uint64_t load = rdp_encode_load(cases[i].op, 0, (rdp_box){0, 0, 60, cases[i].bottom});
        check_hung(m, machine_send(m, &load, 1), cases[i].why);
    }
}
