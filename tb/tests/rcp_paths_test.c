/* The generated ROMs on the model alone. */
#include "sockets/rcp/sides.h"
#include "support/support.h"
#include "verify/rcp_programs.h"

enum { LONGEST_PROGRAM = RCP_PROGRAM_CYCLES / 8 };

typedef struct {
    bench bench;
    rcp_model *model;
    gp_n64 *n64;
    const gp_n64_media *media;
} machine;

static void machine_start(machine *m, GBytes *rom) {
    m->bench = (bench){.n64 = rom};
    side *s = rcp_socket.model_side(&m->bench);
    s->ops->power_on(s, NULL);
    m->model = (rcp_model *)s;
    m->n64 = &m->model->n64;
    m->media = &m->model->machine.media;
}

static void machine_clear(machine *m) {
    side_free(&m->model->machine.side);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(machine, machine_clear)

static uint64_t cycle_of(const machine *m) {
    return gp_rcp_cycle(&m->n64->rcp);
}

static bool is_going(const machine *m) {
    return !m->model->machine.printed->len && CHECK(cycle_of(m) < LONGEST_PROGRAM);
}

static void tick(machine *m) {
    gp_n64_tick(m->n64, m->media, &(gp_rcp_pins){0});
}

static bool have_same_memory(const machine *one, const machine *other) {
    return memcmp(one->media->rdram.bytes, other->media->rdram.bytes, RDP_MEMORY_SIZE) == 0;
}

/* Every byte but the RSP's cache. The padding starts as zeros. */
static bool have_same_state(const gp_n64 *one, const gp_n64 *other) {
    const uint8_t *a = (const uint8_t *)one, *b = (const uint8_t *)other;
    size_t cache = offsetof(gp_n64, rcp.rsp.cache), rest = cache + sizeof(gp_rsp_cache);
    return memcmp(a, b, cache) == 0 && memcmp(a + rest, b + rest, sizeof *one - rest) == 0;
}

static void check_paths_agree(uint32_t family, uint32_t seed) {
    g_autoptr(GBytes) rom = rcp_program((rcp_recipe){family, seed, RCP_FULL_LENGTH});
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_auto(machine) plain, mixed;
    machine_start(&plain, rom);
    machine_start(&mixed, rom);
    while (is_going(&mixed)) {
        uint64_t end = cycle_of(&mixed) + 1;
        end += g_rand_int(random) % (1U << g_rand_int_range(random, 0, 14));
        gp_n64_run(mixed.n64, mixed.media, end, g_rand_boolean(random) ? 0 : end % 8);
        CHECK(cycle_of(&mixed) <= end);
        for (int32_t ticks = g_rand_int_range(random, 0, 3); ticks > 0; ticks--)
            tick(&mixed);
        while (cycle_of(&plain) < cycle_of(&mixed))
            tick(&plain);
        /* A run that stops for an access has let the CPU take its turn. */
        gp_n64_board_access(&plain.n64->board, plain.media, cycle_of(&plain));
        gp_n64_board_access(&mixed.n64->board, mixed.media, cycle_of(&mixed));
        test_context("%s, seed %" PRIu32 ", cycle %" PRIu64, rcp_family_at(family)->name, seed,
                     cycle_of(&plain));
        if (!CHECK(have_same_state(plain.n64, mixed.n64)))
            return;
    }
    CHECK(have_same_memory(&plain, &mixed));
}

TEST(RcpPaths, TheFastPathEqualsThePlainTick) {
    for (uint32_t family = 0; rcp_family_at(family); family++)
        check_paths_agree(family, family);
}

/* Memory stalls, and the host's accesses and the RSP's instructions come late. */
static void run_unevenly(machine *m, GRand *random) {
    gp_rcp *rcp = &m->n64->rcp;
    gp_rcp_pins pins = {0};
    gp_rdram_port_power(&rcp->port, 5);
    while (is_going(m)) {
        gp_host_access *access = gp_n64_board_access(&m->n64->board, m->media, cycle_of(m));
        rcp->rsp.filling += !(rcp->rsp.status & GP_SP_HALT) && g_rand_int(random) % 3 == 0;
        gp_rcp_tick(rcp, m->media->rdram, g_rand_int(random) % 4 ? NULL : access, &pins);
        gp_n64_board_hear(&m->n64->board, rcp->rsp.irq, pins.rdp.irq);
    }
}

TEST(RcpPaths, OnlyARacyProgramDependsOnTiming) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t family = 0; family < rcp_family_count(false); family++) {
        test_context("%s", rcp_family_at(family)->name);
        g_autoptr(GBytes) rom = rcp_program((rcp_recipe){family, 0, RCP_FULL_LENGTH});
        g_auto(machine) even, uneven;
        machine_start(&even, rom);
        machine_start(&uneven, rom);
        while (is_going(&even))
            gp_n64_run(even.n64, even.media, cycle_of(&even) + GP_N64_LONGEST_TURN, 0);
        run_unevenly(&uneven, random);
        CHECK(g_string_equal(even.model->machine.printed, uneven.model->machine.printed));
        CHECK(have_same_memory(&even, &uneven));
    }
}
