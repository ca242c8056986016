/* The MIPS interface: the interrupt lines, their mask, and the modes for setting up RDRAM. */
#include "internal.h"

enum { VERSION = 0x02020102, LINES = 6 };
enum { REPEAT_COUNT = 0x7F, REPEAT = 1 << 7, EBUS_TEST = 1 << 8, UPPER = 1 << 9 };
enum { WRITES_REPEAT = 7, WRITES_EBUS_TEST = 9, CLEARS_DP = 1 << 11, WRITES_UPPER = 12 };

static void drive_cpu(gp_n64_board *board) {
    gp_vr4300_set_interrupt(&board->cpu, GP_VR4300_RCP_INTERRUPT, board->mi.lines & board->mi.mask);
}

void gp_mi_set_line(gp_n64_board *board, uint32_t line, bool level) {
    board->mi.lines = level ? board->mi.lines | line : board->mi.lines & ~line;
    drive_cpu(board);
}

uint32_t gp_mi_read(const gp_n64_board *board, uint32_t addr) {
    const uint32_t registers[] = {[MI_MODE] = board->mi.mode,
                                  [MI_VERSION] = VERSION,
                                  [MI_INTERRUPT] = board->mi.lines,
                                  [MI_MASK] = board->mi.mask};
    return registers[addr / 4 % 4];
}

/* The pair's low bit clears the flag, and its high bit sets it. */
static uint32_t clear_or_set(uint32_t flags, uint32_t flag, uint32_t pair) {
    return pair & 2 ? flags | flag : pair & 1 ? flags & ~flag : flags;
}

static void write_mode(gp_n64_board *board, uint32_t word) {
    uint32_t mode = (board->mi.mode & ~(uint32_t)REPEAT_COUNT) | (word & REPEAT_COUNT);
    mode = clear_or_set(mode, REPEAT, word >> WRITES_REPEAT);
    mode = clear_or_set(mode, EBUS_TEST, word >> WRITES_EBUS_TEST);
    board->mi.mode = clear_or_set(mode, UPPER, word >> WRITES_UPPER);
    board->cpu.diverts_store = mode & REPEAT;
    if (word & CLEARS_DP)
        gp_mi_set_line(board, MI_DP, false);
}

void gp_mi_write(gp_n64_board *board, uint32_t addr, uint32_t word) {
    if (addr / 4 % 4 == MI_MODE) {
        write_mode(board, word);
    } else if (addr / 4 % 4 == MI_MASK) {
        for (uint32_t line = 0; line < LINES; line++)
            board->mi.mask = clear_or_set(board->mi.mask, 1U << line, word >> 2 * line);
        drive_cpu(board);
    }
}

/* The count starts at the doubleword, and the address wraps in its row (n64-systemtest, mi). */
void gp_mi_repeat(gp_n64_board *board, gp_rdram rdram, uint32_t addr, uint64_t doubleword) {
    uint32_t row = addr - addr % RDRAM_ROW, start = addr - addr % 8;
    for (uint32_t i = addr % 8; i <= (board->mi.mode & REPEAT_COUNT); i++) {
        uint8_t byte = (uint8_t)(doubleword >> (56 - i % 8 * 8));
        gp_ri_put(rdram, row + (start + i) % RDRAM_ROW, &byte, 1);
    }
    board->mi.mode &= ~(uint32_t)REPEAT;
    board->cpu.diverts_store = false;
}
