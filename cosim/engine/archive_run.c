#include "engine/archive_run.h"

/* What is apart comes from the options, or is archived below. */
static GP_STATE_TABLE(run_table, lockstep, APART(judge), APART(how), APART(sides), APART(history),
                      PART(model_before, progress_table), APART(compared_words), VALUE(cycle),
                      VALUE(compared), PART(began, progress_table), VALUE(restarted_at),
                      VALUE(idle), VALUE(woke_at), VALUE(muted), VALUE(muted_until),
                      VALUE(cycle_counted), VALUE(ended), APART(pause_at), APART(snapshots),
                      APART(core_failure), APART(wave));

static GP_STATE_TABLE(difference_table, difference, APART(kind), VALUE(cycle), VALUE(origin),
                      APART(signal), VALUE(word), VALUE(slot), VALUE(values), VALUE(words),
                      VALUE(until), VALUE(derails), VALUE(touches_io), VALUE(opcode),
                      VALUE(instruction_cycle), VALUE(addresses));

static GP_STATE_TABLE(cause_table, cause, APART(name), VALUE(waived), VALUE(count),
                      PART(first, difference_table), VALUE(touches_io), VALUE(opcodes));

/* Verilator's own form, which it checks against the design as it reads. */
static void archive_core(archive *a, core *c) {
    g_autoptr(GByteArray) saved = core_save(c);
    uint64_t half_clock = c->half_clock;
    archive_number(a, "half_clock", &half_clock);
    archive_bytes(a, "verilator", saved);
    if (!archive_loads(a) || archive_has_failed(a))
        return;
    core_restore(c, saved, half_clock);
    /* Only an evaluation tells, and the run would not have had that one. */
    if (c->abi->eval(c->instance, half_clock))
        gp_state_fail(&a->stream, "the core's state", "does not fit what Verilator has built");
    else
        core_restore(c, saved, half_clock);
}

static void archive_side(archive *a, const char *name, lockstep *run, side_index which) {
    side *s = run->sides[which];
    archive_enter(a, name);
    archive_structs(a, "history", sample_table(), run->history[which], HISTORY);
    if (s->core)
        archive_core(a, s->core);
    s->ops->archive(s, a);
    archive_require(a, "cycle", s->progress->cycle - run->cycle <= HISTORY);
    archive_leave(a);
}

static void archive_causes(archive *a, const judge *j, GArray *causes) {
    archive_array(a, "causes", cause_table(), causes);
    for (guint i = 0; i < causes->len; i++) {
        cause *c = &g_array_index(causes, cause, i);
        const char *kind_name = c->first.kind ? c->first.kind->name : NULL;
        g_autofree char *name = g_strdup_printf("cause%u", i);
        archive_enter(a, name);
        archive_label(a, "name", &c->name);
        archive_label(a, "kind", &kind_name);
        archive_label(a, "signal", &c->first.signal);
        if (archive_loads(a) && kind_name)
            c->first.kind = kind_find(j, kind_name, NULL);
        archive_require(a, "kind", c->name && c->first.kind);
        archive_leave(a);
    }
}

void archive_run(archive *a, lockstep *run, survey *s) {
    a->declined |= run->core_failure != NULL;
    archive_structs(a, "run", run_table(), run, 1);
    archive_side(a, "model", run, MODEL);
    archive_side(a, "core", run, CORE);
    archive_causes(a, run->judge, s->causes);
    if (!archive_loads(a) || archive_has_failed(a))
        return;
    snapshots_clear(&run->snapshots);
    snapshots_take(&run->snapshots, run->sides[CORE]);
}
