/* The APU and DMC DMA against the hardware's documented numbers. */
#include "support/support.h"

enum { DMC_FASTEST = 0x0F, DMC_LOOP = 0x40, DMC_IRQ = 0x80, FIVE_STEP = 0x80, INHIBIT = 0x40 };

static void idle(gp_apu *apu, uint32_t cycles) {
    while (cycles--)
        gp_apu_tick(apu, &(gp_apu_inputs){0});
}

static void store(gp_apu *apu, uint8_t reg, uint8_t data) {
    gp_apu_tick(apu, &(gp_apu_inputs){.write = true, .reg = reg, .data = data});
}

/* All lengths are enabled, and the channel's four registers are written in order. */
static gp_apu playing(uint8_t channel, const char registers[4]) {
    gp_apu apu;
    gp_apu_power(&apu, false, false);
    store(&apu, GP_APU_ENABLE, 0x0F);
    for (uint8_t i = 0; i < 4; i++)
        store(&apu, channel + i, (uint8_t)registers[i]);
    return apu;
}

static void half_clocks(gp_apu *apu, uint32_t count) {
    while (count--) {
        store(apu, GP_APU_FRAME, FIVE_STEP);
        idle(apu, 3);
    }
}

TEST(Apu, FrameIrqComesAFixedTimeAfterTheWriteAndAReadClearsIt) {
    static const uint32_t delays[2][2] = {{29832, 29831}, {33256, 33255}};
    for (uint32_t i = 0; i < 4; i++) {
        gp_apu apu;
        gp_apu_power(&apu, i / 2, i % 2);
        store(&apu, GP_APU_FRAME, 0);
        idle(&apu, delays[i / 2][i % 2] - 2);
        CHECK(!gp_apu_irq(&apu));
        idle(&apu, 1);
        CHECK(gp_apu_irq(&apu));
        idle(&apu, 10);
        gp_apu_tick(&apu, &(gp_apu_inputs){.read_status = true});
        CHECK_EQ(gp_apu_status(&apu), GP_APU_FRAME_IRQ); /* the read was in a get */
        idle(&apu, 1);
        CHECK_EQ(gp_apu_status(&apu), 0);
    }
}

TEST(Apu, LengthSilencesAChannelUnlessHalted) {
    gp_apu counted = playing(GP_APU_NOISE, "\x1F\x00\x00\x00");
    gp_apu halted = playing(GP_APU_NOISE, "\x3F\x00\x00\x00");
    half_clocks(&counted, 9);
    CHECK_EQ(gp_apu_status(&counted), 8);
    half_clocks(&counted, 1);
    half_clocks(&halted, 10);
    CHECK_EQ(gp_apu_status(&counted), 0);
    CHECK_EQ(gp_apu_status(&halted), 8);
}

static uint32_t pulse1_area(gp_apu apu, uint32_t cycles) {
    uint32_t area = 0;
    for (; cycles--; idle(&apu, 1))
        area += gp_apu_output(&apu).pulse1;
    return area;
}

TEST(Apu, PulsesHaveFourDutiesAndAreMutedOutOfRange) {
    static const struct {
        const char *registers;
        uint32_t period, eighths;
    } cases[] = {
        {"\x39\x00\x08\x00", 8, 1},     {"\x79\x00\x08\x00", 8, 2},
        {"\xB9\x00\x08\x00", 8, 4},     {"\xF9\x00\x08\x00", 8, 6},
        {"\xB9\x00\x07\x00", 7, 0},     {"\xB9\x00\xFF\x03", 0x3FF, 4},
        {"\xB9\x00\x00\x04", 0x400, 0}, {"\xB9\x08\x00\x04", 0x400, 4},
    };
    for (uint32_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        gp_apu apu = playing(GP_APU_PULSE1, cases[i].registers);
        uint32_t step = 2 * (cases[i].period + 1);
        idle(&apu, step);
        test_context("case %" PRIu32, i);
        CHECK_EQ(pulse1_area(apu, 8 * step), 9 * cases[i].eighths * step);
    }
}

TEST(Apu, EnvelopeDecaysAndLoops) {
    for (uint32_t loop = 0; loop < 2; loop++) {
        gp_apu apu = playing(GP_APU_PULSE1, loop ? "\xA1\x00\x09\x08" : "\x81\x00\x09\x08");
        for (uint32_t decay = 16; decay--;) {
            half_clocks(&apu, 2);
            CHECK_EQ(pulse1_area(apu, 160), 80 * decay);
        }
        half_clocks(&apu, 1);
        CHECK_EQ(pulse1_area(apu, 160), 80 * 15 * loop);
    }
}

TEST(Apu, OnlyPulse1SweepsDownByOneMore) {
    gp_apu first = playing(GP_APU_PULSE1, "\x3F\x9A\x00\x01");
    gp_apu second = playing(GP_APU_PULSE2, "\x3F\x9A\x00\x01");
    gp_apu rising = playing(GP_APU_PULSE2, "\x3F\x81\x00\x02");
    half_clocks(&first, 2);
    half_clocks(&second, 3);
    half_clocks(&rising, 9);
    CHECK_EQ(first.pulses[0].period, 256 - 64 - 1);
    CHECK_EQ(second.pulses[1].period, 256 - 64 - 48);
    CHECK_EQ(rising.pulses[1].period, 512 * 27 / 8);
}

TEST(Apu, TriangleHoldsItsLevelWhenTheLinearCounterEnds) {
    gp_apu apu = playing(GP_APU_TRIANGLE, "\x02\x00\x63\x08");
    half_clocks(&apu, 1);
    g_autoptr(GString) levels = g_string_new(NULL);
    for (uint32_t i = 0; i < 36; i++, idle(&apu, 100))
        g_string_append_printf(levels, "%x", gp_apu_output(&apu).triangle);
    CHECK_HAS(levels->str, "fedcba98765432100123456789abcdeffedc");
    half_clocks(&apu, 2);
    idle(&apu, 1000);
    CHECK_EQ(gp_apu_output(&apu).triangle, 11);
}

TEST(Apu, NoiseRepeatsAfter32767StepsOr93) {
    for (uint32_t mode = 0; mode < 2; mode++) {
        gp_apu apu = playing(GP_APU_NOISE, mode ? "\x3F\x00\x80\x00" : "\x3F\x00\x00\x00");
        uint16_t first = apu.noise.shifter;
        uint32_t steps = 0;
        do
            idle(&apu, 4);
        while (++steps < 40000 && apu.noise.shifter != first);
        CHECK_EQ(steps, mode ? 93 : 32767);
    }
}

/* ---- DMA ---- */

static assembler *start_sample(uint8_t control, uint8_t length) {
    assembler *as = assembler_new();
    emit_store(as, GP_IO_BASE + GP_APU_FRAME, INHIBIT);
    emit_store(as, GP_IO_BASE + GP_APU_DMC_CONTROL, control);
    emit_store(as, GP_IO_BASE + GP_APU_DMC_LENGTH, length);
    emit_store(as, GP_APU_STATUS, GP_APU_DMC_ON);
    return as;
}

/* The length of each halt, followed by a space. */
static char *halts(console *c, uint32_t cycles) {
    GString *text = g_string_new(NULL);
    for (uint32_t halted = 0; cycles--;) {
        bool stalled = !console_tick(c).inputs.rdy && c->nes.cpu.stalled;
        if (halted && !stalled)
            g_string_append_printf(text, "%" PRIu32 " ", halted);
        halted = stalled ? halted + 1 : 0;
    }
    return g_string_free(text, false);
}

TEST(DmcDma, PlaysASampleAndRaisesItsIrq) {
    g_autofree assembler *as = start_sample(DMC_IRQ | DMC_FASTEST, 1);
    memset(&as->memory[0xC000], 0x77, 17);
    emit_halt(as);
    g_autofree console *c = console_new(as, 0);
    g_autofree char *lengths = halts(c, 9000);
    CHECK(g_str_equal(lengths, "3 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 4 "));
    gp_nes_pins pins = console_tick(c);
    CHECK(pins.inputs.irq);
    CHECK_EQ(pins.levels.dmc, 124); /* 126 is the top, and the last bit is a 0 */
    CHECK_EQ(gp_nes_peek(&c->nes, &c->rom, GP_APU_STATUS) & ~GP_APU_UNDRIVEN, GP_APU_DMC_IRQ);
}

TEST(DmcDma, CostsOamDmaTwoCycles) {
    g_autofree assembler *as = start_sample(DMC_LOOP | DMC_FASTEST, 0);
    emit_delay(as, 600);
    emit_store(as, GP_OAMDMA, 0x80);
    emit_halt(as);
    g_autofree console *c = console_new(as, 0);
    g_autofree char *lengths = halts(c, 1170);
    CHECK(g_str_equal(lengths, "3 515 ") || g_str_equal(lengths, "3 516 "));
    CHECK_EQ(c->nes.ppu.sprites.oam[0], as->memory[0x8000]);
}

TEST(DmcDma, StoppingASampleJustInTimeLeavesAOneCycleHalt) {
    uint32_t aborted = 0;
    for (uint32_t delay = 705; delay < 735; delay++) {
        g_autofree assembler *as = start_sample(DMC_LOOP | DMC_FASTEST, 0);
        emit_delay(as, delay);
        emit_store(as, GP_APU_STATUS, 0);
        emit_halt(as);
        g_autofree console *c = console_new(as, 0);
        g_autofree char *lengths = halts(c, 1000);
        aborted += g_str_equal(lengths, "3 1 ");
    }
    CHECK_EQ(aborted, 2);
}

TEST(DmcDma, RepeatsAControllerReadExceptOnPal) {
    for (gp_region region = GP_NTSC; region < GP_REGIONS; region++) {
        g_autofree assembler *as = start_sample(DMC_LOOP | DMC_FASTEST, 0);
        uint16_t loop = as->pc;
        OP(as, LDA, ABS, GP_PAD1);
        OP(as, JMP, ABS, loop);
        g_autofree console *c = console_new(as, 0);
        gp_nes_power(&c->nes, &c->rom, (gp_nes_config){.region = (uint8_t)region});
        uint32_t fetches = 0, collisions = 0;
        while (c->nes.cycle < 20000) {
            gp_nes_pins pins = console_tick(c);
            fetches += pins.owner == GP_OWNER_DMC_DMA;
            collisions += pins.bus.addr == GP_PAD1 && !pins.inputs.rdy;
        }
        CHECK(fetches > 40);
        CHECK_EQ(collisions > 0, region != GP_PAL);
    }
}
