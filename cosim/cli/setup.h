/* From options to a bench, a limit, a core and the terms of comparison. */
#ifndef CLI_SETUP_H
#define CLI_SETUP_H

#include "cli/options.h"
#include "cores/manifest.h"
#include "engine/survey.h"
#include "files/rom_file.h"
#include "sockets/socket.h"

typedef struct {
    bench bench;
    run_limit limit;
    rom_file rom;
    void *program; /* any other than a ROM */
    GDestroyNotify free_program;
    const socket_type *socket; /* the usual one for that program */
    rdp_program *recording;
    void *midpoint;
    GDestroyNotify free_midpoint;
    GArray *movie;
    GBytes *save;      /* battery RAM at power-on */
    const char *mmc3;  /* the revision, if an option names it */
    bool names_region; /* so the ROM's header does not */
} setup;

/* Everything but the program. */
bool setup_init(setup *s, const options *o, GError **error);
bool setup_use_rom(setup *s, const char *path, GBytes *bytes, GError **error);
/* Both, for a command with one input. */
bool setup_single_input(setup *s, const options *o, GError **error);
void setup_clear(setup *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(setup, setup_clear)

typedef struct {
    manifest *manifest;
    const socket_type *socket;
    const core_abi *abi;
    comparison how;
    GArray *waivers;
} chosen_core;

/* The core that the options name, or else the bundled RTL for their socket or `usual`. */
bool choose_core(chosen_core *chosen, const options *o, const socket_type *usual, GError **error);
/* The same for a trace, which needs --socket or --core and builds nothing. The manifest's settings
 * go on the bench. */
bool choose_recorded_core(chosen_core *chosen, const options *o, bench *b, GError **error);
void chosen_core_clear(chosen_core *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(chosen_core, chosen_core_clear)

/* Below level bus, an RDP core plays a recording of a ROM's RDP work. If that is the case, this
 * makes the recording the program, and gives the core the socket for it. */
bool setup_record_for_core(setup *s, chosen_core *chosen, const options *o, GError **error);

/* Puts the manifest's settings on the bench, and makes the core's side. Unless the options name a
 * level, it becomes the strictest that the core's ports allow. */
side *attach_core(chosen_core *chosen, const options *o, bench *b, GError **error);

/* Whether the core has no one alignment of its own, and the user has named none. */
bool tries_every_alignment(const chosen_core *chosen, const side *attached, const options *o);

#endif
