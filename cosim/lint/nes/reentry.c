/* nmi-reentered. An NMI inside the NMI handler is sound if a guard turns it away: a byte that the
 * first run changed, that the second tests and leaves as it was, and that is later changed again.
 */
#include "lint/nes/watch.h"

enum {
    BRANCH_REACH = 4, /* instructions from a read to a branch that it can be said to decide */
    TABLE_REACH = 12, /* or to a jump through a table */
    LONGEST_EPILOGUE = 12,
};

/* A second run that stands or falls with its guards. */
typedef struct {
    place start, interrupted;
    uint64_t outer; /* by its entry's cycle */
    bool same_vblank;
    GArray *guards; /* cells */
} doubt;

static handler *on_trial(nes_lint *w) {
    handler *h = w->handlers.depth ? &w->handlers.open[w->handlers.depth - 1] : NULL;
    return h && h->on_trial ? h : NULL;
}

/* The handler after this one holds the place at which it was interrupted. */
static const handler *outer_of(const nes_lint *w) {
    const handler *h = &w->handlers.open[w->handlers.depth - 1];
    do
        h--;
    while (h > w->handlers.open && !h->is_nmi);
    return h;
}

/* The finding is at the handler's start, as the place where it is interrupted varies. */
static void report_reentry(nes_lint *w, const doubt *d, const char *why) {
    g_autofree char *interrupted = describe_code(w, d->interrupted);
    report(w, "nmi-reentered", d->start, 0,
           "NMI arrives while the handler is still at %s, and %s.%s", interrupted, why,
           d->same_vblank ? " PPUCTRL turned NMI on again in vblank, before PPUSTATUS was read."
                          : "");
}

static doubt doubt_about(const nes_lint *w, const handler *h) {
    const handler *outer = outer_of(w);
    return (doubt){h->start, outer[1].entry, outer->entry.cycle, h->same_vblank, NULL};
}

static bool only_restores(const nes_lint *w, uint32_t pc) {
    for (uint32_t i = 0; i < LONGEST_EPILOGUE; i++) {
        gp_instruction in = instruction_at(w, pc);
        switch (in.operation) {
        case GP_OP_RTI: return true;
        case GP_OP_PLA:
        case GP_OP_PLP:
        case GP_OP_TAX:
        case GP_OP_TAY: pc++; break;
        default:
            if (in.operation != GP_OP_JMP || in.mode != GP_MODE_ABS)
                return false;
            pc = code_byte(w, pc + 1) | (uint32_t)code_byte(w, pc + 2) << 8;
        }
    }
    return false;
}

void reentry_begin(nes_lint *w) {
    handler *h = &w->handlers.open[w->handlers.depth - 1];
    const handler *outer = outer_of(w);
    h->same_vblank =
        outer->entry.frame == w->now.frame && outer->entry.line >= w->nes->ppu.vblank_line;
    h->on_trial = h->same_vblank || !only_restores(w, outer[1].entry.pc);
}

void reentry_access(nes_lint *w, bus_access a) {
    int32_t index = cell_of(a.addr);
    if (index == NO_CELL || a.by_dma)
        return;
    struct guard_cell *cell = &w->reentry.cells[index];
    if (a.writes && cell->value != a.data) {
        cell->value = a.data;
        cell->changed = w->now.cycle;
    }
    const handler *h = a.writes ? NULL : on_trial(w);
    if (!h)
        return;
    if (cell->changed > outer_of(w)->entry.cycle && cell->changed < h->entry.cycle) {
        cell->read_by = h->entry.cycle;
        cell->value_read = a.data;
    }
    /* A trampoline in RAM, or its pointer, is a guard too. */
    bool steers = a.step == GP_STEP_FETCH || a.step == GP_STEP_ADDRESS_LOW ||
                  a.step == GP_STEP_ADDRESS_HIGH ||
                  ((a.step == GP_STEP_POINTER_LOW || a.step == GP_STEP_POINTER_HIGH) &&
                   instruction_at(w, w->now.pc).operation == GP_OP_JMP);
    if (steers)
        cell->tested_by = h->entry.cycle;
}

/* Whether the second run has come, by the same calls, to where the first one stands. */
static bool collides(const nes_lint *w, const handler *h, const instruction_run *run) {
    const handler *outer = outer_of(w);
    uint8_t height = outer->s - outer[1].interrupted.s;
    if (run->at.code != outer[1].entry.code || (uint8_t)(h->s - run->before.s) != height)
        return false;
    for (uint8_t i = 0; i < height; i++) {
        uint8_t theirs = outer->s - i;
        stack_role role = w->handlers.stack[theirs].role;
        if ((role == BYTE_CALL_LOW || role == BYTE_CALL_HIGH) &&
            code_byte(w, GP_STACK_PAGE | theirs) !=
                code_byte(w, GP_STACK_PAGE | (uint8_t)(h->s - i)))
            return false;
    }
    return true;
}

void reentry_instruction(nes_lint *w, const instruction_run *run) {
    reentry_state *r = &w->reentry;
    handler *h = on_trial(w);
    if (!h)
        return;
    if (collides(w, h, run)) {
        h->on_trial = false;
        doubt d = doubt_about(w, h);
        report_reentry(w, &d, "the second run enters the same code");
        return;
    }
    bool reads =
        (gp_operation_reads(run->op) || gp_operation_modifies(run->op)) && run->mode != GP_MODE_ACC;
    r->recent_reads[++r->instructions % G_N_ELEMENTS(r->recent_reads)] =
        reads ? cell_of(run->addr) : NO_CELL;
    uint32_t reach = run->mode == GP_MODE_REL ? BRANCH_REACH : 0;
    if (run->mode == GP_MODE_IND ||
        (run->op == GP_OP_RTS &&
         w->handlers.stack[(uint8_t)(run->before.s + 1)].role != BYTE_CALL_LOW))
        reach = TABLE_REACH;
    for (uint32_t i = 1; i <= reach; i++) {
        int32_t cell = r->recent_reads[(r->instructions - i) % G_N_ELEMENTS(r->recent_reads)];
        if (cell != NO_CELL)
            r->cells[cell].tested_by = h->entry.cycle;
    }
}

void reentry_judge(nes_lint *w) {
    reentry_state *r = &w->reentry;
    handler *h = on_trial(w);
    if (!h)
        return;
    h->on_trial = false;
    doubt d = doubt_about(w, h);
    d.guards = g_array_new(false, false, sizeof(int32_t));
    for (int32_t i = 0; i < CELLS; i++) {
        struct guard_cell *cell = &r->cells[i];
        if (cell->read_by != h->entry.cycle || cell->tested_by != h->entry.cycle ||
            cell->value != cell->value_read)
            continue;
        g_array_append_val(d.guards, i);
        if (!cell->first_trusted)
            cell->first_trusted = w->now.cycle;
    }
    if (!r->doubts)
        r->doubts = g_array_new(false, false, sizeof d);
    g_array_append_val(r->doubts, d);
}

static bool was_guarded(const nes_lint *w, const doubt *d) {
    for (guint i = 0; i < d->guards->len; i++) {
        const struct guard_cell *cell = &w->reentry.cells[g_array_index(d->guards, int32_t, i)];
        if (cell->changed > cell->first_trusted)
            return true;
    }
    /* A first run that is still going has had no chance to drop its guard. */
    for (uint32_t i = 0; i < w->handlers.depth && d->guards->len; i++) {
        if (w->handlers.open[i].entry.cycle == d->outer)
            return true;
    }
    return false;
}

void reentry_finish(nes_lint *w) {
    g_autoptr(GArray) doubts = g_steal_pointer(&w->reentry.doubts);
    for (guint i = 0; doubts && i < doubts->len; i++) {
        const doubt *d = &g_array_index(doubts, doubt, i);
        if (!was_guarded(w, d))
            report_reentry(w, d, "no busy flag turns it away");
        g_array_unref(d->guards);
    }
}
