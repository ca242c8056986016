#include "support/support.h"

#include <math.h>
#include <sndfile.h>

enum { WINDOW = 8192, SETTLING = 4000 };

static const double CPU_HZ[GP_REGIONS] = {1789773, 1662607, 1773448};

/* Pulse 1 at full volume and half duty, for ever. */
static const char *save_pulse_rom(uint32_t period) {
    g_autofree assembler *as = assembler_new();
    emit_store(as, GP_APU_STATUS, 1);
    emit_store(as, GP_IO_BASE, 0xBF);
    emit_store(as, GP_IO_BASE + 2, period & 0xFF);
    emit_store(as, GP_IO_BASE + 3, period >> 8);
    emit_halt(as);
    return save_rom("pulse.nes", as);
}

/* Returns the file's length in samples. */
static int64_t read_window(const char *path, int16_t samples[WINDOW]) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    memset(samples, 0, WINDOW * sizeof *samples);
    if (!CHECK(file != NULL))
        return 0;
    CHECK(info.samplerate == GP_SOUND_RATE && info.channels == 1);
    sf_seek(file, SETTLING, SEEK_SET);
    CHECK_EQ(sf_read_short(file, samples, WINDOW), WINDOW);
    sf_close(file);
    return info.frames;
}

/* Of the sine at this frequency, under a window whose side lobes fall steeply. */
static double amplitude(const int16_t samples[WINDOW], double hz) {
    double real = 0, imaginary = 0;
    for (uint32_t i = 0; i < WINDOW; i++) {
        double weighted = samples[i] * pow(sin(G_PI * i / WINDOW), 4);
        real += weighted * cos(2 * G_PI * hz * i / GP_SOUND_RATE);
        imaginary += weighted * sin(2 * G_PI * hz * i / GP_SOUND_RATE);
    }
    return hypot(real, imaginary) * 2 / (WINDOW * 0.375);
}

TEST(Sound, APulseHasItsPitchAndLoudnessInEachRegion) {
    const char *rom = save_pulse_rom(253), *wav = scratch("pulse.wav");
    for (gp_region region = GP_NTSC; region < GP_REGIONS; region++) {
        const outcome *o = GOLDPIN("run", rom, "--cycles", "500000", "--region",
                                   gp_timings[region].name, "--wav", wav);
        CHECK_EQ(o->code, 0);
        int16_t samples[WINDOW];
        CHECK_EQ(read_window(wav, samples), 500000.0 * GP_SOUND_RATE / CPU_HZ[region]);
        double hz = CPU_HZ[region] / 16 / 254, peak = amplitude(samples, hz);
        CHECK(amplitude(samples, hz - 0.2) < peak && amplitude(samples, hz + 0.2) < peak);
        /* The mixer gives 0.1494 for one pulse at 15. */
        CHECK(fabs(peak / (0.1494 * 24000 * 2 / G_PI) - 1) < 0.01);
    }
}

TEST(Sound, AliasesAreMoreThan70DecibelsDown) {
    const char *wav = scratch("high.wav");
    CHECK_EQ(GOLDPIN("run", save_pulse_rom(12), "--frames", "20", "--wav", wav)->code, 0);
    int16_t samples[WINDOW];
    read_window(wav, samples);
    double hz = CPU_HZ[GP_NTSC] / 16 / 13, fundamental = amplitude(samples, hz);
    CHECK(fundamental > 2000);
    for (uint32_t harmonic = 3; harmonic < 50; harmonic += 2) {
        double alias = fabs(remainder(harmonic * hz, GP_SOUND_RATE));
        test_context("harmonic %" PRIu32 " at %.0f Hz", harmonic, alias);
        CHECK(20 * log10(amplitude(samples, alias) / fundamental) < -70);
    }
}

TEST(Sound, TheFileIsTheSameFromEitherPathAndFromACore) {
    const char *rom = save_pulse_rom(100), *fast = scratch("fast.wav"),
               *other = scratch("other.wav");
    CHECK_EQ(GOLDPIN("run", rom, "--cycles", "40000", "--wav", fast)->code, 0);
    CHECK_EQ(
        GOLDPIN("run", rom, "--cycles", "40000", "--wav", other, "--wave", scratch("p.vcd"))->code,
        0);
    CHECK(same_content(fast, other));
    for (const char *const *socket = (const char *const[]){"nes", "cpu6502", "ppu2c02", NULL};
         *socket; socket++) {
        test_context("%s", *socket);
        other = save_text("other.wav", "old");
        CHECK_EQ(
            GOLDPIN("cosim", rom, "--cycles", "40000", "--socket", *socket, "--wav", other)->code,
            0);
        CHECK(same_content(fast, other));
    }
}

TEST(Sound, ABadTargetIsRefused) {
    const char *rom = save_pulse_rom(100);
    check_refused(GOLDPIN("run", rom, "--wav", rom), "would be overwritten");
    check_refused(GOLDPIN("run", rom, "--wav", scratch("none/a.wav")), "there is no folder");
}

TEST(Sound, SamplesLeftTooLongAreDropped) {
    g_autofree gp_sound *sound = g_new(gp_sound, 1);
    int16_t samples[GP_SOUND_CAPACITY];
    gp_sound_init(sound, GP_NTSC);
    gp_sound_hear(sound, 0, (gp_apu_levels){0});
    gp_sound_hear(sound, 1780000, (gp_apu_levels){.dmc = 127});
    uint32_t count = gp_sound_take(sound, 1789773, samples);
    if (CHECK_EQ(count, GP_SOUND_RATE % GP_SOUND_CAPACITY))
        CHECK(samples[0] == 0 && samples[count - 1] > 1000);
}
