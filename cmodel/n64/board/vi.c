/* The video interface's registers and beam, and where a frame ends. */
#include "goldpin/vi_rate.h"
#include "internal.h"

enum { PIXEL_TYPE = 3, HALF_LINES = 0x3FF, LINE_CLOCKS = 0xFFF, ADDRESSES = 16 };

/* Bounds on a wild setting: in video clocks, and in RCP cycles. */
enum { SHORTEST_LINE = 256 };
enum { SHORTEST_FRAME = GP_N64_RCP_HZ / 120, LONGEST_FRAME = GP_N64_RCP_HZ / 30 };

static const uint32_t writable[GP_VI_REGISTERS] = {
    [GP_VI_CONTROL] = 0x0001FBFF, [GP_VI_ORIGIN] = 0x00FFFFFF,
    [GP_VI_WIDTH] = 0x00000FFF,   [GP_VI_V_INTERRUPT] = 0x000003FF,
    [GP_VI_BURST] = 0x3FFFFFFF,   [GP_VI_V_TOTAL] = 0x000003FF,
    [GP_VI_H_TOTAL] = 0x001F0FFF, [GP_VI_H_TOTAL_LEAP] = 0x0FFF0FFF,
    [GP_VI_H_VIDEO] = 0x03FF03FF, [GP_VI_V_VIDEO] = 0x03FF03FF,
    [GP_VI_V_BURST] = 0x03FF03FF, [GP_VI_X_SCALE] = 0x0FFF0FFF,
    [GP_VI_Y_SCALE] = 0x0FFF0FFF,
};

uint32_t gp_vi_hertz(const gp_n64_board *board) {
    static const uint32_t hertz[] = {
        [GP_N64_PAL] = 49656530, [GP_N64_NTSC] = 48681818, [GP_N64_MPAL] = 48628322};
    return hertz[board->region];
}

uint64_t gp_vi_clocks_to_cycles(const gp_n64_board *board, uint64_t clocks, uint32_t *fraction) {
    uint64_t scaled = clocks * GP_N64_RCP_HZ + *fraction;
    *fraction = (uint32_t)(scaled % gp_vi_hertz(board));
    return scaled / gp_vi_hertz(board);
}

static bool is_on(const gp_n64_vi *vi) {
    return vi->registers[GP_VI_CONTROL] & PIXEL_TYPE;
}

static void set_frame_deadline(gp_n64_board *board, uint64_t cycle) {
    uint64_t sixtieth = (GP_N64_RCP_HZ + board->frames % 3 * 20) / 60;
    uint64_t end = board->vi.frame_start + (is_on(&board->vi) ? LONGEST_FRAME : sixtieth);
    schedule(board, GP_N64_FRAME_IS_OVERDUE, later(end, cycle));
}

void gp_vi_reset(gp_n64_board *board) {
    board->vi.registers[GP_VI_V_INTERRUPT] = HALF_LINES;
    board->vi.registers[GP_VI_H_TOTAL] = 0x7FF;
    set_frame_deadline(board, 0);
}

void gp_vi_end_frame(gp_n64_board *board, uint64_t cycle) {
    board->frames++;
    board->turn_ends_frame = true;
    board->vi.frame_start = cycle;
    set_frame_deadline(board, cycle);
}

static uint64_t line_clocks(const gp_n64_vi *vi) {
    return later((vi->registers[GP_VI_H_TOTAL] & LINE_CLOCKS) + 1, SHORTEST_LINE);
}

double gp_vi_field_rate(const gp_n64_board *board) {
    uint64_t half_lines = board->vi.registers[GP_VI_V_TOTAL] + UINT64_C(1);
    double rate = 2.0 * gp_vi_hertz(board) / (double)(half_lines * line_clocks(&board->vi));
    double cycles = GP_N64_RCP_HZ / rate;
    return is_on(&board->vi) && cycles >= SHORTEST_FRAME && cycles <= LONGEST_FRAME ? rate : 0;
}

double gp_vi_usual_field_rate(const gp_n64_board *board) {
    static const uint32_t clocks[] = {
        [GP_N64_PAL] = 313 * 3178, [GP_N64_NTSC] = 263 * 3094, [GP_N64_MPAL] = 263 * 3090};
    return (double)gp_vi_hertz(board) / clocks[board->region];
}

static void start_line(gp_n64_board *board, uint64_t cycle) {
    uint64_t clocks = line_clocks(&board->vi);
    schedule(board, GP_N64_LINE_ENDS,
             cycle + gp_vi_clocks_to_cycles(board, clocks, &board->vi.fraction));
}

/* With interlace, an even setting strikes a line early in the odd field. */
static bool interrupts_at(const gp_n64_vi *vi, uint32_t half_line) {
    uint32_t wanted = vi->registers[GP_VI_V_INTERRUPT], last = vi->registers[GP_VI_V_TOTAL];
    if (last & 1 || wanted & 1)
        return half_line / 2 == wanted / 2;
    return half_line == wanted || half_line == (wanted ? wanted - 1 : last);
}

/* A frame's picture is RDRAM as the frame ends. Programs with one buffer start to clear it while
 * the beam is on the last lines (PeterLemon's, at half-line 480), so that is a little early. */
static uint32_t frame_end_line(const gp_n64_vi *vi) {
    enum { EARLY = 32 };
    uint32_t picture_end = vi->registers[GP_VI_V_VIDEO] & HALF_LINES;
    return picture_end > EARLY + 1 ? picture_end - EARLY : HALF_LINES + 1;
}

/* An odd number of half-lines makes every other field count in odd numbers. */
void gp_vi_end_line(gp_n64_board *board, uint64_t cycle) {
    gp_n64_vi *vi = &board->vi;
    uint32_t last = vi->registers[GP_VI_V_TOTAL], was = vi->registers[GP_VI_V_CURRENT];
    bool wraps = was + 2 > last;
    uint32_t half_line = !wraps ? was + 2 : last & 1 ? 0 : ~was & 1;
    vi->registers[GP_VI_V_CURRENT] = half_line;
    if (interrupts_at(vi, half_line))
        gp_mi_set_line(board, MI_VI, true);

    uint32_t end = frame_end_line(vi);
    bool has_shown = was < end && (wraps || half_line >= end);
    if (has_shown && cycle - vi->frame_start >= SHORTEST_FRAME)
        gp_vi_end_frame(board, cycle);
    start_line(board, cycle);
}

uint32_t gp_vi_read(const gp_n64_board *board, uint32_t addr) {
    uint32_t which = addr / 4 % ADDRESSES;
    return which < GP_VI_REGISTERS ? board->vi.registers[which] : 0;
}

void gp_vi_write(gp_n64_board *board, uint32_t addr, uint32_t word) {
    gp_n64_vi *vi = &board->vi;
    uint32_t which = addr / 4 % ADDRESSES;
    bool was_on = is_on(vi);
    if (which == GP_VI_V_CURRENT)
        gp_mi_set_line(board, MI_VI, false);
    else if (which < GP_VI_REGISTERS)
        vi->registers[which] = word & writable[which];
    if (is_on(vi) == was_on)
        return;
    vi->registers[GP_VI_V_CURRENT] = 0;
    board->due[GP_N64_LINE_ENDS] = NEVER;
    if (is_on(vi))
        start_line(board, board_now(board));
    set_frame_deadline(board, board_now(board));
}
