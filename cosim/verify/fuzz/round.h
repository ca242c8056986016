/* What a fuzzer works with: the round's coverage, which steers it, and trials on the core. */
#ifndef VERIFY_FUZZ_ROUND_H
#define VERIFY_FUZZ_ROUND_H

#include "verify/fuzz.h"
#include "verify/rdp/dice.h"

/* A failure that is this short is not worth a search for another form. */
enum { SHORT_ENOUGH = 10 };

struct fuzz_round {
    const campaign *campaign;
    uint64_t number;
    GRand *dice;
    fuzz_tally *tally;
    rig *rig;
    void *draft;          /* the fuzzer's own form of the program in hand */
    GArray *bins, *share; /* of uint32_t: all, and those that are dealt to this round */
    uint32_t aims;        /* how far it has gone through its share */
};

/* SplitMix64's last step: bits that look random, from a number. */
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

static inline void round_cover(fuzz_round *round, uint32_t bin) {
    round->tally->covered[bin / 8] |= (uint8_t)(1 << bin % 8);
}

/* guide.c. Every `usual_rounds` rounds, all bins are dealt out among them anew. */
void round_deal(fuzz_round *round);

/* 2 for a bin of the round's share that it has not covered, 1 for another such, or else 0. */
uint32_t round_want(const fuzz_round *round, uint32_t bin);

/* A bin below `end` to aim at: the next of the share that is not covered, or else any. */
uint32_t round_aim(fuzz_round *round, uint32_t end);

/* For programs that cannot be aimed: makes several, and keeps the one that is most wanted. `count`
 * adds one to the round's tally. */
void round_choose(fuzz_round *round, test_case *made, uint32_t candidates,
                  void (*make)(const fuzz_round *round, uint64_t seed, test_case *made),
                  void (*count)(fuzz_round *round, const test_case *made));

/* trial.c: how a case goes at the plan's level, up to its first difference that is not waived. */
typedef struct {
    run_outcome outcome;
    difference first; /* has no kind unless it differed, but has the cycle of a hang */
    uint64_t waived;
} trial;

trial round_try(const fuzz_round *round, const test_case *c);

static inline bool trials_are_alike(const trial *a, const trial *b) {
    return a->outcome == b->outcome && a->first.kind == b->first.kind;
}

bool round_waives(const fuzz_round *round, const char *kind_name);

/* Drops ever smaller stretches of a list, until it fails without none of its items. `still_fails`
 * is shown each shorter list. */
void shrink_list(GArray *items, bool (*still_fails)(void *context, GArray *fewer), void *context);

#endif
