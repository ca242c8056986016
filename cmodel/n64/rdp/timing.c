/* The fast path's sum of a span's beats. */
#include "../rdram_timing.h"
#include "segments.h"

/* Bursts of at most nine words, with every stall. The pipeline is never slower. */
uint32_t gp_rdp_longest_beat(const gp_rdp *rdp, const gp_rdram_port *port) {
    uint32_t bursts = 1U + rdp->plan.writes_z + rdp->plan.reads_color + rdp->plan.reads_z;
    uint32_t word = port->stall_state ? 1 + RDRAM_LONGEST_STALL : 1;
    return bursts * (RDRAM_LONGEST_OPENING + 9 * word) + GP_RDRAM_MAX_LATENCY + 2;
}

ALWAYS_INLINE uint32_t burst_cycles(gp_rdram_port *port, const layout *l, uint32_t segment,
                                    bool writes) {
    extent e = segment_extent(l, segment);
    return rdram_burst_cycles(port, e.address, words_of(e), writes);
}

static uint32_t cycles_by_bursts(const gp_rdp *rdp, gp_rdram_port *restrict port,
                                 const span_trace *trace) {
    const gp_rdp_span span = span_of(trace);
    const layout color = layout_of(rdp, &span, COLOR), z = layout_of(rdp, &span, DEPTH);
    const gp_rdp_plan *plan = &rdp->plan;
    uint32_t segments = segments_of(&span), beats = beats_of(rdp, &span), total = 0;
    for (uint32_t beat = 0; beat < beats; beat++) {
        uint32_t cycles = 1;
        if (beat >= WRITE_LAG && !rdp->primitive.is_load && was_written(trace, beat - WRITE_LAG)) {
            cycles += write_delay(rdp) + burst_cycles(port, &color, beat - WRITE_LAG, true);
            if (plan->writes_z)
                cycles += burst_cycles(port, &z, beat - WRITE_LAG, true);
        }
        if (beat < segments && (plan->reads_color || plan->reads_z)) {
            if (plan->reads_color)
                cycles += burst_cycles(port, &color, beat, false);
            if (plan->reads_z)
                cycles += burst_cycles(port, &z, beat, false);
            cycles += port->latency;
        }
        uint32_t busy = beat >= 1 && beat <= segments ? pipeline_cycles(rdp, &span, beat - 1) : 0;
        total += cycles > busy ? cycles : busy;
    }
    return total;
}

/* A span in one image. Whole segments are a multiple of a word long, so all take as many. */
typedef struct {
    uint32_t row, words, last_words;
    bool keeps_to_row;
} stream;

ALWAYS_INLINE stream stream_of(const layout *l, uint32_t segments) {
    extent first = segment_extent(l, 0), last = segment_extent(l, segments - 1);
    return (stream){rdram_row(first.address), words_of(first), words_of(last),
                    rdram_row(first.address) == rdram_row(last.address)};
}

/* What a beat's bursts in one direction add up to, once their rows are open. */
typedef struct {
    uint32_t clocks, cycles, last_cycles;
} burst_sum;

ALWAYS_INLINE burst_sum sum_of(stream color, bool has_color, stream z, bool has_z, uint32_t clocks,
                               uint32_t delay) {
    return (burst_sum){(has_color + has_z) * clocks,
                       delay + has_color * color.words + has_z * z.words,
                       delay + has_color * color.last_words + has_z * z.last_words};
}

typedef struct {
    uint32_t total, spare_clocks;
} tally;

ALWAYS_INLINE void add_beat(tally *t, uint32_t clocks, uint32_t cycles, uint32_t busy) {
    clocks += t->spare_clocks;
    t->spare_clocks = clocks % RDRAM_CLOCKS_PER_CYCLE;
    cycles += 1 + clocks / RDRAM_CLOCKS_PER_CYCLE;
    t->total += cycles > busy ? cycles : busy;
}

/* For a span whose first reads open every row that it needs, on a port that does not stall. */
ALWAYS_INLINE uint32_t cycles_in_open_rows(const gp_rdp *rdp, gp_rdram_port *restrict port,
                                           const gp_rdp_span *span, uint64_t written, stream color,
                                           stream z) {
    const gp_rdp_plan *plan = &rdp->plan;
    burst_sum reads = sum_of(color, true, z, plan->reads_z, RDRAM_READ_CLOCKS, port->latency);
    burst_sum writes = sum_of(color, true, z, plan->writes_z, RDRAM_WRITE_CLOCKS, write_delay(rdp));
    uint32_t last = segments_of(span) - 1, busy = (STEPS + plan->reads_z) * plan->step_cycles;
    uint32_t opening = port->wrote_last + rdram_change_row(port, color.row, false);
    if (plan->reads_z)
        opening += rdram_change_row(port, z.row, false);
    tally t = {0, port->spare_clocks};
    add_beat(&t, opening + reads.clocks, reads.cycles, 0);

    uint64_t due = written << (WRITE_LAG - 1);
    for (uint32_t beat = 1; beat <= last; beat++, due >>= 1) {
        uint32_t wrote = -(uint32_t)(due & 1);
        add_beat(&t, reads.clocks + ((writes.clocks + 1) & wrote),
                 (beat == last ? reads.last_cycles : reads.cycles) + (writes.cycles & wrote), busy);
    }
    port->wrote_last = due != 0;
    for (uint32_t lag = 1; lag <= WRITE_LAG; lag++, due >>= 1) {
        uint32_t wrote = -(uint32_t)(due & 1);
        add_beat(&t, writes.clocks & wrote,
                 (lag == WRITE_LAG ? writes.last_cycles : writes.cycles) & wrote,
                 lag == 1 ? pipeline_cycles(rdp, span, last) : 0);
    }
    port->spare_clocks = (uint8_t)t.spare_clocks;
    port->dirty[rdram_bank(color.row)] |= written != 0;
    port->dirty[rdram_bank(z.row)] |= written && plan->writes_z;
    return t.total;
}

uint32_t gp_rdp_trace_cycles(const gp_rdp *rdp, gp_rdram_port *restrict port,
                             const span_trace *traces, uint32_t count) {
    const gp_rdp_plan *plan = &rdp->plan;
    bool reads_first = draws_pixels(rdp) && plan->reads_color &&
                       (plan->reads_z || !plan->writes_z) && !port->stall_state;
    uint32_t total = 0;
    for (const span_trace *trace = traces; trace < traces + count; trace++) {
        const gp_rdp_span span = span_of(trace);
        uint32_t segments = segments_of(&span);
        if (!segments) {
            total += EMPTY_LINE;
            continue;
        }
        if (reads_first && segments <= 64 - WRITE_LAG) {
            const layout layouts[IMAGES] = {layout_of(rdp, &span, COLOR),
                                            layout_of(rdp, &span, DEPTH)};
            stream color = stream_of(&layouts[COLOR], segments);
            stream z = stream_of(&layouts[DEPTH], segments);
            if (color.keeps_to_row &&
                (!plan->reads_z ||
                 (z.keeps_to_row && rdram_bank(z.row) != rdram_bank(color.row)))) {
                total += cycles_in_open_rows(rdp, port, &span, trace->written[0], color, z);
                continue;
            }
        }
        total += cycles_by_bursts(rdp, port, trace);
    }
    return total;
}
