/* A bin is a pair of modes that a primitive is drawn with. */
#include "verify/fuzz/rdp.h"

#include "goldpin/rdp_preview.h"
#include "verify/rdp_programs.h"

enum { CANDIDATES = 8, ROW = 128 };

/* Fill and copy modes look only at the first few. Each has its number of values. */
#define MODES(X)                                                                                   \
    X(4, m->cycle_type)                                                                            \
    X(3, op == GP_RDP_FILL_RECTANGLE ? 0 : 1 + gp_rdp_is_triangle(op))                             \
    X(3, MAX(set->color_image.size, GP_RDP_8_BIT) - GP_RDP_8_BIT)                                  \
    X(2, set->scissor.interlaced)                                                                  \
    X(2, m->alpha_compare)                                                                         \
    X(3, m->tlut ? 1 + m->tlut_is_ia : 0)                                                          \
    X(5, MIN(tile->format, GP_RDP_I))                                                              \
    X(4, tile->size)                                                                               \
    X(2, m->perspective)                                                                           \
    X(4, !m->lod ? 0 : m->detail ? 2 : m->sharpen ? 3 : 1)                                         \
    X(3, m->four_texels ? 1 + m->mid_texel : 0)                                                    \
    X(2, m->filters[0])                                                                            \
    X(2, m->key)                                                                                   \
    X(3, MIN(m->color_dither, GP_RDP_DITHER_NOISE))                                                \
    X(3, MIN(m->alpha_dither, GP_RDP_DITHER_NOISE))                                                \
    X(4, blend->p)                                                                                 \
    X(4, blend->a)                                                                                 \
    X(4, blend->m)                                                                                 \
    X(4, blend->b)                                                                                 \
    X(2, m->force_blend)                                                                           \
    X(2, m->alpha_from_coverage)                                                                   \
    X(2, m->coverage_times_alpha)                                                                  \
    X(4, m->coverage_mode)                                                                         \
    X(2, m->color_on_coverage)                                                                     \
    X(2, m->image_read)                                                                            \
    X(2, m->antialias)                                                                             \
    X(5, m->z_compare ? 1 + m->z_mode : 0)                                                         \
    X(2, m->z_update)                                                                              \
    X(2, m->prim_depth)

#define VALUE_COUNT(count, value) count,
static const uint8_t value_counts[] = {MODES(VALUE_COUNT)};
enum { MODE_COUNT = G_N_ELEMENTS(value_counts), PLAIN_MODES = 4 };

/* All modes' values are numbered in one row. Returns MODE_COUNT past its end. */
static uint32_t mode_of(uint32_t number) {
    uint32_t mode = 0;
    while (mode < MODE_COUNT && number >= value_counts[mode])
        number -= value_counts[mode++];
    return mode;
}

static bool is_bin(G_GNUC_UNUSED const campaign *c, uint32_t bin) {
    uint32_t first = mode_of(bin / ROW), second = mode_of(bin % ROW);
    return first < second && second < MODE_COUNT &&
           (first || bin / ROW < GP_RDP_COPY || second < PLAIN_MODES);
}

static void cover(fuzz_round *round, const gp_rdp *chip, uint32_t op) {
    const gp_rdp_settings *set = &chip->settings;
    const gp_rdp_modes *m = &set->modes;
    const gp_rdp_tile *tile = &set->tiles[chip->primitive.tile];
    const gp_rdp_blend *blend = &m->blend[m->cycle_type == GP_RDP_TWO_CYCLE];
#define VALUE(count, value) (uint32_t)(value),
    uint32_t numbers[] = {MODES(VALUE)};
    for (uint32_t i = 0, first = 0; i < (m->cycle_type < GP_RDP_COPY ? MODE_COUNT : PLAIN_MODES);
         first += value_counts[i++]) {
        numbers[i] += first;
        for (uint32_t earlier = 0; earlier < i; earlier++)
            round_cover(round, numbers[earlier] * ROW + numbers[i]);
    }
}

void rdp_command_words(const rdp_program *program, const rdp_record *r,
                       uint64_t words[GP_RDP_LONGEST_COMMAND]) {
    for (uint32_t i = 0; i < GP_RDP_LONGEST_COMMAND; i++)
        words[i] = i < r->size / sizeof *words ? rdp_record_word(program, r, i) : 0;
}

static void count(fuzz_round *round, const test_case *made) {
    g_autofree gp_rdp *chip = g_new(gp_rdp, 1);
    gp_rdp_power(chip);
    for (size_t i = 0; i < made->rdp->records->len; i++) {
        const rdp_record *r = rdp_record_at(made->rdp, i);
        uint64_t words[GP_RDP_LONGEST_COMMAND];
        if (r->type != RDP_COMMAND)
            continue;
        rdp_command_words(made->rdp, r, words);
        if (gp_rdp_preview_command(chip, words).steps && rdp_op_draws(gp_rdp_op_of(words[0])))
            cover(round, chip, gp_rdp_op_of(words[0]));
        round->tally->amount++;
    }
}

static void make_from(const fuzz_round *round, uint64_t seed, test_case *made) {
    rdp_case_fill(made, rdp_random_program(seed, round->campaign->wild ? RDP_WILD : RDP_LEGAL),
                  seed);
}

static void make(fuzz_round *round, test_case *made) {
    round_choose(round, made, CANDIDATES, make_from, count);
}

const fuzzer rdp_fuzzer = {.unit = "commands",
                           .bin_name = "pairs of modes",
                           .round_amount = 2000,
                           .usual_rounds = 10,
                           .make = make,
                           .is_bin = is_bin,
                           .shrink = rdp_shrink};
