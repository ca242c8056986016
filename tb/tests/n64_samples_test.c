/* What each sample ROM shows or plays, on the model. */
#include "goldpin/n64.h"
#include "support/graphics_rig.h"

#include <math.h>
#include <stdlib.h>

#define SAMPLES "build/sw/n64/samples/"

enum { WIDTH = 320, HEIGHT = 240, FIRST_PICTURE_FRAMES = 2, RED = 0, GREEN, BLUE };

typedef struct {
    gp_n64 n64;
    gp_n64_media media;
    uint8_t rom[0x101000], bytes[GP_N64_RDRAM_SIZE], hidden[GP_N64_RDRAM_SIZE / 2];
    int16_t sound[0x10000];
    uint32_t samples, hertz;
    double sound_end; /* the cycle in which the last buffer runs out */
} running_rom;

static void hear(void *context, uint64_t cycle, uint32_t hertz, const uint8_t *bytes, size_t size) {
    running_rom *s = context;
    double period = (double)GP_N64_RCP_HZ / hertz;
    CHECK(!s->samples || fabs((double)cycle - s->sound_end) < period);
    s->sound_end = (double)cycle + period * (double)size / 4;
    s->hertz = hertz;
    for (size_t i = 0; i < size && s->samples < G_N_ELEMENTS(s->sound); i += 4)
        s->sound[s->samples++] = (int16_t)(bytes[i] << 8 | bytes[i + 1]);
}

static uint32_t origin(const running_rom *s) {
    return s->n64.board.vi.registers[GP_VI_ORIGIN];
}

static GBytes *shown_bytes(const running_rom *s) {
    return g_bytes_new(s->bytes + origin(s), sizeof(uint16_t) * WIDTH * HEIGHT);
}

/* A picture must be whole when it is put up, and the RCP idle well before the frame ends. */
static void next_picture(running_rom *s, uint32_t within_frames) {
    uint32_t old = origin(s), last = gp_n64_frames(&s->n64) + within_frames;
    while (origin(s) == old && CHECK(gp_n64_frames(&s->n64) <= last))
        gp_n64_run(&s->n64, &s->media, gp_rcp_cycle(&s->n64.rcp) + GP_N64_LONGEST_TURN, 0);
    g_autoptr(GBytes) put_up = shown_bytes(s);
    gp_n64_run(&s->n64, &s->media, gp_rcp_cycle(&s->n64.rcp) + GP_N64_RCP_HZ / 80, 0);
    g_autoptr(GBytes) later = shown_bytes(s);
    CHECK(g_bytes_equal(put_up, later) && gp_rcp_at_rest(&s->n64.rcp));
}

static running_rom *first_picture(const char *name) {
    g_autofree char *path = g_strdup_printf(SAMPLES "%s.z64", name);
    g_autoptr(GBytes) file = load(project(path));
    running_rom *s = g_new0(running_rom, 1);
    memcpy(s->rom, g_bytes_get_data(file, NULL), MIN(g_bytes_get_size(file), sizeof s->rom));
    s->media = (gp_n64_media){
        .rdram = {.bytes = s->bytes, .size = sizeof s->bytes, .hidden = s->hidden},
        .rom = s->rom,
        .rom_size = sizeof s->rom,
        .context = s,
        .play = hear,
    };
    if (CHECK(!gp_n64_power(&s->n64, &s->media)))
        next_picture(s, FIRST_PICTURE_FRAMES);
    return s;
}

static uint16_t pixel(const running_rom *s, int32_t x, int32_t y) {
    const uint8_t *at = s->bytes + origin(s) + (ptrdiff_t)2 * (y * WIDTH + x);
    return (uint16_t)(at[0] << 8 | at[1]);
}

static int32_t channel(const running_rom *s, int32_t x, int32_t y, int32_t which) {
    return pixel_channel(pixel(s, x, y), which);
}

static void check_color(const running_rom *s, int32_t x, int32_t y, int32_t rgb,
                        int32_t tolerance) {
    test_context("pixel %d, %d is %04X", x, y, pixel(s, x, y));
    for (int32_t c = RED; c <= BLUE; c++)
        CHECK(abs(channel(s, x, y, c) - (rgb >> (16 - 8 * c) & 0xF8)) <= tolerance);
}

TEST(N64Samples, NoRspDrawsTheSunBehindMountains) {
    g_autofree running_rom *s = first_picture("no-rsp");
    check_color(s, 0, 0, 0x182058, 0);
    check_color(s, 176, 112, 0xFFDC88, 0);
    check_color(s, 2, 160, 0x282050, 0);
    check_color(s, 150, 146, 0x984878, 0);
    check_color(s, 176, 171, 0xFFC868, 0);
    CHECK_EQ(s->n64.rcp.rsp.instructions, 0);
}

TEST(N64Samples, ListDrawsEachPointInTwoShades) {
    g_autofree running_rom *s = first_picture("list");
    check_color(s, 319, 239, 0x102038, 0);
    check_color(s, 157, 60, 0xF86850, 0);
    check_color(s, 163, 60, 0xA82828, 0);
    check_color(s, 220, 117, 0xF8D060, 0);
    check_color(s, 220, 123, 0xB07820, 0);
    check_color(s, 160 + 64, 120 + 64, 0xC89838, 0);
    CHECK(s->n64.rcp.rsp.instructions > 0);
}

TEST(N64Samples, RectangleDrawsTowersAndBlendsTheirReflections) {
    g_autofree running_rom *s = first_picture("rectangle");
    for (int32_t x = 132; x < 180; x++)
        CHECK_EQ(channel(s, x, 38, BLUE) == 0x28, x >= 134 && x < 178);
    check_color(s, 156, 10, 0xF84040, 0);
    check_color(s, 181, 230, 0x484078, 0);
    check_color(s, 134, 230, 0x28244B, 8);
}

TEST(N64Samples, TextureIsMagnifiedInWholeBlocks) {
    g_autofree running_rom *s = first_picture("texture");
    check_color(s, 24, 184, 0x185848, 0);
    check_color(s, 24 + 4, 184 + 4, 0xF0F0F0, 0);
    check_color(s, 24 + 6, 184 + 5, 0xF8D050, 0);
    int32_t wrong = 0, blended = 0;
    for (int32_t y = 0; y < 128; y++)
        for (int32_t x = 0; x < 128; x++) {
            uint16_t texel = pixel(s, 24 + x / 8, 184 + y / 8);
            wrong += pixel(s, 24 + x, 20 + y) != texel;
            wrong += pixel(s, 52 + x / 4, 176 + y / 4) != texel;
            wrong += pixel(s, 168 + x, 168 + y / 8 * 3 + y % 3) != texel;
            blended += abs(channel(s, 168 + x, 20 + y, RED) - pixel_channel(texel, RED)) > 16;
        }
    CHECK_EQ(wrong, 0);
    CHECK(blended > 1000);
    check_color(s, 168 + 7 * 8 + 4, 20 + 5 * 8 + 3, 0xF8D050, 16);
}

TEST(N64Samples, TriangleDrawsAWheelWithNoCracks) {
    g_autofree running_rom *s = first_picture("triangle");
    check_color(s, 160, 120, 0xFFFFFF, 8);
    check_color(s, 160, 120 - 70, 0xF82020, 16);
    check_color(s, 160 + 69, 120, 0x90E820, 16);
    check_color(s, 160, 120 + 69, 0x10D8F0, 16);
    check_color(s, 160 - 70, 120, 0x9028F8, 16);
    check_color(s, 0, 120, 0x101020, 0);
    CHECK(channel(s, 319, 163, GREEN) > 0x50); /* a ray, at the screen's edge */
    int32_t dark = 0;
    for (int32_t y = -68; y <= 68; y++)
        for (int32_t x = -68; x <= 68; x++)
            dark += hypot(x, y) < 68 && channel(s, 160 + x, 120 + y, RED) < 0x60 &&
                    channel(s, 160 + x, 120 + y, GREEN) < 0x60 &&
                    channel(s, 160 + x, 120 + y, BLUE) < 0x60;
    CHECK_EQ(dark, 0);
}

/* Checks that no row has a hole, and returns the stone's area. */
static int32_t stone_area(const running_rom *s) {
    int32_t area = 0;
    for (int32_t y = 0; y < HEIGHT; y++) {
        int32_t edges = 0;
        for (int32_t x = 0, inside = 0; x < WIDTH; x++) {
            edges += inside != (channel(s, x, y, RED) > 0x58);
            inside = channel(s, x, y, RED) > 0x58;
            area += inside;
        }
        CHECK(edges <= 2);
    }
    return area;
}

TEST(N64Samples, RotationShowsTheStonesNearSideAtEachFrame) {
    g_autofree running_rom *s = first_picture("rotation");
    check_color(s, 170, 49, 0xFFFFF0, 40); /* the middle of its table */
    for (int32_t i = 0; i < 10; i++) {
        g_autoptr(GBytes) before = shown_bytes(s);
        CHECK(stone_area(s) > 15000);
        next_picture(s, 1);
        g_autoptr(GBytes) after = shown_bytes(s);
        CHECK(!g_bytes_equal(before, after));
    }
}

/* A triangle of rotation-z.s, as x and y on the screen and 1 / z. */
static void project_triangle(int32_t which, int32_t turns, double screen[3][3]) {
    static const double pair[2][3][3] = {
        {{-1500, 700, -600}, {-300, -1200, -100}, {1400, 500, 700}},
        {{-1400, -400, 800}, {1300, -800, -600}, {300, 1100, -300}}};
    for (int32_t v = 0; v < 3; v++) {
        double p[3] = {pair[which][v][0], pair[which][v][1], pair[which][v][2]};
        rotate_point(p, (const int32_t[]){0, 220 * turns, 50 * turns});
        screen[v][2] = 1 / (p[2] + 4096);
        screen[v][0] = WIDTH / 2.0 + WIDTH * p[0] * screen[v][2];
        screen[v][1] = HEIGHT / 2.0 + WIDTH * (p[1] - 100) * screen[v][2];
    }
}

/* 0 outside the triangle. */
static double nearness(double t[3][3], double x, double y) {
    double weight[3], total = 0, sum = 0;
    for (int32_t v = 0; v < 3; v++) {
        const double *a = t[(v + 1) % 3], *b = t[(v + 2) % 3];
        weight[v] = (a[0] - x) * (b[1] - y) - (b[0] - x) * (a[1] - y);
        total += weight[v];
        sum += weight[v] * t[v][2];
    }
    return weight[0] * weight[1] > 0 && weight[0] * weight[2] > 0 ? sum / total : 0;
}

static void check_crossing(const running_rom *s, int32_t turns) {
    double warm[3][3], cool[3][3];
    project_triangle(0, turns, warm);
    project_triangle(1, turns, cool);
    int32_t wrong = 0, warm_hides = 0, cool_hides = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH, y = i / WIDTH;
        int32_t shown = (channel(s, x, y, RED) >= 0xF0) - (channel(s, x, y, BLUE) >= 0xF0);
        /* It must be what is nearest somewhere within half a pixel. */
        bool found = false;
        for (int32_t j = 0; j < 81 && !found; j++) {
            div_t quarters = div(j, 9);
            double at_x = x + (quarters.rem - 2) / 4.0, at_y = y + (quarters.quot - 2) / 4.0;
            double a = nearness(warm, at_x, at_y), b = nearness(cool, at_x, at_y);
            found = shown == (a > b) - (b > a);
        }
        wrong += !found;
        warm_hides += shown > 0 && nearness(cool, x, y) > 0;
        cool_hides += shown < 0 && nearness(warm, x, y) > 0;
    }
    test_context("picture %d", turns);
    CHECK_EQ(wrong, 0);
    CHECK(warm_hides > 1000 && cool_hides > 1000);
}

TEST(N64Samples, RotationWithZCrossesWhereThePlanesDo) {
    g_autofree running_rom *s = first_picture("rotation-z");
    check_crossing(s, 0);
    for (int32_t i = 0; i < 15; i++)
        next_picture(s, 1);
    check_crossing(s, 15);
}

/* The strongest pitch in a range, in eighths of a semitone from the A of 440 Hz. */
static int32_t strongest(const running_rom *s, uint32_t first, uint32_t count, int32_t lowest) {
    int32_t best = 0;
    double most = 0;
    for (int32_t pitch = lowest; pitch < lowest + 8 * 12; pitch++) {
        double turn = 2 * cos(2 * G_PI * 440 * exp2(pitch / 96.0) / s->hertz), last = 0, older = 0;
        for (uint32_t i = first; i < first + count; i++) { /* Goertzel's filter */
            double next = s->sound[i] + turn * last - older;
            older = last;
            last = next;
        }
        double power = last * last + older * older - turn * last * older;
        best = power > most ? pitch : best;
        most = MAX(most, power);
    }
    return best;
}

TEST(N64Samples, SoundPlaysItsTuneWithNoGapOrClick) {
    enum { BEAT = 24 * 512, C3 = -21, C4 = -9, E4 = -5, F4 = -4, G4 = -2 };
    static const int32_t tune[] = {E4, E4, F4, G4};
    g_autofree running_rom *s = first_picture("sound");
    check_color(s, 33, 55, 0xF8D050, 0);
    while (s->samples < 4 * BEAT && CHECK(gp_n64_frames(&s->n64) < 100))
        gp_n64_run(&s->n64, &s->media, UINT64_MAX, 0);
    for (uint32_t i = 0; i < G_N_ELEMENTS(tune); i++)
        CHECK_EQ(strongest(s, i * BEAT, BEAT, 8 * C4), 8 * tune[i]);
    CHECK_EQ(strongest(s, 0, 4 * BEAT, 8 * (C3 - 6)), 8 * C3);
    int32_t loudest = 0, steepest = 0;
    for (uint32_t i = 1; i < s->samples; i++) {
        loudest = MAX(loudest, s->sound[i]);
        steepest = MAX(steepest, abs(s->sound[i] - s->sound[i - 1]));
    }
    CHECK(loudest > 20000 && steepest < 2000);
}

TEST(N64Samples, ARefusedMessageIsReported) {
    static const uint8_t clear_screen[] = {0, 0, 0, CLEAR_SCREEN, [16] = 0x10, 0x20, 0x38};
    size_t size;
    g_autofree uint8_t *rom = g_bytes_unref_to_data(load(project(SAMPLES "list.z64")), &size);
    for (size_t at = 0; at < size; at += 64)
        if (memcmp(rom + at, clear_screen, sizeof clear_screen) == 0)
            rom[at + 3] = RESET_DEPTH; /* which it has not got */
    CHECK_HAS(GOLDPIN("run", save_bytes("refused.z64", rom, size), "--frames", "1")->out,
              "The RSP refused command 9\n");
}
