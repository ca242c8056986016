/* What the RDP holds. No pointers: a snapshot is a copy. */
#ifndef GOLDPIN_RDP_STATE_H
#define GOLDPIN_RDP_STATE_H

#include "goldpin/rdp_commands.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GP_RDP_TMEM_HALFWORDS = 2048,
    GP_RDP_FIFO_WORDS = 16,
    GP_RDP_SEGMENT_STEPS = 8,
    GP_RDP_SUBLINES = 4,
};

/* The attributes that a triangle interpolates start with the four channels of shade. */
enum { GP_RDP_S = GP_RDP_CHANNELS, GP_RDP_T, GP_RDP_W, GP_RDP_Z, GP_RDP_ATTRIBUTES };

/* The triangle, rectangle or load in hand. Positions and attributes have 16 bits of fraction. */
typedef struct {
    uint8_t tile, max_level;
    bool is_load, leftward; /* from the major edge */
    int32_t first_line, end_line;
    int32_t top, middle, bottom; /* sublines; the outer two are scissored */
    uint32_t x_high, x_middle, x_low, slope_high, slope_middle, slope_low; /* by subline */
    uint8_t latch_subline;                                                 /* for the attributes */
    uint32_t start[GP_RDP_ATTRIBUTES], along_edge[GP_RDP_ATTRIBUTES];
    uint32_t to_line_top[GP_RDP_ATTRIBUTES], per_x_fraction[GP_RDP_ATTRIBUTES];
    uint32_t per_step[GP_RDP_ATTRIBUTES], per_line[GP_RDP_ATTRIBUTES];
    int32_t per_quarter_x[GP_RDP_ATTRIBUTES], per_quarter_y[GP_RDP_ATTRIBUTES];
    uint16_t dz;
    uint8_t dz_exponent;
} gp_rdp_primitive;

/* What the settings ask of the pipeline. Derived from them as each primitive begins. */
typedef struct {
    bool reads_color, reads_z, writes_z;
    uint8_t hazards; /* GP_RDP_USES_NOISE and the like */
    uint8_t step_cycles, pixel_bytes;
    bool needs_lod, needs_shade, needs_texel[2], needs_next_texel, needs_next_pixel;
    uint8_t operands[2][GP_RDP_CHANNELS][GP_RDP_OPERANDS];
} gp_rdp_plan;

typedef struct {
    int32_t x; /* of the first step */
    uint32_t pixels, steps;
    uint32_t clipped;                       /* pixels between the major edge and the first step */
    uint32_t attributes[GP_RDP_ATTRIBUTES]; /* at the major edge */
    /* In quarters of a pixel, each subline covers from `left` up to but not `right`. */
    int32_t left[GP_RDP_SUBLINES], right[GP_RDP_SUBLINES];
    uint32_t address, z_address; /* of the first step */
} gp_rdp_span;

/* What one pixel leaves behind for the next. */
typedef struct {
    uint32_t noise[3];
    int32_t combined[GP_RDP_CHANNELS], memory[GP_RDP_CHANNELS], memory_dz;
} gp_rdp_carry;

/* The words of memory that hold one segment. */
typedef struct {
    uint8_t bytes[80], hidden[40];
    uint64_t written; /* a bit for each of the segment's bytes, the lowest in bit 0 */
} gp_rdp_span_buffer;

typedef struct {
    uint32_t address; /* of the segment's lowest byte */
    uint8_t words, first_word, buffer, image;
    bool writes;
} gp_rdp_burst;

/* The progress of a span. All 0 outside one. */
typedef struct {
    gp_rdp_span span;
    gp_rdp_span_buffer buffers[4][2]; /* by segment, for colour and Z */
    uint32_t beat, cycle, pipeline_cycles;
    gp_rdp_burst bursts[4];
    uint8_t burst_count, port_delay;
    uint8_t sending, sent_words, receiving, received_words;
} gp_rdp_beats;

typedef enum {
    GP_RDP_BETWEEN_COMMANDS,
    GP_RDP_FETCHING,
    GP_RDP_WAITING, /* in a sync, a set-up or an empty line */
    GP_RDP_AT_LINE,
    GP_RDP_IN_SPAN,
    GP_RDP_STUCK,
} gp_rdp_phase;

typedef struct {
    uint64_t cycle;
    uint64_t commands; /* begun so far; the last of them is in `command` while it runs */
    uint64_t command[GP_RDP_LONGEST_COMMAND];
    uint8_t command_words;
    uint8_t phase; /* gp_rdp_phase */
    uint8_t hang;  /* gp_rdp_hang */
    uint8_t wait;
    int32_t line;

    uint32_t start, end, current, limit;
    uint32_t flags;       /* those of DPC_STATUS that are stored */
    uint32_t counters[4]; /* from DPC_CLOCK on */
    uint64_t fifo[GP_RDP_FIFO_WORDS];
    uint8_t fifo_taken, fifo_filled, fetch_words, fetch_sent;
    bool fetches_dmem;

    gp_rdp_settings settings;
    gp_rdp_plan plan;
    gp_rdp_primitive primitive;
    gp_rdp_carry carry;
    gp_rdp_beats beats;
    uint16_t tmem[GP_RDP_TMEM_HALFWORDS];
    bool avoids_simd; /* set it after power-on to use the portable twin */
} gp_rdp;

#ifdef __cplusplus
}
#endif

#endif
