/* usage: rdp_scene OUT.rdp [FRAMES]
 * Writes a dump to time: frames of shaded, filtered and depth-tested triangles, at 320 by 240. */
#include "files/rdp_file.h"
#include "verify/rdp/recipes.h"

enum { WIDTH = 320, HEIGHT = 240, FRAMES = 40, TRIANGLES = 200, SIDE = 96 };

static rdp_draw draw_in(const rdp_painter *p, rdp_box area) {
    rdp_draw d = rdp_plain_draw(p);
    d.area = area;
    d.shape.origin = (rdp_point){(area.left + area.right) / 2, (area.top + area.bottom) / 2};
    d.set.scissor.right = 4 * WIDTH;
    d.set.scissor.bottom = 4 * HEIGHT;
    return d;
}

static void clear_z(rdp_painter *p) {
    rdp_draw d = draw_in(p, (rdp_box){0, 0, WIDTH, HEIGHT});
    d.set.modes.cycle_type = GP_RDP_FILL;
    d.set.color_image.address = d.set.z_address;
    d.set.fill_color = 0xFFFCFFFC;
    rdp_cover_area(p, &d);
    rdp_paint(p, &d);
}

static void paint_triangle(rdp_painter *p) {
    int32_t x = below(p->dice, WIDTH - SIDE), y = below(p->dice, HEIGHT - SIDE);
    rdp_draw d = draw_in(p, (rdp_box){x, y, x + SIDE, y + SIDE});
    rdp_add_texture_triangle(p, &d);
    rdp_add_shade(p, &d);
    rdp_add_depth(p, &d);
    d.set.modes.four_texels = d.set.modes.z_compare = true;
    rdp_mix_color(&d.set.combine[0], IN_TEXEL0, IN_ZERO, IN_SHADE, IN_ZERO);
    rdp_paint(p, &d);
}

int main(int argc, char **argv) {
    rdp_canvas canvas = {{0x100000, WIDTH, GP_RDP_RGBA, GP_RDP_16_BIT}, 0x200000, 0x300000, {0, 0}};
    uint64_t frames = argc == 3 ? g_ascii_strtoull(argv[2], NULL, 10) : FRAMES;
    rdp_painter p;
    rdp_painter_begin(&p, g_rand_new_with_seed(1), RDP_LEGAL, canvas);
    for (p.turn = 0; p.turn < frames * TRIANGLES; p.turn++) {
        if (p.turn % TRIANGLES == 0)
            clear_z(&p);
        paint_triangle(&p);
    }
    g_autoptr(rdp_program) program = rdp_painter_end(&p);
    g_autoptr(GError) error = NULL;
    if ((argc == 2 || argc == 3) && rdp_file_save(program, argv[1], &error))
        return EXIT_AGREED;
    g_printerr("%s\n", error ? error->message : "usage: rdp_scene OUT.rdp [FRAMES]");
    return EXIT_BAD_INPUT;
}
