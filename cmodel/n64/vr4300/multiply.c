/* The instructions that leave their results in HI and LO. */
#include "internal.h"
#include "timing.h"
#include "wide.h"

/* Bits of the function. */
enum { IS_UNSIGNED = 1, DIVIDES = 2, IS_DOUBLE = 4 };

static void multiply(gp_vr4300 *cpu, uint64_t a, uint64_t b, bool is_signed) {
    uint128 product = is_signed ? (uint128)((int128)(int64_t)a * (int64_t)b) : (uint128)a * b;
    cpu->hi = (uint64_t)(product >> 64);
    cpu->lo = (uint64_t)product;
}

/* On magnitudes, as the hardware divides: by 0, every bit of the quotient is set. */
static void divide(gp_vr4300 *cpu, uint64_t a, uint64_t b, bool is_signed) {
    bool a_negative = is_signed && a >> 63, b_negative = is_signed && b >> 63;
    uint64_t dividend = a_negative ? -a : a, divisor = b_negative ? -b : b;
    uint64_t quotient = divisor ? dividend / divisor : UINT64_MAX;
    uint64_t remainder = divisor ? dividend % divisor : dividend;
    cpu->lo = a_negative != b_negative ? -quotient : quotient;
    cpu->hi = a_negative ? -remainder : remainder;
}

void gp_vr4300_multiply_or_divide(gp_vr4300 *cpu, uint32_t word) {
    uint64_t a = cpu->r[rs_of(word)], b = cpu->r[rt_of(word)];
    bool is_signed = !(word & IS_UNSIGNED), is_double = word & IS_DOUBLE;
    if (!is_double) {
        a = is_signed ? extend_word(a) : (uint32_t)a;
        b = is_signed ? extend_word(b) : (uint32_t)b;
    }
    if (word & DIVIDES) {
        divide(cpu, a, b, is_signed);
        cpu->cycle += (is_double ? DOUBLE_DIVIDE_LATENCY : DIVIDE_LATENCY) - 1;
    } else {
        multiply(cpu, a, b, is_signed);
        cpu->cycle += (is_double ? DOUBLE_MULTIPLY_LATENCY : MULTIPLY_LATENCY) - 1;
    }
    if (!is_double) {
        cpu->hi = extend_word(word & DIVIDES ? cpu->hi : cpu->lo >> 32);
        cpu->lo = extend_word(cpu->lo);
    }
}
