/* All that coverage steers. An unguided campaign wants nothing, and so aims at random. */
#include "verify/fuzz/round.h"

/* Some bins take luck, and some cannot be reached on every core. */
enum { TRIES_PER_BIN = 12 };

static bool is_dealt(const fuzz_round *round, uint32_t bin) {
    uint64_t players = round->campaign->fuzzer->usual_rounds;
    uint64_t deal = scramble(round->campaign->seed << 32 | round->number / players);
    return scramble(deal + bin) % players == round->number % players;
}

void round_deal(fuzz_round *round) {
    const campaign *c = round->campaign;
    round->bins = g_array_new(false, false, sizeof(uint32_t));
    round->share = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t bin = 0; bin < FUZZ_BINS; bin++) {
        if (!c->fuzzer->is_bin(c, bin))
            continue;
        g_array_append_val(round->bins, bin);
        if (is_dealt(round, bin) && !c->unguided)
            g_array_insert_val(round->share,
                               (guint)between(round->dice, 0, (int32_t)round->share->len), bin);
    }
}

uint32_t round_want(const fuzz_round *round, uint32_t bin) {
    if (round->campaign->unguided || tally_has(round->tally, bin))
        return 0;
    return is_dealt(round, bin) ? 2 : 1;
}

uint32_t round_aim(fuzz_round *round, uint32_t end) {
    uint32_t bin;
    while (round->aims < TRIES_PER_BIN * round->share->len) {
        bin = g_array_index(round->share, uint32_t, round->aims++ % round->share->len);
        if (bin < end && !tally_has(round->tally, bin))
            return bin;
    }
    do
        bin = g_array_index(round->bins, uint32_t, below(round->dice, (int32_t)round->bins->len));
    while (bin >= end);
    return bin;
}

void round_choose(fuzz_round *round, test_case *made, uint32_t candidates,
                  void (*make)(const fuzz_round *round, uint64_t seed, test_case *made),
                  void (*count)(fuzz_round *round, const test_case *made)) {
    g_autofree fuzz_tally *alone = g_new(fuzz_tally, 1);
    uint64_t best_seed = any_word(round->dice);
    uint64_t best_score = 0;
    for (uint32_t i = 0; i < candidates && !round->campaign->unguided; i++) {
        uint64_t seed = any_word(round->dice);
        uint64_t score = 0;
        *alone = (fuzz_tally){0};
        make(round, seed, made);
        count(&(fuzz_round){.campaign = round->campaign, .tally = alone}, made);
        for (guint n = 0; n < round->bins->len; n++) {
            uint32_t bin = g_array_index(round->bins, uint32_t, n);
            score += tally_has(alone, bin) ? round_want(round, bin) : 0;
        }
        /* For the work that it takes. */
        score = (score << 16) / MAX(alone->amount, 1);
        best_seed = score > best_score ? seed : best_seed;
        best_score = MAX(score, best_score);
    }
    make(round, best_seed, made);
    count(round, made);
}
