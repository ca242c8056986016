/* Loads that the RCP must answer, and what keeps a loop that waits for a register cheap.
 *
 * A word that has not changed for a while is trusted for a small part of that while longer. Loads
 * of it then do not end the turn, and a loop that changes no register sleeps through them. */
#include "internal.h"

#include <string.h>

enum { PATIENCE_DIVISOR = 16, LONGEST_PATIENCE = 1024 };
enum { POLLS = sizeof((gp_n64_loads *)0)->polls / sizeof(gp_n64_poll) };

void gp_board_forget_polls(gp_n64_board *board) {
    for (uint32_t i = 0; i < POLLS; i++)
        board->loads.polls[i].addr = 0;
}

static gp_n64_poll *find_poll(gp_n64_loads *loads, uint32_t addr) {
    for (uint32_t i = 0; i < POLLS; i++)
        if (loads->polls[i].addr == addr)
            return &loads->polls[i];
    return NULL;
}

static const gp_n64_poll *record_poll(gp_n64_board *board, uint32_t addr, uint32_t word) {
    gp_n64_loads *loads = &board->loads;
    uint64_t now = board_now(board);
    gp_n64_poll *poll = find_poll(loads, addr);
    if (!poll)
        poll = &loads->polls[loads->oldest_poll++ % POLLS];
    /* A program that looks only now and then is not waiting. */
    if (poll->addr != addr || poll->word != word || now > poll->good_until + LONGEST_PATIENCE) {
        *poll = (gp_n64_poll){addr, word, .since = now};
        loads->loop_pc = 0;
    }
    poll->good_until = now + earlier((now - poll->since) / PATIENCE_DIVISOR, LONGEST_PATIENCE);
    return poll;
}

static void sleep_if_spinning(gp_n64_board *board, const gp_n64_poll *poll) {
    gp_vr4300 *cpu = &board->cpu;
    gp_n64_loads *loads = &board->loads;
    if (loads->loop_pc == cpu->pc && memcmp(loads->loop_r, cpu->r, sizeof loads->loop_r) == 0) {
        cpu->cycle = later(cpu->cycle, earlier(cpu_cycle_at(poll->good_until), cpu->end_cycle));
    } else {
        loads->loop_pc = cpu->pc;
        memcpy(loads->loop_r, cpu->r, sizeof loads->loop_r);
    }
}

void gp_board_note_poll(gp_n64_board *board, uint32_t addr, uint32_t word) {
    sleep_if_spinning(board, record_poll(board, addr, word));
}

/* An address outside the RSP and the RDP only waits for them to catch up. */
bool gp_board_load_from_rcp(gp_n64_board *board, uint32_t addr, uint32_t *word) {
    gp_n64_loads *loads = &board->loads;
    if (loads->has_answer) {
        loads->has_answer = false;
        *word = loads->answer;
        return true;
    }
    const gp_n64_poll *poll = find_poll(loads, addr);
    if (poll && board_now(board) < poll->good_until) {
        *word = poll->word;
        sleep_if_spinning(board, poll);
        return true;
    }
    loads->asks = true;
    loads->addr = addr;
    board->has_access = addr < DPS_REGISTERS;
    if (board->has_access)
        board->access = (gp_host_access){.addr = addr - SP_MEMORIES};
    return false;
}

/* No word is trusted into a new turn, in which an interrupt or RDRAM could show it to be old. */
void gp_board_start_loads(gp_n64_board *board) {
    gp_n64_loads *loads = &board->loads;
    for (uint32_t i = 0; i < POLLS; i++)
        loads->polls[i].good_until = earlier(loads->polls[i].good_until, board_now(board));
    if (!loads->asks)
        return;
    loads->asks = false;
    loads->has_answer = true;
    loads->answer = loads->addr < DPS_REGISTERS ? board->access.data : board->mi.lines;
    /* Reading a free semaphore takes it. */
    if (loads->addr == SP_SEMAPHORE && !loads->answer)
        gp_board_forget_polls(board);
    else
        record_poll(board, loads->addr, loads->answer);
}
