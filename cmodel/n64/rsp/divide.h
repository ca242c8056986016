/* The reciprocal unit. */
#ifndef RSP_DIVIDE_H
#define RSP_DIVIDE_H

#include "internal.h"

enum { RSP_ROM_SIZE = 512 };
extern uint32_t gp_rsp_reciprocals[RSP_ROM_SIZE], gp_rsp_inverse_roots[RSP_ROM_SIZE];

ALWAYS_INLINE uint32_t invert(int32_t input, bool root) {
    if (input == 0)
        return INT32_MAX;
    if (input == INT16_MIN)
        return 0xFFFF0000;
    /* Beyond 16 bits, a negative input is only complemented. */
    uint32_t magnitude = (uint32_t)(input > 0 ? input : input > INT16_MIN ? -input : ~input);
    uint32_t exponent = 31 - (uint32_t)__builtin_clz(magnitude);
    uint32_t fraction = (magnitude << (31 - exponent) >> 22) % RSP_ROM_SIZE;
    uint32_t result =
        root ? gp_rsp_inverse_roots[(fraction & ~1U) | (~exponent & 1)] << 14 >> exponent / 2
             : gp_rsp_reciprocals[fraction] << 14 >> exponent;
    return input < 0 ? ~result : result;
}

/* The 16 bits that one of the six divide instructions writes. */
ALWAYS_INLINE uint16_t rsp_divide(gp_rsp_vu *vu, gp_rsp_op op, uint16_t input) {
    if (op == GP_RSP_VRCPH || op == GP_RSP_VRSQH) {
        vu->divide_in = input;
        vu->divide_in_loaded = true;
        return vu->divide_out;
    }
    bool is_long = (op == GP_RSP_VRCPL || op == GP_RSP_VRSQL) && vu->divide_in_loaded;
    uint32_t result =
        invert(is_long ? (int32_t)((uint32_t)vu->divide_in << 16 | input) : (int16_t)input,
               op >= GP_RSP_VRSQ);
    vu->divide_in_loaded = false;
    vu->divide_out = (uint16_t)(result >> 16);
    return (uint16_t)result;
}

#endif
