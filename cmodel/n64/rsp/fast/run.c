/* Between the RSP's state and its blocks. What blocks cannot do is left to the tick. */
#include "fast.h"

/* An access stays this close to its address. */
enum { ACCESS_REACH = 16 };

static bool brings_code(const gp_rsp_transfer *t) {
    return (t->mem_addr & GP_RSP_IMEM) && !t->to_rdram;
}

static void look_ahead(rsp_run *run) {
    const gp_rsp_dma *dma = &run->rsp->dma;
    rsp_dma_lag *lag = &run->dma;
    lag->steady_until = UINT64_MAX;
    lag->size = lag->words = 0;
    /* While code comes in, and once that has emptied the cache, each block needs a look. */
    bool is_safe = run->rsp->cache.index.blocks && !(dma->busy && brings_code(&dma->running));
    lag->horizon = is_safe ? rsp_least(run->end_cycle, lag->cycle + LONGEST_BLOCK) : 0;
    if (!dma->busy)
        return;
    lag->steady_until = lag->cycle + gp_rsp_dma_cycles_left(dma);
    lag->first = dma->running.mem_addr - ACCESS_REACH;
    lag->first_word = dma->running.mem_addr / 4 % GP_RSP_WORDS;
    if (brings_code(&dma->running))
        lag->words = rsp_dma_bytes_left(dma) / 4;
    else if (!dma->tail && !(dma->running.mem_addr & GP_RSP_IMEM))
        lag->size = rsp_dma_bytes_left(dma) + 2 * ACCESS_REACH;
}

static void pass_dma(rsp_run *run, uint64_t cycle) {
    rsp_dma_lag *lag = &run->dma;
    uint64_t cycles = cycle - lag->cycle;
    if (run->rsp->dma.busy)
        gp_rsp_dma_pass(run->rsp, run->rdram, cycles, lag->accesses);
    lag->accesses = cycles < LONGEST_BLOCK ? lag->accesses >> cycles : 0;
    lag->cycle = cycle;
}

void gp_rsp_catch_up(rsp_run *run, uint64_t cycle) {
    pass_dma(run, cycle);
    look_ahead(run);
}

/* Whether DMA may be about to overwrite it. */
static bool is_doomed(const rsp_dma_lag *lag, const gp_rsp_block *block) {
    return lag->words && ((block->lowest - lag->first_word) % GP_RSP_WORDS < lag->words ||
                          (lag->first_word >= block->lowest && lag->first_word <= block->highest));
}

bool gp_rsp_may_enter(rsp_run *run, const gp_rsp_block *block, uint64_t cycle) {
    rsp_dma_lag *lag = &run->dma;
    uint64_t end = cycle + block->cycles;
    if (end > run->end_cycle)
        return false;
    if (cycle >= lag->steady_until || (block->accesses && end - lag->cycle > LONGEST_BLOCK))
        gp_rsp_catch_up(run, cycle);
    bool is_forgotten = !run->rsp->cache.index.is_in_a_block[block->lowest];
    return !is_forgotten && !is_doomed(lag, block);
}

static bool can_run_blocks(const gp_rsp *rsp) {
    const gp_rsp_dma *dma = &rsp->dma;
    return !(rsp->status & (GP_SP_HALT | GP_SP_SSTEP)) &&
           !(dma->full && brings_code(&dma->waiting));
}

bool gp_rsp_land_write(rsp_run *run, uint64_t cycle, uint32_t number, uint32_t value) {
    pass_dma(run, cycle);
    gp_rsp_write_register(run->rsp, number, value);
    look_ahead(run);
    return can_run_blocks(run->rsp);
}

static gp_rsp_place place_after(rsp_exit exit) {
    gp_rsp_place place = exit.block->end;
    if (exit.way < WAY_STRAIGHT)
        place.target = (uint16_t)exit.way;
    place.jumps |= exit.way < WAY_STRAIGHT || exit.way == WAY_TAKEN;
    if (!place.jumps && place.in_delay_slot)
        place.target = 0;
    return place;
}

static rsp_exit execute(rsp_run *run, gp_rsp_block *block) {
    run->waiting = NULL;
#ifdef __x86_64__
    if (!run->rsp->cache.avoids_simd && __builtin_cpu_supports("avx2"))
        return gp_rsp_execute_avx2(run, block);
#endif
    return gp_rsp_execute_portable(run, block);
}

/* Leaves at least the last cycle to the tick. */
static void run_blocks(gp_rsp *rsp, gp_rdram rdram, uint64_t end_cycle, rsp_reach reach) {
    if (!can_run_blocks(rsp) || rsp->filling || end_cycle <= rsp->cycle + 1)
        return;
    rsp_run run = {.rsp = rsp,
                   .rdram = rdram,
                   .end_cycle = rsp->cycle + rsp_least(end_cycle - 1 - rsp->cycle, UINT32_MAX),
                   .dma.cycle = rsp->cycle};
    look_ahead(&run);
    gp_rsp_place place = {{rsp->written[0], rsp->written[1], rsp->written[2]},
                          rsp->pc,
                          rsp->target,
                          rsp->in_delay_slot,
                          rsp->jumps,
                          rsp->in_bubble,
                          rsp->odd_target};
    for (rsp_exit exit = {0}; rsp->cycle < run.end_cycle && exit.way != WAY_STOPPED;) {
        if (run.dma.words)
            gp_rsp_catch_up(&run, rsp->cycle);
        gp_rsp_block *block = gp_rsp_block_at(rsp, &place, reach, run.end_cycle - rsp->cycle, exit);
        if (is_doomed(&run.dma, block))
            break;
        exit = execute(&run, block);
        place = place_after(exit);
    }
    pass_dma(&run, rsp->cycle);
    for (uint32_t i = 0; i < 3; i++)
        rsp->written[i] = place.written[i];
    rsp->pc = place.pc;
    rsp->target = place.target;
    rsp->in_delay_slot = place.in_delay_slot;
    rsp->jumps = place.jumps;
    rsp->in_bubble = place.in_bubble;
    rsp->odd_target = place.odd_target;
    if (rsp->status & GP_SP_HALT)
        gp_rsp_halt(rsp);
}

void gp_rsp_run_alone(gp_rsp *rsp, uint64_t end_cycle) {
    if (!rsp->dma.busy)
        run_blocks(rsp, (gp_rdram){0}, end_cycle, REACH_NO_COP0);
}

void gp_rsp_run_without_rdp(gp_rsp *rsp, gp_rdram rdram, uint64_t end_cycle) {
    run_blocks(rsp, rdram, end_cycle, REACH_SP);
}

void gp_rsp_run(gp_rsp *rsp, gp_rdram rdram, uint64_t end_cycle) {
    gp_rsp_pins pins;
    while (rsp->cycle < end_cycle && !gp_rsp_at_rest(rsp)) {
        run_blocks(rsp, rdram, end_cycle, REACH_ALL);
        if (!gp_rsp_at_rest(rsp))
            gp_rsp_tick(rsp, rdram, &pins);
    }
}
