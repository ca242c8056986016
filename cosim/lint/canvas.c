#include "lint/canvas.h"

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 7, TEXT_SCALE = 2 };

/* A number for each row, from the top; its highest bit is on the left. */
/* clang-format off */
static const uint8_t glyphs[128][GLYPH_HEIGHT] = {
    ['0'] = {14, 17, 19, 21, 25, 17, 14}, ['1'] = { 4, 12,  4,  4,  4,  4, 14},
    ['2'] = {14, 17,  1,  6,  8, 16, 31}, ['3'] = {30,  1,  1, 14,  1,  1, 30},
    ['4'] = {17, 17, 17, 31,  1,  1,  1}, ['5'] = {31, 16, 30,  1,  1,  1, 30},
    ['6'] = {14, 16, 16, 30, 17, 17, 14}, ['7'] = {31,  1,  2,  4,  4,  4,  4},
    ['8'] = {14, 17, 17, 14, 17, 17, 14}, ['9'] = {14, 17, 17, 15,  1,  1, 14},
    [':'] = { 0,  4,  0,  0,  0,  4,  0}, [','] = { 0,  0,  0,  0,  4,  4,  8},
    ['A'] = {14, 17, 17, 31, 17, 17, 17}, ['B'] = {30, 17, 17, 30, 17, 17, 30},
    ['C'] = {15, 16, 16, 16, 16, 16, 15}, ['D'] = {30, 17, 17, 17, 17, 17, 30},
    ['E'] = {31, 16, 16, 30, 16, 16, 31}, ['F'] = {31, 16, 16, 30, 16, 16, 16},
    ['G'] = {15, 16, 16, 19, 17, 17, 15}, ['H'] = {17, 17, 17, 31, 17, 17, 17},
    ['I'] = {14,  4,  4,  4,  4,  4, 14}, ['J'] = { 1,  1,  1,  1,  1, 17, 14},
    ['K'] = {17, 18, 20, 24, 20, 18, 17}, ['L'] = {16, 16, 16, 16, 16, 16, 31},
    ['M'] = {17, 27, 21, 21, 17, 17, 17}, ['N'] = {17, 25, 21, 19, 17, 17, 17},
    ['O'] = {14, 17, 17, 17, 17, 17, 14}, ['P'] = {30, 17, 17, 30, 16, 16, 16},
    ['Q'] = {14, 17, 17, 17, 21, 18, 13}, ['R'] = {30, 17, 17, 30, 18, 17, 17},
    ['S'] = {15, 16, 16, 14,  1,  1, 30}, ['T'] = {31,  4,  4,  4,  4,  4,  4},
    ['U'] = {17, 17, 17, 17, 17, 17, 14}, ['V'] = {17, 17, 17, 17, 10, 10,  4},
    ['W'] = {17, 17, 17, 21, 21, 27, 17}, ['X'] = {17, 17, 10,  4, 10, 17, 17},
    ['Y'] = {17, 17, 10,  4,  4,  4,  4}, ['Z'] = {31,  1,  2,  4,  8, 16, 31},
};
/* clang-format on */

picture *canvas_new(int32_t width, int32_t height, uint32_t color) {
    picture *image = g_malloc(sizeof *image + (size_t)3 * width * height);
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    canvas_fill(image, 0, 0, width, height, color);
    return image;
}

uint32_t canvas_blend(uint32_t under, uint32_t over, uint32_t percent) {
    uint32_t color = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8)
        color |=
            ((under >> shift & 0xFF) * (100 - percent) + (over >> shift & 0xFF) * percent) / 100
            << shift;
    return color;
}

void canvas_fill(picture *image, int32_t x, int32_t y, int32_t width, int32_t height,
                 uint32_t color) {
    for (int32_t row = MAX(y, 0); row < MIN(y + height, (int32_t)image->height); row++) {
        for (int32_t column = MAX(x, 0); column < MIN(x + width, (int32_t)image->width); column++) {
            uint8_t *rgb = &image->rgb[3 * ((size_t)row * image->width + column)];
            rgb[0] = (uint8_t)(color >> 16);
            rgb[1] = (uint8_t)(color >> 8);
            rgb[2] = (uint8_t)color;
        }
    }
}

void canvas_diamond(picture *image, int32_t x, int32_t y, int32_t radius, uint32_t color) {
    for (int32_t down = -radius; down <= radius; down++) {
        int32_t half = radius - ABS(down);
        canvas_fill(image, x - half, y + down, 2 * half + 1, 1, color);
    }
}

void canvas_ring(picture *image, int32_t x, int32_t y, int32_t inner, int32_t outer,
                 uint32_t color) {
    for (int32_t down = -outer; down <= outer; down++) {
        for (int32_t across = -outer; across <= outer; across++) {
            int32_t square = down * down + across * across;
            if (square > inner * inner && square < outer * outer)
                canvas_fill(image, x + across, y + down, 1, 1, color);
        }
    }
}

void canvas_text(picture *image, int32_t x, int32_t y, uint32_t color, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const char *c = text; *c; c++, x += (GLYPH_WIDTH + 1) * TEXT_SCALE) {
        const uint8_t *rows = glyphs[(uint8_t)*c % G_N_ELEMENTS(glyphs)];
        for (int32_t row = 0; row < GLYPH_HEIGHT; row++) {
            for (int32_t column = 0; column < GLYPH_WIDTH; column++) {
                if (rows[row] >> (GLYPH_WIDTH - 1 - column) & 1)
                    canvas_fill(image, x + column * TEXT_SCALE, y + row * TEXT_SCALE, TEXT_SCALE,
                                TEXT_SCALE, color);
            }
        }
    }
}
