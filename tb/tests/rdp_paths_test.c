/* The RDP's fast path against its ticks, on any input. */
#include "shim/test.h"
#include "support/rdp_machine.h"

typedef struct {
    rdp_machine *plain, *mixed;
    GRand *dice;
    uint32_t segments_drawn;
} pair;

static pair pair_new(void) {
    return (pair){machine_new(), machine_new(), g_rand_new_with_seed(1), 0};
}

static void pair_clear(pair *p) {
    machine_free(p->plain);
    machine_free(p->mixed);
    g_rand_free(p->dice);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pair, pair_clear)

/* Memory keeps what earlier cases left, which is better stimulus than zeros. */
static void power_both(pair *p, uint32_t number) {
    uint32_t stall_seed = number % 2 ? number : 0;
    machine_power(p->plain, stall_seed);
    machine_power(p->mixed, stall_seed);
}

static bool same_bytes(const void *one, const void *other, size_t size) {
    return memcmp(one, other, size) == 0;
}

/* One machine goes some way by any means, and the other follows by ticks. */
static bool advance(pair *p) {
    rdp_machine *mixed = p->mixed, *plain = p->plain;
    uint64_t end = mixed->rdp.cycle + 1 + (uint64_t)llabs(any_scale(p->dice, 3, 15));
    mixed->rdp.avoids_simd = one_in(p->dice, 2);
    if (one_in(p->dice, 4))
        for (int32_t ticks = below(p->dice, 100); ticks > 0; ticks--)
            machine_tick(mixed);
    else
        gp_rdp_run(&mixed->rdp, &mixed->port, mixed->memory, end);
    mixed->rdp.avoids_simd = false;
    while (plain->rdp.cycle < mixed->rdp.cycle)
        p->segments_drawn += machine_tick(plain).segment.written != 0;
    return CHECK(same_bytes(&plain->rdp, &mixed->rdp, sizeof plain->rdp)) &&
           CHECK(same_bytes(&plain->port, &mixed->port, sizeof plain->port));
}

static bool is_working(rdp_machine *m) {
    return !m->rdp.hang && gp_rdp_read(&m->rdp, GP_DPC_STATUS) & (GP_DP_DMA_BUSY | GP_DP_CMD_BUSY);
}

static bool same_memory(const pair *p) {
    return CHECK(same_bytes(p->plain->memory.bytes, p->mixed->memory.bytes, MACHINE_RDRAM)) &&
           CHECK(same_bytes(p->plain->memory.hidden, p->mixed->memory.hidden, MACHINE_RDRAM / 2));
}

static bool agree_until(pair *p, uint64_t last_cycle) {
    while (is_working(p->plain) && p->plain->rdp.cycle < last_cycle)
        if (!advance(p))
            return false;
    return same_memory(p);
}

static void check_random_lists(rdp_strength strength, uint32_t count) {
    g_auto(pair) p = pair_new();
    for (uint32_t seed = 0; seed < count; seed++) {
        test_context("seed %u", seed);
        g_autoptr(rdp_program) program = rdp_random_program(seed, strength);
        power_both(&p, seed);
        machine_begin_program(p.plain, program);
        machine_begin_program(p.mixed, program);
        if (!agree_until(&p, RDP_PROGRAM_CYCLES))
            return;
        CHECK_EQ(gp_rdp_read(&p.mixed->rdp, GP_DPC_STATUS), GP_DP_CBUF_READY);
    }
}

TEST(RdpPaths, AgreeOnLegalLists) {
    check_random_lists(RDP_LEGAL, 40);
}

TEST(RdpPaths, AgreeOnWildLists) {
    check_random_lists(RDP_WILD, 100);
}

/* Sparse and dense words make small and extreme fields. Most numbers below $24 do nothing. */
static uint64_t arbitrary_word(GRand *dice) {
    uint64_t word = any_word(dice), thinning = any_word(dice);
    thinning &= any_word(dice);
    const uint64_t kinds[] = {word, word & thinning, word | ~thinning};
    word = kinds[below(dice, G_N_ELEMENTS(kinds))];
    uint32_t op = (uint32_t)between(dice, GP_RDP_TEXTURE_RECTANGLE, GP_RDP_SET_COLOR_IMAGE);
    /* Most loads would hang or use up the time, and most scissors would leave nothing. */
    bool is_load = op == GP_RDP_LOAD_TLUT || op == GP_RDP_LOAD_TILE || op == GP_RDP_LOAD_BLOCK;
    if (is_load || op == GP_RDP_SET_SCISSOR)
        op = GP_RDP_TRIANGLE + (uint32_t)below(dice, 8);
    return one_in(dice, 8) ? word : word << 8 >> 8 | rdp_encode_op(op);
}

static void begin_arbitrary_words(pair *p) {
    uint64_t words[160];
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = arbitrary_word(p->dice);
    rdp_machine *machines[] = {p->plain, p->mixed};
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        put_words(machines[i]->memory.bytes + LIST, words, G_N_ELEMENTS(words));
        put_words(machines[i]->dmem, words, G_N_ELEMENTS(words));
        machine_begin(machines[i], LIST, G_N_ELEMENTS(words));
    }
}

/* Each list starts from most of the settings that the last one left, as few would draw from
 * power-on. */
TEST(RdpPaths, AgreeOnArbitraryBytes) {
    g_auto(pair) p = pair_new();
    enum { WIDEST_SCISSOR = 0xFFFFFF };
    uint32_t hangs = 0, lists_that_drew = 0;
    for (uint32_t i = 0; i < 300; i++) {
        test_context("list %u", i);
        gp_rdp_settings settings = p.plain->rdp.settings;
        power_both(&p, i);
        gp_rdp_apply(&settings, rdp_encode_op(GP_RDP_SET_SCISSOR) | WIDEST_SCISSOR);
        settings.modes.cycle_type %= GP_RDP_COPY;
        p.plain->rdp.settings = p.mixed->rdp.settings = settings;
        begin_arbitrary_words(&p);
        if (!agree_until(&p, 20000))
            return;
        hangs += p.plain->rdp.hang != GP_RDP_WORKING;
        lists_that_drew += p.segments_drawn > 0;
        p.segments_drawn = 0;
    }
    test_context("%u hung, and %u drew", hangs, lists_that_drew);
    CHECK(hangs >= 10);
    CHECK(lists_that_drew >= 100);
}

TEST(RdpPaths, AgreeUnderArbitraryRegisterWrites) {
    g_auto(pair) p = pair_new();
    for (uint32_t seed = 0; seed < 20; seed++) {
        test_context("seed %u", seed);
        g_autoptr(rdp_program) program = rdp_random_program(seed, RDP_LEGAL);
        power_both(&p, seed);
        machine_begin_program(p.plain, program);
        machine_begin_program(p.mixed, program);
        for (uint32_t i = 0; i < 60 && advance(&p); i++) {
            gp_dpc_register which = (gp_dpc_register)below(p.dice, GP_DPC_CLOCK);
            uint32_t value = g_rand_int(p.dice);
            if (which == GP_DPC_STATUS && !one_in(p.dice, 4))
                value &= ~(GP_DP_SET_XBUS | GP_DP_SET_FREEZE | GP_DP_SET_FLUSH);
            else if (!one_in(p.dice, 8))
                value = LIST + value % 0x2000;
            gp_rdp_write(&p.plain->rdp, which, value);
            gp_rdp_write(&p.mixed->rdp, which, value);
        }
        if (!same_memory(&p))
            return;
    }
}
