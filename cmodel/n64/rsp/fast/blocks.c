/* Makes blocks and finds them again. A block is made by going through the tick's schedule without
 * executing anything, so it may start and end at any cycle: in a stall, a delay slot or a bubble.
 */
#include "fast.h"

#include <string.h>

/* Two instructions a cycle, a WAIT and the end. The first so many are for a block that is not kept.
 */
enum { MOST_STEPS = 2 * LONGEST_BLOCK + 2 };

/* With fewer cycles to run, a block is unlikely to fit or to be wanted again. */
enum { WORTH_KEEPING = 24 };

enum { UNKNOWN = GP_RSP_MEMORY_SIZE };

typedef struct {
    gp_rsp *rsp;
    gp_rsp_block block; /* whose `end` is the place reached so far */
    gp_rsp_step *next, last;
    uint32_t inputs, outputs; /* scalar registers read before any write, and those written */
    uint32_t link;            /* what a JAL has left in its register, or UNKNOWN */
    bool has_effects;         /* beyond those registers */
} draft;

void gp_rsp_forget_blocks(gp_rsp_cache *cache) {
    memset(&cache->index, 0, sizeof cache->index);
}

/* The scalar register that is an instruction's only effect, or -1 if it has others. */
static int32_t only_result(const gp_rsp_decoded *in) {
    switch (gp_rsp_operations[in->op].form) {
    case GP_FORM_NONE: return 0;
    case GP_FORM_MOVE_FROM:
        return in->op == GP_RSP_MFC0 && (in->d & 15) == GP_SP_SEMAPHORE ? -1 : in->t;
    case GP_FORM_IMMEDIATE:
    case GP_FORM_UPPER:
    case GP_FORM_LOAD: return in->t;
    case GP_FORM_SHIFT:
    case GP_FORM_SHIFT_VARIABLE:
    case GP_FORM_REGISTERS:
    case GP_FORM_RESERVED: return in->d;
    default: return -1;
    }
}

/* A jump whose target is certain does not end the block, nor does the return from such a call. */
static void add_branch(draft *d, const gp_rsp_decoded *in, gp_rsp_step step, uint32_t pc) {
    gp_rsp_place *place = &d->block.end;
    bool is_jump = gp_rsp_operations[in->op].form == GP_FORM_JUMP;
    bool returns = in->op == GP_RSP_JR && in->s == LINK && d->link != UNKNOWN;
    place->in_delay_slot = true;
    place->target =
        returns ? d->link : ((is_jump ? 0 : pc + 4) + 4 * (uint32_t)in->immediate) & PC_MASK;
    place->jumps = is_jump || returns || (in->op == GP_RSP_BEQ && in->s == in->t);
    d->has_effects |= in->op == GP_RSP_JAL || in->op == GP_RSP_JALR || in->op >= GP_RSP_BLTZAL;
    if (in->op == GP_RSP_JAL) {
        d->link = (pc + 8) & PC_MASK;
        *d->next++ = (gp_rsp_step){.kind = GP_RSP_ORI, .t = LINK, .immediate = (int16_t)d->link};
    }
    if (place->jumps)
        return;
    d->last = step;
    d->last.immediate = (int16_t)pc;
}

static void add_instruction(draft *d) {
    gp_rsp_place *place = &d->block.end;
    uint32_t pc = place->pc;
    const gp_rsp_decoded *in = &d->rsp->imem[pc / 4];
    place->pc = place->jumps ? place->target : (pc + 4) & PC_MASK;
    place->in_bubble = place->jumps;
    place->odd_target = place->jumps && (place->pc & 4);
    place->in_delay_slot = place->jumps = false;
    place->target = 0;
    d->block.instructions++;
    d->block.accesses |= (uint64_t)RSP_ACCESSES_DMEM(gp_rsp_operations[in->op].form)
                         << d->block.cycles;
    d->block.watches_dma |=
        d->block.accesses || (in->op == GP_RSP_MFC0 && (in->d & 15) < GP_SP_STATUS);
    d->inputs |= (uint32_t)in->reads & ~d->outputs;

    gp_rsp_step step = {
        in->op, in->s, in->t, in->d, in->e, d->block.cycles, (int16_t)in->immediate};
    if (gp_rsp_is_branch(in->op)) {
        add_branch(d, in, step, pc);
        return;
    }
    int32_t result = only_result(in);
    d->has_effects |= result < 0;
    d->outputs |= result > 0 ? 1U << result : 0;
    if (result == LINK || in->op == GP_RSP_MFC0)
        d->link = UNKNOWN;
    if (in->op == GP_RSP_MTC0)
        d->last = step; /* it lands at the end of its cycle, after any partner */
    else if (result != 0)
        *d->next++ = step;
}

static bool is_out_of_reach(const gp_rsp_decoded *in, rsp_reach reach) {
    return in->op == GP_RSP_BREAK || (gp_rsp_is_control(in->op) && (in->d & 15) >= reach);
}

static void depend_on(draft *d, uint16_t word) {
    d->rsp->cache.index.is_in_a_block[word] = true;
    d->block.lowest = word < d->block.lowest ? word : d->block.lowest;
    d->block.highest = word > d->block.highest ? word : d->block.highest;
}

static void add_cycle(draft *d) {
    gp_rsp_place *place = &d->block.end;
    gp_rsp_set written = 0;
    if (place->in_bubble) {
        place->in_bubble = false;
    } else {
        uint32_t word = place->pc / 4, following = (word + 1) % GP_RSP_WORDS;
        const gp_rsp_decoded *in = &d->rsp->imem[word];
        depend_on(d, word);
        depend_on(d, following);
        if (in->needs_tick &&
            is_out_of_reach(gp_rsp_is_vector(in->op) ? &d->rsp->imem[following] : in,
                            d->block.reach)) {
            d->last.kind = STEP_STOP;
            return;
        }
        bool pairs = in->pairs && !place->in_delay_slot && !place->odd_target;
        if (!((pairs ? in->pair_reads : in->reads) &
              rsp_blocked(place->written[0], place->written[1], place->written[2]))) {
            for (uint32_t i = 0; i <= pairs; i++)
                add_instruction(d);
            written = pairs ? in->pair_writes : in->writes;
        }
    }
    place->written[2] = place->written[1];
    place->written[1] = place->written[0];
    place->written[0] = written;
    d->block.cycles++;
}

/* Whether it may lead to itself, and then does just the same until something else changes. */
static bool may_wait(const draft *d) {
    return !d->has_effects && !(d->inputs & d->outputs) && d->block.cycles &&
           d->block.start.pc == d->block.end.pc;
}

/* Returns the end of its steps. */
static uint32_t make_block(gp_rsp *rsp, gp_rsp_block *block, uint32_t first_step,
                           const gp_rsp_place *place, rsp_reach reach, uint32_t cycles) {
    gp_rsp_step *steps = rsp->cache.steps;
    draft d = {.rsp = rsp,
               .block = {.lowest = GP_RSP_WORDS, .reach = reach, .start = *place, .end = *place},
               .next = &steps[first_step + 1],
               .last = {.kind = STEP_ONWARD},
               .link = UNKNOWN};
    depend_on(&d, place->pc / 4);
    while (d.block.cycles < cycles && d.last.kind == STEP_ONWARD)
        add_cycle(&d);
    *d.next++ = d.last;
    steps[first_step] = (gp_rsp_step){.kind = STEP_WAIT};
    d.block.first_step = (uint16_t)(first_step + !may_wait(&d));
    *block = d.block;
    return (uint32_t)(d.next - steps);
}

static uint16_t *chain_of(gp_rsp_cache *cache, const gp_rsp_place *place) {
    uint64_t mixed = place->written[0] + 3 * place->written[1] + 5 * place->written[2] +
                     (place->pc << 12 | place->target);
    return &cache->index.by_hash[(mixed * UINT64_C(0x9E3779B97F4A7C15) >> 54) % GP_RSP_HASHES];
}

static void link_blocks(gp_rsp_cache *cache, rsp_exit from, uint16_t next) {
    if (!from.block || from.block == cache->blocks)
        return;
    from.block->next[from.way != WAY_STRAIGHT] = next;
    if (from.way < WAY_STRAIGHT) {
        uint32_t key = rsp_jump_key(from.block, from.way);
        *rsp_jump_of(cache, key) = (gp_rsp_jump){key, next};
    }
}

gp_rsp_block *gp_rsp_block_at(gp_rsp *rsp, const gp_rsp_place *place, rsp_reach reach,
                              uint64_t cycles, rsp_exit from) {
    gp_rsp_cache *cache = &rsp->cache;
    gp_rsp_block *blocks = cache->blocks;
    uint16_t *chain = chain_of(cache, place), found = *chain;
    while (found && (blocks[found].reach != reach ||
                     memcmp(&blocks[found].start, place, sizeof *place) != 0))
        found = blocks[found].same_hash;
    if (!found && cycles >= WORTH_KEEPING) {
        if (cache->index.blocks == GP_RSP_BLOCKS - 1 ||
            cache->index.steps + 2 * MOST_STEPS > GP_RSP_STEPS) {
            gp_rsp_forget_blocks(cache);
        }
        if (!cache->index.blocks)
            from.block = NULL; /* it has been forgotten */
        found = ++cache->index.blocks;
        uint32_t end = make_block(rsp, &blocks[found], MOST_STEPS + cache->index.steps, place,
                                  reach, LONGEST_BLOCK);
        cache->index.steps = (uint16_t)(end - MOST_STEPS);
        blocks[found].same_hash = *chain;
        *chain = found;
    }
    if (found)
        link_blocks(cache, from, found);
    if (found && blocks[found].cycles <= cycles)
        return &blocks[found];
    make_block(rsp, blocks, 0, place, reach, (uint32_t)cycles);
    return blocks;
}
