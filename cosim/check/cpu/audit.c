#include "check/cpu/audit.h"

#include "sockets/nes/follow.h"
#include "sockets/nes/judge.h"

static const struct {
    const char *key, *text;
} gaps[GAPS] = {
    [GAP_START] = {"start", "before the first whole instruction"},
    [GAP_RESET] = {"reset", "in a later reset"},
    [GAP_RECOVERY] = {"recovery", "to find the next instruction after a difference"},
    [GAP_NO_DATA] = {"no_data", "after a read whose data is not recorded"},
    [GAP_HELD] = {"stalls", "taken for stalls or DMA, as the trace has no `rdy`"},
    [GAP_END] = {"end", "in an instruction that is cut short"},
};

static audit *audit_of(const lockstep *run) {
    return (audit *)run->judge;
}

static bool needs_data(const sample *model, const sample *row) {
    return model->valid && row_reads(row, model->words[W_ADDR]) && !model->words[W_WE] &&
           model->words[W_RDY] && !is_dummy_read(model->words[W_STEP]) &&
           model->words[W_CODE] != CODE_INTERRUPT && model->words[W_STEP] != GP_STEP_JAMMED;
}

static bool find_unknown(lockstep *run, uint64_t cycle, difference *found) {
    const sample *model = lockstep_sample(run, MODEL, cycle), *row = core_at(run, cycle);
    uint64_t words = WORD_BIT(W_ADDR) | WORD_BIT(W_WE) | WORD_BIT(W_DOUT);
    if (!row_has(row, W_WE) && !model->words[W_WE])
        words &= ~WORD_BIT(W_DOUT);
    if (run->how.level == LEVEL_BUS)
        words |= model->valid & run->compared_words & ~WORD_BIT(W_DIN);
    words |= needs_data(model, row) ? WORD_BIT(W_DIN) : 0;
    words &= row->words[W_ROW_FLAGS] & WORD_RANGE(0, W_FRAME) & ~run->muted;
    if (!words || (!model->valid && model->words[W_FRAME] == GAP_RESET))
        return false;
    lockstep_blame(run, words, found);
    found->kind = &nes_kinds[KIND_UNKNOWN_VALUE];
    found->words = words;
    found->derails = words & BUS_WORDS;
    return true;
}

/* What the trace's end cuts short may have been about to come right. */
static bool is_cut_short(lockstep *run, const difference *found) {
    if (found->cycle >= learner_record_of(run->sides[MODEL])->cut_from &&
        learner_record_of(run->sides[MODEL])->cut_from == instruction_at(run, found->cycle).start)
        return true;
    instruction in = instruction_at(run, found->cycle);
    /* A core's habit is told by the cycles after it. */
    uint32_t margin = run->how.level == LEVEL_INSTR || run->how.goes_on ? 2 : 0;
    bool stores_wrongly =
        found->word == W_DOUT && word_at(run, MODEL, found->cycle, W_STEP) == GP_STEP_WRITE;
    for (uint64_t cycle = found->cycle; cycle < in.end + (stores_wrongly ? 0 : margin); cycle++) {
        if (row_is_missing(core_at(run, cycle)))
            return true;
    }
    return false;
}

static bool lacks_data(lockstep *run, uint64_t cycle) {
    const sample *row = core_at(run, cycle);
    return !board_of(run->sides[MODEL])->bench->rom && !row_has(row, W_DIN) &&
           needs_data(lockstep_sample(run, MODEL, cycle), row);
}

static gap gap_at(lockstep *run, uint64_t cycle) {
    const sample *model = lockstep_sample(run, MODEL, cycle);
    if (!model->valid)
        return model->words[W_FRAME];
    if (audit_of(run)->has_ended)
        return GAP_END;
    if (core_at(run, cycle)->words[W_ROW_FLAGS] & ROW_SEEMS_HELD)
        return GAP_HELD;
    return row_has(core_at(run, cycle), W_ADDR) ? GAPS : GAP_NO_DATA;
}

static bool find(lockstep *run, uint64_t cycle, uint64_t words, difference *found) {
    audit *self = audit_of(run);
    /* The run has gone on past a difference, so this is the same cycle again. */
    if (self->must_rejoin) {
        self->must_rejoin = false;
        learner_rejoin(run->sides[MODEL], cycle, GAP_RECOVERY);
        return false;
    }
    self->has_ended &= lockstep_sample(run, MODEL, cycle)->valid != 0;
    bool differs = find_unknown(run, cycle, found);
    gap reason = differs ? GAPS : gap_at(run, cycle);
    if (!differs && (reason == GAPS || reason == GAP_HELD) && nes_find(run, cycle, words, found)) {
        self->has_ended = is_cut_short(run, found);
        differs = !self->has_ended;
        reason = differs ? reason : GAP_END;
    }
    if (!run->cycle_counted && reason != GAPS)
        self->unchecked[reason]++;
    else if (!run->cycle_counted)
        self->differing += differs || (run->how.level == LEVEL_BUS && (run->muted & BUS_WORDS) &&
                                       lockstep_differing(run, cycle));
    if (!differs && reason == GAPS && lacks_data(run, cycle))
        learner_rejoin(run->sides[MODEL], cycle, GAP_NO_DATA);
    /* A trace cannot be put back on the model's track, so the model goes to the trace's. */
    self->must_rejoin = differs && found->derails;
    found->derails = false;
    found->until = self->must_rejoin ? cycle + 1 : found->until;
    return differs;
}

static bool find_at_end(G_GNUC_UNUSED lockstep *run, G_GNUC_UNUSED difference *found) {
    return false;
}

static uint64_t unchecked_cycles(const audit *self) {
    uint64_t count = 0;
    for (gap reason = 0; reason < GAPS; reason++)
        count += self->unchecked[reason];
    return count;
}

static const char *why_nothing(const lockstep *run) {
    bool has_data = run->sides[CORE]->words & WORD_BIT(W_DIN);
    if (recording_of(run->sides[CORE])->length == 0)
        return "the trace has no cycle out of reset";
    if (run->cycle && (unchecked_cycles(audit_of(run)) == run->compared ||
                       (has_data && !learner_record_of(run->sides[MODEL])->instructions)))
        return "the trace has no whole instruction";
    return NULL;
}

static void explain(lockstep *run, const difference *found, GString *text) {
    const sample *row = core_at(run, noted_core_cycle(run, found->cycle));
    g_autofree char *place =
        cycle_table_where(recording_of(run->sides[CORE])->table,
                          (uint64_t)row->words[W_PLACE_HIGH] << 32 | row->words[W_PLACE_LOW]);
    if (found->kind == &nes_kinds[KIND_UNKNOWN_VALUE]) {
        if (lockstep_sample(run, MODEL, found->cycle)->valid)
            nes_locate(run, found->cycle, text);
        g_string_append_printf(text, "\n         `%s` is X or Z\n", found->signal);
    } else {
        nes_explain(run, found, text);
    }
    g_string_append_printf(text, "trace:   %s\n", place);
}

audit audit_new(const probe_table *table) {
    return (audit){.judge = {.table = table,
                             .kinds = nes_kinds,
                             .find = find,
                             .find_at_end = find_at_end,
                             .why_nothing = why_nothing,
                             .explain = explain,
                             .locate = nes_locate,
                             .mnemonic = nes_mnemonic}};
}

static void account_for_signals(const lockstep *run, GString *notes, json_t *json) {
    json_t *names = json_array();
    const probe_table *table = run->judge->table;
    g_string_append(notes, "signals:");
    for (const probe *p = table->probes; p < table->probes + table->count; p++) {
        if (run->sides[CORE]->words & WORD_BIT(p->word)) {
            g_string_append_printf(notes, " %s", p->name);
            json_array_append_new(names, json_string(p->name));
        }
    }
    g_string_append_c(notes, '\n');
    json_object_set_new(json, "signals", names);
    const char *guesses = recording_of(run->sides[CORE])->table->guesses;
    if (guesses)
        g_string_append_printf(notes, "mapped:  %s\n", guesses);
}

void audit_account(lockstep *run, GString *notes, json_t *json) {
    const audit *self = audit_of(run);
    const recording *trace = recording_of(run->sides[CORE]);
    const learner_record *record = learner_record_of(run->sides[MODEL]);
    bool is_cut = trace->table->was_cut;
    json_t *unchecked = json_object();
    run->compared -= unchecked_cycles(self);
    if (self->differing && run->how.goes_on && run->how.level == LEVEL_BUS) {
        g_string_append_printf(notes, "differs: on %" PRIu64 " cycles in all\n", self->differing);
        json_object_set_new(json, "differing", json_integer((json_int_t)self->differing));
    }
    account_for_signals(run, notes, json);
    for (gap reason = 0; reason < GAPS; reason++) {
        if (!self->unchecked[reason])
            continue;
        g_string_append_printf(notes, "skipped: %" PRIu64 " cycles, %s\n", self->unchecked[reason],
                               gaps[reason].text);
        json_object_set_new(unchecked, gaps[reason].key,
                            json_integer((json_int_t)self->unchecked[reason]));
    }
    if (!trace->starts_at_reset)
        g_string_append_printf(
            notes, "note:    the trace starts in mid-run; cycle 0 is its row %" PRIu64 "\n",
            trace->rows_before + 1);
    if (record->unjudged_entries)
        g_string_append_printf(notes,
                               "note:    %" PRIu64 " interrupts were taken where the trace has "
                               "them, as it does not show when they were due\n",
                               record->unjudged_entries);
    if (record->console_until <= run->cycle)
        g_string_append_printf(notes,
                               "note:    from cycle %" PRIu64
                               " the model has no console, and checks only the CPU\n",
                               record->console_until);
    if (is_cut)
        g_string_append(notes,
                        "note:    the trace is cut off in mid-line; it is checked up to the cut\n");
    json_object_set_new(json, "unchecked", unchecked);
    json_object_set_new(json, "unjudged_interrupts",
                        json_integer((json_int_t)record->unjudged_entries));
    json_object_set_new(json, "from_reset", json_boolean(trace->starts_at_reset));
    json_object_set_new(json, "cut", json_boolean(is_cut));
}
