#include "sockets/rdp/describe.h"

void rdp_describe_value(GString *text, const rdp_image *image, uint32_t address, rdp_cell cell) {
    rdp_cell pixel = rdp_cell_pixel(cell, address, image->pixel_bytes);
    uint32_t v = pixel.bytes;
    /* A byte's pair of hidden bits is its halfword's. */
    uint32_t hidden = rdp_cell_pixel(cell, address, MAX(image->pixel_bytes, 2)).hidden;
    g_string_append_printf(text, "%0*" PRIX32 ", hidden %" PRIX32, 2 * (int)image->pixel_bytes, v,
                           hidden);
    if (image->is_z)
        g_string_append_printf(text,
                               " (exponent %" PRIu32 ", mantissa %03" PRIX32 ", dz %" PRIu32 ")",
                               v >> 13, v >> 2 & 0x7FF, (v & 3) << 2 | hidden);
    else if (image->pixel_bytes > 1) {
        uint32_t rgb = image->pixel_bytes == 4
                           ? v >> 8
                           : (v & 0xF800) << 8 | (v & 0x7C0) << 5 | (v & 0x3E) << 2;
        uint32_t coverage = image->pixel_bytes == 4 ? v >> 5 & 7 : (v & 1) << 2 | hidden;
        g_string_append_printf(
            text, " (R %02" PRIX32 " G %02" PRIX32 " B %02" PRIX32 ", coverage %" PRIu32 ")",
            rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF, coverage);
    }
}

static void append_bytes(GString *text, const char *stage, const uint8_t *values, uint32_t count) {
    g_string_append_printf(text, "  %-11s", stage);
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(text, "%s%c %02X", i ? " " : "", "RGBA"[i], values[i]);
}

static void append_wide(GString *text, const char *stage, const uint16_t v[GP_RDP_CHANNELS]) {
    g_string_append_printf(text, "  %-11sR %03X G %03X B %03X A %03X", stage, v[0], v[1], v[2],
                           v[3]);
}

static void describe_inputs(GString *text, const gp_rdp *chip, const gp_rdp_pixel *p) {
    const gp_rdp_plan *plan = &chip->plan;
    g_string_append_printf(text, "  samples    %02X, %d of 8\n", p->samples,
                           __builtin_popcount(p->samples));
    append_bytes(text, "shade", p->shade, GP_RDP_CHANNELS);
    g_string_append_c(text, '\n');
    if (plan->needs_texel[0] || plan->needs_texel[1] || plan->needs_next_texel || plan->needs_lod) {
        g_string_append_printf(text, "  texture    S %g, T %g, LOD fraction %03X\n", p->s / 32.0,
                               p->t / 32.0, p->lod_fraction);
        for (uint32_t i = 0; i < 1U + plan->needs_texel[1]; i++) {
            append_wide(text, i ? "texel 1" : "texel 0", p->texel[i]);
            g_string_append_printf(text, ", from tile %d\n", p->tile[i]);
        }
    }
    if (chip->settings.modes.cycle_type == GP_RDP_TWO_CYCLE) {
        append_wide(text, "cycle 0", p->combined[0]);
        g_string_append_c(text, '\n');
    }
    append_wide(text, "combined", p->combined[1]);
    g_string_append_c(text, '\n');
}

static void describe_stages(GString *text, const gp_rdp *chip, const gp_rdp_pixel *p,
                            bool written) {
    describe_inputs(text, chip, p);
    append_bytes(text, "pixel", p->pixel, GP_RDP_CHANNELS);
    g_string_append_printf(text, ", coverage %d\n", p->coverage);
    if (chip->settings.modes.alpha_compare)
        g_string_append_printf(text, "  alpha      %02X %s\n", p->compared_alpha,
                               p->passes_alpha ? "passes" : "fails");
    if (chip->plan.reads_color) {
        append_bytes(text, "memory", p->memory, 3);
        g_string_append_printf(text, ", coverage %d\n", p->memory_coverage);
    }
    if (chip->plan.reads_z)
        g_string_append_printf(text, "  depth      %05" PRIX32 " against %05" PRIX32 " %s\n", p->z,
                               p->memory_z, p->passes_z ? "passes" : "fails");
    else if (chip->plan.writes_z)
        g_string_append_printf(text, "  depth      %05" PRIX32 "\n", p->z);
    if (!written)
        return;
    append_bytes(text, "blended", p->blended, 3);
    g_string_append(text, p->blends ? "\n" : ", with blending off for this pixel\n");
    append_bytes(text, "dithered", p->dithered, 3);
    g_string_append_printf(text, ", coverage %d\n", p->new_coverage);
}

void rdp_describe_touch(GString *text, const rdp_touch *touch) {
    const gp_rdp *chip = &touch->chip;
    rdp_describe_command(text, touch->command, chip->command);
    rdp_describe_modes(text, chip, touch->reached ? &touch->stages : NULL);
    g_string_append(text, "stages:  in the model\n");
    if (touch->reached && chip->settings.modes.cycle_type < GP_RDP_COPY)
        describe_stages(text, chip, &touch->stages, touch->written);
    if (!touch->written) {
        g_string_append_printf(text, "  rejected   %s\n", rdp_touch_rejection(touch));
        return;
    }
    rdp_image color = rdp_color_image(&chip->settings);
    g_string_append(text, "  written    ");
    rdp_describe_value(text, &color, touch->address, touch->color);
    if (chip->plan.writes_z) {
        rdp_image z = rdp_z_image(&chip->settings);
        g_string_append(text, "\n  Z written  ");
        rdp_describe_value(text, &z, touch->z_address, touch->z);
    }
    g_string_append(
        text,
        chip->plan.hazards
            ? "\n  This depends on noise or on a stale input, which a console would not repeat.\n"
            : "\n");
}
