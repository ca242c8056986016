#include "verify/fuzz/round.h"

trial round_try(const fuzz_round *round, const test_case *c) {
    rig *r = round->rig;
    g_auto(survey) s = survey_new(r->plan->waivers);
    run_limit limit = {c->cycles, UINT32_MAX, r->plan->battery->ends_itself};
    trial t = {0};
    r->plan->battery->load(&r->bench, &r->flat, c);
    comparison how = r->plan->how;
    how.ignored_words = c->ignored_words;
    lockstep_start(r->run, how);
    t.outcome = survey_next(&s, r->run, &limit, &t.first);
    if (t.outcome != RUN_DIFFERED)
        t.first = (difference){.opcode = -1, .cycle = r->run->cycle};
    for (guint i = 0; i < s.causes->len; i++) {
        const cause *seen = &g_array_index(s.causes, cause, i);
        t.waived += seen->waived ? seen->count : 0;
    }
    return t;
}

bool round_waives(const fuzz_round *round, const char *kind_name) {
    const GArray *waivers = round->campaign->plan.waivers;
    for (guint i = 0; waivers && i < waivers->len; i++) {
        if (g_str_equal(g_array_index(waivers, waiver, i).name, kind_name))
            return true;
    }
    return false;
}

static bool drop_stretches(GArray *items, guint size,
                           bool (*still_fails)(void *context, GArray *fewer), void *context) {
    guint before = items->len;
    for (guint end = items->len; end; end -= MIN(size, end)) {
        guint count = MIN(size, end);
        g_autoptr(GArray) fewer = g_array_remove_range(g_array_copy(items), end - count, count);
        if (still_fails(context, fewer))
            g_array_remove_range(items, end - count, count);
    }
    return items->len < before;
}

void shrink_list(GArray *items, bool (*still_fails)(void *context, GArray *fewer), void *context) {
    for (guint size = 1U << (g_bit_storage(items->len) - 1); size > 1; size /= 2)
        drop_stretches(items, size, still_fails, context);
    while (drop_stretches(items, 1, still_fails, context))
        continue;
}
