/* A whole N64, and a ROM that a test writes as a list of loads and stores. */
#ifndef BOARD_RIG_H
#define BOARD_RIG_H

#include "../../cmodel/n64/board/internal.h"
#include "goldpin/n64.h"

#include <glib.h>

enum { BOARD_ROM_SIZE = 0x120000, BOARD_ENTRY = 0x1000, BOARD_RESULTS = 0x200000 };

typedef struct {
    gp_n64 n64;
    gp_n64_media media;
    uint8_t rom[BOARD_ROM_SIZE], rdram[GP_N64_RDRAM_SIZE], hidden[GP_N64_RDRAM_SIZE / 2];
    uint32_t code_end, results;
    char printed[64];
    struct {
        uint64_t cycle;
        uint32_t hertz, addr, size;
    } played[4];
    uint32_t plays;
} board_rig;

/* With a header and no program. Free it with g_free. */
board_rig *board_rig_new(void);

/* Addresses are physical, and reached uncached. These use t0, t1 and t2. */
void board_emit(board_rig *rig, uint32_t word);
void board_emit_constant(board_rig *rig, uint32_t reg, uint32_t value);
void board_emit_store_as(board_rig *rig, uint32_t opcode, uint32_t addr, uint32_t value);
void board_emit_store(board_rig *rig, uint32_t addr, uint32_t value);
void board_emit_wait(board_rig *rig, uint32_t addr, uint32_t mask, uint32_t value);
/* Each of these adds a result. The time is Count, which is 3/4 of the RCP's cycle. */
void board_emit_load_as(board_rig *rig, uint32_t opcode, uint32_t addr);
void board_emit_load(board_rig *rig, uint32_t addr);
void board_emit_time(board_rig *rig);

/* Ends the program with a loop, and powers on. Returns NULL, or the refusal. */
const char *board_rig_power(board_rig *rig);
void board_rig_run(board_rig *rig, uint32_t frames);
/* Both, for a ROM that must start. */
void board_rig_play(board_rig *rig, uint32_t frames);

uint32_t board_result(const board_rig *rig, uint32_t which);

#endif
