/* vblank-read-race. A read of PPUSTATUS within a dot or two of vblank's start cancels the NMI. */
#include "lint/nes/watch.h"

#define RULE "vblank-read-race"

enum {
    LONGEST_POLL = 1000, /* cycles from one read of a loop to the next */
    CLOSE_DOTS = 6,      /* into vblank; any read that can cancel the NMI has ended by then */
    NMI_CYCLES = 3,      /* by when an NMI that survived has shown */
};

static bool is_either(gp_operation op, gp_operation first, gp_operation second) {
    return op == first || op == second;
}

/* Whether the code that is reading PPUSTATUS goes on to test the vblank flag and no other. A wait
 * for sprite 0 is meant to end long before vblank. */
static bool tests_vblank_alone(const nes_lint *w) {
    const gp_cpu_registers *reg = &w->running.before;
    gp_operation reader = instruction_at(w, reg->pc).operation;
    uint32_t pc = reg->pc + gp_opcode_length(code_byte(w, reg->pc));
    gp_instruction next = instruction_at(w, pc);
    gp_operation after = instruction_at(w, pc + gp_opcode_length(code_byte(w, pc))).operation;
    if (is_either(next.operation, GP_OP_BPL, GP_OP_BMI))
        return !is_either(after, GP_OP_BVC, GP_OP_BVS);
    if (is_either(next.operation, GP_OP_BEQ, GP_OP_BNE))
        return is_either(reader, GP_OP_BIT, GP_OP_AND) && reg->a == GP_STATUS_VBLANK;
    if (is_either(next.operation, GP_OP_ASL, GP_OP_ROL))
        return next.mode == GP_MODE_ACC && is_either(after, GP_OP_BCC, GP_OP_BCS);
    return is_either(next.operation, GP_OP_AND, GP_OP_CMP) && next.mode == GP_MODE_IMM &&
           code_byte(w, pc + 1) == GP_STATUS_VBLANK;
}

static void read_status(nes_lint *w, bus_access a) {
    race_state *r = &w->race;
    const gp_ppu *ppu = &w->nes->ppu;
    if (ppu->line == ppu->vblank_line && ppu->dot <= CLOSE_DOTS && (ppu->ctrl & GP_CTRL_NMI))
        r->close_read = w->now;
    if (a.by_dma || a.step != GP_STEP_READ)
        return;
    r->period = r->read.code == w->now.code ? w->now.cycle - r->read.cycle : 0;
    r->read = w->now;
    r->waits_for_vblank = tests_vblank_alone(w);
}

void race_cycle(nes_lint *w, bus_access a) {
    race_state *r = &w->race;
    if (!a.writes && selects(a, GP_PPUSTATUS))
        read_status(w, a);
    if (!r->close_read.cycle || w->now.cycle < r->close_read.cycle + NMI_CYCLES)
        return;
    if (!w->nmi_seen && !r->reported)
        report(
            w, RULE, r->close_read, 0,
            "PPUSTATUS is read just as vblank begins, with NMI on, and this frame's NMI is lost.");
    r->close_read.cycle = 0;
}

/* Such a loop hits the wrong dot sooner or later, so it is reported even while it is lucky. */
void race_vblank(nes_lint *w) {
    race_state *r = &w->race;
    r->reported = (w->nes->ppu.ctrl & GP_CTRL_NMI) && r->waits_for_vblank &&
                  r->period <= LONGEST_POLL && w->now.cycle - r->read.cycle <= r->period;
    if (r->reported)
        report(w, RULE, r->read, 0,
               "This loop polls PPUSTATUS for vblank with NMI on. A read just as vblank begins "
               "cancels the NMI, and can miss the flag too.");
}
