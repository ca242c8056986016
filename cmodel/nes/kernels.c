#include "kernels.h"

static void paint(const uint8_t palette[32], pixel_tint tint, const uint8_t *line, uint16_t *pixels,
                  uint32_t from, uint32_t to) {
    uint16_t colors[PIXEL_ADDRESS + 1];
    if (to - from <= PIXEL_ADDRESS) {
        for (size_t x = from; x < to; x++)
            pixels[x] = tinted(palette[shown_address(line[x])], tint);
        return;
    }
    for (uint32_t addr = 0; addr <= PIXEL_ADDRESS; addr++)
        colors[addr] = tinted(palette[shown_address((uint8_t)addr)], tint);
#pragma GCC unroll 8
    for (size_t x = from; x < to; x++)
        pixels[x] = colors[line[x] & PIXEL_ADDRESS];
}

static uint64_t sprites_on(const uint8_t oam[256], uint8_t line, uint8_t height) {
    uint64_t found = 0;
    for (size_t sprite = 0; sprite < 64; sprite++)
        found |= (uint64_t)((uint32_t)(line - oam[4 * sprite]) < height) << sprite;
    return found;
}

static void add_step(uint32_t changes[GP_SOUND_TAPS], const int16_t rises[GP_SOUND_TAPS],
                     int16_t height) {
    for (uint32_t tap = 0; tap < GP_SOUND_TAPS; tap++)
        changes[tap] += (uint32_t)(height * rises[tap]);
}

const nes_kernels gp_nes_portable_kernels = {paint, sprites_on, add_step};
