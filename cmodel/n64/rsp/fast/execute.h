/* Runs blocks. Each step's code ends with its own jump to the next, which the host predicts far
 * better than one shared jump. portable.c and avx2.c each compile this, under the name EXECUTE. */
#include "steps.h"

/* Whether a load, a store or MFC0 in this cycle could tell that DMA lags. */
ALWAYS_INLINE bool sees_lag(const rsp_run *run, gp_rsp_op op, const gp_rsp_step *step,
                            uint64_t cycle) {
    const rsp_dma_lag *lag = &run->dma;
    return cycle >= lag->steady_until ||
           (op == GP_RSP_MFC0
                ? (step->d & 15) < GP_SP_STATUS
                : ((address_of(run->rsp, step) - lag->first) & ADDR_MASK) < lag->size);
}

/* How often a block that only waits, and is due to end in this cycle, can be passed over. It must
 * just have led to itself, with nothing changed since it began that round. */
ALWAYS_INLINE uint32_t idle_rounds(rsp_run *run, const gp_rsp_block *block, uint64_t cycle) {
    uint64_t start = cycle - block->cycles, end = rsp_least(run->end_cycle, run->dma.steady_until);
    bool repeats = run->waiting == block && run->waited_until == start &&
                   run->dma.cycle + block->cycles <= start && end > cycle &&
                   !(run->rsp->dma.busy && block->watches_dma);
    uint32_t rounds = repeats ? (uint32_t)(end - cycle) / block->cycles : 0;
    run->waiting = block;
    run->waited_until = cycle + (uint64_t)rounds * block->cycles;
    return rounds;
}

/* clang-format off */
/* Around a call, which would clobber the registers that hold the accumulator. */
#define CALL(call) set_down(&rsp->vu, acc); call; acc = take_up(&rsp->vu)
#define NOW (cycle - block->cycles + step->cycle)
#define DISPATCH do { goto *labels[step->kind]; } while (0)
#define ENTER \
    block = next; \
    cycle += block->cycles; \
    instructions += block->instructions; \
    step = &cache->steps[block->first_step]; \
    DISPATCH
#define FOLLOW(how, link) { \
    way = (how); \
    next = &cache->blocks[link]; \
    if (next == cache->blocks) goto leave; \
    if (cycle + next->cycles > horizon) goto at_horizon; \
    ENTER; }
#define BRANCH(name) \
    if (take_branch(rsp, GP_RSP_##name, step).jumps) \
        FOLLOW(WAY_TAKEN, block->next[true]) \
    FOLLOW(WAY_STRAIGHT, block->next[false])

#define IS_END(name, form) \
    ((GP_FORM_##form >= GP_FORM_JUMP && GP_FORM_##form <= GP_FORM_BRANCH_COMPARE) || GP_RSP_##name == GP_RSP_MTC0)
#define MINDS_DMA(name, form) (RSP_ACCESSES_DMEM(GP_FORM_##form) || GP_RSP_##name == GP_RSP_MFC0)
/* Beside DMA, a step that could see it lag starts at mind_NAME. */
#define HANDLER(name, family, number, form) \
    mind_##name: \
    if (MINDS_DMA(name, form) && __builtin_expect(sees_lag(run, GP_RSP_##name, step, NOW), false)) \
        goto catch_up; \
    do_##name: \
    if (!IS_END(name, form)) { \
        take_step(rsp, &acc, GP_RSP_##name, step++); \
        DISPATCH; \
    } else if (GP_RSP_##name == GP_RSP_MTC0) { \
        goto write; \
    } else if (GP_FORM_##form == GP_FORM_JUMP_REGISTER) { \
        uint32_t target = take_branch(rsp, GP_RSP_##name, step).target; \
        if (cache->blocks[block->next[true]].start.target == target) \
            FOLLOW(target, block->next[true]) \
        uint32_t key = rsp_jump_key(block, target); \
        const gp_rsp_jump *known = rsp_jump_of(cache, key); \
        FOLLOW(target, known->block_and_target == key ? known->next : 0) \
    } else { \
        BRANCH(name) \
    }

#define OTHER_LABELS [STEP_ONWARD] = &&onward, [STEP_STOP] = &&stop, [STEP_WAIT] = &&wait
#define LABEL(name, family, number, form) [GP_RSP_##name] = &&do_##name,
#define LABEL_BESIDE_DMA(name, family, number, form) [GP_RSP_##name] = \
    MINDS_DMA(name, form) ? &&mind_##name : &&do_##name,
/* clang-format on */

/* NOLINTNEXTLINE(readability-function-size): HANDLER makes a case for each operation */
rsp_exit EXECUTE(rsp_run *run, gp_rsp_block *block) {
    static const void *const alone[GP_RSP_OPS] = {GP_RSP_OPERATIONS(LABEL) OTHER_LABELS};
    static const void *const beside_dma[GP_RSP_OPS] = {GP_RSP_OPERATIONS(LABEL_BESIDE_DMA)
                                                           OTHER_LABELS};
    const void *const *labels = beside_dma;
    gp_rsp *rsp = run->rsp;
    gp_rsp_cache *cache = &rsp->cache;
    wide acc = take_up(&rsp->vu);
    uint64_t cycle = rsp->cycle; /* at the end of `block` */
    uint64_t instructions = rsp->instructions;
    uint64_t horizon = 0; /* a block that ends by then needs no more thought */
    uint32_t way = WAY_STRAIGHT;
    gp_rsp_block *next = block;
    const gp_rsp_step *step;

at_horizon:
    if (cycle + next->cycles >= run->dma.horizon) {
        CALL(bool may_enter = gp_rsp_may_enter(run, next, cycle));
        if (!may_enter)
            goto leave;
        labels = rsp->dma.busy ? beside_dma : alone;
        horizon = rsp->dma.busy ? 0 : run->end_cycle;
    }
    run->dma.accesses |= next->accesses << (cycle - run->dma.cycle) % LONGEST_BLOCK;
    ENTER;

    GP_RSP_OPERATIONS(HANDLER)

catch_up:
    CALL(gp_rsp_catch_up(run, NOW));
    goto *alone[step->kind];

wait : {
    uint64_t rounds = idle_rounds(run, block, cycle);
    cycle += rounds * block->cycles;
    instructions += rounds * block->instructions;
    step++;
    DISPATCH;
}

write : {
    if (step->d <= GP_SP_DRAM_ADDR && !rsp->dma.full) {
        rsp_dma_aim(&rsp->dma, step->d, rsp->r[step->t]);
        goto onward;
    }
    CALL(bool goes_on = gp_rsp_land_write(run, cycle, step->d & 15, rsp->r[step->t]));
    if (!goes_on)
        goto stop;
    if (rsp->dma.busy) {
        labels = beside_dma;
        horizon = 0;
    }
}
onward:
    FOLLOW(WAY_STRAIGHT, block->next[false])

stop:
    way = WAY_STOPPED;
leave:
    set_down(&rsp->vu, acc);
    rsp->cycle = cycle;
    rsp->instructions = instructions;
    return (rsp_exit){block, way};
}
