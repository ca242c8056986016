#include "cli/from_frame.h"

bool from_frame_refuse(const chosen_core *chosen, GError **error) {
    return FAIL(error, EXIT_BAD_INPUT,
                "--from-frame cannot load the model's state into %s: only the bundled RTL and "
                "copies of it have a loader. To start another core in mid-run, write a checkpoint "
                "with --save FILE, and go on from it with --resume FILE",
                chosen->manifest->top);
}

static bool has_verdict(const side_progress *at) {
    return at->verdict != VERDICT_NONE && at->verdict != VERDICT_PENDING;
}

static bool check_reached(const run_limit *limit, level strictness, const side_progress *at,
                          GError **error) {
    if (has_verdict(at) && (limit->until_verdict || strictness == LEVEL_RESULT))
        return FAIL(error, EXIT_BAD_INPUT,
                    "nothing was compared: the program has given its verdict by frame %" PRIu32
                    ", before lockstep could begin; give a smaller --from-frame",
                    at->frame);
    return !limit_reached(limit, at) ||
           FAIL(error, EXIT_BAD_INPUT,
                "nothing was compared: the run ends at cycle %" PRIu64 " in frame %" PRIu32
                ", before lockstep could begin; --frames and --cycles count from power-on",
                at->cycle, at->frame);
}

bool from_frame_prepare(setup *s, const chosen_core *chosen, const side *core_side,
                        const options *o, GError **error) {
    const player *p = driver_of(chosen->socket)->player;
    uint32_t frame = (uint32_t)o->from_frame.value;
    if (frame == 0)
        return true;
    if (!p->find_midpoint)
        return FAIL(error, EXIT_BAD_INPUT,
                    "--from-frame needs a ROM; for another program, use --save and --resume");
    if (o->frames.given && o->frames.value <= frame)
        return FAIL(error, EXIT_BAD_INPUT,
                    "nothing was compared: --frames counts from power-on, so the run ends before "
                    "--from-frame %" PRIu32 "; to compare %" PRIu64
                    " frames from there, give --frames %" PRIu64,
                    frame, MAX(o->frames.value, 1), frame + MAX(o->frames.value, 1));
    side_progress reached;
    if (!p->find_midpoint(s, chosen, core_side, frame, &reached, error))
        return false;
    s->bench.midpoint = s->midpoint;
    return check_reached(&s->limit, chosen->how.level, &reached, error);
}

bool from_frame_skipped_verdict(const lockstep *run) {
    return has_verdict(&run->began) && run->began.verdict == run->sides[CORE]->progress->verdict;
}

void from_frame_report(const bench *b, const lockstep *run, result *out) {
    if (!b->midpoint)
        return;
    g_string_append_printf(out->text,
                           "began:   at cycle %" PRIu64 " in frame %" PRIu32
                           ", from the model's state; nothing before that was compared\n",
                           run->began.cycle, run->began.frame);
    json_object_set_new(out->json, "began",
                        json_pack("{sI sI}", "cycle", (json_int_t)run->began.cycle, "frame",
                                  (json_int_t)run->began.frame));
}
