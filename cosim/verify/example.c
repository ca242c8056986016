#include "base/system.h"
#include "report/causes.h"
#include "verify/verify.h"

bool illustrate(const verify_plan *plan, finding *f, GError **error) {
    g_autoptr(rig) r = rig_new(plan, !f->example->rom);
    g_auto(survey) s = survey_new(plan->waivers);
    g_autoptr(GString) text = g_string_new(NULL);
    lockstep *run = r->run;
    if (rig_run(r, f->example, f->example_level, &s, f->name) == RUN_HUNG) {
        g_string_append_printf(text, "HUNG at cycle %" PRIu64, run->cycle);
        run->judge->locate(run, run->cycle, text);
        g_string_append_printf(text, "\ncore:    %s\n", run->core_failure->message);
    } else {
        append_difference(text, run, &f->first);
    }
    f->report = g_strdup(text->str);
    f->window_start = f->first.cycle - MIN(f->first.cycle, WINDOW_BEFORE);
    for (side_index which = MODEL; which < SIDES; which++) {
        for (uint32_t i = 0; i < WINDOW_CYCLES; i++)
            f->window[which][i] = *lockstep_sample(run, which, f->window_start + i);
    }
    if (run->sides[CORE]->progress->cycle > 0) {
        f->waves = socket_write_waves(plan->socket, &r->bench, run, &f->first, plan->out_folder,
                                      f->name, error);
        if (!f->waves)
            return false;
    }
    if (plan->battery->take_pictures)
        plan->battery->take_pictures(run, f);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (!plan->battery->save(f->example, plan->out_folder, f->name, words, error))
        return false;
    if (words->len == 0)
        return true;
    GString *replay = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++)
        append_shell_word(replay, words->pdata[i]);
    f->rom_path = g_strdup(words->pdata[0]);
    f->replay = g_string_free(replay, false);
    return true;
}
