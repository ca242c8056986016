#include "verify/verify.h"

#include "base/system.h"
#include "engine/progress.h"
#include "sockets/nes/kinds.h"

#include <stdio.h>
#include <unistd.h>

enum { HANG_LIMIT = 200 };

typedef struct {
    verify_result *result;
    GMutex lock;
    gint next_group, groups_done, hangs;
} shared;

typedef struct {
    shared *all;
    rig *rigs[2]; /* for ROMs, and for flat memory */
    group_result *group;
    uint64_t rank; /* orders the cases whatever the threads do */
    uint64_t cycles_compared;
} worker;

static finding *finding_for(verify_result *result, const cause *c) {
    for (guint i = 0; i < result->findings->len; i++) {
        finding *f = result->findings->pdata[i];
        if (f->waived == c->waived && g_str_equal(f->name, c->name))
            return f;
    }
    finding *f = g_new(finding, 1);
    const kind *k = c->first.kind;
    *f = (finding){.name = c->name,
                   .summary = k->summary,
                   .waived = c->waived,

                   .example_rank = UINT64_MAX};
    g_ptr_array_add(result->findings, f);
    return f;
}

/* Returns whether the cause counts against the core. */
static bool record(worker *w, const test_case *tried, level at, const cause *c) {
    g_mutex_lock(&w->all->lock);
    finding *f = finding_for(w->all->result, c);
    f->cases[at]++;
    f->result_tried |= tried->has_result;
    for (uint32_t opcode = 0; opcode < OPCODES; opcode++)
        f->opcodes[at][opcode] |= c->opcodes[opcode];
    uint64_t rank = (uint64_t)at << 56 | w->rank;
    if (rank < f->example_rank) {
        g_clear_pointer(&f->example, test_case_free);
        f->example = test_case_copy(tried);
        f->example_level = at;
        f->example_rank = rank;
        f->first = c->first;
    }
    g_mutex_unlock(&w->all->lock);
    if (!c->waived && at == w->all->result->plan->how.level &&
        !g_ptr_array_find_with_equal_func(w->group->causes, c->name, g_str_equal, NULL))
        g_ptr_array_add(w->group->causes, (void *)c->name);
    return !c->waived;
}

/* A core may stop for good on an opcode that the user has waived. */
static void add_hang(worker *w, const test_case *c, survey *s, uint64_t cycle) {
    static const kind hang = {HANG, "the core stops, or never starts", false};
    difference d = {.cycle = cycle, .opcode = c->opcode, .derails = true, .instruction_cycle = 1};
    const waiver *waived = NULL;
    if (c->opcode >= 0 && !gp_opcode_is_documented((uint8_t)c->opcode)) {
        d.kind = &nes_kinds[gp_instructions[c->opcode].operation == GP_OP_JAM ? KIND_JAM
                                                                              : KIND_UNDOCUMENTED];
        waived = survey_waiver_for(s, &d);
    }
    d.kind = waived ? d.kind : &hang;
    cause found = {.name = waived ? waived->name : HANG, .waived = waived, .first = d};
    if (c->opcode >= 0)
        found.opcodes[c->opcode] = true;
    g_array_append_val(s->causes, found);
    if (!waived && (c->opcode < 0 || gp_opcode_is_documented((uint8_t)c->opcode)))
        g_atomic_int_inc(&w->all->hangs);
}

/* At a looser level a fault shows later and less plainly. If it then goes by a name that level bus
 * did not give, it is put down to what derailed the core there, or else to the first cause. */
static cause as_seen_on_bus(const survey *on_bus, const cause *c) {
    if (cause_find(on_bus->causes, c->name, c->waived))
        return *c;
    cause blamed = *c;
    for (guint i = 0; i < on_bus->causes->len; i++) {
        const cause *candidate = &g_array_index(on_bus->causes, cause, i);
        if (candidate->first.derails || (i == 0 && c->first.derails))
            blamed = *candidate;
    }
    return blamed;
}

static void tally(worker *w, const test_case *c, level at, const survey *s, const survey *on_bus) {
    bool failed = false;
    for (guint i = 0; i < s->causes->len; i++) {
        cause blamed = as_seen_on_bus(on_bus, &g_array_index(s->causes, cause, i));
        failed |= record(w, c, at, &blamed);
    }
    w->group->failed[at] += failed;
}

static run_outcome run_level(worker *w, rig *r, const test_case *c, level at, survey *s,
                             const survey *on_bus) {
    run_outcome outcome = rig_run(r, c, at, s, NULL);
    if (outcome == RUN_HUNG)
        add_hang(w, c, s, r->run->cycle);
    tally(w, c, at, s, on_bus);
    return outcome;
}

static bool run_case(void *context, const test_case *c) {
    worker *w = context;
    const verify_plan *plan = w->all->result->plan;
    if (!w->rigs[!c->rom])
        w->rigs[!c->rom] = rig_new(plan, !c->rom);
    rig *r = w->rigs[!c->rom];
    w->rank++;
    g_auto(survey) on_bus = survey_new(plan->waivers);
    g_auto(survey) untimed = survey_new(plan->waivers);
    bool on_track = run_level(w, r, c, plan->strictest, &on_bus, &on_bus) == RUN_AGREED &&
                    !r->run->restarted_at;
    w->cycles_compared += plan->strictest == LEVEL_RESULT ? r->run->cycle : r->run->compared;
    level end = c->only_on_bus ? LEVEL_EFFECTS : c->has_result ? LEVELS : LEVEL_RESULT;
    for (level at = plan->strictest; at < end; at++) {
        w->group->cases[at]++;
        g_auto(survey) looser = survey_new(plan->waivers);
        if (at == plan->strictest || on_bus.causes->len == 0)
            continue;
        bool ends_itself = plan->battery->ends_itself;
        const survey *off_bus = plan->strictest == LEVEL_BUS ? &untimed : &on_bus;
        if (plan->battery->has_two_levels && at > LEVEL_EFFECTS)
            tally(w, c, at, off_bus, off_bus);
        else if (ends_itself && at == LEVEL_EFFECTS)
            run_level(w, r, c, at, &untimed, &untimed);
        else
            run_level(w, r, c, at, &looser, ends_itself ? &untimed : &on_bus);
    }
    return on_track;
}

static void worker_finish(worker *w) {
    g_mutex_lock(&w->all->lock);
    w->all->result->cycles_compared += w->cycles_compared;
    g_mutex_unlock(&w->all->lock);
    for (uint32_t i = 0; i < G_N_ELEMENTS(w->rigs); i++)
        g_clear_pointer(&w->rigs[i], rig_free);
}

static void *work(void *context) {
    worker w = {.all = context};
    verify_result *result = w.all->result;
    for (uint32_t group;
         (group = (uint32_t)g_atomic_int_add(&w.all->next_group, 1)) < result->group_count &&
         g_atomic_int_get(&w.all->hangs) < HANG_LIMIT;) {
        case_sink sink = {run_case, &w, 0};
        w.group = &result->groups[group];
        w.rank = (uint64_t)group << 32;
        result->plan->battery->run_group(result, group, &sink);
        w.group->skipped = sink.skipped;
        if (isatty(STDERR_FILENO))
            fprintf(stderr, "\r\033[Kverifying: %d of %" PRIu32 " groups\r",
                    g_atomic_int_add(&w.all->groups_done, 1) + 1, result->group_count);
    }
    worker_finish(&w);
    return NULL;
}

static bool make_groups(verify_result *result, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    bool listed = result->plan->battery->list_groups(result, names, error);
    result->group_count = names->len;
    result->groups = g_new0(group_result, names->len);
    for (uint32_t i = 0; i < names->len; i++)
        result->groups[i] = (group_result){.name = names->pdata[i], .causes = g_ptr_array_new()};
    return listed;
}

static void run_groups(shared *all) {
    verify_result *result = all->result;
    if (result->plan->battery->run_harness) {
        worker w = {.all = all, .group = &result->groups[all->next_group++]};
        result->cut_short = result->plan->battery->run_harness(&(case_sink){run_case, &w, 0});
        worker_finish(&w);
        if (result->cut_short)
            return;
    }
    run_in_threads(result->plan->threads, work, all);
    if (isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
    if (all->hangs >= HANG_LIMIT)
        result->cut_short = "the core keeps hanging";
}

static gint by_first_case(gconstpointer a, gconstpointer b) {
    const finding *one = *(finding *const *)a;
    const finding *other = *(finding *const *)b;
    if (one->example_rank != other->example_rank)
        return one->example_rank < other->example_rank ? -1 : 1;
    return g_strcmp0(one->name, other->name);
}

static void finding_free(void *item) {
    finding *f = item;
    test_case_free(f->example);
    void *const owned[] = {f->report,         f->waves, f->rom_path, f->replay, f->pictures[MODEL],
                           f->pictures[CORE], f};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++)
        g_free(owned[i]);
}

verify_result *verify_run(const verify_plan *plan, GError **error) {
    g_autoptr(verify_result) result = g_new0(verify_result, 1);
    result->plan = plan;
    result->programs = g_ptr_array_new_with_free_func(rom_program_free);
    result->findings = g_ptr_array_new_with_free_func(finding_free);
    if (!make_groups(result, error))
        return NULL;
    shared all = {.result = result};
    progress_silence();
    run_groups(&all);

    for (const group_result *g = result->groups; g < result->groups + result->group_count; g++) {
        result->total.skipped += g->skipped;
        for (level at = LEVEL_BUS; at < LEVELS; at++) {
            result->total.cases[at] += g->cases[at];
            result->total.failed[at] += g->failed[at];
        }
    }
    g_ptr_array_sort(result->findings, by_first_case);
    for (guint i = 0; i < result->findings->len; i++) {
        finding *f = result->findings->pdata[i];
        result->hung |= g_str_equal(f->name, HANG) && !f->waived;
        if (!f->waived && !illustrate(plan, f, error))
            return NULL;
    }
    return g_steal_pointer(&result);
}

void verify_result_free(verify_result *result) {
    for (uint32_t i = 0; i < result->group_count; i++) {
        g_free(result->groups[i].name);
        g_ptr_array_unref(result->groups[i].causes);
    }
    g_free(result->groups);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->programs);
    g_free(result);
}

level agrees_from(const finding *f) {
    level at = LEVELS;
    while (at > LEVEL_BUS && f->cases[at - 1] == 0)
        at--;
    return at == LEVEL_RESULT && !f->result_tried ? LEVELS : at;
}
