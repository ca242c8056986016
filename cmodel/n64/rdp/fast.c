/* The fast path: draws a primitive or a span in RDRAM itself, and then adds up its beats. If the
 * run may end before the span does, it goes a beat at a time. */
#include "../rdram_timing.h"
#include "lines.h"

/* Or else the span buffers make a difference: at memory's end, or where colour and Z overlap. */
static bool can_work_in_place(const gp_rdp *rdp, const layout *layouts, uint32_t segments,
                              gp_rdram memory) {
    extent color = padded_extent(&layouts[COLOR], 0, segments);
    extent z = padded_extent(&layouts[DEPTH], 0, segments);
    if (!is_inside(color, memory))
        return false;
    if (!uses_z(&rdp->plan))
        return true;
    /* Even a byte apart they may share hidden bits. */
    return is_inside(z, memory) &&
           (z.address + z.size < color.address || color.address + color.size < z.address);
}

static bool run_line(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t cycles_left) {
    gp_rdp_span span;
    uint32_t cycles = EMPTY_LINE;
    if (find_span(rdp, &span)) {
        const layout layouts[IMAGES] = {layout_of(rdp, &span, COLOR), layout_of(rdp, &span, DEPTH)};
        uint32_t segments = segments_of(&span);
        if ((!rdp->primitive.is_load && gp_rdp_span_hang(&rdp->settings)) ||
            (uint64_t)beats_of(rdp, &span) * gp_rdp_longest_beat(rdp, port) > cycles_left ||
            !can_work_in_place(rdp, layouts, segments, memory))
            return false;
        span_trace trace;
        begin_trace(&trace, &span);
        for (uint32_t segment = 0; segment < segments && rdp->primitive.is_load; segment++)
            gp_rdp_load_segment(rdp, &span, segment, (window){memory.bytes, memory.hidden, 0});
        if (!rdp->primitive.is_load)
            datapath_of(rdp)->draw_span(rdp, &span, memory, &trace);
        cycles = gp_rdp_trace_cycles(rdp, port, &trace, 1);
    } else if (cycles > cycles_left) {
        return false;
    }
    gp_rdp_pass_cycles(rdp, cycles);
    go_to_line(rdp, rdp->line + 1);
    return true;
}

static bool run_beat(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t cycles_left) {
    if (rdp->beats.cycle || gp_rdp_longest_beat(rdp, port) > cycles_left)
        return false;
    gp_rdp_pass_cycles(rdp, gp_rdp_run_beat(rdp, port, memory));
    if (gp_rdp_end_beat(rdp))
        go_to_line(rdp, rdp->line + 1);
    return true;
}

/* A fetch that has not begun, on a port that does not stall. */
static bool run_fetch(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t cycles_left) {
    uint32_t cycles = rdp->fetch_words + port->latency;
    if (rdp->fetch_sent || port->in_burst || port->stall_state ||
        cycles + RDRAM_LONGEST_OPENING > cycles_left)
        return false;
    cycles += rdp->fetches_dmem ? DMEM_OPENING : rdram_open(port, rdp->current, false);
    /* CMD_BUSY counts from the first word's arrival. */
    gp_rdp_pass_cycles(rdp, cycles - (rdp->fetch_words - 1U));
    rdp->fetch_sent = rdp->fifo_filled = rdp->fetch_words;
    gp_rdp_pass_cycles(rdp, rdp->fetch_words - 1U);
    for (uint32_t i = 0; i < rdp->fetch_words; i++, rdp->current += 8)
        rdp->fifo[i] = rdram_word(memory, rdp->current, rdp->fetches_dmem);
    rdp->phase = GP_RDP_BETWEEN_COMMANDS;
    return true;
}

/* Those of a command's words that are neither its first nor its last. */
static bool take_words(gp_rdp *rdp, uint64_t cycles_left) {
    if (!rdp->command_words || (rdp->flags & (GP_DP_FREEZE | GP_DP_PIPE_BUSY)) != GP_DP_PIPE_BUSY)
        return false;
    uint32_t count =
        smaller(gp_rdp_command_length(gp_rdp_op_of(rdp->command[0])) - 1 - rdp->command_words,
                rdp->fifo_filled - rdp->fifo_taken);
    if (!count || count > cycles_left)
        return false;
    gp_rdp_pass_cycles(rdp, count);
    while (count--)
        rdp->command[rdp->command_words++] = rdp->fifo[rdp->fifo_taken++];
    return true;
}

/* Returns whether it found a way past some cycles without ticking. */
static bool leap(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t end_cycle,
                 gp_rdp_team *team) {
    uint64_t cycles_left = end_cycle - rdp->cycle;
    switch (rdp->phase) {
    case GP_RDP_BETWEEN_COMMANDS: return take_words(rdp, cycles_left);
    case GP_RDP_FETCHING: return run_fetch(rdp, port, memory, cycles_left);
    case GP_RDP_IN_SPAN: return run_beat(rdp, port, memory, cycles_left);
    case GP_RDP_AT_LINE:
        if (!rdp->primitive.is_load && team)
            gp_rdp_run_lines_in_team(rdp, port, memory, cycles_left, team);
        else if (!rdp->primitive.is_load)
            gp_rdp_run_lines(rdp, port, memory, cycles_left);
        return rdp->phase != GP_RDP_AT_LINE || run_line(rdp, port, memory, end_cycle - rdp->cycle);
    case GP_RDP_WAITING:
        if (rdp->wait > 1 && rdp->wait <= cycles_left) {
            gp_rdp_pass_cycles(rdp, rdp->wait - 1U);
            rdp->wait = 1;
        }
        return false;
    default: return false;
    }
}

bool gp_rdp_at_rest(const gp_rdp *rdp) {
    if (rdp->phase != GP_RDP_BETWEEN_COMMANDS && !rdp->hang)
        return false;
    bool running = transfer_is_running(rdp);
    if (rdp->flags & GP_DP_FLUSH) {
        if (rdp->limit != rdp->current || (rdp->flags & GP_DP_START_PENDING))
            return false;
    } else if ((rdp->flags & GP_DP_END_PENDING) && !running) {
        return false;
    }
    return rdp->hang || (rdp->flags & GP_DP_FREEZE) ||
           (!running && rdp->fifo_taken == rdp->fifo_filled);
}

gp_rdp_stop gp_rdp_run_in_team(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory,
                               uint64_t end_cycle, gp_rdp_team *team) {
    gp_rdp_pins pins = {0};
    while (!rdp->hang) {
        if (rdp->cycle >= end_cycle)
            return GP_RDP_REACHED_CYCLE;
        if (gp_rdp_at_rest(rdp))
            return GP_RDP_AT_REST;
        bool was_fetching = rdp->phase == GP_RDP_FETCHING;
        if (!leap(rdp, port, memory, end_cycle, team))
            gp_rdp_tick_with(rdp, port, memory, &pins);
        if (pins.irq)
            return GP_RDP_RAISED_IRQ;
        if (was_fetching && !transfer_is_running(rdp))
            return GP_RDP_FETCHED;
    }
    return GP_RDP_HAS_HUNG;
}

gp_rdp_stop gp_rdp_run(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t end_cycle) {
    return gp_rdp_run_in_team(rdp, port, memory, end_cycle, NULL);
}
