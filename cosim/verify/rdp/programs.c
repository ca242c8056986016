#include "verify/rdp/recipes.h"

enum { MIB = 1 << 20, LARGEST_IMAGE = 1024, MOST_MIXED = 6 };

static void mix(rdp_painter *p, rdp_draw *d);

static const rdp_recipe mixed = {{"mixed", "several features at once", 24}, mix, .canvas = ON_ANY};

static const rdp_recipe *recipe_at(size_t index) {
    static const rdp_chapter *const chapters[] = {
        &rdp_shape_recipes, &rdp_color_recipes,    &rdp_depth_recipes, &rdp_texture_recipes,
        &rdp_load_recipes,  &rdp_sampling_recipes, &rdp_fault_recipes};
    for (size_t i = 0; i < G_N_ELEMENTS(chapters); index -= chapters[i++]->count)
        if (index < chapters[i]->count)
            return &chapters[i]->recipes[index];
    if (index == 0)
        return &mixed;
    return index <= rdp_unruly_recipes.count ? &rdp_unruly_recipes.recipes[index - 1] : NULL;
}

size_t rdp_legal_family_count(void) {
    size_t count = 0;
    while (recipe_at(count++) != &mixed)
        continue;
    return count;
}

static void apply(rdp_painter *p, rdp_draw *d, const rdp_recipe *recipe) {
    p->variant = recipe->variant;
    recipe->apply(p, d);
}

static int ascending(const void *one, const void *other) {
    return *(const int32_t *)one - *(const int32_t *)other;
}

static void mix(rdp_painter *p, rdp_draw *d) {
    int32_t recipes = (int32_t)rdp_legal_family_count() - 1, picks[MOST_MIXED] = {0};
    size_t count = (size_t)between(p->dice, 2, MOST_MIXED);
    for (size_t i = 0; i < count; i++)
        picks[i] = below(p->dice, recipes);
    bool alone = recipe_at((size_t)picks[0])->stands_alone;
    count = alone ? 1 : count;
    qsort(picks, count, sizeof *picks, ascending);
    for (size_t i = 0; i < count; i++) {
        const rdp_recipe *recipe = recipe_at((size_t)picks[i]);
        p->turn = (uint32_t)below(p->dice, 1 << 16);
        if (recipe->stands_alone == alone)
            apply(p, d, recipe);
    }
}

/* The canvas's own rows are at `rows`, or up to 63 bytes before. */
static uint32_t image_address(const rdp_canvas *c, uint32_t rows, uint32_t size) {
    return (rows - rdp_bytes_of((uint32_t)c->corner.y * c->image.width, size)) & ~63U;
}

/* Colour, Z and textures each lie in a MiB of their own. */
static void move_anywhere(GRand *dice, rdp_canvas *c) {
    int32_t width = one_in(dice, 2) ? between(dice, CANVAS_WIDTH, 320) : between(dice, 321, 1100);
    c->image.width = (uint16_t)MIN(width, LARGEST_IMAGE);
    c->corner.x = between(dice, 0, MIN(width, LARGEST_IMAGE - 1) - CANVAS_WIDTH) & ~3;
    uint32_t first = (uint32_t)below(dice, 6), places[3];
    for (uint32_t i = 0; i < 3; i++)
        places[i] = (1 + (first + 2 * i) % 6) * MIB;
    int32_t rows_below = (int32_t)MIN(places[0], places[1]) / (4 * c->image.width);
    if (!one_in(dice, 4))
        c->corner.y = below(dice, MIN(rows_below, LARGEST_IMAGE - 1 - CANVAS_HEIGHT));
    c->image.address = image_address(c, places[0] + (uint32_t)below(dice, MIB / 2), c->image.size);
    c->z_address = image_address(c, places[1] + (uint32_t)below(dice, MIB / 2), GP_RDP_16_BIT);
    c->textures = places[2];
}

static rdp_canvas canvas_for(GRand *dice, rdp_canvas_kind kind, uint32_t scene) {
    rdp_canvas c = {{1 * MIB, CANVAS_WIDTH, GP_RDP_RGBA, (uint8_t)kind}, 2 * MIB, 3 * MIB, {0, 0}};
    if (kind == ON_EITHER)
        c.image.size = scene % 3 == 1 ? GP_RDP_16_BIT : GP_RDP_32_BIT;
    if (kind == ON_ANY) {
        c.image.size = scene % 8 == 2 ? GP_RDP_8_BIT : scene % 2 ? GP_RDP_16_BIT : GP_RDP_32_BIT;
        move_anywhere(dice, &c);
    }
    if (c.image.size == GP_RDP_8_BIT)
        c.image.format = GP_RDP_I;
    return c;
}

static void paint_each_cell(rdp_painter *p, const rdp_recipe *recipe, uint32_t scene) {
    for (p->cell = 0; p->cell < CELLS; p->cell++) {
        p->turn = scene * CELLS + p->cell;
        rdp_draw d = rdp_plain_draw(p);
        apply(p, &d, recipe);
        rdp_paint(p, &d);
    }
}

const rdp_family *rdp_battery_family(size_t index) {
    const rdp_recipe *recipe = recipe_at(index);
    return recipe ? &recipe->family : NULL;
}

rdp_program *rdp_battery_scene(size_t family, uint32_t scene) {
    const rdp_recipe *recipe = recipe_at(family);
    /* Seeded by name, so that a new family changes no other. */
    GRand *dice =
        g_rand_new_with_seed_array((guint32[]){g_str_hash(recipe->family.name), scene}, 2);
    rdp_painter p;
    rdp_strength strength = family < rdp_legal_family_count() ? RDP_LEGAL : RDP_UNRULY;
    rdp_painter_begin(&p, dice, strength, canvas_for(dice, recipe->canvas, scene));
    paint_each_cell(&p, recipe, scene);
    return rdp_painter_end(&p);
}

rdp_program *rdp_random_program(uint64_t seed, rdp_strength strength) {
    GRand *dice =
        g_rand_new_with_seed_array((guint32[]){(guint32)seed, (guint32)(seed >> 32), strength}, 3);
    rdp_canvas_kind kind = one_in(dice, 2) ? ON_ANY : ON_EITHER;
    rdp_painter p;
    rdp_painter_begin(&p, dice, strength, canvas_for(dice, kind, g_rand_int(dice)));
    paint_each_cell(&p, &mixed, 0);
    /* A second coat meets what the first one wrote. */
    if (one_in(dice, 2)) {
        rdp_send(&p, rdp_encode_op(GP_RDP_SYNC_FULL));
        paint_each_cell(&p, &mixed, 0);
    }
    return rdp_painter_end(&p);
}
