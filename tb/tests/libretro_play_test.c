/* The libretro core against `goldpin run`, and what it tells a front end. */
#include "goldpin/version.h"
#include "support/libretro_rig.h"

#include <math.h>
#include <png.h>
#include <sndfile.h>

#define HELD(button) (1 << RETRO_DEVICE_ID_JOYPAD_##button)

static void check_picture(const front_end *f, const char *name) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!CHECK(png_image_begin_read_from_file(&png, scratch(name))))
        return;
    png.format = PNG_FORMAT_RGB;
    g_autofree uint8_t *rgb = g_malloc((size_t)3 * png.width * png.height);
    if (CHECK(png_image_finish_read(&png, NULL, rgb, 0, NULL)) &&
        CHECK_EQ(f->av.geometry.base_width, png.width) &&
        CHECK_EQ(f->av.geometry.base_height, png.height))
        CHECK(memcmp(f->rgb->data, rgb, f->rgb->len) == 0);
}

static size_t silence_at(const int16_t *samples, size_t count, size_t channels) {
    size_t at = 0;
    while (at < count && !samples[at])
        at++;
    return at / channels;
}

/* From the first sound on, since the N64's rate is not known before. */
static void check_sound(const front_end *f, const char *name, size_t most_kept_back) {
    SF_INFO format = {0};
    SNDFILE *file = sf_open(scratch(name), SFM_READ, &format);
    if (!CHECK(file))
        return;
    size_t channels = (size_t)format.channels, count = (size_t)format.frames * channels;
    g_autofree int16_t *wanted = g_new(int16_t, count);
    sf_read_short(file, wanted, (sf_count_t)count);
    sf_close(file);
    CHECK_EQ(f->av.timing.sample_rate, format.samplerate);
    const int16_t *got = (const int16_t *)f->samples->data;
    size_t got_count = f->samples->len / sizeof *got;
    size_t from = silence_at(wanted, count, channels), got_from = silence_at(got, got_count, 2);
    size_t frames = got_count / 2 - got_from, wrong = 0;
    if (!CHECK(frames > 10000 && count / channels - from - frames <= most_kept_back))
        return;
    for (size_t i = 0; i < 2 * frames; i++)
        wrong += got[2 * got_from + i] != wanted[(from + i / 2) * channels + i % channels];
    CHECK_EQ(wrong, 0);
}

static void check_av(const front_end *f, uint32_t width, uint32_t height, double aspect,
                     double fps) {
    CHECK_EQ(f->av.geometry.base_width, width);
    CHECK_EQ(f->av.geometry.base_height, height);
    CHECK_EQ(lround(f->av.geometry.aspect_ratio * 1000.0), lround(aspect * 1000));
    CHECK_EQ(lround(f->av.timing.fps * 1000), lround(fps * 1000));
}

static void check_memory(uint32_t id, const char *name) {
    g_autoptr(GBytes) wanted = load(scratch(name));
    g_autoptr(GBytes) got = g_bytes_new(RETRO(get_memory_data)(id), RETRO(get_memory_size)(id));
    CHECK(g_bytes_equal(got, wanted));
}

/* Plays, and returns the same as a movie. */
static const char *play_nes_game(front_end *f) {
    static const struct {
        uint32_t frames;
        uint16_t held;
        const char *line;
    } steps[] = {{10, 0, "|0|........|||\n"},
                 {20, HELD(RIGHT) | HELD(UP), "|0|R..U....|||\n"},
                 {1, 0, "|1|........|||\n"},
                 {25, HELD(LEFT) | HELD(DOWN), "|0|.LD.....|||\n"},
                 {4, HELD(B), "|0|......B.|||\n"}};
    g_autoptr(GString) movie = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        f->buttons[0] = steps[i].held;
        if (steps[i].line[1] == '1')
            RETRO(reset)();
        front_end_run(f, steps[i].frames);
        for (uint32_t frame = 0; frame < steps[i].frames; frame++)
            g_string_append(movie, steps[i].line);
    }
    return save_text("retro.fm2", movie->str);
}

TEST(Libretro, PlaysTheNesAsRunDoesInEachRegion) {
    static const struct {
        const char *name;
        double fps, pixel;
    } regions[] = {{"ntsc", 60.099, 8.0 / 7}, {"pal", 50.007, 1.3862}, {"dendy", 50.007, 1.3862}};
    g_autoptr(front_end) f = front_end_open();
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        test_context("%s", regions[i].name);
        f->nes_region = regions[i].name;
        CHECK(front_end_load(f, NES_GAME));
        check_av(f, 256, 240, regions[i].pixel * 256 / 240, regions[i].fps);
        CHECK_EQ(RETRO(get_region)(), i ? RETRO_REGION_PAL : RETRO_REGION_NTSC);
        GOLDPIN("run", NES_GAME, "--region", regions[i].name, "--input", play_nes_game(f), "--png",
                "retro.png", "--wav", "retro.wav", "--dump", "cpu:0:0x800=retro.ram");
        check_picture(f, "retro.png");
        check_sound(f, "retro.wav", 0);
        check_memory(RETRO_MEMORY_SYSTEM_RAM, "retro.ram");
        CHECK_EQ(f->restarts, 0);
    }
}

static const char *save_variant(const char *name, const char *path, size_t offset, uint8_t value) {
    g_autoptr(GByteArray) rom = g_bytes_unref_to_array(load(path));
    rom->data[offset] = value;
    return save_bytes(name, rom->data, rom->len);
}

static const char *save_swapped(const char *path, uint32_t order) {
    g_autoptr(GByteArray) rom = g_bytes_unref_to_array(load(path));
    g_autofree uint8_t *swapped = g_malloc(rom->len);
    for (size_t i = 0; i < rom->len; i++)
        swapped[i ^ order] = rom->data[i];
    return save_bytes("retro-swapped.bin", swapped, rom->len);
}

TEST(Libretro, ShowsTheN64AsRunDoesInEachByteOrder) {
    const char *rom = N64_SAMPLE("rotation-z");
    GOLDPIN("run", rom, "--frames", "4", "--png", "retro.png", "--dump",
            "rdram:0:0x800000=retro.ram");
    g_autoptr(front_end) f = front_end_open();
    for (uint32_t order = 0; order < 4; order++) {
        CHECK(front_end_load(f, save_swapped(rom, order)));
        front_end_run(f, 4);
        check_picture(f, "retro.png");
        check_memory(RETRO_MEMORY_SYSTEM_RAM, "retro.ram");
    }
    check_av(f, 320, 240, 4.0 / 3, 59.826);
    CHECK_EQ(f->restarts, 0);
    /* Silence takes its time too. */
    CHECK(fabs(f->samples->len / 4.0 / f->av.timing.sample_rate - 4 / 59.826) < 0.01);
}

TEST(Libretro, SoundsTheN64AsRunDoes) {
    GOLDPIN("run", N64_SAMPLE("sound"), "--frames", "30", "--wav", "retro.wav");
    g_autoptr(front_end) f = front_end_open();
    CHECK(front_end_load(f, N64_SAMPLE("sound")));
    front_end_run(f, 30);
    check_sound(f, "retro.wav", 3);
    RETRO(reset)();
    front_end_run(f, 5);
    CHECK_EQ(f->restarts, 1);
}

/* One buffer of 1,000 loud frames at 8 kHz, then one at 48 kHz and one at 16 kHz. */
TEST(Libretro, RaisesTheSampleRateAndKeepsEachBuffersLength) {
    const char *rom =
        save_n64_rom("retro-rates.z64", "write AI_CONTROL, 1\n"
                                        ".irp divisor, 6085, 1014, 3042\n"
                                        "write AI_DAC_RATE, \\divisor-1\n"
                                        "write AI_DRAM_ADDR, loud-UNCACHED; write AI_LENGTH, 4000\n"
                                        "1: lw $t0, AI_LENGTH; bnez $t0, 1b\n"
                                        "li $t0, 1000000; 1: addiu $t0, -1; bnez $t0, 1b\n"
                                        ".endr; jr $ra\n"
                                        ".data; .balign 8; loud: .fill 2000, 2, 0x4000\n");
    g_autoptr(front_end) f = front_end_open();
    CHECK(front_end_load(f, rom));
    double seconds = 0;
    for (uint32_t frame = 0; frame < 25; frame++) {
        front_end_run(f, 1);
        for (size_t i = 0; i < f->samples->len / 2; i += 2)
            seconds += (((int16_t *)f->samples->data)[i] == 0x4000) / f->av.timing.sample_rate;
        g_byte_array_set_size(f->samples, 0);
    }
    CHECK(fabs(seconds - 1000.0 * (6085 + 1014 + 3042) / 48681818) < 0.0005);
    CHECK_EQ(f->av.timing.sample_rate, 48010);
    CHECK_EQ(f->restarts, 2);
}

/* At each fourth blank it takes the next of these, each from VI_WIDTH on. */
static const char *save_mode_changer(void) {
    return save_n64_rom(
        "retro-modes.z64",
        "li $a0, FRAME_0; jal show_frame; la $s0, modes\n"
        "1: .rept 4; li $a0, FRAME_0; jal show_frame; .endr\n"
        "li $t3, VI_WIDTH\n"
        "2: lw $t0, ($s0); sw $t0, ($t3); addiu $s0, 4; addiu $t3, 4\n"
        "bne $t3, VI_WIDTH + 48, 2b; b 1b\n"
        ".data; modes:\n"
        ".word 320, 2, 0, 0, 525, 0xC15, 0, 0x6C02EC, 0x5F01C7, 0, 0x200, 0x400\n"
        ".word 640, 2, 0, 0, 524, 0xC15, 0, 0x6C02EC, 0x230203, 0, 0x400, 0x800\n"
        ".word 1280, 2, 0, 0, 625, 0xC69, 0, 0x800300, 0x2C026C, 0, 0x800, 0x400\n");
}

TEST(Libretro, FollowsTheN64sVideoMode) {
    const char *rom = save_mode_changer();
    g_autoptr(front_end) f = front_end_open();
    CHECK(front_end_load(f, rom));
    front_end_run(f, 7);
    check_av(f, 320, 180, 16.0 / 9, 59.826);
    CHECK_EQ(f->restarts, 0);
    front_end_run(f, 4);
    check_av(f, 640, 480, 4.0 / 3, 59.940);
    front_end_run(f, 4);
    check_av(f, 1280, 288, 4.0 / 3, 48681818.0 / 3178 / 313);
    CHECK_EQ(f->restarts, 2);

    CHECK(front_end_load(f, save_variant("retro-pal.z64", rom, 0x3E, 'P')));
    check_av(f, 320, 240, 4.0 / 3, 49.920);
    CHECK_EQ(RETRO(get_region)(), RETRO_REGION_PAL);

    test_context("a front end that keeps its first rates and sizes");
    f->refuses_restarts = true;
    CHECK(front_end_load(f, rom));
    front_end_run(f, 15);
    check_av(f, 640, 288, 4.0 / 3, 59.826);
    CHECK(front_end_load(f, N64_SAMPLE("sound")));
    front_end_run(f, 5);
    g_byte_array_set_size(f->samples, 0);
    front_end_run(f, 10);
    CHECK(fabs(f->samples->len / 4.0 - 10 * 44100 / 59.826) < 3);
    CHECK_EQ(f->restarts, 1);
}

static const char *control_name(const front_end *f, uint32_t port, uint32_t device, uint32_t id) {
    for (const struct retro_input_descriptor *c = f->controls; c && c->description; c++) {
        if (c->port == port && c->device == device && c->id == id)
            return c->description;
    }
    return "none";
}

/* Counts its starts at $6000, and keeps both pads at $00 and $01, with A in bit 0. */
static const char *save_nes_reader(bool has_battery) {
    g_autofree assembler *as = assembler_new();
    OP(as, INC, ABS, 0x6000);
    uint16_t loop = as->pc;
    emit_store(as, GP_PAD1, 1);
    emit_store(as, GP_PAD1, 0);
    for (uint32_t port = 0; port < 2; port++) {
        for (uint32_t button = 0; button < 8; button++) {
            OP(as, LDA, ABS, GP_PAD1 + port);
            OP(as, LSR, ACC, 0);
            OP(as, ROR, ZPG, 2);
        }
        OP(as, LDA, ZPG, 2);
        OP(as, STA, ZPG, port);
    }
    OP(as, JMP, ABS, loop);
    g_autoptr(GByteArray) rom = g_bytes_unref_to_array(load(save_rom("retro-reader.nes", as)));
    rom->data[6] = has_battery ? 2 : 0;
    memset(rom->data + 7, 0, 9);
    return save_bytes("retro-reader.nes", rom->data, rom->len);
}

TEST(Libretro, ReadsBothNesPads) {
    static const uint16_t order[] = {HELD(A),  HELD(B),    HELD(SELECT), HELD(START),
                                     HELD(UP), HELD(DOWN), HELD(LEFT),   HELD(RIGHT)};
    g_autoptr(front_end) f = front_end_open();
    CHECK(front_end_load(f, save_nes_reader(false)));
    const uint8_t *ram = RETRO(get_memory_data)(RETRO_MEMORY_SYSTEM_RAM);
    for (uint32_t i = 0; i < 8; i++) {
        f->buttons[0] = order[i];
        f->buttons[1] = (uint16_t)~order[i];
        front_end_run(f, 1);
        CHECK_EQ(ram[0], 1 << i);
        CHECK_EQ(ram[1], 0xFF ^ 1 << i);
    }
    CHECK_HAS(control_name(f, 1, RETRO_DEVICE_JOYPAD, RETRO_DEVICE_ID_JOYPAD_START), "Start");
    CHECK_HAS(control_name(f, 2, RETRO_DEVICE_JOYPAD, RETRO_DEVICE_ID_JOYPAD_START), "none");
    CHECK_EQ(RETRO(get_memory_size)(RETRO_MEMORY_SAVE_RAM), 0);
}

TEST(Libretro, KeepsTheSameBatteryRamAsRun) {
    const char *rom = save_nes_reader(true);
    uint8_t before[0x2000] = {41, [0x1FFF] = 7};
    g_autoptr(front_end) f = front_end_open();
    if (!CHECK(front_end_load(f, rom)) ||
        !CHECK_EQ(RETRO(get_memory_size)(RETRO_MEMORY_SAVE_RAM), sizeof before))
        return;
    uint8_t *ram = memcpy(RETRO(get_memory_data)(RETRO_MEMORY_SAVE_RAM), before, sizeof before);
    GOLDPIN("run", rom, "--input", play_nes_game(f), "--battery",
            save_bytes("retro.sav", before, sizeof before));
    CHECK_EQ(ram[0], 43);
    check_memory(RETRO_MEMORY_SAVE_RAM, "retro.sav");
}

TEST(Libretro, PutsATrainerOverBatteryRamAndResetsAJammedCpu) {
    g_autoptr(GByteArray) rom = g_bytes_unref_to_array(load(save_nes_reader(true)));
    uint8_t start[16 + 512] = {[16] = 9};
    memcpy(start, rom->data, 16);
    start[6] |= 4;
    rom->data[16 + 3] = 0x02; /* JAM, after the count */
    g_byte_array_prepend(g_byte_array_remove_range(rom, 0, 16), start, sizeof start);
    g_autoptr(front_end) f = front_end_open();
    if (!CHECK(front_end_load(f, save_bytes("retro-trainer.nes", rom->data, rom->len))))
        return;
    uint8_t *ram = memset(RETRO(get_memory_data)(RETRO_MEMORY_SAVE_RAM), 41, 0x2000);
    front_end_run(f, 1);
    RETRO(reset)();
    front_end_run(f, 1);
    CHECK_EQ(ram[0], 43);
    CHECK_EQ(ram[0x1000], 9);
}

/* Counts its starts in SRAM, and keeps PIF RAM's answers for four pads at PAD_ANSWERS. */
enum { PAD_ANSWERS = 0x200000 };

static const char *save_n64_reader(void) {
    return save_n64_rom("retro-reader.z64",
                        "lw $t1, 0xA8000000; addiu $t1, 1; sw $t1, 0xA8000000\n"
                        ".macro transfer place, way\n"
                        "write 0xA4800000, \\place; write 0xA4800000 + \\way, 0x1FC007C0\n"
                        "2: lw $t0, 0xA4800018; andi $t0, 3; bnez $t0, 2b\n"
                        ".endm\n"
                        "1: transfer asks-UNCACHED, 0x10; transfer 0x200000, 4; b 1b\n"
                        ".data; .balign 8; asks: .rept 4; .word 0xFF010401, 0; .endr\n"
                        ".word 0xFE000000, 0, 0, 0, 0, 0, 0, 1\n");
}

static uint32_t answer(size_t port, size_t word) {
    const uint32_t *rdram = RETRO(get_memory_data)(RETRO_MEMORY_SYSTEM_RAM);
    return GUINT32_FROM_BE(rdram[PAD_ANSWERS / 4 + 2 * port + word]);
}

TEST(Libretro, ReadsFourN64Pads) {
    /* In the RetroPad's order: B, Y, Select, Start, the cross, A, X, L, R, L2, R2, L3 and R3. */
    static const uint32_t sent[] = {0x8000, 0x4000, 0x2000, 0x1000, 0x800,  0x400, 0x200, 0x100,
                                    4,      8,      0x20,   0x10,   0x2000, 0,     2,     1};
    g_autoptr(front_end) f = front_end_open();
    CHECK(front_end_load(f, save_n64_reader()));
    for (uint32_t first = 0; first < G_N_ELEMENTS(sent); first += 4) {
        for (uint32_t port = 0; port < 4; port++)
            f->buttons[port] = (uint16_t)(1 << (first + port));
        front_end_run(f, 1);
        for (uint32_t port = 0; port < 4; port++)
            CHECK_EQ(answer(port, 1), sent[first + port] << 16);
    }
    memset(f->buttons, 0, sizeof f->buttons);
    memcpy(f->axes[0], (int16_t[]){32767, -32768, 30000, -30000}, sizeof f->axes[0]);
    memcpy(f->axes[1], (int16_t[]){-16384, 8192, -30000, 30000}, sizeof f->axes[0]);
    memcpy(f->axes[2], (int16_t[]){100, -100, 9000, -9000}, sizeof f->axes[0]);
    RETRO(set_controller_port_device)(3, RETRO_DEVICE_NONE);
    front_end_run(f, 1);
    CHECK_EQ(answer(0, 1), 0x00095050);
    CHECK_EQ(answer(1, 1), 0x0006D8EC);
    CHECK_EQ(answer(2, 1), 0);
    CHECK_EQ(answer(2, 0), 0xFF010401);
    CHECK_EQ(answer(3, 0), 0xFF018401);
    CHECK_HAS(control_name(f, 3, RETRO_DEVICE_ANALOG, RETRO_DEVICE_ID_ANALOG_Y), "Stick Y");
}

TEST(Libretro, KeepsTheN64sSaveMemoryThroughReset) {
    g_autoptr(front_end) f = front_end_open();
    if (!CHECK(front_end_load(f, save_n64_reader())) ||
        !CHECK_EQ(RETRO(get_memory_size)(RETRO_MEMORY_SAVE_RAM), 0x8800))
        return;
    uint8_t *eeprom = RETRO(get_memory_data)(RETRO_MEMORY_SAVE_RAM), *sram = eeprom + 0x800;
    eeprom[0] = 7;
    sram[3] = 41;
    front_end_run(f, 1);
    RETRO(reset)();
    front_end_run(f, 1);
    CHECK_EQ(eeprom[0], 7);
    CHECK_EQ(sram[3], 43);
}

static const char *save_as_unif(void) {
    g_autoptr(GByteArray) ines = g_bytes_unref_to_array(load(DEMO_ROM));
    g_autoptr(GByteArray) unif = g_byte_array_new();
    uint32_t prg_size = ines->data[4] * 0x4000U, sizes[] = {5, 1, prg_size, 0x2000};
    const uint8_t *parts[] = {(const uint8_t *)"NROM", (uint8_t[]){ines->data[6] & 1},
                              ines->data + 16, ines->data + 16 + prg_size};
    g_byte_array_append(unif, (uint8_t[32]){'U', 'N', 'I', 'F', 7}, 32);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_byte_array_append(unif, (const uint8_t *)&"MAPRMIRRPRG0CHR0"[4 * i], 4);
        g_byte_array_append(unif, (const uint8_t *)&(uint32_t){GUINT32_TO_LE(sizes[i])}, 4);
        g_byte_array_append(unif, parts[i], sizes[i]);
    }
    return save_bytes("retro.unf", unif->data, unif->len);
}

TEST(Libretro, LoadsUnifZipsAndNes2) {
    g_autoptr(GByteArray) ines = g_bytes_unref_to_array(load(DEMO_ROM));
    const char *zip = save_zip("retro.zip", ines, 1);
    memcpy(ines->data + 7, (uint8_t[]){0x08, 0, 0, 0, 0, 1}, 6);
    const char *roms[] = {save_as_unif(), zip, save_bytes("retro-pal.nes", ines->data, ines->len)};
    g_autoptr(front_end) f = front_end_open();
    for (size_t i = 0; i < G_N_ELEMENTS(roms); i++) {
        test_context("%s", roms[i]);
        CHECK_EQ(GOLDPIN("run", roms[i], "--frames", "20", "--png", "retro.png")->code, 0);
        CHECK(front_end_load(f, roms[i]));
        front_end_run(f, 20);
        check_picture(f, "retro.png");
    }
    CHECK_EQ(RETRO(get_region)(), RETRO_REGION_PAL);
}

/* Each time in a library that is loaded anew, as a front end does between games. */
TEST(Libretro, RefusesABadRomWithItsCause) {
    const char *const cases[][2] = {
        {save_text("retro-empty.nes", ""), "empty"},
        {save_text("retro-text.nes", "hello, world"), "not a NES or N64 ROM"},
        {save_variant("retro-short.nes", DEMO_ROM, 4, 16), "truncated"},
        {save_variant("retro-mapper.nes", DEMO_ROM, 6, 0x50), "mapper 5"},
        {save_bytes("retro-short.z64", "\x80\x37\x12\x40", 4), "truncated"},
        {save_variant("retro-entry.z64", N64_SAMPLE("list"), 11, 1), "entry point"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(front_end) f = front_end_open();
        CHECK(!front_end_load(f, cases[i][0]));
        CHECK_HAS(f->log->str, cases[i][0]);
        CHECK_HAS(f->log->str, cases[i][1]);
        CHECK_EQ(RETRO(serialize_size)(), 0);
        CHECK(!RETRO(get_memory_data)(RETRO_MEMORY_SYSTEM_RAM));
        CHECK(!RETRO(load_game)(NULL));
        CHECK(front_end_load(f, DEMO_ROM));
    }
    /* GLib stays loaded, and must not point into the library. */
    CHECK(g_quark_try_string("goldpin"));
}

TEST(Libretro, TellsOnceWhyAnN64GameHasStopped) {
    g_autoptr(front_end) f = front_end_open();
    CHECK(front_end_load(f, project("build/sw/n64/broken/rdp-hang.z64")));
    front_end_run(f, 3);
    CHECK_HAS(f->log->str, "hung the RDP");
    CHECK(front_end_load(f, save_n64_rom("retro-crash.z64", "lw $t0, 0x1000")));
    front_end_run(f, 3);
    CHECK_HAS(f->log->str, gp_n64_lack_text(GP_N64_LACKS_HANDLER));
    CHECK(strchr(f->log->str, '\n') == strrchr(f->log->str, '\n'));
}

TEST(Libretro, ExportsOnlyItsCallsAndMatchesItsInfo) {
    g_auto(GStrv) names =
        g_strsplit(g_strchomp(RUN("nm", "-Dj", "--defined-only", LIBRETRO_CORE)->out), "\n", -1);
    CHECK_EQ(g_strv_length(names), 25);
    for (char **name = names; *name; name++)
        CHECK(g_str_has_prefix(*name, "retro_"));
    g_autoptr(front_end) f = front_end_open();
    struct retro_system_info info;
    RETRO(get_system_info)(&info);
    g_autofree char *extensions = g_strdup_printf("= \"%s\"", info.valid_extensions);
    const char *text = RUN("cat", project("build/goldpin_libretro.info"))->out;
    CHECK_HAS(text, extensions);
    CHECK_HAS(text, "display_version = \"" GP_VERSION "\"");
}
