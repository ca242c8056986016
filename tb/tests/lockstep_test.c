#include "cores/verilated.h"
#include "support/support.h"
#include "support/trials.h"

static void check_random_carts(const socket_type *socket, uint32_t first_seed, uint32_t count) {
    static const frame_input inputs[] = {
        {{0x5A, 0x81}, false}, {{0x01, 0xFE}, false}, {{0xC3, 0x18}, false}, {{0x77, 0x00}, true}};
    for (uint32_t seed = first_seed; seed < first_seed + trials(count); seed++) {
        test_context("seed %" PRIu32, seed);
        g_autofree random_cart *cart = random_cart_new(seed);
        bench b = BENCH_DEFAULTS;
        b.rom = &cart->rom;
        b.config.alignment = seed / 2 % 4;
        b.config.region = seed / 8 % 3 == 2 ? GP_PAL + seed % 2 : GP_NTSC;
        b.inputs = inputs;
        b.input_count = G_N_ELEMENTS(inputs);
        /* A model that is ready to follow the core must find nothing to follow. */
        check_lockstep_as((comparison){.goes_on = seed % 3 == 0}, socket, &b, 6);
    }
}

TEST(Lockstep, ConsoleAgreesOnRandomProgramsInEachAlignment) {
    check_random_carts(&nes_socket, 0, 24);
}

/* Every word counts here, even one that no console confirms and the judge would let pass. */
static void check_same_samples(const core_abi *first, const core_abi *second, const bench *b,
                               uint32_t frames) {
    g_autoptr(side) one = socket_attach(&nes_socket, b, first, NULL);
    g_autoptr(side) other = socket_attach(&nes_socket, b, second, NULL);
    bool same = one->ops->power_on(one, NULL) && other->ops->power_on(other, NULL);
    while (same && one->progress->frame < frames) {
        sample seen[2] = {0};
        same = one->ops->step(one, &seen[0], NULL) && other->ops->step(other, &seen[1], NULL) &&
               memcmp(&seen[0], &seen[1], sizeof(sample)) == 0;
    }
    CHECK(same);
    CHECK(one->core->half_clock < other->core->half_clock);
}

TEST(Lockstep, ConsoleIsTheSameOnEveryMasterClock) {
    static const frame_input inputs[] = {{{0x5A, 0x81}, false}, {{0x01, 0xFE}, false}, {{0}, true}};
    const char *path =
        manifest_plus(project("rtl/cores/nes.yaml"), "parameters: {SkipsIdleClocks: \"1'b0\"}\n");
    g_autoptr(manifest) m = manifest_load(path, NULL);
    const core_abi *synthesized = m ? verilated_load(m, NULL) : NULL;
    CHECK(synthesized);
    for (uint32_t seed = 0; synthesized && seed < trials(6); seed++) {
        test_context("seed %" PRIu32, seed);
        g_autofree random_cart *cart = random_cart_new(seed);
        bench b = BENCH_DEFAULTS;
        b.rom = &cart->rom;
        b.config.alignment = seed % 4;
        b.config.region = seed < 4 ? GP_NTSC : GP_PAL + seed % 2;
        b.inputs = inputs;
        b.input_count = G_N_ELEMENTS(inputs);
        check_same_samples(bundled_core(&nes_socket), synthesized, &b, 3);
    }
}

TEST(Lockstep, LonePpuAgreesOnRandomProgramsInEachAlignment) {
    check_random_carts(&ppu2c02_socket, 100, 16);
}

TEST(Lockstep, LoneCpuAgreesOnRandomProgramsInEachAlignment) {
    check_random_carts(&cpu6502_socket, 200, 24);
}

TEST(Lockstep, CpuAgreesOnRandomBytesUnderRandomPins) {
    enum { CYCLES = 1000 };
    g_autofree flat_program *program = g_new0(flat_program, 1);
    uint8_t pins[CYCLES] = {0};
    bench b = BENCH_DEFAULTS;
    b.flat = program;
    program->pins = pins;
    program->pin_count = CYCLES;
    for (uint32_t seed = 0; seed < trials(500); seed++) {
        test_context("seed %" PRIu32, seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (uint32_t addr = 0; addr < ADDRESS_SPACE;) {
            program->memory[addr] = (uint8_t)g_rand_int(random);
            addr += gp_instructions[program->memory[addr]].operation != GP_OP_JAM || seed % 16 == 0;
        }
        for (uint32_t i = 1; i < CYCLES; i++)
            pins[i] = g_rand_int(random) % (2U << seed % 5) ? pins[i - 1] : g_rand_int(random) % 8;
        program->start = (gp_cpu_registers){.pc = (uint16_t)g_rand_int(random), .p = (uint8_t)seed};
        check_lockstep(&cpu6502_socket, &b, 1);
    }
}

TEST(Lockstep, OpenBusDecaysAlikeInModelAndRtl) {
    g_autofree assembler *as = assembler_new();
    emit_store(as, PPU_REGISTER(PPUSTATUS), 0xFF);
    uint16_t top = as->pc;
    OP(as, LDA, ABS, PPU_REGISTER(PPUCTRL));
    OP(as, JMP, ABS, top);
    g_autofree console *c = console_new(as, 0);
    console_run(c, 30);
    CHECK_EQ(c->nes.cpu.reg.a, 0xFF);
    console_run(c, 40);
    CHECK_EQ(c->nes.cpu.reg.a, 0);
    bench b = BENCH_DEFAULTS;
    b.rom = &c->rom;
    check_lockstep(&ppu2c02_socket, &b, 40);
}
