/* A battery as a campaign, whose units are its groups. */
#include "verify/verify.h"

#include "campaign/work.h"
#include "engine/progress.h"
#include "report/causes.h"
#include "verify/group.h"
#include "verify/stored.h"

static verify_result *result_new(const verify_plan *plan) {
    verify_result *result = g_new0(verify_result, 1);
    result->plan = plan;
    result->programs = g_ptr_array_new_with_free_func(rom_program_free);
    result->findings = finding_list_new();
    result->illustrations = json_object();
    return result;
}

/* Takes over each name. */
static void make_groups(verify_result *result, const GPtrArray *names) {
    result->group_count = names->len;
    result->groups = g_new0(group_result, names->len);
    for (uint32_t i = 0; i < names->len; i++)
        result->groups[i] = (group_result){.name = names->pdata[i], .causes = g_ptr_array_new()};
}

verify_result *verify_prepare(const verify_plan *plan, GError **error) {
    g_autoptr(verify_result) result = result_new(plan);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    bool listed = plan->battery->list_groups(result, names, error);
    make_groups(result, names);
    return listed ? g_steal_pointer(&result) : NULL;
}

void verify_result_free(verify_result *result) {
    for (uint32_t i = 0; i < result->group_count; i++) {
        g_free(result->groups[i].name);
        g_ptr_array_unref(result->groups[i].causes);
    }
    g_free(result->groups);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->programs);
    json_decref(result->illustrations);
    g_free(result);
}

char *verify_battery_digest(const verify_result *result) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (uint32_t i = 0; i < result->group_count; i++)
        g_checksum_update(sum, (const guchar *)result->groups[i].name, -1);
    for (guint i = 0; i < result->programs->len; i++) {
        GBytes *file = ((const rom_program *)result->programs->pdata[i])->file;
        if (file)
            g_checksum_update(sum, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
    }
    return g_strdup(g_checksum_get_string(sum));
}

static json_t *run_unit(const void *result, void **rigs, uint64_t group) {
    if (!*rigs)
        *rigs = g_new0(rig_pair, 1);
    return group_run(result, *rigs, (uint32_t)group);
}

static workload workload_of(const verify_result *result) {
    return (workload){"groups", result->group_count, HANG_LIMIT, result->plan->threads, result,
                      run_unit, rig_pair_free};
}

/* Appends to `firsts` a copy of each finding that counts, if this group has its example now. */
static void add_group(verify_result *result, const json_t *stored, GArray *firsts) {
    uint32_t number = (uint32_t)record_number(stored, "unit");
    group_result *g = &result->groups[number];
    counts_load(json_object_get(stored, "cases"), g->cases);
    counts_load(json_object_get(stored, "failed"), g->failed);
    for (level at = LEVEL_BUS; at < LEVELS; at++) {
        result->total.cases[at] += g->cases[at];
        result->total.failed[at] += g->failed[at];
    }
    result->total.skipped += g->skipped = record_number(stored, "skipped");
    result->cycles_compared += record_number(stored, "cycles");
    const json_t *findings = json_object_get(stored, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        finding seen = finding_load(json_array_get(findings, i), number);
        bool is_first = finding_list_add(result->findings, &seen) != NULL;
        if (seen.waived)
            continue;
        if (is_first && firsts)
            g_array_append_val(firsts, seen);
        if (seen.cases[result->plan->how.level])
            g_ptr_array_add(g->causes, (void *)seen.name);
        result->hung |= g_str_equal(seen.name, HANG);
    }
}

static const char *why_stopped(const json_t *group) {
    return g_intern_string(json_string_value(json_object_get(group, "stop")));
}

static bool add_groups(verify_result *result, const ledger *l, GArray *firsts, GError **error) {
    workload work = workload_of(result);
    g_autoptr(GPtrArray) groups = work_results(&work, l, error);
    if (!groups)
        return false;
    uint64_t hangs = 0;
    for (guint i = 0; i < groups->len; i++) {
        add_group(result, groups->pdata[i], firsts);
        hangs += record_number(groups->pdata[i], "strikes");
        result->cut_short = why_stopped(groups->pdata[i]);
    }
    if (hangs >= HANG_LIMIT && !result->cut_short)
        result->cut_short = "the core keeps hanging";
    finding_list_sort(result->findings);
    return true;
}

/* Every shard tries the harness, and only the one that owns it counts it. */
static bool run_harness(verify_result *result, ledger *l, GError **error) {
    if (!result->plan->battery->run_harness || ledger_get(l, 0))
        return true;
    rig_pair *rigs = g_new0(rig_pair, 1);
    json_auto_t *stored = group_run(result, rigs, 0);
    rig_pair_free(rigs);
    if (shard_owns(l->part, 0))
        return ledger_put(l, 0, json_incref(stored), error);
    result->cut_short = why_stopped(stored);
    return true;
}

static char *illustration_key(const finding *f) {
    return g_strdup_printf("%" PRIu32 " %s", f->example.group, f->name);
}

static bool add_illustration(verify_result *result, const ledger *l, const finding *first,
                             GError **error) {
    g_autoptr(GPtrArray) owner = finding_list_new();
    finding *f = finding_list_add(owner, first);
    g_autoptr(test_case) example = group_recall(result, ledger_get(l, f->example.group), f);
    if (!example)
        f->report =
            g_strdup("It went otherwise when run again; the core does not repeat itself.\n");
    else if (!illustrate(result->plan, example, f, error))
        return false;
    g_autofree char *key = illustration_key(f);
    json_object_set_new(result->illustrations, key, illustration_store(f));
    return true;
}

static bool show(finding *f, const json_t *illustrations, const char *folder, GError **error) {
    g_autofree char *key = illustration_key(f);
    return f->waived || illustration_load(json_object_get(illustrations, key), folder, f) ||
           FAIL(error, EXIT_BAD_INPUT, "the example of %s in %s is damaged", f->name, folder);
}

bool verify_run(verify_result *result, ledger *l, GError **error) {
    workload work = workload_of(result);
    result->is_part = l->part.count != 0;
    progress_silence();
    if (!run_harness(result, l, error))
        return false;
    if (result->cut_short)
        return true;
    g_autoptr(GArray) firsts = g_array_new(false, false, sizeof(finding));
    /* Hangs in other shards may end the campaign before this one's best example of a cause. So a
     * shard illustrates each that was the best so far, of which there is at most one a level. */
    if (!work_run(&work, l, error) ||
        !add_groups(result, l, result->is_part ? firsts : NULL, error))
        return false;
    for (guint i = 0; i < result->findings->len && !result->is_part; i++)
        g_array_append_vals(firsts, result->findings->pdata[i], 1);
    for (guint i = 0; i < firsts->len; i++) {
        const finding *f = &g_array_index(firsts, finding, i);
        if (!f->waived && !add_illustration(result, l, f, error))
            return false;
    }
    for (guint i = 0; i < result->findings->len; i++) {
        if (!show(result->findings->pdata[i], result->illustrations, result->plan->out_folder,
                  error))
            return false;
    }
    return true;
}

json_t *verify_ending(const verify_result *result) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < result->group_count; i++)
        json_array_append_new(names, json_text(result->groups[i].name));
    return json_pack("{so si so sO}", "core", json_text(result->plan->name), "strictest",
                     (int)result->plan->strictest, "groups", names, "illustrations",
                     result->illustrations);
}

verify_result *verify_merge(verify_plan *plan, const gathering *shards, GError **error) {
    const json_t *ending = gathered_owner(shards, 0)->ending;
    plan->name = record_text(ending, "core");
    plan->strictest = record_number(ending, "strictest") % LEVELS;
    const json_t *stored_names = json_object_get(ending, "groups");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(stored_names); i++)
        g_ptr_array_add(names, g_strdup(json_string_value(json_array_get(stored_names, i))));
    g_autoptr(verify_result) result = result_new(plan);
    bool are_named = !g_ptr_array_find(names, NULL, NULL);
    make_groups(result, names);
    /* The report's map of opcodes takes a group for each, after the harness. */
    if (!are_named || names->len <= (plan->socket == &cpu6502_socket ? UINT8_MAX + 1 : 0)) {
        set_error(error, EXIT_BAD_INPUT, "%s does not list the groups of its battery",
                  gathered_owner(shards, 0)->path);
        return NULL;
    }
    if (!add_groups(result, shards->whole, NULL, error))
        return NULL;
    for (guint i = 0; i < result->findings->len; i++) {
        finding *f = result->findings->pdata[i];
        const shard_file *owner = gathered_owner(shards, f->example.group);
        g_autofree char *folder = g_path_get_dirname(owner->path);
        if (!show(f, json_object_get(owner->ending, "illustrations"), folder, error))
            return NULL;
    }
    return g_steal_pointer(&result);
}
