/* Either console, as the libretro calls see it. Each one's struct begins with this. */
#ifndef LIBRETRO_CONSOLE_H
#define LIBRETRO_CONSOLE_H

#include "base/error.h"
#include "bridges/libretro/pads.h"
#include "goldpin/state_table.h"

typedef struct console console;

typedef struct {
    const pad_layout *pads;
    /* One frame: sets `pixels` and `av`, and adds to `samples`. */
    void (*run)(console *c, const pad pads[MOST_PADS]);
    void (*reset)(console *c);
    /* At the start of the stream. It may only be measuring. */
    void (*save)(console *c, gp_state_stream *s);
    /* If the stream ends up with an error, nothing has changed. */
    void (*load)(console *c, gp_state_stream *s);
} console_ops;

typedef struct {
    void *bytes;
    size_t size;
} console_memory;

struct console {
    const console_ops *ops;
    GBytes *rom;
    uint64_t rom_hash; /* the same for any file that holds this cartridge */
    bool is_pal;
    console_memory system_ram, battery_ram; /* they never move */
    struct retro_system_av_info av;
    GArray *pixels;  /* XRGB8888, of the base geometry */
    GArray *samples; /* int16_t, left and right in turn */
};

/* The caller makes the two arrays, and frees them, `rom` and then the console itself. */
console *nes_console_new(const char *path, GBytes *file, GError **error);
console *n64_console_new(const char *path, GBytes *file, GError **error);

#endif
