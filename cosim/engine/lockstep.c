#include "engine/lockstep.h"

#include "engine/progress.h"

#include <string.h>

const char *const level_names[LEVELS] = {"bus", "effects", "instr", "result"};

lockstep *lockstep_new(const judge *j, side *model, side *core_side) {
    lockstep *run = g_new0(lockstep, 1);
    run->judge = j;
    run->sides[MODEL] = model;
    run->sides[CORE] = core_side;
    model->run = run;
    for (side_index which = MODEL; which < SIDES; which++)
        run->history[which] = g_new0(sample, HISTORY);
    for (const probe *p = j->table->probes; p < j->table->probes + j->table->count; p++) {
        if (p->compared)
            run->compared_words |= (WORD_BIT(p->slots) - 1) << p->word;
    }
    return run;
}

void lockstep_free(lockstep *run) {
    run->sides[MODEL]->run = NULL;
    for (side_index which = MODEL; which < SIDES; which++)
        g_free(run->history[which]);
    snapshots_clear(&run->snapshots);
    g_clear_error(&run->core_failure);
    g_free(run);
}

/* Returns the sample of the side's next cycle, or NULL if it has none. */
static inline const sample *step_side(lockstep *run, side_index which) {
    side *s = run->sides[which];
    uint64_t next = s->progress->cycle;
    sample *out = &run->history[which][next % HISTORY];
    if (which == CORE && run->core_failure)
        return NULL;
    if (which == CORE && (next - run->idle) % SNAPSHOT_INTERVAL == SNAPSHOT_INTERVAL - 1)
        snapshots_take(&run->snapshots, s);
    if (which == MODEL)
        run->model_before[next % HISTORY] = *s->progress;
    return s->ops->step(s, out, &run->core_failure) ? out : NULL;
}

const sample *lockstep_sample(lockstep *run, side_index which, uint64_t cycle) {
    static const sample out_of_reach;
    side *s = run->sides[which];
    if (cycle > run->cycle + HISTORY / 2 || cycle + HISTORY / 2 < run->cycle)
        return &out_of_reach;
    if ((which == CORE && cycle < run->restarted_at) || cycle < run->woke_at)
        return &out_of_reach;
    while (s->progress->cycle <= cycle) {
        if (!step_side(run, which))
            return &out_of_reach;
    }
    return &run->history[which][cycle % HISTORY];
}

/* A bit for each of 32 words, found four at a time. */
static inline uint32_t unequal_words(const uint32_t *ours, const uint32_t *theirs) {
    typedef uint32_t quad __attribute__((vector_size(16)));
    quad bits = {0};
#pragma GCC unroll 8
    for (uint32_t word = 0; word < 32; word += 4) {
        quad left, right;
        memcpy(&left, ours + word, sizeof left);
        memcpy(&right, theirs + word, sizeof right);
        bits |= (quad)(left != right) & (quad){1, 2, 4, 8} << word;
    }
    return bits[0] | bits[1] | bits[2] | bits[3];
}

static inline uint64_t differing(const lockstep *run, const sample *ours, const sample *theirs) {
    uint64_t compared = ours->valid & theirs->valid & run->compared_words;
    uint64_t words = unequal_words(ours->words, theirs->words);
    if (run->compared_words >> 32)
        words |= (uint64_t)unequal_words(ours->words + 32, theirs->words + 32) << 32;
    return words & compared;
}

uint64_t lockstep_differing(lockstep *run, uint64_t cycle) {
    const sample *model = lockstep_sample(run, MODEL, cycle);
    return differing(run, model, lockstep_sample(run, CORE, cycle));
}

void lockstep_blame(lockstep *run, uint64_t words, difference *found) {
    const probe *p = run->judge->table->probes;
    while (!(words >> p->word & (WORD_BIT(p->slots) - 1)))
        p++;
    found->signal = p->name;
    found->word = p->word;
    found->slot = (uint32_t)__builtin_ctzll(words >> p->word);
    for (side_index which = MODEL; which < SIDES; which++)
        found->values[which] =
            lockstep_sample(run, which, found->cycle)->words[p->word + found->slot];
}

void lockstep_start(lockstep *run, comparison how) {
    run->how = how;
    run->compared = run->muted = run->idle = 0;
    run->cycle_counted = run->ended = false;
    snapshots_clear(&run->snapshots);
    g_clear_error(&run->core_failure);
    for (side_index which = MODEL; which < SIDES; which++)
        run->sides[which]->ops->power_on(run->sides[which], &run->core_failure);
    run->began = *run->sides[MODEL]->progress;
    run->cycle = run->restarted_at = run->woke_at = run->began.cycle;
}

static bool is_over(const lockstep *run, const run_limit *limit) {
    const side_progress *model = run->sides[MODEL]->progress;
    if (run->cycle >= limit->cycles)
        return true;
    if (run->cycle < model->cycle)
        model = &run->model_before[run->cycle % HISTORY];
    if (!limit_reached(limit, model))
        return false;
    /* Only here may the core take longer over a program than the model. */
    return run->how.level != LEVEL_RESULT || model->verdict == VERDICT_HUNG ||
           limit_reached(limit, run->sides[CORE]->progress);
}

static void unmute(lockstep *run) {
    for (uint64_t left = run->muted; left; left &= left - 1) {
        uint32_t word = (uint32_t)__builtin_ctzll(left);
        if (run->muted_until[word] <= run->cycle)
            run->muted &= ~WORD_BIT(word);
    }
}

/* Returns whether it skipped any. */
static bool skip_idle_cycles(lockstep *run, const run_limit *limit) {
    side *model = run->sides[MODEL], *core_side = run->sides[CORE];
    if (!model->ops->idle_period || run->how.never_skips || run->core_failure ||
        model->progress->cycle != run->cycle || core_side->progress->cycle != run->cycle)
        return false;
    uint32_t period = model->ops->idle_period(model);
    if (period)
        core_side->ops->skip(core_side, limit->cycles, period);
    uint64_t end = core_side->progress->cycle;
    if (end == run->cycle)
        return false;
    model->ops->skip(model, end, period);
    snapshots_note_skip(&run->snapshots, core_side, (skipped_span){run->cycle, end, period});
    run->idle += end - run->cycle;
    run->cycle = run->woke_at = end;
    return true;
}

static bool is_paused(const lockstep *run) {
    return run->pause_at && run->cycle >= run->pause_at;
}

/* The history is larger than a cache, and a store that misses holds up the core's own. */
static inline void prefetch_samples(const lockstep *run, uint64_t cycle) {
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 8
    for (size_t at = 0; at < sizeof(sample); at += CACHE_LINE) {
        __builtin_prefetch((const char *)&run->history[MODEL][cycle % HISTORY] + at, 1);
        __builtin_prefetch((const char *)&run->history[CORE][cycle % HISTORY] + at, 1);
    }
}

/* Compares cycles for as long as only their count matters, and stops short of `end`. It may leave
 * one or both sides with a sample of the cycle in hand. */
static void pass_quiet_cycles(lockstep *run, const run_limit *limit, uint64_t end) {
    const side *model = run->sides[MODEL], *core_side = run->sides[CORE];
    uint32_t note_word = run->judge->note_word;
    if (!(run->judge->quiet_levels >> run->how.level & 1) || run->wave || run->muted ||
        run->cycle_counted || model->ops->idle_period)
        return;
    if (run->pause_at)
        end = MIN(end, run->pause_at);
    while (run->cycle < end && model->progress->cycle == run->cycle &&
           core_side->progress->cycle == run->cycle && !limit_reached(limit, model->progress)) {
        prefetch_samples(run, run->cycle + 1);
        const sample *ours = step_side(run, MODEL);
        const sample *theirs =
            ours && core_side->progress->cycle == run->cycle ? step_side(run, CORE) : NULL;
        if (!theirs || core_side->progress->cycle == run->cycle ||
            (differing(run, ours, theirs) & ~run->how.ignored_words) ||
            (note_word && ours->words[note_word]))
            return;
        run->cycle++;
        run->compared++;
    }
}

static bool reaches_busy_cycle(lockstep *run, const run_limit *limit, progress_meter *meter) {
    pass_quiet_cycles(run, limit, MIN(limit->cycles, meter->next_look));
    while (!is_over(run, limit)) {
        progress_update(meter, limit, run->sides[MODEL]->progress);
        if (is_paused(run) || !skip_idle_cycles(run, limit))
            return true;
    }
    return false;
}

/* A side may tell of a stop at a cycle's last edge only when it is asked for the next cycle. */
static bool stopped_in_last_cycle(lockstep *run) {
    const side *s = run->sides[CORE];
    if (!s->core || !s->core->stopped || s->progress->cycle > run->cycle)
        return false;
    if (!run->core_failure)
        set_error(&run->core_failure, EXIT_HUNG, "its simulation stopped: %s", s->core->stopped);
    return true;
}

run_outcome lockstep_next(lockstep *run, const run_limit *limit, difference *found) {
    g_auto(progress_meter) meter = progress_start(run->cycle);
    for (; reaches_busy_cycle(run, limit, &meter); run->cycle++, run->cycle_counted = false) {
        if (is_paused(run))
            return RUN_PAUSED;
        uint64_t words = lockstep_differing(run, run->cycle);
        bool has_cycle = run->sides[CORE]->progress->cycle > run->cycle;
        if (!has_cycle && run->core_failure)
            return RUN_HUNG;
        if (!has_cycle)
            break;
        unmute(run);
        *found = (difference){.cycle = run->cycle, .until = run->cycle + 1, .opcode = -1};
        bool differs = run->judge->find(run, run->cycle,
                                        words & ~(run->muted | run->how.ignored_words), found);
        if (!run->cycle_counted && run->wave)
            wave_add(run->wave, run->cycle, lockstep_sample(run, MODEL, run->cycle),
                     lockstep_sample(run, CORE, run->cycle), differs);
        run->compared += !run->cycle_counted && run->how.level != LEVEL_RESULT;
        run->cycle_counted = true;
        if (differs)
            return RUN_DIFFERED;
    }
    if (run->core_failure && exit_code_of(run->core_failure) != EXIT_HUNG)
        return RUN_HUNG;
    if (run->ended || run->cycle == run->began.cycle)
        return RUN_AGREED;
    if (stopped_in_last_cycle(run))
        return RUN_HUNG;
    run->ended = true;
    *found = (difference){.cycle = run->cycle - 1, .opcode = -1};
    return run->judge->find_at_end(run, found) ? RUN_DIFFERED : RUN_AGREED;
}

bool lockstep_pass(lockstep *run, const difference *found) {
    if (!found->derails) {
        run->muted |= found->words;
        for (uint64_t left = found->words; left; left &= left - 1)
            run->muted_until[__builtin_ctzll(left)] = found->until;
        return true;
    }
    /* Wherever the core went, it may have hung there. */
    g_clear_error(&run->core_failure);
    if (!run->judge->restart_core || !run->judge->restart_core(run))
        return false;
    run->cycle = run->restarted_at = run->sides[CORE]->progress->cycle;
    run->cycle_counted = false;
    snapshots_clear(&run->snapshots);
    snapshots_take(&run->snapshots, run->sides[CORE]);
    return true;
}
