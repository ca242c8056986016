/* Fuzzing as a campaign, whose units are its rounds. A round that fails is a strike, and the last.
 */
#include "verify/fuzz.h"

#include "campaign/work.h"

static json_t *run_unit(const void *context, void **own_rig, uint64_t number) {
    const campaign *c = context;
    if (!*own_rig)
        *own_rig = rig_new(&c->plan, false);
    g_autofree fuzz_tally *tally = g_new0(fuzz_tally, 1);
    campaign_run_round(c, *own_rig, number, tally);
    return json_pack("{si so}", "strikes", tally->failed, "tally",
                     record_pack(tally, sizeof *tally));
}

static void free_rig(void *r) {
    rig_free(r);
}

static workload workload_of(const campaign *c) {
    return (workload){"rounds", campaign_round_count(c), 1, c->plan.threads, c, run_unit, free_rig};
}

bool campaign_add_rounds(campaign *c, const ledger *l, GError **error) {
    workload work = workload_of(c);
    g_autoptr(GPtrArray) rounds = work_results(&work, l, error);
    g_autofree fuzz_tally *tally = g_new(fuzz_tally, 1);
    for (guint i = 0; rounds && i < rounds->len; i++) {
        uint64_t number = record_number(rounds->pdata[i], "unit");
        if (!record_unpack(json_object_get(rounds->pdata[i], "tally"), tally, sizeof *tally))
            return FAIL(error, EXIT_BAD_INPUT, "the result of round %" PRIu64 " is damaged",
                        number);
        campaign_add_round(c, tally);
        /* A shard tells a failure without knowing what the other shards have done. */
        if (tally->failed) {
            c->total = *tally;
            c->rounds = number + 1;
        }
    }
    return rounds != NULL;
}

bool campaign_run(campaign *c, ledger *l, GError **error) {
    workload work = workload_of(c);
    return work_run(&work, l, error) && campaign_add_rounds(c, l, error);
}
