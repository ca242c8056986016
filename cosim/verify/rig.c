#include "verify/verify.h"

/* A program that derails this often has shown its causes. */
enum { RESTART_LIMIT = 100, RESULT_SLACK = 64 };

test_case *test_case_copy(const test_case *c) {
    test_case *copy = g_memdup2(c, sizeof *c);
    copy->rdp = c->rdp ? rdp_program_share(c->rdp) : NULL;
    copy->n64 = c->n64 ? g_bytes_ref(c->n64) : NULL;
    return copy;
}

void test_case_free(test_case *c) {
    g_clear_pointer(&c->rdp, rdp_program_free);
    g_clear_pointer(&c->n64, g_bytes_unref);
    g_free(c);
}

static rig *rig_in(const socket_type *socket, const verify_plan *plan, bool flat) {
    rig *r = g_new0(rig, 1);
    r->plan = plan;
    r->socket = socket;
    r->bench = plan->bench;
    r->bench.flat = flat ? &r->flat : NULL;
    r->sides[MODEL] = socket->model_side(&r->bench);
    r->sides[CORE] = socket_attach(socket, &r->bench, plan->abi, NULL);
    r->run = lockstep_new(socket->judge, r->sides[MODEL], r->sides[CORE]);
    return r;
}

rig *rig_new(const verify_plan *plan, bool flat) {
    return rig_in(plan->socket, plan, flat);
}

rig *rig_new_for(const verify_plan *plan, const test_case *c) {
    return rig_in(c->n64 ? socket_for_chip(plan->socket, &rcp_chip) : plan->socket, plan,
                  case_is_flat(c));
}

void rig_free(rig *r) {
    lockstep_free(r->run);
    side_free(r->sides[MODEL]);
    side_free(r->sides[CORE]);
    g_free(r);
}

run_outcome rig_run(rig *r, const test_case *c, level at, survey *s, const char *stop_at) {
    comparison how = r->plan->how;
    how.level = at;
    how.goes_on = true;
    how.ignored_words = c->ignored_words;
    run_limit limit = {c->cycles + (at == LEVEL_RESULT ? RESULT_SLACK : 0), UINT32_MAX,
                       r->plan->battery->ends_itself};
    r->plan->battery->load(&r->bench, &r->flat, c);
    s->doubt = c->doubt;
    lockstep_start(r->run, how);
    difference found;
    run_outcome outcome;
    uint32_t restarts = 0;
    while ((outcome = survey_next(s, r->run, &limit, &found)) == RUN_DIFFERED) {
        if (stop_at && (g_str_equal(stop_at, ANY_CAUSE) || g_str_equal(found.kind->name, stop_at)))
            break;
        s->lost = s->lost || (found.derails && (!c->rom || restarts++ == RESTART_LIMIT)) ||
                  !lockstep_pass(r->run, &found);
        if (s->lost)
            break;
    }
    return outcome;
}

run_outcome rig_try(rig *r, const test_case *c, difference *first) {
    g_auto(survey) s = survey_new(NULL);
    run_outcome outcome = rig_run(r, c, r->plan->how.level, &s, NULL);
    *first = s.causes->len ? g_array_index(s.causes, cause, 0).first : (difference){.opcode = -1};
    return outcome;
}
