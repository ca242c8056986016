/* The command processor: fetches words, takes them, and runs one command at a time. */
#include "internal.h"

enum { SYNC_LOAD_CYCLES = 24, SYNC_TILE_CYCLES = 32, SYNC_PIPE_CYCLES = 49 };

void gp_rdp_power(gp_rdp *rdp) {
    memset(rdp, 0, sizeof *rdp);
    rdp->settings.color_image.width = rdp->settings.texture_image.width = 1;
    for (uint32_t i = 0; i < 3; i++)
        rdp->carry.noise[i] = (1U << (29 - i)) - 1;
}

static void wait_for_line(gp_rdp *rdp, uint8_t cycles, int32_t line) {
    rdp->phase = GP_RDP_WAITING;
    rdp->wait = cycles;
    rdp->line = line;
}

static void begin_sync(gp_rdp *rdp, uint8_t cycles) {
    rdp->primitive.is_load = false;
    wait_for_line(rdp, cycles, rdp->primitive.end_line);
}

void gp_rdp_begin_command(gp_rdp *rdp) {
    uint32_t op = gp_rdp_op_of(rdp->command[0]);
    rdp->commands++;
    gp_rdp_apply(&rdp->settings, rdp->command[0]);
    switch (gp_rdp_is_triangle(op) ? GP_RDP_TRIANGLE : op) {
    case GP_RDP_SYNC_LOAD: begin_sync(rdp, SYNC_LOAD_CYCLES); break;
    case GP_RDP_SYNC_TILE: begin_sync(rdp, SYNC_TILE_CYCLES); break;
    case GP_RDP_SYNC_PIPE:
    case GP_RDP_SYNC_FULL: begin_sync(rdp, SYNC_PIPE_CYCLES); break;
    case GP_RDP_TRIANGLE:
    case GP_RDP_TEXTURE_RECTANGLE:
    case GP_RDP_TEXTURE_RECTANGLE_FLIP:
    case GP_RDP_FILL_RECTANGLE:
        gp_rdp_begin_drawing(rdp);
        wait_for_line(rdp, DRAW_SETUP, rdp->primitive.first_line);
        break;
    case GP_RDP_LOAD_TLUT:
    case GP_RDP_LOAD_BLOCK:
    case GP_RDP_LOAD_TILE:
        rdp->hang = gp_rdp_begin_load(rdp);
        wait_for_line(rdp, LOAD_SETUP, rdp->primitive.first_line);
        if (rdp->hang)
            rdp->phase = GP_RDP_STUCK;
        break;
    default: break;
    }
}

static void take_word(gp_rdp *rdp, gp_rdp_pins *pins) {
    pins->takes_word = true;
    pins->word = rdp->command[rdp->command_words++] = rdp->fifo[rdp->fifo_taken++];
    rdp->flags |= GP_DP_PIPE_BUSY;
    if (rdp->command_words == gp_rdp_command_length(gp_rdp_op_of(rdp->command[0]))) {
        rdp->command_words = 0;
        gp_rdp_begin_command(rdp);
    }
}

static void begin_fetch(gp_rdp *rdp) {
    rdp->phase = GP_RDP_FETCHING;
    rdp->fetch_words = (uint8_t)smaller((rdp->limit - rdp->current) / 8, GP_RDP_FIFO_WORDS);
    rdp->fetch_sent = rdp->fifo_taken = rdp->fifo_filled = 0;
    rdp->fetches_dmem = rdp->flags & GP_DP_XBUS;
}

static void fetch(gp_rdp *rdp, gp_rdp_pins *pins) {
    if (rdp->fetch_sent < rdp->fetch_words) {
        pins->request = (gp_rdram_request){.valid = true,
                                           .last = rdp->fetch_sent + 1 == rdp->fetch_words,
                                           .from_dmem = rdp->fetches_dmem,
                                           .addr = rdp->current + 8 * rdp->fetch_sent};
        rdp->fetch_sent += pins->reply.ready;
    }
    if (pins->reply.returns)
        rdp->fifo[rdp->fifo_filled++] = pins->reply.data;
    if (rdp->fifo_filled == rdp->fetch_words) {
        rdp->current += 8 * rdp->fetch_words;
        rdp->phase = GP_RDP_BETWEEN_COMMANDS;
    }
}

static void begin_line(gp_rdp *rdp) {
    gp_rdp_span span;
    if (!find_span(rdp, &span)) {
        wait_for_line(rdp, EMPTY_LINE, rdp->line + 1);
        return;
    }
    rdp->hang = rdp->primitive.is_load ? GP_RDP_WORKING : gp_rdp_span_hang(&rdp->settings);
    rdp->phase = rdp->hang ? GP_RDP_STUCK : GP_RDP_IN_SPAN;
    rdp->beats.span = span;
}

static void count_down(gp_rdp *rdp, gp_rdp_pins *pins) {
    if (--rdp->wait)
        return;
    pins->irq = gp_rdp_op_of(rdp->command[0]) == GP_RDP_SYNC_FULL;
    if (pins->irq)
        rdp->flags &= ~GP_DP_PIPE_BUSY;
    go_to_line(rdp, rdp->line);
}

void gp_rdp_tick(gp_rdp *rdp, gp_rdp_pins *pins) {
    *pins = (gp_rdp_pins){.reply = pins->reply, .pixels = pins->pixels};
    gp_rdp_pass_cycles(rdp, 1);
    if (rdp->phase == GP_RDP_AT_LINE)
        begin_line(rdp);
    switch (rdp->phase) {
    case GP_RDP_BETWEEN_COMMANDS:
        if (rdp->flags & GP_DP_FREEZE)
            break;
        if (rdp->fifo_taken < rdp->fifo_filled)
            take_word(rdp, pins);
        else if (rdp->current < rdp->limit)
            begin_fetch(rdp);
        break;
    case GP_RDP_FETCHING: fetch(rdp, pins); break;
    case GP_RDP_WAITING: count_down(rdp, pins); break;
    case GP_RDP_IN_SPAN:
        if (gp_rdp_tick_span(rdp, pins))
            go_to_line(rdp, rdp->line + 1);
        break;
    default: break;
    }
}

void gp_rdp_tick_with(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, gp_rdp_pins *pins) {
    pins->reply = gp_rdram_port_reply(port);
    gp_rdp_tick(rdp, pins);
    gp_rdram_port_clock(port, memory, &pins->request);
}
