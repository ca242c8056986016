/* IEEE 754 arithmetic in integers, so that no host's floating point is involved. Operands are
 * never NaNs or denormals, which the FPU deals with first. */
#ifndef VR4300_IEEE_H
#define VR4300_IEEE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { TO_NEAREST, TO_ZERO, UPWARD, DOWNWARD } rounding;

/* In the order of FCSR's fields. */
enum {
    INEXACT = 1,
    UNDERFLOWS = 2,
    OVERFLOWS = 4,
    DIVIDES_BY_ZERO = 8,
    INVALID = 16,
    UNIMPLEMENTED = 32
};

typedef enum { ZERO, NORMAL, INFINITE, DENORMAL, QUIET_NAN, SIGNALLING_NAN } number_class;

/* A normal number is significand * 2^(exponent - 62), with bit 62 set. Bit 0 is sticky. */
typedef struct {
    uint64_t significand;
    int16_t exponent;
    uint8_t kind; /* a number_class */
    bool negative;
    uint8_t causes; /* of the operation that made it */
} number;

number vr4300_unpack(uint64_t bits, bool is_double);
/* A tiny result is flushed, to 0 or to the least normal number. */
uint64_t vr4300_pack(number x, bool is_double, rounding mode, uint32_t *causes);

number vr4300_add(number a, number b, rounding mode);
number vr4300_multiply(number a, number b);
number vr4300_divide(number a, number b);
number vr4300_square_root(number a);

number vr4300_from_integer(int64_t value);
/* `x` must be finite and below 2^62. */
int64_t vr4300_to_integer(number x, rounding mode, uint32_t *causes);

#endif
