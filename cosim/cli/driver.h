/* What the commands must know of each socket: how its programs are loaded and reported on, and
 * which battery and fuzzer it has. */
#ifndef CLI_DRIVER_H
#define CLI_DRIVER_H

#include "cli/commands.h"
#include "cli/setup.h"
#include "verify/fuzz.h"

typedef struct {
    const char *const *options; /* those that it takes, of the ones that not every player does */
    bool (*recognises)(const options *o, GBytes *input);
    /* Puts the program on the bench, and sets the usual socket and the limit. */
    bool (*load)(setup *s, const options *o, GBytes *input, GError **error);
    const char *unit; /* of a run's length */
    uint64_t (*count)(const side *model);
    /* The rest are optional. This shows a cycle for --trace; its context is the model. */
    sample_observer *trace;
    /* --from-frame: runs the model alone to a quiet point in or after that frame, and sets
     * `s->midpoint`. If `s->limit` comes first, it stops there. `reached` says where it stopped. */
    bool (*find_midpoint)(setup *s, const chosen_core *chosen, const side *core_side,
                          uint32_t frame, side_progress *reached, GError **error);
    /* Starts what must be gathered from a side while it runs, and ends it for --wav. */
    bool (*start)(const options *o, side *s, GError **error);
    bool (*save_sound)(const side *s, const char *path, GError **error);
    /* --resume: the sound leaves out what comes before this cycle. */
    void (*begin_sound_at)(side *s, uint64_t cycle);
    /* Adds to the report of `run`, or of a `cosim` that found no difference. */
    void (*report_end)(const options *o, const setup *s, const side *model, result *out);
    /* Adds to the report of a difference, with files of its own. */
    bool (*report_difference)(const options *o, const side *model, result *out, GError **error);
    /* Stores what outlives a run. A `cosim` that differed stores nothing, so it can be replayed. */
    bool (*keep)(const options *o, side *model, GError **error);
} player;

typedef struct {
    const socket_type *socket;
    const player *player;
    const battery *battery;
    const fuzzer *fuzzer;
} driver;

extern const player nes_player, rsp_player, rdp_player, n64_player;

/* player_nes.c: what --battery would keep now. */
GBytes *nes_battery_ram(side *model);

/* player_rdp.c: --stalls, --list-at and --meddle, for the program on the bench. */
bool setup_rdp_conditions(bench *b, const options *o, GError **error);

/* player_rdp.c: `command` is the number of the one in hand. */
void report_rdp_hang(const gp_rdp *chip, uint64_t command, result *out);

/* player_n64.c: --record. */
bool record_rom(const options *o, const setup *s, GError **error);

/* player_n64.c. The first begins the list of notes, or sets the fault; the second adds a note. */
void report_n64_lacks(const side *model, result *out);
void add_n64_note(result *out, const char *text);

static inline uint64_t count_frames(const side *model) {
    return model->progress->frame;
}

const driver *driver_of(const socket_type *socket);

/* The one that recognises the input. */
const player *player_for(const options *o, GBytes *input);

/* Refuses an option that only other players take. */
bool player_check_options(const socket_type *socket, const options *o, GError **error);

#endif
