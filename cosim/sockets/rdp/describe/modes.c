#include "sockets/rdp/describe.h"

static const char *const formats[8] = {"RGBA", "YUV", "CI", "IA", "I", "I", "I", "I"};

static void describe_other_modes(GString *text, const gp_rdp_modes *m) {
    static const char *const cycles[] = {"1-cycle", "2-cycle", "copy", "fill"};
    static const char *const z_modes[] = {"opaque", "interpenetrating", "transparent", "decal"};
    static const char *const coverages[] = {"clamp", "wrap", "full", "save"};
    static const char *const color_dithers[] = {"magic", "Bayer", "noise", "none"};
    static const char *const alpha_dithers[] = {"pattern", "inverse", "noise", "none"};
    const struct {
        bool on;
        const char *name;
    } flags[] = {{m->perspective, "perspective"},
                 {m->lod, "LOD"},
                 {m->detail, "detail"},
                 {m->sharpen, "sharpen"},
                 {m->tlut, m->tlut_is_ia ? "IA TLUT" : "RGBA TLUT"},
                 {m->four_texels, "four texels"},
                 {m->mid_texel, "mid texel"},
                 {m->filters[0], "bi_lerp_0"},
                 {m->filters[1], "bi_lerp_1"},
                 {m->convert_one, "convert one"},
                 {m->key, "key"},
                 {m->alpha_compare, "alpha compare"},
                 {m->noise_threshold, "noise threshold"},
                 {m->alpha_from_coverage, "alpha from coverage"},
                 {m->coverage_times_alpha, "coverage times alpha"},
                 {m->antialias, "antialias"},
                 {m->image_read, "image read"},
                 {m->force_blend, "force blend"},
                 {m->color_on_coverage, "colour on coverage"},
                 {m->z_compare, "Z compare"},
                 {m->z_update, "Z update"},
                 {m->prim_depth, "primitive depth"}};
    g_string_append_printf(text, "modes:   %s", cycles[m->cycle_type]);
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].on)
            g_string_append_printf(text, ", %s", flags[i].name);
    }
    if (m->cycle_type < GP_RDP_COPY)
        g_string_append_printf(text,
                               "\n         Z %s, coverage %s, colour dither %s, alpha dither %s",
                               z_modes[m->z_mode], coverages[m->coverage_mode],
                               color_dithers[m->color_dither], alpha_dithers[m->alpha_dither]);
    g_string_append_c(text, '\n');
}

static const char *combiner_input(bool alpha, uint32_t place, uint32_t code) {
    enum { SHARED = 6, OWN = 10 };
    static const char *const shared[SHARED] = {"COMBINED", "TEXEL0", "TEXEL1",
                                               "PRIM",     "SHADE",  "ENV"};
    static const char *const own[2][GP_RDP_OPERANDS][OWN] = {
        {{"1", "NOISE"},
         {"KEY_CENTER", "K4"},
         {"KEY_SCALE", "COMBINED_ALPHA", "TEXEL0_ALPHA", "TEXEL1_ALPHA", "PRIM_ALPHA",
          "SHADE_ALPHA", "ENV_ALPHA", "LOD_FRACTION", "PRIM_LOD_FRACTION", "K5"},
         {"1"}},
        {{"1"}, {"1"}, {"PRIM_LOD_FRACTION"}, {"1"}}};
    if (code < SHARED)
        return alpha && place == GP_RDP_MULTIPLY && code == 0 ? "LOD_FRACTION" : shared[code];
    const char *name = code < SHARED + OWN ? own[alpha][place][code - SHARED] : NULL;
    return name ? name : "0";
}

static void describe_formula(GString *text, const char *label, bool alpha, const uint8_t *codes) {
    g_string_append_printf(text, "%-9s%s = (%s - %s) * %s + %s\n", label, alpha ? "alpha" : "RGB",
                           combiner_input(alpha, GP_RDP_SUB_A, codes[GP_RDP_SUB_A]),
                           combiner_input(alpha, GP_RDP_SUB_B, codes[GP_RDP_SUB_B]),
                           combiner_input(alpha, GP_RDP_MULTIPLY, codes[GP_RDP_MULTIPLY]),
                           combiner_input(alpha, GP_RDP_ADD, codes[GP_RDP_ADD]));
}

static uint32_t packed(const uint8_t color[GP_RDP_CHANNELS]) {
    return (uint32_t)color[0] << 24 | color[1] << 16 | color[2] << 8 | color[3];
}

static void describe_pipeline(GString *text, const gp_rdp_settings *s) {
    static const char *const colors[] = {"PIXEL", "MEMORY", "BLEND", "FOG"};
    static const char *const first_factors[] = {"PIXEL_ALPHA", "FOG_ALPHA", "SHADE_ALPHA", "0"};
    static const char *const second_factors[] = {"(1 - A)", "MEMORY_COVERAGE", "1", "0"};
    uint32_t cycles = s->modes.cycle_type == GP_RDP_TWO_CYCLE ? 2 : 1;
    for (uint32_t i = 0; i < cycles; i++) {
        describe_formula(text, i ? "   then" : "combine:", false, s->combine[2 - cycles + i].color);
        describe_formula(text, "", true, s->combine[2 - cycles + i].alpha);
    }
    for (uint32_t i = 0; i < cycles; i++) {
        const gp_rdp_blend *b = &s->modes.blend[i];
        g_string_append_printf(text, "%-9s%s * %s + %s * %s\n",
                               i ? "   then" : "blender:", colors[b->p], first_factors[b->a],
                               colors[b->m], second_factors[b->b]);
    }
    g_string_append_printf(
        text,
        "colours: PRIM %08" PRIX32 ", ENV %08" PRIX32 ", BLEND %08" PRIX32 ", FOG %08" PRIX32 "\n",
        packed(s->prim_color), packed(s->env_color), packed(s->blend_color), packed(s->fog_color));
}

static void describe_tile(GString *text, const gp_rdp_settings *s, uint32_t number) {
    const gp_rdp_tile *tile = &s->tiles[number];
    g_string_append_printf(
        text, "tile %" PRIu32 ":  %s%d at TMEM word %d, %d words a line, palette %d\n", number,
        formats[tile->format], 4 << tile->size, tile->tmem, tile->line, tile->palette);
    for (uint32_t i = 0; i < 2; i++) {
        const gp_rdp_tile_axis *axis = i ? &tile->t : &tile->s;
        g_string_append_printf(text, "         %c from %g to %g, mask %d, shift %d%s%s\n", "ST"[i],
                               axis -> low / 4.0, axis -> high / 4.0, axis -> mask, axis -> shift,
                               axis -> clamp ? ", clamp" : "", axis->mirror ? ", mirror" : "");
    }
}

static void describe_image(GString *text, const char *label, const gp_rdp_image *image) {
    g_string_append_printf(text, "%-9s%s%d at $%06" PRIX32 ", %d wide", label,
                           formats[image->format], 4 << image->size, image->address, image->width);
}

void rdp_describe_modes(GString *text, const gp_rdp *chip, const gp_rdp_pixel *pixel) {
    const gp_rdp_settings *s = &chip->settings;
    const gp_rdp_plan *plan = &chip->plan;
    uint32_t op = gp_rdp_op_of(chip->command[0]);
    if (rdp_op_loads(op)) {
        describe_image(text, "texture:", &s->texture_image);
        g_string_append_c(text, '\n');
        describe_tile(text, s, chip->command[0] >> 24 & 7);
    }
    if (!rdp_op_draws(op))
        return;
    describe_image(text, "image:", &s->color_image);
    g_string_append_printf(text, "; Z at $%06" PRIX32 "; scissor from (%g, %g) to (%g, %g)%s\n",
                           s->z_address, s->scissor.left / 4.0, s->scissor.top / 4.0,
                           s->scissor.right / 4.0, s->scissor.bottom / 4.0,
                           !s->scissor.interlaced ? ""
                           : s->scissor.keeps_odd ? ", odd lines"
                                                  : ", even lines");
    describe_other_modes(text, &s->modes);
    if (s->modes.cycle_type == GP_RDP_FILL) {
        g_string_append_printf(text, "colours: FILL %08" PRIX32 "\n", s->fill_color);
        return;
    }
    bool copies = s->modes.cycle_type == GP_RDP_COPY;
    if (!copies)
        describe_pipeline(text, s);
    /* LOD picks a pixel's own tiles. */
    uint32_t first = pixel && !copies ? pixel->tile[0] : chip->primitive.tile;
    uint32_t second = pixel && !copies ? pixel->tile[1] : (first + 1) % GP_RDP_TILES;
    if (copies || plan->needs_texel[0] || plan->needs_texel[1] || plan->needs_next_texel)
        describe_tile(text, s, first);
    if (plan->needs_texel[1] && second != first)
        describe_tile(text, s, second);
}
