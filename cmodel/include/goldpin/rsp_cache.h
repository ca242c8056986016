/* What the RSP's fast path has worked out from IMEM. It is the library's own business, and is here
 * only so that the caller can own its memory. All zeros is an empty cache. */
#ifndef GOLDPIN_RSP_CACHE_H
#define GOLDPIN_RSP_CACHE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All that the schedule remembers between two cycles: the fields of gp_rsp with these names. */
typedef struct {
    uint64_t written[3];
    uint16_t pc, target;
    bool in_delay_slot, jumps, in_bubble, odd_target;
} gp_rsp_place;

/* An instruction that has an effect, or the end of a block. */
typedef struct {
    uint16_t kind;
    uint8_t s, t, d, e;
    uint8_t cycle; /* within its block */
    int16_t immediate;
} gp_rsp_step;

/* The cycles from one place up to the next choice of way. They are the same each time. */
typedef struct {
    uint16_t next[2]; /* by whether the branch is taken; 0 until known */
    uint16_t first_step;
    uint16_t same_hash;
    uint16_t lowest, highest; /* of the words of IMEM that it was made from */
    uint8_t cycles, instructions, reach;
    bool
        watches_dma; /* it reads what a transfer changes as it goes: DMEM, an address or a length */
    uint64_t accesses; /* a bit for each cycle that loads or stores */
    gp_rsp_place start, end;
} gp_rsp_block;

/* Where a block that ends with JR or JALR has led. */
typedef struct {
    uint32_t block_and_target;
    uint16_t next;
} gp_rsp_jump;

enum { GP_RSP_BLOCKS = 2048, GP_RSP_STEPS = 10240, GP_RSP_HASHES = 1024 };

typedef struct {
    bool avoids_simd; /* set it after power-on to use the portable twin */
    struct {
        uint16_t blocks, steps;   /* in use */
        bool is_in_a_block[1024]; /* by IMEM's words */
        uint16_t by_hash[GP_RSP_HASHES];
        gp_rsp_jump jumps[GP_RSP_HASHES];
    } index;
    gp_rsp_block blocks[GP_RSP_BLOCKS]; /* the first is for a block that is not kept */
    gp_rsp_step steps[GP_RSP_STEPS];
} gp_rsp_cache;

#ifdef __cplusplus
}
#endif

#endif
