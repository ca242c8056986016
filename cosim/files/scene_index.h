/* An index.tsv of RDP scenes. docs/rdp.md has the format. */
#ifndef FILES_SCENE_INDEX_H
#define FILES_SCENE_INDEX_H

#include "base/error.h"

typedef struct {
    char *name;
    uint32_t color_addr, color_bytes, z_addr, z_bytes;
    uint32_t width, bpp; /* 0 if not given */
} scene_row;

bool is_scene_index(const char *path, GBytes *file);

/* An array of scene_row that owns their names, and is never empty. */
GArray *scene_index_parse(const char *path, GBytes *file, GError **error);

#endif
