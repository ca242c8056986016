/* Each stage is a function of a place in the framebuffer, and asks the one before it. */
#include "goldpin/vi_output.h"

#include <string.h>

enum { CHANNELS = 3, FULL_COVERAGE = 7, FRACTION_BITS = 10, WEIGHT_BITS = 5 };

/* The screen stays black while the filters fill, and goes black as they run dry. */
enum { LEFT_BLANK = 8, RIGHT_BLANK = 7 };

typedef struct {
    int32_t left, top; /* in pixels and in half-lines from the syncs */
    uint32_t lines;
} screen;

typedef struct {
    int32_t color[CHANNELS], coverage;
} pixel;

typedef struct {
    gp_rdram memory;
    uint32_t control, origin, width;
    uint32_t row;
    bool lacks_row_below; /* and takes this one for it */
} source;

static screen screen_of(const uint32_t *registers) {
    enum { BETWEEN_NTSC_AND_PAL = 550 };
    bool is_pal = (registers[GP_VI_V_TOTAL] & 0x3FF) > BETWEEN_NTSC_AND_PAL;
    return is_pal ? (screen){128, 44, 288} : (screen){108, 34, 240};
}

uint32_t gp_vi_output_lines(const uint32_t registers[GP_VI_REGISTERS]) {
    return screen_of(registers).lines;
}

static int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* A row's neighbours are whatever lies beside it in memory. */
static pixel fetch(const source *from, int32_t x, int32_t down) {
    uint32_t size = from->control & GP_VI_32_BIT ? 4 : 2;
    uint32_t row = from->row + (uint32_t)(from->lacks_row_below ? lesser(down, 0) : down);
    uint32_t addr =
        (from->origin + (row * from->width + (uint32_t)x) * size) & (GP_RDRAM_ADDRESSES - size);
    pixel p = {0};
    if (addr >= from->memory.size)
        return p;
    const uint8_t *bytes = from->memory.bytes + addr;
    for (uint32_t i = 0; i < CHANNELS; i++)
        p.color[i] = size == 4 ? bytes[i] : ((bytes[0] << 8 | bytes[1]) >> (11 - 5 * i) & 31) << 3;
    p.coverage = size == 4 ? bytes[3] >> 5 : (bytes[1] & 1) << 2 | from->memory.hidden[addr / 2];
    return p;
}

/* Each of the eight neighbours pulls by one, if its top five bits differ. */
static pixel undo_dither(const source *from, int32_t x, pixel center) {
    pixel p = center;
    for (int32_t place = 0; place < 9; place++) {
        pixel near = fetch(from, x + place % 3 - 1, place / 3 - 1);
        for (uint32_t i = 0; i < CHANNELS; i++)
            p.color[i] += lesser(greater(near.color[i] / 8 - center.color[i] / 8, -1), 1);
    }
    return p;
}

/* The second highest of the values, but never below the first of them. */
static int32_t runner_up(const pixel *among, uint32_t count, uint32_t channel, int32_t sign) {
    int32_t highest = sign * among[0].color[channel], second = highest;
    for (uint32_t i = 1; i < count; i++) {
        int32_t value = sign * among[i].color[channel];
        second = greater(second, lesser(highest, value));
        highest = greater(highest, value);
    }
    return sign * second;
}

/* What lies behind an edge is guessed from the covered pixels in a hexagon around it, and is mixed
 * in by the coverage that is missing. */
static pixel smooth_edge(const source *from, int32_t x, pixel center) {
    enum { CORNERS = 6 };
    static const int32_t hexagon[CORNERS][2] = {{-1, -1}, {1, -1}, {-2, 0},
                                                {2, 0},   {-1, 1}, {1, 1}};
    pixel around[1 + CORNERS] = {center};
    uint32_t count = 1;
    for (uint32_t i = 0; i < CORNERS; i++) {
        int32_t across = hexagon[i][0], down = hexagon[i][1];
        around[count] = fetch(from, x + (down > 0 && from->lacks_row_below ? 2 : 1) * across, down);
        count += around[count].coverage == FULL_COVERAGE;
    }
    for (uint32_t i = 0; i < CHANNELS; i++) {
        int32_t own = center.color[i];
        int32_t behind = runner_up(around, count, i, 1) + runner_up(around, count, i, -1) - own;
        center.color[i] += ((behind - own) * (FULL_COVERAGE - center.coverage) + 4) >> 3;
    }
    return center;
}

static pixel filtered(const source *from, int32_t x) {
    pixel p = fetch(from, x, 0);
    if (from->control & GP_VI_IGNORES_COVERAGE)
        p.coverage = FULL_COVERAGE;
    if (p.coverage != FULL_COVERAGE)
        return smooth_edge(from, x, p);
    return from->control & GP_VI_DITHER_FILTER ? undo_dither(from, x, p) : p;
}

/* On or beside an edge, the median of three. */
static pixel without_divot(const source *from, int32_t x) {
    pixel p = filtered(from, x);
    if (!(from->control & GP_VI_DIVOT))
        return p;
    pixel left = filtered(from, x - 1), right = filtered(from, x + 1);
    if ((left.coverage & p.coverage & right.coverage) == FULL_COVERAGE)
        return p;
    for (uint32_t i = 0; i < CHANNELS; i++)
        p.color[i] = lesser(greater(p.color[i], lesser(left.color[i], right.color[i])),
                            greater(left.color[i], right.color[i]));
    return p;
}

/* By the top bits of a position's fraction. */
static pixel between(pixel a, pixel b, uint32_t position) {
    int32_t weight = (int32_t)(position % (1 << FRACTION_BITS) >> (FRACTION_BITS - WEIGHT_BITS));
    for (uint32_t i = 0; i < CHANNELS; i++)
        a.color[i] += ((b.color[i] - a.color[i]) * weight + 16) >> WEIGHT_BITS;
    return a;
}

static pixel scaled(const source rows[2], uint32_t x, uint32_t y) {
    int32_t column = (int32_t)(x >> FRACTION_BITS);
    if ((rows->control & GP_VI_REPLICATES) == GP_VI_REPLICATES)
        return without_divot(rows, column);
    pixel sides[2];
    for (int32_t i = 0; i < 2; i++)
        sides[i] = between(without_divot(rows, column + i), without_divot(rows + 1, column + i), y);
    return between(sides[0], sides[1], x);
}

/* The console's generator is unknown. This is Marsaglia's xorshift. */
static int32_t six_random_bits(uint32_t *noise) {
    *noise ^= *noise << 13;
    *noise ^= *noise >> 17;
    *noise ^= *noise << 5;
    return (int32_t)(*noise >> 26);
}

/* A square root of 7 bits, from 8 with 6 of noise below them. */
static uint8_t with_gamma(uint32_t control, int32_t value, uint32_t *noise) {
    int32_t dither = control & GP_VI_GAMMA_DITHER ? six_random_bits(noise) : 0;
    if (!(control & GP_VI_GAMMA))
        return (uint8_t)lesser(value + (dither & 1), UINT8_MAX);
    int32_t root = 0;
    for (int32_t bit = 64; bit; bit >>= 1)
        root += (root + bit) * (root + bit) <= value * 64 + dither ? bit : 0;
    return (uint8_t)(2 * root);
}

/* Where in the framebuffer a pixel or a line is, by a scale register. */
static uint32_t position(uint32_t scale, int32_t steps) {
    return (scale >> 16 & 0xFFF) + (scale & 0xFFF) * (uint32_t)steps;
}

/* If the last line showed the same row and the next will not, the lower row comes too early for
 * the one below it. */
static bool fetches_late(uint32_t scale, int32_t line) {
    uint32_t row = position(scale, line) >> FRACTION_BITS;
    return position(scale, line - 1) >> FRACTION_BITS == row &&
           position(scale, line + 1) >> FRACTION_BITS != row;
}

static void write_line(const uint32_t *registers, const source rows[2], uint32_t y, uint8_t *rgb,
                       uint32_t *noise) {
    int32_t left = screen_of(registers).left;
    int32_t start = (int32_t)(registers[GP_VI_H_VIDEO] >> 16 & 0x3FF) - left;
    int32_t end = (int32_t)(registers[GP_VI_H_VIDEO] & 0x3FF) - left;
    int32_t shown_end = end > GP_VI_OUTPUT_WIDTH ? GP_VI_OUTPUT_WIDTH : end - RIGHT_BLANK;
    for (int32_t x = start < 0 ? 0 : start + LEFT_BLANK; x < shown_end; x++) {
        pixel p = scaled(rows, position(registers[GP_VI_X_SCALE], x - start), y);
        for (int32_t i = 0; i < CHANNELS; i++)
            rgb[CHANNELS * x + i] = with_gamma(rows->control, p.color[i], noise);
    }
}

void gp_vi_output_field(const uint32_t registers[GP_VI_REGISTERS], gp_rdram memory, uint8_t *rgb,
                        size_t stride) {
    screen tv = screen_of(registers);
    int32_t start = (int32_t)(registers[GP_VI_V_VIDEO] >> 16 & 0x3FF);
    int32_t count = ((int32_t)(registers[GP_VI_V_VIDEO] & 0x3FF) - start) / 2;
    uint32_t control = registers[GP_VI_CONTROL], scale = registers[GP_VI_Y_SCALE], noise = 1;
    for (int32_t shown = 0; shown < (int32_t)tv.lines; shown++, rgb += stride) {
        memset(rgb, 0, GP_VI_OUTPUT_ROW_SIZE);
        int32_t line = shown - (start - tv.top) / 2;
        if (!(control & GP_VI_SHOWS) || line < 0 || line >= count)
            continue;
        uint32_t y = position(scale, line);
        source upper = {.memory = memory,
                        .control = control,
                        .origin = registers[GP_VI_ORIGIN],
                        .width = registers[GP_VI_WIDTH] & 0xFFF,
                        .row = y >> FRACTION_BITS};
        source rows[2] = {upper, upper};
        rows[1].row++;
        rows[1].lacks_row_below = line > 0 && shown > 0 && fetches_late(scale, line);
        write_line(registers, rows, y, rgb, &noise);
    }
}
