/* A trace of an N64 socket as the engine's two sides. Where the trace drives the model, one call
 * makes a cycle of both. */
#ifndef CHECK_N64_RECORDING_H
#define CHECK_N64_RECORDING_H

#include "files/cycle_table.h"
#include "sockets/socket.h"

#include <jansson.h>

typedef struct {
    sample samples[SIDES];
    uint64_t place;   /* its line, or its time */
    uint64_t checked; /* what it adds to the count of things compared */
    difference found; /* if it has a kind, one that the samples need not show */
    GString *told;    /* and then its explanation */
} played_cycle;

typedef struct n64_recording n64_recording;

/* The start of each kind of trace's own state. */
struct n64_recording {
    /* Returns false at the end, or on an error. */
    bool (*advance)(n64_recording *self, played_cycle *out, GError **error);
    /* Adds to the summary, and returns whether the file was cut off. */
    bool (*account)(const n64_recording *self, GString *notes, json_t *json);
    void (*clear)(n64_recording *self);
    const char *unit;
    const char *why_nothing;
    const judge *socket_judge;
    side *model;        /* if set, it runs by itself, and the socket's judge finds and explains */
    cycle_table *table; /* NULL for a text log */
    uint64_t words;

    /* Filled in by n64_recording_start() */
    judge judge;
    side sides[SIDES];
    side_progress progress[SIDES];
    played_cycle *history;
    uint64_t checked, judged, first_place;
    bool has_ended;
};

void n64_recording_start(n64_recording *self);
void n64_recording_free(n64_recording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(n64_recording, n64_recording_free)

void n64_recording_account(lockstep *run, GString *notes, json_t *json);

/* Each fails, with the reason, if the trace cannot be judged at that level. `program` may be NULL.
 */
n64_recording *rsp_log_recording(const char *path, const rsp_program *program, GError **error);
n64_recording *rsp_pins_recording(const char *path, table_layout layout, const rsp_program *program,
                                  level at, GError **error);
n64_recording *rsp_live_recording(const char *name, table_layout layout, const rsp_program *program,
                                  level at, GError **error);
n64_recording *rdp_pins_recording(const char *path, table_layout layout, level at, GError **error);

#endif
