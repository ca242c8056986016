/* Shade, the combiner, the blender and dither. */
#include "verify/rdp/recipes.h"

void rdp_tilt(rdp_painter *p, rdp_draw *d, uint32_t attribute, int32_t bits) {
    d->shape.planes[attribute].per_x = within_bits(p->dice, bits);
    d->shape.planes[attribute].per_y = within_bits(p->dice, bits);
}

void rdp_show(rdp_painter *p, rdp_draw *d, uint8_t input) {
    d->set.combine[0] = rdp_showing(input);
    if (one_in(p->dice, 3))
        rdp_mix_color(&d->set.combine[0], IN_ONE, IN_ZERO, C_ALPHA_OF + input, IN_ZERO);
}

/* Stays between 0 and 255 over a cell. */
void rdp_add_shade(rdp_painter *p, rdp_draw *d) {
    rdp_add_triangle(p, d);
    if (d->shape.op & GP_RDP_WITH_SHADE)
        return;
    d->shape.op |= GP_RDP_WITH_SHADE;
    for (uint32_t i = 0; i < GP_RDP_CHANNELS; i++) {
        d->shape.planes[i].at_origin = between(p->dice, 70 * RDP_UNIT, 185 * RDP_UNIT);
        rdp_tilt(p, d, i, 18);
    }
    if (!d->textured)
        d->set.combine[0] = rdp_showing(IN_SHADE);
}

static void shade(rdp_painter *p, rdp_draw *d) {
    rdp_add_shade(p, d);
    rdp_show(p, d, IN_SHADE);
}

static void steep_shade(rdp_painter *p, rdp_draw *d) {
    rdp_add_shade(p, d);
    for (uint32_t i = 0; i < GP_RDP_CHANNELS; i++) {
        d->shape.planes[i].at_origin = between(p->dice, -32 * RDP_UNIT, 288 * RDP_UNIT);
        rdp_tilt(p, d, i, one_in(p->dice, 6) ? between(p->dice, 24, 30) : between(p->dice, 19, 23));
    }
}

static void shade_overflow(rdp_painter *p, rdp_draw *d) {
    steep_shade(p, d);
    rdp_show(p, d, IN_SHADE);
}

static void dither(rdp_painter *p, rdp_draw *d) {
    steep_shade(p, d);
    d->set.modes.color_dither = p->turn % 2 ? GP_RDP_DITHER_BAYER : GP_RDP_DITHER_MAGIC;
    d->set.scissor.interlaced = one_in(p->dice, 4);
    d->set.scissor.keeps_odd = one_in(p->dice, 2);
}

void rdp_add_constants(rdp_painter *p, rdp_draw *d) {
    gp_rdp_settings *set = &d->set;
    uint8_t *colors[] = {set->prim_color, set->env_color, set->fog_color, set->blend_color};
    for (size_t color = 0; color < G_N_ELEMENTS(colors); color++)
        for (uint32_t i = 0; i < GP_RDP_CHANNELS; i++)
            colors[color][i] = (uint8_t)edgy(p->dice, 8);
    for (size_t i = 0; i < G_N_ELEMENTS(set->key_center); i++) {
        set->key_center[i] = (uint8_t)edgy(p->dice, 8);
        set->key_scale[i] = (uint8_t)edgy(p->dice, 8);
    }
    for (size_t k = 0; k < G_N_ELEMENTS(set->convert); k++)
        set->convert[k] = (uint16_t)edgy(p->dice, 9);
    set->prim_lod_fraction = (uint8_t)edgy(p->dice, 8);
}

static uint32_t codes_of(bool is_alpha, uint32_t place) {
    return is_alpha || place == GP_RDP_ADD ? 8 : place == GP_RDP_MULTIPLY ? 32 : 16;
}

/* The nth of the codes that read no more than is allowed. */
static uint8_t nth_code(bool is_alpha, uint32_t place, uint32_t may_read, uint32_t n) {
    for (uint32_t code = 0;; code = (code + 1) % codes_of(is_alpha, place))
        if (!(rdp_operand_reads(is_alpha, place, code) & ~may_read) && n-- == 0)
            return (uint8_t)code;
}

/* Half of the codes for A, B and C mean 0, and are seldom taken. */
static uint8_t any_code(rdp_painter *p, bool is_alpha, uint32_t place, uint32_t may_read) {
    uint32_t codes = codes_of(is_alpha, place);
    for (;;) {
        int32_t code =
            below(p->dice, (int32_t)(codes == 8 || one_in(p->dice, 8) ? codes : codes / 2));
        if (!(rdp_operand_reads(is_alpha, place, (uint32_t)code) & ~may_read))
            return (uint8_t)code;
    }
}

/* Colour and alpha each have `input` as A, B or D. */
static gp_rdp_combine any_cycle(rdp_painter *p, uint32_t may_read, uint8_t input) {
    static const uint8_t places[] = {GP_RDP_SUB_A, GP_RDP_SUB_B, GP_RDP_ADD};
    gp_rdp_combine cycle;
    for (uint32_t place = 0; place < GP_RDP_OPERANDS; place++) {
        cycle.color[place] = any_code(p, false, place, may_read);
        cycle.alpha[place] = any_code(p, true, place, may_read);
    }
    cycle.color[places[below(p->dice, G_N_ELEMENTS(places))]] = input;
    cycle.alpha[places[below(p->dice, G_N_ELEMENTS(places))]] = input;
    return cycle;
}

void rdp_add_combiner(rdp_painter *p, rdp_draw *d, uint32_t may_read) {
    rdp_add_shade(p, d);
    rdp_add_constants(p, d);
    may_read |= READS_SHADE;
    d->set.combine[0] = any_cycle(p, may_read, may_read & READS_TEXEL0 ? IN_TEXEL0 : IN_SHADE);
    d->set.combine[1] = any_cycle(p, (may_read | READS_COMBINED) & ~READS_TEXEL1, IN_COMBINED);
}

/* Each code in turn, in a place where it cannot be cancelled. */
static void try_operand(rdp_painter *p, rdp_draw *d, bool is_alpha) {
    static const uint8_t plain[] = {IN_SHADE, IN_ENV, IN_PRIM, IN_ENV};
    rdp_add_shade(p, d);
    rdp_add_constants(p, d);
    uint8_t *operands = is_alpha ? d->set.combine[0].alpha : d->set.combine[0].color;
    memcpy(operands, plain, sizeof plain);
    if (p->variant == GP_RDP_SUB_B)
        operands[GP_RDP_SUB_A] = p->turn % 2 ? IN_ONE : IN_SHADE;
    operands[p->variant] = nth_code(is_alpha, p->variant, READS_SHADE, p->turn);
}

static void color_operand(rdp_painter *p, rdp_draw *d) {
    try_operand(p, d, false);
}

static void alpha_operand(rdp_painter *p, rdp_draw *d) {
    try_operand(p, d, true);
    d->set.modes.cycle_type = GP_RDP_TWO_CYCLE;
    rdp_mix_color(&d->set.combine[1], IN_ONE, IN_ZERO, C_ALPHA_OF + IN_COMBINED, IN_ZERO);
}

static void combine(rdp_painter *p, rdp_draw *d) {
    steep_shade(p, d);
    rdp_add_combiner(p, d, 0);
    d->set.modes.cycle_type = (uint8_t)p->variant;
}

static gp_rdp_blend blend_from(uint32_t bits) {
    return (gp_rdp_blend){bits % 4, bits / 4 % 4, bits / 16 % 4, bits / 64 % 4};
}

void rdp_add_blender(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    steep_shade(p, d);
    rdp_add_constants(p, d);
    m->image_read = true;
    m->blend[1] = blend_from(g_rand_int(p->dice));
    if (one_in(p->dice, 2))
        m->blend[1] = (gp_rdp_blend){.m = GP_RDP_BLEND_MEMORY, .b = m->blend[1].b % 2};
    m->blend[0] = blend_from(g_rand_int(p->dice));
    /* The first of two cycles would see the memory of the pixel before. */
    m->blend[0].p = m->blend[0].p == GP_RDP_BLEND_MEMORY ? GP_RDP_BLEND_PIXEL : m->blend[0].p;
    m->blend[0].m = m->blend[0].m == GP_RDP_BLEND_MEMORY ? GP_RDP_BLEND_PIXEL : m->blend[0].m;
    m->blend[0].b = m->blend[0].b == GP_RDP_B_MEMORY ? GP_RDP_B_INVERSE : m->blend[0].b;
    /* The second would see the next pixel's shade, which has a family of its own. */
    if (m->cycle_type == GP_RDP_TWO_CYCLE && m->blend[1].a == GP_RDP_A_SHADE)
        m->blend[1].a = GP_RDP_A_PIXEL;
}

static void force_blend(rdp_painter *p, rdp_draw *d) {
    rdp_add_blender(p, d);
    d->set.modes.force_blend = true;
    d->set.modes.blend[1] = blend_from(p->turn * 37);
}

static void blend_twice(rdp_painter *p, rdp_draw *d) {
    combine(p, d);
    rdp_add_blender(p, d);
    d->set.modes.force_blend = !one_in(p->dice, 4);
}

static void blended_alpha(rdp_painter *p, rdp_draw *d) {
    combine(p, d);
    d->set.modes.force_blend = true;
    d->set.modes.blend[1] = (gp_rdp_blend){.p = GP_RDP_BLEND_FOG, .m = GP_RDP_BLEND_MEMORY};
}

static void antialias(rdp_painter *p, rdp_draw *d) {
    rdp_add_blender(p, d);
    d->set.modes.antialias = true;
    d->set.modes.coverage_mode = GP_RDP_COVERAGE_CLAMP;
}

static void coverage_modes(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    antialias(p, d);
    m->coverage_mode = p->turn % 4;
    m->antialias = !one_in(p->dice, 4);
    m->force_blend = one_in(p->dice, 3);
    m->image_read = !one_in(p->dice, 4);
    m->color_on_coverage = p->variant;
}

/* Low alpha leaves pixels partly covered, so that most go through the blender's divider. */
static void coverage_and_alpha(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    antialias(p, d);
    m->coverage_times_alpha = p->turn % 3 != 0;
    m->alpha_from_coverage = p->turn % 3 != 1;
    m->force_blend = one_in(p->dice, 4);
    m->antialias = !one_in(p->dice, 8);
}

/* Alpha is often exactly at the threshold. */
static void alpha_compare(rdp_painter *p, rdp_draw *d) {
    gp_rdp_modes *m = &d->set.modes;
    rdp_add_shade(p, d);
    m->alpha_compare = true;
    m->coverage_times_alpha = one_in(p->dice, 4);
    m->alpha_from_coverage = one_in(p->dice, 4);
    int32_t threshold = edgy(p->dice, 8);
    d->set.blend_color[GP_RDP_ALPHA] = (uint8_t)threshold;
    d->shape.planes[GP_RDP_ALPHA].at_origin = (int64_t)threshold * RDP_UNIT;
    rdp_tilt(p, d, GP_RDP_ALPHA, between(p->dice, 15, 18));
}

static void alpha_dither(rdp_painter *p, rdp_draw *d) {
    static const uint8_t patterns[] = {GP_RDP_DITHER_MAGIC, GP_RDP_DITHER_BAYER,
                                       GP_RDP_DITHER_NONE};
    gp_rdp_modes *m = &d->set.modes;
    if (one_in(p->dice, 3)) {
        alpha_compare(p, d);
    } else {
        rdp_add_blender(p, d);
        m->force_blend = true;
        m->blend[1].a = one_in(p->dice, 2) ? GP_RDP_A_PIXEL : GP_RDP_A_SHADE;
    }
    m->alpha_dither = p->turn % 2 ? GP_RDP_ALPHA_INVERSE : GP_RDP_ALPHA_PATTERN;
    m->color_dither = patterns[p->turn % G_N_ELEMENTS(patterns)];
}

/* Shade passes through the key's window, and the blender shows the alpha that results. */
static void chroma_key(rdp_painter *p, rdp_draw *d) {
    gp_rdp_settings *set = &d->set;
    rdp_add_shade(p, d);
    rdp_add_constants(p, d);
    for (uint32_t i = 0; i < G_N_ELEMENTS(set->key_width); i++) {
        set->key_center[i] = (uint8_t)(d->shape.planes[i].at_origin / RDP_UNIT);
        set->key_scale[i] >>= between(p->dice, 0, 5);
        set->key_width[i] = (uint16_t)(set->key_scale[i] * between(p->dice, 1, 15) / 8 + 8);
        if (one_in(p->dice, 8))
            set->key_width[i] = (uint16_t)edgy(p->dice, 12);
    }
    set->modes.cycle_type = p->turn % 2 ? GP_RDP_TWO_CYCLE : set->modes.cycle_type;
    bool last = set->modes.cycle_type == GP_RDP_TWO_CYCLE;
    rdp_mix_color(&set->combine[last], last ? IN_COMBINED : IN_SHADE, B_KEY_CENTER, C_KEY_SCALE,
                  IN_ZERO);
    /* That shows only five of its bits, and a threshold shows the rest. */
    set->modes.alpha_compare = !last && one_in(p->dice, 2);
    set->modes.key = set->modes.force_blend = true;
    set->modes.blend[1] = (gp_rdp_blend){.m = GP_RDP_BLEND_MEMORY};
}

static const rdp_recipe recipes[] = {
    {{"shade", "shaded triangles", 4}, shade, .canvas = ON_EITHER},
    {{"shade-overflow", "shade that is steep or out of range", 5},
     shade_overflow,
     .canvas = ON_EITHER},
    {{"dither", "the magic-square and Bayer dithers", 3}, dither, .canvas = ON_16_BIT},
    {{"combine-a", "each colour as the combiner's A", 2},
     color_operand,
     GP_RDP_SUB_A,
     .canvas = ON_32_BIT},
    {{"combine-b", "each colour as the combiner's B", 2},
     color_operand,
     GP_RDP_SUB_B,
     .canvas = ON_32_BIT},
    {{"combine-c", "each colour as the combiner's C", 3},
     color_operand,
     GP_RDP_MULTIPLY,
     .canvas = ON_32_BIT},
    {{"combine-d", "each colour as the combiner's D", 1},
     color_operand,
     GP_RDP_ADD,
     .canvas = ON_32_BIT},
    {{"combine", "the combiner's clamp and wrap", 4},
     combine,
     GP_RDP_ONE_CYCLE,
     .canvas = ON_EITHER},
    {{"combine-twice", "two combiner cycles", 8}, combine, GP_RDP_TWO_CYCLE, .canvas = ON_EITHER},
    {{"alpha-a", "each alpha as the combiner's A", 1},
     alpha_operand,
     GP_RDP_SUB_A,
     .canvas = ON_32_BIT},
    {{"alpha-b", "each alpha as the combiner's B", 1},
     alpha_operand,
     GP_RDP_SUB_B,
     .canvas = ON_32_BIT},
    {{"alpha-c", "each alpha as the combiner's C", 1},
     alpha_operand,
     GP_RDP_MULTIPLY,
     .canvas = ON_32_BIT},
    {{"alpha-d", "each alpha as the combiner's D", 1},
     alpha_operand,
     GP_RDP_ADD,
     .canvas = ON_32_BIT},
    {{"blend", "each input of the blender, with force blend", 6}, force_blend, .canvas = ON_EITHER},
    {{"blend8", "blending on an 8-bit image", 2}, force_blend, .canvas = ON_8_BIT},
    {{"blend-alpha", "the combiner's alpha in the blender", 3},
     blended_alpha,
     GP_RDP_ONE_CYCLE,
     .canvas = ON_EITHER},
    {{"blend-second-alpha", "alpha from the second combiner cycle", 4},
     blended_alpha,
     GP_RDP_TWO_CYCLE,
     .canvas = ON_EITHER},
    {{"blend-twice", "two blender cycles, as for fog", 6},
     blend_twice,
     GP_RDP_TWO_CYCLE,
     .canvas = ON_EITHER},
    {{"antialias", "blending at edges, with the divider", 5}, antialias, .canvas = ON_EITHER},
    {{"coverage-modes", "clamp, wrap, full and save for coverage", 5},
     coverage_modes,
     false,
     .canvas = ON_EITHER},
    {{"color-on-coverage", "colour on coverage", 3}, coverage_modes, true, .canvas = ON_EITHER},
    {{"coverage-alpha", "coverage times alpha, and as alpha", 8},
     coverage_and_alpha,
     .canvas = ON_EITHER},
    {{"alpha-compare", "alpha compare in 1-cycle mode", 4}, alpha_compare, .canvas = ON_EITHER},
    {{"alpha-dither", "alpha dither by a pattern", 5}, alpha_dither, .canvas = ON_EITHER},
    {{"chroma-key", "the chroma key", 7}, chroma_key, .canvas = ON_EITHER},
};

const rdp_chapter rdp_color_recipes = {recipes, G_N_ELEMENTS(recipes)};
