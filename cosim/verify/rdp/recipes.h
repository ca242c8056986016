/* A recipe gives a draw one feature, with random values, and whatever that feature stands on. A
 * family of the battery is one recipe; a random list applies several to each draw, in order. */
#ifndef VERIFY_RDP_RECIPES_H
#define VERIFY_RDP_RECIPES_H

#include "verify/rdp/painter.h"

typedef enum {
    ON_EITHER, /* mostly 32-bit, which shows every bit of colour, or else 16-bit */
    ON_8_BIT = GP_RDP_8_BIT,
    ON_16_BIT,
    ON_32_BIT,
    ON_ANY, /* size, width, address and position */
} rdp_canvas_kind;

typedef struct {
    rdp_family family;
    void (*apply)(rdp_painter *p, rdp_draw *d);
    uint32_t variant;
    rdp_canvas_kind canvas;
    bool stands_alone; /* fill and copy modes mix with nothing */
} rdp_recipe;

typedef struct {
    const rdp_recipe *recipes;
    size_t count;
} rdp_chapter;

extern const rdp_chapter rdp_shape_recipes, rdp_color_recipes, rdp_depth_recipes,
    rdp_texture_recipes, rdp_load_recipes, rdp_sampling_recipes, rdp_fault_recipes,
    rdp_unruly_recipes;

/* What recipes stand on. The first four change nothing in a draw that has their feature. */
void rdp_add_triangle(rdp_painter *p, rdp_draw *d);
void rdp_add_shade(rdp_painter *p, rdp_draw *d);
void rdp_add_texture(rdp_painter *p, rdp_draw *d);
void rdp_add_texture_triangle(rdp_painter *p, rdp_draw *d);

void rdp_add_constants(rdp_painter *p, rdp_draw *d);
void rdp_add_combiner(rdp_painter *p, rdp_draw *d, uint32_t may_read);
void rdp_add_blender(rdp_painter *p, rdp_draw *d);
void rdp_add_depth(rdp_painter *p, rdp_draw *d);
void rdp_add_formats(rdp_painter *p, rdp_draw *d);
void rdp_add_wrapping(rdp_painter *p, rdp_draw *d);
void rdp_add_two_textures(rdp_painter *p, rdp_draw *d);
void rdp_add_level_of_detail(rdp_painter *p, rdp_draw *d);

/* Makes the shape cover all of the draw's area, and the scissor cut it there. */
void rdp_cover_area(rdp_painter *p, rdp_draw *d);

/* Shows an input's colour, or now and then its alpha. */
void rdp_show(rdp_painter *p, rdp_draw *d, uint8_t input);

/* Gives an attribute gradients that are smaller than 2 to that power. */
void rdp_tilt(rdp_painter *p, rdp_draw *d, uint32_t attribute, int32_t bits);

#define FOR_EACH_TILE(name, d)                                                                     \
    for (gp_rdp_tile * (name) = (d)->set.tiles; (name) < (d)->set.tiles + GP_RDP_TILES; (name)++)

#define FORMAT(format, size) (GP_RDP_##format << 2 | GP_RDP_##size##_BIT)

static inline void rdp_set_format(gp_rdp_tile *tile, uint32_t format_and_size) {
    tile->format = (uint8_t)(format_and_size >> 2);
    tile->size = format_and_size % 4;
}

#endif
