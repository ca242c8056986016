#include "verify/fuzz/round.h"

#include "base/system.h"

uint64_t campaign_round_count(const campaign *c) {
    return (c->wanted - 1) / c->fuzzer->round_amount + 1;
}

static fuzz_round round_begin(const campaign *c, rig *r, uint64_t number, fuzz_tally *tally) {
    const guint32 seed[] = {(guint32)c->seed, (guint32)number, (guint32)(number >> 32)};
    fuzz_round round = {.campaign = c,
                        .number = number,
                        .dice = g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed)),
                        .tally = tally,
                        .rig = r};
    *tally = (fuzz_tally){0};
    round_deal(&round);
    return round;
}

static void round_clear(fuzz_round *round) {
    if (round->draft)
        round->campaign->fuzzer->free_draft(round->draft);
    g_array_unref(round->bins);
    g_array_unref(round->share);
    g_rand_free(round->dice);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fuzz_round, round_clear)

/* Returns the round's last program, which is the one that failed if any did. */
static test_case *play(fuzz_round *round) {
    const campaign *c = round->campaign;
    const fuzzer *f = c->fuzzer;
    fuzz_tally *tally = round->tally;
    uint64_t wanted = MIN(f->round_amount, c->wanted - round->number * f->round_amount);
    test_case *made = g_new0(test_case, 1);
    for (; tally->amount < wanted && !tally->failed; tally->programs++) {
        f->make(round, made);
        trial t = round_try(round, made);
        tally->failed = t.outcome != RUN_AGREED || !round->rig->run->compared;
        tally->cycles += round->rig->run->cycle;
        tally->waived += t.waived;
    }
    return made;
}

void campaign_run_round(const campaign *c, rig *r, uint64_t number, fuzz_tally *tally) {
    g_auto(fuzz_round) round = round_begin(c, r, number, tally);
    test_case_free(play(&round));
}

void campaign_add_round(campaign *c, const fuzz_tally *tally) {
    c->rounds++;
    c->total.programs += tally->programs;
    c->total.amount += tally->amount;
    c->total.cycles += tally->cycles;
    c->total.waived += tally->waived;
    c->total.failed = tally->failed;
    for (size_t i = 0; i < sizeof tally->covered; i++)
        c->total.covered[i] |= tally->covered[i];
}

bool campaign_save_failure(const campaign *c, GPtrArray *words, GPtrArray *listing,
                           GError **error) {
    g_autoptr(rig) r = rig_new(&c->plan, false);
    g_autofree fuzz_tally *tally = g_new(fuzz_tally, 1);
    g_auto(fuzz_round) round = round_begin(c, r, c->rounds - 1, tally);
    g_autoptr(test_case) failing = play(&round);
    c->fuzzer->shrink(&round, failing, listing);
    if (!c->plan.battery->save(failing, c->plan.out_folder, "fuzz", words, error))
        return false;
    if (failing->rom && failing->alignment != c->plan.bench.config.alignment)
        command_add(words, "--alignment=%d", failing->alignment);
    g_autofree char *pins = pulses_as_text(&failing->pulses);
    if (*pins)
        command_add(words, "--pins=%s", pins);
    return true;
}
