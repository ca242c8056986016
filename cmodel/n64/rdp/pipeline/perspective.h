/* Texture coordinates: the divide by W, and the level of detail. */
#ifndef RDP_PERSPECTIVE_H
#define RDP_PERSPECTIVE_H

#include "edges.h"

typedef struct {
    lanes s, t, w;
} point;

typedef struct {
    lanes s, t;   /* 10.5, not yet clamped */
    lanes behind; /* W is not positive */
} projected;

ALWAYS_INLINE point point_at(const gp_rdp_primitive *p, const gp_rdp_span *span, lanes step) {
    return (point){attribute_at(p, span, GP_RDP_S, step), attribute_at(p, span, GP_RDP_T, step),
                   attribute_at(p, span, GP_RDP_W, step)};
}

ALWAYS_INLINE point moved(point from, const uint32_t *by) {
    return (point){(lanes)((wrapping)from.s + by[GP_RDP_S]),
                   (lanes)((wrapping)from.t + by[GP_RDP_T]),
                   (lanes)((wrapping)from.w + by[GP_RDP_W])};
}

ALWAYS_INLINE point pick_point(lanes condition, point set, point clear) {
    return (point){pick(condition, set.s, clear.s), pick(condition, set.t, clear.t),
                   pick(condition, set.w, clear.w)};
}

/* The chip's ROM holds 2^20 / n, rounded, for n from 64 to 128; its entry for 70 is one too low. */
ALWAYS_INLINE lanes reciprocal_rom(lanes n) {
    float_lanes exact = 0x1p20F / __builtin_convertvector(n, float_lanes);
    return __builtin_convertvector(exact + 0.5F, lanes) + (n == 70);
}

ALWAYS_INLINE projected project(const gp_rdp_modes *modes, point at) {
    if (!modes->perspective)
        return (projected){at.s >> 16, at.t >> 16, ZERO};
    lanes w = at.w >> 16, magnitude = w & 0x7FFF;
    lanes exponent = top_bit(magnitude | 1);
    lanes mantissa = magnitude << (14 - exponent) | 0x4000;
    lanes entry = reciprocal_rom(mantissa >> 8), next_entry = reciprocal_rom((mantissa >> 8) + 1);
    lanes reciprocal = entry + (times(mantissa & 0xFF, next_entry - entry) >> 8);
    return (projected){times(reciprocal, at.s >> 16) * 2 >> exponent,
                       times(reciprocal, at.t >> 16) * 2 >> exponent, w < 1};
}

ALWAYS_INLINE lanes clamp_coordinate(lanes value, lanes behind) {
    return pick(behind, EACH(INT16_MAX), clamped(value, INT16_MIN, INT16_MAX));
}

enum { TOO_FAR = 0x4000, ONE_TEXEL = 32 };

ALWAYS_INLINE lanes ones_magnitude(lanes value) {
    return value ^ value >> 31;
}

/* The larger of the steps in S and T; or TOO_FAR or more, if the divide overflowed. */
ALWAYS_INLINE lanes texels_between(projected a, projected b) {
    lanes size =
        ones_magnitude(a.s) | ones_magnitude(a.t) | ones_magnitude(b.s) | ones_magnitude(b.t);
    lanes distance = most(ones_magnitude((lanes)((wrapping)b.s - (wrapping)a.s)),
                          ones_magnitude((lanes)((wrapping)b.t - (wrapping)a.t)));
    return distance | ((a.behind | b.behind | (size > 0xFFFF)) & TOO_FAR);
}

typedef struct {
    lanes fraction; /* 9 bits */
    lanes tile[2];
} detail_level;

ALWAYS_INLINE detail_level fixed_level(const gp_rdp_primitive *p) {
    return (detail_level){ZERO, {EACH(p->tile), EACH((p->tile + 1) % GP_RDP_TILES)}};
}

ALWAYS_INLINE detail_level choose_level(const gp_rdp *rdp, lanes distance) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    const gp_rdp_primitive *p = &rdp->primitive;
    lanes too_far = distance >= TOO_FAR, magnified = distance < ONE_TEXEL;
    lanes level = top_bit((distance / ONE_TEXEL & 0xFF) | 1);
    lanes distant = (distance >= TOO_FAR / 2) | (level >= p->max_level);
    lanes fraction = (distance & (TOO_FAR - 1)) * 8 >> level & 0xFF;
    if (modes->detail || modes->sharpen)
        fraction =
            pick(magnified, most(fraction, EACH(rdp->settings.min_lod * 8)) | modes->sharpen << 8,
                 fraction | (too_far & 0xFF));
    else
        fraction = (fraction & ~magnified) | (distant & 0xFF);

    detail_level chosen = fixed_level(p);
    chosen.fraction = fraction;
    if (modes->lod) {
        lanes first = p->tile + pick(distant, EACH(p->max_level), level);
        lanes has_second = ~distant & (modes->sharpen ? ~ZERO : ~magnified);
        /* The detail tile comes before the levels. */
        if (modes->detail) {
            first -= ~magnified;
            has_second = magnified | ~distant;
        }
        chosen.tile[0] = first & (GP_RDP_TILES - 1);
        chosen.tile[1] = (first - has_second) & (GP_RDP_TILES - 1);
    }
    return chosen;
}

#endif
