/* Runs one group of a battery, at every level. */
#include "verify/group.h"

#include "sockets/nes/kinds.h"
#include "verify/stored.h"

#include <string.h>

typedef struct {
    const verify_plan *plan;
    rig_pair *rigs;
    uint32_t number, case_number; /* of the group, and from 1 of the case in hand */
    group_result group;
    GPtrArray *findings;
    json_t *off_track; /* the numbers of such cases */
    uint64_t cycles_compared, hangs;
} worker;

void rig_pair_free(void *pair) {
    rig_pair *rigs = pair;
    for (uint32_t i = 0; i < G_N_ELEMENTS(rigs->by_flatness); i++)
        g_clear_pointer(&rigs->by_flatness[i], rig_free);
    g_free(rigs);
}

rig *rig_for(rig_pair *rigs, const verify_plan *plan, const test_case *c) {
    rig **r = &rigs->by_flatness[case_is_flat(c)];
    if (!*r)
        *r = rig_new_for(plan, c);
    return *r;
}

/* Returns whether the cause counts against the core. */
static bool record(worker *w, const test_case *tried, level at, const cause *c) {
    finding seen = {.name = c->name,
                    .summary = c->first.kind->summary,
                    .waived = c->waived,
                    .result_tried = tried->has_result,
                    .example = {at, w->number, w->case_number},
                    .first = c->first};
    g_strlcpy(seen.example.name, tried->name, sizeof seen.example.name);
    seen.cases[at] = 1;
    memcpy(seen.opcodes[at], c->opcodes, sizeof c->opcodes);
    finding_list_add(w->findings, &seen);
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
        w->hangs++;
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
    w->group.failed[at] += failed;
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
    const verify_plan *plan = w->plan;
    rig *r = rig_for(w->rigs, plan, c);
    w->case_number++;
    g_auto(survey) on_bus = survey_new(plan->waivers);
    g_auto(survey) untimed = survey_new(plan->waivers);
    bool on_track = run_level(w, r, c, plan->strictest, &on_bus, &on_bus) == RUN_AGREED &&
                    !r->run->restarted_at;
    w->cycles_compared += plan->strictest == LEVEL_RESULT ? r->run->cycle : r->run->compared;
    level end = c->only_on_bus ? LEVEL_EFFECTS : c->has_result ? LEVELS : LEVEL_RESULT;
    for (level at = plan->strictest; at < end; at++) {
        w->group.cases[at]++;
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
    if (!on_track)
        json_array_append_new(w->off_track, json_integer(w->case_number));
    return on_track;
}

static json_t *group_json(const worker *w) {
    json_t *findings = json_array();
    for (guint i = 0; i < w->findings->len; i++)
        json_array_append_new(findings, finding_store(w->findings->pdata[i]));
    return json_pack("{so so sI sI sI so so}", "cases", counts_store(w->group.cases), "failed",
                     counts_store(w->group.failed), "skipped", (json_int_t)w->group.skipped,
                     "cycles", (json_int_t)w->cycles_compared, "strikes", (json_int_t)w->hangs,
                     "off_track", w->off_track, "findings", findings);
}

const char *group_feed(const verify_result *result, uint32_t group, case_sink *sink) {
    const battery *b = result->plan->battery;
    if (group == 0 && b->run_harness)
        return b->run_harness(sink);
    b->run_group(result, group, sink);
    return NULL;
}

json_t *group_run(const verify_result *result, rig_pair *rigs, uint32_t group) {
    g_autoptr(GPtrArray) findings = finding_list_new();
    worker w = {result->plan, rigs, group, .findings = findings, .off_track = json_array()};
    case_sink sink = {run_case, &w, 0};
    const char *in_vain = group_feed(result, group, &sink);
    w.group.skipped = sink.skipped;
    json_t *stored = group_json(&w);
    if (in_vain)
        json_object_update_new(stored,
                               json_pack("{ss si}", "stop", in_vain, "strikes", HANG_LIMIT));
    return stored;
}

typedef struct {
    const json_t *off_track;
    size_t off_track_passed;
    uint32_t case_number, wanted;
    test_case *found;
} recall;

/* Which cases a group makes depends on how the earlier ones went. This answers from the record. */
static bool recall_case(void *context, const test_case *c) {
    recall *r = context;
    if (++r->case_number == r->wanted)
        r->found = test_case_copy(c);
    bool was_off =
        json_integer_value(json_array_get(r->off_track, r->off_track_passed)) == r->case_number;
    r->off_track_passed += was_off;
    return !was_off;
}

test_case *group_recall(const verify_result *result, const json_t *stored, finding *f) {
    recall r = {.off_track = json_object_get(stored, "off_track"), .wanted = f->example.number};
    group_feed(result, f->example.group, &(case_sink){recall_case, &r, 0});
    g_autoptr(test_case) c = r.found;
    if (!c)
        return NULL;
    worker w = {.plan = result->plan};
    g_autoptr(rig) alone = rig_new_for(result->plan, c);
    g_auto(survey) s = survey_new(result->plan->waivers);
    if (rig_run(alone, c, f->example.level, &s, f->name) == RUN_HUNG)
        add_hang(&w, c, &s, alone->run->cycle);
    const cause *again = cause_find(s.causes, f->name, false);
    if (!again || again->first.cycle != f->first.cycle)
        return NULL;
    f->first = again->first;
    return g_steal_pointer(&c);
}
