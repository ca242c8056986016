#include "check/log/sides.h"

#include "sockets/nes/probes.h"

enum { CYCLES_IN_VIEW = 16 };

typedef struct {
    side base;
    side_progress progress;
    log_track *track;
    side_index which;
    uint64_t number; /* of the step in hand */
} log_side;

/* clang-format off */
static const probe probes[] = {
    PROBE("pc", W_PC, 16), PROBE("a", W_A, 8), PROBE("x", W_X, 8), PROBE("y", W_Y, 8),
    PROBE("s", W_S, 8), PROBE("p", W_P, 8), PROBE_SHOWN("sync", W_SYNC, 1),
};
/* clang-format on */

static void describe_line(const sample *model, char text[PROBE_TEXT_SIZE]) {
    *text = '\0';
    if (model->valid)
        g_snprintf(text, PROBE_TEXT_SIZE, "line %" PRIu32, model->words[W_LINE]);
}

static void describe_instruction(const sample *model, char text[PROBE_TEXT_SIZE]) {
    *text = '\0';
    if (model->valid & WORD_BIT(W_CODE))
        code_as_text((uint16_t)model->words[W_PC], model->words[W_CODE], text);
}

static const text_probe texts[] = {
    {"instruction", describe_instruction}, {"place", describe_line}, {0}};

const probe_table log_probes = {probes, G_N_ELEMENTS(probes), CPU_CYCLE_PS, 0,
                                texts,  CYCLES_IN_VIEW};

static bool power_on(side *s, GError **error) {
    (void)s;
    (void)error;
    return true;
}

static const log_step *step_in_hand(log_side *s) {
    log_track *track = s->track;
    for (;; s->number++) {
        log_step *step = &track->steps[s->number % HISTORY];
        if (s->number == track->count && !log_replay_next(track->replay, step))
            return NULL;
        track->count += s->number == track->count;
        if (s->progress.cycle < step->cycle + step->cycles)
            return step;
    }
}

static bool step_side(side *base, sample *out, GError **error) {
    log_side *s = (log_side *)base;
    const log_step *step = step_in_hand(s);
    if (!step) {
        if (s->which == CORE && s->track->replay->failure)
            g_propagate_error(error, g_error_copy(s->track->replay->failure));
        return false;
    }
    const gp_cpu_registers *reg = s->which == MODEL ? &step->expected : &step->line.reg;
    const uint32_t values[] = {reg->pc, reg->a, reg->x, reg->y, reg->s, reg->p};
    out->valid = 0;
    for (uint32_t i = 0; i < G_N_ELEMENTS(values); i++)
        sample_put(out, W_PC + i, values[i]);
    sample_put(out, W_SYNC, s->progress.cycle++ == step->cycle);
    sample_put(out, W_LINE, (uint32_t)step->line.number);
    const uint8_t *bytes = step->line.code.bytes;
    if (log_code_is_whole(&step->line.code))
        sample_put(out, W_CODE, bytes[0] | bytes[1] << 8 | bytes[2] << 16);
    sample_put(out, W_NOTE, (uint32_t)(s->number % HISTORY));
    return true;
}

side *log_side_new(log_track *track, side_index which) {
    static const side_ops ops = {.power_on = power_on, .step = step_side};
    log_side *s = g_new0(log_side, 1);
    s->base =
        (side){.ops = &ops, .words = REGISTER_WORDS | WORD_BIT(W_SYNC), .progress = &s->progress};
    s->track = track;
    s->which = which;
    return &s->base;
}

log_track *log_track_of(const lockstep *run) {
    return ((const log_side *)run->sides[MODEL])->track;
}

uint64_t log_step_number(lockstep *run, uint64_t cycle) {
    uint32_t slot = lockstep_sample(run, MODEL, cycle)->words[W_NOTE];
    uint64_t last = log_track_of(run)->count - 1;
    return last - (last - slot) % HISTORY;
}
