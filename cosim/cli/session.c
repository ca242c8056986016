#include "cli/session.h"

#include "base/system.h"
#include "cli/checkpoint.h"
#include "cli/from_frame.h"
#include "cli/outputs.h"

typedef struct {
    const options *options;
    const socket_type *socket;
    const player *player; /* NULL for a trace */
    const char *unit;
    const bench *bench;
    lockstep *run;
    survey *survey;
    checkpoints *checkpoints; /* NULL without --save and --resume */
    result *out;
    GError *file_error; /* the first file that could not be written; the verdict stands */
} session;

static GError **file_error(session *s) {
    return s->file_error ? NULL : &s->file_error;
}

static void leave_waves_and_replay(session *s, const difference *found) {
    uint32_t frame = s->run->sides[CORE]->progress->frame;
    g_autofree char *layout = socket_write_waves(s->socket, s->bench, s->run, found,
                                                 out_folder(s->options), "diverge", file_error(s));
    if (layout) {
        g_string_append(s->out->text, "waves:   gtkwave");
        append_shell_word(s->out->text, layout);
        g_string_append_c(s->out->text, '\n');
        json_object_set_new(s->out->json, "waves", json_text(layout));
    }
    if (!s->options->replay->len) /* no command runs a user's own simulation again */
        return;
    /* A recording's cycles are not its ROM's. */
    g_autofree char *replay =
        s->bench->n64 && s->bench->rdp
            ? g_strdup_printf("%s --frames %" PRIu32, s->options->replay->str, frame + 1)
            : g_strdup_printf("%s --cycles %" PRIu64, s->options->replay->str, found->cycle + 1);
    g_string_append_printf(s->out->text, "replay:  %s\n", replay);
    json_object_set_new(s->out->json, "replay", json_text(replay));
}

static void report_difference(session *s, const difference *found) {
    s->out->code = EXIT_DIFFERED;
    append_difference(s->out->text, s->run, found);
    json_object_set_new(s->out->json, "first", difference_json(found));
    if (s->player && s->player->report_difference)
        s->player->report_difference(s->options, s->run->sides[MODEL], s->out, file_error(s));
    leave_waves_and_replay(s, found);
}

static void report_hang(session *s) {
    lockstep *run = s->run;
    bool first_trouble = s->out->code == EXIT_AGREED;
    s->out->code = EXIT_HUNG;
    g_string_append_printf(s->out->text, "HUNG at cycle %" PRIu64, run->cycle);
    run->judge->locate(run, run->cycle, s->out->text);
    g_string_append_printf(s->out->text, "\ncore:    %s\n", run->core_failure->message);
    json_object_set_new(s->out->json, "hung",
                        json_pack("{sI so}", "cycle", (json_int_t)run->cycle, "reason",
                                  json_text(run->core_failure->message)));
    if (run->cycle == 0)
        g_string_append(s->out->text, "next:    `goldpin doctor` checks the wiring\n");
    else if (first_trouble)
        leave_waves_and_replay(s, &(difference){.cycle = run->cycle});
}

static void report_causes(session *s) {
    json_t *rows = json_array();
    json_t *waived = json_object();
    GString *text = s->out->text;
    for (guint i = 0; i < s->survey->causes->len; i++) {
        const cause *c = &g_array_index(s->survey->causes, cause, i);
        if (c->waived) {
            g_string_append_printf(text, "waived:  %s, %" PRIu64 " times\n", c->name, c->count);
            json_object_set_new(waived, c->name, json_integer((json_int_t)c->count));
        }
    }
    for (guint i = 0; s->options->survey && i < s->survey->causes->len; i++) {
        const cause *c = &g_array_index(s->survey->causes, cause, i);
        if (c->waived)
            continue;
        if (json_array_size(rows) == 0)
            g_string_append_printf(text, "\n%-22s %9s %11s  %s\n", "cause", "times", "first at",
                                   "instructions");
        g_string_append_printf(text, "%-22s %9" PRIu64 " %11" PRIu64 "  ", c->name, c->count,
                               c->first.cycle);
        append_mnemonics(text, s->run->judge, c->opcodes);
        g_string_append_c(text, '\n');
        json_array_append_new(
            rows, json_pack("{ss sI so so sb}", "kind", c->name, "count", (json_int_t)c->count,
                            "first", difference_json(&c->first), "opcodes",
                            opcodes_json(c->opcodes), "touches_io", c->touches_io));
    }
    json_object_set_new(s->out->json, "waived", waived);
    json_object_set_new(s->out->json, "causes", rows);
    if (!s->options->survey)
        json_object_del(s->out->json, "causes");
}

static void report_extent(session *s) {
    const lockstep *run = s->run;
    g_autofree char *length = NULL;
    if (s->player) {
        uint64_t count = s->player->count(run->sides[MODEL]);
        json_object_set_new(s->out->json, s->player->unit, json_integer((json_int_t)count));
        length = s->bench->midpoint
                     ? g_strdup_printf(" (from frame %" PRIu32 " to %" PRIu32 ")", run->began.frame,
                                       run->sides[MODEL]->progress->frame)
                     : g_strdup_printf(" (%" PRIu64 " %s)", count, s->player->unit);
    }
    if (s->out->code == EXIT_AGREED || s->options->survey)
        g_string_append_printf(s->out->text, "%s %" PRIu64 " %s%s at level %s\n",
                               s->out->code == EXIT_AGREED ? "AGREED on" : "SURVEYED",
                               run->compared, s->unit, length ? length : "",
                               level_names[run->how.level]);
    if (run->sides[MODEL]->ops->skip) {
        json_object_set_new(s->out->json, "idle", json_integer((json_int_t)run->idle));
        if (s->out->code == EXIT_AGREED)
            g_string_append_printf(s->out->text, "skipped: %" PRIu64 " more cycles, as idle\n",
                                   run->idle);
    }
    from_frame_report(s->bench, run, s->out);
    if (run->restarted_at > run->began.cycle)
        g_string_append_printf(s->out->text,
                               "skipped: %" PRIu64
                               " cycles, to restart the core from the model's state\n",
                               run->cycle + run->cycle_counted - run->began.cycle - run->compared);
    if (s->survey->lost)
        g_string_append_printf(s->out->text,
                               "stopped: at cycle %" PRIu64
                               ", where the core could not be brought back into step\n",
                               run->cycle);
    if (s->out->code == EXIT_AGREED && s->player && !from_frame_skipped_verdict(run))
        report_verdict(run->sides[s->options->flat.given ? MODEL : CORE], s->out);
}

static run_outcome next_outcome(session *s, const run_limit *limit, difference *found,
                                GError **error) {
    return s->checkpoints ? checkpoints_next(s->checkpoints, limit, found, error)
                          : survey_next(s->survey, s->run, limit, found);
}

static bool compare(session *s, const run_limit *limit, GError **error) {
    lockstep *run = s->run;
    difference found;
    run_outcome outcome;
    while ((outcome = next_outcome(s, limit, &found, error)) == RUN_DIFFERED) {
        /* Before the report, whose waves run the core on. */
        if (!s->options->survey)
            outputs_write(s->options, s->socket, run->sides[CORE], file_error(s));
        if (s->out->code == EXIT_AGREED)
            report_difference(s, &found);
        if (!s->options->survey)
            return true;
        s->survey->lost = s->survey->lost || !lockstep_pass(run, &found);
        if (s->survey->lost)
            break;
    }
    if (outcome == RUN_PAUSED)
        return false;
    if (outcome == RUN_HUNG && exit_code_of(run->core_failure) != EXIT_HUNG)
        return FAIL(error, exit_code_of(run->core_failure), "%s", run->core_failure->message);
    bool program_hung =
        outcome == RUN_AGREED && run->sides[MODEL]->progress->verdict == VERDICT_HUNG;
    const char *nothing = run->judge->why_nothing ? run->judge->why_nothing(run) : NULL;
    if (program_hung)
        s->out->code = EXIT_HUNG;
    else if (outcome == RUN_AGREED && nothing)
        return FAIL(error, EXIT_BAD_INPUT, "nothing was compared: %s", nothing);
    else if (outcome == RUN_AGREED && run->compared == 0)
        return FAIL(error, EXIT_BAD_INPUT, "nothing was compared: %s",
                    run->cycle ? "the run ended before a picture, a verdict or BREAK"
                               : "the limit is 0");
    outputs_write(s->options, s->socket, run->sides[CORE], file_error(s));
    if (outcome == RUN_HUNG)
        report_hang(s);
    return true;
}

static void report_end(session *s, const session_plan *plan) {
    static const char *const results[] = {
        [EXIT_AGREED] = "agreed", [EXIT_DIFFERED] = "diverged", [EXIT_HUNG] = "hung"};
    result *out = s->out;
    g_autoptr(GString) notes = g_string_new(NULL);
    json_object_set_new(out->json, "result", json_string(results[out->code]));
    if (plan->account)
        plan->account(s->run, notes, out->json);
    if (out->code == EXIT_AGREED && s->player && s->player->keep)
        s->player->keep(s->options, plan->model, file_error(s));
    report_extent(s);
    g_string_append(out->text, notes->str);
    report_causes(s);
    if (s->player && s->player->report_end &&
        (out->code == EXIT_AGREED || (out->code == EXIT_HUNG && !s->run->core_failure)))
        s->player->report_end(s->options, plan->given, plan->model, out);
}

/* A checkpoint is written whatever came of the comparison. */
static bool compare_and_save(session *s, const run_limit *limit, GError **error) {
    bool judged = compare(s, limit, error);
    g_autoptr(GError) unsaved = NULL;
    if (s->checkpoints && !checkpoints_finish(s->checkpoints, &unsaved) && !judged)
        g_prefix_error(error, "%s; ", unsaved->message);
    if (!s->file_error)
        s->file_error = g_steal_pointer(&unsaved);
    return judged;
}

bool session_run(const session_plan *plan, result *out, GError **error) {
    const options *o = plan->options;
    const chosen_core *chosen = plan->chosen;
    g_autoptr(lockstep) run = lockstep_new(plan->judge ? plan->judge : chosen->socket->judge,
                                           plan->model, plan->core_side);
    g_auto(survey) counted = survey_new(chosen->waivers);
    lockstep_start(run, chosen->how);
    bool has_checkpoints = o->save || o->resume;
    g_autoptr(checkpoints) kept =
        has_checkpoints ? checkpoints_new(plan, run, &counted, out, error) : NULL;
    if (has_checkpoints && !kept)
        return false;
    wave_content content = {run->judge->table, plan->core_side->words, NULL};
    wave_writer *wave = run->wave = o->wave ? wave_open(o->wave, &content, error) : NULL;
    if (o->wave && !wave)
        return false;

    const char *usual_unit = chosen->how.level == LEVEL_RESULT ? "results" : "cycles";
    session s = {.options = o,
                 .socket = chosen->socket,
                 .player = plan->player,
                 .unit = plan->unit ? plan->unit : usual_unit,
                 .bench = &plan->given->bench,
                 .run = run,
                 .survey = &counted,
                 .checkpoints = kept,
                 .out = out};
    bool judged = compare_and_save(&s, &plan->given->limit, error);
    json_object_set_new(out->json, "socket", json_string(chosen->socket->name));
    json_object_set_new(out->json, "level", json_string(level_names[chosen->how.level]));
    if (judged)
        report_end(&s, plan);
    json_object_set_new(out->json, "compared", json_integer((json_int_t)run->compared));
    if (wave)
        wave_close(wave, file_error(&s));
    if (s.file_error)
        g_propagate_error(judged ? error : NULL, s.file_error);
    return judged && !s.file_error;
}
