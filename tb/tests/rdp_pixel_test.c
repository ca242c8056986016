/* Pixels whose values follow from geometry or arithmetic, worked out here in another way. */
#include "shim/test.h"
#include "support/rdp_machine.h"

static uint8_t *pixel_at(const rdp_machine *m, int32_t x, int32_t y) {
    return m->memory.bytes + COLOR_AT + (ptrdiff_t)4 * (y * IMAGE_WIDTH + x);
}

/* A ray to the left crosses one edge. A point on a left or a top edge is inside. */
static bool is_inside(const rdp_point *corners, rdp_point sample) {
    bool inside = false;
    for (uint32_t i = 0; i < 3; i++) {
        rdp_point a = corners[i], b = corners[(i + 1) % 3];
        rdp_point upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
        inside ^= sample.y >= upper.y && sample.y < lower.y &&
                  (sample.x - upper.x) * (lower.y - upper.y) >=
                      (sample.y - upper.y) * (lower.x - upper.x);
    }
    return inside;
}

/* The samples are the dark squares of a 4 by 4 chessboard. */
static uint32_t samples_inside(const rdp_point *corners, int32_t x, int32_t y) {
    uint32_t count = 0;
    for (int32_t row = 0; row < 4; row++)
        for (int32_t column = row % 2; column < 4; column += 2)
            count += is_inside(corners, (rdp_point){4 * x + column, 4 * y + row});
    return count;
}

/* Each edge's height is a power of two, so that its slope is exact. */
TEST(RdpPixels, CoverageIsTheSamplesInside) {
    enum { SIDE = 20 };
    g_autoptr(rdp_machine) m = machine_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    gp_rdp_settings set = plain_settings(GP_RDP_32_BIT);
    set.modes.antialias = true;
    set.modes.coverage_mode = GP_RDP_COVERAGE_CLAMP;
    set.prim_color[GP_RDP_RED] = 1;
    for (uint32_t i = 0; i < 300; i++) {
        rdp_shape shape = {.op = GP_RDP_TRIANGLE};
        int32_t top = between(dice, -8, 8), height = 8 << below(dice, 4);
        int32_t rows[] = {top, top + height / 2 * below(dice, 3), top + height};
        for (uint32_t k = 0; k < 3; k++)
            shape.corners[k] = (rdp_point){between(dice, -16, 4 * SIDE), rows[k]};
        memset(pixel_at(m, 0, 0), 0, (size_t)4 * IMAGE_WIDTH * SIDE);
        machine_draw(m, &set, &shape);
        for (int32_t at = 0; at < SIDE * SIDE; at++) {
            const uint8_t *pixel = pixel_at(m, at % SIDE, at / SIDE);
            uint32_t coverage = pixel[GP_RDP_RED] ? pixel[GP_RDP_ALPHA] / 32 + 1 : 0;
            test_context("triangle %u, pixel %d, %d", i, at % SIDE, at / SIDE);
            if (!CHECK_EQ(coverage, samples_inside(shape.corners, at % SIDE, at / SIDE)))
                return;
        }
    }
}

/* Eight ranges of 2048 steps each, finer as they get farther. */
TEST(RdpPixels, ZIsStoredAsAFloat) {
    static const uint32_t steps[] = {64, 32, 16, 8, 4, 2, 1, 1};
    g_autoptr(rdp_machine) m = machine_new();
    gp_rdp_settings set = plain_settings(GP_RDP_16_BIT);
    set.modes.z_update = true;
    rdp_shape shape = {GP_RDP_TRIANGLE | GP_RDP_WITH_Z, .corners = {{0, 0}, {16, 0}, {0, 16}}};
    const uint8_t *stored = m->memory.bytes + Z_AT;
    for (uint32_t range = 0, start = 0; range < 8; start += 2048 * steps[range++]) {
        for (uint32_t step = 0; step < 2048; step += 89) {
            uint32_t dz_exponent = 1 + step % 14;
            test_context("range %u, step %u", range, step);
            shape.planes[GP_RDP_Z].at_origin = (start + (step + 1) * steps[range] - 1LL) << 13;
            /* dz is the next power of two above the slope. */
            shape.planes[GP_RDP_Z].per_y = (int64_t)RDP_UNIT << (dz_exponent - 1);
            machine_draw(m, &set, &shape);
            CHECK_EQ(stored[0] << 8 | stored[1], (range * 2048 + step) * 4 + dz_exponent / 4);
            CHECK_EQ(m->memory.hidden[Z_AT / 2], dz_exponent % 4);
        }
    }
}

static int32_t floor_divide(int32_t value, int32_t by) {
    return (value - (value % by + by) % by) / by;
}

/* Nine bits hold -128 to 383, and what is beyond those wraps before it is clamped. */
TEST(RdpPixels, TheCombinerRoundsWrapsAndClamps) {
    g_autoptr(rdp_machine) m = machine_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    gp_rdp_settings set = plain_settings(GP_RDP_32_BIT);
    rdp_shape shape = rectangle_of(1, 1);
    rdp_mix_color(&set.combine[1], IN_PRIM, B_KEY_CENTER, C_KEY_SCALE, IN_ENV);
    uint8_t *operands[] = {set.prim_color, set.key_center, set.key_scale, set.env_color};
    for (uint32_t i = 0; i < 1000; i++) {
        uint32_t channel = i % 3;
        int32_t v[GP_RDP_OPERANDS];
        for (uint32_t k = 0; k < GP_RDP_OPERANDS; k++)
            operands[k][channel] = (uint8_t)(v[k] = edgy(dice, 8));
        machine_draw(m, &set, &shape);
        int32_t exact = floor_divide((v[0] - v[1]) * v[2] + 128, 256) + v[3];
        int32_t wrapped = (exact + 128 + 512) % 512 - 128;
        test_context("(%d - %d) * %d + %d", v[0], v[1], v[2], v[3]);
        CHECK_EQ(pixel_at(m, 0, 0)[channel], CLAMP(wrapped, 0, 255));
    }
}

TEST(RdpPixels, ABlendWeighsIn32nds) {
    g_autoptr(rdp_machine) m = machine_new();
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    gp_rdp_settings set = plain_settings(GP_RDP_32_BIT);
    rdp_shape shape = rectangle_of(1, 1);
    set.modes.force_blend = set.modes.image_read = true;
    set.modes.blend[0] = (gp_rdp_blend){.a = GP_RDP_A_FOG, .m = GP_RDP_BLEND_MEMORY};
    for (int32_t alpha = 0; alpha < 256; alpha++) {
        int32_t new = edgy(dice, 8), old = edgy(dice, 8);
        set.fog_color[GP_RDP_ALPHA] = (uint8_t)alpha;
        set.prim_color[alpha % 3] = (uint8_t) new;
        pixel_at(m, 0, 0)[alpha % 3] = (uint8_t)old;
        machine_draw(m, &set, &shape);
        test_context("%d over %d, with alpha %d", new, old, alpha);
        CHECK_EQ(pixel_at(m, 0, 0)[alpha % 3], old + floor_divide((new - old) * (alpha / 8), 32));
    }
}

/* Four texels are magnified 32 times. Each half of their square is a plane through three. */
TEST(RdpPixels, TheFilterWeighsThreeTexels) {
    enum { TOP_LEFT = 200, TOP_RIGHT = 7, BOTTOM_LEFT = 255, BOTTOM_RIGHT = 90 };
    g_autoptr(rdp_machine) m = machine_new();
    gp_rdp_settings set = plain_settings(GP_RDP_32_BIT);
    set.texture_image = (gp_rdp_image){TEXTURE_AT, 8, GP_RDP_I, GP_RDP_8_BIT};
    set.tiles[0] = (gp_rdp_tile){
        {.high = 4}, {.high = 4}, .line = 1, .format = GP_RDP_I, .size = GP_RDP_8_BIT};
    set.modes.four_texels = true;
    set.combine[1] = rdp_showing(IN_TEXEL0);
    memcpy(m->memory.bytes + TEXTURE_AT,
           (uint8_t[]){TOP_LEFT, TOP_RIGHT, [8] = BOTTOM_LEFT, BOTTOM_RIGHT}, 10);
    machine_set(m, &set);
    machine_send(m, WORDS(rdp_encode_load(GP_RDP_LOAD_TILE, 0, (rdp_box){0, 0, 4, 4})));
    rdp_shape shape = rectangle_of(32, 32);
    shape.op = GP_RDP_TEXTURE_RECTANGLE;
    shape.planes[GP_RDP_S].per_x = shape.planes[GP_RDP_T].per_y = RDP_TEXEL / 32;
    for (uint32_t averages = 0; averages < 2; averages++) {
        set.modes.mid_texel = averages;
        machine_draw(m, &set, &shape);
        for (int32_t at = 0; at < 32 * 32; at++) {
            int32_t s = at % 32, t = at / 32, beyond = MAX(s + t - 32, 0);
            int32_t sum = TOP_LEFT * MAX(32 - s - t, 0) + TOP_RIGHT * (s - beyond) +
                          BOTTOM_LEFT * (t - beyond) + BOTTOM_RIGHT * beyond;
            if (averages && s == 16 && t == 16)
                sum = 8 * (TOP_LEFT + TOP_RIGHT + BOTTOM_LEFT + BOTTOM_RIGHT);
            test_context("at %d, %d", s, t);
            CHECK_EQ(pixel_at(m, s, t)[GP_RDP_GREEN], (sum + 16) / 32);
        }
    }
}

/* Each of the three bits is a sequence that follows its polynomial, and was all ones before. */
TEST(RdpPixels, NoiseFollowsItsRecurrences) {
    enum { A_NOISE = 7, PAST = 29, WIDTH = 300, HEIGHT = 4 };
    static const uint8_t delays[3][4] = {{29, 2}, {28, 3}, {27, 5, 2, 1}};
    g_autoptr(rdp_machine) m = machine_new();
    gp_rdp_settings set = plain_settings(GP_RDP_32_BIT);
    rdp_shape shape = rectangle_of(WIDTH, HEIGHT);
    /* A plain draw must not move it on. */
    machine_draw(m, &set, &shape);
    /* A quarter of -96 to 352, and 24 more, is 0 to 112. */
    rdp_mix_color(&set.combine[1], A_NOISE, IN_ZERO, IN_PRIM, IN_ENV);
    set.prim_color[GP_RDP_RED] = 64;
    set.env_color[GP_RDP_RED] = 24;
    machine_draw(m, &set, &shape);

    uint8_t bits[3][PAST + WIDTH * HEIGHT];
    memset(bits, 1, sizeof bits);
    for (int32_t n = 0; n < WIDTH * HEIGHT; n++) {
        uint32_t expected = 0;
        for (uint32_t i = 0; i < 3; i++) {
            uint8_t *bit = &bits[i][PAST + n];
            *bit = n == 0;
            for (uint32_t k = 0; n > 0 && k < 4 && delays[i][k]; k++)
                *bit ^= bit[-delays[i][k]];
            expected = expected << 1 | *bit;
        }
        test_context("pixel %d", n);
        if (!CHECK_EQ(pixel_at(m, n % WIDTH, n / WIDTH)[GP_RDP_RED], (expected + 2) % 8 * 16))
            return;
    }
}

TEST(RdpPixels, An8BitImageTakesRedAndGreenInTurn) {
    g_autoptr(rdp_machine) m = machine_new();
    gp_rdp_settings set = plain_settings(GP_RDP_8_BIT);
    set.prim_color[GP_RDP_RED] = 0x12;
    set.prim_color[GP_RDP_GREEN] = 0x35;
    machine_draw(m, &set, &(rdp_shape){GP_RDP_TRIANGLE, .corners = {{4, 0}, {64, 0}, {4, 64}}});
    for (uint32_t x = 1; x < 12; x++)
        CHECK_EQ(m->memory.bytes[COLOR_AT + x], x % 2 ? 0x35 : 0x12);
}
