/* Makes the words of RDP commands. */
#ifndef SOCKETS_RDP_ENCODE_H
#define SOCKETS_RDP_ENCODE_H

#include "goldpin/rdp.h"

typedef struct {
    int32_t x, y;
} rdp_point;

typedef struct {
    int32_t left, top, right, bottom;
} rdp_box;

/* An attribute, with 16 bits of fraction. S and T are in 32nds of a texel. */
typedef struct {
    int64_t at_origin, per_x, per_y;
} rdp_plane;

enum { RDP_UNIT = 1 << 16, RDP_TEXEL = 32 * RDP_UNIT };

typedef struct {
    uint8_t op; /* a triangle or a rectangle */
    uint8_t tile, max_level;
    rdp_point corners[3]; /* in quarters of a pixel; a rectangle's are upper left and lower right */
    rdp_point origin;     /* in pixels */
    rdp_plane planes[GP_RDP_ATTRIBUTES];
} rdp_shape;

/* A command with no operands, such as a sync. */
static inline uint64_t rdp_encode_op(uint32_t op) {
    return (uint64_t)op << 56;
}

/* The command that makes part of the settings. Tiles have the next two. */
uint64_t rdp_encode_setting(const gp_rdp_settings *settings, gp_rdp_op op);
uint64_t rdp_encode_tile(uint32_t index, const gp_rdp_tile *tile);
uint64_t rdp_encode_tile_size(uint32_t index, const gp_rdp_tile *tile);

/* A load, in its own units. Load Block's DxT stands for the bottom. */
uint64_t rdp_encode_load(gp_rdp_op op, uint32_t tile, rdp_box box);

void rdp_encode_shape(const rdp_shape *shape, uint64_t words[GP_RDP_LONGEST_COMMAND]);

/* A plane's value at the upper left of a pixel. */
int64_t rdp_plane_at(const rdp_shape *shape, uint32_t attribute, rdp_point pixel);

#endif
