#include "doctor/doctor.h"
#include "cli/commands.h"
#include "cli/setup.h"

/* The trials each go their own way when a core stops, so the first stop is overheard here. */
static const core_abi *examined;
static const char *first_stop;

static const char *eval_and_listen(void *instance, uint64_t half_clock) {
    const char *stopped = examined->eval(instance, half_clock);
    if (stopped && !first_stop)
        first_stop = g_intern_string(stopped);
    return stopped;
}

bool command_doctor(const options *o, result *out, GError **error) {
    g_auto(setup) given = {0};
    g_auto(chosen_core) chosen = {0};
    if (o->inputs->len)
        return FAIL(error, EXIT_BAD_INPUT,
                    "doctor brings its own programs; name the core with --core");
    if (!setup_init(&given, o, error) || !choose_core(&chosen, o, &cpu6502_socket, error))
        return false;
    if (chosen.socket->chip != &nes_chip)
        return FAIL(error, EXIT_BAD_INPUT,
                    "doctor knows the NES sockets only; `goldpin verify` checks an %s",
                    chosen.socket->chip->name);
    g_autoptr(side) attached = attach_core(&chosen, o, &given.bench, error);
    if (!attached)
        return false;

    g_autoptr(GPtrArray) inverted = g_ptr_array_new();
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(advice));
    g_autoptr(GString) notes = g_string_new(NULL);
    g_array_set_clear_func(all, advice_clear);
    examined = chosen.abi;
    core_abi overheard = *examined;
    overheard.eval = eval_and_listen;
    examination e = {chosen.manifest, chosen.socket, &overheard, given.bench, inverted, all, notes};
    (chosen.socket == &cpu6502_socket ? examine_cpu : examine_ppu)(&e);
    if (first_stop && all->len == 0)
        return FAIL(error, EXIT_HUNG, "the core's simulation stopped: %s", first_stop);
    if (first_stop)
        g_string_append_printf(notes, "note: a trial's simulation stopped: %s\n", first_stop);

    json_t *findings = json_array();
    for (guint i = 0; i < all->len; i++) {
        advice *a = &g_array_index(all, advice, i);
        if (a->section)
            a->change = section_line(chosen.manifest, a->section);
        const char *place = a->place ? a->place : chosen.manifest->top;
        g_string_append_printf(out->text, "%s: %s\n  in:     %s\n  change: %s\n", a->rule,
                               a->symptom, place, a->change);
        json_array_append_new(findings, json_pack("{ss so so so}", "rule", a->rule, "symptom",
                                                  json_text(a->symptom), "place", json_text(place),
                                                  "change", json_text(a->change)));
    }
    g_string_append(out->text, notes->str);
    if (all->len == 0)
        g_string_append_printf(out->text,
                               "%s is wired correctly to the %s socket; `goldpin verify` is next\n",
                               chosen.manifest->top, chosen.socket->name);
    json_object_set_new(out->json, "findings", findings);
    json_object_set_new(out->json, "notes", json_text(notes->str));
    out->code = all->len ? EXIT_DIFFERED : EXIT_AGREED;
    return true;
}
