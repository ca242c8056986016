/* The CPU's turns, and the devices' events within them. */
#include "internal.h"

#include <string.h>

enum { REGION_CODE = 0x3E };

static gp_n64_region region_of(const gp_n64_media *media) {
    uint8_t code = media->rom[REGION_CODE];
    if (code == 'B')
        return GP_N64_MPAL;
    return code && strchr("DFHILPSUWXY", code) ? GP_N64_PAL : GP_N64_NTSC;
}

void gp_board_reset(gp_n64_board *board, const gp_n64_media *media) {
    memset(board, 0, sizeof *board);
    gp_vr4300_power(&board->cpu);
    board->region = region_of(media);
    board->pads[0].plugged = true;
    for (gp_n64_event event = 0; event < GP_N64_EVENTS; event++)
        board->due[event] = NEVER;
    gp_vi_reset(board);
    gp_pi_reset(board, media);
    gp_ri_reset(board);
    gp_cartridge_reset(board, media);
}

static gp_n64_event next_event(const gp_n64_board *board) {
    gp_n64_event next = 0;
    for (gp_n64_event event = 1; event < GP_N64_EVENTS; event++)
        if (board->due[event] < board->due[next])
            next = event;
    return next;
}

static void run_event(gp_n64_board *board, const gp_n64_media *media, gp_n64_event event) {
    uint64_t cycle = board->due[event];
    board->due[event] = NEVER;
    if (event == GP_N64_LINE_ENDS)
        gp_vi_end_line(board, cycle);
    else if (event == GP_N64_FRAME_IS_OVERDUE)
        gp_vi_end_frame(board, cycle);
    else if (event == GP_N64_AI_ENDS)
        gp_ai_end_buffer(board, media, cycle);
    else if (event == GP_N64_PI_ENDS)
        gp_mi_set_line(board, MI_PI, true);
    else
        gp_si_end_transfer(board);
}

/* Runs those due by this cycle, and returns when the next is. */
static uint64_t run_events(gp_n64_board *board, const gp_n64_media *media, uint64_t cycle) {
    for (;;) {
        gp_n64_event event = next_event(board);
        if (board->due[event] > cycle)
            return board->due[event];
        run_event(board, media, event);
    }
}

static bool needs_rcp(const gp_n64_board *board) {
    return board->has_access || board->loads.asks;
}

static void hear_rcp(gp_n64_board *board) {
    gp_mi_set_line(board, MI_SP, board->sp_irq);
    if (board->dp_irq_raised)
        gp_mi_set_line(board, MI_DP, true);
    board->dp_irq_raised = false;
}

/* Returns the cycle that the CPU has reached. */
static uint64_t run_cpu(gp_n64_board *board, const gp_n64_media *media, const gp_vr4300_bus *bus,
                        uint64_t limit) {
    for (;;) {
        uint64_t now = earlier(board_now(board), limit);
        uint64_t next = run_events(board, media, now);
        if (now == limit || board->turn_ends_frame || needs_rcp(board))
            return now;
        board->cpu.end_cycle = cpu_cycle_at(earlier(next, limit));
        if (board->frozen)
            board->cpu.cycle = board->cpu.end_cycle;
        else
            gp_vr4300_run(&board->cpu, bus);
    }
}

static void offer_boot_flag(gp_n64_board *board, uint64_t cycle) {
    uint32_t which = --board->boot_flags_left;
    board->access = (gp_host_access){4 * which, board->boot_flags[which], .writes = true};
    board->has_access = true;
    board->turn_end = cycle;
}

void gp_n64_board_turn(gp_n64_board *board, const gp_n64_media *media, uint64_t cycle) {
    /* Frames go on while an RSP that never leaves its memories keeps the CPU waiting. */
    if (board->has_access && !board->access.served) {
        run_events(board, media, cycle);
        return;
    }
    if (board->boot_flags_left) {
        offer_boot_flag(board, cycle);
        return;
    }
    board_wiring wiring = {board, media};
    gp_vr4300_bus bus = gp_board_bus(&wiring);
    if (board->has_access)
        stall_until(board, cycle);
    board->has_access = board->turn_ends_frame = false;
    hear_rcp(board);
    gp_board_start_loads(board);

    uint64_t limit = (cycle / GP_N64_LONGEST_TURN + 1) * GP_N64_LONGEST_TURN;
    uint64_t reached = run_cpu(board, media, &bus, limit);
    /* The caller must see a frame end before the next turn begins. */
    board->turn_end = later(reached, cycle + board->turn_ends_frame);
    if (reached == limit)
        gp_board_look_for_crash(board, media->rdram);
}
