/* Plays a program of sw/nes on the model or the RTL, and keeps what could be seen from outside. */
#ifndef SUPPORT_PLAYBACK_H
#define SUPPORT_PLAYBACK_H

#include "files/rom_file.h"
#include "support/support.h"

typedef enum { ON_MODEL, ON_RTL_CPU, ON_RTL_CONSOLE } platform;

/* Of the bench, which must outlive it. */
side *nes_side_new(platform on, const bench *b);
const char *platform_name(platform on);

typedef struct {
    rom_file file;
    char *debug_information;
} nes_program;

nes_program nes_program_load(const char *name);
void nes_program_clear(nes_program *program);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(nes_program, nes_program_clear)

uint16_t label_address(const nes_program *program, const char *label);

typedef struct {
    uint16_t addr, line;
    uint8_t value;
} io_write;

/* From line 0 to the end of vblank, so its writes in vblank shape the next frame's picture. */
typedef struct {
    gp_picture picture;
    uint8_t ram[GP_RAM_SIZE]; /* as the picture ends */
    GArray *writes;           /* io_write: all but those to RAM and DMA's to OAMDATA */
    uint32_t nmis, irqs, status_reads;
    uint32_t rises[CHANNELS]; /* of each channel's level; the RTL CPU shows none */
} played_frame;

typedef struct {
    nes_program program;
    uint32_t returns, clobbering_returns; /* from interrupts; those that changed A, X or Y */
    uint32_t frame_count;
    played_frame frames[];
} playback;

/* The script has a character for each frame: '.', or the button that is held, one of "ABsSUDLR". */
playback *play(platform on, const char *name, const char *script);
void playback_close(playback *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(playback, playback_close)

const uint8_t *variable(const playback *p, uint32_t frame, const char *label);

/* Those to one address in one frame, as io_write. */
GArray *writes_to(const playback *p, uint32_t frame, uint16_t addr);
uint32_t count_writes(const playback *p, uint32_t frame, uint16_t addr);

/* Whether a tile of the program's CHR ROM is at this place, in any distinct colours. X wraps. */
bool shows_tile(const playback *p, uint32_t frame, uint32_t x, uint32_t y, uint32_t tile);
bool shows_text(const playback *p, uint32_t frame, uint32_t x, uint32_t y, const char *text);

#endif
