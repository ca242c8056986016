#include "cli/check.h"

/* A trace goes to the first that recognises it. */
static const trace_kind *const kinds[] = {
    &cpu_log_kind,
    &n64_traces,
    &cpu_bus_kind,
    NULL,
};

bool check_trace(const options *o, const char *path, table_feed *feed, result *out,
                 GError **error) {
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    if (!setup_init(&given, o, error) || !choose_recorded_core(&chosen, o, &given.bench, error))
        return false;
    given.limit = (run_limit){given.limit.cycles, UINT32_MAX, false};
    for (guint i = 0; i < o->maps->len; i++) {
        if (!signal_map_add(chosen.manifest->signals, o->maps->pdata[i], error))
            return false;
    }
    table_layout layout = {.map = chosen.manifest->signals, .clock = o->clock, .feed = feed};
    trace_job job = {o, path, &given, &chosen, layout};
    for (const trace_kind *const *k = kinds; *k; k++) {
        if ((*k)->recognises(&job))
            return (*k)->check(&job, out, error);
    }
    return FAIL(error, EXIT_BAD_INPUT, "%s is no kind of trace that the %s socket reads", job.path,
                chosen.socket->name);
}

bool command_check(const options *o, result *out, GError **error) {
    if (o->inputs->len != 1)
        return FAIL(error, EXIT_BAD_INPUT, "name one trace, not %u", o->inputs->len);
    return check_trace(o, o->inputs->pdata[0], NULL, out, error);
}
