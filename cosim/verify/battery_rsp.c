/* A group is one operation, a batch of random programs, or a family of the rcp socket's ROMs. */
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

/* Likewise for the ROMs, of which those with unconfirmed encodings are left out. */
static uint32_t family_of(uint32_t index) {
    uint32_t family = 0;
    while (rcp_family_at(family) && (rcp_family_is_wild(family) || index-- != 0))
        family++;
    return family;
}

static char *group_name(uint32_t group) {
    uint32_t op = operation_of(group);
    return op < GP_RSP_OPS ? g_strdup(gp_rsp_operations[op].name)
                           : g_strdup_printf("random programs %" PRIu32, op - GP_RSP_OPS + 1);
}

static bool list_groups(verify_result *result, GPtrArray *names, G_GNUC_UNUSED GError **error) {
    for (uint32_t group = 0; operation_of(group) < GP_RSP_OPS + RANDOM_GROUPS; group++)
        g_ptr_array_add(names, group_name(group));
    bool runs_roms = result->plan->fits_console && result->plan->how.level == LEVEL_BUS;
    for (uint32_t i = 0; runs_roms && rcp_family_at(family_of(i)); i++)
        g_ptr_array_add(names,
                        g_strconcat("in a console: ", rcp_family_at(family_of(i))->name, NULL));
    return true;
}

/* Only in a console does the host meet a running RSP, or an RDP use its pins. */
static void run_family(const char *name, uint32_t family, case_sink *sink) {
    g_autoptr(test_case) c = g_new0(test_case, 1);
    for (uint32_t i = 0; i < (rcp_family_at(family)->racy ? CASES_PER_GROUP : 1); i++) {
        g_snprintf(c->name, sizeof c->name, "%s, case %" PRIu32, name, i + 1);
        rcp_case_fill(c, (rcp_recipe){family, i, RCP_FULL_LENGTH});
        c->only_on_bus = true;
        sink->run(sink->context, c);
    }
}

static void run_group(const verify_result *result, uint32_t group, case_sink *sink) {
    uint32_t op = operation_of(group);
    if (op >= GP_RSP_OPS + RANDOM_GROUPS) {
        run_family(result->groups[group].name, family_of(op - GP_RSP_OPS - RANDOM_GROUPS), sink);
        return;
    }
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
    b->rsp = c->n64 ? NULL : &c->rsp;
    b->n64 = c->n64;
}

static bool save(const test_case *c, const char *folder, const char *name, GPtrArray *words,
                 GError **error) {
    if (c->n64)
        return rcp_battery.save(c, folder, name, words, error);
    g_autofree char *base = claim_name(folder, name, ".rsp .dmem", error);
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
