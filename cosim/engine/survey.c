#include "engine/survey.h"

const kind *kind_find(const judge *j, const char *name, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (const kind *k = j->kinds; k->name; k++) {
        if (g_str_equal(k->name, name))
            return k;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", k->name);
    }
    set_error(error, EXIT_BAD_INPUT, "no waiver is named '%s'; there are %s", name, names->str);
    return NULL;
}

static bool within(uint32_t value, uint32_t first, uint32_t last) {
    return value >= first && value <= last;
}

static bool covers(const waiver *w, const difference *d) {
    if (w->kind)
        return w->kind == d->kind;
    /* A rule speaks of an instruction's bus cycles, and so never of a pixel. */
    return d->instruction_cycle != 0 &&
           (!w->opcodes || (d->opcode >= 0 && w->opcodes[d->opcode])) &&
           within(d->instruction_cycle, w->first_cycle, w->last_cycle) &&
           (within(d->addresses[MODEL], w->first_address, w->last_address) ||
            within(d->addresses[CORE], w->first_address, w->last_address));
}

const waiver *survey_waiver_for(const survey *s, const difference *d) {
    for (guint i = 0; s->waivers && i < s->waivers->len; i++) {
        if (covers(&g_array_index(s->waivers, waiver, i), d))
            return &g_array_index(s->waivers, waiver, i);
    }
    return NULL;
}

cause *cause_find(GArray *causes, const char *name, bool waived) {
    for (guint i = 0; i < causes->len; i++) {
        cause *c = &g_array_index(causes, cause, i);
        if (c->waived == waived && g_str_equal(c->name, name))
            return c;
    }
    return NULL;
}

static void count(survey *s, const difference *d, const waiver *w) {
    const char *name = w ? w->name : d->kind->name;
    if (!cause_find(s->causes, name, w))
        g_array_append_vals(s->causes, &(cause){.name = name, .waived = w, .first = *d}, 1);
    cause *c = cause_find(s->causes, name, w);
    c->count++;
    c->touches_io |= d->touches_io;
    if (d->opcode >= 0)
        c->opcodes[d->opcode] = true;
}

survey survey_new(const GArray *waivers) {
    return (survey){.waivers = waivers, .causes = g_array_new(false, false, sizeof(cause))};
}

void survey_clear(survey *s) {
    g_clear_pointer(&s->causes, g_array_unref);
}

run_outcome survey_next(survey *s, lockstep *run, const run_limit *limit, difference *found) {
    run_outcome outcome;
    while ((outcome = lockstep_next(run, limit, found)) == RUN_DIFFERED) {
        const waiver *w = survey_waiver_for(s, found);
        s->lost = w && !lockstep_pass(run, found);
        w = s->lost ? NULL : w;
        if (!w && s->doubt) {
            found->kind = s->doubt;
            w = survey_waiver_for(s, found);
            s->lost = true;
        }
        count(s, found, w);
        if (!w || s->lost)
            break;
    }
    return outcome;
}
