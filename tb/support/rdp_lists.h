/* Small RDP lists for tests, on a 16-bit image. */
#ifndef SUPPORT_RDP_LISTS_H
#define SUPPORT_RDP_LISTS_H

#include "sockets/rdp/encode.h"
#include "sockets/rdp/program.h"
#include "support/support.h"

enum { LIST_IMAGE = 0x100000, LIST_Z = 0x200000, LIST_WIDTH = 16, LIST_HEIGHT = 8 };

/* Its four commands set the images, the scissor, and a combiner that shows PRIM. */
rdp_program *list_new(void);
void list_add(rdp_program *p, uint64_t word);

/* Each of these adds three commands, and draws with the last. A box is in pixels, without its right
 * and bottom edges. */
void list_fill(rdp_program *p, uint16_t color, rdp_box box);
void list_draw(rdp_program *p, gp_rdp_modes modes, uint32_t rgba, rdp_box box);

#define WHOLE_IMAGE ((rdp_box){0, 0, LIST_WIDTH, LIST_HEIGHT})
#define PLAIN_MODES                                                                                \
    ((gp_rdp_modes){.color_dither = GP_RDP_DITHER_NONE, .alpha_dither = GP_RDP_DITHER_NONE})

/* Frees the program. */
const char *list_save(const char *name, rdp_program *p);

/* Checks that a scratch file holds just these bytes. */
void check_file(const char *name, const void *bytes, size_t size);

#endif
