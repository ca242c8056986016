/* The images that a program draws on and shows, as its records tell them. */
#ifndef SOCKETS_RDP_IMAGES_H
#define SOCKETS_RDP_IMAGES_H

#include "engine/side.h"
#include "sockets/rdp/memory.h"
#include "sockets/rdp/television.h"

typedef struct {
    uint32_t address, width, height;
    uint32_t pixel_bytes;
    bool is_z;
} rdp_image;

/* Both reach down to the scissor's edge. */
rdp_image rdp_color_image(const gp_rdp_settings *settings);
rdp_image rdp_z_image(const gp_rdp_settings *settings);

static inline uint32_t rdp_image_size(const rdp_image *image) {
    return image->width * image->height * image->pixel_bytes;
}

picture *rdp_image_picture(const rdp_image *image, const rdp_memory *m);

/* What the VI reads, by its registers. It is empty if the VI is blank. */
rdp_image rdp_vi_image(const uint32_t *vi);

/* That, in RDP_MEMORY_SIZE bytes. A blank screen is a picture too. */
enum { RDP_BLANK_WIDTH = 320, RDP_BLANK_HEIGHT = 240 };
picture *rdp_vi_picture(const uint32_t *vi, uint8_t *memory);

/* No pointers. All 0 before the first record. */
typedef struct {
    size_t next;
    gp_rdp_settings settings; /* only the images and the scissor */
    bool has_z, noted;
    rdp_image drawn[2]; /* the last colour image, and the last other one */
    uint32_t vi[GP_VI_REGISTERS];
    television tv;
} rdp_survey;

/* Goes on up to record `end`. `m`, if not NULL, notes all that may have been drawn on the way. */
void rdp_survey_advance(rdp_survey *s, const rdp_program *program, size_t end, rdp_memory *m);

/* What the VI reads, or else the last colour image that is not the Z image. It may be empty. */
rdp_image rdp_survey_shown(const rdp_survey *s);

#endif
