/* A simulator pushes its clocks, and a judge pulls them and looks ahead. So the judge has a thread,
 * and the two take turns: only one runs at a time, and a bench always stops on the same clock. */
#ifndef BRIDGES_DPI_HANDOVER_H
#define BRIDGES_DPI_HANDOVER_H

#include "base/error.h"
#include "bridges/dpi/checker.h"

enum { CLOCKS_PER_TURN = 256 };

typedef struct {
    svLogicVecVal clocks[CLOCKS_PER_TURN][PIN_WORDS];
    uint32_t given, taken;
    bool is_judges_turn, has_ended, is_judged;
    GMutex lock;
    GCond turned;
    GThread *thread;
    void (*judge)(void *context);
    void *context;
} handover;

/* The simulator's side. Each returns when the judge needs more clocks, or has returned itself. */
void handover_start(handover *h, void (*judge)(void *context), void *context);
void handover_give(handover *h, const svLogicVecVal *pins);
void handover_end(handover *h);

/* The judge's: the next clock's pins, which last until the next call, or NULL at the end. */
const svLogicVecVal *handover_take(handover *h);

#endif
