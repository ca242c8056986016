/* The generated ROMs on the bundled RCP. */
#include "goldpin/rcp.h"
#include "support/support.h"
#include "verify/fuzz.h"

TEST(RcpPrograms, TheBundledCoreAgreesOnEveryFamily) {
    const outcome *o = GOLDPIN("fuzz", "--socket", "rcp", "--instructions", "60000", "--json");
    CHECK_EQ(o->code, 0);
    CHECK(json_number_at(o, "programs") >= rcp_family_count(true));
    CHECK_EQ(json_number_at(o, "covered"), json_number_at(o, "forms"));
}

TEST(RcpPrograms, ALevelWithNoCaseIsNoPass) {
    const outcome *o = GOLDPIN("verify", "--socket", "rcp", "--level", "result");
    CHECK_EQ(o->code, 2);
    CHECK_HAS(o->err, "no case for level result");
}

TEST(RcpPrograms, VerifyRefusesAnOptionOfTheNes) {
    const outcome *o = GOLDPIN("verify", "--socket", "rcp", "--corners");
    CHECK_EQ(o->code, 2);
    CHECK_HAS(o->err, "--corners is for the NES");
}

static const core_abi *whole;

static uint32_t *word_port(void *instance, const char *name) {
    const core_port *port = whole->ports(instance);
    while (!g_str_equal(port->name, name))
        port++;
    return port->data;
}

/* The bundled core, but for a semaphore that the host cannot free. */
static const char *eval_with_fault(void *instance, uint64_t half_clock) {
    uint32_t *addr = word_port(instance, "host_addr");
    if (*addr == GP_RSP_REGISTER(GP_SP_SEMAPHORE) && *(uint8_t *)word_port(instance, "host_we"))
        *addr = GP_RSP_REGISTER(GP_SP_DMA_BUSY);
    return whole->eval(instance, half_clock);
}

TEST(RcpPrograms, AFailureIsCutShortAndSavedForCosim) {
    whole = bundled_core(&rcp_socket);
    core_abi faulty = *whole;
    faulty.eval = eval_with_fault;
    campaign c = {.plan = {.socket = &rcp_socket,
                           .battery = &rcp_battery,
                           .abi = &faulty,
                           .bench = BENCH_DEFAULTS,
                           .threads = 1,
                           .out_folder = scratch("rcp-fuzz")},
                  .fuzzer = &rcp_fuzzer,
                  .wanted = 20000};
    g_autoptr(rig) r = rig_new(&c.plan, false);
    g_autofree fuzz_tally *tally = g_new(fuzz_tally, 1);
    campaign_run_round(&c, r, 0, tally);
    campaign_add_round(&c, tally);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) listing = g_ptr_array_new_with_free_func(g_free);
    if (!CHECK(c.total.failed) || !CHECK(campaign_save_failure(&c, words, listing, NULL)))
        return;
    uint32_t family = (uint32_t)c.total.programs - 1;
    CHECK_HAS(rcp_family_at(family)->name, "semaphore");
    CHECK(listing->len > 0);

    g_autoptr(test_case) saved = g_new0(test_case, 1);
    rcp_case_fill(saved, (rcp_recipe){family, 0, RCP_FULL_LENGTH});
    g_autoptr(GBytes) uncut = saved->n64;
    saved->n64 = load(words->pdata[0]);
    CHECK(g_bytes_get_size(saved->n64) < g_bytes_get_size(uncut));
    difference first;
    CHECK_EQ(rig_try(r, saved, &first), RUN_DIFFERED);
    CHECK_EQ(GOLDPIN("cosim", words->pdata[0], words->pdata[1])->code, 0);
}
