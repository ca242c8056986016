#ifndef RDP_INTERNAL_H
#define RDP_INTERNAL_H

#include "../../inline.h"
#include "goldpin/rdp.h"

#include <string.h>

enum { STEPS = GP_RDP_SEGMENT_STEPS, WIDEST_SPAN = 1024, MOST_LINES = 1024 };
enum { COLOR, DEPTH, IMAGES };

/* The schedule's constants, in cycles; and the beats between a segment's read and its write. */
enum { DRAW_SETUP = 40, LOAD_SETUP = 4, EMPTY_LINE = 4, DRAIN = 8, WRITE_LAG = 3 };

/* The combiner's inputs. Each of the first nine has four channels. */
enum {
    IN_COMBINED = 0,
    IN_TEXEL0 = 4,
    IN_TEXEL1 = 8,
    IN_NEXT_TEXEL = 12,
    IN_SHADE = 16,
    IN_PRIM = 20,
    IN_ENV = 24,
    IN_KEY_CENTER = 28,
    IN_KEY_SCALE = 32,
    IN_ONE = 36,
    IN_ZERO,
    IN_NOISE,
    IN_K4,
    IN_K5,
    IN_LOD_FRACTION,
    IN_PRIM_LOD_FRACTION,
    INPUTS
};

static inline uint32_t field(uint64_t word, uint32_t lowest_bit, uint32_t bits) {
    return (uint32_t)(word >> lowest_bit & ((UINT64_C(1) << bits) - 1));
}

static inline int32_t sign_extend(uint32_t value, uint32_t bits) {
    return (int32_t)(value << (32 - bits)) >> (32 - bits);
}

static inline uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline bool draws_pixels(const gp_rdp *rdp) {
    return !rdp->primitive.is_load && rdp->settings.modes.cycle_type <= GP_RDP_TWO_CYCLE;
}

static inline bool uses_z(const gp_rdp_plan *plan) {
    return plan->reads_z || plan->writes_z;
}

static inline uint32_t segments_of(const gp_rdp_span *span) {
    return (span->steps + STEPS - 1) / STEPS;
}

static inline uint32_t steps_in(const gp_rdp_span *span, uint32_t segment) {
    return smaller(span->steps - segment * STEPS, STEPS);
}

/* Memory from `base` on: all of RDRAM, or a span buffer. */
typedef struct {
    uint8_t *bytes, *hidden;
    uint32_t base;
} window;

/* All that a line's timing depends on. An empty line has no steps. */
typedef struct {
    uint32_t address, z_address;
    uint16_t steps, pixels;
    uint64_t written[WIDEST_SPAN / STEPS / 64]; /* a bit for each segment */
} span_trace;

static inline void begin_trace(span_trace *trace, const gp_rdp_span *span) {
    trace->address = span->address;
    trace->z_address = span->z_address;
    trace->steps = (uint16_t)span->steps;
    trace->pixels = (uint16_t)span->pixels;
    memset(trace->written, 0, sizeof trace->written);
}

static inline gp_rdp_span span_of(const span_trace *t) {
    return (gp_rdp_span){
        .pixels = t->pixels, .steps = t->steps, .address = t->address, .z_address = t->z_address};
}

static inline void note_written(span_trace *trace, uint32_t segment) {
    trace->written[segment / 64] |= UINT64_C(1) << segment % 64;
}

static inline bool was_written(const span_trace *trace, uint32_t segment) {
    return trace->written[segment / 64] >> segment % 64 & 1;
}

static inline bool wrote_any(const span_trace *trace) {
    return trace->written[0] | trace->written[1];
}

/* Of the lines from `first` to `end`, a band of `height` in every `period`, `offset` into it. */
typedef struct {
    int32_t first, end, period, offset, height;
} line_set;

/* The datapath is compiled once for any host and once for AVX2. */
typedef struct {
    /* Returns whether the line has a span. */
    bool (*walk)(const gp_rdp *rdp, int32_t line, gp_rdp_span *span);
    /* One segment, through every stage. It may rewrite unchanged what its missing steps would take.
     * Returns a bit for each pixel written, in the order drawn; or for each byte, in fill and copy
     * modes. */
    uint64_t (*draw)(gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, const window *images,
                     gp_rdp_pixel *pixels);
    /* The same for all of a span's segments in RDRAM, only faster. */
    void (*draw_span)(gp_rdp *rdp, const gp_rdp_span *span, gp_rdram memory, span_trace *trace);
    /* For independent lines. It touches no other row, moves `rdp->line`, and does not keep the
     * carry. Returns the end of the traces, of which each line leaves one. */
    span_trace *(*draw_lines)(gp_rdp *rdp, line_set lines, gp_rdram memory, span_trace *traces);
} datapath;

extern const datapath gp_rdp_portable_datapath, gp_rdp_avx2_datapath;

static inline const datapath *datapath_of(const gp_rdp *rdp) {
#ifdef __x86_64__
    if (!rdp->avoids_simd && __builtin_cpu_supports("avx2"))
        return &gp_rdp_avx2_datapath;
#endif
    (void)rdp;
    return &gp_rdp_portable_datapath;
}

/* rdp.c. For the words in `command`. */
void gp_rdp_begin_command(gp_rdp *rdp);

/* plan.c */
void gp_rdp_make_plan(gp_rdp *rdp);
gp_rdp_hang gp_rdp_span_hang(const gp_rdp_settings *settings);

/* primitive.c */
void gp_rdp_begin_drawing(gp_rdp *rdp);

/* load.c */
gp_rdp_hang gp_rdp_begin_load(gp_rdp *rdp);
bool gp_rdp_load_row(const gp_rdp *rdp, gp_rdp_span *span);
void gp_rdp_load_segment(gp_rdp *rdp, const gp_rdp_span *span, uint32_t segment, window texture);

static inline bool find_span(const gp_rdp *rdp, gp_rdp_span *span) {
    return rdp->primitive.is_load ? gp_rdp_load_row(rdp, span)
                                  : datapath_of(rdp)->walk(rdp, rdp->line, span);
}

/* beats.c. Returns whether that was the span's last cycle. */
bool gp_rdp_tick_span(gp_rdp *rdp, gp_rdp_pins *pins);
/* All of a beat at once, but for its end. Returns its cycles. */
uint32_t gp_rdp_run_beat(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory);
/* Returns whether the span has ended too. */
bool gp_rdp_end_beat(gp_rdp *rdp);

/* timing.c */
uint32_t gp_rdp_longest_beat(const gp_rdp *rdp, const gp_rdram_port *port);
/* What that many lines of the primitive in hand take. It moves the port on. */
uint32_t gp_rdp_trace_cycles(const gp_rdp *rdp, gp_rdram_port *port, const span_trace *traces,
                             uint32_t count);

static inline bool transfer_is_running(const gp_rdp *rdp) {
    return rdp->current < rdp->limit || rdp->phase == GP_RDP_FETCHING;
}

static inline void go_to_line(gp_rdp *rdp, int32_t line) {
    rdp->line = line;
    rdp->phase = line < rdp->primitive.end_line ? GP_RDP_AT_LINE : GP_RDP_BETWEEN_COMMANDS;
}

#endif
