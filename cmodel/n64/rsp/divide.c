/* The reciprocal unit's two tables, which hold 16 bits of fraction below an implied one. */
#include "divide.h"

uint32_t gp_rsp_reciprocals[RSP_ROM_SIZE], gp_rsp_inverse_roots[RSP_ROM_SIZE];

/* The largest root for which root * root * divisor is below 2^44. */
static uint32_t inverse_root(uint64_t divisor) {
    uint64_t root = 0;
    for (uint64_t bit = 1 << 17; bit; bit >>= 1) {
        if ((root | bit) * (root | bit) * divisor < UINT64_C(1) << 44)
            root |= bit;
    }
    return (uint32_t)root;
}

__attribute__((constructor)) static void compute_tables(void) {
    for (uint32_t i = 0; i < RSP_ROM_SIZE; i++) {
        uint64_t mantissa = RSP_ROM_SIZE + i;
        gp_rsp_reciprocals[i] = i ? (uint32_t)(((UINT64_C(1) << 34) / mantissa + 1) >> 8) : 0x1FFFF;
        gp_rsp_inverse_roots[i] = inverse_root(mantissa >> (i & 1)) >> 1;
    }
}
