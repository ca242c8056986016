#include "bridges/dpi/handover.h"

#include <string.h>

static void pass_turn(handover *h, bool to_judge) {
    g_mutex_lock(&h->lock);
    h->is_judges_turn = to_judge;
    g_cond_signal(&h->turned);
    g_mutex_unlock(&h->lock);
}

static void await_turn(handover *h, bool is_judge) {
    g_mutex_lock(&h->lock);
    while (h->is_judges_turn != is_judge)
        g_cond_wait(&h->turned, &h->lock);
    g_mutex_unlock(&h->lock);
}

static void *run_judge(void *context) {
    handover *h = context;
    h->judge(h->context);
    h->is_judged = true;
    pass_turn(h, false);
    return NULL;
}

static void let_judge(handover *h) {
    pass_turn(h, true);
    await_turn(h, false);
}

void handover_start(handover *h, void (*judge)(void *context), void *context) {
    h->judge = judge;
    h->context = context;
    h->is_judges_turn = true;
    g_mutex_init(&h->lock);
    g_cond_init(&h->turned);
    h->thread = g_thread_new("goldpin", run_judge, h);
    await_turn(h, false);
}

void handover_give(handover *h, const svLogicVecVal *pins) {
    if (h->is_judged)
        return;
    memcpy(h->clocks[h->given++], pins, sizeof *h->clocks);
    if (h->given == CLOCKS_PER_TURN)
        let_judge(h);
}

void handover_end(handover *h) {
    h->has_ended = true;
    if (!h->is_judged)
        let_judge(h);
    g_thread_join(h->thread);
    g_mutex_clear(&h->lock);
    g_cond_clear(&h->turned);
}

const svLogicVecVal *handover_take(handover *h) {
    if (h->taken == h->given && !h->has_ended) {
        h->taken = h->given = 0;
        pass_turn(h, false);
        await_turn(h, true);
    }
    return h->taken < h->given ? h->clocks[h->taken++] : NULL;
}
