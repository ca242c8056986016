/* The vector instructions, one lane at a time. fast/vector_simd.h must give the same results. */
#include "divide.h"

/* All that one lane holds. */
typedef struct {
    int32_t s, t; /* sign-extended */
    int64_t acc;
    bool carry, not_equal, compare, clip, extension;
} lane;

static int64_t wrap48(int64_t value) {
    return (int64_t)((uint64_t)value << 16) >> 16;
}

static int32_t clamp(int64_t value) {
    return value < INT16_MIN ? INT16_MIN : value > INT16_MAX ? INT16_MAX : (int32_t)value;
}

static int32_t set_low(lane *l, int32_t value) {
    l->acc = (l->acc & ~INT64_C(0xFFFF)) | (uint16_t)value;
    return value;
}

static int64_t product(gp_rsp_op op, const lane *l) {
    int64_t s = l->s;
    int64_t t = l->t;
    switch (op) {
    case GP_RSP_VMULF:
    case GP_RSP_VMULU: return 2 * s * t + 0x8000;
    case GP_RSP_VMACF:
    case GP_RSP_VMACU: return 2 * s * t;
    case GP_RSP_VMUDL:
    case GP_RSP_VMADL: return (s & 0xFFFF) * (t & 0xFFFF) >> 16;
    case GP_RSP_VMUDM:
    case GP_RSP_VMADM: return s * (t & 0xFFFF);
    case GP_RSP_VMUDN:
    case GP_RSP_VMADN: return (s & 0xFFFF) * t;
    case GP_RSP_VMULQ: return (s * t + (s * t < 0 ? 31 : 0)) * 0x10000;
    default: return s * t * 0x10000;
    }
}

static int32_t multiply(const gp_rsp_decoded *in, lane *l) {
    if (in->op == GP_RSP_VRNDP || in->op == GP_RSP_VRNDN) {
        if ((l->acc < 0) == (in->op == GP_RSP_VRNDN))
            l->acc += (int64_t)l->t * (in->s & 1 ? 0x10000 : 1);
    } else if (in->op == GP_RSP_VMACQ) {
        /* Makes bits 47 to 21 odd, toward zero. */
        int64_t quantum = 1 << 21;
        if (!(l->acc & quantum))
            l->acc += l->acc < 0 ? quantum : l->acc >= quantum ? -quantum : 0;
    } else {
        l->acc = (in->op >= GP_RSP_VMACF ? l->acc : 0) + product(in->op, l);
    }
    l->acc = wrap48(l->acc);
    int64_t upper = l->acc >> 16;
    switch (in->op) {
    case GP_RSP_VMULU:
    case GP_RSP_VMACU: return upper < 0 ? 0 : upper > INT16_MAX ? UINT16_MAX : (int32_t)upper;
    case GP_RSP_VMULQ:
    case GP_RSP_VMACQ: return clamp(upper >> 1) & ~15;
    case GP_RSP_VMUDL:
    case GP_RSP_VMADL:
    case GP_RSP_VMUDN:
    case GP_RSP_VMADN: return upper < INT16_MIN ? 0 : upper > INT16_MAX ? -1 : (uint16_t)l->acc;
    default: return clamp(upper);
    }
}

static int32_t add(gp_rsp_op op, lane *l) {
    bool subtracts = op == GP_RSP_VSUB || op == GP_RSP_VSUBC;
    if (op == GP_RSP_VADD || op == GP_RSP_VSUB) {
        int32_t operand = l->t + l->carry;
        l->carry = l->not_equal = false;
        return clamp(set_low(l, subtracts ? l->s - operand : l->s + operand));
    }
    int32_t sum = (l->s & 0xFFFF) + (subtracts ? -1 : 1) * (l->t & 0xFFFF);
    l->carry = sum < 0 || sum > UINT16_MAX;
    l->not_equal = subtracts && sum != 0;
    return set_low(l, sum);
}

static int32_t choose(gp_rsp_op op, lane *l) {
    bool less = l->s < l->t || (l->s == l->t && l->carry && l->not_equal);
    bool equal = l->s == l->t && !l->not_equal;
    if (op != GP_RSP_VMRG) {
        l->compare = op == GP_RSP_VLT   ? less
                     : op == GP_RSP_VGE ? !less
                                        : equal == (op == GP_RSP_VEQ);
        l->clip = false;
    }
    l->carry = l->not_equal = false;
    return set_low(l, l->compare ? l->s : l->t);
}

/* VCH clips to -t..t, and VCR to ~t..t. VCH leaves what VCL needs for the low halves. */
static int32_t clip_high(bool twos_complement, lane *l) {
    bool opposite = (l->s < 0) != (l->t < 0);
    int32_t bound = !opposite ? l->t : twos_complement ? -l->t : ~l->t;
    l->compare = opposite ? l->s <= bound : l->t < 0;
    l->clip = opposite ? l->t < 0 : l->s >= bound;
    l->carry = twos_complement && opposite;
    l->extension = twos_complement && l->s == ~l->t;
    l->not_equal = twos_complement && l->s != bound && !l->extension;
    return set_low(l, (opposite ? l->compare : l->clip) ? bound : l->s);
}

static int32_t clip_low(lane *l) {
    int32_t s = l->s & 0xFFFF;
    int32_t t = l->t & 0xFFFF;
    if (!l->not_equal && l->carry)
        l->compare = s + t <= (l->extension ? 0x10000 : 0);
    else if (!l->not_equal)
        l->clip = s >= t;
    int32_t result = l->carry ? (l->compare ? -t : s) : (l->clip ? t : s);
    l->carry = l->not_equal = l->extension = false;
    return set_low(l, result);
}

static int32_t operate(const gp_rsp_decoded *in, lane *l) {
    gp_rsp_op op = in->op;
    if (op <= GP_RSP_VMADH)
        return multiply(in, l);
    if (gp_rsp_operations[op].form == GP_FORM_VECTOR_LANE)
        return set_low(l, l->t);
    switch (op) {
    case GP_RSP_VADD:
    case GP_RSP_VSUB:
    case GP_RSP_VADDC:
    case GP_RSP_VSUBC: return add(op, l);
    case GP_RSP_VABS: return clamp(set_low(l, l->t * ((l->s > 0) - (l->s < 0))));
    case GP_RSP_VSAR:
        return in->e >= 8 && in->e <= 10 ? (uint16_t)(l->acc >> 16 * (10 - in->e)) : 0;
    case GP_RSP_VLT:
    case GP_RSP_VEQ:
    case GP_RSP_VNE:
    case GP_RSP_VGE:
    case GP_RSP_VMRG: return choose(op, l);
    case GP_RSP_VCL: return clip_low(l);
    case GP_RSP_VCH:
    case GP_RSP_VCR: return clip_high(op == GP_RSP_VCH, l);
    case GP_RSP_VAND: return set_low(l, l->s & l->t);
    case GP_RSP_VNAND: return set_low(l, ~(l->s & l->t));
    case GP_RSP_VOR: return set_low(l, l->s | l->t);
    case GP_RSP_VNOR: return set_low(l, ~(l->s | l->t));
    case GP_RSP_VXOR: return set_low(l, l->s ^ l->t);
    case GP_RSP_VNXOR: return set_low(l, ~(l->s ^ l->t));
    default: set_low(l, l->s + l->t); return 0;
    }
}

static uint16_t all_bits(bool flag) {
    return flag ? UINT16_MAX : 0;
}

uint8_t gp_rsp_vector_plain(gp_rsp_vu *vu, const gp_rsp_decoded *in) {
    gp_rsp_form form = gp_rsp_operations[in->op].form;
    if (form == GP_FORM_NONE)
        return 0;
    gp_vector result;
    for (uint32_t i = 0; i < GP_RSP_LANES; i++) {
        uint64_t acc = 0;
        for (uint32_t slice = 0; slice < GP_ACC_SLICES; slice++)
            acc = acc << 16 | vu->acc[slice].lane[i];
        lane l = {(int16_t)vu->v[in->s].lane[i],
                  (int16_t)vu->v[in->t].lane[RSP_SELECTED_LANE(in->e, i)],
                  wrap48((int64_t)acc),
                  vu->carry.lane[i],
                  vu->not_equal.lane[i],
                  vu->compare.lane[i],
                  vu->clip.lane[i],
                  vu->extension.lane[i]};
        result.lane[i] = (uint16_t)operate(in, &l);
        for (uint32_t slice = 0; slice < GP_ACC_SLICES; slice++)
            vu->acc[slice].lane[i] = (uint16_t)(l.acc >> 16 * (GP_ACC_LOW - slice));
        vu->carry.lane[i] = all_bits(l.carry);
        vu->not_equal.lane[i] = all_bits(l.not_equal);
        vu->compare.lane[i] = all_bits(l.compare);
        vu->clip.lane[i] = all_bits(l.clip);
        vu->extension.lane[i] = all_bits(l.extension);
    }
    if (form == GP_FORM_VECTOR) {
        vu->v[in->d] = result;
        return 0xFF;
    }
    uint32_t target = in->s & 7;
    vu->v[in->d].lane[target] = in->op == GP_RSP_VMOV
                                    ? result.lane[target]
                                    : rsp_divide(vu, in->op, vu->v[in->t].lane[in->e & 7]);
    return 0x80 >> target;
}

static uint32_t gather(const gp_vector *flag) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < GP_RSP_LANES; i++)
        bits |= flag->lane[i] & 1U << i;
    return bits;
}

static void scatter(gp_vector *flag, uint32_t bits) {
    for (uint32_t i = 0; i < GP_RSP_LANES; i++)
        flag->lane[i] = all_bits(bits >> i & 1);
}

uint16_t gp_rsp_flags(const gp_rsp_vu *vu, uint32_t which) {
    if (which >= GP_VCE)
        return (uint16_t)gather(&vu->extension);
    return (uint16_t)(which == GP_VCO ? gather(&vu->not_equal) << 8 | gather(&vu->carry)
                                      : gather(&vu->clip) << 8 | gather(&vu->compare));
}

void gp_rsp_set_flags(gp_rsp_vu *vu, uint32_t which, uint32_t value) {
    scatter(which == GP_VCO ? &vu->carry : which == GP_VCC ? &vu->compare : &vu->extension, value);
    if (which < GP_VCE)
        scatter(which == GP_VCO ? &vu->not_equal : &vu->clip, value >> 8);
}
