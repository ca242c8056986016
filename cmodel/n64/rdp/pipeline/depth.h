/* Z: its floating-point form in memory, and the comparison. */
#ifndef RDP_DEPTH_H
#define RDP_DEPTH_H

#include "lanes.h"

enum { FARTHEST = 0x3FFFF, WIDEST_DZ = 15 };

/* The exponent counts leading ones, so precision grows with distance. */
ALWAYS_INLINE lanes compress_z(lanes z) {
    lanes exponent = 17 - top_bit((z ^ FARTHEST) | 0x400);
    return exponent << 11 | (z >> most(6 - exponent, ZERO) & 0x7FF);
}

ALWAYS_INLINE lanes expand_z(lanes stored) {
    lanes exponent = stored >> 11;
    return ((stored & 0x7FF) << most(6 - exponent, ZERO)) + 0x40000 - (0x40000 >> exponent);
}

typedef struct {
    lanes passes, blends, overflows;
    lanes memory_z, memory_dz; /* the latter as an exponent */
} depth_result;

/* `stored` is 14 bits of Z and 4 of its slope. Intersecting surfaces share out `samples`. */
ALWAYS_INLINE depth_result test_depth(const gp_rdp *rdp, lanes z, lanes stored,
                                      lanes memory_coverage, lanes *samples) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    depth_result r = {.passes = ~ZERO,
                      .overflows = ((memory_coverage + *samples) & 8) != 0,
                      .memory_dz = EACH(WIDEST_DZ)};
    lanes not_in_front = ~ZERO;
    if (modes->z_compare) {
        lanes old = r.memory_z = expand_z(stored >> 4), exponent = stored >> 15;
        lanes dz = r.memory_dz = stored & 15;
        /* Where Z is stored coarsely, the margin is wider. */
        lanes coarse = exponent < 3, coplanar = coarse & (dz == WIDEST_DZ);
        dz = pick(coarse, least(most(dz + 1, 4 - exponent), EACH(WIDEST_DZ)), dz);
        dz = most(dz, EACH(31 - __builtin_clz(rdp->primitive.dz | 1U)));
        lanes margin = 8 << dz, in_front = z < old, is_clear = old == FARTHEST;
        lanes not_behind = coplanar | (z - margin <= old);
        not_in_front = coplanar | (z + margin >= old);
        if (modes->z_mode == GP_RDP_Z_DECAL)
            r.passes = not_in_front & not_behind & ~is_clear;
        else if (modes->z_mode == GP_RDP_Z_TRANSPARENT)
            r.passes = is_clear | in_front;
        else
            r.passes = is_clear | pick(r.overflows, in_front, not_behind);
        if (modes->z_mode == GP_RDP_Z_INTERPENETRATING) {
            lanes share = times(((old >> dz) - (z >> dz)) & 15, *samples) >> 3 & 15;
            *samples = pick(in_front & not_in_front & r.overflows, share, *samples);
        }
    }
    r.blends = modes->force_blend ? ~ZERO : modes->antialias ? not_in_front & ~r.overflows : ZERO;
    return r;
}

#endif
