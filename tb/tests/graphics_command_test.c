/* The microcode's commands, apart from the set-up of a triangle. */
#include "support/graphics_rig.h"

#include <math.h>

enum { BLACK = 0x0001, RED = 0xF801, WHITE = 0xFFFF, MESH_END = RIG_DATA + 48 };

static graphics_rig *cleared_rig(uint32_t queue_size) {
    graphics_rig *rig = graphics_new(true);
    graphics_set_screen(rig, 0, queue_size);
    CHECK(SEND(rig, CLEAR_SCREEN, 0));
    return rig;
}

static int32_t count_pixels(graphics_rig *rig, uint32_t image, uint16_t value) {
    graphics_await_rdp(rig);
    int32_t count = 0;
    /* A row too many shows a write past the end. */
    for (int32_t i = 0; i < RIG_WIDTH * (RIG_HEIGHT + 1); i++)
        count += graphics_pixel(rig, image, i, 0) == value;
    return count;
}

TEST(GraphicsCommand, ClearsBothImages) {
    g_autofree graphics_rig *rig = graphics_new(true);
    graphics_set_screen(rig, RIG_DEPTH, 256);
    CHECK(SEND(rig, CLEAR_SCREEN, WORD(0x08102000)) && SEND(rig, RESET_DEPTH, 0));
    CHECK(SEND(rig, DRAW_RECTANGLE, 0, 0, 1, 1, WORD(0xFF0000FF)));
    CHECK_EQ(count_pixels(rig, RIG_FRAME, 1 << 11 | 2 << 6 | 4 << 1 | 1),
             RIG_WIDTH * RIG_HEIGHT - 1);
    CHECK_EQ(count_pixels(rig, RIG_DEPTH, 0xFFFC), RIG_WIDTH * RIG_HEIGHT);
}

TEST(GraphicsCommand, RectanglesAreCutToTheScreenAndBlended) {
    g_autofree graphics_rig *rig = cleared_rig(256);
    CHECK(SEND(rig, DRAW_RECTANGLE, -5, -2000, 3, 2, WORD(0xFF0000FF)));
    CHECK(SEND(rig, DRAW_RECTANGLE, RIG_WIDTH - 4, RIG_HEIGHT - 5, 2000, 99, WORD(0xFF0000FF)));
    CHECK(SEND(rig, DRAW_RECTANGLE, 20, 20, 10, 30, WORD(0xFF0000FF)));
    CHECK(SEND(rig, DRAW_RECTANGLE, 20, -9, 30, -1, WORD(0xFF0000FF)));
    CHECK(SEND(rig, DRAW_RECTANGLE, 30, 20, 31, 21, WORD(0x00FF0080)));
    CHECK_EQ(count_pixels(rig, RIG_FRAME, RED), 3 * 2 + 4 * 5);
    CHECK_EQ(graphics_pixel(rig, RIG_FRAME, 2, 1), RED);
    CHECK_EQ(graphics_pixel(rig, RIG_FRAME, 30, 20), 15 << 6 | 1);
}

/* Each list blacks out the pixel that the rectangle before it drew, so the order shows. */
TEST(GraphicsCommand, TheQueueWrapsAndKeepsItsOrderAroundLists) {
    g_autofree graphics_rig *rig = cleared_rig(256);
    for (int32_t x = 0; x < RIG_WIDTH; x++) {
        CHECK(SEND(rig, DRAW_RECTANGLE, x, 0, RIG_WIDTH, RIG_HEIGHT, WORD(0xFF0000FF)));
        const int32_t list[] = {WORD(0x27000000),
                                WORD(0),
                                WORD(0x3A000000),
                                WORD(0xFF),
                                WORD(0x36000004 | (x + 1) << 14),
                                WORD(x << 14)};
        uint32_t first = RIG_DATA + 32 * (uint32_t)x, end = first + 2 * G_N_ELEMENTS(list);
        for (uint32_t i = 0; i < G_N_ELEMENTS(list); i++)
            graphics_put_half(rig, first + 2 * i, list[i]);
        if (x < RIG_WIDTH / 2)
            CHECK(SEND(rig, RUN_LIST, WORD(first), WORD(end)));
        else
            CHECK(SEND(rig, DRAW_RECTANGLE, x, 0, x + 1, 1, WORD(0xFF)));
    }
    CHECK_EQ(count_pixels(rig, RIG_FRAME, BLACK), RIG_WIDTH);
    CHECK_EQ(graphics_half(rig, RIG_QUEUE + 256), 0);
}

/* The texel under a pixel's middle, but for the RDP's steps of 1/1024 and places of 1/32. */
static bool is_under(int32_t texel, int32_t pixel, int32_t near, int32_t far, int32_t size) {
    double exact = (pixel + 0.5 - near) * size / (far - near);
    return fabs(texel + 0.5 - exact) <= 0.5 + 1.5 / 32 + RIG_WIDTH / 2048.0;
}

TEST(GraphicsCommand, TexturesStretchToAnySize) {
    g_autofree graphics_rig *rig = cleared_rig(256);
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (int32_t trial = 0; trial < 200; trial++) {
        test_context("trial %d", trial);
        int32_t width = g_rand_int_range(random, 1, 33), height = g_rand_int_range(random, 1, 33);
        int32_t left = g_rand_int_range(random, -40, 40), top = g_rand_int_range(random, -40, 40);
        int32_t right = left + g_rand_int_range(random, 2, 150);
        int32_t bottom = top + g_rand_int_range(random, 2, 150);
        for (int32_t i = 0; i < width * height; i++)
            graphics_put_half(rig, RIG_DATA + 2 * (uint32_t)i,
                              i % width << 11 | i / width << 6 | 0x3F);
        CHECK(SEND(rig, CLEAR_SCREEN, 0) && SEND(rig, LOAD_TEXTURE, WORD(RIG_DATA), width, height));
        CHECK(SEND(rig, DRAW_TEXTURE, left, top, right, bottom));
        graphics_await_rdp(rig);
        for (int32_t i = 0; i < RIG_WIDTH * RIG_HEIGHT; i++) {
            int32_t x = i % RIG_WIDTH, y = i / RIG_WIDTH,
                    pixel = graphics_pixel(rig, RIG_FRAME, x, y);
            bool inside = x >= left && x < right && y >= top && y < bottom;
            if (!CHECK_EQ(pixel != BLACK, inside) ||
                !CHECK(!inside || (is_under(pixel >> 11, x, left, right, width) &&
                                   is_under(pixel >> 6 & 31, y, top, bottom, height))))
                return;
        }
    }
}

TEST(GraphicsCommand, ASmoothTextureRampsBetweenTheMiddlesOfTexels) {
    g_autofree graphics_rig *rig = cleared_rig(256);
    graphics_put_half(rig, RIG_DATA, BLACK);
    graphics_put_half(rig, RIG_DATA + 2, WHITE);
    CHECK(SEND(rig, LOAD_TEXTURE, WORD(RIG_DATA), 2, 1));
    CHECK(SEND(rig, DRAW_TEXTURE, 0, 0, RIG_WIDTH, 8, WORD(1)));
    graphics_await_rdp(rig);
    for (int32_t x = 0; x < RIG_WIDTH; x++) {
        double ramp = CLAMP((x + 0.5 - 16) / 32, 0, 1) * 255;
        CHECK(fabs(pixel_channel(graphics_pixel(rig, RIG_FRAME, x, 7), 0) - ramp) <= 12);
    }
}

TEST(GraphicsCommand, MeshesAreRotatedAndProjected) {
    g_autofree graphics_rig *rig = graphics_new(false);
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    graphics_set_screen(rig, RIG_DEPTH, 256);
    for (int32_t trial = 0; trial < 2000; trial++) {
        test_context("trial %d", trial);
        int32_t angle[3], place[3] = {300, -200, g_rand_int_range(random, 4096, 16384)};
        double model[3][3];
        for (uint32_t i = 0; i < 9; i++) {
            angle[i % 3] = g_rand_int_range(random, 0, 0x10000) & (trial % 8 ? 0xFFFF : 0xC000);
            model[i / 3][i % 3] = g_rand_int_range(random, -1200, 1201);
            graphics_put_half(rig, RIG_DATA + i / 3 * 16 + i % 3 * 2, (int32_t)model[i / 3][i % 3]);
        }
        CHECK(SEND(rig, DRAW_MESH, WORD(RIG_DATA), WORD(MESH_END), angle[0], angle[1], angle[2],
                   320, place[0], place[1], place[2]));
        for (size_t v = 0; v < 3; v++) {
            double *p = model[v];
            rotate_point(p, angle);
            double z = p[2] + place[2];
            const uint8_t *got = rig->rcp.rsp.dmem + RIG_ARGUMENTS + 16 * v;
            double want[] = {2 * RIG_WIDTH + 4 * 320 * (p[0] + place[0]) / z,
                             2 * RIG_HEIGHT + 4 * 320 * (p[1] + place[1]) / z,
                             0x8000 * (1 - 1024 / z)};
            /* Rotation may be out by 2 units on each axis, and the result by its rounding. */
            double bound[] = {0.5 + 4 * 4 * 320 / z, 0.5 + 4 * 4 * 320 / z, 1 + 0x1p26 / z / z};
            for (size_t i = 0; i < 3; i++)
                if (!CHECK(fabs((int16_t)(got[2 * i] << 8 | got[2 * i + 1]) - want[i]) <= bound[i]))
                    return;
        }
    }
}

static bool mesh_shows(int32_t about_y, int32_t about_z, int32_t z, bool culls) {
    static const int32_t clockwise[] = {0, -500, 0, 255, 0, 0, 0,    0,   500, 400,
                                        0, 255,  0, 0,   0, 0, -500, 500, 0,   255};
    g_autofree graphics_rig *rig = cleared_rig(256);
    for (uint32_t i = 0; i < G_N_ELEMENTS(clockwise); i++)
        graphics_put_half(rig, RIG_DATA + 2 * i, clockwise[i]);
    CHECK(SEND(rig, DRAW_MESH, WORD(RIG_DATA), WORD(MESH_END), 0, about_y, about_z, 64, 0, 0, z,
               culls));
    return count_pixels(rig, RIG_FRAME, RED) > 0;
}

TEST(GraphicsCommand, MeshesLoseBackFacesAndWhatIsTooNear) {
    for (int32_t about_z = 0; about_z < 0x10000; about_z += 0x1000) {
        CHECK(mesh_shows(0, about_z, 2048, true));
        CHECK(!mesh_shows(0x8000, about_z, 2048, true));
        CHECK(mesh_shows(0x8000, about_z, 2048, false));
    }
    CHECK(mesh_shows(0, 0, 1024, false));
    CHECK(!mesh_shows(0, 0, 1023, false));
    CHECK(!mesh_shows(0, 0, -2048, false));
}

TEST(GraphicsCommand, BadCommandsAreRefusedAndDrawNothing) {
    static const struct {
        graphics_command command;
        int32_t halves[RIG_HALVES];
    } cases[] = {
        {10, {0}},
        {SET_SCREEN, {WORD(RIG_FRAME + 8), WORD(0), WORD(RIG_QUEUE), WORD(RIG_DATA), 64, 48}},
        {SET_SCREEN, {WORD(RIG_FRAME), WORD(0), WORD(RIG_QUEUE), WORD(RIG_QUEUE + 248), 64, 48}},
        {SET_SCREEN, {WORD(RIG_FRAME), WORD(0), WORD(RIG_QUEUE), WORD(RIG_DATA), 0, 48}},
        {RUN_LIST, {WORD(RIG_DATA + 4), WORD(MESH_END)}},
        {RUN_LIST, {WORD(MESH_END), WORD(RIG_DATA)}},
        {DRAW_TRIANGLE, {4096, 0, 0, [9] = 40}},
        {DRAW_TRIANGLE, {40, [9] = -4097}},
        {DRAW_TRIANGLE, {40, [9] = 40, [18] = -1}},
        {DRAW_MESH, {WORD(RIG_DATA + 4), WORD(MESH_END), 0, 0, 0, 320}},
        {DRAW_MESH, {WORD(RIG_DATA), WORD(MESH_END)}},
        {LOAD_TEXTURE, {WORD(RIG_DATA + 2), 4, 4}},
        {LOAD_TEXTURE, {WORD(RIG_DATA), 33, 57}},
        {LOAD_TEXTURE, {WORD(RIG_DATA), 1024, 512}},
        {DRAW_TEXTURE, {0, 0, 8, 8}},
        {RESET_DEPTH, {0}},
    };
    g_autofree graphics_rig *rig = graphics_new(true);
    CHECK(!SEND(rig, CLEAR_SCREEN, 0));
    graphics_set_screen(rig, 0, 256);
    uint32_t end = gp_rdp_read(&rig->rcp.rdp, GP_DPC_END);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_context("case %zu", i);
        CHECK(!graphics_send(rig, cases[i].command, cases[i].halves));
        CHECK_EQ(gp_rdp_read(&rig->rcp.rdp, GP_DPC_END), end);
    }
    CHECK(SEND(rig, LOAD_TEXTURE, WORD(RIG_DATA), 32, 64));
}
