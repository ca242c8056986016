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

#ifdef __cplusplus
extern "C" {
#endif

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
typedef enum {
    /* It was told what a console without the thing would tell it, and may do well without. */
    GP_N64_LACKS_DISK_DRIVE,
    GP_N64_LACKS_FLASH_CART,
    GP_N64_LACKS_CLOCK,
    GP_N64_LACKS_ACCESSORY,
    GP_N64_LACKS_JOYBUS_COMMAND,
    GP_N64_LACKS_BOOT_ROM,
    /* It may run on, but not as it would on a console with its own cartridge. */
    GP_N64_LACKS_FLASH_RAM,
    GP_N64_LACKS_LARGE_SRAM,
    GP_N64_LACKS_CIC_CHALLENGE,
    GP_N64_LACKS_TEST_REGISTERS,
    /* It has crashed. */
    GP_N64_LACKS_DEVICE,
    GP_N64_LACKS_SECOND_WORD,
    GP_N64_LACKS_HANDLER,
    GP_N64_LACKS_CODE,
    GP_N64_LACKS
} gp_n64_lack;

static inline bool gp_n64_lack_is_probe(gp_n64_lack lack) {
    return lack < GP_N64_LACKS_FLASH_RAM;
}

static inline bool gp_n64_lack_is_fatal(gp_n64_lack lack) {
    return lack >= GP_N64_LACKS_DEVICE;
}

/* A sentence about "the program", with no capital or full stop. */
const char *gp_n64_lack_text(gp_n64_lack lack);

/* Numbered as a program is told. */
typedef enum { GP_N64_PAL, GP_N64_NTSC, GP_N64_MPAL } gp_n64_region;

typedef enum {
    GP_N64_LINE_ENDS,
    GP_N64_FRAME_IS_OVERDUE,
    GP_N64_AI_ENDS,
    GP_N64_PI_ENDS,
    GP_N64_SI_ENDS,
    GP_N64_EVENTS
} gp_n64_event;

typedef struct {
    uint32_t registers[GP_VI_REGISTERS];
    uint32_t fraction; /* of an RCP cycle, in the video clock's hertz */
    uint64_t frame_start;
} gp_n64_vi;

typedef struct {
    struct {
        uint32_t addr, size;
    } buffers[2];
    uint32_t queued, next_addr, dac_rate, fraction;
    bool enabled, carries;
    uint64_t started;
} gp_n64_ai;

typedef struct {
    uint32_t dram_addr, cart_addr, latch;
    uint8_t timing[2][4]; /* each domain's registers */
    bool error;
    uint64_t latched_until;
} gp_n64_pi;

typedef struct {
    uint32_t dram_addr, busy;
    bool has_commands;
    uint8_t pif_ram[64];
} gp_n64_si;

typedef struct {
    uint32_t eeprom_size;
    uint8_t eeprom[2 << 10], sram[32 << 10], viewer[64 << 10];
} gp_n64_cartridge;

typedef struct {
    uint32_t addr, word;
    uint64_t since, good_until;
} gp_n64_poll;

/* The CPU's loads from the RCP, and its loops that wait for a register. */
typedef struct {
    uint32_t addr, answer;
    bool asks, has_answer;
    gp_n64_poll polls[4];
    uint32_t oldest_poll;
    uint64_t loop_pc, loop_r[32];
} gp_n64_loads;

/* No pointers: with RDRAM, a snapshot is a copy. */
typedef struct {
    gp_vr4300 cpu;
    gp_n64_pad pads[4];
    gp_n64_region region;
    struct {
        uint32_t mode, lines, mask;
    } mi;
    gp_n64_vi vi;
    gp_n64_ai ai;
    gp_n64_pi pi;
    gp_n64_si si;
    struct {
        uint32_t registers[8], chip_registers[16];
    } ri;
    gp_n64_cartridge cartridge;
    gp_n64_loads loads;
    uint64_t due[GP_N64_EVENTS]; /* in RCP cycles */
    /* What boot leaves at the start of DMEM, and how many words are yet to be put there. */
    uint32_t boot_flags[4], boot_flags_left;
    bool frozen;

    uint32_t lacks; /* a bit for each gp_n64_lack */
    struct {
        uint32_t addr, pc;
    } first_lack[GP_N64_LACKS];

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
    while (cycle >= board->turn_end && (!board->has_access || board->access.served ||
                                        cycle >= board->due[GP_N64_FRAME_IS_OVERDUE]))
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

#ifdef __cplusplus
}
#endif

#endif
