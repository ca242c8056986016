/* The promises of rdp_programs.h. */
#include "shim/test.h"
#include "support/rdp_machine.h"

typedef struct {
    uint32_t hazards, writes;
    bool touches_list;
} conduct;

static conduct tick_through(rdp_machine *m, const rdp_program *program) {
    conduct seen = {0};
    machine_power(m, 0);
    machine_begin_program(m, program);
    while (gp_rdp_read(&m->rdp, GP_DPC_STATUS) != GP_DP_CBUF_READY) {
        gp_rdram_request request = machine_tick(m).request;
        seen.hazards |= m->rdp.plan.hazards;
        seen.writes += request.valid && request.writes;
        seen.touches_list |= request.valid && m->rdp.phase == GP_RDP_IN_SPAN &&
                             request.addr >= RDP_PROGRAM_FREE && request.addr < MACHINE_RDRAM;
        if (m->rdp.hang || m->rdp.cycle > RDP_PROGRAM_CYCLES / 10)
            break;
    }
    CHECK_EQ(gp_rdp_read(&m->rdp, GP_DPC_STATUS), GP_DP_CBUF_READY);
    CHECK(!seen.touches_list);
    return seen;
}

static rdp_machine *machine_full_of_junk(void) {
    rdp_machine *m = machine_new();
    memset(m->memory.bytes, 0xA5, MACHINE_RDRAM);
    memset(m->memory.hidden, 1, MACHINE_RDRAM / 2);
    return m;
}

static void power_on_with_junk(rdp_machine *m, GRand *dice) {
    machine_power(m, 0);
    for (uint32_t i = 0; i < 1000; i++)
        gp_rdp_apply(&m->rdp.settings, any_word(dice));
    for (uint32_t i = 0; i < GP_RDP_TMEM_HALFWORDS; i++)
        m->rdp.tmem[i] = (uint16_t)g_rand_int(dice);
    for (uint32_t i = 0; i < GP_RDP_CHANNELS; i++)
        m->rdp.carry.combined[i] = m->rdp.carry.memory[i] = below(dice, 256);
    m->rdp.carry.noise[0] ^= (uint32_t)below(dice, 1 << 24);
}

/* It draws the same in a machine whose registers, TMEM and other memory start as junk. */
static void check_legal(rdp_machine *clean, rdp_machine *junk, GRand *dice,
                        const rdp_program *program) {
    conduct seen = tick_through(clean, program);
    CHECK_EQ(seen.hazards, 0);
    CHECK(seen.writes > 0);
    power_on_with_junk(junk, dice);
    machine_begin_program(junk, program);
    machine_run_to(junk, RDP_PROGRAM_CYCLES);
    for (size_t i = 0; i < program->records->len; i++) {
        const rdp_record *r = rdp_record_at(program, i);
        if (r->type == RDP_STAGE_BYTES)
            CHECK(!memcmp(clean->memory.bytes + r->address, junk->memory.bytes + r->address,
                          r->size));
        if (r->type == RDP_STAGE_HIDDEN)
            CHECK(!memcmp(clean->memory.hidden + r->address, junk->memory.hidden + r->address,
                          r->size));
    }
}

TEST(RdpPrograms, TheBatteryAndLegalListsAreLegal) {
    g_autoptr(rdp_machine) clean = machine_new(), junk = machine_full_of_junk();
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const rdp_family *family;
    for (size_t i = 0; (family = rdp_battery_family(i)); i++) {
        CHECK(g_hash_table_add(names, (void *)family->name));
        for (uint32_t scene = 0; scene < family->scenes; scene++) {
            test_context("%s %u", family->name, scene);
            g_autoptr(rdp_program) program = rdp_battery_scene(i, scene);
            if (i < rdp_legal_family_count())
                check_legal(clean, junk, dice, program);
            else
                CHECK(tick_through(clean, program).writes > 0);
        }
    }
    for (uint32_t seed = 0; seed < 100; seed++) {
        test_context("seed %u", seed);
        g_autoptr(rdp_program) program = rdp_random_program(seed, RDP_LEGAL);
        check_legal(clean, junk, dice, program);
    }
}

TEST(RdpPrograms, WildListsEndAndSpareTheFreeMemory) {
    g_autoptr(rdp_machine) m = machine_new();
    uint32_t hazards = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        test_context("seed %u", seed);
        g_autoptr(rdp_program) program = rdp_random_program(seed, RDP_WILD);
        hazards |= tick_through(m, program).hazards;
    }
    CHECK_EQ(hazards, GP_RDP_USES_NOISE | GP_RDP_USES_STALE_COMBINED | GP_RDP_USES_STALE_MEMORY);
}

/* The encoder and the model's decoder were written apart. */
TEST(RdpPrograms, SettingsEncodeAsTheyDecode) {
    static const uint64_t operand_bits[] = {
        [GP_RDP_SET_KEY_GB] = 0xFFFFFFFFFFFFFF,     [GP_RDP_SET_KEY_R] = 0xFFFFFFF,
        [GP_RDP_SET_CONVERT] = 0x3FFFFFFFFFFFFF,    [GP_RDP_SET_SCISSOR] = 0xFFFFFF03FFFFFF,
        [GP_RDP_SET_PRIM_DEPTH] = 0x7FFFFFFF,       [GP_RDP_SET_OTHER_MODES] = 0x3FFFF0FFFF7FFF,
        [GP_RDP_SET_PRIM_COLOR] = 0x1FFFFFFFFFFF,   [GP_RDP_SET_COMBINE] = 0xFFFFFFFFFFFFFF,
        [GP_RDP_SET_COLOR_IMAGE] = 0xF803FF00FFFFFF};
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    gp_rdp_settings settings = {0};
    for (uint32_t i = 0; i < 20 * G_N_ELEMENTS(operand_bits); i++) {
        gp_rdp_op op = i % G_N_ELEMENTS(operand_bits);
        uint64_t word = rdp_encode_op(op) | (any_word(dice) & operand_bits[op]);
        gp_rdp_apply(&settings, word);
        if (operand_bits[op])
            CHECK_EQ(rdp_encode_setting(&settings, op), word);
    }
}
