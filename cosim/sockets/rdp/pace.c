#include "sockets/rdp/pace.h"

rdp_pace *rdp_pace_new(const rdp_model *m) {
    rdp_pace *pace = g_new0(rdp_pace, 1);
    pace->progress = m->base.host.progress;
    pace->commands = m->chip.commands;
    pace->words = g_array_new(false, false, sizeof(rdp_taken_word));
    pace->doubt = rdp_doubt_new();
    return pace;
}

void rdp_pace_free(rdp_pace *pace) {
    g_array_unref(pace->words);
    rdp_doubt_free(pace->doubt);
    g_free(pace);
}

static void watch(void *context, const rdp_side *model) {
    rdp_pace *pace = context;
    const rdp_model *m = (const rdp_model *)model;
    rdp_doubt_watch(pace->doubt, model);
    if (!model->host.wires.takes_word)
        return;
    bool has_begun = m->chip.commands != pace->commands;
    pace->commands = m->chip.commands;
    rdp_taken_word taken = {model->host.wires.word,
                            (uint32_t)(m->chip.commands - model->host.added_syncs - has_begun),
                            gp_rdp_op_of(m->chip.command[0])};
    g_array_append_val(pace->words, taken);
}

void rdp_pace_step(rdp_model *m, sample *out) {
    rdp_pace *pace = m->pace;
    const sample *theirs = lockstep_sample(m->base.side.run, CORE, pace->progress.cycle++);
    *out = (sample){0};
    if (!theirs->valid || pace->progress.verdict == VERDICT_HUNG)
        return;
    pace->progress.frame = theirs->words[D_FRAME];
    pace->progress.verdict = theirs->words[D_VERDICT];
    if (theirs->words[D_IN_STRETCH] && !pace->in_stretch) {
        g_array_set_size(pace->words, 0);
        pace->taken = 0;
        pace->patience = (rdp_patience){.needed = rdp_model_run_stretch(m, watch, pace)};
        if (m->base.host.progress.verdict == VERDICT_HUNG)
            pace->progress.verdict = VERDICT_HUNG;
    }
    pace->in_stretch = theirs->words[D_IN_STRETCH];
    sample_put(out, D_CMD_VALID, theirs->words[D_CMD_VALID] && pace->taken < pace->words->len);
    if (!out->words[D_CMD_VALID])
        return;
    const rdp_taken_word *next = &g_array_index(pace->words, rdp_taken_word, pace->taken++);
    sample_put_wide(out, D_CMD_WORD, next->word);
    sample_put(out, D_COMMAND, next->command);
    sample_put(out, D_OP, next->op);
}
