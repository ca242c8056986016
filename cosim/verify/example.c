#include "report/causes.h"
#include "verify/verify.h"

bool illustrate(const verify_plan *plan, const test_case *example, finding *f, GError **error) {
    g_autoptr(rig) r = rig_new_for(plan, example);
    g_auto(survey) s = survey_new(plan->waivers);
    g_autoptr(GString) text = g_string_new(NULL);
    lockstep *run = r->run;
    if (rig_run(r, example, f->example.level, &s, f->name) == RUN_HUNG) {
        g_string_append_printf(text, "HUNG at cycle %" PRIu64, run->cycle);
        run->judge->locate(run, run->cycle, text);
        g_string_append_printf(text, "\ncore:    %s\n", run->core_failure->message);
    } else {
        append_difference(text, run, &f->first);
    }
    f->report = g_strdup(text->str);
    for (side_index which = MODEL; which < SIDES; which++) {
        for (uint32_t i = 0; i < WINDOW_CYCLES; i++)
            f->window[which][i] = *lockstep_sample(run, which, window_start_of(f) + i);
    }
    if (run->sides[CORE]->progress->cycle > 0) {
        f->waves = socket_write_waves(r->socket, &r->bench, run, &f->first, plan->out_folder,
                                      f->name, error);
        if (!f->waves)
            return false;
    }
    if (plan->battery->take_pictures)
        plan->battery->take_pictures(run, f);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (!plan->battery->save(example, plan->out_folder, f->name, words, error))
        return false;
    finding_set_input(f, words);
    return true;
}
