/* Power-on and the loop. Plain instructions run in bursts; interrupts are looked at between them,
 * since only another kind of instruction, or the timer, can bring one. */
#include "plain.h"

#include <string.h>

#define BIT(n) (UINT64_C(1) << (n))

void gp_vr4300_power(gp_vr4300 *cpu) {
    memset(cpu, 0, sizeof *cpu);
    cpu->cop0[STATUS] = STATUS_CU1 | STATUS_CU0 | STATUS_FR;
    cpu->cop0[CONFIG] = 0x7006E463;
    cpu->cop0[PROCESSOR_ID] = 0x0B22;
    /* What no one has written reads as ones, as PeterLemon's COP0 and exception ROMs expect. */
    cpu->cop0[EPC] = cpu->cop0[ERROR_EPC] = cpu->cop0[BAD_VADDR] = UINT64_MAX;
    cpu->cop0[CAUSE] = 0xB000007C;
    cpu->cop0[CONTEXT] = 0x007FFFF0;
    cpu->cop0[XCONTEXT] = 0x1FFFFFFF0;
    cpu->cop0[LL_ADDR] = UINT32_MAX;
    for (uint32_t i = 0; i < GP_VR4300_TLB_ENTRIES; i++)
        cpu->tlb[i].entry_hi = KSEG0 & ENTRY_HI_PAGE; /* which is never looked up */
    forget_code_page(cpu);
    gp_vr4300_schedule_timer(cpu);
}

void gp_vr4300_set_interrupt(gp_vr4300 *cpu, uint32_t line, bool level) {
    cpu->cop0[CAUSE] = level ? cpu->cop0[CAUSE] | line : cpu->cop0[CAUSE] & ~(uint64_t)line;
}

static void take_interrupts(gp_vr4300 *cpu) {
    if (cpu->cycle >= cpu->timer_cycle) {
        gp_vr4300_set_interrupt(cpu, TIMER_INTERRUPT, true);
        gp_vr4300_schedule_timer(cpu);
    }
    uint64_t status = cpu->cop0[STATUS];
    if (status & cpu->cop0[CAUSE] & INTERRUPT_LINES &&
        (status & (STATUS_IE | STATUS_EXL | STATUS_ERL)) == STATUS_IE)
        gp_vr4300_raise(cpu, INTERRUPT);
}

static uint64_t next_event(const gp_vr4300 *cpu) {
    return cpu->timer_cycle < cpu->end_cycle ? cpu->timer_cycle : cpu->end_cycle;
}

ALWAYS_INLINE flow take_flow(const gp_vr4300 *cpu, const gp_vr4300_bus *bus) {
    bool unchecked = privilege_of(cpu) == KERNEL && (cpu->cop0[CONFIG] & 7) != UNCACHED &&
                     !(cpu->cop0[WATCH_LO] & (WATCH_LOADS | WATCH_STORES));
    return (flow){.pc = cpu->pc,
                  .next = cpu->in_delay_slot ? cpu->branch_target : cpu->pc + 4,
                  .in_delay_slot = cpu->in_delay_slot,
                  .cycle = cpu->cycle,
                  .stop = next_event(cpu),
                  .instructions = cpu->instructions,
                  .cached_size = unchecked ? bus->rdram.size : 0};
}

ALWAYS_INLINE void leave_flow(gp_vr4300 *cpu, const flow *at) {
    cpu->pc = at->pc;
    cpu->branch_target = at->in_delay_slot ? at->next : 0;
    cpu->in_delay_slot = at->in_delay_slot;
    cpu->cycle = at->cycle;
    cpu->instructions = at->instructions;
}

/* The low bits of a misaligned address keep it from matching. */
ALWAYS_INLINE bool hits_icache(gp_vr4300 *cpu, uint64_t pc) {
    return !RARELY((pc & ~(uint64_t)(PAGE_OFFSET - 3)) != cpu->code.page) &&
           *icache_tag(cpu, pc) == cpu->code.tag;
}

static bool needs_64_bit_mode(uint32_t word) {
    const uint64_t opcodes = BIT(DADDI) | BIT(DADDIU) | BIT(LDL) | BIT(LDR) | BIT(LWU) | BIT(SDL) |
                             BIT(SDR) | BIT(LLD) | BIT(LD) | BIT(SCD) | BIT(SD);
    const uint64_t functions = BIT(DSLLV) | BIT(DSRLV) | BIT(DSRAV) | BIT(DMULT) | BIT(DMULTU) |
                               BIT(DDIV) | BIT(DDIVU) | BIT(DADD) | BIT(DADDU) | BIT(DSUB) |
                               BIT(DSUBU) | UINT64_MAX << DSLL;
    return (opcode_of(word) == SPECIAL ? functions >> function_of(word)
                                       : opcodes >> opcode_of(word)) &
           1;
}

static bool fetch_and_check(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t *word) {
    if (!gp_vr4300_fetch(cpu, bus, word))
        return false;
    return privilege_of(cpu) == KERNEL || in_64_bit_mode(cpu) || !needs_64_bit_mode(*word) ||
           gp_vr4300_raise(cpu, RESERVED_INSTRUCTION);
}

static void execute_other(gp_vr4300 *cpu, const gp_vr4300_bus *bus, uint32_t word) {
    bool completes = gp_vr4300_execute(cpu, bus, word);
    cpu->holds_word = cpu->waits;
    cpu->held_word = cpu->waits ? word : 0;
    if (cpu->waits)
        return;
    cpu->cycle++;
    cpu->instructions++;
    if (completes) {
        cpu->pc = cpu->in_delay_slot ? cpu->branch_target : cpu->pc + 4;
        cpu->in_delay_slot = false;
    }
    cpu->branch_target = 0;
}

/* From the delay slot of a taken branch to itself, which links nothing, before a no-op. */
static void skip_idle_loop(gp_vr4300 *cpu) {
    uint64_t start = cpu->pc - 4, stop = next_event(cpu);
    if (!cpu->in_delay_slot || cpu->branch_target != start || cpu->cycle >= stop ||
        !hits_icache(cpu, start) || !hits_icache(cpu, cpu->pc) || icache_entry(cpu, cpu->pc)->word)
        return;
    /* The loop may have been entered from another branch, so one round is tried. */
    const instruction *in = icache_entry(cpu, start);
    uint32_t opcode = in->opcode;
    bool is_branch = opcode == J || (opcode >= BEQ && opcode <= BGTZ) ||
                     (opcode >= BEQL && opcode <= BGTZL) || (opcode == REGIMM && !(in->rt & LINKS));
    flow round = {.pc = start, .next = cpu->pc};
    if (!is_branch || !execute_plain(cpu, &round, in) || round.next != start)
        return;
    uint64_t skipped = (stop - cpu->cycle) / 2 * 2;
    cpu->cycle += skipped;
    cpu->instructions += skipped;
}

static void run_burst(gp_vr4300 *cpu, const gp_vr4300_bus *bus) {
    const instruction *in = icache_entry(cpu, cpu->pc);
    instruction fetched;
    if (!hits_icache(cpu, cpu->pc)) {
        uint32_t word;
        if (!fetch_and_check(cpu, bus, &word))
            return;
        fetched = decode(word);
        in = &fetched;
    }
    flow at = take_flow(cpu, bus);
    if (in == &fetched) /* the bus may have raised an interrupt */
        at.stop = 0;
    while (!RARELY(!execute_plain(cpu, &at, in))) {
        at.instructions++;
        if (RARELY(++at.cycle >= at.stop) || RARELY(!hits_icache(cpu, at.pc))) {
            leave_flow(cpu, &at);
            skip_idle_loop(cpu);
            return;
        }
        in = icache_entry(cpu, at.pc);
    }
    leave_flow(cpu, &at);
    execute_other(cpu, bus, in->word);
}

void gp_vr4300_run(gp_vr4300 *cpu, const gp_vr4300_bus *bus) {
    while (cpu->cycle < cpu->end_cycle) {
        /* A load that has been asked for is not interrupted. */
        if (!cpu->waits)
            take_interrupts(cpu);
        cpu->waits = false;
        if (cpu->holds_word)
            execute_other(cpu, bus, cpu->held_word);
        else
            run_burst(cpu, bus);
        if (cpu->waits)
            return;
    }
}
