#include "support/support.h"

static bool check_sounds_agree(gp_sound sounds[2], uint64_t cycle) {
    int16_t samples[2][GP_SOUND_CAPACITY];
    uint32_t count = gp_sound_take(&sounds[0], cycle, samples[0]);
    return CHECK_EQ(gp_sound_take(&sounds[1], cycle, samples[1]), count) &&
           CHECK(memcmp(samples[0], samples[1], count * sizeof **samples) == 0);
}

static void tick(console *c, gp_sound *sound) {
    if (sound)
        gp_sound_hear(sound, c->nes.cycle, gp_apu_audible(&c->nes.apu));
    console_tick(c);
}

static void check_paths_agree(const gp_rom *rom, uint32_t seed, uint32_t frames) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree console *plain = g_new0(console, 1);
    gp_nes_config config = GP_NES_DEFAULT_CONFIG;
    config.alignment = seed / 2 % 4;
    config.region = seed % 5 < GP_REGIONS ? seed % 5 : GP_NTSC;
    plain->rom = *rom;
    gp_nes_power(&plain->nes, rom, config);
    g_autofree console *mixed = g_memdup2(plain, sizeof *plain);
    g_autofree gp_sound *sounds = seed % 4 == 0 ? g_new(gp_sound, 2) : NULL;
    gp_sound *mixed_sound = sounds ? &sounds[1] : NULL;
    if (sounds) {
        gp_sound_init(sounds, config.region);
        *mixed_sound = *sounds;
    }

    while (plain->nes.ppu.frame < frames) {
        uint64_t length = 1 + g_rand_int(random) % (1U << g_rand_int_range(random, 0, 18));
        gp_nes_run_with_sound(&mixed->nes, rom, &mixed->video, mixed_sound,
                              mixed->nes.cycle + length);
        CHECK(mixed->nes.cycle <= plain->nes.cycle + length);
        for (int32_t ticks = g_rand_int_range(random, 0, 4); ticks > 0; ticks--)
            tick(mixed, mixed_sound);
        while (plain->nes.cycle < mixed->nes.cycle)
            tick(plain, sounds);
        test_context("seed %" PRIu32 ", cycle %" PRIu64, seed, plain->nes.cycle);
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the padding starts as zeros */
        if (!CHECK(memcmp(&plain->nes, &mixed->nes, sizeof plain->nes) == 0) ||
            !CHECK(memcmp(&plain->video, &mixed->video, sizeof plain->video) == 0) ||
            (sounds && !check_sounds_agree(sounds, plain->nes.cycle)))
            return;
    }
}

TEST(FastPath, EqualsThePlainTickOnRandomPrograms) {
    for (uint32_t seed = 0; seed < 120; seed++) {
        g_autofree random_cart *cart = random_cart_new(seed);
        check_paths_agree(&cart->rom, seed, 20);
    }
}

TEST(FastPath, EqualsThePlainTickOnTheDemo) {
    g_autoptr(GBytes) file = load(DEMO_ROM);
    gp_rom rom;
    char error[GP_ROM_ERROR_SIZE];
    if (CHECK(gp_rom_parse(&rom, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error)))
        check_paths_agree(&rom, 1, 100);
}

/* Random bytes jump into RAM, registers and open bus, which the generated programs never do. */
TEST(FastPath, EqualsThePlainTickOnRandomBytes) {
    for (uint32_t seed = 0; seed < 200; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree assembler *as = assembler_new();
        for (uint32_t addr = GP_PRG_ROM_BASE; addr < ADDRESS_SPACE;) {
            as->memory[addr] = (uint8_t)g_rand_int(random);
            addr += gp_instructions[as->memory[addr]].operation != GP_OP_JAM;
        }
        gp_rom rom = assembler_rom(as);
        check_paths_agree(&rom, seed, 2);
    }
}
