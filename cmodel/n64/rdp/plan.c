/* Works out from the settings which parts of the pipeline a primitive needs. */
#include "internal.h"

enum { NOISE_CODE = 7, ALPHA_OF = GP_RDP_ALPHA };

/* Codes 0 to 5 mean the same nearly everywhere. */
static const uint8_t common_inputs[6] = {IN_COMBINED, IN_TEXEL0, IN_TEXEL1,
                                         IN_PRIM,     IN_SHADE,  IN_ENV};

static uint32_t color_input(uint32_t operand, uint32_t code, uint32_t channel) {
    if (code < 6)
        return common_inputs[code] + channel;
    switch (operand) {
    case GP_RDP_SUB_A: return code == 6 ? IN_ONE : code == NOISE_CODE ? IN_NOISE : IN_ZERO;
    case GP_RDP_SUB_B: return code == 6 ? IN_KEY_CENTER + channel : code == 7 ? IN_K4 : IN_ZERO;
    case GP_RDP_ADD: return code == 6 ? IN_ONE : IN_ZERO;
    default: break;
    }
    switch (code) {
    case 6: return IN_KEY_SCALE + channel;
    case 13: return IN_LOD_FRACTION;
    case 14: return IN_PRIM_LOD_FRACTION;
    case 15: return IN_K5;
    default: return code < 13 ? common_inputs[code - 7] + ALPHA_OF : IN_ZERO;
    }
}

static uint32_t alpha_input(uint32_t operand, uint32_t code) {
    if (operand == GP_RDP_MULTIPLY && (code == 0 || code == 6))
        return code == 0 ? IN_LOD_FRACTION : IN_PRIM_LOD_FRACTION;
    return code < 6 ? common_inputs[code] + ALPHA_OF : code == 6 ? IN_ONE : IN_ZERO;
}

/* The texture unit is a cycle ahead of the combiner, so the last cycle's texels have moved on. */
static uint32_t as_seen_last(uint32_t input, bool two_cycle) {
    uint32_t source = input & ~3U, channel = input & 3;
    if (source == IN_TEXEL1)
        return IN_NEXT_TEXEL + channel;
    return source == IN_TEXEL0 && two_cycle ? IN_TEXEL1 + channel : input;
}

/* Returns a bit for each input that matters. */
static uint64_t plan_combiner(gp_rdp *rdp, uint32_t cycle, bool two_cycle) {
    const gp_rdp_combine *codes = &rdp->settings.combine[cycle];
    uint64_t used = 0;
    for (uint32_t channel = 0; channel < GP_RDP_CHANNELS; channel++) {
        uint8_t *in = rdp->plan.operands[cycle][channel];
        for (uint32_t i = 0; i < GP_RDP_OPERANDS; i++) {
            uint32_t input = channel == GP_RDP_ALPHA ? alpha_input(i, codes->alpha[i])
                                                     : color_input(i, codes->color[i], channel);
            in[i] = (uint8_t)(cycle ? as_seen_last(input, two_cycle) : input);
        }
        if (in[GP_RDP_MULTIPLY] == IN_ZERO || in[GP_RDP_SUB_A] == in[GP_RDP_SUB_B]) {
            in[GP_RDP_MULTIPLY] = in[GP_RDP_SUB_B] = IN_ZERO;
            bool is_keyed_color = cycle && rdp->settings.modes.key && channel != GP_RDP_ALPHA;
            if (!is_keyed_color)
                in[GP_RDP_SUB_A] = IN_ZERO;
        }
        for (uint32_t i = 0; i < GP_RDP_OPERANDS; i++)
            used |= UINT64_C(1) << in[i];
    }
    return used;
}

static bool uses(uint64_t used, uint32_t source) {
    return field(used, source, GP_RDP_CHANNELS) != 0;
}

static void plan_memory(gp_rdp_plan *plan, const gp_rdp_modes *modes, bool two_cycle) {
    gp_rdp_blend first = modes->blend[0], last = modes->blend[two_cycle];
    bool can_blend = modes->force_blend || modes->antialias || modes->color_on_coverage;
    bool first_shows =
        two_cycle && (first.p == GP_RDP_BLEND_MEMORY || first.m == GP_RDP_BLEND_MEMORY);
    bool shows = first_shows || last.p == GP_RDP_BLEND_MEMORY ||
                 (can_blend && last.m == GP_RDP_BLEND_MEMORY);
    plan->reads_color = modes->image_read || shows;
    plan->reads_z = modes->z_compare;
    plan->writes_z = modes->z_update;
    if (first_shows || (two_cycle && first.b == GP_RDP_B_MEMORY) || (shows && !modes->image_read))
        plan->hazards |= GP_RDP_USES_STALE_MEMORY;
}

static void plan_pixels(gp_rdp *rdp, bool two_cycle) {
    const gp_rdp_settings *settings = &rdp->settings;
    const gp_rdp_modes *modes = &settings->modes;
    gp_rdp_plan *plan = &rdp->plan;
    uint64_t last = plan_combiner(rdp, 1, two_cycle);
    uint64_t first = two_cycle ? plan_combiner(rdp, 0, true) : last;
    uint64_t used = first | last;

    plan->needs_texel[1] = uses(used, IN_TEXEL1);
    plan->needs_texel[0] = uses(used, IN_TEXEL0) || (plan->needs_texel[1] && modes->convert_one);
    plan->needs_next_texel = uses(used, IN_NEXT_TEXEL);
    bool textured = plan->needs_texel[0] || plan->needs_texel[1] || plan->needs_next_texel;
    plan->needs_lod = field(used, IN_LOD_FRACTION, 1) || (modes->lod && textured);
    bool next_shade = two_cycle && modes->blend[1].a == GP_RDP_A_SHADE;
    plan->needs_shade = uses(used, IN_SHADE) || modes->blend[0].a == GP_RDP_A_SHADE || next_shade;
    plan->needs_next_pixel = next_shade || (two_cycle && modes->alpha_compare);

    if (uses(first, IN_COMBINED))
        plan->hazards |= GP_RDP_USES_STALE_COMBINED;
    if (settings->combine[1].color[GP_RDP_SUB_A] == NOISE_CODE ||
        (two_cycle && settings->combine[0].color[GP_RDP_SUB_A] == NOISE_CODE) ||
        modes->color_dither == GP_RDP_DITHER_NOISE || modes->alpha_dither == GP_RDP_DITHER_NOISE ||
        (modes->alpha_compare && modes->noise_threshold))
        plan->hazards |= GP_RDP_USES_NOISE;
    plan_memory(plan, modes, two_cycle);
}

void gp_rdp_make_plan(gp_rdp *rdp) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    uint32_t size = rdp->settings.color_image.size;
    bool two_cycle = modes->cycle_type == GP_RDP_TWO_CYCLE;
    rdp->plan = (gp_rdp_plan){.step_cycles = 1 + two_cycle,
                              .pixel_bytes = size == GP_RDP_4_BIT ? 1 : 1 << (size - 1)};
    if (modes->cycle_type <= GP_RDP_TWO_CYCLE)
        plan_pixels(rdp, two_cycle);
    else if (modes->cycle_type == GP_RDP_COPY && size == GP_RDP_8_BIT && modes->alpha_compare &&
             modes->noise_threshold)
        rdp->plan.hazards = GP_RDP_USES_NOISE;
}

gp_rdp_hang gp_rdp_span_hang(const gp_rdp_settings *settings) {
    const gp_rdp_modes *modes = &settings->modes;
    uint32_t size = settings->color_image.size;
    if (modes->cycle_type == GP_RDP_COPY && size == GP_RDP_32_BIT)
        return GP_RDP_HUNG_COPY_32_BIT;
    if (modes->cycle_type != GP_RDP_FILL)
        return GP_RDP_WORKING;
    if (size == GP_RDP_4_BIT)
        return GP_RDP_HUNG_FILL_4_BIT;
    if (modes->image_read || modes->z_compare)
        return GP_RDP_HUNG_FILL_READS;
    return modes->z_update && !modes->prim_depth ? GP_RDP_HUNG_FILL_Z_UPDATE : GP_RDP_WORKING;
}
