/* `check` for the N64's sockets. */
#include "base/system.h"
#include "check/n64/recording.h"
#include "cli/check.h"
#include "files/rsp_file.h"
#include "files/rsp_log.h"

static bool recognises(const trace_job *job) {
    return job->chosen->socket->chip != &nes_chip;
}

static bool load_program(const options *o, rsp_program *program, GError **error) {
    g_autoptr(GBytes) file = read_file(o->rom, error);
    return file && rsp_file_parse(program, o->rom, file, error) &&
           (!o->dmem || rsp_file_load_dmem(program, o->dmem, error));
}

static bool has_fitting_options(const trace_job *job, bool is_log, GError **error) {
    const options *o = job->options;
    const socket_type *socket = job->chosen->socket;
    level at = job->chosen->how.level;
    if (is_log && socket == &rdp_socket)
        return FAIL(error, EXIT_BAD_INPUT, "%s is an RSP's log; give --socket rsp", job->path);
    if (!is_log && socket == &rcp_socket)
        return FAIL(error, EXIT_BAD_INPUT,
                    "the rcp socket's pins cannot be judged together from a trace; check each "
                    "chip's own, with --socket rsp and --socket rdp");
    if (socket == &rdp_socket && (o->rom || o->dmem))
        return FAIL(
            error, EXIT_BAD_INPUT,
            "an RDP's trace brings its own commands and memory; leave out --rom and --dmem");
    if (o->dmem && !o->rom)
        return FAIL(error, EXIT_BAD_INPUT, "--dmem needs --rom");
    if (socket != &rdp_socket && at == LEVEL_RESULT)
        return FAIL(error, EXIT_BAD_INPUT,
                    "a trace does not show an RSP's final memory; give --level instr");
    if (is_log && o->level && at == LEVEL_BUS)
        return FAIL(error, EXIT_BAD_INPUT, "%s has no cycles to check at level bus", job->path);
    return true;
}

static bool check(const trace_job *job, result *out, GError **error) {
    const options *o = job->options;
    comparison *how = &job->chosen->how;
    bool is_log = !job->layout.feed && is_rsp_log(job->path);
    g_autofree rsp_program *program = o->rom ? g_new0(rsp_program, 1) : NULL;
    if (!has_fitting_options(job, is_log, error) || (o->rom && !load_program(o, program, error)))
        return false;
    if (is_log && how->level == LEVEL_BUS)
        how->level = LEVEL_INSTR;
    g_autoptr(n64_recording) trace = NULL;
    if (is_log)
        trace = rsp_log_recording(job->path, program, error);
    else if (job->layout.feed)
        trace = rsp_live_recording(job->path, job->layout, program, how->level, error);
    else if (job->chosen->socket == &rsp_socket)
        trace = rsp_pins_recording(job->path, job->layout, program, how->level, error);
    else
        trace = rdp_pins_recording(job->path, job->layout, how->level, error);
    if (!trace)
        return false;
    n64_recording_start(trace);
    session_plan plan = {.options = o,
                         .given = job->given,
                         .chosen = job->chosen,
                         .model = trace->model ? trace->model : &trace->sides[MODEL],
                         .core_side = &trace->sides[CORE],
                         .judge = &trace->judge,
                         .unit = trace->unit,
                         .account = n64_recording_account};
    return session_run(&plan, out, error);
}

const trace_kind n64_traces = {recognises, check};
