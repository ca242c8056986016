/* Both processors use every register, and a small window of DMEM and of RDRAM, with no regard for
 * each other. The RDP runs whatever is in those windows. That is safe because bytes are only moved
 * about, and each is the number of a command of one word that draws nothing. */
#include "verify/rcp/draft.h"

/* DMEM's window lies across its end. RDRAM's has the same low twelve bits. */
enum { WINDOW = 0x100, CPU_ACTIONS = 1200, RSP_CODE_END = 0xF00, CARGO_REGISTERS = 4 };

typedef struct {
    uint32_t window; /* in RDRAM */
    GArray *entries; /* the addresses of the RSP's actions */
    uint32_t features;
} arena;

static uint8_t harmless_byte(GRand *dice) {
    static const uint8_t quick[] = {
        GP_RDP_NOP,           GP_RDP_SET_KEY_R,       GP_RDP_SET_CONVERT,   GP_RDP_SET_PRIM_DEPTH,
        GP_RDP_SET_FOG_COLOR, GP_RDP_SET_BLEND_COLOR, GP_RDP_SET_ENV_COLOR, GP_RDP_SET_PRIM_COLOR};
    int32_t op = one_in(dice, 24) ? between(dice, GP_RDP_SYNC_LOAD, GP_RDP_SYNC_FULL)
                                  : quick[below(dice, G_N_ELEMENTS(quick))];
    return (uint8_t)(op | below(dice, 4) << 6);
}

static void fill_harmlessly(GRand *dice, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = harmless_byte(dice);
}

static uint32_t in_window(const arena *where, agent *a) {
    return where->window + (uint32_t)below(a->dice, WINDOW);
}

static void use_dmem(const arena *where, agent *a) {
    static const gp_rsp_op moves[] = {GP_RSP_LW,  GP_RSP_SW,  GP_RSP_SH,  GP_RSP_SB,
                                      GP_RSP_LQV, GP_RSP_SQV, GP_RSP_LDV, GP_RSP_SDV};
    uint32_t addr = in_window(where, a) % GP_RSP_MEMORY_SIZE;
    uint32_t cargo = R_FREE + (uint32_t)below(a->dice, CARGO_REGISTERS);
    gp_rsp_op op = moves[below(a->dice, G_N_ELEMENTS(moves))];
    if (a->is_rsp) {
        /* A vector's offset is of 7 bits, in units of its size, and both reach the window. */
        agent_emit(a, op, 0, cargo, op >= GP_RSP_LBV ? addr / gp_rsp_offset_unit(op) % 128 : addr);
    } else if (one_in(a->dice, 2)) {
        agent_note(a, addr & ~3U, UINT32_MAX);
    } else {
        uint32_t word;
        fill_harmlessly(a->dice, (uint8_t *)&word, sizeof word);
        agent_put(a, addr & ~3U, g_ntohl(word));
    }
}

/* Rows are short, and RDRAM's window has room for them behind it. */
static void use_dma(const arena *where, agent *a) {
    agent_put(a, SP(MEM_ADDR), in_window(where, a) % GP_RSP_MEMORY_SIZE);
    agent_put(a, SP(DRAM_ADDR), in_window(where, a));
    uint32_t length = g_rand_int(a->dice) & 0x0100103F;
    agent_put(a, one_in(a->dice, 2) ? SP(READ_LENGTH) : SP(WRITE_LENGTH), length);
}

static void use_rdp(const arena *where, agent *a) {
    enum { STOPS = GP_DP_SET_FREEZE | GP_DP_SET_FLUSH };
    int32_t luck = below(a->dice, 8);
    uint32_t bits = g_rand_int(a->dice), above = bits & 0xFF000000;
    if (luck < 3)
        agent_put(a, DPC(START), above | (where->window + bits % (WINDOW / 2)));
    if (luck > 0 && luck < 5)
        agent_put(a, DPC(END), above | in_window(where, a));
    if (luck == 5 || luck == 6)
        agent_put(a, DPC(STATUS), one_in(a->dice, 4) ? bits : bits & ~(uint32_t)STOPS);
    if (luck == 7)
        agent_put(a, one_in(a->dice, 5) ? DPC(CURRENT) : DPC(CLOCK) + 4 * (bits % 4), bits);
}

static void use_status(const arena *where, agent *a) {
    enum { HALTS = GP_SP_SET_HALT | SP_SET_SSTEP };
    uint32_t bits = g_rand_int(a->dice);
    bool may_halt = (where->features & WITH_HALTS) && one_in(a->dice, a->is_rsp ? 16 : 3);
    if (one_in(a->dice, 3))
        agent_put(a, SP(DMA_FULL) + 4 * (uint32_t)below(a->dice, 3), bits);
    else
        agent_put(a, SP(STATUS), may_halt ? bits : bits & ~(uint32_t)HALTS);
}

static void read_register(agent *a) {
    uint32_t first = one_in(a->dice, 2) ? GP_RSP_REGISTERS : GP_RCP_DPC;
    uint32_t addr = first + 4 * (uint32_t)below(a->dice, 8);
    if (a->is_rsp)
        agent_load(a, addr);
    else
        agent_note(a, one_in(a->dice, 8) ? GP_RSP_PC + addr % 8 : addr, UINT32_MAX);
}

static void steer(const arena *where, agent *cpu) {
    int32_t entry = below(cpu->dice, (int32_t)where->entries->len);
    if (one_in(cpu->dice, 3))
        agent_put(cpu, one_in(cpu->dice, 8) ? GP_RSP_PC + 4 : GP_RSP_PC,
                  g_array_index(where->entries, uint32_t, entry));
    else
        agent_put(cpu, SP(STATUS), GP_SP_CLEAR_HALT | GP_SP_CLEAR_SSTEP);
}

/* The vector instructions give the RSP stalls and pairs to be caught in. */
static void compute(const arena *where, agent *rsp) {
    uint32_t source = R_FREE + (uint32_t)below(rsp->dice, 2 * CARGO_REGISTERS);
    uint32_t result = R_FREE + CARGO_REGISTERS + (uint32_t)below(rsp->dice, 2);
    if ((where->features & WITH_HALTS) && one_in(rsp->dice, 24))
        agent_emit(rsp, GP_RSP_BREAK, 0, 0, 0);
    else
        agent_emit(rsp, GP_RSP_VADD, 0, source, result << 11 | result << 6);
}

/* Some come in a run with no COP0 between them, as the model's fast path takes it. */
static void use_dmem_often(const arena *where, agent *a) {
    for (int32_t left = a->is_rsp && one_in(a->dice, 8) ? 24 : 1; left; left--)
        use_dmem(where, a);
}

static void act(const arena *where, agent *a) {
    int32_t luck = below(a->dice, 24);
    if (luck < 6)
        use_dmem_often(where, a);
    else if (luck < 7)
        use_dma(where, a);
    else if (luck < 11)
        use_rdp(where, a);
    else if (luck < 13)
        use_status(where, a);
    else if (luck < 17)
        read_register(a);
    else if (luck < 19)
        agent_dawdle(a, a->is_rsp || !one_in(a->dice, 16) ? 8 : 400);
    else if (a->is_rsp)
        compute(where, a);
    else if (where->features & WITH_HALTS)
        steer(where, a);
}

static uint32_t add_window(draft *d) {
    uint8_t bytes[GP_RSP_MEMORY_SIZE + 2 * WINDOW];
    fill_harmlessly(d->cpu.dice, bytes, sizeof bytes);
    uint32_t before = -(draft_next_address(d) + WINDOW / 2) % GP_RSP_MEMORY_SIZE;
    return draft_add_data(d, bytes, before + 2 * WINDOW) + before;
}

/* So that nothing hangs on how a core's registers power on. */
static void clear_registers(agent *rsp) {
    for (uint32_t i = R_BASE; i < R_FREE + 2 * CARGO_REGISTERS; i++) {
        agent_emit(rsp, GP_RSP_VXOR, 0, i, i << 11 | i << 6);
        agent_constant(rsp, i, 0);
    }
    agent_emit(rsp, GP_RSP_VMUDN, 0, R_FREE, R_FREE << 11 | R_FREE << 6);
    for (uint32_t flags = GP_VCO; flags <= GP_VCE; flags++)
        agent_emit(rsp, GP_RSP_CTC2, 0, 0, flags << 11);
}

void scene_free_for_all(draft *d, uint32_t features) {
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(uint32_t));
    arena where = {add_window(d), entries, features};
    fill_harmlessly(d->rsp.dice, d->microcode.memory, GP_RSP_MEMORY_SIZE);
    clear_registers(&d->rsp);
    agent_put(&d->rsp, SP(STATUS), SP_SET_SIGNAL_0);
    agent_await(&d->rsp, SP(STATUS), GP_SP_SIGNAL_0, 0);
    for (uint32_t pc; (pc = agent_pc(&d->rsp)) < RSP_CODE_END; act(&where, &d->rsp))
        g_array_append_val(entries, pc);
    agent_branch(&d->rsp, GP_RSP_BEQ, 0, 0);

    agent_put(&d->cpu, DPC(START), where.window);
    agent_put(&d->cpu, DPC(END), where.window);
    draft_start_rsp(d);
    agent_await(&d->cpu, SP(STATUS), GP_SP_SIGNAL_0, GP_SP_SIGNAL_0);
    agent_put(&d->cpu, SP(STATUS), SP_CLEAR_SIGNAL_0);
    for (uint32_t left = draft_steps(d, CPU_ACTIONS); left; left--)
        act(&where, &d->cpu);
    agent_put(&d->cpu, SP(STATUS), GP_SP_SET_HALT);
}
