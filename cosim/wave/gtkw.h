/* The text of a GTKWave save file, BASE.gtkw, for the dump BASE.fst. */
#ifndef WAVE_GTKW_H
#define WAVE_GTKW_H

#include "base/error.h"

/* GTKWave's own numbers. */
typedef enum { GTKW_HEX = 0x22, GTKW_DECIMAL = 0x24, GTKW_BINARY = 0x28 } gtkw_format;
typedef enum { GTKW_PLAIN = 0, GTKW_RED = 1, GTKW_ORANGE = 2, GTKW_GREEN = 4 } gtkw_color;

enum { GTKW_STEP_PIXELS = 70, GTKW_WAVE_PIXELS = 1000 };

/* In the dump's units. */
typedef struct {
    uint64_t start;
    uint64_t step; /* a time that is to be GTKW_STEP_PIXELS wide, as a short value is */
    uint64_t marker;
    const uint64_t *named_markers; /* A, B and so on; 26 at most */
    uint32_t named_count;
    const char *const *marker_names; /* may be NULL */
    const char *dump_suffix;         /* if not ".fst" */
} gtkw_view;

GString *gtkw_new(const char *base, const gtkw_view *view);

/* `label` may be NULL. `bits` is 0 for a real or a text. */
void gtkw_add_trace(GString *text, const char *name, uint32_t bits, const char *label,
                    gtkw_format format, gtkw_color color);

void gtkw_add_comment(GString *text, const char *comment);

bool gtkw_save(const GString *text, const char *base, GError **error);

#endif
