/* One side of a comparison: the model, or a core with all that surrounds it. A side owns its
 * memory and its stimulus. Only the model ever looks at the other, and only by option. */
#ifndef ENGINE_SIDE_H
#define ENGINE_SIDE_H

#include "engine/core.h"
#include "wave/sample.h"

typedef enum {
    VERDICT_NONE,
    VERDICT_PENDING,
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_PARKED,
    VERDICT_HALTED,
    VERDICT_CRASHED,
    VERDICT_HUNG /* the program would hang the real chip */
} verdict;

typedef enum { LEVEL_BUS, LEVEL_EFFECTS, LEVEL_INSTR, LEVEL_RESULT, LEVELS } level;

typedef struct {
    uint64_t cycle; /* the next to run */
    uint32_t frame;
    verdict verdict; /* of a program that checks itself */
} side_progress;

typedef struct {
    uint32_t width, height;
    uint8_t rgb[];
} picture;

typedef struct side side;
typedef struct archive archive;

typedef struct {
    /* Leaves the side just before cycle 0, or at its bench's midpoint. Like `step`, it fails only
     * if the core does. */
    bool (*power_on)(side *s, GError **error);
    /* A trace says that it has ended by returning false with no error, as often as it is asked. */
    bool (*step)(side *s, sample *out, GError **error);
    /* Optional: the same as stepping to `end_cycle` or into a new frame, only faster. */
    void (*run)(side *s, uint64_t end_cycle);
    /* Optional, to pass idle cycles without comparing them. A model says in how many cycles what is
     * compared will repeat itself until something outside disturbs it, or 0. Both sides then go on
     * to `end_cycle` or to that disturbance, leaving out whole periods of a core's clock. */
    uint32_t (*idle_period)(const side *s);
    void (*skip)(side *s, uint64_t end_cycle, uint32_t period);
    uint8_t (*peek)(const side *s, uint32_t addr);
    picture *(*last_picture)(const side *s);
    char *(*verdict_text)(const side *s);
    /* Optional, for memory that is too large to be part of the block below, which is restored
     * first. */
    GBytes *(*save_memory)(const side *s);
    void (*restore_memory)(side *s, GBytes *saved);
    /* For a checkpoint: stores or loads all that the side holds, but its core. A trace has none. */
    void (*archive)(side *s, archive *a);
    void (*clear)(side *s);
} side_ops;

struct side {
    const side_ops *ops;
    core *core;     /* NULL for the model, and for a trace */
    uint64_t words; /* those that it can ever make valid */
    /* With the core's own state, this pointer-free block is a snapshot. */
    side_progress *progress;
    size_t state_size;
    struct lockstep *run; /* the comparison that a model is part of, if any */
    level strictest;      /* that a core's ports allow */
};

void side_free(side *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(side, side_free)

typedef struct {
    uint64_t cycles;
    uint32_t frames;
    /* Ends at a program's verdict instead; `frames` then stretches while one is pending. */
    bool until_verdict;
} run_limit;

enum { VERDICT_FRAME_LIMIT = 10000 };

static inline bool limit_reached(const run_limit *limit, const side_progress *at) {
    if (limit->until_verdict && at->verdict != VERDICT_NONE)
        return at->verdict != VERDICT_PENDING || at->frame >= VERDICT_FRAME_LIMIT;
    return at->cycle >= limit->cycles || at->frame >= limit->frames;
}

typedef void sample_observer(void *context, uint64_t cycle, const sample *s);

/* Runs one side alone, showing each sample to `observer` if there is one. */
bool side_run(side *s, const run_limit *limit, sample_observer *observer, void *context,
              GError **error);

#endif
