/* What a step does. Its operation is a constant, so each of these shrinks to one case. */
#ifndef RSP_STEPS_H
#define RSP_STEPS_H

#include "../scalar.h"
#include "fast.h"

#ifdef __SSE2__
#include "transfer_simd.h"
#else
/* The accumulator stays where it is, and the plain functions do the work. */
typedef bool wide;
#define take_up(vu) false
#define set_down(vu, acc) (void)(acc)
#define vector_simd(vu, acc, op, in)                                                               \
    gp_rsp_vector_plain(                                                                           \
        vu, &(gp_rsp_decoded){.op = (op), .s = (in)->s, .t = (in)->t, .d = (in)->d, .e = (in)->e})
#define transfer_simd(rsp, op, in, addr) false
#endif

ALWAYS_INLINE gp_rsp_decoded operands_of(const gp_rsp_step *step) {
    return (gp_rsp_decoded){
        .immediate = step->immediate, .s = step->s, .t = step->t, .d = step->d, .e = step->e};
}

ALWAYS_INLINE uint32_t address_of(const gp_rsp *rsp, const gp_rsp_step *step) {
    return (rsp->r[step->s] + (uint32_t)step->immediate) & ADDR_MASK;
}

__attribute__((noinline)) static void transfer_plainly(gp_rsp *rsp, gp_rsp_op op,
                                                       const gp_rsp_step *step) {
    gp_rsp_decoded in = operands_of(step);
    in.op = op;
    (in.op < GP_RSP_SBV ? gp_rsp_vector_load : gp_rsp_vector_store)(rsp, &in,
                                                                    address_of(rsp, step));
}

/* All but the ends of blocks. No step's only effect is on register 0. */
ALWAYS_INLINE void take_step(gp_rsp *rsp, wide *acc, gp_rsp_op op, const gp_rsp_step *step) {
    const gp_rsp_decoded in = operands_of(step);
    if (gp_rsp_is_vector(op)) {
        vector_simd(&rsp->vu, acc, op, &in);
    } else if (op >= GP_RSP_LBV && op <= GP_RSP_STV) {
        if (!transfer_simd(rsp, op, &in, address_of(rsp, step))) {
            set_down(&rsp->vu, *acc);
            transfer_plainly(rsp, op, step);
            *acc = take_up(&rsp->vu);
        }
    } else if (op == GP_RSP_MFC0) {
        /* The usual polls are spared a jump through a table. */
        rsp->r[in.t] = in.d == GP_SP_DMA_BUSY ? rsp_read_register(rsp, GP_SP_DMA_BUSY)
                       : in.d == GP_SP_STATUS ? rsp_read_register(rsp, GP_SP_STATUS)
                                              : rsp_read_register(rsp, in.d & 15);
        rsp->r[0] = 0;
#ifdef __SSE2__
    } else if (op > GP_RSP_MFC2) {
        move_simd(rsp, op, &in);
#else
    } else if (op == GP_RSP_MTC2) {
        gp_rsp_move_to_vector(&rsp->vu.v[in.d], in.e, rsp->r[in.t]);
#endif
    } else {
        scalar_effect effect = scalar_execute(rsp, op, &in, 0);
        if (op < GP_RSP_SB || op > GP_RSP_SW)
            rsp->r[effect.reg] = effect.value;
    }
}

/* A branch's `immediate` is its own address, as its block knows the target. */
ALWAYS_INLINE scalar_effect take_branch(gp_rsp *rsp, gp_rsp_op op, const gp_rsp_step *step) {
    const gp_rsp_decoded in = operands_of(step);
    scalar_effect effect = scalar_execute(rsp, op, &in, (uint32_t)step->immediate);
    if (effect.reg)
        rsp->r[effect.reg] = effect.value;
    return effect;
}

#endif
