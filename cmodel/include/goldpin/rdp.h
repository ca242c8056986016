/* The N64's rasterizer, one clock per tick. docs/rdp-schedule.md gives the schedule.
 *
 *                +-------+
 *   gp_rdp_read  |       | --> request    to RDRAM or DMEM
 *   gp_rdp_write |  rdp  | <-- reply
 *                |       | --> irq, the word taken, the segment drawn
 *                +-------+
 *
 *   static gp_rdp rdp;
 *   gp_rdram_port port;
 *   gp_rdp_power(&rdp);
 *   gp_rdram_port_power(&port, 0);
 *   gp_rdp_write(&rdp, GP_DPC_START, list);
 *   gp_rdp_write(&rdp, GP_DPC_END, list + size);
 *   while (gp_rdp_run(&rdp, &port, memory, UINT64_MAX) == GP_RDP_FETCHED)
 *       continue;                                      to Sync Full, by the fast path
 */
#ifndef GOLDPIN_RDP_H
#define GOLDPIN_RDP_H

#include "goldpin/rdp_commands.h"
#include "goldpin/rdp_state.h"
#include "goldpin/rdram.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The byte address of each is four times its number. */
typedef enum {
    GP_DPC_START,
    GP_DPC_END,
    GP_DPC_CURRENT,
    GP_DPC_STATUS,
    GP_DPC_CLOCK,
    GP_DPC_CMD_BUSY,
    GP_DPC_PIPE_BUSY,
    GP_DPC_TMEM_BUSY,
} gp_dpc_register;

/* DPC_STATUS as it is read, and then as it is written. */
enum {
    GP_DP_XBUS = 1 << 0,
    GP_DP_FREEZE = 1 << 1,
    GP_DP_FLUSH = 1 << 2,
    GP_DP_GCLK = 1 << 3,
    GP_DP_TMEM_BUSY = 1 << 4,
    GP_DP_PIPE_BUSY = 1 << 5,
    GP_DP_CMD_BUSY = 1 << 6,
    GP_DP_CBUF_READY = 1 << 7,
    GP_DP_DMA_BUSY = 1 << 8,
    GP_DP_END_PENDING = 1 << 9,
    GP_DP_START_PENDING = 1 << 10,

    GP_DP_CLEAR_XBUS = 1 << 0,
    GP_DP_SET_XBUS = 1 << 1,
    GP_DP_CLEAR_FREEZE = 1 << 2,
    GP_DP_SET_FREEZE = 1 << 3,
    GP_DP_CLEAR_FLUSH = 1 << 4,
    GP_DP_SET_FLUSH = 1 << 5,
    GP_DP_CLEAR_TMEM_COUNT = 1 << 6,
    GP_DP_CLEAR_PIPE_COUNT = 1 << 7,
    GP_DP_CLEAR_CMD_COUNT = 1 << 8,
    GP_DP_CLEAR_CLOCK = 1 << 9,
};

typedef enum {
    GP_RDP_WORKING,
    GP_RDP_HUNG_FILL_4_BIT,
    GP_RDP_HUNG_FILL_READS,
    GP_RDP_HUNG_FILL_Z_UPDATE,
    GP_RDP_HUNG_COPY_32_BIT,
    GP_RDP_HUNG_LOAD_4_BIT,
    GP_RDP_HUNG_TLUT_ROWS,
} gp_rdp_hang;

/* What a primitive's pixels depend on that a console would not repeat, or that is our choice. */
enum {
    GP_RDP_USES_NOISE = 1 << 0,
    GP_RDP_USES_STALE_COMBINED = 1 << 1, /* COMBINED in the first cycle */
    GP_RDP_USES_STALE_MEMORY = 1 << 2,   /* in the first of two cycles, or without image read */
};

/* One pixel's value after each stage, in 1-cycle or 2-cycle mode. */
typedef struct {
    uint8_t samples; /* covered: two bits for each subline, the first in the top bits */
    uint8_t shade[GP_RDP_CHANNELS];
    uint32_t z;   /* 15.3 */
    int16_t s, t; /* 10.5, after perspective; these down to `texel` are 0 if nothing uses them */
    uint16_t lod_fraction;
    uint8_t tile[2];
    uint16_t texel[2][GP_RDP_CHANNELS];    /* 9 bits */
    uint16_t combined[2][GP_RDP_CHANNELS]; /* 9 bits; 1-cycle mode has only the second */
    uint8_t pixel[GP_RDP_CHANNELS];        /* clamped, keyed and with its final alpha */
    uint8_t coverage, compared_alpha;
    uint8_t memory[3], memory_coverage;
    uint32_t memory_z;
    bool passes_z, passes_alpha, passes_coverage, blends;
    uint8_t blended[3], dithered[3], new_coverage;
} gp_rdp_pixel;

/* The steps that went through the pipeline in a cycle: all of a segment, as its beat begins. */
typedef struct {
    uint8_t steps; /* 0 in any other cycle */
    bool leftward;
    uint16_t x, y;  /* of the first pixel */
    uint8_t pixels; /* which is more than `steps` in fill and copy modes */
    /* The image's bytes that these pixels take, or that a load reads, from the lowest address. */
    uint32_t address, size;
    uint64_t written;   /* a bit for each of those bytes, the first in bit 0 */
    uint32_t z_address; /* likewise, with two bytes for each pixel */
} gp_rdp_segment;

typedef struct {
    /* In */
    gp_rdram_reply reply;
    gp_rdp_pixel *pixels; /* NULL, or room for a segment's, to be filled in the order drawn */
    /* Out */
    gp_rdram_request request;
    bool irq, takes_word;
    uint64_t word;
    gp_rdp_segment segment;
} gp_rdp_pins;

void gp_rdp_power(gp_rdp *rdp);

/* Read before a cycle's tick, and write after it. */
uint32_t gp_rdp_read(const gp_rdp *rdp, gp_dpc_register which);
void gp_rdp_write(gp_rdp *rdp, gp_dpc_register which, uint32_t value);

void gp_rdp_tick(gp_rdp *rdp, gp_rdp_pins *pins);

/* A tick of both the RDP and its port to memory. */
void gp_rdp_tick_with(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, gp_rdp_pins *pins);

/* Nothing but the counters will change until a register is written. A hung RDP is at rest. */
bool gp_rdp_at_rest(const gp_rdp *rdp);

/* What the registers do over cycles in which the phase does not change, as when at rest. */
void gp_rdp_pass_cycles(gp_rdp *rdp, uint32_t cycles);

typedef enum {
    GP_RDP_REACHED_CYCLE,
    GP_RDP_FETCHED, /* CURRENT has just reached the transfer's limit */
    GP_RDP_RAISED_IRQ,
    GP_RDP_AT_REST,
    GP_RDP_HAS_HUNG,
} gp_rdp_stop;

/* The same as gp_rdp_tick_with() until one of those, only faster. */
gp_rdp_stop gp_rdp_run(gp_rdp *rdp, gp_rdram_port *port, gp_rdram memory, uint64_t end_cycle);

#ifdef __cplusplus
}
#endif

#endif
