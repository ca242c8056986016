/* Labels and source lines, from the file that `ld65 --dbgfile` writes. */
#ifndef FILES_DEBUG_INFO_H
#define FILES_DEBUG_INFO_H

#include "base/error.h"

typedef struct debug_info debug_info;

debug_info *debug_info_load(const char *path, GError **error);
void debug_info_free(debug_info *info);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(debug_info, debug_info_free)

/* Either text may be NULL. They last as long as the debug_info. */
typedef struct {
    const char *label; /* the nearest before the address, with its scopes: "nmi::done" */
    uint32_t offset;   /* from it */
    const char *file;
    uint32_t line;
} code_name;

enum { IN_RAM = -1 };

/* `prg_offset` picks among banks that share the address. */
code_name debug_info_find(const debug_info *info, uint16_t addr, int64_t prg_offset);

#endif
