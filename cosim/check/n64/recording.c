#include "check/n64/recording.h"

static n64_recording *n64_recording_of(const lockstep *run) {
    return (n64_recording *)((char *)run->judge - offsetof(n64_recording, judge));
}

static bool power_on(G_GNUC_UNUSED side *s, G_GNUC_UNUSED GError **error) {
    return true;
}

static bool step_trace(side *s, sample *out, GError **error) {
    n64_recording *self = (n64_recording *)((char *)(s - CORE) - offsetof(n64_recording, sides));
    played_cycle *now = &self->history[s->progress->cycle % HISTORY];
    *now = (played_cycle){.told = now->told ? g_string_truncate(now->told, 0) : g_string_new(NULL)};
    self->has_ended = self->has_ended || !self->advance(self, now, error);
    if (self->has_ended)
        return false;
    *out = now->samples[CORE];
    s->progress->cycle++;
    return true;
}

static bool step_model(side *s, sample *out, G_GNUC_UNUSED GError **error) {
    n64_recording *self = n64_recording_of(s->run);
    lockstep_sample(s->run, CORE, s->progress->cycle);
    if (self->progress[CORE].cycle <= s->progress->cycle)
        return false;
    *out = self->history[s->progress->cycle++ % HISTORY].samples[MODEL];
    return true;
}

static bool find(lockstep *run, uint64_t cycle, uint64_t words, difference *found) {
    n64_recording *self = n64_recording_of(run);
    const played_cycle *now = &self->history[cycle % HISTORY];
    bool is_new = self->judged <= cycle;
    self->judged = cycle + 1;
    self->checked += is_new ? now->checked : 0;
    if (self->model)
        return self->socket_judge->find(run, cycle, words, found);
    if (!is_new || !now->found.kind)
        return false;
    *found = now->found;
    found->cycle = cycle;
    return true;
}

static bool find_at_end(G_GNUC_UNUSED lockstep *run, G_GNUC_UNUSED difference *found) {
    return false;
}

static const char *why_nothing(const lockstep *run) {
    const n64_recording *self = n64_recording_of(run);
    return self->checked ? NULL : self->why_nothing;
}

static void explain(lockstep *run, const difference *found, GString *text) {
    n64_recording *self = n64_recording_of(run);
    const played_cycle *now = &self->history[found->cycle % HISTORY];
    if (self->model)
        self->socket_judge->explain(run, found, text);
    g_autofree char *where = self->table ? cycle_table_where(self->table, now->place)
                                         : g_strdup_printf("line %" PRIu64, now->place);
    g_string_append_printf(text, "%strace:   %s\n", now->told->str, where);
    self->first_place = now->place;
}

void n64_recording_account(lockstep *run, GString *notes, json_t *json) {
    const n64_recording *self = n64_recording_of(run);
    run->compared = self->checked;
    bool was_cut = self->account(self, notes, json) && self->has_ended;
    json_object_set_new(json, "cut", json_boolean(was_cut));
    if (was_cut)
        g_string_append(notes, "cut:     the trace breaks off, and was compared up to there\n");
    if (self->table && self->table->guesses)
        g_string_append_printf(notes, "signals: %s\n", self->table->guesses);
    json_t *first = json_object_get(json, "first");
    if (first && !self->table)
        json_object_set_new(first, "line", json_integer((json_int_t)self->first_place));
}

void n64_recording_start(n64_recording *self) {
    static const side_ops ops[SIDES] = {{.power_on = power_on, .step = step_model},
                                        {.power_on = power_on, .step = step_trace}};
    self->history = g_new0(played_cycle, HISTORY);
    for (side_index which = MODEL; which < SIDES; which++)
        self->sides[which] =
            (side){.ops = &ops[which], .words = self->words, .progress = &self->progress[which]};
    self->judge = *self->socket_judge;
    self->judge.find = find;
    self->judge.quiet_levels = 0;
    self->judge.find_at_end = find_at_end;
    self->judge.why_nothing = why_nothing;
    self->judge.explain = explain;
}

void n64_recording_free(n64_recording *self) {
    if (self->clear)
        self->clear(self);
    for (size_t i = 0; self->history && i < HISTORY; i++) {
        if (self->history[i].told)
            g_string_free(self->history[i].told, true);
    }
    g_free(self->history);
    g_clear_pointer(&self->model, side_free);
    g_clear_pointer(&self->table, cycle_table_free);
    g_free(self);
}
