/* A group is one family of scenes, or a batch of random lists. */
#include "base/system.h"
#include "files/rdp_file.h"
#include "sockets/rdp/inquest.h"
#include "verify/rdp_programs.h"
#include "verify/verify.h"

typedef struct {
    const char *name;
    uint32_t lists;
    rdp_strength strength;
    bool meddles;
} batch;

/* Those that any level can judge come first. */
static const batch batches[] = {{"random lists 1", 4, RDP_LEGAL, false},
                                {"random lists 2", 4, RDP_LEGAL, false},
                                {"register traffic", 4, RDP_LEGAL, true},
                                {"wild lists 1", 12, RDP_WILD, false},
                                {"wild lists 2", 12, RDP_WILD, false}};

enum { LEGAL_BATCHES = 2, SEEDS_PER_GROUP = 4 };

/* The groups are the legal families and batches, and then at level bus the others of each. */
static const batch *batch_or_family(uint32_t group, size_t *family) {
    size_t legal = rdp_legal_family_count(), families = legal;
    while (rdp_battery_family(families))
        families++;
    *family = group < legal ? group : group - LEGAL_BATCHES;
    if (group >= legal && group < legal + LEGAL_BATCHES)
        return &batches[group - legal];
    return *family < families ? NULL : &batches[group - families];
}

static uint32_t groups_at_any_level(void) {
    return (uint32_t)rdp_legal_family_count() + LEGAL_BATCHES;
}

static bool list_groups(verify_result *result, GPtrArray *names, G_GNUC_UNUSED GError **error) {
    const batch *last = &batches[result->plan->how.level == LEVEL_BUS ? G_N_ELEMENTS(batches) - 1
                                                                      : LEGAL_BATCHES - 1];
    for (const batch *b = NULL; b != last;) {
        size_t family;
        b = batch_or_family(names->len, &family);
        g_ptr_array_add(names, g_strdup(b ? b->name : rdp_battery_family(family)->name));
    }
    return true;
}

void rdp_case_fill(test_case *c, rdp_program *program, uint64_t variety) {
    g_clear_pointer(&c->rdp, rdp_program_free);
    c->rdp = program;
    c->rdp_conditions = (rdp_conditions){
        .stall_seed = variety & 1 ? (uint32_t)(variety >> 2 ^ variety >> 32) % 9973 + 1 : 0,
        .through_rdram = variety & 2,
        .list_address = variety & 2 ? RDP_PROGRAM_FREE + 8 * (variety >> 2 & 0xFF) : 0};
    /* The judge has a watchdog, and a limit would cut a slow core's case short unseen. */
    c->cycles = INT64_MAX;
    c->has_result = true;
    c->opcode = -1;
}

static void run_family(size_t index, uint64_t seed, test_case *c, case_sink *sink) {
    const rdp_family *family = rdp_battery_family(index);
    for (uint32_t i = 0; i < family->scenes; i++) {
        g_snprintf(c->name, sizeof c->name, "%s, scene %" PRIu32 ": %s", family->name, i + 1,
                   family->feature);
        rdp_case_fill(c, rdp_battery_scene(index, i), seed + i);
        sink->run(sink->context, c);
    }
}

static void run_batch(const batch *b, uint64_t first_seed, test_case *c, case_sink *sink) {
    for (uint32_t i = 0; i < b->lists; i++) {
        uint64_t seed = first_seed + i;
        g_snprintf(c->name, sizeof c->name, "%s, case %" PRIu32, b->name, i + 1);
        rdp_case_fill(c, rdp_random_program(seed, b->strength), seed);
        c->rdp_conditions.meddle_seed = b->meddles ? i + 1 : 0;
        sink->run(sink->context, c);
    }
}

static void run_group(G_GNUC_UNUSED const verify_result *result, uint32_t group, case_sink *sink) {
    size_t family;
    const batch *b = batch_or_family(group, &family);
    g_autoptr(test_case) c = g_new0(test_case, 1);
    c->only_on_bus = group >= groups_at_any_level();
    /* No case depends on which groups the level adds. */
    uint64_t seed =
        (uint64_t)(c->only_on_bus ? group : groups_at_any_level() - group) * SEEDS_PER_GROUP;
    if (b)
        run_batch(b, c->only_on_bus ? (uint64_t)g_str_hash(b->name) << 8 : seed, c, sink);
    else
        run_family(family, seed, c, sink);
}

static void load(bench *b, G_GNUC_UNUSED flat_program *flat, const test_case *c) {
    b->rdp = c->rdp;
    b->rdp_conditions = c->rdp_conditions;
}

static bool save(const test_case *c, const char *folder, const char *name, GPtrArray *words,
                 GError **error) {
    g_autofree char *base = claim_name(folder, name, ".rdp", error);
    if (!base)
        return false;
    command_add(words, "%s.rdp", base);
    if (c->rdp_conditions.stall_seed)
        command_add(words, "--stalls=%" PRIu32, c->rdp_conditions.stall_seed);
    if (c->rdp_conditions.through_rdram)
        command_add(words, "--list-at=0x%" PRIX32, c->rdp_conditions.list_address);
    if (c->rdp_conditions.meddle_seed)
        command_add(words, "--meddle=%" PRIu32, c->rdp_conditions.meddle_seed);
    return rdp_file_save(c->rdp, words->pdata[0], error);
}

static void take_pictures(lockstep *run, finding *f) {
    rdp_inquest *q = ((rdp_model *)run->sides[MODEL])->inquest;
    for (side_index which = MODEL; q && which < SIDES; which++)
        f->pictures[which] = g_steal_pointer(&q->pictures[which]);
}

const battery rdp_battery = {.list_groups = list_groups,
                             .run_group = run_group,
                             .load = load,
                             .save = save,
                             .take_pictures = take_pictures,
                             .ends_itself = true,
                             .has_two_levels = true};
