/* The texture unit in 1-cycle and 2-cycle modes. It runs ahead of the pixel, so near a span's end
 * it sees the start of the next line's. */
#ifndef RDP_TEXTURE_H
#define RDP_TEXTURE_H

#include "filter.h"
#include "perspective.h"

typedef struct {
    const gp_rdp_span *span;
    const gp_rdp_span *next; /* NULL if the next line has none, or it does not matter */
} span_pair;

typedef struct {
    shorts st[2];
    detail_level level;
    color texel[2];
} texturing;

/* What the texture unit needs to know of a primitive, and where it is. */
typedef struct {
    const ramps *ramps;
    tile_plans *tiles;
    span_pair spans;
    uint32_t first_step;
} texture_place;

/* Counted from that line's major edge, whatever the scissor. */
ALWAYS_INLINE point point_on_next(const gp_rdp_primitive *p, span_pair spans, lanes step) {
    return point_at(p, spans.next, step - (int32_t)spans.next->clipped);
}

/* One pixel a clock leaves no time for the pixel below: LOD comes from the next two across. */
static void texture_one_cycle(const gp_rdp *rdp, const texture_place *place, bool wanted,
                              texturing *out) {
    const gp_rdp_primitive *p = &rdp->primitive;
    const gp_rdp_modes *modes = &rdp->settings.modes;
    span_pair spans = place->spans;
    lanes step = place->ramps->steps + (int32_t)place->first_step;
    point here = point_from(p, spans.span, place->ramps, place->first_step);
    point near = moved(here, p->per_step), far = moved(near, p->per_step);
    if (spans.next) {
        /* The next span comes no sooner than eight pixels after this one's edge. */
        int32_t last = (int32_t)spans.span->steps - 1, earliest = 8 - (int32_t)spans.span->clipped;
        lanes to_go = (last > earliest ? last : earliest) - step;
        here = pick_point(to_go < 0, point_on_next(p, spans, ZERO), here);
        near = pick_point(to_go < 1, point_on_next(p, spans, -to_go), near);
        far = pick_point(to_go == 1, point_at(p, spans.span, step - 1), moved(near, p->per_step));
    }
    out->level = rdp->plan.needs_lod
                     ? choose_level(rdp, texels_between(project(modes, near), project(modes, far)))
                     : fixed_level(p);
    set_coordinates(out->st, project(modes, here));
    if (wanted)
        sample(rdp, place->tiles, out->level.tile[0], out->st, NULL, &out->texel[0]);
}

/* Just past a span's end, the second texel is the first of the next span, and the first texel has
 * the level that the step down from there gives. */
static void texture_two_cycle(const gp_rdp *rdp, const texture_place *place, bool wanted,
                              texturing *out) {
    const gp_rdp_primitive *p = &rdp->primitive;
    const gp_rdp_modes *modes = &rdp->settings.modes;
    span_pair spans = place->spans;
    const gp_rdp_span *span = spans.span;
    lanes handed_over = place->ramps->steps == (int32_t)(span->steps - place->first_step);
    bool hands_over = spans.next && span->steps + span->clipped > 3 && where(handed_over);
    point here = point_from(p, span, place->ramps, place->first_step);
    projected at = project(modes, here);
    set_coordinates(out->st, at);
    if (hands_over) {
        here = pick_point(handed_over, point_on_next(p, spans, ZERO), here);
        at = project(modes, here);
    }
    detail_level level = out->level = fixed_level(p);
    if (rdp->plan.needs_lod) {
        lanes down = texels_between(at, project(modes, moved(here, p->per_line)));
        lanes across = texels_between(at, project(modes, moved(here, p->per_step)));
        level = out->level = choose_level(rdp, most(down, across));
        if (hands_over)
            out->level = choose_level(rdp, most(down, across & ~handed_over));
    }
    if (wanted)
        sample(rdp, place->tiles, out->level.tile[0], out->st, NULL, &out->texel[0]);
    if (!rdp->plan.needs_texel[1])
        return;
    sample(rdp, place->tiles, level.tile[1], out->st, &out->texel[0], &out->texel[1]);
    if (hands_over) {
        shorts st[2];
        color first_of_next;
        set_coordinates(st, at);
        sample(rdp, place->tiles, level.tile[0], st, NULL, &first_of_next);
        out->texel[1] = choose_color(narrowed(handed_over), first_of_next, out->texel[1]);
    }
}

/* `wanted` is whether the first texel is. */
ALWAYS_INLINE void texture(const gp_rdp *rdp, texture_place place, bool wanted, texturing *out) {
    if (rdp->settings.modes.cycle_type == GP_RDP_TWO_CYCLE)
        texture_two_cycle(rdp, &place, wanted, out);
    else
        texture_one_cycle(rdp, &place, wanted, out);
}

#endif
