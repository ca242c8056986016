#include "verify/fuzz.h"

enum { PROGRAM_BITS = 10 };

uint64_t campaign_round_count(const campaign *c) {
    return (c->wanted - 1) / c->fuzzer->round_amount + 1;
}

/* Returns the round's last program, which is the one that failed if any did. */
static test_case *play(const campaign *c, rig *r, uint64_t number, fuzz_tally *tally) {
    const fuzzer *f = c->fuzzer;
    uint64_t wanted = MIN(f->round_amount, c->wanted - number * f->round_amount);
    fuzz_round round = {.campaign = c, .tally = tally};
    test_case *made = g_new0(test_case, 1);
    *tally = (fuzz_tally){0};
    while (tally->amount < wanted && !tally->failed) {
        round.seed = (c->seed << 32) + (number << PROGRAM_BITS) + tally->programs++;
        f->make(&round, made);
        f->count(&round, made);
        difference first;
        tally->failed = rig_try(r, made, &first) != RUN_AGREED || !r->run->compared;
        tally->cycles += r->run->cycle;
    }
    return made;
}

void campaign_run_round(const campaign *c, rig *r, uint64_t number, fuzz_tally *tally) {
    test_case_free(play(c, r, number, tally));
}

void campaign_add_round(campaign *c, const fuzz_tally *tally) {
    c->rounds++;
    c->total.programs += tally->programs;
    c->total.amount += tally->amount;
    c->total.cycles += tally->cycles;
    c->total.failed = tally->failed;
    for (size_t i = 0; i < sizeof tally->covered; i++)
        c->total.covered[i] |= tally->covered[i];
}

bool campaign_save_failure(const campaign *c, GPtrArray *words, GError **error) {
    g_autoptr(rig) r = rig_new(&c->plan, false);
    g_autofree fuzz_tally *tally = g_new(fuzz_tally, 1);
    g_autoptr(test_case) failing = play(c, r, c->rounds - 1, tally);
    c->fuzzer->shrink(r, failing);
    return c->plan.battery->save(failing, c->plan.out_folder, "fuzz", words, error);
}
