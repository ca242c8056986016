/* The fast path: draws a whole span in RDRAM itself, and then adds up its beats. If the
 * run may end before the span does, it goes a beat at a time. */
#include "../rdram_timing.h"
#include "segments.h"

/* Bursts of at most nine words, with every stall. The pipeline is never slower. */
static uint32_t longest_beat(const gp_rdp *rdp, const gp_rdram_port *port) {
    uint32_t bursts = 1U + rdp->plan.writes_z + rdp->plan.reads_color + rdp->plan.reads_z;
    uint32_t word = port->stall_state ? 1 + RDRAM_LONGEST_STALL : 1;
    return bursts * (RDRAM_LONGEST_OPENING + 9 * word) + GP_RDRAM_MAX_LATENCY + 2;
}

ALWAYS_INLINE uint32_t burst_cycles(gp_rdram_port *port, const layout *l, uint32_t segment,
                                    bool writes) {
    extent e = segment_extent(l, segment);
    return rdram_burst_cycles(port, e.address, words_of(e), writes);
}

static uint32_t span_cycles(const gp_rdp *rdp, gp_rdram_port *restrict port,
                            const gp_rdp_span *span, const layout *layouts,
                            const uint64_t *written) {
    const gp_rdp_plan *plan = &rdp->plan;
    uint32_t segments = segments_of(span), beats = beats_of(rdp, span), total = 0;
    for (uint32_t beat = 0; beat < beats; beat++) {
        uint32_t cycles = 1;
        if (beat >= WRITE_LAG && written[beat - WRITE_LAG]) {
            cycles +=
                write_delay(rdp) + burst_cycles(port, &layouts[COLOR], beat - WRITE_LAG, true);
            if (plan->writes_z)
                cycles += burst_cycles(port, &layouts[DEPTH], beat - WRITE_LAG, true);
        }
        if (beat < segments && (plan->reads_color || plan->reads_z)) {
            if (plan->reads_color)
                cycles += burst_cycles(port, &layouts[COLOR], beat, false);
            if (plan->reads_z)
                cycles += burst_cycles(port, &layouts[DEPTH], beat, false);
            cycles += port->latency;
        }
        uint32_t busy = beat >= 1 && beat <= segments ? pipeline_cycles(rdp, span, beat - 1) : 0;
        total += cycles > busy ? cycles : busy;
    }
    return total;
}

static bool is_inside(extent e, gp_rdram memory) {
    return e.address < memory.size && e.size <= memory.size - e.address;
}

/* Or else the span buffers make a difference: at memory's end, or where colour and Z overlap. */
static bool can_work_in_place(const gp_rdp *rdp, const layout *layouts, uint32_t segments,
                              gp_rdram memory) {
    extent color = padded_extent(&layouts[COLOR], 0, segments);
    extent z = padded_extent(&layouts[DEPTH], 0, segments);
    if (!is_inside(color, memory))
        return false;
    if (!rdp->plan.reads_z && !rdp->plan.writes_z)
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
            (uint64_t)beats_of(rdp, &span) * longest_beat(rdp, port) > cycles_left ||
            !can_work_in_place(rdp, layouts, segments, memory))
            return false;
        const window all = {memory.bytes, memory.hidden, 0}, images[IMAGES] = {all, all};
        uint64_t written[MOST_SEGMENTS];
        for (uint32_t segment = 0; segment < segments && rdp->primitive.is_load; segment++) {
            gp_rdp_load_segment(rdp, &span, segment, all);
            written[segment] = 0;
        }
        if (!rdp->primitive.is_load)
            datapath_of(rdp)->draw(rdp, &span, 0, segments, images, written, NULL);
        cycles = span_cycles(rdp, port, &span, layouts, written);
    } else if (cycles > cycles_left) {
        return false;
    }
    gp_rdp_pass_cycles(rdp, cycles);
    go_to_line(rdp, rdp->line + 1);
    return true;
}

static bool run_beat(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t cycles_left) {
    if (rdp->beats.cycle || longest_beat(rdp, port) > cycles_left)
        return false;
    gp_rdp_pass_cycles(rdp, gp_rdp_run_beat(rdp, port, memory));
    if (gp_rdp_end_beat(rdp))
        go_to_line(rdp, rdp->line + 1);
    return true;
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

gp_rdp_stop gp_rdp_run(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t end_cycle) {
    gp_rdp_pins pins = {0};
    while (!rdp->hang) {
        if (rdp->cycle >= end_cycle)
            return GP_RDP_REACHED_CYCLE;
        if (gp_rdp_at_rest(rdp))
            return GP_RDP_AT_REST;
        uint64_t cycles_left = end_cycle - rdp->cycle;
        if (rdp->phase == GP_RDP_AT_LINE && run_line(rdp, port, memory, cycles_left))
            continue;
        if (rdp->phase == GP_RDP_IN_SPAN && run_beat(rdp, port, memory, cycles_left))
            continue;
        if (rdp->phase == GP_RDP_WAITING && rdp->wait > 1 && rdp->wait <= cycles_left) {
            gp_rdp_pass_cycles(rdp, rdp->wait - 1U);
            rdp->wait = 1;
        }
        bool was_fetching = rdp->phase == GP_RDP_FETCHING;
        gp_rdp_tick_with(rdp, port, memory, &pins);
        if (pins.irq)
            return GP_RDP_RAISED_IRQ;
        if (was_fetching && !transfer_is_running(rdp))
            return GP_RDP_FETCHED;
    }
    return GP_RDP_HAS_HUNG;
}
