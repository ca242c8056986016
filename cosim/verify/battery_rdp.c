/* A group is one family of scenes, or a batch of random lists. */
#include "base/system.h"
#include "files/rdp_file.h"
#include "sockets/rdp/inquest.h"
#include "verify/rdp_programs.h"
#include "verify/verify.h"

enum { RANDOM_GROUPS = 2, LISTS_PER_GROUP = 4 };

static bool list_groups(G_GNUC_UNUSED verify_result *result, GPtrArray *names,
                        G_GNUC_UNUSED GError **error) {
    for (size_t i = 0; rdp_battery_family(i); i++)
        g_ptr_array_add(names, g_strdup(rdp_battery_family(i)->name));
    for (uint32_t i = 0; i < RANDOM_GROUPS; i++)
        g_ptr_array_add(names, g_strdup_printf("random lists %" PRIu32, i + 1));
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

static void run_group(const verify_result *result, uint32_t group, case_sink *sink) {
    const rdp_family *family =
        group + RANDOM_GROUPS < result->group_count ? rdp_battery_family(group) : NULL;
    g_autoptr(test_case) c = g_new0(test_case, 1);
    for (uint32_t i = 0; i < (family ? family->scenes : LISTS_PER_GROUP); i++) {
        uint64_t seed = (uint64_t)(result->group_count - group) * LISTS_PER_GROUP + i;
        if (family)
            g_snprintf(c->name, sizeof c->name, "%s, scene %" PRIu32 ": %s", family->name, i + 1,
                       family->feature);
        else
            g_snprintf(c->name, sizeof c->name, "%s, case %" PRIu32, result->groups[group].name,
                       i + 1);
        rdp_case_fill(c, family ? rdp_battery_scene(group, i) : rdp_random_program(seed, RDP_LEGAL),
                      seed);
        sink->run(sink->context, c);
    }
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
