/* Texture coordinates: the divide by W, and the level of detail. */
#ifndef RDP_PERSPECTIVE_H
#define RDP_PERSPECTIVE_H

#include "coverage.h"

typedef struct {
    lanes s, t, w;
} point;

typedef struct {
    lanes s, t;   /* 10.5, not yet clamped */
    lanes behind; /* W is not positive */
} projected;

/* At any steps; and sooner, at a segment's. */
ALWAYS_INLINE point point_at(const gp_rdp_primitive *p, const gp_rdp_span *span, lanes step) {
    wrapping walked = (wrapping)step + span->clipped;
    return (point){(lanes)(span->attributes[GP_RDP_S] + walked * p->per_step[GP_RDP_S]),
                   (lanes)(span->attributes[GP_RDP_T] + walked * p->per_step[GP_RDP_T]),
                   (lanes)(span->attributes[GP_RDP_W] + walked * p->per_step[GP_RDP_W])};
}

ALWAYS_INLINE point point_from(const gp_rdp_primitive *p, const gp_rdp_span *span, const ramps *r,
                               uint32_t first_step) {
    return (point){attribute_at(p, span, r, GP_RDP_S, first_step),
                   attribute_at(p, span, r, GP_RDP_T, first_step),
                   attribute_at(p, span, r, GP_RDP_W, first_step)};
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

/* The chip's ROM holds 2^20 / n, rounded, for n from 64 to 128; its entry for 70 is one too low.
 * W's top bits choose an entry, and the next 8 a place between that and the following. */
ALWAYS_INLINE lanes reciprocal_of(lanes w_as_float) {
    float_lanes n = (float_lanes)((w_as_float & 0x7E0000) | (FLOAT_BIAS + 6) << FLOAT_FRACTION);
    float_lanes shared = 0x1p20F / (n * (n + 1));
    lanes entry = __builtin_convertvector(shared * (n + 1) + 0.5F, lanes) + (n == 70);
    lanes next_entry = __builtin_convertvector(shared * n + 0.5F, lanes) + (n == 69);
    return entry + (times(w_as_float >> 9 & 0xFF, next_entry - entry) >> 8);
}

ALWAYS_INLINE projected project(const gp_rdp_modes *modes, point at) {
    if (!modes->perspective)
        return (projected){at.s >> 16, at.t >> 16, ZERO};
    lanes w = at.w >> 16, as_float = float_bits(most(w & 0x7FFF, EACH(1)));
    lanes exponent = (as_float >> FLOAT_FRACTION) - FLOAT_BIAS,
          reciprocal = reciprocal_of(as_float);
    lanes s = times(reciprocal, at.s >> 16), t = times(reciprocal, at.t >> 16);
    return (projected){(s + s) >> exponent, (t + t) >> exponent, w < 1};
}

ALWAYS_INLINE void set_coordinates(shorts *st, projected at) {
    shorts behind = narrowed(at.behind);
    st[0] = choose(behind, ALL(INT16_MAX), narrowed(at.s));
    st[1] = choose(behind, ALL(INT16_MAX), narrowed(at.t));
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
    shorts fraction; /* 9 bits */
    shorts tile[2];
} detail_level;

ALWAYS_INLINE detail_level fixed_level(const gp_rdp_primitive *p) {
    return (detail_level){NONE, {ALL(p->tile), ALL((p->tile + 1) % GP_RDP_TILES)}};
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

    detail_level picked = fixed_level(p);
    picked.fraction = narrowed(fraction);
    if (modes->lod) {
        lanes first = p->tile + pick(distant, EACH(p->max_level), level);
        lanes has_second = ~distant & (modes->sharpen ? ~ZERO : ~magnified);
        /* The detail tile comes before the levels. */
        if (modes->detail) {
            first -= ~magnified;
            has_second = magnified | ~distant;
        }
        picked.tile[0] = narrowed(first & (GP_RDP_TILES - 1));
        picked.tile[1] = narrowed((first - has_second) & (GP_RDP_TILES - 1));
    }
    return picked;
}

#endif
