/* What a log of instructions lets one believe of DMEM, which DMA and the CPU change unseen. */
#ifndef CHECK_N64_RSP_DMEM_H
#define CHECK_N64_RSP_DMEM_H

#include "check/n64/rsp_belief.h"

typedef struct {
    bool moving[GP_RSP_MEMORY_SIZE]; /* a DMA may be writing there */
    bool dma_may_run, dma_wrote_imem;
    bool knows_dma_addr;
    uint32_t dma_addr;
    uint32_t wary; /* instructions for which a DMA from before the capture may last */
    /* For each load in IMEM, its last address, and `stores` at that time. */
    struct {
        uint16_t addr;
        uint64_t stores;
    } loads[GP_RSP_WORDS];
    uint64_t stores; /* from 1 */
} dmem_watch;

/* Whether the last instruction loads again what it loaded before, with no store between. */
bool dmem_is_polled(const dmem_watch *w, const rsp_belief *b);

/* The address of the byte that a store puts at a place modulo 16. */
uint32_t dmem_store_address(const gp_rsp_pins *pins, uint32_t place);

/* Once the registers are as the line shows them: learns from its loads, stores and COP0. */
void dmem_follow(dmem_watch *w, rsp_belief *b, const rsp_log_line *line, bool knows_address);

#endif
