/* Each stage of the VI's picture, on a grey image of 32 bits. */
#include "sockets/rdp/television.h"
#include "support/support.h"

enum { WIDTH = 64, GREY = 80, X = 20, Y = 4, PLAIN = GP_VI_SHOWS | GP_VI_32_BIT };

typedef struct {
    uint8_t pixels[16][WIDTH][4];
    uint32_t vi[GP_VI_REGISTERS];
    television tv;
} studio;

static studio *studio_new(uint32_t control) {
    studio *s = g_new(studio, 1);
    *s = (studio){.vi = {[GP_VI_CONTROL] = control,
                         [GP_VI_WIDTH] = WIDTH,
                         [GP_VI_V_TOTAL] = 525,
                         [GP_VI_H_VIDEO] = 108 << 16 | (108 + WIDTH),
                         [GP_VI_V_VIDEO] = 34 << 16 | 50,
                         [GP_VI_X_SCALE] = 0x400,
                         [GP_VI_Y_SCALE] = 0x400}};
    for (size_t i = 0; i < sizeof s->pixels; i++)
        ((uint8_t *)s->pixels)[i] = i % 4 == 3 ? 0xFF : GREY;
    return s;
}

static void set(studio *s, uint32_t x, uint32_t y, uint8_t red, uint8_t coverage) {
    s->pixels[y][x][0] = red;
    s->pixels[y][x][3] = (uint8_t)(coverage << 5);
}

static uint8_t red_at(studio *s, size_t x, size_t row) {
    static uint8_t hidden[sizeof s->pixels / 2];
    gp_rdram memory = {(uint8_t *)s->pixels, sizeof s->pixels, hidden, NULL};
    g_autofree picture *p = television_picture(&s->tv, s->vi, memory);
    CHECK(p->width == 640 && p->height == (s->vi[GP_VI_V_TOTAL] > 600 ? 576 : 480));
    return p->rgb[3 * (row * p->width + x)];
}

enum { ROW = 2 * Y };

TEST(ViOutput, HasBlackBorders) {
    g_autofree studio *s = studio_new(PLAIN);
    CHECK(red_at(s, 7, ROW) == 0 && red_at(s, 8, ROW) == GREY);
    CHECK(red_at(s, WIDTH - 8, ROW) == GREY && red_at(s, WIDTH - 7, ROW) == 0);
    CHECK(red_at(s, X, 15) == GREY && red_at(s, X, 16) == 0);
    s->vi[GP_VI_V_TOTAL] = 625;
    CHECK(red_at(s, 0, 5) == GREY && red_at(s, 0, 6) == 0);
}

TEST(ViOutput, SmoothsEdgesByCoverageAndFillsDivots) {
    g_autofree studio *s = studio_new(PLAIN);
    set(s, X, Y, 240, 3);
    CHECK_EQ(red_at(s, X, ROW), (240 + GREY) / 2);
    set(s, X - 2, Y, 0, 7);
    CHECK_EQ(red_at(s, X, ROW), (240 + GREY) / 2);
    set(s, X + 1, Y + 1, 0, 7);
    CHECK_EQ(red_at(s, X, ROW), 240 / 2);
    s->vi[GP_VI_CONTROL] = PLAIN | GP_VI_DIVOT;
    CHECK_EQ(red_at(s, X, ROW), GREY);
    s->vi[GP_VI_CONTROL] |= GP_VI_IGNORES_COVERAGE;
    CHECK_EQ(red_at(s, X, ROW), 240);
}

TEST(ViOutput, UndoesDither) {
    g_autofree studio *s = studio_new(PLAIN | GP_VI_DITHER_FILTER);
    set(s, X, Y, GREY + 16, 7);
    CHECK(red_at(s, X, ROW) == GREY + 8 && red_at(s, X + 1, ROW + 2) == GREY + 1);
}

TEST(ViOutput, ScalesUnlessItReplicates) {
    g_autofree studio *s = studio_new(PLAIN);
    set(s, X, Y, GREY + 128, 7);
    s->vi[GP_VI_X_SCALE] = 0x200;
    s->vi[GP_VI_Y_SCALE] |= 0x100 << 16;
    CHECK_EQ(red_at(s, 2 * X + 1, ROW), GREY + 128 * 3 / 4 / 2);
    s->vi[GP_VI_CONTROL] |= GP_VI_REPLICATES;
    CHECK_EQ(red_at(s, 2 * X + 1, ROW), GREY + 128);
}

TEST(ViOutput, GammaIsASquareRoot) {
    g_autofree studio *s = studio_new(PLAIN | GP_VI_GAMMA);
    set(s, X, Y, 64, 7);
    CHECK(red_at(s, X, ROW) == 128 && red_at(s, X + 1, ROW) == 142);
    s->vi[GP_VI_CONTROL] = PLAIN | GP_VI_GAMMA_DITHER;
    uint32_t seen = 0;
    for (size_t x = 24; x < 40; x++)
        seen |= 1U << (red_at(s, x, ROW) - GREY);
    CHECK_EQ(seen, 3);
}

TEST(ViOutput, WeavesTwoFieldsOfOneBuffer) {
    g_autofree studio *s = studio_new(PLAIN | GP_VI_SERRATE);
    set(s, X, Y, 1, 7);
    set(s, X, Y + 1, 2, 7);
    s->vi[GP_VI_Y_SCALE] = 0x800;
    s->vi[GP_VI_V_CURRENT] = 1;
    television_end_field(&s->tv, s->vi);
    s->vi[GP_VI_V_CURRENT] = 0;
    s->vi[GP_VI_ORIGIN] = sizeof s->pixels[0];
    CHECK(red_at(s, X, Y) == 1 && red_at(s, X, Y + 1) == 2);
    s->tv.fields[1][GP_VI_ORIGIN] = 0x100000;
    CHECK_EQ(red_at(s, X, Y), 2);
}
