#include "cli/check.h"

/* A trace goes to the first that recognises it. */
static const trace_kind *const kinds[] = {
    &cpu_log_kind,
    &n64_traces,
    &cpu_bus_kind,
    NULL,
};

bool command_check(const options *o, result *out, GError **error) {
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    if (o->inputs->len != 1)
        return FAIL(error, EXIT_BAD_INPUT, "name one trace, not %u", o->inputs->len);
    if (!setup_init(&given, o, error) || !choose_recorded_core(&chosen, o, &given.bench, error))
        return false;
    given.limit = (run_limit){given.limit.cycles, UINT32_MAX, false};
    for (guint i = 0; i < o->maps->len; i++) {
        if (!signal_map_add(chosen.manifest->signals, o->maps->pdata[i], error))
            return false;
    }
    trace_job job = {o, o->inputs->pdata[0], &given, &chosen, chosen.manifest->signals};
    for (const trace_kind *const *k = kinds; *k; k++) {
        if ((*k)->recognises(&job))
            return (*k)->check(&job, out, error);
    }
    return FAIL(error, EXIT_BAD_INPUT, "%s is no kind of trace that the %s socket reads", job.path,
                chosen.socket->name);
}
