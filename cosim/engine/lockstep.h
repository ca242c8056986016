/* Runs two sides cycle by cycle and finds where they differ. It knows no console: the socket's
 * judge says what counts at a level, what a difference means, and how to get past it. */
#ifndef ENGINE_LOCKSTEP_H
#define ENGINE_LOCKSTEP_H

#include "engine/rewind.h"
#include "wave/writer.h"

typedef enum { MODEL, CORE, SIDES } side_index;

extern const char *const level_names[LEVELS];

typedef struct {
    level level;
    bool follow_interrupts;
    bool
        goes_on; /* after a difference, so the model may take from the core what keeps it in step */
    bool never_skips;
    uint64_t ignored_words;
} comparison;

/* Samples are kept for this many cycles; a judge may look half as far either way. */
enum { HISTORY = 4096 };

/* A cause of differences. */
typedef struct {
    const char *name;
    const char *summary;
    bool often_deliberate; /* so a report offers to waive it */
} kind;

typedef struct {
    const kind *kind;
    uint64_t cycle;
    uint64_t origin; /* an earlier cycle in which the core went wrong unseen, or 0 */
    const char *signal;
    uint32_t word, slot; /* the signal's first word, and which of its slots */
    uint32_t values[SIDES];
    /* Either it is over when these words have been ignored until that cycle, or it derails the
     * core, which must then be put back on the model's track. */
    uint64_t words, until;
    bool derails;
    bool touches_io;
    /* For users' waivers: the instruction at fault or -1, its cycle from 1, and the addresses. */
    int32_t opcode;
    uint32_t instruction_cycle;
    uint32_t addresses[SIDES];
} difference;

typedef struct lockstep lockstep;

typedef struct {
    const probe_table *table;
    const kind *kinds; /* ends with a NULL name */
    /* Given the words that differ in a cycle, says whether there is a difference, and which. */
    bool (*find)(lockstep *run, uint64_t cycle, uint64_t words, difference *found);
    /* The levels, a bit for each, at which `find` need not hear of a cycle in which no word
     * differs; unless the model has left something in `note_word`, if that is not 0. */
    uint8_t quiet_levels, note_word;
    /* The same as `find`, for what can only be told when the run is over. */
    bool (*find_at_end)(lockstep *run, difference *found);
    /* Optional: why a run that agreed has compared nothing that matters, or NULL. */
    const char *(*why_nothing)(const lockstep *run);
    /* Optional: runs the model to a quiet point and starts the core's side again from there. */
    bool (*restart_core)(lockstep *run);
    /* Tells it in the chip's terms, after "DIVERGED at cycle N". */
    void (*explain)(lockstep *run, const difference *found, GString *text);
    /* Where the model is in a cycle, as " (frame 0, line 0, dot 99): $C72F BCS $C735". */
    void (*locate)(lockstep *run, uint64_t cycle, GString *text);
    const char *(*mnemonic)(uint32_t opcode);
} judge;

struct lockstep {
    const judge *judge;
    comparison how;
    side *sides[SIDES];
    sample *history[SIDES];
    side_progress model_before[HISTORY]; /* each cycle, as a judge may keep the model ahead */
    uint64_t compared_words;
    uint64_t cycle;         /* the one in hand */
    uint64_t compared;      /* cycles so far; at LEVEL_RESULT, the judge counts results here */
    side_progress began;    /* the model, when both sides had powered on */
    uint64_t restarted_at;  /* the core's first cycle since it took the model's state */
    uint64_t idle, woke_at; /* how many cycles have been skipped as idle, and the end of the last */
    uint64_t muted, muted_until[SAMPLE_WORDS];
    bool cycle_counted, ended;
    uint64_t pause_at; /* if not 0, lockstep_next() gives RUN_PAUSED at this cycle or soon after */
    snapshots snapshots;
    GError *core_failure;
    wave_writer *wave; /* if set, gets every cycle */
};

typedef enum { RUN_AGREED, RUN_DIFFERED, RUN_HUNG, RUN_PAUSED } run_outcome;

/* The sides stay the caller's. */
lockstep *lockstep_new(const judge *j, side *model, side *core_side);
void lockstep_free(lockstep *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lockstep, lockstep_free)

/* Powers both sides on. */
void lockstep_start(lockstep *run, comparison how);

/* Compares up to the limit or the next difference. With RUN_HUNG, `core_failure` says why. */
run_outcome lockstep_next(lockstep *run, const run_limit *limit, difference *found);

/* Gets past the difference just found, if that can be done. */
bool lockstep_pass(lockstep *run, const difference *found);

/* Runs that side ahead if need be. A cycle out of reach gives a sample with nothing valid. */
const sample *lockstep_sample(lockstep *run, side_index which, uint64_t cycle);

/* The compared words that both sides have in a cycle, and on which they differ. */
uint64_t lockstep_differing(lockstep *run, uint64_t cycle);

/* Fills in the signal and its values from the first of `words` in the probe table. */
void lockstep_blame(lockstep *run, uint64_t words, difference *found);

/* waves.c: writes NAME.fst and NAME.gtkw in `folder` for the cycles around one, under another
 * name if that is taken. Returns the .gtkw's path. */
char *lockstep_write_waves(lockstep *run, uint64_t cycle, const char *folder, const char *name,
                           GError **error);

#endif
