#include "sockets/rdp/images.h"

/* A span may run past its row's end, and fill and copy modes draw on the scissor's edge. */
enum { OVERRUN_PIXELS = 2048 };

rdp_image rdp_color_image(const gp_rdp_settings *settings) {
    const gp_rdp_image *image = &settings->color_image;
    uint32_t bytes = MAX(1U << image->size >> 1, 1);
    return (rdp_image){image->address & -bytes, image->width, (settings->scissor.bottom + 3U) / 4,
                       bytes, false};
}

rdp_image rdp_z_image(const gp_rdp_settings *settings) {
    rdp_image color = rdp_color_image(settings);
    return (rdp_image){settings->z_address & ~1U, color.width, color.height, 2, true};
}

static void put_pixel(const rdp_image *image, uint32_t value, uint8_t *rgb) {
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t five_bits = value >> (11 - 5 * i) & 31;
        rgb[i] = (uint8_t)(image->is_z               ? value >> 8
                           : image->pixel_bytes == 4 ? value >> (24 - 8 * i)
                           : image->pixel_bytes == 2 ? five_bits << 3 | five_bits >> 2
                                                     : value);
    }
}

picture *rdp_image_picture(const rdp_image *image, const rdp_memory *m) {
    size_t pixels = (size_t)image->width * image->height;
    if (pixels == 0)
        return NULL;
    picture *p = g_malloc(sizeof *p + 3 * pixels);
    *p = (picture){image->width, image->height};
    for (size_t i = 0; i < pixels; i++) {
        uint32_t address = image->address + (uint32_t)i * image->pixel_bytes;
        rdp_cell pixel = rdp_cell_pixel(rdp_memory_cell(m, address), address, image->pixel_bytes);
        put_pixel(image, pixel.bytes, p->rgb + 3 * i);
    }
    return p;
}

static void note_reach(rdp_memory *m, rdp_image image) {
    rdp_memory_note(m, image.address,
                    rdp_image_size(&image) + OVERRUN_PIXELS * image.pixel_bytes + 8);
}

static void take_command(rdp_survey *s, uint64_t word, rdp_memory *m) {
    uint32_t op = gp_rdp_op_of(word);
    if (op == GP_RDP_SET_COLOR_IMAGE || op == GP_RDP_SET_Z_IMAGE || op == GP_RDP_SET_SCISSOR) {
        gp_rdp_apply(&s->settings, word);
        s->has_z |= op == GP_RDP_SET_Z_IMAGE;
        s->noted = false;
    }
    if (!rdp_op_draws(op) || s->noted)
        return;
    s->noted = true;
    rdp_image image = rdp_color_image(&s->settings);
    if (image.address != s->drawn[0].address)
        s->drawn[1] = s->drawn[0];
    s->drawn[0] = image;
    if (m) {
        note_reach(m, image);
        note_reach(m, rdp_z_image(&s->settings));
    }
}

void rdp_survey_advance(rdp_survey *s, const rdp_program *program, size_t end, rdp_memory *m) {
    for (s->noted = false; s->next < end; s->next++) {
        const rdp_record *r = rdp_record_at(program, s->next);
        if (r->type == RDP_COMMAND)
            take_command(s, rdp_record_word(program, r, 0), m);
        else if (r->type == RDP_SET_VI && r->address < GP_VI_REGISTERS)
            s->vi[r->address] = r->size;
        else if (r->type == RDP_END_FRAME)
            television_end_field(&s->tv, s->vi);
    }
}

rdp_image rdp_vi_image(const uint32_t *vi) {
    uint32_t first = vi[GP_VI_V_VIDEO] >> 16 & 0x3FF; /* in half-lines */
    uint32_t end = MAX(vi[GP_VI_V_VIDEO] & 0x3FF, first);
    uint32_t bytes = vi[GP_VI_CONTROL] & GP_VI_32_BIT ? 4 : 2;
    uint32_t lines = vi[GP_VI_CONTROL] & GP_VI_SHOWS ? (end - first) / 2 : 0;
    return (rdp_image){vi[GP_VI_ORIGIN] & (GP_RDRAM_ADDRESSES - bytes), vi[GP_VI_WIDTH] & 0xFFF,
                       lines * (vi[GP_VI_Y_SCALE] & 0xFFF) >> 10, bytes, false};
}

picture *rdp_vi_picture(const uint32_t *vi, uint8_t *memory) {
    rdp_image shown = rdp_vi_image(vi);
    /* Beyond RDRAM, every pixel is black. */
    if (!rdp_image_size(&shown))
        shown = (rdp_image){RDP_RDRAM_LIMIT, RDP_BLANK_WIDTH, RDP_BLANK_HEIGHT, 2, false};
    return rdp_image_picture(&shown, &(rdp_memory){.live = memory});
}

rdp_image rdp_survey_shown(const rdp_survey *s) {
    rdp_image image = rdp_vi_image(s->vi);
    if (rdp_image_size(&image))
        return image;
    bool is_z = s->has_z && s->drawn[0].address == rdp_z_image(&s->settings).address;
    return s->drawn[is_z && rdp_image_size(&s->drawn[1])];
}
