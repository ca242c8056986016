/* A group is one family of ROMs. */
#include "base/system.h"
#include "verify/verify.h"

enum { CASES_PER_GROUP = 3 };

static bool list_groups(verify_result *result, GPtrArray *names, G_GNUC_UNUSED GError **error) {
    for (uint32_t i = 0; i < rcp_family_count(result->plan->how.level == LEVEL_BUS); i++)
        g_ptr_array_add(names, g_strdup(rcp_family_at(i)->name));
    return true;
}

void rcp_case_fill(test_case *c, rcp_recipe recipe) {
    g_clear_pointer(&c->n64, g_bytes_unref);
    c->n64 = rcp_program(recipe);
    c->n64_recipe = recipe;
    c->only_on_bus = rcp_family_at(recipe.family)->racy;
    c->cycles = RCP_PROGRAM_CYCLES;
    c->opcode = -1;
}

static void run_group(const verify_result *result, uint32_t group, case_sink *sink) {
    g_autoptr(test_case) c = g_new0(test_case, 1);
    for (uint32_t i = 0; i < CASES_PER_GROUP; i++) {
        g_snprintf(c->name, sizeof c->name, "%s, case %" PRIu32, result->groups[group].name, i + 1);
        rcp_case_fill(c, (rcp_recipe){group, i, RCP_FULL_LENGTH});
        sink->run(sink->context, c);
    }
}

static void load(bench *b, G_GNUC_UNUSED flat_program *flat, const test_case *c) {
    b->n64 = c->n64;
}

static bool save(const test_case *c, const char *folder, const char *name, GPtrArray *words,
                 GError **error) {
    g_autofree char *base = claim_name(folder, name, ".z64", error);
    if (!base)
        return false;
    command_add(words, "%s.z64", base);
    command_add(words, "--cycles=%" PRIu64, c->cycles);
    size_t size;
    const void *rom = g_bytes_get_data(c->n64, &size);
    return write_file(words->pdata[0], rom, size, error);
}

const battery rcp_battery = {.list_groups = list_groups,
                             .run_group = run_group,
                             .load = load,
                             .save = save,
                             .ends_itself = true};
