/* What a console does with settings that were not meant for use, as n64brew describes it. */
#include "verify/rdp/recipes.h"

static void idle_cycle(rdp_painter *p, rdp_draw *d) {
    d->set.modes.cycle_type = GP_RDP_ONE_CYCLE;
    rdp_add_combiner(p, d, 0);
    rdp_add_blender(p, d);
    d->set.modes.force_blend = d->varies_idle_cycle = true;
}

static void tlut_on_any_format(rdp_painter *p, rdp_draw *d) {
    static const uint8_t formats[] = {FORMAT(I, 4),   FORMAT(I, 8),    FORMAT(IA, 4),
                                      FORMAT(IA, 8),  FORMAT(RGBA, 4), FORMAT(RGBA, 8),
                                      FORMAT(IA, 16), FORMAT(RGBA, 16)};
    rdp_add_texture_triangle(p, d);
    rdp_add_formats(p, d);
    d->set.modes.tlut = true;
    d->set.modes.four_texels = one_in(p->dice, 2);
    FOR_EACH_TILE (tile, d)
        rdp_set_format(tile, formats[p->turn % G_N_ELEMENTS(formats)]);
}

static void texel_in_last_cycle(rdp_painter *p, rdp_draw *d) {
    uint8_t input = (uint8_t)p->variant;
    rdp_add_two_textures(p, d);
    d->set.combine[1] = (gp_rdp_combine){{input, IN_COMBINED, IN_PRIM, IN_COMBINED},
                                         {input, IN_COMBINED, IN_PRIM, IN_COMBINED}};
    if (one_in(p->dice, 2))
        d->set.combine[1].color[GP_RDP_MULTIPLY] = C_ALPHA_OF + input;
}

static void next_texel(rdp_painter *p, rdp_draw *d) {
    rdp_add_texture_triangle(p, d);
    rdp_add_formats(p, d);
    d->set.modes.cycle_type = GP_RDP_ONE_CYCLE;
    d->set.modes.four_texels = one_in(p->dice, 2);
    rdp_show(p, d, IN_TEXEL1);
}

static void next_shade_alpha(rdp_painter *p, rdp_draw *d) {
    d->set.modes.cycle_type = GP_RDP_TWO_CYCLE;
    rdp_add_blender(p, d);
    d->set.modes.force_blend = true;
    d->set.modes.blend[1].a = GP_RDP_A_SHADE;
}

static void next_compared_alpha(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    rdp_add_two_textures(p, d);
    rdp_add_combiner(p, d, p->turn % 2 ? READS_TEXEL0 | READS_TEXEL1 : 0);
    d->set.combine[1] = rdp_showing(IN_COMBINED);
    d->set.combine[1].alpha[GP_RDP_ADD] = IN_ENV;
    d->set.blend_color[GP_RDP_ALPHA] = (uint8_t)between(p->dice, 0x60, 0xA0);
    m->alpha_compare = true;
    m->coverage_times_alpha = one_in(p->dice, 4);
    m->alpha_from_coverage = one_in(p->dice, 4);
    m->alpha_dither = one_in(p->dice, 2) ? GP_RDP_ALPHA_PATTERN : m->alpha_dither;
}

static const rdp_recipe recipes[] = {
    {{"idle-cycle", "the cycles that 1-cycle mode ignores", 2}, idle_cycle, .canvas = ON_EITHER},
    {{"tlut-any-format", "a TLUT, whatever the tile's format", 2},
     tlut_on_any_format,
     .canvas = ON_32_BIT},
    {{"second-tex0", "TEX0 in the second cycle, which is the second tile's", 2},
     texel_in_last_cycle,
     IN_TEXEL0,
     .canvas = ON_32_BIT},
    {{"second-tex1", "TEX1 in the second cycle, which is the next pixel's TEX0", 2},
     texel_in_last_cycle,
     IN_TEXEL1,
     .canvas = ON_32_BIT},
    {{"one-cycle-tex1", "TEX1 in 1-cycle mode, which is the next pixel's TEX0", 2},
     next_texel,
     .canvas = ON_32_BIT},
    {{"second-shade-alpha", "shade alpha in the second blend, which is the next pixel's", 2},
     next_shade_alpha,
     .canvas = ON_32_BIT},
    {{"two-cycle-alpha-compare", "alpha compare on the next pixel's first cycle", 4},
     next_compared_alpha,
     .canvas = ON_EITHER},
};

const rdp_chapter rdp_fault_recipes = {recipes, G_N_ELEMENTS(recipes)};
