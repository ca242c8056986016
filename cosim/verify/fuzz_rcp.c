#include "sockets/rcp/sides.h"
#include "verify/fuzz.h"

/* A form is a read or a write of one of these, by the CPU or by the RSP. */
enum { REGISTERS = 16, PLACE_PC = REGISTERS, PLACE_DMEM, PLACE_IMEM, PLACES };
enum { FORM_WRITES = 1, FORM_BY_RSP = 2, FORMS_PER_PLACE = 4 };

static void make(fuzz_round *round, test_case *made) {
    const campaign *c = round->campaign;
    uint32_t families = rcp_family_count(c->plan.how.level == LEVEL_BUS);
    rcp_case_fill(made,
                  (rcp_recipe){(uint32_t)(round->seed % families), round->seed, RCP_FULL_LENGTH});
}

static uint32_t place_of(uint32_t addr) {
    if (addr < GP_RSP_REGISTERS)
        return addr & GP_RSP_IMEM ? PLACE_IMEM : PLACE_DMEM;
    if (addr >= GP_RSP_PC && addr < GP_RCP_DPC)
        return PLACE_PC;
    return addr / 4 % 8 + (addr >= GP_RCP_DPC ? 8 : 0);
}

static void cover(fuzz_round *round, uint32_t place, bool writes, bool by_rsp) {
    round_cover(round,
                place * FORMS_PER_PLACE + (writes ? FORM_WRITES : 0) + (by_rsp ? FORM_BY_RSP : 0));
    round->tally->amount++;
}

static void count(fuzz_round *round, const test_case *made) {
    bench b = round->campaign->plan.bench;
    b.n64 = made->n64;
    g_autoptr(side) s = rcp_socket.model_side(&b);
    rcp_model *model = (rcp_model *)s;
    gp_n64 *n64 = &model->n64;
    s->ops->power_on(s, NULL);
    gp_rcp_pins pins = {0};
    while (!model->machine.printed->len && gp_rcp_cycle(&n64->rcp) < made->cycles) {
        gp_n64_run(n64, &model->machine.media, made->cycles,
                   GP_N64_UNTIL_RSP | GP_N64_UNTIL_ACCESS);
        const gp_host_access *served = gp_n64_tick(n64, &model->machine.media, &pins);
        if (served)
            cover(round, place_of(served->addr), served->writes, false);
        gp_rsp_op op = gp_rsp_op_of(pins.rsp.su.word);
        if (op == GP_RSP_MFC0 || op == GP_RSP_MTC0)
            cover(round, pins.rsp.su.word >> 11 & (REGISTERS - 1), op == GP_RSP_MTC0, true);
    }
}

static bool is_bin(G_GNUC_UNUSED const campaign *c, uint32_t form) {
    return form / FORMS_PER_PLACE < (form & FORM_BY_RSP ? REGISTERS : PLACES);
}

/* Finds the shortest beginning that fails in the same way. A list that is cut short may leave
 * pixels that are our own choice, so that is only for level bus. */
static void shrink(rig *r, test_case *c) {
    difference original, now;
    run_outcome outcome = rig_try(r, c, &original);
    rcp_recipe failing = c->n64_recipe;
    for (uint32_t step = RCP_FULL_LENGTH / 2; step && r->plan->how.level == LEVEL_BUS; step /= 2) {
        rcp_case_fill(c, (rcp_recipe){failing.family, failing.seed, failing.length - step});
        if (rig_try(r, c, &now) == outcome && now.kind == original.kind)
            failing = c->n64_recipe;
    }
    rcp_case_fill(c, failing);
}

const fuzzer rcp_fuzzer = {
    "accesses", "reads and writes of each register", 30000, 10, make, count, is_bin, shrink};
