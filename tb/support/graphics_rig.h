/* sw/n64/graphics.s on the model's RCP, with the test in the CPU's place. */
#ifndef GRAPHICS_RIG_H
#define GRAPHICS_RIG_H

#include "support/support.h"

#include <goldpin/rcp.h>

typedef enum {
    SET_SCREEN = 1,
    RUN_LIST,
    DRAW_TRIANGLE,
    DRAW_MESH,
    DRAW_RECTANGLE,
    DRAW_TEXTURE,
    LOAD_TEXTURE,
    CLEAR_SCREEN,
    RESET_DEPTH,
} graphics_command;

enum { RIG_WIDTH = 64, RIG_HEIGHT = 48, RIG_ARGUMENTS = 16, RIG_HALVES = 24 };
enum { RIG_FRAME = 0x10000, RIG_DEPTH = 0x20000, RIG_QUEUE = 0x30000, RIG_DATA = 0x40000 };

typedef struct {
    gp_rcp rcp;
    gp_rdram memory;
    bool draws; /* if not, the RSP runs alone */
    uint8_t bytes[0x50000], hidden[0x28000];
} graphics_rig;

graphics_rig *graphics_new(bool draws);

/* Runs the RSP to its BREAK, and returns whether it took the command. */
bool graphics_send(graphics_rig *rig, graphics_command command, const int32_t halves[RIG_HALVES]);
#define SEND(rig, command, ...)                                                                    \
    graphics_send(rig, command, (const int32_t[RIG_HALVES]){__VA_ARGS__})
#define WORD(value) (int32_t)((uint32_t)(value) >> 16), (int32_t)((value) % 0x10000)

void graphics_set_screen(graphics_rig *rig, uint32_t depth, uint32_t queue_size);
void graphics_await_rdp(graphics_rig *rig);

uint16_t graphics_half(const graphics_rig *rig, uint32_t addr);
void graphics_put_half(graphics_rig *rig, uint32_t addr, int32_t half);

static inline uint16_t graphics_pixel(const graphics_rig *rig, uint32_t image, int32_t x,
                                      int32_t y) {
    return graphics_half(rig, image + 2 * (uint32_t)(y * RIG_WIDTH + x));
}

/* As the microcode should: about x, y and then z, by 65536ths of a turn. */
void rotate_point(double point[3], const int32_t angles[3]);

/* Red, green or blue of a 16-bit pixel, out of 255. */
static inline int32_t pixel_channel(uint16_t pixel, int32_t channel) {
    return (pixel >> (11 - 5 * channel) & 31) * 8;
}

#endif
