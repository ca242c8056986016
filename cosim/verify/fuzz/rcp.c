#include "sockets/rcp/sides.h"
#include "verify/fuzz/round.h"

/* A bin is a read or a write of one of these, by the CPU or by the RSP. */
enum { REGISTERS = 16, PLACE_PC = REGISTERS, PLACE_DMEM, PLACE_IMEM, PLACES };
enum { FORM_WRITES = 1, FORM_BY_RSP = 2, FORMS_PER_PLACE = 4 };

/* The families take turns, and two rounds have room for all. */
static void make_from(const fuzz_round *round, uint64_t seed, test_case *made) {
    uint32_t families = rcp_family_count(round->campaign->plan.how.level == LEVEL_BUS);
    rcp_case_fill(
        made,
        (rcp_recipe){(uint32_t)((round->number * families / 2 + round->tally->programs) % families),
                     seed, RCP_FULL_LENGTH});
}

static uint32_t place_of(uint32_t addr) {
    if (addr < GP_RSP_REGISTERS)
        return addr & GP_RSP_IMEM ? PLACE_IMEM : PLACE_DMEM;
    if (addr >= GP_RSP_PC && addr < GP_RCP_DPC)
        return PLACE_PC;
    return addr / 4 % 8 + (addr >= GP_RCP_DPC ? 8 : 0);
}

typedef struct {
    uint32_t place;
    bool writes, by_rsp;
    uint64_t cycle;
} rcp_access;

static GArray *accesses_of(const campaign *c, const test_case *made) {
    GArray *found = g_array_new(false, false, sizeof(rcp_access));
    bench b = c->plan.bench;
    b.n64 = made->n64;
    g_autoptr(side) s = rcp_socket.model_side(&b);
    rcp_model *model = (rcp_model *)s;
    gp_n64 *n64 = &model->n64;
    s->ops->power_on(s, NULL);
    gp_rcp_pins pins = {0};
    while (!model->machine.printed->len && gp_rcp_cycle(&n64->rcp) < made->cycles) {
        gp_n64_run(n64, &model->machine.media, made->cycles,
                   GP_N64_UNTIL_RSP | GP_N64_UNTIL_ACCESS);
        uint64_t cycle = gp_rcp_cycle(&n64->rcp);
        const gp_host_access *served = gp_n64_tick(n64, &model->machine.media, &pins);
        if (served)
            g_array_append_vals(
                found, &(rcp_access){place_of(served->addr), served->writes, false, cycle}, 1);
        gp_rsp_op op = gp_rsp_op_of(pins.rsp.su.word);
        uint32_t number = pins.rsp.su.word >> 11 & (REGISTERS - 1);
        if (op == GP_RSP_MFC0 || op == GP_RSP_MTC0)
            g_array_append_vals(found, &(rcp_access){number, op == GP_RSP_MTC0, true, cycle}, 1);
    }
    return found;
}

static void count(fuzz_round *round, const test_case *made) {
    g_autoptr(GArray) found = accesses_of(round->campaign, made);
    for (guint i = 0; i < found->len; i++) {
        const rcp_access *a = &g_array_index(found, rcp_access, i);
        round_cover(round, a->place * FORMS_PER_PLACE + (a->writes ? FORM_WRITES : 0) +
                               (a->by_rsp ? FORM_BY_RSP : 0));
    }
    round->tally->amount += found->len;
}

static void make(fuzz_round *round, test_case *made) {
    round_choose(round, made, 2, make_from, count);
}

static bool is_bin(G_GNUC_UNUSED const campaign *c, uint32_t bin) {
    return bin / FORMS_PER_PLACE < (bin & FORM_BY_RSP ? REGISTERS : PLACES);
}

static void list_accesses(const fuzz_round *round, const test_case *c, GPtrArray *listing) {
    static const char *const names[PLACES] = {
        "SP_MEM_ADDR", "SP_DRAM_ADDR", "SP_RD_LEN",    "SP_WR_LEN",   "SP_STATUS",
        "SP_DMA_FULL", "SP_DMA_BUSY",  "SP_SEMAPHORE", "DPC_START",   "DPC_END",
        "DPC_CURRENT", "DPC_STATUS",   "DPC_CLOCK",    "DPC_BUFBUSY", "DPC_PIPEBUSY",
        "DPC_TMEM",    "SP_PC",        "DMEM",         "IMEM"};
    uint64_t end = round_try(round, c).first.cycle;
    g_autoptr(GArray) found = accesses_of(round->campaign, c);
    for (guint i = 0; i < found->len && g_array_index(found, rcp_access, i).cycle <= end; i++) {
        const rcp_access *a = &g_array_index(found, rcp_access, i);
        g_ptr_array_add(listing, g_strdup_printf("cycle %" PRIu64 ": the %s %s %s", a->cycle,
                                                 a->by_rsp ? "RSP" : "CPU",
                                                 a->writes ? "writes" : "reads", names[a->place]));
    }
}

/* Finds the shortest beginning that fails in the same way. A list that is cut short may leave
 * pixels that are our own choice, so that is only for level bus. */
static void shrink(fuzz_round *round, test_case *c, GPtrArray *listing) {
    trial original = round_try(round, c);
    rcp_recipe failing = c->n64_recipe;
    bool on_bus = round->campaign->plan.how.level == LEVEL_BUS;
    for (uint32_t step = RCP_FULL_LENGTH / 2; step && on_bus; step /= 2) {
        rcp_case_fill(c, (rcp_recipe){failing.family, failing.seed, failing.length - step});
        trial now = round_try(round, c);
        if (trials_are_alike(&now, &original))
            failing = c->n64_recipe;
    }
    rcp_case_fill(c, failing);
    list_accesses(round, c, listing);
}

const fuzzer rcp_fuzzer = {.unit = "accesses",
                           .bin_name = "reads and writes of each register",
                           .round_amount = 30000,
                           .usual_rounds = 10,
                           .make = make,
                           .is_bin = is_bin,
                           .shrink = shrink};
