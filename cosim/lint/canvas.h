/* Shapes and capitals on a picture. Colours are 0xRRGGBB, and what falls outside is cut off. */
#ifndef LINT_CANVAS_H
#define LINT_CANVAS_H

#include "engine/side.h"

picture *canvas_new(int32_t width, int32_t height, uint32_t color);
uint32_t canvas_blend(uint32_t under, uint32_t over, uint32_t percent);

void canvas_fill(picture *image, int32_t x, int32_t y, int32_t width, int32_t height,
                 uint32_t color);

/* These two are centred on x, y. */
void canvas_diamond(picture *image, int32_t x, int32_t y, int32_t radius, uint32_t color);
void canvas_ring(picture *image, int32_t x, int32_t y, int32_t inner, int32_t outer,
                 uint32_t color);

/* A character is 12 pixels wide and 14 high. */
void canvas_text(picture *image, int32_t x, int32_t y, uint32_t color, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

#endif
