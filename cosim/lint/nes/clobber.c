/* nmi-clobbers-register. A register that comes back changed is tainted. The taint moves with the
 * value, through other registers and memory, until it is overwritten or something uses it. */
#include "lint/nes/watch.h"

enum { BIT_A = 1 << REG_A, BIT_X = 1 << REG_X, BIT_Y = 1 << REG_Y };

static const char names[REGISTERS] = {'A', 'X', 'Y'};

/* The registers that an operation computes with. Copies are not here, nor is BIT, whose use of A
 * shows only in Z. */
/* clang-format off */
static const uint8_t operands[GP_OP_TYA + 1] = {
    [GP_OP_ADC] = BIT_A, [GP_OP_ALR] = BIT_A, [GP_OP_ANC] = BIT_A, [GP_OP_AND] = BIT_A,
    [GP_OP_ARR] = BIT_A, [GP_OP_CMP] = BIT_A, [GP_OP_DCP] = BIT_A, [GP_OP_EOR] = BIT_A,
    [GP_OP_ISC] = BIT_A, [GP_OP_LXA] = BIT_A, [GP_OP_ORA] = BIT_A, [GP_OP_RLA] = BIT_A,
    [GP_OP_RRA] = BIT_A, [GP_OP_SBC] = BIT_A, [GP_OP_SLO] = BIT_A, [GP_OP_SRE] = BIT_A,
    [GP_OP_CPX] = BIT_X, [GP_OP_DEX] = BIT_X, [GP_OP_INX] = BIT_X, [GP_OP_SHX] = BIT_X,
    [GP_OP_TXS] = BIT_X,
    [GP_OP_CPY] = BIT_Y, [GP_OP_DEY] = BIT_Y, [GP_OP_INY] = BIT_Y, [GP_OP_SHY] = BIT_Y,
    [GP_OP_ANE] = BIT_A | BIT_X, [GP_OP_SAX] = BIT_A | BIT_X, [GP_OP_SBX] = BIT_A | BIT_X,
    [GP_OP_SHA] = BIT_A | BIT_X, [GP_OP_TAS] = BIT_A | BIT_X,
};
static const uint8_t mode_operands[GP_MODE_REL + 1] = {
    [GP_MODE_ACC] = BIT_A,
    [GP_MODE_ZPX] = BIT_X, [GP_MODE_ABX] = BIT_X, [GP_MODE_IZX] = BIT_X,
    [GP_MODE_ZPY] = BIT_Y, [GP_MODE_ABY] = BIT_Y, [GP_MODE_IZY] = BIT_Y,
};
/* clang-format on */

static void use_at(nes_lint *w, taint *t, place at, const char *verb) {
    if (!t->name)
        return;
    g_autofree char *user = describe_code(w, at);
    report(w, "nmi-clobbers-register", t->left_at, t->name == 'A' ? REG_A : t->name - 'X' + REG_X,
           "The NMI handler returns with %c = $%02X where it found $%02X, and that value is %s at "
           "%s.",
           t->name, t->became, t->was, verb, user);
    /* Its copies are the same mistake. */
    taint used = *t;
    t->name = 0;
    for (taint *copy = w->clobber.cpu.slots; copy < w->clobber.cpu.slots + TAINT_SLOTS; copy++) {
        if (copy->name == used.name && copy->left_at.cycle == used.left_at.cycle)
            copy->name = 0;
    }
}

static void use(nes_lint *w, taint *t) {
    use_at(w, t, w->now, "used");
}

static struct tainted_cell *cell_at(nes_lint *w, uint16_t addr) {
    int32_t index = cell_of(addr);
    return &w->clobber.cells[index == NO_CELL ? CELLS : index];
}

static void settle(nes_lint *w, struct tainted_cell *cell) {
    if (cell->unclaimed)
        use_at(w, &cell->value, cell->stored_at, "stored");
    cell->value.name = 0;
}

void clobber_access(nes_lint *w, bus_access a) {
    struct tainted_cell *cell = cell_at(w, a.addr);
    if (!cell->value.name)
        return;
    if (a.writes) {
        settle(w, cell);
        return;
    }
    bool consumed = a.step == GP_STEP_POINTER_LOW || a.step == GP_STEP_POINTER_HIGH ||
                    a.step == GP_STEP_MODIFY_READ || a.step == GP_STEP_PULL_PCL ||
                    a.step == GP_STEP_PULL_PCH;
    if (a.by_dma ? a.addr != w->nes->cpu.bus.addr : consumed)
        use(w, &cell->value);
}

static void copy(nes_lint *w, uint32_t to, taint value) {
    taint *slots = w->clobber.cpu.slots;
    slots[to] = slots[FLAG_N] = slots[FLAG_Z] = value;
}

static taint load(nes_lint *w, uint16_t addr) {
    struct tainted_cell *cell = cell_at(w, addr);
    cell->unclaimed = false;
    return cell->value;
}

/* Three of the MMC3's IRQ registers take any value. */
static bool ignores_value(const nes_lint *w, uint16_t addr) {
    enum { IRQ_LATCH = 0xC000, DECODED = 0xE001 };
    return w->rom->mapper == GP_MAPPER_MMC3 && (addr & DECODED) > IRQ_LATCH;
}

static void store(nes_lint *w, const instruction_run *run, taint *value) {
    bool in_ram = cell_of(run->addr) != NO_CELL;
    if (in_ram && value->name)
        *cell_at(w, run->addr) = (struct tainted_cell){*value, run->at, run->op != GP_OP_PHA};
    else if (!in_ram && !ignores_value(w, run->addr))
        use(w, value);
}

static void compute(nes_lint *w, const instruction_run *run) {
    taint *slots = w->clobber.cpu.slots;
    bool reads = gp_operation_reads(run->op) && run->op != GP_OP_NOP;
    if (reads)
        use(w, &cell_at(w, run->addr)->value);
    if (reads || gp_operation_modifies(run->op) || run->op == GP_OP_PLP ||
        (run->op >= GP_OP_DEX && run->op <= GP_OP_INY))
        slots[FLAG_N].name = slots[FLAG_Z].name = 0;
    if (run->op == GP_OP_BIT)
        slots[FLAG_Z] = slots[REG_A];
}

void clobber_instruction(nes_lint *w, const instruction_run *run) {
    taint *slots = w->clobber.cpu.slots;
    uint32_t used = run->op == GP_OP_NOP ? 0 : operands[run->op] | mode_operands[run->mode];
    for (uint32_t r = 0; r < REGISTERS; r++) {
        if (used >> r & 1)
            use(w, &slots[r]);
    }
    switch (run->op) {
    case GP_OP_TAX: copy(w, REG_X, slots[REG_A]); break;
    case GP_OP_TAY: copy(w, REG_Y, slots[REG_A]); break;
    case GP_OP_TXA: copy(w, REG_A, slots[REG_X]); break;
    case GP_OP_TYA: copy(w, REG_A, slots[REG_Y]); break;
    case GP_OP_TSX: copy(w, REG_X, (taint){0}); break;
    case GP_OP_PLA:
    case GP_OP_LDA: copy(w, REG_A, load(w, run->addr)); break;
    case GP_OP_LDX: copy(w, REG_X, load(w, run->addr)); break;
    case GP_OP_LDY: copy(w, REG_Y, load(w, run->addr)); break;
    case GP_OP_LAS:
    case GP_OP_LAX: copy(w, REG_A, slots[REG_X] = load(w, run->addr)); break;
    case GP_OP_PHA:
    case GP_OP_STA: store(w, run, &slots[REG_A]); break;
    case GP_OP_STX: store(w, run, &slots[REG_X]); break;
    case GP_OP_STY: store(w, run, &slots[REG_Y]); break;
    case GP_OP_BEQ:
    case GP_OP_BNE: use(w, &slots[FLAG_Z]); break;
    case GP_OP_BMI:
    case GP_OP_BPL: use(w, &slots[FLAG_N]); break;
    default: compute(w, run);
    }
}

void clobber_return(nes_lint *w, const handler *h, const instruction_run *run) {
    const uint8_t was[REGISTERS] = {h->interrupted.a, h->interrupted.x, h->interrupted.y};
    const uint8_t became[REGISTERS] = {run->after.a, run->after.x, run->after.y};
    w->clobber.cpu = h->suspended;
    for (uint32_t r = 0; r < REGISTERS && h->is_nmi; r++) {
        taint *t = &w->clobber.cpu.slots[r];
        if (was[r] != became[r] && !t->name)
            *t = (taint){run->at, names[r], was[r], became[r]};
    }
}

void clobber_finish(nes_lint *w) {
    for (struct tainted_cell *cell = w->clobber.cells; cell < w->clobber.cells + CELLS; cell++) {
        if (w->now.cycle - cell->stored_at.cycle > CYCLES_PER_FRAME)
            settle(w, cell);
    }
}
