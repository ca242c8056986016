/* The microcode's triangle set-up, against exact arithmetic. */
#include "support/graphics_rig.h"

#include <math.h>
#include <stdlib.h>

enum { X, Y, Z, RED, GREEN, BLUE, FIELDS, VERTEX_HALVES = 8 };
enum { LIMIT = 4096, ONE = 0x10000, COMMAND_SIZE = 112 };
/* The triangle follows four words of screen set-up and three of modes. */
enum { COMMAND = RIG_QUEUE + 7 * 8 };

typedef struct {
    int64_t at[3][FIELDS];
} triangle;

typedef enum {
    NEAR_SCREEN,
    ANYWHERE,
    EXTREME,
    TINY,
    FLAT,
    SLIVER,
    COLLINEAR,
    SHAPES
} triangle_shape;

static int64_t random_coordinate(GRand *random, triangle_shape shape) {
    if (shape == EXTREME)
        return (g_rand_boolean(random) ? -LIMIT : LIMIT - 4) + g_rand_int_range(random, 0, 4);
    return shape == ANYWHERE ? g_rand_int_range(random, -LIMIT, LIMIT)
                             : g_rand_int_range(random, -80, 4 * RIG_WIDTH + 40);
}

static triangle random_triangle(GRand *random, triangle_shape shape) {
    triangle t;
    for (int32_t v = 0; v < 3; v++)
        for (int32_t f = 0; f < FIELDS; f++)
            t.at[v][f] = f < Z ? random_coordinate(random, shape)
                               : g_rand_int_range(random, 0, f == Z ? 0x8000 : 0x100);
    for (int32_t f = X; f <= Y; f++) {
        if (shape == TINY)
            t.at[1][f] = t.at[0][f] + g_rand_int_range(random, -6, 7);
        if (shape == TINY || shape == SLIVER)
            t.at[2][f] = t.at[0][f] + g_rand_int_range(random, -3, 4);
        if (shape == COLLINEAR)
            t.at[2][f] = 2 * t.at[1][f] - t.at[0][f];
    }
    if (shape == FLAT)
        t.at[1][Y] = t.at[0][Y];
    return t;
}

static int by_height(const void *left, const void *right) {
    const int64_t *a = left, *b = right;
    return (int)(a[Y] != b[Y] ? a[Y] - b[Y] : (uint16_t)a[X] - (uint16_t)b[X]);
}

static triangle sorted(triangle t) {
    qsort(t.at, 3, sizeof t.at[0], by_height);
    return t;
}

static int64_t change(const triangle *t, int32_t from, int32_t to, int32_t field) {
    return t->at[to][field] - t->at[from][field];
}

/* Twice the triangle's signed area in the plane of two fields. */
static int64_t cross(const triangle *t, int32_t a, int32_t b) {
    return change(t, 0, 1, a) * change(t, 0, 2, b) - change(t, 0, 2, a) * change(t, 0, 1, b);
}

static void send_in_order(graphics_rig *rig, const triangle *t, int32_t order) {
    int32_t halves[RIG_HALVES] = {0};
    for (int32_t v = 0; v < 3; v++)
        for (int32_t f = 0; f < FIELDS; f++)
            halves[v * VERTEX_HALVES + f] =
                (int32_t)t->at[(order + (order < 3 ? v : 2 * v)) % 3][f];
    CHECK(graphics_send(rig, DRAW_TRIANGLE, halves));
}

static int32_t fixed_at(const graphics_rig *rig, uint32_t offset, uint32_t to_fraction) {
    return (int32_t)((uint32_t)graphics_half(rig, COMMAND + offset) << 16 |
                     graphics_half(rig, COMMAND + offset + to_fraction));
}

/* 0 is the start, and 1 to 3 the slopes along x, the long edge and y. */
static int32_t coefficient(const graphics_rig *rig, int32_t field, uint32_t which) {
    if (field == Z)
        return fixed_at(rig, 96 + 4 * which, 2);
    return fixed_at(rig, 32 + which / 2 * 32 + which % 2 * 8 + 2 * (uint32_t)(field - RED), 16);
}

static int64_t quotient(int64_t over, int64_t under) {
    return under ? CLAMP(over * ONE / under, INT32_MIN, INT32_MAX) : 0;
}

/* A line's slope is exact. Its value `back` quarters above its start is within 2 parts in 65,536,
 * modulo 2^32, unless the slope does not fit. */
static bool check_line(int32_t start, int32_t slope, int64_t origin, int64_t over, int64_t under,
                       int64_t back) {
    int64_t want = quotient(over, under);
    double exact = (double)origin - (under ? (double)(over * ONE * back) / 4 / (double)under : 0);
    double error = remainder(start - exact, 0x1p32);
    return CHECK_EQ(slope, want) && (llabs(want) >= INT32_MAX || CHECK(fabs(error) < 2));
}

static bool check_edge(const graphics_rig *rig, uint32_t offset, const triangle *t, int32_t from,
                       int32_t to) {
    return check_line(fixed_at(rig, offset, 2), fixed_at(rig, offset + 4, 2),
                      t->at[from][X] * ONE / 4, change(t, from, to, X), change(t, from, to, Y),
                      from == 0 ? t->at[0][Y] & 3 : 0);
}

static bool check_coefficients(const graphics_rig *rig, const triangle *t) {
    int64_t area = cross(t, X, Y);
    if (area == 0)
        return CHECK_EQ(graphics_half(rig, COMMAND), 0);
    bool holds = CHECK_EQ(graphics_half(rig, COMMAND), area > 0 ? 0x0D80 : 0x0D00) &&
                 check_edge(rig, 8, t, 1, 2) && check_edge(rig, 16, t, 0, 2) &&
                 check_edge(rig, 24, t, 0, 1);
    for (uint32_t v = 0; holds && v < 3; v++)
        holds = CHECK_EQ(graphics_half(rig, COMMAND + 6 - 2 * v), t->at[v][Y] & 0x3FFF);
    for (int32_t f = Z; holds && f < FIELDS; f++)
        holds = CHECK_EQ(coefficient(rig, f, 1), quotient(4 * cross(t, f, Y), area)) &&
                CHECK_EQ(coefficient(rig, f, 3), quotient(4 * cross(t, X, f), area)) &&
                check_line(coefficient(rig, f, 0), coefficient(rig, f, 2), t->at[0][f] * ONE,
                           4 * change(t, 0, 2, f), change(t, 0, 2, Y), t->at[0][Y] & 3);
    return holds;
}

TEST(GraphicsTriangle, CoefficientsAreExactInEveryOrder) {
    g_autofree graphics_rig *rig = graphics_new(false);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int32_t i = 0; i < 600 * SHAPES; i++) {
        triangle t = sorted(random_triangle(random, i % SHAPES));
        for (int32_t order = 0; order < 6; order++) {
            test_context("triangle %d, order %d", i, order);
            memset(rig->bytes + COMMAND, 0, COMMAND_SIZE);
            graphics_set_screen(rig, RIG_DEPTH, 0x1000);
            send_in_order(rig, &t, order);
            if (!check_coefficients(rig, &t))
                return;
        }
    }
}

/* From here on, places are in quarters of a pixel. */
static double edge_at(const triangle *t, int32_t from, int32_t to, int64_t y) {
    return (double)t->at[from][X] +
           (double)(change(t, from, to, X) * (y - t->at[from][Y])) / (double)change(t, from, to, Y);
}

/* The RDP keeps 15 bits of each subline's step, so an edge drifts as it is walked. */
static double drift(const triangle *t) {
    return (double)(change(t, 0, 2, Y) + 8) * 4 * 1.125 / 0x8000;
}

typedef struct {
    int32_t sure, doubtful; /* samples inside, and within the drift of an edge */
    int64_t x, y;           /* of the first inside */
} exact_coverage;

static exact_coverage cover(const triangle *t, int64_t column, int64_t row) {
    exact_coverage c = {0};
    for (int64_t y = MAX(4 * row, t->at[0][Y]); y < MIN(4 * row + 4, t->at[2][Y]); y++) {
        double major = edge_at(t, 0, 2, y);
        double minor = y < t->at[1][Y] ? edge_at(t, 0, 1, y) : edge_at(t, 1, 2, y);
        for (int64_t x = 4 * column + y % 2; x < 4 * column + 4; x += 2) {
            double inside = MIN((double)x - MIN(major, minor), MAX(major, minor) - (double)x);
            c.doubtful += fabs(inside) <= drift(t);
            if (inside > drift(t) && c.sure++ == 0) {
                c.x = x;
                c.y = y;
            }
        }
    }
    return c;
}

/* Memory holds the plane's value to within `step`, beside what the RDP loses in walking to it. */
static bool check_plane(const triangle *t, int32_t field, const exact_coverage *c, double stored,
                        double step) {
    double per_x = (double)cross(t, field, Y) / (double)cross(t, X, Y);
    double per_y = (double)cross(t, X, field) / (double)cross(t, X, Y);
    double per_edge = (double)change(t, 0, 2, field) / (double)change(t, 0, 2, Y);
    if (4 * MAX(MAX(fabs(per_x), fabs(per_y)), fabs(per_edge)) >= 0x8000)
        return true;
    double plane = (double)t->at[0][field] + per_x * (double)(c->x - t->at[0][X]) +
                   per_y * (double)(c->y - t->at[0][Y]);
    double walking = fabs(per_x) * (drift(t) + 4.0 / 256);
    /* A colour that is out by more than this wraps, where a smaller error is clamped. */
    return (field != Z && walking > 64) || CHECK(fabs(stored - plane) <= step + 1 + walking);
}

static bool check_pixel(const graphics_rig *rig, const triangle *t, int32_t x, int32_t y,
                        int32_t *planes) {
    exact_coverage c = cover(t, x, y);
    uint16_t color = graphics_pixel(rig, RIG_FRAME, x, y),
             depth = graphics_pixel(rig, RIG_DEPTH, x, y);
    int32_t hidden = rig->hidden[RIG_FRAME / 2 + y * RIG_WIDTH + x];
    int32_t samples = depth == 0xFFFC && color == 1 ? 0 : (color & 1) * 4 + hidden + 1;
    if (!CHECK(samples >= c.sure && samples <= c.sure + c.doubtful))
        return false;
    if (!c.sure || c.doubtful)
        return true;
    ++*planes;
    int32_t exponent = depth >> 13;
    double step = (64 >> MIN(exponent, 6)) / 8.0;
    bool holds =
        check_plane(t, Z, &c, 0x8000 - (0x8000 >> exponent) + (depth >> 2 & 0x7FF) * step, step);
    for (int32_t f = RED; holds && f < FIELDS; f++)
        holds = check_plane(t, f, &c, pixel_channel(color, f - RED), 8);
    return holds;
}

TEST(GraphicsTriangle, PixelsAreThoseOfTheExactTriangleAndItsPlanes) {
    g_autofree graphics_rig *rig = graphics_new(true);
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    int32_t planes = 0;
    graphics_set_screen(rig, RIG_DEPTH, 0x1000);
    for (int32_t i = 0; i < 150 * SHAPES; i++) {
        triangle t = sorted(random_triangle(random, i % SHAPES));
        CHECK(SEND(rig, CLEAR_SCREEN, 0) && SEND(rig, RESET_DEPTH, 0));
        send_in_order(rig, &t, i % 6);
        graphics_await_rdp(rig);
        test_context("triangle %d", i);
        for (int32_t p = 0; p < RIG_WIDTH * RIG_HEIGHT; p++)
            if (!check_pixel(rig, &t, p % RIG_WIDTH, p / RIG_WIDTH, &planes))
                return;
    }
    CHECK(planes > 100000);
}
