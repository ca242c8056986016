/* The picture that the N64's video interface makes of a framebuffer. docs/n64-roms.md has the
 * rules.
 *
 *   RDRAM -> anti-aliasing or dither filter -> divot -> scaling -> gamma -> borders
 */
#ifndef GOLDPIN_VI_OUTPUT_H
#define GOLDPIN_VI_OUTPUT_H

#include "goldpin/n64_board.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GP_VI_OUTPUT_WIDTH = 640, GP_VI_OUTPUT_ROW_SIZE = 3 * GP_VI_OUTPUT_WIDTH };

/* Bits of VI_CONTROL. */
enum {
    GP_VI_32_BIT = 1 << 0,
    GP_VI_SHOWS = 1 << 1,
    GP_VI_GAMMA_DITHER = 1 << 2,
    GP_VI_GAMMA = 1 << 3,
    GP_VI_DIVOT = 1 << 4,
    GP_VI_SERRATE = 1 << 6,
    GP_VI_IGNORES_COVERAGE = 2 << 8,
    GP_VI_REPLICATES = 3 << 8,
    GP_VI_DITHER_FILTER = 1 << 16,
};

/* Of a field: 240, or 288 with PAL's timing. */
uint32_t gp_vi_output_lines(const uint32_t registers[GP_VI_REGISTERS]);

/* Writes each line of a field as RGB, `stride` bytes after the last. */
void gp_vi_output_field(const uint32_t registers[GP_VI_REGISTERS], gp_rdram memory, uint8_t *rgb,
                        size_t stride);

#ifdef __cplusplus
}
#endif

#endif
