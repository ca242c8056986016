/* The kinds of trace that `check` reads. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "cli/session.h"
#include "files/cycle_table.h"

typedef struct {
    const options *options;
    const char *path;
    /* The manifest's settings are on its bench. Its limit is --cycles, or none. --rom is not yet
     * loaded. */
    setup *given;
    chosen_core *chosen; /* with no `abi`, and an empty manifest unless --core names one */
    table_layout layout; /* with no columns; its map is the manifest's, then --map's */
} trace_job;

typedef struct {
    bool (*recognises)(const trace_job *job);
    /* Makes the two sides and calls session_run(). */
    bool (*check)(const trace_job *job, result *out, GError **error);
} trace_kind;

extern const trace_kind n64_traces;

extern const trace_kind cpu_log_kind, cpu_bus_kind;

/* `check`, on the file at `path` or else on the feed of that name. */
bool check_trace(const options *o, const char *path, table_feed *feed, result *out, GError **error);

#endif
