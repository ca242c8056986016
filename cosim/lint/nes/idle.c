/* Tells waiting from work. A loop waits if its branches are decided by the same values twice
 * running, which a delay loop's or a copy loop's never are. It may count something meanwhile. */
#include "lint/nes/watch.h"

enum { LONGEST_WAIT_LOOP = 500 /* cycles */ };

static uint32_t mix(uint32_t hash, uint32_t value) {
    return (hash ^ value) * 0x9E3779B1U + 1;
}

/* What an instruction makes the flags from. */
static uint32_t cause_of(const instruction_run *run, uint32_t unchanged) {
    uint32_t operand = (uint32_t)run->addr << 16 | (uint32_t)run->data << 8;
    switch (run->op) {
    case GP_OP_BIT:
    case GP_OP_LDA:
    case GP_OP_LDX:
    case GP_OP_LDY:
    case GP_OP_INC:
    case GP_OP_DEC: return operand;
    case GP_OP_CPX:
    case GP_OP_DEX:
    case GP_OP_INX: return operand | run->after.x;
    case GP_OP_CPY:
    case GP_OP_DEY:
    case GP_OP_INY: return operand | run->after.y;
    case GP_OP_NOP: return unchanged;
    default:
        return run->op < GP_OP_SAX || run->op == GP_OP_TXA || run->op == GP_OP_TYA
                   ? operand | run->after.a
                   : unchanged;
    }
}

static void close_loop(idle_state *idle, const instruction_run *run) {
    struct loop *loop = &idle->loops[run->after.s];
    bool repeats = loop->end == run->at.pc && loop->signature == loop->last_signature &&
                   run->at.cycle - loop->closed <= LONGEST_WAIT_LOOP;
    *loop = (struct loop){run->at.cycle, 0, loop->signature, run->at.pc};
    if (idle->waiting && run->after.s != idle->s)
        return; /* in a subroutine of the wait loop, or an IRQ handler */
    idle->waiting = repeats;
    idle->first = run->after.pc;
    idle->last = run->at.pc;
    idle->s = run->after.s;
}

void idle_instruction(idle_state *idle, const instruction_run *run) {
    uint16_t pc = run->after.pc;
    struct loop *loop = &idle->loops[run->after.s];
    if (run->mode == GP_MODE_REL)
        loop->signature = mix(loop->signature, idle->cause);
    else
        idle->cause = cause_of(run, idle->cause);

    if ((run->mode == GP_MODE_REL || run->op == GP_OP_JMP) && pc <= run->at.pc)
        close_loop(idle, run);
    bool outside = (int8_t)(run->after.s - idle->s) >= 0 && (pc < idle->first || pc > idle->last);
    if (outside || (run->op == GP_OP_BRK && run->addr == GP_VECTOR_NMI))
        idle->waiting = false;
}
