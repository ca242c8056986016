/* The audio interface: one buffer plays while a second waits. */
#include "internal.h"

enum { AI_DRAM_ADDR, AI_LENGTH, AI_CONTROL, AI_STATUS, AI_DAC_RATE, ADDRESSES = 8 };
enum { ALWAYS_SET = 0x01100000, ENABLED = 1 << 25, BUSY = 1 << 30 };
#define FULL 0x80000001U

/* The DAC needs 66 half-periods of its bit clock for a sample. */
enum { SAMPLE_SIZE = 4, SHORTEST_SAMPLE = 132, CARRY_PAGE = 0x2000 };

static bool is_playing(const gp_n64_board *board) {
    return board->due[GP_N64_AI_ENDS] != NEVER;
}

static void start_buffer(gp_n64_board *board, const gp_n64_media *media, uint64_t cycle) {
    gp_n64_ai *ai = &board->ai;
    if (!ai->enabled || !ai->dac_rate || !ai->queued || is_playing(board))
        return;
    /* A carry out of the last buffer's page arrives late, in this one's address. */
    uint32_t addr = ai->buffers[0].addr + (ai->carries ? CARRY_PAGE : 0);
    uint32_t size = ai->buffers[0].size;
    ai->carries = (addr + size) % CARRY_PAGE == 0;

    uint32_t period = (uint32_t)later(ai->dac_rate + 1, SHORTEST_SAMPLE);
    uint64_t clocks = (uint64_t)size / SAMPLE_SIZE * period;
    ai->started = cycle;
    schedule(board, GP_N64_AI_ENDS, cycle + gp_vi_clocks_to_cycles(board, clocks, &ai->fraction));
    gp_mi_set_line(board, MI_AI, true);
    if (media->play && addr < media->rdram.size)
        media->play(media->context, cycle, (gp_vi_hertz(board) + period / 2) / period,
                    media->rdram.bytes + addr, earlier(size, media->rdram.size - addr));
}

void gp_ai_end_buffer(gp_n64_board *board, const gp_n64_media *media, uint64_t cycle) {
    board->ai.buffers[0] = board->ai.buffers[1];
    board->ai.queued--;
    start_buffer(board, media, cycle);
}

static uint32_t bytes_left(const gp_n64_board *board) {
    const gp_n64_ai *ai = &board->ai;
    if (!is_playing(board))
        return ai->queued ? ai->buffers[0].size : 0;
    uint64_t end = board->due[GP_N64_AI_ENDS], now = earlier(board_now(board), end);
    uint64_t played = ai->buffers[0].size * (now - ai->started) / (end - ai->started);
    return ai->buffers[0].size - ((uint32_t)played & ~7U);
}

uint32_t gp_ai_read(const gp_n64_board *board, uint32_t addr) {
    const gp_n64_ai *ai = &board->ai;
    if (addr / 4 % ADDRESSES != AI_STATUS)
        return bytes_left(board);
    return ALWAYS_SET | (ai->enabled ? ENABLED : 0) | (ai->queued ? BUSY : 0) |
           (ai->queued == 2 ? FULL : 0);
}

void gp_ai_write(gp_n64_board *board, const gp_n64_media *media, uint32_t addr, uint32_t word) {
    gp_n64_ai *ai = &board->ai;
    uint32_t which = addr / 4 % ADDRESSES, size = word & 0x3FFF8;
    if (which == AI_DRAM_ADDR) {
        ai->next_addr = word & 0xFFFFF8;
    } else if (which == AI_LENGTH && size && ai->queued < 2) {
        ai->buffers[ai->queued].addr = ai->next_addr;
        ai->buffers[ai->queued++].size = size;
    } else if (which == AI_CONTROL) {
        ai->enabled = word & 1;
    } else if (which == AI_STATUS) {
        gp_mi_set_line(board, MI_AI, false);
    } else if (which == AI_DAC_RATE) {
        ai->dac_rate = word & 0x3FFF;
    }
    start_buffer(board, media, board_now(board));
}
