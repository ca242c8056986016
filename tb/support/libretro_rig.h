/* A libretro front end, which drives the built core through dlopen() and keeps what it gives. */
#ifndef SUPPORT_LIBRETRO_RIG_H
#define SUPPORT_LIBRETRO_RIG_H

#include "support/support.h"

#include <libretro-common/libretro.h>

#define LIBRETRO_CORE project("build/goldpin_libretro.so")
#define NES_GAME project("build/sw/nes/game-mmc3.nes")
#define N64_SAMPLE(name) project("build/sw/n64/samples/" name ".z64")

typedef struct {
    /* The test sets these. */
    uint16_t buttons[4];
    int16_t axes[4][2][2]; /* by port, stick and axis */
    const char *nes_region;
    bool refuses_restarts;

    void *library;
    bool in_frame;
    struct retro_system_av_info av;
    uint32_t restarts; /* of the drivers, for another rate or a larger picture */
    const struct retro_input_descriptor *controls;
    GString *log;
    GByteArray *rgb;     /* the last picture */
    GByteArray *samples; /* all since the game was loaded */
} front_end;

/* One at a time. Closing it unloads the library, so the next starts with nothing. */
front_end *front_end_open(void);
void front_end_close(front_end *f);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(front_end, front_end_close)

/* RETRO(run)() calls retro_run(). */
void *front_end_symbol(const char *name);
#define RETRO(name) ((__typeof__(&retro_##name))front_end_symbol("retro_" #name))

/* The core is lent the bytes only for the call. */
bool front_end_load(front_end *f, const char *path);
void front_end_run(front_end *f, uint32_t frames);

GBytes *front_end_save_state(void);
bool front_end_load_state(GBytes *state);

/* Of the pictures and the sound of so many more frames. */
uint32_t front_end_digest(front_end *f, uint32_t frames);

#endif
