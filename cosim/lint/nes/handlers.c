/* Follows interrupts from entry to return, and gives nmi-stack-imbalance. A handler may do as it
 * likes with the stack, so each byte there has a role, and a return is judged by what it pulls. */
#include "lint/nes/watch.h"

#include <string.h>

#define RULE "nmi-stack-imbalance"

enum { LARGEST_LEAK = 16 };

static handler *innermost(nes_lint *w) {
    return w->handlers.depth ? &w->handlers.open[w->handlers.depth - 1] : NULL;
}

const handler *running_nmi(const nes_lint *w, uint32_t depth) {
    while (depth--) {
        const handler *h = &w->handlers.open[depth];
        if (h->is_nmi)
            return has_left(h) ? NULL : h;
    }
    return NULL;
}

static void close_from(nes_lint *w, const handler *h) {
    while (w->handlers.open + w->handlers.depth > h) {
        reentry_judge(w);
        w->handlers.depth--;
    }
}

/* The bytes that it has on the stack, over its frame. */
static int32_t height(const handler *h, uint8_t s) {
    return (int8_t)(h->s - s);
}

static struct stack_byte *stack_byte(nes_lint *w, int32_t s) {
    return &w->handlers.stack[(uint8_t)s];
}

static void set_role(nes_lint *w, int32_t s, stack_role role) {
    *stack_byte(w, s) = (struct stack_byte){w->now.cycle, role};
}

static uint16_t word_at(const nes_lint *w, uint32_t low, uint32_t high) {
    return (uint16_t)(code_byte(w, low) | code_byte(w, high) << 8);
}

/* ---- Entry ---- */

static bool is_parked(const nes_lint *w, uint16_t pc) {
    gp_instruction in = instruction_at(w, pc);
    return in.operation == GP_OP_JMP && in.mode == GP_MODE_ABS && word_at(w, pc + 1, pc + 2) == pc;
}

/* A handler that is not going to return must give up its frame. */
static void close_leaking(nes_lint *w, const instruction_run *run) {
    const handler *h = innermost(w);
    if (!h || !h->is_nmi || !(h->jumped_out || is_parked(w, run->at.pc)))
        return;
    report(w, RULE, h->jumped_out ? h->jump_out : run->at, 0,
           "The NMI handler %s and never returns, without resetting the stack: %" PRId32
           " bytes are still on it at the next NMI.",
           h->jumped_out ? "jumps into the main program" : "stops here",
           height(h, h->jumped_out ? h->s : run->before.s) + FRAME_BYTES);
    close_from(w, h);
}

static void enter(nes_lint *w, const instruction_run *run) {
    handler_state *all = &w->handlers;
    bool is_nmi = run->addr == GP_VECTOR_NMI;
    while (all->depth && has_left(innermost(w)) && (is_nmi || !innermost(w)->is_nmi))
        close_from(w, innermost(w));
    if (is_nmi) {
        close_leaking(w, run);
        reentry_judge(w);
    }
    if (all->depth == MOST_HANDLERS)
        memmove(all->open, all->open + 1, --all->depth * sizeof(handler));

    uint8_t s = run->after.s;
    uint16_t pc = word_at(w, GP_STACK_PAGE | (uint8_t)(s + 2), GP_STACK_PAGE | (uint8_t)(s + 3));
    all->open[all->depth++] = (handler){.entry = place_now(w, pc),
                                        .start = place_now(w, run->after.pc),
                                        .interrupted = run->before,
                                        .suspended = w->clobber.cpu,
                                        .s = s,
                                        .is_nmi = is_nmi};
    w->clobber.cpu = (cpu_taints){0};
    set_role(w, s + 1, BYTE_FRAME_P);
    set_role(w, s + 2, BYTE_FRAME_LOW);
    set_role(w, s + 3, BYTE_FRAME_HIGH);
    raster_mark(w, run->at, is_nmi ? MARK_NMI : MARK_IRQ);
    if (is_nmi && running_nmi(w, all->depth - 1))
        reentry_begin(w);
}

/* ---- Return ---- */

static void resume(nes_lint *w, const handler *h, const instruction_run *run) {
    clobber_return(w, h, run);
    if (h->is_nmi)
        raster_mark(w, w->now, MARK_RETURN);
    close_from(w, h);
}

static void report_return(nes_lint *w, const handler *h, const instruction_run *run) {
    int32_t excess = height(h, run->before.s);
    g_autofree char *amount =
        excess ? g_strdup_printf(" with %" PRId32 " byte%s too %s on the stack", ABS(excess),
                                 ABS(excess) == 1 ? "" : "s", excess > 0 ? "many" : "few")
               : g_strdup(", not RTI");
    g_autofree char *interrupted = describe_code(w, h->entry);
    bool astray = run->after.pc != h->entry.pc;
    g_autofree char *instead = g_strdup_printf("goes to $%04X instead of", run->after.pc);
    report(w, RULE, run->at, 0, "The NMI handler ends in %s%s, and %s %s.%s",
           gp_operation_name(run->op), amount, astray ? instead : "returns to", interrupted,
           astray ? " Nothing new is reported after this crash." : "");
    if (astray && !w->crashed)
        w->crashed = w->now.cycle;
    close_from(w, h);
}

static bool looks_like_code(const nes_lint *w, uint16_t pc) {
    gp_operation op = instruction_at(w, pc).operation;
    bool in_memory = cell_of(pc) != NO_CELL || pc >= GP_PRG_ROM_BASE;
    return in_memory && op != GP_OP_BRK && gp_opcode_is_documented(code_byte(w, pc));
}

/* RTI also serves as a jump, to an address that was put on the stack for the purpose. */
static bool is_deliberate(nes_lint *w, const handler *h, const instruction_run *run) {
    static const stack_role also_fits[FRAME_BYTES] = {BYTE_SAVED, BYTE_CALL_LOW, BYTE_CALL_HIGH};
    for (int32_t i = 0; i < FRAME_BYTES; i++) {
        const struct stack_byte *b = stack_byte(w, run->before.s + 1 + i);
        if (b->role != BYTE_COMPUTED && b->role != also_fits[i])
            return false;
        if (!h->moved && b->written < h->entry.cycle)
            return false;
    }
    /* To come back to the same place on a deeper stack is a leak, however neatly it is done. */
    int32_t excess = height(h, run->before.s);
    bool changed_stacks = h->moved && (excess < 0 || excess > LARGEST_LEAK);
    return looks_like_code(w, run->after.pc) && (changed_stacks || run->after.pc != h->entry.pc);
}

static void note_jump(nes_lint *w, const instruction_run *run) {
    handler *h = innermost(w);
    if (!h || h->jumped_out || !w->handlers.ran_in_main[place_now(w, run->after.pc).code])
        return;
    for (int32_t i = 0; i < height(h, run->after.s); i++) {
        if (stack_byte(w, h->s - i)->role == BYTE_CALL_HIGH)
            return; /* in a subroutine that the main program uses too */
    }
    h->jumped_out = true;
    h->jump_out = run->at;
}

static void return_from_interrupt(nes_lint *w, const instruction_run *run) {
    int32_t s = run->before.s;
    bool address_intact = stack_byte(w, s + 2)->role == BYTE_FRAME_LOW &&
                          stack_byte(w, s + 3)->role == BYTE_FRAME_HIGH;
    for (uint32_t i = w->handlers.depth; i--;) {
        const handler *h = &w->handlers.open[i];
        if (h->s != s)
            continue;
        if (address_intact)
            resume(w, h, run);
        else
            close_from(w, h);
        return;
    }
    const handler *h = innermost(w);
    if (!h || !h->is_nmi)
        return;
    if (address_intact)
        close_from(w, h); /* into another thread, on a stack of its own */
    else if (is_deliberate(w, h, run))
        note_jump(w, run);
    else
        report_return(w, h, run);
}

static void return_from_subroutine(nes_lint *w, const instruction_run *run) {
    const handler *h = innermost(w);
    if (!h)
        return;
    if (run->after.pc == h->entry.pc && run->after.s == h->interrupted.s && !h->released)
        resume(w, h, run);
    else if (h->is_nmi && (stack_byte(w, run->before.s + 1)->role >= BYTE_FRAME_P ||
                           stack_byte(w, run->before.s + 2)->role >= BYTE_FRAME_P))
        report_return(w, h, run);
}

/* ---- The stack ---- */

static bool saves_register(nes_lint *w, const instruction_run *run) {
    const handler *h = innermost(w);
    if (!h || has_left(h) || height(h, run->before.s) > REGISTERS)
        return false;
    switch (w->handlers.previous_op) {
    case GP_OP_TXA: return run->data == h->interrupted.x;
    case GP_OP_TYA: return run->data == h->interrupted.y;
    default: return w->handlers.previous_op != GP_OP_LDA && run->data == h->interrupted.a;
    }
}

static void free_pulled(nes_lint *w, const instruction_run *run) {
    for (uint8_t s = run->before.s; s != run->after.s;)
        set_role(w, ++s, BYTE_FREE);
    for (uint32_t i = w->handlers.depth; i--;) {
        handler *h = &w->handlers.open[i];
        if (h->moved || height(h, run->after.s) > -FRAME_BYTES)
            return;
        h->released = true;
    }
}

/* A handler may borrow S, to read a buffer with PLA for instance, and put it back. */
static void move_stack(nes_lint *w, const instruction_run *run) {
    for (handler *h = w->handlers.open; h < w->handlers.open + w->handlers.depth; h++) {
        if (!h->moved)
            h->s_before_move = run->before.s;
        h->moved = run->after.s != h->s_before_move;
    }
}

void handlers_instruction(nes_lint *w, const instruction_run *run) {
    int32_t s = run->before.s;
    if (!w->handlers.depth)
        w->handlers.ran_in_main[run->at.code] = true;
    switch (run->op) {
    case GP_OP_BRK: enter(w, run); break;
    case GP_OP_RTI: return_from_interrupt(w, run); break;
    case GP_OP_RTS: return_from_subroutine(w, run); break;
    case GP_OP_JMP: note_jump(w, run); break;
    case GP_OP_TXS: move_stack(w, run); break;
    case GP_OP_PHP: set_role(w, s, BYTE_SAVED); break;
    case GP_OP_PHA: set_role(w, s, saves_register(w, run) ? BYTE_SAVED : BYTE_COMPUTED); break;
    case GP_OP_JSR:
        set_role(w, s, BYTE_CALL_HIGH);
        set_role(w, s - 1, BYTE_CALL_LOW);
        break;
    default:
        if ((gp_operation_writes(run->op) || gp_operation_modifies(run->op)) &&
            cell_of(run->addr) / STACK_SIZE == GP_STACK_PAGE / STACK_SIZE)
            set_role(w, run->addr, BYTE_COMPUTED);
    }
    if (run->op >= GP_OP_PLA && run->op <= GP_OP_RTS)
        free_pulled(w, run);
    w->handlers.previous_op = run->op;
}
