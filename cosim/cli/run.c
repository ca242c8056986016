#include "cli/driver.h"
#include "cli/outputs.h"
#include "sockets/rdp/helpers.h"

typedef struct {
    wave_writer *wave;
    sample_observer *trace;
    side *model;
} observers;

static void observe(void *context, uint64_t cycle, const sample *s) {
    const observers *by = context;
    if (by->wave)
        wave_add(by->wave, cycle, s, NULL, false);
    if (by->trace)
        by->trace(by->model, cycle, s);
}

bool command_run_rom(const options *o, result *out, GError **error) {
    g_auto(setup) s = {0};
    if (!setup_single_input(&s, o, error) || !outputs_check(o, s.socket, error))
        return false;
    if (o->trace && o->json)
        return FAIL(error, EXIT_BAD_INPUT, "--trace lists a program's instructions, as text");
    const player *p = driver_of(s.socket)->player;
    g_autoptr(rdp_helpers) helpers = rdp_helpers_new(
        s.bench.rdp && o->threads.given ? MIN(thread_count(o), g_get_num_processors()) : 1);
    s.bench.rdp_team = rdp_helpers_team(helpers);
    g_autoptr(side) model = s.socket->model_side(&s.bench);
    if (!outputs_start(o, s.socket, model, error))
        return false;
    wave_content content = {.table = s.socket->judge->table};
    observers by = {o->wave ? wave_open(o->wave, &content, error) : NULL,
                    o->trace ? p->trace : NULL, model};
    if (o->wave && !by.wave)
        return false;
    model->ops->power_on(model, NULL);
    side_run(model, &s.limit, by.wave || by.trace ? observe : NULL, &by, NULL);

    uint64_t cycles = model->progress->cycle;
    g_string_append_printf(out->text, "ran %" PRIu64 " %s, %" PRIu64 " cycles\n", p->count(model),
                           p->unit, cycles);
    json_object_set_new(out->json, p->unit, json_integer((json_int_t)p->count(model)));
    json_object_set_new(out->json, "cycles", json_integer((json_int_t)cycles));
    report_verdict(model, out);
    if (p->report_end)
        p->report_end(o, &s, model, out);
    bool kept = !p->keep || p->keep(o, model, error);
    return (!by.wave || wave_close(by.wave, kept ? error : NULL)) && kept &&
           outputs_write(o, s.socket, model, error) && (!o->record || record_rom(o, &s, error));
}
