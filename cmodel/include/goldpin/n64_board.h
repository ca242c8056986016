/* An N64 without its RSP and RDP: the CPU, the interfaces and the cartridge. It drives the model's
 * RCP or a core's alike, and the two take turns. docs/n64.md has the rules.
 *
 *   for (uint64_t cycle = 0;; cycle++) {
 *       gp_host_access *access = gp_n64_board_access(&board, &media, cycle);
 *       ... one cycle of the RCP, which may serve the access ...
 *       gp_n64_board_hear(&board, sp_irq, dp_irq);
 *   }
 */
#ifndef GOLDPIN_N64_BOARD_H
#define GOLDPIN_N64_BOARD_H

#include "goldpin/vr4300.h"

#include <stddef.h>

enum { GP_N64_RCP_HZ = 62500000, GP_N64_RDRAM_SIZE = 8 << 20 };

/* In RCP cycles. A turn ends at the next multiple of this, if not before. */
enum { GP_N64_LONGEST_TURN = 4096 };

/* The byte address of each is four times its number. */
typedef enum {
    GP_VI_CONTROL,
    GP_VI_ORIGIN,
    GP_VI_WIDTH,
    GP_VI_V_INTERRUPT,
    GP_VI_V_CURRENT,
    GP_VI_BURST,
    GP_VI_V_TOTAL,
    GP_VI_H_TOTAL,
    GP_VI_H_TOTAL_LEAP,
    GP_VI_H_VIDEO,
    GP_VI_V_VIDEO,
    GP_VI_V_BURST,
    GP_VI_X_SCALE,
    GP_VI_Y_SCALE,
    GP_VI_REGISTERS
} gp_vi_register;

/* What the caller owns beside the state. Each function may be NULL. */
typedef struct {
    gp_rdram rdram;     /* with its hidden bits; all 0 before power-on */
    const uint8_t *rom; /* big-endian */
    size_t rom_size;
    void *context;
    void (*print)(void *context, const uint8_t *text, size_t size); /* ISViewer */
    /* Big-endian 16-bit stereo, as the AI starts to play it in that RCP cycle. */
    void (*play)(void *context, uint64_t cycle, uint32_t hertz, const uint8_t *bytes, size_t size);
    /* Each of the CPU's stores outside RDRAM, as gp_vr4300_bus has it. */
    void (*watch)(void *context, uint32_t addr, uint32_t size, uint32_t word);
} gp_n64_media;

typedef struct {
    bool plugged;
    uint16_t buttons; /* as the pad sends them, A in bit 15 */
    int8_t x, y;
} gp_n64_pad;

/* What a program has asked for and not got. */
typedef enum { GP_N64_LACKS_DISK_DRIVE, GP_N64_LACKS } gp_n64_lack;

/* No pointers: with RDRAM, a snapshot is a copy. */
typedef struct {
    gp_vr4300 cpu;
    gp_n64_pad pads[4];
    struct {
        uint32_t registers[GP_VI_REGISTERS];
    } vi;
    uint32_t lacks; /* a bit for each gp_n64_lack */

    /* The CPU has run up to this RCP cycle. If there is an access, it is offered from then on. */
    uint64_t turn_end;
    bool has_access;
    gp_host_access access;
    /* As a turn ends with each frame, the last of these may end with this turn. */
    uint32_t frames;
    bool turn_ends_frame;
    bool sp_irq, dp_irq_raised; /* for the next turn */
} gp_n64_board;

/* Boots, in no time. Returns NULL, or why the ROM cannot be started. */
const char *gp_n64_board_power(gp_n64_board *board, const gp_n64_media *media);

/* Takes the answer to the last access, if any, and runs the CPU on from this RCP cycle. */
void gp_n64_board_turn(gp_n64_board *board, const gp_n64_media *media, uint64_t cycle);

/* Call this before a cycle. It returns the access to offer in it, or NULL. */
static inline gp_host_access *gp_n64_board_access(gp_n64_board *board, const gp_n64_media *media,
                                                  uint64_t cycle) {
    while (cycle >= board->turn_end && (!board->has_access || board->access.served))
        gp_n64_board_turn(board, media, cycle);
    return cycle >= board->turn_end ? &board->access : NULL;
}

/* The SP's line is a level, and the DP's a pulse. */
static inline void gp_n64_board_hear(gp_n64_board *board, bool sp_irq, bool dp_irq) {
    board->sp_irq = sp_irq;
    board->dp_irq_raised |= dp_irq;
}

/* The frames that have ended before a cycle. */
static inline uint32_t gp_n64_board_frames(const gp_n64_board *board, uint64_t cycle) {
    return board->frames - (board->turn_ends_frame && cycle < board->turn_end);
}

#endif
