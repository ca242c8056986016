/* Seeded random programs in lockstep, until one does not agree. A campaign is a sequence of rounds.
 * Each is a function of the campaign's settings and its own number, so they can run anywhere and in
 * any order. The campaign's outcome is the sum of its rounds, up to the first that fails. */
#ifndef VERIFY_FUZZ_H
#define VERIFY_FUZZ_H

#include "verify/verify.h"

enum { FUZZ_BINS = 1 << 16 };

/* What a round has done, or several. */
typedef struct {
    uint64_t programs, amount, cycles, waived;
    bool failed;                    /* in its last program */
    uint8_t covered[FUZZ_BINS / 8]; /* a bit for each bin */
} fuzz_tally;

typedef struct fuzzer fuzzer;

typedef struct {
    verify_plan plan;
    const fuzzer *fuzzer;
    uint64_t seed, wanted;
    bool wild; /* programs need not be legal */
    bool unguided;
    fuzz_tally total; /* of the rounds added so far */
    uint64_t rounds;  /* how many those are; the last is the one that failed, if any did */
} campaign;

typedef struct fuzz_round fuzz_round;

struct fuzzer {
    const char *unit;      /* what a campaign's length is counted in, in the plural */
    const char *bin_name;  /* likewise, for what is covered */
    uint64_t round_amount; /* of that unit */
    uint64_t usual_rounds;
    /* Also runs the program on the model, for the round's `amount` and `covered`. */
    void (*make)(fuzz_round *round, test_case *made);
    /* Goes only by the socket, the level and `wild`. */
    bool (*is_bin)(const campaign *c, uint32_t bin);
    /* Takes from the case last made all that it can lose and still fail in the same way, and lists
     * what is left. */
    void (*shrink)(fuzz_round *round, test_case *failing, GPtrArray *listing);
    GDestroyNotify free_draft;
};

extern const fuzzer cpu_fuzzer, ppu_fuzzer, console_fuzzer, rsp_fuzzer, rdp_fuzzer, rcp_fuzzer;

static inline bool tally_has(const fuzz_tally *tally, uint32_t bin) {
    return tally->covered[bin / 8] >> bin % 8 & 1;
}

uint64_t campaign_round_count(const campaign *c);

/* `r` is from rig_new(&c->plan, false). Threads may run rounds side by side, each with its rig. */
void campaign_run_round(const campaign *c, rig *r, uint64_t number, fuzz_tally *tally);

/* Adds the next round in order to `total`. None may follow one that failed. */
void campaign_add_round(campaign *c, const fuzz_tally *tally);

/* Adds up a ledger's rounds. If one failed, `total` is that one alone. */
bool campaign_add_rounds(campaign *c, const ledger *l, GError **error);

/* Runs the rounds of the ledger's shard that it lacks, on the plan's threads, and adds them up. */
bool campaign_run(campaign *c, ledger *l, GError **error);

/* Makes the failing program again, shrinks it, and saves it as the battery does. `listing` gets a
 * line for each instruction, command or access that is left. */
bool campaign_save_failure(const campaign *c, GPtrArray *words, GPtrArray *listing, GError **error);

#endif
