#include "cli/checkpoint.h"

#include "base/system.h"
#include "cli/ending.h"
#include "cli/run_facts.h"
#include "engine/archive_run.h"
#include "engine/progress.h"
#include "files/checkpoint_file.h"

#include <stdio.h>

/* The run pauses after each slice. One slice is enough for a judge to look ahead and for the waves
 * to look back. */
enum { SLICE = HISTORY };

/* Images take at most this fraction of the time. */
enum { TIME_PER_IMAGE = 50, SECONDS_PER_WRITE = 60 };

typedef struct {
    GBytes *records; /* NULL for none, which is power-on */
    uint64_t cycle;
} image;

struct checkpoints {
    const session_plan *plan;
    lockstep *run;
    survey *survey;
    result *out;
    json_t *facts;
    image trusted, fresh;
    uint64_t reached;    /* the cycles before this have been compared */
    uint64_t resumed_at; /* and those before this, by an earlier run */
    GString *batteries;  /* the digests of what --battery's file may hold */
    wave_writer *wave;   /* which waits for `resumed_at` */
    int64_t next_image, next_write;
    bool nears_end, had_nothing_left;
    progress_meter meter;
    GError *write_error;
};

static void tell(checkpoints *c, const char *verb, const char *path) {
    g_autofree char *name = printable(path);
    progress_clear(&c->meter);
    fprintf(stderr, "goldpin: %s %s: both sides at cycle %" PRIu64 ", compared up to %" PRIu64 "\n",
            verb, name, c->trusted.cycle, c->reached);
}

static void archive_json(archive *a, const char *name, json_t *object) {
    g_autofree char *dumped = json_dumps(object, JSON_COMPACT);
    g_autoptr(GString) text = g_string_new(dumped);
    archive_text(a, name, text);
    json_auto_t *loaded = archive_loads(a) ? json_loads(text->str, 0, NULL) : NULL;
    archive_require(a, name, json_object_update(object, loaded) == 0);
}

/* With --survey, the first difference may have been reported already. */
static void archive_image(archive *a, checkpoints *c) {
    uint64_t differed = c->out->code != EXIT_AGREED;
    archive_run(a, c->run, c->survey);
    archive_enter(a, "report");
    archive_number(a, "differed", &differed);
    archive_text(a, "text", c->out->text);
    archive_json(a, "json", c->out->json);
    archive_leave(a);
    if (archive_loads(a) && differed && !archive_has_failed(a))
        c->out->code = EXIT_DIFFERED;
}

static void archive_file(archive *a, checkpoints *c, json_t *facts, GByteArray *records) {
    archive_json(a, "facts", facts);
    archive_number(a, "reached", &c->reached);
    archive_text(a, "batteries", c->batteries);
    archive_bytes(a, "image", records);
}

static char *battery_digest(GBytes *ram) {
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, ram);
}

/* A run that agrees writes its battery RAM, so the file holds either that or what it began with.
 * Anything else is a game that the resumed run would overwrite. */
static bool check_battery(checkpoints *c, GError **error) {
    const options *o = c->plan->options;
    g_autofree char *digest = o->battery ? battery_digest(c->plan->given->save) : NULL;
    if (digest && !strstr(c->batteries->str, digest))
        return FAIL(error, EXIT_BAD_INPUT,
                    "%s is a checkpoint of another run: the battery RAM in %s has changed since",
                    o->resume, o->battery);
    return true;
}

static void note_battery(checkpoints *c, GBytes *ram) {
    g_autofree char *digest = battery_digest(ram);
    if (!strstr(c->batteries->str, digest))
        g_string_append_printf(c->batteries, "%s\n", digest);
}

static bool nothing_left(const checkpoints *c, GError **error) {
    return FAIL(error, EXIT_BAD_INPUT,
                "nothing was compared: %s has reached cycle %" PRIu64
                ", and the program or the limit ends no later; --frames and --cycles count from "
                "power-on",
                c->plan->options->resume, c->resumed_at);
}

static bool check_loaded(const archive *a, const char *path, GError **error) {
    return !archive_has_failed(a) ||
           FAIL(error, EXIT_BAD_INPUT, "%s cannot be resumed: %s", path, a->stream.error);
}

static bool resume(checkpoints *c, const char *path, GError **error) {
    g_autoptr(GBytes) bytes = checkpoint_file_read(path, error);
    if (!bytes)
        return false;
    g_auto(archive) file = archive_for_loading(bytes);
    json_auto_t *facts = json_object();
    GByteArray *records = g_byte_array_new();
    archive_file(&file, c, facts, records);
    c->trusted.records = g_byte_array_free_to_bytes(records);
    if (!check_loaded(&file, path, error) || !run_facts_match(facts, c->facts, path, error) ||
        !check_battery(c, error))
        return false;
    c->resumed_at = c->reached;
    if (g_bytes_get_size(c->trusted.records)) {
        g_auto(archive) a = archive_for_loading(c->trusted.records);
        archive_image(&a, c);
        if (!check_loaded(&a, path, error))
            return false;
        if (a.declined)
            return nothing_left(c, error);
    }
    c->trusted.cycle = c->run->cycle;
    if (c->plan->options->wav)
        c->plan->player->begin_sound_at(c->plan->core_side, c->resumed_at);
    tell(c, "resuming", path);
    return true;
}

static void plan_pause(checkpoints *c) {
    lockstep *run = c->run;
    if (run->wave && run->cycle < c->resumed_at)
        c->wave = g_steal_pointer(&run->wave);
    if (c->wave && run->cycle >= c->resumed_at)
        run->wave = g_steal_pointer(&c->wave);
    run->pause_at = c->wave ? MIN(run->cycle + SLICE, c->resumed_at) : run->cycle + SLICE;
}

static void take_image(checkpoints *c) {
    int64_t start = g_get_monotonic_time();
    g_auto(archive) a = archive_for_storing();
    archive_image(&a, c);
    if (!a.declined)
        c->fresh = (image){g_byte_array_free_to_bytes(g_steal_pointer(&a.stored)), c->run->cycle};
    c->next_image = start + TIME_PER_IMAGE * (g_get_monotonic_time() - start);
}

checkpoints *checkpoints_new(const session_plan *plan, lockstep *run, survey *s, result *out,
                             GError **error) {
    const options *o = plan->options;
    g_autoptr(checkpoints) c = g_new(checkpoints, 1);
    *c = (checkpoints){.plan = plan,
                       .run = run,
                       .survey = s,
                       .out = out,
                       .trusted.cycle = run->cycle,
                       .reached = run->cycle,
                       .batteries = g_string_new(NULL),
                       .next_write =
                           g_get_monotonic_time() + SECONDS_PER_WRITE * G_TIME_SPAN_SECOND};
    if (!plan->chosen->abi->save) {
        set_error(error, EXIT_BAD_INPUT,
                  "--%s needs a core that Verilator can save, and it cannot save %s: a queue, a "
                  "dynamic array or a class is the usual reason",
                  o->save ? "save" : "resume", plan->chosen->manifest->top);
        return NULL;
    }
    c->facts = run_facts(plan, error);
    if (o->save)
        ending_defer();
    if (!c->facts || (o->resume && !resume(c, o->resume, error)))
        return NULL;
    c->meter = progress_start(run->cycle);
    /* Power-on cannot be repeated once the battery's file has been written. */
    if (o->battery && !o->resume && !run->core_failure) {
        note_battery(c, plan->given->save);
        take_image(c);
        c->trusted = c->fresh;
        c->fresh = (image){0};
    }
    return g_steal_pointer(&c);
}

void checkpoints_free(checkpoints *c) {
    json_decref(c->facts);
    g_clear_pointer(&c->trusted.records, g_bytes_unref);
    g_clear_pointer(&c->fresh.records, g_bytes_unref);
    g_string_free(c->batteries, true);
    g_clear_error(&c->write_error);
    g_free(c);
}

static bool write_checkpoint(checkpoints *c) {
    g_auto(archive) file = archive_for_storing();
    g_autoptr(GByteArray) records = c->trusted.records
                                        ? g_bytes_unref_to_array(g_bytes_ref(c->trusted.records))
                                        : g_byte_array_new();
    archive_file(&file, c, c->facts, records);
    c->next_write = g_get_monotonic_time() + SECONDS_PER_WRITE * G_TIME_SPAN_SECOND;
    return checkpoint_file_write(c->plan->options->save, file.stored,
                                 c->write_error ? NULL : &c->write_error);
}

static void note_compared(checkpoints *c) {
    c->reached = MAX(c->reached, c->run->cycle);
    if (!c->fresh.records || c->run->cycle < c->fresh.cycle + SLICE)
        return;
    g_clear_pointer(&c->trusted.records, g_bytes_unref);
    c->trusted = c->fresh;
    c->fresh = (image){0};
}

/* True once for each kind of limit, at about the last moment from which an image can be trusted. */
static bool comes_near_end(checkpoints *c, const run_limit *limit) {
    bool was_near = c->nears_end;
    c->nears_end = c->run->sides[MODEL]->progress->frame + 1 >= limit->frames;
    uint64_t slices_left = (limit->cycles - c->run->cycle) / SLICE;
    return (c->nears_end && !was_near) || slices_left == 1;
}

static void use_pause(checkpoints *c, const run_limit *limit) {
    lockstep *run = c->run;
    progress_update(&c->meter, limit, run->sides[MODEL]->progress);
    plan_pause(c);
    if (!c->plan->options->save)
        return;
    note_compared(c);
    int64_t now = g_get_monotonic_time();
    if (!c->fresh.records && (comes_near_end(c, limit) || now >= c->next_image))
        take_image(c);
    if (now >= c->next_write)
        write_checkpoint(c);
}

static run_outcome next_outcome(checkpoints *c, const run_limit *limit, difference *found) {
    run_outcome outcome;
    if (!c->run->pause_at)
        plan_pause(c);
    while ((outcome = survey_next(c->survey, c->run, limit, found)) == RUN_PAUSED &&
           !ending_signal())
        use_pause(c, limit);
    progress_clear(&c->meter);
    return outcome;
}

run_outcome checkpoints_next(checkpoints *c, const run_limit *limit, difference *found,
                             GError **error) {
    lockstep *run = c->run;
    run_outcome outcome = next_outcome(c, limit, found);
    bool has_ended = outcome == RUN_AGREED || run->ended;
    c->had_nothing_left = has_ended && c->plan->options->resume && run->cycle <= c->resumed_at;
    if (c->had_nothing_left) {
        nothing_left(c, error);
        return RUN_PAUSED;
    }
    if (outcome == RUN_PAUSED)
        set_error(error, (exit_code)(EXIT_SIGNALLED + ending_signal()),
                  "stopped at cycle %" PRIu64 "; go on with --resume", run->cycle);
    bool program_hung = run->sides[MODEL]->progress->verdict == VERDICT_HUNG;
    if (outcome == RUN_PAUSED || (outcome == RUN_AGREED && !program_hung))
        note_compared(c);
    else if (c->out->code == EXIT_AGREED) /* only the first difference has waves */
        g_clear_pointer(&c->fresh.records, g_bytes_unref);
    return outcome;
}

bool checkpoints_finish(checkpoints *c, GError **error) {
    const options *o = c->plan->options;
    if (o->battery && c->out->code == EXIT_AGREED && c->run->ended) {
        g_autoptr(GBytes) ram = nes_battery_ram(c->plan->model);
        note_battery(c, ram);
    }
    if (o->save && !c->had_nothing_left && write_checkpoint(c))
        tell(c, "saved", o->save);
    if (c->write_error)
        g_propagate_error(error, g_error_copy(c->write_error));
    return !c->write_error;
}
