/* The fast path: blocks.c works out a block's schedule once, execute.h runs block after block, and
 * run.c joins the two. */
#ifndef RSP_FAST_H
#define RSP_FAST_H

#include "../internal.h"

/* So that its accesses fit a word. */
enum { LONGEST_BLOCK = 64 };

/* A step's kind is a gp_rsp_op or one of these. A block ends with a branch, MTC0, ONWARD or STOP.
 */
enum { STEP_ONWARD = GP_RSP_OPS - 3, STEP_STOP, STEP_WAIT };

/* A run stops before BREAK, and before a COP0 register whose number is this or more. */
typedef enum { REACH_NO_COP0 = 0, REACH_SP = SP_REGISTER_COUNT, REACH_ALL = 16 } rsp_reach;

/* DMA lags behind the instructions until one of them could tell. */
typedef struct {
    uint64_t cycle;        /* the first that it has yet to take */
    uint64_t accesses;     /* a bit for each cycle from then on that loads or stores */
    uint64_t steady_until; /* no transfer starts or ends before this cycle */
    uint64_t horizon;      /* a block that ends before this cycle has only to add its accesses */
    uint32_t first, size;  /* the addresses from which an access may reach bytes yet to move */
    uint32_t first_word, words; /* of IMEM, yet to be overwritten */
} rsp_dma_lag;

typedef struct {
    gp_rsp *rsp;
    gp_rdram rdram;
    uint64_t end_cycle;
    rsp_dma_lag dma;
    /* The last block that began with WAIT, and when it ended. */
    const gp_rsp_block *waiting;
    uint64_t waited_until;
} rsp_run;

/* How the last block ended: with a register's target, or one of these. */
enum { WAY_STRAIGHT = GP_RSP_MEMORY_SIZE, WAY_TAKEN, WAY_STOPPED };

typedef struct {
    gp_rsp_block *block;
    uint32_t way;
} rsp_exit;

/* Runs a block that fits, and those that it is known to lead to while they fit. It leaves the
 * place to the caller. */
rsp_exit gp_rsp_execute_portable(rsp_run *run, gp_rsp_block *block);
rsp_exit gp_rsp_execute_avx2(rsp_run *run, gp_rsp_block *block);

/* blocks.c: a block of at most `cycles` that starts here. `from` is then known to lead to it. */
gp_rsp_block *gp_rsp_block_at(gp_rsp *rsp, const gp_rsp_place *place, rsp_reach reach,
                              uint64_t cycles, rsp_exit from);

/* run.c */
void gp_rsp_catch_up(rsp_run *run, uint64_t cycle);
/* Readies DMA for a block that would start in this cycle. Returns whether it fits and is sound. */
bool gp_rsp_may_enter(rsp_run *run, const gp_rsp_block *block, uint64_t cycle);
/* An MTC0 in the cycle before this one. Returns whether blocks may go on. */
bool gp_rsp_land_write(rsp_run *run, uint64_t cycle, uint32_t number, uint32_t value);

static inline uint32_t rsp_jump_key(const gp_rsp_block *block, uint32_t target) {
    return (uint32_t)block->first_step << 16 | target;
}

static inline gp_rsp_jump *rsp_jump_of(gp_rsp_cache *cache, uint32_t key) {
    return &cache->index.jumps[(key * 0x9E3779B1U >> 22) % GP_RSP_HASHES];
}

#endif
