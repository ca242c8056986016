/* The vector instructions on all eight lanes at once, with SSE2. A flag is a lane of ones. */
#ifndef RSP_VECTOR_SIMD_H
#define RSP_VECTOR_SIMD_H

#include "../divide.h"

#include <immintrin.h>

typedef uint16_t lanes __attribute__((vector_size(16), may_alias));
typedef uint8_t bytes __attribute__((vector_size(16), may_alias));
typedef int16_t signed_lanes __attribute__((vector_size(16)));

#define AT(vector) (*(lanes *)(vector).lane)
#define SSE(name, a, b) ((lanes)_mm_##name((__m128i)(a), (__m128i)(b)))
#define ZERO ((lanes){0})

typedef struct {
    lanes high, mid, low;
} wide;

/* The accumulator stays in the host's registers, but for calls, which would clobber them. */
ALWAYS_INLINE wide take_up(gp_rsp_vu *vu) {
    return (wide){AT(vu->acc[GP_ACC_HIGH]), AT(vu->acc[GP_ACC_MID]), AT(vu->acc[GP_ACC_LOW])};
}

ALWAYS_INLINE void set_down(gp_rsp_vu *vu, wide acc) {
    AT(vu->acc[GP_ACC_HIGH]) = acc.high;
    AT(vu->acc[GP_ACC_MID]) = acc.mid;
    AT(vu->acc[GP_ACC_LOW]) = acc.low;
}

ALWAYS_INLINE lanes negative(lanes a) {
    return (lanes)((signed_lanes)a >> 15);
}
ALWAYS_INLINE lanes less(lanes a, lanes b) {
    return (lanes)((signed_lanes)a < (signed_lanes)b);
}
ALWAYS_INLINE lanes below(lanes a, lanes b) {
    return (lanes)(a < b);
}
ALWAYS_INLINE lanes same(lanes a, lanes b) {
    return (lanes)(a == b);
}
ALWAYS_INLINE lanes pick(lanes flag, lanes set, lanes clear) {
    return clear ^ (flag & (set ^ clear));
}

ALWAYS_INLINE lanes select_elements(gp_vector *v, uint32_t e) {
#ifdef __SSSE3__
#define LANE(e, i) 0x0100 + 0x0202 * RSP_SELECTED_LANE(e, i)
#define ROW(e)                                                                                     \
    {                                                                                              \
        LANE(e, 0), LANE(e, 1), LANE(e, 2), LANE(e, 3), LANE(e, 4), LANE(e, 5), LANE(e, 6),        \
            LANE(e, 7)                                                                             \
    }
#define ROWS(e) ROW(e), ROW((e) + 1), ROW((e) + 2), ROW((e) + 3)
    static const lanes sources[16] = {ROWS(0), ROWS(4), ROWS(8), ROWS(12)};
    return SSE(shuffle_epi8, AT(*v), sources[e]);
#else
    if (e < 2)
        return AT(*v);
    if (e >= 8)
        return ZERO + v->lane[e & 7];
    __m128i x =
        _mm_srl_epi64((__m128i)AT(*v), _mm_cvtsi32_si128(16 * (int32_t)(e < 4 ? e & 1 : e & 3)));
    return e < 4 ? (lanes)_mm_shufflehi_epi16(_mm_shufflelo_epi16(x, 0xA0), 0xA0)
                 : (lanes)_mm_shufflehi_epi16(_mm_shufflelo_epi16(x, 0), 0);
#endif
}

ALWAYS_INLINE wide wide_add(wide a, wide b) {
    lanes low = a.low + b.low;
    lanes mid = a.mid + b.mid;
    lanes carry = below(low, a.low);
    return (wide){a.high + b.high - (below(mid, a.mid) | (carry & same(mid, ~ZERO))), mid - carry,
                  low};
}

ALWAYS_INLINE lanes clamped(lanes high, lanes low) {
    return SSE(packs_epi32, SSE(unpacklo_epi16, low, high), SSE(unpackhi_epi16, low, high));
}

ALWAYS_INLINE wide wide_product(gp_rsp_op op, const gp_rsp_decoded *in, lanes s, lanes t,
                                wide acc) {
    lanes low = s * t;
    lanes high = SSE(mulhi_epi16, s, t);
    switch (op) {
    case GP_RSP_VMUDL:
    case GP_RSP_VMADL: return (wide){ZERO, ZERO, SSE(mulhi_epu16, s, t)};
    case GP_RSP_VMUDM:
    case GP_RSP_VMADM: high += s & negative(t); return (wide){negative(high), high, low};
    case GP_RSP_VMUDN:
    case GP_RSP_VMADN: high += t & negative(s); return (wide){negative(high), high, low};
    case GP_RSP_VMUDH:
    case GP_RSP_VMADH: return (wide){high, low, ZERO};
    case GP_RSP_VMULQ:
        return wide_add((wide){high, low, ZERO}, (wide){ZERO, negative(high) & 31, ZERO});
    case GP_RSP_VMACQ: {
        lanes even = same(acc.mid & 32, ZERO);
        lanes down = even & ~negative(acc.high) & ~same(acc.high | acc.mid >> 5, ZERO);
        return (wide){down, (down & 0xFFE0) | (even & negative(acc.high) & 32), ZERO};
    }
    case GP_RSP_VRNDP:
    case GP_RSP_VRNDN:
        t &= op == GP_RSP_VRNDN ? negative(acc.high) : ~negative(acc.high);
        return in->s & 1 ? (wide){negative(t), t, ZERO} : (wide){negative(t), negative(t), t};
    default: return (wide){negative(high), high << 1 | low >> 15, low << 1};
    }
}

ALWAYS_INLINE lanes simd_multiply(wide *kept, gp_rsp_op op, const gp_rsp_decoded *in, lanes s,
                                  lanes t) {
    wide acc = *kept;
    wide product = wide_product(op, in, s, t, acc);
    if (op == GP_RSP_VMULF || op == GP_RSP_VMULU)
        acc = wide_add(product, (wide){ZERO, ZERO, ZERO + 0x8000});
    else
        acc = op >= GP_RSP_VMACF || op == GP_RSP_VRNDP ? wide_add(product, acc) : product;
    *kept = acc;
    lanes fits = same(acc.high, negative(acc.mid));
    switch (op) {
    case GP_RSP_VMULU:
    case GP_RSP_VMACU: return (acc.mid | ~fits) & ~negative(acc.high);
    case GP_RSP_VMULQ:
    case GP_RSP_VMACQ:
        return clamped((lanes)((signed_lanes)acc.high >> 1), acc.high << 15 | acc.mid >> 1) &
               0xFFF0;
    case GP_RSP_VMUDL:
    case GP_RSP_VMUDN: return acc.low;
    case GP_RSP_VMUDM: return acc.mid;
    case GP_RSP_VMADL:
    case GP_RSP_VMADN: return pick(fits, acc.low, ~negative(acc.high));
    default: return clamped(acc.high, acc.mid);
    }
}

ALWAYS_INLINE lanes simd_add(gp_rsp_vu *vu, lanes *low, gp_rsp_op op, lanes s, lanes t) {
    lanes carry = AT(vu->carry);
    AT(vu->carry) = AT(vu->not_equal) = ZERO;
    if (op == GP_RSP_VADDC || op == GP_RSP_VSUBC) {
        AT(vu->carry) = op == GP_RSP_VADDC ? below(s + t, s) : below(s, t);
        AT(vu->not_equal) = op == GP_RSP_VADDC ? ZERO : ~same(s, t);
        return *low = op == GP_RSP_VADDC ? s + t : s - t;
    }
    if (op == GP_RSP_VSUB) {
        t = ~t;
        carry = ~carry;
    }
    /* The carry goes to the smaller operand, where it cannot saturate too soon. */
    *low = s + t - carry;
    return SSE(adds_epi16, SSE(subs_epi16, SSE(min_epi16, s, t), carry), SSE(max_epi16, s, t));
}

ALWAYS_INLINE lanes simd_choose(gp_rsp_vu *vu, gp_rsp_op op, lanes s, lanes t) {
    lanes is_less = less(s, t) | (same(s, t) & AT(vu->carry) & AT(vu->not_equal));
    lanes is_equal = same(s, t) & ~AT(vu->not_equal);
    if (op != GP_RSP_VMRG) {
        lanes holds = op == GP_RSP_VLT || op == GP_RSP_VGE ? is_less : is_equal;
        AT(vu->compare) = op == GP_RSP_VLT || op == GP_RSP_VEQ ? holds : ~holds;
        AT(vu->clip) = ZERO;
    }
    AT(vu->carry) = AT(vu->not_equal) = ZERO;
    return pick(AT(vu->compare), s, t);
}

ALWAYS_INLINE lanes simd_clip(gp_rsp_vu *vu, gp_rsp_op op, lanes s, lanes t) {
    lanes opposite = op == GP_RSP_VCL ? AT(vu->carry) : negative(s ^ t);
    lanes bound = (t ^ opposite) - (op == GP_RSP_VCR ? ZERO : opposite);
    lanes gap = s - bound;
    if (op == GP_RSP_VCL) {
        lanes undecided = ~AT(vu->not_equal);
        lanes within = pick(AT(vu->extension), same(gap, ZERO) | ~below(gap, s), same(s | t, ZERO));
        AT(vu->compare) = pick(undecided & opposite, within, AT(vu->compare));
        AT(vu->clip) = pick(undecided & ~opposite, ~below(s, t), AT(vu->clip));
    } else {
        AT(vu->compare) =
            pick(opposite, op == GP_RSP_VCR ? negative(s + t) : ~less(ZERO, gap), negative(t));
        AT(vu->clip) = pick(opposite, negative(t), ~negative(gap));
    }
    lanes kept = op == GP_RSP_VCH ? ~ZERO : ZERO;
    AT(vu->carry) = kept & opposite;
    AT(vu->extension) = kept & same(s, ~t);
    AT(vu->not_equal) = kept & ~(same(gap, ZERO) | same(s, ~t));
    return pick(pick(opposite, AT(vu->compare), AT(vu->clip)), bound, s);
}

ALWAYS_INLINE lanes simd_operate(gp_rsp_vu *vu, wide *acc, gp_rsp_op op, const gp_rsp_decoded *in,
                                 lanes t) {
    lanes s = AT(vu->v[in->s]);
    lanes *low = &acc->low;
    if (op <= GP_RSP_VMADH)
        return simd_multiply(acc, op, in, s, t);
    if (op >= GP_RSP_VCL && op <= GP_RSP_VCR)
        return *low = simd_clip(vu, op, s, t);
    if (op >= GP_RSP_VLT && op <= GP_RSP_VMRG)
        return *low = simd_choose(vu, op, s, t);
    switch (op) {
    case GP_RSP_VADD:
    case GP_RSP_VSUB:
    case GP_RSP_VADDC:
    case GP_RSP_VSUBC: return simd_add(vu, low, op, s, t);
    case GP_RSP_VABS:
        t = (t & ~same(s, ZERO)) ^ negative(s);
        *low = t - negative(s);
        return SSE(subs_epi16, t, negative(s));
    case GP_RSP_VSAR:
        return in->e == 8 ? acc->high : in->e == 9 ? acc->mid : in->e == 10 ? acc->low : ZERO;
    case GP_RSP_VAND: return *low = s & t;
    case GP_RSP_VNAND: return *low = ~(s & t);
    case GP_RSP_VOR: return *low = s | t;
    case GP_RSP_VNOR: return *low = ~(s | t);
    case GP_RSP_VXOR: return *low = s ^ t;
    case GP_RSP_VNXOR: return *low = ~(s ^ t);
    default: *low = s + t; return ZERO;
    }
}

ALWAYS_INLINE void vector_simd(gp_rsp_vu *vu, wide *acc, gp_rsp_op op, const gp_rsp_decoded *in) {
    lanes t = select_elements(&vu->v[in->t], in->e);
    if (op < GP_RSP_VRCP || op > GP_RSP_VRSQH) {
        AT(vu->v[in->d]) = simd_operate(vu, acc, op, in, t);
        return;
    }
    acc->low = t;
    uint16_t input = vu->v[in->t].lane[in->e & 7];
    if (op != GP_RSP_VMOV)
        t = ZERO + rsp_divide(vu, op, input);
    /* Written whole, as the host is slow to read a vector that was just written in part. */
    lanes target = same((lanes){0, 1, 2, 3, 4, 5, 6, 7}, ZERO + (uint16_t)(in->s & 7));
    AT(vu->v[in->d]) = pick(target, t, AT(vu->v[in->d]));
}

#endif
