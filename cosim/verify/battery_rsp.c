/* A group is one operation, or a batch of random programs. */
#include "base/system.h"
#include "files/rsp_file.h"
#include "verify/rsp_programs.h"
#include "verify/verify.h"

enum { CASES_PER_GROUP = 4, RANDOM_GROUPS = 4 };

/* The groups of operations come first. Past them, this gives GP_RSP_OPS and up. */
static uint32_t operation_of(uint32_t group) {
    uint32_t op = 0;
    while (op < GP_RSP_OPS && (!rsp_is_confirmed(op) || group-- != 0))
        op++;
    return op < GP_RSP_OPS ? op : op + group;
}

static char *group_name(uint32_t group) {
    uint32_t op = operation_of(group);
    return op < GP_RSP_OPS ? g_strdup(gp_rsp_operations[op].name)
                           : g_strdup_printf("random programs %" PRIu32, op - GP_RSP_OPS + 1);
}

static bool list_groups(G_GNUC_UNUSED verify_result *result, GPtrArray *names,
                        G_GNUC_UNUSED GError **error) {
    for (uint32_t group = 0; operation_of(group) < GP_RSP_OPS + RANDOM_GROUPS; group++)
        g_ptr_array_add(names, group_name(group));
    return true;
}

static void run_group(const verify_result *result, uint32_t group, case_sink *sink) {
    uint32_t op = operation_of(group);
    g_autofree test_case *c = g_new0(test_case, 1);
    c->cycles = RSP_PROGRAM_CYCLES;
    c->has_result = true;
    c->opcode = -1;
    for (uint32_t i = 0; i < CASES_PER_GROUP; i++) {
        g_snprintf(c->name, sizeof c->name, "%s, case %" PRIu32, result->groups[group].name, i + 1);
        if (op < GP_RSP_OPS)
            rsp_operation_program(&c->rsp, i, op);
        else
            rsp_random_program(&c->rsp, (uint64_t)op * CASES_PER_GROUP + i, false);
        sink->run(sink->context, c);
    }
}

static void load(bench *b, G_GNUC_UNUSED flat_program *flat, const test_case *c) {
    b->rsp = &c->rsp;
}

static bool save(const test_case *c, const char *folder, const char *name, GPtrArray *words,
                 GError **error) {
    g_autofree char *base = claim_name(folder, name, ".rsp", error);
    if (!base)
        return false;
    command_add(words, "%s.rsp", base);
    command_add(words, "--dmem");
    command_add(words, "%s.dmem", base);
    return rsp_file_save(&c->rsp, base, error);
}

const battery rsp_battery = {.list_groups = list_groups,
                             .run_group = run_group,
                             .load = load,
                             .save = save,
                             .ends_itself = true};
