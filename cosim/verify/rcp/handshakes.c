/* The CPU and the RSP wait for each other, so what each reads does not hang on time. */
#include "verify/rcp/draft.h"

enum { ROUNDS = 16, MAILBOXES = 0x100, COUNTER = 0x800 };

/* A word goes through DMEM, under a signal that its reader clears. */
static void send(agent *from, agent *to) {
    uint32_t number = (uint32_t)below(from->dice, SP_SIGNALS / 2) * 2 + from->is_rsp;
    uint32_t mailbox = 4 * (uint32_t)below(from->dice, MAILBOXES);
    uint16_t signal = (uint16_t)(GP_SP_SIGNAL_0 << number);
    agent_put(from, mailbox, g_rand_int(from->dice));
    agent_put(from, SP(STATUS), (uint32_t)SP_SET_SIGNAL_0 << 2 * number);
    agent_await(to, SP(STATUS), signal, signal);
    agent_note(to, mailbox, UINT32_MAX);
    agent_put(to, SP(STATUS), (uint32_t)SP_CLEAR_SIGNAL_0 << 2 * number);
    agent_await(from, SP(STATUS), signal, 0);
}

/* If both were ever let in at once, an addition would be lost. */
static void count_under_semaphore(agent *a) {
    agent_await(a, SP(SEMAPHORE), 1, 0);
    agent_load(a, COUNTER);
    agent_emit(a, GP_RSP_ADDIU, R_VALUE, R_FREE, (uint32_t)between(a->dice, 1, 1000));
    agent_dawdle(a, 60);
    agent_emit(a, GP_RSP_ORI, R_FREE, R_VALUE, 0);
    agent_store(a, COUNTER);
    agent_put(a, SP(SEMAPHORE), 0);
}

static void interrupt(draft *d) {
    agent_put(&d->rsp, SP(STATUS), SP_SET_IRQ);
    agent_await(&d->cpu, MI_INTERRUPT, MI_SP, MI_SP);
    agent_put(&d->cpu, SP(STATUS), GP_SP_CLEAR_IRQ);
    agent_await(&d->cpu, MI_INTERRUPT, MI_SP, 0);
    send(&d->cpu, &d->rsp);
}

/* After a BREAK, the RSP goes on past an instruction that would spoil its sum. */
static void restart(draft *d) {
    draft_join_rsp(d);
    agent_emit(&d->rsp, GP_RSP_ADDIU, R_SUM, R_SUM, 1);
    agent_put(&d->cpu, GP_RSP_PC, agent_pc(&d->rsp));
    agent_put(&d->cpu, SP(STATUS), GP_SP_CLEAR_HALT | GP_SP_CLEAR_BROKE);
}

void scene_handshakes(draft *d, uint32_t features) {
    agent_put(&d->cpu, SP(SEMAPHORE), 0);
    draft_start_rsp(d);
    for (uint32_t left = draft_steps(d, ROUNDS); left;) {
        uint32_t feature = features & 1U << below(d->cpu.dice, 4);
        if (!feature)
            continue;
        left--;
        agent_dawdle(&d->cpu, 40);
        agent_dawdle(&d->rsp, 40);
        if (feature == WITH_SIGNALS) {
            send(&d->cpu, &d->rsp);
            send(&d->rsp, &d->cpu);
        } else if (feature == WITH_SEMAPHORE) {
            count_under_semaphore(&d->cpu);
            count_under_semaphore(&d->rsp);
        } else {
            (feature == WITH_INTERRUPTS ? interrupt : restart)(d);
        }
    }
    draft_join_rsp(d);
    agent_note(&d->cpu, COUNTER, UINT32_MAX);
}
