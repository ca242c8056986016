/* The fast path: the same schedule as the tick, a group at a time, while DMA is idle. */
#include "scalar.h"

#include <string.h>

#ifdef __SSE2__
#include "vector_simd.h"
#else
#define vector_simd(vu, op, in) rsp_vector_plain(vu, in)
#endif

/* A bubble, three stalls and the group itself. */
enum { LONGEST_GROUP = 5 };

/* LSV to LQV and their stores, when whole lanes meet bytes in a row. */
ALWAYS_INLINE bool move_lanes(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in, uint32_t addr) {
    uint32_t size = 1U << (op & 15);
    if (size < 2 || size > 16 || (in->e & 1) || in->e + size > 16 ||
        (size == 16 ? addr % 16 != 0 : addr + size > GP_RSP_MEMORY_SIZE))
        return false;
    typedef uint16_t halves __attribute__((vector_size(16)));
    void *lane = &rsp->vu.v[in->t].lane[in->e / 2];
    void *memory = &rsp->dmem[addr];
    halves moved = {0};
    memcpy(&moved, op < GP_RSP_SBV ? memory : lane, size);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        moved = moved << 8 | moved >> 8;
    memcpy(op < GP_RSP_SBV ? lane : memory, &moved, size);
    return true;
}

typedef struct {
    uint32_t pc, target;
    bool in_delay_slot, jumps;
} flow;

ALWAYS_INLINE void execute_as(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_decoded *in, flow *f) {
    uint32_t addr = (rsp->r[in->s] + (uint32_t)in->immediate) & ADDR_MASK;
    if (gp_rsp_is_vector(op)) {
        vector_simd(&rsp->vu, op, in);
    } else if (op >= GP_RSP_LBV && op <= GP_RSP_STV) {
        if (!move_lanes(rsp, op, in, addr))
            (op < GP_RSP_SBV ? rsp_vector_load : rsp_vector_store)(rsp, in, addr);
    } else if (op == GP_RSP_MTC2) {
        rsp_move_to_vector(&rsp->vu.v[in->d], in->e, rsp->r[in->t]);
    } else {
        scalar_effect effect = scalar_execute(rsp, op, in, f->pc);
        rsp->r[effect.reg] = effect.value;
        rsp->r[0] = 0;
        if (effect.branches)
            *f = (flow){f->pc, effect.target, true, effect.jumps};
    }
}

#define CASE(name, family, number, form)                                                           \
    case GP_RSP_##name: execute_as(rsp, GP_RSP_##name, in, f); break;

ALWAYS_INLINE void execute(gp_rsp *rsp, flow *f) {
    const gp_rsp_decoded *in = &rsp->imem[f->pc / 4];
    switch (in->op) {
        GP_RSP_OPERATIONS(CASE)
    default: __builtin_unreachable();
    }
    f->pc = (f->pc + 4) & PC_MASK;
}

typedef struct {
    gp_rsp_set one, two, three;
    uint64_t cycle;
} pipeline;

ALWAYS_INLINE void pass_cycle(pipeline *p, gp_rsp_set written) {
    *p = (pipeline){written, p->one, p->two, p->cycle + 1};
}

ALWAYS_INLINE void schedule(pipeline *p, gp_rsp_set reads, gp_rsp_set writes) {
    while (reads & rsp_blocked(p->one, p->two, p->three))
        pass_cycle(p, 0);
    pass_cycle(p, writes);
}

static void run_groups(gp_rsp *rsp, uint64_t last_start) {
    pipeline p = {rsp->written[0], rsp->written[1], rsp->written[2], rsp->cycle};
    flow f = {rsp->pc, rsp->target, rsp->in_delay_slot, rsp->jumps};
    bool odd_target = rsp->odd_target;
    uint64_t instructions = rsp->instructions;
    for (; p.cycle < last_start && !rsp->imem[f.pc / 4].needs_tick; instructions++) {
        const gp_rsp_decoded *in = &rsp->imem[f.pc / 4];
        if (f.in_delay_slot || odd_target) {
            flow before = f;
            f.in_delay_slot = f.jumps = false;
            schedule(&p, in->reads, in->writes);
            execute(rsp, &f);
            odd_target = before.jumps && (before.target & 4);
            if (before.jumps) {
                f.pc = before.target;
                pass_cycle(&p, 0);
            }
            continue;
        }
        schedule(&p, in->pair_reads, in->pair_writes);
        execute(rsp, &f);
        if (in->pairs) {
            execute(rsp, &f);
            instructions++;
        }
    }
    rsp->written[0] = p.one;
    rsp->written[1] = p.two;
    rsp->written[2] = p.three;
    rsp->cycle = p.cycle;
    rsp->instructions = instructions;
    rsp->pc = (uint16_t)f.pc;
    rsp->target = f.jumps ? (uint16_t)f.target : 0;
    rsp->in_delay_slot = f.in_delay_slot;
    rsp->jumps = f.jumps;
    rsp->odd_target = odd_target;
}

void gp_rsp_run_alone(gp_rsp *rsp, uint64_t end_cycle) {
    if (!rsp->dma.busy && !rsp->in_bubble && !rsp->filling &&
        !(rsp->status & (GP_SP_HALT | GP_SP_SSTEP)) && end_cycle - rsp->cycle > LONGEST_GROUP)
        run_groups(rsp, end_cycle - LONGEST_GROUP);
}

void gp_rsp_run(gp_rsp *rsp, gp_rdram rdram, uint64_t end_cycle) {
    gp_rsp_pins pins;
    while (rsp->cycle < end_cycle && !gp_rsp_at_rest(rsp)) {
        gp_rsp_run_alone(rsp, end_cycle);
        gp_rsp_tick(rsp, rdram, &pins);
    }
}
