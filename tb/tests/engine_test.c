/* The engine alone, on sides that count. */
#include "engine/lockstep.h"
#include "shim/test.h"

enum { CYCLES = 5000, NOTE_WORD = 16 };

typedef struct {
    side side;
    side_progress progress;
    uint64_t odd_cycle, hidden_words;
    uint32_t odd_word;
} counter;

static bool power_on(side *s, G_GNUC_UNUSED GError **error) {
    *s->progress = (side_progress){0};
    return true;
}

static bool step(side *s, sample *out, G_GNUC_UNUSED GError **error) {
    const counter *self = (const counter *)s;
    uint64_t cycle = s->progress->cycle++;
    out->valid = ~self->hidden_words;
    for (uint32_t word = 0; word < SAMPLE_WORDS; word++)
        out->words[word] = word == NOTE_WORD ? 0 : (uint32_t)cycle * word;
    out->words[self->odd_word] ^= cycle == self->odd_cycle ? 1U << self->odd_word % 32 : 0;
    return true;
}

static bool find(lockstep *run, uint64_t cycle, uint64_t words, difference *found) {
    found->words = words;
    return words || lockstep_sample(run, MODEL, cycle)->words[NOTE_WORD];
}

static bool find_at_end(G_GNUC_UNUSED lockstep *run, G_GNUC_UNUSED difference *found) {
    return false;
}

/* The model has one wrong bit in one cycle. Both sides must stop where the comparison does. */
static run_outcome compare(uint32_t word, uint64_t cycle, uint64_t hidden, difference *found) {
    static const side_ops ops = {.power_on = power_on, .step = step};
    static const probe probes[] = {{"low", 0, 32, 32, true, false},
                                   {"high", 32, 32, 32, true, false}};
    static const probe_table table = {.probes = probes, .count = G_N_ELEMENTS(probes)};
    static const judge quiet = {.table = &table,
                                .find = find,
                                .quiet_levels = 1 << LEVEL_BUS,
                                .note_word = NOTE_WORD,
                                .find_at_end = find_at_end};
    counter ours = {{&ops, .progress = &ours.progress}, .odd_cycle = cycle, .odd_word = word};
    counter theirs = {
        {&ops, .progress = &theirs.progress}, .odd_cycle = UINT64_MAX, .hidden_words = hidden};
    g_autoptr(lockstep) run = lockstep_new(&quiet, &ours.side, &theirs.side);
    lockstep_start(run, (comparison){.level = LEVEL_BUS});
    run_outcome outcome = lockstep_next(run, &(run_limit){CYCLES, UINT32_MAX, false}, found);
    CHECK_EQ(run->compared, outcome == RUN_DIFFERED ? cycle + 1 : CYCLES);
    CHECK_EQ(ours.progress.cycle, run->compared);
    CHECK_EQ(theirs.progress.cycle, run->compared);
    return outcome;
}

TEST(Engine, SeesEachWordOfEachCycleThatBothSidesShow) {
    for (uint32_t word = 0; word < SAMPLE_WORDS; word++) {
        uint64_t cycle = word * (CYCLES - 1) / (SAMPLE_WORDS - 1);
        difference found;
        CHECK_EQ(compare(word, cycle, 0, &found), RUN_DIFFERED);
        CHECK_EQ(found.cycle, cycle);
        CHECK_EQ(found.words, WORD_BIT(word));
        CHECK_EQ(compare(word, cycle, WORD_BIT(word), &found),
                 word == NOTE_WORD ? RUN_DIFFERED : RUN_AGREED);
    }
}
