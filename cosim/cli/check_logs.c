/* `check` on a 6502's instruction log. */
#include "check/log/sides.h"
#include "cli/check.h"
#include "files/zip_file.h"

static bool recognises(const trace_job *job) {
    const socket_type *socket = job->chosen->socket;
    return (socket == &cpu6502_socket || socket == &nes_socket) && !job->layout.feed &&
           is_cpu_log(job->path);
}

static bool check(const trace_job *job, result *out, GError **error) {
    const options *o = job->options;
    setup *given = job->given;
    if (job->chosen->how.level == LEVEL_RESULT)
        return FAIL(
            error, EXIT_BAD_INPUT,
            "an instruction log shows no frames or verdict; use level bus, effects or instr");
    g_autoptr(GBytes) rom = o->rom ? read_unzipped(o->rom, error) : NULL;
    if (o->rom && (!rom || !setup_use_rom(given, o->rom, rom, error)))
        return false;
    log_terms terms = {&given->bench, given->names_region ? given->bench.config.region : LOG_ABSENT,
                       job->chosen->socket == &nes_socket};
    g_autoptr(log_replay) replay = log_replay_open(job->path, terms, error);
    if (!replay)
        return false;
    g_autofree log_track *track = g_new0(log_track, 1);
    track->replay = replay;
    g_autoptr(side) model = log_side_new(track, MODEL);
    g_autoptr(side) theirs = log_side_new(track, CORE);
    session_plan plan = {.options = o,
                         .given = given,
                         .chosen = job->chosen,
                         .model = model,
                         .core_side = theirs,
                         .judge = &log_judge,
                         .unit = log_clock_is_timed(&replay->clock) ? NULL : "instructions",
                         .account = log_account};
    return session_run(&plan, out, error);
}

const trace_kind cpu_log_kind = {recognises, check};
