/* Takes one pixel's values out of a segment's, for a report. */
#ifndef RDP_HISTORY_H
#define RDP_HISTORY_H

#include "pixels.h"

static void record_texturing(const gp_rdp_plan *plan, const texturing *t, uint32_t i,
                             gp_rdp_pixel *out) {
    if (is_textured(plan)) {
        out->s = t->st[0][i];
        out->t = t->st[1][i];
        out->lod_fraction = (uint16_t)t->level.fraction[i];
    }
    for (uint32_t n = 0; n < 2; n++) {
        for (uint32_t c = 0; c < GP_RDP_CHANNELS && plan->needs_texel[n]; c++) {
            out->tile[n] = (uint8_t)t->level.tile[n][i];
            out->texel[n][c] = t->texel[n].at[c][i] & 0x1FF;
        }
    }
}

static void record_pixel(const gp_rdp *rdp, const workspace *w, const stages *s, uint32_t i,
                         gp_rdp_pixel *out) {
    *out = (gp_rdp_pixel){.samples = (uint8_t)s->covered.samples[i],
                          .z = (uint32_t)s->z[i],
                          .coverage = (uint8_t)s->depth.samples[i],
                          .compared_alpha = (uint8_t)s->compared_alpha[i],
                          .memory_coverage = (uint8_t)s->memory.at[GP_RDP_ALPHA][i],
                          .memory_z = (uint32_t)s->depth.memory_z[i],
                          .passes_z = s->depth.passes[i],
                          .passes_alpha = s->passes_alpha[i],
                          .passes_coverage = s->passes_coverage[i],
                          .blends = s->depth.blends[i],
                          .new_coverage = (uint8_t)s->result.at[GP_RDP_ALPHA][i]};
    record_texturing(&rdp->plan, &w->texturing, i, out);
    for (uint32_t c = 0; c < GP_RDP_CHANNELS; c++) {
        if (rdp->plan.needs_shade)
            out->shade[c] = (uint8_t)w->inputs[IN_SHADE + c][i];
        if (rdp->settings.modes.cycle_type == GP_RDP_TWO_CYCLE)
            out->combined[0][c] = s->combined.first.at[c][i] & 0x1FF;
        out->combined[1][c] = s->combined.last.at[c][i] & 0x1FF;
        out->pixel[c] = (uint8_t)s->pixel.at[c][i];
    }
    for (uint32_t c = 0; c < 3; c++) {
        out->memory[c] = (uint8_t)s->memory.at[c][i];
        out->blended[c] = (uint8_t)s->blended.at[c][i];
        out->dithered[c] = (uint8_t)s->result.at[c][i];
    }
}

#endif
