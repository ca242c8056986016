/* missing-sync. A command begins as soon as the last primitive's last pixel has entered the
 * pipeline, and a sync is only a wait. The cycles are from n64brew's page on the RDP's pipeline. */
#include "lint/n64/rules.h"
#include "sockets/rdp/describe.h"

#include <string.h>

#define RULE "missing-sync"

enum { SYNC_LOAD = 25, SYNC_TILE = 33, SYNC_PIPE = 50 };

/* Where a sync is called for and nobody has counted the cycles, the shortest will do. */
enum { UNCOUNTED = SYNC_LOAD };

/* What a primitive makes use of. */
enum {
    ANY = 1 << 0,
    FILLS = 1 << 1,
    PIXELS = 1 << 2, /* 1-cycle or 2-cycle mode */
    TWO_CYCLES = 1 << 3,
    TEXELS = 1 << 4,
    FILTER = 1 << 5,
    PALETTE = 1 << 6,
    LOD = 1 << 7,
    DEPTH = 1 << 8,
    THRESHOLD = 1 << 9,
    ENV_COLOR = 1 << 10,
    ENV_ALPHA = 1 << 11,
    BLEND_COLOR = 1 << 12,
    BLEND_ALPHA = 1 << 13,
    FOG_COLOR = 1 << 14,
    FOG_ALPHA = 1 << 15,
    KEY = 1 << 16,
    CONVERT = 1 << 17,
};

typedef struct {
    const char *name;
    size_t offset, size;
    uint32_t uses;     /* any of them */
    uint8_t cycles[2]; /* until the last pixel has passed it, in 1-cycle and 2-cycle modes */
} guarded_setting;

#define AT(member) offsetof(gp_rdp_settings, member), sizeof(((gp_rdp_settings *)NULL)->member)
#define RGB(member) offsetof(gp_rdp_settings, member), GP_RDP_ALPHA

/* Not here, as they need no sync: primitive colour and depth, the scissor, a tile's size, the
 * texture image, image read, Z compare and Z update. */
static const guarded_setting guarded[] = {
    {"the cycle type", AT(modes.cycle_type), ANY, {UNCOUNTED, UNCOUNTED}},
    {"the colour image", AT(color_image.address), ANY, {UNCOUNTED, UNCOUNTED}},
    {"the colour image's size", AT(color_image.size), ANY, {UNCOUNTED, UNCOUNTED}},
    {"the Z image", AT(z_address), DEPTH, {UNCOUNTED, UNCOUNTED}},
    {"the fill colour", AT(fill_color), FILLS, {UNCOUNTED, UNCOUNTED}},
    {"alpha compare", AT(modes.alpha_compare), PIXELS | TEXELS, {29, 28}},
    {"the colour dither", AT(modes.color_dither), PIXELS, {29, 28}},
    {"colour on coverage", AT(modes.color_on_coverage), PIXELS, {28, 28}},
    {"the coverage mode", AT(modes.coverage_mode), PIXELS, {28, 28}},
    {"antialiasing", AT(modes.antialias), PIXELS, {27, 26}},
    {"force blend", AT(modes.force_blend), PIXELS, {27, 26}},
    {"the Z mode", AT(modes.z_mode), DEPTH, {27, 26}},
    {"the alpha threshold's source", AT(modes.noise_threshold), THRESHOLD, {26, 26}},
    {"the blender", AT(modes.blend[0]), PIXELS, {26, 24}},
    {"the blender's second cycle", AT(modes.blend[1]), TWO_CYCLES, {26, 24}},
    {"the blend colour", RGB(blend_color), BLEND_COLOR, {26, 24}},
    {"the blend alpha", AT(blend_color[GP_RDP_ALPHA]), BLEND_ALPHA, {26, 24}},
    {"the fog colour", RGB(fog_color), FOG_COLOR, {26, 24}},
    {"the fog alpha", AT(fog_color[GP_RDP_ALPHA]), FOG_ALPHA, {26, 24}},
    {"the alpha dither", AT(modes.alpha_dither), PIXELS, {25, 24}},
    {"the Z source", AT(modes.prim_depth), DEPTH, {25, 24}},
    {"keying", AT(modes.key), PIXELS, {25, 24}},
    {"coverage times alpha", AT(modes.coverage_times_alpha), PIXELS, {25, 24}},
    {"alpha from coverage", AT(modes.alpha_from_coverage), PIXELS, {25, 24}},
    {"the key's width", AT(key_width), KEY, {24, 22}},
    {"the key's centre", AT(key_center), KEY, {24, 22}},
    {"the key's scale", AT(key_scale), KEY, {24, 22}},
    {"the YUV conversion", AT(convert), CONVERT, {24, 22}},
    {"the combiner", AT(combine[1]), PIXELS, {24, 22}},
    {"the combiner's first cycle", AT(combine[0]), TWO_CYCLES, {24, 22}},
    {"the environment colour", RGB(env_color), ENV_COLOR, {24, 22}},
    {"the environment alpha", AT(env_color[GP_RDP_ALPHA]), ENV_ALPHA, {24, 22}},
    {"the texture filter", AT(modes.filters), FILTER, {21, 18}},
    {"mid-texel filtering", AT(modes.mid_texel), FILTER, {21, 18}},
    {"the palette's format", AT(modes.tlut_is_ia), PALETTE, {20, 18}},
    {"palette look-up", AT(modes.tlut), TEXELS, {18, 16}},
    {"the sample type", AT(modes.four_texels), FILTER, {17, 14}},
    {"level of detail", AT(modes.lod), TEXELS, {13, 12}},
    {"detail texturing", AT(modes.detail), LOD, {13, 12}},
    {"sharpening", AT(modes.sharpen), LOD, {13, 12}},
    {"perspective", AT(modes.perspective), TEXELS, {7, 4}},
};

static const uint8_t tile_cycles[2] = {13, 10}, tmem_cycles[2] = {SYNC_LOAD, SYNC_LOAD};

G_STATIC_ASSERT(G_N_ELEMENTS(guarded) <= MOST_GUARDED_SETTINGS);

static uint32_t blender_uses(const gp_rdp_modes *modes, bool two_cycle) {
    static const uint32_t colors[4] = {
        [GP_RDP_BLEND_COLOR] = BLEND_COLOR, [GP_RDP_BLEND_FOG] = FOG_COLOR};
    uint32_t uses = 0;
    for (uint32_t cycle = 0; cycle <= two_cycle; cycle++) {
        gp_rdp_blend blend = modes->blend[cycle];
        uses |= colors[blend.p];
        /* Unless it blends, the last cycle passes P through. */
        if (cycle < two_cycle || modes->force_blend || modes->antialias || modes->color_on_coverage)
            uses |= colors[blend.m] | (blend.a == GP_RDP_A_FOG ? FOG_ALPHA : 0);
    }
    if (modes->alpha_compare)
        uses |= THRESHOLD | (modes->noise_threshold ? 0 : BLEND_ALPHA);
    return uses;
}

/* A bit for each. */
static uint32_t tiles_used(const gp_rdp *rdp) {
    const gp_rdp_plan *plan = &rdp->plan;
    const gp_rdp_modes *modes = &rdp->settings.modes;
    uint32_t tiles =
        (modes->cycle_type == GP_RDP_COPY || plan->needs_texel[0] || plan->needs_next_texel) |
        plan->needs_texel[1] << 1;
    if (tiles && modes->lod)
        tiles = (2U << (rdp->primitive.max_level + modes->detail)) - 1;
    tiles <<= rdp->primitive.tile;
    return (tiles | tiles >> GP_RDP_TILES) & 0xFF;
}

static uint32_t uses_of(const gp_rdp *rdp, const gp_rdp_preview *p) {
    const gp_rdp_modes *modes = &rdp->settings.modes;
    bool textured = tiles_used(rdp), two_cycle = modes->cycle_type == GP_RDP_TWO_CYCLE;
    if (modes->cycle_type == GP_RDP_FILL)
        return ANY | FILLS;
    if (modes->cycle_type == GP_RDP_COPY)
        return ANY | TEXELS;
    uint32_t uses = ANY | PIXELS | blender_uses(modes, two_cycle);
    if (textured)
        uses |= TEXELS | FILTER | modes->tlut * PALETTE | modes->lod * LOD;
    bool converts = textured && (!modes->filters[0] || (two_cycle && !modes->filters[1]));
    return uses | two_cycle * TWO_CYCLES | (modes->z_compare || modes->z_update) * DEPTH |
           p->reads_env_color * ENV_COLOR | p->reads_env_alpha * ENV_ALPHA |
           (p->reads_key || modes->key) * KEY | (p->reads_convert || converts) * CONVERT;
}

static void note_primitive(n64_rules *r, const rdp_command *c) {
    pipeline_state *p = &r->pipeline;
    const gp_rdp_settings *s = &r->rdp.settings;
    const pipeline_user user = {c->at, p->clock, true, s->modes.cycle_type == GP_RDP_TWO_CYCLE};
    uint32_t uses = uses_of(&r->rdp, &c->preview), tiles = tiles_used(&r->rdp);
    for (size_t i = 0; i < G_N_ELEMENTS(guarded); i++) {
        if (guarded[i].uses & uses)
            p->settings[i] = user;
    }
    for (uint32_t i = 0; i < GP_RDP_TILES; i++) {
        if (tiles >> i & 1) {
            p->tiles[i] = p->texels[i].user = user;
            p->texels[i].tile = s->tiles[i];
            p->texels[i].through_palette = s->modes.tlut;
        }
    }
}

static uint64_t cycles_left(const pipeline_state *p, const pipeline_user *user,
                            const uint8_t cycles[2]) {
    uint64_t clear = user->ended + cycles[user->two_cycle];
    return user->valid && clear > p->clock ? clear - p->clock : 0;
}

/* The sync that mends it would empty the pipeline, so what follows is not another finding. */
static void report(n64_rules *r, const rdp_command *c, uint32_t key, const char *what,
                   const pipeline_user *user, gp_rdp_op sync) {
    n64_report(r, RULE, c->at.op << 8 | key, &c->at,
               "This changes %s while command %" PRIu64 ", a %s, still needs it. The RDP does not "
               "wait, so on a console that command's last %s can come out wrong, though the model "
               "and most emulators hide that. Put a %s before this command.",
               what, user->by.command, rdp_command_name(user->by.op),
               rdp_op_loads(user->by.op) ? "texels" : "pixels", rdp_command_name(sync));
    r->pipeline.clock += sync == GP_RDP_SYNC_PIPE   ? SYNC_PIPE
                         : sync == GP_RDP_SYNC_TILE ? SYNC_TILE
                                                    : SYNC_LOAD;
}

static void check_settings(n64_rules *r, const rdp_command *c, const gp_rdp_settings *before) {
    const uint8_t *old = (const uint8_t *)before, *now = (const uint8_t *)&r->rdp.settings;
    for (uint32_t i = 0; i < G_N_ELEMENTS(guarded); i++) {
        const guarded_setting *g = &guarded[i];
        const pipeline_user *user = &r->pipeline.settings[i];
        if (cycles_left(&r->pipeline, user, g->cycles) &&
            memcmp(old + g->offset, now + g->offset, g->size) != 0)
            report(r, c, i, g->name, user, GP_RDP_SYNC_PIPE);
    }
}

static bool same_wrapping(const gp_rdp_tile_axis *a, const gp_rdp_tile_axis *b) {
    return a->mask == b->mask && a->shift == b->shift && a->clamp == b->clamp &&
           a->mirror == b->mirror;
}

static void check_tile(n64_rules *r, const rdp_command *c, const gp_rdp_settings *before) {
    uint32_t index = c->words[0] >> 24 & 7;
    const gp_rdp_tile *a = &before->tiles[index], *b = &r->rdp.settings.tiles[index];
    const pipeline_user *user = &r->pipeline.tiles[index];
    bool same_place =
        a->format == b->format && a->size == b->size && a->line == b->line && a->tmem == b->tmem;
    bool same_sampling =
        a->palette == b->palette && same_wrapping(&a->s, &b->s) && same_wrapping(&a->t, &b->t);
    if (!cycles_left(&r->pipeline, user, tile_cycles) ||
        (same_place && (same_sampling || rdp_op_loads(user->by.op))))
        return;
    g_autofree char *what = g_strdup_printf("tile %" PRIu32, index);
    report(r, c, index, what, user, GP_RDP_SYNC_TILE);
}

static void check_load(n64_rules *r, const rdp_command *c) {
    pipeline_state *p = &r->pipeline;
    for (uint32_t i = 0; i < GP_RDP_TILES; i++) {
        if (!cycles_left(p, &p->texels[i].user, tmem_cycles) ||
            !n64_load_overwrites(&r->rdp, c, &p->texels[i].tile, p->texels[i].through_palette))
            continue;
        g_autofree char *what = g_strdup_printf("tile %" PRIu32 "'s part of TMEM", i);
        report(r, c, i, what, &p->texels[i].user, GP_RDP_SYNC_LOAD);
    }
}

void n64_note_pause(n64_rules *r) {
    r->pipeline.clock += SYNC_PIPE;
}

void n64_check_sync(n64_rules *r, const rdp_command *c, const gp_rdp_settings *before) {
    static const uint8_t waits[] = {[GP_RDP_SYNC_LOAD] = SYNC_LOAD,
                                    [GP_RDP_SYNC_PIPE] = SYNC_PIPE,
                                    [GP_RDP_SYNC_TILE] = SYNC_TILE,
                                    [GP_RDP_SYNC_FULL] = SYNC_PIPE};
    pipeline_state *p = &r->pipeline;
    uint32_t op = c->at.op, steps = c->preview.steps;
    if (op == GP_RDP_SET_TILE)
        check_tile(r, c, before);
    else if (rdp_op_loads(op) && steps)
        check_load(r, c);
    else if (!rdp_op_draws(op))
        check_settings(r, c, before);

    p->clock += op < sizeof waits && waits[op] ? waits[op] : gp_rdp_command_length(op);
    p->clock += (uint64_t)steps * r->rdp.plan.step_cycles;
    if (steps && rdp_op_loads(op))
        p->tiles[r->rdp.primitive.tile] = (pipeline_user){c->at, p->clock, true, false};
    else if (steps)
        note_primitive(r, c);
}
