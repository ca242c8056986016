/* A public test ROM on the model, alone or in lockstep with the bundled console. */
#ifndef ROM_TRIAL_H
#define ROM_TRIAL_H

#include "files/rom_file.h"
#include "sockets/nes/board.h"
#include "sockets/socket.h"

enum { EXIT_SKIPPED = 77 }; /* every ROM asked for is absent */

/* The command line `model|lockstep TABLE ROMS [PATTERN]`. */
typedef struct {
    const core_abi *core; /* NULL for the model alone */
    const char *roms;
    GPtrArray *rows; /* those below the heading whose first cell matches, as string vectors */
    bool filtered;
} trial_plan;

/* Exits with a message if the command line, the table or the core is unusable. */
trial_plan trial_plan_read(int argc, char **argv, uint32_t columns);

typedef struct {
    rom_file file;
    bench bench; /* the caller's to adjust before the first frame */
    const core_abi *core;
    side *model, *rtl;
    lockstep *run;
} rom_trial;

bool trial_open(rom_trial *trial, const trial_plan *plan, const char *path, GError **error);

/* Runs on until that frame begins. Fails, with the report, if model and RTL differ. */
bool trial_run_to(rom_trial *trial, uint32_t frame, GError **error);

void trial_clear(rom_trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rom_trial, trial_clear)

#endif
