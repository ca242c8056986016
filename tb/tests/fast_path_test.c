#include "../../cmodel/nes/kernels.h"
#include "support/support.h"
#include "support/trials.h"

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

static void randomize(GRand *random, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)g_rand_int(random);
}

static void check_paths_agree(const gp_rom *rom, uint32_t seed, uint32_t frames) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree console *plain = g_new0(console, 1);
    gp_nes_config config = GP_NES_DEFAULT_CONFIG;
    config.alignment = seed / 2 % 4;
    config.region = seed % 5 < GP_REGIONS ? seed % 5 : GP_NTSC;
    plain->rom = *rom;
    gp_nes_power(&plain->nes, rom, config);
    /* On a blank screen, a wrong scroll would not show. */
    randomize(random, plain->nes.cart.nametable_ram, sizeof plain->nes.cart.nametable_ram);
    randomize(random, plain->nes.cart.chr_ram, CHR_SIZE);
    g_autofree console *mixed = g_memdup2(plain, sizeof *plain);
    g_autofree gp_sound *sounds = seed % 4 == 0 ? g_new(gp_sound, 2) : NULL;
    gp_sound *mixed_sound = sounds ? &sounds[1] : NULL;
    if (sounds) {
        gp_sound_init(sounds, config.region);
        *mixed_sound = *sounds;
    }

    while (plain->nes.ppu.frame < frames) {
        uint64_t length = 1 + g_rand_int(random) % (1U << g_rand_int_range(random, 0, 18));
        mixed->nes.pads[0].buttons = plain->nes.pads[0].buttons = (uint8_t)length;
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
    for (uint32_t seed = 0; seed < trials(120); seed++) {
        g_autofree random_cart *cart = random_cart_new(seed);
        check_paths_agree(&cart->rom, seed, 20);
    }
}

TEST(FastPath, EqualsThePlainTickOnWaitsAndRasterEffects) {
    for (uint32_t seed = 0; seed < trials(38); seed++) {
        g_autofree random_cart *cart = paced_cart_new(seed);
        check_paths_agree(&cart->rom, seed, 10);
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
    for (uint32_t seed = 0; seed < trials(200); seed++) {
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

TEST(FastPath, HostKernelsEqualThePortableOnes) {
    const nes_kernels *kernels[2] = {&gp_nes_portable_kernels, host_kernels()};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t trial = 0; trial < 2048; trial++) {
        pixel_tint tint = {trial % 2 ? 0x30 : 0x3F, trial / 2 % 8};
        struct {
            uint16_t pixels[GP_SCREEN_WIDTH];
            uint32_t changes[GP_SOUND_TAPS];
            uint64_t sprites;
        } out[2];
        uint8_t bytes[256], palette[32];
        int16_t rises[GP_SOUND_TAPS], height = (int16_t)g_rand_int(random);
        randomize(random, palette, sizeof palette);
        randomize(random, bytes, sizeof bytes);
        randomize(random, rises, sizeof rises);
        randomize(random, out, sizeof *out);
        out[1] = out[0];
        uint32_t from = trial % 256, to = from + 1 + g_rand_int(random) % (256 - from);
        for (size_t i = 0; i < 2; i++) {
            kernels[i]->paint(palette, tint, bytes, out[i].pixels, from, to);
            kernels[i]->add_step(out[i].changes, rises, height);
            out[i].sprites = kernels[i]->sprites_on(bytes, (uint8_t)trial, trial & 256 ? 16 : 8);
        }
        test_context("trial %" PRIu32, trial);
        if (!CHECK(memcmp(&out[0], &out[1], sizeof *out) == 0))
            return;
    }
}
