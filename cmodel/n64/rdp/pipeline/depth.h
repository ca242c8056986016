/* Z: its floating-point form in memory, and the comparison. */
#ifndef RDP_DEPTH_H
#define RDP_DEPTH_H

#include "shorts.h"

enum { FARTHEST = 0x3FFFF, WIDEST_DZ = 15 };

/* Three bits of exponent count leading ones, so precision grows with distance. Below the last
 * exponent, that is the host's float of the distance from the far end, counted backwards. */
enum { Z_MANTISSA = 11, LAST_Z_EXPONENT = 7 << Z_MANTISSA, STORED_FARTHEST = 0x3FFF };
enum {
    Z_TO_FLOAT = FLOAT_FRACTION - Z_MANTISSA,
    NEAREST_AS_FLOAT = (FLOAT_BIAS + 18) << Z_MANTISSA
};

typedef struct {
    shorts z, dz; /* 14 bits, and the exponent of its slope */
} stored_depth;

/* It keeps the order: z < expand_z(s) just if compress_z(z) < s. */
ALWAYS_INLINE shorts compress_z(lanes z) {
    lanes distance = z ^ FARTHEST, coarse = most(distance, EACH(1 << Z_MANTISSA));
    return narrowed(NEAREST_AS_FLOAT - 1 - (float_bits(coarse) >> Z_TO_FLOAT) + coarse - distance);
}

ALWAYS_INLINE lanes expand_z(shorts stored) {
    lanes all = widened(stored), coarse = least(all, EACH(LAST_Z_EXPONENT));
    return FARTHEST + 1 - from_float_bits((NEAREST_AS_FLOAT - coarse) << Z_TO_FLOAT) + all - coarse;
}

typedef struct {
    shorts passes, blends, overflows, samples;
    shorts memory_dz; /* as an exponent */
    lanes memory_z;
} depth_result;

/* Intersecting surfaces share out the samples. */
ALWAYS_INLINE depth_result test_depth(const gp_rdp *rdp, lanes z, stored_depth stored,
                                      shorts memory_coverage, shorts samples) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    depth_result r = {.passes = ~NONE,
                      .overflows = ((memory_coverage + samples) & 8) == 8,
                      .samples = samples,
                      .memory_dz = ALL(WIDEST_DZ)};
    shorts not_in_front = ~NONE;
    if (modes->z_compare) {
        lanes old = r.memory_z = expand_z(stored.z);
        shorts dz = r.memory_dz = stored.dz, exponent = stored.z >> Z_MANTISSA;
        /* Where Z is stored coarsely, the margin is wider. */
        shorts coarse = exponent < 3, coplanar = coarse & (dz == WIDEST_DZ);
        dz = lower(higher(dz - coarse, (4 - exponent) & coarse), ALL(WIDEST_DZ));
        dz = higher(dz, ALL(31 - __builtin_clz(rdp->primitive.dz | 1U)));
        lanes margin = from_float_bits(widened(dz + FLOAT_BIAS + 3) << FLOAT_FRACTION);
        shorts in_front = narrowed(z - old) < 0, is_clear = stored.z == STORED_FARTHEST;
        shorts not_behind = coplanar | ~narrowed(z - old > margin);
        not_in_front = coplanar | ~narrowed(old - z > margin);
        if (modes->z_mode == GP_RDP_Z_DECAL)
            r.passes = not_in_front & not_behind & ~is_clear;
        else if (modes->z_mode == GP_RDP_Z_TRANSPARENT)
            r.passes = is_clear | in_front;
        else
            r.passes = is_clear | choose(r.overflows, in_front, not_behind);
        if (modes->z_mode == GP_RDP_Z_INTERPENETRATING) {
            shorts apart = narrowed(((old >> widened(dz)) - (z >> widened(dz))) & 15);
            r.samples =
                choose(in_front & not_in_front & r.overflows, apart * samples >> 3 & 15, samples);
        }
    }
    r.blends = modes->force_blend ? ~NONE : modes->antialias ? not_in_front & ~r.overflows : NONE;
    return r;
}

#endif
