/* Damaged dumps are refused in one line, or run. */
#include "files/rdp_file.h"
#include "sockets/rdp/sides.h"
#include "support/support.h"
#include "verify/rdp/dice.h"
#include "verify/rdp_programs.h"

/* Every type of record, with little data, so that most damage falls on a size or a command. */
static GBytes *small_dump(uint64_t seed) {
    g_autoptr(rdp_program) whole = rdp_random_program(seed, RDP_LEGAL);
    g_autoptr(rdp_program) part = rdp_program_new(whole->rdram_size);
    rdp_program_add(part, RDP_SET_VI, 1, 0x100000, NULL);
    for (size_t i = 0, commands = 0; i < whole->records->len; i++) {
        const rdp_record *r = rdp_record_at(whole, i);
        if (r->type != RDP_COMMAND)
            rdp_program_add(part, r->type, r->address, MIN(r->size, 8), rdp_record_data(whole, r));
        else if (commands++ < 40)
            rdp_program_add(part, r->type, 0, r->size, rdp_record_data(whole, r));
    }
    CHECK(rdp_file_save(part, scratch("whole.rdp"), NULL));
    return load(scratch("whole.rdp"));
}

/* In a block of its exact size, so that ASan sees any read beyond it. */
static GBytes *damaged(GRand *dice, GBytes *dump) {
    static const uint32_t limits[] = {0, 8, 4 << 20, 8 << 20, 16 << 20, 1U << 31};
    int32_t size = (int32_t)g_bytes_get_size(dump);
    g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(dump, NULL), (size_t)size);
    for (int32_t wounds = between(dice, 1, 3); wounds > 0; wounds--) {
        uint32_t word = limits[below(dice, G_N_ELEMENTS(limits))];
        word += (uint32_t)between(dice, -9, 9);
        int32_t at = below(dice, one_in(dice, 2) ? 160 : size);
        if (one_in(dice, 3))
            bytes[at] ^= 1 << below(dice, 8);
        else
            memcpy(bytes + (at & ~3), &(uint32_t){GUINT32_TO_LE(word)}, sizeof word);
    }
    return g_bytes_new(bytes, (size_t)(one_in(dice, 8) ? below(dice, size) : size));
}

static void check_runs(const rdp_program *program, bool through_rdram) {
    bench b = BENCH_DEFAULTS;
    b.rdp = program;
    b.rdp_conditions = (rdp_conditions){.through_rdram = through_rdram, .list_address = 0x3F0000};
    g_autoptr(side) model = rdp_model_side(&b);
    run_limit limit = {.cycles = 20000, .frames = UINT32_MAX, .until_verdict = true};
    CHECK(model->ops->power_on(model, NULL));
    CHECK(side_run(model, &limit, NULL, NULL, NULL));
    CHECK(limit_reached(&limit, model->progress));
}

TEST(RdpDamage, ADumpIsRefusedOrRuns) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    uint32_t refused = 0, ran = 0;
    for (uint32_t seed = 0; seed < 10; seed++) {
        g_autoptr(GBytes) dump = small_dump(seed);
        for (uint32_t i = 0; i < 100; i++) {
            test_context("dump %u, damage %u", seed, i);
            g_autoptr(GBytes) file = damaged(dice, dump);
            g_autoptr(GError) error = NULL;
            g_autoptr(rdp_program) program = rdp_file_parse("damaged.rdp", file, &error);
            if (program) {
                check_runs(program, ran++ % 2);
            } else if (CHECK(g_str_has_prefix(error->message, "damaged.rdp: "))) {
                CHECK(!strchr(error->message, '\n'));
                refused++;
            }
        }
    }
    test_context("%u were refused, and %u ran", refused, ran);
    CHECK(refused >= 100 && ran >= 100);
}
